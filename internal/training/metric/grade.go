package metric

import "github.com/pacer-coach/pacer/internal/training/clean"

const (
	// levelCost is what the fit gives on the flat, in J/kg/m.
	levelCost = 3.6
	// leastPaceFactor limits the gain of a descent: real runners cannot turn all
	// the energy that it saves into speed.
	leastPaceFactor = 0.88
)

// GradeCost returns the energy of running at a grade (rise over run) in J/kg/m,
// by Minetti et al. 2002.
func GradeCost(grade float64) float64 {
	i := grade
	if i > clean.MaxGrade {
		i = clean.MaxGrade
	} else if i < -clean.MaxGrade {
		i = -clean.MaxGrade
	}
	return ((((155.4*i-30.4)*i-43.3)*i+46.3)*i+19.5)*i + levelCost
}

// PaceFactor turns a speed at a grade into the flat speed of the same effort.
func PaceFactor(grade float64) float64 {
	if factor := GradeCost(grade) / levelCost; factor > leastPaceFactor {
		return factor
	}
	return leastPaceFactor
}
