// Package trends holds the operations that set one time against another:
// get_trends and compare_activities.
package trends

import (
	"context"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/trend"
)

// Operations lists them for the catalogue.
func Operations(l *history.Loader) []op.Operation {
	return []op.Operation{history.Operation(l, compareInfo, Compare), history.Operation(l, trendsInfo, getTrends)}
}

var trendsInfo = op.Info{
	Name: "get_trends", Title: "Is it working?", Effect: op.Read,
	Doc: "Change over whole weeks, with its uncertainty; may say no clear change. The default answers \"is my base building working?\" " +
		"for the last 16 weeks. Named metrics also give weekly values.",
}

const defaultWeeks = 16

// Input is the arguments of get_trends.
type Input struct {
	From    domain.Date   `json:"from"`
	To      domain.Date   `json:"to"`
	Metrics []trend.Topic `json:"metrics"`
}

// Report is the reply of get_trends.
type Report struct {
	// From and To are the whole weeks that were judged.
	From     domain.Date   `json:"from,omitzero"`
	To       domain.Date   `json:"to,omitzero"`
	Finding  string        `json:"finding"`
	Trends   []Trend       `json:"trends"`
	Missing  []trend.Topic `json:"missing,omitempty"`
	Caveats  []string      `json:"caveats,omitempty"`
	NextStep string        `json:"next_step,omitempty"`
	Today    reply.Today   `json:"today"`
}

// Trend is one quantity over the range. Its figures are in Unit.
type Trend struct {
	Metric    string          `json:"metric"`
	Name      string          `json:"name,omitempty"`
	Direction trend.Direction `json:"direction"`
	Finding   string          `json:"finding"`
	Unit      string          `json:"unit,omitempty"`
	// Start and End are the ends of the fitted line, and Margin is half the 95%
	// range of their difference, or of Value for a link between two things.
	Start        domain.Opt `json:"start,omitzero"`
	End          domain.Opt `json:"end,omitzero"`
	Value        domain.Opt `json:"value,omitzero"`
	Margin       domain.Opt `json:"margin,omitzero"`
	SlopePerWeek domain.Opt `json:"slope_per_week,omitzero"`
	Weeks        []Week     `json:"weeks,omitempty"`
	Rows         []Row      `json:"rows,omitempty"`
}

// Week is the value of the week that begins on Start.
type Week struct {
	Start domain.Date `json:"start"`
	Value float64     `json:"value"`
}

// Row is a best of a curve, or a change of a setting.
type Row struct {
	Date      domain.Date `json:"date"`
	DurationS domain.Opt  `json:"duration_s,omitzero"`
	Value     domain.Opt  `json:"value,omitzero"`
	Before    domain.Opt  `json:"before,omitzero"`
	Finding   string      `json:"finding"`
}

func getTrends(ctx context.Context, v *history.View, in Input) (Report, error) {
	from, to, err := v.Span(in.From, in.To, 1)
	if err != nil {
		return Report{}, err
	}
	if to = min(to, v.Today); in.From.IsZero() {
		from = min(to+1, v.Today).Monday().AddDays(-7 * defaultWeeks)
	}
	h, err := v.Trends(ctx, domain.Period{From: from, To: to}, in.Metrics)
	if err != nil {
		return Report{}, err
	}
	gaps, err := reply.Gaps(ctx, v, from)
	if err != nil {
		return Report{}, err
	}
	r := trend.Assess(h, in.Metrics)
	out := Report{Finding: v.Words.Say(r.Summary), Missing: r.Missing, Caveats: append(gaps, v.Words.SayAll(r.Caveats)...), Today: reply.NewToday(v)}
	if h.Weeks.Days() > 0 {
		out.From, out.To = h.Weeks.From, h.Weeks.To
	}
	for i := range r.Trends {
		out.Trends = append(out.Trends, newTrend(v.Words, &r.Trends[i], len(in.Metrics) > 0))
	}
	if last := len(h.Past) - 1; len(r.Trends) == 0 && (last < 0 || h.Past[last].Activity.Date < from) {
		out.NextStep, err = v.WhyNoActivities(ctx)
	}
	out.shrink(v.Words)
	return out, err
}

func newTrend(words locale.Printer, t *trend.Trend, withWeeks bool) Trend {
	const longestName, slopeDecimals = 80, 2
	out := Trend{
		Metric: t.Metric, Name: reply.Clip(t.Name, longestName), Direction: t.Direction, Finding: strings.Join(words.SayAll(t.Findings), " "), Unit: t.Unit,
		Start: t.Start.Round(t.Decimals), End: t.End.Round(t.Decimals), Value: t.Value.Round(t.Decimals), Margin: t.Margin.Round(t.Decimals),
		SlopePerWeek: t.SlopePerWeek.Round(t.Decimals + slopeDecimals),
	}
	for _, week := range t.Weeks {
		if withWeeks {
			out.Weeks = append(out.Weeks, Week{week.Date, domain.Round(week.Value, t.Decimals)})
		}
	}
	for _, row := range t.Rows {
		out.Rows = append(out.Rows, Row{row.Date, row.DurationS, row.Value.Round(t.Decimals), row.Before.Round(t.Decimals), words.Say(row.Finding)})
	}
	return out
}

// shrink halves the longest list, keeping its newest half, until the reply fits.
func (r *Report) shrink(words locale.Printer) {
	if op.Fits(r, op.MaxReplyBytes) {
		return
	}
	r.Caveats = append(r.Caveats, words.Say(domain.Say("trend.cut")))
	for len(r.Trends) > 0 && !op.Fits(r, op.MaxReplyBytes) {
		longest := &r.Trends[0]
		for i := range r.Trends {
			if t := &r.Trends[i]; len(t.Weeks)+len(t.Rows) > len(longest.Weeks)+len(longest.Rows) {
				longest = t
			}
		}
		if len(longest.Weeks)+len(longest.Rows) == 0 {
			r.Trends = r.Trends[:len(r.Trends)-1]
		}
		longest.Weeks, longest.Rows = longest.Weeks[(len(longest.Weeks)+1)/2:], longest.Rows[(len(longest.Rows)+1)/2:]
	}
}
