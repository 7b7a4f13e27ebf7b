package metric

import (
	"cmp"
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// TypicalRestingHR stands in for one that is not known.
const TypicalRestingHR = 60

const (
	lowestRestingHR  = 30
	highestRestingHR = 100
	restingDays      = 28
	restingChange    = 0.05

	typicalAge   = 33 // stands in for an unknown age
	lowestMaxHR  = 140
	highestMaxHR = 225
	// A peak counts up to peakOverSustained above the activity's best 5 minutes,
	// or peakOverMean above its mean, and, once corroborated is the number of
	// activities, peakOverNext above the next highest.
	peakOverSustained = 15
	peakOverMean      = 20
	peakOverNext      = 5
	corroborated      = 5
	// After manyRuns, the maximum is taken to lie at most this far above the peak:
	// overHardPeak when hardRuns of them were workouts or races, else overEasyPeak.
	manyRuns     = 20
	hardRuns     = 3
	overHardPeak = 6
	overEasyPeak = 25
	overPeak     = 2 // a mean over 30 s stays this far below the true peak

	lowestThresholdOfMax  = 0.8
	highestThresholdOfMax = 0.95
	// Heart rate in a race runs above threshold: these shares of the best 30 and
	// 60 minutes are surely within it.
	thresholdOfHalfHour = 0.95
	thresholdOfHour     = 0.98
)

// addRestingHR follows the median of four weeks of daily values.
func (e *estimator) addRestingHR(days []domain.Day) {
	days = slices.DeleteFunc(slices.Clone(days), func(d domain.Day) bool { return d.Values[domain.DailyRestingHR] <= 0 })
	slices.SortFunc(days, func(a, b domain.Day) int { return cmp.Compare(a.Date, b.Date) })
	var rows domain.Thresholds
	for len(days) > 0 {
		from := days[0].Date
		var values []float64
		for ; len(days) > 0 && days[0].Date.DaysSince(from) < restingDays; days = days[1:] {
			values = append(values, days[0].Values[domain.DailyRestingHR])
		}
		if len(rows) == 0 || len(values) >= restingDays/4 {
			row := estimated(math.Round(Median(values)), domain.Say("basis.resting_days", domain.Count("count", len(values))))
			row.Kind, row.From = domain.RestingHR, from
			rows = appendChange(rows, row, restingChange)
		}
	}
	e.found = append(e.found, rows...)
}

func guessRestingHR(window []*Observed, _ domain.Date) domain.Threshold {
	if setting, ok := deviceSetting(window, lowestRestingHR, highestRestingHR, func(o *Observed) domain.Opt { return o.Facts.Device.RestingHR }); ok {
		return setting
	}
	return estimated(TypicalRestingHR, domain.Say("basis.typical"))
}

// sustainedPeak returns a heart rate that the activity surely reached.
func sustainedPeak(o *Observed) float64 {
	if peak, ok := o.Facts.HRCurve.At(30).Get(); ok {
		return min(peak, o.Facts.HRCurve.At(300).Else(o.Activity.AvgHR).Or(0)+peakOverSustained)
	}
	mean := o.Activity.AvgHR.Or(0)
	return min(o.Activity.MaxHR.Or(mean), mean+peakOverMean)
}

// guessMaxHR starts from the age, since an easy run says little of the maximum.
// A higher peak raises it; only many runs lower it.
func (e *estimator) guessMaxHR(window []*Observed, on domain.Date) domain.Threshold {
	var peak, next float64
	var runs, hard int
	for _, o := range window {
		reached := sustainedPeak(o)
		peak, next = max(peak, reached), max(next, min(peak, reached))
		if o.Activity.Sport == domain.Run {
			runs++
			if o.Facts.Intervals(&o.Activity) || o.Activity.Kind == domain.KindRace {
				hard++
			}
		}
	}
	if len(window) >= corroborated {
		peak = min(peak, next+peakOverNext)
	}
	if setting, ok := deviceSetting(window, max(peak, lowestMaxHR), highestMaxHR, func(o *Observed) domain.Opt { return o.Facts.Device.MaxHR }); ok {
		return setting
	}
	age := e.profile.AgeOn(on)
	byAge := 208 - 0.7*age.Or(typicalAge) // Tanaka et al. 2001
	most := float64(highestMaxHR)
	if runs >= manyRuns {
		if most = peak + overEasyPeak; hard >= hardRuns {
			most = peak + overHardPeak
		}
	}
	switch value := math.Round(min(max(byAge, peak+overPeak), max(most, lowestMaxHR))); {
	case value != math.Round(byAge):
		return estimated(value, domain.Say("basis.peak_hr", domain.Num("peak", domain.UnitHeartRate, math.Round(peak))))
	case age.Known():
		return estimated(value, domain.Say("basis.age"))
	default:
		return estimated(value, domain.Say("basis.typical"))
	}
}

// guessThresholdHR takes a share of the maximum, unless more was held for long.
func (e *estimator) guessThresholdHR(window []*Observed, on domain.Date) domain.Threshold {
	maxHR := e.found.On(on, "")[domain.MaxHR].Value
	var held float64
	var heldOn domain.Date
	for _, o := range window {
		if hr := max(o.Facts.HRCurve.At(1800).Or(0)*thresholdOfHalfHour, o.Facts.HRCurve.At(3600).Or(0)*thresholdOfHour); hr > held {
			held, heldOn = hr, o.Activity.Date
		}
	}
	least, most := max(maxHR*lowestThresholdOfMax, held*settingUnder), maxHR*highestThresholdOfMax
	if setting, ok := deviceSetting(window, least, most, func(o *Observed) domain.Opt { return o.Facts.Device.ThresholdHR }); ok {
		return setting
	}
	if held > maxHR*thresholdOfMaxHR {
		return estimated(math.Floor(min(held, most)), domain.Say("basis.held_hr", domain.OnDate("date", heldOn)))
	}
	return estimated(math.Round(maxHR*thresholdOfMaxHR), domain.Say("basis.derived", domain.Word("from", "basis.of.max_hr")))
}
