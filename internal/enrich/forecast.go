package enrich

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/weather"
)

// Habit is where and when an athlete usually sets off, which a planned workout does not say.
type Habit struct {
	Known bool
	Place domain.Position
	// starts are the local times of the latest outings.
	starts []time.Time
}

// UsualOuting takes the habit from the latest outdoor activities: the place is
// the latest start that has most others near it.
func UsualOuting(ctx context.Context, scope *store.Scope) (habit Habit, err error) {
	const recent, nearM = 10, 10_000
	latest, err := scope.LatestLocated(ctx, recent)
	if err != nil {
		return habit, err
	}
	var places []domain.Position
	for i := range latest {
		outing, err := scope.Outing(ctx, latest[i].Activity.ID)
		if err != nil {
			return habit, err
		}
		if outing.Line != nil {
			places, habit.starts = append(places, weather.Place(outing.Line[0].Position)), append(habit.starts, latest[i].Activity.Start)
		}
	}
	most := 0
	for _, place := range places {
		if near := len(slices.DeleteFunc(slices.Clone(places), func(p domain.Position) bool { return p.MetresTo(place) > nearM })); near > most {
			most, habit.Place, habit.Known = near, place, true
		}
	}
	return habit, nil
}

// HourOn returns the usual hour of setting off on a date, weekends and working
// days being told apart. The habit must be known.
func (h Habit) HourOn(date domain.Date) int {
	weekend := func(day time.Weekday) bool { return day == time.Saturday || day == time.Sunday }
	var like, all []int
	for _, start := range h.starts {
		all = append(all, start.Hour())
		if weekend(start.Weekday()) == weekend(date.Weekday()) {
			like = append(like, start.Hour())
		}
	}
	if len(like) == 0 {
		like = all
	}
	slices.Sort(like)
	return like[len(like)/2]
}

const (
	// ForecastDays is how far ahead a forecast reaches.
	ForecastDays  = 15
	forecastKeeps = 3 * time.Hour
)

// FetchForecast fetches the days ahead even though nothing is planned for them.
// The athlete's weather must be on.
func (e *Enricher) FetchForecast(ctx context.Context, id domain.AthleteID) error {
	r, err := e.newRun(ctx, id, command)
	if err != nil {
		return err
	}
	habit, err := UsualOuting(ctx, r.scope)
	if err != nil || !habit.Known {
		return err
	}
	return r.fetchForecast(ctx, habit.Place)
}

// staleForecasts returns the places whose forecast is wanted and old: the usual
// one while a workout or a race is near, and the start of such a race's course.
func (r *run) staleForecasts(ctx context.Context) (stale []domain.Position, err error) {
	first, last := r.forecastSpan()
	entries, entriesErr := r.scope.Entries(ctx, first, last)
	goals, goalsErr := store.Goals.All(ctx, r.scope)
	goals = slices.DeleteFunc(goals, func(g domain.Goal) bool { return g.Date < first || g.Date > last })
	if len(entries) == 0 && len(goals) == 0 {
		return nil, errors.Join(entriesErr, goalsErr)
	}
	habit, habitErr := UsualOuting(ctx, r.scope)
	courses, coursesErr := store.RaceCourses.All(ctx, r.scope)
	if err := errors.Join(habitErr, coursesErr); err != nil {
		return nil, err
	}
	var places []domain.Position
	if habit.Known {
		places = append(places, habit.Place)
	}
	for _, course := range courses {
		raced := slices.ContainsFunc(goals, func(g domain.Goal) bool { return g.CourseID == course.ID })
		if place := weather.Place(course.Start); raced && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	for _, place := range places {
		_, fresh, err := r.scope.WeatherHours(ctx, place, first, last, r.Now().Add(-forecastKeeps))
		if err != nil {
			return nil, err
		}
		if !fresh {
			stale = append(stale, place)
		}
	}
	return stale, nil
}

func (r *run) forecastSpan() (first, last domain.Date) {
	today := domain.DateOf(r.Now().UTC())
	// West of Greenwich the athlete's day may still be yesterday's.
	return today.AddDays(-1), today.AddDays(ForecastDays)
}

func (r *run) fetchForecast(ctx context.Context, places ...domain.Position) error {
	first, last := r.forecastSpan()
	days := map[domain.Date]bool{}
	for date := first; date <= last; date++ {
		days[date] = true
	}
	for _, place := range places {
		if _, err := r.fetch(ctx, place, days); err != nil {
			return err
		}
	}
	return nil
}
