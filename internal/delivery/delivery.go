// Package delivery is the one road out: it makes the athlete's chosen
// destination match the calendar, reads back what it wrote, and compares.
//
// Nothing here is a queue. What is pending is the gap between the entries,
// resolved against today's thresholds, and the stored deliveries. So a new
// threshold needs no bookkeeping, and a crash loses no work.
package delivery

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// Destination is a service that takes workouts to a watch. Each write must be
// safe to repeat after a crash or a lost answer at any point.
type Destination interface {
	// Put makes the service hold a parcel once, on its day, and reads it back.
	// A parcel without a date leaves the service's calendar. The receipt's
	// placement counts even beside an error.
	Put(ctx context.Context, parcel domain.Parcel, at domain.Placement) (domain.Receipt, error)
	// Remove makes the service hold nothing of an entry.
	Remove(ctx context.Context, entryID string, at domain.Placement) error
	// Scheduled lists the workouts between two days, Pacer's own among them.
	Scheduled(ctx context.Context, from, to domain.Date) ([]domain.OutsideEntry, error)
	// Follow moves or removes another's entry, as its wish says.
	Follow(ctx context.Context, entry domain.OutsideEntry) (domain.Placement, error)
}

// Destinations are the sources that take workouts, the preferred first.
var Destinations = []domain.Source{domain.SourceGarmin, domain.SourceIntervals}

// Board is the calendar with the state of its deliveries.
type Board struct {
	*history.Calendar
	// Destination is where workouts go; empty when there is none.
	Destination domain.Source
	connected   []domain.Source
	account     string // at the destination
}

// Load reads the board from the store alone.
func Load(ctx context.Context, v *history.View) (*Board, error) {
	calendar, err := v.Calendar(ctx)
	if err != nil {
		return nil, err
	}
	connections, err := v.Store.Connections(ctx)
	b := &Board{Calendar: calendar}
	for _, source := range Destinations {
		at := slices.IndexFunc(connections, func(c domain.Connection) bool { return c.Source == source })
		if at < 0 {
			continue
		}
		b.connected = append(b.connected, source)
		if choice := v.Athlete.SendWorkoutsTo; b.Destination == "" && (choice == "" || domain.Source(choice) == source) {
			b.Destination, b.account = source, connections[at].Account
		}
	}
	return b, err
}

// Parcel makes an entry ready for a watch. questions are for the thresholds
// that it lacks; while there are any, it must not be sent.
func (b *Board) Parcel(entry domain.Entry) (parcel domain.Parcel, questions []domain.Finding) {
	resolved, _ := b.Resolve(entry)
	parcel = domain.Parcel{Entry: entry, Text: workout.Format(entry.Workout), Language: b.Words.Language}
	parcel.Workout = b.Describer(entry.Workout.Sport).ForWatch(resolved.Workout)
	return parcel, resolved.Questions()
}

// fingerprint changes with anything that the destination would show.
func (b *Board) fingerprint(parcel domain.Parcel) string {
	encoded, _ := json.Marshal(parcel) // plain data, whose numbers the parser has bounded
	return domain.ShortID(b.account, string(encoded))
}

// held returns what the chosen destination holds of an entry.
func (b *Board) held(entryID string) domain.Delivery {
	all := b.Deliveries[entryID]
	if at := slices.IndexFunc(all, func(d domain.Delivery) bool { return d.Destination == b.Destination }); at >= 0 {
		return all[at]
	}
	return domain.Delivery{EntryID: entryID, Destination: b.Destination}
}

// isAhead reports whether an entry is still to be done.
func (b *Board) isAhead(entry domain.Entry) bool { return entry.Date >= b.Today }

// Status returns an entry's delivery as it stands. One that is out of date is
// queued; the past stays as it was sent, or unsent.
func (b *Board) Status(entry domain.Entry) domain.Delivery {
	delivery := b.held(entry.ID)
	wasSent := delivery.Placement.WorkoutID != "" || len(delivery.Placement.Dates) > 0
	outdated := domain.Delivery{EntryID: entry.ID, Destination: b.Destination, State: domain.DeliveryQueued, Placement: delivery.Placement}
	switch {
	case b.Destination == "" || (!b.isAhead(entry) && !wasSent):
		return domain.Delivery{EntryID: entry.ID, State: domain.DeliveryLocal}
	case delivery.State == domain.DeliverySent && slices.ContainsFunc(delivery.Placement.Dates, func(date domain.Date) bool { return date != entry.Date }):
		return outdated // it was moved while it was being sent
	case entry.Date.IsZero() && delivery.State == domain.DeliverySent:
		return domain.Delivery{EntryID: entry.ID, State: domain.DeliveryLocal}
	case b.isAhead(entry):
		if parcel, _ := b.Parcel(entry); b.fingerprint(parcel) != delivery.Fingerprint {
			return outdated
		}
	}
	return delivery
}

// Queue follows the saving of an entry, in the same transaction. It gives one
// that has not arrived a fresh try, and covers the changes that [Board.Status]
// does not look for: those to the past and to the library.
func (b *Board) Queue(ctx context.Context, tx *store.Tx, entry domain.Entry, changed bool) error {
	if b.Destination == "" {
		return nil
	}
	delivery, err := tx.Delivery(ctx, entry.ID, b.Destination)
	if err != nil || (delivery.State == domain.DeliverySent && len(delivery.Findings) == 0 && !changed) || (delivery.State == "" && entry.Date.IsZero()) {
		return err
	}
	return tx.PutDelivery(ctx, domain.Delivery{EntryID: entry.ID, Destination: b.Destination, State: domain.DeliveryQueued, Placement: delivery.Placement})
}
