package charts

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/ops/load"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// weekly is an amount for each Monday.
type weekly map[domain.Date]float64

func (w weekly) add(date domain.Date, amount domain.Opt) {
	if known, ok := amount.Get(); ok {
		w[date.Monday()] += known
	}
}

func (w weekly) total() (sum float64) {
	for _, monday := range slices.Sorted(maps.Keys(w)) {
		sum += w[monday]
	}
	return sum
}

// bars is empty when every amount is zero.
func (k *sketch) bars(w weekly, name string, style chart.Style, y measure) chart.Series {
	s := k.weeklyBars(name, style)
	for _, monday := range slices.Sorted(maps.Keys(w)) {
		if w[monday] > 0 {
			s.Add(chart.Day(monday), y.of(w[monday]))
		}
	}
	return s
}

// tellWeeks sets the last whole week against the mean of all since the first with any.
func (k *sketch) tellWeeks(w weekly, unit domain.Unit) {
	if len(w) == 0 {
		return
	}
	present := min(k.period.To+1, k.Today).Monday()
	var whole []float64
	for monday := slices.Min(slices.Collect(maps.Keys(w))); monday < present; monday += weekDays {
		whole = append(whole, w[monday])
	}
	if present <= k.period.To {
		k.figure("this_week", unit, domain.Some(w[present]))
	}
	if len(whole) == 0 {
		k.tell(domain.Say("chart.say.first_week", domain.Num("amount", unit, w[present])))
		return
	}
	last, mean := whole[len(whole)-1], average(whole)
	k.tell(domain.Say("chart.say.weeks", domain.Num("last", unit, last), domain.Num("mean", unit, mean.Or(0)), domain.Count("count", len(whole))))
	k.figure("last_week", unit, domain.Some(last))
	k.figure("weekly_mean", unit, mean)
}

func (k *sketch) weeklyVolume(ctx context.Context) error {
	const mostSports = 4
	report, err := k.training(ctx)
	unit := map[string]domain.Unit{"time": domain.UnitDuration, "distance": domain.UnitDistance, "load": domain.UnitCount}[k.Metric]
	bySport, all, rest := map[domain.Sport]weekly{}, weekly{}, weekly{}
	for _, week := range report.Weeks {
		for _, v := range week.Sports {
			amount := map[string]domain.Opt{"time": v.TimerS, "distance": v.DistanceM, "load": v.Load}[k.Metric]
			if bySport[v.Sport] == nil {
				bySport[v.Sport] = weekly{}
			}
			bySport[v.Sport].add(week.Start, amount)
			all.add(week.Start, amount)
		}
	}
	y := k.measure(k.word(k.Metric), unit).fromZero()
	p := panel(y.Axis)
	sports := slices.SortedFunc(maps.Keys(bySport), func(a, b domain.Sport) int {
		return cmp.Or(cmp.Compare(bySport[b].total(), bySport[a].total()), cmp.Compare(a, b))
	})
	for i, sport := range sports {
		if i < mostSports {
			p.Series = append(p.Series, k.bars(bySport[sport], k.Words.Say(domain.Finding{Code: locale.SportMessage(sport)}), chart.Distinct(i), y))
			continue
		}
		for monday, amount := range bySport[sport] {
			rest[monday] += amount
		}
	}
	p.Series = append(p.Series, k.bars(rest, k.word("rest_of"), toned(chart.Grey), y))
	k.overWeeks(p)
	k.tellWeeks(all, unit)
	return err
}

// weeklyOf draws one amount of each week of get_training_load.
func (k *sketch) weeklyOf(ctx context.Context, key string, unit domain.Unit, tone chart.Tone, read func(load.Week) domain.Opt) error {
	report, err := k.training(ctx)
	w := weekly{}
	for _, week := range report.Weeks {
		w.add(week.Start, domain.Positive(read(week).Or(0)))
	}
	k.plotWeeks(w, key, unit, tone)
	return err
}

func (k *sketch) plotWeeks(w weekly, key string, unit domain.Unit, tone chart.Tone) {
	y := k.measure(k.word(key), unit).fromZero()
	k.overWeeks(panel(y.Axis, k.bars(w, y.Title, toned(tone), y)))
	k.tellWeeks(w, unit)
}

func (k *sketch) weeklyDistance(ctx context.Context) error {
	return k.weeklyOf(ctx, "distance", domain.UnitDistance, chart.Blue, func(w load.Week) domain.Opt { return w.RunDistanceM })
}

func (k *sketch) weeklyAscent(ctx context.Context) error {
	return k.weeklyOf(ctx, "ascent", domain.UnitElevation, chart.Brown, func(w load.Week) domain.Opt { return w.AscentM })
}

func (k *sketch) trimp(ctx context.Context) error {
	past, err := k.observed(ctx)
	w := weekly{}
	for i := range past {
		if date := past[i].Activity.Date; date >= k.period.From.Monday() {
			w.add(date, past[i].Scores.TRIMP)
		}
	}
	k.plotWeeks(w, "trimp", domain.UnitCount, chart.Red)
	return err
}

// intensityMinutes counts a vigorous minute twice, as the WHO's guideline of 2020 does.
func (k *sketch) intensityMinutes(ctx context.Context) error {
	const guideline = 150
	days, err := k.Store.Days(ctx, k.period.From.Monday(), k.period.To, domain.DailyModerate, domain.DailyVigorous)
	moderate, vigorous, all := weekly{}, weekly{}, weekly{}
	for _, day := range days {
		moderate.add(day.Date, day.Value(domain.DailyModerate))
		vigorous.add(day.Date, day.Value(domain.DailyVigorous).Times(2))
		all.add(day.Date, domain.Some(day.Values[domain.DailyModerate]+2*day.Values[domain.DailyVigorous]))
	}
	y := k.measure(k.word("minutes"), domain.UnitCount).fromZero()
	p := panel(y.Axis, k.bars(moderate, k.word("moderate"), toned(chart.Sky), y), k.bars(vigorous, k.word("vigorous"), hatched(chart.Blue, chart.Rising), y))
	p.Y.Holds, p.Bands = append(p.Y.Holds, guideline), []chart.Band{rule(guideline, k.word("guideline"))}
	k.overWeeks(p)
	k.tellWeeks(all, domain.UnitCount)
	return err
}

// yearHeatmap always shows the year up to the period's end.
func (k *sketch) yearHeatmap(ctx context.Context) error {
	k.setPeriod(domain.Period{From: k.period.To.Monday().AddDays(-weekDays * yearWeeks), To: k.period.To})
	efforts, err := k.Store.Efforts(ctx, k.period.From, k.period.To)
	if len(efforts) == 0 {
		return err
	}
	seconds, totalS := map[domain.Date]float64{}, 0.0
	for _, e := range efforts {
		seconds[e.Date], totalS = seconds[e.Date]+e.TimerS.Or(0), totalS+e.TimerS.Or(0)
	}
	levels := classes{edges: []float64{hourS / 2, hourS, 1.5 * hourS, 2 * hourS}, write: func(s float64) string { return k.Words.Quantity(domain.UnitDuration, s) }}
	grid := &chart.Grid{Tone: chart.Teal, Levels: levels.names(), Rows: make([]string, weekDays)}
	for date := k.period.From; date <= k.period.To; date++ {
		at := date.DaysSince(k.period.From)
		cell := chart.Cell{Column: at / weekDays, Row: at % weekDays, Note: k.Words.DayOfMonth(date)}
		if at < weekDays && at%2 == 0 {
			grid.Rows[at] = k.Words.Weekday(date)
		}
		if cell.Row == 0 {
			if grid.Columns = append(grid.Columns, ""); date.Time(time.UTC).Day() <= weekDays {
				grid.Columns[cell.Column] = k.Words.ShortMonth(date)
			}
		}
		if trained, any := seconds[date]; any {
			cell.Level, cell.Note = 1+levels.of(trained), cell.Note+": "+levels.write(trained)
		}
		grid.Cells = append(grid.Cells, cell)
	}
	k.out.Chart.Grid = grid
	k.tell(domain.Say("chart.say.year", domain.Count("days", len(seconds)), domain.Count("of", k.period.Days())))
	k.figure("activities", domain.UnitCount, domain.Some(float64(len(efforts))))
	k.figure("time", domain.UnitDuration, domain.Some(totalS))
	return err
}

// classes part a scale at some rising edges.
type classes struct {
	edges []float64
	write func(float64) string
}

func (c classes) of(value float64) (class int) {
	for class < len(c.edges) && value >= c.edges[class] {
		class++
	}
	return class
}

func (c classes) names() []string {
	names := []string{"< " + c.write(c.edges[0])}
	for i := 1; i < len(c.edges); i++ {
		names = append(names, c.write(c.edges[i-1])+" – "+c.write(c.edges[i]))
	}
	return append(names, "≥ "+c.write(c.edges[len(c.edges)-1]))
}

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
