package delivery

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/store"
)

// Courier does the pending work of a board.
type Courier struct {
	// Use opens an athlete's destination for some work. It refuses while the
	// service has asked to be left alone, and remembers when work's error says so.
	Use func(ctx context.Context, athlete *store.Scope, source domain.Source, work func(Destination) error) error
}

// Round limits one call of [Courier.Deliver].
type Round struct {
	// Insist tries again now what failed before, instead of when it is due.
	Insist bool
	// Until is when to begin no further workout; zero is no limit. The rest stay queued.
	Until time.Time
}

func (r Round) isOver() bool { return !r.Until.IsZero() && time.Now().After(r.Until) }

const lockName = "deliver"

// Due reports whether a round would have work. A read-only caller never has.
func Due(ctx context.Context, v *history.View, round Round) (bool, error) {
	if v.Caller.ReadOnly {
		return false, nil
	}
	_, tasks, err := pending(ctx, v, round)
	return len(tasks) > 0, err
}

// Deliver makes the destinations match the calendar. What a service refuses
// becomes the state of that delivery, so the error is only ever the store's or
// the context's. A read-only caller delivers nothing.
func (c *Courier) Deliver(ctx context.Context, v *history.View, round Round) error {
	if due, err := Due(ctx, v, round); err != nil || !due {
		return err
	}
	waiting := ctx
	if !round.Until.IsZero() {
		var cancel context.CancelFunc
		waiting, cancel = context.WithDeadline(ctx, round.Until)
		defer cancel()
	}
	unlock, err := v.Store.Lock(waiting, lockName)
	if err != nil {
		if waiting.Err() != nil {
			return ctx.Err() // whoever holds the lock is at work; the rest stays queued
		}
		return err
	}
	defer unlock()
	board, tasks, err := pending(ctx, v, round)
	if err != nil {
		return err
	}
	// Leave the old destination first, so that no workout shows twice on the watch.
	sources := append(slices.DeleteFunc(slices.Clone(board.connected), func(s domain.Source) bool { return s == board.Destination }), board.Destination)
	for _, source := range sources {
		own := slices.DeleteFunc(slices.Clone(tasks), func(t task) bool { return t.delivery.Destination != source })
		if err := c.visit(ctx, board, source, own, round); err != nil {
			return err
		}
	}
	return nil
}

// visit does one destination's tasks. Trouble with the service itself ends the
// visit, and is recorded on every task that is left.
func (c *Courier) visit(ctx context.Context, b *Board, source domain.Source, tasks []task, round Round) error {
	if len(tasks) == 0 {
		return nil
	}
	trouble := c.Use(ctx, b.Store, source, func(destination Destination) error {
		for ; len(tasks) > 0 && !round.isOver(); tasks = tasks[1:] {
			if err := b.Store.CheckLock(ctx, lockName); err != nil {
				return err
			}
			err := tasks[0].do(ctx, b, destination)
			if err != nil && !concernsOneWorkout(err) {
				return err
			}
			if err != nil {
				if err := b.fail(ctx, tasks[:1], err); err != nil {
					return err
				}
			}
		}
		return nil
	})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case trouble == nil || domain.CodeOf(trouble) == domain.Internal:
		return trouble
	default:
		return b.fail(ctx, tasks, trouble)
	}
}

// concernsOneWorkout reports whether the next workout may well succeed.
func concernsOneWorkout(err error) bool {
	kind := outbound.KindOf(err)
	return domain.CodeOf(err) == domain.Conflict || kind == outbound.Rejected || kind == outbound.Misshapen ||
		(kind == outbound.Down && outbound.FailureOf(err).Status == http.StatusInternalServerError)
}

// After a failure the wait doubles between these. From failuresUntilFailed on
// the state is failed, though the tries go on.
const (
	firstWait, longestWait = time.Minute, 6 * time.Hour
	failuresUntilFailed    = 5
	wishWait               = 15 * time.Minute // between tries to change another's entry
)

func (b *Board) fail(ctx context.Context, tasks []task, cause error) error {
	message := cause.Error()
	if known, ok := errors.AsType[*domain.Error](cause); ok {
		message = known.Message
	}
	hopeless := domain.CodeOf(cause) == domain.Conflict || outbound.KindOf(cause) == outbound.Rejected
	return b.Store.Write(ctx, func(tx *store.Tx) error {
		for _, t := range tasks {
			if t.outside.ID != "" {
				t.outside.NextTry = b.Now.Add(wishWait)
				if err := tx.PutOutsideEntry(ctx, t.outside); err != nil {
					return err
				}
				continue
			}
			d := t.delivery
			d.Attempts++
			d.State, d.Findings, d.Notices = domain.DeliveryQueued, []domain.Finding{domain.Say("delivery.trouble", domain.ErrorText("text", message))}, nil
			d.NextTry = b.Now.Add(max(outbound.FailureOf(cause).Wait, min(longestWait, firstWait<<min(d.Attempts-1, 10))))
			if hopeless || domain.CodeOf(cause) == domain.NeedsLogin || d.Attempts >= failuresUntilFailed {
				d.State = domain.DeliveryFailed
			}
			if hopeless && !t.remove {
				d.NextTry = time.Time{}
			}
			if err := tx.PutDelivery(ctx, d); err != nil {
				return err
			}
		}
		return nil
	})
}

// brands are the makers whose watches intervals.icu reaches.
var brands = []string{"garmin", "coros", "suunto", "wahoo"}

// watchBrand is the maker of the device that recorded the latest activities, if it is one of the brands.
func watchBrand(ctx context.Context, v *history.View) (string, error) {
	const looks = 10
	for _, sport := range []domain.Sport{domain.Run, ""} {
		latest, err := v.Store.FindActivities(ctx, store.ActivityFilter{Sport: sport}, store.Newest, 0, looks)
		if err != nil {
			return "", err
		}
		for _, observed := range latest {
			device := strings.ToLower(observed.Activity.Device)
			if at := slices.IndexFunc(brands, func(brand string) bool { return strings.Contains(device, brand) }); at >= 0 {
				return brands[at], nil
			}
		}
	}
	return "", nil
}
