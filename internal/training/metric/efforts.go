package metric

import (
	"math"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/clean"
)

// EffortDistancesM are the distances over which a run's best times are kept.
var EffortDistancesM = [...]float64{400, 1000, domain.MetresPerMile, 3000, 5000, 10000, 15000, domain.HalfMarathonM, 30000, domain.MarathonM}

// Effort is the fastest stretch of a run over a distance, in elapsed time.
type Effort struct {
	DistanceM float64 `json:"distance_m"`
	TimeS     float64 `json:"time_s"`
	StartS    float64 `json:"start_s"`
}

// recordSpeed returns a speed in m/s just beyond the world record for a
// distance: 43 s for 400 m, 12:35 for 5 km and 2 hours for the marathon.
func recordSpeed(distanceM float64) float64 {
	const at400, atMile, fade = 9.4, 7.3, 0.065
	if distanceM < 1000 {
		return at400
	}
	return atMile * math.Pow(domain.MetresPerMile/distanceM, fade) * 1.02
}

// bestEfforts leaves out what beats the world record: that was a vehicle.
func bestEfforts(t *clean.Track) []Effort {
	var efforts []Effort
	for _, distanceM := range EffortDistancesM {
		if best, ok := fastest(t.TimeS, t.DistanceM, distanceM); ok && distanceM/best.TimeS <= recordSpeed(distanceM) {
			efforts = append(efforts, best)
		}
	}
	return efforts
}

// fastest finds the least time for a distance. Between samples the speed is
// constant, so the best window has one end on a sample; the other is interpolated.
func fastest(timeS, along []float64, distanceM float64) (best Effort, ok bool) {
	const roundingM = 1e-6 // a run scaled to 10 km holds a 10 km effort
	lengthM := distanceM - roundingM
	if along[len(along)-1]-along[0] < lengthM {
		return best, false
	}
	best = Effort{DistanceM: distanceM, TimeS: math.Inf(1)}
	passing := func(i int, at float64) float64 {
		return timeS[i-1] + (timeS[i]-timeS[i-1])*(at-along[i-1])/(along[i]-along[i-1])
	}
	consider := func(startS, endS float64) {
		if endS-startS < best.TimeS {
			best.StartS, best.TimeS = startS, endS-startS
		}
	}
	from := 0
	for to := 1; to < len(along); to++ {
		for ; along[to]-along[from] >= lengthM; from++ {
			if timeS[to-1]-timeS[from] < best.TimeS {
				consider(timeS[from], passing(to, along[from]+lengthM))
			}
		}
		if from > 0 && timeS[to]-timeS[from] < best.TimeS {
			consider(passing(from, along[to]-lengthM), timeS[to])
		}
	}
	best.StartS, best.TimeS = math.Round(best.StartS), domain.Round(best.TimeS, 1)
	return best, best.TimeS > 0
}
