package charts

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/load"
	"github.com/pacer-coach/pacer/internal/training/insight"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/plan"
)

// training returns the whole reply of get_training_load for the period.
func (k *sketch) training(ctx context.Context) (load.Report, error) {
	return once(k.Studio, k.period, func() (load.Report, error) {
		return load.Read(ctx, k.View, load.Input{From: k.period.From, To: k.period.To, Include: []load.Section{"sports", "intensity", "vertical", "status"}})
	})
}

// fitnessDays run from well before the period to its end.
func (k *sketch) fitnessDays(ctx context.Context) ([]metric.FitnessDay, error) {
	return once(k.Studio, k.period, func() ([]metric.FitnessDay, error) {
		loads, err := k.Loads(ctx, k.period.From.Monday(), k.period.To)
		return metric.Fitness(loads, k.period.To), err
	})
}

// dailyLoads returns the report, and the load of each day up to the period's end.
func (k *sketch) dailyLoads(ctx context.Context) (report load.Report, loads []float64, err error) {
	days, err := k.fitnessDays(ctx)
	if err != nil {
		return report, nil, err
	}
	for _, day := range days {
		loads = append(loads, day.Load)
	}
	report, err = k.training(ctx)
	return report, loads, err
}

// observed returns the period's activities, and those of the 30 days before.
func (k *sketch) observed(ctx context.Context) ([]metric.Observed, error) {
	return once(k.Studio, k.period, func() ([]metric.Observed, error) {
		return k.Store.Observed(ctx, k.period.From.AddDays(-metric.SpikeDays), k.period.To)
	})
}

func (k *sketch) fitness(ctx context.Context) error {
	const idle = 0.5
	days, err := k.fitnessDays(ctx)
	if err != nil {
		return err
	}
	if days = days[max(0, len(days)-k.period.Days()):]; !slices.ContainsFunc(days, func(d metric.FitnessDay) bool { return d.Fitness > idle }) {
		return errNothing
	}
	report, err := k.training(ctx)
	if err != nil {
		return err
	}
	ahead, planned, err := k.ahead(ctx, days[len(days)-1])
	if err != nil {
		return err
	}
	fitness, fatigue, form := k.fitnessLines(days, false)
	levels := panel(chart.Axis{Title: k.word("load"), Decimals: 1, LeastSpan: 20}, fatigue, fitness)
	balance := k.formPanel(form)
	first, last := days[0], days[len(days)-1]
	k.tell(domain.Say("chart.say.fitness", domain.Num("from", domain.UnitCount, first.Fitness), k.day(first.Date), domain.Num("to", domain.UnitCount, last.Fitness)))
	if len(ahead) > 0 {
		fitness, fatigue, form = k.fitnessLines(append([]metric.FitnessDay{last}, ahead...), true)
		levels.Series, balance.Series = append(levels.Series, fatigue, fitness), append(balance.Series, form)
		levels.Marks, balance.Marks = []chart.Mark{{X: chart.Day(k.Today), Label: k.word("today")}}, []chart.Mark{{X: chart.Day(k.Today)}}
		end, code := ahead[len(ahead)-1], "chart.say.if_rested"
		if planned {
			code = "chart.say.if_planned"
		}
		k.tell(domain.Say(code, k.day(end.Date), domain.Num("fitness", domain.UnitCount, end.Fitness), domain.Num("form", domain.UnitCount, end.Form)))
	}
	if report.Provisional {
		k.tell(domain.Say("today.provisional"))
	}
	k.figure("fitness", domain.UnitCount, report.Fitness)
	k.figure("fatigue", domain.UnitCount, report.Fatigue)
	k.figure("form", domain.UnitCount, report.Form)
	k.overDays(levels, balance)
	return nil
}

// ahead projects from today over the calendar's workouts, or else over a week of rest.
func (k *sketch) ahead(ctx context.Context, today metric.FitnessDay) (days []metric.FitnessDay, planned bool, err error) {
	const mostDays = 4 * weekDays
	if today.Date != k.Today {
		return nil, false, nil
	}
	calendar, err := k.Calendar(ctx)
	if err != nil {
		return nil, false, err
	}
	t, err := calendar.Training(ctx)
	if err != nil {
		return nil, false, err
	}
	toDo := t.Ahead
	if t.Active {
		toDo = toDo.With(t.Plan.Outline(k.Today, t.Ahead)...)
	}
	if toDo = toDo.Before(k.Today + mostDays + 1); len(toDo) == 0 {
		return plan.Project(today, nil, k.Today+weekDays), false, nil
	}
	// What is left of today counts from tomorrow's point on.

	left := metric.FitnessDay{}.Next(toDo.Between(k.Today, k.Today).Load())
	today.Fitness, today.Fatigue = today.Fitness+left.Fitness, today.Fatigue+left.Fatigue
	return plan.Project(today, toDo, max(toDo[len(toDo)-1].Date, k.Today+1)), true, nil
}

func (k *sketch) fitnessLines(days []metric.FitnessDay, projected bool) (fitness, fatigue, form chart.Series) {
	fitness = k.series("fitness", chart.Line, toned(chart.Blue))
	fatigue = k.series("fatigue", chart.Line, chart.Style{Tone: chart.Orange, Dash: chart.Dashed, Faint: true})
	form = k.series("form", chart.Line, toned(chart.Teal))
	form.Unlisted = true
	for _, day := range days {
		x := chart.Day(day.Date)
		fitness.Add(x, day.Fitness)
		fatigue.Add(x, day.Fatigue)
		form.Add(x, day.Form)
	}
	if projected {
		for _, s := range []*chart.Series{&fitness, &fatigue, &form} {
			s.Name, s.Dash, s.Unlisted = k.Words.Say(domain.Say("chart.say.projected", domain.Text("name", s.Name))), chart.Dotted, s != &fitness
		}
	}
	return fitness, fatigue, form
}

func (k *sketch) formPanel(form chart.Series) chart.Panel {
	const margin = 6
	p := panel(chart.Axis{Title: k.word("form"), Decimals: 1, Holds: []float64{metric.DeepFatigueForm - margin, metric.DetrainingForm + margin}}, form)
	p.Bands = []chart.Band{
		{High: domain.Some(metric.DeepFatigueForm), Tone: chart.Red, Label: k.word("deep_fatigue")},
		{Low: domain.Some(metric.DetrainingForm), Tone: chart.Sky, Label: k.word("detraining")},
	}
	return p
}

func (k *sketch) acwr(ctx context.Context) error {
	report, loads, err := k.dailyLoads(ctx)
	if err == nil {
		k.ratios(loads, report.ACWR, "chart.say.acwr")
	}
	return err
}

// ratios plots each day's acute to chronic ratios, and tells of the last.
func (k *sketch) ratios(daily []float64, last *load.Ratios, code string) {
	const memoryDays = 360 // after which the exponential means have forgotten all
	rolling, ewma := k.series("rolling", chart.Line, toned(chart.Blue)), k.series("ewma", chart.Line, dashed(chart.Purple))
	for n := max(1, len(daily)-k.period.Days()+1); n <= len(daily); n++ {
		r, x := metric.WorkloadRatios(daily[max(0, n-memoryDays):n]), chart.Day(k.period.To.AddDays(n-len(daily)))
		rolling.Add(x, orGap(r.Rolling))
		ewma.Add(x, orGap(r.EWMA))
	}
	p := panel(chart.Axis{Title: k.word("ratio"), Decimals: 2, Holds: []float64{0.6, 1.65}}, ewma, rolling)
	p.Bands = []chart.Band{
		{Low: domain.Some(metric.LowRatio), High: domain.Some(metric.RaisedRatio), Tone: chart.Green, Label: k.word("steady")},
		{Low: domain.Some(metric.SpikeRatio), Tone: chart.Red, Label: k.word("spike")},
	}
	k.overDays(p)
	if last == nil || !last.Rolling.Known() {
		k.tell(metric.WorkloadRatios(daily).Refusal)
		return
	}
	ratio := last.Rolling.Or(0)
	k.tell(domain.Say(code, domain.Num("ratio", domain.UnitRatio, ratio), domain.Word("band", "chart.band."+insight.RatioBand(ratio))))
	k.figure("rolling", domain.UnitRatio, last.Rolling)
	k.figure("ewma", domain.UnitRatio, last.EWMA)
}

func (k *sketch) spike(ctx context.Context) error {
	past, err := k.observed(ctx)
	if err != nil {
		return err
	}
	y := k.measure(k.word("distance"), domain.UnitDistance).fromZero()
	runs, spikes := k.series("run", chart.Blocks, faint(chart.Blue)), k.series("spike", chart.Blocks, hatched(chart.Red, chart.Rising))
	longest := k.series("longest_before", chart.Line, dashed(chart.Ink))
	var worst metric.Spike
	var worstDate domain.Date
	for i := range past {
		a := &past[i].Activity
		s, compared := metric.RunSpike(a, past[:i])
		if a.Sport != domain.Run || s.DistanceM == 0 || !k.period.Holds(a.Date) {
			continue
		}
		x, bars := chart.Day(a.Date), &runs
		if compared {
			longest.Add(x, y.of(s.LongestM))
		}
		if compared && s.HazardRatio() > 1 {
			if bars = &spikes; worstDate.IsZero() || s.IncreasePct() >= worst.IncreasePct() {
				worst, worstDate = s, a.Date
			}
		}
		bars.AddBlock(x-0.42, x+0.42, 0, y.of(s.DistanceM), "")
	}
	if k.overDays(panel(y.Axis, runs, spikes, longest)); worstDate.IsZero() {
		k.tell(domain.Say("chart.say.no_spike"))
	} else {
		k.tell(domain.Say("chart.say.spikes", domain.Count("count", len(spikes.From)), k.day(worstDate), percent("increase", worst.IncreasePct()/100)))
	}
	k.figure("runs", domain.UnitCount, domain.Some(float64(len(runs.From)+len(spikes.From))))
	k.figure("spikes", domain.UnitCount, domain.Some(float64(len(spikes.From))))
	return nil
}

func (k *sketch) monotony(ctx context.Context) error {
	report, loads, err := k.dailyLoads(ctx)
	line := k.series("monotony", chart.Line, toned(chart.Purple))
	for n := max(1, len(loads)-k.period.Days()+1); n <= len(loads); n++ {
		monotony, _ := metric.Monotony(loads[:n])
		line.Add(chart.Day(k.period.To.AddDays(n-len(loads))), orGap(monotony))
	}
	p := panel(chart.Axis{Title: line.Name, Decimals: 2, Holds: []float64{0, 2.5}}, line)
	p.Bands = []chart.Band{{Low: domain.Some(metric.HighMonotony), Tone: chart.Red, Label: k.word("high")}}
	k.overDays(p)
	switch value, known := report.Monotony.Get(); {
	case !known:
		k.tell(domain.Say("load.idle"))
	case value > metric.HighMonotony:
		k.tell(domain.Say("chart.say.monotonous"))
	default:
		k.tell(domain.Say("chart.say.varied"))
	}
	k.figure("monotony", domain.UnitRatio, report.Monotony)
	k.figure("strain", domain.UnitCount, report.Strain)
	return err
}

var statusTones = map[string]chart.Tone{
	"peaking": chart.Purple, "productive": chart.Green, "maintaining": chart.Yellow, "recovery": chart.Sky,
	"unproductive": chart.Orange, "strained": chart.Red, "overreaching": chart.Red, "detraining": chart.Grey,
}

func (k *sketch) trainingStatus(ctx context.Context) error {
	days, err := k.days(ctx)
	registered, _ := domain.DailyTrainingStatus.Metric()
	p := panel(chart.Axis{Scale: chart.Category})
	var now string
	var since domain.Date
	for _, status := range []string{"detraining", "overreaching", "strained", "unproductive", "recovery", "maintaining", "productive", "peaking"} {
		s := chart.Series{Name: k.Words.Daily(registered, domain.DailyTrainingStatus.Code(status).Or(0)), Form: chart.Blocks, Style: toned(statusTones[status]), Unlisted: true}
		for _, day := range days {
			if x, row := chart.Day(day.Date), float64(len(p.Series)); registered.Label(day.Values[domain.DailyTrainingStatus]) == status {
				if last := len(s.To) - 1; last >= 0 && s.To[last] == x-0.5 {
					s.To[last]++
				} else if s.AddBlock(x-0.5, x+0.5, row-0.32, row+0.32, ""); day.Date > since {
					now, since = s.Name, day.Date
				}
			}
		}
		if s.HasValues() {
			p.Series, p.Y.Labels = append(p.Series, s), append(p.Y.Labels, capitalised(s.Name))
		}
	}
	k.overDays(p)
	k.tell(domain.Say("chart.say.status", domain.Text("status", now), k.day(since)))
	if !since.IsZero() {
		k.figure("days_in_status", domain.UnitCount, domain.Some(float64(latestWith(days, domain.DailyTrainingStatus).Date.DaysSince(since)+1)))
	}
	return err
}
