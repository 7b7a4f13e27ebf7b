package history

import (
	"context"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/plan"
	"github.com/pacer-coach/pacer/internal/training/race"
)

// Training is what plans are built from and judged against.
type Training struct {
	*Calendar
	Runner *plan.Athlete
	Plan   plan.Followed
	// Active says that the plan is running, or yet to begin.
	Active bool
	// Ahead is the calendar from today on, without what is done.
	Ahead   plan.Log
	Pairing Pairing

	easySpeed float64
}

// Training loads the last four months, the calendar and the plan.
func (c *Calendar) Training(ctx context.Context) (t *Training, err error) {
	const pastDays, diaryDays = race.RecentDays, 42
	a := &plan.Athlete{Today: c.Today, Thresholds: c.thresholds, Words: c.Words}
	t = &Training{Calendar: c, Runner: a}
	if t.Plan, err = c.Store.Plan(ctx); err != nil {
		return nil, err
	}
	t.Active = t.Plan.ActiveOn(c.Today)
	if a.Constraints, err = c.Constraints(ctx); err != nil {
		return nil, err
	}
	if a.Goals, err = c.Goals(ctx, c.Today.AddDays(-pastDays)); err != nil {
		return nil, err
	}
	if a.Flags, err = c.RedFlags(ctx, c.Today); err != nil {
		return nil, err
	}
	if a.Diary, err = c.Diary(ctx, c.Today.AddDays(-diaryDays), c.Today); err != nil {
		return nil, err
	}
	facts, err := c.FactsOn(ctx, c.Today)
	if err != nil {
		return nil, err
	}
	a.Injured = slices.ContainsFunc(facts, func(fact domain.Note) bool { return fact.Category == domain.FactInjury })
	warnings, err := c.Warnings(ctx, c.Today)
	if err != nil {
		return nil, err
	}
	a.Strained = slices.ContainsFunc(warnings, isStrain)
	if t.Pairing, err = c.Pair(ctx, c.Today.AddDays(-pastDays), c.Today); err != nil {
		return nil, err
	}
	var lastRun domain.Date
	for i := range t.Pairing.Done {
		if done := &t.Pairing.Done[i].Activity; done.Sport == domain.Run {
			lastRun = max(lastRun, done.Date)
		}
	}
	if fitness, known := race.Present(metric.Resolve(c.thresholds.On(c.Today, domain.Run)), t.Pairing.Done, lastRun, c.Today); known {
		a.Present = &fitness
	}
	a.WeeklyM = race.WeeklyM(t.Pairing.Done, c.Today)
	t.easySpeed = a.EasySpeed()
	for i := range t.Pairing.Done {
		a.Done = a.Done.With(t.Done(&t.Pairing.Done[i]))
	}
	entries, err := c.Store.Entries(ctx, c.Today, 0)
	t.Ahead = t.ToDo(entries)
	return t, err
}

// isStrain picks the warnings of recovery and fatigue. A plan reads pain, illness and long runs for itself.
func isStrain(warning domain.Finding) bool {
	return slices.ContainsFunc([]string{"hrv", "resting_hr", "fatigue"}, func(sign string) bool { return strings.Contains(warning.Code, sign) })
}

// ToDo reads those of some entries that are still to be done.
func (t *Training) ToDo(entries []domain.Entry) plan.Log {
	var sessions []plan.Session
	for _, entry := range entries {
		if entry.Date >= t.Today && t.Pairing.ActivityOf[entry.ID] == "" {
			sessions = append(sessions, t.Plan.Session(t.Runner, entry))
		}
	}
	return plan.Log{}.With(sessions...)
}

// Done reads an activity. A run that lacks its distance or its time is taken to have been easy.
func (t *Training) Done(o *metric.Observed) plan.Session {
	a := &o.Activity
	s := plan.Session{
		Entry: domain.Entry{ID: a.ID, Date: a.Date, Workout: domain.Workout{Sport: a.Sport}}, Kind: t.kindOf(o),
		DistanceM: a.DistanceM.Or(0), TimeS: a.TimerS.Or(a.SpanS()), Load: o.Scores.Load.Or(0), AscentM: a.AscentM.Or(0),
	}
	if s.IsRun() && s.DistanceM == 0 {
		s.DistanceM = s.TimeS * t.easySpeed
	} else if s.IsRun() && s.TimeS == 0 {
		s.TimeS = s.DistanceM / t.easySpeed
	}
	return s
}

// kindOf takes the athlete's word, then the plan's or the goal's, then that of
// the numbers if they rest on a known threshold.
func (t *Training) kindOf(o *metric.Observed) plan.Kind {
	const mostOfRace = 0.9
	a := &o.Activity
	kinds := map[domain.Kind]plan.Kind{
		domain.KindRace: plan.Race, domain.KindLong: plan.Long, domain.KindTempo: plan.Tempo, domain.KindIntervals: plan.Intervals, domain.KindTest: plan.Test,
	}
	prescribed := slices.IndexFunc(t.Plan.Sessions, func(s plan.Session) bool { return s.ID != "" && s.ID == t.Pairing.EntryOf[a.ID] })
	raced := slices.ContainsFunc(t.Runner.Goals, func(g domain.Goal) bool {
		return g.Date == a.Date && g.DistanceM.Known() && a.DistanceM.Or(0) >= mostOfRace*g.DistanceM.Or(0)
	})
	switch {
	case kinds[a.Kind] != "":
		return kinds[a.Kind]
	case prescribed >= 0:
		return t.Plan.Sessions[prescribed].Kind
	case a.Sport != domain.Run:
		return plan.Cross
	case raced:
		return plan.Race
	case kinds[o.Scores.Kind] != "" && (!o.Scores.LoadEstimated || o.Scores.Kind == domain.KindLong || o.Scores.Kind == domain.KindIntervals):
		return kinds[o.Scores.Kind]
	default:
		return plan.Easy
	}
}

// Judge checks some workouts among the others that are to be done and the
// plan's outline. It returns the problems that bear on their days.
func (t *Training) Judge(within plan.Plan, calendar, judged plan.Log) []plan.Problem {
	problems := plan.Check(t.Runner, within, calendar.With(t.Plan.Outline(t.Today, calendar)...))
	return slices.DeleteFunc(problems, func(p plan.Problem) bool { return len(judged.Between(p.Days.From, p.Days.To)) == 0 })
}

// Running returns the plan in force, or the zero plan.
func (t *Training) Running() plan.Plan {
	if t.Active {
		return t.Plan.Plan
	}
	return plan.Plan{}
}
