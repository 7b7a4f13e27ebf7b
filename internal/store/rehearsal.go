package store

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Rehearsal is the error with which a rehearsed write ends once it has succeeded.
type Rehearsal struct {
	// Changes are what it put in the journal, oldest first.
	Changes []JournalEntry
}

func (*Rehearsal) Error() string { return "Nothing was changed: this was a preview." }

// Rehearsing returns a scope whose every [Scope.Write] is undone, and fails with a [*Rehearsal].
func (s *Scope) Rehearsing() *Scope {
	rehearsing := *s
	rehearsing.rehearsing = true
	return &rehearsing
}

func (t *Tx) rehearse(ctx context.Context, work func(*Tx) error) error {
	latest := func() (int64, error) {
		return one(ctx, &t.Scope, nil, column[int64], `SELECT COALESCE(MAX(seq), 0) FROM journal WHERE athlete_id = $1`)
	}
	before, err := latest()
	if err != nil {
		return err
	}
	if err := work(t); err != nil {
		return err
	}
	after, err := latest()
	if err != nil {
		return err
	}
	changes, err := t.JournalEntries(ctx, int(after-before))
	if err != nil {
		return err
	}
	slices.Reverse(changes)
	return domain.Errorf(domain.Conflict, "%w", &Rehearsal{Changes: changes})
}
