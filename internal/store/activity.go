package store

import (
	"context"
	"encoding/json"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

const (
	// resolveID gives the activity that the origin with id $2 is part of.
	resolveID = `SELECT activity_id FROM origins WHERE athlete_id = $1 AND id = $2`

	fromActivities = ` FROM activities a LEFT JOIN derived d ON d.athlete_id = a.athlete_id AND d.activity_id = a.id WHERE a.athlete_id = $1`
	selectObserved = `SELECT a.body, d.facts, d.scores` + fromActivities
)

func observedFields(o *metric.Observed) []any {
	return []any{fromJSON(&o.Activity), fromJSON(&o.Facts), fromJSON(&o.Scores)}
}

func errNoActivity(id string) error {
	return domain.Errorf(domain.NotFound, "There is no activity with the id %.40q. list_activities gives the ids.", id)
}

// Activity returns an activity by its id or by that of any of its origins.
func (s *Scope) Activity(ctx context.Context, id string) (metric.Observed, error) {
	return one(ctx, s, errNoActivity(id), observedFields, selectObserved+` AND a.id = (`+resolveID+`)`, id)
}

// Observed returns the activities between two dates with their derived values,
// oldest first. A zero date is an open end.
func (s *Scope) Observed(ctx context.Context, from, to domain.Date) ([]metric.Observed, error) {
	low, high := dateRange(from, to)
	return list(ctx, s, observedFields, selectObserved+` AND a.date BETWEEN $2 AND $3 ORDER BY a.date, a.start_s, a.id`, low, high)
}

// Effort is the little of an activity that load and volume need.
type Effort struct {
	ID                               string
	Date                             domain.Date
	Sport                            domain.Sport
	DistanceM, TimerS, AscentM, Load domain.Opt
}

// Efforts is [Scope.Observed] for long spans: it decodes no JSON.
func (s *Scope) Efforts(ctx context.Context, from, to domain.Date) ([]Effort, error) {
	low, high := dateRange(from, to)
	return list(ctx, s, func(e *Effort) []any {
		return []any{&e.ID, fromDate(&e.Date), &e.Sport, fromOpt(&e.DistanceM), fromOpt(&e.TimerS), fromOpt(&e.AscentM), fromOpt(&e.Load)}
	}, `SELECT a.id, a.date, a.sport, a.distance_m, a.timer_s, a.ascent_m, d.load`+fromActivities+
		` AND a.date BETWEEN $2 AND $3 ORDER BY a.date, a.start_s, a.id`, low, high)
}

// Extent is the span of an athlete's activities; it is zero when there are none.
type Extent struct{ First, Last domain.Date }

// Extent returns the dates of the first and last activity.
func (s *Scope) Extent(ctx context.Context) (Extent, error) {
	return one(ctx, s, nil, func(e *Extent) []any { return []any{fromDate(&e.First), fromDate(&e.Last)} },
		`SELECT (SELECT MIN(date) FROM activities WHERE athlete_id = $1), (SELECT MAX(date) FROM activities WHERE athlete_id = $1)`)
}

// PutActivity stores the merge of some origins. If it differs from what was
// there, its derived values become pending.
func (t *Tx) PutActivity(ctx context.Context, a *domain.Activity) error {
	body, err := json.Marshal(a)
	if err != nil {
		return err
	}
	changed, err := t.exec(ctx, `
		INSERT INTO activities (athlete_id, id, start_s, date, sport, sub_sport, distance_m, timer_s, ascent_m, search_text, stamp, body, gear)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
		ON CONFLICT (athlete_id, id) DO UPDATE
		SET start_s = excluded.start_s, date = excluded.date, sport = excluded.sport, sub_sport = excluded.sub_sport,
		    distance_m = excluded.distance_m, timer_s = excluded.timer_s, ascent_m = excluded.ascent_m,
		    search_text = excluded.search_text, stamp = excluded.stamp, body = excluded.body, gear = excluded.gear
		WHERE activities.stamp <> excluded.stamp`,
		a.ID, a.Start.Unix(), a.Date.String(), string(a.Sport), toText(string(a.SubSport)), toOpt(a.DistanceM), toOpt(a.TimerS), toOpt(a.AscentM),
		locale.Fold(toText(a.Name+" "+a.Description)), domain.ShortID(string(body)), string(body), gearColumn(a.Gear))
	return t.noteChange(ctx, changed, err)
}

// DeleteActivity removes a merge and what was derived from it. Its origins stay.
func (t *Tx) DeleteActivity(ctx context.Context, id string) error {
	changed, err := t.exec(ctx, `DELETE FROM activities WHERE athlete_id = $1 AND id = $2`, id)
	return t.noteChange(ctx, changed, err)
}
