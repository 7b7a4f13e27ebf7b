package charts

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
)

// days returns the period's daily values.
func (k *sketch) days(ctx context.Context) ([]domain.Day, error) {
	return once(k.Studio, k.period, func() ([]domain.Day, error) { return k.Store.Days(ctx, k.period.From, k.period.To) })
}

// latestWith returns the last day that has a value, or the zero day.
func latestWith(days []domain.Day, key domain.DailyKey) domain.Day {
	for _, day := range slices.Backward(days) {
		if day.Value(key).Known() {
			return day
		}
	}
	return domain.Day{}
}

// mostDaysApart is the longest period whose days are drawn one by one; beyond it, weeks are.
const mostDaysApart = 190

// byDay makes a series of a daily value, or over a long period of its weekly means.
func (k *sketch) byDay(days []domain.Day, s chart.Series, read func(domain.Day) domain.Opt) chart.Series {
	slot := func(date domain.Date) domain.Date { return date }
	if s.Slot = 1; k.period.Days() > mostDaysApart {
		s.Slot, slot, k.out.Guide = weekDays, domain.Date.Monday, k.Words.Say(domain.Say("chart.say.weekly_means"))
	}
	var values []float64
	for i, day := range days {
		if values = append(values, orGap(read(day))); i+1 < len(days) && slot(days[i+1].Date) == slot(day.Date) {
			continue
		}
		if x := chart.Day(slot(day.Date)); average(values).Known() {
			if last := len(s.X) - 1; s.Form == chart.Line && last >= 0 && x > s.X[last]+s.Slot {
				s.Add(x-s.Slot, chart.Gap())
			}
			s.Add(x, average(values).Or(0))
		}
		values = nil
	}
	return s
}

func valueOf(key domain.DailyKey) func(domain.Day) domain.Opt {
	return func(day domain.Day) domain.Opt { return day.Value(key) }
}

// dailyBars are named by their key's word.
func (k *sketch) dailyBars(days []domain.Day, key domain.DailyKey, style chart.Style) chart.Series {
	return k.byDay(days, k.series(string(key), chart.Bars, style), valueOf(key))
}

func (k *sketch) dailyMeasure(key domain.DailyKey) measure {
	const degreeF = 1.8
	registered, _ := key.Metric()
	y := k.measure(k.word(string(key)), registered.Unit)
	if key == domain.DailySkinTemperature { // a difference, so it has no offset
		if y.Unit = "°C"; k.Words.Units == domain.Imperial {
			y.Unit, y.factor = "°F", degreeF
		}
	}
	return y
}

// tellDaily sets the latest week of a value against the whole period.
func (k *sketch) tellDaily(days []domain.Day, key domain.DailyKey) {
	last, y := latestWith(days, key), k.dailyMeasure(key)
	if last.Date.IsZero() {
		return
	}
	since := slices.IndexFunc(days, func(d domain.Day) bool { return d.Date > last.Date-weekDays })
	week, _ := domain.MeanOf(days[since:], key)
	all, _ := domain.MeanOf(days, key)
	k.tell(domain.Say("chart.say.week_mean", domain.Text("name", y.Title), k.day(last.Date), domain.Num("week", y.unit, week), domain.Num("all", y.unit, all)))
}

// daily draws a panel for each of some daily values.
func daily(keys ...domain.DailyKey) painter {
	return func(k *sketch, ctx context.Context) error {
		days, err := k.days(ctx)
		var panels []chart.Panel
		for i, key := range keys {
			y := k.dailyMeasure(key)
			line := k.byDay(days, chart.Series{Name: y.Title, Form: chart.Line, Style: toned(chart.Distinct(i).Tone), Unlisted: true}, valueOf(key))
			line.Y = mapped(line.Y, y.of)
			if panels = append(panels, panel(y.Axis, line)); k.out.Meaning == "" {
				k.tellDaily(days, key)
			}
			if len(keys) == 1 {
				k.figure("latest", y.unit, latestWith(days, key).Value(key))
			} else if key != domain.DailySkinTemperature {
				k.figure(string(key), y.unit, latestWith(days, key).Value(key))
			}
		}
		k.overDays(panels...)
		return err
	}
}
