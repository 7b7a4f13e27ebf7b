package assistant

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/pacer-coach/pacer/internal/assistant/trace"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
)

// mostTurns is the length after which a new conversation begins.
const mostTurns = 100

// Conversation is the turns from a first question to End.
type Conversation struct {
	store.Conversation
	Turns []Turn
}

// Kind is what the athlete asked for.
type Kind string

// The kinds of turn. All but Chat work without a model.
const (
	Sync      Kind = "sync"
	Status    Kind = "status"
	Plan      Kind = "plan"
	Chat      Kind = "chat"
	Nutrition Kind = "nutrition"
	Schedule  Kind = "schedule"
	End       Kind = "end"
)

// Turn is one wish of the athlete with all that came of it.
type Turn struct {
	Conversation string      `json:"conversation"`
	Number       int         `json:"number"`
	Kind         Kind        `json:"kind"`
	Date         domain.Date `json:"date"`
	// Words are the athlete's own.
	Words string `json:"words,omitempty"`
	// Brief is what Pacer told the model besides.
	Brief string `json:"brief,omitempty"`
	// Given are the engine's calls, and Steps the model's, in rounds.
	Given []Call   `json:"given,omitempty"`
	Steps [][]Call `json:"steps,omitempty"`

	Cards     []Card       `json:"cards,omitempty"`
	Draft     *Draft       `json:"draft,omitempty"`
	Answer    trace.Answer `json:"answer,omitzero"`
	Proposals []Proposal   `json:"proposals,omitempty"`

	// Problem is why the model's part failed, in English. The engine's part stands.
	Problem string `json:"problem,omitempty"`
	// Finished is false while the turn is under way, and for ever if Pacer was killed then.
	Finished bool `json:"finished"`
}

// Call is a call of the catalogue. It has a result or a problem.
type Call struct {
	Name string `json:"name"`
	// Arguments are as they were written, which may not be JSON.
	Arguments string          `json:"arguments"`
	Result    json.RawMessage `json:"result,omitempty"`
	Problem   string          `json:"problem,omitempty"`
	// Note is Pacer's word to the model about the result.
	Note string `json:"note,omitempty"`
}

// Calls returns the engine's calls, then the model's.
func (t Turn) Calls() []Call { return slices.Concat(t.Given, t.ModelCalls()) }

// ModelCalls returns the model's calls in order.
func (t Turn) ModelCalls() []Call { return slices.Concat(t.Steps...) }

// A figure's source is "3" for the athlete's words in the third turn, and "3.0" for its first call.
func wordsSource(turn int) string      { return fmt.Sprint(turn) }
func callSource(turn, call int) string { return fmt.Sprintf("%d.%d", turn, call) }

// Source returns the call that a figure names as its source. It is false for the athlete's words.
func (c Conversation) Source(source string) (Call, bool) {
	var number, index int
	if _, err := fmt.Sscanf(source, "%d.%d", &number, &index); err != nil {
		return Call{}, false
	}
	for _, turn := range c.Turns {
		if turn.Number != number {
			continue
		}
		if calls := turn.Calls(); index >= 0 && index < len(calls) {
			return calls[index], true
		}
	}
	return Call{}, false
}

// Pending returns the turn with the draft that is open to change, or nil.
func (c Conversation) Pending() *Turn {
	for i, turn := range slices.Backward(c.Turns) {
		switch {
		case c.Ended, turn.Kind == Schedule && slices.ContainsFunc(turn.Proposals, func(p Proposal) bool { return p.State == Accepted }):
			return nil
		case turn.Draft != nil:
			return &c.Turns[i]
		}
	}
	return nil
}

// Conversations lists the latest, newest first.
func (s *Session) Conversations(ctx context.Context) ([]store.Conversation, error) {
	const most = 200
	return s.view.Store.Conversations(ctx, most)
}

// Conversation returns one by its id. For "" it is the latest, or the zero one.
func (s *Session) Conversation(ctx context.Context, id string) (Conversation, error) {
	return loadConversation(ctx, s.view.Store, id)
}

func loadConversation(ctx context.Context, scope *store.Scope, id string) (c Conversation, err error) {
	if id == "" {
		latest, err := scope.Conversations(ctx, 1)
		if len(latest) == 0 {
			return c, err
		}
		id = latest[0].ID
	}
	if c.Conversation, err = scope.Conversation(ctx, id); err != nil {
		return c, err
	}
	c.Turns, err = store.Turns[Turn](ctx, scope, id)
	return c, err
}

// Delete removes a conversation. What was saved from it stays.
func (s *Session) Delete(ctx context.Context, id string) error {
	if s.view.Caller.ReadOnly {
		return domain.Errorf(domain.Forbidden, "Pacer was started read-only, so this cannot be changed here.")
	}
	return s.view.Store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteConversation(ctx, id) })
}
