package app_test

import (
	"bytes"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pacer-coach/pacer/internal/app"
	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/provider/notion/notiontest"
	"github.com/pacer-coach/pacer/internal/provider/overpass/overpasstest"
	"github.com/pacer-coach/pacer/internal/provider/valhalla/valhallatest"
)

// oddValues are what a program at the other end may put where a value belongs.
var oddValues = []string{
	`null`, `""`, `0`, `-1`, `1e18`, `-1e18`, `1e308`, `0.5`, `true`, `[]`, `[null]`, `[[]]`, `{}`, `"\u0000"`, `"0000-01-01"`, `"9999-12-31"`, `"9999-12-31T23:59:59Z"`,
	`"0 s"`, `"0 km"`, `"99999999999 km"`, `"99999999999 h"`, `"0:00/km"`, `"a.AAAA"`,
}

// neverAFault fails when a command blames Pacer itself: bad input must be taken or refused by name.
func neverAFault(t *testing.T, result apptest.Result) {
	t.Helper()
	if strings.Contains(result.Stdout, `"code":"internal"`) || strings.Contains(result.Stderr, "level=ERROR") {
		t.Fatalf("%.1000s\n%.3000s", result.Stdout, result.Stderr)
	}
}

// FuzzToolArguments sets one argument of a valid call, and so reaches the decoder, the quantities and the draft token.
func FuzzToolArguments(f *testing.F) {
	tools := slices.DeleteFunc(app.Operations(), func(o op.Operation) bool { return o.PersonOnly || len(o.InputSchema().PropertyOrder) == 0 })
	for i := range tools {
		f.Add(uint8(i), uint8(i), uint8(i), "")
	}
	installation := apptest.New(f)
	installation.Record(tenK)
	installation.Env["PACER_EUROPEPMC_URL"] = httptestURL(f, http.NotFoundHandler())
	own, draft := installation.Call("get_activity", `{}`).Text("id"), installation.Call("preview_plan", `{"type":"return"}`).Text("draft")
	f.Fuzz(func(t *testing.T, tool, argument, odd uint8, value string) {
		operation, p := pick(tools, tool), *installation
		if value == "" {
			value = pick(oddValues, odd)
		}
		base := strings.NewReplacer("OWN", own, "DRAFT", draft).Replace(slices.Concat(validArguments[operation.Name], []string{`{}`})[0])
		base = strings.TrimSuffix(strings.TrimSuffix(base, "}")+",", "{,")
		p.T, p.Stdin = t, "{"+strings.TrimPrefix(base, "{")+strconv.Quote(pick(operation.InputSchema().PropertyOrder, argument))+":"+value+"}"
		t.Log(operation.Name, p.Stdin)
		neverAFault(t, p.Run("call", operation.Name, "-"))
	})
}

func pick[T any](items []T, n uint8) T { return items[int(n)%len(items)] }

func httptestURL(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

var jsonValue = regexp.MustCompile(`[:\[,]\s*("(?:[^"\\]|\\.)*"|-?[0-9][0-9.eE+-]*|true|false|null|\[[^\[\]]*\]|\{[^{}]*\})\s*[,\]}]`)

// FuzzProviderReplies changes one value in the replies of a fake service, from one request on, under a whole sync.
func FuzzProviderReplies(f *testing.F) {
	services := []string{"GARMIN", "GARMIN", "INTERVALS", "WITHINGS", "NOTION", "WEATHER", "OVERPASS", "VALHALLA"}
	for i := range uint8(len(services)) {
		f.Add(i, i, i, i, "")
	}
	f.Fuzz(func(t *testing.T, service, request, place, odd uint8, value string) {
		if value == "" {
			value = pick(oddValues, odd)
		}
		setting := "PACER_" + pick(services, service) + "_URL"
		p := withService(t, pick(services, service), service%2 == 0)
		genuine, err := url.Parse(p.Env[setting])
		must(t, err)
		proxy := httputil.NewSingleHostReverseProxy(genuine)
		var requests atomic.Int64
		proxy.ErrorLog, proxy.ModifyResponse = log.New(io.Discard, "", 0), func(reply *http.Response) error {
			body, err := io.ReadAll(reply.Body)
			const mostSpared = 4
			if found := jsonValue.FindAllSubmatchIndex(body, -1); len(found) > 0 && requests.Add(1) > int64(request%mostSpared) {
				at := pick(found, place)
				body = slices.Concat(body[:at[2]], []byte(value), body[at[3]:])
			}
			reply.Body = io.NopCloser(bytes.NewReader(body))
			reply.Header.Del("Content-Length")
			return err
		}
		p.Env[setting] = httptestURL(t, proxy)
		t.Log(setting, value)
		for _, args := range [][]string{
			{"import", p.File("run.fit", threeK("2026-06-10", *paris).FIT(t))},
			{"sync", "--since", "2026-06-10", "--intraday-days", "1"},
			{"call", "save_workouts", block(1)},
			{"call", "get_today"}, {"call", "get_athlete"}, {"call", "get_activity", `{"include":["terrain","weather"]}`},
		} {
			neverAFault(t, p.Run(append(args, "--json")...))
		}
	})
}

func withService(t *testing.T, service string, personal bool) *apptest.Pacer {
	switch service {
	case "GARMIN", "INTERVALS":
		source := strings.ToLower(service)
		if personal && service == "GARMIN" {
			source = "garmin-api"
		}
		l := linkFakes(apptest.New(t), source)
		l.addRun(1, "Easy")
		l.intervals.Wellness["2026-06-11"] = `"hrv":60,"sleepSecs":27000,"weight":70`
		return l.Pacer
	case "WITHINGS":
		p, fake := withWithings(t)
		fake.Groups = append(fake.Groups, []byte(`{"date":1781130600,"attrib":0,"measures":[{"type":1,"value":70100,"unit":-3}]}`))
		return p
	case "NOTION":
		p, fake := withNotion(t)
		fake.Rows = append(fake.Rows, diaryRow("a", "2026-06-11", "Fine"))
		return p.With("NOTION_DIARY_DATABASE_ID", notiontest.Database)
	case "WEATHER":
		p, _ := underSky(apptest.New(t), hotNorthWind)
		return p
	case "OVERPASS":
		return apptest.New(t).With("PACER_REQUEST_GAP", "0s").With("PACER_OVERPASS_URL", overpasstest.Start(t, northRoad(*paris)).URL)
	}
	server := valhallatest.Start(t, func(domain.Position) valhallatest.Edge { return valhallatest.Edge{Surface: "dirt", Use: "track"} })
	return apptest.New(t).With("PACER_REQUEST_GAP", "0s").With("PACER_VALHALLA_URL", server.URL)
}
