package workout

import (
	"github.com/pacer-coach/pacer/internal/domain"
)

// Questions asks for each missing threshold and offers its test.
func (r Resolved) Questions() []domain.Finding {
	questions := make([]domain.Finding, len(r.Missing))
	for i, kind := range r.Missing {
		questions[i] = domain.Finding{Code: "workout.ask." + string(kind)}
	}
	return questions
}

// EstimatedGround is the code of a finding of [Resolved.Grounds] that rests on an estimate.
const EstimatedGround = "workout.ground_estimated"

// Grounds says which thresholds the targets rest on, and which of them are estimates.
func (r Resolved) Grounds() []domain.Finding {
	grounds := make([]domain.Finding, len(r.Basis))
	for i, t := range r.Basis {
		value, unit := t.Kind.Shown(t.Value)
		grounds[i] = domain.Say("workout.ground", domain.Word("threshold", "workout.threshold."+string(t.Kind)), domain.Num("value", unit, value.Or(0)))
		if t.Origin == domain.FromEstimate {
			grounds[i].Code = EstimatedGround
		}
	}
	return grounds
}
