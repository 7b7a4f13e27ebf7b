package charts

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/trend"
)

// link scatters the pairs of a trend. Its line is drawn only where the link is clear.
func (k *sketch) link(ctx context.Context, topic trend.Topic, x measure, step float64, y measure) error {
	found, err := k.assessed(ctx, topic)
	if err != nil {
		return err
	}
	t, dots := &found[0], chart.Series{Name: y.Title, Form: chart.Dots, Style: toned(chart.Blue), Unlisted: true}
	for _, pair := range t.Pairs {
		dots.Add(x.of(pair.X*step), y.of(pair.Y))
		dots.Notes = append(dots.Notes, k.dated(pair.Date))
	}
	fitted := k.series("trend", chart.Line, dashed(chart.Ink))
	if fitted.Quiet = true; t.Direction.Clear() {
		slope := t.Value.Or(0) * y.factor / (step * x.factor)
		for _, end := range []float64{slices.Min(dots.X), slices.Max(dots.X)} {
			fitted.Add(end, average(dots.Y).Or(0)+slope*(end-average(dots.X).Or(0)))
		}
	}
	k.plot(x.Axis, panel(y.Axis, dots, fitted))
	k.tell(t.Findings...)
	k.figure("compared", domain.UnitCount, domain.Some(float64(len(t.Pairs))))
	return nil
}

func (k *sketch) heatEffect(ctx context.Context) error {
	return k.link(ctx, "heat_effect", k.measure(k.word("temperature"), domain.UnitTemperature), trend.HeatStepC, k.measure(k.word("pace_at_hr"), domain.UnitPace))
}

func (k *sketch) stressAgainstSleep(ctx context.Context) error {
	return k.link(ctx, "stress_vs_sleep", k.measure(k.word("stress"), domain.UnitCount), trend.StressStep, k.measure(k.word("next_night"), domain.UnitDuration))
}

func (k *sketch) stressAgainstLoad(ctx context.Context) error {
	return k.link(ctx, "stress_vs_load", k.measure(k.word("load"), domain.UnitCount), trend.LoadStep, k.measure(k.word("next_day_stress"), domain.UnitCount))
}

// heartAgainstPace scatters the easy runs of each half of the period around their line.
func (k *sketch) heartAgainstPace(ctx context.Context) error {
	const topic = "hr_vs_pace"
	found, err := k.assessed(ctx, topic)
	if err != nil {
		return err
	}
	h, err := k.past(ctx, topic)
	if err != nil {
		return err
	}
	a, middle := h.Aerobic(), h.Weeks.From.AddDays(h.Weeks.Days()/2)
	x, y := k.measure(k.word("flat_pace"), domain.UnitPace), k.measure(k.word("hr"), domain.UnitHeartRate)
	earlier, later := k.series("earlier_half", chart.Dots, chart.Style{Tone: chart.Grey, Hollow: true}), k.series("later_half", chart.Dots, toned(chart.Blue))
	var speeds []float64
	for _, run := range a.Runs {
		dots := &later
		if run.Activity.Date < middle {
			dots = &earlier
		}
		dots.Add(x.of(1000/run.Speed), run.HR)
		dots.Notes, speeds = append(dots.Notes, k.dated(run.Activity.Date)), append(speeds, run.Speed)
	}
	fitted := k.series("usual", chart.Line, dashed(chart.Ink))
	for _, speed := range []float64{slices.Max(speeds), slices.Min(speeds)} {
		fitted.Add(x.of(1000/speed), a.HR+a.Slope*(speed-a.Speed))
	}
	fitted.Quiet = true
	k.plot(x.Axis, panel(y.Axis, earlier, later, fitted))
	k.tell(found[0].Findings...)
	k.figure("at_start", y.unit, found[0].Start)
	k.figure("at_end", y.unit, found[0].End)
	return nil
}
