package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/assistant"
	"github.com/pacer-coach/pacer/internal/assistant/eval"
	"github.com/pacer-coach/pacer/internal/front/cli"
	"github.com/pacer-coach/pacer/internal/op"
)

type evalCommand struct {
	First int `placeholder:"N" help:"Ask only the first N questions."`

	settings *Settings
}

func evalOption(settings *Settings) kong.Option {
	return kong.DynamicCommand("eval", "Score the coach's model on questions about a simulated athlete.", "For models and scripts", &evalCommand{settings: settings})
}

// Run takes the model from the athlete's installation, and all else from a demo that it throws away.
func (cmd *evalCommand) Run(ctx context.Context, s *cli.Session) (err error) {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	own, err := c.Coach.Open(ctx, c.Caller)
	if err != nil {
		return err
	}
	if !own.Setting.IsSet() {
		return cmp.Or(own.Fault, error(assistant.ErrNoModel))
	}
	scratch := Settings{Now: cmd.settings.Now, SourceSettings: cmd.settings.SourceSettings}
	if scratch.Data, err = os.MkdirTemp("", "pacer-eval"); err != nil {
		return err
	}
	defer os.RemoveAll(scratch.Data)
	process := s.Process
	process.Getenv = func(string) string { return "" } // no key of a real source reaches the demo
	if _, _, err := (&demoCommand{Years: 1, Seed: 1, settings: &scratch}).load(ctx, process); err != nil {
		return err
	}
	a, err := open(ctx, scratch, process)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.db.Close()) }()
	a.coach.Operator = func() (assistant.Setting, error) { return own.Setting, nil }
	athlete, err := account.Pick(ctx, a.db, "")
	if err != nil {
		return err
	}
	session, err := a.coach.Open(ctx, op.Caller{Athlete: athlete.ID, Person: true})
	if err != nil {
		return err
	}
	questions := eval.Questions()
	if cmd.First > 0 {
		questions = questions[:min(cmd.First, len(questions))]
	}
	report, err := eval.Run(ctx, session, questions, func(at int) { fmt.Fprintf(s.Stderr, "%d of %d: %s\n", at+1, len(questions), questions[at].Text) })
	if err != nil {
		return err
	}
	return s.Print(report, func(p *cli.Page) { layOutScores(p, report) })
}

func layOutScores(p *cli.Page, report eval.Report) {
	var rows [][]string
	for _, result := range report.Results {
		choice := "right"
		if !result.RightTools {
			choice = "WRONG"
		}
		rows = append(rows, []string{result.Question, choice, strings.Join(result.Called, ", "), strings.Join(result.Unverified, ", "), result.Problem})
	}
	p.Table([]string{"Question", "Tools", "Called", "Unverified", "Problem"}, rows)
	p.Title("%s", report.Model)
	p.Fields(
		"Answered", fmt.Sprintf("%d of %d", report.Answered, len(rows)),
		"Right tools", fmt.Sprintf("%d of %d", report.RightTools, len(rows)),
		"Unverified figures", fmt.Sprintf("%d of %d", report.Unverified, report.Figures),
		"Citations removed", fmt.Sprint(report.CitationsRemoved),
		"Tokens", fmt.Sprint(report.Tokens),
	)
}
