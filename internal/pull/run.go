package pull

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/store"
)

// mostFailuresInARow tells a source that is down from a few bad days.
const mostFailuresInARow = 10

// run is one sync of one connection.
type run struct {
	sources  *Sources
	scope    *store.Scope
	source   domain.Source
	options  Options
	working  []domain.Source // the athlete's connections that are not signed out
	deadline time.Time       // zero: none

	provider provider
	feeds    []domain.Feed
	cursor   cursor
	today    domain.Date

	retries        map[string]domain.Periods // by feed: failed before, to try once more
	failuresInARow int
	changedDays    map[domain.Date]bool
	report         Report
}

// sync returns an error only for the store or the context.
func (r *run) sync(ctx context.Context) error {
	r.report.Source, r.changedDays, r.retries = r.source, map[domain.Date]bool{}, map[string]domain.Periods{}
	failure := r.work(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	failure = r.sources.Note(ctx, r.scope.AthleteID(), r.source, failure)
	if trouble, known := errors.AsType[*domain.Error](failure); known {
		r.report.Error = trouble
	} else if failure != nil {
		return failure
	}
	r.report.Days = len(r.changedDays)
	for _, route := range slices.Sorted(maps.Keys(r.cursor.Faults)) {
		r.report.Faults = append(r.report.Faults, domain.RouteFault{Route: route, Message: r.cursor.Faults[route]})
	}
	return update(ctx, r.scope, r.source, func(c *domain.Connection) {
		c.Trouble, c.NextSync = r.report.Error, r.sources.Now().Add(Every).UTC()
		if r.report.Unfinished || r.sources.Now().Before(c.CoolUntil) {
			c.NextSync = time.Time{}
		}
		if r.provider != nil {
			c.Faults = r.report.Faults
		}
	})
}

func (r *run) work(ctx context.Context) error {
	credentials, err := r.sources.credentials(ctx, r.scope, r.source)
	if err != nil {
		return err
	}
	switch {
	case r.source == domain.SourceInflux:
		return r.readInflux(ctx, credentials)
	case r.source == domain.SourceMirror:
		return r.writeMirror(ctx, credentials)
	case !r.source.ListsActivities():
		return r.readCompanion(ctx, credentials)
	}
	r.cursor = cursor{Limits: Limits{IntradayDays: DefaultIntradayDays}, Feeds: map[string]*feedCursor{}, Faults: map[string]string{}}
	if err := cmp.Or(r.scope.Cursor(ctx, r.source, &r.cursor), r.setToday(ctx)); err != nil {
		return err
	}
	if r.options.Limits != nil {
		r.cursor.Limits = *r.options.Limits
	}
	r.provider = r.sources.provider(r.source, credentials, renewer(r.scope, r.source))
	r.feeds = r.provider.Feeds()
	checked, err := r.refresh(ctx)
	if err != nil {
		return err
	}
	for {
		next, err := r.next(ctx)
		if err != nil {
			return err
		}
		if next.stage() != StageRecent && (checked || r.cursor.Refreshing) {
			if checked, err = false, r.recentDone(ctx); err != nil {
				return err
			}
		}
		if r.report.Unfinished = next.do != nil && !r.deadline.IsZero() && time.Now().After(r.deadline); next.do == nil || r.report.Unfinished {
			return r.commit(ctx, nil)
		}
		if r.options.Progress != nil {
			r.options.Progress(r.source, next.stage(), next.date)
		}
		if err := next.do(ctx); err != nil {
			return err
		}
	}
}

func (r *run) setToday(ctx context.Context) error {
	athlete, err := r.scope.Athlete(ctx)
	r.today = domain.DateOf(r.sources.Now().In(cmp.Or(domain.LoadZone(athlete.TimeZone), r.sources.MachineZone)))
	return err
}

// refresh asks whether anything is new, and makes the recent days stale if so,
// once a day, and whenever the athlete asks.
func (r *run) refresh(ctx context.Context) (checked bool, err error) {
	now := r.sources.Now()
	if since := now.Sub(r.cursor.CheckedAt); r.options.background && !r.options.starting && since >= 0 && since < Every {
		return false, nil
	}
	full := !r.options.background || r.cursor.FullOn != r.today
	if full || r.cursor.Retry {
		clear(r.cursor.Faults)
	}
	mark, err := r.provider.Mark(ctx, r.today, r.cursor.Mark, r.working)
	if err != nil {
		if mark = r.cursor.Mark; fatal(err) {
			return false, err
		} else if !full && domain.CodeOf(err) != domain.NotFound && outbound.KindOf(err) != outbound.Misshapen {
			return false, err
		}
	}
	retry, never := full || r.cursor.Retry, r.today.AddDays(farAheadDays)
	detailsSince := never
	if full {
		r.makeStale(true)
		detailsSince = r.recentFrom()
	} else if mark != r.cursor.Mark {
		r.makeStale(false)
		detailsSince = r.today.AddDays(-1)
	}
	for name, state := range r.cursor.Feeds {
		if retry {
			r.retries[name] = state.Failed
		}
	}
	r.cursor.Mark, r.cursor.CheckedAt, r.cursor.Retry = mark, now.UTC(), false
	return true, r.commit(ctx, func(tx *store.Tx) error {
		return tx.FetchAgain(ctx, r.source, detailsSince, retry, r.options.Limits != nil)
	})
}

// recentDone notes that the answers about the last days can be trusted.
func (r *run) recentDone(ctx context.Context) error {
	refreshed := r.cursor.Refreshing
	r.cursor.Refreshing = false
	err := r.commit(ctx, func(tx *store.Tx) error {
		return tx.UpdateConnection(ctx, r.source, func(c *domain.Connection) {
			if r.cursor.feed(activitiesFeed).Read.Without(domain.Period{To: r.today - 1}).Days() > 0 {
				c.LastSync = r.cursor.CheckedAt.Truncate(time.Second)
			}
		})
	})
	if err != nil || !refreshed || r.sources.AfterRefresh == nil {
		return err
	}
	if err := r.sources.AfterRefresh(ctx, r.scope.AthleteID(), r.source); fatal(err) {
		return err
	} else if err != nil && domain.CodeOf(err) != domain.NotFound {
		r.cursor.Faults["calendar"] = err.Error()
	}
	return nil
}

// commit stores something together with the cursor, so that a crash keeps both or neither.
func (r *run) commit(ctx context.Context, work func(*store.Tx) error) error {
	return r.scope.Write(ctx, func(tx *store.Tx) error {
		if work != nil {
			if err := work(tx); err != nil {
				return err
			}
		}
		if err := tx.UpdateConnection(ctx, r.source, func(c *domain.Connection) { c.Coverage = r.coverage() }); err != nil {
			return err
		}
		return tx.PutCursor(ctx, r.source, r.cursor)
	})
}

// fatal reports whether the next request would fare no better.
func fatal(err error) bool {
	switch outbound.KindOf(err) {
	case outbound.Unreachable, outbound.Silent, outbound.Throttled, outbound.Challenged:
		return true
	case "":
		return err != nil && domain.CodeOf(err) != domain.NotFound
	default:
		return false
	}
}

// outcome records how a request went, and returns an error if the sync must stop.
func (r *run) outcome(route string, err error) error {
	if fatal(err) {
		return err
	}
	if err == nil || domain.CodeOf(err) == domain.NotFound {
		r.failuresInARow = 0
		return nil
	}
	r.cursor.Faults[route] = err.Error()
	if kind := outbound.KindOf(err); kind == outbound.Misshapen || kind == outbound.Rejected && route != activitiesRoute {
		return nil // the route is at odds with Pacer; trying again soon would not help
	}
	r.cursor.Retry = true
	r.report.Error = cmp.Or(r.report.Error, domain.Errorf(domain.Unavailable, "%w Nothing stored was lost; the next sync asks again for %s.", err, route))
	if r.failuresInARow++; r.failuresInARow >= mostFailuresInARow {
		return err
	}
	return nil
}
