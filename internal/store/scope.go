package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Scope reads one athlete's rows.
type Scope struct {
	db      *DB
	athlete domain.AthleteID
	conn    querier
	hidden  domain.Hidden
	// rehearsing undoes every write; see [Scope.Rehearsing].
	rehearsing bool
}

// Tx reads and writes one athlete's rows within a transaction.
type Tx struct {
	Scope
	tx    *sql.Tx
	noted bool // this transaction has counted as a change
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// For returns the scope of an athlete.
func (db *DB) For(athlete domain.AthleteID) *Scope {
	return &Scope{db: db, athlete: athlete, conn: db.reader}
}

// Hiding returns the scope as a coach gets it: hidden notes and daily values
// are not found, and cannot be written.
func (s *Scope) Hiding(hidden domain.Hidden) *Scope {
	narrowed := *s
	narrowed.hidden = hidden
	return &narrowed
}

// AthleteID returns whose rows the scope holds.
func (s *Scope) AthleteID() domain.AthleteID { return s.athlete }

// Write runs work in one transaction: all of it is stored or none. Writes to
// one athlete run one after another, so work may read and then write. It must
// not start another Write, nor wait on the network.
func (s *Scope) Write(ctx context.Context, work func(*Tx) error) error {
	if _, nested := s.conn.(*sql.Tx); nested {
		return errors.New("store: Write inside a transaction")
	}
	return s.db.transact(ctx, func(tx *sql.Tx) error {
		scoped := &Tx{Scope: Scope{db: s.db, athlete: s.athlete, conn: tx, hidden: s.hidden}, tx: tx}
		if s.db.Postgres() {
			if _, err := scoped.exec(ctx, `SELECT 1 FROM athletes WHERE id = $1 FOR NO KEY UPDATE`); err != nil {
				return err
			}
		}
		if s.rehearsing {
			return scoped.rehearse(ctx, work)
		}
		return work(scoped)
	})
}

// exec runs a statement with the athlete as $1, and reports whether it changed a row.
func (t *Tx) exec(ctx context.Context, statement string, args ...any) (changed bool, err error) {
	result, err := t.tx.ExecContext(ctx, statement, append([]any{int64(t.athlete)}, args...)...)
	if err != nil {
		return false, fmt.Errorf("%s: %w", gist(statement), err)
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

// list runs a query with the athlete as $1. fields returns where the columns
// of a row go.
func list[T any](ctx context.Context, s *Scope, fields func(*T) []any, query string, args ...any) ([]T, error) {
	items, err := collect(ctx, s.conn, fields, query, append([]any{int64(s.athlete)}, args...)...)
	return items, s.db.explain(err)
}

// one is list for a query that gives one row; for none it returns missing.
func one[T any](ctx context.Context, s *Scope, missing error, fields func(*T) []any, query string, args ...any) (item T, err error) {
	items, err := list(ctx, s, fields, query, args...)
	switch {
	case err != nil:
		return item, err
	case len(items) == 0:
		return item, missing
	}
	return items[0], nil
}

func collect[T any](ctx context.Context, conn querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := conn.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", gist(query), err)
	}
	defer rows.Close()
	var items []T
	for rows.Next() {
		var item T
		if err := rows.Scan(fields(&item)...); err != nil {
			return nil, fmt.Errorf("%s: %w", gist(query), err)
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

// column is the fields function of a query with one plain column.
func column[T any](item *T) []any { return []any{item} }

// jsonColumn is the fields function of a query with one JSON column.
func jsonColumn[T any](item *T) []any { return []any{fromJSON(item)} }

// gist names a statement in an error.
func gist(statement string) string {
	words := strings.Fields(statement)
	return strings.Join(words[:min(len(words), 6)], " ")
}

// dateColumn is the fields function of a query with one date column.
func dateColumn(date *domain.Date) []any { return []any{fromDate(date)} }
