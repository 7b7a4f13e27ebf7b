package app_test

import (
	"bufio"
	"bytes"
	"fmt"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/fit"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

func signIn(server *apptest.Server, name, password string) apptest.Response {
	client := server.Client("")
	client.Get("/sign-in")
	return client.Submit("/sign-in", "name", name, "password", password, "next", "//elsewhere.example.net")
}

func TestTheFirstStartPrintsALinkThatWorksOnce(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	server := p.Serve()
	signIn(server, "", "").Expect(http.StatusUnauthorized)
	browser := server.Client("")
	if policy := browser.Get(server.SetupLink).Expect(http.StatusOK).Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") {
		t.Errorf("the policy is %s", policy)
	}
	browser.Submit(server.SetupLink, "name", "<b>Owner</b>", "password", "short").Expect(http.StatusBadRequest, "at least 10", "&lt;b&gt;Owner")
	browser.Submit(server.SetupLink, "name", "Owner", "password", apptest.Password).Expect(http.StatusSeeOther)
	browser.Get("/").Expect(http.StatusOK, "Bring your running")
	server.Client("").Get(server.SetupLink).Expect(http.StatusUnauthorized)
	server.Stop()

	if server = p.With("MCP_PASSWORD", "another password").Serve(); server.SetupLink != "" {
		t.Error("a second start offers a set-up link")
	}
	signIn(server, "", "another password").Expect(http.StatusUnauthorized)
	if next := signIn(server, "OWNER", apptest.Password).Expect(http.StatusSeeOther).Header.Get("Location"); next != "/" {
		t.Errorf("signing in leads to %s", next)
	}
	browser.Get("/account")
	browser.Submit("/sign-out").Expect(http.StatusSeeOther)
	browser.Get("/account").Expect(http.StatusUnauthorized)
}

func TestGuessingIsThrottledAcrossRestartsUntilAReset(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		p = p.With("MCP_PASSWORD", "from before")
		server := p.Serve()
		signIn(server, "", "from before").Expect(http.StatusSeeOther)
		for range 5 {
			signIn(server, "me", "a guess").Expect(http.StatusUnauthorized)
		}
		server.Stop()
		server = p.Serve()
		signIn(server, "", "from before").Expect(http.StatusTooManyRequests)
		earlier := server.Browser("me")
		signIn(server, "", apptest.Password).Expect(http.StatusSeeOther)
		server.Browser("me")
		earlier.Get("/account").Expect(http.StatusUnauthorized)
	})
}

func TestACoachGetsWhatEachAthleteShares(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		server := p.Serve()
		owner, coach := server.Browser("me"), server.Client(p.Token())
		browsers := map[string]*apptest.Client{}
		for name, pace := range map[string]string{"first": "4:00/km", "second": "5:00/km", "third": "6:00/km"} {
			link := owner.Submit("/access", "do", "invite", "invited", name).Expect(http.StatusOK).Find(`id="secret">([^<]+)`)
			browsers[name] = server.Client("")
			browsers[name].Get(link)
			browsers[name].Submit(link, "password", apptest.Password).Expect(http.StatusSeeOther)
			browsers[name].Get("/sources").Expect(http.StatusOK, "only by its holder")
			athlete := p.With("PACER_ATHLETE", name)
			athlete.Call("update_athlete", `{"threshold_pace":%q,"weight":"64.37 kg"}`, pace)
			athlete.Call("save_note", `{"text":%q}`, privateText)
		}
		if strings.Contains(coach.Post("/mcp", listTools).Body, `"athlete":{`) {
			t.Error("tools take athlete for one who coaches nobody")
		}
		browsers["first"].Submit("/access", "do", "share", "coach", "ME", "write", "on", "diary", "on", "body", "on").Expect(http.StatusOK)
		browsers["second"].Submit("/access", "do", "share", "coach", "me", "write", "on").Expect(http.StatusOK)
		p.OK("athlete", "share", "me", "--athlete", "third")
		browsers["third"].Submit("/sources", "do", "garmin-api", "key", "x").Expect(http.StatusForbidden)
		coach.Post("/mcp", listTools).Expect(http.StatusOK, `"athlete":{`, `"athletes":{`)

		saved := coach.Post("/api/v1/save_workouts", `{"athletes":["first","second","third"],"workouts":[{"date":"2026-06-13","workout":"20min @ threshold"}]}`).
			Expect(http.StatusOK).JSON().Want("workouts.1.athlete", "second", "workouts.2", "null", "failed.0.athlete", "third", "failed.0.code", "forbidden")
		// 20 minutes at 4:00/km and at 5:00/km.
		for i, metres := range []float64{5000, 4000} {
			p.With("PACER_ATHLETE", saved.List("workouts")[i].Text("athlete")).Call("get_calendar", `{}`).Near("workouts.0.distance_m", metres, 60)
		}
		browsers["second"].Get("/journal").Expect(http.StatusOK, "me (coach)")

		p.With("PACER_ATHLETE", "second").Call("save_note", `{"text":"Chest pain"}`)
		coach.Post("/api/v1/get_today", `{"include":["club"]}`).JSON().Want("club.1.athlete", "second", "club.1.warnings.0", "red_flag", "club.2.may_write", "false")
		coach.Post("/api/v1/search_notes", `{"athlete":"first"}`).Expect(http.StatusOK, privateText)
		for tool, arguments := range map[string]string{
			"get_today": ``, "get_athlete": ``, "get_wellness": ``, "assess_readiness": ``, "search_notes": ``,
			"query_data": `,"sql":"SELECT * FROM notes UNION ALL SELECT weight_kg,1,1,1,1,1,1,1,1,1,1 FROM days"`, "save_note": `,"clear_flag":true`, "update_athlete": `,"weight":"70 kg"`,
		} {
			response := coach.Post("/api/v1/"+tool, `{"athlete":"second"`+arguments+`}`)
			if regexp.MustCompile(privateText+`|64\.[34]|chest`).MatchString(response.Body) || (response.Status == http.StatusForbidden) != regexp.MustCompile(`note|update`).MatchString(tool) {
				t.Errorf("%s: %d %s", tool, response.Status, response.Body)
			}
		}

		browsers["first"].Submit("/access", "do", "unshare", "coach", "nobody").Expect(http.StatusNotFound, "nothing was changed")
		browsers["first"].Submit("/access", "do", "unshare", "coach", "me").Expect(http.StatusOK)
		coach.Post("/api/v1/get_today", `{"athlete":"first"}`).Expect(http.StatusNotFound)
	})
}

func TestTheAthleteRestoresRevokesAndLeaves(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		server := p.Serve()
		browser := server.Browser("me")
		var form bytes.Buffer
		writer := multipart.NewWriter(&form)
		_ = writer.WriteField("csrf", browser.CSRF)
		file, _ := writer.CreateFormFile("file", "run.fit")
		_, _ = file.Write(tenK.FIT(t))
		_ = writer.Close()
		browser.Do(http.MethodPost, "/import", form.String(), "Content-Type", writer.FormDataContentType()).Expect(http.StatusOK, "1 activity added.")

		workout := p.Call("save_workouts", `{"workouts":[{"date":"2026-06-13","name":"<i>Shake-out</i>","workout":"30min"}]}`).Text("workouts.0.id")
		feed := browser.Submit("/access", "do", "feed").Find(`id="secret">([^<]+)`)
		server.Client("").Get(feed).Expect(http.StatusOK, "BEGIN:VEVENT", "Shake-out")
		p.Call("delete_workouts", `{"ids":[%q]}`, workout)
		p.Call("save_note", `{"id":%q,"remove":true}`, p.Call("save_note", `{"text":"Keep me"}`).Text("id"))
		for range 2 {
			browser.Submit("/journal", "seq", browser.Get("/journal").Expect(http.StatusOK, "&lt;i&gt;Shake-out").Find(`name="seq" value="(\d+)"`)).Expect(http.StatusOK, "It is back")
		}
		p.Call("get_calendar", `{}`).Want("workouts.0.id", workout)
		p.Call("search_notes", `{}`).Want("notes.0.text", "Keep me")
		browser.Submit("/access", "do", "revoke", "id", browser.Get("/access").Find(`name="id" value="(\w+)"`))
		server.Client("").Get(feed).Expect(http.StatusNotFound)

		p.Call("delete_workouts", `{"ids":[%q]}`, workout)
		seq := browser.Get("/journal").Find(`name="seq" value="(\d+)"`)
		server.Stop()
		server = p.With("PACER_NOW", "2026-07-12T13:00:00Z").Serve()
		browser = server.Browser("me")
		browser.Submit("/journal", "seq", seq).Expect(http.StatusNotFound)

		browser.Get("/account/export.zip").Expect(http.StatusOK, "PK\x03\x04")
		browser.Submit("/account", "do", "delete", "password", "wrong").Expect(http.StatusUnauthorized)
		browser.Submit("/account", "do", "delete", "password", apptest.Password).Expect(http.StatusOK, "deleted")
		if rows := storetest.Dump(t, p.Config(), 1); len(rows) > 0 {
			t.Errorf("rows are left: %v", rows)
		}
		browser.Get("/account").Expect(http.StatusUnauthorized)
	})
}

func TestAnAnswerOverStdioLinksToAPageOnce(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	save := `{"workouts":[{"date":"2026-06-13","workout":"30min"}]}`
	overMCP(t, p, `[{"name":"save_workouts","arguments":`+save+`}]`, "--no-pages").Want("results.0.structuredContent.workouts.0.delivery.url", "null")

	command := p.Command("mcp")
	stdin, _ := command.StdinPipe()
	stdout, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewReader(stdout)
	ask := func(message string) apptest.JSON {
		fmt.Fprintln(stdin, message)
		line, _ := lines.ReadString('\n')
		return apptest.Parse(t, line).At("result")
	}
	ask(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`)
	ask(toolCall("get_today", `{}`)).Mentions("structuredContent.next_step", "http://127.0.0.1:")
	link, err := url.Parse(ask(toolCall("save_workouts", save)).Text("structuredContent.workouts.0.delivery.url"))
	if err != nil || link.Hostname() != "127.0.0.1" {
		t.Fatalf("the link is %v, %v", link, err)
	}

	browser := apptest.NewClient(t, "http://"+link.Host)
	browser.Get("/sources").Expect(http.StatusUnauthorized)
	browser.Get(link.Path).Expect(http.StatusOK)
	page := browser.Submit(link.Path).Expect(http.StatusSeeOther).Header.Get("Location")
	file := browser.Get(browser.Get(page).Expect(http.StatusOK, "NewFiles").Find(`href="([^"]+\.fit)"`)).Expect(http.StatusOK)
	if workout, _, err := fit.DecodeWorkout([]byte(file.Body)); err != nil || workout.Sport != domain.Run {
		t.Errorf("the file holds %+v, %v", workout, err)
	}
	browser.Get("/access").Expect(http.StatusNotFound)
	apptest.NewClient(t, "http://"+link.Host).Get(link.Path).Expect(http.StatusUnauthorized)
	if _ = stdin.Close(); command.Wait() != nil {
		t.Error("pacer mcp did not end cleanly")
	}
}
