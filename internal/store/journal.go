package store

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"time"
)

// Author says who made a write, and when.
type Author struct {
	At        time.Time
	Person    bool // false for a model
	Automatic bool // Pacer itself wrote, unasked
	Client    string
	Operation string
}

// JournalEntry is one write by a person, a model or Pacer itself.
type JournalEntry struct {
	Seq                      int64
	AtS                      int64
	Actor, Client, Operation string
	Subject                  string
	// Was and Became are JSON; null stands for "did not exist".
	Was, Became string
}

// Journal records that a subject, such as "activity:k3f9", went from one value
// to another. Pass nil for one that did not exist. A write that changed
// nothing leaves no entry.
func (t *Tx) Journal(ctx context.Context, by Author, subject string, was, became any) error {
	before, err := json.Marshal(was)
	if err != nil {
		return err
	}
	after, err := json.Marshal(became)
	if err != nil || bytes.Equal(before, after) {
		return err
	}
	if err := t.forgetExpired(ctx, by.At); err != nil {
		return err
	}
	actor := "model"
	if by.Person {
		actor = "person"
	} else if by.Automatic {
		actor = "pacer"
	}
	_, err = t.exec(ctx, `
		INSERT INTO journal (athlete_id, seq, at_s, actor, client, operation, subject, was, became)
		VALUES ($1, (SELECT COALESCE(MAX(seq), 0) + 1 FROM journal WHERE athlete_id = $1), $2, $3, $4, $5, $6, $7, $8)`,
		by.At.Unix(), actor, toText(by.Client), by.Operation, subject, string(before), string(after))
	return err
}

// JournalEntries returns the latest writes, newest first.
func (s *Scope) JournalEntries(ctx context.Context, limit int) ([]JournalEntry, error) {
	return s.JournalBefore(ctx, 0, limit)
}

// JournalBefore is [Scope.JournalEntries] for those before a sequence number; 0 is no bound.
func (s *Scope) JournalBefore(ctx context.Context, seq int64, limit int) ([]JournalEntry, error) {
	if seq <= 0 {
		seq = math.MaxInt64
	}
	return list(ctx, s, func(e *JournalEntry) []any {
		return []any{&e.Seq, &e.AtS, &e.Actor, &e.Client, &e.Operation, &e.Subject, &e.Was, &e.Became}
	}, `SELECT seq, at_s, actor, client, operation, subject, was, became FROM journal WHERE athlete_id = $1 AND seq < $2 ORDER BY seq DESC LIMIT $3`, seq, limit)
}

// RestoreFor is how long the journal keeps the content of a deleted note or workout.
const RestoreFor = 30 * 24 * time.Hour

// expiredDeletions gives the notes and workouts that were deleted before $2, are not yet
// forgotten, and were not brought back. Forgotten content is an empty object.
const expiredDeletions = `
	SELECT d.subject FROM journal d
	WHERE d.athlete_id = $1 AND d.became = 'null' AND d.was <> '{}' AND d.at_s < $2 AND (d.subject LIKE 'note:%' OR d.subject LIKE 'workout:%')
	AND NOT EXISTS (SELECT 1 FROM journal l WHERE l.athlete_id = $1 AND l.seq > d.seq AND l.subject = d.subject)`

// HasExpiredDeletions reports whether [Scope.ForgetExpiredDeletions] has work.
func (s *Scope) HasExpiredDeletions(ctx context.Context, now time.Time) (bool, error) {
	return one(ctx, s, nil, column[bool], `SELECT EXISTS (`+expiredDeletions+`)`, now.Add(-RestoreFor).Unix())
}

// ForgetExpiredDeletions erases every version of what was deleted more than
// [RestoreFor] ago. Who changed it, and when, stays. Each journalled write does this too.
func (s *Scope) ForgetExpiredDeletions(ctx context.Context, now time.Time) error {
	if due, err := s.HasExpiredDeletions(ctx, now); err != nil || !due {
		return err
	}
	return s.Write(ctx, func(tx *Tx) error { return tx.forgetExpired(ctx, now) })
}

func (t *Tx) forgetExpired(ctx context.Context, now time.Time) error {
	if due, err := t.HasExpiredDeletions(ctx, now); err != nil || !due {
		return err
	}
	_, err := t.exec(ctx, `
		UPDATE journal SET was = CASE was WHEN 'null' THEN was ELSE '{}' END, became = CASE became WHEN 'null' THEN became ELSE '{}' END
		WHERE athlete_id = $1 AND subject IN (`+expiredDeletions+`)`, now.Add(-RestoreFor).Unix())
	return err
}
