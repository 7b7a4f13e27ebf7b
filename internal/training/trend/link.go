package trend

import (
	"math"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// leastPairs show whether two things go together.
const leastPairs = 12

// Pair is two values of one day; X is counted in the steps that a finding names.
type Pair struct {
	Date domain.Date
	X, Y float64
}

// The steps of X in the links.
const (
	HeatStepC  = 10
	StressStep = 10
	LoadStep   = 100
)

// Effect fits y against x for observations in order of date. Time is taken out
// of both first, so that two things do not pass for linked by drifting together.
func Effect(dates []domain.Date, x, y []float64) (Line, bool) {
	days := make([]float64, len(dates))
	for i, date := range dates {
		days[i] = float64(date.DaysSince(dates[0]))
	}
	if len(dates) < leastPairs {
		return Line{}, false
	}
	// Least squares takes time out exactly; a median slope would leave some behind.
	days = centred(days)
	without := func(values []float64) []float64 {
		out := centred(values)
		slope := domain.Some(dot(days, out) / dot(days, days)).Or(0)
		for i := range out {
			out[i] -= slope * days[i]
		}
		return out
	}
	const roundingShare = 1e-12
	if x = without(x); dot(x, x) <= roundingShare {
		return Line{}, false
	}
	return Fit(x, without(y))
}

// link is a trend of y against x. Its Value is the change of y for one step of x.
func link(key string, s scale, pairs []Pair, args ...domain.Arg) Trend {
	if len(pairs) == 0 {
		return Trend{}
	}
	var dates []domain.Date
	var x, y []float64
	for _, p := range pairs {
		dates, x, y = append(dates, p.Date), append(x, p.X), append(y, p.Y)
	}
	t := Trend{Metric: key, Unit: s.name, Decimals: s.decimals, stem: "trend." + key + ".", args: args, Pairs: pairs}
	line, ok := Effect(dates, x, y)
	if !ok {
		t.Direction, t.Findings = TooFew, []domain.Finding{domain.Say("trend.too_few_pairs", nameOf(key), domain.Count("have", len(pairs)), domain.Count("need", leastPairs))}
		return t
	}
	t.Value, t.Margin = domain.Some(line.Slope), domain.Some(line.Margin())
	t.chance, t.ifClear = domain.Some(line.Chance()), s.direction(line.Slope, metric.Median(y))
	t.args = append(t.args, domain.Num("change", s.gap, math.Abs(line.Slope)), domain.Num("margin", s.gap, line.Margin()), domain.Count("pairs", len(pairs)))
	return t
}

// stressAgainstSleep sets each day's stress against the night that follows.
func stressAgainstSleep(h *History) Trend {
	const leastS = 5 * 60
	var pairs []Pair
	for i := 1; i < len(h.Days); i++ {
		day, next := h.Days[i-1], h.Days[i]
		stress, sleep := day.Value(domain.DailyStress), next.Value(domain.DailySleep)
		if stress.Known() && sleep.Known() && next.Date == day.Date+1 && h.Weeks.Holds(day.Date) {
			pairs = append(pairs, Pair{day.Date, stress.Or(0) / StressStep, sleep.Or(0)})
		}
	}
	return link("stress_vs_sleep", scale{name: "sleep_s_per_10_stress", gap: domain.UnitDuration, least: leastS}, pairs)
}

// stressAgainstLoad sets each day's load against the stress of the day after,
// since that of the day itself holds the training.
func stressAgainstLoad(h *History) Trend {
	loads := metric.Daily(metric.Loads(h.Past), h.Weeks.To)
	var pairs []Pair
	for _, stress := range h.ofDays(domain.DailyStress) {
		if eve := len(loads) - 2 - h.Weeks.To.DaysSince(stress.Date); eve >= 0 && h.Weeks.Holds(stress.Date) {
			pairs = append(pairs, Pair{stress.Date, loads[eve] / LoadStep, stress.Value})
		}
	}
	return link("stress_vs_load", plain("stress_per_100_load", 1, 0, 1), pairs)
}
