package charts

import (
	"cmp"
	"context"
	"strings"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// chosenWorkout returns the text given, else the saved workout, else the next on the calendar.
func (k *sketch) chosenWorkout(ctx context.Context, calendar *history.Calendar) (domain.Entry, error) {
	if strings.TrimSpace(k.Workout) != "" {
		parsed, err := calendar.Author.Parse(k.Workout, domain.Sport(strings.TrimPrefix(k.Metric, anySport)))
		return domain.Entry{Workout: parsed.Workout}, err
	}
	if len(k.IDs) > 0 {
		return k.Store.Entry(ctx, k.IDs[0])
	}
	entries, err := k.Store.Entries(ctx, k.Today, 0)
	if len(entries) == 0 {
		return domain.Entry{}, cmp.Or(err, errNothing)
	}
	return entries[0], err
}

// anySport lets a workout's words tell its sport.
const anySport = "auto"

// The shares of threshold effort from which a step is shown as moderate and as hard.
const (
	moderateEffort = 0.86
	hardEffort     = 1.02
)

func (k *sketch) workoutProfile(ctx context.Context) error {
	// A step without an end, or without a known effort, still needs a size; a rest, a height.
	const openStepS, unknownEffort, leastEffort = 300, 0.9, 0.08
	calendar, err := k.Calendar(ctx)
	if err != nil {
		return err
	}
	entry, err := k.chosenWorkout(ctx, calendar)
	if err != nil {
		return err
	}
	thresholds, err := k.Store.Thresholds(ctx)
	if err != nil {
		return err
	}
	w := entry.Workout
	var blocks [len(intensityKeys) + 1]chart.Series
	for i, key := range intensityKeys {
		blocks[i] = k.series(key, chart.Blocks, intensityStyles[i])
	}
	unsure := &blocks[len(intensityKeys)]
	*unsure = k.series("effort_unknown", chart.Blocks, hatched(chart.Grey, chart.Falling))
	levels := classes{edges: []float64{moderateEffort, hardEffort}}
	var atS, workS float64
	for step, estimate := range workout.Estimates(w, thresholds.On(max(entry.Date, k.Today), w.Sport)) {
		seconds, into := estimate.TimeS, unsure
		if effort, known := estimate.Intensity.Get(); known {
			into = &blocks[levels.of(effort)]
		}
		if step.UntilLap() {
			seconds = openStepS
		} else if estimate.Intensity.Or(0) >= moderateEffort {
			workS += seconds
		}
		into.AddBlock(atS, atS+seconds, 0, 100*max(estimate.Intensity.Or(unknownEffort), leastEffort), strings.Join(k.Describer(w.Sport).Lines([]domain.Step{step}), " "))
		atS += seconds
	}
	p := panel(chart.Axis{Title: k.word("of_threshold"), Unit: "%", Holds: []float64{0, 105}}, blocks[:]...)
	k.plot(chart.Axis{Scale: chart.Duration}, p)
	k.out.Subtitle = cmp.Or(entry.Name, workout.Title(k.Words, w))
	_, totals := calendar.Resolve(entry)
	if workS > 0 {
		k.tell(domain.Say("chart.say.workout", domain.Num("work", domain.UnitDuration, workS)))
	} else if !unsure.HasValues() {
		k.tell(domain.Say("chart.say.easy_workout"))
	}
	if unsure.HasValues() {
		k.tell(domain.Say("chart.say.effort_unknown"))
	}
	if totals.OpenSteps > 0 {
		k.tell(domain.Say("chart.say.open_steps", domain.Num("time", domain.UnitDuration, openStepS)))
	}
	k.figure("time", domain.UnitDuration, totals.TimeS)
	k.figure("distance", domain.UnitDistance, totals.DistanceM)
	k.figure("load", domain.UnitCount, totals.Load)
	return nil
}
