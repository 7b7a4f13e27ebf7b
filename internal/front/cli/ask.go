package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/assistant"
	"github.com/pacer-coach/pacer/internal/assistant/trace"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

type askCommand struct {
	Text     []string `arg:"" optional:"" help:"A question, or an answer to the coach's."`
	New      bool     `help:"Begin a new conversation; the default goes on with the latest."`
	Confirm  string   `placeholder:"ID" xor:"decision" help:"Carry out a change that the coach proposed."`
	Decline  string   `placeholder:"ID" xor:"decision" help:"Decline one."`
	ReadOnly bool     `env:"PACER_READ_ONLY" help:"Let the coach propose no change."`
}

// Validate makes a missing question a fault of usage.
func (cmd *askCommand) Validate() error {
	if (len(cmd.Text) > 0) == (cmd.Confirm != "" || cmd.Decline != "") {
		return errors.New(`give either a question, such as pacer ask "How am I doing?", or --confirm or --decline with an id`)
	}
	return nil
}

// answered is the JSON of a turn.
type answered struct {
	Answer     string     `json:"answer"`
	Calls      []madeCall `json:"calls"`
	Unverified []string   `json:"unverified"`
	// Figures are those that were traced.
	Figures []tracedFigure `json:"figures"`
	// Pending are the writes that wait for --confirm.
	Pending      []assistant.Proposal `json:"pending"`
	Conversation string               `json:"conversation"`
	Usage        assistant.Usage      `json:"usage"`
}

type madeCall struct {
	Name string `json:"name"`
	// Arguments are a string if they were no JSON.
	Arguments json.RawMessage `json:"arguments"`
	Error     string          `json:"error,omitempty"`
}

type tracedFigure struct {
	Figure string `json:"figure"`
	// Source is a tool's name, or "athlete".
	Source string `json:"source"`
	Field  string `json:"field,omitempty"`
}

func (cmd *askCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	c.Caller.ReadOnly = cmd.ReadOnly
	coach, err := c.Coach.Open(ctx, c.Caller)
	if err != nil {
		return err
	}
	if id := cmp.Or(cmd.Confirm, cmd.Decline); id != "" {
		return decide(ctx, s, coach, id, cmd.Confirm != "")
	}
	turn, err := coach.Take(ctx, assistant.Wish{Kind: assistant.Chat, Afresh: cmd.New, Words: strings.Join(cmd.Text, " ")}, s.tellCalls())
	if err != nil {
		return err
	}
	conversation, err := coach.Conversation(ctx, turn.Conversation)
	if err != nil {
		return err
	}
	out := describeTurn(conversation, turn)
	if out.Usage, err = coach.Usage(ctx); err != nil {
		return err
	}
	return s.Print(out, func(p *Page) {
		p.Words = locale.For(c.Athlete.Profile)
		if c.Athlete.Simulated {
			p.Note("Simulated athlete: none of this is real data.")
		}
		layOutAnswer(p, turn, out)
		for _, proposal := range turn.Proposals {
			layOutProposal(p, proposal, conversation)
		}
		p.Gap()
		p.Note(p.Words.Say(domain.Say("coach.usage_at", domain.Text("model", coach.Setting.Name), domain.Text("service", coach.Setting.Service().Title),
			domain.Count("used", int(out.Usage.Used)), domain.Count("cap", int(out.Usage.Cap)))))
	})
}

// tellCalls shows a waiting person which tools the model has called.
func (s *Session) tellCalls() func(assistant.Conversation) {
	if !isTerminal(s.Stderr) {
		return nil
	}
	told := 0
	return func(c assistant.Conversation) {
		for calls := c.Turns[len(c.Turns)-1].ModelCalls(); told < len(calls); told++ {
			newPage(s.Stderr, s.Getenv).Note("… " + calls[told].Name)
		}
	}
}

func describeTurn(conversation assistant.Conversation, turn assistant.Turn) answered {
	out := answered{Answer: turn.Answer.Text, Unverified: turn.Answer.Unverified(), Pending: turn.Proposals, Conversation: turn.Conversation}
	for _, call := range turn.ModelCalls() {
		arguments := json.RawMessage(cmp.Or(call.Arguments, "{}"))
		if !json.Valid(arguments) {
			arguments, _ = json.Marshal(call.Arguments) // a string always encodes
		}
		out.Calls = append(out.Calls, madeCall{call.Name, arguments, call.Problem})
	}
	for _, figure := range turn.Answer.Figures {
		if call, _ := conversation.Source(figure.Source); figure.Source != "" {
			out.Figures = append(out.Figures, tracedFigure{figure.Written, cmp.Or(call.Name, "athlete"), figure.Field})
		}
	}
	return out
}

func layOutAnswer(p *Page, turn assistant.Turn, out answered) {
	say := func(code string, args ...domain.Arg) string { return p.Words.Say(domain.Say("coach."+code, args...)) }
	p.Line("%s", strings.ReplaceAll(marked(turn.Answer), "**", ""))
	if len(out.Unverified) > 0 {
		p.Gap()
		p.Warning(say("unverified", domain.Text("figures", strings.Join(out.Unverified, " · "))))
	}
	if turn.Answer.Removed > 0 {
		p.Warning(say("removed", domain.Count("count", turn.Answer.Removed)))
	}
	if turn.Draft != nil {
		titledTable(p, say("plan.changed"), []string{"", "", ""}, turn.Draft.Workouts, func(w assistant.Workout) []string {
			return []string{p.Words.ShortDate(w.Date), w.Name, w.Workout.Workout}
		})
	}
	titledTable(p, say("source.all"), []string{"", "", ""}, slices.Compact(slices.Clone(out.Figures)), func(f tracedFigure) []string { return []string{f.Figure, f.Source, f.Field} })
}

// marked puts [?] after each figure that matches no source.
func marked(answer trace.Answer) string {
	text := answer.Text
	for _, figure := range slices.Backward(answer.Figures) {
		if figure.Source == "" {
			text = text[:figure.End] + " [?]" + text[figure.End:]
		}
	}
	return text
}

func layOutProposal(p *Page, proposal assistant.Proposal, conversation assistant.Conversation) {
	say := func(code string, args ...domain.Arg) string { return p.Words.Say(domain.Say("coach."+code, args...)) }
	line := func(item assistant.Item) string { return joined(p.Words.ShortDate(item.Date), item.Name, item.Text) }
	p.Title("%s: %s", say("state.waiting"), proposal.Tool)
	for _, detail := range proposal.Details(conversation) {
		p.Item(spaced(strings.TrimSpace(detail.Group+" "+detail.Name)) + ": " + detail.Value)
	}
	for _, change := range proposal.Changes {
		p.Item(say("verb."+change.Verb) + ": " + line(change.Subject()) + when(change.Verb == "change", " ← "+line(change.Was)))
	}
	if len(proposal.Unverified) > 0 {
		p.Warning(say("unverified", domain.Text("figures", strings.Join(proposal.Unverified, " · "))))
	}
	p.Line("  pacer ask --confirm %s", proposal.ID)
}

func decide(ctx context.Context, s *Session, coach *assistant.Session, id string, accept bool) error {
	proposal, err := coach.Decide(ctx, id, accept)
	if err != nil && proposal.Renewed && !s.JSON {
		layOutProposal(newPage(s.Stderr, s.Getenv), proposal, assistant.Conversation{})
	}
	if err != nil {
		return err
	}
	return s.Print(proposal, func(p *Page) {
		p.Line("%s", p.Words.Say(domain.Say("coach.state."+string(proposal.State))))
		for _, line := range proposal.Outcome {
			p.Item(line)
		}
	})
}
