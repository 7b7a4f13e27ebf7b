// Package history loads an athlete's past as domain values, for operations.
package history

import (
	"context"
	"time"

	"github.com/pacer-coach/pacer/internal/derive"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/enrich"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// Loader opens views.
type Loader struct {
	DB  *store.DB
	Now func() time.Time
	// MachineZone stands in for "today" until the athlete chooses a zone. It
	// never dates an activity.
	MachineZone *time.Location
	Enricher    *enrich.Enricher
	// AfterWrite, when set, follows each [View.Write]: any write may change what the watch should hold.
	AfterWrite func(context.Context, *View) error
	// PageLink, if set, returns the address at which the caller can open a page.
	PageLink func(ctx context.Context, caller op.Caller, path string) string
}

// View is one athlete's data for the length of one call.
type View struct {
	Athlete domain.Athlete
	Caller  op.Caller
	Store   *store.Scope
	// Words writes in the athlete's language and units.
	Words locale.Printer
	// Now is in the athlete's zone.
	Now   time.Time
	Today domain.Date

	enricher *enrich.Enricher
	habit    *enrich.Habit // loaded for the first forecast

	loader *Loader
}

// Operation declares an operation whose function gets a view of the caller's
// athlete, and so can reach no other.
func Operation[In, Out any](l *Loader, info op.Info, run func(context.Context, *View, In) (Out, error)) op.Operation {
	return op.New(info, func(ctx context.Context, caller op.Caller, in In) (out Out, err error) {
		view, err := l.Open(ctx, caller)
		if err != nil {
			return out, err
		}
		return run(ctx, view, in)
	})
}

// Open returns a view, first finishing any derived work that a crash left.
func (l *Loader) Open(ctx context.Context, caller op.Caller) (*View, error) {
	view := &View{Caller: caller, Store: l.DB.For(caller.Athlete).Hiding(caller.Hidden), Now: l.Now().In(l.MachineZone), enricher: l.Enricher, loader: l}
	if err := derive.Catchup(ctx, view.Store); err != nil {
		return nil, err
	}
	if caller.Rehearsal {
		view.Store = view.Store.Rehearsing()
	}
	return view, view.loadProfile(ctx)
}

// Write runs work in one transaction, then brings the derived values, the
// view and the watch up to date. by is for the journal.
func (v *View) Write(ctx context.Context, operation string, work func(tx *store.Tx, by store.Author) error) error {
	by := store.Author{At: v.Now, Person: v.Caller.Person, Client: v.Caller.Client, Operation: operation}
	if err := v.Store.Write(ctx, func(tx *store.Tx) error { return work(tx, by) }); err != nil {
		return err
	}
	if err := v.Settle(ctx); err != nil {
		return err
	}
	if err := v.loadProfile(ctx); err != nil || v.loader.AfterWrite == nil {
		return err
	}
	return v.loader.AfterWrite(ctx, v)
}

// Settle brings the derived values up to date, and surfaces and weather as far
// as is quick.
func (v *View) Settle(ctx context.Context) error {
	if err := derive.Drain(ctx, v.Store); err != nil {
		return err
	}
	return v.enricher.Briefly(ctx, v.Store.AthleteID())
}

// loadProfile takes the zone from the athlete's choice, else from a machine
// that is set to one, else from the latest activity.
func (v *View) loadProfile(ctx context.Context) (err error) {
	if v.Athlete, err = v.Store.Athlete(ctx); err != nil {
		return err
	}
	if zone := domain.LoadZone(v.Athlete.TimeZone); zone != nil {
		v.Now = v.Now.In(zone)
	} else if name, _ := v.Now.Zone(); name == "UTC" {
		// A container's UTC says nothing of where the athlete lives.
		const recentDays = 14
		today := domain.DateOf(v.Now)
		latest, err := v.Store.FindActivities(ctx, store.ActivityFilter{From: today.AddDays(-recentDays), To: today.AddDays(1)}, store.Newest, 0, 1)
		if err != nil {
			return err
		}
		if len(latest) > 0 {
			_, offsetS := latest[0].Activity.Start.Zone()
			v.Now = v.Now.In(time.FixedZone("", offsetS))
		}
	}
	v.Words, v.Today = locale.For(v.Athlete.Profile), domain.DateOf(v.Now)
	v.Words.OnPage = v.Caller.OnPage
	return nil
}

// ZoneName returns the athlete's IANA zone, or the assumed offset such as "UTC+02:00".
func (v *View) ZoneName() string {
	if v.Athlete.TimeZone != "" {
		return v.Athlete.TimeZone
	}
	if _, offsetS := v.Now.Zone(); offsetS == 0 {
		return "UTC"
	}
	return "UTC" + v.Now.Format("-07:00")
}

// Span settles a from and a to argument: to defaults to today, and from to a
// stretch of the given number of days. With only a future from, the stretch starts there.
func (v *View) Span(from, to domain.Date, days int) (first, last domain.Date, err error) {
	switch {
	case to.IsZero() && from > v.Today:
		to = from.AddDays(days - 1)
	case to.IsZero():
		to = v.Today
	}
	if from.IsZero() {
		from = to.AddDays(1 - days)
	}
	return from, to, CheckSpan(from, to)
}

// CheckSpan refuses a from that lies after its to. A zero date is an open end.
func CheckSpan(from, to domain.Date) error {
	if !to.IsZero() && from > to {
		return domain.Errorf(domain.Invalid, "from (%s) is after to (%s). Give the earlier date as from.", from, to)
	}
	return nil
}

// InForce returns the thresholds of a sport on a date, with estimates made to
// agree with what the athlete gave.
func (v *View) InForce(ctx context.Context, date domain.Date, sport domain.Sport) (domain.InForce, error) {
	all, err := v.Store.ThresholdsDuring(ctx, date, date)
	return metric.Resolve(all.On(date, sport)), err
}

// loadMemoryDays is how far back load still matters: ten time constants of
// fitness, after which 0.005% of it is left.
const loadMemoryDays = 10 * metric.FitnessDays

// Loads returns the loads from which fitness and fatigue can be computed for
// every day from one date to another.
func (v *View) Loads(ctx context.Context, from, to domain.Date) ([]metric.DayLoad, error) {
	since := from.AddDays(-loadMemoryDays)
	efforts, err := v.Store.Efforts(ctx, since, to)
	if err != nil {
		return nil, err
	}
	extent, err := v.Store.Extent(ctx)
	if err != nil {
		return nil, err
	}
	var loads []metric.DayLoad
	if !extent.First.IsZero() && extent.First < since {
		// The records did not begin here, so a quiet start is real rest.
		loads = append(loads, metric.DayLoad{Date: since})
	}
	for _, effort := range efforts {
		if load, ok := effort.Load.Get(); ok {
			loads = append(loads, metric.DayLoad{Date: effort.Date, Load: load})
		}
	}
	return loads, nil
}
