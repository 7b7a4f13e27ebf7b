// Package samples holds what every reader of activity files does to its raw
// samples before it hands them on: put the times in order, count them from the
// start, and keep within the limit.
package samples

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/pacer-coach/pacer/internal/domain"
)

const (
	dayS = 24 * 60 * 60
	// jitterS is how far a time may step back and still be a real sample.
	jitterS = 5
	// reachS is how far from the middle of a recording a sample may lie. Bike
	// computers do resume a ride weeks later.
	reachS = 120 * dayS
	// earlyS is how long before the stated start a device may begin to record.
	earlyS = 60
)

// TooMany is the error for a file past [domain.MaxSamples].
func TooMany() error {
	return domain.Errorf(domain.OverLimit, "The file holds more than the limit of %d samples. Split it into shorter activities.", domain.MaxSamples)
}

// Tidy drops the samples whose time is impossible, so that times never
// decrease, and forgets positions that only stand for "no fix".
func Tidy(s *domain.Streams) {
	if !slices.IsSorted(s.TimeS) {
		keep(s, inOrder(s.TimeS))
	}
	from, to := credible(s.TimeS)
	*s = Slice(s, from, to)
	forgetFalsePositions(s)
}

// Sort puts samples in the order of their times, for files that list a stretch
// twice or in the wrong place.
func Sort(s *domain.Streams) {
	if slices.IsSorted(s.TimeS) {
		return
	}
	order := make([]int, s.Len())
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(s.TimeS[a], s.TimeS[b]) })
	for _, column := range append([][]float64{s.TimeS}, s.Columns[:]...) {
		unsorted := slices.Clone(column)
		for i := range column {
			column[i] = unsorted[order[i]]
		}
	}
}

// inOrder picks the samples to keep: the longest run of times that never
// decreases, and those just behind it, whose time it moves up.
func inOrder(times []float64) []bool {
	var ends []int // ends[n] closes the best run of n+1 samples
	before := make([]int, len(times))
	for i, t := range times {
		n := sort.Search(len(ends), func(n int) bool { return times[ends[n]] > t })
		before[i] = -1
		if n > 0 {
			before[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	kept := make([]bool, len(times))
	for i := ends[len(ends)-1]; i >= 0; i = before[i] {
		kept[i] = true
	}
	last := times[slices.Index(kept, true)]
	for i, t := range times {
		if !kept[i] && math.Abs(t-last) <= jitterS {
			kept[i], times[i] = true, last
		}
		if kept[i] {
			last = times[i]
		}
	}
	return kept
}

// credible returns the range of sorted times left when those far from the
// rest, and a lone sample a day or more off either end, are taken away.
func credible(times []float64) (from, to int) {
	if len(times) < 3 {
		return 0, len(times)
	}
	middle := times[len(times)/2]
	from, to = sort.SearchFloat64s(times, middle-reachS), sort.SearchFloat64s(times, middle+reachS)
	if to-from > 2 && times[from+1]-times[from] >= dayS {
		from++
	}
	if to-from > 2 && times[to-1]-times[to-2] >= dayS {
		to--
	}
	return from, to
}

func keep(s *domain.Streams, kept []bool) {
	filter := func(column []float64) []float64 {
		out := column[:0]
		for i, value := range column {
			if kept[i] {
				out = append(out, value)
			}
		}
		return out
	}
	s.TimeS = filter(s.TimeS)
	for c := range s.Columns {
		s.Columns[c] = filter(s.Columns[c])
	}
}

func forgetFalsePositions(s *domain.Streams) {
	lats, lons := s.Columns[domain.Latitude], s.Columns[domain.Longitude]
	found := false
	for i := range min(len(lats), len(lons)) {
		if (domain.Position{Lat: lats[i], Lon: lons[i]}).IsFix() {
			found = true
			continue
		}
		lats[i], lons[i] = math.NaN(), math.NaN()
	}
	if !found {
		s.Columns[domain.Latitude], s.Columns[domain.Longitude] = nil, nil
	}
}

// Slice returns the samples from one index up to another, without the columns
// that are empty there and without pauses. It shares their memory.
func Slice(s *domain.Streams, from, to int) domain.Streams {
	var part domain.Streams
	if from >= to {
		return part
	}
	part.TimeS = s.TimeS[from:to:to]
	for c, column := range s.Columns {
		if column != nil && slices.ContainsFunc(column[from:to], func(v float64) bool { return !math.IsNaN(v) }) {
			part.Columns[c] = column[from:to:to]
		}
	}
	return part
}

// Rebase counts sorted times from the start and returns that start. It is the
// stated one, unless there is none or the samples contradict it.
func Rebase(s *domain.Streams, stated domain.Opt) domain.Opt {
	if s.Len() == 0 {
		return stated
	}
	first := s.TimeS[0]
	start := stated.Or(first)
	early := sort.SearchFloat64s(s.TimeS, start-earlyS)
	switch {
	case first-start > dayS, early > 0 && start-first < dayS, early > s.Len()/2:
		start = first
	case early > 0: // left over from another day
		*s = Slice(s, early, s.Len())
	}
	for i, t := range s.TimeS {
		s.TimeS[i] = max(t-start, 0)
	}
	return domain.Some(start)
}

// Within returns the parts of spans between two times, counted from the first.
// It keeps nil ("cannot say") apart from empty ("no pauses").
func Within(spans []domain.Span, from, to float64) []domain.Span {
	if spans == nil {
		return nil
	}
	parts := []domain.Span{}
	reached := from
	for _, span := range spans {
		if begin, end := max(span.FromS, reached), min(span.ToS, to); end > begin {
			parts = append(parts, domain.Span{FromS: begin - from, ToS: end - from})
			reached = end
		}
	}
	return parts
}
