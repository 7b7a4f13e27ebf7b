// Package plan builds training plans and judges them.
//
// [Check] holds any set of workouts against the rules P1 to P14, the athlete's
// constraints and their red flags. [Draw] is the one engine: it writes a plan
// week by week from what was run before, and a plan's type is only data
// (types.go). [Revise] reads how a week went and has the engine write the rest
// again, so a plan that adapts obeys the same rules as a new one.
package plan

import (
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

const (
	minute   = 60.0
	km       = 1000.0
	weekDays = 7
)

// Request is what the athlete asks for.
type Request struct {
	Type Type `json:"type"`
	// Race is the goal, for the types that lead to one. Its id may be empty.
	Race domain.Goal `json:"race,omitzero"`
	From domain.Date `json:"from,omitzero"`
	To   domain.Date `json:"to,omitzero"`
	// Runs is how many a week. It and the days default to the athlete's habits.
	Runs         int              `json:"runs,omitempty"`
	Days         []domain.Weekday `json:"days,omitempty"`
	LongDay      domain.Weekday   `json:"long_day,omitempty"`
	StrengthDays []domain.Weekday `json:"strength_days,omitempty"`
	MobilityDays []domain.Weekday `json:"mobility_days,omitempty"`
}

// Settings are a request with its gaps filled, and where the athlete stood
// when the plan began or last began anew.
type Settings struct {
	Request
	Base      Base             `json:"base"`
	UsualDays []domain.Weekday `json:"usual_days,omitempty"`
	// WalkRunWeeks open the plan of someone who is not yet running regularly.
	WalkRunWeeks int  `json:"walk_run_weeks,omitempty"`
	Beginner     bool `json:"beginner,omitempty"`
	// Repeated lists the Mondays of the weeks that repeat the one before.
	Repeated []domain.Date `json:"repeated,omitempty"`
	// Rested lists the Mondays of the weeks that a break made light. Cut-backs are counted anew from each.
	Rested []domain.Date `json:"rested,omitempty"`
}

// Plan is every workout from the first day to the last.
type Plan struct {
	Settings
	Sessions []Session `json:"sessions"`
}

// Kind is the part that a workout plays.
type Kind string

// The kinds.
const (
	Easy      Kind = "easy"
	Long      Kind = "long"
	Tempo     Kind = "tempo"
	Intervals Kind = "intervals"
	Hills     Kind = "hills"
	Test      Kind = "test"
	Race      Kind = "race"
	WalkRun   Kind = "walk_run"
	Strength  Kind = "strength"
	Mobility  Kind = "mobility"
	Cross     Kind = "cross_training"
)

// Quality reports whether the kind is fast work, a race aside.
func (k Kind) Quality() bool { return k == Tempo || k == Intervals || k == Hills || k == Test }

// Hard covers quality work, long runs and races.
func (k Kind) Hard() bool { return k.Quality() || k == Long || k == Race }

// Phase is what a week is for.
type Phase string

// The phases.
const (
	PhaseWalkRun Phase = "walk_run"
	PhaseBase    Phase = "base"
	PhaseBuild   Phase = "build"
	PhasePeak    Phase = "peak"
	PhaseCutBack Phase = "cut_back"
	PhaseTaper   Phase = "taper"
)

// Name says what the phase is.
func (p Phase) Name() domain.Finding { return domain.Say("plan.phase." + string(p)) }

// Session is a workout on a day, planned or done. One that was done has no steps.
type Session struct {
	domain.Entry
	Kind   Kind           `json:"kind"`
	Reason domain.Finding `json:"reason,omitzero"`
	// DistanceM, TimeS and Load of a planned one always come from its steps.
	DistanceM float64 `json:"distance_m,omitempty"`
	TimeS     float64 `json:"time_s,omitempty"`
	Load      float64 `json:"load,omitempty"`
	AscentM   float64 `json:"ascent_m,omitempty"`
}

// IsRun reports whether the session counts as running.
func (s Session) IsRun() bool { return s.Workout.Sport == domain.Run }

// Log is sessions in the order of their dates.
type Log []Session

// Where returns the sessions that pass a test.
func (l Log) Where(test func(Session) bool) Log {
	return slices.DeleteFunc(slices.Clone(l), func(s Session) bool { return !test(s) })
}

// Between returns the sessions from one day to another. It shares the log's memory.
func (l Log) Between(from, to domain.Date) Log {
	at := func(date domain.Date) int {
		i, _ := slices.BinarySearchFunc(l, date, func(s Session, d domain.Date) int { return s.Date.DaysSince(d) })
		return i
	}
	return slices.Clip(l[at(from):max(at(from), at(to+1))])
}

// Before returns the sessions before a day.
func (l Log) Before(date domain.Date) Log { return l.Between(0, date-1) }

// Since returns the sessions from a day on.
func (l Log) Since(date domain.Date) Log { return l[len(l.Before(date)):] }

// Week returns the sessions of a date's week.
func (l Log) Week(date domain.Date) Log { return l.Between(date.Monday(), sunday(date)) }

// Runs returns the running, races included.
func (l Log) Runs() Log { return l.Where(Session.IsRun) }

// Training returns the running without the races.
func (l Log) Training() Log {
	return l.Where(func(s Session) bool { return s.IsRun() && s.Kind != Race })
}

// With returns a new log with more sessions in their places.
func (l Log) With(more ...Session) Log {
	all := slices.Concat(l, more)
	slices.SortStableFunc(all, func(a, b Session) int { return a.Date.DaysSince(b.Date) })
	return all
}

// DistanceM adds up the distances.
func (l Log) DistanceM() float64 { return l.sum(func(s Session) float64 { return s.DistanceM }) }

// TimeS adds up the times.
func (l Log) TimeS() float64 { return l.sum(func(s Session) float64 { return s.TimeS }) }

// Load adds up the loads.
func (l Log) Load() float64 { return l.sum(func(s Session) float64 { return s.Load }) }

// AscentM adds up the climbing.
func (l Log) AscentM() float64 { return l.sum(func(s Session) float64 { return s.AscentM }) }

func (l Log) sum(of func(Session) float64) (total float64) {
	for i := range l {
		total += of(l[i])
	}
	return total
}

// Longest returns the session that goes furthest, or the zero one.
func (l Log) Longest() (longest Session) {
	for i := range l {
		if l[i].DistanceM > longest.DistanceM {
			longest = l[i]
		}
	}
	return longest
}

func (l Log) has(test func(Session) bool) bool { return slices.ContainsFunc(l, test) }

func (l Log) on(date domain.Date) Log { return l.Between(date, date) }

// highestWeekM is the most training in a week that starts from one day to another.
func (l Log) highestWeekM(from, to domain.Date) (highest float64) {
	for monday := from.Monday(); monday <= to; monday += weekDays {
		highest = max(highest, l.Week(monday).Training().DistanceM())
	}
	return highest
}

func isHard(s Session) bool { return s.Kind.Hard() }

func ofKind(kind Kind) func(Session) bool { return func(s Session) bool { return s.Kind == kind } }

func sunday(date domain.Date) domain.Date { return date.Monday() + weekDays - 1 }
