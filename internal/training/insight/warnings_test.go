package insight_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/insight"
	"github.com/pacer-coach/pacer/internal/training/metric"
	tt "github.com/pacer-coach/pacer/internal/training/trainingtest"
)

type values = map[domain.DailyKey]float64

// nights returns 67 days whose HRV alternates between 50 and 72 ms (60 ms, on a
// log scale) and of which the last few are changed.
func nights(last int, changed values) (days []domain.Day) {
	for back := 66; back >= 0; back-- {
		day := values{domain.DailyHRV: float64(50 + back%2*22), domain.DailyRestingHR: float64(49 + back%3), domain.DailySleep: 27000}
		for key, value := range changed {
			if back < last {
				day[key] = value
			}
		}
		days = append(days, domain.Day{Date: today.AddDays(-back), Values: day})
	}
	return days
}

func TestHRVBaseline(t *testing.T) {
	b := insight.HRVBaseline(nights(7, values{domain.DailyHRV: 52}), today)
	sd := math.Log(1.2) * math.Sqrt(60.0/59)
	tt.Near(t, "usual", b.Usual, 60, 1e-9)
	tt.Near(t, "low", b.Low, 60*math.Exp(-sd/2), 1e-9)
	tt.Near(t, "week", b.Week, 52, 1e-9)
	tt.Near(t, "variation", b.VariationPct, 0, 1e-9)
	for want, got := range map[insight.Standing]insight.Baseline{
		insight.Below:   b,
		insight.Within:  insight.RestingHRBaseline(nights(0, nil), today),
		insight.Above:   insight.RestingHRBaseline(nights(7, values{domain.DailyRestingHR: 54}), today),
		insight.Unknown: insight.HRVBaseline(nights(0, nil)[40:], today),
	} {
		if got.Standing != want {
			t.Errorf("%+v, want %s", got, want)
		}
	}
}

func TestPitfallF4TroubleIsRaisedUnasked(t *testing.T) {
	for name, c := range map[string]struct {
		days []domain.Day
		want string
	}{
		"all is well":           {nights(0, nil), ""},
		"one bad night":         {nights(1, values{domain.DailyHRV: 38, domain.DailyRestingHR: 57}), ""},
		"three bad nights":      {nights(3, values{domain.DailyHRV: 48, domain.DailyRestingHR: 57}), "warning.hrv_and_resting_hr"},
		"not yet synced today":  {nights(4, values{domain.DailyHRV: 48, domain.DailyRestingHR: 57})[:66], "warning.hrv_and_resting_hr"},
		"long ago":              {nights(20, values{domain.DailyHRV: 48, domain.DailyRestingHR: 57})[:50], ""},
		"low HRV, short nights": {nights(3, values{domain.DailyHRV: 48, domain.DailySleep: 19000}), "warning.hrv_and_sleep"},
		"very low HRV":          {nights(3, values{domain.DailyHRV: 38}), "warning.hrv"},
		"raised pulse":          {nights(3, values{domain.DailyRestingHR: 57}), "warning.resting_hr"},
		"for a week":            {nights(7, values{domain.DailyRestingHR: 63}), "warning.resting_hr_week"},
	} {
		got := append(insight.Warnings(nil, nil, c.days, today), domain.Finding{})[0]
		if text := (locale.Printer{}).Say(got); got.Code != c.want || strings.Contains(text, "<no value>") {
			t.Errorf("%s: %q (%s), want %q", name, got.Code, text, c.want)
		}
	}
}

func TestSpikeAndDeepFatigueStandForAWhile(t *testing.T) {
	var past []metric.Observed
	for back := 90; back > 0; back-- {
		o := metric.Observed{Activity: domain.Activity{Date: today.AddDays(-back), Summary: domain.Summary{Sport: domain.Run, DistanceM: some(8000)}}}
		o.Scores.Load = some(45)
		past = append(past, o)
	}
	past[89].Activity.DistanceM, past[89].Scores.Load = some(36000), some(400)
	for after, want := range map[int][]string{-2: nil, 0: {"warning.spike", "warning.deep_fatigue"}, 5: {"warning.spike"}, 6: nil} {
		var got []string
		for _, warning := range insight.Warnings(past, metric.Loads(past), nil, today.AddDays(after)) {
			got = append(got, warning.Code)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%d days on: %v, want %v", after, got, want)
		}
	}
}

func TestIntensityTrendNeedsAClearShift(t *testing.T) {
	for want, easy := range map[string][]float64{
		"intensity.harder":       {85, 88, 83, 86, 84, 87, 70, 72, 68, 74, 69, 71},
		"intensity.easier":       {70, 72, 68, 74, 69, 71, 85, 88, 83, 86, 84, 87},
		"intensity.no_change":    {95, 60, 88, 70, 92, 81, 64, 90, 58, 85, 77, 66},
		"intensity.no_trend_yet": {85, 88, 70, 72},
	} {
		var weeks []metric.Distribution
		for _, share := range easy {
			weeks = append(weeks, metric.Distribution{EasyS: share, HardS: 100 - share})
		}
		got := insight.IntensityTrend(weeks)
		if text := (locale.Printer{}).Say(got); got.Code != want || text == want || strings.Contains(text, "<no value>") {
			t.Errorf("%v reads %q, want %s", easy, text, want)
		}
	}
}
