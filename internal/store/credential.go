package store

import (
	"context"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// ErrNoCredential says that a secret is unknown, expired or revoked. It never says which.
var ErrNoCredential = domain.Errorf(domain.NeedsLogin, "This link or token is not valid, or no longer is.")

const selectCredentials = `SELECT athlete_id, kind, family, expires_s, used_s, body FROM credentials `

func credentialFields(c *domain.Credential) []any {
	return []any{&c.Athlete, &c.Kind, &c.Family, fromUnix(&c.Expires), fromUnix(&c.Used), fromJSON(c)}
}

// Credential returns what the secret with a hash stands for, unless it has expired.
func (db *DB) Credential(ctx context.Context, hash string, now time.Time) (domain.Credential, error) {
	found, err := collect(ctx, db.reader, credentialFields, selectCredentials+`WHERE hash = $1 AND (expires_s = 0 OR expires_s > $2)`, hash, now.Unix())
	switch {
	case err != nil:
		return domain.Credential{}, db.explain(err)
	case len(found) == 0:
		return domain.Credential{}, ErrNoCredential
	}
	return found[0], nil
}

// CredentialsOfKinds returns the athlete's live credentials of some kinds.
func (s *Scope) CredentialsOfKinds(ctx context.Context, now time.Time, kinds ...domain.CredentialKind) ([]domain.Credential, error) {
	var where conditions
	where.add(`(expires_s = 0 OR expires_s > ?)`, now.Unix())
	among(&where, "kind", kinds)
	return list(ctx, s, credentialFields, selectCredentials+`WHERE athlete_id = $1`+where.sql+` ORDER BY kind, family`, where.args...)
}

// HeldCredential is [DB.Credential] within the athlete's own transaction.
func (t *Tx) HeldCredential(ctx context.Context, hash string) (domain.Credential, error) {
	return one(ctx, &t.Scope, ErrNoCredential, credentialFields, selectCredentials+`WHERE athlete_id = $1 AND hash = $2`, hash)
}

// AddCredential stores a credential, and clears out the athlete's expired ones.
func (t *Tx) AddCredential(ctx context.Context, hash string, c domain.Credential) error {
	if _, err := t.exec(ctx, `DELETE FROM credentials WHERE athlete_id = $1 AND expires_s BETWEEN 1 AND $2`, c.Created.Unix()); err != nil {
		return err
	}
	_, err := t.exec(ctx, `INSERT INTO credentials (athlete_id, hash, kind, family, expires_s, used_s, body) VALUES ($1, $2, $3, $4, $5, 0, $6)`,
		hash, string(c.Kind), c.Family, toUnix(c.Expires), toJSON(c))
	return err
}

// MarkUsed notes when a credential was used.
func (t *Tx) MarkUsed(ctx context.Context, hash string, at time.Time) error {
	_, err := t.exec(ctx, `UPDATE credentials SET used_s = $3 WHERE athlete_id = $1 AND hash = $2`, hash, at.Unix())
	return err
}

// MarkFamily sets the time of use of a family's credentials of one kind: of
// all of them, or only of those that have been used.
func (t *Tx) MarkFamily(ctx context.Context, family string, kind domain.CredentialKind, at time.Time, onlyUsed bool) error {
	statement := `UPDATE credentials SET used_s = $4 WHERE athlete_id = $1 AND family = $2 AND kind = $3`
	if onlyUsed {
		statement += ` AND used_s > 0`
	}
	_, err := t.exec(ctx, statement, family, string(kind), at.Unix())
	return err
}

// RevokeFamily deletes a credential and all that came of it.
func (t *Tx) RevokeFamily(ctx context.Context, family string) error {
	_, err := t.exec(ctx, `DELETE FROM credentials WHERE athlete_id = $1 AND family = $2`, toText(family))
	return err
}

// RevokeKind deletes all of the athlete's credentials of a kind.
func (t *Tx) RevokeKind(ctx context.Context, kind domain.CredentialKind) error {
	_, err := t.exec(ctx, `DELETE FROM credentials WHERE athlete_id = $1 AND kind = $2`, string(kind))
	return err
}

func toUnix(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.Unix()
}

func fromUnix(into *time.Time) scanFunc {
	return func(src any) error {
		if seconds, _ := src.(int64); seconds != 0 {
			*into = time.Unix(seconds, 0).UTC()
		}
		return nil
	}
}
