package reply

import (
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/evidence"
	"github.com/pacer-coach/pacer/internal/training/plan"
)

// Problem is something to pass on to the athlete. Only an error refuses.
type Problem struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
	// Card is the id of the evidence behind the rule.
	Card string `json:"card,omitempty"`
}

// NewProblems words the checker's problems, errors first.
func NewProblems(words locale.Printer, problems []plan.Problem) []Problem {
	out := []Problem{}
	for _, severity := range []plan.Severity{plan.Error, plan.Warning} {
		for _, p := range problems {
			if p.Severity == severity {
				out = append(out, Problem{Rule: string(p.Rule), Severity: string(severity), Message: words.Say(p.Finding), Card: evidence.CardFor(p.Rule)})
			}
		}
	}
	return out
}

// PlanWeek is a week's totals, which always come from its workouts' steps.
type PlanWeek struct {
	Number int         `json:"number,omitempty"`
	Start  domain.Date `json:"start"`
	Phase  plan.Phase  `json:"phase,omitempty"`
	// DistanceM and TimeS are of running, a race included.
	DistanceM float64 `json:"distance_m"`
	TimeS     float64 `json:"time_s"`
	AscentM   float64 `json:"ascent_m,omitempty"`
	Runs      int     `json:"runs"`
	LongestM  float64 `json:"longest_m,omitempty"`
	Totals    string  `json:"totals"`
}

// NewPlanWeek sums the week of a Monday. The settings are zero outside a plan.
func NewPlanWeek(words locale.Printer, s plan.Settings, sessions plan.Log, monday domain.Date) PlanWeek {
	const grainM, minute = 100, 60
	runs := sessions.Week(monday).Runs()
	week := PlanWeek{
		Start: monday, DistanceM: domain.Round(runs.DistanceM(), 0), TimeS: domain.Round(runs.TimeS(), 0), AscentM: domain.Round(runs.AscentM(), 0),
		Runs: len(runs), LongestM: domain.Round(runs.Longest().DistanceM, 0),
	}
	size := domain.Say("plan.size", domain.Num("distance", domain.UnitDistance, domain.Round(week.DistanceM/grainM, 0)*grainM),
		domain.Num("time", domain.UnitDuration, domain.Round(week.TimeS/minute, 0)*minute), domain.Num("ascent", domain.UnitElevation, week.AscentM))
	if s.Type == plan.Trail && week.AscentM > 0 {
		size.Code = "plan.size_trail"
	} else if len(runs) == 0 {
		size.Code = "plan.size_none"
	}
	if week.Totals = words.Say(size); len(runs.Training()) < len(runs) {
		week.Totals = words.Say(domain.Say("plan.size_raced", domain.Text("size", week.Totals)))
	}
	if !s.From.IsZero() && monday >= s.From.Monday() && monday <= s.To {
		const thursday = 3 // a week is named after most of its days
		week.Number, week.Phase = s.Number(monday), s.PhaseOn(min(monday+thursday, s.To))
	}
	return week
}

// PlanHead says what a plan is.
type PlanHead struct {
	Type        plan.Type   `json:"type"`
	Name        string      `json:"name"`
	From        domain.Date `json:"from"`
	To          domain.Date `json:"to"`
	Weeks       int         `json:"week_count"`
	RunsPerWeek int         `json:"runs_per_week"`
	GoalID      string      `json:"goal_id,omitempty"`
}

// NewPlanHead describes a plan's settings.
func NewPlanHead(words locale.Printer, s plan.Settings) *PlanHead {
	return &PlanHead{Type: s.Type, Name: words.Say(s.Type.Name()), From: s.From, To: s.To, Weeks: s.Weeks(), RunsPerWeek: s.Runs, GoalID: s.Race.ID}
}
