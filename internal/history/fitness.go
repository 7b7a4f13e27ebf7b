package history

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/race"
)

// Runner is what race predictions need of a history.
type Runner struct {
	// Fitness is nil when neither a threshold nor a race shows it.
	Fitness *race.Fitness
	WeeklyM domain.Opt
	// HomeAltitudeM is the usual altitude of recent runs.
	HomeAltitudeM float64
}

// Runner returns the athlete's running fitness on a date.
func (v *View) Runner(ctx context.Context, on domain.Date) (r Runner, err error) {
	inForce, err := v.InForce(ctx, on, domain.Run)
	if err != nil {
		return r, err
	}
	recent, err := v.Store.Observed(ctx, on.AddDays(-race.RecentDays), on)
	if err != nil {
		return r, err
	}
	lastRun, err := v.lastRun(ctx, on)
	if fitness, known := race.Present(inForce, recent, lastRun, on); known {
		r.Fitness = &fitness
	}
	var altitudes []float64
	for i := range recent {
		if metres, known := recent[i].Facts.MeanAltitudeM.Get(); known && recent[i].Activity.Sport == domain.Run {
			altitudes = append(altitudes, metres)
		}
	}
	r.WeeklyM, r.HomeAltitudeM = race.WeeklyM(recent, on), domain.Some(metric.Median(altitudes)).Or(0)
	return r, err
}

// lastRun is zero when there is none up to a date.
func (v *View) lastRun(ctx context.Context, on domain.Date) (domain.Date, error) {
	latest, err := v.Store.FindActivities(ctx, store.ActivityFilter{To: on, Sport: domain.Run}, store.Newest, 0, 1)
	if len(latest) == 0 {
		return 0, err
	}
	return latest[0].Activity.Date, err
}
