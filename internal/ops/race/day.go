package race

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/race"
)

// Preparation is the part of a prediction that prepares for the day itself.
type Preparation struct {
	Readiness *Readiness      `json:"readiness,omitempty"`
	Course    *reply.Course   `json:"course,omitempty"`
	Forecast  *reply.Forecast `json:"forecast,omitempty"`
	Splits    []Split         `json:"splits,omitempty"`
	// Workout is the splits as text for save_workouts.
	Workout string `json:"workout,omitempty"`
}

// Readiness is how well the training fits the race.
type Readiness struct {
	Score   float64         `json:"score"`
	Finding string          `json:"finding"`
	Parts   []ReadinessPart `json:"parts"`
	Lacking []string        `json:"lacking"`
}

// ReadinessPart is a share of the score.
type ReadinessPart struct {
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	Of     float64 `json:"of"`
}

// Split is a kilometre or a mile at an even effort.
type Split struct {
	DistanceM float64 `json:"distance_m"`
	TimeS     float64 `json:"time_s"`
	RiseM     float64 `json:"rise_m"`
	Pace      string  `json:"pace"`
	// Elapsed is the clock at its end.
	Elapsed string `json:"elapsed"`
}

func readiness(ctx context.Context, v *history.View, goal domain.Goal) (*Readiness, error) {
	calendar, err := v.Calendar(ctx)
	if err != nil {
		return nil, err
	}
	training, err := calendar.Training(ctx)
	if err != nil {
		return nil, err
	}
	r, known := training.Runner.Readiness(goal)
	if !known {
		return nil, nil
	}
	out := &Readiness{Score: r.Score, Finding: v.Words.Say(domain.Say("race_day.readiness", domain.Count("score", int(r.Score)))), Lacking: v.Words.SayAll(r.Lacking)}
	for _, part := range r.Parts {
		out.Parts = append(out.Parts, ReadinessPart{Name: part.Name, Points: part.Points, Of: part.Most})
	}
	return out, nil
}

// onCourse fits a goal to its course. One within 3% of the distance is taken to
// have been measured loosely; otherwise the course's length counts.
func onCourse(goal *domain.Goal, course *domain.RaceCourse) (notes []domain.Finding) {
	const loosely = 0.03
	if course == nil {
		if goal.AscentM.Or(0) > 0 {
			notes = append(notes, domain.Say("race_day.no_course", domain.Num("ascent", domain.UnitElevation, goal.AscentM.Or(0))))
		}
		return notes
	}
	if metres := goal.DistanceM.Or(course.DistanceM); math.Abs(course.DistanceM/metres-1) <= loosely {
		course.DistanceM = metres
	} else {
		notes = append(notes, domain.Say("race_day.other_length", domain.Num("course", domain.UnitDistance, course.DistanceM), domain.Num("distance", domain.UnitDistance, metres)))
		goal.TargetS = domain.Opt{}
	}
	if goal.DistanceM, goal.AscentM = domain.Some(course.DistanceM), course.AscentM.Else(goal.AscentM); len(course.ProfileM) == 0 {
		return append(notes, domain.Say("race_day.no_profile"))
	}
	return append(notes, domain.Say("race_day.hills", domain.Num("ascent", domain.UnitElevation, course.AscentM.Or(0)), domain.Num("flat", domain.UnitDistance, race.FlatM(*course))))
}

// expect fills in the conditions that the caller left out, from the course and the forecast.
func (d *Preparation) expect(ctx context.Context, v *history.View, c *race.Conditions, date domain.Date, course *domain.RaceCourse, timeS float64) (notes []domain.Finding, err error) {
	if course != nil && len(course.ProfileM) > 0 {
		c.AltitudeM = c.AltitudeM.Else(domain.Some(min(metric.Median(course.ProfileM), race.HighestPacedM)))
	}
	if c.TemperatureC.Known() || date.IsZero() {
		return nil, nil
	}
	forecast, atStart, err := v.RaceForecast(ctx, date, course, timeS)
	if forecast == nil {
		return nil, err
	}
	c.TemperatureC, c.HumidityPct, d.Forecast = forecast.TemperatureC, forecast.HumidityPct, reply.NewForecast(v.Words, forecast)
	if atStart {
		return []domain.Finding{domain.Say("race_day.forecast")}, err
	}
	return []domain.Finding{domain.Say("race_day.forecast_at_home")}, err
}

// pace shares a finish time out over a course.
func (d *Preparation) pace(words locale.Printer, course domain.RaceCourse, timeS float64) {
	const mostSteps, margin = 45, 0.02 // a Garmin workout holds 50 steps
	d.Course = new(reply.NewCourse(words, course))
	timed := func(everyM float64, each func(split race.Split, fromS, toS float64)) {
		splits := race.Splits(course, everyM)
		var totalM, doneM float64
		for _, split := range splits {
			totalM += split.FlatM
		}
		for _, split := range splits {
			each(split, timeS*doneM/totalM, timeS*(doneM+split.FlatM)/totalM)
			doneM += split.FlatM
		}
	}
	unitM := words.SplitM()
	timed(unitM, func(split race.Split, fromS, toS float64) {
		d.Splits = append(d.Splits, Split{
			DistanceM: domain.Round(split.DistanceM, 1), TimeS: math.Round(toS) - math.Round(fromS), RiseM: domain.Round(split.RiseM, 0),
			Pace: words.SpeedFor(domain.Run, split.DistanceM/(toS-fromS)), Elapsed: locale.Clock(toS),
		})
	})
	if timeS > domain.MaxWorkoutS {
		return
	}
	var steps []string
	unit := cmp.Or(map[domain.Units]string{domain.Imperial: "mi"}[words.Units], "km")
	timed(unitM*math.Ceil(course.DistanceM/unitM/mostSteps), func(split race.Split, fromS, toS float64) {
		perUnit := (toS - fromS) / split.DistanceM * unitM
		steps = append(steps, fmt.Sprintf("%g%s @ %s-%s/%[2]s", domain.Round(split.DistanceM/unitM, 2), unit, locale.Clock(perUnit*(1-margin)), locale.Clock(perUnit*(1+margin))))
	})
	d.Workout = strings.Join(steps, ", ")
}
