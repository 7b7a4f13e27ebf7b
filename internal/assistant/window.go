package assistant

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/provider/llm"
)

// window is as much of a conversation as the model is sent. It shortens itself in
// this order, oldest first: the data of past turns, those turns, and the earlier
// results of the present one. What is stored stays whole.
type window struct {
	system string
	tools  []llm.Tool
	past   []Turn
	// present is the turn under way.
	present []llm.Message
	budget  int
	// The first thinned past turns have lost their data, and the first dropped are gone.
	thinned, dropped int
}

const leftOut = "[Left out to save room. Call again if you need it.]"

func newWindow(system string, tools []llm.Tool, past []Turn, present Turn, budget int) *window {
	return &window{system: system, tools: tools, past: past, present: []llm.Message{present.opening()}, budget: budget}
}

func (w *window) add(messages ...llm.Message) { w.present = append(w.present, messages...) }

func (w *window) request() llm.Request {
	request := llm.Request{System: w.system, Tools: w.tools}
	if digest := digestOf(w.past[:w.dropped]); digest != "" {
		request.Messages = append(request.Messages, llm.Message{Text: digest})
	}
	for i := w.dropped; i < len(w.past); i++ {
		turn := w.past[i]
		if i < w.thinned {
			turn.Brief, turn.Steps = "", nil
		}
		request.Messages = append(request.Messages, turn.messages()...)
	}
	request.Messages = append(request.Messages, w.present...)
	return request
}

// fit shortens the window to its budget, and reports whether that was possible.
func (w *window) fit() bool {
	for w.request().Tokens() > w.budget {
		if !w.shorten() {
			return false
		}
	}
	return true
}

// tighten cuts up to a third after the model has refused the window, and reports whether anything went.
func (w *window) tighten() bool {
	before := w.request().Tokens()
	w.budget = before * 2 / 3
	w.fit()
	w.budget = before - 1
	return w.request().Tokens() < before
}

func (w *window) shorten() bool {
	for i := range w.present {
		w.present[i].Reasoning = nil
	}
	switch {
	case w.thinned < len(w.past):
		w.thinned++
		return true
	case w.dropped < len(w.past):
		w.dropped++
		return true
	}
	for _, message := range w.present[:len(w.present)-1] {
		if at := slices.IndexFunc(message.Results, func(r llm.Result) bool { return len(r.Text) > len(leftOut) }); at >= 0 {
			message.Results[at].Text = leftOut
			return true
		}
	}
	return false
}

// digestOf keeps the beginnings of what the athlete last said in turns that are gone.
func digestOf(turns []Turn) string {
	const most, longest = 10, 120
	var said []string
	for _, turn := range turns {
		if turn.Words != "" {
			said = append(said, reply.Clip(turn.Words, longest))
		}
	}
	if len(said) == 0 {
		return ""
	}
	return "[The start of this conversation is left out. In it the runner said:] " + string(compact(said[max(0, len(said)-most):]))
}

func (t Turn) opening() llm.Message {
	head := fmt.Sprintf("[%s %s]", t.Date.Weekday(), t.Date)
	if t.Kind != Chat {
		head += fmt.Sprintf(" [The runner pressed %s.]", t.Kind)
	}
	return llm.Message{Text: strings.Join(slices.DeleteFunc([]string{head, t.Brief, t.Words}, func(s string) bool { return s == "" }), "\n")}
}

// messages replays a past turn. Its calls get new ids, which hold with any model.
func (t Turn) messages() []llm.Message {
	messages := []llm.Message{t.opening()}
	made := 0
	for _, step := range t.Steps {
		calls, results := llm.Message{FromModel: true}, llm.Message{}
		for _, call := range step {
			made++
			id := fmt.Sprintf("c%04d%04d", t.Number, made)
			calls.Calls, results.Results = append(calls.Calls, llm.Call{ID: id, Name: call.Name, Arguments: call.Arguments}), append(results.Results, call.forModel(id))
		}
		messages = append(messages, calls, results)
	}
	if t.Answer.Text != "" || len(t.Steps) > 0 {
		messages = append(messages, llm.Message{FromModel: true, Text: cmp.Or(t.Answer.Text, "…")})
	} else if t.Kind == Chat {
		messages = append(messages, llm.Message{Text: "[That went unanswered.]"})
	}
	for _, p := range t.Proposals {
		messages = append(messages, llm.Message{Text: fmt.Sprintf("[The preview of %s is %s.] %s", p.Tool, p.State, strings.Join(p.Outcome, " "))})
	}
	return messages
}
