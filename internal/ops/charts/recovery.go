package charts

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/insight"
)

// againstBaseline draws the nights, their weekly mean, and the band that readiness judges it by.
func againstBaseline(key domain.DailyKey, judge func([]domain.Day, domain.Date) insight.Baseline) painter {
	const memoryDays = 70 // a week and its baseline
	return func(k *sketch, ctx context.Context) error {
		days, err := k.Store.Days(ctx, k.period.From.AddDays(-memoryDays), k.period.To, key)
		y := k.dailyMeasure(key)
		band, nights := k.series("usual_range", chart.Range, toned(chart.Green)), k.series("each_night", chart.Dots, faint(chart.Sky))
		week := k.series("week_mean", chart.Line, toned(chart.Blue))
		var b insight.Baseline
		for i, day := range days {
			if !k.period.Holds(day.Date) {
				continue
			}
			x := chart.Day(day.Date)
			if len(week.X) > 0 && day.Date > days[i-1].Date+weekDays {
				band.AddRange(x-1, chart.Gap(), chart.Gap())
				week.Add(x-1, chart.Gap())
			}
			b = judge(days[max(0, i-memoryDays):i+1], day.Date)
			band.AddRange(x, orGap(b.Low), orGap(b.High))
			week.Add(x, orGap(b.Week))
			nights.Add(x, day.Values[key])
		}
		k.overDays(panel(y.Axis, band, nights, week))
		last := latestWith(days, key)
		if b.Standing == insight.Unknown || b.Standing == "" {
			k.tell(domain.Say("chart.say.no_baseline"))
		} else {
			k.tell(domain.Say("chart.say.baseline", k.day(last.Date), domain.Num("week", y.unit, b.Week.Or(0)), domain.Word("standing", "chart.standing."+string(b.Standing)),
				domain.Num("low", y.unit, b.Low.Or(0)), domain.Num("high", y.unit, b.High.Or(0))))
		}
		k.figure("latest", y.unit, last.Value(key))
		k.figure("week_mean", y.unit, b.Week)
		k.figure("usual", y.unit, b.Usual)
		return err
	}
}

func (k *sketch) readinessFactors(ctx context.Context) error {
	days, err := k.days(ctx)
	keys := []domain.DailyKey{
		domain.DailyReadinessSleep, domain.DailyReadinessSleepHistory, domain.DailyReadinessRecovery,
		domain.DailyReadinessLoad, domain.DailyReadinessHRV, domain.DailyReadinessStress,
	}
	var day domain.Day
	for _, key := range keys {
		if latest := latestWith(days, key); latest.Date > day.Date {
			day = latest
		}
	}
	weakest := chart.Row{Value: 101}
	for _, key := range keys {
		if value, known := day.Value(key).Get(); known {
			row := chart.Row{Label: k.word(string(key)), Value: value, Text: k.Words.Quantity(domain.UnitPercent, value), Style: toned(chart.Teal)}
			if k.out.Chart.Rows = append(k.out.Chart.Rows, row); value < weakest.Value {
				weakest = row
			}
		}
	}
	if k.out.Chart.Full = 100; !day.Date.IsZero() {
		k.out.Subtitle = k.dated(day.Date)
	}
	k.tell(domain.Say("chart.say.weakest", k.day(day.Date), domain.Text("name", weakest.Label), domain.Text("value", weakest.Text)))
	k.figure("readiness", domain.UnitCount, day.Value(domain.DailyReadiness))
	k.figure("weakest", domain.UnitPercent, domain.Some(weakest.Value))
	return err
}

// between draws a bar from one daily value to another, on the days that have both.
func (k *sketch) between(days []domain.Day, s chart.Series, low, high func(domain.Day) domain.Opt) chart.Series {
	both := slices.DeleteFunc(slices.Clone(days), func(d domain.Day) bool { return !low(d).Known() || !high(d).Known() })
	lows, highs := k.byDay(both, chart.Series{}, low), k.byDay(both, chart.Series{}, high)
	for i, x := range lows.X {
		s.AddBlock(x-0.36*lows.Slot, x+0.36*lows.Slot, lows.Y[i], highs.Y[i], "")
	}
	return s
}

func (k *sketch) bodyBattery(ctx context.Context) error {
	days, err := k.days(ctx)
	spans := k.between(days, k.series("low_to_high", chart.Blocks, faint(chart.Teal)), valueOf(domain.DailyBodyBatteryMin), valueOf(domain.DailyBodyBatteryMax))
	highest := k.byDay(days, k.series(string(domain.DailyBodyBatteryMax), chart.Line, toned(chart.Teal)), valueOf(domain.DailyBodyBatteryMax))
	k.overDays(panel(chart.Axis{Title: k.word("body_battery"), Min: domain.Some(0), Max: domain.Some(100)}, spans, highest))
	k.tellDaily(days, domain.DailyBodyBatteryMax)
	last := latestWith(days, domain.DailyBodyBatteryMax)
	k.figure("highest", domain.UnitCount, last.Value(domain.DailyBodyBatteryMax))
	k.figure("charged", domain.UnitCount, last.Value(domain.DailyBodyBatteryCharged))
	k.figure("drained", domain.UnitCount, last.Value(domain.DailyBodyBatteryDrained))
	return err
}

// stress shows the time in each band, or the day's mean where the source gives no bands.
func (k *sketch) stress(ctx context.Context) error {
	days, err := k.days(ctx)
	bands := panel(k.measure(k.word("time"), domain.UnitDuration).fromZero().Axis,
		k.dailyBars(days, domain.DailyStressHigh, toned(chart.Red)), k.dailyBars(days, domain.DailyStressMedium, hatched(chart.Orange, chart.Rising)),
		k.dailyBars(days, domain.DailyStressLow, hatched(chart.Yellow, chart.Stippled)), k.dailyBars(days, domain.DailyStressRest, faint(chart.Sky)))
	if latestWith(days, domain.DailyStressRest).Date.IsZero() {
		bands = panel(k.dailyMeasure(domain.DailyStress).fromZero().Axis, k.dailyBars(days, domain.DailyStress, toned(chart.Orange)))
	}
	k.overDays(bands)
	k.tellDaily(days, domain.DailyStress)
	k.figure("latest", domain.UnitCount, latestWith(days, domain.DailyStress).Value(domain.DailyStress))
	k.figure(string(domain.DailyStressHigh), domain.UnitDuration, latestWith(days, domain.DailyStressHigh).Value(domain.DailyStressHigh))
	return err
}

// energy judges only the days on which both sides were recorded.
func (k *sketch) energy(ctx context.Context) error {
	days, err := k.days(ctx)
	eaten := k.byDay(days, k.series(string(domain.DailyEatenCalories), chart.Dots, toned(chart.Ink)), valueOf(domain.DailyEatenCalories))
	k.overDays(panel(chart.Axis{Title: k.word("energy"), Unit: "kcal", Holds: []float64{0}},
		k.dailyBars(days, domain.DailyRestingCalories, faint(chart.Sky)), k.dailyBars(days, domain.DailyActiveCalories, hatched(chart.Orange, chart.Rising)), eaten))
	var spent, balances []float64
	for _, day := range days {
		if out := orGap(day.Value(domain.DailyRestingCalories)) + orGap(day.Value(domain.DailyActiveCalories)); day.Date < k.Today {
			spent, balances = append(spent, out), append(balances, orGap(day.Value(domain.DailyEatenCalories))-out)
		}
	}
	switch {
	case average(balances).Known():
		k.tell(domain.Say("chart.say.balance", domain.Num("spent", domain.UnitCount, average(spent).Or(0)), domain.Num("balance", domain.UnitCount, average(balances).Or(0))))
	case average(spent).Known():
		k.tell(domain.Say("chart.say.spent", domain.Num("spent", domain.UnitCount, average(spent).Or(0))))
	default:
		k.tell(domain.Say("chart.say.one_side"))
	}
	k.figure("spent_kcal", domain.UnitCount, average(spent))
	k.figure("balance_kcal", domain.UnitCount, average(balances))
	return err
}

func (k *sketch) dailySteps(ctx context.Context) error {
	days, err := k.days(ctx)
	k.overDays(panel(k.dailyMeasure(domain.DailySteps).fromZero().Axis, k.dailyBars(days, domain.DailySteps, toned(chart.Teal))))
	k.tellDaily(days, domain.DailySteps)
	k.figure("latest", domain.UnitCount, latestWith(days, domain.DailySteps).Value(domain.DailySteps))
	return err
}

// bloodPressure shows the readings and passes no verdict on them.
func (k *sketch) bloodPressure(ctx context.Context) error {
	days, err := k.days(ctx)
	upper := k.byDay(days, k.series("systolic", chart.Dots, toned(chart.Red)), valueOf(domain.DailySystolic))
	lower := k.byDay(days, k.series("diastolic", chart.Dots, chart.Style{Tone: chart.Blue, Hollow: true}), valueOf(domain.DailyDiastolic))
	k.overDays(panel(chart.Axis{Unit: "mmHg", LeastSpan: 40}, upper, lower))
	systolic, _ := domain.MeanOf(days, domain.DailySystolic)
	diastolic, _ := domain.MeanOf(days, domain.DailyDiastolic)
	k.tell(domain.Say("chart.say.pressure", domain.Text("systolic", k.Words.Optional(domain.UnitCount, domain.Positive(systolic))),
		domain.Text("diastolic", k.Words.Optional(domain.UnitCount, domain.Positive(diastolic)))))
	k.figure("systolic", domain.UnitCount, latestWith(days, domain.DailySystolic).Value(domain.DailySystolic))
	k.figure("diastolic", domain.UnitCount, latestWith(days, domain.DailyDiastolic).Value(domain.DailyDiastolic))
	return err
}
