// Package derive computes whatever is out of date after the data, a threshold
// or a formula has changed.
//
// Facts and the course come from an activity's samples. Thresholds are then estimated from all
// facts, and scores follow from facts and thresholds without opening samples.
// Each value is stamped with its inputs, so the work can stop anywhere and resume.
package derive

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/clean"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/race"
	"github.com/pacer-coach/pacer/internal/training/terrain"
)

const (
	lockName = "derive"
	// batchSize is how many activities' facts go into one transaction.
	batchSize = 64
)

func factsVersion() string { return fmt.Sprintf("%d.%d", metric.FactsVersion, terrain.SurveyVersion) }

func version() string { return fmt.Sprintf("%s.%d", factsVersion(), metric.ScoresVersion) }

// Drain returns once the derived values follow all that was stored before the call.
func Drain(ctx context.Context, scope *store.Scope) error { return drain(ctx, scope, scope.Lock) }

// Catchup is [Drain] for a reader: it finishes work that a crash left behind,
// but does not wait for a process that is already on it.
func Catchup(ctx context.Context, scope *store.Scope) error {
	if err := drain(ctx, scope, scope.TryLock); !errors.Is(err, store.ErrLocked) {
		return err
	}
	return nil
}

func drain(ctx context.Context, scope *store.Scope, lock func(context.Context, string) (func(), error)) error {
	if _, due, err := pending(ctx, scope); err != nil || !due {
		return err
	}
	unlock, err := lock(ctx, lockName)
	if err != nil {
		return err
	}
	defer unlock()
	changes, due, err := pending(ctx, scope)
	if err != nil || !due {
		return err
	}
	if err := analyse(ctx, scope); err != nil {
		return fmt.Errorf("analyse activities: %w", err)
	}
	return score(ctx, scope, changes)
}

func pending(ctx context.Context, scope *store.Scope) (changes int64, due bool, err error) {
	progress, err := scope.Progress(ctx)
	outdated := progress.Changes > 0 && progress.Version != version()
	return progress.Changes, outdated || progress.Derived != progress.Changes, err
}

func analyse(ctx context.Context, scope *store.Scope) error {
	stale, err := scope.Unanalysed(ctx, factsVersion())
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(stale, batchSize) {
		facts, courses := make([]metric.Facts, len(batch)), make([]store.PackedCourse, len(batch))
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i := range batch {
			group.Go(func() (err error) {
				facts[i], courses[i], err = factsOf(ctx, scope, &batch[i].Activity)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		err := scope.Write(ctx, func(tx *store.Tx) error {
			for i := range batch {
				if err := tx.PutFacts(ctx, &batch[i], &facts[i]); err != nil {
					return err
				}
				if err := tx.PutCourse(ctx, batch[i].Activity.ID, &courses[i]); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// factsOf survives a formula that panics on odd samples: that activity is left
// without facts, rather than blocking every answer.
func factsOf(ctx context.Context, scope *store.Scope, activity *domain.Activity) (facts metric.Facts, packed store.PackedCourse, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.ErrorContext(ctx, "an activity could not be analysed", "activity", activity.ID, "cause", cause)
			facts = metric.Facts{Flags: []domain.Flag{FlagNotAnalysed}}
		}
	}()
	recording, err := scope.Recording(ctx, activity)
	if err != nil {
		return facts, packed, err
	}
	track := clean.Prepare(activity, &recording.Streams)
	if course, ok := terrain.Survey(activity, track); ok {
		packed = store.PackCourse(activity, course)
	}
	return metric.Analyze(activity, &recording.Detail, &recording.Streams, track), packed, nil
}

// FlagNotAnalysed marks an activity whose samples a formula failed on.
const FlagNotAnalysed domain.Flag = "not_analysed"

func score(ctx context.Context, scope *store.Scope, changes int64) error {
	athlete, err := scope.Athlete(ctx)
	if err != nil {
		return err
	}
	all, err := scope.Analysed(ctx)
	if err != nil {
		return err
	}
	days, err := scope.Days(ctx, 0, 0, domain.DailyRestingHR)
	if err != nil {
		return err
	}
	stored, err := scope.Thresholds(ctx)
	if err != nil {
		return err
	}
	past := make([]metric.Observed, len(all))
	for i := range all {
		past[i] = all[i].Observed
	}
	workedOut := metric.Estimate(athlete.Profile, past, days)
	thresholds := append(slices.DeleteFunc(stored, func(t domain.Threshold) bool { return t.Source == "" }), workedOut...)

	var rescored []*store.Analysed
	for i := range all {
		if rescore(&all[i], thresholds, athlete.Sex) {
			rescored = append(rescored, &all[i])
		}
	}
	return scope.Write(ctx, func(tx *store.Tx) error {
		for _, analysed := range rescored {
			if err := tx.PutScores(ctx, analysed); err != nil {
				return err
			}
		}
		if err := tx.ReplaceWorkedOutThresholds(ctx, workedOut); err != nil {
			return err
		}
		if err := tx.PutRecordSetters(ctx, race.RecordSetters(past)); err != nil {
			return err
		}
		return tx.MarkDerived(ctx, changes, version())
	})
}

// rescore computes an activity's scores unless their inputs are as stamped.
func rescore(a *store.Analysed, thresholds domain.Thresholds, sex domain.Sex) bool {
	inForce := thresholds.On(a.Activity.Date, a.Activity.Sport)
	inputs := []string{version(), a.FactsStamp, string(sex)}
	for _, kind := range domain.ThresholdKind("").Values() {
		t := inForce[domain.ThresholdKind(kind)]
		inputs = append(inputs, strconv.FormatFloat(t.Value, 'g', -1, 64), string(t.Origin), string(t.Source), string(t.Sport))
	}
	stamp := domain.ShortID(inputs...)
	if stamp == a.ScoresStamp {
		return false
	}
	a.Scores, a.ScoresStamp = metric.Score(&a.Activity, &a.Facts, inForce, sex), stamp
	return true
}
