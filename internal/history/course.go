package history

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
)

// RaceCourse returns an imported course, or nil for an empty id.
func (v *View) RaceCourse(ctx context.Context, id string) (*domain.RaceCourse, error) {
	if id == "" {
		return nil, nil
	}
	courses, err := store.RaceCourses.All(ctx, v.Store)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(courses, func(c domain.RaceCourse) bool { return c.ID == id }); at >= 0 {
		return &courses[at], nil
	}
	return nil, domain.Errorf(domain.NotFound, "There is no course %.40q. Import its GPX, TCX or FIT file; get_athlete then gives its id.", id)
}
