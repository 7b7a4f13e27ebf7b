package app_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/app/apptest/browser"
	"github.com/pacer-coach/pacer/internal/provider/llm/llmtest"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

// press takes a step of the flow, and waits until it is over.
func press(tab *browser.Tab, selector string) {
	browser.Eval[bool](tab, `document.querySelector("#turns").stale = true`)
	tab.Click(selector)
	tab.Until(`!document.querySelector("#turns").stale && !document.querySelector(".busy")`)
}

func stepButton(do string) string { return `.dock form:has([name=do][value=` + do + `]) button` }

const lastTurn = ".turn:last-of-type "

func TestTheCoachInChromiumWithNoModel(t *testing.T) {
	t.Parallel()
	p := regularRunner(apptest.New(t), 14)
	p.Call("update_athlete", `{"weight":"70 kg"}`)
	tab := browser.SignIn(p.Serve(), "")
	tab.Go("/coach")
	tab.See(".dock", "add a model")
	tab.Inspect("coach-empty")

	press(tab, stepButton("sync"))
	tab.See(lastTurn, "No watch or service is connected")
	press(tab, stepButton("status"))
	tab.See("[data-card=runs].good", "13.00 km", "136 km")
	tab.See("[data-card=recovery].plain", "No recent sleep")
	tab.See("[data-card=body]", "70.0 kg")

	tab.Click("#plan summary")
	tab.Choose("#plan [name=to]", "2026-03-01")
	press(tab, stepButton("plan"))
	tab.See("#plan .refusal", "cannot be before the first")
	tab.Choose("#plan [name=to]", "2026-03-08")
	tab.Click("#plan [name=strength_days][value=wed]")
	tab.Inspect("coach-plan-form")
	press(tab, stepButton("plan"))
	tab.See(".draft", "Long run", "Rest", "squat")
	p.Call("get_calendar", `{}`).Want("workouts", "[]")
	press(tab, stepButton("schedule"))
	p.Call("get_calendar", `{}`).Want("workouts", "[]")
	press(tab, "[value=accept]")
	tab.See(".proposal.accepted", "not sent to a watch")
	p.Call("get_calendar", `{}`).Find("workouts", "sport", "strength").Want("date", "2026-03-04").Mentions("workout", "squat")

	for mode, want := range map[string]string{"general": "Supplements", "plan": "Long run", "race": "Race morning"} {
		tab.Click("#nutrition summary")
		if tab.Click("#nutrition [value=" + mode + "]"); mode == "race" {
			tab.Type("#nutrition [name=duration]", "1:50:00")
		}
		press(tab, stepButton("nutrition"))
		tab.See(lastTurn+"h3", want)
	}

	tab.Click("#end summary")
	tab.Type("#end [name=words]", "I cannot run on Fridays.")
	press(tab, stepButton("end"))
	p.Call("search_notes", `{}`).Want("notes", "[]")
	tab.Inspect("coach-no-model")
	press(tab, "[value=accept]")
	press(tab, "[value=accept]")
	press(tab, "[value=decline]")
	p.Call("search_notes", `{}`).Want("notes.0.kind", "fact", "notes.0.text", "I cannot run on Fridays.", "notes.1.kind", "log", "notes.2", "null").
		Mentions("notes.1.text", "Overall readiness", "Prescribed: 2026-03-04")
	press(tab, stepButton("status"))
	tab.Until(`document.querySelectorAll(".turn").length === 1`)
}

func TestTheCoachInChromiumWithAScriptedModel(t *testing.T) {
	t.Parallel()
	p, model := regularRunner(apptest.New(t), 14).With("PACER_REQUEST_GAP", "0s"), llmtest.Start(t, "anthropic")
	server := p.Serve()
	tab := browser.SignIn(server, "")
	tab.Go("/coach")
	tab.Follow(".dock a")
	tab.Choose("[name=provider]", "server-anthropic")
	tab.Type("[name=url]", model.URL)
	tab.Type("[name=model]", llmtest.Model)
	tab.Type("[name=key]", "sk-wrong")
	tab.Follow(".choose-model button")
	tab.See("#told", "refused the API key")
	tab.Type("[name=key]", llmtest.Key)
	tab.Follow(".choose-model button")
	tab.See("main", "the coach now uses it", "1,050 of 5,000,000")
	tab.Inspect("coach-model")
	tab.Go("/coach")
	tab.See(".welcome", "Sent to 127.0.0.1")
	press(tab, stepButton("sync"))

	// The cards come at once, the four comments are asked for together, and the overall one last.
	var asked sync.WaitGroup
	asked.Add(4)
	parts, whole := make(chan struct{}), make(chan struct{})
	model.Answer(func(heard llmtest.Heard) llmtest.Reply {
		if strings.Contains(heard.Said, "Sum these cards up") {
			return llmtest.Reply{Text: "Keep today easy after Sunday's long run.", Hold: whole}
		}
		asked.Done()
		asked.Wait()
		return llmtest.Reply{Text: "Nothing here calls for a change.", Hold: parts}
	})
	tab.Click(stepButton("status"))
	tab.See("[data-card=runs].good", "13.00 km", "thinking")
	close(parts)
	tab.Until(`document.querySelectorAll("div.comment").length === 4 && document.querySelector("[data-card=overall] .working")`)
	close(whole)
	tab.Until(`!document.querySelector(".busy")`)
	tab.See("[data-card=overall]", "Keep today easy")

	model.Play(llmtest.Use("preview_plan", `{`+wildWeek+`}`))
	tab.Click("#plan summary")
	press(tab, stepButton("plan"))
	tab.See(lastTurn, "broke Pacer's rules 3 times", "Pacer's draft")
	if strings.Contains(tab.Text(".draft"), "35km") || !strings.Contains(model.Last().Results[0], "unchanged") {
		t.Error("the wild week became the plan")
	}

	say := func(text string) {
		tab.Type(".composer textarea", text)
		tab.Press(".composer textarea", kb.Enter)
	}
	over := func() { tab.Until(`!document.querySelector(".busy")`) }
	model.Play(llmtest.Use("preview_plan", `{"workouts":[{"date":"2026-03-03","name":"Easy run","workout":"8km easy"},{"date":"2026-03-05","name":"Easy run","workout":"8km easy"},`+
		`{"date":"2026-03-06","name":"Yoga","sport":"yoga","workout":"20min"},{"date":"2026-03-08","name":"Long run","workout":"12km easy"}]}`),
		llmtest.Say("I dropped Saturday and added yoga, which leaves **28 km**. Strength work would help too [card:strength-for-runners]."))
	say("I am away on Saturday, and would like some yoga.")
	tab.See(lastTurn+".draft", "Adapted", "Yoga")
	over()
	press(tab, stepButton("schedule"))
	press(tab, "[value=accept]")
	p.Call("get_calendar", `{}`).Want("workouts.3.workout", "12km easy", "workouts.4", "null").Mentions("workouts.2.workout", "downward facing dog")

	rest := make(chan struct{})
	model.Play(
		llmtest.Reply{Calls: []llmtest.Call{{Name: "get_activity"}, {Name: "get_chart", Arguments: `{"chart":"weekly_volume"}`}}},
		llmtest.Reply{Hold: rest, Text: "Your long run was **13 km**.\n\n- Next time try 4:35/km\n- Rest today <img src=https://elsewhere.example/a> ![](https://elsewhere.example/b) "})
	say("How was my long run?")
	tab.See("[aria-busy] .unverified", "4:35/km")
	close(rest)
	over()
	tab.Until(`document.querySelector("` + lastTurn + `.figure svg") && !document.querySelector("#turns img")`)
	tab.Inspect("coach-with-model")
	tab.Follow(lastTurn + ".traced")
	tab.See("tr:target", "distance", "13")
	tab.Inspect("coach-source")

	server.Stop()
	p.Serve()
	tab.Go("/coach")
	model.Play(llmtest.Reply{Text: "Half an answer ", Hold: make(chan struct{})})
	say("Tell me everything.")
	tab.See(lastTurn, "Half an answer")
	tab.Click(".stop")
	tab.See(lastTurn+".problem", "The answer was stopped")
	over()

	model.Play(llmtest.Say("Eat as usual."))
	tab.Click("#nutrition summary")
	press(tab, stepButton("nutrition"))
	tab.See(lastTurn, "Every day", "Eat as usual.")

	model.Play(llmtest.Reply{Calls: []llmtest.Call{
		{Name: "save_note", Arguments: `{"kind":"fact","category":"preference","text":"Likes yoga."}`}, {Name: "save_note", Arguments: `{"kind":"context","text":"Building a base."}`},
	}}, llmtest.Say("We planned an easy week. Follow up on the yoga."))
	tab.Click("#end summary")
	press(tab, stepButton("end"))
	if body := model.Last().Body; !strings.Contains(body, "away on Saturday") || strings.Contains(body, "Half an answer") {
		t.Error("the conversation did not resume as it was")
	}
	for range 3 {
		press(tab, "[value=accept]")
	}
	p.Call("get_today", `{}`).Want("memory.context", "Building a base.", "memory.facts.0.text", "Likes yoga.").Mentions("memory.last_log.text", "Follow up")
}

// step posts a form of the coach's page as a browser without scripts does, and returns the last turn.
func step(t *testing.T, client *apptest.Client, do string, pairs ...string) apptest.Response {
	t.Helper()
	address, _, _ := strings.Cut(client.Submit("/coach", append(pairs, "do", do)...).Expect(http.StatusSeeOther).Header.Get("Location"), "#")
	page := client.Get(address)
	page.Body = page.Body[strings.LastIndex(page.Body, `<section class="turn`):]
	return page
}

func TestCodeSetsTheColoursOfTheStatus(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	client := p.Serve().Browser("me")
	lights := func(want ...string) {
		t.Helper()
		page := step(t, client, "status")
		for i, card := range []string{"load", "runs", "recovery", "injury", "overall"} {
			if got := page.Find(`class="card (\w+)" data-card="` + card); want[i] != "" && got != want[i] {
				t.Errorf("%s is %s, want %s", card, got, want[i])
			}
		}
	}
	lights("plain", "plain", "plain", "good", "plain")
	p.Record(apptest.Outing{Start: "2026-06-01T07:00:00Z", DistanceM: 4000, TimeS: 1400, HR: 140})
	lights("good", "warn", "plain", "good", "") // eleven days without a run
	p.Record(tenK)
	p.Call("save_note", `{"text":"A niggle.","pain":[{"place":"knee","score":3}],"symptoms":["runny nose"]}`)
	lights("", "bad", "warn", "warn", "warn") // two and a half times the longest run before
	p.Call("save_note", `{"text":"Chest pain on the run, and a fever."}`)
	lights("", "bad", "bad", "bad", "bad")
}

func TestAPlanDrawsOnWhatAppliesAndCanBeScheduled(t *testing.T) {
	t.Parallel()
	p, model := coached(regularRunner(apptest.New(t), 14), "openai")
	client := p.Serve().Browser("me")
	always := []string{"strength-for-runners", "foam-rolling", "warm-up", "recovery-methods", "sleep-more", "single-run-spike"}
	wants := func(count int, texts ...string) {
		t.Helper()
		page := step(t, client, "plan", "to", "2026-03-29", "words", "No hills.").Expect(http.StatusOK, always...)
		if got := strings.Count(page.Body, "data-evidence"); got != count {
			t.Errorf("%d cards, want %d", got, count)
		}
		for _, text := range append(append(texts, "No hills."), always...) {
			if !strings.Contains(model.Last().Said, text) {
				t.Errorf("the model was not told %q", text)
			}
		}
	}
	wants(6)
	stale := step(t, client, "schedule").Find(`name="id" value="([\w-]+)"`)

	p.Call("update_athlete", `{"birth_date":"1965-01-01","goals":[{"name":"Spring half","date":"2026-05-10","distance":"21.1 km","priority":"A"}]}`)
	p.Call("save_note", `{"kind":"context","text":"%s Shift worker."}`, strings.Repeat("Earlier. ", 300))
	injury := p.Call("save_note", `{"kind":"fact","category":"injury","text":"Sore Achilles."}`).Text("id")
	wants(11, "achilles-", "half-marathon-volume", "training-slows-ageing", "Sore Achilles.", "Shift worker.")
	client.Submit("/coach", "do", "accept", "id", stale).Expect(http.StatusConflict)

	p.Call("save_note", `{"id":%q,"remove":true}`, injury)
	startPlan(p, halfInTenWeeks)
	step(t, client, "plan")
	client.Submit("/coach", "do", "schedule").Expect(http.StatusConflict, "already holds everything")

	// A change to the running plan's week replaces its workout of that day.
	held := p.Call("get_calendar", `{}`).List("workouts")
	model.Play(llmtest.Use("preview_plan", `{"workouts":[{"date":"`+held[0].Text("date")+`","workout":"5km easy"}]}`), llmtest.Say("Shortened."))
	step(t, client, "chat", "words", "A shorter first run, please.")
	step(t, client, "accept", "id", step(t, client, "schedule").Find(`name="id" value="([\w-]+)"`))
	if now := p.Call("get_calendar", `{}`).Want("workouts.0.id", held[0].Text("id"), "workouts.0.workout", "5km easy").List("workouts"); len(now) != len(held) {
		t.Errorf("%d workouts, were %d", len(now), len(held))
	}
}

func TestTheEnginesOwnDraftPassesTheChecker(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	client := p.Serve().Browser("me")
	for range 2 { // with no history, then after a single run
		for _, days := range [][]string{nil, {"from", "2026-06-12", "to", "2026-07-09"}, {"from", "2026-06-24", "to", "2026-06-30"}} {
			step(t, client, "plan", days...)
			step(t, client, "schedule").Expect(http.StatusOK, "Waiting for you")
		}
		p.Record(tenK)
	}
}

func TestWhoMayChooseAModelAndWhereItsKeyGoes(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		p, operators := coached(p, "anthropic")
		own, elsewhere := llmtest.Start(t, "openai"), llmtest.Start(t, "openai")
		p.OK("athlete", "add", "other")
		server := p.Serve()
		owner, member := server.Browser("me"), server.Browser("other")
		choose := func(client *apptest.Client, url, key string, more ...string) apptest.Response {
			return client.Submit("/coach/model", append(more, "do", "choose", "provider", "server-openai", "url", url, "model", llmtest.Model, "key", key)...)
		}
		if choose(member, own.URL, llmtest.Key).Expect(http.StatusForbidden, "Only the owner"); len(own.Heard()) > 0 {
			t.Error("a member's address was called")
		}
		choose(owner, own.URL, llmtest.Key, "monthly_tokens", "lots").Expect(http.StatusBadRequest, "whole number")
		choose(owner, own.URL, llmtest.Key).Expect(http.StatusOK, "Your own")
		page := choose(owner, own.URL, "", "monthly_tokens", "9 000").Expect(http.StatusOK, "2,100 of 9,000")
		choose(owner, elsewhere.URL, "").Expect(http.StatusUnauthorized, "refused the API key")

		step(t, owner, "chat", "words", "Mine.")
		step(t, member, "chat", "words", "The club's.")
		if !strings.Contains(own.Last().Said, "Mine.") || len(operators.Heard()) != 1 {
			t.Error("a question went to the wrong model")
		}
		seen := page.Body + server.Log() + strings.Join(storetest.Dump(t, p.Config(), 1), "")
		for name, text := range unzipped(t, exportAll(p)) {
			seen += name + text
		}
		if strings.Contains(seen, llmtest.Key) || strings.Contains(seen, "coach_models.jsonl") {
			t.Error("the key can be read")
		}
		askFails(p.With("PACER_SECRET_KEY", "another"), "cannot be decrypted", "Hello?")

		id := owner.Get("/coach").Find(`name="conversation" value="(\w+)"`)
		member.Submit("/coach", "do", "delete", "id", id)
		member.Submit("/coach", "do", "chat", "conversation", id, "words", "Let me in.").Expect(http.StatusNotFound)
		owner.Get("/coach/"+id).Expect(http.StatusOK, "Mine.")
		owner.Submit("/coach", "do", "delete", "id", id)
		owner.Submit("/coach/model", "do", "forget").Expect(http.StatusOK, "Set for everyone here")
		if rows := strings.Join(storetest.Dump(t, p.Config(), 1), ""); strings.Contains(rows, "Mine.") || strings.Contains(rows, "coach_models") {
			t.Error("something deleted is still stored")
		}
	})
}

func TestAReadOnlyPacerKeepsItsConversations(t *testing.T) {
	browser := apptest.New(t).Serve("--read-only").Browser("me")
	step(t, browser, "status")
	id := browser.Get("/coach").Find(`name="conversation" value="(\w+)"`)
	browser.Submit("/coach", "do", "delete", "id", id).Expect(http.StatusForbidden, "read-only")
	browser.Get("/coach/" + id).Expect(http.StatusOK)
}
