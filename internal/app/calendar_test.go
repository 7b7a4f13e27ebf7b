package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store/storetest"
	"github.com/pacer-coach/pacer/internal/testkit"
)

var _ = furnish(func(p *apptest.Pacer) []string {
	saved := p.Call("save_workouts", `{"workouts":[{"date":%q,"name":%q,"workout":"12345.6m"},{"date":"2026-06-14","name":%[2]q,"workout":"1h"},{"name":%[2]q,"workout":"1h"}]}`,
		privateDay, privateText)
	return []string{saved.Text("workouts.0.id"), saved.Text("workouts.1.id"), saved.Text("workouts.2.id")}
}, map[string][]string{
	"preview_workout": {`{"workout":"30min easy"}`},
	"save_workouts":   {`{"workouts":[{"date":"2026-06-14","workout":"1h"}]}`, `{"workouts":[{"remove":true}]}`},
	"delete_workouts": {`{"from":"2026-06-01","to":"2026-06-30"}`, `{"name":"` + privateText + `"}`, `{}`},
})

// block returns the arguments that save a workout a day from 2026-06-13 on.
func block(count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(`{"date":"%s","name":"Day %d","workout":"10min warm-up, %dx(400m @ 4:00-4:10/km, 1min jog)"}`, domain.NewDate(2026, 6, 13+i), i+1, 2+i%8)
	}
	return `{"workouts":[` + strings.Join(items, ",") + `]}`
}

func TestPreviewGivesTheContractsSteps(t *testing.T) {
	p := apptest.New(t)
	const text = `{"workout":"warm up until lap, 10x400m at 90-100% VMA with 1 min recovery"}`
	unset := p.Call("preview_workout", text).Want("missing", `["vma"]`).Mentions("next_step", "6min all out")
	if unset.Has("steps.1.steps.0.target") {
		t.Errorf("a target was invented: %s", unset)
	}
	p.Call("update_athlete", `{"vma_kmh":16,"units":"imperial"}`)
	p.Call("preview_workout", text).Want(
		"workout", "warm-up until lap, 10x(400m @ 90-100% VMA, 1min recovery)",
		"steps.0", `{"kind":"warmup","text":"Warm-up: until you press lap","until_lap":true}`,
		"steps.1.repeat", "10", "steps.1.steps.0.distance_m", "400", "steps.1.steps.0.time_s", "null",
		"steps.1.steps.0.target", `{"high":250,"low":225,"type":"pace"}`,
		"steps.1.steps.0.text", "Work: 400 m at 6:02-6:42/mi (8.9-9.9 mph)",
		"time_s", "1550", // 10 × (95 s + 60 s)
	)
	if len(p.Call("get_calendar", `{"include":["library"]}`).List("library")) > 0 {
		t.Error("a preview saved something")
	}
}

func TestCalendarFromSaveToDelete(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		const tuesday = `{"workouts":[{"date":"2026-06-16","name":"Côtes","workout":"8x30s uphill, jog down"},{"workout":"45min easy"}]}`
		saved := p.Call("save_workouts", tuesday).Want("workouts.0.delivery.state", "local", "workouts.1.name", "45min easy").Mentions("next_step", "NewFiles")
		id, before := saved.Text("workouts.0.id"), storetest.Dump(t, p.Config(), 1)
		p.Call("save_workouts", tuesday).Want("workouts.0.id", id)
		storetest.SameRows(t, storetest.Dump(t, p.Config(), 1), before)

		p.Call("save_workouts", `{"workouts":[{"id":%q,"date":"2026-06-17"}]}`, id)
		p.Call("save_workouts", `{"workouts":[{"id":%q,"workout":"10x30s uphill, jog down"}]}`, id)
		p.Call("get_calendar", `{"query":"cotes"}`).Want("workouts.0.id", id, "workouts.0.date", "2026-06-17", "workouts.0.name", "Côtes",
			"workouts.0.workout", "10x(30s uphill, jog until lap)", "workouts.1", "null")
		p.Call("get_today", `{}`).Want("planned.0.id", id, "planned.0.weekday", "Wed")

		p.Call("delete_workouts", `{"name":"côtes","keep_in_library":true}`).Want("deleted", "1")
		if after := p.Call("get_calendar", `{"include":["library"]}`); len(after.List("workouts")) != 0 || len(after.List("library")) != 2 {
			t.Errorf("after unscheduling: %s", after)
		}
		p.Call("delete_workouts", `{"ids":[%q]}`, id)
		journal, err := p.Store().JournalEntries(t.Context(), 10)
		if err != nil || len(journal) != 6 || !strings.Contains(journal[0].Was, `"repeat":10`) || journal[0].Became != "null" {
			t.Errorf("journal %+v, %v", journal, err)
		}
	})
}

func TestABlockIsSavedWholeOrNotAtAll(t *testing.T) {
	p := apptest.New(t)
	for item, saying := range map[string]string{
		`{"date":"2026-06-14","workout":"10m warm-up"}`:    "Workout 2 of 2: At character 1",
		`{"date":"2026-06-14","workout":"400m @ 95% VMA"}`: "needs your VMA",
		`{"date":"2062-06-14","workout":"1h"}`:             "two years",
		`{"date":"2026-06-14"}`:                            "needs its text",
		`{"id":"nosuch","date":"2026-06-14"}`:              "no workout",
	} {
		if err := p.Refuses("save_workouts", `{"workouts":[{"date":"2026-06-13","workout":"1h"},%s]}`, item); !strings.Contains(err.Message, saying) {
			t.Errorf("%s: %s", item, err.Message)
		}
	}
	p.Call("get_calendar", `{}`).Want("workouts", "[]").Mentions("next_step", "save_workouts")

	if got := len(p.Call("save_workouts", block(120)).List("workouts")); got != 120 {
		t.Errorf("%d were saved", got)
	}
	listed := 0
	for page := p.Call("get_calendar", `{}`); ; page = p.Call("get_calendar", `{"offset":%v}`, page.Number("next_offset")) {
		if listed += len(page.List("workouts")); !page.Has("next_offset") {
			break
		}
	}
	if listed != 120 {
		t.Errorf("%d were listed", listed)
	}
	for _, unclear := range []string{`{}`, `{"from":"2026-06-13"}`, `{"ids":["a"],"name":"Day 1"}`} {
		p.Refuses("delete_workouts", unclear)
	}
	p.Call("delete_workouts", `{"from":"2026-06-13","to":"2026-06-19"}`).Want("deleted", "7")
}

func TestARedFlagRefusesHardWorkoutsUntilItIsCleared(t *testing.T) {
	p := apptest.New(t)
	const hard = `{"workouts":[{"date":"2026-06-14","workout":"6x1min hard, 1min jog"}]}`
	p.Call("save_note", `{"kind":"diary","text":"Chest pain on the last hill today."}`)
	if err := p.Refuses("save_workouts", hard); err.Code != domain.Conflict || !strings.Contains(err.Message, "red flag") {
		t.Errorf("refused with %+v", err)
	}
	if gentle := p.Call("save_workouts", `{"workouts":[{"date":"2026-06-14","workout":"20min walk"}]}`); !strings.Contains(strings.ToLower(gentle.Text("problems")), "chest") {
		t.Errorf("the flag is not repeated: %s", gentle)
	}
	p.OK("note", "--clear-flag")
	p.Call("save_workouts", hard)
}

func TestTwoWorkoutsOfOneNameAndDayInOneCallBothStay(t *testing.T) {
	p := apptest.New(t)
	const morning, evening = `{"date":"2026-06-14","name":"Easy","workout":"30min"}`, `{"date":"2026-06-14","name":"Easy","workout":"40min"}`
	p.Call("save_workouts", `{"workouts":[%s]}`, evening)
	p.Call("save_workouts", `{"workouts":[%s,%s]}`, morning, evening)
	p.Call("get_calendar", `{}`).Want("workouts.0.workout", "40min", "workouts.1.workout", "30min")
}

func TestExportedWorkoutFollowsTheThresholdAndGarminsSDKReadsIt(t *testing.T) {
	p := apptest.New(t)
	p.Call("update_athlete", `{"vma_kmh":15}`)
	id := apptest.Parse(t, p.OK("workout", "10x400m at 90-100% VMA with 1 min recovery", "--date", "2026-06-16", "--json")).Text("workouts.0.id")
	p.Call("update_athlete", `{"vma_kmh":18}`)
	path := filepath.Join(t.TempDir(), "w.fit")
	if said := p.OK("export", "workout", id, "--out", path); !strings.Contains(said, "NewFiles") {
		t.Errorf("export says %q", said)
	}
	got, err := testkit.Node(t, "read-workout.mjs", path).CombinedOutput()
	want := "workout intact\n10x400m running generic 3\n0 active distance 400 speed 4.505 5\n1 recovery time 60 open\n2 repeat from 0 times 10\n"
	if err != nil || string(got) != want { // 3:42/km is the whole second nearest to 4.5 m/s
		t.Errorf("%v\n%s", err, got)
	}
	if result := p.Run("export", "workout", "nosuch", "--out", path); result.Code != 1 {
		t.Errorf("an unknown id: %+v", result)
	}

	path += ".ics"
	p.OK("export", "calendar", "--out", path)
	if file, err := os.ReadFile(path); err != nil || !strings.Contains(string(file), "DTSTART;VALUE=DATE:20260616\r\n") || !strings.Contains(string(file), "3:20-3:42/km") {
		t.Errorf("%v\n%s", err, file)
	}
}

func TestTerminalShowsWorkoutsAndTheCalendar(t *testing.T) {
	p := apptest.New(t)
	for _, c := range []struct{ args, want []string }{
		{[]string{"workout", "5x1km @ 4:00-4:10/km with 2min jog"}, []string{"  5 times:\n    Work: 1.00 km at 4:00-4:10/km (14.4-15.0 km/h)", "Nothing was saved"}},
		{[]string{"workout", "45min", "easy", "--date", "2026-06-13"}, []string{"on Sat 2026-06-13", "pacer export workout"}},
		{[]string{"calendar"}, []string{"Sat 2026-06-13  45min easy"}},
		{[]string{"today"}, []string{"45min easy"}},
		{[]string{"calendar", "delete", "--name", "45min easy"}, []string{"Took 1 workout off"}},
	} {
		got := p.OK(c.args...)
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("%v lacks %q:\n%s", c.args, want, got)
			}
		}
	}
}

func TestActivityShowsItsStepsAgainstThePlan(t *testing.T) {
	p := apptest.New(t)
	p.Import(testkit.Shared(t, "activities", "run-garmin-fenix5x-workout-1km-reps-stryd.fit"), testkit.Shared(t, "activities", "ride-indoor-garmin-edge530-workout-steps.fit"))
	p.Call("get_activity", `{"sport":"ride","include":["steps"]}`).
		Want("workout.method", "watch", "workout.completed_pct", "24", "steps.5.actual", "482", "steps.5.target.type", "power", "steps.47.outcome", "skipped")

	then := p.With("PACER_NOW", "2018-06-14T06:00:00Z")
	then.Call("get_activity", `{"sport":"run","include":["steps"]}`).Want("missing", `["steps"]`)
	id := then.Call("save_workouts", `{"workouts":[{"date":"2018-06-14","workout":"warm-up until lap, 6x(1km @ 4:15-4:35/km, 1min recovery), cool-down until lap"}]}`).Text("workouts.0.id")
	run := then.Call("get_activity", `{"sport":"run","include":["steps"]}`).Want("workout.id", id, "steps.3.done", "4:21/km", "steps.9.outcome", "skipped")
	then.Call("get_calendar", `{}`).Want("workouts.0.activity_id", run.Text("id"))
}

func TestAMissedWorkoutIsToldFromADoneOne(t *testing.T) {
	p := apptest.New(t)
	p.Call("save_workouts", `{"workouts":[{"date":"2026-06-09","workout":"10km @ 4:50-5:10/km"},{"date":"2026-06-10","workout":"10km"}]}`).Mentions("problems", "before today")
	p.Record(apptest.Outing{Start: "2026-06-09T07:00:00Z", DistanceM: 10000, TimeS: 3000})
	p.Call("get_calendar", `{"from":"2026-06-08","include":["activities"]}`).Want("workouts.0.missed", "null", "workouts.1.missed", "true", "activities.0.date", "2026-06-09")
	p.Call("get_activity", `{"include":["steps"]}`).Want("workout.compliance_pct", "100", "steps.0.actual", "300", "steps.0.in_range_s", "3000")
}
