package cli

import (
	"context"

	"github.com/pacer-coach/pacer/internal/ops/athlete"
	"github.com/pacer-coach/pacer/internal/ops/reply"
)

type coursesCommand struct {
	Remove string `json:"id" placeholder:"ID" help:"Delete this course."`
}

func (cmd *coursesCommand) Run(ctx context.Context, s *Session) error {
	if cmd.Remove != "" {
		return show(ctx, s, "delete_course", cmd, func(p *Page, deleted reply.Course) { p.Line("Deleted: %s.", deleted.Name) })
	}
	return show(ctx, s, "get_athlete", struct{}{}, func(p *Page, a athlete.Athlete) {
		layOutCourses(p, a.Courses)
		p.Note(when(len(a.Courses) == 0, "No course yet. Import its GPX, TCX or FIT file with `pacer import`."))
	})
}

func layOutCourses(p *Page, courses []reply.Course) {
	titledTable(p, "Courses", []string{"Name", ">Distance", ">Ascent", "Id"}, courses, func(c reply.Course) []string {
		return []string{c.Name, c.Distance, c.Ascent, c.ID}
	})
}
