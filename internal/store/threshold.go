package store

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Thresholds returns the whole history of thresholds, oldest first.
func (s *Scope) Thresholds(ctx context.Context) (domain.Thresholds, error) {
	return list(ctx, s, jsonColumn[domain.Threshold],
		`SELECT body FROM thresholds WHERE athlete_id = $1 ORDER BY from_date, kind, sport, source, origin`)
}

// ThresholdsDuring is [Scope.Thresholds] for those that can be in force between two dates. A zero to is an open end.
func (s *Scope) ThresholdsDuring(ctx context.Context, from, to domain.Date) (domain.Thresholds, error) {
	low, high := dateRange(from, to)
	return list(ctx, s, jsonColumn[domain.Threshold], `
		SELECT t.body FROM (
			SELECT source, kind, sport, origin, MAX(CASE WHEN from_date <= $2 THEN from_date ELSE '' END) AS since
			FROM thresholds WHERE athlete_id = $1 GROUP BY source, kind, sport, origin) l CROSS JOIN thresholds t
		WHERE t.athlete_id = $1 AND t.source = l.source AND t.kind = l.kind AND t.sport = l.sport AND t.origin = l.origin AND t.from_date BETWEEN l.since AND $3
		ORDER BY t.from_date, t.kind, t.sport, t.source, t.origin`, low, high)
}

// PutThreshold stores a threshold, replacing the one of the same source, kind,
// sport, origin and date.
func (t *Tx) PutThreshold(ctx context.Context, threshold domain.Threshold) error {
	changed, err := t.putThreshold(ctx, threshold)
	return t.noteChange(ctx, changed, err)
}

// DeleteThreshold removes the threshold that [Tx.PutThreshold] would replace.
func (t *Tx) DeleteThreshold(ctx context.Context, threshold domain.Threshold) error {
	changed, err := t.exec(ctx, `
		DELETE FROM thresholds WHERE athlete_id = $1 AND source = $2 AND kind = $3 AND sport = $4 AND origin = $5 AND from_date = $6`,
		thresholdKey(threshold)...)
	return t.noteChange(ctx, changed, err)
}

// ReplaceWorkedOutThresholds swaps those that Pacer derived from the history.
func (t *Tx) ReplaceWorkedOutThresholds(ctx context.Context, thresholds domain.Thresholds) error {
	if _, err := t.exec(ctx, `DELETE FROM thresholds WHERE athlete_id = $1 AND source = ''`); err != nil {
		return err
	}
	for _, threshold := range thresholds {
		if _, err := t.putThreshold(ctx, threshold); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tx) putThreshold(ctx context.Context, threshold domain.Threshold) (bool, error) {
	return t.exec(ctx, `
		INSERT INTO thresholds (athlete_id, source, kind, sport, origin, from_date, body) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (athlete_id, source, kind, sport, origin, from_date) DO UPDATE SET body = excluded.body
		WHERE thresholds.body <> excluded.body`,
		append(thresholdKey(threshold), toJSON(threshold))...)
}

func thresholdKey(t domain.Threshold) []any {
	return []any{string(t.Source), string(t.Kind), string(t.Sport), string(t.Origin), t.From.String()}
}
