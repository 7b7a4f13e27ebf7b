// Package store holds all of Pacer's SQL. The same statements run on SQLite
// and PostgreSQL.
//
// An athlete's rows are reached only through a [Scope], which binds $1 of
// every statement to that athlete's id.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Config says where the database is.
type Config struct {
	Folder      string // holds the SQLite file and its locks
	PostgresURL string // used in place of SQLite when set
	SecretKey   string // encrypts credentials; the default is a file in Folder

	scratch bool // a passing copy, not worth a backup
}

// DB is an open database. Any number of processes may hold one at once.
type DB struct {
	config Config
	// On SQLite, writer is one connection whose transactions take the write
	// lock at BEGIN. On PostgreSQL both are the same pool.
	reader, writer *sql.DB
	locks          advisoryLocks
}

// FileName is the SQLite database within the data folder.
const FileName = "pacer.db"

const (
	sqliteReaders       = 4
	postgresConnections = 20
)

// Open connects, brings the schema up to date and makes sure that there is an
// athlete. It refuses a schema that a newer Pacer wrote.
func Open(ctx context.Context, config Config) (*DB, error) {
	db := &DB{config: config}
	connect := db.connectSQLite
	if db.Postgres() {
		connect = db.connectPostgres
	}
	if err := connect(ctx); err != nil {
		return nil, err
	}
	if err := db.prepare(ctx); err != nil {
		return nil, errors.Join(db.explain(err), db.Close())
	}
	if _, err := os.Stat(db.usedMark()); err != nil && !db.Postgres() {
		_ = os.WriteFile(db.usedMark(), nil, 0o600) // the next start tries again
	}
	return db, nil
}

// Postgres reports whether the database is PostgreSQL.
func (db *DB) Postgres() bool { return db.config.PostgresURL != "" }

// Close releases the connections.
func (db *DB) Close() error {
	db.locks.close()
	return errors.Join(db.reader.Close(), db.writer.Close())
}

func (db *DB) sqliteAddress() (string, error) {
	path, err := filepath.Abs(filepath.Join(db.config.Folder, FileName))
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return address.String() + "?_pragma=busy_timeout(60000)&_pragma=foreign_keys(1)&_pragma=synchronous(NORMAL)", err
}

func (db *DB) connectSQLite(context.Context) error {
	address, err := db.sqliteAddress()
	if err != nil {
		return err
	}
	path := filepath.Join(db.config.Folder, FileName)
	if err := os.MkdirAll(db.lockFolder(), 0o700); err != nil {
		return db.config.unwritable(err)
	}
	_, unused := os.Stat(db.usedMark())
	switch info, err := os.Stat(path); {
	case err == nil && info.Size() == 0 && unused == nil:
		return db.config.damaged("0 bytes")
	case errors.Is(err, os.ErrNotExist):
		_ = os.Remove(db.usedMark()) // there may be none
		// SQLite would create the file readable by everyone.
		file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
		if err != nil {
			return db.config.unwritable(err)
		}
		if err := file.Close(); err != nil {
			return err
		}
	}
	// secure_delete overwrites what is deleted, which SQLite would otherwise leave readable.
	if db.writer, err = sql.Open("sqlite", address+"&_pragma=journal_mode(WAL)&_pragma=secure_delete(on)&_txlock=immediate"); err != nil {
		return err
	}
	if db.reader, err = sql.Open("sqlite", address+"&_pragma=query_only(1)"); err != nil {
		return errors.Join(err, db.writer.Close())
	}
	db.writer.SetMaxOpenConns(1)
	db.reader.SetMaxIdleConns(sqliteReaders)
	return nil
}

// usedMark is a file that tells a database cut to nothing, which SQLite takes for a new one, from a first start.
func (db *DB) usedMark() string { return filepath.Join(db.lockFolder(), "used") }

func (db *DB) connectPostgres(ctx context.Context) error {
	config, err := pgx.ParseConfig(db.config.PostgresURL)
	if err != nil {
		// The parser's message may quote the password.
		return domain.Errorf(domain.Invalid, "PACER_DATABASE_URL is not a PostgreSQL address such as postgres://user:password@host/pacer.")
	}
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(postgresConnections)
	pool.SetMaxIdleConns(postgresConnections)
	if err := pool.PingContext(ctx); err != nil {
		return errors.Join(domain.Errorf(domain.Unavailable, "PostgreSQL did not accept the connection: %w", err), pool.Close())
	}
	db.reader, db.writer = pool, pool
	return nil
}

// transact runs work in one transaction, which it rolls back on an error or a panic.
func (db *DB) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := db.writer.BeginTx(ctx, nil)
	if err != nil {
		return db.explain(fmt.Errorf("begin: %w", err))
	}
	defer tx.Rollback() //nolint:errcheck // it fails harmlessly after a commit
	if err := work(tx); err != nil {
		return db.explain(err)
	}
	return db.explain(tx.Commit())
}
