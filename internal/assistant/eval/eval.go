// Package eval scores a model on fixed questions about the demo athlete: whether
// it chose a fitting tool, and how many of its figures match no source.
package eval

import (
	"context"
	_ "embed"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/assistant"
	"github.com/pacer-coach/pacer/internal/domain"
)

//go:embed questions.txt
var questions string

// Question is one with the tools of which a good answer calls any.
type Question struct {
	Text  string
	Tools []string
}

// Questions returns them all.
func Questions() (all []Question) {
	for line := range strings.Lines(questions) {
		if text, tools, is := strings.Cut(line, " | "); is {
			all = append(all, Question{text, strings.Fields(tools)})
		}
	}
	return all
}

// Report is the totals of some results.
type Report struct {
	Model            string   `json:"model"`
	Answered         int      `json:"answered"`
	RightTools       int      `json:"right_tools"`
	Figures          int      `json:"figures"`
	Unverified       int      `json:"unverified"`
	CitationsRemoved int      `json:"citations_removed"`
	Tokens           int64    `json:"tokens"`
	Results          []Result `json:"results"`
}

// Result is how one question went.
type Result struct {
	Question string   `json:"question"`
	Called   []string `json:"called"`
	// RightTools says that a fitting tool was called without an error, and no write that was not asked for.
	RightTools bool     `json:"right_tools"`
	Unverified []string `json:"unverified"`
	Answer     string   `json:"answer"`
	Problem    string   `json:"problem,omitempty"`
}

// Run asks each question in a conversation of its own, and confirms nothing. It
// gives up at a failure that every question would meet, such as a wrong key.
func Run(ctx context.Context, session *assistant.Session, questions []Question, asking func(at int)) (Report, error) {
	report := Report{Model: session.Setting.Name}
	for at, question := range questions {
		asking(at)
		turn, err := session.Take(ctx, assistant.Wish{Kind: assistant.Chat, Afresh: true, Words: question.Text}, nil)
		if code := domain.CodeOf(err); err != nil && (ctx.Err() != nil || turn.Number == 0 || code == domain.NeedsLogin || code == domain.NotFound) {
			return report, err
		}
		report.add(question, turn)
	}
	usage, err := session.Usage(ctx)
	report.Tokens = usage.Used
	return report, err
}

func (r *Report) add(question Question, turn assistant.Turn) {
	result := Result{Question: question.Text, Unverified: turn.Answer.Unverified(), Answer: turn.Answer.Text, Problem: turn.Problem}
	for _, call := range turn.ModelCalls() {
		result.Called = append(result.Called, call.Name)
		result.RightTools = result.RightTools || (call.Problem == "" && slices.Contains(question.Tools, call.Name))
	}
	if slices.ContainsFunc(turn.Proposals, func(p assistant.Proposal) bool { return !slices.Contains(question.Tools, p.Tool) }) {
		result.RightTools = false
	}
	if result.RightTools {
		r.RightTools++
	}
	if turn.Problem == "" {
		r.Answered++
	}
	for _, figure := range turn.Answer.Figures {
		if r.Figures++; figure.Source == "" {
			r.Unverified++
		}
	}
	r.CitationsRemoved += turn.Answer.Removed
	r.Results = append(r.Results, result)
}
