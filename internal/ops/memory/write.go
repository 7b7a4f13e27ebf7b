package memory

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/safety"
)

// writer makes the changes of one call.
type writer struct {
	tx    *store.Tx
	by    store.Author
	today domain.Date
	facts []domain.Note
	// bodyHidden is set for a coach who does not see the measurements that raise flags.
	bodyHidden bool
}

func (w writer) save(ctx context.Context, in SaveInput) (note domain.Note, err error) {
	if in.ID != "" {
		if note, err = w.tx.Note(ctx, in.ID); err != nil {
			return note, err
		}
	}
	was, rewritesContext := note, note.Kind == domain.Context && in.Text != "" && !in.Remove
	if in.ID == "" || rewritesContext {
		note = domain.Note{Kind: cmp.Or(note.Kind, in.Kind, domain.Diary), Date: w.today, Written: w.by.At.UTC().Truncate(time.Second)}
		if in.Kind == "" && in.Category != "" {
			note.Kind = domain.Fact
		}
	}
	if err := w.amend(&note, in); err != nil {
		return note, err
	}
	if edits := in.Remove || content(&note) != content(&was); edits && !rewritesContext && !w.by.Person && (was.Kind == domain.Log || was.Kind == domain.Context) {
		return note, domain.Errorf(domain.Forbidden, "The %s can only be added to; save a new entry. The athlete can change this one with `pacer note`.", was.Kind)
	}
	if in.Remove {
		if err := w.tx.DeleteNote(ctx, note.ID); err != nil {
			return note, err
		}
		return note, w.tx.Journal(ctx, w.by, "note:"+note.ID, was, nil)
	}
	if err := w.examine(ctx, &note, was, in); err != nil {
		return note, err
	}
	if note.ID == "" {
		return w.add(ctx, note)
	}
	return note, w.put(ctx, &was, note)
}

func (w writer) amend(note *domain.Note, in SaveInput) error {
	if in.Kind != "" && in.Kind != note.Kind {
		return domain.Errorf(domain.Invalid, "kind: This note is of kind %s, which cannot change. Save a new note instead.", note.Kind)
	}
	note.Text, note.Date, note.Stress = cmp.Or(strings.TrimSpace(in.Text), note.Text), cmp.Or(in.Date, note.Date), in.Stress.Else(note.Stress)
	if note.Category = cmp.Or(in.Category, note.Category); note.Kind == domain.Fact {
		note.Category = cmp.Or(note.Category, domain.FactOther)
	}
	if in.Pain != nil {
		note.Pain = in.Pain
	}
	if in.Symptoms != nil {
		note.Symptoms = in.Symptoms
	}
	switch {
	case in.Ended.today:
		note.Ended = cmp.Or(note.Ended, w.today)
	case in.Ended.given:
		note.Ended = in.Ended.date
	}
	switch {
	case !note.Ended.IsZero() && note.Ended < note.Date:
		return domain.Errorf(domain.Invalid, "ended: %s is before the note's date, %s. Give the date on which it began too.", note.Ended, note.Date)
	case note.Kind == domain.Context && len(strings.Fields(note.Text)) > domain.MaxContextWords:
		return domain.Errorf(domain.OverLimit, "text: The context is limited to 2,000 words; this has %d. Nothing was saved.", len(strings.Fields(note.Text)))
	}
	return nil
}

// examine finds the note's signs, and clears flags when asked to.
func (w writer) examine(ctx context.Context, note *domain.Note, was domain.Note, in SaveInput) error {
	safety.Examine(note, w.facts)
	if !isSubset(note.Signs, was.Signs) {
		note.Cleared = 0
	}
	flagged, err := w.tx.Notes(ctx, store.NoteFilter{Flagged: true})
	if err != nil {
		return err
	}
	clearsAll := in.ClearFlag && in.ID == ""
	if clearsAll && w.bodyHidden {
		return domain.Errorf(domain.Forbidden, "This athlete does not share their body data, so only they can clear all flags. To clear one note's flags, give its id.")
	}
	for _, other := range flagged {
		switch {
		case other.ID == note.ID || len(other.Signs) == 0:
		case other.Cleared.IsZero() && (clearsAll || (in.ClearFlag && isSubset(other.Signs, was.Signs))):
			cleared := other
			cleared.Cleared = w.today
			if err := w.put(ctx, &other, cleared); err != nil {
				return err
			}
		case !other.Cleared.IsZero():
			// A summary retells the past, and a known condition is no news.
			note.Signs = slices.DeleteFunc(note.Signs, func(sign domain.Sign) bool {
				retold := note.Kind == domain.Log || note.Kind == domain.Context || safety.UrgencyOf(sign) == safety.Clearance
				return retold && slices.Contains(other.Signs, sign)
			})
		}
	}
	over := !note.Ended.IsZero() && note.Ended <= w.today && note.ID == ""
	if (in.ClearFlag || over) && len(note.Signs) > 0 {
		note.Cleared = cmp.Or(note.Cleared, w.today)
	}
	note.ClearsData = note.ClearsData || clearsAll
	return nil
}

func isSubset(some, all []domain.Sign) bool {
	return !slices.ContainsFunc(some, func(sign domain.Sign) bool { return !slices.Contains(all, sign) })
}

// add stores a new note, unless it repeats one. A new context ends the one before.
func (w writer) add(ctx context.Context, note domain.Note) (domain.Note, error) {
	filter := store.NoteFilter{Kind: note.Kind, From: note.Date, To: note.Date}
	if note.Kind == domain.Fact || note.Kind == domain.Context {
		filter.From, filter.To = 0, 0
	}
	others, err := w.tx.Notes(ctx, filter)
	if err != nil {
		return note, err
	}
	for _, other := range others {
		// A sign that is reported again after it was cleared is news.
		same := note
		same.Date = other.Date
		if content(&same) == content(&other) && other.Cleared.IsZero() == note.Cleared.IsZero() {
			return other, nil
		}
	}
	for _, other := range others {
		if note.Kind == domain.Context && other.Ended.IsZero() {
			ended := other
			ended.Ended = max(note.Date, other.Date)
			if err := w.put(ctx, &other, ended); err != nil {
				return note, err
			}
		}
	}
	for attempt := 0; note.ID == ""; attempt++ {
		id := domain.ShortID(w.tx.AthleteID().String(), content(&note), strconv.Itoa(attempt))
		if _, err := w.tx.Note(ctx, id); domain.CodeOf(err) == domain.NotFound {
			note.ID = id
		} else if err != nil {
			return note, err
		}
	}
	return note, w.put(ctx, nil, note)
}

func (w writer) put(ctx context.Context, was *domain.Note, note domain.Note) error {
	if err := w.tx.PutNote(ctx, &note); err != nil {
		return err
	}
	return w.tx.Journal(ctx, w.by, "note:"+note.ID, was, note)
}

// content stands for all that a caller can write in a note.
func content(n *domain.Note) string {
	return fmt.Sprintf("%s %s %q %s %s %v %v %q", n.Kind, n.Date, n.Text, n.Category, n.Ended, n.Stress.Or(0), n.Pain, n.Symptoms)
}
