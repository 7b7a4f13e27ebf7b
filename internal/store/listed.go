package store

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
)

// FetchState says whether a listed activity needs more requests.
type FetchState string

// The states.
const (
	FetchPending FetchState = "pending"
	FetchFailed  FetchState = "failed" // tried again by a later sync
	FetchDone    FetchState = "done"
)

// ListedActivity is a source's row with what has been fetched of it.
type ListedActivity struct {
	domain.Listed
	// Described is the summary with its details, once they have been asked for.
	Described *domain.Summary `json:"described,omitempty"`
	Filed     bool            `json:"filed,omitempty"` // its file is stored
	State     FetchState      `json:"-"`
}

// The values of the column file.
const (
	fileStored   = "stored"
	fileWanted   = "wanted"
	fileWithheld = "withheld"
	fileNone     = "none"
)

func (a *ListedActivity) file() string {
	switch {
	case a.Filed:
		return fileStored
	case a.HasFile:
		return fileWanted
	case a.Summary.Flagged(domain.FlagNoDetails):
		return fileWithheld
	default:
		return fileNone
	}
}

const selectListed = `SELECT body, state FROM listed_activities WHERE athlete_id = $1 AND source = $2 `

func listedFields(a *ListedActivity) []any { return []any{fromJSON(a), &a.State} }

// ListedDuring returns what a source has listed for a period.
func (s *Scope) ListedDuring(ctx context.Context, source domain.Source, period domain.Period) ([]ListedActivity, error) {
	return list(ctx, s, listedFields, selectListed+`AND date BETWEEN $3 AND $4 ORDER BY date, id`, string(source), period.From.String(), period.To.String())
}

// Listed returns one row, whose ID is empty when there is none.
func (s *Scope) Listed(ctx context.Context, source domain.Source, id string) (ListedActivity, error) {
	return one(ctx, s, nil, listedFields, selectListed+`AND id = $3`, string(source), toText(id))
}

// NextToFetch returns the newest pending row since a date; its ID is empty when there is none.
func (s *Scope) NextToFetch(ctx context.Context, source domain.Source, since domain.Date) (ListedActivity, error) {
	return one(ctx, s, nil, listedFields, selectListed+`AND state = $3 AND date >= $4 ORDER BY date DESC, id DESC LIMIT 1`, string(source), string(FetchPending), since.String())
}

// PutListed stores a row.
func (t *Tx) PutListed(ctx context.Context, source domain.Source, a *ListedActivity) error {
	_, err := t.exec(ctx, `
		INSERT INTO listed_activities (athlete_id, source, id, date, state, file, body) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (athlete_id, source, id) DO UPDATE SET date = excluded.date, state = excluded.state, file = excluded.file, body = excluded.body`,
		string(source), toText(a.ID), a.Date.String(), string(a.State), a.file(), toJSON(a))
	return err
}

// DeleteListed removes a row.
func (t *Tx) DeleteListed(ctx context.Context, source domain.Source, id string) error {
	_, err := t.exec(ctx, `DELETE FROM listed_activities WHERE athlete_id = $1 AND source = $2 AND id = $3`, string(source), toText(id))
	return err
}

// FetchAgain makes pending the rows since a date and, as asked, those that
// failed and those whose file the source did not have.
func (t *Tx) FetchAgain(ctx context.Context, source domain.Source, since domain.Date, failed, fileless bool) error {
	var state, file string
	if failed {
		state = string(FetchFailed)
	}
	if fileless {
		file = fileWanted
	}
	_, err := t.exec(ctx, `UPDATE listed_activities SET state = $3 WHERE athlete_id = $1 AND source = $2 AND (date >= $4 OR state = $5 OR file = $6)`,
		string(source), string(FetchPending), since.String(), state, file)
	return err
}

// ListedCounts counts a source's activities.
type ListedCounts struct {
	Activities int `json:"activities"`
	// Files counts those whose recording is stored, and Awaited those whose recording is not yet.
	Files   int `json:"with_samples"`
	Awaited int `json:"awaiting_samples,omitempty"`
	// Withheld counts those of which the source gives only the time.
	Withheld int `json:"details_unavailable,omitempty"`
	// Manual counts those that were typed in, and so never had a recording.
	Manual int `json:"manual,omitempty"`
}

// CountListed counts what a source has listed.
func (s *Scope) CountListed(ctx context.Context, source domain.Source) (ListedCounts, error) {
	return one(ctx, s, nil, func(c *ListedCounts) []any { return []any{&c.Activities, &c.Files, &c.Awaited, &c.Withheld, &c.Manual} }, `
		SELECT COUNT(*), COUNT(*) FILTER (WHERE file = $3), COUNT(*) FILTER (WHERE file = $4 AND state <> $6), COUNT(*) FILTER (WHERE file = $5),
			COUNT(*) FILTER (WHERE file = $7)
		FROM listed_activities WHERE athlete_id = $1 AND source = $2`, string(source), fileStored, fileWanted, fileWithheld, string(FetchDone), fileNone)
}
