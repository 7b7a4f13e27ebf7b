package race

import "github.com/pacer-coach/pacer/internal/domain"

// The shares of VDOT that reproduce the pace tables of Daniels' Running Formula.
const (
	easySlowShare  = 0.63
	easyFastShare  = 0.73
	thresholdShare = 0.88
	intervalShare  = 0.98
	// Repetitions are 6 s per 400 m faster than intervals.
	repetitionGainSPerKm = 15
)

// Paces are Daniels' training paces, in seconds per km.
type Paces struct {
	Easy       domain.Range
	Marathon   float64
	Threshold  float64
	Interval   float64
	Repetition float64
}

// Paces returns the training paces of a score.
func (v VDOT) Paces() Paces {
	return Paces{
		Easy:       domain.Between(v.PaceAt(easyFastShare), v.PaceAt(easySlowShare)),
		Marathon:   v.RacePace(domain.MarathonM),
		Threshold:  v.PaceAt(thresholdShare),
		Interval:   v.PaceAt(intervalShare),
		Repetition: v.PaceAt(intervalShare) - repetitionGainSPerKm,
	}
}

// PaceAt is [VDOT.SpeedAt] in seconds per km.
func (v VDOT) PaceAt(share float64) float64 { return 1000 / v.SpeedAt(share) }

// RacePace returns the pace of the equivalent race, in seconds per km.
func (v VDOT) RacePace(distanceM float64) float64 { return v.RaceTime(distanceM) / distanceM * 1000 }

// Anchor scores present fitness from the VMA or the threshold pace, and
// returns the one that it used: a given value before an estimate, then the
// newer. ok is false when neither is in force.
func Anchor(inForce domain.InForce) (score VDOT, from domain.Threshold, ok bool) {
	vma, hasVMA := inForce[domain.VMA]
	threshold, hasThreshold := inForce[domain.ThresholdSpeed]
	useVMA := hasVMA
	if hasVMA && hasThreshold {
		useVMA = vma.From > threshold.From
		if inForce.Estimated(domain.VMA) != inForce.Estimated(domain.ThresholdSpeed) {
			useVMA = inForce.Estimated(domain.ThresholdSpeed)
		}
	}
	switch {
	case useVMA:
		return FromVMA(vma.Value), vma, true
	case hasThreshold:
		return FromThresholdSpeed(threshold.Value), threshold, true
	default:
		return 0, domain.Threshold{}, false
	}
}

// NamedPace is a training pace in seconds per km.
type NamedPace struct {
	Name string
	domain.Range
}

// TrainingPaces returns Daniels' five paces as ranges. The marathon's follows
// the weekly volume where that is known, and easy running stays slower than it.
// Heat costs half as much in repeats.
func TrainingPaces(f Fitness, weeklyM domain.Opt, c Conditions) []NamedPace {
	const bandS, clearS, leastEasyBandS = 2, 10, 25
	paces, heat := (f.Score() * VDOT(c.Kept().Middle())).Paces(), c.HeatPct().Middle()/100
	band := func(pace, slowing float64) domain.Range {
		return domain.Between(pace*(1+slowing)-bandS, pace*(1+slowing)+bandS)
	}
	marathon := band(Predict(f, domain.MarathonM, weeklyM, c).TimeS/domain.MarathonM*1000, 0)
	easyFrom := max(paces.Easy.Low*(1+heat), marathon.High+clearS)
	return []NamedPace{
		{"easy", domain.Between(easyFrom, max(paces.Easy.High*(1+heat), easyFrom+leastEasyBandS))},
		{"marathon", marathon},
		{"threshold", band(paces.Threshold, heat)},
		{"interval", band(paces.Interval, heat/2)},
		{"repetition", band(paces.Repetition, heat/2)},
	}
}
