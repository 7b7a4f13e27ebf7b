package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// fill shares a block's volume out: first the long run, then the quality
// workouts, and what is left among the easy runs.
func (w *writer) fill(b block) (sessions Log) {
	const belowLong, shortestM = 0.85, 800
	if b.weekM < shortestM*float64(len(b.days)) {
		b.days, b.long, b.quality = b.days[:max(int(b.weekM/shortestM), 0)], 0, nil
	}
	others := slices.DeleteFunc(slices.Clone(b.days), func(date domain.Date) bool { return date == b.long })
	otherM, easyS := b.mostM, w.besideLongS(b, len(others))
	if !b.long.IsZero() {
		b.longM = min(b.longM, b.weekM, w.dayM(b.long, w.longestS()))
		if len(b.days) == b.runs {
			b.longM = min(b.longM, w.balancedLongM(b, others, easyS))
		}
		if sessions = append(sessions, w.longRun(b.long, b.longM)); w.finishesFast(b) {
			sessions[0], b.fastFinish = w.fastFinish(b.long, b.longM, b.weekM), true
		}
		otherM = sessions.DistanceM() * belowLong
		if b.phase == PhaseCutBack || b.phase == PhaseTaper {
			otherM = sessions.DistanceM() * margin
		}
	}
	limit := func(date domain.Date) float64 {
		if date < w.ease.EasyUntil || w.justRaced(date) {
			return min(otherM, w.dayM(date, gentleS))
		}
		return min(otherM, w.dayM(date, easyS))
	}
	sessions = append(sessions, w.qualityRuns(b, b.weekM-sessions.DistanceM(), others, limit)...)
	others = slices.DeleteFunc(others, func(date domain.Date) bool {
		return sessions.has(func(s Session) bool { return s.Date == date })
	})
	return append(sessions, w.easyRuns(b, b.weekM-sessions.DistanceM(), others, limit)...)
}

// finishesFast picks the last long run but one of a half or a marathon.
func (w *writer) finishesFast(b block) bool {
	const leastM = 14 * km
	_, _, known := w.fitness()
	return known && (w.Type == Half || w.Type == Marathon) && b.phase == PhasePeak && b.longM >= leastM && !w.Injured && !w.ease.LessQuality &&
		w.weekIndex(w.taperStart()-1)-w.weekIndex(b.from) == 1 && len(b.days) == b.runs && w.qualityCount(b) > 0
}

// besideLongS is how long a block's other runs may take. When they are few, they grow to
// medium-long where the long run of a race could not be balanced otherwise (P5).
func (w *writer) besideLongS(b block, others int) float64 {
	if !w.Type.HasRace() || b.long.IsZero() || others == 0 || len(b.days) != b.runs || b.runs > usualMost {
		return longestEasyS
	}
	share := longShare(w.Type, b.runs, b.weekM/margin) - shareMargin
	eachM := b.longM * (1 - share) / share / float64(others)
	return min(max(eachM/(margin*margin*w.slowSpeed), longestEasyS), mediumLongS)
}

// balancedLongM is the longest run that the time on the other days can balance (P5).
func (w *writer) balancedLongM(b block, others []domain.Date, easyS float64) float64 {
	var restM float64
	for _, date := range others {
		restM += w.dayM(date, easyS)
	}
	share := longShare(w.Type, b.runs, b.weekM/margin) - shareMargin
	return restM * margin * share / (1 - share)
}

// easyRuns fills the days with the least time first, so that the others can take
// what those leave. The run beside a long one is shorter, and one has strides.
func (w *writer) easyRuns(b block, leftM float64, days []domain.Date, limit func(domain.Date) float64) (runs Log) {
	weight := func(date domain.Date) float64 {
		const light, lighter = 0.75, 0.6
		switch {
		case b.to == w.Race.Date:
			return b.raceWeekWeight(date)
		case !b.long.IsZero() && apart(date, b.long) == 1 && b.phase == PhaseTaper:
			return lighter
		case !b.long.IsZero() && apart(date, b.long) == 1:
			return light
		default:
			return 1
		}
	}
	slices.SortStableFunc(days, func(x, y domain.Date) int {
		return cmp.Or(cmp.Compare(limit(x)/weight(x), limit(y)/weight(y)), cmp.Compare(weight(x), weight(y)))
	})
	for i, date := range days {
		var weights float64
		for _, other := range days[i:] {
			weights += weight(other)
		}
		metres := leftM * weight(date) / weights
		if rounded := math.Round(metres/km*2) * km / 2; i < len(days)-1 && b.runs > 2 && metres > 3*km {
			metres = rounded
		}
		if b.runs == 2 && i > 0 && b.to != w.Race.Date { // neither of two runs may be over half (P5)
			metres = min(metres, runs[0].DistanceM) + 1 // a metre for what rounding took
		}
		strides := i == len(days)-1 && b.runs > 2 && !b.easyOnly && !w.Injured && w.weekIndex(date) > w.WalkRunWeeks && w.mayStride(date)
		run := w.easyRun(date, min(metres, limit(date)), strides)
		runs, leftM = append(runs, run), leftM-run.DistanceM
	}
	return runs
}

// justRaced reports whether a date lies in the first half of the easy days after a race.
func (w *writer) justRaced(date domain.Date) bool {
	raced, recovering := w.log.recoveringFrom(date)
	return recovering && 2*date.DaysSince(raced.Date) <= recoveredOn(raced).DaysSince(raced.Date)
}

func (w *writer) mayStride(date domain.Date) bool {
	_, recovering := w.log.recoveringFrom(date)
	_, flagged := w.blockingFlag()
	return !recovering && !flagged && date >= w.ease.EasyUntil
}

// qualityCount is one in base, light and taper weeks, and two only in weeks large enough.
func (w *writer) qualityCount(b block) int {
	const twoFromM, twoOnFourFromM = 30 * km, 36 * km
	most := mostQuality(w.beginnerOn(b.from), len(b.days))
	light := b.phase != PhaseBuild && b.phase != PhasePeak || b.weekM < twoFromM || len(b.days) == 4 && b.weekM < twoOnFourFromM
	if light || w.Injured || (w.ease.LessQuality && b.from.Monday() == w.start.Monday()) || w.log.Between(b.from, b.to).has(ofKind(Race)) {
		return min(most, 1)
	}
	return most
}

func (w *writer) qualityRuns(b block, leftM float64, others []domain.Date, limit func(domain.Date) float64) (runs Log) {
	const aboveFair, leastEasyShare, frontLoad = 1.45, 0.6, 1.15
	count := min(w.qualityCount(b), len(b.quality))
	if b.fastFinish {
		count = min(w.qualityCount(b)-1, count)
	}
	fairM := leftM / float64(len(others))
	if b.phase == PhaseTaper && len(others) > 1 { // a taper's weeks are loaded at their front
		fairM *= frontLoad
	}
	fastS := fastShare * b.weekM / w.easySpeed / float64(max(count, 1))
	days := b.quality[:count]
	testDue := count > 0 && w.testDue(b)
	if testDue { // the later day is the fresher after a long run
		days = b.quality[len(b.quality)-1:]
	}
	for slot, date := range days {
		if b.phase == PhaseTaper && w.log.Week(date).has(func(s Session) bool { return s.Kind.Quality() }) {
			continue
		}
		spareM := (leftM - float64(len(others)-len(days))*fairM*leastEasyShare) / float64(len(days))
		r := room{mostM: min(spareM, fairM*aboveFair, b.mostM, w.dayM(date, w.longestS())/margin), fastS: fastS, weekM: b.weekM}
		if !b.long.IsZero() {
			r.mostM = min(r.mostM, b.longM*0.95)
		}
		s, fits := w.vmaTest(date, r)
		if !testDue || !fits {
			of, level := w.seriesFor(b, date, slot, count)
			if s, fits = w.quality(date, of, level, r); !fits && (b.phase == PhasePeak || b.phase == PhaseTaper) {
				of.rungs = []rung{reminder}
				s, fits = w.quality(date, of, 0, r)
			}
		}
		if fits {
			runs = append(runs, w.padded(s, min(fairM, limit(date)), b.to == w.Race.Date))
		}
	}
	return runs
}

// testDue asks for the 6-minute test when no VMA is known or it is only an
// estimate, and in a cut-back week once it is eight weeks old (P12).
func (w *writer) testDue(b block) bool {
	const freshDays = 8 * weekDays
	_, anchor, known := w.fitness()
	tested := w.log.Between(b.from-freshDays, b.to).has(func(s Session) bool { return s.Kind == Test || s.Kind == Race && len(s.Workout.Steps) > 0 })
	switch {
	case w.Injured || tested || b.phase == PhaseTaper || (w.ease.LessQuality && b.from.Monday() == w.start.Monday()):
		return false
	case !known || anchor.Origin == domain.FromEstimate:
		return b.phase == PhaseCutBack || w.weekIndex(b.from) <= 1 || !known && b.phase != PhasePeak
	default:
		return b.phase == PhaseCutBack && !anchorDate(anchor).IsZero() && b.from.DaysSince(anchorDate(anchor)) > freshDays
	}
}

// seriesFor takes the phase's series in turn, a rung higher as the weeks pass.
func (w *writer) seriesFor(b block, date domain.Date, slot, count int) (of series, level int) {
	s, week := w.shape(), w.progress(date)-w.WalkRunWeeks
	intoPlan := week - max(w.Weeks()-w.WalkRunWeeks-s.weeks, 0)
	toTaper := w.weekIndex(w.taperStart()-1) - w.weekIndex(date)
	switch {
	case b.to == w.Race.Date:
		of = s.peak[0]
		of.name, of.rungs = "sharpener", []rung{sharpener}
		if of.kind == Hills || w.Type == Marathon {
			of.aim, of.kind = cruise.aim, Tempo
		}
	case b.phase == PhaseTaper:
		of = s.peak[0]
	case b.phase == PhaseCutBack:
		of, level = []series{hillRepeats, fartlek}[slices.Index(w.cutBacks(), w.weekIndex(date))%2], week/len(baseSeries)
	case b.phase == PhaseBase:
		of, level = baseSeries[week%len(baseSeries)], week/len(baseSeries)
	case b.phase == PhaseBuild && count == 1:
		of, level = s.build[w.turn(date)%len(s.build)], intoPlan/2
	case b.phase == PhaseBuild:
		of, level = s.build[slot], intoPlan*3/4
	case b.fastFinish:
		of = s.peak[1]
		level = len(of.rungs) - 1 - toTaper
	case count == 1: // race pace comes last, and every other week before
		of = s.peak[toTaper%len(s.peak)]
		level = len(of.rungs) - 1 - toTaper
	default:
		of = s.peak[slot]
		level = len(of.rungs) - 1 - toTaper
	}
	if of.kind == Hills && (w.Injured || w.Constraints.Lacks(date, domain.Hills)) {
		of = fartlek
	}
	return of, max(level, 0)
}

// turn counts the build weeks before a date's.
func (w *writer) turn(date domain.Date) (turn int) {
	for monday := w.From.Monday(); monday < date.Monday(); monday += weekDays {
		if w.PhaseOn(monday) == PhaseBuild && !slices.Contains(w.Repeated, monday+weekDays) {
			turn++
		}
	}
	return turn
}
