package workout

import (
	"maps"
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/race"
)

// Resolved is a workout worked out for one athlete on one day.
type Resolved struct {
	// Workout has an absolute range or no target on every step, and no ramp.
	Workout domain.Workout
	// Missing lists the thresholds that some target needed. Its steps have no
	// target, so such a workout must not reach a watch.
	Missing []domain.ThresholdKind
	// Basis lists the thresholds that the targets rest on.
	Basis   []domain.Threshold
	Notices []domain.Finding
}

// Half the width of the range around a single value. A watch nags at any
// reading outside the range, so none may be a point.
const (
	paceMargin    = 0.02
	powerMargin   = 0.04
	hrMarginBpm   = 4
	cadenceMargin = 4
)

// Resolve works the targets out from the thresholds in force.
func Resolve(w domain.Workout, inForce domain.InForce) Resolved {
	r := newResolver(w.Sport, inForce)
	r.Workout = w.Rewrite(r.resolve)
	return r.Resolved
}

type resolver struct {
	Resolved
	sport   domain.Sport
	given   domain.InForce
	inForce domain.InForce // with each threshold that follows from another
}

func newResolver(sport domain.Sport, inForce domain.InForce) *resolver {
	given := domain.InForce{}
	maps.Copy(given, inForce)
	// Riding watts are no measure of running watts.
	if sport != domain.Ride && given[domain.FTP].Sport != sport {
		delete(given, domain.FTP)
	}
	return &resolver{sport: sport, given: given, inForce: metric.Resolve(given)}
}

func (r *resolver) resolve(s domain.Step) []domain.Step {
	const shortestForHR = 3 * 60
	written := s.Target
	s.Target = r.absolute(s)
	if s.Cadence.Low == s.Cadence.High && !s.Cadence.IsZero() {
		s.Cadence = domain.Between(s.Cadence.Low-cadenceMargin, s.Cadence.High+cadenceMargin)
	}
	if s.Target.Type == domain.TargetHR && s.Kind == domain.StepWork && r.roughTime(s) < shortestForHR {
		r.notice(domain.Say("workout.hr_lags"))
	}
	if s.Target.Type == domain.TargetPace && !possiblePace(r.sport, s.Target.High, s.DistanceM+s.TimeS*1000/s.Target.High) {
		r.notice(domain.Say("workout.implausible"))
	}
	if written.Ramp == "" || s.Target.IsZero() {
		s.Target = r.widened(s.Target)
		return []domain.Step{s}
	}
	return r.stairs(s, (written.Ramp == domain.Rising) == (written.Type == domain.TargetPace || s.Target.Type != domain.TargetPace))
}

// roughTime tells a short step from a long one; one that the lap button ends is long.
func (r *resolver) roughTime(s domain.Step) float64 {
	if s.UntilLap() {
		return math.Inf(1)
	}
	return s.TimeS + s.DistanceM/r.thresholdSpeed()
}

// absolute returns a step's target in s/km, bpm or W. Its ends may be equal.
func (r *resolver) absolute(s domain.Step) domain.Target {
	t := s.Target
	switch t.Type {
	case "":
		return r.ofEffort(s)
	case domain.PercentVMA:
		return r.shareOfSpeed(domain.VMA, t)
	case domain.PercentThresholdPace:
		return r.shareOfSpeed(domain.ThresholdSpeed, t)
	case domain.PercentCSS:
		return r.shareOfSpeed(domain.CSS, t)
	case domain.PercentFTP:
		return r.share(domain.TargetPower, domain.FTP, 0, t.Range)
	case domain.PercentMaxHR:
		return r.share(domain.TargetHR, domain.MaxHR, 0, t.Range)
	case domain.PercentThresholdHR:
		return r.share(domain.TargetHR, domain.ThresholdHR, 0, t.Range)
	case domain.PercentHRReserve:
		if resting, ok := r.need(domain.RestingHR); ok {
			return r.share(domain.TargetHR, domain.MaxHR, resting, t.Range)
		}
		return domain.Target{}
	case domain.RacePace:
		if score, ok := r.fitness(true); ok {
			if t.High >= domain.MarathonM && t.OffsetS == 0 {
				r.notice(domain.Say("workout.marathon_pace"))
			}
			return paceBetween(score.RacePace(t.Low)+t.OffsetS, score.RacePace(t.High)+t.OffsetS)
		}
		return domain.Target{}
	case domain.Zone, domain.ZoneHR, domain.ZonePower, domain.ZonePace:
		return r.ofZones(t)
	default:
		return domain.Target{Type: t.Type, Range: t.Range, Unit: t.Unit}
	}
}

// need returns a threshold, and records that it was used or is missing.
func (r *resolver) need(kind domain.ThresholdKind) (float64, bool) {
	threshold, ok := r.inForce[kind]
	switch {
	case !ok && !slices.Contains(r.Missing, kind):
		r.Missing = append(r.Missing, kind)
	case ok && !slices.ContainsFunc(r.Basis, func(t domain.Threshold) bool { return t.Kind == kind }):
		r.Basis = append(r.Basis, threshold)
	}
	return threshold.Value, ok
}

// fitness returns the VDOT that named paces come from.
func (r *resolver) fitness(required bool) (race.VDOT, bool) {
	score, anchor, ok := race.Anchor(r.given)
	if ok {
		r.need(anchor.Kind)
	} else if required {
		r.need(domain.ThresholdSpeed)
	}
	return score, ok
}

func (r *resolver) shareOfSpeed(kind domain.ThresholdKind, t domain.Target) domain.Target {
	speed, ok := r.need(kind)
	if !ok {
		return domain.Target{}
	}
	return paceBetween(1000/(speed*t.Low/100)+t.OffsetS, 1000/(speed*t.High/100)+t.OffsetS)
}

func (r *resolver) share(of domain.TargetType, kind domain.ThresholdKind, floor float64, percent domain.Range) domain.Target {
	value, ok := r.need(kind)
	if !ok {
		return domain.Target{}
	}
	at := func(percent float64) float64 { return math.Round(floor + (value-floor)*percent/100) }
	return domain.Target{Type: of, Range: domain.Between(at(percent.Low), at(percent.High))}
}

func paceBetween(a, b float64) domain.Target {
	return domain.Target{Type: domain.TargetPace, Range: domain.Between(math.Round(a), math.Round(b))}
}

func (r *resolver) widened(t domain.Target) domain.Target {
	if t.IsZero() || t.Low != t.High {
		return t
	}
	margin := map[domain.TargetType]float64{domain.TargetPace: t.Low * paceMargin, domain.TargetPower: t.Low * powerMargin, domain.TargetHR: hrMarginBpm}[t.Type]
	margin = max(1, math.Round(margin))
	t.Range = domain.Between(max(1, math.Round(t.Low-margin)), math.Round(t.High+margin))
	return t
}

// stairCount is the number of steps that a ramp of some seconds becomes.
func stairCount(seconds float64) int {
	const fewest, most, shortestS = 2, 5, 60
	return int(min(most, max(fewest, seconds/shortestS)))
}

// stairs splits a ramp, which watches cannot follow, into steps of equal length.
func (r *resolver) stairs(s domain.Step, rising bool) []domain.Step {
	count := stairCount(r.roughTime(s))
	if r.sport == domain.Swim && s.DistanceM > 0 || s.TimeS+s.DistanceM < float64(count) { // parts would end mid-pool
		s.Target = r.widened(s.Target)
		return []domain.Step{s}
	}
	r.notice(domain.Say("workout.ramp_split"))
	steps := make([]domain.Step, count)
	for i := range steps {
		part := func(whole float64) float64 {
			upTo := func(n int) float64 {
				if n == count {
					return whole
				}
				return math.Round(whole * float64(n) / float64(count))
			}
			return upTo(i+1) - upTo(i)
		}
		level := float64(i) / float64(count-1)
		if !rising {
			level = 1 - level
		}
		value := math.Round(s.Target.Low + level*(s.Target.High-s.Target.Low))
		steps[i] = s
		steps[i].TimeS, steps[i].DistanceM, steps[i].DistanceUnit = part(s.TimeS), part(s.DistanceM), ""
		steps[i].Target = r.widened(domain.Target{Type: s.Target.Type, Range: domain.Between(value, value)})
	}
	return steps
}

func (r *resolver) notice(f domain.Finding) { r.Notices = domain.Also(r.Notices, f) }
