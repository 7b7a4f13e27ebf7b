package storetest

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
)

// Raw opens a database past the store, to inspect or damage it.
func Raw(t testing.TB, config store.Config) *sql.DB {
	t.Helper()
	driver, address := "pgx", config.PostgresURL
	if address == "" {
		driver, address = "sqlite", "file:"+filepath.Join(config.Folder, store.FileName)+"?_pragma=busy_timeout(60000)"
	}
	db, err := sql.Open(driver, address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// Dump returns an athlete's profile and every row of theirs in every table but
// those named, as sorted lines. It finds the tables in the schema, so a new
// one is covered by itself. On SQLite it also runs the integrity check.
func Dump(t testing.TB, config store.Config, athlete domain.AthleteID, except ...string) []string {
	t.Helper()
	db := Raw(t, config)
	defer db.Close()
	if config.PostgresURL == "" {
		if report := rows(t, db, `PRAGMA integrity_check`); !slices.Equal(report, []string{"ok"}) {
			t.Fatalf("the database is damaged: %v", report)
		}
	}
	lines := rows(t, db, `SELECT 'athletes', name, profile FROM athletes WHERE id = $1`, int64(athlete))
	for _, table := range ownedTables(t, db, config) {
		if !slices.Contains(except, table) {
			lines = append(lines, rows(t, db, fmt.Sprintf(`SELECT '%s', t.* FROM %[1]s t WHERE athlete_id = $1`, table), int64(athlete))...)
		}
	}
	slices.Sort(lines)
	return lines
}

// SameRows fails the test, naming a few of the rows that only one dump has.
func SameRows(t testing.TB, got, want []string) {
	t.Helper()
	shown := 0
	for _, side := range []struct {
		label        string
		lines, other []string
	}{{"unexpected", got, want}, {"missing", want, got}} {
		for _, line := range side.lines {
			if _, found := slices.BinarySearch(side.other, line); !found && shown < 6 {
				shown++
				t.Errorf("%s row: %.1500s", side.label, line)
			}
		}
	}
}

func rows(t testing.TB, db *sql.DB, query string, args ...any) []string {
	t.Helper()
	result, err := db.QueryContext(t.Context(), query, args...)
	if err != nil {
		t.Fatal(err)
	}
	defer result.Close()
	columns, err := result.Columns()
	if err != nil {
		t.Fatal(err)
	}
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	var lines []string
	for result.Next() {
		if err := result.Scan(targets...); err != nil {
			t.Fatal(err)
		}
		cells := make([]string, len(values))
		for i, value := range values {
			if blob, ok := value.([]byte); ok {
				value = fmt.Sprintf("%x", sha256.Sum256(blob))
			}
			if truth, ok := value.(bool); ok { // as SQLite gives it
				value = map[bool]int{true: 1}[truth]
			}
			cells[i] = fmt.Sprint(value)
		}
		lines = append(lines, strings.Join(cells, " | "))
	}
	if err := result.Err(); err != nil {
		t.Fatal(err)
	}
	return lines
}

// CountRows returns how many rows each table of the athletes has.
func CountRows(t testing.TB, config store.Config) map[string]int {
	t.Helper()
	db, counts := Raw(t, config), map[string]int{}
	defer db.Close()
	for _, table := range append(ownedTables(t, db, config), "athletes", "users") {
		counts[table] = number(t, db, `SELECT COUNT(*) FROM `+table)
	}
	return counts
}

// Schema returns the number of the last migration that a database has had.
func Schema(t testing.TB, config store.Config) int {
	t.Helper()
	db := Raw(t, config)
	defer db.Close()
	return number(t, db, `SELECT MAX(version_id) FROM schema_versions`)
}

func number(t testing.TB, db *sql.DB, query string) (value int) {
	t.Helper()
	if err := db.QueryRowContext(t.Context(), query).Scan(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

func ownedTables(t testing.TB, db *sql.DB, config store.Config) []string {
	t.Helper()
	if config.PostgresURL == "" {
		return rows(t, db, `SELECT m.name FROM sqlite_schema m, pragma_table_info(m.name) c WHERE m.type = 'table' AND c.name = 'athlete_id'`)
	}
	return rows(t, db, `SELECT table_name FROM information_schema.columns WHERE column_name = 'athlete_id' AND table_schema = current_schema()`)
}
