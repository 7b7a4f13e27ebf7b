package store

import (
	"cmp"
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// Unanalysed is an activity whose facts are missing or out of date.
type Unanalysed struct {
	Activity domain.Activity
	// Stamp is what its facts must be stored with to count as current.
	Stamp string
}

// Unanalysed returns the activities that lack facts of a version, newest first.
func (s *Scope) Unanalysed(ctx context.Context, version string) ([]Unanalysed, error) {
	return list(ctx, s, func(u *Unanalysed) []any { return []any{fromJSON(&u.Activity), &u.Stamp} },
		`SELECT a.body, CAST($2 AS TEXT) || a.stamp`+fromActivities+
			` AND COALESCE(d.facts_stamp, '') <> CAST($2 AS TEXT) || a.stamp ORDER BY a.start_s DESC`, version+":")
}

// PutFacts stores the first stage of derived values. It does nothing if the
// activity has gone in the meantime.
func (t *Tx) PutFacts(ctx context.Context, of *Unanalysed, facts *metric.Facts) error {
	_, err := t.exec(ctx, `
		INSERT INTO derived (athlete_id, activity_id, facts_stamp, facts)
		SELECT athlete_id, id, CAST($3 AS TEXT), CAST($4 AS TEXT) FROM activities WHERE athlete_id = $1 AND id = $2
		ON CONFLICT (athlete_id, activity_id) DO UPDATE SET facts_stamp = excluded.facts_stamp, facts = excluded.facts`,
		of.Activity.ID, of.Stamp, toJSON(facts))
	return err
}

// Analysed is an activity with its facts, and the stamps of both stages.
type Analysed struct {
	metric.Observed
	FactsStamp, ScoresStamp string
}

// Analysed returns every activity that has facts, oldest first, without its scores.
func (s *Scope) Analysed(ctx context.Context) ([]Analysed, error) {
	return list(ctx, s, func(a *Analysed) []any {
		return []any{fromJSON(&a.Activity), fromJSON(&a.Facts), &a.FactsStamp, &a.ScoresStamp}
	}, `SELECT a.body, d.facts, d.facts_stamp, d.scores_stamp`+fromActivities+` AND d.facts IS NOT NULL ORDER BY a.date, a.start_s, a.id`)
}

// PutScores stores the second stage of derived values.
func (t *Tx) PutScores(ctx context.Context, a *Analysed) error {
	_, err := t.exec(ctx, `UPDATE derived SET load = $3, kind = $4, scores_stamp = $5, scores = $6 WHERE athlete_id = $1 AND activity_id = $2`,
		a.Activity.ID, toOpt(a.Scores.Load), string(cmp.Or(a.Activity.Kind, a.Scores.Kind)), a.ScoresStamp, toJSON(a.Scores))
	return err
}

// PutRecordSetters replaces the list of activities that set a personal best in their day.
func (t *Tx) PutRecordSetters(ctx context.Context, ids []string) error {
	_, err := t.exec(ctx, `DELETE FROM record_setters WHERE athlete_id = $1`)
	for i := 0; err == nil && i < len(ids); i++ {
		_, err = t.exec(ctx, `INSERT INTO record_setters (athlete_id, activity_id) SELECT athlete_id, id FROM activities WHERE athlete_id = $1 AND id = $2`, ids[i])
	}
	return err
}

// RecordSetters is [Scope.Observed] up to a date for the activities of [Tx.PutRecordSetters].
func (s *Scope) RecordSetters(ctx context.Context, to domain.Date) ([]metric.Observed, error) {
	// Joined to text, the date cannot lure SQLite to its index.
	return list(ctx, s, observedFields, selectObserved+`
		AND a.id IN (SELECT activity_id FROM record_setters WHERE athlete_id = $1) AND a.date || '' <= $2 ORDER BY a.date || '', a.start_s, a.id`, to.String())
}
