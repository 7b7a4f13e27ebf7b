// Package trend says whether something has changed over weeks of training, or
// only wobbled. Each [Topic] of the registry gives one or more trends.
package trend

import (
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/insight"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/terrain"
)

// History is what trends are read from. Lists are oldest first.
type History struct {
	// Asked is the range as it was given. Weeks is the whole weeks within it, to
	// which all that is judged keeps.
	Asked, Weeks domain.Period
	// Past reaches back to [History.Since].
	Past       []metric.Observed
	Days       []domain.Day
	Conditions map[string]insight.Conditions
	Thresholds domain.Thresholds
	// Zones are those set at the connected sources.
	Zones []domain.WatchZones
	// Outings and Segments are read only by topics that need ground.
	Outings  []terrain.Outing
	Segments []terrain.Segment
}

// WholeWeeks returns the weeks, Monday to Sunday, that lie within a range and are over.
func WholeWeeks(asked domain.Period, today domain.Date) domain.Period {
	return domain.Period{From: asked.From.AddDays(weekDays - 1).Monday(), To: min(asked.To+1, today).Monday() - 1}
}

// Direction is the verdict on a trend.
type Direction string

// The directions. Rising and Falling are for what is neither good nor bad.
const (
	Improving Direction = "improving"
	Worsening Direction = "worsening"
	Rising    Direction = "rising"
	Falling   Direction = "falling"
	Steady    Direction = "no_clear_change"
	TooFew    Direction = "not_enough_data"
	// Listed is for bests and settings, which are shown and not judged.
	Listed Direction = "not_judged"
)

// Clear reports whether a change was found.
func (d Direction) Clear() bool { return d != Steady && d != TooFew && d != Listed }

// Trend is one quantity over the range.
type Trend struct {
	Metric string
	// Name is the athlete's own, for a segment.
	Name      string
	Direction Direction
	// Findings are the verdict, then any remarks.
	Findings []domain.Finding
	// Unit names that of all the figures, such as "s_per_km".
	Unit     string
	Decimals int
	// Start and End are the line's ends; Margin is half the 95% range of the
	// change between them. Value is a figure for the whole range.
	Start, End, Margin, SlopePerWeek, Value domain.Opt
	Weeks                                   []Point
	Rows                                    []Row
	// Written is how a value is worded. Points are what Weeks was made from, and
	// Pairs what a link was; they are for charts.
	Written domain.Unit
	Points  []Point
	Pairs   []Pair

	// chance is that of such a slope in noise; it is unknown when none was fitted.
	chance domain.Opt
	// ifClear is the direction once the chance is small enough. It is empty
	// for a change too small to matter.
	ifClear Direction
	args    []domain.Arg
	stem    string
	// step is said in place of "no clear change", when the ends differ all the same.
	step domain.Finding
}

// Point is a value on a day, or a week's on its Monday.
type Point struct {
	Date  domain.Date
	Value float64
}

// Row is one line of a listed trend.
type Row struct {
	Date                     domain.Date
	DurationS, Value, Before domain.Opt
	Finding                  domain.Finding
}

// Report answers for some topics.
type Report struct {
	Summary domain.Finding
	Trends  []Trend
	// Missing are the topics without any data.
	Missing []Topic
	Caveats []domain.Finding
}

const (
	weekDays = 7
	// leastWeeks with data make a trend.
	leastWeeks = 5
	// falseAlarms is the chance that a report on an unchanged athlete finds any change.
	falseAlarms = 0.06
	// agreeing is the bar for the others once the leading trend is clear.
	agreeing = 0.05
)

// Assess reads the topics, or with none those that show whether base building works.
func Assess(h *History, topics []Topic) Report {
	var r Report
	base := len(topics) == 0
	if base {
		topics = baseTopics
	}
	for _, entry := range registry() {
		if !slices.Contains(topics, entry.topic) {
			continue
		}
		found := slices.DeleteFunc(entry.read(h), func(t Trend) bool { return t.Metric == "" })
		if r.Trends = append(r.Trends, found...); len(found) == 0 {
			r.Missing = append(r.Missing, entry.topic)
			r.Caveats = domain.Also(r.Caveats, domain.Finding{Code: "trend.needs." + entry.needs})
		}
	}
	judge(r.Trends)
	if r.Summary = summary(r.Trends); base {
		r.Summary = baseSummary(r.Trends)
	}
	if runs := h.aerobicRuns(); slices.Contains(topics, EasyPace) && len(runs) > 0 && !heatKnown(runs) {
		r.Caveats = append(r.Caveats, domain.Say("trend.no_weather"))
	}
	return r
}

// judge shares the chance of a false alarm among the trends: half for the
// first, which is the best measure, and the rest in equal parts (Bonferroni).
// The first has its half even when alone, so that its verdict is the same in a chart as in the report.
func judge(trends []Trend) {
	var tested []*Trend
	for i := range trends {
		if trends[i].chance.Known() {
			tested = append(tested, &trends[i])
		}
	}
	for i, t := range tested {
		bar := falseAlarms / 2
		if i > 0 {
			if bar /= float64(len(tested) - 1); tested[0].Direction.Clear() {
				bar = agreeing
			}
		}
		if t.Direction = Steady; t.ifClear != "" && t.chance.Or(1) < bar {
			t.Direction = t.ifClear
		}
		verdict := domain.Finding{Code: t.stem + string(t.Direction), Args: t.args}
		if t.Direction == Steady && !t.step.IsZero() {
			verdict = t.step
		}
		t.Findings = slices.Insert(t.Findings, 0, verdict)
	}
}

func summary(trends []Trend) domain.Finding {
	changed, tested := 0, 0
	for i := range trends {
		if trends[i].chance.Known() {
			tested++
		}
		if trends[i].Direction.Clear() {
			changed++
		}
	}
	switch {
	case tested > 0:
		return domain.Say("trend.summary", domain.Count("changed", changed), domain.Count("tested", tested))
	case slices.ContainsFunc(trends, func(t Trend) bool { return t.Direction == Listed }):
		return domain.Say("trend.only_listed")
	default:
		return domain.Say("trend.too_little", domain.Count("need", leastWeeks))
	}
}

// baseSummary lets pace at the same heart rate decide.
func baseSummary(trends []Trend) domain.Finding {
	shows := func(d Direction) bool {
		return slices.ContainsFunc(trends, func(t Trend) bool { return t.Direction == d })
	}
	if len(trends) == 0 || trends[0].Metric != string(EasyPace) || trends[0].Direction == TooFew {
		return domain.Say("trend.base.too_little", domain.Count("need", leastWeeks))
	}
	code := "trend.base." + string(trends[0].Direction)
	if trends[0].Direction == Steady && shows(Improving) && !shows(Worsening) {
		code = "trend.base.hopeful"
	}
	return domain.Finding{Code: code, Args: trends[0].args}
}
