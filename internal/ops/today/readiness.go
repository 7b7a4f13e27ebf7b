package today

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/training/insight"
)

// Readiness is the verdict on the day's planned workout, else on a hard one;
// assess_readiness has the reasons.
type Readiness struct {
	Verdict insight.Verdict `json:"verdict"`
	Effort  insight.Effort  `json:"effort"`
	Finding string          `json:"finding,omitempty"`
}

func fillReadiness(ctx context.Context, v *history.View, out *Overview) error {
	outlook, err := v.Outlook(ctx, out.Date)
	if err != nil {
		return err
	}
	r := insight.Assess(outlook)
	out.Readiness = Readiness{Verdict: r.Verdict, Effort: r.Effort, Finding: v.Words.Say(r.Summary)}
	out.Caveats = slices.Concat(v.Words.SayAll(v.Unseen()), out.Caveats)
	return nil
}
