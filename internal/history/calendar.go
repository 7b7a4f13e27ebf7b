package history

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/compliance"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/race"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// Calendar holds what is needed to work out any entry.
type Calendar struct {
	*View
	// Deliveries is what the destinations hold, by entry.
	Deliveries map[string][]domain.Delivery
	// Author reads the athlete's workout texts.
	Author     workout.Author
	thresholds domain.Thresholds
}

// Calendar loads the thresholds and deliveries.
func (v *View) Calendar(ctx context.Context) (*Calendar, error) {
	// The year before covers what the plan engine looks back on, and an entry that is about to be saved.
	since := v.Today.AddDays(-366)
	if first, err := v.Store.FirstEntryDate(ctx); err != nil {
		return nil, err
	} else if !first.IsZero() {
		since = min(since, first)
	}
	thresholds, err := v.Store.ThresholdsDuring(ctx, since, 0)
	if err != nil {
		return nil, err
	}
	weight, err := v.WeightKg(ctx)
	if err != nil {
		return nil, err
	}
	deliveries, err := v.Store.Deliveries(ctx)
	c := &Calendar{View: v, Author: workout.Author{Units: v.Athlete.Units, WeightKg: weight}, Deliveries: map[string][]domain.Delivery{}, thresholds: thresholds}
	for _, delivery := range deliveries {
		c.Deliveries[delivery.EntryID] = append(c.Deliveries[delivery.EntryID], delivery)
	}
	return c, err
}

// WeightKg returns the athlete's latest weight.
func (v *View) WeightKg(ctx context.Context) (domain.Opt, error) {
	weighed, err := v.Store.LatestDay(ctx, v.Today, domain.DailyWeight)
	if err != nil || weighed.IsZero() {
		return domain.Opt{}, err
	}
	days, err := v.Store.Days(ctx, weighed, weighed, domain.DailyWeight)
	kilograms, _ := domain.MeanOf(days, domain.DailyWeight)
	return domain.Positive(kilograms), err
}

// Resolve works an entry out from the thresholds of its day. The library, and
// a past day that lacked a threshold, take today's.
func (c *Calendar) Resolve(entry domain.Entry) (workout.Resolved, workout.Totals) {
	inForce := c.thresholds.On(entry.Date, entry.Workout.Sport)
	resolved := workout.Resolve(entry.Workout, inForce)
	if entry.Date.IsZero() || (entry.Date < c.Today && len(resolved.Missing) > 0) {
		inForce = c.thresholds.On(c.Today, entry.Workout.Sport)
		resolved = workout.Resolve(entry.Workout, inForce)
	}
	return resolved, workout.Total(entry.Workout, inForce)
}

// TimeOff warns when a run's paces rest on fitness from before a long break. It is zero otherwise.
func (c *Calendar) TimeOff(ctx context.Context, resolved workout.Resolved) (domain.Finding, error) {
	const noticeable = 0.97
	var known domain.Date
	paced := false
	for _, t := range resolved.Basis {
		if t.Kind == domain.ThresholdSpeed || t.Kind == domain.VMA {
			paced, known = true, max(known, t.From, t.SetOn)
		}
	}
	if !paced {
		return domain.Finding{}, nil
	}
	lastRun, err := c.lastRun(ctx, c.Today)
	days := c.Today.DaysSince(max(lastRun, known))
	if err != nil || lastRun.IsZero() || race.KeptAfter(days) > noticeable {
		return domain.Finding{}, err
	}
	return domain.Say("workout.time_off", domain.Count("days", days), domain.Num("loss", domain.UnitPercent, 100*(1-race.KeptAfter(days)))), nil
}

// Describer writes a sport's steps in the athlete's language and units.
func (v *View) Describer(sport domain.Sport) workout.Describer {
	return workout.Describer{Printer: v.Words, Sport: sport}
}

// Pairing is planned against done over some days.
type Pairing struct {
	// Done are the activities of those days, oldest first.
	Done []metric.Observed
	// EntryOf and ActivityOf give each other's ids.
	EntryOf, ActivityOf map[string]string
}

// Pair matches the activities between two days with the calendar. It looks a
// week beyond each end, since a watch's workout may be done on another day.
func (c *Calendar) Pair(ctx context.Context, from, to domain.Date) (Pairing, error) {
	const marginDays, mostActivities = 7, 5000
	first, last := from.AddDays(-marginDays), to.AddDays(marginDays)
	entries, err := c.Store.Entries(ctx, first, last)
	if err != nil {
		return Pairing{}, err
	}
	done, err := c.Store.FindActivities(ctx, store.ActivityFilter{From: first, To: last}, store.Oldest, 0, mostActivities)
	if err != nil {
		return Pairing{}, err
	}
	planned := make([]compliance.Planned, len(entries))
	for i, entry := range entries {
		_, totals := c.Resolve(entry)
		planned[i] = compliance.Planned{Entry: entry, Totals: totals}
		for _, delivery := range c.Deliveries[entry.ID] {
			planned[i].Refs = append(planned[i].Refs, string(delivery.Destination)+":"+delivery.Placement.WorkoutID)
		}
	}
	activities := make([]domain.Activity, len(done))
	for i := range done {
		activities[i] = done[i].Activity
	}
	pairing := Pairing{EntryOf: compliance.Pair(planned, activities), ActivityOf: map[string]string{}}
	for activity, entry := range pairing.EntryOf {
		pairing.ActivityOf[entry] = activity
	}
	pairing.Done = slices.DeleteFunc(done, func(o metric.Observed) bool { return o.Activity.Date < from || o.Activity.Date > to })
	return pairing, nil
}
