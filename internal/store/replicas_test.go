package store_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

func TestHeldLocksDoNotUseUpTheConnections(t *testing.T) {
	db := storetest.Open(t, storetest.Postgres(t))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for id := range domain.AthleteID(100) {
		unlock, err := db.For(id).Lock(ctx, "sync")
		if err != nil {
			t.Fatal(err)
		}
		defer unlock()
	}
	if _, err := db.Owner(ctx); err != nil {
		t.Error(err)
	}
}

func TestALockThatARestartFreedIsKnownToBeLost(t *testing.T) {
	config, crash := storetest.OwnPostgres(t)
	first := storetest.Open(t, config)
	unlock, err := first.For(1).Lock(t.Context(), "deliver")
	if err := errors.Join(err, first.For(1).CheckLock(t.Context(), "deliver")); err != nil {
		t.Fatal(err)
	}
	crash()
	if _, err := storetest.Open(t, config).For(1).TryLock(t.Context(), "deliver"); err != nil {
		t.Fatal(err)
	}
	if _, err := first.For(2).TryLock(t.Context(), "deliver"); err != nil {
		t.Errorf("no lock can be taken after the restart: %v", err)
	}
	if err := first.For(1).CheckLock(t.Context(), "deliver"); domain.CodeOf(err) != domain.Unavailable {
		t.Errorf("the lost lock gave %v", err)
	}
	unlock()
	if _, err := first.For(1).TryLock(t.Context(), "deliver"); !errors.Is(err, store.ErrLocked) {
		t.Errorf("the other's lock gave %v", err)
	}
}

func TestReplicasTakeTurnsAtAService(t *testing.T) {
	config := storetest.Postgres(t)
	replicas := []*store.DB{storetest.Open(t, config), storetest.Open(t, config)}
	for turn := range 4 {
		wait, err := replicas[turn%2].TakeTurn(t.Context(), "Garmin", time.Hour)
		if err != nil || wait.Round(time.Hour) != time.Duration(turn)*time.Hour {
			t.Errorf("turn %d waits %v, %v", turn, wait, err)
		}
	}
	if wait, err := replicas[0].TakeTurn(t.Context(), "Notion", time.Hour); wait != 0 || err != nil {
		t.Errorf("another service waits %v, %v", wait, err)
	}
}

func TestAMapIsReadBackAcrossItsParts(t *testing.T) {
	file := make([]byte, 5<<19)
	_, _ = rand.NewChaCha8([32]byte{}).Read(file)
	storetest.Each(t, func(t *testing.T, config store.Config) {
		db, m := storetest.Open(t, config), store.Map{ID: "m", Bytes: int64(len(file))}
		if err := db.PutMapFile(t.Context(), m.ID, bytes.NewReader(file), m.Bytes); err != nil {
			t.Fatal(err)
		}
		for _, from := range []int64{0, 1<<20 - 3, m.Bytes - 1} {
			if got, err := io.ReadAll(io.NewSectionReader(db.MapFile(t.Context(), m), from, m.Bytes)); err != nil || !bytes.Equal(got, file[from:]) {
				t.Errorf("from %d: %d bytes, %v", from, len(got), err)
			}
		}
	})
}
