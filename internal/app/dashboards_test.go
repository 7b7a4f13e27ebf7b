package app_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/app/apptest/browser"
	"github.com/pacer-coach/pacer/internal/store/storetest"
	"github.com/pacer-coach/pacer/internal/testkit"
)

var _ = furnish(func(p *apptest.Pacer) []string {
	return []string{p.Call("save_dashboard", `{"name":%q,"panels":[{"chart":"sleep"}]}`, privateText).Text("id")}
}, map[string][]string{
	"get_chart":      {`{"chart":"timeline"}`, `{"chart":"daily_steps"}`, `{"chart":"workout_profile"}`},
	"save_dashboard": {`{"name":"mine","panels":[{"chart":"timeline"}]}`},
})

func TestADashboardIsPatchedPanelByPanel(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		const first = `{"name":"Spring","panels":[{"chart":"fitness"},{"chart":"hrv","weeks":4},{"sql":"SELECT date, avg_hr FROM activities","title":"Pulse"}]}`
		saved := p.Call("save_dashboard", first)
		id, before := saved.Text("id"), storetest.Dump(t, p.Config(), 1)
		p.Call("save_dashboard", first).Want("id", id, "panels", saved.Text("panels"))
		for arguments, want := range map[string]string{
			`{"panels":[{"chart":"hrv"}]}`:                                          "name",
			`{"name":"Spring","panels":[{"chart":"sleep"},{"chart":"pie"}]}`:        `no chart "pie"`,
			`{"name":"Spring","panels":[{"sql":"SELECT nothing FROM activities"}]}`: "nothing",
			`{"name":"Spring","panels":[{"sql":"SELECT 1","chart":"hrv"}]}`:         "either",
			`{"name":"Spring","panels":[{"id":"gone","remove":true}]}`:              "no panel",
			`{"id":"gone","name":"Summer"}`:                                         "no such dashboard",
		} {
			if refusal := p.Refuses("save_dashboard", arguments); !strings.Contains(refusal.Message, want) {
				t.Errorf("%s: %s", arguments, refusal.Message)
			}
		}
		storetest.SameRows(t, storetest.Dump(t, p.Config(), 1), before)

		p.Call("save_dashboard", `{"id":%q,"name":"Summer","panels":[{"id":%q,"position":1},{"id":%q,"remove":true},{"id":%q,"weeks":9}]}`,
			id, saved.Text("panels.2.id"), saved.Text("panels.0.id"), saved.Text("panels.1.id"))
		p.Call("get_athlete", `{}`).At("dashboards.0").Want("name", "Summer", "panels.0.title", "Pulse", "panels.1.chart", "hrv", "panels.1.weeks", "9", "panels.2", "null")
		p.Call("save_dashboard", `{"id":%q,"remove":true}`, id).Want("removed", "true")
		p.Call("get_athlete", `{}`).Want("dashboards", "null")
	})
}

const markup = `<img src=x onerror="window.hacked=1">`

func TestAQueryPanelTakesTheFormOfItsRows(t *testing.T) {
	p := apptest.New(t)
	p.Record(tenK, apptest.Outing{Start: "2026-05-02T07:00:00Z", DistanceM: 15000, TimeS: 4800})
	visitor := p.Serve().Browser("")
	for sql, want := range map[string]string{
		`SELECT date, distance_m FROM activities`:                          ">May</text>|>4 May</text>",
		`SELECT count(*) AS runs, 2.50 AS half FROM activities`:            "<td>2</td><td>2.5</td>",
		`SELECT '` + markup + `', 120 UNION ALL SELECT 'other', 3`:         ">&lt;img src=x",
		`SELECT date FROM activities WHERE 0`:                              "finds no rows",
		`SELECT 1, 1e308 UNION ALL SELECT NULL, -1e308`:                    "<td>1e&#43;308</td>",
		`SELECT '0001-01-01', NULL UNION ALL SELECT '9999-12-31', -0.0001`: "<svg",
	} {
		id := p.Call("save_dashboard", `{"name":"SQL","panels":[{"sql":%q}]}`, sql).Text("id")
		page := visitor.Get("/dashboards/" + id).Expect(http.StatusOK)
		if page.Find("(" + want + ")"); strings.Contains(page.Body, markup) || strings.Contains(page.Body, "NaN") {
			t.Errorf("%s is not shown as it is", sql)
		}
		p.Call("save_dashboard", `{"id":%q,"remove":true}`, id)
	}
}

// pointAt moves the mouse to a share of an element's width and height, after the given buttons' events.
func pointAt(tab *browser.Tab, selector string, across, down float64, then ...input.DispatchMouseEventType) {
	at := browser.Eval[[2]float64](tab, fmt.Sprintf(`{
		const box = document.querySelector(%q).getBoundingClientRect();
		[box.left + box.width * %g, box.top + box.height * %g];
	}`, selector, across, down))
	browser.Run(tab, "move the mouse", chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at[0], at[1]))
	for _, event := range then {
		browser.Run(tab, "use the button", chromedp.MouseEvent(event, at[0], at[1], chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}
}

func needsBundle(t *testing.T, server *apptest.Server) {
	t.Helper()
	if server.Client("").Get("/static/bundle/figures.js").Status != http.StatusOK {
		testkit.Missing(t, "the chart bundle is not built: run make")
	}
}

func TestChartsAndMapShareACursor(t *testing.T) {
	t.Parallel()
	var referer atomic.Value
	tiles := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		referer.Store(r.Referer())
		w.Header().Set("Content-Type", "image/svg+xml")
		_, _ = fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg"/>`)
	}))
	defer tiles.Close()
	p := apptest.New(t).With("PACER_TILES_URL", tiles.URL+"/{z}/{x}/{y}.png")
	p.Record(tenK) // due north, at 5:00/km
	server := p.Serve()
	needsBundle(t, server)
	tab, page := browser.SignIn(server, ""), "/activities/"+p.Call("get_activity", `{}`).Text("id")
	p.Call("update_athlete", `{"units":"metric"}`) // the first visit takes the browser's
	tab.Go(page)
	const route, timeline = "[data-chart=route] .stage", "[data-chart=timeline] .stage"
	browser.Eval[bool](tab, `document.querySelector("[data-chart=route] .picture").scrollIntoView(), true`)
	tab.Until(fmt.Sprintf(`document.querySelector("%s path") && document.querySelector("%s canvas")`, route, timeline))

	runnerTop := func(across float64) float64 {
		pointAt(tab, timeline, across, 0.15)
		tab.See(timeline+" .tip", "5:00/km", "145 bpm")
		return browser.Eval[float64](tab, `document.querySelector(".runner").getBoundingClientRect().top`)
	}
	if early, late := runnerTop(0.2), runnerTop(0.9); late > early-100 {
		t.Errorf("the runner went from %g to %g px, which is not north", early, late)
	}
	pointAt(tab, route, 0.5, 0.5)
	tab.Until(fmt.Sprintf(`/^2[45]:\d\d/.test(document.querySelector("%s .tip")?.innerText)`, timeline))

	// Zoomed to about the last tenth, its left edge lies past 40 minutes.
	pointAt(tab, timeline, 0.88, 0.15, input.DispatchMouseEventTypeMousePressed)
	pointAt(tab, timeline, 0.99, 0.15, input.DispatchMouseEventTypeMouseReleased)
	pointAt(tab, timeline, 0.1, 0.15)
	tab.Until(fmt.Sprintf(`/^4\d:\d\d/.test(document.querySelector("%s .tip")?.innerText)`, timeline))
	tab.Click(timeline + " .whole")
	tab.Until(fmt.Sprintf(`document.querySelector("%s .whole").hidden`, timeline))

	if referer.Load() != nil {
		t.Fatal("tiles were fetched while switched off")
	}
	server.Browser("").Submit("/settings/privacy", "do", "switch", "tiles", "on").Expect(http.StatusOK)
	tab = browser.SignIn(server, "")
	tab.Go(page)
	browser.Eval[bool](tab, `document.querySelector("[data-chart=route]").scrollIntoView(), true`)
	tab.Until(`document.querySelector(".leaflet-tile-loaded")`)
	if tab.See(route, "OpenStreetMap"); referer.Load() != server.URL+"/" {
		t.Errorf("the tile server was told %q", referer.Load())
	}
}

func TestADashboardIsArrangedInTheBrowser(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	p.Record(tenK, apptest.Outing{Start: "2026-06-02T07:00:00Z", DistanceM: 15000, TimeS: 4800})
	server := p.Serve()
	needsBundle(t, server)
	tab := browser.SignIn(server, "")
	tab.Go("/dashboards")
	tab.Type("#new [name=name]", markup)
	tab.Follow("#new button")
	tab.Choose("#add-chart select", "weekly_volume:distance")
	tab.Follow("#add-chart button")

	tab.Click("#add-query summary")
	tab.Type("#add-query [name='panels.title']", "Mine")
	tab.Type("#add-query textarea", "SELECT dat FROM activities")
	tab.Follow("#add-query button")
	tab.Until(`document.querySelector("#add-query textarea[aria-invalid]").value === "SELECT dat FROM activities"`)
	tab.Type("#add-query textarea", "SELECT date, distance_m AS '"+markup+"' FROM activities")
	tab.Follow("#add-query button")
	tab.Follow(".panel:nth-child(2) [name='panels.position']")
	tab.See(".panel:first-child h3", "Mine")
	tab.Until(`document.querySelector(".panel .stage canvas")`)
	pointAt(tab, ".panel .stage", 0.1, 0.5)
	tab.See(".tip", markup, "15000", "2 Jun 2026")
	tab.See(".boards", markup)
	tab.Until(`!window.hacked && !document.querySelector("main img")`)
	tab.Inspect("dashboard-arranged")

	tab.Follow(".panel [name='panels.remove']")
	tab.Click("#manage summary")
	tab.Type("#manage [name=name]", "Weeks")
	tab.Follow("#manage button")
	p.Call("get_athlete", `{}`).At("dashboards.0").Want("name", "Weeks", "panels.0.metric", "distance", "panels.1", "null")
	tab.Click("#manage summary")
	tab.Follow("#manage .danger")
	tab.See(".lead", "page of your own")
}
