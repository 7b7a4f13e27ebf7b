package charts

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// days returns the period's daily values.
func (k *sketch) days(ctx context.Context) ([]domain.Day, error) {
	return once(k.Studio, k.period, func() ([]domain.Day, error) { return k.Store.Days(ctx, k.period.From, k.period.To) })
}

// latestWith returns the last day that has a value, or the zero day.
func latestWith(days []domain.Day, key domain.DailyKey) domain.Day {
	for _, day := range slices.Backward(days) {
		if day.Value(key).Known() {
			return day
		}
	}
	return domain.Day{}
}
