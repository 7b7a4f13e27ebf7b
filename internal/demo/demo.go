// Package demo puts the simulated athlete into a store. The athlete's FIT files
// and wellness table take the same road in as anyone's.
package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/demo/simulation"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/fit"
	"github.com/pacer-coach/pacer/internal/ingest"
	"github.com/pacer-coach/pacer/internal/store"
)

// HoldsRealData reports whether any athlete in the database has an activity, a
// daily value, a note or a workout that the demo did not make.
func HoldsRealData(ctx context.Context, db *store.DB) (bool, error) {
	athletes, err := db.Athletes(ctx)
	if err != nil {
		return false, err
	}
	for _, athlete := range athletes {
		scope := db.For(athlete.ID)
		origins, originsErr := scope.AllOrigins(ctx)
		values, valuesErr := scope.DailyValues(ctx, 0, 0)
		written, writtenErr := scope.HasHistory(ctx)
		if err := errors.Join(originsErr, valuesErr, writtenErr); err != nil {
			return false, err
		}
		// Files cannot be imported into the demo, and what is typed into it is play.
		isReal := func(source domain.Source) bool {
			return !athlete.Simulated || (source != domain.SourceFile && source != domain.SourceManual)
		}
		if (written && !athlete.Simulated) || slices.ContainsFunc(origins, func(o domain.Origin) bool { return isReal(o.Source) }) ||
			slices.ContainsFunc(values, func(v domain.DailyValue) bool { return isReal(v.Source) }) {
			return true, nil
		}
	}
	return false, nil
}

// Load makes the scope's athlete the simulated one; the caller has checked
// [HoldsRealData]. Loading the same history again changes nothing, and another
// replaces it. Derived values are left pending.
func Load(ctx context.Context, scope *store.Scope, athlete simulation.Athlete, now time.Time) (ingest.Report, error) {
	unlock, err := scope.Lock(ctx, "demo")
	if err != nil {
		return ingest.Report{}, err
	}
	defer unlock()
	if err := scope.Write(ctx, func(tx *store.Tx) error { return prepare(ctx, tx, athlete) }); err != nil {
		return ingest.Report{}, err
	}
	report, err := importFiles(ctx, scope, athlete)
	if err != nil {
		return report, err
	}
	return report, scope.Write(ctx, func(tx *store.Tx) error {
		for _, curve := range athlete.Curves {
			if err := tx.PutSeries(ctx, curve); err != nil {
				return err
			}
		}
		return markRaces(ctx, tx, athlete, now)
	})
}

// prepare sets the label before any data arrives, and erases the history of
// another day or seed.
func prepare(ctx context.Context, tx *store.Tx, athlete simulation.Athlete) error {
	before, err := tx.Athlete(ctx)
	if err != nil {
		return err
	}
	profile := athlete.Profile
	profile.Units, profile.Language = cmp.Or(before.Units, profile.Units), before.Language
	if err := tx.PutProfile(ctx, profile); err != nil {
		return err
	}
	origins, err := tx.AllOrigins(ctx)
	if err != nil {
		return err
	}
	starts := map[int64]bool{}
	for outing := range athlete.Outings() {
		starts[outing.Start.Unix()] = true
	}
	if slices.ContainsFunc(origins, func(o domain.Origin) bool { return o.Source == domain.SourceFile && !starts[o.Summary.Start.Unix()] }) {
		return tx.EraseSimulatedHistory(ctx)
	}
	return nil
}

func importFiles(ctx context.Context, scope *store.Scope, athlete simulation.Athlete) (ingest.Report, error) {
	var encodeErr error
	report, err := ingest.ImportBytes(ctx, scope, func(yield func(string, []byte) bool) {
		for outing := range athlete.Outings() {
			var file []byte
			if file, encodeErr = fit.EncodeActivity(outing.Record()); encodeErr != nil {
				return
			}
			if !yield(outing.Start.Format("2006-01-02-15-04-05")+".fit", file) {
				return
			}
		}
		yield("wellness.csv", athlete.WellnessCSV())
	}, ingest.Options{})
	if err == nil && len(report.Failed) > 0 {
		err = fmt.Errorf("import %s: %s", report.Failed[0].File, report.Failed[0].Reason)
	}
	return report, errors.Join(encodeErr, err)
}

// markRaces does what the athlete would: a FIT file cannot say that a run was a race.
func markRaces(ctx context.Context, tx *store.Tx, athlete simulation.Athlete, now time.Time) error {
	by := store.Author{At: now, Person: true, Client: "demo", Operation: "save_activity"}
	for outing := range athlete.Outings() {
		if outing.Kind != domain.KindRace {
			continue
		}
		origins, err := tx.OriginsDuring(ctx, outing.Start, outing.Start.Add(time.Minute))
		if err != nil {
			return err
		}
		if len(origins) > 0 && origins[0].Correction.Kind == "" && !origins[0].Correction.Removed {
			if err := ingest.Correct(ctx, tx, by, origins[0].ID, domain.Correction{Kind: domain.KindRace}); err != nil {
				return err
			}
		}
	}
	return nil
}
