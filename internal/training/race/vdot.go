// Package race turns one running performance into others: equivalent race
// times and training paces, by the VDOT of Daniels and Gilbert (Oxygen Power, 1979).
package race

import "math"

// VDOT is a performance score. The published tables cover 30 to 85.
type VDOT float64

// The oxygen cost of running is a parabola in the speed, in m/min.
const (
	costAtRest    = -4.60
	costLinear    = 0.182258
	costQuadratic = 0.000104
)

// vmaTestS is the length of the test that defines VMA, the maximal aerobic speed.
const vmaTestS = 6 * 60

// FromResult scores a race, or another effort that was all out.
func FromResult(distanceM, timeS float64) VDOT {
	return VDOT(oxygenCost(distanceM/timeS) / sustainableShare(timeS))
}

// FromVMA scores a maximal aerobic speed, in m/s, as a six-minute race.
func FromVMA(speed float64) VDOT { return FromResult(speed*vmaTestS, vmaTestS) }

// FromThresholdSpeed scores a threshold speed in m/s.
func FromThresholdSpeed(speed float64) VDOT { return VDOT(oxygenCost(speed) / thresholdShare) }

// VMA returns the speed that can be held for six minutes, in m/s.
func (v VDOT) VMA() float64 { return v.SpeedAt(sustainableShare(vmaTestS)) }

// ThresholdSpeed returns the speed of Daniels' threshold pace, in m/s.
func (v VDOT) ThresholdSpeed() float64 { return v.SpeedAt(thresholdShare) }

// SpeedAt returns the speed, in m/s, that costs a share of the score.
func (v VDOT) SpeedAt(share float64) float64 {
	discriminant := costLinear*costLinear + 4*costQuadratic*(float64(v)*share-costAtRest)
	return (math.Sqrt(discriminant) - costLinear) / (2 * costQuadratic) / 60
}

// RaceTime returns the equivalent time over a distance, in seconds.
func (v VDOT) RaceTime(distanceM float64) float64 {
	const (
		fastest, slowest = 15.0, 0.2 // m/s
		precisionS       = 0.001
	)
	short, long := distanceM/fastest, distanceM/slowest
	for long-short > precisionS {
		if middle := (short + long) / 2; FromResult(distanceM, middle) > v {
			short = middle
		} else {
			long = middle
		}
	}
	return (short + long) / 2
}

// oxygenCost is in ml/kg/min, for a speed in m/s.
func oxygenCost(speed float64) float64 {
	perMinute := speed * 60
	return costAtRest + costLinear*perMinute + costQuadratic*perMinute*perMinute
}

// sustainableShare is the share of the score that a race of some length uses.
func sustainableShare(timeS float64) float64 {
	minutes := timeS / 60
	return 0.8 + 0.1894393*math.Exp(-0.012778*minutes) + 0.2989558*math.Exp(-0.1932605*minutes)
}
