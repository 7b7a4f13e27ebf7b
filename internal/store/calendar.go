package store

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Entries returns the calendar between two days, in order. A zero from takes
// in the library, which comes first, and a zero to is open.
func (s *Scope) Entries(ctx context.Context, from, to domain.Date) ([]domain.Entry, error) {
	low, high := dateRange(from, to)
	return list(ctx, s, jsonColumn[domain.Entry],
		`SELECT body FROM entries WHERE athlete_id = $1 AND date >= $2 AND date <= $3 ORDER BY date, position`, low, high)
}

// FirstEntryDate returns the earliest date in the calendar, or zero.
func (s *Scope) FirstEntryDate(ctx context.Context) (domain.Date, error) {
	return one(ctx, s, nil, dateColumn, `SELECT MIN(date) FROM entries WHERE athlete_id = $1 AND date > ''`)
}

// Entry returns one entry of the calendar or the library.
func (s *Scope) Entry(ctx context.Context, id string) (domain.Entry, error) {
	return one(ctx, s, NoSuchEntry(id), jsonColumn[domain.Entry], `SELECT body FROM entries WHERE athlete_id = $1 AND id = $2`, toText(id))
}

// NoSuchEntry is the error for an id that is not in the athlete's calendar.
func NoSuchEntry(id string) error {
	return domain.Errorf(domain.NotFound, "There is no workout %q. The calendar lists the ids.", id)
}

// PutEntry adds an entry or replaces the one with its id.
func (t *Tx) PutEntry(ctx context.Context, entry domain.Entry) error {
	_, err := t.exec(ctx, `
		INSERT INTO entries (athlete_id, id, date, position, body)
		VALUES ($1, $2, $3, (SELECT COALESCE(MAX(position), 0) + 1 FROM entries WHERE athlete_id = $1 AND date = $3), $4)
		ON CONFLICT (athlete_id, id) DO UPDATE SET date = excluded.date, body = excluded.body,
			position = CASE WHEN entries.date = excluded.date THEN entries.position ELSE excluded.position END`,
		entry.ID, entry.Date.String(), toJSON(entry))
	return err
}

// DeleteEntry removes an entry. Its deliveries stay until they are withdrawn.
func (t *Tx) DeleteEntry(ctx context.Context, id string) error {
	_, err := t.exec(ctx, `DELETE FROM entries WHERE athlete_id = $1 AND id = $2`, id)
	return err
}

// Deliveries returns what every destination holds, or has yet to let go of.
func (s *Scope) Deliveries(ctx context.Context) ([]domain.Delivery, error) {
	return list(ctx, s, jsonColumn[domain.Delivery], `SELECT body FROM deliveries WHERE athlete_id = $1 ORDER BY entry_id, destination`)
}

// Delivery returns what a destination holds of an entry. It has no state when
// the destination holds nothing.
func (s *Scope) Delivery(ctx context.Context, entryID string, destination domain.Source) (domain.Delivery, error) {
	delivery, err := one(ctx, s, nil, jsonColumn[domain.Delivery],
		`SELECT body FROM deliveries WHERE athlete_id = $1 AND entry_id = $2 AND destination = $3`, entryID, string(destination))
	delivery.EntryID, delivery.Destination = entryID, destination
	return delivery, err
}

// PutDelivery stores the state of an entry at a destination.
func (t *Tx) PutDelivery(ctx context.Context, delivery domain.Delivery) error {
	_, err := t.exec(ctx, `
		INSERT INTO deliveries (athlete_id, entry_id, destination, body) VALUES ($1, $2, $3, $4)
		ON CONFLICT (athlete_id, entry_id, destination) DO UPDATE SET body = excluded.body`,
		delivery.EntryID, string(delivery.Destination), toJSON(delivery))
	return err
}

// DeleteDelivery records that a destination no longer holds an entry.
func (t *Tx) DeleteDelivery(ctx context.Context, delivery domain.Delivery) error {
	_, err := t.exec(ctx, `DELETE FROM deliveries WHERE athlete_id = $1 AND entry_id = $2 AND destination = $3`,
		delivery.EntryID, string(delivery.Destination))
	return err
}

// OutsideEntries returns what others scheduled, in order.
func (s *Scope) OutsideEntries(ctx context.Context) ([]domain.OutsideEntry, error) {
	return list(ctx, s, jsonColumn[domain.OutsideEntry], `SELECT body FROM outside_entries WHERE athlete_id = $1 ORDER BY date, id`)
}

// PutOutsideEntry adds another's entry or replaces the one with its id.
func (t *Tx) PutOutsideEntry(ctx context.Context, entry domain.OutsideEntry) error {
	_, err := t.exec(ctx, `
		INSERT INTO outside_entries (athlete_id, id, date, body) VALUES ($1, $2, $3, $4)
		ON CONFLICT (athlete_id, id) DO UPDATE SET date = excluded.date, body = excluded.body`,
		entry.ID, entry.Date.String(), toJSON(entry))
	return err
}

// DeleteOutsideEntry forgets another's entry.
func (t *Tx) DeleteOutsideEntry(ctx context.Context, id string) error {
	_, err := t.exec(ctx, `DELETE FROM outside_entries WHERE athlete_id = $1 AND id = $2`, id)
	return err
}
