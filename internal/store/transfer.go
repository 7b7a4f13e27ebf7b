package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
)

// incidental lists the tables that a new installation fills by merely being started.
var incidental = []string{"counters", "athletes", "credentials", "oauth_clients", "throttles", "turns"}

// holdsData reports whether anyone would miss what the database holds.
func (db *DB) holdsData(ctx context.Context) (bool, error) {
	tables, err := db.tables(ctx, db.reader)
	if err != nil {
		return false, err
	}
	query := `SELECT (SELECT COUNT(*) FROM athletes) > 1 OR EXISTS (SELECT 1 FROM athletes WHERE profile <> '{}')`
	for _, t := range tables {
		if !slices.Contains(incidental, t.name) {
			query += ` OR EXISTS (SELECT 1 FROM ` + t.name + `)`
		}
	}
	found, err := collect(ctx, db.reader, column[bool], query)
	return slices.Contains(found, true), db.explain(err)
}

// replaceRows gives the database the rows that another of the same schema holds
// at one instant. One of the two is SQLite. reseal may be nil.
func (db *DB) replaceRows(ctx context.Context, source *DB, reseal resealer) error {
	// Only SQLite is sure to know in which order the tables were created.
	ordered := source
	if source.Postgres() {
		ordered = db
	}
	tables, err := ordered.tables(ctx, ordered.reader)
	if err != nil {
		return err
	}
	return source.For(0).Snapshot(ctx, func(from *Scope) error {
		return db.transact(ctx, func(tx *sql.Tx) error {
			if db.Postgres() {
				// Every Scope.Write begins with this table, and so waits.
				if _, err := tx.ExecContext(ctx, `LOCK TABLE athletes IN EXCLUSIVE MODE`); err != nil {
					return err
				}
			}
			for _, t := range slices.Backward(tables) {
				if _, err := tx.ExecContext(ctx, `DELETE FROM `+t.name); err != nil {
					return err
				}
			}
			for _, t := range tables {
				if err := copyTable(ctx, from.conn, tx, t, reseal); err != nil {
					return fmt.Errorf("copy %s: %w", t.name, err)
				}
			}
			return nil
		})
	})
}

func copyTable(ctx context.Context, from querier, to *sql.Tx, t table, reseal resealer) error {
	names := t.columnNames()
	values, targets, places := make([]any, len(names)), make([]any, len(names)), make([]string, len(names))
	for i := range names {
		targets[i], places[i] = &values[i], fmt.Sprintf("$%d", i+1)
	}
	insert, err := to.PrepareContext(ctx, `INSERT INTO `+t.name+` (`+strings.Join(names, ", ")+`) VALUES (`+strings.Join(places, ", ")+`)`)
	if err != nil {
		return err
	}
	defer insert.Close()
	rows, err := from.QueryContext(ctx, `SELECT `+strings.Join(names, ", ")+` FROM `+t.name)
	if err != nil {
		return err
	}
	defer rows.Close()
	secret, athlete, source := slices.Index(names, secretColumn), slices.Index(names, "athlete_id"), slices.Index(names, "source")
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		for i, c := range t.columns {
			values[i] = portableValue(c.kind, values[i])
		}
		if reseal != nil && min(secret, athlete) >= 0 {
			of := any(sealedForCoach) // the one secret that has no source
			if source >= 0 {
				of = values[source]
			}
			if sealed, ok := values[secret].([]byte); ok {
				values[secret] = reseal(sealed, sealLabel(values[athlete], of))
			}
		}
		if _, err := insert.ExecContext(ctx, values...); err != nil {
			return err
		}
	}
	return rows.Err()
}

// portableValue evens out what the two drivers scan.
func portableValue(kind string, value any) any {
	switch value := value.(type) {
	case int64:
		if kind == "boolean" {
			return value != 0
		}
	case []byte:
		if value == nil {
			return []byte{} // an empty blob, which would be bound as NULL
		}
	}
	return value
}
