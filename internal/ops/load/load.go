// Package load holds get_training_load, which answers "am I overdoing it?".
package load

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// Operations lists it for the catalogue.
func Operations(l *history.Loader) []op.Operation {
	return []op.Operation{history.Operation(l, info, get)}
}

var info = op.Info{
	Name: "get_training_load", Title: "Am I overdoing it?", Effect: op.Read,
	Doc: "Fitness, fatigue and form on the last day, with warnings, the single-run spike, ACWR, monotony, the intensity split and weekly volume. " +
		"Load 100 is an hour at threshold. ACWR is no measure of injury risk.",
}

const (
	weekDays     = 7
	defaultWeeks = 6
	// trendWeeks is the span of the trend of intensity.
	trendWeeks = 12
	// mostDaysAhead bounds how far rest is projected.
	mostDaysAhead = 366
)

// Input is the arguments of get_training_load.
type Input struct {
	From    domain.Date `json:"from" doc:"YYYY-MM-DD; default 6 weeks back. Weeks are whole, from Monday."`
	To      domain.Date `json:"to" doc:"Default today."`
	Include []Section   `json:"include" doc:"sports: weekly volume by sport. intensity: 12-week trend. status: Garmin's. totals: by year."`
}

// Section is an optional part of the reply.
type Section string

// Values lists every section.
func (Section) Values() []string {
	names := make([]string, len(sections))
	for i, s := range sections {
		names[i] = s.name
	}
	return names
}

// sections each fill one part of the reply, and report whether there was anything to show.
var sections = []struct {
	name string
	fill func(context.Context, *training, *Report) (found bool, err error)
}{
	{"days", fillDays},
	{"sports", fillSports},
	{"intensity", fillIntensityTrend},
	{"vertical", fillVertical},
	{"status", fillStatus},
	{"totals", fillTotals},
}

// Report is the reply of get_training_load.
type Report struct {
	Date     domain.Date     `json:"date"`
	Weekday  string          `json:"weekday"`
	Finding  string          `json:"finding,omitempty"`
	Warnings []reply.Warning `json:"warnings"`

	Fitness     domain.Opt `json:"fitness,omitzero"`
	Fatigue     domain.Opt `json:"fatigue,omitzero"`
	Form        domain.Opt `json:"form,omitzero"`
	Provisional bool       `json:"provisional,omitempty"`
	// Estimated says that some of the load rests on estimated thresholds.
	Estimated bool `json:"estimated,omitempty"`

	Spike *Spike  `json:"spike,omitempty"`
	ACWR  *Ratios `json:"acwr,omitempty"`
	// Monotony and Strain are those of the last seven days.
	Monotony  domain.Opt `json:"monotony,omitzero"`
	Strain    domain.Opt `json:"strain,omitzero"`
	Intensity *Intensity `json:"intensity,omitempty"`
	Weeks     []Week     `json:"weeks"`

	Days     []Day    `json:"days,omitempty"`
	Vertical *Ratios  `json:"ascent_acwr,omitempty"`
	Status   []Status `json:"training_status,omitempty"`
	Totals   []Period `json:"totals,omitempty"`

	Caveats  []string    `json:"caveats,omitempty"`
	Missing  []string    `json:"missing,omitempty"`
	NextStep string      `json:"next_step,omitempty"`
	Today    reply.Today `json:"today"`
}

// Spike is the last week's run that was longest against the 30 days before it.
type Spike struct {
	Date        domain.Date `json:"date"`
	DistanceM   float64     `json:"distance_m"`
	LongestM    float64     `json:"longest_before_m"`
	IncreasePct float64     `json:"increase_pct"`
}

// Ratios are acute over chronic load by each variant; Band is that of Rolling.
type Ratios struct {
	Rolling   domain.Opt `json:"rolling,omitzero"`
	Uncoupled domain.Opt `json:"uncoupled,omitzero"`
	EWMA      domain.Opt `json:"ewma,omitzero"`
	Band      string     `json:"band,omitempty"`
	Finding   string     `json:"finding,omitempty"`
}

// training is what one call has loaded.
type training struct {
	*history.View
	// from is a Monday; last is the end of the range, or today if that is earlier.
	from, last domain.Date
	// days run from the start of what matters up to the end of the range.
	days    []metric.FitnessDay
	efforts []store.Effort
	// recent are the activities of the last trendWeeks whole weeks and since.
	recent []metric.Observed
}

func get(ctx context.Context, v *history.View, in Input) (Report, error) {
	out, err := Read(ctx, v, in)
	out.shrink(v)
	return out, err
}

// Read is get_training_load without its limit on size.
func Read(ctx context.Context, v *history.View, in Input) (Report, error) {
	from, to, err := v.Span(in.From, in.To, (defaultWeeks-1)*weekDays+1)
	if err != nil {
		return Report{}, err
	}
	if to.DaysSince(v.Today) > mostDaysAhead {
		return Report{}, domain.Errorf(domain.Invalid, "%s is over a year ahead. Give a date up to %s.", to, v.Today.AddDays(mostDaysAhead))
	}
	out := Report{Date: to, Weekday: v.Words.Weekday(to), Today: reply.NewToday(v)}
	t, err := gather(ctx, v, from, to)
	if err != nil {
		return out, err
	}
	warnings, err := v.Warnings(ctx, t.last)
	if err != nil {
		return out, err
	}
	out.Warnings, out.Weeks = reply.NewWarnings(v.Words, warnings), t.weeks()
	if err := t.judge(ctx, &out); err != nil {
		return out, err
	}
	for _, section := range sections {
		if !slices.Contains(in.Include, Section(section.name)) {
			continue
		}
		if found, err := section.fill(ctx, t, &out); err != nil {
			return out, err
		} else if !found {
			out.Missing = append(out.Missing, section.name)
		}
	}
	return out, nil
}

func gather(ctx context.Context, v *history.View, from, to domain.Date) (*training, error) {
	extent, err := v.Store.Extent(ctx)
	if err != nil {
		return nil, err
	}
	t := &training{View: v, from: max(from, extent.First).Monday(), last: min(to, v.Today)}
	if extent.First.IsZero() {
		t.from = t.last + 1 // no weeks
	}
	loads, err := v.Loads(ctx, min(t.from, t.last), to)
	if err != nil {
		return nil, err
	}
	t.days = metric.Fitness(loads, to)
	if t.efforts, err = v.Store.Efforts(ctx, t.from, t.last); err != nil {
		return nil, err
	}
	t.recent, err = v.Store.Observed(ctx, t.trendStart(), t.last)
	return t, err
}

// upTo returns the days that end on a date; none when it lies before the first load.
func (t *training) upTo(date domain.Date) []metric.FitnessDay {
	if len(t.days) == 0 {
		return nil
	}
	return t.days[:max(0, min(date.DaysSince(t.days[0].Date)+1, len(t.days)))]
}

func (t *training) loadsUpTo(date domain.Date) []float64 {
	days := t.upTo(date)
	loads := make([]float64, len(days))
	for i, day := range days {
		loads[i] = day.Load
	}
	return loads
}

// shrink drops the oldest weeks, with their days, until the reply fits.
func (r *Report) shrink(v *history.View) {
	const dropShare = 8
	for len(r.Weeks) > 1 && !op.Fits(r, op.MaxReplyBytes) {
		r.Weeks = r.Weeks[max(1, len(r.Weeks)/dropShare):]
		start := r.Weeks[0].Start
		r.Days = slices.DeleteFunc(r.Days, func(d Day) bool { return d.Date < start })
		r.Status = slices.DeleteFunc(r.Status, func(s Status) bool { return s.To < start })
		r.NextStep = v.Words.Say(domain.Say("load.cut", domain.Text("to", start.AddDays(-1).String())))
	}
}

func tenths(value float64) domain.Opt { return domain.Some(value).Round(1) }
