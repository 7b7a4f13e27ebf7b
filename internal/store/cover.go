package store

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/terrain"
)

// currentCover is true of a row v of covers that belongs to the course c as it now is.
const currentCover = `v.athlete_id = c.athlete_id AND v.activity_id = c.activity_id AND v.course_stamp = c.stamp`

// Unmatched returns the activities on foot or by bicycle that a source has not
// matched in its present state, newest first. A source other than the extracts
// is spared those that are covered already.
func (s *Scope) Unmatched(ctx context.Context, source domain.Source, sourceStamp string) ([]Located, error) {
	return list(ctx, s, locatedFields, selectLocated+` AND a.sport IN ('run', 'walk', 'hike', 'ride') AND NOT EXISTS (
		SELECT 1 FROM covers v WHERE `+currentCover+` AND (v.source = $2 AND v.source_stamp = $3 OR v.source <> $2 AND v.complete = 1 AND $2 <> $4))
		ORDER BY a.start_s DESC`, string(source), sourceStamp, string(domain.SourceExtract))
}

// Matched is the ground of an activity by one source.
type Matched struct {
	Source domain.Source
	Cover  terrain.Cover
}

// PutCover stores what a source found. It does nothing if the activity has gone in the meantime.
func (t *Tx) PutCover(ctx context.Context, of *Located, m Matched, sourceStamp string) error {
	complete := 0
	if m.Cover.Complete() {
		complete = 1
	}
	_, err := t.exec(ctx, `
		INSERT INTO covers (athlete_id, activity_id, source, course_stamp, source_stamp, complete, matched_m, unpaved_pct, body)
		SELECT athlete_id, activity_id, $3, $4, $5, $6, $7, $8, $9 FROM courses WHERE athlete_id = $1 AND activity_id = $2
		ON CONFLICT (athlete_id, activity_id, source) DO UPDATE
		SET course_stamp = excluded.course_stamp, source_stamp = excluded.source_stamp, complete = excluded.complete,
		    matched_m = excluded.matched_m, unpaved_pct = excluded.unpaved_pct, body = excluded.body`,
		of.Activity.ID, string(m.Source), of.Stamp, sourceStamp, complete, m.Cover.GapM(""), toOpt(m.Cover.UnpavedPct()), toJSON(m.Cover))
	return err
}

// bestCover ends a query for the cover to show for the course c. Among complete
// ones the order of the names puts the true tags of an extract or Overpass
// before Valhalla's estimates.
const bestCover = ` FROM covers v WHERE ` + currentCover + ` ORDER BY v.complete DESC, (1 - v.complete) * v.matched_m DESC, v.source LIMIT 1`

// Cover returns the ground along an activity; it is zero when nothing has matched it.
func (s *Scope) Cover(ctx context.Context, activityID string) (Matched, error) {
	return one(ctx, s, nil, func(m *Matched) []any { return []any{&m.Source, fromJSON(&m.Cover)} },
		`SELECT COALESCE((SELECT v.source`+bestCover+`), ''), (SELECT v.body`+bestCover+`)`+fromCourses+` AND a.id = $2`, activityID)
}

// Coverage counts the activities that the extracts were tried on.
type Coverage struct {
	Matched    int `json:"matched"`
	NotCovered int `json:"not_covered"`
}

// Coverage tells how many activities lie on the extracts.
func (s *Scope) Coverage(ctx context.Context) (Coverage, error) {
	return one(ctx, s, nil, func(c *Coverage) []any { return []any{&c.Matched, &c.NotCovered} }, `
		SELECT COUNT(CASE WHEN matched_m > 0 THEN 1 END), COUNT(CASE WHEN matched_m = 0 THEN 1 END)
		FROM covers WHERE athlete_id = $1 AND source = $2`, string(domain.SourceExtract))
}
