package app_test

import (
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

var _ = furnish(func(p *apptest.Pacer) []string {
	lists := p.Call("update_athlete", `{"goals":[{"name":%q,"distance":"10 km","date":"2026-09-06"}],"constraints":[{"kind":"food_exclusion","text":%[1]q}]}`, privateText)
	return []string{
		p.Call("save_note", `{"text":%q,"date":%q}`, privateText, privateDay).Text("id"),
		p.Call("save_note", `{"text":%q,"category":"injury"}`, privateText).Text("id"),
		lists.Text("goals.0.id"), lists.Text("constraints.0.id"),
	}
}, map[string][]string{"save_note": {`{"text":"mine"}`, `{"clear_flag":true}`, `{"remove":true}`}})

func TestWhatOneClientWasToldAnotherKnowsAfterARestart(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	id := overMCP(t, p, `[{"name":"save_note","arguments":{"kind":"fact","category":"injury","text":"Left Achilles is stiff","date":"2026-06-01"}}]`).
		Text("results.0.structuredContent.id")
	overMCP(t, p, `[{"name":"get_today"}]`, "--read-only").Want("results.0.structuredContent.injuries.0.text", "Left Achilles is stiff")

	p.Call("save_note", `{"id":%q,"ended":true}`, id).Want("ended", "2026-06-12")
	p.Call("get_today", `{}`).Want("injuries", "null")
	p.Call("get_today", `{"date":"2026-06-05"}`).Want("injuries.0.id", id)
	p.Call("search_notes", `{"query":"achilles"}`).Want("notes.0.ended", "2026-06-12")
}

func TestSearchIgnoresCaseAccentsAndOperators(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		p.Call("search_notes", `{}`).Want("notes", "[]").Mentions("next_step", "save_note")
		for _, text := range []string{"Séance de CÔTES, très dure", "My knee hurts a little", "100% fit, große Runde"} {
			p.Call("save_note", `{"text":%q}`, text)
		}
		for query, want := range map[string]string{
			"seance cotes": "Séance", "TRÈS": "Séance", "knees hurting": "My knee", `"knee-hurts"*`: "My knee", "GROSSE": "100%", "%": "100%", "knee OR (NEAR' --": "My knee",
		} {
			p.Call("search_notes", `{"query":%q}`, query).Mentions("notes.0.text", want).Want("notes.1", "null")
		}
		p.Call("search_notes", `{"query":"marathon"}`).Want("notes", "[]")
	})
}

func TestTheLogOnlyGrowsAndTheContextKeepsItsVersions(t *testing.T) {
	p := apptest.New(t)
	entry := p.Call("save_note", `{"kind":"log","text":"Advised two easy days."}`).Text("id")
	p.Call("save_note", `{"kind":"log","text":"Advised two easy days."}`).Want("id", entry)
	for _, change := range []string{`"text":"Advised intervals."`, `"remove":true`, `"date":"2026-06-01"`} {
		if err := p.Refuses("save_note", `{"id":%q,%s}`, entry, change); err.Code != domain.Forbidden {
			t.Errorf("%s gave %v", change, err)
		}
	}
	p.OK("note", "--id", entry, "--remove")

	first := p.Call("save_note", `{"kind":"context","text":"First."}`).Text("id")
	p.Call("save_note", `{"id":%q,"text":"Second."}`, first)
	p.Call("save_note", `{"kind":"context","text":"First."}`)
	p.Call("get_today", `{}`).Want("memory.context", "First.")
	p.Call("search_notes", `{"kind":"context"}`).Want("notes.0.ended", "null", "notes.1.text", "Second.", "notes.2.id", first, "notes.2.ended", "2026-06-12")

	before := storetest.Dump(t, p.Config(), 1)
	p.Refuses("save_note", `{"id":%q,"text":"Third.","remove":true}`, first)
	p.Refuses("save_note", `{"kind":"context","text":%q}`, strings.Repeat("word ", domain.MaxContextWords+1))
	p.Refuses("save_note", `{"text":%q}`, strings.Repeat("é", domain.MaxNoteCharacters+1))
	storetest.SameRows(t, storetest.Dump(t, p.Config(), 1), before)
}

func TestARedFlagLeadsTodayUntilTheAthleteClearsIt(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		p.Call("save_note", `{"text":"No chest pain today."}`).Want("red_flags", "[]")
		p.Call("save_note", `{"text":"Feeling low for weeks."}`).Want("red_flags.0.urgency", "see_soon")
		id := p.Call("save_note", `{"text":"Douleur à la poitrine dans la côte"}`).Want("red_flags.0.sign", "chest_pain", "red_flags.0.urgency", "emergency").Text("id")

		later := p.With("PACER_NOW", "2026-12-01T12:00:00Z")
		later.Call("get_today", `{}`).Want("warnings.0.sign", "chest_pain", "warnings.1.sign", "low_mood")
		later.Call("save_note", `{"id":%q,"clear_flag":true}`, id).Want("red_flags", "[]").Mentions("cleared", "chest pain")
		later.Call("save_note", `{"kind":"context","text":"Had chest pain in June; a doctor found nothing."}`).Want("red_flags", "[]")
		later.Call("save_note", `{"id":%q,"clear_flag":true}`, later.Call("save_note", `{"text":"Nice run"}`).Text("id"))
		later.Call("get_today", `{}`).Want("warnings.0.sign", "low_mood", "warnings.1", "null")

		later.Call("save_note", `{"symptoms":["chest pain"]}`).Want("red_flags.0.sign", "chest_pain")
		later.Call("save_note", `{"clear_flag":true}`)
		later.Call("get_today", `{}`).Want("warnings", "[]")
		later.Call("save_note", `{"symptoms":["chest pain"]}`).Want("red_flags.0.sign", "chest_pain")
	})
}

func TestMissedPeriodsAreNoFlagAfterTheMenopause(t *testing.T) {
	p := apptest.New(t)
	p.Call("save_note", `{"text":"No period for 5 months"}`).Want("red_flags.0.sign", "missed_periods")
	p.Call("save_note", `{"kind":"fact","text":"I am post-menopausal"}`)
	p.Call("get_today", `{}`).Want("warnings", "[]")
}

func TestTheDiaryFeedsTheExplanation(t *testing.T) {
	p := apptest.New(t)
	p.Record(tenK)
	p.Call("save_note", `{"date":"2026-06-11","text":"Sore throat since yesterday","stress":5}`)
	p.Call("explain_activity", `{}`).Mentions("factors", `"illness"`, `"stress"`).Want("diary.0.text", "Sore throat since yesterday")
}

func TestGoalsAndConstraintsAreAddedPatchedAndRemoved(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		add := `{"goals":[{"name":"City half","distance":"half marathon","date":"2026-09-06","target_time":"1:45:00"}],
			"constraints":[{"kind":"days_off","days":["sun"]},{"max_time":"2 h","days":["sat"]}]}`
		p.Call("update_athlete", add)
		// 1:45:00 over 21.0975 km is 4:59/km; 12 June to 6 September is 86 days.
		saved := p.Call("update_athlete", add).Want("goals.1", "null", "constraints.2", "null",
			"goals.0.target_pace", "4:59/km", "goals.0.days_left", "86", "goals.0.priority", "A", "constraints.1.kind", "time_limit", "constraints.1.max_time_s", "7200")

		p.Call("update_athlete", `{"goals":[{"id":%q,"priority":"B"}],"constraints":[{"id":%q,"remove":true}]}`, saved.Text("goals.0.id"), saved.Text("constraints.0.id"))
		p.Call("get_today", `{}`).Want("goals.0.name", "City half", "goals.0.priority", "B", "memory.constraints.0.kind", "time_limit", "memory.constraints.1", "null")

		before := storetest.Dump(t, p.Config(), 1)
		for _, bad := range []string{`"goals":[{"distance":"marathon","target_time":"3:30"}]`, `"constraints":[{"kind":"days_off"}]`, `"goals":[{"id":"nope"}]`} {
			p.Refuses("update_athlete", `{"units":"imperial",%s}`, bad)
		}
		storetest.SameRows(t, storetest.Dump(t, p.Config(), 1), before)
	})
}

func TestTodayFitsAHeadlineHoweverMuchIsRemembered(t *testing.T) {
	p := apptest.New(t)
	p.Record(tenK)
	long := strings.Repeat("長い文章です ", 300)
	p.Call("save_note", `{"text":"Chest pain. Fainted. Numb foot. Limping. Hit my head. Slurred speech. Bone pain. I have diabetes. Depressed."}`)
	for i := range 8 {
		for _, kind := range []string{`"kind":"diary"`, `"kind":"log"`, `"kind":"context"`, `"category":"injury"`, `"category":"other"`} {
			p.Call("save_note", `{%s,"text":"%d %s"}`, kind, i, long)
		}
	}
	today := p.OK("call", "get_today")
	if len(today) > op.HeadlineBytes {
		t.Errorf("%d bytes", len(today))
	}
	apptest.Parse(t, today).Want("warnings.0.urgency", "emergency", "cut", "true")
	p.Call("search_notes", `{}`).Mentions("next_step", "offset")
}
