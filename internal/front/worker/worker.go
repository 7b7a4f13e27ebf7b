// Package worker does pending work in the background of a process that stays up.
package worker

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
)

const (
	// firstLook leaves the start of the process to its client's handshake.
	firstLook = 250 * time.Millisecond
	lookEvery = time.Minute
	// A look wakes the work of so many athletes at a time, and so often asks again which jobs there are.
	lookBatch   = 50
	relistAfter = 5 * time.Second
)

// Chore is one kind of pending work. The work itself is recorded in tables.
type Chore struct {
	// Name is that of its queue: lower-case letters.
	Name string
	// Due reports whether the athlete has work that may be done now. It makes no request.
	Due func(context.Context, domain.AthleteID) (bool, error)
	// Do works for about half a minute at most, and reports whether to go on
	// at once. It must expect another process to be on the same work.
	Do func(context.Context, domain.AthleteID) (more bool, err error)
}

// Bell has a worker look for work at once. Make it with room for one ring.
type Bell chan struct{}

// Ring never waits, even when no worker listens.
func (b Bell) Ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// Start looks for due work every minute, and at the bell, until stop is called. On SQLite,
// River starts with the first work, so an idle installation never pays for it.
func Start(ctx context.Context, db *store.DB, log *slog.Logger, chores []Chore, bell Bell) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	w := &worker{db: db, log: log, chores: chores}
	var running sync.WaitGroup
	running.Go(func() { w.run(ctx, bell) })
	return func() {
		cancel()
		running.Wait()
	}
}

type worker struct {
	db     *store.DB
	log    *slog.Logger
	chores []Chore
	queue  atomic.Pointer[store.Queue]
}

func (w *worker) run(ctx context.Context, bell Bell) {
	for wait := firstLook; ; wait = lookEvery {
		select {
		case <-ctx.Done():
			if queue := w.queue.Load(); queue != nil {
				_ = queue.Stop(ctx) // what is cut off is still pending at the next start
			}
			return
		case <-time.After(wait):
		case <-bell:
		}
		w.report(ctx, "look for work", w.look(ctx, wait == firstLook))
	}
}

// look wakes each due chore that has no job yet, so a queue never holds much more
// than one for each athlete. At the start, jobs that seem to run may be this
// process's own from before a crash.
func (w *worker) look(ctx context.Context, starting bool) error {
	athletes, err := w.db.Athletes(ctx)
	if err != nil {
		return err
	}
	// A replica takes its share of the jobs even when it finds none itself.
	if w.db.Postgres() {
		if _, err := w.startQueue(ctx); err != nil {
			return err
		}
	}
	var underway map[store.Woken]bool
	var listed time.Time
	for batch := range slices.Chunk(athletes, lookBatch) {
		due, err := w.dueAmong(ctx, batch)
		if w.report(ctx, "look for work", err); len(due) == 0 {
			continue
		}
		queue, err := w.startQueue(ctx)
		if err == nil && time.Since(listed) > relistAfter {
			underway, err = queue.Underway(ctx, !starting)
			listed = time.Now()
		}
		for _, job := range due {
			if err == nil && !underway[job] {
				err = queue.Wake(ctx, job.Queue, job.Athlete, store.FirstTurn)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// dueAmong goes on past a failure, and returns the first.
func (w *worker) dueAmong(ctx context.Context, athletes []domain.Athlete) (jobs []store.Woken, failure error) {
	for _, athlete := range athletes {
		for _, chore := range w.chores {
			due, err := chore.Due(ctx, athlete.ID)
			if failure = cmp.Or(failure, err); err == nil && due {
				jobs = append(jobs, store.Woken{Queue: chore.Name, Athlete: athlete.ID})
			}
		}
	}
	return jobs, failure
}

func (w *worker) startQueue(ctx context.Context) (*store.Queue, error) {
	if queue := w.queue.Load(); queue != nil {
		return queue, nil
	}
	names := make([]string, len(w.chores))
	for i, chore := range w.chores {
		names[i] = chore.Name
	}
	queue, err := w.db.StartQueue(ctx, slog.New(quiet{w.log.Handler(), ctx.Done()}), names, w.do)
	if err == nil {
		w.queue.Store(queue)
	}
	return queue, err
}

func (w *worker) do(ctx context.Context, name string, athlete domain.AthleteID) {
	chore := w.chores[slices.IndexFunc(w.chores, func(c Chore) bool { return c.Name == name })]
	more, err := chore.Do(ctx, athlete)
	w.report(ctx, name, err)
	if queue := w.queue.Load(); more && queue != nil {
		w.report(ctx, name, queue.Wake(ctx, name, athlete, store.LaterTurn))
	}
}

func (w *worker) report(ctx context.Context, what string, err error) {
	if err != nil && ctx.Err() == nil {
		w.log.WarnContext(ctx, "background work failed", "work", what, "error", err)
	}
}

// quiet passes on River's errors, but not its chatter nor those of stopping.
type quiet struct {
	slog.Handler
	stopping <-chan struct{}
}

func (q quiet) Enabled(_ context.Context, level slog.Level) bool {
	select {
	case <-q.stopping:
		return false
	default:
		return level >= slog.LevelError
	}
}
