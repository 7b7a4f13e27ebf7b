package calendar

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/delivery"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/plan"
)

// Override is the athlete's decision to break some rules.
type Override struct {
	Rules  []string `json:"rules" required:"true"`
	Reason string   `json:"reason" required:"true"`
}

func (o *Override) covers(rule plan.Rule) bool {
	return o != nil && rule != plan.RedFlag && slices.ContainsFunc(o.Rules, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), string(rule)) })
}

func (o *Override) check() error {
	const longestReason = 500
	if o != nil && (len(o.Rules) == 0 || strings.TrimSpace(o.Reason) == "" || len(o.Reason) > longestReason) {
		return domain.Errorf(domain.Invalid, `override: Give the rules and the athlete's own reason, in under %d characters, such as {"rules":["P7"],"reason":"club race"}.`, longestReason)
	}
	return nil
}

// guard has the checker read the calendar as the edits leave it, and returns
// the warnings. Red flags and constraints refuse anywhere; the rules only within a plan.
func (e *editor) guard(ctx context.Context, t *history.Training, override *Override) ([]plan.Problem, error) {
	saved := t.ToDo(e.saved)
	if len(saved) == 0 {
		return nil, nil
	}
	isFlag := func(p plan.Problem) bool { return p.Rule == plan.RedFlag }
	before := t.Judge(t.Running(), t.Ahead, saved)
	problems := slices.Concat(
		slices.DeleteFunc(plan.Check(t.Runner, t.Running(), saved), func(p plan.Problem) bool { return !isFlag(p) }),
		slices.DeleteFunc(t.Judge(t.Running(), t.ToDo(e.entries), saved), isFlag),
	)
	if !t.Active && len(t.Runner.Done.Runs()) == 0 {
		problems = slices.DeleteFunc(problems, plan.Problem.NeedsHistory)
	}
	var refused []plan.Problem
	overridden := false
	for i, p := range problems {
		held := e.board.Caller.HeldToRules || (t.Active && p.Days.To >= t.Plan.From && p.Days.From <= t.Plan.To)
		binding := p.Rule == plan.RedFlag || p.Rule == plan.Constraint || (held && !slices.ContainsFunc(before, p.NoWorseThan))
		if p.Severity == plan.Error && binding && !override.covers(p.Rule) {
			refused = append(refused, p)
		}
		overridden = overridden || (p.Severity == plan.Error && binding)
		problems[i].Severity = plan.Warning
	}
	switch {
	case len(refused) > 0:
		return nil, e.refusal(refused)
	case overridden:
		return problems, e.tx.Journal(ctx, e.by, "override", nil, override)
	}
	return problems, nil
}

func (e *editor) refusal(problems []plan.Problem) error {
	const most = 6
	var lines, rules []string
	for _, p := range problems {
		line := e.board.Words.Say(p.Finding)
		if !e.board.Words.OnPage { // whose form names the rules itself
			line = fmt.Sprintf("%s (%s)", line, p.Rule)
		}
		if len(lines) < most {
			lines = append(lines, line)
		}
		if !slices.Contains(rules, string(p.Rule)) {
			rules = append(rules, string(p.Rule))
		}
	}
	next := domain.Say("plan.next.override", domain.Text("rules", strings.Join(rules, ", ")))
	if slices.Contains(rules, string(plan.RedFlag)) {
		next = domain.Say("plan.next.no_override")
	} else if e.by.Person {
		next.Code = "plan.next.person.override"
	}
	return domain.Errorf(domain.Conflict, "Nothing was saved. %w %s", &Refusal{Rules: rules, Reasons: lines}, e.board.Words.Say(next))
}

// Refusal is the cause of an error by which the checker refuses workouts.
type Refusal struct{ Rules, Reasons []string }

func (r *Refusal) Error() string { return strings.Join(r.Reasons, " ") }

// Overridable reports whether the athlete's own word lifts it.
func (r *Refusal) Overridable() bool { return !slices.Contains(r.Rules, string(plan.RedFlag)) }

// Replace removes some entries and puts others, for a plan that has been checked as a whole.
func Replace(ctx context.Context, board *delivery.Board, tx *store.Tx, by store.Author, drop []string, put []domain.Entry) error {
	e, err := newEditor(ctx, board, tx, by)
	for _, id := range drop {
		if err == nil && e.find(withID(id)).ID != "" {
			err = e.delete(ctx, id, false)
		}
	}
	for _, entry := range put {
		if err == nil {
			err = e.put(ctx, e.find(withID(entry.ID)), entry)
		}
	}
	return err
}
