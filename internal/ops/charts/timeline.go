package charts

import (
	"context"
	"fmt"
	"math"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// timelinePoints are about as many as a wide chart shows apart.
const timelinePoints = 500

// zoneTone is the colour of a zone, counted from 0, in a system of some number of them.
func zoneTone(zone, zones int) chart.Tone {
	tones := []chart.Tone{chart.Grey, chart.Sky, chart.Green, chart.Orange, chart.Red}
	if zones > len(tones) {
		tones = []chart.Tone{chart.Grey, chart.Sky, chart.Green, chart.Yellow, chart.Orange, chart.Red, chart.Purple}
	}
	return tones[min(zone, len(tones)-1)]
}

func zoneName(zone int) string { return fmt.Sprintf("Z%d", zone+1) }

func zoneBands(z metric.Zones, y chart.Axis, shown func(float64) float64) (bands []chart.Band) {
	for i := 0; z.Known() && i <= len(z.Bounds); i++ {
		band := chart.Band{Tone: zoneTone(i, len(z.Bounds)+1), Label: zoneName(i)}
		if i > 0 {
			band.Low = domain.Some(shown(z.Bounds[i-1]))
		}
		if i < len(z.Bounds) {
			band.High = domain.Some(shown(z.Bounds[i]))
		}
		if y.Reversed {
			band.Low, band.High = band.High, band.Low
		}
		bands = append(bands, band)
	}
	return bands
}

// extraChannels are shown as recorded. A symbol stands for a unit that has no conversion.
var extraChannels = []struct {
	channel domain.Channel
	key     string
	unit    domain.Unit
	symbol  string
}{
	{domain.StepLength, "step_length", domain.UnitCount, "mm"}, {domain.GroundContact, "ground_contact", domain.UnitMillis, ""},
	{domain.ContactBalance, "contact_balance", domain.UnitPercent, ""}, {domain.VerticalOscillation, "vertical_oscillation", domain.UnitCount, "mm"},
	{domain.VerticalRatio, "vertical_ratio", domain.UnitPercent, ""}, {domain.FormPower, "form_power", domain.UnitPower, ""},
	{domain.AirPower, "air_power", domain.UnitPower, ""}, {domain.LegStiffness, "leg_stiffness", domain.UnitDecimal, "kN/m"},
	{domain.PedalBalance, "pedal_balance", domain.UnitPercent, ""}, {domain.Respiration, "respiration", domain.UnitDecimal, ""},
	{domain.Temperature, "temperature", domain.UnitTemperature, ""}, {domain.CoreTemperature, "core_temperature", domain.UnitTemperature, ""},
}

// overTime makes a line of one value to a span, broken where the timer stood still.
func (o *outing) overTime(spans []span, name string, style chart.Style, values []float64) chart.Series {
	line := chart.Series{Name: name, Form: chart.Line, Style: style, Unlisted: true}
	for i, value := range values {
		if spans[i].paused {
			line.Add(o.track.TimeS[spans[i].first-1]+0.5, chart.Gap())
		}
		line.Add(o.track.TimeS[spans[i].last], orGap(domain.Some(value).Round(3)))
	}
	return line
}

// alongTime plots against the activity's clock, which is also what cursors share.
func (o *outing) alongTime(panels ...chart.Panel) {
	end := o.track.TimeS[o.track.Len()-1]
	o.plot(chart.Axis{Scale: chart.Duration, Min: domain.Some(0), Holds: []float64{end}}, panels...)
	o.out.Chart.Moments = &chart.Moments{X: chart.Values{0, end}, AtS: chart.Values{0, end}}
}

// measured treats 0 as "not measured".
func measured(series []float64) []float64 {
	if series == nil {
		return nil
	}
	return mapped(series, func(value float64) float64 { return orGap(domain.Positive(value)) })
}

func (o *outing) timeline(context.Context) error {
	a, t, spans := &o.Activity, o.track, o.spans(timelinePoints)
	if len(spans) == 0 {
		return errNothing
	}
	var panels []chart.Panel
	add := func(y measure, tone chart.Tone, values []float64, zones metric.Zones, shown func(float64) float64) *chart.Panel {
		values = mapped(values, shown)
		p := panel(tamed(y.Axis, values), o.overTime(spans, y.Title, toned(tone), values))
		p.Bands = zoneBands(zones, y.Axis, shown)
		panels = append(panels, p)
		return &panels[len(panels)-1]
	}
	pace, count := o.speedMeasure(a.Sport)
	add(pace, chart.Blue, smoothed(o.speeds(spans), 1), o.Scores.PaceZones, func(speed float64) float64 { return pace.of(count(speed)) })
	heart, power := o.measure(o.word("hr"), domain.UnitHeartRate), o.measure(o.word("power"), domain.UnitPower)
	beats := o.means(spans, t.HR)
	if least, known := quantile(beats, 0.02).Get(); known { // the first seconds' rise would squeeze the zones
		heart.Min = domain.Some(least - 15)
	}
	add(heart, chart.Red, beats, o.Scores.HRZones, heart.of)
	add(power, chart.Purple, o.means(spans, t.PowerW), o.Scores.PowerZones, power.of)
	height := o.heightMeasure()
	ground := add(height, chart.Brown, o.means(spans, t.AltitudeM), metric.Zones{}, height.of)
	ground.Series = append(ground.Series, chart.Series{Form: chart.Area, Style: faint(chart.Brown), X: ground.Series[0].X, Y: ground.Series[0].Y})
	cadence := o.measure(o.word("cadence"), domain.UnitCount)
	cadence.factor, cadence.LeastSpan = a.Sport.CadenceFactor(), 20
	add(cadence, chart.Teal, o.means(spans, measured(t.Cadence)), metric.Zones{}, cadence.of)
	for _, extra := range extraChannels {
		y, column := o.measure(o.word(extra.key), extra.unit), o.recording.Streams.Columns[extra.channel]
		if extra.symbol != "" {
			y.Unit = extra.symbol
		}
		if extra.unit != domain.UnitTemperature {
			column = measured(column)
		}
		add(y, chart.Grey, o.means(spans, column), metric.Zones{}, y.of)
	}
	o.alongTime(panels...)
	o.tellTimeline(pace.unit, count)
	return nil
}

func (o *outing) tellTimeline(speedUnit domain.Unit, count func(float64) float64) {
	a := &o.Activity
	speed := domain.Positive(count(a.MeanSpeed().Or(0)))
	switch {
	case o.track.HRUnreliable:
		o.tell(domain.Say("chart.say.hr_unreliable"))
	case a.AvgHR.Known() && a.MaxHR.Known():
		o.tell(domain.Say("chart.say.heart", domain.Num("mean", domain.UnitHeartRate, a.AvgHR.Or(0)), domain.Num("most", domain.UnitHeartRate, a.MaxHR.Or(0))))
	default:
		o.tell(domain.Say("chart.say.recorded", domain.Num("time", domain.UnitDuration, o.track.TimerS)))
	}
	o.figure("time", domain.UnitClock, a.TimerS)
	if speedUnit == domain.UnitSpeed {
		o.figure("speed", speedUnit, speed)
	} else {
		o.figure("pace", speedUnit, speed)
	}
	o.figure("power", domain.UnitPower, a.AvgPowerW)
}

// decoupling shows the output of each heartbeat after the warm-up, and its mean in each half.
func (o *outing) decoupling(context.Context) error {
	const points, warmUpS, usualPct = 120, 600, 5
	pct, judged := o.Facts.DecouplingPct.Get()
	if !judged {
		o.whyEmpty = o.Words.Say(o.Facts.NoDecoupling)
		return errNothing
	}
	t, spans := o.track, o.spans(points)
	output, y := o.means(spans, t.PowerW), chart.Axis{Title: o.word("watts_per_beat"), Decimals: 2, LeastSpan: 0.2}
	if o.Activity.Sport == domain.Run {
		output, y.Title = mapped(o.speeds(spans), func(speed float64) float64 { return 60 * speed }), o.word("metres_per_beat")
		for i, grade := range o.means(spans, t.Grade) {
			output[i] *= metric.PaceFactor(grade)
		}
	}
	heart, first := o.means(spans, t.HR), 0
	if len(output) == 0 || len(heart) == 0 {
		return errNothing
	}
	for i := range output {
		if output[i] /= heart[i]; t.TimeS[spans[i].last] < warmUpS {
			first = i + 1
		}
	}
	spans, output = spans[min(first, len(spans)-2):], output[min(first, len(spans)-2):]
	halves, middle := o.series("half_mean", chart.Line, dashed(chart.Ink)), len(spans)/2
	for _, half := range [][2]int{{0, middle}, {middle, len(spans)}} {
		mean, end := orGap(average(output[half[0]:half[1]])), t.TimeS[spans[half[1]-1].last]
		halves.Add(t.TimeS[spans[half[0]].first], mean)
		halves.Add(end, mean)
		halves.Add(end, math.NaN())
	}
	halves.Quiet = true
	o.alongTime(panel(y, o.overTime(spans, y.Title, toned(chart.Teal), smoothed(output, 1)), halves))
	if pct > usualPct {
		o.tell(domain.Say("chart.say.decoupled", domain.Num("share", domain.UnitPercent, pct)))
	} else {
		o.tell(domain.Say("chart.say.coupled"))
	}
	o.figure("decoupling", domain.UnitPercent, o.Facts.DecouplingPct.Round(1))
	o.figure("drift", domain.UnitPercent, o.Facts.DriftPct.Round(1))
	return nil
}
