package trend

import (
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

const (
	// leastSteadyS is the shortest run whose heart rate says much.
	leastSteadyS = 15 * 60
	// slopeDoubt is how far an athlete's slope of heart rate on speed may differ
	// from the line through their resting heart rate, as a share.
	slopeDoubt = 0.35
	// leastHRSpread is how much heart rate varies from day to day at best, in bpm.
	leastHRSpread = 1
	// heatCoverage is the share of runs that need weather for heat to be taken out.
	heatCoverage = 0.8
	// hardHRShare of threshold heart rate is where zone 4 begins.
	hardHRShare = 0.95
	leastHardS  = 5 * 60
)

// Run is a steady run with a heart rate.
type Run struct {
	*metric.Observed
	// Speed is grade-adjusted, and corrected for heat and altitude where most runs allow it.
	Speed, HR float64
	// heat is the percentage by which heat slows, where the weather is known.
	heat domain.Opt
}

// aerobicRuns returns the steady runs of the whole weeks. A treadmill's pace is
// its own, so they are all outdoors or, if that is the habit, all indoors.
func (h *History) aerobicRuns() []Run {
	var outdoors, indoors []Run
	var altitudes []float64
	for i := range h.Past {
		o := &h.Past[i]
		a := &o.Activity
		run := Run{Observed: o, Speed: o.Facts.Settled.Output, HR: o.Facts.Settled.HR, heat: h.Conditions[a.ID].HeatSlowdownPct()}
		if run.HR == 0 {
			run.Speed, run.HR = o.Facts.GradeAdjustedSpeed.Or(0), o.Facts.MeanHR(a).Or(0)
		}
		switch {
		case a.Sport != domain.Run || !h.Weeks.Holds(a.Date) || run.Speed*run.HR == 0 || o.Facts.HRUnreliable:
		case !o.Facts.Steady(a) || a.Kind == domain.KindRace || metric.MovingS(a).Or(0) < leastSteadyS:
		case a.SubSport.Indoors():
			run.heat = domain.Some(0)
			indoors = append(indoors, run)
		default:
			outdoors, altitudes = append(outdoors, run), append(altitudes, o.Facts.MeanAltitudeM.Or(0))
		}
	}
	if len(indoors) > len(outdoors) {
		return indoors
	}
	homeM, known := metric.Median(altitudes), heatKnown(outdoors)
	for i := range outdoors {
		outdoors[i].Speed *= metric.ThinAirSlowing(homeM, altitudes[i])
		if known {
			outdoors[i].Speed *= 1 + outdoors[i].heat.Or(0)/100
		}
	}
	return slices.DeleteFunc(outdoors, func(r Run) bool { return known && !r.heat.Known() })
}

func heatKnown(runs []Run) bool {
	known := 0.0
	for _, run := range runs {
		if run.heat.Known() {
			known++
		}
	}
	return known >= heatCoverage*float64(len(runs))
}

// Aerobic is the athlete's easy runs, and their line of heart rate on speed.
type Aerobic struct {
	Runs []Run
	// Speed and HR are those of the usual easy run; Slope is in bpm per m/s.
	Speed, HR, Slope float64
}

// Aerobic fits the line. Easy runs span too narrow a range of pace to fix a
// slope, so it starts from the line through the resting heart rate and moves as
// far as the data can show, once any change of fitness is taken out.
func (h *History) Aerobic() Aerobic {
	all := h.aerobicRuns()
	if len(all) == 0 {
		return Aerobic{}
	}
	a := Aerobic{Runs: slices.DeleteFunc(slices.Clone(all), func(r Run) bool { return r.Scores.Kind.Hard() })}
	if 2*len(a.Runs) < len(all) { // with thresholds set too low, most runs pass for tempo
		a.Runs = all
	}
	_, speeds := coordinates(pointsOf(a.Runs, func(r Run) float64 { return r.Speed }))
	_, rates := coordinates(pointsOf(a.Runs, func(r Run) float64 { return r.HR }))
	a.Speed, a.HR = metric.Median(speeds), domain.Round(metric.Median(rates), 0)
	resting := h.Thresholds.On(h.Weeks.To, domain.Run).Value(domain.RestingHR).Or(metric.TypicalRestingHR)
	prior := max(a.HR-resting, metric.TypicalRestingHR/2) / a.Speed

	offsets := Detrended(coordinates(pointsOf(all, func(r Run) float64 { return r.Speed })))
	excess := tamed(Detrended(coordinates(pointsOf(all, func(r Run) float64 { return r.HR - prior*r.Speed }))))
	offsets, excess = centred(offsets), centred(excess)
	noise, doubt := max(dot(excess, excess)/float64(len(all)), leastHRSpread), slopeDoubt*prior
	a.Slope = prior + dot(offsets, excess)/(dot(offsets, offsets)+noise/(doubt*doubt))
	a.Slope = min(max(a.Slope, prior-doubt), prior+2*doubt)
	return a
}

// SpeedAtUsualHR returns how fast a run would have been at the usual heart rate.
func (a Aerobic) SpeedAtUsualHR(r Run) float64 {
	return max(r.Speed+(a.HR-r.HR)/a.Slope, r.Speed/2)
}

func pointsOf(runs []Run, read func(Run) float64) []Point {
	points := make([]Point, len(runs))
	for i, run := range runs {
		points[i] = Point{run.Activity.Date, read(run)}
	}
	return points
}

func easyPace(h *History) Trend {
	a := h.Aerobic()
	return h.over(string(EasyPace), paceScale, pointsOf(a.Runs, func(r Run) float64 { return 1000 / a.SpeedAtUsualHR(r) }),
		domain.Say("trend.at_hr", domain.Num("hr", domain.UnitHeartRate, a.HR), domain.Count("count", len(a.Runs))))
}

func heartRateAtPace(h *History) Trend {
	const kmh = 3.6
	a := h.Aerobic()
	return h.over("hr_vs_pace", heartScale, pointsOf(a.Runs, func(r Run) float64 { return r.HR + a.Slope*(a.Speed-r.Speed) }),
		domain.Say("trend.at_pace", domain.Num("pace", domain.UnitPace, 1000/a.Speed), domain.Num("step", domain.UnitSpeed, 1/kmh), domain.Num("rise", domain.UnitHeartRate, a.Slope/kmh)))
}

func efficiency(h *History) Trend {
	s := plain("m_per_beat", 2, 1, 0.015)
	return h.over("efficiency", s, pointsOf(h.Aerobic().Runs, func(r Run) float64 { return 60 * r.Speed / r.HR }))
}

// powerPerBeat keeps to the latest source of power, since makers' running watts differ.
func powerPerBeat(sport domain.Sport) reader {
	return func(h *History) Trend {
		source := h.powerSource(sport)
		return h.over("power_per_beat_"+string(sport), plain("w_per_bpm", 2, 1, 0.03), h.ofActivities(sport, func(o *metric.Observed) domain.Opt {
			if !o.Facts.Steady(&o.Activity) || o.Facts.PowerSource != source || metric.MovingS(&o.Activity).Or(0) < leastSteadyS {
				return domain.Opt{}
			}
			return domain.Positive(o.Facts.NormalizedPowerW.Else(o.Activity.AvgPowerW).Or(0) / o.Facts.MeanHR(&o.Activity).Or(0))
		}))
	}
}

func (h *History) powerSource(sport domain.Sport) (source string) {
	for i := range h.Past {
		if o := &h.Past[i]; o.Activity.Sport == sport && o.Facts.PowerCurve != nil {
			source = o.Facts.PowerSource
		}
	}
	return source
}

// hardPace takes a hard run's repetitions; without any, as many of its fastest seconds as
// it spent in zone 4 or above, since heart rate lags too much to pair them second by second.
func hardPace(h *History) Trend {
	hardHR := hardHRShare * metric.Resolve(h.Thresholds.On(h.Weeks.To, domain.Run)).Value(domain.ThresholdHR).Or(0)
	return h.over("hard_pace", paceScale, h.ofActivities(domain.Run, func(o *metric.Observed) domain.Opt {
		if !o.Scores.Kind.Hard() || o.Activity.SubSport.Indoors() {
			return domain.Opt{}
		}
		speed := o.Facts.RepetitionOutput()
		if seconds := o.Facts.HRTime.SecondsFrom(hardHR); hardHR > 0 && seconds >= leastHardS && !speed.Known() {
			speed = o.Facts.SpeedTime.MeanOfTop(seconds)
		}
		return domain.Positive(1000 / speed.Or(0))
	}))
}

// heatEffect sets the uncorrected pace at the usual heart rate against the air's temperature.
func heatEffect(h *History) Trend {
	const coolC = 10 // colder is no faster
	a := h.Aerobic()
	corrected := heatKnown(a.Runs)
	var pairs []Pair
	for _, run := range a.Runs {
		if celsius, ok := h.Conditions[run.Activity.ID].TemperatureC.Get(); ok {
			if corrected {
				run.Speed /= 1 + run.heat.Or(0)/100
			}
			pairs = append(pairs, Pair{run.Activity.Date, max(celsius, coolC) / HeatStepC, 1000 / a.SpeedAtUsualHR(run)})
		}
	}
	s := paceScale
	s.name, s.better = "s_per_km_per_10_c", 0
	return link("heat_effect", s, pairs, domain.Num("cool", domain.UnitTemperature, coolC), domain.Num("warm", domain.UnitTemperature, coolC+HeatStepC))
}

// runningForm reads easy runs alone, since form follows pace.
func runningForm(h *History) []Trend {
	form := func(key string, s scale, read func(*metric.Observed) domain.Opt) reader {
		return ofRuns(key, s, func(o *metric.Observed) domain.Opt {
			if o.Scores.Kind.Hard() || !o.Facts.Steady(&o.Activity) {
				return domain.Opt{}
			}
			return domain.Positive(read(o).Or(0))
		})
	}
	steps := func(o *metric.Observed) domain.Opt { return o.Activity.AvgCadence.Times(domain.Run.CadenceFactor()) }
	contact := scale{name: "ms", unit: domain.UnitMillis, gap: domain.UnitMillis, leastShare: 0.015}
	return each(
		form("cadence", plain("steps_per_min", 1, 0, 1.5), steps),
		form("ground_contact", contact, func(o *metric.Observed) domain.Opt { return o.Facts.Dynamics.GroundContactMS }),
		form("stride", plain("m", 2, 0, 0.02), func(o *metric.Observed) domain.Opt {
			return o.Facts.Dynamics.StepLengthMM.Times(0.001).Else(metric.MovingSpeed(&o.Activity).Times(60 / steps(o).Or(0)))
		}),
		form("vertical_oscillation", plain("mm", 1, 0, 2), func(o *metric.Observed) domain.Opt { return o.Facts.Dynamics.VerticalOscillationMM }),
		form("vertical_ratio", percent(0, 0.2), func(o *metric.Observed) domain.Opt { return o.Facts.Dynamics.VerticalRatioPct }),
	)(h)
}
