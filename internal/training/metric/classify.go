package metric

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

const (
	leastClassifiedS = 5 * 60
	longRunS         = 90 * 60
	longRideS        = 150 * 60
	longestRecoveryS = 45 * 60
	// recoveryOfThresholdHR is the highest mean heart rate of a recovery outing.
	recoveryOfThresholdHR = 0.75
	// A tempo has tempoS, and tempoShare of its time, near threshold.
	tempoS     = 15 * 60
	tempoShare = 0.25
	// easyPaceShare of the time at an easy pace rules a tempo out.
	easyPaceShare = 0.75
	// Without zones, these shares of threshold begin a steady and a tempo effort.
	steadyIntensity = 0.88
	tempoIntensity  = 0.94
	// hardRepetition is the share of threshold output that sets intervals apart
	// from running with walking breaks.
	hardRepetition = 0.9

	// riegelExponent says how time grows with distance in races.
	riegelExponent = 1.06
	// A race is within raceDistanceShare of a race distance, at raceSpeedShare
	// of what the threshold predicts, with hardly a stop.
	raceDistanceShare = 0.025
	raceSpeedShare    = 0.97
	raceMovingShare   = 0.98
)

var raceDistancesM = [...]float64{5000, 10000, 15000, 10 * domain.MetresPerMile, 20000, domain.HalfMarathonM, domain.MarathonM}

// ofHourSpeed returns the speed that can be held for a time, as a share of
// that for an hour, by Riegel's formula.
func ofHourSpeed(seconds float64) float64 { return math.Pow(seconds/3600, 1/riegelExponent-1) }

// classify names the kind of a run or ride against the athlete's thresholds.
// It never reads the title, nor the activity's own peak.
func (in *scoring) classify(s *Scores) domain.Kind {
	movingS := in.hours * 3600
	if (in.a.Sport != domain.Run && in.a.Sport != domain.Ride) || movingS < leastClassifiedS || !s.Load.Known() {
		return ""
	}
	anchor, longS := domain.ThresholdSpeed, float64(longRunS)
	if in.a.Sport == domain.Ride {
		anchor, longS = domain.FTP, longRideS
	}
	hrShare, hasHR := domain.Positive(in.f.MeanHR(in.a).Or(0) / in.t.Value(domain.ThresholdHR).Or(0)).Get()
	tempo, steady := s.Intensity.Or(0) >= tempoIntensity, s.Intensity.Or(0) >= steadyIntensity
	if e := s.Effort; e.TotalS() > 0 {
		tempo, steady = e.HardS >= min(tempoS, movingS/2) && e.HardS >= tempoShare*e.TotalS(), e.EasyS < e.TotalS()/2
	}
	// Heat or a bad night lifts the heart rate of an easy pace; that makes no tempo.
	if byPace := fold(s.PaceZones.Seconds); tempo && s.LoadMethod == LoadByPace && byPace.EasyS > easyPaceShare*byPace.TotalS() {
		tempo, steady = false, true
	}
	switch {
	case in.f.RepetitionOutput().Or(-1) >= hardRepetition*in.t.Value(anchor).Or(0):
		return domain.KindIntervals
	case in.looksLikeRace(hrShare, hasHR):
		return domain.KindRace
	case movingS >= longS:
		return domain.KindLong
	case tempo:
		return domain.KindTempo
	case steady:
		return domain.KindSteady
	case hasHR && hrShare < recoveryOfThresholdHR && movingS <= longestRecoveryS:
		return domain.KindRecovery
	default:
		return domain.KindEasy
	}
}

// looksLikeRace needs a race distance at about the athlete's limit. An
// estimated threshold pace may rest on this very run, so heart rate must agree.
func (in *scoring) looksLikeRace(hrShare float64, hasHR bool) bool {
	a, seconds := in.a, in.hours*3600
	raceDistance := slices.ContainsFunc(raceDistancesM[:], func(m float64) bool {
		return math.Abs(a.DistanceM.Or(0)/m-1) <= raceDistanceShare
	})
	if a.Sport != domain.Run || a.SubSport.Indoors() || !raceDistance || seconds < raceMovingShare*a.ElapsedS.Or(0) {
		return false
	}
	limit := ofHourSpeed(seconds)
	if in.f.GradeAdjustedSpeed.Or(0) < raceSpeedShare*limit*in.t.Value(domain.ThresholdSpeed).Or(math.Inf(1)) {
		return false
	}
	if hasHR {
		return hrShare >= raceSpeedShare*min(limit, 1)
	}
	return !in.t.Estimated(domain.ThresholdSpeed)
}

// RepetitionOutput returns the mean output of the repetitions, by time.
func (f *Facts) RepetitionOutput() domain.Opt {
	var total weighted
	for _, r := range f.Repetitions {
		total.total += r.Output * r.TimerS
		total.seconds += r.TimerS
	}
	return total.mean()
}
