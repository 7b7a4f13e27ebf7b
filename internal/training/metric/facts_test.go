package metric_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/clean"
	"github.com/pacer-coach/pacer/internal/training/metric"
	tt "github.com/pacer-coach/pacer/internal/training/trainingtest"
)

var some = domain.Some

func observe(rec *domain.Recording) *metric.Observed {
	a := domain.Activity{Summary: clean.Repair(rec), Date: domain.DateOf(rec.Summary.Start)}
	return &metric.Observed{Activity: a, Facts: metric.Analyze(&a, &rec.Detail, &rec.Streams, clean.Prepare(&a, &rec.Streams))}
}

func TestMinettisCurve(t *testing.T) {
	for grade, cost := range map[float64]float64{-0.45: 4.03, -0.2: 1.8, -0.1: 2.15, -0.05: 2.75, 0: 3.6, 0.05: 4.69, 0.1: 5.97, 0.2: 9.01, 0.45: 19.43, 0.9: 19.43} {
		tt.Near(t, "cost", some(metric.GradeCost(grade)), cost, 0.005)
	}
	tt.Near(t, "floor of a descent", some(metric.PaceFactor(-0.1)), 0.88, 0)
	climb := observe(tt.Even(domain.Run, 1800, tt.Moment{Speed: 2, Grade: 0.1}))
	tt.Near(t, "grade-adjusted speed", climb.Facts.GradeAdjustedSpeed, 2*1.658, 0.01)
}

func TestDecouplingAndDrift(t *testing.T) {
	f := observe(tt.Record(domain.Run, 4200, func(second int) tt.Moment {
		switch {
		case second < 600:
			return tt.Moment{Speed: 2.4, HR: 125}
		case second < 2400:
			return tt.Moment{Speed: 3, HR: 140}
		}
		return tt.Moment{Speed: 3, HR: 147}
	})).Facts
	tt.Near(t, "decoupling", f.DecouplingPct, 4.76, 0.02)
	tt.Near(t, "drift", f.DriftPct, 5, 0.005)
	tt.Near(t, "efficiency", observe(tt.Even(domain.Run, 1800, tt.Moment{Speed: 3, HR: 150})).Facts.Efficiency, 1.2, 0)
}

func TestDriftIsRefusedWithItsReason(t *testing.T) {
	race := tt.Even(domain.Run, 3600, tt.Moment{Speed: 4, HR: 170})
	race.Summary.Kind = domain.KindRace
	for code, rec := range map[string]*domain.Recording{
		"drift.race":       race,
		"drift.short":      tt.Even(domain.Run, 2400, tt.Moment{Speed: 3, HR: 140}),
		"drift.no_output":  tt.Even(domain.Ride, 3600, tt.Moment{Speed: 8, HR: 140}),
		"drift.no_samples": {Summary: domain.Summary{Sport: domain.Run, TimerS: some(3600)}},
		"drift.no_hr": tt.Record(domain.Run, 3600, func(second int) tt.Moment {
			return tt.Moment{Speed: 3, HR: float64(min(second/600, 1) * 140)}
		}),
		"drift.pace_changed": tt.Record(domain.Run, 3600, func(second int) tt.Moment {
			return tt.Moment{Speed: 3 + float64(second)/6000, HR: 140}
		}),
	} {
		if f := observe(rec).Facts; f.NoDrift.Code != code || f.DriftPct.Known() {
			t.Errorf("drift %v, refusal %q, want %q", f.DriftPct, f.NoDrift.Code, code)
		}
	}
}

func TestNormalizedPower(t *testing.T) {
	// Half at 100 W and half at 300 W: the fourth root of (100⁴ + 300⁴) / 2.
	f := observe(tt.Record(domain.Ride, 7200, func(second int) tt.Moment {
		return tt.Moment{Speed: 8, PowerW: float64(100 + second/3600*200)}
	})).Facts
	tt.Near(t, "NP", f.NormalizedPowerW, 253.04, 0.5)
	tt.Near(t, "best hour", f.PowerCurve.At(3600), 300, 0)
}

func TestBestEffortsInterpolateAndPausesCount(t *testing.T) {
	// 300 s at 4 m/s amid 3 m/s, with a sample every 7 s.
	rec := tt.Record(domain.Run, 2100, func(second int) tt.Moment {
		if second >= 700 && second < 1001 {
			return tt.Moment{Speed: 4}
		}
		return tt.Moment{Speed: 3}
	})
	tt.Thin(&rec.Streams, func(i int) bool { return i%7 == 0 })
	efforts := observe(rec).Facts.BestEfforts
	tt.Near(t, "1 km", some(efforts[1].TimeS), 250, 0.05)
	tt.Near(t, "5 km", some(efforts[4].TimeS), 301+(5000-1204)/3.0, 0.05)

	paused := tt.Record(domain.Run, 600, func(second int) tt.Moment { return tt.Moment{Speed: float64(4 * (1 - second/200%2))} })
	tt.Thin(&paused.Streams, func(i int) bool { return i <= 200 || i >= 400 })
	f := observe(paused).Facts
	tt.Near(t, "1 km across a pause", some(f.BestEfforts[1].TimeS), 450, 0.05)
	tt.Near(t, "10 min across a pause", f.SpeedCurve.At(600), 1600.0/600, 0.01)
}

func TestCriticalSpeed(t *testing.T) {
	speed, reserve, ok := metric.CriticalSpeed([]metric.Effort{{DistanceM: 1000, TimeS: 200}, {DistanceM: 3400, TimeS: 800}})
	if !ok || math.Abs(speed-4) > 1e-9 || math.Abs(reserve-200) > 1e-6 {
		t.Errorf("%v m/s, %v m, %v; want 4 and 200", speed, reserve, ok)
	}
	if _, _, ok := metric.CriticalSpeed([]metric.Effort{{DistanceM: 600, TimeS: 200}, {DistanceM: 2400, TimeS: 800}}); ok {
		t.Error("an even easy run passed for maximal efforts")
	}
}

func TestPitfallC3TreadmillIsScaledAndSetsNoRecord(t *testing.T) {
	rec := tt.Even(domain.Run, 3000, tt.Moment{Speed: 9400.0 / 3000})
	rec.Streams.Columns[domain.Latitude], rec.Streams.Columns[domain.Longitude] = nil, nil
	a := domain.Activity{Summary: clean.Repair(rec)}
	a.DistanceM = some(10000)
	splits := metric.Splits(clean.Prepare(&a, &rec.Streams), 1000)
	if f := metric.Analyze(&a, nil, &rec.Streams, clean.Prepare(&a, &rec.Streams)); len(splits) != 10 || f.BestEfforts != nil || f.SpeedCurve != nil {
		t.Fatalf("%d splits, best efforts %v", len(splits), f.BestEfforts)
	}
	for _, split := range splits {
		tt.Near(t, "split", some(split.TimerS), 300, 0.05)
	}
}

func TestPitfallC4SmartRecording(t *testing.T) {
	// Samples come every second while the heart is at 160, and every 8 s at 120.
	rec := tt.Record(domain.Run, 3600, func(second int) tt.Moment { return tt.Moment{Speed: 3, HR: float64(120 + second/1800*40)} })
	tt.Thin(&rec.Streams, func(i int) bool { return i%8 == 0 || i >= 1800 })
	o := observe(rec)
	tt.Near(t, "moving", o.Activity.MovingS, 3600, 0)
	tt.Near(t, "mean HR", o.Activity.AvgHR, 140, 0.05)
	if zones := score(o, athlete).HRZones.Seconds; !reflect.DeepEqual(zones, []float64{1800, 0, 1800, 0, 0}) {
		t.Errorf("zones = %v", zones)
	}
}

func TestSplitsAndSeriesAddUp(t *testing.T) {
	rec := tt.Even(domain.Run, 1000, tt.Moment{Speed: 2.5, Grade: 0.05, HR: 150})
	track := clean.Prepare(&observe(rec).Activity, &rec.Streams)
	splits := metric.Splits(track, 1000)
	if len(splits) != 3 || splits[2].DistanceM != 500 || splits[2].TimerS != 200 || splits[1].StartS != 400 || splits[1].AvgHR != some(150) {
		t.Fatalf("%+v", splits)
	}
	tt.Near(t, "ascent", splits[1].AscentM, 50, 0)
	tt.Near(t, "grade-adjusted speed", splits[1].GradeAdjustedSpeed, 2.5*1.301, 0.005)
	if series := metric.Series(track, 8); len(series) != 8 || series[7].TimerS != 125 || series[7].Speed() != some(2.5) {
		t.Errorf("%+v", series)
	}
}

// workout runs through stretches of {seconds, speed, grade, heart rate} with noise.
func workout(stretches ...[4]float64) *domain.Recording {
	random := rand.New(rand.NewPCG(3, 4))
	var moments []tt.Moment
	hr := stretches[0][3]
	for _, s := range stretches {
		for range int(s[0]) {
			hr += (s[3] - hr) / 25
			moments = append(moments, tt.Moment{Speed: s[1] * (1 + 0.06*random.NormFloat64()), Grade: s[2], HR: hr})
		}
	}
	return tt.Record(domain.Run, len(moments), func(second int) tt.Moment { return moments[second] })
}

func repeated(times int, stretches ...[4]float64) (all [][4]float64) {
	for range times {
		all = append(all, stretches...)
	}
	return all
}

func TestPitfallD5IntervalsAreNotASteadyRun(t *testing.T) {
	easy := [4]float64{900, 3, 0, 135}
	warmed := func(middle ...[4]float64) [][4]float64 { return append(append([][4]float64{easy}, middle...), easy) }
	jog := [4]float64{90, 2.4, 0, 130}
	for name, c := range map[string]struct {
		stretches [][4]float64
		want      int
	}{
		"alternating km":   {repeated(6, [4]float64{235, 1000.0 / 235, 0, 170}, [4]float64{330, 1000.0 / 330, 0, 145}), 6},
		"400s, standing":   {warmed(repeated(10, [4]float64{85, 4.7, 0, 175}, [4]float64{60, 0, 0, 120})...), 10},
		"30-30":            {warmed(repeated(12, [4]float64{30, 5, 0, 175}, [4]float64{30, 2.4, 0, 150})...), 12},
		"2 x 15 min":       {warmed(repeated(2, [4]float64{900, 4, 0, 170}, [4]float64{180, 2.6, 0, 135})...), 2},
		"pyramid":          {warmed([4]float64{60, 4.6, 0, 170}, jog, [4]float64{120, 4.5, 0, 170}, jog, [4]float64{240, 4.3, 0, 170}, jog, [4]float64{120, 4.5, 0, 170}, jog, [4]float64{60, 4.6, 0, 170}), 5},
		"hill repeats":     {warmed(repeated(6, [4]float64{90, 2.9, 0.08, 178}, [4]float64{100, 2.6, -0.08, 130})...), 6},
		"an even run":      {[][4]float64{easy, easy, easy, easy}, 0},
		"strides":          {warmed(repeated(6, [4]float64{18, 5, 0, 150}, [4]float64{60, 2.6, 0, 135})...), 0},
		"rolling hills":    {repeated(8, [4]float64{200, 2.6, 0.04, 145}, [4]float64{150, 3.4, -0.04, 135}), 0},
		"lights in a town": {[][4]float64{{400, 3, 0, 135}, {30, 0, 0, 120}, {150, 3, 0, 135}, {50, 0, 0, 120}, easy, {20, 0, 0, 120}, {300, 3, 0, 135}, {70, 0, 0, 120}, {600, 3, 0, 135}}, 0},
	} {
		o := observe(workout(c.stretches...))
		if got := len(o.Facts.Repetitions); got != c.want {
			t.Errorf("%s: %d repetitions, want %d: %+v", name, got, c.want, o.Facts.Repetitions)
		}
		if c.want > 0 && (o.Facts.NoDecoupling.Code != "drift.intervals" || score(o, athlete).Kind != domain.KindIntervals) {
			t.Errorf("%s: kind %s, refusal %q", name, score(o, athlete).Kind, o.Facts.NoDecoupling.Code)
		}
	}
}

// Whatever a file holds, analysis ends, and its result can be stored.
func TestOddSamplesAreSurvived(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	values := []float64{math.NaN(), 0, -5, 1, 45, 150, 150, 1e7}
	steps := []float64{0, 0, 0.25, 1, 1, 1, 30, 500, 3e6}
	for round := range 400 {
		rec := &domain.Recording{Summary: domain.Summary{Sport: []domain.Sport{domain.Run, domain.Ride, domain.Swim, ""}[round%4]}}
		present, now := random.Uint32(), float64(random.IntN(20)-10)
		for range random.IntN(40) {
			now += steps[random.IntN(len(steps))]
			rec.Streams.Append(now)
			for c := range domain.Temperature {
				if present>>c&1 == 1 {
					rec.Streams.Set(c, values[random.IntN(len(values))])
				}
			}
		}
		o := observe(rec)
		thresholds := metric.Estimate(domain.Profile{}, []metric.Observed{*o}, nil)
		o.Scores = score(o, thresholds.On(o.Activity.Date, o.Activity.Sport))
		track := clean.Prepare(&o.Activity, &rec.Streams)
		if _, err := json.Marshal([]any{o, thresholds, metric.Splits(track, 1000), metric.Series(track, 10)}); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
		if a := o.Activity; a.MovingS.Or(0) > a.TimerS.Or(0) || a.TimerS.Or(0) > a.ElapsedS.Or(0) {
			t.Fatalf("round %d: moving %v, timer %v, elapsed %v", round, a.MovingS, a.TimerS, a.ElapsedS)
		}
	}
}
