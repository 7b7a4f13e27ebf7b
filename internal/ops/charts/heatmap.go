package charts

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
)

// classes part a scale at some rising edges.
type classes struct {
	edges []float64
	write func(float64) string
}

func (s *Studio) classes(unit domain.Unit, edges ...float64) classes {
	return classes{edges, func(value float64) string { return s.Words.Quantity(unit, value) }}
}

func (c classes) of(value float64) (class int) {
	for class < len(c.edges) && value >= c.edges[class] {
		class++
	}
	return class
}

func (c classes) names() []string {
	names := []string{"< " + c.write(c.edges[0])}
	for i := 1; i < len(c.edges); i++ {
		low, high, dash := c.write(c.edges[i-1]), c.write(c.edges[i]), "–"
		if unit := low[strings.LastIndexFunc(low, unicode.IsDigit)+1:]; high[strings.LastIndexFunc(high, unicode.IsDigit)+1:] == unit {
			low = strings.TrimSuffix(low, unit)
		}
		if strings.HasPrefix(low, "-") {
			dash = " … "
		}
		names = append(names, low+dash+high)
	}
	return append(names, "≥ "+c.write(c.edges[len(c.edges)-1]))
}

// quantile returns the value below which lies a share of those that are not gaps.
func quantile(values []float64, share float64) domain.Opt {
	known := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !domain.Some(v).Known() })
	if slices.Sort(known); len(known) == 0 {
		return domain.Opt{}
	}
	return domain.Some(known[int(share*float64(len(known)-1)+0.5)])
}

// calendar shades the days of the period, at most its last year, a column to a week.
func (k *sketch) calendar(values map[domain.Date]float64, levels classes, tone chart.Tone) {
	k.setPeriod(k.period.Last((yearWeeks + 1) * weekDays))
	first := k.period.From.Monday()
	grid := &chart.Grid{Tone: tone, Levels: levels.names()}
	for date := first; date < first+weekDays; date++ {
		if grid.Rows = append(grid.Rows, ""); date.DaysSince(first)%2 == 0 {
			grid.Rows[len(grid.Rows)-1] = k.Words.Weekday(date)
		}
	}
	for monday := first; monday <= k.period.To; monday += weekDays {
		if grid.Columns = append(grid.Columns, ""); monday.Time(time.UTC).Day() <= weekDays {
			grid.Columns[len(grid.Columns)-1] = k.Words.ShortMonth(monday)
		}
	}
	for date := k.period.From; date <= k.period.To; date++ {
		at := date.DaysSince(first)
		cell := chart.Cell{Column: at / weekDays, Row: at % weekDays, Note: k.Words.DayOfMonth(date)}
		if value, known := values[date]; known {
			cell.Level, cell.Note, k.out.Chart.Grid = 1+levels.of(value), cell.Note+": "+levels.write(value), grid
		}
		grid.Cells = append(grid.Cells, cell)
	}
}
