package trend

import (
	"fmt"
	"sort"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/race"
)

// criticalDays of best efforts go into a critical speed or power.
const criticalDays = 90

// Since returns the first day whose activities are needed: curves are set
// against as long a stretch before the range, and predictions look back too.
func (h *History) Since() domain.Date {
	return h.Asked.From.AddDays(-max(h.Asked.Days(), race.RecentDays))
}

// curveOf picks the curve of an activity, or nil.
type curveOf func(*metric.Observed) metric.Curve

func speedCurve(o *metric.Observed) metric.Curve { return o.Facts.SpeedCurve }

func (h *History) wattCurve(sport domain.Sport) curveOf {
	source := h.powerSource(sport)
	return func(o *metric.Observed) metric.Curve {
		if o.Activity.Sport != sport || (sport == domain.Run && o.Facts.PowerSource != source) {
			return nil
		}
		return o.Facts.PowerCurve
	}
}

// best returns the highest mean over a duration in a period.
func (h *History) best(curve curveOf, durationS int, during domain.Period) (best Point) {
	for i := range h.Past {
		o := &h.Past[i]
		if value := curve(o).At(durationS).Or(0); value > best.Value && during.Holds(o.Activity.Date) {
			best = Point{o.Activity.Date, value}
		}
	}
	return best
}

func same(value float64) float64   { return value }
func asPace(speed float64) float64 { return 1000 / speed }

// curve lists the bests of the range beside those of as long a stretch before it.
func (h *History) curve(key, unitName string, unit domain.Unit, curve curveOf, shown func(float64) float64) Trend {
	t := Trend{Metric: key, Direction: Listed, Unit: unitName, Decimals: 1, Findings: []domain.Finding{domain.Say("trend.curve", nameOf(key), domain.Count("days", h.Asked.Days()))}}
	earlier := domain.Period{From: h.Asked.From.AddDays(-h.Asked.Days()), To: h.Asked.From - 1}
	for _, durationS := range metric.CurveDurationsS {
		now, before := h.best(curve, durationS, h.Asked), h.best(curve, durationS, earlier)
		if now.Value == 0 {
			continue
		}
		row := Row{Date: now.Date, DurationS: domain.Some(float64(durationS)), Value: domain.Some(shown(now.Value)), Before: domain.Positive(shown(before.Value))}
		row.Finding = row.worded("trend.best", unit, domain.Num("duration", domain.UnitDuration, float64(durationS)))
		t.Rows = append(t.Rows, row)
	}
	return t.ifListed()
}

// worded picks the message that also names the value before, when there is one.
func (r Row) worded(code string, unit domain.Unit, args ...domain.Arg) domain.Finding {
	if r.Before.Known() {
		code += "_before"
	}
	return domain.Finding{Code: code, Args: append(args, domain.OnDate("date", r.Date), domain.Num("value", unit, r.Value.Or(0)), domain.Num("before", unit, r.Before.Or(0)))}
}

func (t Trend) ifListed() Trend {
	if len(t.Rows) == 0 {
		return Trend{}
	}
	return t
}

func paceCurve(h *History) Trend {
	return h.curve("pace_curve", paceScale.name, domain.UnitPace, speedCurve, asPace)
}

func powerCurve(sport domain.Sport) reader {
	return func(h *History) Trend {
		return h.curve("power_curve_"+string(sport), "w", domain.UnitPower, h.wattCurve(sport), same)
	}
}

// criticalFit fits efforts whose DistanceM is metres, or joules for power.
type criticalFit func([]metric.Effort) (rate, reserve float64, ok bool)

// critical fits the 90 days up to the end of the range, and those before its start.
func (h *History) critical(key string, curve curveOf, fit criticalFit, row func(rate, reserve float64) (float64, domain.Unit, domain.Arg)) Trend {
	upTo := func(last domain.Date) (efforts []metric.Effort) {
		for _, durationS := range metric.CurveDurationsS {
			if best := h.best(curve, durationS, domain.Period{From: last.AddDays(1 - criticalDays), To: last}); best.Value > 0 {
				efforts = append(efforts, metric.Effort{TimeS: float64(durationS), DistanceM: best.Value * float64(durationS)})
			}
		}
		return efforts
	}
	efforts := upTo(h.Asked.To)
	if len(efforts) == 0 {
		return Trend{}
	}
	rate, reserve, ok := fit(efforts)
	if !ok {
		return Trend{Metric: key, Direction: TooFew, Findings: []domain.Finding{domain.Say("trend.no_critical", nameOf(key))}}
	}
	value, unit, reserveArg := row(rate, reserve)
	now := Row{Date: h.Asked.To, Value: domain.Some(value)}
	if rate, reserve, ok := fit(upTo(h.Asked.From - 1)); ok {
		value, _, _ = row(rate, reserve)
		now.Before = domain.Some(value)
	}
	return Trend{
		Metric: key, Direction: Listed, Decimals: 1, Start: now.Before, End: now.Value, Value: now.Value,
		Findings: []domain.Finding{now.worded("trend.critical", unit, nameOf(key), reserveArg), domain.Say("trend.lower_bound")},
	}
}

func criticalSpeed(h *History) Trend {
	t := h.critical("critical_speed", speedCurve, metric.CriticalSpeed, func(speed, reserveM float64) (float64, domain.Unit, domain.Arg) {
		return asPace(speed), domain.UnitPace, domain.Num("reserve", domain.UnitDistance, reserveM)
	})
	t.Unit = paceScale.name
	return t
}

func criticalPower(sport domain.Sport) reader {
	return func(h *History) Trend {
		t := h.critical("critical_power_"+string(sport), h.wattCurve(sport), metric.CriticalPower, func(watts, reserveJ float64) (float64, domain.Unit, domain.Arg) {
			return watts, domain.UnitPower, domain.Text("reserve", fmt.Sprintf("%.0f kJ", reserveJ/1000))
		})
		t.Unit = "w"
		return t
	}
}

// predictions gives Pacer's prediction at the end of each week with a run, and Garmin's.
func predictions(h *History) (trends []Trend) {
	distances := []struct {
		name   string
		metres float64
		garmin domain.DailyKey
	}{
		{"5k", 5000, domain.DailyPredicted5K}, {"10k", 10_000, domain.DailyPredicted10K},
		{"half", domain.HalfMarathonM, domain.DailyPredictedHalf}, {"marathon", domain.MarathonM, domain.DailyPredictedMarathon},
	}
	points := make([][]Point, len(distances))
	for _, week := range h.runningWeeks() {
		sunday := week.Date.AddDays(weekDays - 1)
		recent := h.during(domain.Period{From: sunday.AddDays(-race.RecentDays), To: sunday})
		if fitness, ok := race.Present(metric.Resolve(h.Thresholds.On(sunday, domain.Run)), recent, sunday, sunday); ok {
			for i, d := range distances {
				points[i] = append(points[i], Point{sunday, race.Predict(fitness, d.metres, race.WeeklyM(recent, sunday), race.Conditions{}).TimeS})
			}
		}
	}
	for i, d := range distances {
		trends = append(trends, h.over("prediction_"+d.name, predictionScale, points[i]), h.over("garmin_"+d.name, predictionScale, h.ofDays(d.garmin)))
	}
	return trends
}

func (h *History) during(period domain.Period) []metric.Observed {
	from := func(date domain.Date) int {
		return sort.Search(len(h.Past), func(i int) bool { return h.Past[i].Activity.Date >= date })
	}
	return h.Past[from(period.From):from(period.To+1)]
}

// runningWeeks returns the distance of each whole week that has a run.
func (h *History) runningWeeks() []Point {
	return h.weekly(h.ofActivities(domain.Run, func(o *metric.Observed) domain.Opt { return o.Activity.DistanceM }), func(metres []float64) float64 {
		return mean(metres) * float64(len(metres))
	})
}

// volume counts a week without runs as zero, from the first week with one.
func volume(h *History) Trend {
	var weeks []Point
	run := h.runningWeeks()
	if len(run) == 0 {
		return Trend{}
	}
	for monday := run[0].Date; monday < h.Weeks.To; monday += weekDays {
		week := Point{Date: monday}
		if len(run) > 0 && run[0].Date == monday {
			week, run = run[0], run[1:]
		}
		weeks = append(weeks, week)
	}
	return h.over("volume", distanceScale, weeks)
}
