package metric

import (
	"math"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Heart is what Banister's training impulse needs to know of an athlete.
type Heart struct {
	RestingHR, MaxHR float64
	Sex              domain.Sex
}

// TRIMP returns Banister's training impulse for a time at one heart rate.
func (h Heart) TRIMP(hr, seconds float64) float64 {
	a, b := 0.725215, 1.795 // Runalyze's compromise when the sex is not stated
	switch h.Sex {
	case domain.Male:
		a, b = 0.64, 1.92
	case domain.Female:
		a, b = 0.86, 1.67
	}
	reserve := max(0, min(1, (hr-h.RestingHR)/(h.MaxHR-h.RestingHR)))
	return seconds / 60 * reserve * a * math.Exp(b*reserve)
}

// heartOf returns the athlete's heart, if the thresholds describe one.
func heartOf(t domain.InForce, sex domain.Sex) (h Heart, ok bool) {
	h = Heart{RestingHR: t.Value(domain.RestingHR).Or(TypicalRestingHR), MaxHR: t.Value(domain.MaxHR).Or(0), Sex: sex}
	return h, h.MaxHR > h.RestingHR
}

// leastTRIMPCoverage is the share of the time whose heart rate may stand for all.
const leastTRIMPCoverage = 0.5

// activityTRIMP sums over the samples, since the curve is convex and the mean
// would under-count intervals. The mean serves where the samples say too little.
func (h Heart) activityTRIMP(a *domain.Activity, f *Facts) domain.Opt {
	timerS, sampledS := a.TimerS.Else(MovingS(a)).Or(0), f.HRTime.TotalS()
	if sampledS > 0 && sampledS >= leastTRIMPCoverage*timerS {
		var total float64
		for hr, seconds := range f.HRTime.All() {
			total += h.TRIMP(hr, seconds)
		}
		return domain.Some(total * domain.Positive(timerS/sampledS).Or(1))
	}
	if hr, ok := f.MeanHR(a).Get(); ok && timerS > 0 {
		return domain.Some(h.TRIMP(hr, timerS))
	}
	return domain.Opt{}
}
