package store

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/pacer-coach/pacer/internal/domain"
)

var errNoAthlete = domain.Errorf(domain.NotFound, "There is no such athlete.")

func athleteFields(a *domain.Athlete) []any { return []any{&a.ID, &a.Name, fromJSON(&a.Profile)} }

// Athletes lists everyone in the installation, the first-added first.
func (db *DB) Athletes(ctx context.Context) ([]domain.Athlete, error) {
	athletes, err := collect(ctx, db.reader, athleteFields, `SELECT id, name, profile FROM athletes ORDER BY id`)
	return athletes, db.explain(err)
}

// Owner returns the first athlete, who owns the installation.
func (db *DB) Owner(ctx context.Context) (domain.Athlete, error) {
	return db.firstAthlete(ctx, `ORDER BY id LIMIT 1`)
}

// AthleteNamed returns the athlete with exactly this name.
func (db *DB) AthleteNamed(ctx context.Context, name string) (domain.Athlete, error) {
	return db.firstAthlete(ctx, `WHERE name = $1`, toText(name))
}

func (db *DB) firstAthlete(ctx context.Context, clause string, args ...any) (domain.Athlete, error) {
	found, err := collect(ctx, db.reader, athleteFields, `SELECT id, name, profile FROM athletes `+clause, args...)
	if err != nil || len(found) == 0 {
		return domain.Athlete{}, cmp.Or(db.explain(err), error(errNoAthlete))
	}
	return found[0], nil
}

// AddAthlete creates an athlete. An id is never used twice, even after a deletion.
func (db *DB) AddAthlete(ctx context.Context, name string) (domain.Athlete, error) {
	athlete := domain.Athlete{Name: toText(name)}
	err := db.transact(ctx, func(tx *sql.Tx) error {
		if err := tx.QueryRowContext(ctx, `UPDATE counters SET value = value + 1 WHERE name = 'athlete' RETURNING value`).Scan(&athlete.ID); err != nil {
			return err
		}
		scoped := Tx{Scope: Scope{db: db, athlete: athlete.ID, conn: tx}, tx: tx}
		added, err := scoped.exec(ctx, `INSERT INTO athletes (id, name, profile) VALUES ($1, $2, '{}') ON CONFLICT (name) DO NOTHING`, athlete.Name)
		if err == nil && !added {
			return domain.Errorf(domain.Conflict, "There is already an athlete named %q.", name)
		}
		return err
	})
	return athlete, err
}

// Athlete returns the athlete with their profile.
func (s *Scope) Athlete(ctx context.Context) (domain.Athlete, error) {
	return one(ctx, s, errNoAthlete, athleteFields, `SELECT id, name, profile FROM athletes WHERE id = $1`)
}

// PutProfile replaces the profile.
func (t *Tx) PutProfile(ctx context.Context, profile domain.Profile) error {
	changed, err := t.exec(ctx, `UPDATE athletes SET profile = $2 WHERE id = $1 AND profile <> $2`, toJSON(profile))
	return t.noteChange(ctx, changed, err)
}
