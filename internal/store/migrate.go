package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"github.com/pacer-coach/pacer/internal/domain"
)

//go:embed migrations/*.sql
var migrations embed.FS

const firstAthleteName = "me"

// prepare runs under a lock from before the first statement: even switching a
// new SQLite file to WAL fails when two processes do it at once.
func (db *DB) prepare(ctx context.Context) error {
	unlock, err := db.Lock(ctx, "migrate")
	if err != nil {
		return err
	}
	defer unlock()
	if err := db.migrate(ctx); err != nil {
		return err
	}
	if _, err = db.Owner(ctx); domain.CodeOf(err) == domain.NotFound {
		_, err = db.AddAthlete(ctx, firstAthleteName)
	}
	return err
}

func (db *DB) migrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	dialect := goose.DialectSQLite3
	if db.Postgres() {
		dialect = goose.DialectPostgres
	}
	provider, err := goose.NewProvider(dialect, db.writer, files, goose.WithTableName("schema_versions"))
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("read the schema version: %w", err)
	case stored > known:
		return marked{domain.Errorf(domain.Conflict,
			"This data was written by a newer Pacer (schema %d; this one knows up to %d). Update Pacer; nothing was changed.", stored, known), errNewer}
	case stored < known:
		if err = db.backUpBeforeMigration(ctx, stored); err == nil {
			_, err = provider.Up(ctx)
		}
	}
	return err
}
