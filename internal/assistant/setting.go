package assistant

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/provider/llm"
	"github.com/pacer-coach/pacer/internal/store"
)

// Setting is a model with its limits, in tokens. A limit of 0 takes its default.
type Setting struct {
	llm.Model
	Monthly int64 `json:"monthly_tokens"`
	Context int   `json:"context_tokens"`
}

// The limits. The tools alone take about 10,000 tokens of every request.
const (
	defaultMonthly = 5_000_000
	makersContext  = 100_000
	otherContext   = 32_000
	leastContext   = 16_000
)

// ErrNoLimit refuses a limit that is no count of tokens.
var ErrNoLimit = domain.Errorf(domain.Invalid, "Give a whole number above 0.")

// IsSet reports whether there is a model.
func (s Setting) IsSet() bool { return s.Name != "" }

// Checked returns the setting with its defaults. An error starts with the field
// that is wrong, as those of [llm.Model.Checked] do.
func (s Setting) Checked() (_ Setting, err error) {
	if s.Model, err = s.Model.Checked(); err != nil {
		return Setting{}, err
	}
	if s.Service().ID != "" {
		s.Context = cmp.Or(s.Context, makersContext)
	}
	switch s.Monthly, s.Context = cmp.Or(s.Monthly, defaultMonthly), cmp.Or(s.Context, otherContext); {
	case s.Monthly < 0:
		return Setting{}, domain.Errorf(domain.Invalid, "monthly_tokens: %w", ErrNoLimit)
	case s.Context < leastContext:
		return Setting{}, domain.Errorf(domain.Invalid, "context_tokens: The coach needs a context of at least %d tokens.", leastContext)
	}
	return s, nil
}

// Choose tries a model and keeps it as the athlete's own. Without a key it takes
// the one that they gave for the same address. Only the owner may name a server,
// since Pacer would call any address from within the owner's network.
func (s *Session) Choose(ctx context.Context, setting Setting) error {
	if located, _ := setting.Model.Checked(); s.Own && setting.Key == "" && located.URL == s.Setting.URL { // its faults show below
		setting.Key = s.Setting.Key
	}
	setting, err := setting.Checked()
	if err != nil {
		return err
	}
	if setting.Service().ID == "" && !s.MayNameServer {
		return domain.Errorf(domain.Forbidden, "url: Only the owner of this installation can name a server. Choose one of the providers in the list.")
	}
	if err := s.view.Store.PrepareSecrets(ctx); err != nil {
		return err
	}
	trial := llm.Request{
		System: "Reply with the word OK, and call no tool.", Messages: []llm.Message{{Text: "Are you there?"}},
		Tools: []llm.Tool{{Name: "echo", Description: "Repeats a text.", Schema: json.RawMessage(`{"type":"object","properties":{"text":{"type":"string"}}}`)}},
	}
	if _, err := s.send(ctx, setting, trial, func(string) {}); err != nil {
		return err
	}
	return s.view.Store.Write(ctx, func(tx *store.Tx) error { return tx.PutCoachModel(ctx, setting) })
}

// Forget erases the athlete's own model and its key.
func (s *Session) Forget(ctx context.Context) error {
	return s.view.Store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteCoachModel(ctx) })
}

// Usage is the tokens of the athlete's month. Cached ones are among the used.
type Usage struct {
	Used   int64 `json:"month_tokens"`
	Cached int64 `json:"cached_tokens"`
	Cap    int64 `json:"cap_tokens"`
}

// Usage returns this month's.
func (s *Session) Usage(ctx context.Context) (Usage, error) {
	tokens, err := s.view.Store.TokensUsed(ctx, s.view.Today)
	return Usage{Used: tokens.Input + tokens.Output, Cached: tokens.Cached, Cap: s.Setting.Monthly}, err
}

// complete calls the model, unless the month's tokens are spent.
func (s *Session) complete(ctx context.Context, request llm.Request, onText func(string)) (llm.Message, error) {
	usage, err := s.Usage(ctx)
	if err != nil {
		return llm.Message{}, err
	}
	if usage.Used >= usage.Cap {
		return llm.Message{}, domain.Errorf(domain.OverLimit,
			"This month's cap of %d tokens is used up. Wait for the new month, or raise the cap in the coach's settings or in PACER_LLM_MONTHLY_TOKENS.", usage.Cap)
	}
	return s.send(ctx, s.Setting, request, onText)
}

// replyTokens is the room kept for a reply, its reasoning included.
func (s Setting) replyTokens() int {
	const most, share = 16_000, 6
	return min(most, s.Context/share)
}

// send counts what a call used even if it failed or was stopped.
func (s *Session) send(ctx context.Context, setting Setting, request llm.Request, onText func(string)) (llm.Message, error) {
	client, err := s.coach.Client(setting.Service().Title)
	if err != nil {
		return llm.Message{}, err
	}
	request.MaxTokens = setting.replyTokens()
	reply, used, err := llm.Client{HTTP: client, Model: setting.Model}.Complete(ctx, request, onText)
	if used == (llm.Usage{}) {
		return reply, err
	}
	ctx = context.WithoutCancel(ctx)
	return reply, cmp.Or(err, s.view.Store.Write(ctx, func(tx *store.Tx) error { return tx.AddTokens(ctx, s.view.Today, store.Tokens(used)) }))
}
