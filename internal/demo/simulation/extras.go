package simulation

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// The newer watch has told more of the last extraDays, and keeps curves for curveDays.
const (
	extraDays = 182
	curveDays = 28
	hourS     = 3600
)

// addExtras gives the last days what a recent watch, a scale and a cuff add.
// All follows from the days as they are, with randomness of its own.
func (a *Athlete) addExtras(seed uint64, now time.Time) {
	var fitness, fatigue float64
	for i := range a.Days {
		day, load := &a.Days[i], 0.0
		for _, outing := range day.Outings {
			load += outing.load()
		}
		if left := len(a.Days) - i; left <= extraDays && len(day.Wellness) > 0 {
			e := extras{Day: day, random: rand.New(rand.NewPCG(seed, uint64(day.Date))), zone: now.Location(), fitness: fitness, fatigue: fatigue, load: load}
			e.night()
			e.scores()
			if day.Wellness[domain.DailySteps] > 0 { // the day is over
				e.daytime()
			}
			if left <= curveDays {
				a.Curves = append(a.Curves, e.curves(now)...)
			}
		}
		fitness, fatigue = fitness+(load-fitness)/42, fatigue+(load-fatigue)/7
	}
}

type extras struct {
	*Day
	random                 *rand.Rand
	zone                   *time.Location
	fitness, fatigue, load float64
}

// set stores a value with some noise, within what the registry allows.
func (e extras) set(key domain.DailyKey, value, noise float64) float64 {
	registered, _ := key.Metric()
	e.Wellness[key] = min(max(domain.Round(value+noise*e.random.NormFloat64(), registered.Decimals), registered.Min), registered.Max)
	return e.Wellness[key]
}

func (e extras) night() {
	asleep, wake := e.Wellness[domain.DailySleep], 5.9*hourS
	if weekday := e.Date.Weekday(); weekday == time.Saturday || weekday == time.Sunday {
		wake = 7.2 * hourS
	}
	deep, rem := e.set(domain.DailyDeepSleep, 0.2*asleep, 500), e.set(domain.DailyREMSleep, 0.22*asleep, 600)
	e.set(domain.DailyLightSleep, asleep-deep-rem, 0)
	awake := e.set(domain.DailyAwake, 900, 300)
	wake = e.set(domain.DailyWakeTime, wake-600*e.random.Float64(), 0)
	e.set(domain.DailyBedtime, wake-asleep-awake, 0)
	e.set(domain.DailySleepHR, e.Wellness[domain.DailyRestingHR]+4, 0.7)
	e.set(domain.DailySleepRespiration, 9+0.1*e.Wellness[domain.DailyRestingHR], 0.2)
	e.set(domain.DailySleepSpO2, 96, 0.6)
}

func (e extras) scores() {
	w := e.Wellness
	factors := e.set(domain.DailyReadinessSleep, w[domain.DailySleepScore], 2) + e.set(domain.DailyReadinessSleepHistory, 40+w[domain.DailySleepScore]/2, 3) +
		e.set(domain.DailyReadinessRecovery, 125-e.fatigue, 4) + e.set(domain.DailyReadinessLoad, 85+e.fitness-e.fatigue, 3) +
		e.set(domain.DailyReadinessHRV, 1.3*w[domain.DailyHRV], 3) + e.set(domain.DailyReadinessStress, 20+0.7*w[domain.DailyBodyBatteryMax], 3)
	e.set(domain.DailyReadiness, factors/6-6, 0)
	status := "maintaining"
	switch week := e.Date.DaysSince(0) / 7; {
	case e.Ill:
		status = "strained"
	case e.fatigue < 0.7*e.fitness:
		status = "recovery"
	case week%5 < 3:
		status = "productive"
	}
	w[domain.DailyTrainingStatus] = domain.DailyTrainingStatus.Code(status).Or(0)
	e.set(domain.DailyEnduranceScore, 4200+38*e.fitness, 10)
	e.set(domain.DailyHillScore, 36+0.45*e.fitness, 0)
	e.set(domain.DailyFitnessAge, math.Round(2*(35-0.09*e.fitness))/2, 0)
	e.set(domain.DailyHeatAcclimation, 7*(e.Weather.DewPointC-8), 0)
	if kg, weighed := w[domain.DailyWeight]; weighed {
		fat := e.set(domain.DailyBodyFat, 22+0.6*(kg-weightKg), 0.3)
		e.set(domain.DailyMuscleMass, 0.95*kg*(1-fat/100), 0)
	}
	if e.Date.Weekday() == time.Sunday {
		e.set(domain.DailySystolic, 113, 4)
		e.set(domain.DailyDiastolic, 72, 3)
	}
}

func (e extras) daytime() {
	stress, highest := e.Wellness[domain.DailyStress], e.Wellness[domain.DailyBodyBatteryMax]
	lowest := e.set(domain.DailyBodyBatteryMin, max(5, highest-40-0.2*e.load), 0)
	e.set(domain.DailyBodyBatteryDrained, highest-lowest, 0)
	stressed := e.set(domain.DailyStressHigh, 70*stress, 400) + e.set(domain.DailyStressMedium, 240*stress, 700) + e.set(domain.DailyStressLow, 4*hourS+150*stress, 1200)
	e.set(domain.DailyStressRest, 21*hourS-stressed, 900)
	e.set(domain.DailyModerate, 4+0.3*e.load, 2)
	e.set(domain.DailyVigorous, 0.4*e.load, 0)
	spent := e.set(domain.DailyRestingCalories, 1520, 4) + e.set(domain.DailyActiveCalories, 260+8*e.load, 40)
	e.set(domain.DailyEatenCalories, (spent+1780+8*e.fitness)/2, 140)
}

// curves are the night's and the day's, up to a moment.
func (e extras) curves(now time.Time) (all []domain.Series) {
	const stepS, cycleS = 300, 90 * 60
	w, midnight := e.Wellness, e.Date.Time(e.zone).Unix()
	bed, wake := w[domain.DailyBedtime], w[domain.DailyWakeTime]
	curve := func(key domain.SeriesKey, from, to float64, value func(atS float64) float64) {
		series := domain.Series{Date: e.Date, Metric: key, Source: domain.SourceSimulated}
		for atS := from; atS < to && midnight+int64(atS) <= now.Unix(); atS += stepS {
			series.Points = append(series.Points, domain.SeriesPoint{AtS: midnight + int64(atS), Value: value(atS)})
		}
		all = append(all, series)
	}
	noise := wander{size: 1, steps: 5}
	through := func(atS float64) float64 { return (atS - bed) / (wake - bed) }
	curve(domain.SeriesSleepStage, bed, wake, func(atS float64) float64 {
		const deep, light, rem, awake = 0, 1, 2, 3
		switch phase := math.Mod(atS-bed, cycleS) / cycleS; {
		case phase > 0.2 && phase < 0.65-0.5*through(atS):
			return deep
		case phase > 0.92-0.3*through(atS):
			return rem
		case phase < 0.06 && e.random.IntN(2) == 0:
			return awake
		}
		return light
	})
	curve(domain.SeriesSleepHeartRate, bed, wake, func(atS float64) float64 {
		return math.Round(w[domain.DailySleepHR] - 2.5 + 18*math.Pow(through(atS)-0.65, 2) + noise.next(e.random))
	})
	curve(domain.SeriesSleepHRV, bed, wake, func(atS float64) float64 {
		return math.Round(w[domain.DailyHRV] * (0.85 + 0.3*through(atS) + 0.1*noise.next(e.random)))
	})
	highest := w[domain.DailyBodyBatteryMax]
	curve(domain.SeriesBodyBattery, 0, 24*hourS, func(atS float64) float64 {
		return math.Round(max(5, highest-max(wake-atS, 0)*6/hourS-max(atS-wake, 0)*(40+0.2*e.load)/(17*hourS)))
	})
	curve(domain.SeriesStress, 0, 24*hourS, func(atS float64) float64 {
		level := 100 - highest + 10*math.Sin(math.Pi*(atS-wake)/(17*hourS)) + 10*math.Sin(math.Pi*atS/(24*hourS))
		if atS < wake {
			level = 12
		}
		return math.Round(min(max(level*(1+0.25*noise.next(e.random)), 1), 99))
	})
	return all
}
