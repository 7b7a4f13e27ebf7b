package plan

import (
	"context"

	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/plan"
)

// Outline is a whole plan by its weeks. Plan is nil when there is none.
type Outline struct {
	Plan       *reply.PlanHead
	Weeks      []reply.PlanWeek
	Projection *Projection
}

// ReadOutline returns the plan that a draft gives today or, without one, the running plan.
func ReadOutline(ctx context.Context, v *history.View, draft string) (out Outline, err error) {
	d, err := open(ctx, v)
	if err != nil || (draft == "" && !d.Active) {
		return out, err
	}
	var all plan.Log
	settings, from := d.Plan.Settings, d.Plan.From
	if draft == "" {
		all = d.running()
	} else {
		made, err := d.redraft(draft)
		if err != nil {
			return out, err
		}
		settings, from, all = made.Settings, made.Start, d.withOthers(made.Sessions)
	}
	out.Plan = reply.NewPlanHead(v.Words, settings)
	for monday := from.Monday(); monday <= settings.To; monday += weekDays {
		out.Weeks = append(out.Weeks, reply.NewPlanWeek(v.Words, settings, all, monday))
	}
	out.Projection, err = d.project(ctx, all, settings)
	return out, err
}

func (d *desk) redraft(token string) (made offer, err error) {
	_, o, err := readToken(token)
	if err != nil {
		return made, err
	}
	if o.Request.Type == "" && (!d.Active || o.Monday < d.Today.Monday() || o.Monday > d.Plan.To) {
		return made, stale()
	}
	if made = d.draft(o); !made.Feasible {
		return made, stale()
	}
	return made, nil
}
