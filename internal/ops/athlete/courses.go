package athlete

import (
	"cmp"
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
)

var deleteCourseInfo = op.Info{
	Name: "delete_course", Title: "Delete a race course", Effect: op.Destroy, PersonOnly: true,
	Doc: "Deletes an imported course and its file. A goal that had it keeps its distance and climbing.",
}

// DeleteCourseInput is the arguments of delete_course.
type DeleteCourseInput struct {
	ID string `json:"id" required:"true"`
}

func deleteCourse(ctx context.Context, v *history.View, in DeleteCourseInput) (reply.Course, error) {
	course, err := v.RaceCourse(ctx, in.ID)
	if course == nil {
		return reply.Course{}, cmp.Or[error](err, domain.Errorf(domain.Invalid, "id: Give the course's id."))
	}
	deleted := reply.NewCourse(v.Words, *course)
	return deleted, v.Write(ctx, deleteCourseInfo.Name, func(tx *store.Tx, by store.Author) error {
		goals, err := store.Goals.All(ctx, &tx.Scope)
		if err != nil {
			return err
		}
		for _, goal := range slices.DeleteFunc(goals, func(g domain.Goal) bool { return g.CourseID != in.ID }) {
			goal.CourseID = ""
			if err := store.Goals.Put(ctx, tx, goal.ID, goal); err != nil {
				return err
			}
		}
		if err := store.RaceCourses.Delete(ctx, tx, in.ID); err != nil {
			return err
		}
		if err := tx.DeleteFile(ctx, course.FileHash); err != nil {
			return err
		}
		return tx.Journal(ctx, by, "course:"+in.ID, deleted, nil)
	})
}

// fillCourses lists the first few by name; an import reports the id of any other.
func fillCourses(ctx context.Context, v *history.View, out *Athlete) error {
	const most = 20
	courses, err := store.RaceCourses.All(ctx, v.Store)
	slices.SortStableFunc(courses, func(a, b domain.RaceCourse) int { return cmp.Compare(a.Name, b.Name) })
	for _, course := range courses[:min(len(courses), most)] {
		out.Courses = append(out.Courses, reply.NewCourse(v.Words, course))
	}
	return err
}
