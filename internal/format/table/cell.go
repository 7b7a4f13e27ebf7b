package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

// settleUnit finds the unit of a column whose header names none: the only one
// in which its numbers are plausible or, for a weight, the chosen one.
func (c *metricColumn) settleUnit(cells []string, units domain.Units) error {
	if c.factor != 0 {
		return nil
	}
	candidates, fix := []float64{3600, 60, 1}, fmt.Sprintf("Add the unit to its name, as in \"%s (min)\".", c.header)
	if c.metric.Unit == domain.UnitWeight {
		candidates, fix = []float64{1, domain.KilogramsPerPound}, "Import again with --units metric for kg or --units imperial for lb."
		if c.factor = map[domain.Units]float64{domain.Metric: 1, domain.Imperial: domain.KilogramsPerPound}[units]; c.factor != 0 {
			return nil
		}
	}
	fits, bare := map[float64]int{}, 0
	for _, cell := range cells {
		number, ok := ParseNumber(cell)
		if !ok || number.Unit != "" || number.Readings[0] == 0 {
			continue
		}
		bare++
		for _, factor := range candidates {
			if slices.ContainsFunc(c.plausible(number.Readings, factor), c.usual) {
				fits[factor]++
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b float64) int { return cmp.Compare(fits[b], fits[a]) })
	// Most numbers must speak for one unit and against the others.
	if bare > 0 && (fits[candidates[0]]-fits[candidates[1]])*2 <= bare {
		return domain.Errorf(domain.Invalid, "The column %q does not say its unit. %s", c.header, fix)
	}
	c.factor = candidates[0]
	return nil
}

// usual keeps a column "Sleep" that holds scores from being read as minutes.
func (c *metricColumn) usual(value float64) bool {
	const shortNightS = 3 * 3600
	return c.metric.Key != domain.DailySleep || value >= shortNightS
}

// onAnotherScale reports whether a column of ratings holds anything that the
// metric's scale does not. Then none of its values mean what Pacer's would.
func (c *metricColumn) onAnotherScale(cells []string) bool {
	return isRating(c.metric) && slices.ContainsFunc(cells, func(cell string) bool {
		_, problem := c.read(cell)
		return !Blank(cell) && problem != ""
	})
}

// plausible scales readings and keeps those that a person can show.
func (c *metricColumn) plausible(readings []float64, factor float64) []float64 {
	var values []float64
	for _, reading := range readings {
		if c.metric.Plausible(reading * factor) {
			values = append(values, reading*factor)
		}
	}
	return values
}

// read returns a cell's value in the stored unit, or what is wrong with it. The
// value is unknown for the 0 that apps write on a day without a measurement.
func (c *metricColumn) read(cell string) (value domain.Opt, problem string) {
	readings, factor := c.readings(cell)
	values := c.plausible(readings, factor)
	if len(values) > 1 && c.metric.Decimals == 0 { // 8.432 steps are thousands
		if values = slices.DeleteFunc(values, func(v float64) bool { return v != math.Trunc(v) }); len(values) > 1 && !c.padded {
			values = []float64{slices.Max(values)} // and so are 8.000
		}
	}
	switch {
	case len(values) == 1:
		const storedDecimals = 3
		return domain.Some(values[0]).Round(storedDecimals), ""
	case len(readings) == 0:
		return value, "cannot be read as a number"
	case len(values) > 1:
		return value, "can be read in two ways; write it without a thousands mark"
	case readings[0] == 0:
		return value, ""
	default:
		return value, fmt.Sprintf("is outside the possible range of %.4g to %.6g", c.metric.Min/factor, c.metric.Max/factor)
	}
}

// readings returns what a cell may mean, and the factor to the stored unit.
func (c *metricColumn) readings(cell string) ([]float64, float64) {
	if number, ok := ParseNumber(cell); ok {
		if factor, known := factorOf(c.metric, wordsOf(number.Unit)); known {
			return number.Readings, cmp.Or(factor, c.factor)
		}
	}
	if c.metric.Unit != domain.UnitDuration {
		return nil, 1
	}
	text := plainDuration(strings.TrimPrefix(tidy(cell), "pt")) // ISO 8601: PT7H30M
	if clock := strings.TrimRight(text, " hrs"); strings.Count(text, ":") == 1 {
		text = clock + ":00" // over a day, 7:30 is hours and minutes
	} else if strings.HasSuffix(text, "m") {
		text += "in"
	}
	seconds, err := locale.ParseDuration(text)
	if err != nil {
		return nil, 1
	}
	const hourS = 3600
	return []float64{domain.Round(seconds, 0) / hourS}, hourS
}

// isPadded reports whether a cell has decimals that cannot be thousands, as in 8432.000.
func isPadded(cell string) bool {
	number, _ := ParseNumber(cell)
	return len(number.Readings) == 1 && (strings.HasSuffix(cell, ".000") || strings.HasSuffix(cell, ",000"))
}
