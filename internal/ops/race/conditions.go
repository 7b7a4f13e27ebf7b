// Package race holds the operations that answer "what can I run?".
package race

import (
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/training/plan"
	"github.com/pacer-coach/pacer/internal/training/race"
)

// Operations lists them for the catalogue.
func Operations(l *history.Loader) []op.Operation {
	return []op.Operation{history.Operation(l, pacesInfo, calculatePaces), history.Operation(l, predictInfo, predict)}
}

// dayInput is the arguments that describe the day of a run.
type dayInput struct {
	RaceDate    domain.Date    `json:"race_date"`
	Temperature op.Temperature `json:"temperature" doc:"28 C or 82 F."`
	HumidityPct domain.Opt     `json:"humidity_pct" min:"1" max:"100"`
	Altitude    op.Height      `json:"altitude" doc:"1800 m."`
}

func (in dayInput) conditions(runner history.Runner) (race.Conditions, error) {
	const coldestC, hottestC = -40, 55
	c := race.Conditions{TemperatureC: in.Temperature.Opt, HumidityPct: in.HumidityPct, AltitudeM: in.Altitude.Opt, HomeAltitudeM: runner.HomeAltitudeM}
	switch {
	case c.TemperatureC.Or(0) < coldestC || c.TemperatureC.Or(0) > hottestC:
		return c, domain.Errorf(domain.Invalid, "temperature: Give %d to %d °C. Check whether it is in C or F.", coldestC, hottestC)
	case c.HumidityPct.Known() && !c.TemperatureC.Known():
		return c, domain.Errorf(domain.Invalid, "humidity_pct needs a temperature beside it.")
	case c.AltitudeM.Or(0) > race.HighestPacedM:
		return c, domain.Errorf(domain.Invalid, "altitude: Above %d m no pace can be worked out. Run by effort there.", race.HighestPacedM)
	}
	return c, nil
}

// conditionFindings words what the air costs.
func conditionFindings(c race.Conditions) []domain.Finding {
	var findings []domain.Finding
	heat, temperature := c.HeatPct(), domain.Num("temperature", domain.UnitTemperature, c.TemperatureC.Or(0))
	switch {
	case !c.TemperatureC.Known():
	case heat.High == 0:
		findings = append(findings, domain.Say("race.no_heat", temperature))
	case c.HumidityPct.Known():
		findings = append(findings, domain.Say("race.heat", temperature, domain.Num("cost", domain.UnitPercent, heat.High)))
	default:
		findings = append(findings, domain.Say("race.heat_range", temperature, domain.Num("low", domain.UnitPercent, heat.Low), domain.Num("high", domain.UnitPercent, heat.High)))
	}
	if c.TooHot() {
		findings = append(findings, domain.Say("race.too_hot"))
	}
	if kept := c.Kept(); kept.Low < 1 {
		findings = append(findings, domain.Say("race.altitude", domain.Num("altitude", domain.UnitElevation, c.AltitudeM.Or(0)),
			domain.Num("low", domain.UnitPercent, 100*(1-kept.High)), domain.Num("high", domain.UnitPercent, 100*(1-kept.Low))))
	}
	return findings
}

// Countdown is the time until a race.
type Countdown struct {
	Date    domain.Date `json:"date"`
	Weekday string      `json:"weekday"`
	Days    int         `json:"days"`
	Weeks   int         `json:"weeks"` // whole weeks
	// PlanStarts is the Monday on which the usual plan for the distance begins.
	PlanStarts domain.Date `json:"plan_starts,omitzero"`
	Finding    string      `json:"finding"`
}

func countdown(v *history.View, date domain.Date, distanceM domain.Opt) (*Countdown, error) {
	const week = 7
	if date.IsZero() {
		return nil, nil
	}
	days := date.DaysSince(v.Today)
	if days < 0 {
		return nil, domain.Errorf(domain.Invalid, "The race date, %s, has passed; today is %s.", date, v.Today)
	}
	out := &Countdown{Date: date, Weekday: v.Words.Weekday(date), Days: days, Weeks: days / week}
	out.Finding = v.Words.Say(domain.Say("race.countdown", domain.OnDate("date", date), domain.Count("weeks", days/week), domain.Count("days", days)))
	if distanceM.Known() {
		goal := domain.Goal{DistanceM: distanceM}
		weeks := plan.Request{Type: plan.TypeFor(goal), Race: goal}.UsualWeeks()
		out.PlanStarts = date.Monday().AddDays(-week * (weeks - 1))
		starts := domain.Say("race.plan_starts", domain.Count("weeks", weeks), domain.OnDate("date", out.PlanStarts))
		if out.PlanStarts < v.Today.Monday() {
			starts.Code = "race.plan_late"
		}
		out.Finding += " " + v.Words.Say(starts)
	}
	return out, nil
}
