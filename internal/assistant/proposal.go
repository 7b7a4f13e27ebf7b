package assistant

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
)

// The tools that the coach knows by name.
const (
	saveWorkouts   = "save_workouts"
	deleteWorkouts = "delete_workouts"
	previewPlan    = "preview_plan"
	applyPlan      = "apply_plan"
	saveNote       = "save_note"
)

// Proposal is a write that waits for the athlete.
type Proposal struct {
	ID        string          `json:"id"`
	Tool      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
	// Changes are what it did when it was rehearsed.
	Changes []Change `json:"changes,omitempty"`
	// Renewed says that they are no longer those that were first shown.
	Renewed bool `json:"renewed,omitempty"`
	// Unverified are the figures of a note that match no source.
	Unverified []string `json:"unverified,omitempty"`
	State      State    `json:"state"`
	// Outcome says what came of accepting it.
	Outcome []string `json:"outcome,omitempty"`
}

// State is how far a proposal has come.
type State string

// The states.
const (
	Waiting  State = "waiting"
	Accepted State = "accepted"
	Declined State = "declined"
	// Replaced is a schedule whose plan has changed since.
	Replaced State = "replaced"
)

var errNoProposal = domain.Errorf(domain.NotFound, "There is no such change to confirm. Its conversation may have been deleted.")

// propose rehearses a model's write. Whatever would refuse it goes back to the model, and never reaches the athlete.
func (r *run) propose(ctx context.Context, call *Call) error {
	proposal, err := r.rehearse(ctx, call.Name, without(json.RawMessage(call.Arguments), "override"))
	if err != nil {
		return err
	}
	if proposal.changesNothing() {
		call.Note = "[That would change nothing, so the runner is not asked.]"
		return nil
	}
	call.Note = "[Nothing has changed yet. The runner sees a preview under your answer, and will confirm or decline it.]"
	if proposal.OnCalendar() {
		call.Result = compact(struct {
			Proposed []Change `json:"proposed"`
		}{proposal.Changes})
	}
	var note struct{ Text string }
	r.edit(func() {
		if call.Name == saveNote && json.Unmarshal(proposal.Arguments, &note) == nil {
			proposal.Unverified = r.sources.Check(note.Text).Unverified()
		}
		if !slices.ContainsFunc(r.turn.Proposals, func(p Proposal) bool { return p.Tool == call.Name && string(p.Arguments) == string(proposal.Arguments) }) {
			r.turn.Proposals = append(r.turn.Proposals, proposal)
		}
	})
	return nil
}

// rehearse runs a write and undoes it, so that the preview is what the write itself does.
func (s *Session) rehearse(ctx context.Context, tool string, arguments json.RawMessage) (Proposal, error) {
	if strings.TrimSpace(string(arguments)) == "" {
		arguments = json.RawMessage("{}")
	}
	caller := s.modelCaller()
	caller.Rehearsal = true
	_, err := s.catalogue.Call(ctx, caller, tool, arguments)
	proposal := Proposal{Tool: tool, Arguments: arguments, State: Waiting}
	if rehearsal, undone := errors.AsType[*store.Rehearsal](err); undone {
		proposal.Changes, err = changesOf(rehearsal.Changes), nil
	}
	return proposal, err
}

// OnCalendar reports whether the changes say all that the proposal does.
func (p Proposal) OnCalendar() bool { return p.Tool == saveWorkouts || p.Tool == deleteWorkouts }

func (p Proposal) changesNothing() bool { return p.OnCalendar() && len(p.Changes) == 0 }

// Decide accepts or declines a proposal. One that would now do something else
// than its preview shows gets a new preview instead. Deciding twice does nothing more.
func (s *Session) Decide(ctx context.Context, id string, accept bool) (Proposal, error) {
	ctx = context.WithoutCancel(ctx)
	proposal, err := s.amend(ctx, id, func(p *Proposal) {
		if p.State == Waiting && !accept {
			p.State = Declined
		}
	})
	switch {
	case err != nil || (proposal.State == Accepted && accept) || (proposal.State != Accepted && !accept):
		return proposal, err
	case proposal.State != Waiting:
		return proposal, domain.Errorf(domain.Conflict, "That change is no longer waiting for an answer.")
	}
	now, err := s.rehearse(ctx, proposal.Tool, proposal.Arguments)
	if err != nil {
		return proposal, err
	}
	// No changes at all is what a crash between the write and its record leaves.
	if len(now.Changes) > 0 && !slices.Equal(now.Changes, proposal.Changes) {
		if proposal, err = s.amend(ctx, id, func(p *Proposal) { p.Changes, p.Renewed = now.Changes, true }); err != nil {
			return proposal, err
		}
		return proposal, domain.Errorf(domain.Conflict, "Your data has changed since that preview, so nothing was saved. Look at the new preview, and confirm again.")
	}
	answer, err := s.catalogue.Call(ctx, s.modelCaller(), proposal.Tool, proposal.Arguments)
	if err != nil {
		return proposal, err
	}
	return s.amend(ctx, id, func(p *Proposal) { p.State, p.Outcome = Accepted, s.outcomeOf(answer.JSON) })
}

// amend edits a stored proposal, and returns it as it then stands.
func (s *Session) amend(ctx context.Context, id string, edit func(*Proposal)) (amended Proposal, err error) {
	conversation, _, _ := strings.Cut(id, "-")
	err = s.view.Store.Write(ctx, func(tx *store.Tx) error {
		c, err := loadConversation(ctx, &tx.Scope, conversation)
		if err != nil && !errors.Is(err, store.ErrNoConversation) {
			return err
		}
		for _, turn := range c.Turns {
			if at := slices.IndexFunc(turn.Proposals, func(p Proposal) bool { return p.ID == id }); at >= 0 {
				edit(&turn.Proposals[at])
				amended = turn.Proposals[at]
				return tx.PutTurn(ctx, c.ID, turn.Number, turn)
			}
		}
		return errNoProposal
	})
	return amended, err
}

// withdrawSchedules keeps an earlier version of a plan from being confirmed.
func withdrawSchedules(ctx context.Context, tx *store.Tx, conversation string) error {
	c, err := loadConversation(ctx, &tx.Scope, conversation)
	for _, turn := range c.Turns {
		if err == nil && turn.Kind == Schedule && len(turn.Proposals) > 0 && turn.Proposals[0].State == Waiting {
			turn.Proposals[0].State = Replaced
			err = tx.PutTurn(ctx, conversation, turn.Number, turn)
		}
	}
	return err
}
