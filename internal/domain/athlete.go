package domain

import "strconv"

// AthleteID names whose data a row is.
type AthleteID int64

func (id AthleteID) String() string { return strconv.FormatInt(int64(id), 10) }

// Athlete is a person whose training is kept. Who signs in is a separate thing.
type Athlete struct {
	ID   AthleteID
	Name string
	Profile
}

// Profile is what the athlete has said about themselves. An empty field has
// not been chosen.
type Profile struct {
	TimeZone  string   `json:"time_zone,omitempty"` // IANA name
	Units     Units    `json:"units,omitempty"`
	Language  Language `json:"language,omitempty"`
	Sex       Sex      `json:"sex,omitempty"`
	BirthDate Date     `json:"birth_date,omitzero"`
	// Weather and Overpass are services that learn roughly where the athlete trains.
	Weather  Switch `json:"weather,omitempty"`
	Overpass Switch `json:"overpass,omitempty"`
	// EuropePMC learns which topics the athlete asks about.
	EuropePMC Switch `json:"europe_pmc,omitempty"`
	// Tiles lets the browser fetch map tiles, whose server learns which places are looked at.
	Tiles Switch `json:"tiles,omitempty"`
	// SendWorkoutsTo overrules the usual choice among the connected destinations.
	SendWorkoutsTo Destination `json:"send_workouts_to,omitempty"`
	// Simulated marks the demo athlete, who is labelled wherever shown.
	Simulated bool `json:"simulated,omitempty"`
}

// AgeOn returns the age in years on a date.
func (p Profile) AgeOn(date Date) Opt {
	if p.BirthDate.IsZero() {
		return Opt{}
	}
	return Positive(float64(date.DaysSince(p.BirthDate)) / 365.2425)
}

// Units is the system that text is written in. Unset reads as metric.
type Units string

// The unit systems.
const (
	Metric   Units = "metric"
	Imperial Units = "imperial"
)

// Values lists every unit system.
func (Units) Values() []string { return names(Metric, Imperial) }

// Exact conversions (international yard and pound, 1959).
const (
	MetresPerMile     = 1609.344
	MetresPerYard     = 0.9144
	MetresPerFoot     = 0.3048
	KilogramsPerPound = 0.45359237
)

// The race distances that are not round.
const (
	HalfMarathonM = 21097.5
	MarathonM     = 42195.0
)

// Language is an ISO 639-1 code. Unset reads as English.
type Language string

// The languages.
const (
	English Language = "en"
	French  Language = "fr"
	German  Language = "de"
	Spanish Language = "es"
)

// Values lists every language.
func (Language) Values() []string { return names(English, French, German, Spanish) }

// Sex selects the constants of TRIMP.
type Sex string

// The sexes.
const (
	Female Sex = "female"
	Male   Sex = "male"
)

// Values lists every sex.
func (Sex) Values() []string { return names(Female, Male) }
