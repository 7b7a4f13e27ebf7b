package store

import (
	"context"
	"slices"
	"strings"
)

// keptBack lists the tables of an athlete that never leave the installation,
// and that no copy may fill: they grant access, or tell of a connection that
// the copy lacks.
var keptBack = []string{"credentials", "mirrored", "shares", "sign_ins", "coach_models"}

// secretColumn is kept back in every table.
const secretColumn = "secret"

type table struct {
	name    string
	columns []tableColumn
}

type tableColumn struct{ table, name, kind string }

// tables reads the schema, so a new table is covered by itself. They come as they
// were created: each after those it refers to. Those of goose and River are left out.
func (db *DB) tables(ctx context.Context, conn querier) ([]table, error) {
	query := `SELECT m.name, c.name, LOWER(c.type) FROM sqlite_schema m, pragma_table_info(m.name) c WHERE m.type = 'table' ORDER BY m.rowid, c.cid`
	if db.Postgres() {
		query = `
			SELECT t.relname, c.attname, format_type(c.atttypid, NULL) FROM pg_class t JOIN pg_attribute c ON c.attrelid = t.oid
			WHERE t.relkind = 'r' AND t.relnamespace = current_schema()::regnamespace AND c.attnum > 0 AND NOT c.attisdropped
			ORDER BY t.oid, c.attnum`
	}
	columns, err := collect(ctx, conn, func(c *tableColumn) []any { return []any{&c.table, &c.name, &c.kind} }, query)
	var tables []table
	for _, c := range columns {
		if c.table == "schema_versions" || strings.HasPrefix(c.table, "river_") || strings.HasPrefix(c.table, "sqlite_") {
			continue
		}
		if len(tables) == 0 || tables[len(tables)-1].name != c.table {
			tables = append(tables, table{name: c.table})
		}
		last := &tables[len(tables)-1]
		last.columns = append(last.columns, c)
	}
	// A reload by pg_dump creates tables by name, so those that others refer to are put first.
	referred := []string{"conversations", "courses", "activities", "files", "athletes", "users"}
	slices.SortStableFunc(tables, func(a, b table) int { return slices.Index(referred, b.name) - slices.Index(referred, a.name) })
	return tables, db.explain(err)
}

// portableTables returns the tables that a copy of one athlete holds, without athlete_id.
func (s *Scope) portableTables(ctx context.Context) ([]table, error) {
	all, err := s.db.tables(ctx, s.conn)
	var portable []table
	for _, t := range all {
		if slices.Contains(t.columnNames(), "athlete_id") && !slices.Contains(keptBack, t.name) {
			t.columns = slices.DeleteFunc(t.columns, func(c tableColumn) bool { return c.name == "athlete_id" || c.name == secretColumn || isOriginal(c) })
			portable = append(portable, t)
		}
	}
	return portable, err
}

// isOriginal marks the column that a copy holds as files of their own.
func isOriginal(c tableColumn) bool { return c.table == "files" && c.name == "content" }

func (t table) path() string { return "tables/" + t.name + ".jsonl" }

func (t table) columnNames() []string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.name
	}
	return names
}

func (t table) selectAll() string {
	return `SELECT ` + strings.Join(t.columnNames(), ", ") + ` FROM ` + t.name + ` WHERE athlete_id = $1`
}

func (s *Scope) schemaVersion(ctx context.Context) (int64, error) {
	versions, err := collect(ctx, s.conn, column[int64], `SELECT COALESCE(MAX(version_id), 0) FROM schema_versions`)
	if err != nil {
		return 0, err
	}
	return versions[0], nil
}
