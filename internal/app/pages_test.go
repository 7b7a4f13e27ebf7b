package app_test

import (
	"bytes"
	"html"
	"mime/multipart"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app"
	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/osm"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/provider/geofabrik/geofabriktest"
)

// pagePaths lists the pages from the route table, so that a new one is tried without being listed.
// Those of one activity or workout are left out when its id is "".
func pagePaths(activity, workout string) (paths []string) {
	fill := strings.NewReplacer("{$}", "", "/activities/{id}", "/activities/"+activity, "/workouts/{id}", "/workouts/"+workout)
	for _, route := range app.Routes() {
		pattern, isGet := strings.CutPrefix(route.Pattern, "GET ")
		path := fill.Replace(pattern)
		isPage := isGet && route.Access == wire.Session && !strings.ContainsAny(path, "{.") && !strings.HasPrefix(path, "/oauth/") && strings.Count(path, "/") < 3
		if isPage && path != "/start" && (path == "/" || !strings.HasSuffix(path, "/")) {
			paths = append(paths, path)
		}
	}
	return paths
}

var (
	unseenMarkup = regexp.MustCompile(`(?s)<(code|pre|textarea|datalist)[ >].*?</(code|pre|textarea|datalist)>|<[^>]*>`)
	// programmersWords are message codes, tool names, commands and what a template prints for a missing value.
	programmersWords = regexp.MustCompile("\\b(ui|chart|page)\\.[a-z_]+|\\b(get|list|save|update|preview|apply|sync)_[a-z]+|`pacer |<no value>|NaN|%!")
)

func shownText(page apptest.Response) string {
	return html.UnescapeString(unseenMarkup.ReplaceAllString(page.Body, " "))
}

func wantPlainWords(t *testing.T, page apptest.Response) {
	t.Helper()
	if found := programmersWords.FindAllString(shownText(page), 3); found != nil {
		t.Errorf("%s shows %q", page.What, found)
	}
}

func TestPagesSpeakPlainlyWithNoDataAndWithOneRun(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		browser := p.Serve().Browser("me")
		for _, path := range pagePaths("", "") {
			if page := browser.Get(path); path != "/activities/compare" {
				wantPlainWords(t, page.Expect(http.StatusOK))
			}
		}
		for _, path := range []string{"/load", "/trends", "/recovery", "/activities"} {
			browser.Get(path).Expect(http.StatusOK, `<a `+map[bool]string{false: `class="button" `}[path == "/activities"]+`href="/sources">`)
		}

		p.Record(tenK)
		workout := p.Call("save_workouts", `{"workouts":[{"date":"2026-06-12","workout":"3x(10min @ threshold, 5min easy)"}]}`).Text("workouts.0.id")
		wantPlainWords(t, browser.Get("/workouts?workout=20min+at+90%25+FTP").Expect(http.StatusOK, "needs your threshold power"))
		for _, path := range pagePaths(p.Call("get_activity", `{}`).Text("id"), workout) {
			if page := browser.Get(path); page.Status >= http.StatusInternalServerError {
				t.Errorf("%s: %d", path, page.Status)
			} else {
				wantPlainWords(t, page)
			}
		}
	})
}

func TestPagesFollowLanguageAndUnits(t *testing.T) {
	t.Parallel()
	server, activity, workout := furnishedDemo(t)
	browser := server.Client("")
	browser.Get(server.SetupLink + "x").Expect(http.StatusUnauthorized)
	browser.Get(server.SetupLink).Expect(http.StatusSeeOther)
	browser.Get("/settings")
	browser.Submit("/sources", "do", "intervals", "key", "k").Expect(http.StatusConflict, "simulated athlete")
	server.Client(server.Token()).Do(http.MethodPost, "/api/v1/import", string(tenK.FIT(t))).Expect(http.StatusConflict)
	english := regexp.MustCompile(`\b(the|your|and|with)\b`)
	// Stored names stay in the language that they were written in.
	athletesOwn := strings.NewReplacer("by the canal", "", "Hills and canal", "", "Over the pass", "", "with strides", "")
	for language, saved := range map[string]string{"fr": "Enregistré", "de": "Gespeichert", "es": "Guardado"} {
		browser.Submit("/settings", "do", "profile", "language", language, "units", "imperial").Expect(http.StatusOK, saved, `lang="`+language+`"`)
		paths := pagePaths(activity, workout)
		if language != "fr" { // what is worded through messages in one language is so in all
			paths = paths[:1]
		}
		for _, path := range paths {
			page := browser.Get(path).Expect(http.StatusOK)
			wantPlainWords(t, page)
			page.Body = regexp.MustCompile(`(?s)class="written">.*?</`).ReplaceAllString(page.Body, "></")
			text := athletesOwn.Replace(shownText(page))
			if at := english.FindStringIndex(text); at != nil && path != "/journal" { // which quotes the diary
				t.Errorf("%s in %s: %.80q", path, language, text[max(at[0]-20, 0):])
			}
			if metric := regexp.MustCompile(`\d:\d\d/km|\d,\d+ km\b[^/]|\d °C`).FindString(text); metric != "" {
				t.Errorf("%s in miles: %q", path, metric)
			}
		}
	}
}

func TestAFormKeepsWhatWasTypedAndMarksTheField(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	browser := p.Serve().Browser("me")
	marked := func(page apptest.Response, name, value string) {
		t.Helper()
		if got := page.Find(`name="([\w.]+)"[^>]*aria-invalid`); got != name || page.Find(`name="`+name+`" value="([^"]*)"[^>]*aria-invalid`) != value {
			t.Errorf("%s marks %q, want %s with %q: %s", page.What, got, name, value, page.Find(`class="problem"[^>]*>([^<]*)`))
		}
	}
	thresholds := func(pace, vma string) apptest.Response {
		return browser.Submit("/settings", "do", "thresholds", "threshold_pace", pace, "threshold_pace:unit", "/km", "vma_kmh", vma)
	}
	marked(thresholds("quick", "15,5").Expect(http.StatusBadRequest, `name="vma_kmh" value="15,5"`), "threshold_pace", "quick")
	marked(thresholds("4:30", "55").Expect(http.StatusBadRequest, `name="threshold_pace" value="4:30"`), "vma_kmh", "55")
	p.Call("get_athlete", `{}`).Want("thresholds.0", "null")
	for typed, seconds := range map[string]string{"4:30": "270", "4'35": "275", "4’40": "280", "7:15/mi": "270.3"} {
		thresholds(typed, "15,5").Expect(http.StatusOK, "15.5 km/h")
		p.Call("get_athlete", `{}`).Find("thresholds", "kind", "threshold_pace").Near("value_s_per_km", apptest.Parse(t, `{"s":`+seconds+`}`).Number("s"), 0.5)
	}

	browser.Get("/plan?do=preview&race_date=2026-10-04").Expect(http.StatusBadRequest, `class="refusal">Choose a kind of plan`)
	goal := []string{"do", "goal", "goals.name", "Spring", "goals.date", "2026-10-04", "goals.distance:unit", "km", "goals.distance"}
	marked(browser.Submit("/diary/goals", append(goal, "far")...).Expect(http.StatusBadRequest, `value="Spring"`), "goals.distance", "far")
	browser.Submit("/diary/goals", append(goal, "12,5")...).Expect(http.StatusOK, "12.50 km")
	marked(browser.Get("/calculators?do=paces&distance=10&distance:unit=km&time=soon"), "time", "soon")
	// Daniels' table gives VDOT 51.9 for 10 km in 40:00.
	browser.Get("/calculators?do=paces&distance=10&distance:unit=km&time=40:00&time:unit=min").Expect(http.StatusOK, "VDOT 51.9")
	browser.Get("/calculators?do=paces&distance=21,1&distance:unit=km&time=1:35").Expect(http.StatusOK, "1:35:00")
	browser.Get("/calculators?do=paces&distance=1500+m&time=5:30").Expect(http.StatusOK, "3:40/km")
	for _, refused := range []apptest.Response{
		browser.Submit("/diary", "do", "note"), browser.Submit("/activities", "do", "add", "date", "2027-01-01", "time", "45:00"),
		browser.Submit("/settings", "do", "thresholds", "max_hr", "150", "threshold_hr", "180"),
	} {
		if problem := refused.Find(`class="problem"[^>]*>([^<]*)`); problem == "" || strings.ContainsAny(problem, "_{") {
			t.Errorf("%s says %q", refused.What, problem)
		}
	}
	browser.Get("/plan?do=preview&race_date=2026-10-04").Expect(http.StatusOK, `value="10k" checked`) // the goal's
	browser.Submit("/settings", "do", "thresholds", "vma_kmh", "10", "vma_kmh:unit", "mph").Expect(http.StatusOK, "16.1 km/h")
	browser.Do(http.MethodGet, "/setings", "", "Accept", "text/html,*/*").Expect(http.StatusNotFound, "no page at this address", `href="/settings"`)
	browser.Get("/calculators?do=countdown&race_date=2026-08-21").Expect(http.StatusOK, "70 days")
	browser.Submit("/workouts", "do", "edit", "workouts.workout", "10m warm-up", "workouts.name", "Mine").Expect(http.StatusBadRequest, `aria-invalid="true">10m warm-up<`, `value="Mine"`)
}

func TestPeoplesTextStaysTextOnEveryPage(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x>"'{{.}}`
	p := apptest.New(t)
	p.Import(p.File("<img src=x>.fit", tenK.FIT(t)))
	activity := p.Call("get_activity", `{}`).Text("id")
	p.Call("save_activity", `{"id":%q,"name":%q}`, activity, markup)
	p.Call("save_note", `{"text":%q,"date":"2026-06-11","pain":[{"place":%[1]q,"score":2}]}`, markup)
	p.Call("save_note", `{"text":%q,"kind":"fact"}`, markup)
	p.Call("update_athlete", `{"goals":[{"name":%q,"date":"2026-06-28","distance":"10 km"}],"gear":[{"name":%[1]q}],"segments":[{"name":%[1]q,"activity_id":%q,"to":"1 km"}]}`, markup, activity)
	workout := p.Call("save_workouts", `{"workouts":[{"date":"2026-06-12","name":%q,"workout":"20min easy \"<img src=x>\""}]}`, markup).Text("workouts.0.id")
	browser, shown := p.Serve().Browser("me"), 0
	for _, path := range pagePaths(activity, workout) {
		page := browser.Get(path)
		if shown += min(strings.Count(page.Body, "&lt;img src=x&gt;"), 1); strings.Contains(page.Body, "<img src=x") {
			t.Errorf("%s holds the markup", path)
		}
	}
	if shown < 10 {
		t.Errorf("only %d pages show the text", shown)
	}
}

func TestMemoryIsReadCorrectedAndDeleted(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	browser := p.Serve().Browser("me")
	browser.Submit("/diary", "do", "note", "text", "Chest pain on the stairs", "stress", "4", "pain.place", "knee", "pain.score", "2,5", "symptoms", "").
		Expect(http.StatusOK, `role="alert"`, "stress 4 of 5")
	note := p.Call("search_notes", `{}`).Want("notes.0.pain.0.score", "2.5").Text("notes.0.id")
	browser.Submit("/diary", "do", "clear", "id", note).Expect(http.StatusOK)
	p.Call("get_today", `{}`).Want("warnings.0.sign", "null")

	browser.Get("/diary").Expect(http.StatusOK, `name="pain.score" value="2.5"`)
	browser.Submit("/diary", "do", "note", "id", note, "pain.place", "knee", "pain.score", "1").Expect(http.StatusOK, "knee: pain 1 of 10")
	browser.Get("/journal").Expect(http.StatusOK, "<strong>Note</strong> · changed: Chest pain on the stairs <small>Fri 12 Jun 2026", "<code>pain</code>")

	fact := p.Call("save_note", `{"kind":"fact","text":"Hates hills"}`).Text("id")
	browser.Submit("/diary/memory", "do", "note", "id", fact, "text", "Likes hills", "text:was", "Hates hills").Expect(http.StatusOK, "Likes hills")
	browser.Submit("/diary/memory", "do", "forget", "id", fact).Expect(http.StatusOK)
	p.Call("search_notes", `{"kind":"fact"}`).Want("notes.0", "null")

	browser.Submit("/diary/goals", "do", "constraint", "constraints.kind", "time_limit", "constraints.max_time", "45", "constraints.max_time:unit", "min",
		"constraints.days", "tue", "constraints.days", "tue").Expect(http.StatusOK, "45 min")
	limit := p.Call("get_athlete", `{}`).Want("constraints.0.days.0", "tue").Text("constraints.0.id")
	browser.Submit("/diary/goals", "do", "remove", "constraints.id", limit, "constraints.remove", "true").Expect(http.StatusOK)
	p.Call("get_athlete", `{}`).Want("constraints", "null")
}

func TestAnActivityIsFoundCorrectedAndRemovedOnItsPage(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	p.Record(tenK, apptest.Outing{Start: "2026-06-09T07:00:00+02:00", Sport: domain.Ride, DistanceM: 30000, TimeS: 3600})
	id := p.Call("get_activity", `{"sport":"run"}`).Text("id")
	browser, page := p.Serve().Browser("me"), "/activities/"+id
	browser.Get("/activities").Expect(http.StatusOK, "2 activities · 40.00 km")
	browser.Get("/activities?do=search&min_distance=15&min_distance:unit=km").Expect(http.StatusOK, "1 activity · 30.00 km")

	browser.Submit(page, "do", "correct", "name", "Bridges", "sport", "run", "sport:was", "run", "distance", "").Expect(http.StatusOK, "<h1>Bridges")
	p.Call("get_activity", `{"id":%q}`, id).Want("flags.0", "null")
	browser.Submit(page, "do", "correct", "distance", "10,5", "distance:unit", "km").Expect(http.StatusOK, "10.50 km")
	browser.Get("/journal").Expect(http.StatusOK, "<strong>Activity</strong> · changed: Bridges <small>Thu 11 Jun 2026", "<code>distance_m</code></td><td><code></code></td><td><code>10500")
	browser.Get(page+"/file/gpx").Expect(http.StatusOK, "<trkpt")

	undo := browser.Submit(page, "do", "remove").Expect(http.StatusSeeOther).Header.Get("Location")
	browser.Get(undo).Expect(http.StatusOK, "1 activity ·", "Undo")
	browser.Submit("/activities", "do", "restore", "id", id).Expect(http.StatusSeeOther)
	p.Call("list_activities", `{}`).Want("total", "2", "activities.0.name", "Bridges")
}

// sendFile posts a form of pairs of a field and its value, and a file.
func sendFile(t *testing.T, browser *apptest.Client, path, name string, content []byte, pairs ...string) apptest.Response {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	_ = form.WriteField("csrf", browser.CSRF)
	file, _ := form.CreateFormFile("file", name)
	_, _ = file.Write(content)
	for i := 0; i+1 < len(pairs); i += 2 {
		_ = form.WriteField(pairs[i], pairs[i+1])
	}
	if err := form.Close(); err != nil {
		t.Fatal(err)
	}
	return browser.Do(http.MethodPost, path, body.String(), "Content-Type", form.FormDataContentType())
}

func TestAnUploadReportsProgressAndSettlesATable(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	browser := p.Serve().Browser("me")
	browser.Header.Set("Accept", "application/x-ndjson")
	log := []byte("date,distance,time\n03/04/2026,5,45:00\n")
	sendFile(t, browser, "/import", "log.csv", log).Expect(http.StatusOK, "could not be read")
	sendFile(t, browser, "/import", "log.csv", log, "units", "imperial", "date_order", "mdy").Expect(http.StatusOK, `"percent":100`, `"ended":true`, "1 activity added")
	p.Call("get_activity", `{}`).Want("date", "2026-03-04").Near("distance_m", 8046.7, 0.1)
	sendFile(t, browser, "/import", "Morning run.fit", tenK.FIT(t)).Expect(http.StatusOK)
	p.Call("get_activity", `{"include":["quality"]}`).Want("quality.origins.0.file", "Morning run.fit")
}

func TestAMapIsAddedByNameOrByUpload(t *testing.T) {
	t.Parallel()
	const page = "/settings/privacy"
	extract := osm.Encode(northRoad(*paris))
	p := apptest.New(t).With("PACER_GEOFABRIK_URL", geofabriktest.Start(t, extract))
	p.Record(threeK("2026-06-10", *paris))
	p.OK("athlete", "add", "member")
	server := p.Serve()
	owner, member := server.Browser("me"), server.Browser("member")
	member.Submit(page, "do", "fetch-map", "id", "rhone-alpes").Expect(http.StatusForbidden)

	owner.Submit(page, "do", "find-map", "region", "Atlantis").Expect(http.StatusNotFound, `value="Atlantis"`)
	owner.Submit(page, "do", "find-map", "region", "rhone alpes").Expect(http.StatusOK, "Rhône-Alpes")
	owner.Submit(page, "do", "fetch-map", "id", "elsewhere").Expect(http.StatusNotFound)
	owner.Submit(page, "do", "fetch-map", "id", "france").Expect(http.StatusServiceUnavailable, "404")
	id := owner.Submit(page, "do", "fetch-map", "id", "rhone-alpes").Expect(http.StatusOK, "rhone-alpes-latest.osm.pbf is added").
		Find(`value="remove-map"><input type="hidden" name="id" value="(\w+)"`)
	p.Call("get_activity", `{"include":["terrain"]}`).Near("terrain.matched_m", 3000, 30)

	owner.Submit(page, "do", "remove-map", "id", id).Expect(http.StatusOK, "Deleted")
	sendFile(t, owner, page+"/map", "cut.osm.pbf", extract[:len(extract)/2]).Expect(http.StatusBadRequest, "cut.osm.pbf was not added")
	sendFile(t, owner, page+"/map", "mine.osm.pbf", extract).Expect(http.StatusOK, "mine.osm.pbf is added")
}

func TestTheClubPageShowsWhatEachAthleteShares(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	p.OK("athlete", "add", "member")
	member := p.With("PACER_ATHLETE", "member")
	member.With("PACER_NOW", "2026-06-01T12:00:00Z").Call("save_workouts", `{"workouts":[{"date":"2026-06-09","workout":"40min easy"},{"date":"2026-06-11","workout":"10km easy"}]}`)
	member.Record(tenK)
	member.Call("save_note", `{"text":"Chest pain"}`)
	member.OK("athlete", "share", "me")
	page := p.Serve().Browser("me").Get("/club").Expect(http.StatusOK, "1 has a warning", "See a clinician", "1 of 2", "10.00 km")
	if strings.Contains(strings.ToLower(page.Body), "chest") {
		t.Error("the page tells of a private diary")
	}
}
