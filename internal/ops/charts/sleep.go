package charts

import (
	"context"
	"math"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
)

// sleepStages are in the order of [domain.SleepStages].
var sleepStages = []struct {
	key   domain.DailyKey
	style chart.Style
}{
	{domain.DailyDeepSleep, toned(chart.Blue)}, {domain.DailyLightSleep, chart.Style{Tone: chart.Sky, Faint: true}},
	{domain.DailyREMSleep, hatched(chart.Purple, chart.Rising)}, {domain.DailyAwake, hatched(chart.Orange, chart.Stippled)},
}

// sleep stacks the stages. A night without them is one plain bar.
func (k *sketch) sleep(ctx context.Context) error {
	days, err := k.days(ctx)
	staged := func(day domain.Day) bool {
		return day.Value(domain.DailyDeepSleep).Known() && day.Value(domain.DailyLightSleep).Known()
	}
	// Each part counts every night, so that weekly means of the parts add up.
	part := func(key domain.DailyKey, ofStaged bool, style chart.Style) chart.Series {
		bars := k.byDay(days, k.series(string(key), chart.Bars, style), func(day domain.Day) domain.Opt {
			switch {
			case staged(day) == ofStaged:
				return day.Value(key)
			case staged(day) || day.Value(domain.DailySleep).Known():
				return domain.Some(0)
			}
			return domain.Opt{}
		})
		bars.Y = measured(bars.Y)
		return bars
	}
	p := panel(k.measure(k.word("time"), domain.UnitDuration).fromZero().Axis, part(domain.DailySleep, false, toned(chart.Teal)))
	for _, stage := range sleepStages {
		p.Series = append(p.Series, part(stage.key, true, stage.style))
	}
	k.overDays(p)
	k.tellDaily(days, domain.DailySleep)
	last := latestWith(days, domain.DailySleep)
	k.figure("latest", domain.UnitDuration, last.Value(domain.DailySleep))
	k.figure(string(domain.DailyDeepSleep), domain.UnitDuration, last.Value(domain.DailyDeepSleep))
	k.figure(string(domain.DailyREMSleep), domain.UnitDuration, last.Value(domain.DailyREMSleep))
	return err
}

// bedtimeOf counts from the midnight of waking; a table may write 23:00 for an hour before it.
func bedtimeOf(day domain.Day) domain.Opt {
	if bed, known := day.Value(domain.DailyBedtime).Get(); known && bed > day.Value(domain.DailyWakeTime).Or(dayS/2) {
		return domain.Some(bed - dayS)
	}
	return day.Value(domain.DailyBedtime)
}

func (k *sketch) timeOfDay(seconds float64) string {
	return k.Words.Daily(domain.DailyMetric{TimeOfDay: true}, seconds)
}

func (k *sketch) timeFigure(key string, seconds domain.Opt) {
	if k.figure(key, domain.UnitClock, seconds); seconds.Known() {
		k.out.Numbers[len(k.out.Numbers)-1].Text = k.timeOfDay(seconds.Or(0))
	}
}

func (k *sketch) sleepTimes(ctx context.Context) error {
	days, err := k.days(ctx)
	nights := k.between(days, k.series("asleep", chart.Blocks, toned(chart.Blue)), bedtimeOf, valueOf(domain.DailyWakeTime))
	k.overDays(panel(chart.Axis{Title: k.word("time_of_day"), Scale: chart.TimeOfDay, Reversed: true}, nights))
	bed, wake := quantile(nights.Low, 0.5), quantile(nights.High, 0.5)
	k.tell(domain.Say("chart.say.sleep_times", domain.Text("bed", k.timeOfDay(bed.Or(0))), domain.Text("wake", k.timeOfDay(wake.Or(0)))))
	k.timeFigure("bedtime", bed)
	k.timeFigure("wake_time", wake)
	return err
}

// bedtime shades each evening, which is the day before the night's own.
func (k *sketch) bedtime(ctx context.Context) error {
	const stepS = hourS / 2
	days, err := k.days(ctx)
	evenings := map[domain.Date]float64{}
	var all []float64
	for _, day := range days {
		if bed, known := bedtimeOf(day).Get(); known {
			evenings[day.Date-1], all = bed, append(all, bed)
		}
	}
	usual := quantile(all, 0.5)
	middle, late := math.Round(usual.Or(0)/stepS)*stepS, 0
	for _, bed := range all {
		if bed > usual.Or(0)+hourS {
			late++
		}
	}
	k.calendar(evenings, classes{[]float64{middle - stepS, middle, middle + stepS, middle + 2*stepS}, k.timeOfDay}, chart.Purple)
	k.tell(domain.Say("chart.say.bedtime", domain.Text("bed", k.timeOfDay(usual.Or(0))), domain.Count("late", late), domain.Count("of", len(all))))
	k.timeFigure("bedtime", usual)
	return err
}
