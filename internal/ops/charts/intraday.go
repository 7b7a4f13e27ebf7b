package charts

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
)

// latestCurves returns the curves of the period's last day that has one of some keys.
// It looks no further back than a week from the last day with any curve.
func (k *sketch) latestCurves(ctx context.Context, keys ...domain.SeriesKey) (map[domain.SeriesKey]domain.Series, error) {
	last, err := k.Store.LatestSeries(ctx, k.period)
	for date := last; err == nil && !last.IsZero() && date > last-weekDays && date >= k.period.From; date-- {
		var all []domain.Series
		all, err = once(k.Studio, date, func() ([]domain.Series, error) { return k.Store.Series(ctx, date) })
		curves := map[domain.SeriesKey]domain.Series{}
		for _, series := range all {
			if slices.Contains(keys, series.Metric) && len(series.Points) > 1 {
				curves[series.Metric] = series
			}
		}
		if len(curves) > 0 {
			k.period, k.out.Period, k.out.Subtitle = domain.Period{From: date, To: date}, domain.Period{From: date, To: date}, k.dated(date)
			return curves, nil
		}
	}
	return nil, cmp.Or(err, errNothing)
}

// sinceMidnight places a reading on the clock of its curve's day.
func (k *sketch) sinceMidnight(series domain.Series, atS int64) float64 {
	_, offsetS := time.Unix(atS, 0).In(k.Now.Location()).Zone()
	return float64(atS-series.Date.Time(time.UTC).Unix()) + series.UTCOffsetS.Or(float64(offsetS))
}

// curvePanel breaks its line where readings lie much further apart than usual.
func (k *sketch) curvePanel(series domain.Series, key string, unit domain.Unit, tone chart.Tone) chart.Panel {
	const gapSteps = 3
	line := k.series(key, chart.Line, toned(tone))
	var steps []float64
	for i := 1; i < len(series.Points); i++ {
		steps = append(steps, float64(series.Points[i].AtS-series.Points[i-1].AtS))
	}
	usualS := quantile(steps, 0.5).Or(0)
	for i, p := range series.Points {
		x := k.sinceMidnight(series, p.AtS)
		if i > 0 && steps[i-1] > gapSteps*usualS {
			line.Add(x-usualS, chart.Gap())
		}
		line.Add(x, p.Value)
	}
	line.Unlisted = true
	return panel(k.measure(line.Name, unit).Axis, line)
}

func (k *sketch) wholeDay(ctx context.Context) error {
	curves, err := k.latestCurves(ctx, domain.SeriesBodyBattery, domain.SeriesStress, domain.SeriesHeartRate)
	if err != nil {
		return err
	}
	battery := k.curvePanel(curves[domain.SeriesBodyBattery], "body_battery", domain.UnitCount, chart.Teal)
	stress := k.curvePanel(curves[domain.SeriesStress], "stress", domain.UnitCount, chart.Orange)
	heart := k.curvePanel(curves[domain.SeriesHeartRate], "hr", domain.UnitHeartRate, chart.Red)
	battery.Y.Holds, stress.Y.Holds = []float64{0, 100}, []float64{0, 100}
	k.plot(chart.Axis{Scale: chart.TimeOfDay}, battery, stress, heart)
	for _, p := range k.out.Chart.Panels {
		if values := p.Series[0].Y; len(values) > 0 && k.out.Meaning == "" {
			k.tell(domain.Say("chart.say.day", k.day(k.period.To), domain.Text("name", p.Y.Title),
				domain.Num("low", domain.UnitCount, quantile(values, 0).Or(0)), domain.Num("high", domain.UnitCount, quantile(values, 1).Or(0))))
		}
	}
	k.figure(string(domain.DailyBodyBatteryMax), domain.UnitCount, quantile(battery.Series[0].Y, 1))
	k.figure("stress", domain.UnitCount, average(stress.Series[0].Y))
	k.figure("hr", domain.UnitHeartRate, average(heart.Series[0].Y))
	return nil
}

func (k *sketch) night(ctx context.Context) error {
	curves, err := k.latestCurves(ctx, domain.SeriesSleepStage, domain.SeriesSleepHeartRate, domain.SeriesSleepHRV, domain.SeriesSleepRespiration, domain.SeriesSleepSpO2)
	if err != nil {
		return err
	}
	days, err := k.days(ctx)
	heart := k.curvePanel(curves[domain.SeriesSleepHeartRate], "hr", domain.UnitHeartRate, chart.Red)
	hrv := k.curvePanel(curves[domain.SeriesSleepHRV], string(domain.DailyHRV), domain.UnitMillis, chart.Blue)
	k.plot(chart.Axis{Scale: chart.TimeOfDay}, k.hypnogram(curves[domain.SeriesSleepStage], latestWith(days, domain.DailyWakeTime).Value(domain.DailyWakeTime)), heart, hrv,
		k.curvePanel(curves[domain.SeriesSleepRespiration], "respiration", domain.UnitDecimal, chart.Teal),
		k.curvePanel(curves[domain.SeriesSleepSpO2], string(domain.DailySleepSpO2), domain.UnitPercent, chart.Purple))
	k.tell(domain.Say("chart.say.night", k.day(k.period.To)))
	if line := heart.Series[0]; len(line.Y) > 0 {
		lowest := quantile(line.Y, 0).Or(0)
		k.tell(domain.Say("chart.say.lowest_hr", domain.Num("hr", domain.UnitHeartRate, lowest), domain.Text("time", k.timeOfDay(line.X[slices.Index(line.Y, lowest)]))))
	}
	k.figure(string(domain.DailySleep), domain.UnitDuration, latestWith(days, domain.DailySleep).Value(domain.DailySleep))
	k.figure("hr", domain.UnitHeartRate, average(heart.Series[0].Y))
	k.figure(string(domain.DailyHRV), domain.UnitMillis, latestWith(days, domain.DailyHRV).Value(domain.DailyHRV).Else(average(hrv.Series[0].Y)))
	return err
}

// hypnogram holds each stage until the next, and the last until waking.
func (k *sketch) hypnogram(series domain.Series, wakeS domain.Opt) chart.Panel {
	const half = 0.42
	p := panel(chart.Axis{Scale: chart.Category})
	for _, stage := range sleepStages {
		s := k.series(string(stage.key), chart.Blocks, toned(stage.style.Tone))
		s.Unlisted = true
		p.Series, p.Y.Labels = append(p.Series, s), append(p.Y.Labels, s.Name)
	}
	for i, point := range series.Points {
		from, to := k.sinceMidnight(series, point.AtS), wakeS.Or(-dayS)
		if i+1 < len(series.Points) {
			to = k.sinceMidnight(series, series.Points[i+1].AtS)
		}
		stage := int(point.Value)
		if stage < 0 || stage >= len(p.Series) || to <= from {
			continue
		}
		if s := &p.Series[stage]; len(s.To) > 0 && s.To[len(s.To)-1] == from {
			s.To[len(s.To)-1] = to
		} else {
			s.AddBlock(from, to, point.Value-half, point.Value+half, "")
		}
	}
	return p
}

// stressHeatmap shades the hours of the last four weeks or, without curves, the days.
func (k *sketch) stressHeatmap(ctx context.Context) error {
	const mostDays, hoursARow = 28, 2
	levels, recent := k.classes(domain.UnitCount, 15, 25, 35, 50), k.period.Last(mostDays)
	curves, err := k.Store.SeriesDuring(ctx, domain.SeriesStress, recent)
	if err != nil {
		return err
	}
	if len(curves) == 0 {
		return k.stressCalendar(ctx, levels)
	}
	k.setPeriod(recent)
	grid := &chart.Grid{Tone: chart.Orange, Levels: levels.names(), Columns: make([]string, recent.Days()), Rows: make([]string, 24/hoursARow)}
	readings, byRow := map[[2]int][]float64{}, make([][]float64, len(grid.Rows))
	for _, series := range curves {
		for _, p := range series.Points {
			if at := k.sinceMidnight(series, p.AtS); at >= 0 && at < dayS {
				cell := [2]int{series.Date.DaysSince(recent.From), int(at / hourS / hoursARow)}
				readings[cell], byRow[cell[1]] = append(readings[cell], p.Value), append(byRow[cell[1]], p.Value)
			}
		}
	}
	hour := func(row int) string { return k.timeOfDay(float64(row * hoursARow * hourS)) }
	worst := 0
	for row := range grid.Rows {
		if row%2 == 0 {
			grid.Rows[row] = hour(row)
		}
		if average(byRow[row]).Or(0) > average(byRow[worst]).Or(0) {
			worst = row
		}
	}
	for column := range grid.Columns {
		date := recent.From.AddDays(column)
		day := k.Words.DayOfMonth(date)
		if date == date.Monday() {
			grid.Columns[column] = day
		}
		for row := range grid.Rows {
			cell := chart.Cell{Column: column, Row: row, Note: day + ", " + hour(row)}
			if mean, known := average(readings[[2]int{column, row}]).Get(); known {
				cell.Level, cell.Note = 1+levels.of(mean), fmt.Sprintf("%s: %.0f", cell.Note, mean)
			}
			grid.Cells = append(grid.Cells, cell)
		}
	}
	k.out.Chart.Grid = grid
	k.tell(domain.Say("chart.say.stress_hours", domain.Text("from", hour(worst)), domain.Text("to", hour(worst+1))))
	k.figure("in_those_hours", domain.UnitCount, average(byRow[worst]))
	k.figure("all_day", domain.UnitCount, average(slices.Concat(byRow...)))
	return nil
}

func (k *sketch) stressCalendar(ctx context.Context, levels classes) error {
	days, err := k.days(ctx)
	values := map[domain.Date]float64{}
	for _, day := range days {
		if value, known := day.Value(domain.DailyStress).Get(); known {
			values[day.Date] = value
		}
	}
	k.calendar(values, levels, chart.Orange)
	k.tellDaily(days, domain.DailyStress)
	k.figure("latest", domain.UnitCount, latestWith(days, domain.DailyStress).Value(domain.DailyStress))
	return err
}
