// Package storetest gives tests real, empty databases of both kinds. It starts
// one PostgreSQL server for the test binary, whose TestMain must call [Main].
package storetest

import (
	"database/sql"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pacer-coach/pacer/internal/store"
)

// Main runs the tests, then stops the server if one was started.
func Main(m *testing.M) {
	mainCalled = true
	m.Run()
	stopServer()
}

// Each runs a test once on SQLite and once on PostgreSQL.
func Each(t *testing.T, test func(*testing.T, store.Config)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// Open opens a database until the test ends.
func Open(t testing.TB, config store.Config) *store.DB {
	t.Helper()
	db, err := store.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// SQLite returns the place of a new SQLite database.
func SQLite(t testing.TB) store.Config { return store.Config{Folder: t.TempDir()} }

// Postgres returns the place of a new PostgreSQL database.
func Postgres(t testing.TB) store.Config {
	t.Helper()
	if !mainCalled {
		t.Fatal("this package's TestMain must call storetest.Main")
	}
	needPostgres(t)
	shared, err := startShared()
	if err != nil {
		t.Fatal(err)
	}
	admin, err := sql.Open("pgx", shared.address("postgres"))
	if err != nil {
		t.Fatal(err)
	}
	defer admin.Close()
	name := "test" + strconv.FormatInt(databases.Add(1), 10)
	if _, err := admin.ExecContext(t.Context(), "CREATE DATABASE "+name+" STRATEGY FILE_COPY"); err != nil {
		t.Fatal(err)
	}
	return store.Config{Folder: t.TempDir(), PostgresURL: shared.address(name)}
}

var (
	mainCalled bool
	databases  atomic.Int64
	stopServer = func() {}
)

var startShared = sync.OnceValues(func() (*server, error) {
	s := &server{}
	stopServer = s.remove
	return s, s.create("-c fsync=off -c max_connections=300")
})
