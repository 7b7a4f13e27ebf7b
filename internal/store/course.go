package store

import (
	"context"
	"fmt"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/terrain"
)

const fromCourses = ` FROM courses c JOIN activities a ON a.athlete_id = c.athlete_id AND a.id = c.activity_id WHERE c.athlete_id = $1`

// PackedCourse is a course made ready to store, outside any transaction. The
// zero value stands for an activity that has none.
type PackedCourse struct {
	stamp  string
	box    terrain.Box
	marks  int
	relief terrain.Relief
	line   []byte
}

// PackCourse prepares an activity's course for [Tx.PutCourse].
func PackCourse(a *domain.Activity, course terrain.Course) PackedCourse {
	return PackedCourse{
		stamp: domain.ShortID(fmt.Sprint(a.Parts, a.Start.Unix(), a.Sport)),
		box:   course.Line.Box(), marks: len(course.Line), relief: course.Relief, line: packLine(course.Line),
	}
}

// PutCourse stores an activity's course. If it has none, its surfaces and
// weather go too.
func (t *Tx) PutCourse(ctx context.Context, activityID string, c *PackedCourse) error {
	if c.stamp == "" {
		_, err := t.exec(ctx, `DELETE FROM courses WHERE athlete_id = $1 AND activity_id = $2`, activityID)
		return err
	}
	_, err := t.exec(ctx, `
		INSERT INTO courses (athlete_id, activity_id, stamp, south, west, north, east, marks, relief, line)
		SELECT athlete_id, id, $3, $4, $5, $6, $7, $8, $9, $10 FROM activities WHERE athlete_id = $1 AND id = $2
		ON CONFLICT (athlete_id, activity_id) DO UPDATE
		SET stamp = excluded.stamp, south = excluded.south, west = excluded.west, north = excluded.north, east = excluded.east,
		    marks = excluded.marks, relief = excluded.relief, line = excluded.line`,
		activityID, c.stamp, c.box.South, c.box.West, c.box.North, c.box.East, c.marks, toJSON(c.relief), c.line)
	return err
}

const selectOutings = `SELECT a.id, a.date, a.sport, c.relief, c.line` + fromCourses

func outingFields(o *terrain.Outing) []any {
	return []any{&o.ID, fromDate(&o.Date), &o.Sport, fromJSON(&o.Relief), fromLine(&o.Line)}
}

// Outing returns an activity's course, which is empty indoors and for a bare summary.
func (s *Scope) Outing(ctx context.Context, activityID string) (terrain.Outing, error) {
	return one(ctx, s, nil, outingFields, selectOutings+` AND a.id = $2`, activityID)
}

// Outings returns the courses between two dates, oldest first. A zero date is an open end.
func (s *Scope) Outings(ctx context.Context, from, to domain.Date) ([]terrain.Outing, error) {
	low, high := dateRange(from, to)
	return list(ctx, s, outingFields, selectOutings+` AND a.date BETWEEN $2 AND $3 ORDER BY a.start_s, a.id`, low, high)
}

// OutingsThrough returns the courses in a sport that may touch a box, oldest first.
func (s *Scope) OutingsThrough(ctx context.Context, box terrain.Box, sport domain.Sport) ([]terrain.Outing, error) {
	return list(ctx, s, outingFields, selectOutings+
		` AND c.marks > 0 AND c.north >= $2 AND c.east >= $3 AND c.south <= $4 AND c.west <= $5 AND a.sport = $6 ORDER BY a.start_s, a.id`,
		box.South, box.West, box.North, box.East, string(sport))
}

// Located is an activity that has positions.
type Located struct {
	Activity domain.Activity
	// Stamp is what a result must be stored with to count for this course.
	Stamp string
	Box   terrain.Box
}

const selectLocated = `SELECT a.body, c.stamp, c.south, c.west, c.north, c.east` + fromCourses + ` AND c.marks > 0`

func locatedFields(l *Located) []any {
	return []any{fromJSON(&l.Activity), &l.Stamp, &l.Box.South, &l.Box.West, &l.Box.North, &l.Box.East}
}

// LatestLocated returns the latest activities with positions, newest first.
func (s *Scope) LatestLocated(ctx context.Context, limit int) ([]Located, error) {
	return list(ctx, s, locatedFields, selectLocated+` ORDER BY a.start_s DESC LIMIT $2`, limit)
}
