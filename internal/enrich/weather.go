package enrich

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/terrain"
	"github.com/pacer-coach/pacer/internal/training/weather"
)

const (
	// daysPerCall is the most that Open-Meteo counts as one call.
	daysPerCall = 14
	// noValuesWait is for hours that the service does not have yet.
	noValuesWait = 24 * time.Hour
)

// outing is an activity that lacks its weather.
type outing struct {
	*store.Located
	start, end  time.Time
	first, last domain.Date
}

func (r *run) findWeather(ctx context.Context) error {
	places, err := r.staleForecasts(ctx)
	if err == nil {
		err = r.fetchForecast(ctx, places...)
	}
	if err != nil && !refused(err) {
		return err
	}
	return cmp.Or(r.findPastWeather(ctx), err)
}

// refused reports whether the service refused one request, which must not hold up the others.
func refused(err error) bool { return outbound.FailureOf(err).Status == http.StatusBadRequest }

func (r *run) findPastWeather(ctx context.Context) error {
	pending, err := r.scope.WithoutWeather(ctx, r.Now())
	if err != nil {
		return err
	}
	var places []domain.Position
	byPlace := map[domain.Position][]outing{}
	for i := range pending {
		o := outing{Located: &pending[i], start: pending[i].Activity.Start}
		o.end = o.start.Add(time.Duration(o.Activity.SpanS()) * time.Second)
		o.first, o.last = weather.Days(o.start, o.end)
		course, err := r.scope.Outing(ctx, o.Activity.ID)
		if err != nil {
			return err
		}
		if course.Line == nil {
			continue
		}
		place := placeOf(course.Line)
		if byPlace[place] == nil {
			places = append(places, place)
		}
		byPlace[place] = append(byPlace[place], o)
	}
	for _, place := range places {
		for rest := byPlace[place]; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[0].last.DaysSince(rest[n].first) < daysPerCall {
				n++
			}
			if err := r.findWeatherAt(ctx, place, rest[:n]); err != nil {
				return err
			}
			rest = rest[n:]
		}
	}
	return nil
}

// placeOf returns the start, which most outings share, unless the middle of the
// line is further off than a weather model's grid.
func placeOf(line terrain.Line) domain.Position {
	const gridM = 10_000
	if middle := line[len(line)/2]; middle.MetresTo(line[0].Position) > gridM {
		return weather.Place(middle.Position)
	}
	return weather.Place(line[0].Position)
}

// findWeatherAt serves outings at one place, newest first, with at most one call.
func (r *run) findWeatherAt(ctx context.Context, place domain.Position, outings []outing) error {
	hours := make([]weather.Hours, len(outings))
	wanted := map[domain.Date]bool{}
	for i, o := range outings {
		// What was fetched before the outing ended was a forecast.
		kept, whole, err := r.scope.WeatherHours(ctx, place, o.first, o.last, o.end)
		if err != nil {
			return err
		}
		if _, ok := kept.Over(o.start, o.end); ok && whole {
			hours[i] = kept
			continue
		}
		for date := o.first; date <= o.last; date++ {
			wanted[date] = true
		}
	}
	fetched, err := r.fetch(ctx, place, wanted)
	if err != nil && !refused(err) {
		return err
	}
	for i, o := range outings {
		if hours[i] == nil {
			hours[i] = fetched
		}
		if err := r.storeWeather(ctx, o, hours[i]); err != nil {
			return err
		}
	}
	return nil
}

// fetch asks for the span of some days, and keeps those days.
func (r *run) fetch(ctx context.Context, place domain.Position, days map[domain.Date]bool) (weather.Hours, error) {
	if len(days) == 0 {
		return nil, nil
	}
	dates := slices.Sorted(maps.Keys(days))
	hours, err := r.Weather.Hours(ctx, place, dates[0], dates[len(dates)-1], domain.DateOf(r.Now().UTC()))
	if err != nil {
		return nil, err
	}
	return hours, r.scope.Write(ctx, func(tx *store.Tx) error {
		for _, date := range dates {
			if err := tx.PutWeatherDay(ctx, place, date, hours.On(date), r.Now()); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *run) storeWeather(ctx context.Context, o outing, hours weather.Hours) error {
	w, ok := hours.Over(o.start, o.end)
	if !ok {
		return r.scope.Write(ctx, func(tx *store.Tx) error { return tx.PutOffWeather(ctx, o.Located, r.Now().Add(noValuesWait)) })
	}
	course, err := r.scope.Outing(ctx, o.Activity.ID)
	if err != nil {
		return err
	}
	if w.Source = r.Weather.Source(); course.Line != nil && w.WindFromDeg.Known() {
		// A line knows timer time only, so pauses are spread evenly.
		stretch := domain.Some(o.Activity.SpanS() / course.Line[len(course.Line)-1].TimerS).Or(1)
		net, against := course.Line.Headwind(func(timerS float64) (speed, fromDegrees float64) {
			now, from := hours.WindAt(o.start.Add(time.Duration(timerS*stretch) * time.Second))
			return now.Else(w.WindSpeed).Or(0), from.Else(w.WindFromDeg).Or(0)
		})
		w.Headwind, w.WindAgainst = net.Round(1), against.Round(1)
	}
	return r.scope.Write(ctx, func(tx *store.Tx) error { return tx.PutWeather(ctx, o.Located, w) })
}
