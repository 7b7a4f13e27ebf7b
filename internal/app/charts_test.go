package app_test

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app"
	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/ops/charts"
	"github.com/pacer-coach/pacer/internal/testkit"
	"github.com/pacer-coach/pacer/internal/training/trend"
)

// unworded finds a message's code, a value that a message lacks, or a number that is none.
var unworded = regexp.MustCompile(`\b(chart|trend|plan|surface)\.[a-z_]+\.?[a-z]|no value|NaN|Inf\b|-9223372`)

// everyChart draws each variant of each chart, with the arguments that more adds,
// and returns the replies by "chart" or "chart.metric". With PACER_TEST_SHOTS=FOLDER it keeps the pictures.
func everyChart(t *testing.T, p *apptest.Pacer, whose string, more func(chart string) string) map[string]apptest.JSON {
	t.Helper()
	replies, api := map[string]apptest.JSON{}, p.Serve().Client(p.Token())
	for _, name := range charts.Name("").Values() {
		for _, metric := range charts.Name(name).Switches() {
			key := strings.TrimSuffix(name+"."+metric, ".")
			response := api.Post("/api/v1/get_chart", fmt.Sprintf(`{"chart":%q,"metric":%q%s}`, name, metric, more(key))).Expect(http.StatusOK)
			reply := response.JSON()
			words, _, _ := strings.Cut(response.Body, `"png_base64"`)
			if reply.Text("finding") == "" || unworded.MatchString(words) || reply.Has("empty") == (len(reply.List("numbers")) > 0) {
				t.Errorf("%s of %s: %s", key, whose, words)
			}
			file, _ := base64.StdEncoding.DecodeString(reply.Text("png_base64"))
			if size, err := png.DecodeConfig(bytes.NewReader(file)); err != nil || size.Width != 1080 || len(file) > 100_000 {
				t.Errorf("%s of %s: a picture of %d bytes, %+v, %v", key, whose, len(file), size, err)
			}
			if folder := os.Getenv("PACER_TEST_SHOTS"); folder != "" {
				_ = os.WriteFile(filepath.Join(folder, whose+"-"+key+".png"), file, 0o600)
			}
			replies[key] = reply
		}
	}
	return replies
}

func asTheyAre(string) string { return "" }

func keyNumber(reply apptest.JSON, name string) apptest.JSON {
	return reply.Find("numbers", "name", name)
}

func TestEveryChartOfTheDemoAthlete(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	p.OK("demo", "--no-serve", "--json")
	latest := func(filter string) apptest.JSON { return p.Call("list_activities", filter).At("activities.0") }
	hilly, intervals := latest(`{"sport":"run"}`).Text("id"), latest(`{"query":"x 1000"}`)
	p.Call("update_athlete", `{"segments":[{"name":"The first hill","activity_id":%q,"from":"1 km","to":"3 km"}]}`, hilly)
	p.Call("save_workouts", `{"workouts":[{"date":%q,"workout":"2km warm-up, %sx(1km @ 4:15-4:30/km, 2min jog), cool-down until lap"}]}`, intervals.Text("date"), intervals.Text("name")[:1])
	p.Call("apply_plan", `{"draft":%q}`, p.Call("preview_plan", `{"type":"marathon","race_date":"2026-10-18"}`).Text("draft"))
	ride := latest(`{"sport":"ride"}`).Text("id")
	subjects := map[string]string{
		"workout_steps": intervals.Text("id"), "splits.laps": intervals.Text("id"), "peak_power": ride, "zones.power": ride, "decoupling": latest(`{"query":"Long run"}`).Text("id"),
		"swim_lengths": latest(`{"sport":"swim"}`).Text("id"), "strength_sets": latest(`{"sport":"strength"}`).Text("id"),
	}
	replies := everyChart(t, p, "demo", func(chart string) string {
		if subjects[chart] == "" {
			return ""
		}
		return fmt.Sprintf(`,"ids":[%q]`, subjects[chart])
	})
	for key, reply := range replies {
		// Her watch has no running power.
		if reply.Has("empty") != slices.Contains([]string{"power_curve.run", "critical_power.run"}, key) {
			t.Errorf("%s: %s", key, reply.Text("finding"))
		}
	}
	if names := charts.Name("").Values(); len(names) < 50 {
		t.Errorf("only %d charts", len(names))
	}

	t.Run("the tools give the same numbers", func(*testing.T) {
		load := p.Call("get_training_load", `{"include":["vertical"]}`)
		for _, name := range []string{"fitness", "fatigue", "form"} {
			keyNumber(replies["fitness"], name).Want("value", load.Text(name))
		}
		keyNumber(replies["acwr"], "rolling").Want("value", load.Text("acwr.rolling"))
		keyNumber(replies["ascent_acwr"], "ewma").Want("value", load.Text("ascent_acwr.ewma"))
		keyNumber(replies["weekly_distance"], "last_week_m").Want("value", load.Text("weeks.4.run_distance_m"))
		replies["polarization"].Want("finding", load.Text("intensity.finding"))
		for chart, topic := range map[string]string{"easy_pace": "easy_pace", "hr_vs_pace": "hr_vs_pace", "heat_effect": "heat_effect", "drift_trend": "drift", "stress_vs_load": "stress_vs_load"} {
			replies[chart].Want("finding", p.Call("get_trends", `{"metrics":[%q]}`, topic).Text("trends.0.finding"))
		}
		replies["compare"].Want("finding", p.Call("compare_activities", `{}`).Text("finding"))
		keyNumber(replies["decoupling"], "decoupling_pct").Want("value", p.Call("get_activity", `{"id":%q}`, subjects["decoupling"]).Text("decoupling_pct"))
	})

	t.Run("pages word them in another language and units", func(t *testing.T) {
		p.Call("update_athlete", `{"language":"de","units":"imperial"}`)
		visitor := p.With("PACER_LISTEN", "").Serve().Browser("")
		paths := []string{"/load", "/trends", "/recovery", "/dashboards", "/activities/" + hilly}
		for _, id := range subjects {
			paths = append(paths, "/activities/"+id)
		}
		for _, path := range paths {
			if body := visitor.Get(path).Expect(http.StatusOK, "<figure").Body; unworded.MatchString(strings.ReplaceAll(body, "chart.css", "")) {
				t.Errorf("%s shows %q", path, unworded.FindAllString(body, 5))
			}
		}
		visitor.Get("/activities/"+hilly).Expect(http.StatusOK, "Tempo (/mi)", "Höhe (ft)")
	})
}

func TestEveryChartOfOneRealFile(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	p.Import(testkit.Shared(t, "activities", "run-garmin-fenix5x-workout-1km-reps-stryd.fit"))
	p.Call("get_chart", `{"chart":"fitness"}`).Want("empty", "true").Mentions("finding", "14 Jun 2018")

	replies := everyChart(t, p.With("PACER_NOW", "2018-06-19T12:00:00Z"), "real", asTheyAre)
	for _, drawn := range []string{"fitness", "weekly_distance", "year_heatmap", "route.pace", "route.hr", "timeline", "elevation.grade", "splits.laps", "peak_power", "pace_curve"} {
		replies[drawn].Want("empty", "null")
	}
	replies["acwr"].Want("empty", "true").Mentions("finding", "weeks of training")
	replies["surfaces"].Want("empty", "true").Mentions("finding", "map of the region")
}

func TestEveryChartOfAnEmptyAccountSaysHowToGetItsData(t *testing.T) {
	t.Parallel()
	advice := regexp.MustCompile(`(?i)needs|connect|import|write one|preview one`)
	for key, reply := range everyChart(t, apptest.New(t), "empty", asTheyAre) {
		if !reply.Has("empty") || !advice.MatchString(reply.Text("finding")) {
			t.Errorf("%s: %s", key, reply.Text("finding"))
		}
	}
}

func TestTheChartsOfEveryRealRecordingAreDrawn(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	p.Run("import", testkit.Shared(t, "activities")) // some files are no activities
	activities, err := p.Store().Efforts(t.Context(), 0, 0)
	if err != nil || len(activities) < 60 {
		t.Fatalf("%d activities, %v", len(activities), err)
	}
	visitor := p.Serve().Browser("")
	for _, a := range activities {
		body := strings.ReplaceAll(visitor.Get("/activities/"+a.ID).Expect(http.StatusOK).Body, "chart.css", "")
		if unworded.MatchString(body) || len(body) > 1_500_000 {
			t.Errorf("the %s of %s shows %q in %d bytes", a.Sport, a.Date, unworded.FindAllString(body, 5), len(body))
		}
	}
}

func TestChartsCountWhatWasRecorded(t *testing.T) {
	p := apptest.New(t)
	p.Record(apptest.Outing{Start: "2026-05-26T07:00:00Z", DistanceM: 10000, TimeS: 3000}, apptest.Outing{Start: "2026-06-02T07:00:00Z", DistanceM: 15000, TimeS: 4800})
	p.Import(p.File("wellness.csv", []byte("date,resting_kcal,active_kcal,eaten_kcal\n2026-06-09,1500,700,2000\n2026-06-10,1500,300,\n")))
	p.Call("get_chart", `{"chart":"weekly_distance"}`).Mentions("finding", "15.00 km", "12.50 km over 2 weeks")
	p.Call("get_chart", `{"chart":"spike"}`).Mentions("finding", "2 Jun", "50% longer")
	p.Call("get_chart", `{"chart":"energy_balance"}`).Mentions("finding", "2000 kcal a day", "-200 kcal")
	p.Call("get_chart", `{"chart":"splits","to":"2026-05-26"}`).Mentions("finding", "number 1, at 5:00/km", "5:00/km")
	p.Call("update_athlete", `{"threshold_pace":"4:30/km"}`)
	p.Call("get_chart", `{"chart":"workout_profile","workout":"10min easy, 4x(5min @ 4:20/km, 2min jog)"}`).Mentions("finding", "20 min").Want("numbers.0.text", "38 min")
	preview := p.Call("preview_plan", `{"type":"return"}`)
	keyNumber(p.Call("get_chart", `{"chart":"plan_weeks","draft":%q}`, preview.Text("draft")), "weeks").Want("value", preview.Text("plan.week_count"))

	for arguments, want := range map[string]string{
		`{"chart":"route","metric":"colour"}`: "pace, hr, surface", `{"chart":"route","ids":["nobody"]}`: "nobody", `{"chart":"plan_weeks","draft":"x"}`: "not a draft",
		`{"chart":"hrv","from":"2026-06-10","to":"2026-06-01"}`: "is after", `{"chart":"hrv","from":"2031-01-01"}`: "future", `{"chart":"workout_profile","workout":"10m warm-up"}`: "10m",
	} {
		if refusal := p.Refuses("get_chart", arguments); !strings.Contains(refusal.Message, want) {
			t.Errorf("%s: %s", arguments, refusal.Message)
		}
	}
}

func TestAModelGetsAChartAsAnImageAndNotAsText(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	p.Record(tenK)
	result := overMCP(t, p, `[{"name":"get_chart","arguments":{"chart":"timeline"}}]`, "--no-pages").At("results.0")
	result.Want("content.1.type", "image", "content.1.mimeType", "image/png", "structuredContent.png_base64", "null").Mentions("content.0.text", "145 bpm")
	if text, image := result.Text("content.0.text"), result.Text("content.1.data"); len(text) > 1000 || image != p.Call("get_chart", `{"chart":"timeline"}`).Text("png_base64") {
		t.Errorf("an image of %d bytes, unlike that of pacer call, with the text %s", len(image), text)
	}
}

// The names of the charts take much of the list's room.
func TestTheToolListFitsForACoachToo(t *testing.T) {
	p := apptest.New(t)
	size := len(p.Serve().Client(p.Token()).Post("/mcp", listTools).Expect(http.StatusOK, "get_chart").Body)
	for _, operation := range app.Operations() {
		plain, _ := json.Marshal(operation.InputSchema())
		coaching, _ := json.Marshal(operation.CoachSchema())
		if !operation.PersonOnly {
			size += len(coaching) - len(plain)
		}
	}
	if t.Logf("%d bytes", size); size > 32_000 {
		t.Fail()
	}
}

func TestEveryTrendHasAChart(t *testing.T) {
	renamed := map[string]string{"decoupling": "decoupling_trend", "drift": "drift_trend", "volume": "volume_trend", "climbing": "climbing_speed"}
	for _, topic := range trend.Topic("").Values() {
		if !slices.Contains(charts.Name("").Values(), cmp.Or(renamed[topic], topic)) {
			t.Errorf("the trend %s has no chart", topic)
		}
	}
}

func TestChartListIsCurrent(t *testing.T) {
	const heading = "## The charts\n"
	held, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", "charts.md"))
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	written, _, _ := strings.Cut(string(held), heading)
	page.WriteString(written + heading + "\n`make docs` writes this list. Weeks is the default period, beside the present week.\n")
	for _, group := range charts.Groups(locale.Printer{}) {
		fmt.Fprintf(&page, "\n| %s | Shows | Weeks | `metric` |\n|---|---|---|---|\n", group.Heading)
		for _, name := range group.Names {
			fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", name, name.Title(locale.Printer{}), strings.TrimPrefix(fmt.Sprint(name.Weeks()), "0"), strings.Join(name.Metrics(), ", "))
		}
	}
	testkit.Golden(t, "docs/charts.md", page.String())
}

// BenchmarkChartsOverYears draws the pages of lists and trends, to set ten years of history beside one.
func BenchmarkChartsOverYears(b *testing.B) {
	for _, years := range []string{"1", "10"} {
		p := apptest.New(b)
		p.OK("demo", "--no-serve", "--json", "--years", years)
		visitor := p.Serve().Browser("")
		for _, page := range []string{"load", "trends", "recovery"} {
			b.Run(page+"/years="+years, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					visitor.Get("/" + page).Expect(http.StatusOK)
				}
			})
		}
	}
}
