package today

import (
	"context"

	"github.com/pacer-coach/pacer/internal/delivery"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
)

// Section is an optional part of get_today's reply.
type Section string

// Values lists every section.
func (Section) Values() []string { return []string{"club"} }

// Member is a coach's glance at one athlete.
type Member struct {
	Athlete   string      `json:"athlete"`
	MayWrite  bool        `json:"may_write"`
	Readiness string      `json:"readiness,omitempty"`
	Form      domain.Opt  `json:"form,omitzero"`
	Warnings  []string    `json:"warnings,omitempty"`
	LastRun   domain.Date `json:"last_activity,omitzero"`
	Week      string      `json:"week_running,omitempty"`
	Fitness   domain.Opt  `json:"fitness,omitzero"`
	// Due counts the workouts of the four weeks up to yesterday, and Done those that have an activity.
	Due  int `json:"workouts_due,omitempty"`
	Done int `json:"workouts_done,omitempty"`
	// Findings are the warnings in words, for a page.
	Findings []string `json:"-"`
}

// fillClub gives each athlete's warnings by code; get_today for that athlete has their words.
func fillClub(ctx context.Context, v *history.View, out *Overview) error {
	views, err := v.Club(ctx)
	if err != nil {
		return err
	}
	out.Club = make([]Member, 0, len(views))
	for _, view := range views {
		view.Words = v.Words
		own, err := get(ctx, view, Input{Date: out.Date})
		if err != nil {
			return err
		}
		row := Member{Athlete: view.Athlete.Name, MayWrite: !view.Caller.ReadOnly, Readiness: string(own.Readiness.Verdict), Form: own.Form, Fitness: own.Fitness}
		if row.Due, row.Done, err = compliance(ctx, view, out.Date); err != nil {
			return err
		}
		for _, warning := range own.Warnings {
			row.Warnings, row.Findings = append(row.Warnings, warning.Code), append(row.Findings, warning.Finding)
		}
		if own.LastActivity != nil {
			row.LastRun = own.LastActivity.Date
		}
		if own.Week != nil {
			row.Week = v.Words.Optional(domain.UnitDistance, own.Week.Running.DistanceM)
		}
		if out.Club = append(out.Club, row); !op.Fits(out, op.MaxReplyBytes-len(`,"cut":true`)) {
			out.Club, out.Cut = out.Club[:len(out.Club)-1], true
			break
		}
	}
	return nil
}

func compliance(ctx context.Context, v *history.View, date domain.Date) (due, done int, err error) {
	const days = 28
	from, to := date.AddDays(-days), date.AddDays(-1)
	entries, err := v.Store.Entries(ctx, from, to)
	if err != nil || len(entries) == 0 {
		return 0, 0, err
	}
	board, err := delivery.Load(ctx, v)
	if err != nil {
		return 0, 0, err
	}
	pairing, err := board.Pair(ctx, from, to)
	for _, entry := range entries {
		if pairing.ActivityOf[entry.ID] != "" {
			done++
		}
	}
	return len(entries), done, err
}
