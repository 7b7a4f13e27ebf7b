package charts

import (
	"context"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/load"
)

var intensityStyles = [...]chart.Style{toned(chart.Green), hatched(chart.Yellow, chart.Rising), hatched(chart.Red, chart.Stippled)}

var intensityKeys = [...]string{"easy", "moderate", "hard"}

func sharesOf(s load.Shares) [3]domain.Opt { return [3]domain.Opt{s.EasyPct, s.ModeratePct, s.HardPct} }

func (k *sketch) polarization(ctx context.Context) error {
	const days = 28
	report, err := k.training(ctx)
	if report.Intensity == nil {
		return err
	}
	k.setPeriod(domain.Period{From: k.period.To.AddDays(1 - days), To: k.period.To})
	for i, share := range sharesOf(report.Intensity.Shares) {
		k.out.Chart.Slices = append(k.out.Chart.Slices,
			chart.Row{Label: k.word(intensityKeys[i]), Value: share.Or(0), Text: k.Words.Optional(domain.UnitPercent, share), Style: intensityStyles[i]})
	}
	k.quote(report.Intensity.Finding)
	k.figure("easy", domain.UnitPercent, report.Intensity.EasyPct)
	k.figure("polarization_index", domain.UnitRatio, report.Intensity.PolarizationIndex)
	return err
}

func (k *sketch) polarizationTrend(ctx context.Context) error {
	report, err := k.training(ctx)
	if report.Intensity == nil || len(report.Intensity.Weeks) == 0 {
		return err
	}
	weeks := report.Intensity.Weeks
	k.setPeriod(domain.Period{From: weeks[0].Start, To: weeks[len(weeks)-1].Start + weekDays - 1})
	p := panel(chart.Axis{Title: k.word("share_of_time"), Unit: "%", Min: domain.Some(0), Max: domain.Some(100)})
	for i, key := range intensityKeys {
		bars := k.weeklyBars(k.word(key), intensityStyles[i])
		for _, week := range weeks {
			bars.Add(chart.Day(week.Start), orGap(sharesOf(week.Shares)[i]))
		}
		p.Series = append(p.Series, bars)
	}
	k.overWeeks(p)
	k.quote(report.Intensity.Trend)
	k.figure("easy_last_week", domain.UnitPercent, weeks[len(weeks)-1].EasyPct)
	return err
}
