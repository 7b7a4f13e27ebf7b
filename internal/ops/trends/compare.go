package trends

import (
	"context"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/clean"
	"github.com/pacer-coach/pacer/internal/training/compare"
	"github.com/pacer-coach/pacer/internal/training/insight"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

var compareInfo = op.Info{
	Name: "compare_activities", Title: "Compare activities", Effect: op.Read,
	Doc: "Raw and adjusted pace, efficiency and pacing side by side, with the gap from the earliest to the latest split into " +
		"hills, heat, altitude, fatigue and what is left.",
}

const mostCompared = 10

// CompareInput is the arguments of compare_activities.
type CompareInput struct {
	IDs []string `json:"ids" doc:"2 to 10 of one sport; one is set against the most like it. Default: the last two long runs."`
}

// Comparison is the reply of compare_activities.
type Comparison struct {
	Finding string `json:"finding"`
	// Activities are in the order asked for, else oldest first.
	Activities []Compared `json:"activities"`
	// GapSPerKm is the latest's moving pace less the earliest's, and the sum of Gap.
	GapSPerKm domain.Opt           `json:"gap_s_per_km,omitzero"`
	Gap       []Part               `json:"gap,omitempty"`
	Missing   []insight.FactorName `json:"missing,omitempty"`
	Caveats   []string             `json:"caveats,omitempty"`
	Today     reply.Today          `json:"today"`
}

// Compared is one activity of a comparison.
type Compared struct {
	reply.Activity
	MovingSPerKm   domain.Opt `json:"moving_s_per_km,omitzero"`
	AdjustedSPerKm domain.Opt `json:"adjusted_s_per_km,omitzero"`
	AdjustedPace   string     `json:"adjusted_pace,omitempty"`
	Efficiency     domain.Opt `json:"efficiency,omitzero"`
	DecouplingPct  domain.Opt `json:"decoupling_pct,omitzero"`
	Pacing         string     `json:"pacing,omitempty"`

	TemperatureC domain.Opt `json:"temperature_c,omitzero"`
	DewPointC    domain.Opt `json:"dew_point_c,omitzero"`
	AltitudeM    domain.Opt `json:"altitude_m,omitzero"`
	UnpavedPct   domain.Opt `json:"unpaved_pct,omitzero"`
	Form         domain.Opt `json:"form,omitzero"`
}

// Part is a share of the gap; positive made the latest slower.
type Part struct {
	Factor  insight.FactorName `json:"factor"`
	SPerKm  float64            `json:"s_per_km"`
	Finding string             `json:"finding"`
}

// Compare is compare_activities.
func Compare(ctx context.Context, v *history.View, in CompareInput) (Comparison, error) {
	chosen, caveats, err := choose(ctx, v, in.IDs)
	if err != nil {
		return Comparison{}, err
	}
	subjects := make([]compare.Subject, len(chosen))
	for i := range chosen {
		recording, err := v.Store.Recording(ctx, &chosen[i].Activity)
		if err != nil {
			return Comparison{}, err
		}
		subjects[i] = compare.Subject{Observed: chosen[i], Track: clean.Prepare(&chosen[i].Activity, &recording.Streams)}
	}
	slices.SortStableFunc(subjects, func(a, b compare.Subject) int { return a.Activity.Start.Compare(b.Activity.Start) })
	first, last := subjects[0].Activity.Date, subjects[len(subjects)-1].Activity.Date
	h, err := v.Trends(ctx, domain.Period{From: min(first, last.AddDays(-compare.OwnDays)), To: last}, nil)
	if err != nil {
		return Comparison{}, err
	}
	c := compare.Activities(subjects, h)
	out := Comparison{
		Finding: strings.Join(v.Words.SayAll(c.Findings), " "), GapSPerKm: c.GapSPerKm.Round(1), Missing: c.Missing,
		Caveats: v.Words.SayAll(append(caveats, c.Caveats...)), Today: reply.NewToday(v),
	}
	for i := range chosen {
		at := slices.IndexFunc(c.Sides, func(s compare.Side) bool { return s.Activity.ID == chosen[i].Activity.ID })
		out.Activities = append(out.Activities, newCompared(v.Words, &c.Sides[at]))
	}
	for _, part := range c.Parts {
		out.Gap = append(out.Gap, Part{part.Factor, domain.Round(part.SPerKm, 1), v.Words.Say(part.Finding)})
	}
	return out, nil
}

func newCompared(words locale.Printer, s *compare.Side) Compared {
	const longestName = 40
	out := Compared{
		Activity: reply.NewActivity(words, &s.Observed), AdjustedSPerKm: s.AdjustedPace.Round(1), AdjustedPace: words.Optional(domain.UnitPace, s.AdjustedPace),
		Efficiency: s.Efficiency.Round(2), DecouplingPct: s.Facts.DecouplingPct.Round(1), Pacing: words.Say(s.Pacing),
		TemperatureC: s.TemperatureC.Round(1), DewPointC: s.DewPointC.Round(1), AltitudeM: s.Facts.MeanAltitudeM, UnpavedPct: s.UnpavedPct.Round(0), Form: s.Form.Round(0),
	}
	if out.Name = reply.Clip(out.Name, longestName); s.Activity.Sport.OnFoot() {
		out.MovingSPerKm = s.Pace.Round(1)
	}
	return out
}

// choose settles which activities are compared.
func choose(ctx context.Context, v *history.View, ids []string) (chosen []metric.Observed, caveats []domain.Finding, err error) {
	if len(ids) == 0 {
		return lastLongRuns(ctx, v)
	}
	if len(ids) > mostCompared {
		return nil, nil, domain.Errorf(domain.Invalid, "Give at most %d ids. For a longer stretch see get_trends.", mostCompared)
	}
	for _, id := range ids {
		o, err := v.Store.Activity(ctx, id)
		switch {
		case err != nil:
			return nil, nil, err
		case slices.ContainsFunc(chosen, func(other metric.Observed) bool { return other.Activity.ID == o.Activity.ID }):
			return nil, nil, domain.Errorf(domain.Invalid, "Two of the ids name the same activity. Give different ones.")
		case len(chosen) > 0 && o.Activity.Sport != chosen[0].Activity.Sport:
			return nil, nil, domain.Errorf(domain.Invalid, "These are of different sports (%s and %s). Give activities of one sport.", chosen[0].Activity.Sport, o.Activity.Sport)
		}
		chosen = append(chosen, o)
	}
	if len(chosen) > 1 {
		return chosen, nil, nil
	}
	date := chosen[0].Activity.Date
	past, err := v.Store.Observed(ctx, date.AddDays(-insight.PastDays), date)
	if err != nil {
		return nil, nil, err
	}
	similar := insight.Explain(insight.Input{Subject: chosen[0], Past: past}).Similar
	if similar == nil {
		return nil, nil, domain.Errorf(domain.NotFound, "Not enough data: nothing in the year before is like that activity. Give a second id.")
	}
	return []metric.Observed{*similar, chosen[0]}, nil, nil
}

func lastLongRuns(ctx context.Context, v *history.View) ([]metric.Observed, []domain.Finding, error) {
	const mostRuns = 200
	runs, err := v.Store.FindActivities(ctx, store.ActivityFilter{Sport: domain.Run, To: v.Today.AddDays(1)}, store.Newest, 0, mostRuns)
	if err != nil {
		return nil, nil, err
	}
	if len(runs) < 2 {
		return nil, nil, domain.Errorf(domain.NotFound, "Not enough data: a comparison needs two runs (found: %d). %s", len(runs), v.Words.Say(domain.Say("empty.how")))
	}
	pair, long := compare.LastLongRuns(runs)
	if !long {
		return pair, []domain.Finding{domain.Say("compare.longest")}, nil
	}
	return pair, nil, nil
}
