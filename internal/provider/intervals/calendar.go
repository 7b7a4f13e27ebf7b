package intervals

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
)

// Calendar keeps workouts on the athlete's calendar.
//
// Whether the service's own upsert works with an API key is disputed, so
// Calendar does not rely on it. Each event carries the entry's id as its
// external id, and whenever an earlier write may have happened, Calendar looks
// before it posts. It deletes by id alone: deleting a range would take others' events too.
type Calendar struct {
	client  *Client
	athlete *uploadSettings // once fetched
}

// Calendar returns the athlete's calendar, for one round of work.
func (c *Client) Calendar() *Calendar { return &Calendar{client: c} }

// eventDraft is what is written of an event. The steps come from Description.
type eventDraft struct {
	Category    string `json:"category,omitempty"`
	Type        string `json:"type,omitempty"`
	Start       string `json:"start_date_local"`
	Name        string `json:"name,omitempty"`
	ExternalID  string `json:"external_id,omitempty"`
	Target      string `json:"target,omitempty"`
	Description string `json:"description,omitempty"`
}

type storedEvent struct {
	ID          outbound.ID `json:"id"`
	Category    string      `json:"category"`
	Type        string      `json:"type"`
	Start       stamp       `json:"start_date_local"`
	Name        string      `json:"name"`
	ExternalID  string      `json:"external_id"`
	Description string      `json:"description"`
	Doc         struct {
		Steps []docStep `json:"steps"`
	} `json:"workout_doc"`
	PushErrors []struct {
		Service string `json:"service"`
		Message string `json:"message"`
	} `json:"push_errors"`
}

const workoutCategory = "WORKOUT"

func externalID(entryID string) string { return "pacer-" + entryID }

// startOf writes a day with the time that the service insists on.
func startOf(date domain.Date) string { return date.String() + "T00:00:00" }

func (c *Calendar) eventPath(id string) string { return c.client.AthletePath("/events/" + id) }

// Put creates or updates a parcel's event, and reads back the service's own parse of it.
func (c *Calendar) Put(ctx context.Context, parcel domain.Parcel, at domain.Placement) (r domain.Receipt, err error) {
	r.Placement.WorkoutID = at.WorkoutID
	if parcel.Date.IsZero() {
		if err = c.Remove(ctx, parcel.ID, at); err == nil {
			r.Placement = domain.Placement{}
		}
		return r, err
	}
	athlete, err := c.settings(ctx)
	if err != nil {
		return r, err
	}
	eventType := eventTypes[eventSport(parcel.Workout.Sport)]
	settings := athlete.of(eventType)
	d, err := newDraft(parcel.Workout, settings, parcel.Language)
	if err != nil {
		return r, err
	}
	if r.Placement.WorkoutID, err = c.find(ctx, parcel.ID, at); err != nil {
		return r, err
	}
	event := eventDraft{
		Category: workoutCategory, Type: eventType, Start: startOf(parcel.Date), Name: parcel.Name,
		ExternalID: externalID(parcel.ID), Target: d.targetKind(), Description: d.text,
	}
	if r.Placement.WorkoutID, err = c.write(ctx, r.Placement.WorkoutID, event); err != nil {
		return r, err
	}
	var stored storedEvent
	if err := c.client.Call(ctx, http.MethodGet, c.eventPath(r.Placement.WorkoutID), nil, &stored); domain.UnlessNotFound(err) != nil {
		return r, err
	}
	r.Placement.Dates, r.FoundDate, r.URL = []domain.Date{parcel.Date}, stored.Start.Day(), "https://intervals.icu/?w="+parcel.Date.Monday().String()
	r.Expected, r.Notices, r.Warnings = d.expected, d.notices, slices.Concat(athlete.warnings(parcel.Brand), d.warnings)
	r.Found.Sport, _ = sportOf(stored.Type)
	r.Found.Steps = stepsFromDoc(stored.Doc.Steps, r.Found.Sport, settings)
	for _, failure := range stored.PushErrors {
		r.Complaint = strings.TrimSpace(fmt.Sprintf("%s %.40s: %.200s", r.Complaint, failure.Service, outbound.Redact(failure.Message, c.client.credentials.Key)))
	}
	return r, nil
}

// write updates the event with an id, or creates one when there is none or the
// athlete has deleted it. With an error it returns the id that may still stand.
func (c *Calendar) write(ctx context.Context, id string, event eventDraft) (string, error) {
	if id != "" {
		if err := c.client.Call(ctx, http.MethodPut, c.eventPath(id), event, nil); domain.CodeOf(err) != domain.NotFound {
			return id, err
		}
	}
	var created storedEvent
	if err := c.client.Call(ctx, http.MethodPost, c.client.AthletePath("/events?upsertOnUid=false"), event, &created); err != nil {
		return "", err
	}
	if created.ID == "" {
		return "", c.client.http.Fail(outbound.Failure{Kind: outbound.Misshapen, Field: "id"})
	}
	return string(created.ID), nil
}

// find returns the id of an entry's event, or "". Where a write may have made
// one, the listing decides, and any second event is deleted.
func (c *Calendar) find(ctx context.Context, entryID string, at domain.Placement) (string, error) {
	if len(at.Dates) == 0 {
		return at.WorkoutID, nil
	}
	events, err := c.list(ctx, slices.Min(at.Dates), slices.Max(at.Dates))
	events = slices.DeleteFunc(events, func(e storedEvent) bool { return e.ExternalID != externalID(entryID) })
	if err != nil || len(events) == 0 {
		return at.WorkoutID, err
	}
	for _, twin := range events[1:] {
		if err := c.delete(ctx, string(twin.ID)); err != nil {
			return at.WorkoutID, err
		}
	}
	return string(events[0].ID), nil
}

func (c *Calendar) list(ctx context.Context, from, to domain.Date) (events []storedEvent, err error) {
	path := fmt.Sprintf("/events?oldest=%s&newest=%s&category=%s", from, to, workoutCategory)
	err = c.client.Call(ctx, http.MethodGet, c.client.AthletePath(path), nil, &events)
	return slices.DeleteFunc(events, func(e storedEvent) bool { return e.Category != workoutCategory }), err
}

func (c *Calendar) delete(ctx context.Context, id string) error {
	return domain.UnlessNotFound(c.client.Call(ctx, http.MethodDelete, c.eventPath(id), nil, nil))
}

// Remove deletes an entry's event.
func (c *Calendar) Remove(ctx context.Context, entryID string, at domain.Placement) error {
	id, err := c.find(ctx, entryID, at)
	if err != nil || id == "" {
		return err
	}
	return c.delete(ctx, id)
}

// Follow moves or deletes another's event.
func (c *Calendar) Follow(ctx context.Context, entry domain.OutsideEntry) (domain.Placement, error) {
	id := entry.Placement.WorkoutID
	if entry.Remove {
		return entry.Placement, c.delete(ctx, id)
	}
	return entry.Placement, domain.UnlessNotFound(c.client.Call(ctx, http.MethodPut, c.eventPath(id), eventDraft{Start: startOf(entry.MoveTo)}, nil))
}

// Scheduled lists the workouts on the calendar between two days.
func (c *Calendar) Scheduled(ctx context.Context, from, to domain.Date) ([]domain.OutsideEntry, error) {
	events, err := c.list(ctx, from, to)
	entries := make([]domain.OutsideEntry, len(events))
	for i, e := range events {
		sport, _ := sportOf(e.Type)
		entries[i] = domain.OutsideEntry{Date: e.Start.Day(), Name: e.Name, Sport: sport, Text: e.Description, Placement: domain.Placement{WorkoutID: string(e.ID)}}
	}
	return entries, err
}
