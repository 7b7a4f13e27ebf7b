package plan

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/plan"
	"github.com/pacer-coach/pacer/internal/training/race"
)

// Due reports whether [Advance] has work.
func Due(ctx context.Context, v *history.View) (bool, error) {
	d, err := openRunning(ctx, v)
	if d == nil || err != nil {
		return false, err
	}
	return len(d.results()) > 0 || !d.dueMonday().IsZero(), nil
}

// Advance keeps a running plan going with no chat. A test or a faster race sets
// the paces. On Sunday the next week is written and put on the calendar, and
// it is written again if the week before then turns out otherwise, or at once for
// illness, pain, a flag or a constraint. Delivery follows.
func Advance(ctx context.Context, v *history.View) error {
	d, err := openRunning(ctx, v)
	if d == nil || err != nil {
		return err
	}
	if results := d.results(); len(results) > 0 {
		if err := d.adopt(ctx, results); err != nil {
			return err
		}
		if d, err = openRunning(ctx, v); d == nil || err != nil {
			return err
		}
	}
	monday := d.dueMonday()
	if monday.IsZero() {
		return nil
	}
	made := d.draft(order{Monday: monday})
	return d.unasked(ctx, func(tx *store.Tx, by store.Author) error {
		if d.Plan.SentThrough < monday || !d.stands(made) {
			return d.commit(ctx, tx, by, made, "")
		}
		d.Plan.Basis, d.Plan.Limits = d.basis(monday), d.limits()
		return tx.PutPlan(ctx, d.Plan)
	})
}

// openRunning is nil without a running plan, which costs one query to learn.
func openRunning(ctx context.Context, v *history.View) (*desk, error) {
	if p, err := v.Store.Plan(ctx); err != nil || !p.ActiveOn(v.Today) || v.Caller.ReadOnly {
		return nil, err
	}
	return open(ctx, v)
}

// unasked writes, unless another process has just moved the plan on.
func (d *desk) unasked(ctx context.Context, work func(*store.Tx, store.Author) error) error {
	return d.Store.Write(ctx, func(tx *store.Tx) error {
		if latest, err := tx.Plan(ctx); err != nil || latest.Revision != d.Plan.Revision {
			return err
		}
		return work(tx, store.Author{At: d.Now, Automatic: true, Client: "Pacer", Operation: "advance_plan"})
	})
}

// dueMonday is that of the week to write or to look at again, if there is one.
func (d *desk) dueMonday() domain.Date {
	monday := (d.Today + 1).Monday()
	switch {
	case d.Plan.Limits != d.limits():
		return min(max(monday, d.Plan.Written), d.Plan.To.Monday())
	case monday > d.Plan.To || monday < d.Plan.Written:
		return 0
	case d.Plan.SentThrough < monday || d.Plan.Basis != d.basis(monday):
		return monday
	}
	return 0
}

// basis changes with what a week is written from: the runs and notes before it, and the paces.
func (d *desk) basis(monday domain.Date) string {
	score, _, _ := race.Anchor(d.Runner.Thresholds.On(min(d.Today, monday), domain.Run))
	parts := []string{fmt.Sprint(monday, d.Today >= monday, score)}
	for _, run := range d.Runner.Done.Between(monday-2*weekDays, monday-1).Runs() {
		parts = append(parts, fmt.Sprint(run.Date, run.DistanceM))
	}
	for _, note := range d.Runner.Diary {
		if note.Date <= monday && note.Date > monday-2*weekDays {
			parts = append(parts, note.ID)
		}
	}
	return domain.ShortID(parts...)
}

// limits changes with what cannot wait for Sunday: illness, pain, a flag or a constraint.
func (d *desk) limits() string {
	const daysBack = 3 * weekDays
	var parts []string
	for _, note := range d.Runner.Diary {
		if (note.Illness != "" || len(note.Pain) > 0) && note.Date > d.Today.Monday()-daysBack {
			parts = append(parts, fmt.Sprint(note.Date, note.Ended, note.Illness, note.Pain))
		}
	}
	for _, flag := range d.Runner.Flags {
		parts = append(parts, fmt.Sprint(flag.Sign, flag.Urgency))
	}
	constraints, _ := json.Marshal(d.Runner.Constraints) // plain data
	return domain.ShortID(append(parts, string(constraints))...)
}

// stands reports whether the week that was sent can stay: nothing new calls
// for a change, and it still keeps the rules.
func (d *desk) stands(made offer) bool {
	sent := d.Ahead.Before(sunday(made.monday) + 1).Where(d.owns)
	same := slices.Equal(d.Words.SayAll(made.Reasons), d.Words.SayAll(d.Plan.Reasons))
	return same && !slices.ContainsFunc(d.Judge(d.Plan.Plan, d.Ahead, sent), func(p plan.Problem) bool { return p.Rule != plan.WithinReach })
}

// results are the tests and races of the plan that have not been looked at.
func (d *desk) results() (found []*metric.Observed) {
	for i := range d.Pairing.Done {
		o := &d.Pairing.Done[i]
		if o.Activity.Date >= d.Plan.From-weekDays && !slices.Contains(d.Plan.Adopted, o.Activity.ID) && o.Activity.Sport == domain.Run && (d.isTest(o) || d.isRace(o)) {
			found = append(found, o)
		}
	}
	return found
}

// isTest needs samples, which may arrive after the summary.
func (d *desk) isTest(o *metric.Observed) bool {
	return len(o.Activity.Parts) > 0 && (o.Activity.Kind == domain.KindTest || d.prescribed(o, plan.Test))
}

func (d *desk) isRace(o *metric.Observed) bool {
	return o.Activity.Kind == domain.KindRace || d.prescribed(o, plan.Race)
}

func (d *desk) prescribed(o *metric.Observed, kind plan.Kind) bool {
	return slices.ContainsFunc(d.Plan.Sessions, func(s plan.Session) bool {
		return s.Kind == kind && s.ID != "" && s.ID == d.Pairing.EntryOf[o.Activity.ID]
	})
}

// adopt stores the thresholds that results show (P12).
func (d *desk) adopt(ctx context.Context, results []*metric.Observed) error {
	var thresholds domain.Thresholds
	for _, o := range results {
		shown, err := d.shownBy(ctx, o)
		if err != nil {
			return err
		}
		thresholds, d.Plan.Adopted = append(thresholds, shown...), append(d.Plan.Adopted, o.Activity.ID)
	}
	err := d.unasked(ctx, func(tx *store.Tx, by store.Author) error {
		for _, threshold := range thresholds {
			if err := tx.PutThreshold(ctx, threshold); err != nil {
				return err
			}
			if err := tx.Journal(ctx, by, "threshold:"+string(threshold.Kind), nil, threshold); err != nil {
				return err
			}
		}
		return tx.PutPlan(ctx, d.Plan)
	})
	if err != nil {
		return err
	}
	return d.Settle(ctx)
}

// shownBy trusts a test whose six minutes stand out from the rest of the run,
// and a race that was better than the fitness on record. A poor race has too many causes.
func (d *desk) shownBy(ctx context.Context, o *metric.Observed) (domain.Thresholds, error) {
	const testS, standsOut = 360, 1.12
	a := &o.Activity
	score, anchor, known := race.Anchor(d.Runner.Thresholds.On(d.Today, domain.Run))
	known = known && anchor.Origin != domain.FromEstimate
	if known && max(anchor.From, anchor.SetOn) >= a.Date {
		return nil, nil // the athlete has spoken since
	}
	if !d.isTest(o) {
		result := race.Result{DistanceM: a.DistanceM.Or(0), TimeS: a.SpanS()}
		if result.Check() == nil && result.Scorable() && a.SubSport != domain.Trail && (!known || result.Score() > score) {
			return result.Thresholds(a.Date), nil
		}
		return nil, nil
	}
	recording, err := d.Store.Recording(ctx, a)
	if err != nil {
		return nil, err
	}
	vma, _ := race.SixMinuteTest(recording.Detail.Laps, &o.Facts)
	result := race.Result{DistanceM: vma.Or(0) * testS, TimeS: testS}
	if possible := result.Check() == nil; !possible || (a.SpanS() > 2*testS && vma.Or(0) < standsOut*a.MeanSpeed().Or(0)) {
		return nil, nil
	}
	shown := result.Thresholds(a.Date)
	for i := range shown {
		shown[i].Origin = domain.FromTest
	}
	return shown, nil
}
