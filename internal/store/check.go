package store

import "context"

// Ping reports whether the database answers.
func (db *DB) Ping(ctx context.Context) error { return db.explain(db.reader.PingContext(ctx)) }

// Check is [DB.Ping], and on SQLite also looks for damage.
func (db *DB) Check(ctx context.Context) error {
	if db.Postgres() {
		return db.Ping(ctx)
	}
	findings, err := collect(ctx, db.reader, column[string], `PRAGMA quick_check(1)`)
	if err == nil && findings[0] != "ok" {
		return db.config.damaged(findings[0])
	}
	return db.explain(err)
}
