package app_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
)

// coachOf lets a new athlete coach the first one, and returns the coach's terminal.
func coachOf(p *apptest.Pacer, rights ...string) *apptest.Pacer {
	p.OK("athlete", "add", "coach")
	p.OK(append([]string{"athlete", "share", "coach"}, rights...)...)
	return p.With("PACER_ATHLETE", "coach")
}

func TestACoachsWriteDoesNotAdvanceThePlanPastPrivatePain(t *testing.T) {
	t.Parallel()
	p := regularRunner(apptest.New(t), 15)
	startPlan(p, halfInTenWeeks)
	p = onDay(p, 6)
	p.Call("save_note", `{"pain":[{"place":"shin","score":7}]}`)
	const nextWeek = `{"from":"2026-03-09","to":"2026-03-14"}`
	p.Call("get_calendar", nextWeek).Want("workouts", "[]")

	coachOf(p, "--write").Call("update_athlete", `{"athlete":"me","gear":[{"name":"Racers"}]}`)
	p.Call("get_calendar", nextWeek).Want("workouts", "[]")
}

func TestSelfRatingsAreAsPrivateAsTheDiary(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	p.Import(p.File("days.csv", []byte("date,resting_hr,mood,injury\n2026-06-11,48,4,3\n")))
	const ratings = `{"athlete":"me","sql":"SELECT resting_hr, mood, injury FROM days"}`
	coach := coachOf(p, "--body")
	coach.Call("query_data", ratings).Want("rows.0.0", "48", "rows.0.1", "null", "rows.0.2", "null")
	p.OK("athlete", "share", "coach", "--diary")
	coach.Call("query_data", ratings).Want("rows.0.1", "4", "rows.0.2", "3")
}

func TestACoachCannotClearAFlagOfPrivateBodyData(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	p.Import(p.File("days.csv", []byte("date,systolic_mmhg,diastolic_mmhg\n2026-06-11,190,125\n")))
	p.Call("assess_readiness", `{}`).Want("verdict", "refer")
	coach := coachOf(p, "--write", "--diary")
	if err := coach.Refuses("save_note", `{"athlete":"me","clear_flag":true}`); err.Code != domain.Forbidden {
		t.Errorf("clearing every flag: %v", err)
	}
	own := coach.Call("save_note", `{"athlete":"me","text":"Chest pain"}`).Text("id")
	coach.Call("save_note", `{"athlete":"me","id":%q,"clear_flag":true}`, own).Mentions("cleared", "chest")
	p.Call("assess_readiness", `{}`).Want("verdict", "refer")
}

func TestTheAccountPageExportsEverything(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	p.Record(tenK)
	p.Call("save_note", `{"text":"Keep me"}`)
	archive := p.Serve().Browser("me").Get("/account/export.zip").Expect(http.StatusOK).Body

	elsewhere := apptest.New(t)
	elsewhere.Import(elsewhere.File("export.zip", []byte(archive)))
	elsewhere.Call("search_notes", `{}`).Want("notes.0.text", "Keep me")
	elsewhere.Call("list_activities", `{}`).Want("total", "1")
}

func TestWeatherIsSwitchedOnThePrivacyPage(t *testing.T) {
	t.Parallel()
	p, sky := underSky(apptest.New(t), hotNorthWind)
	server := p.Serve()
	browser := server.Browser("me")
	browser.Submit("/settings/privacy", "do", "switch", "weather", "off").Expect(http.StatusOK, `name="weather" value="on"`)
	p.Record(threeK("2026-03-01", *paris))
	if asked := sky.Requests(); len(asked) > 0 {
		t.Errorf("weather is off, yet: %v", asked)
	}
	browser.Submit("/settings/privacy", "do", "switch", "weather", "on").Expect(http.StatusOK, `name="weather" value="off"`)
	p.Call("get_athlete", `{}`).Want("services.weather", "on")

	server.Stop()
	readOnly := p.Serve("--read-only").Browser("me")
	if page := readOnly.Get("/settings/privacy").Expect(http.StatusOK); strings.Contains(page.Body, `name="weather"`) {
		t.Error("a read-only page offers the switch")
	}
	readOnly.Submit("/settings/privacy", "do", "switch", "weather", "off").Expect(http.StatusForbidden)
}

func TestACoachIsToldThatAdviceLacksTheDiaryAndLearnsNothingOfIt(t *testing.T) {
	t.Parallel()
	p := regularRunner(apptest.New(t), 15)
	p.Call("update_athlete", `{"weight":"61 kg"}`)
	p.Call("save_note", `{"kind":"fact","category":"nutrition","text":"Allergic to gluten"}`)
	startPlan(p, halfInTenWeeks)
	p.Call("save_note", `{"pain":[{"place":"shin","score":4}]}`)
	coach := coachOf(p)
	for tool, field := range map[string]string{"assess_readiness": "caveats", "get_today": "caveats", "preview_plan": "problems", "review_week": "problems"} {
		if reply := coach.Call(tool, `{"athlete":"me"}`).Mentions(field, "does not share their diary").String(); strings.Contains(reply, "4 in 10") {
			t.Errorf("%s tells of the pain: %s", tool, reply)
		}
	}
	advice := coach.Call("get_fuelling", `{"athlete":"me","duration":"3:00:00"}`).Mentions("missing", "weight").String()
	for _, private := range []string{"foods\"", "caffeine_mg", "weight_kg", "gluten"} {
		if strings.Contains(advice, private) {
			t.Errorf("fuelling shows %s: %s", private, advice)
		}
	}
}
