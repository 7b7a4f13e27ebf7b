package app_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/testkit"
)

var _ = furnish(func(p *apptest.Pacer) []string {
	return []string{p.Import(p.File("hill.gpx", hillCourse(privateText))).Text("courses.0")}
}, nil)

// hillCourse runs 10 km due north: 4 flat, 2 up at 5%, 2 down at 5% and 2 flat.
func hillCourse(name string) []byte {
	const metresPerDegree = 111195.08
	text := `<gpx version="1.1"><rte><name>` + name + `</name>`
	for metres := 0.0; metres <= 10000; metres += 100 {
		text += fmt.Sprintf(`<rtept lat="%.7f" lon="5"><ele>%.1f</ele></rtept>`, 45+metres/metresPerDegree, 100+0.05*max(0, min(metres-4000, 8000-metres)))
	}
	return []byte(text + `</rte></gpx>`)
}

func TestACourseGivesEvenEffortSplitsThatCanBeSaved(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		p = regularRunner(p, 15)
		file := p.File("hill.gpx", hillCourse("Hill 10K"))
		id := p.Import(file).Want("added", "0").Text("courses.0")
		p.Import(file).Want("courses.0", id)
		p.Call("get_athlete", `{}`).Want("courses.0.name", "Hill 10K").Near("courses.0.distance_m", 10000, 1).Near("courses.0.ascent_m", 100, 1)
		p.Refuses("update_athlete", `{"goals":[{"distance":"10 km","course_id":"nothing"}]}`)
		p.Call("update_athlete", `{"goals":[{"distance":"10 km","date":"2026-03-22","course_id":%q}]}`, id)

		race := p.Call("predict_race", `{}`).Want("course.id", id)
		// Minetti's cost at 5% up is 4.685 J/kg/m against 3.6; the way down gains 12% at most.
		flatS := race.Number("splits.0.time_s")
		race.Near("splits.4.time_s", flatS*1.301, 2).Near("splits.6.time_s", flatS*0.88, 2).Near("time_s", flatS*(6+2*1.301+2*0.88), 10)
		race.Want("splits.9.elapsed", race.Text("time"))
		p.Call("save_workouts", `{"workouts":[{"date":"2026-03-22","workout":%q}]}`, race.Text("workout"))
		p.Call("get_calendar", `{}`).Near("workouts.0.distance_m", 10000, 1).Near("workouts.0.time_s", race.Number("time_s"), 10)

		p.Call("update_athlete", `{"units":"imperial"}`)
		race = p.Call("predict_race", `{"course_id":%q}`, id).Near("splits.0.distance_m", 1609.3, 0.1)
		p.Call("preview_workout", `{"workout":%q}`, race.Text("workout")).Near("time_s", race.Number("time_s"), 10)
	})
}

func TestRealCoursesAreKeptAndAreNoActivities(t *testing.T) {
	p := regularRunner(apptest.New(t), 15)
	for _, name := range []string{"course-garmin-connect.fit", "course-strava-route-no-times.gpx"} {
		id := p.Import(testkit.Shared(t, "activities/"+name)).Want("added", "0").Text("courses.0")
		race := p.Call("predict_race", `{"course_id":%q}`, id)
		t.Log(race.Text("course"), race.Text("finding"))
		p.Call("preview_workout", `{"workout":%q}`, race.Text("workout")).Near("distance_m", race.Number("distance_m"), 10)
	}
}

func TestRaceReadinessSaysWhatIsLacking(t *testing.T) {
	p := regularRunner(apptest.New(t), 15)
	// 34 of 51 km a week is 23 points, 13 of 27.2 km is 17, and five steady weeks of seven are 11.
	p.Call("predict_race", `{"distance":"marathon"}`).Want("readiness.score", "51").Mentions("readiness.lacking", "Volume", "Long run", "Fast work")
	if lacking := p.Call("predict_race", `{"distance":"10 km"}`).Text("readiness.lacking"); strings.Contains(lacking, "Long run") {
		t.Errorf("13 km is long enough for a 10K: %s", lacking)
	}
}

func TestFuellingFollowsThePlanTheRaceAndTheAthlete(t *testing.T) {
	p := regularRunner(apptest.New(t), 15)
	p.Call("get_fuelling", `{}`).Want("mode", "general", "missing.0", "weight")
	p.Refuses("get_fuelling", `{"mode":"race"}`)
	p.Call("update_athlete", `{"weight":"60 kg","constraints":[{"kind":"food_exclusion","text":"gluten"}]}`)
	long := startPlan(p, halfInTenWeeks).Find("workouts", "name", "Long run").Text("id")
	p.Call("get_fuelling", `{"mode":"plan"}`).Want("days.0.advice.0.topic", "rest_day", "days.6.workout", "Long run", "days.6.advice.1.carbs_g_per_h.high", "60")
	p.Call("get_fuelling", `{"workout_id":%q}`, long).Want("schedule.0.at", "20:00")
	race := p.Call("get_fuelling", `{"mode":"race"}`).Want("advice.0.carbs_g.low", "600", "advice.0.foods", `["rice","potatoes"]`, "advice.3.caffeine_mg", "180")
	race.Near("duration_s", p.Call("predict_race", `{}`).Number("time_s"), 1)

	p.Call("save_note", `{"kind":"fact","text":"I am pregnant"}`)
	p.OK("note", "--clear-flag")
	if advice := p.Call("get_fuelling", `{"mode":"race"}`).String(); strings.Contains(advice, "caffeine") {
		t.Errorf("caffeine in pregnancy: %s", advice)
	}
}

func TestACourseIsReportedAsKeptAndCanBeDeleted(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	file := p.File("hill.gpx", hillCourse("Hill 10K"))
	id := p.Import(file).Want("skipped", "[]").Text("courses.0")
	p.Call("update_athlete", `{"goals":[{"distance":"10 km","date":"2026-07-05","course_id":%q}]}`, id)
	p.OK("courses", "--remove", id)
	if left := p.Call("get_athlete", `{}`).Want("goals.0.distance_m", "10000"); left.Has("courses") || left.Has("goals.0.course_id") {
		t.Errorf("the course is still there: %s", left)
	}
	p.Import(file).Want("courses.0", id)
}

func TestRaceDayHasTheForecastOfTheCourse(t *testing.T) {
	t.Parallel()
	p, server := underSky(apptest.New(t), hotNorthWind)
	p.Record(threeK("2026-06-10", *singapore))
	id := p.Import(p.File("hill.gpx", hillCourse("Hill 10K"))).Text("courses.0")
	p.Call("update_athlete", `{"vma_kmh":15,"goals":[{"distance":"10 km","date":"2026-06-21","course_id":%q}]}`, id)
	p.Call("predict_race", `{}`).Mentions("notes", "start of the course").Near("forecast.temperature_c", 28, 0)
	if asked := server.Requests(); asked[len(asked)-1].Query().Get("latitude") != "45.00" {
		t.Errorf("the course starts at 45° north: %v", asked)
	}
}

func TestAPlansRacePaceIsThePrediction(t *testing.T) {
	t.Parallel()
	p := regularRunner(apptest.New(t), 15)
	workouts := wholePlan(p, `"type":"marathon","race_date":"2026-06-28"`)
	workouts[len(workouts)-1].Near("time_s", p.Call("predict_race", `{"distance":"marathon"}`).Number("time_s"), 25) // half a second a kilometre
	paces := p.Call("calculate_paces", `{}`)
	if easy, marathon := paces.Find("paces", "name", "easy"), paces.Find("paces", "name", "marathon"); easy.Number("fast_s_per_km") <= marathon.Number("slow_s_per_km") {
		t.Errorf("easy %s overlaps marathon %s", easy, marathon)
	}
}

func TestPacesQuoteTheVMAThatWorkoutsUse(t *testing.T) {
	t.Parallel()
	p := onDay(regularRunner(apptest.New(t), 15), 1)
	p.Call("save_activity", `{"sport":"run","date":"2026-03-03","distance":"5 km","time":"20:00","kind":"race"}`)
	// VDOT 49.8 goes with 1,647 m in six minutes.
	p.Call("calculate_paces", `{}`).Near("vdot", 49.8, 0.1).Near("vma_kmh", 15, 0).Mentions("notes", "16.5 km/h")
}
