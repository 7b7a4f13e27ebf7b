package trend

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// scale says how a quantity is written and judged.
type scale struct {
	name string
	// unit writes a value, and gap a difference of two.
	unit, gap domain.Unit
	decimals  int
	// better is 1 when more is better, -1 when less is, and 0 when neither.
	better float64
	// A change must reach least, and leastShare of the value, to matter.
	least, leastShare float64
	// stepped marks an estimate that stands still and then jumps, which a line may miss.
	stepped bool
}

func (s scale) direction(change, level float64) Direction {
	switch {
	case math.Abs(change) < max(s.least, s.leastShare*math.Abs(level)):
		return ""
	case s.better*change > 0:
		return Improving
	case s.better*change < 0:
		return Worsening
	case change > 0:
		return Rising
	default:
		return Falling
	}
}

func nameOf(key string) domain.Arg { return domain.Word("name", "trend.name."+key) }

// over fits a line through the weekly medians of some points. It is the zero
// Trend when none lies in a whole week.
func (h *History) over(key string, s scale, points []Point, remarks ...domain.Finding) Trend {
	t := Trend{Metric: key, Unit: s.name, Decimals: s.decimals, Weeks: h.weekly(points, metric.Median), Findings: remarks, stem: "trend.is."}
	if len(t.Weeks) == 0 {
		return Trend{}
	}
	t.Written, t.Points = s.unit, points
	x, y := coordinates(t.Weeks)
	line, ok := Fit(x, y)
	if !ok || len(x) < leastWeeks {
		t.Direction, t.End = TooFew, domain.Some(y[len(y)-1])
		t.Findings = slices.Insert(t.Findings, 0, domain.Say("trend.too_few", nameOf(key),
			domain.Num("value", s.unit, y[len(y)-1]), domain.Count("have", len(x)), domain.Count("need", leastWeeks)))
		return t
	}
	start, end, span := line.At(x[0]), line.At(x[len(x)-1]), x[len(x)-1]-x[0]
	t.Start, t.End, t.Margin, t.SlopePerWeek = domain.Some(start), domain.Some(end), domain.Some(line.Margin()*span), domain.Some(line.Slope)
	t.chance, t.ifClear = domain.Some(line.Chance()), s.direction(end-start, start)
	t.args = []domain.Arg{
		nameOf(key), domain.Num("start", s.unit, start), domain.Num("end", s.unit, end), domain.Num("level", s.unit, metric.Median(y)),
		domain.Num("change", s.gap, math.Abs(end-start)), domain.Num("margin", s.gap, t.Margin.Or(0)), domain.Count("weeks", int(span)+1),
	}
	if first, last := y[0], y[len(y)-1]; s.stepped && s.direction(last-first, first) != "" {
		t.step = domain.Say("trend.step", nameOf(key), domain.Num("first", s.unit, first), domain.Num("last", s.unit, last))
	}
	return t
}

// weekly combines the points, which are oldest first, of each whole week.
func (h *History) weekly(points []Point, combine func([]float64) float64) (weeks []Point) {
	var values []float64
	for i, p := range points {
		if !h.Weeks.Holds(p.Date) {
			continue
		}
		if values = append(values, p.Value); i+1 == len(points) || points[i+1].Date.Monday() != p.Date.Monday() {
			if value, ok := domain.Some(combine(values)).Get(); ok {
				weeks = append(weeks, Point{p.Date.Monday(), value})
			}
			values = nil
		}
	}
	return weeks
}

// coordinates counts time in weeks from the first point.
func coordinates(points []Point) (weeks, values []float64) {
	for _, p := range points {
		weeks, values = append(weeks, float64(p.Date.DaysSince(points[0].Date))/weekDays), append(values, p.Value)
	}
	return weeks, values
}

// ofActivities reads a value of each activity of a sport.
func (h *History) ofActivities(sport domain.Sport, read func(*metric.Observed) domain.Opt) (points []Point) {
	for i := range h.Past {
		if o := &h.Past[i]; o.Activity.Sport == sport && h.Weeks.Holds(o.Activity.Date) {
			if value, ok := read(o).Get(); ok {
				points = append(points, Point{o.Activity.Date, value})
			}
		}
	}
	return points
}

func (h *History) ofDays(key domain.DailyKey) (points []Point) {
	for _, day := range h.Days {
		if value, ok := day.Values[key]; ok {
			points = append(points, Point{day.Date, value})
		}
	}
	return points
}
