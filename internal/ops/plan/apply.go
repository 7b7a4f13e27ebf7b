package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pacer-coach/pacer/internal/delivery"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/calendar"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/plan"
)

var applyInfo = op.Info{
	Name: "apply_plan", Title: "Apply a plan", Effect: op.Destroy, Outside: true,
	Doc: "Starts or changes the plan and sends a week to the watch. Call only after the athlete has seen the draft and said go. " +
		"Only they can stop a plan: pacer plan stop.",
}

// ApplyInput is the arguments of apply_plan.
type ApplyInput struct {
	Draft string `json:"draft" required:"true" doc:"From preview_plan or review_week."`
}

// Applied is the reply of apply_plan.
type Applied struct {
	Plan        *reply.PlanHead `json:"plan"`
	SentThrough domain.Date     `json:"sent_through"`
	Workouts    []reply.Planned `json:"workouts"`
	NextStep    string          `json:"next_step"`
}

func stale() error {
	return domain.Errorf(domain.Conflict, "That draft is stale: the training, the calendar or the plan has changed since. "+
		"Nothing was changed. Preview again, and show the athlete the new draft.")
}

func apply(ctx context.Context, v *history.View, in ApplyInput) (Applied, error) {
	seal, o, err := readToken(in.Draft)
	if err != nil {
		return Applied{}, err
	}
	d, err := open(ctx, v)
	if err != nil {
		return Applied{}, err
	}
	if repeated := d.Active && d.Plan.Seal == seal; !repeated {
		if o.Request.Type == "" && (!d.Active || o.Monday < d.Today.Monday() || o.Monday > d.Plan.To) {
			return Applied{}, stale()
		}
		made := d.draft(o)
		if !made.Feasible || d.seal(o, made) != seal {
			return Applied{}, stale()
		}
		err = v.Write(ctx, applyInfo.Name, func(tx *store.Tx, by store.Author) error {
			if err := d.keepGoal(ctx, tx, by, o, &made); err != nil {
				return err
			}
			return d.commit(ctx, tx, by, made, seal)
		})
		if err != nil {
			return Applied{}, err
		}
	}
	return describeApplied(ctx, v)
}

// keepGoal makes the plan's race one of the athlete's goals, so that all advice knows of it.
func (d *desk) keepGoal(ctx context.Context, tx *store.Tx, by store.Author, o order, made *offer) error {
	if !made.Type.HasRace() || o.Request.Type == "" {
		return nil
	}
	goal := made.Race
	goal.ID = cmp.Or(goal.ID, domain.ShortID("goal", d.Athlete.ID.String(), fmt.Sprint(goal.Date, goal.DistanceM)))
	made.Race.ID, made.before.Race.ID = goal.ID, goal.ID
	var was *domain.Goal
	if held := d.goal(func(g domain.Goal) bool { return g.ID == goal.ID }); held.ID != "" {
		was, goal.Notes = &held, held.Notes
	}
	if err := store.Goals.Put(ctx, tx, goal.ID, goal); err != nil {
		return err
	}
	return tx.Journal(ctx, by, "goal:"+goal.ID, was, goal)
}

// commit stores a draft as the next revision, and makes the calendar match it up to the end of its first week.
func (d *desk) commit(ctx context.Context, tx *store.Tx, by store.Author, made offer, seal string) error {
	next := plan.Followed{
		Plan: made.Plan, Revision: d.Plan.Revision + 1, SentThrough: sunday(made.Start), Seal: seal,
		Written: made.monday, Reasons: made.Reasons, Basis: d.basis(made.monday), Limits: d.limits(),
		Before: made.before, Adopted: d.Plan.Adopted,
	}
	if d.Active && d.Plan.SentThrough <= sunday(d.Today)+weekDays {
		next.SentThrough = max(next.SentThrough, d.Plan.SentThrough)
	}
	next.Sessions = slices.Clone(next.Sessions)
	var put []domain.Entry
	for i, s := range next.Sessions {
		if s.Date >= d.Today && s.Date <= next.SentThrough && d.Pairing.ActivityOf[s.ID] == "" {
			next.Sessions[i].ID = cmp.Or(s.ID, d.entryID(s))
			put = append(put, next.Sessions[i].Entry)
		}
	}
	return d.store(ctx, tx, by, next, put)
}

// store writes a revision with its entries, and takes the old one's others off the calendar.
func (d *desk) store(ctx context.Context, tx *store.Tx, by store.Author, next plan.Followed, put []domain.Entry) error {
	if latest, err := tx.Plan(ctx); err != nil || latest.Revision != d.Plan.Revision {
		return cmp.Or(err, stale())
	}
	var drop []string
	for _, s := range d.leaving(next) {
		if !slices.ContainsFunc(put, func(e domain.Entry) bool { return e.ID == s.ID }) {
			drop = append(drop, s.ID)
		}
	}
	if err := calendar.Replace(ctx, d.board, tx, by, drop, put); err != nil {
		return err
	}
	if err := tx.PutPlan(ctx, next); err != nil {
		return err
	}
	// The revisions themselves hold what stood there before.
	return tx.Journal(ctx, by, "plan", d.Plan.Revision, next.Revision)
}

// leaving lists what a revision replaces. A workout that the athlete moved stays, until the plan stops.
func (d *desk) leaving(next plan.Followed) plan.Log {
	return d.Ahead.Where(func(s plan.Session) bool { return d.owns(s) || (!next.Stopped.IsZero() && d.Plan.Wrote(s.Entry)) })
}

// entryID is the same for a day and sport in every revision, so that the watch's
// workout is replaced in place, unless the athlete has made that one their own.
func (d *desk) entryID(s plan.Session) string {
	for salt := 0; ; salt++ {
		id := domain.ShortID("plan", d.Athlete.ID.String(), fmt.Sprint(s.Date, salt), string(s.Workout.Sport))
		if d.Pairing.ActivityOf[id] == "" && !slices.ContainsFunc(d.Ahead, func(held plan.Session) bool { return held.ID == id && (!d.owns(held) || held.Date != s.Date) }) {
			return id
		}
	}
}

func describeApplied(ctx context.Context, v *history.View) (Applied, error) {
	board, err := delivery.Load(ctx, v)
	if err != nil {
		return Applied{}, err
	}
	p, err := v.Store.Plan(ctx)
	if err != nil {
		return Applied{}, err
	}
	entries, err := v.Store.Entries(ctx, v.Today, p.SentThrough)
	out := Applied{Plan: reply.NewPlanHead(v.Words, p.Settings), SentThrough: p.SentThrough, NextStep: v.Words.Say(domain.Say("plan.next.applied", domain.OnDate("date", p.SentThrough)))}
	for _, entry := range entries {
		if _, own := p.Own(entry); own {
			out.Workouts = append(out.Workouts, reply.NewPlanned(board, entry, ""))
		}
	}
	return out, err
}
