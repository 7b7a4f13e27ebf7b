package store

import (
	"context"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// ErrNoClient says that no OAuth client has an id.
var ErrNoClient = domain.Errorf(domain.NotFound, "This app is not registered here. Remove the connector and add it again.")

// OAuthClient returns a client by its id.
func (db *DB) OAuthClient(ctx context.Context, id string) (domain.OAuthClient, error) {
	found, err := collect(ctx, db.reader, jsonColumn[domain.OAuthClient], `SELECT body FROM oauth_clients WHERE id = $1`, toText(id))
	switch {
	case err != nil:
		return domain.OAuthClient{}, db.explain(err)
	case len(found) == 0:
		return domain.OAuthClient{}, ErrNoClient
	}
	return found[0], nil
}

// PutOAuthClient stores a client, and prunes those that no athlete let in within a week.
func (db *DB) PutOAuthClient(ctx context.Context, client domain.OAuthClient, step string, now time.Time) error {
	const unusedDays = 7
	if _, err := db.writer.ExecContext(ctx, `DELETE FROM oauth_clients WHERE granted = 0 AND step_s < $1`, now.AddDate(0, 0, -unusedDays).Unix()); err != nil {
		return db.explain(err)
	}
	_, err := db.writer.ExecContext(ctx, `
		INSERT INTO oauth_clients (id, granted, step, step_s, body) VALUES ($1, 0, $2, $3, $4)
		ON CONFLICT (id) DO UPDATE SET body = excluded.body`, client.ID, step, now.Unix(), toJSON(client))
	return db.explain(err)
}

// NoteOAuthStep records how far a client got. Once granted, it is never pruned.
func (db *DB) NoteOAuthStep(ctx context.Context, id, step string, granted bool, now time.Time) error {
	statement := `UPDATE oauth_clients SET step = $2, step_s = $3 WHERE id = $1`
	if granted {
		statement = `UPDATE oauth_clients SET step = $2, step_s = $3, granted = 1 WHERE id = $1`
	}
	_, err := db.writer.ExecContext(ctx, statement, id, step, now.Unix())
	return db.explain(err)
}

// OAuthStep is how far a client got, and when.
type OAuthStep struct {
	Client domain.OAuthClient
	Step   string
	At     time.Time
}

// LatestOAuthSteps returns the clients that were last heard from.
func (db *DB) LatestOAuthSteps(ctx context.Context, limit int) ([]OAuthStep, error) {
	return collect(ctx, db.reader, func(s *OAuthStep) []any { return []any{fromJSON(&s.Client), &s.Step, fromUnix(&s.At)} },
		`SELECT body, step, step_s FROM oauth_clients ORDER BY step_s DESC LIMIT $1`, limit)
}
