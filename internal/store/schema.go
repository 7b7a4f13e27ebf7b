package store

import (
	"context"
	"slices"
	"strings"
)

// keptBack lists the tables of an athlete that never leave the installation,
// and that no copy may fill: they grant access, or tell of a connection that
// the copy lacks.
var keptBack = []string{"credentials", "mirrored", "shares", "sign_ins"}

// secretColumn is kept back in every table.
const secretColumn = "secret"

// portableTable is a table that a copy holds, without athlete_id.
type portableTable struct {
	name    string
	columns []tableColumn
}

type tableColumn struct{ table, name, kind string }

// portableTables reads the schema, so a new table with an athlete_id is covered
// by itself. Tables come as they were created: each after those it refers to.
func (s *Scope) portableTables(ctx context.Context) ([]portableTable, error) {
	query := `SELECT m.name, c.name, LOWER(c.type) FROM sqlite_schema m, pragma_table_info(m.name) c WHERE m.type = 'table' ORDER BY m.rowid, c.cid`
	if s.db.Postgres() {
		query = `
			SELECT t.relname, c.attname, format_type(c.atttypid, NULL) FROM pg_class t JOIN pg_attribute c ON c.attrelid = t.oid
			WHERE t.relkind = 'r' AND t.relnamespace = current_schema()::regnamespace AND c.attnum > 0 AND NOT c.attisdropped
			ORDER BY t.oid, c.attnum`
	}
	columns, err := collect(ctx, s.conn, func(c *tableColumn) []any { return []any{&c.table, &c.name, &c.kind} }, query)
	var tables []portableTable
	for _, owner := range columns {
		if owner.name == "athlete_id" && !slices.Contains(keptBack, owner.table) {
			tables = append(tables, portableTable{owner.table, slices.DeleteFunc(slices.Clone(columns), func(c tableColumn) bool {
				return c.table != owner.table || c == owner || c.name == secretColumn || isOriginal(c)
			})})
		}
	}
	return tables, err
}

// isOriginal marks the column that a copy holds as files of their own.
func isOriginal(c tableColumn) bool { return c.table == "files" && c.name == "content" }

func (t portableTable) path() string { return "tables/" + t.name + ".jsonl" }

func (t portableTable) selectAll() string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.name
	}
	return `SELECT ` + strings.Join(names, ", ") + ` FROM ` + t.name + ` WHERE athlete_id = $1`
}

func (s *Scope) schemaVersion(ctx context.Context) (int64, error) {
	versions, err := collect(ctx, s.conn, column[int64], `SELECT COALESCE(MAX(version_id), 0) FROM schema_versions`)
	if err != nil {
		return 0, err
	}
	return versions[0], nil
}
