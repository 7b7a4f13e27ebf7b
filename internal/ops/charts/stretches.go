package charts

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/activity"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/exercise"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// numbered is an axis of so many things, counted from 1.
func numbered(title string, count int) chart.Axis {
	x := chart.Axis{Scale: chart.Category, Title: title}
	for n := range count {
		x.Labels = append(x.Labels, strconv.Itoa(n+1))
	}
	return x
}

// underfoot gives the slowest of some bars a height of its own.
func underfoot(y chart.Axis, values []float64) chart.Axis {
	const room = 1.04
	const mostOfUsual = 2.5
	if usual := quantile(values, 0.5).Or(0); y.Reversed && quantile(values, 1).Or(0) > mostOfUsual*usual {
		y.Max = domain.Some(mostOfUsual * usual) // a stop would squeeze the rest
	} else if y.Reversed {
		y.Holds = append(y.Holds, quantile(values, 1).Or(0)*room)
	} else {
		y.Holds = append(y.Holds, 0)
	}
	return y
}

// splits draws each split or lap as wide as it was long.
func (o *outing) splits(ctx context.Context) error {
	const leastShare = 0.5 // of the usual distance; a shorter remainder is not called the fastest
	detail, err := o.detail(ctx, activity.Section(o.Metric))
	stretches := slices.Concat(detail.Splits, detail.Laps)
	var lengths []float64
	for _, s := range stretches {
		lengths = append(lengths, orGap(domain.Positive(s.DistanceM.Or(0))))
	}
	usualM, moved := quantile(lengths, 0.5).Get()
	if len(stretches) < 2 || !moved {
		return err
	}
	x := o.measure(o.word("distance"), domain.UnitDistance)
	y, count := o.speedMeasure(o.Activity.Sport)
	bars := chart.Series{Name: y.Title, Form: chart.Blocks, Style: toned(chart.Blue)}
	heart := chart.Series{Name: o.word("hr"), Form: chart.Line, Style: chart.Style{Tone: chart.Red, Marked: true}}
	var atM, bestSpeed float64
	best, slowest := 0, math.Inf(1)
	for _, s := range stretches {
		metres := s.DistanceM.Or(0)
		speed, known := domain.Positive(metres / s.TimerS.Or(0)).Get()
		if !known {
			continue
		}
		gap := min(usualM, metres) * 0.05
		bars.AddBlock(x.of(atM+gap), x.of(atM+metres-gap), chart.Gap(), y.of(count(speed)), strconv.Itoa(s.Number)+" · "+s.Distance)
		heart.Add(x.of(atM+metres/2), orGap(s.AvgHR))
		if atM += metres; metres >= leastShare*usualM {
			if slowest = min(slowest, speed); speed > bestSpeed {
				best, bestSpeed = s.Number, speed
			}
		}
	}
	bars.Unlisted, heart.Unlisted, x.Min = true, true, domain.Some(0)
	o.plot(x.Axis, panel(underfoot(y.Axis, bars.High), bars), panel(o.measure(heart.Name, domain.UnitHeartRate).Axis, heart))
	o.tell(domain.Say("chart.say.fastest_of."+o.Metric, domain.Count("number", best), domain.Num("pace", y.unit, count(bestSpeed))))
	o.figure("fastest", y.unit, domain.Some(count(bestSpeed)))
	o.figure("slowest", y.unit, domain.Some(count(slowest)))
	return err
}

func (o *outing) zones(context.Context) error {
	all := reply.NewZones(o.Words, "", o.Scores.HRZones, o.Scores.PaceZones, o.Scores.PowerZones)
	at := slices.IndexFunc(all, func(z reply.Zones) bool { return z.Of == o.Metric })
	if at < 0 {
		return errNothing
	}
	zones := all[at].Zones
	most := slices.MaxFunc(zones, func(a, b reply.Zone) int { return cmp.Compare(a.TimeS.Or(0), b.TimeS.Or(0)) })
	if most.TimeS.Or(0) == 0 {
		return errNothing
	}
	for i, z := range slices.Backward(zones) {
		o.out.Chart.Rows = append(o.out.Chart.Rows, chart.Row{
			Label: zoneName(i) + " · " + z.Range, Value: z.TimeS.Or(0), Style: toned(zoneTone(i, len(zones))),
			Text: o.Words.Optional(domain.UnitClock, z.TimeS) + " · " + o.Words.Optional(domain.UnitPercent, z.SharePct),
		})
	}
	o.tell(domain.Say("chart.say.zones", domain.Count("zone", most.Zone), domain.Num("share", domain.UnitPercent, most.SharePct.Or(0))))
	if all[at].Estimated {
		o.out.Guide = o.Words.Say(domain.Say("chart.say.zones_estimated"))
	}
	o.labelled("zone_"+strconv.Itoa(most.Zone), zoneName(most.Zone-1), domain.UnitClock, most.TimeS)
	return nil
}

// steps sets what was done beside each target, with a panel for each kind of target.
func (o *outing) steps(ctx context.Context) error {
	detail, err := o.detail(ctx, "steps")
	if detail.Workout == nil {
		return err
	}
	pace, count := o.speedMeasure(o.Activity.Sport)
	heart, power := o.measure(o.word("hr"), domain.UnitHeartRate), o.measure(o.word("power"), domain.UnitPower)
	paced := func(secondsPerKm float64) float64 { return pace.of(count(1000 / secondsPerKm)) }
	o.plot(numbered(o.word("step"), len(detail.Steps)),
		o.stepPanel(detail.Steps, domain.TargetPace, pace.Axis, paced), o.stepPanel(detail.Steps, domain.TargetHR, heart.Axis, heart.of),
		o.stepPanel(detail.Steps, domain.TargetPower, power.Axis, power.of))
	o.quote(detail.Workout.Finding)
	o.figure("completed", domain.UnitPercent, detail.Workout.CompletedPct)
	o.figure("in_range", domain.UnitPercent, detail.Workout.InRangePct)
	return err
}

// stepPanel shows the steps without a target by their pace.
func (o *outing) stepPanel(steps []activity.DoneStep, kind domain.TargetType, y chart.Axis, shown func(float64) float64) chart.Panel {
	const half = 0.4
	target, done := o.series("target", chart.Blocks, faint(chart.Green)), o.series("done", chart.Dots, toned(chart.Ink))
	for i, step := range steps {
		x, actual := float64(i), step.Actual
		switch {
		case step.Target.Type == string(kind):
			r := domain.Between(shown(step.Target.Low), shown(step.Target.High))
			target.AddBlock(x-half, x+half, r.Low, r.High, step.Planned)
		case kind == domain.TargetPace && step.Target.Type == "":
			actual = domain.Positive(1000 * step.TimerS.Or(0) / step.DistanceM.Or(0))
		default:
			continue
		}
		done.Add(x, shown(orGap(actual)))
	}
	return panel(y, target, done)
}

// durationAxis spaces durations evenly, which is close to a logarithmic scale.
func (s *Studio) durationAxis(seconds []float64) chart.Axis {
	x := chart.Axis{Scale: chart.Category}
	for _, duration := range seconds {
		x.Labels = append(x.Labels, s.Words.Quantity(domain.UnitDuration, duration))
	}
	return x
}

func (o *outing) peakPower(context.Context) error {
	line := o.series("power", chart.Line, chart.Style{Tone: chart.Purple, Marked: true})
	var durations []float64
	for _, seconds := range metric.CurveDurationsS {
		if watts, known := o.Facts.PowerCurve.At(seconds).Get(); known {
			line.Add(float64(len(durations)), watts)
			if durations = append(durations, float64(seconds)); slices.Contains([]int{5, 60, 300, 1200}, seconds) {
				o.labelled("best_"+strconv.Itoa(seconds)+"s", o.Words.Quantity(domain.UnitDuration, float64(seconds)), domain.UnitPower, domain.Some(watts))
			}
		}
	}
	if last := len(durations) - 1; last >= 0 {
		o.plot(o.durationAxis(durations), panel(o.measure(line.Name, domain.UnitPower).Axis, line))
		o.tell(domain.Say("chart.say.peak_power", domain.Num("peak", domain.UnitPower, line.Y[0]),
			domain.Num("held", domain.UnitPower, line.Y[last]), domain.Num("time", domain.UnitDuration, durations[last])))
	}
	return nil
}

func (o *outing) lengths(context.Context) error {
	times := panel(chart.Axis{Title: o.word("length_time"), Scale: chart.Clock, Reversed: true, LeastSpan: 8})
	swolf := o.series("swolf", chart.Line, toned(chart.Purple))
	var seconds []float64
	for _, length := range o.recording.Detail.Lengths {
		if length.Rest {
			continue
		}
		name := o.named("chart.stroke.", cmp.Or(length.Stroke, "mixed"))
		at := slices.IndexFunc(times.Series, func(s chart.Series) bool { return s.Name == name })
		if at < 0 {
			at, times.Series = len(times.Series), append(times.Series, chart.Series{Name: name, Form: chart.Bars, Style: chart.Distinct(len(times.Series))})
		}
		times.Series[at].Add(float64(len(seconds)), orGap(length.TimerS))
		swolf.Add(float64(len(seconds)), orGap(length.SWOLF()))
		seconds = append(seconds, orGap(length.TimerS))
	}
	swolf.Unlisted, times.Y = true, underfoot(times.Y, seconds)
	o.plot(numbered(o.word("length"), len(seconds)), times, panel(chart.Axis{Title: swolf.Name}, swolf))
	o.tell(domain.Say("chart.say.lengths", domain.Num("usual", domain.UnitClock, quantile(seconds, 0.5).Or(0)), domain.Num("best", domain.UnitClock, quantile(seconds, 0).Or(0))))
	o.figure("lengths", domain.UnitCount, domain.Some(float64(len(seconds))))
	o.figure("swolf", domain.UnitCount, average(swolf.Y))
	return nil
}

// exerciseName words a recorded name, which is that of an exercise or of its category.
func (o *outing) exerciseName(recorded string) string {
	all := exercise.All()
	if at := slices.IndexFunc(all, func(e domain.Exercise) bool { return cmp.Or(e.Name, e.Category) == recorded }); at >= 0 {
		return capitalised(o.Describer(domain.Strength).Exercise(all[at]))
	}
	return capitalised(strings.ReplaceAll(cmp.Or(recorded, o.word("exercise")), "_", " "))
}

func (o *outing) sets(context.Context) error {
	const mostExercises = 20
	type tally struct {
		name                   string
		sets, reps, heaviestKg float64
	}
	var done []tally
	var sets, reps, liftedKg float64
	for _, set := range o.recording.Detail.Sets {
		if set.Rest {
			continue
		}
		name := o.exerciseName(set.Exercise)
		at := slices.IndexFunc(done, func(e tally) bool { return e.name == name })
		if at < 0 {
			at, done = len(done), append(done, tally{name: name})
		}
		e := &done[at]
		e.sets, e.reps, e.heaviestKg = e.sets+1, e.reps+set.Reps.Or(0), max(e.heaviestKg, set.WeightKg.Or(0))
		sets, reps, liftedKg = sets+1, reps+set.Reps.Or(0), liftedKg+set.Reps.Or(0)*set.WeightKg.Or(0)
	}
	for _, e := range done[:min(len(done), mostExercises)] {
		text := o.Words.Number(e.sets, 0) + " × " + o.Words.Number(e.reps/e.sets, 0)
		if e.heaviestKg > 0 {
			text += " · " + o.Words.Quantity(domain.UnitWeight, e.heaviestKg)
		}
		o.out.Chart.Rows = append(o.out.Chart.Rows, chart.Row{Label: e.name, Value: e.reps, Text: text, Style: toned(chart.Teal)})
	}
	o.tell(domain.Say("chart.say.sets", domain.Num("sets", domain.UnitCount, sets), domain.Num("reps", domain.UnitCount, reps)))
	o.figure("sets", domain.UnitCount, domain.Some(sets))
	o.figure("lifted", domain.UnitWeight, domain.Positive(liftedKg))
	return nil
}
