package charts

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	comparing "github.com/pacer-coach/pacer/internal/ops/trends"
)

// comparison returns the reply of compare_activities.
func (k *sketch) comparison(ctx context.Context) (comparing.Comparison, error) {
	c, err := once(k.Studio, strings.Join(k.IDs, " "), func() (comparing.Comparison, error) {
		return comparing.Compare(ctx, k.View, comparing.CompareInput{IDs: k.IDs})
	})
	if known, failed := errors.AsType[*domain.Error](err); failed && known.Code == domain.NotFound && len(k.IDs) == 0 {
		return c, errNothing
	}
	var dates []string
	for i := range c.Activities {
		dates = append(dates, k.dated(c.Activities[i].Date))
	}
	k.out.Subtitle = k.Words.List(dates)
	return c, err
}

// compare lays the activities over each other, by distance if all have one.
func (k *sketch) compare(ctx context.Context) error {
	const points = 250
	c, err := k.comparison(ctx)
	if err != nil {
		return err
	}
	all, byDistance := make([]*recorded, len(c.Activities)), true
	for i := range all {
		if all[i], err = k.record(ctx, history.Choice{ID: c.Activities[i].ID}); err != nil {
			return err
		}
		byDistance = byDistance && (all[i].track.DistanceM != nil || all[i].track.Len() == 0)
	}
	x := k.measure("", domain.UnitDuration)
	if byDistance {
		x = k.measure(k.word("distance"), domain.UnitDistance)
	}
	pace, count := k.speedMeasure(all[0].Activity.Sport)
	height := k.heightMeasure()
	panels := []chart.Panel{panel(pace.Axis), panel(k.measure(k.word("hr"), domain.UnitHeartRate).Axis), panel(height.Axis)}
	var paces []float64
	for i, r := range all {
		spans, along := r.spans(points), r.track.TimeS
		if byDistance {
			along = r.track.DistanceM
		}
		channels := [][]float64{
			mapped(smoothed(r.speeds(spans), 2), func(speed float64) float64 { return pace.of(count(speed)) }),
			r.means(spans, r.track.HR), mapped(r.means(spans, r.track.AltitudeM), height.of),
		}
		name := strconv.Itoa(i+1) + ". " + k.caption(&r.Activity)
		for n, values := range channels {
			panels[n].Series = append(panels[n].Series, chart.Series{Name: name, Form: chart.Line, Style: chart.Distinct(i), X: mapped(ends(spans, along), x.of), Y: values})
		}
		paces = append(paces, channels[0]...)
		k.labelled("pace_"+strconv.Itoa(i+1), k.dated(r.Activity.Date), pace.unit, domain.Positive(count(r.Activity.MeanSpeed().Or(0))))
	}
	panels[0].Y, x.Min = tamed(pace.Axis, paces), domain.Some(0)
	k.plot(x.Axis, panels...)
	k.quote(c.Finding)
	return nil
}

func (k *sketch) compareGap(ctx context.Context) error {
	const leastSPerKm = 0.5
	c, err := k.comparison(ctx)
	if err != nil || !c.GapSPerKm.Known() {
		return err
	}
	worded := func(secondsPerKm float64) string {
		amount := domain.Num("gap", domain.UnitPaceGap, math.Abs(secondsPerKm))
		if secondsPerKm > 0 {
			return k.Words.Say(domain.Say("chart.say.slower", amount))
		}
		return k.Words.Say(domain.Say("chart.say.faster", amount))
	}
	var largest comparing.Part
	for _, part := range c.Gap {
		if math.Abs(part.SPerKm) < leastSPerKm {
			continue
		}
		if math.Abs(part.SPerKm) > math.Abs(largest.SPerKm) {
			largest = part
		}
		row := chart.Row{Label: k.named("chart.factor.", string(part.Factor)), Value: math.Abs(part.SPerKm), Text: worded(part.SPerKm), Style: toned(chart.Teal)}
		if part.SPerKm > 0 {
			row.Style = hatched(chart.Orange, chart.Rising)
		}
		k.out.Chart.Rows = append(k.out.Chart.Rows, row)
	}
	k.whyEmpty = k.Words.Say(domain.Say("chart.say.no_gap"))
	k.tell(domain.Say("chart.say.gap", domain.Text("name", k.named("chart.factor.", string(largest.Factor))), domain.Text("gap", worded(largest.SPerKm))))
	k.figure("largest_part", domain.UnitPaceGap, domain.Some(largest.SPerKm))
	return nil
}
