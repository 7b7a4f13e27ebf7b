// Package athlete holds the operations on the athlete's profile and thresholds.
package athlete

import (
	"cmp"
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// Operations lists them for the catalogue.
func Operations(l *history.Loader) []op.Operation {
	return []op.Operation{
		history.Operation(l, getInfo, get),
		history.Operation(l, updateInfo, update),
		history.Operation(l, switchInfo, switchServices),
		history.Operation(l, deleteCourseInfo, deleteCourse),
	}
}

var getInfo = op.Info{
	Name: "get_athlete", Title: "Get the athlete's profile", Effect: op.Read,
	Doc: "Profile, the thresholds in force with how each is known, zones, goals, constraints, recent volume, personal bests, races, courses, segments with their efforts, shoe mileage and connections.",
}

// GetInput is the arguments of get_athlete.
type GetInput struct {
	Include []Section `json:"include"`
}

// Section is an optional part of get_athlete's reply.
type Section string

// Values lists every section.
func (Section) Values() []string {
	names := make([]string, len(sections))
	for i, s := range sections {
		names[i] = s.name
	}
	return names
}

// section fills one part of the reply.
type section struct {
	name string
	// always is set when it is shown without being asked for.
	always bool
	fill   func(context.Context, *history.View, *Athlete) error
}

var sections = []section{
	{"thresholds", true, fillThresholds},
	{"zones", true, fillZones},
	{"goals", true, fillGoals},
	{"constraints", true, fillConstraints},
	{"connections", true, fillConnections},
	{"gear", true, fillGear},
	{"training", true, fillTraining},
	{"personal_bests", true, fillBests},
	{"races", true, fillRaces},
	{"records", true, fromKits(addRecords)},
	{"devices", false, fromKits(addDevices)},
	{"courses", true, fillCourses},
	{"segments", true, fillSegments},
	{"dashboards", true, fillDashboards},
	{"services", true, fillServices},
	{"threshold_history", false, fillThresholdHistory},
}

// Athlete is the reply of get_athlete.
type Athlete struct {
	Name           string             `json:"name"`
	TimeZone       string             `json:"time_zone"`
	Units          domain.Units       `json:"units"`
	Language       domain.Language    `json:"language"`
	Sex            domain.Sex         `json:"sex,omitempty"`
	BirthDate      domain.Date        `json:"birth_date,omitzero"`
	WeightKg       domain.Opt         `json:"weight_kg,omitzero"`
	Weight         string             `json:"weight,omitempty"`
	SendWorkoutsTo domain.Destination `json:"send_workouts_to,omitempty"`

	Thresholds       []Threshold   `json:"thresholds"`
	Zones            []reply.Zones `json:"zones,omitempty"`
	ThresholdHistory []Threshold   `json:"threshold_history,omitempty"`

	Goals       []reply.Goal        `json:"goals,omitempty"`
	Constraints []domain.Constraint `json:"constraints,omitempty"`
	Courses     []reply.Course      `json:"courses,omitempty"`
	Segments    []Segment           `json:"segments,omitempty"`
	Dashboards  []domain.Dashboard  `json:"dashboards,omitempty"`
	Services    *Services           `json:"services,omitempty"`

	Connections []reply.Connection  `json:"connections,omitempty"`
	Gear        []Gear              `json:"gear,omitempty"`
	Records     []Record            `json:"records,omitempty"`
	Devices     []domain.Device     `json:"devices,omitempty"`
	WatchZones  []domain.WatchZones `json:"watch_zones,omitempty"`

	Training      *Training `json:"training,omitempty"`
	PersonalBests []Race    `json:"personal_bests,omitempty"`
	Races         []Race    `json:"races,omitempty"`

	// Missing names what the athlete has not set, and is assumed or absent above.
	Missing  []string `json:"missing,omitempty"`
	NextStep string   `json:"next_step,omitempty"`
}

func get(ctx context.Context, v *history.View, in GetInput) (Athlete, error) {
	out, err := profile(ctx, v)
	for _, part := range sections {
		if err == nil && (part.always || slices.Contains(in.Include, Section(part.name))) {
			err = part.fill(ctx, v, &out)
		}
	}
	return out, err
}

func profile(ctx context.Context, v *history.View) (Athlete, error) {
	a := v.Athlete
	out := Athlete{
		Name: a.Name, TimeZone: v.ZoneName(), Units: cmp.Or(a.Units, domain.Metric), Language: cmp.Or(a.Language, domain.English),
		Sex: a.Sex, SendWorkoutsTo: a.SendWorkoutsTo, BirthDate: a.BirthDate,
	}
	weight, err := v.WeightKg(ctx)
	if err != nil {
		return out, err
	}
	out.WeightKg, out.Weight = weight.Round(2), v.Words.Optional(domain.UnitWeight, weight)
	for _, field := range []struct {
		name  string
		unset bool
	}{{"time_zone", a.TimeZone == ""}, {"sex", a.Sex == ""}, {"birth_date", a.BirthDate.IsZero()}, {"weight", !weight.Known()}} {
		if field.unset {
			out.Missing = append(out.Missing, field.name)
		}
	}
	return out, nil
}

func fillZones(ctx context.Context, v *history.View, out *Athlete) error {
	run, err := v.InForce(ctx, v.Today, domain.Run)
	if err != nil {
		return err
	}
	ride, err := v.InForce(ctx, v.Today, domain.Ride)
	if err != nil {
		return err
	}
	runHR, rideHR := metric.HRZones(run), metric.HRZones(ride)
	if ride[domain.ThresholdHR].Sport != domain.Ride && ride[domain.MaxHR].Sport != domain.Ride {
		rideHR = metric.Zones{}
	}
	out.Zones = append(reply.NewZones(v.Words, domain.Run, runHR, metric.PaceZones(run), metric.PowerZones(run)),
		reply.NewZones(v.Words, domain.Ride, rideHR, metric.Zones{}, metric.PowerZones(ride))...)
	return nil
}
