package cli

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/athlete"
	"github.com/pacer-coach/pacer/internal/ops/reply"
)

func layOutGoals(p *Page, goals []reply.Goal) {
	titledTable(p, "Goals", []string{"Date", "Goal", ">Distance", ">Target", "Priority", "", "Id"}, goals, func(g reply.Goal) []string {
		left := ""
		if g.DaysLeft != nil {
			left = "in " + counted(*g.DaysLeft, "day", "days")
		}
		return []string{g.Date.String(), g.Name, g.Distance, g.Target, string(g.Priority), left, g.ID}
	})
}

func layOutConstraints(p *Page, constraints []domain.Constraint) {
	titledTable(p, "Constraints", []string{"", "", "Id"}, constraints, func(c domain.Constraint) []string {
		details := []string{when(!c.From.IsZero(), "from "+c.From.String()), when(!c.To.IsZero(), "to "+c.To.String())}
		for _, day := range c.Days {
			details = append(details, string(day))
		}
		for _, facility := range c.Lacks {
			details = append(details, string(facility))
		}
		return []string{spaced(string(c.Kind)), joined(append(details, p.Words.Optional(domain.UnitDuration, c.MaxS), c.Text)...), c.ID}
	})
}

type goalCommand struct {
	Name       string `json:"name" arg:"" optional:"" help:"Such as the race's name."`
	Distance   string `json:"distance" placeholder:"10km" help:"Or half, or marathon."`
	Date       string `json:"date" placeholder:"YYYY-MM-DD" help:"Race day."`
	TargetTime string `json:"target_time" placeholder:"45:00" help:"The time you aim for."`
	Priority   string `json:"priority" placeholder:"A|B|C" help:"The default is A."`
	Ascent     string `json:"ascent" placeholder:"1200m" help:"The race's climbing."`
	Course     string `json:"course_id" placeholder:"ID" help:"An imported course."`
	ID         string `json:"id" help:"Change this goal."`
	Remove     bool   `json:"remove" help:"Delete the goal."`
}

func (cmd *goalCommand) Run(ctx context.Context, s *Session) error {
	return show(ctx, s, "update_athlete", struct {
		Goals []*goalCommand `json:"goals"`
	}{[]*goalCommand{cmd}}, func(p *Page, updated athlete.Updated) {
		p.Line("Saved.")
		layOutGoals(p, updated.Goals)
	})
}
