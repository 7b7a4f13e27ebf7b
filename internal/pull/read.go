package pull

import (
	"cmp"
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/store"
)

// shortestHalf is the period below which a refusal is not about its length.
const shortestHalf = 7

// read fetches the newest days of a period from a feed, as many as one request allows.
func (r *run) read(ctx context.Context, feed domain.Feed, missing domain.Period) error {
	period, state := missing.Last(feed.MaxDays), r.cursor.feed(feed.Name)
	body, err := feed.Fetch(ctx, period)
	if domain.CodeOf(err) == domain.OverLimit && period.Days()/2 >= shortestHalf {
		r.feeds[slices.IndexFunc(r.feeds, func(f domain.Feed) bool { return f.Name == feed.Name })].MaxDays = period.Days() / 2
		return nil
	}
	var readings domain.Readings
	if err == nil {
		readings, err = feed.Read(body, period)
	}
	stop := r.outcome(feed.Route, err)
	switch kind := outbound.KindOf(err); {
	case fatal(err) && (kind != outbound.Silent || period.To >= r.recentFrom()):
		return stop
	case domain.CodeOf(err) == domain.NotFound:
		state.settle(period, &state.Absent)
	case err == nil || kind == outbound.Misshapen:
		if state.notOffered() && period.To == r.today {
			state.Absent = nil // the route has come back, so its history is worth asking for
		}
		state.settle(period, &state.Read)
		r.noteDays(feed, missing, period, &readings)
	case kind == outbound.Rejected:
		if feed.MaxDays > 1 {
			period = missing // a range route that refuses a week refuses them all
		}
		state.settle(period, &state.Absent)
	default:
		if feed.MaxDays > 1 && domain.CodeOf(err) == domain.OverLimit {
			period = missing
		}
		r.cursor.Retry = true
		state.settle(period, &state.Failed)
	}
	r.retries[feed.Name] = r.retries[feed.Name].Without(period)
	return cmp.Or(r.commit(ctx, func(tx *store.Tx) error {
		if feed.Reach != domain.ReachCurrent && (readings.Dated() || outbound.KindOf(err) == outbound.Misshapen) {
			if err := tx.KeepReply(ctx, r.source, feed.Name, period, body); err != nil {
				return err
			}
		}
		return r.store(ctx, tx, &readings)
	}), r.followZone(ctx, readings.Profile), stop)
}

// noteDays learns from a reply how far back the history and the curves go.
func (r *run) noteDays(feed domain.Feed, missing, period domain.Period, readings *domain.Readings) {
	// Other metrics have rows even for days on which no watch was worn.
	worn := []domain.DailyKey{domain.DailySteps, domain.DailySleep, domain.DailyRestingHR, domain.DailyHRV, domain.DailyWeight}
	for _, value := range readings.Values {
		if slices.Contains(worn, value.Metric) {
			r.cursor.Oldest = min(cmp.Or(r.cursor.Oldest, value.Date), value.Date)
		}
	}
	state := r.cursor.feed(feed.Name)
	if readings.Dated() {
		state.Newest = max(state.Newest, period.To)
	}
	if feed.Reach == domain.ReachIntraday && r.today.DaysSince(period.To) > DefaultIntradayDays {
		if state.ColdDays++; len(readings.Series) > 0 {
			state.ColdDays = 0
		} else if state.ColdDays >= coldRunDays {
			state.settle(missing, &state.Read)
		}
	}
}

// followZone moves today to the athlete's own zone, once a source has told it.
func (r *run) followZone(ctx context.Context, told domain.Profile) error {
	if told.TimeZone == "" {
		return nil
	}
	was := r.today
	err := r.setToday(ctx)
	if r.cursor.FullOn == was {
		r.cursor.FullOn = r.today
	}
	return err
}
