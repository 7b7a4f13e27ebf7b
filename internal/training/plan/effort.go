package plan

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// zone is one of Daniels' intensities.
type zone int

const (
	zoneEasy zone = iota
	zoneMarathon
	zoneThreshold
	zoneInterval
	zoneRepetition
	zones
)

// zoneFloors are the shares of threshold speed at which the zones above easy
// begin: halfway between Daniels' paces.
var zoneFloors = []float64{0.905, 0.965, 1.045, 1.17}

// work is how much of a workout lies in one zone.
type work struct{ timeS, distanceM, longestS float64 }

// effort is a workout's work by zone. Strides count as easy.
type effort [zones]work

func (e effort) fastS() (total float64) {
	for _, w := range e[zoneMarathon:] {
		total += w.timeS
	}
	return total
}

// isQuality takes two minutes of fast running for more than a flourish.
func (e effort) isQuality() bool { return e.fastS() >= 2*minute }

func (a *Athlete) effortOf(w domain.Workout) (e effort) {
	const longestStrideS, mostStrides, longestBareM = 35, 12, 2 * km
	strides, repeats := 0, slices.ContainsFunc(w.Steps, func(s domain.Step) bool { return s.IsRepeat() && len(s.Steps) > 1 || s.Repeat > 3 })
	raceIntensity := a.slowestRacePace(w)
	for step, estimate := range workout.Estimates(w, a.inForce(w.Sport)) {
		z := zoneEasy
		if step.Effort == domain.EffortStrides && estimate.TimeS <= longestStrideS && strides < mostStrides {
			strides++
		} else if step.Kind == domain.StepWork {
			intensity, known := estimate.Intensity.Get()
			if bare := step.Effort == "" && step.Target.IsZero(); bare && repeats && w.Sport == domain.Run && step.DistanceM > 0 && step.DistanceM <= longestBareM {
				intensity = 1 // nobody means "10x400m" to be easy
			} else if !known {
				intensity = a.guessIntensity(step)
			}
			at, _ := slices.BinarySearch(zoneFloors, intensity)
			if z = zone(at); step.Effort == domain.EffortSteady && step.Target.IsZero() {
				z = zoneThreshold // by feel, it drifts up to that
			} else if intensity >= raceIntensity {
				z = max(z, zoneMarathon)
			}
		}
		if step.UntilLap() && z != zoneEasy {
			estimate.TimeS = 2 * minute
		}
		e[z] = work{e[z].timeS + estimate.TimeS, e[z].distanceM + estimate.DistanceM, max(e[z].longestS, estimate.TimeS)}
	}
	return e
}

// slowestRacePace returns the lowest intensity that a workout calls race pace.
// A marathon pace slowed for a modest volume is below its zone, yet is not easy.
func (a *Athlete) slowestRacePace(w domain.Workout) float64 {
	const easyFromS = 60
	slowest := math.Inf(1)
	for step := range w.Unrolled() {
		if t := step.Target; t.Type == domain.RacePace && t.Low <= domain.MarathonM && t.OffsetS < easyFromS {
			for _, estimate := range workout.Estimates(running(step), a.inForce(w.Sport)) {
				slowest = min(slowest, estimate.Intensity.Or(slowest))
			}
		}
	}
	return slowest
}

// guessIntensity places a target whose threshold is unknown. In doubt it is fast.
func (a *Athlete) guessIntensity(step domain.Step) float64 {
	const easy, fast, joggerSpeed = 0.8, 1.0, 2.9
	easyUpTo := map[domain.TargetType]float64{
		domain.TargetHR: 155, domain.TargetPower: 200, domain.PercentVMA: 75, domain.PercentThresholdPace: 90, domain.PercentCSS: 90,
		domain.PercentFTP: 80, domain.PercentMaxHR: 80, domain.PercentThresholdHR: 89, domain.PercentHRReserve: 75,
		domain.Zone: 2, domain.ZoneHR: 2, domain.ZonePower: 2, domain.ZonePace: 2,
	}
	switch target := step.Target; {
	case target.Type == domain.TargetPace:
		return easy * km / target.Middle() / a.usualSpeed().Or(joggerSpeed)
	case target.Middle() <= easyUpTo[target.Type]:
		return easy
	default:
		return fast
	}
}

// longRunS is the time from which any run is a long one.
const longRunS = 90 * minute

// Read makes a session of anybody's workout: its totals and kind come from its
// steps. The race is the plan's, if there is one.
func (a *Athlete) Read(entry domain.Entry, goal domain.Goal) Session {
	const nearly, namedLongS, longRideS = 0.1, 45 * minute, 150 * minute
	s := a.measured(Session{Entry: entry})
	e, sport := a.effortOf(entry.Workout), entry.Workout.Sport
	isRace := slices.ContainsFunc(a.races(goal), func(g domain.Goal) bool {
		return g.Date == s.Date && s.DistanceM >= g.DistanceM.Or(0)*(1-nearly)
	})
	namedLong := slices.ContainsFunc(strings.Fields(locale.Fold(entry.Name)), func(word string) bool {
		return slices.Contains([]string{"long", "longue", "langer", "larga"}, word)
	})
	switch {
	case sport == domain.Strength:
		s.Kind = Strength
	case sport == domain.Mobility || sport == domain.Yoga:
		s.Kind = Mobility
	case s.IsRun() && isRace:
		s.Kind = Race
	case s.IsRun() && (s.TimeS >= longRunS || (namedLong && s.TimeS >= namedLongS)) && e.fastS() == e[zoneMarathon].timeS:
		s.Kind = Long
	case e.isQuality() || sport == domain.HIIT:
		s.Kind = fastKind(entry.Workout, e)
	case !s.IsRun() && s.TimeS >= longRideS:
		s.Kind = Long
	case !s.IsRun():
		s.Kind = Cross
	case s.TimeS >= longRunS:
		s.Kind = Long
	case isWalkRun(entry.Workout):
		s.Kind = WalkRun
	default:
		s.Kind = Easy
	}
	return s
}

func fastKind(w domain.Workout, e effort) Kind {
	const testS = 6 * minute
	switch {
	case hasStep(w, func(s domain.Step) bool { return s.Slope == domain.Uphill }):
		return Hills
	case math.Abs(e.fastS()-testS) < 1 && hasStep(w, func(s domain.Step) bool { return s.TimeS == testS && s.Target.IsZero() }):
		return Test
	case e[zoneInterval].timeS+e[zoneRepetition].timeS > 0:
		return Intervals
	default:
		return Tempo
	}
}

// isWalkRun asks for a tenth of the time to be walked, and an hour at most.
func isWalkRun(w domain.Workout) bool {
	var walkedS, totalS float64
	for step := range w.Unrolled() {
		if step.DistanceM > km {
			return false
		}
		if totalS += step.TimeS; step.Effort == domain.EffortWalk {
			walkedS += step.TimeS
		}
	}
	return walkedS > 0 && walkedS >= totalS/10 && totalS <= 60*minute
}

func hasStep(w domain.Workout, test func(domain.Step) bool) bool {
	for step := range w.Unrolled() {
		if test(step) {
			return true
		}
	}
	return false
}

// zoneLimit is how much of a zone one workout may hold (Daniels): a share of
// the week up to a ceiling, yet always a floor, so that small weeks get some.
type zoneLimit struct{ share, mostM, mostS, floorS, repS float64 }

var zoneLimits = [zones]zoneLimit{
	zoneMarathon:   {share: 0.20, mostM: 29 * km, mostS: 110 * minute, floorS: 15 * minute},
	zoneThreshold:  {share: 0.10, floorS: 15 * minute},
	zoneInterval:   {share: 0.08, mostM: 10 * km, floorS: 10 * minute, repS: 5 * minute},
	zoneRepetition: {share: 0.05, mostM: 8 * km, floorS: 5 * minute, repS: 2 * minute},
}

// excess returns the first zone of which a workout holds too much for its week.
func (e effort) excess(weekM float64) (z zone, limitM float64, found bool) {
	for z := zoneMarathon; z < zones; z++ {
		w, limit := e[z], zoneLimits[z]
		limitM = min(limit.share*weekM, cmp.Or(limit.mostM, weekM))
		if w.timeS > limit.floorS && (w.distanceM > limitM || w.timeS > cmp.Or(limit.mostS, w.timeS)) {
			return z, max(limitM, w.distanceM*limit.floorS/w.timeS), true
		}
	}
	return zoneEasy, 0, false
}

// overlong returns the longest that a repetition may be, if one is longer.
func (e effort) overlong() (limitS float64, found bool) {
	for z, limit := range zoneLimits {
		if limit.repS > 0 && e[z].longestS > limit.repS {
			return limit.repS, true
		}
	}
	return 0, false
}
