package history

import (
	"cmp"
	"context"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/enrich"
	"github.com/pacer-coach/pacer/internal/training/insight"
	"github.com/pacer-coach/pacer/internal/training/terrain"
	"github.com/pacer-coach/pacer/internal/training/weather"
)

// Conditions returns the heat, wind and surface of the outdoor activities
// between two dates, by id. [store.Scope.Surroundings] has the whole weather.
func (v *View) Conditions(ctx context.Context, from, to domain.Date) (map[string]insight.Conditions, error) {
	all, err := v.Store.Surroundings(ctx, from, to)
	conditions := make(map[string]insight.Conditions, len(all))
	for id, s := range all {
		conditions[id] = insight.Conditions{
			TemperatureC: s.Weather.TemperatureC, DewPointC: s.Weather.DewPointC, HeadwindMS: s.Weather.WindAgainst, UnpavedPct: s.UnpavedPct,
		}
	}
	return conditions, err
}

// Efforts returns every pass along a segment, oldest first.
func (v *View) Efforts(ctx context.Context, segment terrain.Segment) ([]terrain.Effort, error) {
	outings, err := v.Store.OutingsThrough(ctx, segment.Line[:1].Box().Padded(), segment.Sport)
	return segment.Efforts(outings), err
}

// Services returns the map and weather services that are on for the athlete.
// A read only tells of them and never calls one.
func (v *View) Services() enrich.Services { return v.enricher.Services(v.Athlete.Profile) }

// Forecast is the weather expected from a start.
type Forecast struct {
	domain.Weather
	Start time.Time
}

// Forecast returns the stored forecast for an outing on a date, at the athlete's
// usual place and hour. It is nil when there is none.
func (v *View) Forecast(ctx context.Context, date domain.Date, timeS domain.Opt) (*Forecast, error) {
	const usualS = 3600
	if date < v.Today || date.DaysSince(v.Today) > enrich.ForecastDays {
		return nil, nil
	}
	if v.habit == nil {
		habit, err := enrich.UsualOuting(ctx, v.Store)
		if err != nil {
			return nil, err
		}
		v.habit = &habit
	}
	if !v.habit.Known {
		return nil, nil
	}
	year, month, day := date.Time(time.UTC).Date()
	start := time.Date(year, month, day, v.habit.HourOn(date), 0, 0, 0, v.Now.Location())
	if start.Before(v.Now) {
		start = v.Now.Truncate(time.Hour).Add(time.Hour)
	}
	return v.forecastAt(ctx, v.habit.Place, start, time.Duration(timeS.Or(usualS))*time.Second)
}

// RaceForecast is for the start of a course, which may be nil, at 9:00 there.
// Failing that it is [View.Forecast], and onCourse is false.
func (v *View) RaceForecast(ctx context.Context, date domain.Date, course *domain.RaceCourse, timeS float64) (forecast *Forecast, onCourse bool, err error) {
	const startHour = 9
	if course != nil && date >= v.Today {
		year, month, day := date.Time(time.UTC).Date()
		start := time.Date(year, month, day, startHour, 0, 0, 0, cmp.Or(domain.LoadZone(course.TimeZone), v.Now.Location()))
		if forecast, err = v.forecastAt(ctx, course.Start, start, time.Duration(timeS)*time.Second); forecast != nil || err != nil {
			return forecast, true, err
		}
	}
	forecast, err = v.Forecast(ctx, date, domain.Some(timeS))
	return forecast, false, err
}

func (v *View) forecastAt(ctx context.Context, place domain.Position, start time.Time, length time.Duration) (*Forecast, error) {
	const stale = 3 * 24 * time.Hour
	first, last := weather.Days(start, start.Add(length))
	hours, _, err := v.Store.WeatherHours(ctx, weather.Place(place), first, last, v.Now.Add(-stale))
	expected, ok := hours.Over(start, start.Add(length))
	if !ok || v.Athlete.Weather == domain.Off {
		return nil, err
	}
	if expected.Source = domain.SourceOpenMeteo; v.Athlete.Simulated {
		expected.Source = domain.SourceSimulated
	}
	return &Forecast{expected, start}, err
}

// ForecastFor returns the forecast for a planned workout, unless it is done indoors.
func (c *Calendar) ForecastFor(ctx context.Context, entry domain.Entry) (*Forecast, error) {
	if !terrain.Matchable(entry.Workout.Sport) {
		return nil, nil
	}
	_, totals := c.Resolve(entry)
	return c.Forecast(ctx, entry.Date, totals.TimeS)
}
