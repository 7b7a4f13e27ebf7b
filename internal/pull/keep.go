package pull

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ingest"
	"github.com/pacer-coach/pacer/internal/store"
)

func (r *run) store(ctx context.Context, tx *store.Tx, readings *domain.Readings) error {
	if err := r.storeValues(ctx, tx, readings); err != nil {
		return err
	}
	for _, series := range readings.Series {
		series.Source = r.source
		if err := tx.PutSeries(ctx, series); err != nil {
			return err
		}
	}
	if err := r.storeThresholds(ctx, tx, readings); err != nil {
		return err
	}
	if err := r.storeKit(ctx, tx, readings.Kit); err != nil {
		return err
	}
	return fillProfile(ctx, tx, readings.Profile)
}

// storeValues takes a spare value only where its own feed gives none.
func (r *run) storeValues(ctx context.Context, tx *store.Tx, readings *domain.Readings) error {
	values := readings.Values
	for _, owner := range slices.Sorted(maps.Keys(readings.Spare)) {
		for _, spare := range readings.Spare[owner] {
			held, err := tx.DailyValues(ctx, spare.Date, spare.Date, spare.Metric)
			if err != nil {
				return err
			}
			if r.cursor.feed(owner).notOffered() || !slices.ContainsFunc(held, func(v domain.DailyValue) bool { return v.Source == r.source }) {
				values = append(values, spare)
			}
		}
	}
	for _, value := range values {
		value.Source = r.source
		changed, err := ingest.PutDays(ctx, tx, []domain.DailyValue{value})
		if err != nil {
			return err
		} else if changed > 0 {
			r.changedDays[value.Date] = true
		}
	}
	return nil
}

// storeThresholds dates a current value today when it has changed. The first
// one that a source gives stands for all the time before.
func (r *run) storeThresholds(ctx context.Context, tx *store.Tx, readings *domain.Readings) error {
	thresholds := readings.Thresholds
	for _, current := range readings.Current {
		held, err := tx.Thresholds(ctx)
		if err != nil {
			return err
		}
		held = slices.DeleteFunc(held, func(t domain.Threshold) bool {
			return t.Source != r.source || t.Kind != current.Kind || t.Sport != current.Sport
		})
		if len(held) > 0 {
			current.From = r.today
		}
		if held.On(r.today, current.Sport)[current.Kind].Value != current.Value {
			thresholds = append(thresholds, current)
		}
	}
	for _, threshold := range thresholds {
		threshold.Source = r.source
		if err := tx.PutThreshold(ctx, threshold); err != nil {
			return err
		}
	}
	return nil
}

// storeKit replaces the parts that arrived; an empty part replaces nothing.
func (r *run) storeKit(ctx context.Context, tx *store.Tx, arrived domain.Kit) error {
	if len(arrived.Devices)+len(arrived.Gear)+len(arrived.Records)+len(arrived.Zones) == 0 {
		return nil
	}
	kit, err := tx.Kit(ctx, r.source)
	if err != nil {
		return err
	}
	kit.Devices, kit.Gear, kit.Records = orHeld(arrived.Devices, kit.Devices), orHeld(arrived.Gear, kit.Gear), orHeld(arrived.Records, kit.Records)
	for _, zones := range arrived.Zones {
		var last *domain.WatchZones
		for i := range kit.Zones {
			if kit.Zones[i].Sport == zones.Sport {
				last, zones.From = &kit.Zones[i], r.today
			}
		}
		if last == nil || !slices.Equal(last.FloorsHR, zones.FloorsHR) {
			kit.Zones = append(kit.Zones, zones)
		}
	}
	return tx.PutKit(ctx, r.source, kit)
}

func orHeld[T any](arrived, held []T) []T {
	if len(arrived) == 0 {
		return held
	}
	return arrived
}

// fillProfile sets only what the athlete has not.
func fillProfile(ctx context.Context, tx *store.Tx, told domain.Profile) error {
	if told == (domain.Profile{}) {
		return nil
	}
	athlete, err := tx.Athlete(ctx)
	if err != nil {
		return err
	}
	p := athlete.Profile
	p.Units, p.Sex, p.BirthDate = cmp.Or(p.Units, told.Units), cmp.Or(p.Sex, told.Sex), cmp.Or(p.BirthDate, told.BirthDate)
	if p.TimeZone == "" && domain.LoadZone(told.TimeZone) != nil {
		p.TimeZone = told.TimeZone
	}
	if err := tx.PutProfile(ctx, p); err != nil || p.TimeZone == athlete.TimeZone {
		return err
	}
	return ingest.Rezone(ctx, tx)
}
