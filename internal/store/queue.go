package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"

	"github.com/pacer-coach/pacer/internal/domain"
)

const (
	// The workers of each queue in one process.
	sqliteWorkers, postgresWorkers = 2, 4
	// A job that has run for longer than this may have lost its process.
	presumedAlive = 90 * time.Second
	jobTimeout    = 10 * time.Minute
	jobRetention  = time.Hour
	queueStopWait = 5 * time.Second
)

// Queue hands wake-ups to the processes that share the database, through
// River. A job holds no work of its own, so a lost one costs only time, and
// none is unique: after a crash it would hold back its successors.
type Queue struct {
	client *river.Client[*sql.Tx]
}

type wakeUp struct {
	Athlete domain.AthleteID `json:"athlete"`
}

func (wakeUp) Kind() string { return "wake" }

// StartQueue works the named queues until the context ends or [Queue.Stop].
func (db *DB) StartQueue(ctx context.Context, log *slog.Logger, names []string, work func(ctx context.Context, queue string, athlete domain.AthleteID)) (*Queue, error) {
	var driver riverdriver.Driver[*sql.Tx] = riversqlite.New(db.writer)
	perQueue := sqliteWorkers
	if db.Postgres() {
		driver, perQueue = riverdatabasesql.New(db.writer), postgresWorkers
	}
	if err := db.migrateQueue(ctx, driver, log); err != nil {
		return nil, db.explain(err)
	}
	workers, queues := river.NewWorkers(), map[string]river.QueueConfig{}
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[wakeUp]) error {
		work(ctx, job.Queue, job.Args.Athlete)
		return nil
	}))
	for _, name := range names {
		queues[name] = river.QueueConfig{MaxWorkers: perQueue}
	}
	client, err := river.NewClient(driver, &river.Config{
		Workers: workers, Queues: queues, Logger: log, PollOnly: true, MaxAttempts: 1, JobTimeout: jobTimeout,
		CompletedJobRetentionPeriod: jobRetention, DiscardedJobRetentionPeriod: jobRetention,
	})
	if err != nil {
		return nil, err
	}
	return &Queue{client}, client.Start(ctx)
}

func (db *DB) migrateQueue(ctx context.Context, driver riverdriver.Driver[*sql.Tx], log *slog.Logger) error {
	unlock, err := db.Lock(ctx, "migrate")
	if err != nil {
		return err
	}
	defer unlock()
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: log})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

// Turn is a job's place in its queue.
type Turn int

// All of the first turn go before any of the second, so that nobody's backlog holds up another's day.
const (
	FirstTurn Turn = iota + 1
	LaterTurn
)

// Wake asks some process to look at an athlete's pending work of one kind.
func (q *Queue) Wake(ctx context.Context, queue string, athlete domain.AthleteID, turn Turn) error {
	_, err := q.client.Insert(ctx, wakeUp{athlete}, &river.InsertOpts{Queue: queue, Priority: int(turn)})
	return err
}

// Woken is an athlete's job in a queue.
type Woken struct {
	Queue   string
	Athlete domain.AthleteID
}

// Underway returns the jobs that wait for a worker, and if asked those that one has lately begun.
func (q *Queue) Underway(ctx context.Context, begunToo bool) (map[Woken]bool, error) {
	const pageSize = 1000
	underway, page := map[Woken]bool{}, river.NewJobListParams().States(rivertype.JobStateAvailable, rivertype.JobStateRunning).First(pageSize)
	for {
		found, err := q.client.JobList(ctx, page)
		if err != nil {
			return nil, err
		}
		for _, job := range found.Jobs {
			var args wakeUp
			counts := job.AttemptedAt == nil || begunToo && time.Since(*job.AttemptedAt) < presumedAlive
			if counts && json.Unmarshal(job.EncodedArgs, &args) == nil {
				underway[Woken{job.Queue, args.Athlete}] = true
			}
		}
		if len(found.Jobs) < pageSize {
			return underway, nil
		}
		page = page.After(found.LastCursor)
	}
}

// Stop cancels running jobs and waits briefly for them to return.
func (q *Queue) Stop(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), queueStopWait)
	defer cancel()
	return q.client.StopAndCancel(ctx)
}
