package calendar

import (
	"context"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/delivery"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/fit"
	"github.com/pacer-coach/pacer/internal/format/ics"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/ops/reply"
)

// File is an export. It is no operation's reply, since a model has no use for its bytes.
type File struct {
	Content  []byte
	Workouts int
	NextStep string
}

// ExportWorkout writes an entry as a FIT file with today's targets, after
// reading the file back and finding the same steps.
func ExportWorkout(ctx context.Context, v *history.View, id string) (File, error) {
	entry, err := v.Store.Entry(ctx, id)
	if err != nil {
		return File{}, err
	}
	board, err := delivery.Load(ctx, v)
	if err != nil {
		return File{}, err
	}
	parcel, questions := board.Parcel(entry)
	if len(questions) > 0 {
		return File{}, domain.Errorf(domain.Conflict, "%s", strings.Join(v.Words.SayAll(questions), " "))
	}
	content, err := fit.EncodeWorkout(parcel.Workout, entry.ID, entry.Name, v.Now)
	if err != nil {
		return File{}, err
	}
	found, _, err := fit.DecodeWorkout(content)
	if err != nil {
		return File{}, err
	}
	if differences := v.Describer(found.Sport).Differences(parcel.Workout, found); len(differences) > 0 {
		return File{}, domain.Errorf(domain.Conflict, "A FIT file cannot hold this workout. %s", strings.Join(v.Words.SayAll(differences), " "))
	}
	return File{Content: content, Workouts: 1, NextStep: v.Words.Say(domain.Say("calendar.exported_workout"))}, nil
}

// ExportCalendar writes the entries between two days as an iCalendar file. A zero date is an open end.
func ExportCalendar(ctx context.Context, v *history.View, from, to domain.Date) (File, error) {
	if err := history.CheckSpan(from, to); err != nil {
		return File{}, err
	}
	entries, err := v.Store.Entries(ctx, max(from, domain.NewDate(1900, time.January, 1)), to)
	if err != nil {
		return File{}, err
	}
	if len(entries) == 0 {
		return File{}, domain.Errorf(domain.NotFound, "%s", v.Words.Say(domain.Say("calendar.empty")))
	}
	content, err := encodeCalendar(ctx, v, entries)
	return File{Content: content, Workouts: len(entries), NextStep: v.Words.Say(domain.Say("calendar.exported_calendar"))}, err
}

// Feed returns the calendar from three months ago on, for a subscription. It may be empty.
func Feed(ctx context.Context, v *history.View) ([]byte, error) {
	const pastDays = 92
	entries, err := v.Store.Entries(ctx, v.Today.AddDays(-pastDays), 0)
	if err != nil {
		return nil, err
	}
	return encodeCalendar(ctx, v, entries)
}

func encodeCalendar(ctx context.Context, v *history.View, entries []domain.Entry) ([]byte, error) {
	calendar, err := v.Calendar(ctx)
	if err != nil {
		return nil, err
	}
	events := make([]ics.Event, len(entries))
	for i, entry := range entries {
		resolved, totals := calendar.Resolve(entry)
		lines := append(v.Describer(entry.Workout.Sport).Lines(resolved.Workout.Steps), "", reply.NewWorkoutTotals(v.Words, entry.Workout.Sport, totals).Totals)
		events[i] = ics.Event{ID: entry.ID, Date: entry.Date, Title: entry.Name, Description: strings.Join(lines, "\n")}
	}
	return ics.Encode("Pacer", events, v.Now), nil
}
