package charts

import (
	"context"
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// era is some days with the same thresholds.
type era struct {
	domain.Period
	run, ride domain.InForce
}

// eras cuts the period wherever a threshold was set.
func (k *sketch) eras(ctx context.Context) (eras []era, err error) {
	all, err := k.Store.ThresholdsDuring(ctx, k.period.From, k.period.To)
	starts := []domain.Date{k.period.From, k.period.To + 1}
	for _, t := range all {
		if k.period.Holds(t.From) {
			starts = append(starts, t.From)
		}
	}
	slices.Sort(starts)
	starts = slices.Compact(starts)
	for i, from := range starts[:len(starts)-1] {
		eras = append(eras, era{domain.Period{From: from, To: starts[i+1] - 1}, metric.Resolve(all.On(from, domain.Run)), metric.Resolve(all.On(from, domain.Ride))})
	}
	return eras, err
}

func (k *sketch) thresholds(ctx context.Context) error {
	eras, err := k.eras(ctx)
	var panels []chart.Panel
	for _, shown := range []struct {
		kind domain.ThresholdKind
		unit domain.Unit
		tone chart.Tone
		read func(era) domain.Opt
	}{
		{domain.ThresholdSpeed, domain.UnitPace, chart.Blue, func(e era) domain.Opt { return domain.Some(1000 / e.run.Value(domain.ThresholdSpeed).Or(0)) }},
		{domain.ThresholdHR, domain.UnitHeartRate, chart.Red, func(e era) domain.Opt { return e.run.Value(domain.ThresholdHR) }},
		{domain.FTP, domain.UnitPower, chart.Purple, func(e era) domain.Opt { return e.ride.Value(domain.FTP) }},
	} {
		y := k.measure(k.named("trend.kind.", string(shown.kind)), shown.unit)
		line := chart.Series{Name: y.Title, Form: chart.Line, Style: toned(shown.tone), Unlisted: true}
		var first, last domain.Opt
		for _, e := range eras {
			first, last = first.Else(shown.read(e)), shown.read(e)
			line.Add(chart.Day(e.From), y.at(last))
			line.Add(chart.Day(e.To)+0.49, y.at(last))
		}
		panels = append(panels, panel(y.Axis, line))
		k.labelled(string(shown.kind), y.Title, shown.unit, last)
		if from, to := k.Words.Optional(shown.unit, first), k.Words.Optional(shown.unit, last); from != to {
			k.tell(domain.Say("chart.say.changed", domain.Text("name", y.Title), domain.Text("from", from), domain.Text("to", to)))
		}
	}
	if k.overDays(panels...); k.out.Meaning == "" {
		k.tell(domain.Say("chart.say.same_thresholds"))
	}
	return err
}

func (k *sketch) zoneHistory(ctx context.Context) error {
	const openBpm = 12 // drawn of the lowest and the highest zone
	eras, err := k.eras(ctx)
	var zones []chart.Series
	var bounds []float64
	var changed domain.Date
	for _, e := range eras {
		now := mapped(metric.HRZones(e.run).Bounds, func(bound float64) float64 { return math.Ceil(domain.Round(bound, 3)) })
		if len(now) == 0 {
			continue
		}
		same, edges := slices.Equal(now, bounds), slices.Concat([]float64{now[0] - openBpm}, now, []float64{now[len(now)-1] + openBpm})
		if bounds != nil && !same {
			changed = e.From
		}
		for i := range len(edges) - 1 {
			if i == len(zones) {
				zones = append(zones, chart.Series{Name: zoneName(i), Form: chart.Blocks, Style: chart.Style{Tone: zoneTone(i, len(now)+1), Hatch: chart.Hatch(i % 4), Faint: true}})
			}
			if z := &zones[i]; same {
				z.To[len(z.To)-1] = chart.Day(e.To) + 0.5
			} else {
				z.AddBlock(chart.Day(e.From)-0.5, chart.Day(e.To)+0.5, edges[i], edges[i+1], "")
			}
		}
		bounds = now
	}
	if k.overDays(panel(k.measure(k.word("hr"), domain.UnitHeartRate).Axis, zones...)); changed.IsZero() {
		k.tell(domain.Say("chart.say.same_zones"))
	} else {
		k.tell(domain.Say("chart.say.zones_changed", k.day(changed)))
	}
	for i, bound := range bounds {
		k.labelled(zoneName(i+1)+"_from", zoneName(i+1)+" ≥", domain.UnitHeartRate, domain.Some(bound))
	}
	return err
}
