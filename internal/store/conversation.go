package store

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
)

// ErrNoConversation says that the athlete has no conversation or turn of that id.
var ErrNoConversation = domain.Errorf(domain.NotFound, "There is no such conversation. It may have been deleted.")

// Conversation is the head of a conversation with the built-in coach.
type Conversation struct {
	ID    string
	Date  domain.Date
	Title string
	Ended bool
}

func conversationFields(c *Conversation) []any {
	return []any{&c.ID, fromDate(&c.Date), &c.Title, &c.Ended}
}

// Conversations returns the latest, newest first.
func (s *Scope) Conversations(ctx context.Context, limit int) ([]Conversation, error) {
	return list(ctx, s, conversationFields, `SELECT id, date, title, ended FROM conversations WHERE athlete_id = $1 ORDER BY position DESC, id LIMIT $2`, limit)
}

// Conversation returns one by its id.
func (s *Scope) Conversation(ctx context.Context, id string) (Conversation, error) {
	return one(ctx, s, ErrNoConversation, conversationFields, `SELECT id, date, title, ended FROM conversations WHERE athlete_id = $1 AND id = $2`, toText(id))
}

// PutConversation adds one as the latest, or changes the title and end of the one with its id.
func (t *Tx) PutConversation(ctx context.Context, c Conversation) error {
	_, err := t.exec(ctx, `
		INSERT INTO conversations (athlete_id, id, position, date, title, ended)
		VALUES ($1, $2, (SELECT COALESCE(MAX(position), 0) + 1 FROM conversations WHERE athlete_id = $1), $3, $4, $5)
		ON CONFLICT (athlete_id, id) DO UPDATE SET title = excluded.title, ended = excluded.ended`, c.ID, c.Date.String(), toText(c.Title), c.Ended)
	return err
}

// DeleteConversation removes one with its turns.
func (t *Tx) DeleteConversation(ctx context.Context, id string) error {
	_, err := t.exec(ctx, `DELETE FROM conversations WHERE athlete_id = $1 AND id = $2`, toText(id))
	return err
}

// Turns returns those of a conversation in order, as the type that they were put as.
func Turns[T any](ctx context.Context, s *Scope, conversation string) ([]T, error) {
	return list(ctx, s, jsonColumn[T], `SELECT body FROM conversation_turns WHERE athlete_id = $1 AND conversation_id = $2 ORDER BY number`, conversation)
}

// NextTurn returns the number that a new turn of a conversation takes.
func (t *Tx) NextTurn(ctx context.Context, conversation string) (int, error) {
	return one(ctx, &t.Scope, nil, column[int], `SELECT COALESCE(MAX(number), 0) + 1 FROM conversation_turns WHERE athlete_id = $1 AND conversation_id = $2`, conversation)
}

// PutTurn adds a turn, or replaces the one with its number.
func (t *Tx) PutTurn(ctx context.Context, conversation string, number int, turn any) error {
	_, err := t.exec(ctx, `
		INSERT INTO conversation_turns (athlete_id, conversation_id, number, body) VALUES ($1, $2, $3, $4)
		ON CONFLICT (athlete_id, conversation_id, number) DO UPDATE SET body = excluded.body`, conversation, int64(number), toJSON(turn))
	return err
}
