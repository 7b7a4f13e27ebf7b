package app_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/app/apptest/browser"
	"github.com/pacer-coach/pacer/internal/provider/garmin/garmintest"
	"github.com/pacer-coach/pacer/internal/testkit"
)

func TestAFirstVisitWithRealFilesReachesAnAnswerInThreeScreens(t *testing.T) {
	t.Parallel()
	p := apptest.New(t).With("PACER_NOW", "2026-05-14T12:00:00Z")
	server := p.Serve()
	tab := browser.Start(t, server.URL)

	tab.Go(server.SetupLink)
	tab.Inspect("welcome")
	tab.Choose("[name=units]", "metric")
	tab.Type("[name=password]", apptest.Password)
	tab.Follow("main form button")

	tab.See("h1", "Bring your running")
	tab.Inspect("start")
	files := []string{p.File("<b>notes.fit", []byte("no FIT file"))}
	for _, name := range []string{"run-garmin-fr965-2026-intervals-power-dynamics.fit", "strength-garmin-fr965-sets.fit", "swim-pool-apple-watch.fit"} {
		files = append(files, testkit.Shared(t, "activities", name))
	}
	tab.Leave(func() { tab.Drop(files[:3]...) })
	tab.See("#told", "2 activities added", "1 file could not be read")
	tab.See("#told .warn", "<b>notes.fit")
	tab.Inspect("today-files")
	tab.Go("/sources")
	tab.Leave(func() { tab.Upload("[type=file]", files[3]) })
	tab.Go("/")

	// The watch's own totals: 11,232.7 m in 4,488 s at 143 bpm.
	tab.See("#last-run", "11.23 km", "1:14:48", "143 bpm")
	for sport, table := range map[string]string{"run": "Splits", "strength": "Repetitions", "swim": "Lengths"} {
		tab.Go("/activities/" + p.Call("get_activity", `{"sport":%q}`, sport).Text("id"))
		tab.See("main", table)
		tab.Inspect("activity-" + sport)
	}
}

func TestAFirstVisitSignsInToGarminWithACode(t *testing.T) {
	t.Parallel()
	l := linkFakes(apptest.New(t))
	l.garmin.Edit(func() { l.garmin.Code = "246810" })
	l.addRun(1, "Easy")
	tab := browser.SignIn(l.Serve(), "")

	tab.Click("#garmin-sign-in > summary")
	tab.Type("[name=email]", garmintest.Email)
	tab.Type("[name=password]", garmintest.Password)
	tab.Follow("#garmin-sign-in button")
	tab.Type("[name=code]", "000000")
	tab.Follow("form:has([name=code]) button")
	tab.See(".problem", "code")
	tab.Type("[name=code]", "246810")
	tab.Follow("form:has([name=code]) button")

	tab.See("#last-run", "Easy", "5:00/km")
	tab.See("#readiness", "7 h 30 min", "61 ms")
	tab.See("#sync", "Garmin sign-in")
}

func TestASentenceIsEditedAndReachesGarmin(t *testing.T) {
	t.Parallel()
	l := linkFakes(apptest.New(t), "garmin")
	tab := browser.SignIn(l.Serve(), "")
	tab.Go("/workouts")

	tab.Type("textarea", "10min warm-up, 5x(1km @ 0:40/km")
	tab.Until(`document.querySelector("textarea[aria-invalid=true]") && document.getElementById("workout-problem").innerText`)
	tab.Type("textarea", "10min warm-up, 5x(1km @ 4:30/km, 2min jog)")
	tab.See("#preview", "5 ×", "Recovery: 2 min")
	tab.Until(`document.querySelector("#preview svg") && !document.querySelector("#preview.stale")`)

	tab.Type(`.repeat > .cells [name="row.length"]`, "6")
	tab.Type(`.repeat .step [name="row.how"]`, "4'00-4'10")
	tab.Click(`.buttons [data-add=step]`)
	tab.Choose(`#rows > ol > li:last-child select`, "cooldown")
	tab.Until(`document.querySelector("textarea").value === "10min warm-up, 6x(1km @ 4:00-4:10/km, 2min jog), 5min cool-down"`)
	tab.Type(`[name="workouts.name"]`, "Six <i>fast</i>")
	tab.Choose(`[name="workouts.date"]`, "2026-06-16")
	tab.Inspect("workouts-edited")
	tab.Follow("#send")

	tab.See("h1", "Six <i>fast</i>")
	tab.See("#delivery", "read back the same")
	tab.Inspect("workout")
	wantDays := func(want string) {
		t.Helper()
		if days := l.garmin.Calendar.Days(); !slices.Equal(days, []string{want + " Six <i>fast</i>"}) {
			t.Fatalf("Garmin has %q, want it on %s", days, want)
		}
	}
	wantDays("2026-06-16")
	steps := l.garmin.Calendar.Workouts()[0].Segments[0].Steps
	fast := steps[1].Steps[0]
	// 4:10 and 4:00 a kilometre are 4.0 and 4.167 m/s.
	if len(steps) != 3 || *steps[1].Iterations != 6 || math.Abs(min(*fast.One, *fast.Two)-4) > 0.01 || math.Abs(max(*fast.One, *fast.Two)-4.167) > 0.01 {
		t.Errorf("Garmin has %d steps, %d repeats, at %v to %v m/s", len(steps), *steps[1].Iterations, *fast.One, *fast.Two)
	}

	tab.Go("/calendar")
	tab.Leave(func() { tab.Drag("[data-workout]", `[data-date="2026-06-18"]`) })
	wantDays("2026-06-18")
	tab.Leave(func() { tab.Press("[data-workout]", kb.ArrowDown+kb.ArrowLeft+kb.Enter) })
	tab.See(`[data-date="2026-06-24"]`, "Six <i>fast</i>", "Sent")
	wantDays("2026-06-24")
}

func TestThePlanFormLeadsToAFirstWeek(t *testing.T) {
	t.Parallel()
	l := linkFakes(regularRunner(apptest.New(t), 15), "garmin")
	tab := browser.SignIn(l.Serve(), "")
	tab.Go("/plan")
	tab.Click("[name=type][value=half]")
	tab.Choose("[name=race_date]", "2026-03-15")
	tab.Follow(".guided > button")
	tab.See("#offers", "What would work")
	tab.Inspect("plan-declined")

	tab.Choose("[name=race_date]", "2026-05-10")
	tab.Choose("[name=runs_per_week]", "4")
	tab.Follow(".guided > button")
	tab.See(".lead", "Half-marathon plan: 10 weeks of 4 runs")
	tab.Inspect("plan-preview")
	if days := l.garmin.Calendar.Days(); len(days) > 0 {
		t.Fatalf("a preview sent %q", days)
	}

	tab.Follow("#go")
	tab.See(".week", "Week 1", "Long run")
	if days := l.garmin.Calendar.Days(); len(days) != 4 || days[3] != "2026-03-08 Long run" {
		t.Fatalf("Garmin has %q", days)
	}

	// Tuesday's fast workout, moved to the day before the long run.
	tab.Go("/calendar")
	tab.Leave(func() {
		tab.Press(`[data-date="2026-03-03"] [data-workout]`, strings.Repeat(kb.ArrowRight, 4)+kb.Enter)
	})
	tab.See(".problem", "both hard days")
	tab.Type(`[name="override.reason"]`, "club run")
	tab.Follow("#move button")
	tab.See("#told", "is now on Sat 7 Mar")

	tab.Go("/plan")
	tab.Click("#stop > summary")
	tab.Follow("#stop button")
	tab.See("#told", "The plan is stopped")
	if days := l.garmin.Calendar.Days(); len(days) > 0 {
		t.Errorf("Garmin still has %q", days)
	}
}

// furnishedDemo serves the demo athlete with a plan, a workout, shoes and a club.
func furnishedDemo(t *testing.T) (server *apptest.Server, activity, workout string) {
	t.Helper()
	p := apptest.New(t)
	server = p.ServeDemo()
	goal := p.Call("get_today", `{}`).Text("goals.0.id")
	workout = startPlan(p, fmt.Sprintf(`{"goal_id":%q}`, goal)).Text("workouts.0.id")
	p.Call("update_athlete", `{"gear":[{"name":"Road shoes","since":"2026-03-01","default":true}]}`)
	return server, p.Call("get_activity", `{"sport":"run"}`).Text("id"), workout
}

func TestEveryPageIsSoundInABrowser(t *testing.T) {
	t.Parallel()
	server, activity, workout := furnishedDemo(t)
	server.OK("athlete", "add", "member")
	server.With("PACER_ATHLETE", "member").Record(tenK)
	server.OK("athlete", "share", "me", "--athlete", "member")
	tab := browser.Start(t, server.URL)
	tab.Go("/sign-in")
	tab.Inspect("sign-in")
	tab.Go(server.SetupLink)
	for _, path := range pagePaths(activity, workout) {
		tab.Go(path)
		if problem := tab.Text("#told .problem"); problem != "" {
			t.Errorf("%s: %s", path, problem)
		}
		tab.Inspect("page" + strings.NewReplacer("/", "-", activity, "id", workout, "id").Replace(path))
	}
}
