package assistant

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/plan"
	"github.com/pacer-coach/pacer/internal/ops/readiness"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/ops/today"
)

// longestDraftDays keeps a draft short enough for a model to write out again.
const longestDraftDays = 28

// Draft is the plan for some days that waits to be scheduled. The checker has passed it.
type Draft struct {
	From domain.Date `json:"from"`
	To   domain.Date `json:"to"`
	// Adapted says that a model has changed the engine's draft.
	Adapted   bool             `json:"adapted,omitempty"`
	Rationale []string         `json:"rationale,omitempty"`
	Warnings  []string         `json:"warnings,omitempty"`
	Weeks     []reply.PlanWeek `json:"weeks"`
	Workouts  []Workout        `json:"workouts"`
	Evidence  []Reference      `json:"evidence,omitempty"`
}

// Workout is one of a draft.
type Workout struct {
	plan.Workout
	// Saved says that the calendar holds it as it is.
	Saved bool `json:"saved,omitempty"`
}

// Day is a row of a draft. A rest day has no workouts.
type Day struct {
	Date     domain.Date
	Workouts []Workout
	// Week is set on the first day of each week, and sums the whole of it.
	Week *reply.PlanWeek
}

// Days returns every day of the draft.
func (d *Draft) Days() (days []Day) {
	for date := d.From; date <= min(d.To, d.From.AddDays(longestDraftDays)); date++ {
		day := Day{Date: date, Workouts: slices.DeleteFunc(slices.Clone(d.Workouts), func(w Workout) bool { return w.Date != date })}
		if at := slices.IndexFunc(d.Weeks, func(w reply.PlanWeek) bool { return w.Start == date.Monday() }); at >= 0 && (date == d.From || date == date.Monday()) {
			day.Week = &d.Weeks[at]
		}
		days = append(days, day)
	}
	return days
}

// take adds what a preview has for the draft's days.
func (d *Draft) take(preview plan.Preview) {
	for _, week := range preview.Weeks {
		if week.Start > d.To || week.Start < d.From.Monday() {
			continue
		}
		d.Weeks = append(d.Weeks, week.PlanWeek)
		for _, w := range week.Workouts {
			if w.Steps = nil; w.Date >= d.From && w.Date <= d.To {
				d.Workouts = append(d.Workouts, Workout{Workout: w, Saved: w.ID != ""})
			}
		}
	}
	for _, problem := range preview.Problems {
		if !slices.Contains(d.Warnings, problem.Message) {
			d.Warnings = append(d.Warnings, problem.Message)
		}
	}
}

func (d *Draft) brief() string {
	workouts := make([]item, len(d.Workouts))
	for i, w := range d.Workouts {
		workouts[i] = w.item()
	}
	return fmt.Sprintf("[A plan from %s to %s is pending; the runner saves it with the Schedule button. To change it, call preview_plan with workouts: "+
		"the whole new list for those days, since what you leave out is dropped. Those with an id are on the calendar already: keep the id, and use "+
		"delete_workouts to remove one.] %s", d.From, d.To, compact(workouts))
}

// ComingWeek returns the days that a plan is for unless others are given.
func (s *Session) ComingWeek() (from, to domain.Date) {
	from = s.view.Today.AddDays(-1).Monday().AddDays(weekDays)
	return from, from.AddDays(weekDays - 1)
}

func (r *run) span() (from, to domain.Date, err error) {
	from, _ = r.ComingWeek()
	if err := from.UnmarshalText([]byte(cmp.Or(r.wish.From, from.String()))); err != nil {
		return 0, 0, domain.Errorf(domain.Invalid, "from: %w", err)
	}
	if err := to.UnmarshalText([]byte(cmp.Or(r.wish.To, from.AddDays(weekDays-1).String()))); err != nil {
		return 0, 0, domain.Errorf(domain.Invalid, "to: %w", err)
	}
	switch {
	case from < r.view.Today:
		return 0, 0, domain.Errorf(domain.Invalid, "from: A plan starts today or later.")
	case to < from:
		return 0, 0, domain.Errorf(domain.Invalid, "to: The last day cannot be before the first.")
	case to.DaysSince(from) >= longestDraftDays:
		return 0, 0, domain.Errorf(domain.OverLimit, "to: The coach plans up to %d days at a time. The Plan page builds longer plans.", longestDraftDays)
	}
	return from, to, nil
}

// draft is the engine's part of Plan.
func (r *run) draft(ctx context.Context) (err error) {
	d := &Draft{}
	if d.From, d.To, err = r.span(); err != nil {
		return err
	}
	overview, err := consult[today.Overview](ctx, r, "get_today", query{})
	if err != nil {
		return err
	}
	_, readyErr := consult[readiness.Assessment](ctx, r, "assess_readiness", query{})
	if err := cmp.Or(readyErr, r.recall(ctx), r.fill(ctx, d, overview), r.gatherEvidence(ctx, d, overview)); err != nil {
		return err
	}
	r.turn.Draft = d
	r.turn.Brief = "[Pacer's engine drafted a plan. Adapt it only if the data or the runner's wishes call for it. Then give its rationale in a short paragraph, " +
		"citing the cards that bear on it. The runner sees the days, so do not list them.]" + r.givenBy("get_today", "assess_readiness", "search_notes") +
		d.evidenceBrief() + fmt.Sprintf("\n[Its weeks] %s %s\n%s", compact(d.Weeks), compact(slices.Concat(d.Rationale, d.Warnings)), d.brief())
	return nil
}

// fill takes the days from the first of these that the engine can build: the running
// plan, a plan for the next A race, base training, and walk/run.
func (r *run) fill(ctx context.Context, d *Draft, overview today.Overview) error {
	type attempt struct {
		tool string
		query
	}
	fresh := query{From: d.From, StrengthDays: r.wish.StrengthDays, MobilityDays: r.wish.MobilityDays, Detail: "all"}
	base, walkRun := fresh, fresh
	base.Type, base.To, walkRun.Type = "base", max(d.To, d.From.AddDays(longestDraftDays)), "return"
	attempts := []attempt{{"get_plan", query{Detail: "all"}}, {previewPlan, fresh}, {previewPlan, base}, {previewPlan, walkRun}}
	if !slices.ContainsFunc(overview.Goals, func(g reply.Goal) bool { return g.Priority == domain.PriorityA && g.Date >= d.From }) {
		attempts = slices.Delete(attempts, 1, 2)
	}
	var reasons []string
	for _, a := range attempts {
		preview, err := consult[plan.Preview](ctx, r, a.tool, a.query)
		switch {
		case domain.CodeOf(err) == domain.NotFound, err == nil && preview.Feasible && preview.Plan.To < d.From:
			continue
		case err != nil:
			return err
		case !preview.Feasible:
			reasons = append(reasons, errorsOf(preview)...)
			continue
		}
		d.Rationale = slices.DeleteFunc(slices.Concat([]string{r.origin(a.tool, preview.Plan), preview.Basis}, preview.Changes), func(s string) bool { return s == "" })
		d.Warnings, d.To = slices.Compact(reasons), min(d.To, preview.Plan.To)
		for d.take(preview); preview.NextCursor != "" && preview.Weeks[len(preview.Weeks)-1].Start < d.To.Monday(); d.take(preview) {
			a.Cursor = preview.NextCursor
			if preview, err = consult[plan.Preview](ctx, r, a.tool, a.query); err != nil {
				return err
			}
		}
		return nil
	}
	return domain.Errorf(domain.Conflict, "Pacer cannot plan those days. %s", strings.Join(slices.Compact(reasons), " "))
}

func (r *run) origin(tool string, head *reply.PlanHead) string {
	name := domain.Text("name", head.Name)
	if tool == previewPlan {
		return r.say("plan.drafted", name)
	}
	return r.say("plan.running", name)
}

func errorsOf(preview plan.Preview) (messages []string) {
	for _, problem := range preview.Problems {
		if problem.Severity == "error" {
			messages = append(messages, problem.Message)
		}
	}
	return messages
}

// revise makes the workouts that a model had checked the pending plan, if they lie within its days.
func (r *run) revise(ctx context.Context, call *Call, preview plan.Preview) error {
	old := r.turn.Draft
	if pending := r.past.Pending(); old == nil && pending != nil {
		old = pending.Draft
	}
	if old == nil {
		return nil
	}
	asked, err := op.Decode[plan.PreviewInput](without(json.RawMessage(call.Arguments), "athlete"))
	if err != nil || len(asked.Workouts) == 0 {
		return err
	}
	if slices.ContainsFunc(asked.Workouts, func(w plan.Proposed) bool { return w.Date < old.From || w.Date > old.To }) {
		call.Note = fmt.Sprintf("[The pending plan is unchanged, since it runs only from %s to %s.]", old.From, old.To)
		return nil
	}
	if !preview.Feasible {
		return domain.Errorf(domain.Conflict, "The pending plan is unchanged. %s", strings.Join(errorsOf(preview), " "))
	}
	d := &Draft{From: old.From, To: old.To, Adapted: true, Evidence: old.Evidence}
	d.take(preview)
	d.inherit(old, asked.Workouts)
	if _, err := r.rehearseSchedule(ctx, d); err != nil {
		return err
	}
	call.Note = fmt.Sprintf("[The pending plan is now these %d workouts. Nothing is saved until the runner presses Schedule.]", len(d.Workouts))
	r.edit(func() { r.turn.Draft = d })
	return nil
}

// inherit ties a revised draft to the calendar as the checker did: a workout stands in for that of its id, or of its day and sport.
func (d *Draft) inherit(old *Draft, given []plan.Proposed) {
	has := func(id string) bool {
		return slices.ContainsFunc(d.Workouts, func(w Workout) bool { return w.ID == id })
	}
	for i := range d.Workouts {
		w := &d.Workouts[i]
		w.Saved = w.ID != "" && !slices.ContainsFunc(given, func(g plan.Proposed) bool { return g.ID == w.ID })
		for _, was := range old.Workouts {
			if w.ID == "" && was.ID != "" && was.Date == w.Date && was.Sport == w.Sport && !has(was.ID) {
				w.ID = was.ID
			}
			if was.item() == w.item() {
				w.Saved, w.Reason = was.Saved, was.Reason
			}
		}
	}
	for _, was := range old.Workouts { // of the weeks that the model did not touch
		if was.Saved && !has(was.ID) && !slices.ContainsFunc(d.Weeks, func(w reply.PlanWeek) bool { return w.Start == was.Date.Monday() }) {
			d.Workouts = append(d.Workouts, was)
		}
	}
}
