package worker

import (
	"context"
	"log/slog"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func TestEndlessBackfillsDoNotHoldUpAnotherAthlete(t *testing.T) {
	const backfills, latecomer = 20, domain.AthleteID(21)
	db := storetest.Open(t, storetest.Postgres(t))
	for i := range backfills {
		if _, err := db.AddAthlete(t.Context(), strconv.Itoa(i)); err != nil {
			t.Fatal(err)
		}
	}
	// A slice reports that it has begun, and lasts until the test ends it.
	begun, end := make(chan domain.AthleteID, 100), make(chan struct{})
	var arrived atomic.Bool
	w := &worker{db: db, log: slog.New(slog.DiscardHandler), chores: []Chore{{
		Name: "sync",
		Due: func(_ context.Context, id domain.AthleteID) (bool, error) {
			return id != latecomer || arrived.Load(), nil
		},
		Do: func(ctx context.Context, id domain.AthleteID) (bool, error) {
			begun <- id
			select {
			case <-end:
			case <-ctx.Done():
			}
			return true, nil
		},
	}}}
	look := func() {
		if err := w.look(t.Context(), false); err != nil {
			t.Fatal(err)
		}
	}
	next := func() domain.AthleteID {
		select {
		case id := <-begun:
			return id
		case <-time.After(time.Minute):
			t.Fatal("no slice began")
			return 0
		}
	}
	look()
	defer w.queue.Load().Stop(t.Context()) //nolint:errcheck // the test is over
	seen := map[domain.AthleteID]bool{next(): true, next(): true, next(): true, next(): true}
	look() // adds no second job for anyone
	for len(seen) < backfills {
		end <- struct{}{}
		id := next()
		if seen[id] {
			t.Fatalf("athlete %d had a second slice when only %d had had one", id, len(seen))
		}
		seen[id] = true
	}
	arrived.Store(true)
	look()
	end <- struct{}{}
	if id := next(); id != latecomer {
		t.Errorf("athlete %d's backfill went before the latecomer", id)
	}
}
