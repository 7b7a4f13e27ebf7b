package charts

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/load"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

func (k *sketch) ascentACWR(ctx context.Context) error {
	report, err := k.training(ctx)
	if err != nil {
		return err
	}
	climbs, err := load.Climbs(ctx, k.View, k.period)
	k.ratios(metric.Daily(climbs, k.period.To), report.Vertical, "chart.say.ascent_acwr")
	return err
}

func (k *sketch) terrainCost(ctx context.Context) error {
	outings, err := k.Store.Outings(ctx, k.period.From, k.period.To)
	dots := k.series("run", chart.Dots, toned(chart.Brown))
	for i := range outings {
		if cost, known := outings[i].Cost.Get(); known {
			dots.Add(chart.Day(outings[i].Date), 100*(cost-1))
		}
	}
	if len(dots.Y) == 0 {
		return err
	}
	y := k.measure(k.word("extra_energy"), domain.UnitPercent).fromZero()
	y.LeastSpan = 2
	k.overDays(panel(y.Axis, dots))
	usual, most := metric.Median(dots.Y), slices.Max(dots.Y)
	k.tell(domain.Say("chart.say.terrain_cost", domain.Num("usual", domain.UnitPercent, usual), domain.Num("most", domain.UnitPercent, most)))
	k.figure("usual", domain.UnitPercent, domain.Some(usual))
	k.figure("highest", domain.UnitPercent, domain.Some(most))
	return err
}
