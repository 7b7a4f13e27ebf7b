package store

import (
	"context"
	"encoding/json"

	"github.com/pacer-coach/pacer/internal/domain"
)

// PutSeries stores a curve, unless the one that it would replace has more
// points: a source thins its old days, and never takes readings back.
func (t *Tx) PutSeries(ctx context.Context, series domain.Series) error {
	held, err := t.series(ctx, `date = $2 AND metric = $3 AND source = $4`, series.Date.String(), string(series.Metric), string(series.Source))
	if err != nil || len(held) > 0 && len(held[0].Points) > len(series.Points) {
		return err
	}
	plain, err := json.Marshal(series)
	if err == nil {
		_, err = t.exec(ctx, `
			INSERT INTO series (athlete_id, date, metric, source, content) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (athlete_id, date, metric, source) DO UPDATE SET content = excluded.content`,
			series.Date.String(), string(series.Metric), string(series.Source), compress(plain))
	}
	return err
}

// Series returns a day's curves: of each, the source's with the most points.
func (s *Scope) Series(ctx context.Context, date domain.Date) ([]domain.Series, error) {
	all, err := s.series(ctx, `date = $2`, date.String())
	return fullest(all), err
}

// SeriesDuring is [Scope.Series] for one curve on each day of a period.
func (s *Scope) SeriesDuring(ctx context.Context, key domain.SeriesKey, period domain.Period) ([]domain.Series, error) {
	all, err := s.series(ctx, `metric = $2 AND date BETWEEN $3 AND $4`, string(key), period.From.String(), period.To.String())
	return fullest(all), err
}

func fullest(all []domain.Series) (best []domain.Series) {
	for _, series := range all {
		if last := len(best) - 1; last < 0 || best[last].Metric != series.Metric || best[last].Date != series.Date {
			best = append(best, series)
		} else if len(series.Points) > len(best[last].Points) {
			best[last] = series
		}
	}
	return best
}

// LatestSeries returns the last date of a period that has a curve, or zero.
func (s *Scope) LatestSeries(ctx context.Context, period domain.Period) (domain.Date, error) {
	return one(ctx, s, nil, dateColumn, `SELECT date FROM series WHERE athlete_id = $1 AND date BETWEEN $2 AND $3 ORDER BY date DESC LIMIT 1`,
		period.From.String(), period.To.String())
}

func (s *Scope) series(ctx context.Context, where string, args ...any) ([]domain.Series, error) {
	return list(ctx, s, func(series *domain.Series) []any {
		return []any{fromText(func(packed []byte) error {
			plain, err := decompress(packed)
			if err != nil {
				return err
			}
			return json.Unmarshal(plain, series)
		})}
	}, `SELECT content FROM series WHERE athlete_id = $1 AND `+where+` ORDER BY date, metric, source`, args...)
}

// KeepReply stores a wellness reply as it came, in place of an earlier one for the same period.
func (t *Tx) KeepReply(ctx context.Context, source domain.Source, feed string, period domain.Period, body []byte) error {
	_, err := t.exec(ctx, `
		INSERT INTO kept_replies (athlete_id, source, feed, from_date, to_date, content) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (athlete_id, source, feed, from_date, to_date) DO UPDATE SET content = excluded.content`,
		string(source), feed, period.From.String(), period.To.String(), compress(body))
	return err
}
