package plan

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/plan"
)

var (
	getInfo  = op.Info{Name: "get_plan", Title: "Show the plan", Effect: op.Read, PersonOnly: true, Doc: "The running plan from this week on."}
	stopInfo = op.Info{
		Name: "stop_plan", Title: "Stop the plan", Effect: op.Destroy, Outside: true, PersonOnly: true,
		Doc: "Ends the running plan and takes its coming workouts off the calendar and the watch.",
	}
)

// GetInput is the arguments of get_plan.
type GetInput struct {
	Detail Detail `json:"detail"`
	Cursor string `json:"cursor"`
}

func noPlan() error {
	return domain.Errorf(domain.NotFound, "No plan is running. To see one, try: pacer plan preview 10k")
}

func get(ctx context.Context, v *history.View, in GetInput) (Preview, error) {
	d, err := open(ctx, v)
	if err != nil {
		return Preview{}, err
	}
	if !d.Active {
		return Preview{}, noPlan()
	}
	p, all := d.Plan, d.running()
	reasons := p.Reasons
	if v.Caller.Hidden != (domain.Hidden{}) { // they were found with all the athlete's data
		reasons = plan.Veiled(reasons)
	}
	out := Preview{
		Feasible: true, Plan: reply.NewPlanHead(v.Words, p.Settings), Changes: v.Words.SayAll(reasons),
		Problems: d.problems(d.Judge(p.Plan, d.Ahead, d.Ahead)), Alternatives: []Alternative{},
		Basis: v.Words.Say(d.Runner.MarathonPace(p.Settings)), NextStep: d.say("next.applied", domain.OnDate("date", p.SentThrough)),
	}
	if out.Projection, err = d.project(ctx, all, p.Settings); err != nil {
		return out, err
	}
	return out.paged(d.weeks(p.Settings, all, max(p.From, v.Today), p.To), in.Detail, in.Cursor)
}

// running returns all the sessions of the plan in force, past and to come.
func (d *desk) running() plan.Log {
	done := plan.Log(d.Plan.Sessions).Before(d.Today + 1).Where(func(s plan.Session) bool { return s.Date < d.Today || d.Pairing.ActivityOf[s.ID] != "" })
	return done.With(d.Ahead...).With(d.Plan.Outline(d.Today, d.Ahead)...)
}

// Stopped is the reply of stop_plan.
type Stopped struct {
	Plan    *reply.PlanHead `json:"plan"`
	Removed int             `json:"removed"`
}

func stop(ctx context.Context, v *history.View, _ struct{}) (Stopped, error) {
	d, err := open(ctx, v)
	if err != nil {
		return Stopped{}, err
	}
	if !d.Active {
		return Stopped{}, noPlan()
	}
	next := d.Plan
	next.Revision, next.Stopped = next.Revision+1, v.Today
	err = v.Write(ctx, stopInfo.Name, func(tx *store.Tx, by store.Author) error { return d.store(ctx, tx, by, next, nil) })
	return Stopped{Plan: reply.NewPlanHead(v.Words, next.Settings), Removed: len(d.leaving(next))}, err
}
