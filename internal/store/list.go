package store

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
)

// List names a short list that an athlete keeps and that is always read whole.
// The name is stored.
type List[T any] string

// The lists.
const (
	Goals       List[domain.Goal]       = "goals"
	Gear        List[domain.Gear]       = "gear"
	RaceResults List[domain.RaceResult] = "race_results"
	RaceCourses List[domain.RaceCourse] = "race_courses"
	Constraints List[domain.Constraint] = "constraints"
	Dashboards  List[domain.Dashboard]  = "dashboards"
)

// All returns the items in the order in which they were added.
func (l List[T]) All(ctx context.Context, s *Scope) ([]T, error) {
	return list(ctx, s, jsonColumn[T], `SELECT body FROM list_items WHERE athlete_id = $1 AND list = $2 ORDER BY position, id`, string(l))
}

// Put adds an item, or replaces the one with its id.
func (l List[T]) Put(ctx context.Context, t *Tx, id string, item T) error {
	_, err := t.exec(ctx, `
		INSERT INTO list_items (athlete_id, list, id, position, body)
		VALUES ($1, $2, $3, (SELECT COALESCE(MAX(position), 0) + 1 FROM list_items WHERE athlete_id = $1), $4)
		ON CONFLICT (athlete_id, list, id) DO UPDATE SET body = excluded.body`, string(l), id, toJSON(item))
	return err
}

// PutUnordered is Put for what files bring, whose order of arrival must leave no trace.
func (l List[T]) PutUnordered(ctx context.Context, t *Tx, id string, item T) error {
	_, err := t.exec(ctx, `
		INSERT INTO list_items (athlete_id, list, id, position, body) VALUES ($1, $2, $3, 0, $4)
		ON CONFLICT (athlete_id, list, id) DO UPDATE SET body = excluded.body`, string(l), id, toJSON(item))
	return err
}

// Delete removes an item.
func (l List[T]) Delete(ctx context.Context, t *Tx, id string) error {
	_, err := t.exec(ctx, `DELETE FROM list_items WHERE athlete_id = $1 AND list = $2 AND id = $3`, string(l), id)
	return err
}
