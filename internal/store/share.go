package store

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
)

const selectShares = `
	SELECT s.athlete_id, s.coach_id, a.name, c.name, s.may_write, s.hide_diary, s.hide_body
	FROM shares s JOIN athletes a ON a.id = s.athlete_id JOIN athletes c ON c.id = s.coach_id `

func shareFields(s *domain.Share) []any {
	return []any{&s.Athlete, &s.Coach, &s.AthleteName, &s.CoachName, &s.Write, &s.Hidden.Diary, &s.Hidden.Body}
}

// Coaches returns what the athlete shares, and with whom.
func (s *Scope) Coaches(ctx context.Context) ([]domain.Share, error) {
	return list(ctx, s, shareFields, selectShares+`WHERE s.athlete_id = $1 ORDER BY c.name`)
}

// Club returns what others share with the athlete as their coach.
func (s *Scope) Club(ctx context.Context) ([]domain.Share, error) {
	return list(ctx, s, shareFields, selectShares+`WHERE s.coach_id = $1 ORDER BY a.name`)
}

// PutShare gives a coach access, or changes it.
func (t *Tx) PutShare(ctx context.Context, share domain.Share) error {
	_, err := t.exec(ctx, `
		INSERT INTO shares (athlete_id, coach_id, may_write, hide_diary, hide_body) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (athlete_id, coach_id) DO UPDATE SET may_write = excluded.may_write, hide_diary = excluded.hide_diary, hide_body = excluded.hide_body`,
		int64(share.Coach), share.Write, share.Hidden.Diary, share.Hidden.Body)
	return err
}

// DeleteShare takes a coach's access back.
func (t *Tx) DeleteShare(ctx context.Context, coach domain.AthleteID) error {
	_, err := t.exec(ctx, `DELETE FROM shares WHERE athlete_id = $1 AND coach_id = $2`, int64(coach))
	return err
}
