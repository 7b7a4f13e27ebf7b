package plan

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/calendar"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/plan"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

var previewInfo = op.Info{
	Name: "preview_plan", Title: "Preview a plan", Effect: op.Read,
	Doc: "Builds a training plan from the athlete's history, or a change to the running one; saves nothing. Never write a plan yourself. " +
		"With workouts, checks those against the rules instead.",
}

// PreviewInput is the arguments of preview_plan.
type PreviewInput struct {
	Type         plan.Type        `json:"type" doc:"return is walk/run."`
	GoalID       string           `json:"goal_id"`
	RaceDate     domain.Date      `json:"race_date"`
	TargetTime   op.Duration      `json:"target_time"`
	Distance     op.Distance      `json:"distance"`
	Ascent       op.Height        `json:"ascent"`
	From         domain.Date      `json:"from" doc:"Default Monday."`
	To           domain.Date      `json:"to" doc:"For base."`
	RunsPerWeek  int              `json:"runs_per_week" min:"1" max:"7"`
	Days         []domain.Weekday `json:"days"`
	LongRunDay   domain.Weekday   `json:"long_run_day"`
	StrengthDays []domain.Weekday `json:"strength_days"`
	MobilityDays []domain.Weekday `json:"mobility_days"`
	Detail       Detail           `json:"detail"`
	Cursor       string           `json:"cursor"`
	Workouts     []Proposed       `json:"workouts"`
}

// Detail says how many weeks list their workouts.
type Detail string

// Values lists the levels: the first week only, or all.
func (Detail) Values() []string { return []string{"outline", "all"} }

// Proposed is a workout to check.
type Proposed struct {
	ID      string         `json:"id"`
	Date    domain.Date    `json:"date" required:"true"`
	Name    string         `json:"name"`
	Sport   calendar.Sport `json:"sport"`
	Workout string         `json:"workout" required:"true"`
}

// Preview is the reply of preview_plan.
type Preview struct {
	Feasible     bool            `json:"feasible"`
	Plan         *reply.PlanHead `json:"plan,omitempty"`
	Draft        string          `json:"draft,omitempty"`
	Basis        string          `json:"basis,omitempty"`
	Changes      []string        `json:"changes,omitempty"`
	Problems     []reply.Problem `json:"problems"`
	Alternatives []Alternative   `json:"alternatives"`
	Weeks        []Week          `json:"weeks"`
	Projection   *Projection     `json:"projection,omitempty"`
	NextCursor   string          `json:"next_cursor,omitempty"`
	NextStep     string          `json:"next_step,omitempty"`
}

func preview(ctx context.Context, v *history.View, in PreviewInput) (Preview, error) {
	d, err := open(ctx, v)
	if err != nil {
		return Preview{}, err
	}
	if in.Workouts != nil {
		return d.check(in)
	}
	r, err := d.request(in)
	if err != nil {
		return Preview{}, err
	}
	o := order{Request: r}
	made := d.draft(o)
	out := Preview{
		Feasible: made.Feasible, Problems: d.problems(made.Problems), Alternatives: d.alternatives(made.Alternatives), Weeks: []Week{},
		NextStep: d.next("declined"),
	}
	if !made.Feasible {
		return out, nil
	}
	out.Plan, out.Draft, out.Changes = reply.NewPlanHead(v.Words, made.Settings), d.token(o, made), v.Words.SayAll(made.Reasons)
	out.Basis, out.NextStep = d.basisOf(made.Plan), d.next("apply")
	if d.Active {
		out.NextStep = d.next("apply_change", domain.OnDate("date", made.Start))
	}
	all := d.withOthers(made.Sessions)
	if out.Projection, err = d.project(ctx, all, made.Settings); err != nil {
		return out, err
	}
	return out.paged(d.weeks(made.Settings, all, made.Start, made.To), in.Detail, in.Cursor)
}

// withOthers adds to a plan's sessions the calendar's workouts that are not the running plan's.
func (d *desk) withOthers(sessions plan.Log) plan.Log {
	return sessions.With(d.Ahead.Where(func(s plan.Session) bool {
		return !d.owns(s) && !slices.ContainsFunc(sessions, func(own plan.Session) bool { return own.ID == s.ID })
	})...)
}

// paged holds as many weeks from the cursor as fit. In an outline only the first lists its workouts.
func (p Preview) paged(weeks []Week, detail Detail, cursor string) (Preview, error) {
	first, err := strconv.Atoi(cmp.Or(cursor, "0"))
	if err != nil || first < 0 || (first > 0 && first >= len(weeks)) {
		return p, domain.Errorf(domain.Invalid, "cursor: Give the next_cursor of the page before, with the same other arguments.")
	}
	for i := first + 1; i < len(weeks) && detail != "all"; i++ {
		weeks[i].Workouts = nil
	}
	for p.Weeks = weeks[first:]; len(p.Weeks) > 1 && !op.Fits(p, op.MaxReplyBytes); {
		p.Weeks = p.Weeks[:len(p.Weeks)-1]
		p.NextCursor = strconv.Itoa(first + len(p.Weeks))
	}
	return p, nil
}

// check judges workouts as save_workouts would place them: each stands in for
// the calendar's workout of its id, or of its day and sport.
func (d *desk) check(in PreviewInput) (Preview, error) {
	const most, furthestDays = 400, 2 * 366
	if len(in.Workouts) == 0 || len(in.Workouts) > most {
		return Preview{}, domain.Errorf(domain.Invalid, "workouts: Give from 1 to %d workouts to check, or leave the argument out to build a plan.", most)
	}
	within := d.Running()
	if !d.Active && (in.GoalID != "" || !in.RaceDate.IsZero()) {
		r, err := d.request(in)
		if err != nil {
			return Preview{}, err
		}
		within.Request = plan.Request{Type: r.Type, Race: r.Race}
	}
	within.Type = cmp.Or(within.Type, in.Type)
	var given plan.Log
	for i, item := range in.Workouts {
		parsed, err := workout.Parse(item.Workout, domain.Sport(item.Sport), d.Athlete.Units)
		if days := item.Date.DaysSince(d.Today); days < -furthestDays || days > furthestDays {
			err = domain.Errorf(domain.Invalid, "date: %s is more than two years from today, %s.", item.Date, d.Today)
		}
		if known, failed := errors.AsType[*domain.Error](err); failed {
			return Preview{}, domain.Errorf(known.Code, "Workout %d of %d: %w", i+1, len(in.Workouts), known)
		}
		entry := domain.Entry{ID: item.ID, Date: item.Date, Name: reply.Clip(cmp.Or(item.Name, workout.Title(d.Words, parsed.Workout)), longestName), Workout: parsed.Workout}
		given = given.With(d.Runner.Read(entry, within.Race))
	}
	all := given.With(d.Ahead.Where(func(s plan.Session) bool {
		return !slices.ContainsFunc(given, func(g plan.Session) bool {
			return g.ID == s.ID || (g.Date == s.Date && g.Workout.Sport == s.Workout.Sport)
		})
	})...)
	problems := d.Judge(within, all, given)
	out := Preview{Feasible: !plan.HasError(problems), Problems: d.problems(problems), Alternatives: []Alternative{}, NextStep: d.next("checked")}
	weeks := d.weeks(within.Settings, all, given[0].Date, given[len(given)-1].Date)
	for _, week := range weeks {
		for i := range week.Workouts { // the caller wrote them
			week.Workouts[i].Steps = nil
		}
	}
	return out.paged(weeks, cmp.Or(in.Detail, "all"), in.Cursor)
}
