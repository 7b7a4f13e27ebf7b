package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Why a database cannot be opened, where a restore can still replace it.
var (
	errDamaged = errors.New("damaged")
	errNewer   = errors.New("newer")
)

// explain turns the failures that an athlete or operator can mend into advice.
func (db *DB) explain(err error) error {
	if err == nil || domain.CodeOf(err) != domain.Internal || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if db.Postgres() {
		return explainPostgres(err)
	}
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	const primaryCode = 0xff
	switch failure.Code() & primaryCode {
	case sqlitecodes.SQLITE_FULL:
		return db.config.full()
	case sqlitecodes.SQLITE_READONLY, sqlitecodes.SQLITE_CANTOPEN, sqlitecodes.SQLITE_IOERR:
		return db.config.unwritable(err)
	case sqlitecodes.SQLITE_NOTADB, sqlitecodes.SQLITE_CORRUPT:
		return db.config.damaged(err.Error())
	case sqlitecodes.SQLITE_BUSY:
		return domain.Errorf(domain.Unavailable, "Another program has held the database in %s for a minute. Try again.", db.config.Folder)
	}
	return err
}

// explainPostgres goes by appendix A of PostgreSQL's manual.
func explainPostgres(err error) error {
	const diskFull, readOnly, tooManyConnections, connectionClass, shutDownClass = "53100", "25006", "53300", "08", "57P"
	var code string
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		code = failure.Code
	}
	_, ofNetwork := errors.AsType[*net.OpError](err)
	_, ofConnecting := errors.AsType[*pgconn.ConnectError](err)
	switch {
	case code == diskFull:
		return domain.Errorf(domain.Unavailable, "PostgreSQL's disk is full. Free some space and try again; nothing stored was lost.")
	case code == readOnly:
		return domain.Errorf(domain.Unavailable, "PostgreSQL accepts no changes. Check that PACER_DATABASE_URL names the primary server; nothing stored was lost.")
	case code == tooManyConnections, strings.HasPrefix(code, connectionClass), strings.HasPrefix(code, shutDownClass),
		ofNetwork, ofConnecting, errors.Is(err, pgconn.ErrConnClosed), errors.Is(err, driver.ErrBadConn),
		errors.Is(err, io.ErrUnexpectedEOF), pgconn.SafeToRetry(err):
		return errNoPostgres
	}
	return err
}

var errNoPostgres = domain.Errorf(domain.Unavailable, "The database does not answer. It is safe to try again in a moment.")

func (c Config) full() error {
	return domain.Errorf(domain.Unavailable, "The disk that holds %s is full. Free some space and try again; nothing stored was lost.", c.Folder)
}

func (c Config) unwritable(cause error) error {
	if errors.Is(cause, syscall.ENOSPC) {
		return c.full()
	}
	return domain.Errorf(domain.Unavailable,
		"Pacer cannot write to its data folder %s. Check its owner and free space, or choose another with PACER_DATA (%w).", c.Folder, cause)
}

func (c Config) damaged(finding string) error {
	return marked{domain.Errorf(domain.Unavailable,
		"%s is damaged or is not a Pacer database (%s). Bring a backup back with `pacer restore FILE --replace`.", filepath.Join(c.Folder, FileName), finding), errDamaged}
}

// marked is an error that also matches a sentinel, without showing it.
type marked struct{ shown, sentinel error }

func (m marked) Error() string { return m.shown.Error() }

func (m marked) Unwrap() []error { return []error{m.shown, m.sentinel} }
