package store

import (
	"context"
	"database/sql"
	"time"
)

// Attempt counts one attempt under a name, and returns how many its window has
// seen and when that window ends.
func (db *DB) Attempt(ctx context.Context, name string, now time.Time, window time.Duration) (attempts int, until time.Time, err error) {
	err = db.transact(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `
			INSERT INTO throttles (name, until_s, attempts) VALUES ($1, $3, 1)
			ON CONFLICT (name) DO UPDATE
			SET attempts = CASE WHEN throttles.until_s > $2 THEN throttles.attempts + 1 ELSE 1 END,
			    until_s = CASE WHEN throttles.until_s > $2 THEN throttles.until_s ELSE excluded.until_s END
			RETURNING attempts, until_s`, toText(name), now.Unix(), now.Add(window).Unix()).Scan(&attempts, fromUnix(&until))
		if err == nil && attempts == 1 {
			_, err = tx.ExecContext(ctx, `DELETE FROM throttles WHERE until_s < $1`, now.Add(-time.Hour).Unix())
		}
		return err
	})
	return attempts, until, err
}

// ForgetAttempts clears the count under a name.
func (db *DB) ForgetAttempts(ctx context.Context, name string) error {
	_, err := db.writer.ExecContext(ctx, `DELETE FROM throttles WHERE name = $1`, toText(name))
	return db.explain(err)
}

// TakeTurn books a service's next free moment for all replicas, and returns how far
// off it is. It goes by PostgreSQL's clock; on SQLite each process keeps its own gap.
func (db *DB) TakeTurn(ctx context.Context, service string, gap time.Duration) (time.Duration, error) {
	if !db.Postgres() {
		return 0, nil
	}
	const now = `CAST(EXTRACT(EPOCH FROM statement_timestamp()) * 1000 AS BIGINT)`
	var waitMS int64
	err := db.writer.QueryRowContext(ctx, `
		INSERT INTO turns (service, next_ms) VALUES ($1, `+now+` + $2)
		ON CONFLICT (service) DO UPDATE SET next_ms = GREATEST(turns.next_ms, `+now+`) + $2
		RETURNING next_ms - $2 - `+now, service, gap.Milliseconds()).Scan(&waitMS)
	return time.Duration(waitMS) * time.Millisecond, db.explain(err)
}
