package assistant

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/memory"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
)

// note is the arguments of save_note.
type note struct {
	Kind domain.NoteKind `json:"kind"`
	Text string          `json:"text"`
}

// recall reads the facts and the present context whole, which get_today cuts short.
func (r *run) recall(ctx context.Context) error {
	if _, err := consult[memory.Notes](ctx, r, "search_notes", query{Kind: string(domain.Fact)}); err != nil {
		return err
	}
	contexts, err := r.view.Store.Notes(ctx, store.NoteFilter{Kind: domain.Context, Limit: 1})
	if err == nil && len(contexts) > 0 {
		present := memory.Notes{Notes: []reply.Note{reply.NewNote(&contexts[0], domain.MaxNoteCharacters)}}
		r.turn.Given = append(r.turn.Given, Call{Name: "search_notes", Arguments: string(compact(query{Kind: string(domain.Context)})), Result: compact(present)})
	}
	return err
}

// review is the engine's part of End before the model's, and close its part after.
func (r *run) review(ctx context.Context) error {
	if len(r.past.Turns) == 0 {
		return domain.Errorf(domain.Conflict, "There is no conversation to end.")
	}
	if err := r.recall(ctx); err != nil {
		return err
	}
	r.turn.Brief = "[The conversation ends. First call save_note for each lasting fact that the runner told you and that is not kept yet (kind fact, with its category), " +
		"and once with kind context, to rewrite the running summary in at most 2,000 words, if the larger picture changed. Then answer with a short summary for the log: " +
		"what was discussed, what was prescribed, and what to follow up. The facts and the context so far:]" + r.givenBy("search_notes")
	return nil
}

// close adds what no model has proposed: the summary for the log, what the
// athlete asked to be remembered, and a first context.
func (r *run) close(ctx context.Context) error {
	r.past.Ended = true
	if r.view.Caller.ReadOnly {
		return nil
	}
	contexts, err := r.view.Store.Notes(ctx, store.NoteFilter{Kind: domain.Context, Limit: 1})
	if err != nil {
		return err
	}
	summary := r.summary()
	notes := []note{{domain.Log, cmp.Or(r.turn.Answer.Text, summary)}, {domain.Fact, r.turn.Words}}
	if len(contexts) == 0 && r.turn.Answer.Text == "" {
		notes = append(notes, note{domain.Context, summary})
	}
	for _, n := range notes {
		if n.Text == "" || slices.ContainsFunc(r.turn.Proposals, func(p Proposal) bool { return p.noteKind() == n.Kind }) {
			continue
		}
		n.Text = reply.Clip(n.Text, domain.MaxNoteCharacters/4) // within the context's 2,000 words too
		proposal, err := r.rehearse(ctx, saveNote, compact(n))
		if err != nil {
			return err
		}
		if n.Kind == domain.Log {
			proposal.Unverified = r.turn.Answer.Unverified()
		}
		r.turn.Proposals = append(r.turn.Proposals, proposal)
	}
	return nil
}

func (p Proposal) noteKind() domain.NoteKind {
	var n note
	if p.Tool != saveNote || json.Unmarshal(p.Arguments, &n) != nil {
		return ""
	}
	return n.Kind
}

// summary is the engine's account of the conversation.
func (r *run) summary() string {
	const longestQuestion = 200
	account := Card{}
	for _, turn := range r.past.Turns {
		for _, card := range turn.Cards {
			if turn.Kind == Status && (card.Name == "overall" || card.Light == Amber || card.Light == Red) && len(card.Lines) > 0 {
				account.line(r.say("end.card", domain.Text("card", card.Title), domain.Text("line", card.Lines[0])))
			}
		}
		if turn.Kind == Chat {
			account.line(r.say("end.asked", domain.Text("words", reply.Clip(turn.Words, longestQuestion))))
		} else if turn.Kind == Nutrition && len(turn.Cards) > 0 {
			account.line(r.say("end.asked", domain.Text("words", turn.Cards[0].Title)))
		}
		for _, p := range turn.Proposals {
			for _, change := range p.Changes {
				if w := change.Becomes; p.State == Accepted && p.Tool != saveNote && w.Text != "" {
					account.line(r.say("end.prescribed", domain.Text("workout", joined(w.Date.String(), w.Name, w.Text))))
				}
			}
		}
	}
	if pending := (Conversation{Turns: r.past.Turns}).Pending(); pending != nil {
		account.line(r.say("end.unscheduled", domain.Text("from", pending.Draft.From.String()), domain.Text("to", pending.Draft.To.String())))
	}
	return strings.Join(account.Lines, "\n")
}
