package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/assistant"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/store"
)

func (s *Site) coachRoutes() []wire.Route {
	return []wire.Route{
		session("GET /coach", s.Guest(nil, showCoach)),
		session("POST /coach", s.Guest(actOnCoach, showCoach)),
		session("GET /coach/{conversation}", s.Guest(nil, showCoach)),
		session("GET /coach/{conversation}/sources/{source}", s.Guest(nil, showCoachSource)),
		session("GET /coach/model", s.Guest(nil, showModel)),
		session("POST /coach/model", s.Guest(changeModel, showModel)),
	}
}

func (v *Visit) coach() (*assistant.Session, error) {
	return v.site.Coach.Open(v.R.Context(), v.caller())
}

type coachPage struct {
	assistant.Conversation
	Shown []coachTurn
	// Afresh says that the next turn begins a conversation.
	Afresh   bool
	All      []store.Conversation
	Model    modelSummary
	From, To domain.Date
	Modes    []option
}

func showCoach(v *Visit) error {
	ctx := v.R.Context()
	coach, err := v.coach()
	if err != nil {
		return err
	}
	page := coachPage{Afresh: v.R.FormValue("new") != ""}
	if !page.Afresh {
		if page.Conversation, err = coach.Conversation(ctx, cmp.Or(v.R.PathValue("conversation"), v.R.PostFormValue("conversation"))); err != nil {
			return err
		}
	}
	for _, turn := range page.Turns {
		page.Shown = append(page.Shown, v.coachTurn(page.Conversation, turn).withCharts())
	}
	for _, mode := range []string{"general", "plan", "race"} {
		page.Modes = append(page.Modes, option{mode, v.label("coach.card", "fuel_"+mode)})
	}
	page.From, page.To = coach.ComingWeek()
	if page.All, err = coach.Conversations(ctx); err != nil {
		return err
	}
	if page.Model, err = v.summariseModel(coach); err != nil {
		return err
	}
	return v.Show("coach", v.label("ui.menu", "coach"), page)
}

func actOnCoach(v *Visit) error {
	coach, err := v.coach()
	if err != nil {
		return err
	}
	ctx, form := v.R.Context(), v.R.PostForm
	switch do := form.Get("do"); do {
	case "accept", "decline":
		if _, err := coach.Decide(ctx, form.Get("id"), do == "accept"); err != nil {
			return err
		}
		conversation, _, _ := strings.Cut(form.Get("id"), "-")
		return v.Redirect("/coach/" + conversation + "#" + form.Get("id"))
	case "delete":
		if err := coach.Delete(ctx, form.Get("id")); err != nil {
			return err
		}
		return v.Redirect("/coach")
	default:
		return v.takeTurn(coach, assistant.Wish{
			Kind: assistant.Kind(do), Conversation: form.Get("conversation"), Afresh: form.Get("new") != "", Words: form.Get("words"),
			From: form.Get("from"), To: form.Get("to"), StrengthDays: form["strength_days"], MobilityDays: form["mobility_days"],
			Mode: form.Get("mode"), Duration: strings.TrimSpace(form.Get("duration")),
		})
	}
}

// turnSoFar is one such line: the turn as HTML, and the address at which it will stay.
type turnSoFar struct {
	HTML    string `json:"html"`
	Address string `json:"address"`
}

// takeTurn ends with the conversation's page, which shows a model's failure within the turn.
func (v *Visit) takeTurn(coach *assistant.Session, wish assistant.Wish) error {
	reply := http.NewResponseController(v.W)
	_ = reply.SetWriteDeadline(time.Now().Add(assistant.LongestTurn + time.Minute)) // where it cannot be moved, the usual one holds
	var watch func(assistant.Conversation)
	if v.R.Header.Get("Accept") == progressType {
		watch = func(c assistant.Conversation) {
			turn := v.coachTurn(c, c.Turns[len(c.Turns)-1])
			turn.Live = true
			html, err := v.Render("coach", "turn", turn)
			if err != nil {
				v.site.Log.ErrorContext(v.R.Context(), "page failed", "route", v.R.Pattern, "error", err)
			}
			v.sent = true
			v.W.Header().Set("Content-Type", progressType)
			v.W.Header().Set("X-Accel-Buffering", "no")
			if json.NewEncoder(v.W).Encode(turnSoFar{string(html), addressOf(turn.Turn)}) == nil {
				_ = reply.Flush() // a browser that has left ends the turn through its context
			}
		}
	}
	turn, err := coach.Take(v.R.Context(), wish, watch)
	switch {
	case turn.Number == 0:
		return err
	case v.sent:
		return nil
	}
	return v.Redirect(addressOf(turn))
}

func addressOf(turn assistant.Turn) string {
	return fmt.Sprintf("/coach/%s#turn-%d", turn.Conversation, turn.Number)
}
