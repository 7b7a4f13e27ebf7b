package reply

import (
	"context"
	"strings"

	"github.com/pacer-coach/pacer/internal/delivery"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/exercise"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// Step is a resolved step, or a repeat of steps.
type Step struct {
	Repeat int    `json:"repeat,omitempty"`
	Steps  []Step `json:"steps,omitempty"`

	Kind      domain.StepKind `json:"kind,omitempty"`
	TimeS     float64         `json:"time_s,omitempty"`
	DistanceM float64         `json:"distance_m,omitempty"`
	Reps      int             `json:"reps,omitempty"`
	UntilLap  bool            `json:"until_lap,omitempty"`
	// SendOff says that time_s counts from the start of the step before.
	SendOff bool `json:"send_off,omitempty"`

	Target       Target `json:"target,omitzero"`
	SecondTarget Target `json:"second_target,omitzero"`

	Stroke    domain.Stroke    `json:"stroke,omitempty"`
	Drill     domain.Drill     `json:"drill,omitempty"`
	Equipment domain.Equipment `json:"equipment,omitempty"`
	Exercise  string           `json:"exercise,omitempty"`
	WeightKg  float64          `json:"weight_kg,omitempty"`
	Note      string           `json:"note,omitempty"`
	// Text is the step in the athlete's units.
	Text string `json:"text,omitempty"`
}

// Target is a range of pace (s/km), hr (bpm), power (W) or cadence.
type Target struct {
	Type string  `json:"type"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// NewSteps describes resolved steps.
func NewSteps(d workout.Describer, steps []domain.Step) []Step {
	out := make([]Step, len(steps))
	for i, s := range steps {
		if s.IsRepeat() {
			out[i] = Step{Repeat: s.Repeat, Steps: NewSteps(d, s.Steps)}
			continue
		}
		out[i] = Step{
			Kind: s.Kind, TimeS: s.TimeS, DistanceM: domain.Round(s.DistanceM, 2), Reps: s.Reps, UntilLap: s.UntilLap(), SendOff: s.SendOff,
			Stroke: s.Stroke, Drill: s.Drill, Equipment: s.Equipment, Exercise: exercise.Title(s.Exercise), WeightKg: domain.Round(s.WeightKg, 2),
			Note: s.Note, Text: d.Step(s),
		}
		out[i].Target, out[i].SecondTarget = NewTargets(s)
	}
	return out
}

// NewTargets returns a step's targets. Cadence is the second only beside another.
func NewTargets(s domain.Step) (first, second Target) {
	if !s.Cadence.IsZero() {
		second = Target{Type: "cadence", Low: s.Cadence.Low, High: s.Cadence.High}
	}
	if s.Target.IsZero() {
		return second, Target{}
	}
	return Target{Type: string(s.Target.Type), Low: domain.Round(s.Target.Low, 1), High: domain.Round(s.Target.High, 1)}, second
}

// WorkoutTotals are a workout's sums, estimated where needed.
type WorkoutTotals struct {
	TimeS     domain.Opt `json:"time_s,omitzero"`
	DistanceM domain.Opt `json:"distance_m,omitzero"`
	Load      domain.Opt `json:"load,omitzero"`
	// Totals says them in the athlete's units, and which are estimates.
	Totals string `json:"totals,omitempty"`
}

// NewWorkoutTotals describes sums.
func NewWorkoutTotals(words locale.Printer, sport domain.Sport, t workout.Totals) WorkoutTotals {
	var parts []string
	add := func(text string, estimated bool) {
		if text != "" && estimated {
			text = words.Say(domain.Say("calendar.about", domain.Text("amount", text)))
		}
		if text != "" {
			parts = append(parts, text)
		}
	}
	add(words.Optional(domain.UnitDuration, t.TimeS), t.TimeEstimated)
	add(Distance(words, sport, t.DistanceM), t.DistanceEstimated)
	if t.OpenSteps > 0 {
		add(words.Say(domain.Say("calendar.open_steps", domain.Count("count", t.OpenSteps))), false)
	}
	return WorkoutTotals{TimeS: t.TimeS, DistanceM: t.DistanceM, Load: t.Load, Totals: strings.Join(parts, ", ")}
}

// Delivery says whether a workout has reached the watch's service, and if not what to do.
type Delivery struct {
	State       domain.DeliveryState `json:"state"`
	Destination domain.Source        `json:"destination,omitempty"`
	NextStep    string               `json:"next_step,omitempty"`
	URL         string               `json:"url,omitempty"`
	// Notices say what the destination needed converted.
	Notices []string `json:"notices,omitempty"`
}

// NewDelivery describes an entry's delivery. The brief form is for lists.
func NewDelivery(b *delivery.Board, entry domain.Entry, brief bool) Delivery {
	status := b.Status(entry)
	out := Delivery{State: status.State, Destination: status.Destination, URL: status.URL, Notices: b.Words.SayAll(status.Notices)}
	id, service := domain.Text("entry", entry.ID), domain.Word("service", "delivery.service."+string(status.Destination))
	why := domain.Text("why", strings.Join(b.Words.SayAll(status.Findings), " "))
	var next domain.Finding
	switch state := status.State; {
	case state == domain.DeliveryLocal && entry.Date.IsZero():
		next = domain.Say("delivery.next.library")
	case state == domain.DeliveryLocal && entry.Date < b.Today:
		next = domain.Say("delivery.next.past")
	case state == domain.DeliveryLocal && brief:
		next = domain.Say("delivery.next.export", id)
	case state == domain.DeliveryLocal:
		next = domain.Say("delivery.next.usb", id)
	case state == domain.DeliveryQueued:
		next = domain.Say("delivery.next.queued", service, why)
	case state == domain.DeliveryDiffers:
		next = domain.Say("delivery.next.differs", service, why, id)
	case state == domain.DeliveryFailed:
		next = domain.Say("delivery.next.failed", service, why, id)
	case len(status.Findings) > 0:
		next = domain.Say("delivery.next.sent_but", service, why)
	case !brief:
		next = domain.Say("delivery.next.sent", service)
	}
	out.NextStep = strings.ReplaceAll(b.Words.Say(next), "  ", " ") // where there was no why
	return out
}

// OfferDownload links a workout that has no destination to its page, where pages are served.
func (d *Delivery) OfferDownload(ctx context.Context, v *history.View, id string, brief bool) {
	if d.URL = v.PageLink(ctx, "/workouts/"+id); d.URL != "" && !brief {
		d.NextStep = v.Words.Say(domain.Say("pages.download")) + " " + d.NextStep
	}
}

// Planned is an entry of the calendar or the library.
type Planned struct {
	ID      string       `json:"id"`
	Date    domain.Date  `json:"date,omitzero"`
	Weekday string       `json:"weekday,omitempty"`
	Name    string       `json:"name"`
	Sport   domain.Sport `json:"sport"`
	Workout string       `json:"workout"`
	WorkoutTotals
	Steps []Step `json:"steps,omitempty"`
	// ActivityID is the activity that carried it out. Missed says that its day passed without one.
	ActivityID string    `json:"activity_id,omitempty"`
	Missed     bool      `json:"missed,omitempty"`
	Delivery   Delivery  `json:"delivery"`
	Forecast   *Forecast `json:"forecast,omitempty"`
}

// NewPlanned describes an entry for a list. activityID is empty when it is not done.
func NewPlanned(b *delivery.Board, entry domain.Entry, activityID string) Planned {
	_, totals := b.Resolve(entry)
	out := Planned{
		ID: entry.ID, Date: entry.Date, Name: entry.Name, Sport: entry.Workout.Sport, Workout: workout.Format(entry.Workout),
		WorkoutTotals: NewWorkoutTotals(b.Words, entry.Workout.Sport, totals), ActivityID: activityID, Delivery: NewDelivery(b, entry, true),
	}
	if !entry.Date.IsZero() {
		out.Weekday, out.Missed = b.Words.Weekday(entry.Date), entry.Date < b.Today && activityID == ""
	}
	return out
}
