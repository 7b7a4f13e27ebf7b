package clean

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// The bounds are the shore of the Dead Sea and the top of Everest.
var altitudePhysiology = physiology{least: -450, most: 8900, step: 15, perSecond: 3, spikeS: 30}

// smoothReachesS are how far to each side of a sample its altitude is averaged.
var smoothReachesS = [...]float64{7, 30, 75}

const (
	// Hills survive a wider mean and noise does not. So the next wider one is taken
	// while it cuts the ascent by over noiseFactor and that is above quietClimb m/s.
	noiseFactor = 1.5
	quietClimb  = 0.015
	// leastReaches is how many times its reach an activity must last for that.
	leastReaches = 10
	// fastestClimb is the most that anyone gains on foot for 40 m, in m/s.
	fastestClimb = 0.8
	// hysteresisM is the least rise or fall that counts.
	hysteresisM = 3
	// gradeReachM is half the run over which a grade is taken.
	gradeReachM = 20
	// MaxGrade is the limit of Minetti's measurements, up and down.
	MaxGrade = 0.45
)

func (t *Track) cleanAltitude(s *domain.Streams) {
	if t.Len() == 0 || t.Sport == domain.Swim {
		return
	}
	raw := s.Columns[domain.Altitude]
	if !slices.ContainsFunc(raw, func(m float64) bool { return math.Abs(m) > 0 }) {
		return
	}
	rough, _ := t.despike(raw, altitudePhysiology)
	if rough == nil {
		return
	}
	t.fillHoles(rough, math.Inf(1))
	t.AltitudeM = t.smoothed(rough, smoothReachesS[0])
	ascent, _ := t.climb(t.AltitudeM, 0, t.Len()-1)
	for _, reachS := range smoothReachesS[1:] {
		if ascent <= quietClimb*t.TimerS || t.TimerS < leastReaches*reachS {
			return
		}
		wider := t.smoothed(rough, reachS)
		widerAscent, _ := t.climb(wider, 0, t.Len()-1)
		if ascent <= noiseFactor*widerAscent {
			return
		}
		t.AltitudeM, ascent = wider, widerAscent
	}
}

func (t *Track) smoothed(rough []float64, reachS float64) []float64 {
	smooth := make([]float64, t.Len())
	from, to, sum := 0, 0, 0.0
	for i, now := range t.TimeS {
		for ; to < t.Len() && t.TimeS[to] <= now+reachS; to++ {
			sum += rough[to]
		}
		for ; t.TimeS[from] < now-reachS; from++ {
			sum -= rough[from]
		}
		smooth[i] = sum / float64(to-from)
	}
	return smooth
}

// findGrade takes the slope over some 40 m, never across a pause. The cost of a
// slope is convex, so noise over a shorter run would pass for hills.
func (t *Track) findGrade() {
	if t.AltitudeM == nil || t.DistanceM == nil {
		return
	}
	t.Grade = make([]float64, t.Len())
	from, to := 0, 0
	for i := 1; i < t.Len(); i++ {
		if t.pausedBefore(i) {
			from = i
		}
		middle := (t.DistanceM[i-1] + t.DistanceM[i]) / 2
		for from+1 < i && middle-t.DistanceM[from+1] >= gradeReachM {
			from++
		}
		for to = max(to, i); to+1 < t.Len() && t.DistanceM[to]-middle < gradeReachM && !t.pausedBefore(to+1); {
			to++
		}
		if run := t.DistanceM[to] - t.DistanceM[from]; run >= gradeReachM {
			t.Grade[i] = max(-MaxGrade, min(MaxGrade, (t.AltitudeM[to]-t.AltitudeM[from])/run))
			if t.Sport.OnFoot() && t.Grade[i]*t.Speed[i] > fastestClimb {
				t.Grade[i] = fastestClimb / t.Speed[i] // a bridge or tunnel in a map's heights
			}
		}
	}
}

// Climb returns the ascent and descent between two samples. A rise or fall
// counts in full once it passes 3 m; height gained during a pause does not.
func (t *Track) Climb(from, to int) (ascentM, descentM domain.Opt) {
	if t.AltitudeM == nil {
		return ascentM, descentM
	}
	up, down := t.climb(t.AltitudeM, from, to)
	return domain.Some(up), domain.Some(down)
}

func (t *Track) climb(altitudeM []float64, from, to int) (up, down float64) {
	var direction, pending float64
	for i := from + 1; i <= to; i++ {
		if t.pausedBefore(i) {
			continue
		}
		pending += altitudeM[i] - altitudeM[i-1]
		if pending*direction <= 0 && math.Abs(pending) < hysteresisM {
			continue
		}
		if pending > 0 {
			up += pending
		} else {
			down -= pending
		}
		direction, pending = math.Copysign(1, pending), 0
	}
	return up, down
}
