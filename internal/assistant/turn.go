package assistant

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/pacer-coach/pacer/internal/assistant/trace"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
)

// LongestTurn bounds a turn, however slow the model.
const LongestTurn = 15 * time.Minute

// Wish is what the athlete asks for.
type Wish struct {
	Kind Kind
	// Conversation is the one to go on with; "" is the latest. A new one begins
	// if that has ended, or with Afresh.
	Conversation string
	Afresh       bool
	// Words are a question, wishes for a plan, or at End something to remember.
	Words string

	// Of a plan. The dates default to the coming week.
	From, To                   string
	StrengthDays, MobilityDays []string
	// Of nutrition: general, plan or race, and how long the race takes.
	Mode, Duration string
}

// ErrNoModel refuses free chat.
var ErrNoModel = domain.Errorf(domain.NotFound,
	"The coach has no model to chat with. Choose one on the Coach page, or set PACER_LLM_PROVIDER, PACER_LLM_MODEL and PACER_LLM_KEY.")

// run is a turn under way.
type run struct {
	*Session
	wish Wish
	// past is the conversation before this turn.
	past Conversation

	// mu guards what a watcher sees, and changed wakes it.
	mu      sync.Mutex
	changed chan struct{}
	turn    Turn
	typing  string
	sources trace.Sources
}

// part is the engine's or the model's share of a turn.
type part func(*run, context.Context) error

func partsOf(kind Kind) (engine, model part) {
	parts := map[Kind][2]part{
		Sync:      {(*run).sync, nil},
		Status:    {(*run).status, (*run).commentOnStatus},
		Plan:      {(*run).draft, (*run).converse},
		Chat:      {(*run).hear, (*run).converse},
		Nutrition: {(*run).nutrition, (*run).commentOnNutrition},
		Schedule:  {(*run).schedule, nil},
		End:       {(*run).review, (*run).converse},
	}[kind]
	return parts[0], parts[1]
}

// Take carries out a wish, and shows the turn to watch, if that is not nil, as it grows.
//
// A wish that the engine refuses stores nothing, and gives a turn with no number.
// When the model fails, the turn is stored with the error as its problem, and
// with nothing of what the model had begun.
func (s *Session) Take(ctx context.Context, wish Wish, watch func(Conversation)) (Turn, error) {
	ctx, cancel := context.WithTimeout(ctx, LongestTurn)
	defer cancel()
	engine, model := partsOf(wish.Kind)
	if engine == nil {
		return Turn{}, domain.Errorf(domain.Invalid, "Pacer does not know that button. Reload the page.")
	}
	r, err := s.begin(ctx, wish)
	if err != nil {
		return Turn{}, err
	}
	if err := engine(r, ctx); err != nil {
		return Turn{}, err
	}
	if model == nil || !s.Setting.IsSet() {
		return r.finish(ctx, nil)
	}
	if err := r.save(ctx); err != nil {
		return Turn{}, err
	}
	if err := r.gatherSources(ctx); err != nil {
		return r.finish(ctx, err)
	}
	engines := r.turn
	stop := r.show(watch)
	err = model(r, ctx)
	if stop(); err != nil {
		r.turn.Steps, r.turn.Draft, r.turn.Proposals = nil, engines.Draft, engines.Proposals
	}
	return r.finish(ctx, err)
}

func (s *Session) begin(ctx context.Context, wish Wish) (r *run, err error) {
	const longestWords = 8000
	wish.Words = strings.TrimSpace(strings.NewReplacer("\x00", "", "\r\n", "\n").Replace(wish.Words))
	if utf8.RuneCountInString(wish.Words) > longestWords {
		return nil, domain.Errorf(domain.OverLimit, "A message to the coach is limited to %d characters. Send it in parts.", longestWords)
	}
	r = &run{Session: s, wish: wish, changed: make(chan struct{}, 1)}
	if r.past, err = s.Conversation(ctx, wish.Conversation); err != nil {
		return nil, err
	}
	if full := len(r.past.Turns) >= mostTurns && wish.Kind != End && wish.Kind != Schedule; r.past.ID == "" || r.past.Ended || wish.Afresh || full {
		r.past = Conversation{Conversation: store.Conversation{ID: domain.ShortID(rand.Text()), Date: s.view.Today}}
	}
	r.turn = Turn{Conversation: r.past.ID, Kind: wish.Kind, Date: s.view.Today, Words: wish.Words}
	return r, nil
}

func (r *run) finish(ctx context.Context, failure error) (Turn, error) {
	stopped := ctx.Err() != nil
	ctx = context.WithoutCancel(ctx)
	if failure != nil {
		known, isKnown := errors.AsType[*domain.Error](failure)
		switch {
		case errors.Is(failure, context.Canceled):
			known = domain.Errorf(domain.Unavailable, "The answer was stopped. Nothing was changed.")
		case errors.Is(failure, context.DeadlineExceeded):
			known = domain.Errorf(domain.Unavailable, "The model took too long, and was stopped. Nothing was changed.")
		case !isKnown:
			r.catalogue.Log.ErrorContext(ctx, "the coach failed", "error", failure)
			known = domain.Errorf(domain.Internal, "The coach failed because of a fault in Pacer. The log has the details.")
		}
		r.turn.Problem, failure = known.Message, known
	}
	if r.turn.Kind == End && !stopped {
		if err := r.close(ctx); err != nil {
			return Turn{}, err
		}
	}
	r.turn.Finished = true
	if err := r.save(ctx); err != nil {
		return Turn{}, err
	}
	return r.turn, failure
}

// save numbers the turn on its first call. Two turns under way at once, on any
// replicas, get a number each.
func (r *run) save(ctx context.Context) error {
	const longestTitle = 80
	return r.view.Store.Write(ctx, func(tx *store.Tx) (err error) {
		head, err := tx.Conversation(ctx, r.past.ID)
		if errors.Is(err, store.ErrNoConversation) && len(r.past.Turns) == 0 && r.turn.Number == 0 {
			head, err = r.past.Conversation, nil
		}
		if err != nil {
			return err
		}
		head.Title, head.Ended = cmp.Or(head.Title, reply.Clip(strings.Join(strings.Fields(r.turn.Words), " "), longestTitle)), head.Ended || r.past.Ended
		if err := tx.PutConversation(ctx, head); err != nil {
			return err
		}
		if r.turn.Number == 0 {
			if r.turn.Number, err = tx.NextTurn(ctx, head.ID); err != nil {
				return err
			}
		}
		for i := range r.turn.Proposals {
			r.turn.Proposals[i].ID = fmt.Sprintf("%s-%d-%d", head.ID, r.turn.Number, i+1)
		}
		if r.turn.Draft != nil || r.turn.Kind == Schedule {
			if err := withdrawSchedules(ctx, tx, head.ID); err != nil {
				return err
			}
		}
		return tx.PutTurn(ctx, head.ID, r.turn.Number, r.turn)
	})
}

// gatherSources reads the athlete's words in the whole conversation, and the results of its latest turns.
func (r *run) gatherSources(ctx context.Context) (err error) {
	const resultTurns = 20
	turns := append(slices.Clone(r.past.Turns), r.turn)
	for age, turn := range turns {
		r.sources.AddWords(wordsSource(turn.Number), turn.Words)
		for i, call := range turn.Calls() {
			if len(turns)-age <= resultTurns {
				r.sources.AddResult(callSource(turn.Number, i), call.Result)
			}
		}
	}
	r.sources.Records, err = r.view.Store.PaperRecords(ctx)
	return err
}

// edit changes what a watcher sees.
func (r *run) edit(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

// show calls watch at once, after each change but not too often, and now and
// then without one, which keeps a connection open through a proxy.
func (r *run) show(watch func(Conversation)) (stop func()) {
	const leastGap, longestGap = 100 * time.Millisecond, 15 * time.Second
	if watch == nil {
		return func() {}
	}
	watch(r.snapshot())
	done := make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-r.changed:
			case <-time.After(longestGap):
			}
			watch(r.snapshot())
			select {
			case <-done:
			case <-time.After(leastGap):
			}
		}
	})
	return func() {
		close(done)
		watching.Wait()
	}
}

// snapshot checks the answer as far as its last whole word, so that no figure is ever shown unchecked.
func (r *run) snapshot() Conversation {
	r.mu.Lock()
	defer r.mu.Unlock()
	turn := r.turn
	turn.Cards, turn.Steps, turn.Proposals = slices.Clone(turn.Cards), slices.Clone(turn.Steps), nil
	for i := range turn.Steps {
		turn.Steps[i] = slices.Clone(turn.Steps[i])
	}
	if whole := strings.LastIndexAny(r.typing, " \n"); whole > 0 {
		turn.Answer = r.sources.Check(r.typing[:whole])
	}
	return Conversation{r.past.Conversation, append(slices.Clone(r.past.Turns), turn)}
}
