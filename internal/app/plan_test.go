package app_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

var _ = furnish(func(p *apptest.Pacer) []string {
	draft := p.Call("preview_plan", `{"type":"return","from":"2026-09-07"}`).Text("draft")
	return []string{draft, p.Call("apply_plan", `{"draft":%q}`, draft).Text("workouts.0.id")}
}, map[string][]string{"apply_plan": {`{"draft":"DRAFT"}`}})

// planMonday is the first day of the plans in these tests.
var planMonday = domain.NewDate(2026, time.March, 2)

// onDay is the installation on the evening of a day, counted from planMonday.
func onDay(p *apptest.Pacer, days int) *apptest.Pacer {
	return p.With("PACER_NOW", planMonday.AddDays(days).String()+"T20:00:00Z")
}

// regularRunner has run 34 km a week on four days for five weeks. It is planMonday.
func regularRunner(p *apptest.Pacer, vmaKmh float64) *apptest.Pacer {
	p = onDay(p, 0)
	var files []string
	for week := -5; week < 0; week++ {
		for day, km := range []float64{0, 8, 0, 8, 0, 5, 13} {
			if km > 0 {
				files = append(files, p.File("run.tcx", lapsTCX(planMonday.AddDays(7*week+day).String(), [2]float64{360 * km, 1000 * km})))
			}
		}
	}
	p.Call("update_athlete", `{"time_zone":"UTC","units":"metric"}`)
	p.Import(files...)
	if vmaKmh > 0 {
		p.Call("update_athlete", `{"vma_kmh":%g,"effective_from":"2026-02-20"}`, vmaKmh)
	}
	return p
}

const halfInTenWeeks = `{"type":"half","race_date":"2026-05-10","runs_per_week":4}`

func startPlan(p *apptest.Pacer, arguments string) apptest.JSON {
	return p.Call("apply_plan", `{"draft":%q}`, p.Call("preview_plan", arguments).Want("feasible", "true").Text("draft"))
}

func wantRefusal(t *testing.T, err *domain.Error, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(err.Message, text) {
			t.Errorf("the refusal does not say %q: %s", text, err.Message)
		}
	}
}

func TestAPreviewSavesNothingAndOnlyItsDraftApplies(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		p = regularRunner(p, 15)
		before := storetest.Dump(t, p.Config(), 1)
		preview := p.Call("preview_plan", halfInTenWeeks).Want("feasible", "true", "problems", "[]", "plan.week_count", "10")
		preview.Mentions("projection.finding", "projection")
		storetest.SameRows(t, storetest.Dump(t, p.Config(), 1), before)

		p.Call("update_athlete", `{"vma_kmh":16}`)
		wantRefusal(t, p.Refuses("apply_plan", `{"draft":%q}`, preview.Text("draft")), "stale")
		wantRefusal(t, p.Refuses("apply_plan", `{"draft":"go"}`), "not a draft")

		draft := p.Call("preview_plan", halfInTenWeeks).Text("draft")
		first := p.Call("apply_plan", `{"draft":%q}`, draft).Want("sent_through", "2026-03-08")
		p.Call("apply_plan", `{"draft":%q}`, draft).Want("workouts", first.Text("workouts"))
		calendar := p.Call("get_calendar", `{}`).Want("races.0.date", "2026-05-10", "plan.weeks.9.phase", "taper")
		if got := len(calendar.List("workouts")); got != 4 {
			t.Errorf("the calendar holds %d workouts, want the first week's 4", got)
		}

		p.Refuses("stop_plan", `{}`)
		p.Call("save_workouts", `{"workouts":[{"date":"2026-03-04","workout":"3x(10 squat, 30s plank)"}]}`)
		p.OK("plan", "stop")
		if left := onDay(p, 7); len(p.Call("get_calendar", `{}`).List("workouts")) != 1 || left.Run("plan").Code != 1 {
			t.Error("stopping must remove the plan's workouts, keep the athlete's own and send no more")
		}
	})
}

func TestPitfallF1StatedLimitsAreKept(t *testing.T) {
	p := regularRunner(apptest.New(t), 15)
	p.Call("update_athlete", `{"constraints":[{"kind":"days_off","days":["sun"]},{"kind":"time_limit","days":["sat"],"max_time":"2 h"}]}`)
	wantRefusal(t, p.Refuses("save_workouts", `{"workouts":[{"date":"2026-03-03","workout":"30min easy"},{"date":"2026-03-08","workout":"30min easy"}]}`), "Sun 2026-03-08", "cannot train")
	wantRefusal(t, p.Refuses("save_workouts", `{"workouts":[{"date":"2026-03-07","workout":"2h15 easy"}]}`), "you said you have 2 h")
	p.Call("get_calendar", `{}`).Want("workouts", "[]")
	for _, w := range wholePlan(p, `"type":"half","race_date":"2026-05-09","runs_per_week":4`) {
		if w.Text("kind") != "race" && (strings.HasPrefix(w.Text("weekday"), "Sun") || w.Number("time_s") > 7200) {
			t.Errorf("the plan breaks a limit: %s", w)
		}
	}
}

// wholePlan pages through every workout, and checks each week's total on the way.
func wholePlan(p *apptest.Pacer, arguments string) (workouts []apptest.JSON) {
	for cursor := ""; ; {
		page := p.Call("preview_plan", `{%s,"detail":"all","cursor":%q}`, arguments, cursor).Want("feasible", "true")
		for _, week := range page.List("weeks") {
			var metres float64
			for _, w := range week.List("workouts") {
				metres, workouts = metres+w.Number("distance_m"), append(workouts, w)
			}
			week.Near("distance_m", metres, 1)
		}
		if !page.Has("next_cursor") {
			return workouts
		}
		cursor = page.Text("next_cursor")
	}
}

func TestPitfallF2TotalsComeFromTheSteps(t *testing.T) {
	p := regularRunner(apptest.New(t), 15)
	p.Call("preview_plan", `{"workouts":[{"date":"2026-03-03","name":"Easy 5 km","workout":"3x4km easy"},{"date":"2026-03-05","name":"A week of 10 km","workout":"9km easy"}]}`).
		Want("weeks.0.distance_m", "21000")
	workouts := wholePlan(p, `"type":"half","race_date":"2026-07-19","runs_per_week":4`)
	if len(workouts) != 80 {
		t.Errorf("20 weeks of 4 runs came to %d workouts", len(workouts))
	}
	for _, w := range workouts[60:] {
		p.Call("preview_workout", `{"workout":%q}`, w.Text("workout")).Near("distance_m", w.Number("distance_m"), 1).Near("time_s", w.Number("time_s"), 1)
	}
}

const someIntervals = "15min warm-up, 5x400m at 95% VMA with 1 min recovery, 10min cool-down"

func TestPitfallF3ARaceAheadKeepsTodayEasy(t *testing.T) {
	p := onDay(regularRunner(apptest.New(t), 15), 1)
	p.Call("update_athlete", `{"goals":[{"date":"2026-03-05","distance":"5 km","priority":"B"},{"date":"2026-04-12","distance":"10 km"}]}`)
	p.Call("preview_plan", `{"workouts":[{"date":"2026-03-03","workout":%q}]}`, someIntervals).Want("feasible", "false", "problems.0.rule", "P10")
	week := p.Call("preview_plan", `{"from":"2026-03-03"}`).Want("plan.type", "10k", "weeks.0.workouts.0.date", "2026-03-03", "weeks.0.workouts.0.hard", "false")
	week.Find("weeks.0.workouts", "date", "2026-03-05").Want("kind", "race")
}

func TestWithinAPlanAnErrorNeedsTheAthletesOverride(t *testing.T) {
	p := regularRunner(apptest.New(t), 15)
	besideLongRun := fmt.Sprintf(`"workouts":[{"date":"2026-03-07","workout":%q},{"date":"2026-03-06","workout":%[1]q}]`, someIntervals)
	saved := p.Call("save_workouts", "{"+besideLongRun+"}")
	saved.Find("problems", "rule", "P7").Want("severity", "warning")
	p.Call("delete_workouts", `{"from":"2026-03-06","to":"2026-03-07"}`)

	tuesday := startPlan(p, halfInTenWeeks).Text("workouts.0.id")
	move := fmt.Sprintf(`"workouts":[{"id":%q,"date":"2026-03-02"}]`, tuesday) // the day after Sunday's run, which was not hard
	p.Call("save_workouts", "{"+move+"}")
	move = strings.Replace(move, "03-02", "03-07", 1)
	wantRefusal(t, p.Refuses("save_workouts", "{"+move+"}"), "both hard days", "P7")
	p.Refuses("save_workouts", "{"+move+`,"override":{"rules":["P4"],"reason":"club run"}}`)
	p.Refuses("save_workouts", "{"+move+`,"override":{"rules":["P7"],"reason":" "}}`)
	p.Call("save_workouts", "{"+move+`,"override":{"rules":["P7"],"reason":"club run"}}`).Want("workouts.0.date", "2026-03-07")
}

func TestARedFlagRefusesHardWorkAndPlans(t *testing.T) {
	p := regularRunner(apptest.New(t), 15)
	p.Call("save_note", `{"text":"Chest pain on the last hill"}`)
	hard := fmt.Sprintf(`"workouts":[{"date":"2026-03-04","workout":%q}]`, someIntervals)
	wantRefusal(t, p.Refuses("save_workouts", "{"+hard+`,"override":{"rules":["red_flag"],"reason":"I feel fine"}}`), "red flag", "cannot be overridden")
	p.Call("save_workouts", `{"workouts":[{"date":"2026-03-04","workout":"20min easy"}]}`).Find("problems", "rule", "red_flag")
	p.Call("preview_plan", halfInTenWeeks).Want("feasible", "false", "problems.0.rule", "red_flag").Mentions("alternatives", "clinician")
	p.OK("note", "--clear-flag")
	p.Call("save_workouts", "{"+hard+"}")
}

func TestBadPlanRequestsGetAWayForward(t *testing.T) {
	p, newcomer := regularRunner(apptest.New(t), 15), onDay(apptest.New(t), 0)
	for _, c := range []struct {
		who            *apptest.Pacer
		arguments, why string
	}{
		{p, `{"type":"10k","race_date":"2025-05-10"}`, "in the past"},
		{p, `{"type":"10k","race_date":"2026-03-03"}`, "too close"},
		{p, `{"type":"10k","race_date":"2026-05-10","runs_per_week":4,"days":["tue","thu","sun"]}`, "leave 3"},
		{p, `{"type":"marathon","race_date":"2026-05-24"}`, "16"},
		{newcomer, `{"type":"half","race_date":"2026-05-10"}`, "No run is recorded"},
	} {
		declined := c.who.Call("preview_plan", c.arguments).Want("feasible", "false", "weeks", "[]").Mentions("problems", c.why)
		c.who.Call("preview_plan", declined.Text("alternatives.0.arguments")).Want("feasible", "true")
	}
	p.Call("preview_plan", `{"type":"half","race_date":"2026-05-10","target_time":"1:10:00"}`).Want("feasible", "true", "problems.0.rule", "P14")
}

func TestDaysAndRaceDateChangeMidway(t *testing.T) {
	p := regularRunner(apptest.New(t), 15)
	startPlan(p, halfInTenWeeks)
	liveWeek(p, 0, func(apptest.JSON) bool { return true })
	p = onDay(p, 7)
	startPlan(p, `{"days":["mon","wed","fri","sat"],"long_run_day":"sat"}`).Want("plan.from", "2026-03-02", "workouts.1.weekday", "Wed", "workouts.3.name", "Long run")
	startPlan(p, `{"race_date":"2026-05-30"}`).Want("plan.to", "2026-05-30", "workouts.3.weekday", "Sat")
	calendar := p.Call("get_calendar", `{}`).Want("races.0.date", "2026-05-30")
	if len(calendar.List("races")) != 1 || len(calendar.List("workouts")) != 4 {
		t.Errorf("the old goal or week is still there: %s", calendar)
	}
}

func TestAPlanForAnotherRaceLeavesTheOldGoal(t *testing.T) {
	p := regularRunner(apptest.New(t), 15)
	startPlan(p, halfInTenWeeks)
	startPlan(p, `{"type":"10k","race_date":"2026-04-26"}`)
	p.Call("get_athlete", `{}`).Want("goals.0.distance_m", "10000", "goals.1.date", "2026-05-10")
}

func TestTheSixMinuteTestSetsThePaces(t *testing.T) {
	p := regularRunner(apptest.New(t), 0)
	test := startPlan(p, halfInTenWeeks).Find("workouts", "name", "6-minute test")
	onDay(p, 3).Import(p.File("test.tcx", lapsTCX(test.Text("date"), [2]float64{900, 2400}, [2]float64{360, 1500}, [2]float64{600, 1600})))
	onDay(p, 3).Call("preview_workout", `{"workout":"1km at 100% VMA"}`).Near("time_s", 240, 1) // 1,500 m in 6 minutes is 15 km/h
}

// lapsTCX is a run of laps, each its seconds and metres at an even speed.
func lapsTCX(date string, laps ...[2]float64) []byte {
	start, _ := time.Parse(time.DateOnly, date)
	at := func(seconds float64) string {
		return start.Add(7*time.Hour + time.Duration(seconds)*time.Second).Format(time.RFC3339)
	}
	text := `<TrainingCenterDatabase xmlns="http://www.garmin.com/xmlschemas/TrainingCenterDatabase/v2"><Activities><Activity Sport="Running"><Id>` + at(0) + `</Id>`
	var seconds, metres float64
	for _, lap := range laps {
		text += fmt.Sprintf(`<Lap StartTime=%q><TotalTimeSeconds>%g</TotalTimeSeconds><DistanceMeters>%g</DistanceMeters><Track>`, at(seconds), lap[0], lap[1])
		for s := 0.0; s < lap[0]; s += 10 {
			text += fmt.Sprintf(`<Trackpoint><Time>%s</Time><DistanceMeters>%.1f</DistanceMeters></Trackpoint>`, at(seconds+s), metres+s*lap[1]/lap[0])
		}
		text, seconds, metres = text+`</Track></Lap>`, seconds+lap[0], metres+lap[1]
	}
	return []byte(text + `</Activity></Activities></TrainingCenterDatabase>`)
}

func weekOnCalendar(p *apptest.Pacer, week int) []apptest.JSON {
	return onDay(p, 7*week).Call("get_calendar", `{"to":%q}`, planMonday.AddDays(7*week+6)).List("workouts")
}

// liveWeek runs the workouts that the athlete cares to, and brings them in on
// Sunday evening. It returns the metres run, and those of the longest run.
func liveWeek(p *apptest.Pacer, week int, does func(apptest.JSON) bool) (metres, longest float64) {
	var files []string
	for _, w := range weekOnCalendar(p, week) {
		if does(w) {
			files = append(files, p.File("run.tcx", lapsTCX(w.Text("date"), [2]float64{w.Number("time_s"), w.Number("distance_m")})))
			metres, longest = metres+w.Number("distance_m"), max(longest, w.Number("distance_m"))
		}
	}
	if sunday := onDay(p, 7*week+6); metres > 0 {
		sunday.Import(files...)
	} else {
		sunday.OK("plan")
	}
	return metres, longest
}

func TestWholePlansLivedWeekByWeek(t *testing.T) {
	always := func(int, int) bool { return true }
	for name, life := range map[string]struct {
		does    func(week, count int) bool
		happens func(p *apptest.Pacer, week int)
		// says is in the review of that week.
		week int
		says string
	}{
		"diligent":       {does: always, week: 3, says: "moves on"},
		"misses a third": {does: func(_, count int) bool { return count%3 != 0 }, week: 0, says: "dropped"},
		"ill in week 5": {does: func(week, _ int) bool { return week != 4 }, week: 4, says: "have been ill", happens: func(p *apptest.Pacer, week int) {
			for day := 1; day < 6 && week == 4; day += 2 {
				onDay(p, 7*week+day).Call("save_note", `{"text":"Fever and body aches"}`)
			}
		}},
		"gets faster": {does: always, week: 2, says: "new result", happens: func(p *apptest.Pacer, week int) {
			if week == 2 {
				onDay(p, 19).Call("update_athlete", `{"race_results":[{"date":"2026-03-21","distance":"5 km","time":"20:00"}]}`)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			p := regularRunner(apptest.New(t), 15)
			garmin := connectDestination(p, domain.SourceGarmin)
			startPlan(p, halfInTenWeeks)
			weeks, longs, count := []float64{34000, 34000, 34000, 34000}, []float64{13000, 13000, 13000, 13000}, 0
			for week := range 10 {
				checkSentWeek(t, p, garmin, week, weeks, longs)
				if life.happens != nil {
					life.happens(p, week)
				}
				metres, longest := liveWeek(p, week, func(apptest.JSON) bool { count++; return life.does(week, count) })
				weeks, longs = append(weeks, metres), append(longs, longest)
				// Every other week is reviewed; the rest go out by themselves.
				if monday := onDay(p, 7*week+7); week < 9 && (week%2 == 0 || week == life.week) {
					review := monday.Call("review_week", `{}`)
					if monday.Call("apply_plan", `{"draft":%q}`, review.Text("draft")); week == life.week {
						review.Mentions("changes", life.says)
					}
				}
			}
			t.Logf("weeks %.0f, longest %.0f", weeks[4:], longs[4:])
		})
	}
}

// checkSentWeek holds a week against Garmin's calendar, the checker, and plain arithmetic on what was run.
func checkSentWeek(t *testing.T, p *apptest.Pacer, garmin *destination, week int, weeks, longs []float64) {
	t.Helper()
	p = onDay(p, 7*week)
	var days, items []string
	for _, w := range p.Call("get_calendar", `{"from":"2026-03-02"}`).List("workouts") {
		days = append(days, w.Want("delivery.state", "sent").Text("date"))
	}
	held := garmin.Days()
	for i := range held {
		held[i] = held[i][:len(time.DateOnly)]
	}
	if slices.Sort(held); !slices.Equal(held, days) || days[len(days)-1] > planMonday.AddDays(7*week+6).String() {
		t.Errorf("week %d: Garmin holds %v, the calendar %v", week+1, held, days)
	}
	var metres, longest float64
	for _, w := range weekOnCalendar(p, week) {
		items = append(items, fmt.Sprintf(`{"id":%q,"date":%q,"name":%q,"workout":%q}`, w.Text("id"), w.Text("date"), w.Text("name"), w.Text("workout")))
		if w.Text("date") != "2026-05-10" {
			metres, longest = metres+w.Number("distance_m"), math.Max(longest, w.Number("distance_m"))
		}
	}
	if checked := p.Call("preview_plan", `{"workouts":[%s]}`, strings.Join(items, ",")); checked.Text("feasible") != "true" {
		t.Errorf("week %d: %s", week+1, checked.Text("problems"))
	}
	highest, longestBefore := slices.Max(weeks[len(weeks)-3:]), slices.Max(longs[len(longs)-4:])
	if metres == 0 || metres > max(1.1*highest, highest+3000) || longest > max(1.1*longestBefore, longestBefore+1000) {
		t.Errorf("week %d holds %.0f m, the longest %.0f, after %.0f and %.0f", week+1, metres, longest, weeks, longs)
	}
}

func TestALateSyncUndoesARepeatedWeek(t *testing.T) {
	p := regularRunner(apptest.New(t), 15)
	startPlan(p, halfInTenWeeks)
	if shown := onDay(p, 7).OK("plan"); !strings.Contains(shown, "does not move on") {
		t.Errorf("a week with no runs was not repeated:\n%s", shown)
	}
	for _, w := range weekOnCalendar(p, 0) {
		onDay(p, 7).Call("save_activity", `{"sport":"run","date":%q,"distance":"%.0f m","time":"%.0f s"}`, w.Text("date"), w.Number("distance_m"), w.Number("time_s"))
	}
	if shown := onDay(p, 7).OK("plan"); strings.Contains(shown, "does not move on") {
		t.Errorf("the week is still a repeat:\n%s", shown)
	}
}

func TestAReviewNeedsNoPlan(t *testing.T) {
	p := regularRunner(apptest.New(t), 15)
	review := p.Call("review_week", `{}`).Want("from", "2026-02-23", "done.distance_m", "34000", "next_week.start", "2026-03-02", "workouts.0.status", "extra")
	p.Call("apply_plan", `{"draft":%q}`, review.Text("draft")).Want("plan.to", "2026-03-08")
	onDay(apptest.New(t), 0).Call("review_week", `{}`).Want("done.runs", "0")
}

func TestTheWorkerWritesTheNextWeekWithNoChat(t *testing.T) {
	p := regularRunner(apptest.New(t), 15)
	startPlan(p, halfInTenWeeks)
	serveMCP(t, onDay(p, 6))
	for deadline := time.Now().Add(time.Minute); len(weekOnCalendar(p, 1)) == 0; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("on Sunday evening the next week is still empty")
		}
	}
}

func TestIllnessInMidweekClearsTheWatchAtOnce(t *testing.T) {
	t.Parallel()
	p := regularRunner(apptest.New(t), 15)
	garmin := connectDestination(p, domain.SourceGarmin)
	startPlan(p, halfInTenWeeks)
	p = onDay(p, 2)
	p.Call("save_note", `{"text":"Fever and body aches"}`)
	// Two clear days, then three easy ones: nothing before Saturday, and nothing hard this week.
	left := p.Call("get_calendar", `{"to":"2026-03-08"}`).List("workouts")
	for _, w := range left {
		if w.Text("date") < "2026-03-07" || w.Text("name") != "Easy run" {
			t.Errorf("still planned: %s", w)
		}
	}
	if held := garmin.Days(); len(left) == 0 || len(held) != len(left)+1 { // Tuesday's stays
		t.Errorf("Garmin holds %v, for %d workouts to come", held, len(left))
	}
	onDay(p, 6).Call("review_week", `{}`).Want("load", "0")
	journal, err := p.Store().JournalBefore(t.Context(), 0, 1)
	if err != nil || journal[0].Operation != "advance_plan" || journal[0].Actor != "pacer" {
		t.Errorf("the last change is %+v, error %v", journal, err)
	}
}

func TestATrailPlanShowsItsClimbing(t *testing.T) {
	t.Parallel()
	p := regularRunner(apptest.New(t), 15)
	p.Call("preview_plan", `{"type":"trail","distance":"18 km","ascent":"2000 ft"}`).Mentions("weeks.4.totals", "of climbing")
	p.Call("preview_plan", `{"type":"trail","distance":"18 km"}`).Mentions("problems", "ascent")
}
