package trend

import (
	"math"

	"github.com/pacer-coach/pacer/internal/training/metric"
)

const (
	// A residual counts for at most outlierSDs.
	outlierSDs = 3.5
	// medianCost is how much less precise the median of slopes is than least squares.
	medianCost = 1.05
	// mostCarry bounds how much of one residual is taken to last into the next.
	mostCarry = 0.8
	// mostPairs bounds the work: beyond it, pairs are sampled evenly.
	mostPairs = 50_000
)

// Line is a robust straight line with the uncertainty of its slope.
type Line struct {
	Slope, Intercept float64
	// SlopeError is the standard error, widened for residuals that come in spells.
	SlopeError float64
	freedom    float64
}

// Fit finds the median of the slopes between pairs of points (Theil and Sen).
// The points must be in order of time, whatever x is. ok is false with under
// four points, or when x does not vary.
func Fit(x, y []float64) (l Line, ok bool) {
	const leastPoints = 4
	var slopes []float64
	stride := 1 + len(x)*len(x)/2/mostPairs
	for i := range x {
		for j := i + 1 + i%stride; j < len(x); j += stride {
			if x[j] != x[i] {
				slopes = append(slopes, (y[j]-y[i])/(x[j]-x[i]))
			}
		}
	}
	if len(x) < leastPoints || len(slopes) == 0 {
		return l, false
	}
	l.Slope, l.freedom = metric.Median(slopes), float64(len(x)-2)
	l.Intercept = metric.Median(l.residuals(x, y))
	residuals, offsets := centred(tamed(l.residuals(x, y))), centred(x)
	// Spells matter as far as x has them too (Bartlett 1935); time always has.
	n := float64(len(x))
	lasting := carry(residuals)
	lasting += (2 + 4*lasting) / n // a short series understates it
	lasting = min(max(lasting*carry(offsets), 0), mostCarry)
	l.SlopeError = medianCost * math.Sqrt(dot(residuals, residuals)/l.freedom/dot(offsets, offsets)*(1+lasting)/(1-lasting))
	return l, true
}

// At returns the line's value.
func (l Line) At(x float64) float64 { return l.Intercept + l.Slope*x }

// Chance returns how often a slope this steep, up or down, would come of noise.
func (l Line) Chance() float64 {
	if l.Slope == 0 {
		return 1
	}
	return math.Erfc(metric.StudentToNormal(math.Abs(l.Slope)/l.SlopeError, l.freedom) / math.Sqrt2)
}

// Margin returns half the width of the slope's 95% range.
func (l Line) Margin() float64 {
	const z = 1.96
	scaled := z * (8*l.freedom + 3) / (8*l.freedom + 1) // the inverse of [metric.StudentToNormal]
	return l.SlopeError * math.Sqrt(l.freedom*math.Expm1(scaled*scaled/l.freedom))
}

func (l Line) residuals(x, y []float64) []float64 {
	out := make([]float64, len(x))
	for i := range x {
		out[i] = y[i] - l.At(x[i])
	}
	return out
}

// Detrended returns what is left of y once its line over x is taken out.
func Detrended(x, y []float64) []float64 {
	if line, ok := Fit(x, y); ok {
		return line.residuals(x, y)
	}
	return centred(y)
}

// tamed pulls in the outliers among residuals.
func tamed(residuals []float64) []float64 {
	out := make([]float64, len(residuals))
	for i, r := range residuals {
		out[i] = math.Abs(r)
	}
	// Over half of a stepped series can lie on its line; the mean then gives the scale.
	reach := outlierSDs * max(metric.MADToSD*metric.Median(out), mean(out))
	for i, r := range residuals {
		out[i] = min(max(r, -reach), reach)
	}
	return out
}

// carry returns the correlation of centred values with their successors.
func carry(values []float64) float64 {
	if total := dot(values, values); total > 0 {
		return dot(values[1:], values) / total
	}
	return 0
}

func centred(values []float64) []float64 {
	out, centre := make([]float64, len(values)), mean(values)
	for i, value := range values {
		out[i] = value - centre
	}
	return out
}

func mean(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total / float64(len(values))
}

// dot sums the products over the length of a.
func dot(a, b []float64) (total float64) {
	for i := range a {
		total += a[i] * b[i]
	}
	return total
}
