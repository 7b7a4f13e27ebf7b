package charts

import (
	"cmp"
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	plans "github.com/pacer-coach/pacer/internal/ops/plan"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/plan"
)

func (k *sketch) outline(ctx context.Context) (plans.Outline, error) {
	outline, err := once(k.Studio, k.Draft, func() (plans.Outline, error) { return plans.ReadOutline(ctx, k.View, k.Draft) })
	if len(outline.Weeks) == 0 {
		return outline, cmp.Or(err, errNothing)
	}
	k.out.Subtitle = capitalised(outline.Plan.Name) + ", " + k.dated(outline.Plan.From) + " – " + k.dated(outline.Plan.To)
	return outline, err
}

var phaseStyles = map[plan.Phase]chart.Style{
	plan.PhaseWalkRun: hatched(chart.Green, chart.Falling), plan.PhaseBase: toned(chart.Teal), plan.PhaseBuild: hatched(chart.Blue, chart.Rising),
	plan.PhasePeak: hatched(chart.Purple, chart.Stippled), plan.PhaseCutBack: faint(chart.Grey), plan.PhaseTaper: hatched(chart.Orange, chart.Falling),
}

func (k *sketch) planWeeks(ctx context.Context) error {
	outline, err := k.outline(ctx)
	if err != nil {
		return err
	}
	y := k.measure(k.word("distance"), domain.UnitDistance).fromZero()
	y.Decimals = 1
	p, longest := panel(y.Axis), k.series("longest_run", chart.Dots, toned(chart.Ink))
	weeks := slices.Clone(outline.Weeks)
	var totalM float64
	for i, week := range weeks {
		weeks[i].DistanceM = domain.Round(week.DistanceM, -2) // as the plan words it
		phase := cmp.Or(week.Phase, plan.PhaseBase)
		name := capitalised(k.Words.Say(domain.Finding{Code: "plan.phase." + string(phase)}))
		at := slices.IndexFunc(p.Series, func(s chart.Series) bool { return s.Name == name })
		if at < 0 {
			at, p.Series = len(p.Series), append(p.Series, k.weeklyBars(name, cmp.Or(phaseStyles[phase], toned(chart.Sky))))
		}
		p.Series[at].Add(chart.Day(week.Start), y.of(week.DistanceM))
		longest.Add(chart.Day(week.Start), y.at(domain.Positive(week.LongestM)))
		totalM += week.DistanceM
	}
	if p.Series = append(p.Series, longest); k.Today.Monday() > outline.Weeks[0].Start {
		p.Marks = []chart.Mark{{X: chart.Day(k.Today.Monday()), Label: k.word("this_week")}}
	}
	k.plot(chart.Axis{Scale: chart.Date}, p)
	training := weeks // without the race's week, which its distance swells
	if last := len(training) - 1; last > 0 && training[last].Phase == plan.PhaseTaper {
		training = training[:last]
	}
	biggest := slices.MaxFunc(training, func(a, b reply.PlanWeek) int { return cmp.Compare(a.DistanceM, b.DistanceM) })
	k.tell(domain.Say("chart.say.plan", domain.Num("first", domain.UnitDistance, weeks[0].DistanceM),
		domain.Num("most", domain.UnitDistance, biggest.DistanceM), k.day(biggest.Start)))
	k.figure("weeks", domain.UnitCount, domain.Some(float64(len(outline.Weeks))))
	k.figure("biggest_week", domain.UnitDistance, domain.Some(biggest.DistanceM))
	k.figure("total", domain.UnitDistance, domain.Some(totalM))
	return nil
}

func (k *sketch) planProjection(ctx context.Context) error {
	outline, err := k.outline(ctx)
	if err != nil {
		return err
	}
	if outline.Projection == nil {
		k.whyEmpty = k.Words.Say(domain.Say("chart.needs.load"))
		return errNothing
	}
	fitness := k.series("fitness", chart.Line, chart.Style{Tone: chart.Blue, Dash: chart.Dashed, Marked: true})
	form := k.series("form", chart.Line, chart.Style{Tone: chart.Teal, Dash: chart.Dashed, Marked: true})
	fitness.Unlisted, form.Unlisted = true, true
	for _, day := range outline.Projection.Days {
		fitness.Add(chart.Day(day.Date), day.Fitness)
		form.Add(chart.Day(day.Date), day.Form)
	}
	k.overWeeks(panel(chart.Axis{Title: fitness.Name, LeastSpan: 10}, fitness), k.formPanel(form))
	k.quote(outline.Projection.Finding)
	k.figure("projected_fitness", domain.UnitCount, domain.Some(fitness.Y[len(fitness.Y)-1]))
	k.figure("projected_form", domain.UnitCount, domain.Some(form.Y[len(form.Y)-1]))
	return nil
}
