package store

import (
	"context"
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
		unlock, err = db.locks.try(ctx, db.writer, name)
		return unlock, db.explain(err)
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

// CheckLock fails if a lock that the caller took has been lost, as when PostgreSQL
// restarts. Ask before each step that must not be done twice.
func (s *Scope) CheckLock(ctx context.Context, name string) error {
	if s.db.Postgres() && !s.db.locks.stillHeld(ctx, s.lockName(name)) {
		return errNoPostgres
	}
	return nil
}

func (s *Scope) lockName(name string) string { return fmt.Sprintf("%s-%d", name, s.athlete) }

func (db *DB) lockFolder() string { return filepath.Join(db.config.Folder, "locks") }
