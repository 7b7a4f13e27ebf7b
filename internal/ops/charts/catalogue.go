package charts

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/insight"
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

// Switches lists the variants that a page offers; "" stands for the only one.
func (n Name) Switches() []string {
	if d, err := n.definition(); err == nil && d.switches {
		return d.metrics
	}
	return []string{""}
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
	define("ascent_per_km", trendWeeks, "altitude", trends("climbing", "ascent_per_km")),
	define("climbing_speed", trendWeeks, "altitude", trends("climbing", "climbing_speed")),

	define("route", timeless, "gps", ofActivity((*outing).route), "pace", "hr", "surface").switching(),
	define("timeline", timeless, "samples", ofActivity((*outing).timeline)),
	define("elevation", timeless, "altitude", ofActivity((*outing).elevation), "grade", "surface").switching(),
	define("grades", timeless, "altitude", ofActivity((*outing).grades)),
	define("surfaces", timeless, "map", ofActivity((*outing).surfaces)),
	define("ways", timeless, "map", ofActivity((*outing).ways)),
	define("splits", timeless, "samples", ofActivity((*outing).splits), "splits", "laps").switching(),
	define("zones", timeless, "zones", ofActivity((*outing).zones), "hr", "pace", "power").switching(),
	define("workout_steps", timeless, "steps", ofActivity((*outing).steps)),
	define("peak_power", timeless, "power", ofActivity((*outing).peakPower)),
	define("decoupling", timeless, "long_runs", ofActivity((*outing).decoupling)),
	define("swim_lengths", timeless, "pool", ofActivity((*outing).lengths)),
	define("strength_sets", timeless, "sets", ofActivity((*outing).sets)),
	define("compare", timeless, "pair", (*sketch).compare),
	define("compare_gap", timeless, "pair", (*sketch).compareGap),

	define("easy_pace", trendWeeks, "steady_runs", trends("easy_pace")),
	define("efficiency", trendWeeks, "steady_runs", trends("efficiency")),
	define("hr_vs_pace", trendWeeks, "steady_runs", (*sketch).heartAgainstPace),
	define("hard_pace", trendWeeks, "efforts", trends("hard_pace")),
	define("power_per_beat", trendWeeks, "power", trends("power_per_beat")),
	define("decoupling_trend", trendWeeks, "long_runs", trends("decoupling")),
	define("drift_trend", trendWeeks, "long_runs", trends("drift")),
	define("heat_effect", trendWeeks, "weather", (*sketch).heatEffect),
	define("volume_trend", trendWeeks, "runs", trends("volume")),
	define("vo2max", trendWeeks, "garmin", trends("vo2max")),
	define("race_predictions", trendWeeks, "efforts", (*sketch).predictions, "5k", "10k", "half", "marathon").switching(),
	define("endurance_score", trendWeeks, "garmin", trends("endurance_score")),
	define("hill_score", trendWeeks, "garmin", trends("hill_score")),
	define("fitness_age", trendWeeks, "garmin", trends("fitness_age")),
	define("acclimation", trendWeeks, "garmin", trends("acclimation")),
	define("running_form", trendWeeks, "steady_runs", trends("running_form")),
	define("pace_curve", trendWeeks, "samples", curve("pace_curve", "")),
	define("critical_speed", trendWeeks, "efforts", curve("pace_curve", "critical_speed")),
	define("power_curve", trendWeeks, "power", curve("power_curve", ""), "ride", "run").switching(),
	define("critical_power", trendWeeks, "power", curve("power_curve", "critical_power"), "ride", "run").switching(),
	define("routes", trendWeeks, "routes", trends("routes")),
	define("segments", trendWeeks, "segments", trends("segments")),
	define("thresholds", trendWeeks, "zones", (*sketch).thresholds),
	define("zone_history", trendWeeks, "zones", (*sketch).zoneHistory),

	define("hrv", recoveryWeeks, "nights", againstBaseline(domain.DailyHRV, insight.HRVBaseline)),
	define("resting_hr", recoveryWeeks, "nights", againstBaseline(domain.DailyRestingHR, insight.RestingHRBaseline)),
	define("hrv_stability", trendWeeks, "nights", trends("hrv_stability")),
	define("readiness", recoveryWeeks, "garmin", daily(domain.DailyReadiness)),
	define("readiness_factors", recoveryWeeks, "garmin", (*sketch).readinessFactors),
	define("body_battery", recoveryWeeks, "garmin", (*sketch).bodyBattery),
	define("day", recoveryWeeks, "curves", (*sketch).wholeDay),
	define("sleep", recoveryWeeks, "nights", (*sketch).sleep),
	define("night", recoveryWeeks, "curves", (*sketch).night),
	define("night_trends", recoveryWeeks, "nights", daily(domain.DailySleepHR, domain.DailySleepRespiration, domain.DailySleepSpO2, domain.DailySkinTemperature)),
	define("sleep_score", recoveryWeeks, "nights", daily(domain.DailySleepScore)),
	define("sleep_times", recoveryWeeks, "nights", (*sketch).sleepTimes),
	define("bedtime", trendWeeks, "nights", (*sketch).bedtime),
	define("sleep_regularity", trendWeeks, "nights", trends("sleep_regularity")),
	define("stress", recoveryWeeks, "garmin", (*sketch).stress),
	define("stress_heatmap", recoveryWeeks, "garmin", (*sketch).stressHeatmap),
	define("stress_vs_sleep", trendWeeks, "garmin", (*sketch).stressAgainstSleep),
	define("stress_vs_load", trendWeeks, "garmin", (*sketch).stressAgainstLoad),
	define("energy_balance", recoveryWeeks, "garmin", (*sketch).energy),
	define("daily_steps", recoveryWeeks, "garmin", (*sketch).dailySteps),
	define("weight", trendWeeks, "body", trends("weight")),
	define("body_composition", trendWeeks, "body", trends("body_composition")),
	define("blood_pressure", trendWeeks, "body", (*sketch).bloodPressure),

	define("workout_profile", timeless, "workout", (*sketch).workoutProfile, append([]string{anySport}, domain.Run.Values()...)...),
	define("plan_weeks", timeless, "plan", (*sketch).planWeeks),
	define("plan_projection", timeless, "plan", (*sketch).planProjection),
}
