package plan

import (
	"cmp"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/race"
	"github.com/pacer-coach/pacer/internal/training/safety"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// Athlete is all that a plan is fitted to.
type Athlete struct {
	Today domain.Date
	// Done is what was really done, in every sport.
	Done Log
	// Thresholds are all of them; those of today are used.
	Thresholds  domain.Thresholds
	Constraints domain.Constraints
	Goals       []domain.Goal
	Flags       []safety.Flag
	Injured     bool
	// Diary holds the last weeks' notes, newest first.
	Diary []domain.Note
	// Strained says that load or recovery is giving a warning.
	Strained bool
	// Present and WeeklyM are what a race prediction rests on. Present may be nil.
	Present *race.Fitness
	WeeklyM domain.Opt
	// Words names the workouts and picks kilometres or miles.
	Words locale.Printer
}

// Base is what a runner has been doing.
type Base struct {
	WeekM    float64 `json:"week_m"`
	Runs     int     `json:"runs"`
	LongestM float64 `json:"longest_m"`
	LongestS float64 `json:"longest_s"`
}

const (
	baseWeeks = 4
	// longestDays is how far back a long run still counts (Frandsen 2025).
	longestDays = 30
)

// bases measures the four weeks up to a day. They can be counted to that day,
// to the day before or to the last Sunday: low, the least of the three, sizes
// a plan, and high, the most, judges one.
func (l Log) bases(on domain.Date) (low, high Base) {
	for _, run := range l.Between(on-longestDays, on).Runs() {
		high.LongestM, high.LongestS = max(high.LongestM, run.DistanceM), max(high.LongestS, run.TimeS)
	}
	for i, end := range []domain.Date{on, on - 1, on.Monday() - 1} {
		runs := l.Between(end-baseWeeks*weekDays+1, end).Runs()
		weekM := runs.DistanceM() / baseWeeks
		high.WeekM, high.Runs = max(high.WeekM, weekM), max(high.Runs, (len(runs)+baseWeeks/2)/baseWeeks)
		if i == 0 {
			low = high
		}
		low.WeekM, low.Runs = min(low.WeekM, weekM), min(low.Runs, len(runs)/baseWeeks)
	}
	return low, high
}

// Finding says what a plan starts from.
func (b Base) Finding() domain.Finding {
	if b.WeekM == 0 {
		return domain.Finding{}
	}
	return domain.Say("plan.basis", distance("week", b.WeekM), domain.Count("runs", b.Runs), distance("longest", b.LongestM))
}

// meets allows a hundredth for what a watch measures short.
func (b Base) meets(g gate) bool {
	const slack = 0.99
	return b.LongestS >= g.longS*slack && b.LongestM >= g.longM*slack && b.WeekM >= g.weekM*slack
}

// habits returns the days on which the athlete ran in at least three of the
// last eight weeks, and that of the longest run.
func (a *Athlete) habits() (days []domain.Weekday, longDay domain.Weekday) {
	const weeks, often = 8, 3
	runs := a.Done.Between(a.Today-weeks*weekDays, a.Today).Training()
	for _, name := range domain.Weekday("").Values() {
		day := domain.Weekday(name)
		if len(runs.Where(func(s Session) bool { return domain.WeekdayOf(s.Date) == day })) >= often {
			days = append(days, day)
		}
	}
	const standsOut = 1.15
	if longest := runs.Longest(); longest.DistanceM > standsOut*runs.DistanceM()/float64(len(runs)) && slices.Contains(days, domain.WeekdayOf(longest.Date)) {
		longDay = domain.WeekdayOf(longest.Date)
	}
	return days, longDay
}

// awayDuring reports whether a holiday touches some days.
func (a *Athlete) awayDuring(from, to domain.Date) bool {
	return slices.ContainsFunc(a.Constraints, func(c domain.Constraint) bool {
		return c.Kind == domain.DaysOff && !c.To.IsZero() && c.From <= to && c.To >= from
	})
}

func (a *Athlete) inForce(sport domain.Sport) domain.InForce { return a.Thresholds.On(a.Today, sport) }

// fitness returns the score that paces come from, and the threshold behind it.
func (a *Athlete) fitness() (race.VDOT, domain.Threshold, bool) {
	return race.Anchor(a.inForce(domain.Run))
}

func anchorDate(t domain.Threshold) domain.Date { return cmp.Or(t.From, t.SetOn) }

// usualSpeed is the mean speed of recent training, in m/s.
func (a *Athlete) usualSpeed() domain.Opt {
	runs := a.Done.Between(a.Today-2*longestDays, a.Today).Training().Where(func(s Session) bool { return s.DistanceM > 0 && s.TimeS > 0 })
	return domain.Positive(runs.DistanceM() / runs.TimeS())
}

// EasySpeed is the speed, in m/s, at which the totals of an easy run are estimated.
func (a *Athlete) EasySpeed() float64 {
	const hour = 60 * minute
	return a.measured(Session{Entry: domain.Entry{Workout: running(easyFor(hour))}}).DistanceM / hour
}

// measured returns a session with the totals of its steps.
func (a *Athlete) measured(s Session) Session {
	totals := workout.Total(s.Workout, a.inForce(s.Workout.Sport))
	s.DistanceM, s.TimeS, s.Load = totals.DistanceM.Or(0), totals.TimeS.Or(0), totals.Load.Or(0)
	return s
}

// blockingFlag returns the gravest open flag that forbids hard work.
func (a *Athlete) blockingFlag() (safety.Flag, bool) {
	if at := slices.IndexFunc(a.Flags, func(f safety.Flag) bool { return f.Urgency.BlocksHardWork() }); at >= 0 {
		return a.Flags[at], true
	}
	return safety.Flag{}, false
}

// hardElsewhere reports whether another sport makes a day hard.
func (a *Athlete) hardElsewhere(date domain.Date) bool {
	return slices.ContainsFunc(a.Constraints.On(date, domain.OtherTraining), func(c domain.Constraint) bool { return c.Hard })
}

// free reports whether a day is open to running.
func (a *Athlete) free(date domain.Date) bool {
	return len(a.Constraints.On(date, domain.AvailableDays, domain.DaysOff, domain.OtherTraining)) == 0
}

// races returns the goals that are races, with that of a plan among them.
func (a *Athlete) races(own domain.Goal) []domain.Goal {
	var races []domain.Goal
	for _, goal := range append([]domain.Goal{own}, a.Goals...) {
		listed := slices.ContainsFunc(races, func(g domain.Goal) bool { return g.Date == goal.Date || (g.ID != "" && g.ID == goal.ID) })
		if !listed && goal.Date >= a.Today && goal.DistanceM.Known() {
			races = append(races, goal)
		}
	}
	return races
}
