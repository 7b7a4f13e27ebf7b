package plan

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/plan"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

const longestName = 80

// Week is a week of a plan.
type Week struct {
	reply.PlanWeek
	Workouts []Workout `json:"workouts,omitempty"`
}

// Workout is a workout of a plan. Steps has its targets in the athlete's units.
type Workout struct {
	ID        string       `json:"id,omitempty"`
	Date      domain.Date  `json:"date"`
	Weekday   string       `json:"weekday"`
	Name      string       `json:"name"`
	Sport     domain.Sport `json:"sport"`
	Kind      plan.Kind    `json:"kind"`
	Hard      bool         `json:"hard"`
	DistanceM domain.Opt   `json:"distance_m,omitzero"`
	TimeS     domain.Opt   `json:"time_s,omitzero"`
	AscentM   domain.Opt   `json:"ascent_m,omitzero"`
	Totals    string       `json:"totals,omitempty"`
	Workout   string       `json:"workout"`
	Steps     []reply.Step `json:"steps,omitempty"`
	Reason    string       `json:"reason,omitempty"`
}

func (d *desk) weeks(s plan.Settings, sessions plan.Log, from, to domain.Date) (weeks []Week) {
	for monday := from.Monday(); monday <= to; monday += weekDays {
		week := Week{PlanWeek: reply.NewPlanWeek(d.Words, s, sessions, monday)}
		for _, session := range sessions.Week(monday) {
			week.Workouts = append(week.Workouts, d.workout(session))
		}
		weeks = append(weeks, week)
	}
	return weeks
}

func (d *desk) workout(s plan.Session) Workout {
	resolved, totals := d.Resolve(s.Entry)
	sport := s.Workout.Sport
	return Workout{
		ID: s.ID, Date: s.Date, Weekday: d.Words.Weekday(s.Date), Name: s.Name, Sport: sport, Kind: s.Kind, Hard: s.Kind.Hard(),
		DistanceM: domain.Positive(s.DistanceM), TimeS: domain.Positive(s.TimeS), AscentM: domain.Positive(s.AscentM),
		Totals: reply.NewWorkoutTotals(d.Words, sport, totals).Totals, Workout: workout.Format(s.Workout),
		Steps: reply.NewSteps(d.Describer(sport), resolved.Workout.Steps), Reason: d.Words.Say(s.Reason),
	}
}

// basisOf says what a plan and its race pace start from.
func (d *desk) basisOf(p plan.Plan) string {
	return strings.TrimSpace(d.Words.Say(p.Base.Finding()) + " " + d.Words.Say(d.Runner.MarathonPace(p.Settings)))
}

// caveats tells a coach, as a problem, what a draft could not take into account.
func (d *desk) caveats() (problems []plan.Problem) {
	for _, finding := range d.Unseen() {
		problems = append(problems, plan.Problem{Rule: plan.Asked, Severity: plan.Warning, Finding: finding})
	}
	return problems
}

// problems keeps the first few of each rule, so that one rule cannot crowd the others out.
func (d *desk) problems(problems []plan.Problem) []reply.Problem {
	const mostOfRule = 4
	seen := map[string]int{}
	return slices.DeleteFunc(reply.NewProblems(d.Words, append(d.caveats(), problems...)), func(p reply.Problem) bool {
		seen[p.Rule]++
		return seen[p.Rule] > mostOfRule
	})
}

// Alternative is a way forward, with the arguments of preview_plan that take it.
type Alternative struct {
	Message   string     `json:"message"`
	Arguments *Arguments `json:"arguments,omitempty"`
}

// Arguments are some of preview_plan's.
type Arguments struct {
	Type        plan.Type        `json:"type"`
	RaceDate    domain.Date      `json:"race_date,omitzero"`
	Distance    string           `json:"distance,omitempty"`
	Ascent      string           `json:"ascent,omitempty"`
	TargetTime  string           `json:"target_time,omitempty"`
	RunsPerWeek int              `json:"runs_per_week,omitempty"`
	Days        []domain.Weekday `json:"days,omitempty"`
}

func (d *desk) alternatives(all []plan.Alternative) []Alternative {
	metres := func(value domain.Opt) string {
		if !value.Known() {
			return ""
		}
		return fmt.Sprintf("%.0f m", value.Or(0))
	}
	out := make([]Alternative, len(all))
	for i, a := range all {
		out[i].Message = d.Words.Say(a.Finding)
		if r := a.Request; r.Type != "" {
			arguments := &Arguments{Type: r.Type, RaceDate: r.Race.Date, Ascent: metres(r.Race.AscentM), RunsPerWeek: r.Runs, Days: r.Days}
			if r.Race.DistanceM != r.Type.RaceM() {
				arguments.Distance = metres(r.Race.DistanceM)
			}
			if target, set := r.Race.TargetS.Get(); set {
				arguments.TargetTime = locale.Clock(target)
			}
			out[i].Arguments = arguments
		}
	}
	return out
}

// Projection is fitness and form if every workout is done. It is no measurement.
type Projection struct {
	Finding string `json:"finding"`
	// Days are each Sunday and the plan's last day.
	Days []ProjectedDay `json:"days"`
}

// ProjectedDay is the fitness and form with which a day begins.
type ProjectedDay struct {
	Date    domain.Date `json:"date"`
	Fitness float64     `json:"projected_fitness"`
	Form    float64     `json:"projected_form"`
}

// project is nil without any load to start from.
func (d *desk) project(ctx context.Context, sessions plan.Log, s plan.Settings) (*Projection, error) {
	loads, err := d.Loads(ctx, d.Today, d.Today)
	past := metric.Fitness(loads, d.Today-1)
	if err != nil || len(past) == 0 {
		return nil, err
	}
	toDo := sessions.Since(d.Today).Where(func(s plan.Session) bool { return d.Pairing.ActivityOf[s.ID] == "" })
	now, out := past[len(past)-1], &Projection{}
	before := now
	for _, day := range plan.Project(now, toDo.With(d.Runner.Done.Since(d.Today)...), s.To) {
		if day.Date == sunday(day.Date) || day.Date == s.To {
			out.Days = append(out.Days, ProjectedDay{Date: day.Date, Fitness: domain.Round(before.Fitness, 0), Form: domain.Round(day.Form, 0)})
		}
		before = day
	}
	last := out.Days[len(out.Days)-1]
	out.Finding = d.say("projection", domain.Num("now", domain.UnitCount, now.Fitness), domain.Num("fitness", domain.UnitCount, last.Fitness),
		domain.Num("form", domain.UnitCount, last.Form), domain.OnDate("date", last.Date))
	return out, nil
}
