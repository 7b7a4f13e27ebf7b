package store

import (
	"context"
	"database/sql"

	"github.com/pacer-coach/pacer/internal/domain"
)

// PasswordHash returns that of the user who signs in as the athlete, or "" when nobody does yet.
func (s *Scope) PasswordHash(ctx context.Context) (string, error) {
	return one(ctx, s, nil, column[string], `SELECT u.password_hash FROM users u JOIN athletes a ON a.user_id = u.id WHERE a.id = $1`)
}

// PutPasswordHash sets the password, giving the athlete a user if they have none.
func (t *Tx) PutPasswordHash(ctx context.Context, hash string) error {
	changed, err := t.exec(ctx, `UPDATE users SET password_hash = $2 WHERE id = (SELECT user_id FROM athletes WHERE id = $1)`, hash)
	if err != nil || changed {
		return err
	}
	var user int64
	if err := t.tx.QueryRowContext(ctx, `UPDATE counters SET value = value + 1 WHERE name = 'user' RETURNING value`).Scan(&user); err != nil {
		return err
	}
	if _, err := t.tx.ExecContext(ctx, `INSERT INTO users (id, password_hash) VALUES ($1, $2)`, user, hash); err != nil {
		return err
	}
	_, err = t.exec(ctx, `UPDATE athletes SET user_id = $2 WHERE id = $1`, user)
	return err
}

// Rename changes the name by which the athlete signs in and is known to a coach.
func (t *Tx) Rename(ctx context.Context, name string) error {
	_, err := t.exec(ctx, `UPDATE athletes SET name = $2 WHERE id = $1`, toText(name))
	return err
}

// DeleteAthlete erases an athlete, their user and every row of theirs. An
// installation left without athletes gets an empty one.
func (db *DB) DeleteAthlete(ctx context.Context, id domain.AthleteID) error {
	err := db.transact(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `DELETE FROM users WHERE id = (SELECT user_id FROM athletes WHERE id = $1)`, int64(id)); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM athletes WHERE id = $1`, int64(id))
		return err
	})
	if err != nil {
		return err
	}
	return db.prepare(ctx)
}
