package insight

import (
	"math"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

const (
	// leastHRSpread is how much heart rate varies from day to day at best, in bpm.
	leastHRSpread = 2
	// slopeDoubt is how far an athlete's slope may differ from the line through
	// their resting heart rate, as a share.
	slopeDoubt = 0.35
	// hrAlarm is the chance of calling an ordinary heart rate high, or low.
	hrAlarm = 0.03
)

// HeartRate sets the heart rate against what the athlete's own recent steady
// activities predict for the same grade-adjusted pace or power.
type HeartRate struct {
	Actual, Expected domain.Opt
	High             bool
	// Basis is the number of activities behind Expected.
	Basis   int
	Finding domain.Finding
}

// heartModel is a line through the athlete's usual output and heart rate.
type heartModel struct {
	output, slope, slopeSD float64
	// level is the norm of heart rate at that output; its count is 0 without a model.
	level norm
}

// point returns an activity's output and heart rate: after the warm-up when the
// subject has such a reading, else over the whole, so that like meets like.
func (c *inquiry) point(o *metric.Observed) (metric.Settled, bool) {
	point := o.Facts.Settled
	if c.f.Settled.HR == 0 {
		output := o.Facts.GradeAdjustedSpeed
		if o.Activity.Sport == domain.Ride {
			output = o.Activity.AvgPowerW
		}
		point = metric.Settled{Output: output.Or(0), HR: o.Facts.MeanHR(&o.Activity).Or(0)}
	}
	return point, point.HR > 0 && point.Output > 0 && c.samePlace(o) && !o.Facts.Intervals(&o.Activity)
}

// samePlace keeps a treadmill's pace apart from that of the road.
func (c *inquiry) samePlace(o *metric.Observed) bool {
	return c.a.Sport == domain.Ride || o.Activity.SubSport.Indoors() == c.a.SubSport.Indoors()
}

// fitHeart is a Bayesian regression. Easy runs span too narrow a range of pace
// to fix a slope, so it starts from the line through the resting heart rate and
// moves as far as the data can show.
func (c *inquiry) fitHeart() heartModel {
	var outputs, rates []float64
	for _, peer := range c.peers {
		if point, ok := c.point(peer); ok && peer.Facts.Steady(&peer.Activity) {
			outputs, rates = append(outputs, point.Output), append(rates, point.HR)
		}
	}
	if len(outputs) < leastPeers {
		return heartModel{}
	}
	m := heartModel{output: metric.Median(outputs)}
	prior := max(metric.Median(rates)-c.Thresholds.Value(domain.RestingHR).Or(metric.TypicalRestingHR), 1) / m.output
	levels := make([]float64, len(rates))
	level := func(slope float64) norm {
		for i := range levels {
			levels[i] = rates[i] - slope*(outputs[i]-m.output)
		}
		return normOf(levels, leastHRSpread)
	}
	first := level(prior)
	meanOutput, _ := meanAndSD(outputs)
	evidence, precision := 0.0, 1/(slopeDoubt*prior*slopeDoubt*prior)
	for i, output := range outputs {
		if residual := (levels[i] - first.centre) / first.spread; math.Abs(residual) <= outlierSDs {
			offset := (output - meanOutput) / first.spread
			evidence, precision = evidence+offset*residual, precision+offset*offset
		}
	}
	m.slope, m.slopeSD = max(0, prior+evidence/precision), 1/math.Sqrt(precision)
	m.level = level(m.slope)
	return m
}

func (c *inquiry) heartRate() HeartRate {
	point, ok := c.point(&c.Subject)
	if !ok || c.model.level.count == 0 {
		return c.heartRateAlone()
	}
	offset := point.Output - c.model.output
	expected := c.model.level
	expected.centre += c.model.slope * offset
	expected.spread = math.Hypot(expected.spread, c.model.slopeSD*offset)
	actual, usual := math.Round(point.HR), math.Round(expected.centre)
	h := HeartRate{Actual: domain.Some(actual), Expected: domain.Some(usual), Basis: expected.count}
	code := "explain.hr_usual"
	if surprise := expected.surprise(point.HR); surprise >= deviate(hrAlarm) {
		code, h.High = "explain.hr_high", true
	} else if surprise <= -deviate(hrAlarm) {
		code = "explain.hr_low"
	}
	measure := "explain.flat_pace"
	if c.a.Sport == domain.Ride {
		measure = "explain.power"
	}
	h.Finding = domain.Say(code, domain.Word("measure", measure), domain.Num("value", domain.UnitHeartRate, actual), domain.Num("usual", domain.UnitHeartRate, usual),
		domain.Num("gap", domain.UnitHeartRate, math.Abs(actual-usual)), c.outputArg("output", point.Output), domain.Count("basis", h.Basis))
	return h
}

// heartRateAlone sets the heart rate against the threshold when there is no model.
func (c *inquiry) heartRateAlone() HeartRate {
	mean, ok := c.f.MeanHR(c.a).Get()
	switch threshold, hasThreshold := c.Thresholds.Value(domain.ThresholdHR).Get(); {
	case c.f.HRUnreliable:
		return HeartRate{Finding: domain.Say("explain.hr_unreliable")}
	case !ok:
		return HeartRate{Finding: domain.Say("explain.hr_none")}
	case !hasThreshold:
		return HeartRate{Actual: domain.Some(math.Round(mean))}
	default:
		return HeartRate{Actual: domain.Some(math.Round(mean)), Finding: domain.Say("explain.hr_alone",
			domain.Num("value", domain.UnitHeartRate, mean), domain.Num("share", domain.UnitPercent, 100*mean/threshold),
			domain.Num("threshold", domain.UnitHeartRate, threshold), c.originArg(domain.ThresholdHR))}
	}
}

// outputArg writes a run's speed as a pace and a ride's power as watts.
func (c *inquiry) outputArg(name string, output float64) domain.Arg {
	if c.a.Sport == domain.Ride {
		return domain.Num(name, domain.UnitPower, output)
	}
	return domain.Num(name, domain.UnitPace, 1000/output)
}

// originArg names a threshold, and says so when it is an estimate.
func (c *inquiry) originArg(kind domain.ThresholdKind) domain.Arg {
	if c.Thresholds.Estimated(kind) {
		return domain.Word("anchor", "explain.estimated_threshold")
	}
	return domain.Word("anchor", "explain.threshold")
}
