package store

import (
	"context"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

const (
	selectOrigins = `SELECT body, correction, activity_id FROM origins WHERE athlete_id = $1 `
	// Asked for the bare column, SQLite would spare the sort by reading every origin of the athlete.
	byID = `ORDER BY id || ''`
)

func originFields(o *domain.Origin) []any {
	return []any{fromJSON(o), fromJSON(&o.Correction), &o.ActivityID}
}

// OriginsDuring returns the origins whose windows touch a stretch of time.
func (s *Scope) OriginsDuring(ctx context.Context, from, to time.Time) ([]domain.Origin, error) {
	return list(ctx, s, originFields, selectOrigins+`AND from_s BETWEEN $2 AND $3 AND to_s >= $4 ORDER BY from_s, id`,
		from.Add(-domain.LongestWindow).Unix(), to.Unix(), from.Unix())
}

// OriginsWithID returns the origin that has an id, or none.
func (s *Scope) OriginsWithID(ctx context.Context, id string) ([]domain.Origin, error) {
	return list(ctx, s, originFields, selectOrigins+`AND id = $2`, id)
}

// OriginsInGroup returns the origins that the athlete joined under a key.
func (s *Scope) OriginsInGroup(ctx context.Context, group string) ([]domain.Origin, error) {
	return list(ctx, s, originFields, selectOrigins+`AND group_key = $2 `+byID, group)
}

// OriginsOfRecord returns the origins of one record of a source: one for each
// leg of its file.
func (s *Scope) OriginsOfRecord(ctx context.Context, source domain.Source, sourceID string) ([]domain.Origin, error) {
	return list(ctx, s, originFields, selectOrigins+`AND source = $2 AND source_id = $3 `+byID, string(source), toText(sourceID))
}

// OriginsOfActivity returns the origins of the activity that an id resolves
// to, even a removed one.
func (s *Scope) OriginsOfActivity(ctx context.Context, id string) ([]domain.Origin, error) {
	origins, err := list(ctx, s, originFields, selectOrigins+`AND activity_id = (`+resolveID+`) `+byID, id)
	if err == nil && len(origins) == 0 {
		err = errNoActivity(id)
	}
	return origins, err
}

// AllOrigins returns every origin, oldest first.
func (s *Scope) AllOrigins(ctx context.Context) ([]domain.Origin, error) {
	return list(ctx, s, originFields, selectOrigins+`ORDER BY from_s, id`)
}

// PutOrigin stores an origin with its correction, and reports whether anything changed.
func (t *Tx) PutOrigin(ctx context.Context, o *domain.Origin) (changed bool, err error) {
	from, to := o.Window()
	return t.exec(ctx, `
		INSERT INTO origins (athlete_id, id, source, source_id, from_s, to_s, activity_id, group_key, body, correction)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (athlete_id, id) DO UPDATE
		SET from_s = excluded.from_s, to_s = excluded.to_s, activity_id = excluded.activity_id,
		    group_key = excluded.group_key, body = excluded.body, correction = excluded.correction
		WHERE origins.body <> excluded.body OR origins.correction <> excluded.correction OR origins.activity_id <> excluded.activity_id`,
		o.ID, string(o.Source), toText(o.SourceID), from.Unix(), to.Unix(), o.ActivityID, o.Correction.Group, toJSON(o), toJSON(o.Correction))
}
