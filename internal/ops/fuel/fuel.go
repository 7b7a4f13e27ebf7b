// Package fuel holds the operation that answers "what should I eat and drink?".
package fuel

import (
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
)

// Operations lists it for the catalogue.
func Operations(l *history.Loader) []op.Operation {
	return []op.Operation{history.Operation(l, info, get)}
}

var info = op.Info{
	Name: "get_fuelling", Title: "Get fuelling advice", Effect: op.Read,
	Doc: "What to eat and drink: every day, for the coming days or a workout (plan), or for a race with a timed schedule. " +
		"Keeps food exclusions; add no foods, calorie targets or weight-loss advice.",
}

// Input is the arguments of get_fuelling.
type Input struct {
	Mode        Mode           `json:"mode"`
	GoalID      string         `json:"goal_id" doc:"Default the next race."`
	WorkoutID   string         `json:"workout_id"`
	Duration    op.Duration    `json:"duration" doc:"3:30:00; default predicted."`
	Temperature op.Temperature `json:"temperature"`
}

// Mode is what the advice is for.
type Mode string

// Values lists the modes.
func (Mode) Values() []string { return []string{"general", "plan", "race"} }

// Fuelling is the reply of get_fuelling.
type Fuelling struct {
	Mode         Mode            `json:"mode"`
	Finding      string          `json:"finding"`
	RedFlags     []reply.RedFlag `json:"red_flags,omitempty"`
	WeightKg     domain.Opt      `json:"weight_kg,omitzero"`
	DurationS    domain.Opt      `json:"duration_s,omitzero"`
	TemperatureC domain.Opt      `json:"temperature_c,omitzero"`
	Advice       []Advice        `json:"advice,omitempty"`
	Schedule     []Feed          `json:"schedule,omitempty"`
	Days         []Day           `json:"days,omitempty"`
	Notes        []string        `json:"notes,omitempty"`
	Missing      []string        `json:"missing,omitempty"`
}

// Advice is one thing to do, with the id of the evidence card behind it.
type Advice struct {
	Topic       string       `json:"topic"`
	Finding     string       `json:"finding"`
	Foods       []string     `json:"foods,omitempty"`
	CarbsG      domain.Range `json:"carbs_g,omitzero"`
	CarbsGPerH  domain.Range `json:"carbs_g_per_h,omitzero"`
	ProteinG    domain.Range `json:"protein_g,omitzero"`
	FluidMLPerH domain.Range `json:"fluid_ml_per_h,omitzero"`
	CaffeineMg  float64      `json:"caffeine_mg,omitempty"`
	Card        string       `json:"card"`
}

// Feed is one stop during a race.
type Feed struct {
	AtS     float64 `json:"at_s"`
	At      string  `json:"at"`
	CarbsG  float64 `json:"carbs_g"`
	FluidML float64 `json:"fluid_ml"`
}

// Day is a day of the calendar. A rest day has no workout.
type Day struct {
	Date    domain.Date `json:"date"`
	Weekday string      `json:"weekday"`
	Workout string      `json:"workout,omitempty"`
	Advice  []Advice    `json:"advice"`
}
