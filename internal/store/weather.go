package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/weather"
)

func placeKey(place domain.Position) string { return fmt.Sprintf("%.2f,%.2f", place.Lat, place.Lon) }

// WeatherHours returns the kept hours of some UTC days at a place, of those
// fetched since a time. whole says that no day is lacking.
func (s *Scope) WeatherHours(ctx context.Context, place domain.Position, first, last domain.Date, since time.Time) (hours weather.Hours, whole bool, err error) {
	days, err := list(ctx, s, jsonColumn[weather.Hours],
		`SELECT body FROM weather_days WHERE athlete_id = $1 AND place = $2 AND date BETWEEN $3 AND $4 AND fetched_s >= $5 ORDER BY date`,
		placeKey(place), first.String(), last.String(), since.Unix())
	return slices.Concat(days...), len(days) > last.DaysSince(first), err
}

// PutWeatherDay keeps the hours of a UTC day at a place.
func (t *Tx) PutWeatherDay(ctx context.Context, place domain.Position, date domain.Date, hours weather.Hours, fetched time.Time) error {
	_, err := t.exec(ctx, `
		INSERT INTO weather_days (athlete_id, place, date, fetched_s, body) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (athlete_id, place, date) DO UPDATE SET fetched_s = excluded.fetched_s, body = excluded.body`,
		placeKey(place), date.String(), fetched.Unix(), toJSON(hours))
	return err
}

// currentWeather is true of a row w of activity_weather that belongs to the course c as it now is.
const currentWeather = `w.athlete_id = c.athlete_id AND w.activity_id = c.activity_id AND w.course_stamp = c.stamp`

// WithoutWeather returns the activities whose weather is due to be asked for, newest first.
func (s *Scope) WithoutWeather(ctx context.Context, now time.Time) ([]Located, error) {
	return list(ctx, s, locatedFields, selectLocated+` AND a.start_s <= $2 AND NOT EXISTS (
		SELECT 1 FROM activity_weather w WHERE `+currentWeather+` AND (w.body IS NOT NULL OR w.retry_s > $2)) ORDER BY a.start_s DESC`, now.Unix())
}

// PutWeather stores an activity's weather.
func (t *Tx) PutWeather(ctx context.Context, of *Located, w domain.Weather) error {
	return t.putWeather(ctx, of, 0, toJSON(w))
}

// PutOffWeather notes that an activity's weather is not to be had until a time.
func (t *Tx) PutOffWeather(ctx context.Context, of *Located, until time.Time) error {
	return t.putWeather(ctx, of, until.Unix(), nil)
}

func (t *Tx) putWeather(ctx context.Context, of *Located, retryS int64, body any) error {
	_, err := t.exec(ctx, `
		INSERT INTO activity_weather (athlete_id, activity_id, course_stamp, retry_s, body)
		SELECT athlete_id, activity_id, $3, $4, $5 FROM courses WHERE athlete_id = $1 AND activity_id = $2
		ON CONFLICT (athlete_id, activity_id) DO UPDATE SET course_stamp = excluded.course_stamp, retry_s = excluded.retry_s, body = excluded.body`,
		of.Activity.ID, of.Stamp, retryS, body)
	return err
}

// PutSourceWeather stores the weather that a source gives for its own record of
// an activity.
func (t *Tx) PutSourceWeather(ctx context.Context, sourceID string, w domain.Weather) error {
	_, err := t.exec(ctx, `
		INSERT INTO source_weather (athlete_id, source, source_id, body) VALUES ($1, $2, $3, $4)
		ON CONFLICT (athlete_id, source, source_id) DO UPDATE SET body = excluded.body`, string(w.Source), sourceID, toJSON(w))
	return err
}

// Surroundings are the weather and the ground of an outdoor activity, in brief.
type Surroundings struct {
	ActivityID string
	// Weather is zero when it is not known. That of a weather service comes
	// before what the activity's own source gave.
	Weather    domain.Weather
	UnpavedPct domain.Opt
}

// Surroundings returns those of the outdoor activities between two dates, by id.
func (s *Scope) Surroundings(ctx context.Context, from, to domain.Date) (map[string]Surroundings, error) {
	low, high := dateRange(from, to)
	all, err := list(ctx, s, func(r *Surroundings) []any { return []any{&r.ActivityID, fromJSON(&r.Weather), fromOpt(&r.UnpavedPct)} }, `
		SELECT a.id, COALESCE(
			(SELECT w.body FROM activity_weather w WHERE `+currentWeather+`),
			(SELECT w.body FROM origins o JOIN source_weather w ON w.athlete_id = o.athlete_id AND w.source = o.source AND w.source_id = o.source_id
			 WHERE o.athlete_id = a.athlete_id AND o.activity_id = a.id ORDER BY o.id || '' LIMIT 1)),
			(SELECT v.unpaved_pct`+bestCover+`)`+fromCourses+` AND a.date BETWEEN $2 AND $3`, low, high)
	byID := make(map[string]Surroundings, len(all))
	for _, one := range all {
		byID[one.ActivityID] = one
	}
	return byID, err
}
