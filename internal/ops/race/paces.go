package race

import (
	"context"
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/race"
)

var pacesInfo = op.Info{
	Name: "calculate_paces", Title: "Calculate paces", Effect: op.Read,
	Doc: "VDOT, training paces, equivalent races and heart-rate zones from any two of distance, time and pace, a VMA, a test, or by default the athlete's fitness. " +
		"Also converts pace, adjusts for heat and altitude, and counts down to race_date. Saves nothing.",
}

// Test is a field test.
type Test string

// The tests.
const (
	sixMinutes Test = "six_minute"
	swimCSS    Test = "css"
)

// Values lists every test.
func (Test) Values() []string { return []string{string(sixMinutes), string(swimCSS)} }

// PacesInput is the arguments of calculate_paces.
type PacesInput struct {
	Distance   op.Distance `json:"distance" doc:"10 km, marathon."`
	Time       op.Duration `json:"time" doc:"40:00."`
	Pace       op.Pace     `json:"pace" doc:"4:30/km or 14 km/h."`
	VMAKmh     domain.Opt  `json:"vma_kmh" min:"6" max:"27"`
	Test       Test        `json:"test" doc:"six_minute takes distance or activity_id; css takes time_400m and time_200m."`
	ActivityID string      `json:"activity_id"`
	Time400    op.Duration `json:"time_400m"`
	Time200    op.Duration `json:"time_200m"`
	dayInput
}

// Paces is the reply of calculate_paces.
type Paces struct {
	Finding string `json:"finding"`
	// Converted is the given distance, time and pace, completed.
	Converted *Effort `json:"converted,omitempty"`
	// AtThisPace answers a pace that was given alone.
	AtThisPace []Effort `json:"at_this_pace,omitempty"`

	VDOT      domain.Opt `json:"vdot,omitzero"`
	VMAKmh    domain.Opt `json:"vma_kmh,omitzero"`
	Estimated bool       `json:"estimated,omitempty"`
	Paces     []Pace     `json:"paces,omitempty"`
	// Adjusted are the paces in the given heat and altitude.
	Adjusted    []Pace   `json:"adjusted_paces,omitempty"`
	Equivalents []Effort `json:"equivalents,omitempty"`

	CSSSPer100 domain.Opt    `json:"css_s_per_100m,omitzero"`
	HRZones    []reply.Zones `json:"hr_zones,omitempty"`
	Countdown  *Countdown    `json:"countdown,omitempty"`
	Notes      []string      `json:"notes,omitempty"`
	Missing    []string      `json:"missing,omitempty"`
}

// Effort is a distance in a time.
type Effort struct {
	DistanceM  float64 `json:"distance_m"`
	TimeS      float64 `json:"time_s"`
	PaceSPerKm float64 `json:"pace_s_per_km"`
	SpeedKmh   float64 `json:"speed_kmh"`
	Distance   string  `json:"distance"`
	Time       string  `json:"time"`
	Pace       string  `json:"pace"`
}

func newEffort(words locale.Printer, r race.Result) Effort {
	speed := r.DistanceM / r.TimeS
	return Effort{
		DistanceM: domain.Round(r.DistanceM, 1), TimeS: domain.Round(r.TimeS, 0), PaceSPerKm: domain.Round(1000/speed, 1), SpeedKmh: domain.Round(speed*3.6, 2),
		Distance: words.Distance(r.DistanceM), Time: locale.Clock(r.TimeS), Pace: words.SpeedFor(domain.Run, speed),
	}
}

// Pace is a training pace.
type Pace struct {
	Name       string  `json:"name"`
	FastSPerKm float64 `json:"fast_s_per_km"`
	SlowSPerKm float64 `json:"slow_s_per_km"`
	Pace       string  `json:"pace"`
}

var shownDistancesM = []float64{1500, domain.MetresPerMile, 3000, 5000, 10_000, 15_000, domain.HalfMarathonM, domain.MarathonM}

func calculatePaces(ctx context.Context, v *history.View, in PacesInput) (out Paces, err error) {
	runner, err := v.Runner(ctx, v.Today)
	if err != nil {
		return out, err
	}
	conditions, err := in.conditions(runner)
	if err != nil {
		return out, err
	}
	raceM := in.Distance.Opt
	if in.Test != "" {
		raceM = domain.Opt{}
	}
	if out.Countdown, err = countdown(v, in.RaceDate, raceM); err != nil {
		return out, err
	}
	inForce, err := v.InForce(ctx, v.Today, domain.Run)
	if err != nil {
		return out, err
	}
	for _, zones := range metric.HRZoneSystems(inForce) {
		out.HRZones = append(out.HRZones, reply.NewZones(v.Words, "", zones, metric.Zones{}, metric.Zones{})...)
	}
	fitness, err := in.fitness(ctx, v, runner, &out)
	if err != nil || fitness == nil {
		return out, err
	}
	score := fitness.Score()
	out.VDOT, out.VMAKmh, out.Estimated = domain.Some(float64(score)).Round(2), domain.Some(score.VMA()*3.6).Round(2), fitness.Estimated
	out.Finding = v.Words.Say(domain.Say("race.score", domain.Num("vdot", domain.UnitDecimal, float64(score)),
		domain.Num("vma", domain.UnitSpeed, score.VMA()), domain.Text("basis", v.Words.Say(fitness.Basis))))
	if fitness == runner.Fitness {
		out.quoteVMA(v.Words, fitness, inForce.Value(domain.VMA))
	}
	notes := fitnessFindings(fitness)
	if fitness.DaysOff > 0 { // else the paces would seem to contradict their basis
		out.Finding, notes = out.Finding+" "+v.Words.Say(notes[0]), notes[1:]
	}
	for _, metres := range shownDistancesM {
		out.Equivalents = append(out.Equivalents, newEffort(v.Words, race.Result{DistanceM: metres, TimeS: score.RaceTime(metres)}))
	}
	marathon := domain.Say("race.plain_marathon")
	if runner.WeeklyM.Known() {
		marathon = domain.Say("race.marathon_pace", domain.Num("weekly", domain.UnitDistance, runner.WeeklyM.Or(0)))
	}
	out.Paces = listPaces(v.Words, race.TrainingPaces(*fitness, runner.WeeklyM, race.Conditions{}))
	if conditions.TemperatureC.Known() || conditions.AltitudeM.Known() {
		out.Adjusted = listPaces(v.Words, race.TrainingPaces(*fitness, runner.WeeklyM, conditions))
	}
	out.Notes = append(out.Notes, v.Words.SayAll(slices.Concat(notes, conditionFindings(conditions), []domain.Finding{marathon}))...)
	return out, nil
}

// quoteVMA gives the VMA in force, which workouts are set from, in place of the
// one that the athlete's fitness implies. It tells of a real gap between the two.
func (out *Paces) quoteVMA(words locale.Printer, fitness *race.Fitness, inForce domain.Opt) {
	const shownAlike, realGap = 0.001, 0.03
	implied := fitness.Score().VMA()
	vma := inForce.Or(implied)
	gap := math.Abs(implied/vma - 1)
	if gap < shownAlike {
		return
	}
	out.VMAKmh = domain.Some(vma * 3.6).Round(2)
	out.Finding = words.Say(domain.Say("race.score_beside_vma", domain.Num("vdot", domain.UnitDecimal, float64(fitness.Score())),
		domain.Num("vma", domain.UnitSpeed, vma), domain.Text("basis", words.Say(fitness.Basis))))
	if gap > realGap {
		out.Notes = append(out.Notes, words.Say(domain.Say("race.other_vma", domain.Num("vma", domain.UnitSpeed, implied))))
	}
}

func listPaces(words locale.Printer, named []race.NamedPace) []Pace {
	paces := make([]Pace, len(named))
	for i, p := range named {
		paces[i] = Pace{
			Name: p.Name, FastSPerKm: domain.Round(p.Low, 1), SlowSPerKm: domain.Round(p.High, 1),
			Pace: words.Say(domain.Say("zone.between", domain.Num("low", domain.UnitPace, p.Low), domain.Num("high", domain.UnitPace, p.High))),
		}
	}
	return paces
}
