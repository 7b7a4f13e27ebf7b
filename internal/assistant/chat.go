package assistant

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/plan"
	"github.com/pacer-coach/pacer/internal/provider/llm"
)

// The limits of one turn.
const (
	mostSteps        = 10
	mostCallsPerStep = 12
	// mostRefusals is how often the checker may send workouts back.
	mostRefusals = 3
)

//go:embed prompt.md
var prompt string

// system holds nothing that changes within a day, so that it can be cached.
func (s *Session) system() string {
	language := map[domain.Language]string{domain.French: "French", domain.German: "German", domain.Spanish: "Spanish"}[s.view.Athlete.Language]
	return fmt.Sprintf("%s\nThe runner uses %s units. Answer in the language that they write in, else in %s.",
		prompt, cmp.Or(s.view.Athlete.Units, domain.Metric), cmp.Or(language, "English"))
}

func (s *Session) tools() (tools []llm.Tool) {
	for _, operation := range s.catalogue.Offered(s.modelCaller()) {
		tools = append(tools, llm.Tool{Name: operation.Name, Description: operation.Doc, Schema: compact(operation.InputSchema())})
	}
	return tools
}

// hear is the engine's part of a chat.
func (r *run) hear(context.Context) error {
	switch {
	case r.wish.Words == "":
		return domain.Errorf(domain.Invalid, "Write a question for the coach.")
	case !r.Setting.IsSet():
		return cmp.Or(r.Fault, error(ErrNoModel))
	}
	if pending := r.past.Pending(); pending != nil {
		r.turn.Brief = pending.Draft.brief()
	}
	return nil
}

// converse lets the model call tools until it answers.
func (r *run) converse(ctx context.Context) error {
	w := newWindow(r.system(), r.tools(), r.past.Turns, r.turn, r.Setting.Context-r.Setting.replyTokens())
	said, refusals := "", 0
	for range mostSteps {
		reply, err := r.next(ctx, w)
		if err != nil {
			return err
		}
		if said = cmp.Or(strings.TrimSpace(reply.Text), said); len(reply.Calls) == 0 {
			return r.answer(said)
		}
		if len(reply.Calls) > mostCallsPerStep {
			break
		}
		r.edit(func() { r.turn.Steps, r.typing = append(r.turn.Steps, nil), "" })
		var results llm.Message
		for _, wanted := range reply.Calls {
			call, refused := r.call(ctx, wanted)
			if refused {
				refusals++
			}
			if refusals == mostRefusals {
				return domain.Errorf(domain.Conflict, "The model's workouts broke Pacer's rules %d times, so none of them was kept.", mostRefusals)
			}
			r.record(call)
			results.Results = append(results.Results, call.forModel(wanted.ID))
		}
		w.add(reply, results)
	}
	return domain.Errorf(domain.OverLimit, "The model kept calling tools without answering, and was stopped. Nothing was changed. Try a narrower question.")
}

// next shortens the conversation again if the model's context proves smaller than was set.
func (r *run) next(ctx context.Context, w *window) (llm.Message, error) {
	if !w.fit() {
		return llm.Message{}, llm.ErrTooLong
	}
	for {
		reply, err := r.complete(ctx, w.request(), func(text string) { r.edit(func() { r.typing = text }) })
		if !errors.Is(err, llm.ErrTooLong) || !w.tighten() {
			return reply, err
		}
	}
}

func (r *run) answer(text string) error {
	r.edit(func() { r.turn.Answer, r.typing = r.sources.Check(text), "" })
	if r.turn.Answer.Text == "" && r.turn.Answer.Removed == 0 && len(r.turn.Proposals) == 0 && r.turn.Draft == nil {
		return domain.Errorf(domain.Unavailable, "The model gave an empty answer. Try again, or choose another model.")
	}
	return nil
}

func (r *run) record(call Call) {
	r.edit(func() {
		r.sources.AddResult(callSource(r.turn.Number, len(r.turn.Calls())), call.Result)
		step := &r.turn.Steps[len(r.turn.Steps)-1]
		*step = append(*step, call)
	})
}

// call runs a read, and only proposes a write. refused says that the checker sent workouts back.
func (r *run) call(ctx context.Context, wanted llm.Call) (call Call, refused bool) {
	call = Call{Name: wanted.Name, Arguments: wanted.Arguments}
	var err error
	if r.catalogue.Writes(call.Name) {
		err = r.propose(ctx, &call)
	} else {
		err = r.read(ctx, &call)
	}
	if err != nil {
		call.Result, call.Note, call.Problem = nil, "", err.Error()
	}
	refused = domain.CodeOf(err) == domain.Conflict && slices.Contains([]string{saveWorkouts, previewPlan}, call.Name)
	if refused {
		call.Problem += " [No rule can be overridden here. Change the workouts, or tell the runner why it cannot be done.]"
	}
	return call, refused
}

func (r *run) read(ctx context.Context, call *Call) error {
	answer, err := r.catalogue.Call(ctx, r.modelCaller(), call.Name, json.RawMessage(call.Arguments))
	if err != nil {
		return err
	}
	call.Result = without(answer.JSON, "png_base64")
	if preview, isPlan := answer.Value.(plan.Preview); isPlan {
		return r.revise(ctx, call, preview)
	}
	return nil
}

// without returns an object less one field. Anything else is returned as it is.
func without(object json.RawMessage, field string) json.RawMessage {
	var fields map[string]json.RawMessage
	if json.Unmarshal(object, &fields) != nil || fields[field] == nil {
		return object
	}
	delete(fields, field)
	return compact(fields)
}

func (c Call) forModel(id string) llm.Result {
	return llm.Result{CallID: id, Text: strings.TrimSpace(c.Problem + string(c.Result) + "\n" + c.Note), Failed: c.Problem != ""}
}
