package store

import (
	"context"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Setback is the latest failure of a source of maps or weather.
type Setback struct {
	Message  string    `json:"message"`
	Failures int       `json:"failures"` // in a row
	Until    time.Time `json:"until"`
	// Firm says that the service itself asked for the wait.
	Firm bool `json:"firm,omitempty"`
}

// Setback returns why a source last failed; it is zero while all is well.
func (s *Scope) Setback(ctx context.Context, source domain.Source) (Setback, error) {
	return one(ctx, s, nil, jsonColumn[Setback], `SELECT body FROM setbacks WHERE athlete_id = $1 AND source = $2`, string(source))
}

// PutSetback records a failure, or with a zero one its end.
func (t *Tx) PutSetback(ctx context.Context, source domain.Source, setback Setback) (err error) {
	if setback.Failures == 0 {
		_, err = t.exec(ctx, `DELETE FROM setbacks WHERE athlete_id = $1 AND source = $2`, string(source))
		return err
	}
	_, err = t.exec(ctx, `INSERT INTO setbacks (athlete_id, source, body) VALUES ($1, $2, $3) ON CONFLICT (athlete_id, source) DO UPDATE SET body = excluded.body`,
		string(source), toJSON(setback))
	return err
}
