package store

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
)

// sealedForCoach keeps a model's key from opening as a source's.
const sealedForCoach domain.Source = "coach"

// CoachModel decrypts the athlete's choice of model, and leaves into alone when there is none.
func (s *Scope) CoachModel(ctx context.Context, into any) error {
	sealed, err := one(ctx, s, nil, column[[]byte], `SELECT secret FROM coach_models WHERE athlete_id = $1`)
	if err != nil || sealed == nil {
		return err
	}
	return s.unseal(sealedForCoach, sealed, into)
}

// PutCoachModel stores what [Scope.CoachModel] reads. See [Scope.PrepareSecrets].
func (t *Tx) PutCoachModel(ctx context.Context, model any) error {
	sealed, err := t.seal(sealedForCoach, model)
	if err == nil {
		_, err = t.exec(ctx, `INSERT INTO coach_models (athlete_id, secret) VALUES ($1, $2) ON CONFLICT (athlete_id) DO UPDATE SET secret = excluded.secret`, sealed)
	}
	return err
}

// DeleteCoachModel erases it.
func (t *Tx) DeleteCoachModel(ctx context.Context) error {
	_, err := t.exec(ctx, `DELETE FROM coach_models WHERE athlete_id = $1`)
	return err
}

// Tokens counts a model's work. Cached is a part of Input.
type Tokens struct{ Input, Cached, Output int64 }

func monthOf(date domain.Date) string { return date.String()[:len("2006-01")] }

// TokensUsed returns those of a date's month.
func (s *Scope) TokensUsed(ctx context.Context, date domain.Date) (Tokens, error) {
	return one(ctx, s, nil, func(t *Tokens) []any { return []any{&t.Input, &t.Cached, &t.Output} },
		`SELECT input_tokens, cached_tokens, output_tokens FROM token_usage WHERE athlete_id = $1 AND month = $2`, monthOf(date))
}

// AddTokens adds to those of a date's month.
func (t *Tx) AddTokens(ctx context.Context, date domain.Date, used Tokens) error {
	_, err := t.exec(ctx, `
		INSERT INTO token_usage (athlete_id, month, input_tokens, cached_tokens, output_tokens) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (athlete_id, month) DO UPDATE SET input_tokens = token_usage.input_tokens + excluded.input_tokens,
			cached_tokens = token_usage.cached_tokens + excluded.cached_tokens, output_tokens = token_usage.output_tokens + excluded.output_tokens`,
		monthOf(date), max(used.Input, 0), max(used.Cached, 0), max(used.Output, 0))
	return err
}
