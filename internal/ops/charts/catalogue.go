package charts

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

// Name names a chart.
type Name string

// Values lists every chart.
func (Name) Values() []string {
	names := make([]string, len(catalogue))
	for i, d := range catalogue {
		names[i] = string(d.name)
	}
	return names
}

// Title returns the chart's heading.
func (n Name) Title(words locale.Printer) string {
	return words.Say(domain.Finding{Code: "chart.title." + string(n)})
}

// Metrics lists the chart's variants, the default first.
func (n Name) Metrics() []string {
	d, _ := n.definition() // an unknown chart has none
	return d.metrics
}

// Weeks returns the length of the chart's default period; 0 when it has none.
func (n Name) Weeks() int {
	d, _ := n.definition() // an unknown chart has none
	return d.weeks
}

func (n Name) definition() (definition, error) {
	if at := slices.IndexFunc(catalogue, func(d definition) bool { return d.name == n }); at >= 0 {
		return catalogue[at], nil
	}
	return definition{}, domain.Errorf(domain.Invalid, "chart: There is no chart %q.", n)
}

// painter fills a sketch. It may end with [errNothing].
type painter func(*sketch, context.Context) error

type definition struct {
	name Name
	// weeks is the default period, before the present week.
	weeks int
	// needs ends the id of the message that says how to get the data.
	needs   string
	draw    painter
	metrics []string
	// switches puts all the metrics on a page, to switch between.
	switches bool
}

func define(name Name, weeks int, needs string, draw painter, metrics ...string) definition {
	return definition{name: name, weeks: weeks, needs: needs, draw: draw, metrics: metrics}
}

func (d definition) switching() definition {
	d.switches = true
	return d
}

// The default periods.
const (
	timeless      = 0
	loadWeeks     = 16
	trendWeeks    = 16
	recoveryWeeks = 8
	yearWeeks     = 52
)

// fromActivities are the needs that an import can meet.
var fromActivities = []string{"load", "month", "runs", "zones", "heart_rate", "altitude", "steady_runs", "long_runs", "efforts", "power", "weather", "gps", "samples", "routes"}

var catalogue = []definition{
	define("fitness", loadWeeks, "load", (*sketch).fitness),
	define("acwr", loadWeeks, "month", (*sketch).acwr),
	define("spike", loadWeeks, "runs", (*sketch).spike),
	define("monotony", loadWeeks, "month", (*sketch).monotony),
	define("training_status", loadWeeks, "garmin", (*sketch).trainingStatus),
	define("weekly_volume", loadWeeks, "load", (*sketch).weeklyVolume, "time", "distance", "load").switching(),
	define("weekly_distance", loadWeeks, "runs", (*sketch).weeklyDistance),
	define("year_heatmap", yearWeeks, "load", (*sketch).yearHeatmap),
	define("polarization", loadWeeks, "zones", (*sketch).polarization),
	define("polarization_trend", loadWeeks, "zones", (*sketch).polarizationTrend),
	define("intensity_minutes", loadWeeks, "garmin", (*sketch).intensityMinutes),
	define("trimp", loadWeeks, "heart_rate", (*sketch).trimp),
	define("weekly_ascent", loadWeeks, "altitude", (*sketch).weeklyAscent),
	define("ascent_acwr", loadWeeks, "altitude", (*sketch).ascentACWR),
	define("terrain_cost", loadWeeks, "altitude", (*sketch).terrainCost),
	define("workout_profile", timeless, "workout", (*sketch).workoutProfile, append([]string{anySport}, domain.Run.Values()...)...),
	define("plan_weeks", timeless, "plan", (*sketch).todo),
	define("route", timeless, "gps", (*sketch).todo),
}

func (k *sketch) todo(context.Context) error { return errNothing }
