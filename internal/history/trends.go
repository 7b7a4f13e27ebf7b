package history

import (
	"context"
	"errors"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/trend"
)

// Trends loads what some topics are read from over a range.
func (v *View) Trends(ctx context.Context, asked domain.Period, topics []trend.Topic) (*trend.History, error) {
	h := &trend.History{Asked: asked, Weeks: trend.WholeWeeks(asked, v.Today)}
	var errs [7]error
	h.Past, errs[0] = v.Store.Observed(ctx, h.Since(), asked.To)
	h.Days, errs[1] = v.Store.Days(ctx, asked.From, asked.To)
	h.Conditions, errs[2] = v.Conditions(ctx, asked.From, asked.To)
	h.Thresholds, errs[3] = v.Store.ThresholdsDuring(ctx, h.Since().AddDays(-1), 0)
	h.Zones, errs[6] = v.sourceZones(ctx)
	if trend.NeedsGround(topics) {
		h.Outings, errs[4] = v.Store.Outings(ctx, asked.From, asked.To)
		h.Segments, errs[5] = v.Store.Segments(ctx)
	}
	return h, errors.Join(errs[:]...)
}

// sourceZones returns the history of zones of the first connection that keeps one.
func (v *View) sourceZones(ctx context.Context) ([]domain.WatchZones, error) {
	connections, err := v.Store.Connections(ctx)
	for _, c := range connections {
		if kit, err := v.Store.Kit(ctx, c.Source); err != nil || len(kit.Zones) > 0 {
			return kit.Zones, err
		}
	}
	return nil, err
}
