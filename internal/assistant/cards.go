package assistant

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/assistant/trace"
	"github.com/pacer-coach/pacer/internal/provider/llm"
)

// Card is a panel whose colour, figures and lines come from code. Only its comment is a model's.
type Card struct {
	Name    string       `json:"name"`
	Title   string       `json:"title"`
	Light   Light        `json:"light,omitempty"`
	Figures []Labelled   `json:"figures,omitempty"`
	Lines   []string     `json:"lines,omitempty"`
	Comment trace.Answer `json:"comment,omitzero"`
	// Awaited says that a comment is on its way.
	Awaited bool `json:"-"`
}

// Labelled is a figure on a card.
type Labelled struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// Light is a card's colour. A card that judges nothing has none.
type Light string

// The lights. Grey is for want of data.
const (
	Grey  Light = "grey"
	Green Light = "green"
	Amber Light = "amber"
	Red   Light = "red"
)

// raise sets the light if the condition holds and it is graver than the present one.
func (c *Card) raise(light Light, condition bool) {
	order := []Light{Grey, Green, Amber, Red}
	if condition && slices.Index(order, light) > slices.Index(order, c.Light) {
		c.Light = light
	}
}

// figure and line leave out what is unknown, and line what the card says already.
func (c *Card) figure(label, value string) {
	if value != "" {
		c.Figures = append(c.Figures, Labelled{label, value})
	}
}

func (c *Card) line(texts ...string) {
	for _, text := range texts {
		if text != "" && !slices.Contains(c.Lines, text) {
			c.Lines = append(c.Lines, text)
		}
	}
}

func (s *Session) card(name string, light Light) Card {
	return Card{Name: name, Title: s.say("card." + name), Light: light}
}

// remark asks the model for words about what it is given, with no tools.
func (r *run) remark(ctx context.Context, task string, onText func(string)) (string, error) {
	opening := Turn{Kind: r.turn.Kind, Date: r.turn.Date, Brief: task}.opening()
	reply, err := r.complete(ctx, llm.Request{System: r.system(), Messages: []llm.Message{opening}}, onText)
	return reply.Text, err
}
