package app_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/provider/notion/notiontest"
	"github.com/pacer-coach/pacer/internal/provider/withings/withingstest"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/testkit"
	"github.com/pacer-coach/pacer/internal/testkit/fakehttp"
)

func sharedJSON[T any](t *testing.T, folder, name string) (value T) {
	t.Helper()
	content, err := os.ReadFile(testkit.Shared(t, folder, name))
	if err == nil {
		err = json.Unmarshal(content, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func withWithings(t *testing.T) (*apptest.Pacer, *withingstest.Server) {
	fake := withingstest.Start(t)
	p := apptest.New(t).With("PACER_WITHINGS_URL", fake.URL).With("PACER_REQUEST_GAP", "0s").
		With("WITHINGS_CLIENT_ID", withingstest.ClientID).With("WITHINGS_CLIENT_SECRET", withingstest.Secret)
	p.OK("connect", "withings", "--code", withingstest.Redirect+"/?code="+withingstest.Code+"&state=x")
	return p, fake
}

func TestWithingsRealMeasures(t *testing.T) {
	p, fake := withWithings(t)
	fake.Groups = append(sharedJSON[[]json.RawMessage](t, "withings", "measuregrps-mixed.json"), sharedJSON[[]json.RawMessage](t, "withings", "measuregrps-body-scan.json")...)
	p.OK("sync")
	wantDay(t, p, domain.NewDate(2024, time.January, 9), map[domain.DailyKey]float64{
		domain.DailyWeight: 95.85, domain.DailyBodyFat: 19.5, domain.DailyMuscleMass: 73.38, domain.DailyBoneMass: 3.8, domain.DailyBodyWater: 54.3, // 52.05 of 95.854 kg
	})
	wantDay(t, p, domain.NewDate(2021, time.May, 3), map[domain.DailyKey]float64{domain.DailySystolic: 143, domain.DailyDiastolic: 106})
	unsure := domain.NewDate(2021, time.April, 22) // the cuff could not tell whose it was
	if days, err := p.Store().Days(t.Context(), unsure, unsure); err != nil || len(days) > 0 {
		t.Errorf("%v, %v", days, err)
	}
}

func TestWithingsIsIncrementalAndKeepsItsRotatingToken(t *testing.T) {
	p, fake := withWithings(t)
	weigh := func(day, grams int) {
		fake.Groups = append(fake.Groups, fmt.Appendf(nil, `{"date":%d,"attrib":0,"measures":[{"type":1,"value":%d,"unit":-3}]}`,
			time.Date(2026, time.June, day, 22, 30, 0, 0, time.UTC).Unix(), grams))
	}
	weigh(8, 70100)
	p.OK("sync")
	weigh(9, 70400)
	p.With("PACER_NOW", "2026-06-13T12:00:00Z").OK("sync")
	p = p.With("PACER_NOW", "2026-06-14T12:00:00Z")
	if report := p.Run("doctor").Stdout; !strings.Contains(report, "Withings") || fake.Sent != 2 || fake.Issued != 3 {
		t.Errorf("%d sent, %d tokens; %s", fake.Sent, fake.Issued, report)
	}
	wantDay(t, p, domain.NewDate(2026, time.June, 10), map[domain.DailyKey]float64{domain.DailyWeight: 70.4})
	fake.Issued++ // revoked
	if result := p.Run("sync"); result.Code != 1 || !strings.Contains(result.Stdout+result.Stderr, "pacer connect withings") {
		t.Errorf("%+v", result)
	}
}

func TestWithingsDeletionsAreFoundWithinADayOrForOldOnesAMonth(t *testing.T) {
	p, fake := withWithings(t)
	for i, at := range []string{"2025-01-05T08:00:00Z", "2026-06-09T06:00:00Z", "2026-06-09T18:00:00Z", "2026-06-10T06:00:00Z"} {
		when, _ := time.Parse(time.RFC3339, at)
		fake.Groups = append(fake.Groups, fmt.Appendf(nil, `{"date":%d,"measures":[{"type":1,"value":%d,"unit":0}]}`, when.Unix(), 70+i))
	}
	weighed := func(now string) (text string) {
		p.With("PACER_NOW", now+"T12:00:00Z").OK("sync")
		values, err := p.Store().DailyValues(t.Context(), 0, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, value := range values {
			text += fmt.Sprint(value.Value, " ")
		}
		return text
	}
	got := []string{weighed("2026-06-12")}
	fake.Groups[0], fake.Groups[2], fake.Groups[3] = nil, nil, nil
	fake.Break("/measure", fakehttp.Reply(200, `{"status":0,"body":{}}`))
	got = append(got, weighed("2026-06-13"))
	fake.Intercept(nil)
	got = append(got, weighed("2026-06-14"), weighed("2026-07-14"))
	fake.Groups[1] = nil
	if got, want := strings.Join(append(got, weighed("2026-09-01")), "| "), "70 72 73 | 70 72 73 | 70 71 | 71 | 71 "; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func diaryRow(id, date, notes string) json.RawMessage {
	return fmt.Appendf(nil, `{"object":"page","id":%q,"properties":{"date":{"type":"date","date":{"start":%q}},"Stress":{"type":"select","select":{"name":"3 (Moderate)"}},
		"Niggles":{"type":"multi_select","multi_select":[]},"Notes":{"type":"rich_text","rich_text":[{"plain_text":%q}]}}}`, id, date, notes)
}

func diaryOf(t *testing.T, p *apptest.Pacer) (lines string) {
	t.Helper()
	notes, err := p.Store().Notes(t.Context(), store.NoteFilter{})
	if err != nil {
		t.Fatal(err)
	}
	for _, note := range notes {
		lines += fmt.Sprintf("%s %g %s %d; ", note.Date, note.Stress.Or(0), note.Text, len(note.Signs))
	}
	return lines
}

func withNotion(t *testing.T) (*apptest.Pacer, *notiontest.Server) {
	fake := notiontest.Start(t)
	return apptest.New(t).With("PACER_NOTION_URL", fake.URL).With("PACER_REQUEST_GAP", "0s").With("NOTION_TOKEN", notiontest.Key), fake
}

func TestNotionDiaryFollowsEditsAndDeletions(t *testing.T) {
	p, fake := withNotion(t)
	p = p.With("NOTION_DIARY_DATABASE_ID", notiontest.Database)
	fake.Rows = []json.RawMessage{diaryRow("a", "2024-01-01", "Chest pain"), diaryRow("b", "2026-06-10T23:30:00.000-07:00", "Fine"), diaryRow("c", "2026-06-11", "Chest pain")}
	p.OK("sync")
	want := "2026-06-11 3 Chest pain 1; 2026-06-10 3 Fine 0; 2024-01-01 3 Chest pain 0; "
	fake.Break("/query", fakehttp.Reply(200, `{}`))
	if result, got := p.Run("sync"), diaryOf(t, p); got != want || result.Code != 1 {
		t.Errorf("%s; %+v", got, result)
	}
	fake.Intercept(nil)
	fake.Rows = []json.RawMessage{diaryRow("b", "2026-06-10", "Tired")}
	if p.OK("sync"); diaryOf(t, p) != "2026-06-10 3 Tired 0; " {
		t.Error(diaryOf(t, p))
	}
	browser := p.Serve("--read-only").Browser("me")
	browser.Get("/journal").Expect(http.StatusOK, "deleted: Chest pain <small>Thu 11 Jun 2026", "Restore")
}

func TestNotionRealRowsWithColumnsOfTheirOwn(t *testing.T) {
	p, fake := withNotion(t)
	fake.Rows = sharedJSON[struct {
		Body struct{ Results []json.RawMessage }
	}](t, "notion", "query-date-select.json").Body.Results
	link := "https://www.notion.so/me/Diary-" + notiontest.Database + "?v=00000000000000000000000000000001"
	if result := p.Run("connect", "notion", "--database", link, "--notes-column", "Feelings"); result.Code != 1 || !strings.Contains(result.Stderr, "has no column") {
		t.Errorf("%+v", result)
	}
	p.OK("connect", "notion", "--database", link, "--date-column", "due date", "--notes-column", "Task")
	if p.OK("sync"); !strings.Contains(diaryOf(t, p), "2024-01-02 0 Task 2 0; ") {
		t.Error(diaryOf(t, p))
	}
}
