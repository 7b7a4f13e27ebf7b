// Package fuel says what to eat and drink around running. It gives amounts of
// carbohydrate, protein and fluid, and never a calorie target or a way to lose weight.
package fuel

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

const (
	minute = 60.0
	hour   = 60 * minute
	// Carbohydrate is loaded for efforts over loadingS (Thomas 2016). It is taken
	// during those from fedS, and more of it from longS (Burke 2011).
	loadingS, fedS, longS = 90 * minute, 70 * minute, 150 * minute
)

// Eater is who the advice is for.
type Eater struct {
	WeightKg   domain.Opt
	Exclusions Exclusions
	// NoCaffeine is for minors and in pregnancy.
	NoCaffeine bool
}

// Effort is a run or a race.
type Effort struct {
	TimeS        float64
	TemperatureC domain.Opt
}

// Advice is one thing to do.
type Advice struct {
	Topic   string
	Finding domain.Finding
	// Foods are the messages that name examples, and Card is the id of the evidence.
	Foods []string
	Card  string
	// CarbsG is in all, and CarbsGPerH during an effort; zero when the advice has none.
	CarbsG, CarbsGPerH, ProteinG, FluidMLPerH domain.Range
	CaffeineMg                                float64
}

func advise(topic, code, card string, foods []string, args ...domain.Arg) Advice {
	return Advice{Topic: topic, Finding: domain.Say("fuel."+code, args...), Card: card, Foods: foods}
}

func span(r domain.Range) []domain.Arg {
	return []domain.Arg{domain.Count("low", int(r.Low)), domain.Count("high", int(r.High))}
}

// perKg scales grams per kilogram to the athlete, to the nearest 5. Without a
// weight the advice stays per kilogram.
func (e Eater) perKg(topic, code, card string, of use, low, high float64) Advice {
	weight, known := e.WeightKg.Get()
	if !known {
		return advise(topic, code+"_per_kg", card, e.Exclusions.examples(of), domain.Num("low", domain.UnitDecimal, low), domain.Num("high", domain.UnitDecimal, high))
	}
	grams := domain.Between(nearest(low*weight, 5), nearest(high*weight, 5))
	a := advise(topic, code, card, e.Exclusions.examples(of), span(grams)...)
	if a.CarbsG = grams; of == protein {
		a.CarbsG, a.ProteinG = domain.Range{}, grams
	}
	return a
}

func nearest(value, grain float64) float64 { return math.Round(value/grain) * grain }

// General is for every day.
func (e Eater) General() []Advice {
	during := "during_general"
	if !e.mixesSugars() {
		during = "during_general_capped"
	}
	return slices.Concat([]Advice{
		advise("daily", "daily", "daily-eating", e.Exclusions.examples(meal)),
		e.protein(),
		advise("before", "before_easy", "carbs-before", e.Exclusions.examples(light)),
		advise("during", during, "carbs-during", e.Exclusions.examples(onTheRun)),
		e.after(),
		advise("hydration", "thirst", "drink-to-thirst", nil),
		advise("supplements", "supplements", "daily-eating", nil),
	}, e.caffeine("supplements"))
}

// protein follows Jäger 2017.
func (e Eater) protein() Advice {
	return e.perKg("protein", "protein", "protein-daily", protein, 1.4, 2)
}

func (e Eater) after() Advice { return e.perKg("after", "after", "carbs-after", meal, 1, 1.2) }

// caffeine keeps to the foot of the 3 to 6 mg/kg of Guest 2021.
func (e Eater) caffeine(topic string) []Advice {
	const mgPerKg, mostMg, grainMg = 3, 300, 10
	if e.NoCaffeine || slices.Contains(e.Exclusions.barred, "caffeine") || e.Exclusions.Unclear {
		return nil
	}
	a := advise(topic, "caffeine_per_kg", "caffeine", e.Exclusions.examples(stimulant))
	if weight, known := e.WeightKg.Get(); known {
		a.CaffeineMg = min(math.Floor(mgPerKg*weight/grainMg)*grainMg, mostMg)
		a.Finding = domain.Say("fuel.caffeine", domain.Count("most", int(a.CaffeineMg)))
	}
	return []Advice{a}
}

// Rest is for a day without training.
func (e Eater) Rest() []Advice { return []Advice{advise("rest_day", "rest", "daily-eating", nil)} }

// Strength is for a day of exercises.
func (e Eater) Strength() []Advice { return []Advice{e.protein()} }

// Workout is for a training session. A short and easy one needs nothing special.
func (e Eater) Workout(effort Effort, hard bool) []Advice {
	if !hard && effort.TimeS < fedS {
		return []Advice{advise("easy_day", "before_easy", "carbs-before", e.Exclusions.examples(light))}
	}
	advice := append([]Advice{e.perKg("before", "before", "carbs-before", light, 1, 2)}, e.during(effort)...)
	if effort.TimeS >= loadingS {
		return append(advice, e.after())
	}
	return append(advice, advise("after", "after_short", "carbs-after", e.Exclusions.examples(protein)))
}

// Race runs from race week to the hours after the finish.
func (e Eater) Race(effort Effort) []Advice {
	week, morning := advise("race_week", "week_short", "carb-loading", e.Exclusions.examples(meal)), e.perKg("morning", "morning", "carbs-before", light, 1, 2)
	if effort.TimeS > loadingS {
		week, morning = e.perKg("race_week", "loading", "carb-loading", meal, 10, 12), e.perKg("morning", "morning", "carbs-before", light, 2, 3)
	}
	after := e.after()
	if effort.TimeS < fedS {
		after = advise("after", "after_short", "carbs-after", e.Exclusions.examples(protein))
	}
	return slices.Concat(
		[]Advice{week, advise("eve", "eve", "carb-loading", e.Exclusions.examples(meal)), morning}, e.caffeine("morning"), e.during(effort),
		[]Advice{after, advise("warnings", "overdrinking", "overdrinking", nil)},
	)
}

// mixesSugars reports whether fructose is allowed. Without it the gut takes up
// 60 g an hour at most (Burke 2011).
func (e Eater) mixesSugars() bool {
	return !e.Exclusions.Unclear && !slices.Contains(e.Exclusions.barred, "fructose") && !slices.Contains(e.Exclusions.barred, "fodmap")
}

func (e Eater) carbsPerHour(effort Effort) domain.Range {
	switch {
	case effort.TimeS < fedS:
		return domain.Range{}
	case effort.TimeS <= longS:
		return domain.Between(30, 60)
	case !e.mixesSugars():
		return domain.Between(45, 60)
	default:
		return domain.Between(60, 90)
	}
}

// fluidPerHour moves within the customary 400 to 800 ml with heat and body size.
func (e Eater) fluidPerHour(effort Effort) domain.Range {
	const least, most, width, mildC, coolC, perDegree, usualKg = 400, 800, 150, 15, 10, 12, 70
	middle := (least + width/2 + perDegree*max(effort.TemperatureC.Or(mildC)-coolC, 0)) * math.Sqrt(e.WeightKg.Or(usualKg)/usualKg)
	low := nearest(min(max(middle-width/2, least), most-width), 50)
	return domain.Between(low, low+width)
}

func (e Eater) during(effort Effort) []Advice {
	const saltS, hotC = 2 * hour, 25
	rate, fluid := e.carbsPerHour(effort), e.fluidPerHour(effort)
	carbs := advise("during", "during_short", "carbs-during", nil)
	if !rate.IsZero() {
		carbs = advise("during", "during", "carbs-during", e.Exclusions.examples(onTheRun), span(rate)...)
		if carbs.CarbsGPerH = rate; effort.TimeS > longS && e.mixesSugars() {
			carbs.Finding.Code = "fuel.during_long"
		} else if effort.TimeS > longS {
			carbs.Finding.Code = "fuel.during_capped"
		}
	}
	drink := advise("hydration", "thirst", "drink-to-thirst", nil)
	hot := effort.TemperatureC.Or(0) >= hotC
	if effort.TimeS >= fedS || hot {
		drink = advise("hydration", "fluid", "planned-drinking", nil,
			domain.Num("low", domain.UnitDrink, fluid.Low), domain.Num("high", domain.UnitDrink, fluid.High))
		drink.FluidMLPerH = fluid
	}
	advice := []Advice{carbs, drink}
	if hot {
		advice = append(advice, advise("hydration", "heat", "dehydration-in-heat", nil, domain.Num("temperature", domain.UnitTemperature, effort.TemperatureC.Or(0))))
	}
	if effort.TimeS >= saltS {
		advice = append(advice, advise("hydration", "sodium", "salt-tablets", nil))
	}
	return advice
}

// Feed is one stop of a schedule.
type Feed struct{ AtS, CarbsG, FluidML float64 }

// Schedule spreads what a race needs over even stops, up to ten minutes from
// the finish. A short race has none.
func (e Eater) Schedule(effort Effort) (feeds []Feed) {
	const lastS, aboveLeast, ultraS = 10 * minute, 15, 8 * hour
	rate, everyS := e.carbsPerHour(effort), 20*minute
	if effort.TimeS > ultraS {
		everyS = hour
	}
	for at := everyS; !rate.IsZero() && at <= effort.TimeS-lastS; at += everyS {
		feeds = append(feeds, Feed{at, (rate.Low + aboveLeast) * everyS / hour, nearest(e.fluidPerHour(effort).Middle()*everyS/hour, 10)})
	}
	return feeds
}
