package insight

import (
	"math"

	"github.com/pacer-coach/pacer/internal/domain"
)

const (
	// A week counts from leastWeek values (Plews et al. 2014) and its variation
	// from leastVariation. The baseline is the baselineDays before it.
	weekDays       = 7
	leastWeek      = 3
	leastVariation = 5
	baselineDays   = 60
	leastBaseline  = 21
	// worthwhileSDs is the smallest change of a weekly mean that matters.
	worthwhileSDs = 0.5
)

// signal is a daily value that tells of recovery.
type signal struct {
	key  domain.DailyKey
	unit domain.Unit
	// harder is 1 when a higher value makes training harder, and -1 when a lower.
	harder      float64
	leastSpread float64
	// logarithmic signals are skewed, and are judged by their logarithm.
	logarithmic bool
	lagDays     int
}

var (
	hrvSignal     = signal{key: domain.DailyHRV, unit: domain.UnitMillis, harder: -1, leastSpread: 0.05, logarithmic: true}
	restingSignal = signal{key: domain.DailyRestingHR, unit: domain.UnitHeartRate, harder: 1, leastSpread: 1.3}
	sleepSignal   = signal{key: domain.DailySleep, unit: domain.UnitDuration, harder: -1, leastSpread: 20 * 60}
)

// DailyKeys lists the daily metrics that this package reads.
func DailyKeys() []domain.DailyKey {
	return []domain.DailyKey{domain.DailySleep, domain.DailySleepScore, domain.DailyHRV, domain.DailyRestingHR, domain.DailyStress}
}

// between returns the values of a range of days, on the scale of judgement.
func (s signal) between(days []domain.Day, from, to domain.Date) []float64 {
	var values []float64
	for _, day := range days {
		if date := day.Date.AddDays(s.lagDays); date >= from && date <= to && day.Values[s.key] > 0 {
			values = append(values, day.Values[s.key])
		}
	}
	if s.logarithmic {
		return logs(values)
	}
	return values
}

func (s signal) on(days []domain.Day, date domain.Date) domain.Opt {
	if values := s.between(days, date, date); len(values) > 0 {
		return domain.Some(values[0])
	}
	return domain.Opt{}
}

// shown returns a value in the signal's own unit.
func (s signal) shown(value float64) float64 {
	if s.logarithmic {
		return math.Exp(value)
	}
	return value
}

// Standing says where a week lies against the baseline.
type Standing string

// The standings. It is unknown when the week or the baseline has too few values.
const (
	Below   Standing = "below"
	Within  Standing = "within"
	Above   Standing = "above"
	Unknown Standing = "unknown"
)

// Baseline sets the last seven days of a signal against the 60 days before.
// Values are in the unit of the daily key.
type Baseline struct {
	Key      domain.DailyKey
	Standing Standing
	Week     domain.Opt
	// Low and High lie half a standard deviation to each side of Usual.
	Usual, Low, High domain.Opt
	// VariationPct is the week's coefficient of variation, of ln(RMSSD) for HRV.
	VariationPct domain.Opt
}

// HRVBaseline judges overnight HRV by the logarithm of RMSSD.
func HRVBaseline(days []domain.Day, on domain.Date) Baseline { return hrvSignal.baseline(days, on) }

// RestingHRBaseline judges resting heart rate.
func RestingHRBaseline(days []domain.Day, on domain.Date) Baseline {
	return restingSignal.baseline(days, on)
}

// usual returns the norm of the days before the week that ends on a date.
func (s signal) usual(days []domain.Day, on domain.Date) (n norm, ok bool) {
	values := s.between(days, on.AddDays(1-weekDays-baselineDays), on.AddDays(-weekDays))
	centre, spread := meanAndSD(values)
	return norm{centre: centre, spread: max(spread, s.leastSpread), count: len(values)}, len(values) >= leastBaseline
}

func (s signal) baseline(days []domain.Day, on domain.Date) Baseline {
	b := Baseline{Key: s.key, Standing: Unknown}
	week := s.between(days, on.AddDays(1-weekDays), on)
	mean, sd := meanAndSD(week)
	if len(week) >= leastWeek {
		b.Week = domain.Some(s.shown(mean))
	}
	if len(week) >= leastVariation {
		b.VariationPct = domain.Some(100 * sd / mean)
	}
	n, ok := s.usual(days, on)
	if !ok {
		return b
	}
	low, high := n.centre-worthwhileSDs*n.spread, n.centre+worthwhileSDs*n.spread
	b.Usual, b.Low, b.High = domain.Some(s.shown(n.centre)), domain.Some(s.shown(low)), domain.Some(s.shown(high))
	switch {
	case !b.Week.Known():
	case mean < low:
		b.Standing = Below
	case mean > high:
		b.Standing = Above
	default:
		b.Standing = Within
	}
	return b
}
