package pull

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/provider/influx"
	"github.com/pacer-coach/pacer/internal/provider/notion"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/safety"
)

// Withings and Notion have no activities and little data, so each is read in one pass.

// check proves credentials and returns the account's id.
func (s *Sources) check(ctx context.Context, source domain.Source, credentials domain.Credentials, renewer domain.Renewer) (string, error) {
	switch source {
	case domain.SourceWithings:
		return s.withings(credentials, renewer).Check(ctx)
	case domain.SourceNotion:
		return (&notion.Client{HTTP: s.Notion, Credentials: credentials}).Check(ctx)
	case domain.SourceInflux:
		_, err := (&influx.Client{HTTP: s.Influx, Credentials: credentials}).First(ctx)
		return credentials.Address + " " + credentials.AthleteID, err
	case domain.SourceMirror:
		return credentials.Address + " " + credentials.AthleteID, (&influx.Client{HTTP: s.Influx, Credentials: credentials}).PrepareMirror(ctx)
	default:
		return s.provider(source, credentials, renewer).Check(ctx)
	}
}

// companionCursor is how far Withings or Notion has been read.
type companionCursor struct {
	withingsCursor
	// Rows holds a stamp of each diary row as it was last read.
	Rows map[string]string `json:"rows,omitempty"`
}

func (r *run) readCompanion(ctx context.Context, credentials domain.Credentials) error {
	at := companionCursor{Rows: map[string]string{}}
	if err := cmp.Or(r.scope.Cursor(ctx, r.source, &at), r.setToday(ctx)); err != nil {
		return err
	}
	fetch := r.fetchMeasures
	if r.source == domain.SourceNotion {
		fetch = r.fetchDiary
	}
	keep, err := fetch(ctx, credentials, &at)
	if err != nil {
		return err
	}
	return r.scope.Write(ctx, func(tx *store.Tx) error {
		if err := keep(tx); err != nil {
			return err
		}
		return r.saveProgress(ctx, tx, at, true)
	})
}

// saveProgress stores a cursor, and whether it has reached the present.
func (r *run) saveProgress(ctx context.Context, tx *store.Tx, cursor any, upToDate bool) error {
	if err := tx.UpdateConnection(ctx, r.source, func(c *domain.Connection) {
		if upToDate {
			c.LastSync, c.Coverage.Complete = r.sources.Now().UTC().Truncate(time.Second), true
		}
	}); err != nil {
		return err
	}
	return tx.PutCursor(ctx, r.source, cursor)
}

// fetchDiary writes only the rows that changed in Notion, so that what the athlete did to a note here stays.
func (r *run) fetchDiary(ctx context.Context, credentials domain.Credentials, at *companionCursor) (keep func(*store.Tx) error, err error) {
	rows, whole, err := (&notion.Client{HTTP: r.sources.Notion, Credentials: credentials}).Diary(ctx)
	noteID := func(row string) string { return domain.ShortID(string(r.source), row) }
	return func(tx *store.Tx) error {
		for _, row := range slices.Sorted(maps.Keys(rows)) {
			note := rows[row]
			if stamp := domain.ShortID(note.Date.String(), note.Text, fmt.Sprint(note.Stress.Or(0))); stamp != at.Rows[row] {
				note.ID, at.Rows[row] = noteID(row), stamp
				if err := r.putDiaryNote(ctx, tx, &note); err != nil {
					return err
				}
			}
		}
		for row := range at.Rows {
			if _, there := rows[row]; whole && !there {
				delete(at.Rows, row)
				if err := domain.UnlessNotFound(r.deleteDiaryNote(ctx, tx, noteID(row))); err != nil {
					return err
				}
			}
		}
		return nil
	}, err
}

// deleteDiaryNote leaves the note in the journal, from which it can be restored.
func (r *run) deleteDiaryNote(ctx context.Context, tx *store.Tx, id string) error {
	was, err := tx.Note(ctx, id)
	if err != nil {
		return err
	}
	if err := tx.DeleteNote(ctx, id); err != nil {
		return err
	}
	return tx.Journal(ctx, store.Author{At: r.sources.Now(), Automatic: true, Operation: "sync"}, "note:"+id, was, nil)
}

// putDiaryNote raises red flags only from recent days: what an old diary tells is over.
func (r *run) putDiaryNote(ctx context.Context, tx *store.Tx, note *domain.Note) error {
	was, err := tx.Note(ctx, note.ID)
	if err != nil && domain.CodeOf(err) != domain.NotFound {
		return err
	}
	facts, err := tx.Notes(ctx, store.NoteFilter{Kind: domain.Fact})
	if err != nil {
		return err
	}
	safety.Examine(note, slices.DeleteFunc(facts, func(fact domain.Note) bool { return !fact.HoldsOn(note.Date) }))
	if r.today.DaysSince(note.Date) > recentDays && len(was.Signs) == 0 {
		note.Signs = nil
	}
	if slices.Equal(note.Signs, was.Signs) {
		note.Cleared = was.Cleared
	}
	note.Written, r.changedDays[note.Date] = r.sources.Now().UTC(), true
	return tx.PutNote(ctx, note)
}
