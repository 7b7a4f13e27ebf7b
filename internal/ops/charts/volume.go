package charts

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/ops/load"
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
		k.veil(present, k.measure("", unit).of(w[present]))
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

// veil pales the bar of a week that is not over.
func (k *sketch) veil(monday domain.Date, height float64) {
	if height > 0 {
		pale := chart.Series{Form: chart.Blocks, Style: faint(chart.Paper)}
		pale.AddBlock(chart.Day(monday)-3, chart.Day(monday)+3, 0, height, "")
		k.out.Chart.Panels[0].Series = append(k.out.Chart.Panels[0].Series, pale)
	}
}

// sportStyles keep a sport's look the same in every chart.
var sportStyles = map[domain.Sport]chart.Style{
	domain.Run: toned(chart.Blue), domain.Ride: hatched(chart.Orange, chart.Rising), domain.Swim: hatched(chart.Teal, chart.Stippled),
	domain.Strength: hatched(chart.Purple, chart.Falling), domain.Walk: hatched(chart.Yellow, chart.Stippled), domain.Hike: hatched(chart.Green, chart.Falling),
}

func (k *sketch) weeklyVolume(ctx context.Context) error {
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
	for _, sport := range sports {
		if style, own := sportStyles[sport]; own {
			p.Series = append(p.Series, k.bars(bySport[sport], k.Words.Say(domain.Finding{Code: locale.SportMessage(sport)}), style, y))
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
	k.plotWeeks(w, "trimp", domain.UnitCount, chart.Purple)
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
	if least := k.series("guideline", chart.Line, dashed(chart.Ink)); all.total() > 0 {
		least.X, least.Y, least.Quiet = chart.Values{chart.Day(days[0].Date.Monday()) - 3, chart.Day(k.period.To.Monday()) + 3}, chart.Values{guideline, guideline}, true
		p.Series = append(p.Series, least)
	}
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
	k.calendar(seconds, k.classes(domain.UnitDuration, hourS/2, hourS, 1.5*hourS, 2*hourS), chart.Teal)
	k.tell(domain.Say("chart.say.year", domain.Count("days", len(seconds)), domain.Count("of", k.period.Days())))
	k.figure("activities", domain.UnitCount, domain.Some(float64(len(efforts))))
	k.figure("time", domain.UnitDuration, domain.Some(totalS))
	return err
}
