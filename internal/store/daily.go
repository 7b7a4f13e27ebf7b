package store

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// PutDailyValue stores one source's figure, and reports whether it is new or different.
func (t *Tx) PutDailyValue(ctx context.Context, v domain.DailyValue) (changed bool, err error) {
	if slices.Contains(t.hidden.DailyKeys(), v.Metric) {
		return false, domain.Errorf(domain.Forbidden, "This athlete keeps %s private.", v.Metric)
	}
	changed, err = t.exec(ctx, `
		INSERT INTO daily_values (athlete_id, date, metric, source, value) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (athlete_id, date, metric, source) DO UPDATE SET value = excluded.value
		WHERE daily_values.value <> excluded.value`,
		v.Date.String(), string(v.Metric), string(v.Source), v.Value)
	return changed, t.noteChange(ctx, changed, err)
}

// DeleteDailyValue removes one source's figure.
func (t *Tx) DeleteDailyValue(ctx context.Context, v domain.DailyValue) error {
	changed, err := t.exec(ctx, `DELETE FROM daily_values WHERE athlete_id = $1 AND date = $2 AND metric = $3 AND source = $4`,
		v.Date.String(), string(v.Metric), string(v.Source))
	return t.noteChange(ctx, changed, err)
}

// DailyValues returns every source's figures between two dates, oldest first,
// for the given metrics or else for all. A zero date is an open end.
func (s *Scope) DailyValues(ctx context.Context, from, to domain.Date, metrics ...domain.DailyKey) ([]domain.DailyValue, error) {
	low, high := dateRange(from, to)
	where := conditions{}
	where.add(`date BETWEEN ? AND ?`, low, high)
	among(&where, "metric", metrics)
	s.omitHidden(&where)
	return list(ctx, s, func(v *domain.DailyValue) []any { return []any{fromDate(&v.Date), &v.Metric, &v.Source, &v.Value} },
		`SELECT date, metric, source, value FROM daily_values WHERE athlete_id = $1`+where.sql+` ORDER BY date, metric, source`, where.args...)
}

// Days is [Scope.DailyValues] with each metric taken from its most trusted
// source. Days without a value are left out.
func (s *Scope) Days(ctx context.Context, from, to domain.Date, metrics ...domain.DailyKey) ([]domain.Day, error) {
	values, err := s.DailyValues(ctx, from, to, metrics...)
	var days []domain.Day
	var held domain.DailyValue
	for _, v := range values {
		if v.Date != held.Date {
			days = append(days, domain.Day{Date: v.Date, Values: map[domain.DailyKey]float64{}})
		} else if v.Metric == held.Metric {
			if held.Source.Rank() <= v.Source.Rank() {
				continue
			}
		}
		held, days[len(days)-1].Values[v.Metric] = v, v.Value
	}
	return days, err
}

// LatestDay returns the last date up to a day that has any of the metrics, or
// any metric at all when none is named. It is zero when there is none.
func (s *Scope) LatestDay(ctx context.Context, upTo domain.Date, metrics ...domain.DailyKey) (domain.Date, error) {
	_, high := dateRange(0, upTo)
	where := conditions{}
	where.add(`date <= ?`, high)
	among(&where, "metric", metrics)
	s.omitHidden(&where)
	return one(ctx, s, nil, dateColumn, `SELECT date FROM daily_values WHERE athlete_id = $1`+where.sql+` ORDER BY date DESC LIMIT 1`, where.args...)
}

func (s *Scope) omitHidden(where *conditions) {
	for _, key := range s.hidden.DailyKeys() {
		where.add(`metric <> ?`, string(key))
	}
}
