package insight

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/training/metric"
)

const (
	// Values beyond outlierSDs do not shape a norm. Cutting a normal curve there
	// leaves trimmedSD of its standard deviation.
	outlierSDs = 3
	trimmedSD  = 0.9866
)

// norm is what is usual for an athlete in one respect.
type norm struct {
	centre, spread float64
	count          int
}

// normOf finds the mean and deviation of the values that are not outliers.
// leastSpread is the smallest difference worth a thought: it keeps a very
// regular athlete from being alarmed by trifles.
func normOf(values []float64, leastSpread float64) norm {
	median := metric.Median(values)
	deviations := make([]float64, len(values))
	for i, value := range values {
		deviations[i] = math.Abs(value - median)
	}
	reach := outlierSDs * max(metric.MADToSD*metric.Median(deviations), leastSpread)
	kept := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return math.Abs(v-median) > reach })
	centre, spread := meanAndSD(kept)
	return norm{centre: centre, spread: max(spread/trimmedSD, leastSpread), count: len(kept)}
}

// surprise returns how far above the norm a new value lies, as a standard
// normal deviate. A norm from few values is itself uncertain, which Student's t
// allows for.
func (n norm) surprise(value float64) float64 {
	t := (value - n.centre) / (n.spread * math.Sqrt(1+1/float64(n.count)))
	return metric.StudentToNormal(t, max(float64(n.count-1), 1))
}

// deviate returns the standard normal value that is passed with a probability.
func deviate(probability float64) float64 { return math.Sqrt2 * math.Erfinv(1-2*probability) }

// meanAndSD returns the mean and the sample standard deviation.
func meanAndSD(values []float64) (mean, sd float64) {
	for _, value := range values {
		mean += value / float64(len(values))
	}
	for _, value := range values {
		sd += (value - mean) * (value - mean)
	}
	return mean, math.Sqrt(sd / max(float64(len(values)-1), 1))
}

func quantile(values []float64, share float64) float64 {
	return slices.Sorted(slices.Values(values))[int(math.Round(share*float64(len(values)-1)))]
}

func logs(values []float64) []float64 {
	out := make([]float64, len(values))
	for i, value := range values {
		out[i] = math.Log(value)
	}
	return out
}
