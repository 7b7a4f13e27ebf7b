package web

import (
	"cmp"
	"encoding/json"
	"html/template"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/assistant"
	"github.com/pacer-coach/pacer/internal/assistant/trace"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/charts"
	"github.com/pacer-coach/pacer/internal/store"
)

// coachTurn is a turn as the template "turn" shows it.
type coachTurn struct {
	assistant.Turn
	In assistant.Conversation
	// Live says that it is under way in this request.
	Live   bool
	Charts []Figure
	visit  *Visit
}

func (v *Visit) coachTurn(in assistant.Conversation, turn assistant.Turn) coachTurn {
	return coachTurn{Turn: turn, In: in, visit: v}
}

// withCharts draws again those that the model asked for, up to the day on which it did.
func (t coachTurn) withCharts() coachTurn {
	for _, call := range t.ModelCalls() {
		if call.Name != "get_chart" || call.Problem != "" {
			continue
		}
		request, err := op.Decode[charts.Request](json.RawMessage(call.Arguments))
		var shown struct {
			To         domain.Date
			ActivityID string `json:"activity_id"`
		}
		if err != nil || json.Unmarshal(call.Result, &shown) != nil {
			continue
		}
		request.To = cmp.Or(request.To, shown.To)
		if len(request.IDs) == 0 && shown.ActivityID != "" {
			request.IDs = []string{shown.ActivityID}
		}
		if figure, err := t.visit.Figure(request); err == nil { // its activity may have been removed since
			figure.Dated = true
			t.Charts = append(t.Charts, figure)
		}
	}
	return t
}

// Pending reports whether the turn's draft is the one that is open to change.
func (t coachTurn) Pending() bool {
	pending := t.In.Pending()
	return pending != nil && pending.Number == t.Number
}

// Failure is the turn's problem in the athlete's language.
func (t coachTurn) Failure() string { return t.visit.Words().ErrorText(t.Problem) }

// Tools names those that the model has read, once each.
func (t coachTurn) Tools() string {
	var names []string
	for _, call := range t.ModelCalls() {
		if name := t.visit.label("coach.tool", call.Name); call.Problem == "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " · ")
}

// checkedWords is a model's text as the template "checked" shows it.
type checkedWords struct {
	HTML       template.HTML
	Unverified string
	Removed    int
}

// Checked draws an answer, with each figure linked to its source.
func (t coachTurn) Checked(answer trace.Answer) checkedWords {
	html := answer.HTML(func(f trace.Figure) (address, title string) {
		switch call, isCall := t.In.Source(f.Source); {
		case f.Source == "":
			return "", t.visit.say("coach.source.none")
		case isCall:
			return "/coach/" + t.In.ID + "/sources/" + f.Source + "#" + f.Field, t.visit.label("coach.tool", call.Name) + ": " + fieldName(f.Field)
		default:
			return "#turn-" + f.Source, t.visit.say("coach.source.you")
		}
	})
	return checkedWords{html, t.Joined(answer.Unverified()), answer.Removed}
}

// Joined lists figures, which may hold commas.
func (coachTurn) Joined(figures []string) string { return strings.Join(figures, " · ") }

// Tone is the class that colours a light.
func (coachTurn) Tone(light assistant.Light) string {
	return map[assistant.Light]string{assistant.Green: "good", assistant.Amber: "warn", assistant.Red: "bad", assistant.Grey: "plain"}[light]
}

// Details words the arguments of a proposal.
func (t coachTurn) Details(p assistant.Proposal) (details []option) {
	for _, detail := range p.Details(t.In) {
		if detail.Name == "kind" || detail.Name == "category" || detail.Value == "true" || detail.Value == "false" {
			detail.Value = t.visit.label("coach.value", detail.Value)
		}
		label := t.visit.label("coach.field", detail.Name)
		if detail.Group != "" {
			label = t.visit.label("coach.field", detail.Group) + " · " + label
		}
		details = append(details, option{detail.Value, label})
	}
	return details
}

func fieldName(path string) string { return strings.NewReplacer(".", " › ", "_", " ").Replace(path) }

type sourcePage struct {
	Back          string
	Asked, Fields []sourceRow
}

type sourceRow struct{ ID, Name, Value string }

// showCoachSource shows a tool's reply as the model got it. A figure's link ends at its row.
func showCoachSource(v *Visit) error {
	coach, err := v.coach()
	if err != nil {
		return err
	}
	conversation, err := coach.Conversation(v.R.Context(), v.R.PathValue("conversation"))
	if err != nil {
		return err
	}
	call, found := conversation.Source(v.R.PathValue("source"))
	if !found {
		return store.ErrNoConversation
	}
	rows := func(object json.RawMessage) (rows []sourceRow) {
		for _, field := range trace.Fields(object) {
			rows = append(rows, sourceRow{field.Path, fieldName(field.Path), field.Value})
		}
		return rows
	}
	turn, _, _ := strings.Cut(v.R.PathValue("source"), ".")
	return v.Show("coach_source", v.label("coach.tool", call.Name), sourcePage{"/coach/" + conversation.ID + "#turn-" + turn, rows([]byte(call.Arguments)), rows(call.Result)})
}
