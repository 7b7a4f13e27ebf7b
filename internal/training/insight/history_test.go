package insight_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/clean"
	"github.com/pacer-coach/pacer/internal/training/insight"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

var (
	some  = domain.Some
	today = domain.NewDate(2026, 6, 17)
)

// runner is a simulated athlete. Every trait, and how much it varies, is drawn
// anew for each seed, and the nights are correlated from one to the next.
type runner struct {
	*rand.Rand
	rest, thresholdHR, threshold, easyS, climb, sleepS, hrv, warmth float64
	paceSD, hrSD, sleepSD, hrvSD, restSD                            float64
	in                                                              insight.Input
}

// outing is what a cause can be planted in.
type outing struct {
	share, seconds, climb, temperature, wind, altitude, unpaved, extraHR float64
}

func (r *runner) between(low, high float64) float64 { return low + (high-low)*r.Float64() }

func (r *runner) easy() outing {
	return outing{
		share: 0.77 * (1 + r.paceSD*r.NormFloat64()), seconds: r.easyS * math.Exp(0.15*r.NormFloat64()),
		climb: r.climb * math.Exp(0.35*r.NormFloat64()), temperature: r.warmth + 3*r.NormFloat64(),
		wind: math.Abs(1.2 * r.NormFloat64()), altitude: r.between(100, 200), unpaved: r.between(0, 30),
	}
}

func (r *runner) run(date domain.Date, o outing) metric.Observed {
	hill := 1 + o.climb*0.002
	hr := r.rest + (r.thresholdHR-r.rest)*(1.15*o.share*hill-0.15) + 0.5*max(0, o.temperature-15) + o.extraHR + r.hrSD*r.NormFloat64()
	metres := o.share * r.threshold * o.seconds
	a := domain.Activity{ID: strconv.Itoa(int(date)), Date: date, Summary: domain.Summary{
		Start: date.Time(time.UTC), Sport: domain.Run, TimerS: some(o.seconds), DistanceM: some(metres),
		AscentM: some(o.climb * metres / 1000), AvgHR: some(hr),
	}}
	f := metric.Analyze(&a, nil, nil, clean.Prepare(&a, nil))
	f.HillFactor, f.GradeAdjustedSpeed, f.MeanAltitudeM = some(hill), f.GradeAdjustedSpeed.Times(hill), some(o.altitude)
	r.in.Conditions[a.ID] = insight.Conditions{
		TemperatureC: some(o.temperature), DewPointC: some(o.temperature - 7), HeadwindMS: some(o.wind), UnpavedPct: some(o.unpaved),
	}
	return metric.Observed{Activity: a, Facts: f, Scores: metric.Score(&a, &f, r.in.Thresholds, "")}
}

// simulate returns 6 to 16 weeks that end in an easy run with one cause planted, or none.
func simulate(seed uint64, cause insight.FactorName) insight.Input {
	r := &runner{Rand: rand.New(rand.NewPCG(seed, 99))}
	r.rest, r.thresholdHR, r.threshold = r.between(42, 65), r.between(155, 182), r.between(2.9, 4.8)
	r.easyS, r.climb, r.sleepS = r.between(2000, 3600), r.between(2, 12), r.between(6.8, 8.2)*3600
	r.hrv, r.warmth = r.between(35, 100), r.between(5, 18)
	r.paceSD, r.hrSD, r.sleepSD = r.between(0.015, 0.035), r.between(1.5, 4), r.between(0.3, 0.75)*3600
	r.hrvSD, r.restSD = r.between(0.06, 0.14), r.between(1, 2.5)
	r.in = insight.Input{Conditions: map[string]insight.Conditions{}, Thresholds: domain.InForce{
		domain.RestingHR: {Value: r.rest}, domain.ThresholdHR: {Value: r.thresholdHR}, domain.ThresholdSpeed: {Value: r.threshold},
	}}
	often, state := r.between(0.4, 0.8), 0.0
	for back := 42 + r.IntN(70); back >= 0; back-- {
		date := today.AddDays(-back)
		state = 0.4*state + 0.92*r.NormFloat64()
		r.in.Days = append(r.in.Days, domain.Day{Date: date, Values: map[domain.DailyKey]float64{
			domain.DailySleep:     r.sleepS + r.sleepSD*r.NormFloat64(),
			domain.DailyHRV:       r.hrv * math.Exp(r.hrvSD*(0.6*state+0.8*r.NormFloat64())),
			domain.DailyRestingHR: math.Round(r.rest + r.restSD*(-0.6*state+0.8*r.NormFloat64())),
		}})
		o := r.easy()
		switch {
		case back == 0:
			continue
		case cause == insight.Fatigue && back <= 6:
			o.seconds, o.share = o.seconds*1.7, o.share*1.08
		case date.Weekday() == time.Sunday:
			o.seconds *= 1.8
		case date.Weekday() == time.Thursday:
			o.share *= 1.2
		case r.Float64() > often:
			continue
		}
		r.in.Past = append(r.in.Past, r.run(date, o))
	}
	o := r.easy()
	r.plant(cause, &o, r.in.Days[len(r.in.Days)-1].Values)
	r.in.Subject = r.run(today, o)
	return r.in
}

func (r *runner) plant(cause insight.FactorName, o *outing, night map[domain.DailyKey]float64) {
	switch cause {
	case insight.Pace:
		o.share = 0.77 * r.between(1.12, 1.2)
	case insight.Hills:
		o.climb, o.share = r.climb+r.between(18, 35), o.share*0.96
	case insight.Duration:
		o.seconds = r.easyS * r.between(2.5, 3.2)
	case insight.Heat:
		o.temperature = r.between(28, 34)
	case insight.Wind:
		o.wind, o.extraHR = r.between(5, 8), 5
	case insight.Altitude:
		o.altitude, o.extraHR = r.between(1500, 2400), 8
	case insight.Surface:
		o.unpaved, o.extraHR = r.between(80, 100), 3
	case insight.Fatigue:
		o.extraHR = 5
		night[domain.DailyRestingHR] += 3
		night[domain.DailyHRV] *= 0.87
	case insight.Sleep:
		night[domain.DailySleep], o.extraHR = r.sleepS-r.between(2.2, 3.5)*3600, 3
		night[domain.DailyHRV] *= 0.92
	case insight.HRV:
		night[domain.DailyHRV], o.extraHR = r.hrv*r.between(0.55, 0.7), 4
	case insight.RestingHR:
		night[domain.DailyRestingHR], o.extraHR = r.rest+r.between(7, 11), 4
	case insight.Stress:
		r.in.Diary.Stress, o.extraHR = some(5), 3
	case insight.Illness:
		r.in.Diary.Ill, o.extraHR = new(true), 9
		night[domain.DailyRestingHR] += 9
	}
}
