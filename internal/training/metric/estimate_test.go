package metric_test

import (
	"math/rand/v2"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/clean"
	"github.com/pacer-coach/pacer/internal/training/metric"
	tt "github.com/pacer-coach/pacer/internal/training/trainingtest"
)

// season simulates a runner with a heart rate of 50 at rest, 172 at a threshold
// of the given speed and 192 at most: easy runs, and a hard one every ten days.
func season(from domain.Date, days int, threshold float64) (past []metric.Observed) {
	random := rand.New(rand.NewPCG(7, 8))
	for day := 0; day < days; day += 2 {
		share := 0.75 + 0.03*random.NormFloat64()
		hr := 50 + 122*share + 3*random.NormFloat64()
		o := metric.Observed{Activity: domain.Activity{Date: from.AddDays(day), Summary: domain.Summary{
			Sport: domain.Run, TimerS: some(3000), DistanceM: some(3000 * share * threshold), AvgHR: some(hr), MaxHR: some(hr + 10),
		}}}
		if day%10 == 4 {
			o.Activity.Kind, o.Activity.AvgHR, o.Activity.MaxHR = domain.KindIntervals, some(170), some(187+2*random.Float64())
		}
		o.Facts = metric.Analyze(&o.Activity, nil, nil, clean.Prepare(&o.Activity, nil))
		past = append(past, o)
	}
	return past
}

func TestEstimatesFindASimulatedRunner(t *testing.T) {
	past := season(day1, 365, 4)
	past[100].Activity.MaxHR, past[100].Activity.AvgHR = some(228), some(205)
	var days []domain.Day
	for i := range 365 {
		days = append(days, domain.Day{Date: day1.AddDays(i), Values: map[domain.DailyKey]float64{domain.DailyRestingHR: float64(48 + i%5)}})
	}
	all := metric.Estimate(domain.Profile{}, past, days)
	for _, date := range []domain.Date{0, day1.AddDays(210), day1.AddDays(400)} {
		inForce := all.On(date, domain.Run)
		tt.Near(t, "resting HR", inForce.Value(domain.RestingHR), 50, 0)
		tt.Near(t, "maximum HR", inForce.Value(domain.MaxHR), 192, 5)
		tt.Near(t, "threshold HR", inForce.Value(domain.ThresholdHR), 172, 5)
		tt.Near(t, "threshold speed", inForce.Value(domain.ThresholdSpeed), 4, 0.2)
	}
	if len(all) > 12 {
		t.Errorf("%d rows for an unchanging runner", len(all))
	}
	for _, row := range all {
		if row.Origin != domain.FromEstimate || row.Basis.IsZero() || row.Source != "" {
			t.Errorf("not labelled as an estimate: %+v", row)
		}
	}
}

func TestEstimatesFollowFilesYearsApart(t *testing.T) {
	young, older := season(day1, 60, 4.5), season(day1.AddDays(2000), 60, 3.5)
	for i := range young {
		young[i].Facts.Device.MaxHR = some(199)
	}
	all := metric.Estimate(domain.Profile{}, append(young, older...), nil)
	then, now := all.On(day1, domain.Run), all.On(day1.AddDays(2000), domain.Run)
	tt.Near(t, "speed then", then.Value(domain.ThresholdSpeed), 4.5, 0.4)
	tt.Near(t, "speed now", now.Value(domain.ThresholdSpeed), 3.5, 0.2)
	tt.Near(t, "the old watch's maximum", then.Value(domain.MaxHR), 199, 0)
	tt.Near(t, "the maximum now", now.Value(domain.MaxHR), 191, 2)
}

func TestADeviceSettingCountsOnlyWhenCredible(t *testing.T) {
	for setting, want := range map[float64]domain.ThresholdOrigin{196: domain.FromDevice, 170: domain.FromEstimate, 255: domain.FromEstimate} {
		rec := tt.Even(domain.Run, 1800, tt.Moment{Speed: 4, HR: 180, PowerW: 350})
		rec.Detail.Zones = domain.DeviceZones{MaxHR: some(setting), FTPW: some(400)}
		inForce := metric.Estimate(domain.Profile{}, []metric.Observed{*observe(rec)}, nil).On(day1, domain.Ride)
		if inForce[domain.MaxHR].Origin != want || inForce.Value(domain.FTP).Known() {
			t.Errorf("setting %v: %+v", setting, inForce)
		}
	}
}

func TestAgeSetsTheMaximumUntilRunsShowIt(t *testing.T) {
	o := observe(tt.Even(domain.Run, 1800, tt.Moment{Speed: 3, HR: 130}))
	all := metric.Estimate(domain.Profile{BirthDate: domain.NewDate(1976, 3, 10)}, []metric.Observed{*o}, nil)
	tt.Near(t, "maximum at 50", all.On(day1, domain.Run).Value(domain.MaxHR), 173, 0)
}

func BenchmarkEstimateTenYears(b *testing.B) {
	past := season(day1, 7300, 4)
	for i := range past {
		past[i].Activity.Date = day1.AddDays(i)
	}
	for b.Loop() {
		metric.Estimate(domain.Profile{}, past, nil)
	}
}
