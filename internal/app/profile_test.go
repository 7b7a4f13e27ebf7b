package app_test

import (
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/race"
)

var _ = furnish(func(p *apptest.Pacer) []string {
	saved := p.Call("update_athlete", `{"gear":[{"name":%q}],"race_results":[{"name":%[1]q,"date":"2020-05-01","distance":"5 km","time":"20:00"}]}`, privateText)
	return []string{saved.Text("gear.0.id"), saved.Text("races.0.id")}
}, nil)

func TestTheProfileThatTheHistoryShows(t *testing.T) {
	p := apptest.New(t)
	p.Call("update_athlete", `{"gear":[{"name":"Old","default":true,"since":"2026-04-01","distance":"750 km"},{"name":"New","default":true,"since":"2026-06-01"},{"name":"Spikes"}]}`)
	// Six weeks of 8 km on Tuesdays and 12 km on Sundays, from 28 April to 7 June.
	for week := range 6 {
		tuesday := domain.NewDate(2026, 4, 28).AddDays(7 * week)
		p.Call("save_activity", `{"sport":"run","date":%q,"distance":"8 km","time":"48:00"}`, tuesday)
		p.Call("save_activity", `{"sport":"run","date":%q,"distance":"12 km","time":"75:00"}`, tuesday.AddDays(5))
	}
	p.Record(tenK)
	p.Call("save_activity", `{"id":%q,"gear":["spikes"]}`, p.Call("get_activity", `{}`).Text("id"))

	// Since 14 May: three Tuesdays, four Sundays and the 10 km.
	got := p.Call("get_athlete", `{}`).Want("training.distance_30_days_m", "82000", "training.longest_run_90_days_m", "12000", "training.usual_days", `["tue","sun"]`,
		"gear.0.distance_m", "850000", "gear.1.distance_m", "20000", "gear.1.warning", "null", "gear.2.distance_m", "10000").Mentions("gear.0.warning", "800 km")
	got.Find("personal_bests", "distance_m", "5000").Near("time_s", 1500, 1).Want("date", "2026-06-11")
}

func TestARecentRaceResultSetsThePacesAndAnOldOneDoesNot(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		p.Call("update_athlete", `{"race_results":[{"date":"2015-05-01","distance":"10 km","time":"35:00"}]}`).Want("thresholds", "[]")
		// 41:21 is VDOT 50 in Daniels' table, whose threshold pace is 4:15/km.
		saved := p.Call("update_athlete", `{"race_results":[{"name":"City 10K","date":"2026-06-07","distance":"10 km","time":"41:21"}]}`)
		saved.Find("thresholds", "kind", "threshold_pace").Want("origin", "race", "text", "4:15/km", "from", "2026-06-07")
		p.Call("predict_race", `{"distance":"10 km"}`).Near("time_s", 2481, 1).Mentions("basis", "41:21")
		p.Call("get_athlete", `{}`).Want("races.0.name", "City 10K", "personal_bests.0.time", "35:00")

		p.Call("update_athlete", `{"race_results":[{"id":%q,"remove":true}]}`, saved.Text("races.0.id")).Want("thresholds", "[]")
		p.Refuses("update_athlete", `{"race_results":[{"date":"2026-06-07","distance":"10 km","time":"5:00"}]}`)
	})
}

func TestPacesThatAPlanAdoptedOutliveAChangeOfRaceResults(t *testing.T) {
	p := apptest.New(t)
	must(t, p.Store().Write(t.Context(), func(tx *store.Tx) error {
		return tx.PutThreshold(t.Context(), race.Result{DistanceM: 10_000, TimeS: 2481}.Thresholds(syncDay.AddDays(-5))[0])
	}))
	p.Call("update_athlete", `{"race_results":[{"date":"2015-05-01","distance":"10 km","time":"35:00"}]}`).
		Find("thresholds", "kind", "threshold_pace").Want("text", "4:15/km") // Daniels, for 41:21
}

func TestDoubtfulThresholdsAreSaidToBeSo(t *testing.T) {
	p := apptest.New(t)
	p.Record(tenK)
	p.Call("update_athlete", `{"threshold_pace":"4:30/km"}`)
	const workout = `{"date":"2026-10-01","workout":"20min @ threshold"}`
	p.Call("preview_workout", `{"workout":"20min @ threshold"}`).Want("notices", "null")
	// Daniels' table: 72 days or more without running leave 80%.
	later := p.With("PACER_NOW", "2026-09-30T12:00:00Z")
	later.Call("preview_workout", `{"workout":"20min @ threshold"}`).Mentions("notices.0", "110 days", "20%")
	later.Call("preview_workout", `{"workout":"20min @ 4:30/km"}`).Want("notices", "null")
	later.Call("save_workouts", `{"workouts":[%s]}`, workout).Mentions("problems", "110 days")

	p.Call("update_athlete", `{"threshold_hr":219}`).Mentions("changes", "not below your maximum")
}
