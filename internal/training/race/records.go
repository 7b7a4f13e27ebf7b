package race

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// Best is a personal best.
type Best struct {
	Result
	Date domain.Date
	// ActivityID is empty for a result that the athlete stated.
	ActivityID string
}

// Bests returns the fastest time over each standard distance that was run: as
// a stretch of any outdoor run, as a whole run without samples, or as stated.
func Bests(past []metric.Observed, stated []domain.RaceResult) []Best {
	var bests bestTable
	for i := range past {
		bests.offerActivity(&past[i])
	}
	for _, result := range stated {
		bests.offer(Best{Result: Result{result.DistanceM, result.TimeS}, Date: result.Date})
	}
	return slices.DeleteFunc(bests[:], func(b Best) bool { return b.TimeS == 0 })
}

// RecordSetters returns the ids of the activities that beat all before them at some
// distance. On any date, [Bests] finds the same in these as in the whole history.
func RecordSetters(past []metric.Observed) (ids []string) {
	var bests bestTable
	for i := range past {
		before := bests
		if bests.offerActivity(&past[i]); bests != before {
			ids = append(ids, past[i].Activity.ID)
		}
	}
	return ids
}

type bestTable [len(metric.EffortDistancesM)]Best

func (bests *bestTable) offer(candidate Best) {
	const sameDistance = 0.005
	for i, metres := range metric.EffortDistancesM {
		if math.Abs(candidate.DistanceM/metres-1) <= sameDistance && candidate.Check() == nil && (bests[i].TimeS == 0 || candidate.TimeS < bests[i].TimeS) {
			bests[i], bests[i].DistanceM = candidate, metres
		}
	}
}

func (bests *bestTable) offerActivity(o *metric.Observed) {
	a := &o.Activity
	for _, effort := range o.Facts.BestEfforts {
		bests.offer(Best{Result{effort.DistanceM, effort.TimeS}, a.Date, a.ID})
	}
	if a.Sport == domain.Run && !a.SubSport.Indoors() && (len(a.Parts) == 0 || a.Kind == domain.KindRace) {
		bests.offer(Best{Result{a.DistanceM.Or(0), a.SpanS()}, a.Date, a.ID})
	}
}

// Thresholds returns the threshold pace and VMA that a race shows, in force from its day.
func (r Result) Thresholds(date domain.Date) []domain.Threshold {
	speed := domain.Threshold{Kind: domain.ThresholdSpeed, Sport: domain.Run, From: date, Origin: domain.FromRace, Source: domain.SourceManual, Basis: ResultBasis(r, date)}
	vma := speed
	speed.Value, vma.Kind, vma.Value = r.Score().ThresholdSpeed(), domain.VMA, r.Score().VMA()
	return []domain.Threshold{speed, vma}
}
