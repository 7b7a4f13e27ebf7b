package metric

import (
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// GearUseM returns how far each piece of gear has gone: its distance at the
// start, plus the activities that name it. A run that names none counts for the
// default shoes that came into use last before it.
func GearUseM(gear []domain.Gear, past []Observed) []float64 {
	used := make([]float64, len(gear))
	for i := range gear {
		used[i] = gear[i].DistanceM.Or(0)
	}
	for p := range past {
		a, fallback := &past[p].Activity, -1
		for i, g := range gear {
			if slices.ContainsFunc(a.Gear, func(name string) bool { return strings.EqualFold(name, g.Name) }) {
				used[i] += a.DistanceM.Or(0)
			}
			if g.Default && g.Since <= a.Date && (fallback < 0 || g.Since >= gear[fallback].Since) {
				fallback = i
			}
		}
		if fallback >= 0 && len(a.Gear) == 0 && a.Sport == domain.Run {
			used[fallback] += a.DistanceM.Or(0)
		}
	}
	return used
}
