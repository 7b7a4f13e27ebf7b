package metric

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// mean returns the mean of the values that are not NaN.
func mean(series []float64) domain.Opt {
	var total, count float64
	for _, value := range series {
		if !math.IsNaN(value) {
			total += value
			count++
		}
	}
	return domain.Some(total / count)
}

func sum(series []float64) (total float64) {
	for _, value := range series {
		total += orZero(value)
	}
	return total
}

func orZero(value float64) float64 {
	if math.IsNaN(value) {
		return 0
	}
	return value
}

// meanAndSD returns the mean and the population standard deviation.
func meanAndSD(values []float64) (level, spread float64) {
	level = mean(values).Or(0)
	for _, value := range values {
		spread += (value - level) * (value - level)
	}
	return level, math.Sqrt(spread / float64(len(values)))
}

// MADToSD turns a median absolute deviation into a normal standard deviation.
const MADToSD = 1.4826

// Median returns the middle of the values, or NaN when there are none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// StudentToNormal is Wallace's conversion of Student's t to the normal deviate that is as rare.
func StudentToNormal(t, freedom float64) float64 {
	return math.Copysign((8*freedom+1)/(8*freedom+3)*math.Sqrt(freedom*math.Log1p(t*t/freedom)), t)
}
