package app_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/app/apptest/browser"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/provider/notion/notiontest"
	"github.com/pacer-coach/pacer/internal/provider/withings/withingstest"
)

const companionsPage = "/settings/companions"

// leaveForWithings sends the form, and returns the query that Withings would send the browser back with.
func leaveForWithings(t *testing.T, client *apptest.Client, callback string) string {
	t.Helper()
	sent := client.Submit(companionsPage, "do", "withings", "client_id", withingstest.ClientID, "secret", withingstest.Secret, "callback", callback).Expect(http.StatusSeeOther)
	consent, err := url.Parse(sent.Header.Get("Location"))
	if err != nil || consent.Host != "account.withings.com" || consent.Query().Get("redirect_uri") != callback || strings.Contains(consent.RawQuery, withingstest.Secret) {
		t.Fatalf("sent to %v, %v", consent, err)
	}
	return "?code=" + withingstest.Code + "&state=" + consent.Query().Get("state")
}

func TestWithingsIsConnectedInTheBrowserAcrossARestart(t *testing.T) {
	t.Parallel()
	fake := withingstest.Start(t)
	fake.Groups = []json.RawMessage{json.RawMessage(`{"date":1781161200,"measures":[{"type":1,"value":70400,"unit":-3}]}`)}
	p := apptest.New(t).With("PACER_WITHINGS_URL", fake.URL).With("PACER_REQUEST_GAP", "0s")
	p.OK("athlete", "add", "other")
	server := p.Serve()
	client, other := server.Browser("me"), server.Browser("other")
	page := client.Get(companionsPage).Expect(http.StatusOK)
	callback := page.Find(`name="callback" value="([^"]+)"`)
	if policy := page.Header.Get("Content-Security-Policy"); strings.Contains(policy, "form-action") {
		t.Errorf("a browser would not follow the form to Withings: %s", policy)
	}
	fake.Edit(func() { fake.Callback = callback })
	server.Client("").Do(http.MethodHead, callback, "").Expect(http.StatusOK)
	answer := leaveForWithings(t, client, callback)

	server.Stop()
	p.Serve()
	other.Get(callback+answer).Expect(http.StatusBadRequest, "another attempt")
	client.Get(callback+answer+"x").Expect(http.StatusBadRequest, "another attempt")
	client.Get(callback+strings.Replace(answer, "code="+withingstest.Code, "error=access_denied", 1)).Expect(http.StatusBadRequest, "not allowed")
	client.Get(callback + answer).Expect(http.StatusSeeOther)
	client.Get(callback+answer).Expect(http.StatusBadRequest, "another attempt", "Disconnect")
	p.OK("sync")
	wantDay(t, p, domain.NewDate(2026, time.June, 11), map[domain.DailyKey]float64{domain.DailyWeight: 70.4})
	client.Submit(companionsPage, "do", "disconnect", "id", "withings").Expect(http.StatusOK, "erased")
}

func TestWithingsTakesAPastedAddress(t *testing.T) {
	t.Parallel()
	client := apptest.New(t).With("PACER_WITHINGS_URL", withingstest.Start(t).URL).Serve().Browser("me")
	answer := leaveForWithings(t, client, withingstest.Redirect)
	client.Get(companionsPage).Expect(http.StatusOK, `value="withings-address"`)
	client.Submit(companionsPage, "do", "withings-address", "address", " "+withingstest.Redirect+"/"+answer+"\n").Expect(http.StatusSeeOther)
	client.Get(companionsPage).Expect(http.StatusOK, "Disconnect")
}

func TestNotionIsConnectedOnThePageWithItsColumns(t *testing.T) {
	t.Parallel()
	p, fake := withNotion(t)
	fake.Rows = []json.RawMessage{json.RawMessage(strings.NewReplacer(`{"date":{`, `{"Jour":{`, "Notes", "Ressenti").Replace(string(diaryRow("a", "2026-06-10", "Bien"))))}
	client := p.Serve().Browser("me")
	form := []string{"do", "notion", "database", notiontest.Database, "key", notiontest.Key, "notes_column", "Ressenti"}
	if refused := client.Submit(companionsPage, form...).Expect(http.StatusBadRequest, "It has: Jour", `value="Ressenti"`); strings.Contains(refused.Body, notiontest.Key) {
		t.Error("the page shows the secret")
	}
	client.Submit(companionsPage, append(form, "date_column", "jour ")...).Expect(http.StatusOK, "Notion is connected")
	if p.OK("sync"); diaryOf(t, p) != "2026-06-10 3 Bien 0; " {
		t.Error(diaryOf(t, p))
	}
}

func TestOnlyTheOwnerConnectsInfluxDBOnThePage(t *testing.T) {
	t.Parallel()
	p, influx := apptest.New(t), startInflux(t, "DailyStats totalSteps=9000i 1781049600")
	p.OK("athlete", "add", "other")
	server := p.Serve()
	owner, other := server.Browser("me"), server.Browser("other")
	owner.Get(companionsPage).Expect(http.StatusOK, "Set your time zone first")
	p.Call("update_athlete", `{"time_zone":"UTC"}`)
	for source, database := range map[string]string{"influx": "GarminStats", "influx-mirror": "Copy"} {
		form := []string{"do", source, "address", influx.address, "database", database, "user", "admin", "password", influxPassword}
		other.Submit(companionsPage, form...).Expect(http.StatusForbidden, "Only the owner")
		owner.Submit(companionsPage, append(form, "password", "wrong")...).Expect(http.StatusUnauthorized, "refused the user", influx.address)
		owner.Submit(companionsPage, form...).Expect(http.StatusOK, "is connected")
	}
	p.OK("sync")
	influx.want("Copy", `SELECT totalSteps FROM DailyStats`, "[[1781049600,9000]]")
}

func TestTheCompanionsPageInABrowser(t *testing.T) {
	p, fake := withNotion(t)
	fake.Rows = []json.RawMessage{diaryRow("a", "2026-06-10", "Fine")}
	p.Call("update_athlete", `{"time_zone":"UTC","language":"de"}`)
	tab := browser.SignIn(p.Serve(), "")
	tab.Go(companionsPage)
	tab.Click("#notion summary")
	tab.Type("#notion [name=database]", notiontest.Database)
	tab.Type("#notion [name=key]", notiontest.Key)
	tab.Follow("#notion details button")
	tab.See("#notion", "Trennen")
	browser.Eval[bool](tab, `document.querySelectorAll("details").forEach(part => part.open = true); true`)
	tab.Inspect("companions")
}
