package race

import (
	"math"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Result is an all-out effort.
type Result struct{ DistanceM, TimeS float64 }

// The distances that VDOT's tables cover, with a little room.
const (
	ShortestScoredM = 1000
	LongestScoredM  = 43_000
)

// Check refuses a result that nobody has run.
func (r Result) Check() error {
	if r.TimeS <= 0 || r.DistanceM <= 0 || r.DistanceM/r.TimeS > domain.Run.TopSpeed(r.DistanceM) {
		return domain.Errorf(domain.Invalid, "That result is impossible: it is faster than the world record. Check the distance, and write hours as h:mm:ss.")
	}
	return nil
}

// Scorable reports whether a VDOT can be taken from the result: it is within
// the tables' distances and was run, not walked.
func (r Result) Scorable() bool {
	const slowestSpeed = 1.4 // m/s
	return r.DistanceM >= ShortestScoredM && r.DistanceM <= LongestScoredM && r.DistanceM/r.TimeS >= slowestSpeed
}

// Score returns the result's VDOT.
func (r Result) Score() VDOT { return FromResult(r.DistanceM, r.TimeS) }

// Riegel scales the result to a distance (Riegel 1981; his exponent is 1.06).
func (r Result) Riegel(distanceM, exponent float64) float64 {
	return r.TimeS * math.Pow(distanceM/r.DistanceM, exponent)
}

// Cameron scales the result to a distance by Cameron's fit to world-class times.
func (r Result) Cameron(distanceM float64) float64 {
	f := func(m float64) float64 { return 13.49681 - 0.000030363*m + 835.7114/math.Pow(m, 0.7905) }
	return r.TimeS * distanceM / r.DistanceM * f(r.DistanceM) / f(distanceM)
}

// MarathonS returns the marathon time that goes with a shorter result and a
// typical week's distance (model 1 of Vickers and Vertosick 2016). It is never
// faster than VDOT, and a marathon needs no correcting.
func (r Result) MarathonS(weeklyM float64) float64 {
	speed := 0.16018617 + 0.83076202*domain.MarathonM/r.Riegel(domain.MarathonM, 1.07) + 0.06423826*weeklyM/domain.MetresPerMile/10
	plain := r.Score().RaceTime(domain.MarathonM)
	return plain + max(domain.MarathonM/speed-plain, 0)*(1-beyondHalf(r.DistanceM))
}

// beyondHalf runs from 0 at the half marathon to 1 at the marathon.
func beyondHalf(distanceM float64) float64 { return min(max(distanceM/domain.HalfMarathonM-1, 0), 1) }

// Prediction is a time with the range that holds about 80% of outcomes.
type Prediction struct {
	TimeS float64
	domain.Range
}

// The range, as shares of the time. The marathon's two were chosen to hold 80%
// of 422 runners of Vickers and Vertosick's survey. The others are Pacer's own
// choice and were not tested against results.
const (
	baseSpread        = 0.02
	spreadPerDoubling = 0.012
	estimateSpread    = 0.03
	ultraExponent     = 1.15
)

var (
	marathonRange         = domain.Range{Low: -0.08, High: 0.11}
	marathonRangeNoVolume = domain.Range{Low: -0.01, High: 0.20}
)

// Predict returns the time over a distance: by VDOT up to the half marathon,
// and by weekly volume, where that is known, towards the marathon.
func Predict(f Fitness, distanceM float64, weeklyM domain.Opt, c Conditions) Prediction {
	scored := min(distanceM, domain.MarathonM)
	timeS := f.Score().RaceTime(scored)
	spread := baseSpread + spreadPerDoubling*math.Abs(math.Log2(scored/f.DistanceM))
	// The volume's part grows from the half to the marathon, less what the result already showed.
	far, farRange := max(beyondHalf(scored)-beyondHalf(f.DistanceM), 0), marathonRangeNoVolume
	if weekly, known := weeklyM.Get(); known && far > 0 {
		timeS *= math.Pow(f.MarathonS(weekly)/f.Score().RaceTime(domain.MarathonM), far/(1-beyondHalf(f.DistanceM)))
		farRange = marathonRange
	}
	low, high := -spread*(1-far)+farRange.Low*far, spread*(1-far)+farRange.High*far
	if f.Estimated {
		low, high = low-estimateSpread, high+estimateSpread
	}
	if distanceM > domain.MarathonM {
		timeS = Result{domain.MarathonM, timeS}.Riegel(distanceM, ultraExponent)
		high += math.Log2(distanceM/domain.MarathonM) * marathonRange.High
	}
	slowing := c.Slowing(f.Score(), scored)
	return Prediction{TimeS: timeS * slowing.Middle(), Range: domain.Between(timeS*(1+low)*slowing.Low, timeS*(1+high)*slowing.High)}
}
