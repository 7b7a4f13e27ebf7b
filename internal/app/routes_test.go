package app_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/pacer-coach/pacer/internal/app"
	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

func toolCall(name, arguments string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, name, arguments)
}

func firstValid(name, own string) string {
	if valid := validArguments[name]; valid != nil {
		return strings.ReplaceAll(valid[0], "OWN", own)
	}
	return `{}`
}

var buttonsThatTakeAnID = map[string][]string{
	"/access": {"revoke", "unshare", "invite"}, "/sources": {"disconnect"}, "/activities": {"restore"}, "/activities/{id}": {"correct", "remove", "split"},
	"/workouts/{id}": {"shelve"}, "/diary": {"forget", "note", "clear", "drop-course"}, "/settings/privacy": {"remove-map"},
}

// The requests come from the route table and the catalogue, so a new page or
// operation is covered without being listed here.
func TestNoRouteReachesAnotherAthlete(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, victim *apptest.Pacer) {
		var ids []string
		for _, furnisher := range furnishers {
			ids = append(ids, furnisher(victim)...)
		}
		ids = append(ids, apptest.Parse(t, victim.OK("token", "create", "--json", "--name", privateText)).Text("id"))
		victim.Call("save_note", `{"id":%q,"remove":true}`, victim.Call("save_note", `{"text":"%s gone"}`, privateText).Text("id"))
		victim.OK("athlete", "add", "other")
		other := victim.With("PACER_ATHLETE", "other")
		other.Record(tenK)
		own := other.Call("get_activity", `{}`).Text("id")
		server := victim.Serve()
		stranger, browser, script, reader := server.Client(""), server.Browser("other"), server.Client(other.Token()), server.Client(other.Token("--read-only"))
		stranger.Get("/sign-in")
		before := storetest.Dump(t, victim.Config(), 1)
		discreet := func(response apptest.Response) apptest.Response {
			if at := slices.IndexFunc(privateMarks, func(mark string) bool { return strings.Contains(response.Body, mark) }); at >= 0 || response.Status >= 500 {
				t.Errorf("%s: %d %.300s", response.What, response.Status, response.Body)
			}
			return response
		}

		for _, route := range app.Routes() {
			method, pattern, _ := strings.Cut(route.Pattern, " ")
			if pattern == "" {
				method, pattern = http.MethodPost, method
			}
			if method == http.MethodOptions || pattern == "/sign-out" {
				continue
			}
			for _, id := range ids {
				path := regexp.MustCompile(`\{\w+\}`).ReplaceAllString(strings.ReplaceAll(pattern, "{$}", ""), id)
				refused := func(client *apptest.Client) {
					response := discreet(client.Do(method, path, "{}"))
					asksToSignIn := strings.Contains(response.Body, `action="/sign-in"`)
					if route.Access != wire.Open && response.Status < 400 && !asksToSignIn {
						t.Errorf("%s answered with %d", response.What, response.Status)
					}
				}
				refused(stranger)
				switch route.Access {
				case wire.Token:
					refused(browser)
					discreet(script.Do(method, path, "{}"))
				case wire.Session:
					refused(script)
					discreet(browser.Do(method, path, ""))
				default:
				}
				if route.Access != wire.Session || method != http.MethodPost {
					if path == pattern {
						break
					}
					continue
				}
				browser.Submit(path, "csrf", stranger.CSRF).Expect(http.StatusForbidden)
				for _, button := range append(buttonsThatTakeAnID[pattern], "delete") {
					if path != "/account" { // its form counts as a guess at the password
						discreet(browser.Submit(path, "do", button, "id", id, "coach", "me", "invited", "third", "seq", "9"))
					}
				}
			}
		}

		for _, operation := range app.Operations() {
			arguments := firstValid(operation.Name, own)
			stranger.Post("/api/v1/"+operation.Name, arguments).Expect(http.StatusUnauthorized)
			stranger.Post("/mcp", toolCall(operation.Name, arguments)).Expect(http.StatusUnauthorized)
			if operation.PersonOnly {
				script.Post("/api/v1/"+operation.Name, arguments).Expect(http.StatusForbidden)
				continue
			}
			discreet(script.Post("/api/v1/"+operation.Name, `{"athlete":"me"}`)).Expect(http.StatusNotFound)
			discreet(script.Post("/mcp", toolCall(operation.Name, `{"athlete":"me"}`))).Expect(http.StatusOK, `"isError":true`)
			discreet(script.Post("/mcp", toolCall(operation.Name, arguments)))

			untouched := storetest.Dump(t, victim.Config(), 2, "credentials")
			for _, response := range []apptest.Response{reader.Post("/api/v1/"+operation.Name, arguments), reader.Post("/mcp", toolCall(operation.Name, arguments))} {
				if operation.Effect.Writes() != (discreet(response).Status == http.StatusForbidden) {
					t.Errorf("%s %s with a read-only token: %d", response.What, operation.Name, response.Status)
				}
			}
			storetest.SameRows(t, storetest.Dump(t, victim.Config(), 2, "credentials"), untouched)
		}
		script.Post("/api/v1/get_activity", fmt.Sprintf(`{"id":%q}`, ids[0])).Expect(http.StatusNotFound)
		reader.Post("/api/v1/import", string(tenK.FIT(t))).Expect(http.StatusForbidden)
		script.Get("/metrics").Expect(http.StatusForbidden)
		storetest.SameRows(t, storetest.Dump(t, victim.Config(), 1), before)
		if strings.Contains(server.Log(), "pacer_") {
			t.Errorf("the log holds a secret:\n%s", server.Log())
		}
	})
}

func TestTheAPIFollowsItsOpenAPIDocument(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	server := p.Serve()
	client := server.Client(p.Token())
	client.Do(http.MethodPost, "/api/v1/import?name=run.fit", string(tenK.FIT(t))).Expect(http.StatusOK).JSON().Want("added", "1")
	client.Do(http.MethodPost, "/api/v1/import?name=bad.fit", "junk").Expect(http.StatusOK).JSON().Want("failed.0.file", "bad.fit")
	own := p.Call("get_activity", `{}`).Text("id")

	document, err := openapi3.NewLoader().LoadFromData([]byte(server.Client("").Get("/api/v1/openapi.json").Expect(http.StatusOK).Body))
	if err != nil {
		t.Fatal(err)
	}
	if err := document.Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, operation := range app.Operations() {
		if operation.PersonOnly {
			continue
		}
		response := client.Post("/api/v1/"+operation.Name, firstValid(operation.Name, own))
		responses := document.Paths.Value("/api/v1/" + operation.Name).Post.Responses
		described := responses.Status(response.Status)
		if described == nil {
			described = responses.Default()
		}
		if err := described.Value.Content.Get("application/json").Schema.Value.VisitJSON(response.JSON().Value()); err != nil {
			t.Errorf("%s: %.400v", operation.Name, err)
		}
	}
	client.Post("/api/v1/get_today", `{"day":1}`).Expect(http.StatusBadRequest, "Valid: date")
	client.Post("/api/v1/get_today", strings.Repeat(" ", 1<<20+1)).Expect(http.StatusRequestEntityTooLarge)
	client.Get("/metrics").Expect(http.StatusOK, `pacer_http_requests_total{route="POST /api/v1/import",status="200"} 2`)
}

func TestHostOriginAndRateChecks(t *testing.T) {
	t.Parallel()
	p := apptest.New(t).With("PACER_PUBLIC_URL", "https://Pacer.example.org:443/")
	server := p.Serve("--rate-limit", "6")
	client, list := server.Client(p.Token()), `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	// A proxy or a tunnel on this machine keeps the public Host.
	client.Post("/mcp", list, "Host", "pacer.example.org").Expect(http.StatusOK, "get_today")
	client.Post("/mcp", list, "Host", "rebound.example.net").Expect(http.StatusForbidden, "PACER_PUBLIC_URL")
	client.Post("/mcp", list, "Origin", "https://rebound.example.net").Expect(http.StatusForbidden)
	preflight := server.Client("").Do(http.MethodOptions, "/mcp", "", "Origin", "https://claude.ai").Expect(http.StatusNoContent)
	if preflight.Header.Get("Access-Control-Allow-Origin") != "https://claude.ai" {
		t.Errorf("preflight headers: %v", preflight.Header)
	}
	client.Do(http.MethodGet, "/healthz", "", "Host", "container-name").Expect(http.StatusOK)
	if cookie := client.Get("/").Header.Get("Set-Cookie"); !strings.HasPrefix(cookie, "__Host-") || !strings.Contains(cookie, "HttpOnly; Secure; SameSite=Lax") {
		t.Errorf("the cookie is %s", cookie)
	}
	for range 5 {
		client.Post("/api/v1/get_today", "").Expect(http.StatusOK)
	}
	client.Post("/api/v1/get_today", "").Expect(http.StatusTooManyRequests)
}
