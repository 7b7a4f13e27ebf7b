package store_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

var someDay = domain.NewDate(2026, 6, 1)

func putValue(t *testing.T, tx *store.Tx, source domain.Source, value float64) error {
	t.Helper()
	_, err := tx.PutDailyValue(t.Context(), domain.DailyValue{Date: someDay, Metric: domain.DailySteps, Source: source, Value: value})
	return err
}

func steps(t *testing.T, scope *store.Scope) float64 {
	t.Helper()
	days, err := scope.Days(t.Context(), someDay, someDay)
	if err != nil {
		t.Error(err)
	}
	mean, _ := domain.MeanOf(days, domain.DailySteps)
	return mean
}

func TestANewerSchemaIsRefused(t *testing.T) {
	storetest.Each(t, func(t *testing.T, config store.Config) {
		storetest.Open(t, config)
		if _, err := storetest.Raw(t, config).ExecContext(t.Context(), `INSERT INTO schema_versions (version_id, is_applied) VALUES (9999, true)`); err != nil {
			t.Fatal(err)
		}
		if _, err := store.Open(t.Context(), config); domain.CodeOf(err) != domain.Conflict || !strings.Contains(err.Error(), "newer Pacer") {
			t.Errorf("Open gave %v", err)
		}
	})
}

func TestAFailedWriteStoresNothing(t *testing.T) {
	storetest.Each(t, func(t *testing.T, config store.Config) {
		scope, failure := storetest.Open(t, config).For(1), errors.New("half way")
		err := scope.Write(t.Context(), func(tx *store.Tx) error { return errors.Join(putValue(t, tx, domain.SourceFile, 1), failure) })
		progress, _ := scope.Progress(t.Context())
		if !errors.Is(err, failure) || steps(t, scope) != 0 || progress.Changes != 0 {
			t.Errorf("%v left %v steps and %d changes", err, steps(t, scope), progress.Changes)
		}
	})
}

func TestConcurrentReadThenWriteLosesNoUpdate(t *testing.T) {
	storetest.Each(t, func(t *testing.T, config store.Config) {
		var group sync.WaitGroup
		for range 4 {
			scope := storetest.Open(t, config).For(1)
			group.Go(func() {
				for range 10 {
					if err := scope.Write(t.Context(), func(tx *store.Tx) error { return putValue(t, tx, domain.SourceFile, steps(t, &tx.Scope)+1) }); err != nil {
						t.Error(err)
					}
				}
			})
		}
		group.Wait()
		if got := steps(t, storetest.Open(t, config).For(1)); got != 40 {
			t.Errorf("40 increments gave %v", got)
		}
	})
}

func TestALockIsPerAthleteAndHoldsAcrossConnections(t *testing.T) {
	storetest.Each(t, func(t *testing.T, config store.Config) {
		first, second := storetest.Open(t, config), storetest.Open(t, config)
		unlock, err := first.For(1).Lock(t.Context(), "sync")
		if err != nil {
			t.Fatal(err)
		}
		tryLock := func(scope *store.Scope) error {
			unlock, err := scope.TryLock(t.Context(), "sync")
			if err == nil {
				unlock()
			}
			return err
		}
		if !errors.Is(tryLock(first.For(1)), store.ErrLocked) || !errors.Is(tryLock(second.For(1)), store.ErrLocked) || tryLock(second.For(2)) != nil {
			t.Error("the lock does not exclude exactly that athlete")
		}
		if unlock(); tryLock(second.For(1)) != nil {
			t.Error("the lock outlived its release")
		}
	})
}

func TestTheMostTrustedSourceGivesTheDay(t *testing.T) {
	storetest.Each(t, func(t *testing.T, config store.Config) {
		scope := storetest.Open(t, config).For(1)
		err := scope.Write(t.Context(), func(tx *store.Tx) error {
			return errors.Join(putValue(t, tx, domain.SourceFile, 1), putValue(t, tx, domain.SourceGarmin, 2), putValue(t, tx, domain.SourceIntervals, 3))
		})
		if got := steps(t, scope); err != nil || got != 2 {
			t.Errorf("got %v, %v; want Garmin's 2", got, err)
		}
	})
}

func TestAnUnusableFolderIsNamed(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "with space #1?")
	if err := storetest.Open(t, store.Config{Folder: folder}).Close(); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(folder, store.FileName)
	if info, err := os.Stat(path); err != nil || info.Size() == 0 || info.Mode().Perm() != 0o600 {
		t.Fatalf("the database is %v, %v", info, err)
	}
	if err := os.WriteFile(path, []byte(strings.Repeat("not a database", 100)), 0o600); err != nil {
		t.Fatal(err)
	}
	for folder, want := range map[string]string{folder: "is damaged", path: "cannot write"} {
		if _, err := store.Open(t.Context(), store.Config{Folder: folder}); domain.CodeOf(err) != domain.Unavailable || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", folder, err)
		}
	}
}

func TestThresholdsDuringLeavesOutOnlyWhatCannotBeInForce(t *testing.T) {
	storetest.Each(t, func(t *testing.T, config store.Config) {
		scope, day := storetest.Open(t, config).For(1), domain.NewDate(2026, 1, 1)
		estimates := domain.Thresholds{{Kind: domain.RestingHR, Value: 50, Origin: domain.FromEstimate}}
		for week := range 5 {
			estimates = append(estimates, domain.Threshold{Kind: domain.MaxHR, From: day.AddDays(7 * week), Value: 190 + float64(week), Origin: domain.FromEstimate})
		}
		if err := scope.Write(t.Context(), func(tx *store.Tx) error { return tx.ReplaceWorkedOutThresholds(t.Context(), estimates) }); err != nil {
			t.Fatal(err)
		}
		got, err := scope.ThresholdsDuring(t.Context(), day.AddDays(10), day.AddDays(21))
		if err != nil || len(got) != 4 || got[0].Value != 50 || got[1].Value != 191 || got[3].Value != 193 {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}
