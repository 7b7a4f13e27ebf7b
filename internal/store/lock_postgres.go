package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"sync"
	"time"
)

const lockQueryTime = 10 * time.Second

// advisoryLocks holds all of a process's locks on one connection. With one each,
// the holders could fill the pool and then wait on it for ever.
type advisoryLocks struct {
	mu      sync.Mutex
	session *sql.Conn
	// held gives the session of each lock. PostgreSQL frees a lock when that ends.
	held map[string]*sql.Conn
}

func (l *advisoryLocks) try(ctx context.Context, pool *sql.DB, name string) (unlock func(), err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.held[name] != nil {
		return nil, ErrLocked // within a session, PostgreSQL would grant it again
	}
	const take = `SELECT pg_try_advisory_lock(hashtextextended($1, 0))`
	locked, err := l.ask(ctx, take, name)
	// There is no session yet, or it has ended. After a restart, so may each of the pool's idle connections have.
	for tries := 0; err != nil && !errors.Is(err, context.DeadlineExceeded) && tries <= postgresConnections; tries++ {
		if l.session, err = pool.Conn(ctx); err != nil {
			return nil, err
		}
		locked, err = l.ask(ctx, take, name)
	}
	switch {
	case err != nil:
		return nil, err
	case !locked:
		return nil, ErrLocked
	case l.held == nil:
		l.held = map[string]*sql.Conn{}
	}
	l.held[name] = l.session
	return sync.OnceFunc(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.held[name] == l.session {
			_, _ = l.ask(ctx, `SELECT pg_advisory_unlock(hashtextextended($1, 0))`, name) // a failure ends the session, which frees it too
		}
		delete(l.held, name)
	}), nil
}

// stillHeld reports whether the session that took a lock is alive.
func (l *advisoryLocks) stillHeld(ctx context.Context, name string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.held[name] != l.session {
		return false
	}
	alive, _ := l.ask(ctx, `SELECT CAST($1 AS TEXT) <> ''`, name)
	return alive
}

// ask outlasts its caller's context: a cancelled query would end the session, and everyone's locks.
func (l *advisoryLocks) ask(ctx context.Context, query, name string) (answer bool, err error) {
	if l.session == nil {
		return false, sql.ErrConnDone
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lockQueryTime)
	defer cancel()
	if err = l.session.QueryRowContext(ctx, query, "pacer:"+name).Scan(&answer); err != nil {
		l.endSession()
	}
	return answer, err
}

func (l *advisoryLocks) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.session != nil {
		l.endSession()
	}
}

// endSession keeps the connection from going back to the pool with its locks.
func (l *advisoryLocks) endSession() {
	_ = l.session.Raw(func(any) error { return driver.ErrBadConn })
	l.session = nil
}
