// Package journal shows the athlete who changed what, and brings back what was deleted.
// It is for the athlete's own eyes, so it is in no catalogue.
package journal

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/store"
)

const pageSize = 50

// Page is the latest changes.
type Page struct {
	Changes []Change
	// Earlier is what to ask for to get the page before; 0 when there is none.
	Earlier int64
}

// List returns the changes before a sequence number, or the latest for 0.
func List(ctx context.Context, v *history.View, before int64) (page Page, err error) {
	entries, err := v.Store.JournalBefore(ctx, before, pageSize)
	if len(entries) == pageSize {
		page.Earlier = entries[pageSize-1].Seq
	}
	for _, entry := range entries {
		change := describe(v, entry)
		if change.Restorable {
			change.Restorable = gone(ctx, v.Store, entry)
		}
		if id, isActivity := strings.CutPrefix(entry.Subject, "origin:"); isActivity && err == nil {
			err = change.nameActivity(ctx, v, id)
		}
		page.Changes = append(page.Changes, change)
	}
	return page, err
}

// gone reports whether a deleted note or workout is still away.
func gone(ctx context.Context, scope *store.Scope, entry store.JournalEntry) bool {
	kind, id, _ := strings.Cut(entry.Subject, ":")
	_, err := scope.Entry(ctx, id)
	if kind == "note" {
		_, err = scope.Note(ctx, id)
	}
	return domain.CodeOf(err) == domain.NotFound
}

// Restore undoes the deletion of a note or a workout. Doing so twice changes nothing.
func Restore(ctx context.Context, v *history.View, seq int64) error {
	entries, err := v.Store.JournalBefore(ctx, seq+1, 1)
	if err != nil {
		return err
	}
	if len(entries) == 0 || entries[0].Seq != seq || !describe(v, entries[0]).Restorable {
		return domain.Errorf(domain.NotFound, "That is not a workout or note that was deleted in the last 30 days.")
	}
	entry := entries[0]
	return v.Write(ctx, "restore", func(tx *store.Tx, by store.Author) error {
		if !gone(ctx, &tx.Scope, entry) {
			return nil
		}
		if err := putBack(ctx, tx, entry); err != nil {
			return err
		}
		return tx.Journal(ctx, by, entry.Subject, nil, json.RawMessage(entry.Was))
	})
}

func putBack(ctx context.Context, tx *store.Tx, entry store.JournalEntry) error {
	if strings.HasPrefix(entry.Subject, "note:") {
		var note domain.Note
		if err := json.Unmarshal([]byte(entry.Was), &note); err != nil {
			return err
		}
		return tx.PutNote(ctx, &note)
	}
	var workout domain.Entry
	if err := json.Unmarshal([]byte(entry.Was), &workout); err != nil {
		return err
	}
	return tx.PutEntry(ctx, workout)
}
