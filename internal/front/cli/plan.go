package cli

import (
	"cmp"
	"context"
	"strconv"

	"github.com/pacer-coach/pacer/internal/ops/plan"
	"github.com/pacer-coach/pacer/internal/ops/reply"
)

type planCommand struct {
	Show    showPlanCommand    `cmd:"" default:"withargs" help:"Show the running plan."`
	Preview previewPlanCommand `cmd:"" help:"Build a plan, or a change to the running one. Nothing is saved."`
	Apply   applyPlanCommand   `cmd:"" help:"Start the plan, or make the change, that you previewed."`
	Review  reviewWeekCommand  `cmd:"" help:"Set a week's plan against what you did, and see the next."`
	Stop    stopPlanCommand    `cmd:"" help:"End the plan, and take its coming workouts off the watch."`
}

type planDetailFlags struct {
	Detail string `json:"detail,omitempty" placeholder:"all" help:"With all, list the workouts of every week."`
	Cursor string `json:"cursor,omitempty" help:"Where a long plan goes on."`
}

type showPlanCommand struct{ planDetailFlags }

func (cmd *showPlanCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err == nil {
		err = c.Settle(ctx, c.Athlete.ID)
	}
	if err != nil {
		return err
	}
	return show(ctx, s, "get_plan", cmd, layOutPlan)
}

type previewPlanCommand struct {
	Type         string   `json:"type,omitempty" arg:"" optional:"" help:"return, base, 5k, 10k, half, marathon or trail. The default follows your next goal."`
	Goal         string   `json:"goal_id,omitempty" placeholder:"ID" help:"The goal to train for."`
	RaceDate     string   `json:"race_date,omitempty" placeholder:"YYYY-MM-DD" aliases:"date" help:"The day of the race."`
	TargetTime   string   `json:"target_time,omitempty" placeholder:"1:45:00" help:"The time that you hope for."`
	Distance     string   `json:"distance,omitempty" placeholder:"30km" help:"The race's distance."`
	Ascent       string   `json:"ascent,omitempty" placeholder:"1200m" help:"The race's climbing."`
	From         string   `json:"from,omitempty" placeholder:"YYYY-MM-DD" help:"The first day; the default is Monday."`
	To           string   `json:"to,omitempty" placeholder:"YYYY-MM-DD" help:"The last day of a base block."`
	Runs         int      `json:"runs_per_week,omitempty" help:"Runs a week; the default is what you do now."`
	Days         []string `json:"days,omitempty" placeholder:"tue,thu,sun" help:"The days on which you can run."`
	LongRunDay   string   `json:"long_run_day,omitempty" placeholder:"sun" help:"The day of the long run."`
	StrengthDays []string `json:"strength_days,omitempty" placeholder:"wed" help:"Days for strength exercises."`
	MobilityDays []string `json:"mobility_days,omitempty" placeholder:"fri" help:"Days for mobility exercises."`
	planDetailFlags
}

func (cmd *previewPlanCommand) Run(ctx context.Context, s *Session) error {
	return show(ctx, s, "preview_plan", cmd, layOutPlan)
}

func layOutPlan(p *Page, out plan.Preview) {
	if out.Plan == nil {
		p.Title("No plan fits")
	} else {
		p.Title("%s, %s to %s", out.Plan.Name, out.Plan.From, out.Plan.To)
	}
	p.Line("%s", out.Basis)
	layOutAdvice(p, out.Changes, out.Problems, out.Alternatives)
	titledTable(p, "Weeks", []string{">Week", "From", "Phase", ">Runs", "Running", ">Longest"}, out.Weeks, func(w plan.Week) []string {
		return []string{strconv.Itoa(w.Number), w.Start.String(), p.Words.Say(w.Phase.Name()), strconv.Itoa(w.Runs), w.Totals, when(w.LongestM > 0, p.Words.Distance(w.LongestM))}
	})
	for _, week := range out.Weeks {
		layOutWeek(p, week)
	}
	p.Gap()
	if out.Projection != nil {
		p.Line("%s", out.Projection.Finding)
	}
	p.Note(when(out.NextCursor != "", "For the later weeks, add --cursor "+out.NextCursor+"."))
	if layOutDraft(p, out.Draft); out.Draft == "" && out.Feasible {
		p.Note(out.NextStep)
	}
}

func layOutAdvice(p *Page, changes []string, problems []reply.Problem, alternatives []plan.Alternative) {
	for _, change := range changes {
		p.Item(change)
	}
	for _, problem := range problems {
		p.Warning(problem.Message)
	}
	for i, alternative := range alternatives {
		if i == 0 {
			p.Title("You could")
		}
		p.Item(alternative.Message)
	}
}

func layOutWeek(p *Page, week plan.Week) {
	for i, w := range week.Workouts {
		if i == 0 {
			p.Title("Week of %s: %s", week.Start, week.Totals)
		}
		p.Line("%s %s: %s, %s", w.Weekday, w.Date, w.Name, w.Totals)
		layOutSteps(p, w.Steps, "    ")
		p.paragraph(faint, "    ", w.Reason)
	}
}

// layOutDraft keeps the command on one line, so that it can be copied.
func layOutDraft(p *Page, draft string) {
	if draft != "" {
		p.Line("Nothing was saved. To go ahead:")
		p.write(plain, "  pacer plan apply "+draft)
	}
}

type applyPlanCommand struct {
	Draft string `json:"draft" arg:"" help:"The draft that the preview or the review gave."`
}

func (cmd *applyPlanCommand) Run(ctx context.Context, s *Session) error {
	return show(ctx, s, "apply_plan", cmd, func(p *Page, out plan.Applied) {
		titledTable(p, out.Plan.Name, []string{"Date", "Name", "Size", "State", "Id"}, out.Workouts, func(w reply.Planned) []string {
			return []string{w.Weekday + " " + w.Date.String(), w.Name, w.Totals, string(w.Delivery.State), w.ID}
		})
		p.Gap()
		p.Line("%s", out.NextStep)
		if len(out.Workouts) > 0 {
			p.Note(out.Workouts[0].Delivery.NextStep)
		}
	})
}

type reviewWeekCommand struct {
	Date string `json:"date,omitempty" placeholder:"YYYY-MM-DD" help:"A day of the week; the default is this week, or on a Monday the last."`
}

func (cmd *reviewWeekCommand) Run(ctx context.Context, s *Session) error {
	return show(ctx, s, "review_week", cmd, func(p *Page, out plan.Review) {
		p.Title("Week of %s", out.From)
		for _, flag := range out.RedFlags {
			p.Warning(flag.Finding)
		}
		p.Line("%s", out.Finding)
		p.Fields("Load", joined(cmp.Or(whole(p, out.Load), "not known"), when(out.UsualLoad.Known(), "usually "+whole(p, out.UsualLoad))), "Fitness", whole(p, out.Fitness), "Form", whole(p, out.Form))
		p.Note(out.Recovery...)
		for _, warning := range out.Warnings {
			p.Warning(warning)
		}
		titledTable(p, "Planned against done", []string{"Date", "Name", "", "Planned", "Done"}, out.Workouts, func(o plan.Outcome) []string {
			return []string{o.Weekday + " " + o.Date.String(), o.Name, o.Status, o.Planned, o.Done}
		})
		p.Gap()
		layOutAdvice(p, out.Changes, out.Problems, out.Alternatives)
		if out.NextWeek != nil {
			layOutWeek(p, *out.NextWeek)
		}
		p.Gap()
		p.Note(out.NextStep)
		layOutDraft(p, out.Draft)
	})
}

type stopPlanCommand struct{}

func (cmd *stopPlanCommand) Run(ctx context.Context, s *Session) error {
	return show(ctx, s, "stop_plan", cmd, func(p *Page, out plan.Stopped) {
		p.Line("Stopped: %s. Took %s off the calendar. Your goal and history stay.", out.Plan.Name, counted(out.Removed, "workout", "workouts"))
	})
}
