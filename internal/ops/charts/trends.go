package charts

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/trend"
)

// past loads what a topic of get_trends is read from.
func (k *sketch) past(ctx context.Context, topic trend.Topic) (*trend.History, error) {
	type key struct {
		period domain.Period
		ground bool
	}
	topics := []trend.Topic{topic}
	return once(k.Studio, key{k.period, trend.NeedsGround(topics)}, func() (*trend.History, error) { return k.Trends(ctx, k.period, topics) })
}

// assessed returns what get_trends finds for one topic, or of it only some metrics.
func (k *sketch) assessed(ctx context.Context, topic trend.Topic, only ...string) ([]trend.Trend, error) {
	type key struct {
		period domain.Period
		topic  trend.Topic
	}
	report, err := once(k.Studio, key{k.period, topic}, func() (trend.Report, error) {
		h, err := k.past(ctx, topic)
		if err != nil {
			return trend.Report{}, err
		}
		return trend.Assess(h, []trend.Topic{topic}), nil
	})
	found := slices.DeleteFunc(slices.Clone(report.Trends), func(t trend.Trend) bool { return len(only) > 0 && !slices.Contains(only, t.Metric) })
	if len(found) == 0 {
		return nil, cmp.Or(err, errNothing)
	}
	for _, caveat := range report.Caveats {
		k.out.Guide = k.Words.Say(caveat)
	}
	return found, nil
}

// trends draws a panel for each trend of a topic.
func trends(topic trend.Topic, only ...string) painter {
	const mostPanels = 5
	return func(k *sketch, ctx context.Context) error {
		found, err := k.assessed(ctx, topic, only...)
		if err != nil {
			return err
		}
		found = found[:min(len(found), mostPanels)]
		var panels []chart.Panel
		for i := range found {
			t := &found[i]
			y := k.trendMeasure(t)
			panels = append(panels, k.trendPanel(t, y))
			latest := domain.Some(t.Points[len(t.Points)-1].Value)
			if len(t.Weeks) > 0 {
				latest = domain.Some(t.Weeks[len(t.Weeks)-1].Value)
			}
			switch {
			case len(found) > 1:
				k.labelled(numberName(found, i), y.Title, y.unit, latest)
			case t.Direction.Clear():
				k.figure("at_start", y.unit, t.Start)
				k.figure("at_end", y.unit, t.End)
			default:
				k.figure("latest_week", y.unit, latest)
			}
		}
		k.overWeeks(panels...)
		k.tellTrends(found)
		return nil
	}
}

// numberName keeps apart trends of one metric, such as routes.
func numberName(all []trend.Trend, i int) string {
	if all[0].Metric == all[len(all)-1].Metric {
		return all[i].Metric + "_" + strconv.Itoa(i+1)
	}
	return all[i].Metric
}

// tellTrends gives all that is said of a lone trend; of several, the clear changes or else the first.
func (k *sketch) tellTrends(found []trend.Trend) {
	const mostTold = 2
	changed := slices.DeleteFunc(slices.Clone(found), func(t trend.Trend) bool { return !t.Direction.Clear() })
	if len(changed) == 0 {
		changed = found[:1]
	}
	for i := range changed[:min(len(changed), mostTold)] {
		t := &changed[i]
		if t.Name != "" {
			k.quote(t.Name + ":")
		}
		if k.tell(t.Findings[0]); len(changed) == 1 {
			k.tell(t.Findings[1:]...)
		}
	}
}

func (k *sketch) trendMeasure(t *trend.Trend) measure {
	const leastShare = 0.06
	title := cmp.Or(t.Name, k.Words.Say(domain.Finding{Code: "trend.name." + t.Metric}))
	if t.Metric == "route" {
		for _, arg := range t.Findings[len(t.Findings)-1].Args {
			if arg.Name == "distance" {
				title = k.word("route") + ", " + k.Words.Distance(arg.Number)
			}
		}
	}
	y := k.measure(title, t.Written)
	y.Reversed = y.Reversed || t.Written == domain.UnitClock
	y.LeastSpan = max(y.LeastSpan, leastShare*y.of(t.End.Or(0)))
	return y
}

// trendPanel shows the single values behind their weekly medians, or alone where
// many weeks have none. The fitted line is drawn only for a clear change.
func (k *sketch) trendPanel(t *trend.Trend, y measure) chart.Panel {
	const midWeek, leastFilled = 3, 0.75
	each := k.series("each", chart.Dots, faint(chart.Sky))
	for _, p := range t.Points {
		each.Add(chart.Day(p.Date), y.of(p.Value))
	}
	if len(t.Weeks) == 0 {
		each.Style = toned(chart.Blue)
		return panel(y.Axis, each)
	}
	first, last, shift := chart.Day(t.Weeks[0].Date), chart.Day(t.Weeks[len(t.Weeks)-1].Date), float64(midWeek)
	var weeks chart.Series
	switch marked := (chart.Style{Tone: chart.Blue, Marked: true}); {
	case float64(len(t.Weeks)) < leastFilled*((last-first)/weekDays+1):
		each.Style, each.Unlisted = toned(chart.Blue), true
	case slices.Equal(t.Points, t.Weeks):
		each, shift, weeks = chart.Series{}, 0, weeklyLine(t, k.word("weekly"), marked, y, 0)
	default:
		weeks = weeklyLine(t, k.word("weekly"), marked, y, shift)
	}
	fitted := k.series("trend", chart.Line, dashed(chart.Ink))
	if fitted.Quiet = true; t.Direction.Clear() {
		fitted.Add(first+shift, y.at(t.Start))
		fitted.Add(last+shift, y.at(t.End))
	}
	return panel(y.Axis, each, weeks, fitted)
}

func weeklyLine(t *trend.Trend, name string, style chart.Style, y measure, shift float64) chart.Series {
	line := chart.Series{Name: name, Form: chart.Line, Style: style}
	for i, week := range t.Weeks {
		if i > 0 && week.Date != t.Weeks[i-1].Date+weekDays {
			line.Add(chart.Day(week.Date-weekDays)+shift, chart.Gap())
		}
		line.Add(chart.Day(week.Date)+shift, y.of(week.Value))
	}
	return line
}

func (k *sketch) predictions(ctx context.Context) error {
	found, err := k.assessed(ctx, "race_predictions", "prediction_"+k.Metric, "garmin_"+k.Metric)
	if err != nil {
		return err
	}
	y := k.trendMeasure(&found[0])
	y.Title = k.word("time")
	p := panel(y.Axis)
	for i := range found {
		name, style := k.trendMeasure(&found[i]).Title, chart.Distinct(i)
		style.Marked = true
		p.Series = append(p.Series, weeklyLine(&found[i], name, style, y, 0))
		k.labelled(found[i].Metric, name, y.unit, domain.Some(found[i].Weeks[len(found[i].Weeks)-1].Value))
	}
	k.overWeeks(p)
	k.tell(found[0].Findings...)
	return nil
}

// curve draws the bests of the period beside the earlier ones and, if named, a critical speed or power across them.
func curve(topic, critical trend.Topic) painter {
	const shortestS, longestS = 60, hourS // around those that a critical value rests on
	return func(k *sketch, ctx context.Context) error {
		suffix, y := "", k.measure(k.word("pace"), domain.UnitPace)
		if k.Metric != "" {
			suffix, y = "_"+k.Metric, k.measure(k.word("power"), domain.UnitPower)
		}
		found, err := k.assessed(ctx, topic, string(topic)+suffix)
		if err != nil {
			return err
		}
		now := k.series("this_period", chart.Line, chart.Style{Tone: chart.Blue, Marked: true})
		before := k.series("period_before", chart.Line, dashed(chart.Grey))
		var durations []float64
		for _, row := range found[0].Rows {
			if seconds := row.DurationS.Or(0); critical == "" || (seconds >= shortestS && seconds <= longestS) {
				now.Add(float64(len(durations)), y.at(row.Value))
				before.Add(float64(len(durations)), y.at(row.Before))
				now.Notes, durations = append(now.Notes, k.dated(row.Date)), append(durations, seconds)
			}
		}
		k.plot(k.durationAxis(durations), panel(y.Axis, before, now))
		if critical == "" {
			k.tellBests(found[0].Rows, y.unit)
		} else {
			err = k.addCritical(ctx, critical, string(critical)+suffix, y)
		}
		if len(k.out.Numbers) == 0 {
			k.bestFigures(found[0].Rows, y.unit)
		}
		return err
	}
}

func (k *sketch) tellBests(rows []trend.Row, unit domain.Unit) {
	better, compared := 0, 0
	for _, row := range rows {
		if before, known := row.Before.Get(); known {
			if compared++; row.Value.Or(0) != before && (row.Value.Or(0) < before) == (unit == domain.UnitPace) {
				better++
			}
		}
	}
	if compared > 0 {
		k.tell(domain.Say("chart.say.bests", domain.Count("better", better), domain.Count("of", compared)))
	}
	k.tell(domain.Say("chart.say.not_all_out"))
}

func (k *sketch) bestFigures(rows []trend.Row, unit domain.Unit) {
	for _, row := range rows {
		if seconds := row.DurationS.Or(0); slices.Contains([]float64{60, 300, 1200, hourS}, seconds) {
			k.labelled("best_"+strconv.Itoa(int(seconds))+"s", k.Words.Quantity(domain.UnitDuration, seconds), unit, row.Value)
		}
	}
}

// addCritical leaves the bests as they are when too few of them were all out.
func (k *sketch) addCritical(ctx context.Context, topic trend.Topic, name string, y measure) error {
	p := k.out.Chart.Panels[0]
	k.out.Chart.Panels = nil
	found, err := k.assessed(ctx, topic, name)
	if err != nil {
		return err
	}
	t := &found[0]
	if !t.Value.Known() {
		k.out.Chart.Panels = []chart.Panel{p}
		k.tell(t.Findings[0])
		return nil
	}
	level := domain.Some(y.at(t.Value))
	p.Y.Holds, p.Bands = []float64{y.at(t.Value)}, []chart.Band{{Low: level, High: level, Tone: chart.Red, Label: k.trendMeasure(t).Title}}
	k.out.Chart.Panels, k.out.Guide = []chart.Panel{p}, k.Words.Say(t.Findings[len(t.Findings)-1])
	k.tell(t.Findings[0])
	k.figure("at_start", y.unit, t.Start)
	k.figure("at_end", y.unit, t.Value)
	return nil
}
