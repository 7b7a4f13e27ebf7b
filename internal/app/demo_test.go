package app_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

func TestDemoKeepsAwayFromRealDataAndReplacesItself(t *testing.T) {
	own := apptest.New(t).With("HOME", t.TempDir())
	own.Record(tenK)
	before := storetest.Dump(t, own.Config(), 1)

	first := apptest.Parse(t, own.With("PACER_NOW", "2026-06-02T12:00:00Z").OK("demo", "--no-serve", "--json", "--seed", "7"))
	storetest.SameRows(t, storetest.Dump(t, own.Config(), 1), before)
	if !strings.HasSuffix(strings.ToLower(filepath.Base(first.Text("folder"))), "pacer-demo") {
		t.Fatalf("the demo went to %q", first.Text("folder"))
	}

	// Ten days later, with its folder as the chosen one.
	simulated := own.With("PACER_DATA", first.Text("folder"))
	shown := simulated.OK("demo", "--no-serve")
	for _, want := range []string{"Simulated athlete", "$ pacer today", "You slept less than usual", "hillier", "$ pacer workout"} {
		if !strings.Contains(shown, want) {
			t.Errorf("the demo does not show %q:\n%s", want, shown)
		}
	}
	latest := simulated.Call("get_activity", `{"sport":"run","include":["terrain","weather"]}`)
	latest.Near("terrain.matched_m", latest.Number("distance_m"), 50).Mentions("terrain.finding", "dirt").Want("weather.source", "simulated")
	simulated.Call("explain_activity", `{}`).Mentions("diary", "short night")
	simulated.Call("search_notes", `{"query":"fever"}`).Want("notes.0.illness", "severe", "notes.1", "null")
	simulated.Call("get_today", `{}`).Want("goals.0.date", "2026-07-19", "goals.1", "null", "injuries", "null", "warnings.0.sign", "null")
	for _, headline := range []string{"assess_readiness", "compare_activities", "get_trends"} {
		if text := simulated.OK("call", headline); len(text) > op.HeadlineBytes {
			t.Errorf("%s has %d bytes", headline, len(text))
		}
	}
	activities, err := simulated.Store().Observed(t.Context(), 0, 0)
	if err != nil {
		t.Fatal(err)
	}
	races := 0
	for i, observed := range activities {
		activity := observed.Activity
		if i > 0 && activity.Date == activities[i-1].Activity.Date {
			t.Fatalf("two activities on %s: the first history was not replaced", activity.Date)
		}
		if len(activity.Flags) > 0 {
			t.Errorf("%s %s is flagged %v", activity.Date, activity.Name, activity.Flags)
		}
		if activity.Kind == domain.KindRace {
			races++
		}
	}
	if last := activities[len(activities)-1].Activity; len(activities) < 250 || races < 5 || last.Date.String() != "2026-06-12" {
		t.Errorf("%d activities and %d races, up to %s", len(activities), races, last.Date)
	}
}

func TestDemoRefusesWhenEveryPlaceHoldsRealData(t *testing.T) {
	p := apptest.New(t) // without a home folder
	p.Import(p.File("wellness.csv", []byte("date,resting_hr\n2026-06-11,48\n")))
	if result := p.Run("demo"); result.Code != 1 || !strings.Contains(result.Stderr, "--data") {
		t.Errorf("exit %d: %s", result.Code, result.Stderr)
	}
}

func TestDemoLeavesAFolderThatHoldsOnlyNotes(t *testing.T) {
	p := apptest.New(t)
	p.Call("save_note", `{"text":"Mine"}`)
	if result := p.Run("demo", "--no-serve"); result.Code != 1 {
		t.Errorf("exit %d", result.Code)
	}
}

func TestOnlyASimulatedHistoryCanBeErased(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		p.Record(tenK)
		ctx, scope := t.Context(), p.Store()
		erase := func(tx *store.Tx) error { return tx.EraseSimulatedHistory(ctx) }
		if err := scope.Write(ctx, erase); domain.CodeOf(err) != domain.Forbidden {
			t.Fatalf("erasing a real history: %v", err)
		}
		for _, write := range []func(*store.Tx) error{func(tx *store.Tx) error { return tx.PutProfile(ctx, domain.Profile{Simulated: true}) }, erase} {
			if err := scope.Write(ctx, write); err != nil {
				t.Fatal(err)
			}
		}
		if usage, err := scope.Usage(ctx); err != nil || usage != (store.Usage{}) {
			t.Errorf("left behind: %+v, error %v", usage, err)
		}
	})
}
