package plan

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// The engine keeps clear of the checker's limits.
const (
	margin                  = 0.97
	firstStep               = 1.04
	weekStep, weekStepM     = 1.08, 2400.0
	gentleStep, gentleStepM = 1.05, 1500.0
	longStep, longStepM     = 1.092, 900.0
	cutBackShare            = 0.755
	comeBack                = 1.55
	shareMargin             = 0.025
	fastShare               = 0.19
	longestEasyS            = 80 * minute
	mediumLongS             = 105 * minute
	// gentleS bounds a run after illness or in pain.
	gentleS = 40 * minute
	// firstRunM bounds a run after a month without any.
	firstRunM = 5 * km
)

// writer writes a plan forwards, seven days at a time.
type writer struct {
	*Athlete
	Settings
	ease Ease
	// start is the first day to write. log is all before it, then what is written.
	start domain.Date
	log   Log
	races []domain.Goal
	// easySpeed gives the totals. slowSpeed, the athlete's real one if that is
	// slower, turns a limit on time into one on distance.
	easySpeed, slowSpeed float64
}

// block is seven days and what they should hold.
type block struct {
	pattern
	from, to     domain.Date // the days of the seven that are written
	phase        Phase
	runs         int
	weekM, longM float64
	// mostM is the furthest that any run may go (P4).
	mostM float64
	// leastM is the least that race week should hold (P10).
	leastM   float64
	easyOnly bool
	// fastFinish makes the long run one of the quality workouts.
	fastFinish bool
}

// write returns new sessions, which have no id, from a day to the plan's end.
// Expected are the calendar's workouts that stay, and are planned around.
// It renews the settings' rested weeks from that day on.
func write(a *Athlete, settings *Settings, start domain.Date, expected Log, ease Ease) Log {
	s := *settings
	s.Rested = slices.DeleteFunc(slices.Clone(s.Rested), func(monday domain.Date) bool { return monday >= start.Monday() })
	w := &writer{Athlete: a, Settings: s, ease: ease, start: start, races: a.races(s.Race), easySpeed: a.EasySpeed()}
	w.slowSpeed = min(w.easySpeed, a.usualSpeed().Or(w.easySpeed))
	past := a.counted(s).With(expected...)
	w.log = past
	for _, goal := range w.races {
		if _, blocked := a.blockingFlag(); goal.Date >= start && goal.Date <= s.To && !blocked && !past.on(goal.Date).has(ofKind(Race)) {
			w.log = w.log.With(w.raceDay(goal))
		}
	}
	taper := s.taperStart()
	for monday := start.Monday(); monday < taper; monday += weekDays {
		w.writeBlock(monday, monday, min(sunday(monday), taper-1))
		if w.restedIn(monday) {
			w.Rested = append(w.Rested, monday)
		}
	}
	settings.Rested = w.Rested
	for left := len(s.shape().taper); left > 0; left-- {
		first := s.Race.Date.AddDays(1 - left*weekDays)
		w.writeBlock(first, max(first, taper), first+weekDays-1)
	}
	w.log = w.log.Since(start).Where(func(s Session) bool { return s.ID == "" && len(s.Workout.Steps) > 0 })
	w.mend(expected)
	w.addRoutines(past)
	return w.log
}

// restedIn reports whether a week of the return from a break is light enough to count as a cut-back (P3).
func (w *writer) restedIn(monday domain.Date) bool {
	_, _, returning := w.afterBreak(max(monday, w.start))
	return returning && w.log.Week(monday).Training().DistanceM() <= margin*cutShare*w.log.highestWeekM(monday-weeksCompared*weekDays, monday-1)
}

// writeBlock plans the seven days from first, and keeps those from one day to another.
func (w *writer) writeBlock(first, from, to domain.Date) {
	b := block{from: max(from, w.start, w.From), to: to}
	if b.from > b.to {
		return
	}
	b.phase, b.runs = w.PhaseOn(b.from), w.runsOn(b.from)
	if b.phase == PhaseWalkRun || (w.walkRunOn(b.from) && w.Weeks() <= w.WalkRunWeeks) {
		for _, date := range w.usable(b, w.arrange(first, min(w.Runs, 3)).days) {
			w.log = w.log.With(w.walkRun(date, w.boutOn(date)))
		}
		return
	}
	w.size(&b, first)
	fewest := 2
	if b.to == w.Race.Date { // the race takes one of the days
		fewest = leastRuns
	}
	if fitting := max(fewest, int(b.weekM/(leastRunS*w.slowSpeed*margin))); fitting < b.runs {
		b.runs = fitting
		w.size(&b, first) // fewer runs need a longer long run
	}
	b.pattern = w.arrange(first, b.runs)
	w.log = w.log.With(w.fill(w.tapered(w.narrowed(b)))...)
}

// runsOn adds one run in the first week (P1), and another every third week.
func (w *writer) runsOn(date domain.Date) int {
	now := max(w.Base.Runs, 1)
	if w.WalkRunWeeks > 0 {
		now = 2
	}
	running := max(w.progress(min(date, w.taperStart()-1))-w.WalkRunWeeks, 0)
	if now == 1 && running > 0 {
		now++
	}
	return min(w.Runs, now+1+running/3)
}

func (w *writer) boutOn(date domain.Date) bout {
	ladder := returningBouts
	switch weeks := w.WalkRunWeeks; {
	case weeks > len(returningBouts):
		ladder = firstBouts
	case weeks < len(returningBouts): // a short lead-in ends at the first run without a break
		ladder = ladder[max(len(ladder)-1-weeks, 0):]
	}
	return ladder[min(w.progress(date), len(ladder)-1)]
}

// usable drops the days that are outside the block, raced, rested or already run.
func (w *writer) usable(b block, days []domain.Date) (kept []domain.Date) {
	for _, date := range days {
		inWeek := len(w.log.Week(date).Runs())
		for _, other := range kept {
			if other.Monday() == date.Monday() {
				inWeek++
			}
		}
		afterRace := w.log.on(date - 1).has(ofKind(Race))
		if date >= max(b.from, w.ease.RestUntil) && date <= b.to && len(w.log.on(date).Runs()) == 0 && !afterRace && inWeek < w.Runs {
			kept = append(kept, date)
		}
	}
	return kept
}

// mayBeHard reports whether a date is clear of other hard days, races and illness.
func (w *writer) mayBeHard(date domain.Date) bool {
	_, recovering := w.log.recoveringFrom(date)
	_, racing := raceJustAfter(w.races, date)
	_, flagged := w.blockingFlag()
	return !recovering && !racing && !flagged && date >= w.ease.EasyUntil && !w.log.Between(date-1, date+1).has(isHard)
}

// narrowed fits a block to the days that it really has. What a lost day would
// have held is dropped, not spread over the others (P13).
func (w *writer) narrowed(b block) block {
	all, lastWeek := b.days, b.to == w.Race.Date
	b.days = w.usable(b, all)
	if !lastWeek {
		fullM, kept := b.weekM, 0.0
		for _, date := range b.days {
			if kept += (fullM - b.longM) / float64(max(b.runs-1, 1)); date == b.long {
				kept += b.longM - (fullM-b.longM)/float64(max(b.runs-1, 1))
			}
		}
		b.weekM = min(fullM, kept)
		if b.phase != PhaseTaper {
			b.weekM = min(b.weekM, max(fullM-w.log.Week(b.from).Runs().DistanceM(), w.leastAroundRace(b)))
		}
	}
	hard := func(date domain.Date) bool {
		return !b.easyOnly && len(all) >= 3 && slices.Contains(b.days, date) && w.mayBeHard(date)
	}
	if !hard(b.long) || lastWeek || w.log.Between(b.from, b.to).has(ofKind(Race)) {
		b.long = 0
	}
	b.quality = slices.DeleteFunc(b.quality, func(date domain.Date) bool { return !hard(date) })
	return b
}

// leastAroundRace keeps short runs in a week that another race would fill alone.
func (w *writer) leastAroundRace(b block) float64 {
	if w.log.Between(b.from, b.to).has(ofKind(Race)) {
		return float64(len(b.days)) * leastRunS * w.slowSpeed
	}
	return 0
}

// dayM is the furthest that the athlete's time on a date allows.
func (w *writer) dayM(date domain.Date, mostS float64) float64 {
	return min(w.Constraints.MaxS(date).Or(math.Inf(1)), mostS) * margin * w.slowSpeed
}

// addRoutines puts strength and mobility on their days, where time and the
// week's rest day allow. Strength stops five days before a race.
func (w *writer) addRoutines(past Log) {
	const quietDays = 5
	for date := max(w.start, w.From, w.ease.RestUntil); date <= w.To; date++ {
		kind, turn := Strength, slices.Index(w.StrengthDays, domain.WeekdayOf(date))
		week := past.Week(date).With(w.log.Week(date)...)
		if turn < 0 && !slices.Contains(w.MobilityDays, domain.WeekdayOf(date)) || week.on(date).has(func(s Session) bool { return s.Kind == Race || s.Kind == Strength || s.Kind == Mobility }) {
			continue
		}
		busy := map[domain.Date]bool{date: true}
		for _, s := range week {
			busy[s.Date] = true
		}
		if len(busy) == weekDays && len(week.on(date)) == 0 {
			continue
		}
		if turn < 0 || date < w.ease.EasyUntil || w.log.Between(date, date+quietDays).has(ofKind(Race)) {
			kind = Mobility
		}
		s := w.routine(date, kind, max(turn, 0)+w.weekIndex(date))
		if totalS := week.on(date).TimeS() + s.TimeS; w.Constraints.Available(date) && totalS <= w.Constraints.MaxS(date).Or(totalS) {
			w.log = w.log.With(s)
		}
	}
}

// mend has the checker read the plan, and softens what it finds at the seams:
// where a taper, a holiday or a race cuts through a week.
func (w *writer) mend(expected Log) {
	const mostRounds = 12
	for range mostRounds {
		changed := false
		for _, p := range Check(w.Athlete, Plan{Settings: w.Settings}, expected.With(w.log...)) {
			changed = w.soften(p) || changed
		}
		if !changed {
			return
		}
	}
}

func (w *writer) soften(p Problem) bool {
	const shorter = 0.9
	within := w.log.Between(p.Days.From, p.Days.To)
	if p.Rule == Taper && p.Severity == Warning {
		return w.topUp(within, p.Finding.Args[0].Number/p.Finding.Args[1].Number)
	}
	at := -1
	switch p.Rule {
	case HardDays, MostlyEasy:
		at = slices.IndexFunc(within, func(s Session) bool { return s.Kind.Quality() })
	case FirstWeek, WeeklyRise, RunSpike, LongShare, Taper:
		longest := within.Training().Longest()
		at = slices.IndexFunc(within, func(s Session) bool { return s.Date == longest.Date && s.Kind != WalkRun })
	}
	if at < 0 {
		return false
	}
	switch s := within[at]; {
	case s.Kind == Long:
		within[at] = w.longRun(s.Date, s.DistanceM*shorter)
	case p.Rule == MostlyEasy && s.Workout.Steps[1].Repeat > 2:
		s.Workout.Steps = slices.Clone(s.Workout.Steps)
		s.Workout.Steps[1].Repeat--
		within[at] = w.padded(w.measured(s), s.DistanceM, true)
	default:
		within[at] = w.easyRun(s.Date, min(s.DistanceM*shorter, w.dayM(s.Date, longestEasyS)), false)
	}
	return true
}

// topUp lengthens an easy run of a race week that rounding has left just under
// its least volume (P10). One that illness or days away have emptied stays so.
func (w *writer) topUp(week Log, shareOfLeast float64) bool {
	const justUnder, longer, leastGainM = 0.95, 1.05, 200
	for i, s := range week {
		metres := max(s.DistanceM*longer, s.DistanceM+leastGainM)
		if shareOfLeast >= justUnder && s.Kind == Easy && s.Date >= w.ease.EasyUntil && metres <= w.dayM(s.Date, longestEasyS) {
			week[i] = w.easyRun(s.Date, metres, len(s.Workout.Steps) > 1)
			return true
		}
	}
	return false
}
