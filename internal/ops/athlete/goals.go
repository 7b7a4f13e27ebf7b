package athlete

import (
	"cmp"
	"context"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
)

type goalInput struct {
	itemRef
	Name       string          `json:"name"`
	Date       domain.Date     `json:"date"`
	Distance   op.Distance     `json:"distance" doc:"10 km, marathon."`
	Ascent     op.Height       `json:"ascent"`
	TargetTime op.Duration     `json:"target_time" doc:"1:45:00."`
	Priority   domain.Priority `json:"priority" doc:"Default A."`
	CourseID   string          `json:"course_id"`
	Notes      string          `json:"notes"`
}

func (in goalInput) Apply(g *domain.Goal) error {
	const longestName, longestNotes, farthestM = 80, 300, 1_000_000
	g.Name, g.Notes = cmp.Or(strings.TrimSpace(in.Name), g.Name), cmp.Or(strings.TrimSpace(in.Notes), g.Notes)
	g.Date, g.Priority = cmp.Or(in.Date, g.Date), cmp.Or(in.Priority, g.Priority, domain.PriorityA)
	g.DistanceM, g.AscentM = domain.Positive(in.Distance.Else(g.DistanceM).Or(0)), in.Ascent.Else(g.AscentM)
	g.CourseID = cmp.Or(in.CourseID, g.CourseID)
	g.TargetS = domain.Positive(in.TargetTime.Else(g.TargetS).Or(0))
	switch {
	case g.Name == "" && !g.DistanceM.Known():
		return domain.Errorf(domain.Invalid, `Give a name or a distance, such as {"distance":"10 km","date":"2027-04-11","target_time":"45:00"}.`)
	case g.DistanceM.Or(0) > farthestM:
		return domain.Errorf(domain.Invalid, "The distance is over 1,000 km. Check its unit.")
	case domain.Some(g.DistanceM.Or(0)/g.TargetS.Or(0)).Or(0) > domain.Run.TopSpeed(g.DistanceM.Or(0)):
		return domain.Errorf(domain.Invalid, "That target is faster than the world record. Write hours as h:mm:ss, such as 3:30:00.")
	}
	return cmp.Or(checkText("name", g.Name, longestName), checkText("notes", g.Notes, longestNotes))
}

// withCourses checks the goals' courses. A new goal takes from its course what it leaves out.
func withCourses(ctx context.Context, v *history.View, goals []goalInput) error {
	for i, in := range goals {
		course, err := v.RaceCourse(ctx, in.CourseID)
		if err != nil {
			return err
		}
		if course != nil {
			if goals[i].Ascent.Opt = in.Ascent.Else(course.AscentM); in.ID == "" {
				goals[i].Distance.Opt = in.Distance.Else(domain.Some(course.DistanceM))
			}
		}
	}
	return nil
}

// fillGoals keeps a goal in view for a month after its day.
func fillGoals(ctx context.Context, v *history.View, out *Athlete) error {
	const pastDays = 30
	goals, err := v.Goals(ctx, v.Today.AddDays(-pastDays))
	for _, goal := range goals {
		forecast, err := v.Forecast(ctx, goal.Date, goal.TargetS)
		if err != nil {
			return err
		}
		described := reply.NewGoal(v, goal, v.Today)
		described.Forecast = reply.NewForecast(v.Words, forecast)
		out.Goals = append(out.Goals, described)
	}
	return err
}
