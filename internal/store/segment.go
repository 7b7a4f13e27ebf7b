package store

import (
	"context"

	"github.com/pacer-coach/pacer/internal/training/terrain"
)

// Segments returns the athlete's segments.
func (s *Scope) Segments(ctx context.Context) ([]terrain.Segment, error) {
	return list(ctx, s, jsonColumn[terrain.Segment], `SELECT body FROM segments WHERE athlete_id = $1 ORDER BY id`)
}

// PutSegment adds or replaces a segment.
func (t *Tx) PutSegment(ctx context.Context, segment terrain.Segment) error {
	_, err := t.exec(ctx, `INSERT INTO segments (athlete_id, id, body) VALUES ($1, $2, $3) ON CONFLICT (athlete_id, id) DO UPDATE SET body = excluded.body`,
		segment.ID, toJSON(segment))
	return err
}

// DeleteSegment removes a segment.
func (t *Tx) DeleteSegment(ctx context.Context, id string) error {
	_, err := t.exec(ctx, `DELETE FROM segments WHERE athlete_id = $1 AND id = $2`, id)
	return err
}
