// Package metric computes the numbers of training, in two stages. [Analyze]
// reads an activity's samples once and gives the [Facts] that need no
// threshold. [Estimate] works out thresholds from the facts of a history, and
// [Score] turns facts and thresholds into load and zones. So a new threshold
// never reopens a stream. [Registry] describes every metric.
package metric

import (
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/clean"
)

// Raise a version when its stage would give another result; stored values of an
// older one are then computed again.
const (
	FactsVersion  = 1
	ScoresVersion = 1
)

// Observed is an activity with what was derived from it.
type Observed struct {
	Activity domain.Activity
	Facts    Facts
	Scores   Scores
}

// Facts are all that can be said of an activity without a threshold. Speeds are
// in m/s. Where the heart rate is unreliable, nothing here rests on it.
type Facts struct {
	Flags   []domain.Flag    `json:"flags,omitempty"`
	Repairs []domain.Finding `json:"repairs,omitempty"`
	// HRUnreliable rules out the summary's heart rate as well.
	HRUnreliable bool `json:"hr_unreliable,omitempty"`

	HRTime    Histogram `json:"hr_time,omitzero"`    // timer time by bpm
	SpeedTime Histogram `json:"speed_time,omitzero"` // moving time of a run by grade-adjusted speed
	PowerTime Histogram `json:"power_time,omitzero"` // timer time by W

	HRCurve     Curve    `json:"hr_curve,omitempty"`
	SpeedCurve  Curve    `json:"speed_curve,omitempty"` // runs out of doors
	PowerCurve  Curve    `json:"power_curve,omitempty"`
	BestEfforts []Effort `json:"best_efforts,omitempty"`

	// GradeAdjustedSpeed is the mean moving speed of a run on the flat at the
	// same cost; NormalizedSpeed weighs its hard stretches more.
	GradeAdjustedSpeed domain.Opt `json:"grade_adjusted_speed,omitzero"`
	NormalizedSpeed    domain.Opt `json:"normalized_speed,omitzero"`
	// HillFactor is the cost of the run over that of a flat one. It is unknown
	// without altitude, and the two speeds above are then not adjusted.
	HillFactor       domain.Opt `json:"hill_factor,omitzero"`
	NormalizedPowerW domain.Opt `json:"normalized_power_w,omitzero"`
	PowerSource      string     `json:"power_source,omitempty"`

	// Efficiency is output per heartbeat: m/min for a run, W for a ride.
	Efficiency domain.Opt `json:"efficiency,omitzero"`
	Settled    Settled    `json:"settled,omitzero"`
	// VariationPct is how much the output of each minute varies about the mean.
	VariationPct domain.Opt   `json:"variation_pct,omitzero"`
	Repetitions  []Repetition `json:"repetitions,omitempty"`

	DecouplingPct domain.Opt     `json:"decoupling_pct,omitzero"`
	DriftPct      domain.Opt     `json:"drift_pct,omitzero"`
	NoDecoupling  domain.Finding `json:"no_decoupling,omitzero"` // why there is none
	NoDrift       domain.Finding `json:"no_drift,omitzero"`

	Dynamics      Dynamics           `json:"dynamics,omitzero"`
	MeanAltitudeM domain.Opt         `json:"mean_altitude_m,omitzero"`
	TemperatureC  domain.Opt         `json:"temperature_c,omitzero"` // the device's, warmed by the wrist
	Device        domain.DeviceZones `json:"device,omitzero"`
}

// Dynamics are the means of running form.
type Dynamics struct {
	GroundContactMS       domain.Opt `json:"ground_contact_ms,omitzero"`
	ContactBalancePct     domain.Opt `json:"contact_balance_pct,omitzero"`
	VerticalOscillationMM domain.Opt `json:"vertical_oscillation_mm,omitzero"`
	VerticalRatioPct      domain.Opt `json:"vertical_ratio_pct,omitzero"`
	StepLengthMM          domain.Opt `json:"step_length_mm,omitzero"`
	FormPowerW            domain.Opt `json:"form_power_w,omitzero"`
	LegStiffnessKNM       domain.Opt `json:"leg_stiffness_kn_m,omitzero"`
}

// Analyze computes an activity's facts from its cleaned track. Detail and streams may be nil.
func Analyze(a *domain.Activity, d *domain.Detail, s *domain.Streams, t *clean.Track) Facts {
	f := Facts{Flags: t.Flags, Repairs: t.Repairs, HRUnreliable: t.HRUnreliable}
	if d != nil {
		f.Device, f.PowerSource = d.Zones, d.PowerSource
	}
	g := newGrid(t)
	f.readHeartRate(t, g)
	f.readPower(t, g)
	if a.Sport == domain.Run {
		f.readRun(a, t, g)
	}
	f.readSteadiness(a, t, g)
	if t.Len() > 0 {
		f.MeanAltitudeM = t.Mean(t.AltitudeM).Round(0)
		f.TemperatureC = t.Mean(s.Columns[domain.Temperature]).Round(0)
		if a.Sport.OnFoot() {
			f.Dynamics = meanDynamics(t, s)
		}
	}
	return f
}

// MeanHR returns the activity's mean heart rate, if it can be relied on.
func (f *Facts) MeanHR(a *domain.Activity) domain.Opt {
	if f.HRUnreliable {
		return domain.Opt{}
	}
	return a.AvgHR
}

// MovingS returns the best available measure of an activity's working time.
func MovingS(a *domain.Activity) domain.Opt {
	return domain.Positive(a.MovingS.Or(0)).Else(domain.Positive(a.TimerS.Else(a.ElapsedS).Or(0)))
}

// MovingSpeed returns the mean speed in m/s while moving.
func MovingSpeed(a *domain.Activity) domain.Opt {
	return domain.Positive(a.DistanceM.Or(0) / MovingS(a).Or(0))
}

func (f *Facts) readHeartRate(t *clean.Track, g *grid) {
	if g.hr != nil {
		f.HRTime = newHistogram(t.HR, t.WeightS, hrBinBPM)
		f.HRCurve = g.curve(g.hr, 0)
	}
}

func (f *Facts) readPower(t *clean.Track, g *grid) {
	if g.power != nil {
		f.PowerTime = newHistogram(t.PowerW, t.WeightS, powerBinW)
		f.PowerCurve = g.curve(g.power, 0)
		f.NormalizedPowerW = Normalized(g.power).Round(1)
	}
}

func (f *Facts) readRun(a *domain.Activity, t *clean.Track, g *grid) {
	f.GradeAdjustedSpeed = MovingSpeed(a).Round(3)
	f.NormalizedSpeed = f.GradeAdjustedSpeed
	if g.speed == nil {
		return
	}
	adjusted := g.whileMoving(g.adjusted)
	if t.Grade != nil {
		f.HillFactor = domain.Positive(sum(g.adjusted) / sum(g.speed)).Round(4)
	}
	// The summary sets the level, since the samples may cover only a part.
	level := MovingSpeed(a).Times(f.HillFactor.Or(1)).Else(mean(adjusted))
	f.GradeAdjustedSpeed = level.Round(3)
	f.NormalizedSpeed = level.Times(domain.Positive(Normalized(adjusted).Or(0) / mean(adjusted).Or(0)).Or(1)).Round(3)
	f.SpeedTime = newHistogram(adjusted, nil, speedBin)
	if measuredGround(a, t) {
		f.SpeedCurve = g.curve(g.speed, 2)
		f.BestEfforts = bestEfforts(t)
	}
}

// measuredGround reports whether the distance is sure enough for a personal
// best. Without positions it is a treadmill's or a stride sensor's guess.
func measuredGround(a *domain.Activity, t *clean.Track) bool {
	return !a.SubSport.Indoors() && (t.Lat != nil || a.SubSport == domain.Track)
}

func meanDynamics(t *clean.Track, s *domain.Streams) Dynamics {
	of := func(c domain.Channel) domain.Opt { return t.MeanPositive(s.Columns[c]).Round(1) }
	return Dynamics{
		GroundContactMS:       of(domain.GroundContact),
		ContactBalancePct:     of(domain.ContactBalance),
		VerticalOscillationMM: of(domain.VerticalOscillation),
		VerticalRatioPct:      of(domain.VerticalRatio),
		StepLengthMM:          of(domain.StepLength),
		FormPowerW:            of(domain.FormPower),
		LegStiffnessKNM:       of(domain.LegStiffness),
	}
}
