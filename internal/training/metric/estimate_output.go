package metric

import "github.com/pacer-coach/pacer/internal/domain"

const (
	basisAssumedEasy = "basis.assumed_easy"
	// leastEvidenceS is the shortest activity that says anything of a threshold.
	leastEvidenceS = 10 * 60
	// leastReserveShare of the way from rest to threshold makes a heart rate high
	// enough to extend a line from.
	leastReserveShare = 0.5
	// A best effort beyond mostOverUsual times the usual output was not the
	// athlete's own: a ride saved as a run, or a faulty meter.
	mostOverUsual = 1.7
	// unbrokenShare of the time in repetitions could be held without the rests.
	unbrokenShare = 0.5
	// mostDescentShare of net descent over distance still makes a fair effort.
	mostDescentShare = 0.01
	// settingShare is how far a device's FTP may lie above the estimate, and
	// settingUnder how far any setting may lie below what was really done.
	settingShare = 1.25
	settingUnder = 0.97
)

// capacity says how the threshold output of one sport is estimated. What the
// athlete did is a lower bound. Most training is well below it, so the rest
// comes from heart rate, or else from taking the usual outing to be easy.
type capacity struct {
	kind  domain.ThresholdKind
	sport domain.Sport
	// least and most bound the mean output of a real outing.
	least, most float64
	// easyShare is the output of a usual outing as a share of threshold.
	easyShare float64
	change    float64
	decimals  int
	output    func(*Observed) float64
	// proven returns a threshold that the activity shows the athlete to have.
	proven func(*Observed) float64
}

var (
	runCapacity = capacity{
		kind: domain.ThresholdSpeed, sport: domain.Run, least: 1.2, most: 6.5, easyShare: 0.8, change: 0.025, decimals: 2,
		output: func(o *Observed) float64 { return o.Facts.GradeAdjustedSpeed.Or(0) },
		proven: provenSpeed,
	}
	rideCapacity = capacity{
		kind: domain.FTP, sport: domain.Ride, least: 30, most: 500, easyShare: 0.75, change: 0.04,
		output: func(o *Observed) float64 { return o.Facts.NormalizedPowerW.Else(o.Activity.AvgPowerW).Or(0) },
		proven: func(o *Observed) float64 {
			const ofTwentyMinutes = 0.95
			return max(o.Facts.PowerCurve.At(1200).Or(0)*ofTwentyMinutes, o.Facts.PowerCurve.At(3600).Or(0))
		},
	}
	swimCapacity = capacity{
		kind: domain.CSS, sport: domain.Swim, least: 0.2, most: 2, easyShare: 0.9, change: 0.03, decimals: 2,
		output: func(o *Observed) float64 { return MovingSpeed(&o.Activity).Or(0) },
		proven: func(*Observed) float64 { return 0 }, // fins, currents and rests hide the truth
	}
)

func (c capacity) usable(o *Observed) bool {
	return o.Activity.Sport == c.sport && MovingS(&o.Activity).Or(0) >= leastEvidenceS && c.output(o) >= c.least && c.output(o) <= c.most
}

// provenSpeed scales the run's best stretches to one hour.
func provenSpeed(o *Observed) float64 {
	a := &o.Activity
	if a.SubSport.Indoors() || a.DescentM.Or(0)-a.AscentM.Or(0) > mostDescentShare*a.DistanceM.Or(0) {
		return 0
	}
	seconds := a.ElapsedS.Else(MovingS(a)).Or(0)
	best := a.DistanceM.Or(0) / seconds / ofHourSpeed(seconds)
	var work weighted
	for _, r := range o.Facts.Repetitions {
		work.total, work.seconds = work.total+r.DistanceM.Or(0), work.seconds+r.TimerS
	}
	if work.seconds >= leastEvidenceS {
		best = max(best, work.mean().Or(0)/ofHourSpeed(work.seconds*unbrokenShare))
	}
	for _, durationS := range [...]int{720, 1200, 1800, 3600} {
		best = max(best, o.Facts.SpeedCurve.At(durationS).Or(0)/ofHourSpeed(float64(durationS)))
	}
	return best
}

func (c capacity) guess(window []*Observed, t domain.InForce) domain.Threshold {
	outputs := make([]float64, len(window))
	var byHeart []float64
	for i, o := range window {
		outputs[i] = c.output(o)
		if value, ok := c.extendToThreshold(o, t); ok {
			byHeart = append(byHeart, value)
		}
	}
	usual := Median(outputs)
	guess := estimated(usual/c.easyShare, domain.Say(basisAssumedEasy, domain.Count("count", len(window))))
	if len(byHeart) > 0 {
		guess = estimated(Median(byHeart), domain.Say("basis.heart_rate", domain.Count("count", len(byHeart))))
	}
	proven, provenOn, raced := c.bestProven(window, usual)
	if proven > guess.Value || (raced && proven > 0) {
		guess = estimated(proven, domain.Say("basis.best_effort", domain.OnDate("date", provenOn)))
	}
	if c.kind == domain.FTP {
		least := max(proven*settingUnder, guess.Value/settingShare)
		if setting, ok := deviceSetting(window, least, guess.Value*settingShare, func(o *Observed) domain.Opt { return o.Facts.Device.FTPW }); ok {
			return setting
		}
	}
	guess.Value = domain.Round(min(guess.Value, c.most), c.decimals)
	return guess
}

// bestProven returns the highest proven threshold, and whether it came from a
// stated race or test, which makes it more than a lower bound.
func (c capacity) bestProven(window []*Observed, usual float64) (best float64, on domain.Date, raced bool) {
	for _, o := range window {
		if value := c.proven(o); value > best && value <= usual*mostOverUsual {
			a := &o.Activity
			best, on = value, a.Date
			raced = (a.Kind == domain.KindRace || a.Kind == domain.KindTest) && a.SubSport != domain.Trail
		}
	}
	return best, on, raced
}

// extendToThreshold follows the line from rest through a steady outing up to
// the threshold heart rate: the share of the heart's reserve in use is close to
// that of the oxygen reserve (Swain and Leutholtz 1997).
func (c capacity) extendToThreshold(o *Observed, t domain.InForce) (output float64, ok bool) {
	if c.sport == domain.Swim || !o.Facts.Steady(&o.Activity) {
		return 0, false
	}
	point := o.Facts.Settled
	if point.HR == 0 {
		point = Settled{Output: c.output(o), HR: o.Facts.MeanHR(&o.Activity).Or(0)}
	}
	rest := t.Value(domain.RestingHR).Or(TypicalRestingHR)
	share := (point.HR - rest) / (t.Value(domain.ThresholdHR).Or(0) - rest)
	return point.Output / share, point.HR > 0 && t.Value(domain.ThresholdHR).Known() && share >= leastReserveShare
}
