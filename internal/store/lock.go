package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// ErrLocked says that another process or goroutine holds a lock.
var ErrLocked = errors.New("locked by another process")

const lockRetry = 10 * time.Millisecond

// Lock waits for a named lock on the whole installation. The lock dies with
// the process, so a crash never leaves one behind. It is not re-entrant.
func (db *DB) Lock(ctx context.Context, name string) (unlock func(), err error) {
	for {
		if unlock, err = db.TryLock(ctx, name); !errors.Is(err, ErrLocked) {
			return unlock, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(lockRetry):
		}
	}
}

// TryLock is [DB.Lock] without waiting: it returns [ErrLocked].
func (db *DB) TryLock(ctx context.Context, name string) (unlock func(), err error) {
	if db.Postgres() {
		return db.tryAdvisoryLock(ctx, name)
	}
	file := flock.New(filepath.Join(db.lockFolder(), name))
	switch locked, err := file.TryLock(); {
	case err != nil:
		return nil, db.config.unwritable(err)
	case !locked:
		return nil, ErrLocked
	}
	return func() { _ = file.Close() }, nil
}

// Lock is [DB.Lock] for one athlete.
func (s *Scope) Lock(ctx context.Context, name string) (unlock func(), err error) {
	return s.db.Lock(ctx, s.lockName(name))
}

// TryLock is [DB.TryLock] for one athlete.
func (s *Scope) TryLock(ctx context.Context, name string) (unlock func(), err error) {
	return s.db.TryLock(ctx, s.lockName(name))
}

func (s *Scope) lockName(name string) string { return fmt.Sprintf("%s-%d", name, s.athlete) }

func (db *DB) lockFolder() string { return filepath.Join(db.config.Folder, "locks") }

// tryAdvisoryLock keeps a connection of its own for as long as the lock is held.
func (db *DB) tryAdvisoryLock(ctx context.Context, name string) (func(), error) {
	conn, err := db.writer.Conn(ctx)
	if err != nil {
		return nil, err
	}
	var locked bool
	if err := conn.QueryRowContext(ctx, `SELECT pg_try_advisory_lock(hashtextextended($1, 0))`, "pacer:"+name).Scan(&locked); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	if !locked {
		return nil, errors.Join(ErrLocked, conn.Close())
	}
	return func() {
		if _, err := conn.ExecContext(context.WithoutCancel(ctx), `SELECT pg_advisory_unlock_all()`); err != nil {
			// Dropping the connection frees its locks too.
			_ = conn.Raw(func(any) error { return driver.ErrBadConn })
		}
		_ = conn.Close()
	}, nil
}
