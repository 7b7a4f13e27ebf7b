package plan

import (
	"cmp"
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/plan"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

var reviewInfo = op.Info{
	Name: "review_week", Title: "Review a week", Effect: op.Read,
	Doc: "Planned against done, with load, recovery and the diary, and the next week that the rules propose, as a draft. Needs no plan. " +
		"First ask how the week felt and save_note it.",
}

// ReviewInput is the arguments of review_week.
type ReviewInput struct {
	Date domain.Date `json:"date" doc:"A day of it. Default this week; on Monday the last."`
}

// Review is the reply of review_week.
type Review struct {
	From     domain.Date     `json:"from"`
	To       domain.Date     `json:"to"`
	Finding  string          `json:"finding"`
	RedFlags []reply.RedFlag `json:"red_flags,omitempty"`
	Planned  *reply.PlanWeek `json:"planned,omitempty"`
	Done     reply.PlanWeek  `json:"done"`
	// DonePct is of the running planned before today.
	DonePct  domain.Opt `json:"done_pct,omitzero"`
	Workouts []Outcome  `json:"workouts"`

	Load      domain.Opt   `json:"load,omitzero"`
	UsualLoad domain.Opt   `json:"usual_load,omitzero"` // a week's, over the four before
	Fitness   domain.Opt   `json:"fitness,omitzero"`
	Form      domain.Opt   `json:"form,omitzero"`
	Recovery  []string     `json:"recovery,omitempty"`
	Warnings  []string     `json:"warnings,omitempty"`
	Felt      []reply.Note `json:"felt,omitempty"`
	Missing   []string     `json:"missing,omitempty"`

	Changes      []string        `json:"changes,omitempty"`
	NextWeek     *Week           `json:"next_week,omitempty"`
	Problems     []reply.Problem `json:"problems,omitempty"`
	Alternatives []Alternative   `json:"alternatives,omitempty"`
	Projection   *Projection     `json:"projection,omitempty"`
	Draft        string          `json:"draft,omitempty"`
	NextStep     string          `json:"next_step,omitempty"`
}

// Outcome is what became of a workout, or an activity that none called for.
type Outcome struct {
	Date    domain.Date `json:"date"`
	Weekday string      `json:"weekday"`
	Name    string      `json:"name"`
	// Status is done, missed, ahead or extra.
	Status     string `json:"status"`
	Planned    string `json:"planned,omitempty"`
	Done       string `json:"done,omitempty"`
	ActivityID string `json:"activity_id,omitempty"`
}

func review(ctx context.Context, v *history.View, in ReviewInput) (Review, error) {
	monday := cmp.Or(in.Date, v.Today-1).Monday()
	if monday > v.Today {
		return Review{}, domain.Errorf(domain.Invalid, "date: That week has not begun; today is %s. get_calendar shows what is ahead.", v.Today)
	}
	d, err := open(ctx, v)
	if err != nil {
		return Review{}, err
	}
	out := Review{From: monday, To: sunday(monday), RedFlags: reply.NewRedFlags(v.Words, d.Runner.Flags)}
	for _, fill := range []func(context.Context, *Review) error{d.compare, d.weighLoad, d.weighRecovery, d.propose} {
		if err := fill(ctx, &out); err != nil {
			return out, err
		}
	}
	return out, nil
}

// compare sets the week's calendar against its activities.
func (d *desk) compare(ctx context.Context, out *Review) error {
	const mostOutcomes = 40
	entries, err := d.Store.Entries(ctx, out.From, out.To)
	if err != nil {
		return err
	}
	pairing, err := d.Pair(ctx, out.From, out.To)
	var planned, due, done plan.Log
	for _, entry := range entries {
		_, totals := d.Resolve(entry)
		outcome := Outcome{Date: entry.Date, Name: entry.Name, Status: "ahead", ActivityID: pairing.ActivityOf[entry.ID]}
		outcome.Planned = reply.NewWorkoutTotals(d.Words, entry.Workout.Sport, totals).Totals
		planned = append(planned, d.Plan.Session(d.Runner, entry))
		if outcome.ActivityID != "" || entry.Date < d.Today {
			due, outcome.Status = append(due, planned[len(planned)-1]), map[bool]string{true: "missed", false: "done"}[outcome.ActivityID == ""]
		}
		out.Workouts = append(out.Workouts, outcome)
	}
	for i := range pairing.Done {
		s, a := d.Done(&pairing.Done[i]), &pairing.Done[i].Activity
		done = done.With(s)
		size := reply.NewWorkoutTotals(d.Words, a.Sport, workout.Totals{TimeS: domain.Positive(s.TimeS), DistanceM: a.DistanceM}).Totals
		if at := slices.IndexFunc(out.Workouts, func(o Outcome) bool { return o.ActivityID == a.ID }); at >= 0 {
			out.Workouts[at].Done = size
		} else {
			name := cmp.Or(reply.Clip(a.Name, longestName), d.Words.Say(domain.Say(locale.SportMessage(a.Sport))))
			out.Workouts = append(out.Workouts, Outcome{Date: a.Date, Name: name, Status: "extra", Done: size, ActivityID: a.ID})
		}
	}
	slices.SortStableFunc(out.Workouts, func(a, b Outcome) int { return a.Date.DaysSince(b.Date) })
	out.Workouts = append([]Outcome{}, out.Workouts[:min(len(out.Workouts), mostOutcomes)]...)
	for i := range out.Workouts {
		out.Workouts[i].Weekday = d.Words.Weekday(out.Workouts[i].Date)
	}
	out.Done, out.Load = reply.NewPlanWeek(d.Words, plan.Settings{}, done, out.From), domain.Positive(done.Load()).Round(0)
	if len(done) == 0 {
		out.Load = domain.Some(0)
	}
	ran := []domain.Arg{domain.Count("runs", out.Done.Runs), domain.Num("distance", domain.UnitDistance, out.Done.DistanceM)}
	if out.Finding = d.say("review.unplanned", ran...); len(planned) > 0 {
		out.Planned = new(reply.NewPlanWeek(d.Words, d.Running().Settings, planned, out.From))
	}
	if len(due.Runs()) > 0 {
		out.DonePct = domain.Some(100 * plan.DoneShare(due, done)).Round(0)
		out.Finding = d.say("review.planned", append(ran, domain.Count("due", len(due.Runs())), domain.Num("share", domain.UnitPercent, out.DonePct.Or(0)))...)
	}
	if out.Done.Runs == 0 && len(due.Runs()) > 0 {
		out.Finding = d.say("review.nothing_done", domain.Count("due", len(due.Runs())))
	} else if out.Done.Runs == 0 {
		out.Finding = d.say("review.nothing")
	}
	return err
}

func (d *desk) weighLoad(ctx context.Context, out *Review) error {
	const usualWeeks = 4
	end := min(out.To, d.Today)
	loads, err := d.Loads(ctx, out.From-usualWeeks*weekDays, end)
	days := metric.Fitness(loads, end)
	if len(days) == 0 || !out.Load.Known() {
		out.Missing = append(out.Missing, "load")
	}
	if err != nil || len(days) == 0 {
		return err
	}
	var before float64
	for _, day := range days {
		if day.Date < out.From && day.Date >= out.From-usualWeeks*weekDays {
			before += day.Load
		}
	}
	last := days[len(days)-1]
	out.UsualLoad, out.Fitness, out.Form = domain.Positive(before/usualWeeks).Round(0), domain.Some(last.Fitness).Round(0), domain.Some(last.Form).Round(0)
	warnings, err := d.Warnings(ctx, end)
	out.Warnings = d.Words.SayAll(warnings)
	return err
}

// weighRecovery sets the week's nights against the four weeks before, and adds the diary.
func (d *desk) weighRecovery(ctx context.Context, out *Review) error {
	const usualDays, mostNotes, longestNote = 28, 7, 200
	signals := []struct {
		key  domain.DailyKey
		unit domain.Unit
	}{{domain.DailySleep, domain.UnitDuration}, {domain.DailyHRV, domain.UnitMillis}, {domain.DailyRestingHR, domain.UnitHeartRate}}
	days, err := d.Store.Days(ctx, out.From-usualDays, out.To, domain.DailySleep, domain.DailyHRV, domain.DailyRestingHR)
	if err != nil {
		return err
	}
	for _, signal := range signals {
		values := map[bool][]float64{}
		for _, day := range days {
			if value, known := day.Values[signal.key]; known {
				values[day.Date >= out.From] = append(values[day.Date >= out.From], value)
			}
		}
		if len(values[true]) == 0 || len(values[false]) == 0 {
			out.Missing = append(out.Missing, string(signal.key))
			continue
		}
		out.Recovery = append(out.Recovery, d.say("review."+string(signal.key),
			domain.Num("week", signal.unit, metric.Median(values[true])), domain.Num("usual", signal.unit, metric.Median(values[false]))))
	}
	notes, err := d.Diary(ctx, out.From, out.To)
	for i := range notes[:min(len(notes), mostNotes)] {
		out.Felt = append(out.Felt, reply.NewNote(&notes[i], longestNote))
	}
	if len(notes) == 0 {
		out.Missing = append(out.Missing, "diary")
	}
	return err
}

// propose writes the week after, unless that is over too. With no plan it is one week of base training.
func (d *desk) propose(ctx context.Context, out *Review) (err error) {
	o := order{Monday: out.To + 1}
	switch {
	case o.Monday < d.Today.Monday():
		return nil
	case !d.Active:
		o = order{Request: plan.Request{Type: plan.BaseBlock, From: max(o.Monday, d.Today), To: sunday(o.Monday)}}
	case o.Monday > d.Plan.To:
		out.NextStep = d.say("next.last_week")
		return nil
	}
	if d.Active {
		o.Monday = max(o.Monday, d.Plan.From.Monday())
	}
	made := d.draft(o)
	out.Problems, out.Alternatives = d.problems(made.Problems), d.alternatives(made.Alternatives)
	if !made.Feasible {
		return nil
	}
	all := d.withOthers(made.Sessions)
	out.NextWeek, out.Draft, out.Changes = &d.weeks(made.Settings, all, made.Start, made.Start)[0], d.token(o, made), d.Words.SayAll(made.Reasons)
	if out.NextStep = d.next("review_unplanned"); !d.Active {
		return nil
	}
	if out.NextStep = d.next("review"); len(out.Changes) == 0 {
		out.Changes = []string{d.say("change.none")}
	}
	if goal := d.goal(func(g domain.Goal) bool { return g.ID == made.Race.ID }); made.Type.HasRace() && (goal.Date != made.Race.Date || goal.DistanceM != made.Race.DistanceM) {
		out.NextStep = d.next("goal_changed")
	}
	out.Projection, err = d.project(ctx, all, made.Settings)
	return err
}
