package pull

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/provider/withings"
	"github.com/pacer-coach/pacer/internal/store"
)

type withingsCursor struct {
	Since     int64       `json:"since,omitempty"`
	CheckedOn domain.Date `json:"checked_on,omitzero"`
	WholeOn   domain.Date `json:"whole_on,omitzero"`
	// Days are those on which this account gave a value. An earlier account's are left alone.
	Days map[domain.Date]bool `json:"days,omitempty"`
}

func (r *run) fetchMeasures(ctx context.Context, credentials domain.Credentials, at *companionCursor) (keep func(*store.Tx) error, err error) {
	client, first := r.sources.withings(credentials, renewer(r.scope, r.source)), at.Days == nil
	changed, err := client.Changed(ctx, at.Since, r.sources.MachineZone)
	var standing withings.Measured
	var from domain.Date
	switch {
	case err != nil:
		return nil, err
	case first:
		at.Days, at.WholeOn = map[domain.Date]bool{}, r.today
	case at.CheckedOn != r.today:
		if r.today.DaysSince(at.WholeOn) < recheckDays {
			from = r.today.AddDays(-recheckDays)
		} else {
			at.WholeOn = r.today
		}
		standing, err = client.Standing(ctx, from, r.sources.MachineZone)
	}
	at.Since, at.CheckedOn = changed.Mark, r.today
	values := slices.Concat(changed.Values, standing.Values)
	for _, value := range values {
		at.Days[value.Date] = true
	}
	return func(tx *store.Tx) error {
		// A whole history that has vanished is more likely a fault of theirs.
		if err := r.storeValues(ctx, tx, &domain.Readings{Values: values}); err != nil || !standing.Whole || (from.IsZero() && len(standing.Values) == 0) {
			return err
		}
		return r.dropDeleted(ctx, tx, from, at.Days, standing.Values)
	}, err
}

// dropDeleted removes the source's values on its days since a date, except those that still stand.
func (r *run) dropDeleted(ctx context.Context, tx *store.Tx, from domain.Date, days map[domain.Date]bool, standing []domain.DailyValue) error {
	stands := map[domain.DailyValue]bool{}
	for _, value := range standing {
		value.Source = r.source
		stands[value] = true
	}
	held, err := tx.DailyValues(ctx, from, r.today)
	for _, value := range held {
		if err == nil && value.Source == r.source && days[value.Date] && !stands[value] {
			r.changedDays[value.Date], err = true, tx.DeleteDailyValue(ctx, value)
		}
	}
	return err
}
