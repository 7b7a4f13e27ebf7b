package charts

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strings"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/ops/activity"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/clean"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// recorded is an activity with its samples.
type recorded struct {
	metric.Observed
	recording *domain.Recording
	track     *clean.Track
}

// outing is a sketch of one activity.
type outing struct {
	*sketch
	*recorded
}

// ofActivity draws the activity of the first id, else the longest on the day "to", else the latest.
func ofActivity(draw func(*outing, context.Context) error) painter {
	return func(k *sketch, ctx context.Context) error {
		choice := history.Choice{Date: k.To}
		if len(k.IDs) > 0 {
			choice = history.Choice{ID: k.IDs[0]}
		}
		r, err := k.record(ctx, choice)
		if errors.Is(err, history.ErrNoActivities) {
			k.whyEmpty, err = k.Words.Say(domain.Say("chart.needs.activities")), errNothing
		}
		if err != nil {
			return err
		}
		k.out.Subtitle, k.out.ActivityID = k.caption(&r.Activity), r.Activity.ID
		return draw(&outing{k, r}, ctx)
	}
}

func (s *Studio) record(ctx context.Context, choice history.Choice) (*recorded, error) {
	return once(s, choice, func() (r *recorded, err error) {
		r = &recorded{}
		if r.Observed, err = s.Pick(ctx, choice, ""); err != nil {
			return nil, err
		}
		if r.recording, err = s.Store.Recording(ctx, &r.Activity); err == nil {
			r.track = clean.Prepare(&r.Activity, &r.recording.Streams)
		}
		return r, err
	})
}

func (s *Studio) caption(a *domain.Activity) string {
	const longestName = 60
	return cmp.Or(reply.Clip(a.Name, longestName), s.Words.Say(domain.Finding{Code: locale.SportMessage(a.Sport)})) + ", " + s.dated(a.Date)
}

// detail returns one section of get_activity.
func (o *outing) detail(ctx context.Context, section activity.Section) (activity.Detail, error) {
	return once(o.Studio, [2]string{o.Activity.ID, string(section)}, func() (activity.Detail, error) {
		return activity.Read(ctx, o.View, activity.GetInput{Choice: history.Choice{ID: o.Activity.ID}, Include: []activity.Section{section}})
	})
}

// span is the samples from first to last. Paused says that the timer stood still before it.
type span struct {
	first, last int
	paused      bool
}

// spans cuts a track into about so many stretches of equal timer time.
func (r *recorded) spans(count float64) (spans []span) {
	const leastPauseS = 10
	t, seconds := r.track, math.Inf(1)
	for i := 1; i < t.Len(); i++ {
		paused := t.TimeS[i]-t.TimeS[i-1]-t.WeightS[i] > max(leastPauseS, t.TimerS/count)
		if paused || seconds >= t.TimerS/count {
			spans, seconds = append(spans, span{first: i, paused: paused}), 0
		}
		spans[len(spans)-1].last, seconds = i, seconds+max(t.WeightS[i], 1e-3)
	}
	return spans
}

// means gives each span's mean by time, or a gap. It is nil for a series that is lacking.
func (r *recorded) means(spans []span, series []float64) []float64 {
	if series == nil {
		return nil
	}
	means := make([]float64, len(spans))
	for n, s := range spans {
		var sum, seconds float64
		for i := s.first; i <= s.last; i++ {
			if !math.IsNaN(series[i]) {
				sum, seconds = sum+series[i]*r.track.WeightS[i], seconds+r.track.WeightS[i]
			}
		}
		means[n] = sum / seconds
	}
	return means
}

// speeds is [recorded.means] of the speed, with a gap where the athlete stood.
func (r *recorded) speeds(spans []span) []float64 {
	speeds, standing := r.means(spans, r.track.Speed), 0.5
	if r.Activity.Sport == domain.Swim {
		standing = 0.25
	}
	return mapped(speeds, func(speed float64) float64 {
		if speed < standing {
			return chart.Gap()
		}
		return speed
	})
}

// ends gives a series' value at the end of each span.
func ends(spans []span, series []float64) (values []float64) {
	for _, s := range spans {
		values = append(values, series[s.last])
	}
	return values
}

func mapped(values []float64, change func(float64) float64) []float64 {
	out := make([]float64, len(values))
	for i, value := range values {
		out[i] = change(value)
	}
	return out
}

// smoothed gives the mean of each value and so many to either side. Gaps stay.
func smoothed(values []float64, reach int) []float64 {
	out := make([]float64, len(values))
	for i, value := range values {
		if out[i] = value; !math.IsNaN(value) {
			out[i] = orGap(average(values[max(0, i-reach):min(len(values), i+reach+1)]))
		}
	}
	return out
}

// tamed keeps a few crawling moments from squeezing a pace axis.
func tamed(y chart.Axis, values []float64) chart.Axis {
	const share, room, mostOfUsual, stepS = 0.96, 1.12, 1.9, 30
	if limit := math.Ceil(min(quantile(values, share).Or(0)*room, quantile(values, 0.5).Or(0)*mostOfUsual)/stepS) * stepS; y.Reversed && quantile(values, 1).Or(0) > limit {
		y.Max = domain.Some(limit)
	}
	return y
}

// named words a value of a vocabulary that may hold values without a word.
func (s *Studio) named(stem, value string) string {
	return capitalised(cmp.Or(s.optional(stem+value), strings.ReplaceAll(value, "_", " ")))
}
