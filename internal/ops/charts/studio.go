// Package charts turns an athlete's data into named charts, each with a
// sentence and its key numbers. It holds get_chart and the dashboards.
package charts

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
)

// Request asks for one chart. A chart ignores what it has no use for.
type Request struct {
	Chart   Name        `json:"chart" required:"true"`
	IDs     []string    `json:"ids,omitempty" doc:"Activities (default: the latest), or a saved workout."`
	Metric  string      `json:"metric,omitempty" doc:"A variant; the reply lists them."`
	Workout string      `json:"workout,omitempty" doc:"Text, for workout_profile."`
	Draft   string      `json:"draft,omitempty" doc:"For plan_*; default the running plan."`
	From    domain.Date `json:"from,omitzero"`
	To      domain.Date `json:"to,omitzero"`
}

// Drawing is a chart with its words.
type Drawing struct {
	Name   Name
	Metric string
	Title  string
	// Subtitle names the period, the activity or the workout.
	Subtitle string
	// Meaning is what it shows of this athlete or, when Empty, how to get the data.
	Meaning string
	// Guide says how to read it, where that is not plain.
	Guide string
	// Credit names the source of map data.
	Credit  string
	Numbers []Number
	Empty   bool
	// Period is zero for a chart that has none.
	Period domain.Period
	Chart  chart.Chart
	// Table stands in for the chart of a query that gives none.
	Table *Table
	// ActivityID is set for a chart of one activity.
	ActivityID string
}

// Number is a key figure. Name ends in the unit of Value; Text is in the athlete's.
type Number struct {
	Name  string  `json:"name"`
	Label string  `json:"label"`
	Value float64 `json:"value"`
	Text  string  `json:"text"`
}

// Studio draws for one view, and loads what several charts share only once.
type Studio struct {
	*history.View
	loaded map[any]any
}

// NewStudio returns a studio for the length of one request.
func NewStudio(v *history.View) *Studio { return &Studio{View: v, loaded: map[any]any{}} }

// once keeps a value under its type and a key.
func once[K comparable, T any](s *Studio, key K, load func() (T, error)) (T, error) {
	type typed struct {
		key K
		of  *T //nolint:unused // Its type keeps the values of one key apart.
	}
	if held, ok := s.loaded[typed{key: key}]; ok {
		return held.(T), nil
	}
	value, err := load()
	if err == nil {
		s.loaded[typed{key: key}] = value
	}
	return value, err
}

// errNothing ends a chart that lacks its data.
var errNothing = errors.New("nothing to draw")

// Draw draws one chart. Lack of data is no error: the drawing is then Empty.
func (s *Studio) Draw(ctx context.Context, r Request) (Drawing, error) {
	d, err := r.Chart.definition()
	if err != nil {
		return Drawing{}, err
	}
	if r.Metric, err = d.variant(r.Metric); err != nil {
		return Drawing{}, err
	}
	k := &sketch{Studio: s, Request: r, out: Drawing{Name: r.Chart, Metric: r.Metric, Title: r.Chart.Title(s.Words), Guide: s.optional("chart.guide." + string(r.Chart))}}
	if d.weeks > 0 {
		if err := k.settlePeriod(d.weeks); err != nil {
			return Drawing{}, err
		}
	}
	if err := d.draw(k, ctx); err != nil && !errors.Is(err, errNothing) {
		return Drawing{}, err
	}
	if out := k.finished(); !out.Empty {
		return out, nil
	}
	return k.explainEmpty(ctx, d.needs)
}

func (k *sketch) finished() Drawing {
	out := k.out
	out.Chart.Name, out.Chart.Locale = out.Title, k.locale()
	out.Chart = out.Chart.Settled()
	out.Empty = out.Chart.IsEmpty()
	return out
}

// settlePeriod defaults to some whole weeks and the present one, as get_trends does.
func (k *sketch) settlePeriod(weeks int) error {
	const mostDays = 50 * 366
	if k.From > k.Today {
		return domain.Errorf(domain.Invalid, "from: %s is in the future. Give a date up to %s.", k.From, k.Today)
	}
	if err := history.CheckSpan(k.From, k.To); err != nil {
		return err
	}
	to := min(cmp.Or(k.To, k.Today), k.Today)
	from := cmp.Or(k.From, min(to+1, k.Today).Monday().AddDays(-weekDays*weeks))
	k.setPeriod(domain.Period{From: from, To: to}.Last(mostDays))
	return nil
}

func (k *sketch) setPeriod(p domain.Period) {
	k.period, k.out.Period, k.out.Subtitle = p, p, k.dated(p.From)+" – "+k.dated(p.To)
}

// explainEmpty says how to get the data, unless the chart gave a reason of its own.
func (k *sketch) explainEmpty(ctx context.Context, needs string) (Drawing, error) {
	out := k.out
	out.Chart, out.Numbers, out.Guide, out.Credit, out.Empty = chart.Chart{}, nil, "", "", true
	out.Meaning = cmp.Or(k.whyEmpty, k.Words.Say(domain.Finding{Code: "chart.needs." + needs}))
	if k.whyEmpty != "" || !slices.Contains(fromActivities, needs) {
		return out, nil
	}
	extent, err := once(k.Studio, "extent", func() (domain.Period, error) {
		extent, err := k.Store.Extent(ctx)
		return domain.Period{From: extent.First, To: extent.Last}, err
	})
	switch {
	case extent.From.IsZero():
		out.Meaning = k.Words.Say(domain.Say("chart.needs.activities"))
	case k.period.Days() > 0 && (extent.To < k.period.From || extent.From > k.period.To):
		out.Meaning = k.Words.Say(domain.Say("chart.needs.period", domain.Text("first", k.dated(extent.From)), domain.Text("last", k.dated(extent.To))))
	}
	return out, err
}

// variant checks a metric, and defaults to the first.
func (d definition) variant(metric string) (string, error) {
	switch {
	case len(d.metrics) == 0:
		return "", nil
	case metric == "":
		return d.metrics[0], nil
	case !slices.Contains(d.metrics, metric):
		return "", domain.Errorf(domain.Invalid, "metric: The chart %s has no %q. Give one of: %s.", d.name, metric, strings.Join(d.metrics, ", "))
	}
	return metric, nil
}
