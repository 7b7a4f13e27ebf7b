package plan

import (
	"cmp"
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/plan"
)

// request lays the arguments over the running plan, if there is one, and fills
// in the race and the type from each other and from the athlete's goals.
func (d *desk) request(in PreviewInput) (r plan.Request, err error) {
	if d.Active {
		r = d.Plan.Request
		r.Race = cmp.Or(d.goal(func(g domain.Goal) bool { return g.ID == r.Race.ID && !g.Date.IsZero() && g.DistanceM.Known() }), r.Race)
	}
	r.From, r.To, r.LongDay = in.From, in.To, cmp.Or(in.LongRunDay, r.LongDay)
	for _, days := range [][2]*[]domain.Weekday{{&r.Days, &in.Days}, {&r.StrengthDays, &in.StrengthDays}, {&r.MobilityDays, &in.MobilityDays}} {
		if *days[1] != nil {
			*days[0] = inOrder(*days[1])
		}
	}
	if in.Days != nil {
		r.Runs = min(r.Runs, len(r.Days))
		if in.LongRunDay == "" && !slices.Contains(r.Days, r.LongDay) {
			r.LongDay = ""
		}
	}
	r.Runs = cmp.Or(in.RunsPerWeek, r.Runs)
	namesRace := in.GoalID != "" || !in.RaceDate.IsZero() || in.Distance.Known()
	switch {
	case in.Type != "" && !in.Type.HasRace():
		r.Type, r.Race, r.To = in.Type, domain.Goal{}, cmp.Or(in.To, in.RaceDate)
		return r, nil
	case in.Type == "" && !namesRace && (d.Active && !r.Type.HasRace() || !d.Active && (!in.To.IsZero() || d.nextRace("").ID == "")):
		r.Type = cmp.Or(r.Type, plan.BaseBlock)
		return r, nil
	}
	was := r
	if r.Race, err = d.race(in, r.Race); err != nil {
		return r, err
	}
	switch r.To = 0; {
	case in.Type != "":
		r.Type = in.Type
	case r.Race.DistanceM != was.Race.DistanceM || r.Race.AscentM != was.Race.AscentM || !r.Type.HasRace():
		r.Type = plan.TypeFor(r.Race)
	}
	if r.Race.Date.IsZero() && r.Race.DistanceM.Known() {
		r.Race.Date = cmp.Or(r.From, comingMonday(d.Today)).Monday().AddDays(r.UsualWeeks()*weekDays - 1)
	}
	return r, checkRequest(r)
}

// race is the goal that is named, that of the running plan or that of the date, with the arguments over it.
func (d *desk) race(in PreviewInput, running domain.Goal) (domain.Goal, error) {
	goal, date := running, cmp.Or(in.RaceDate, in.To)
	onDate := d.goal(func(g domain.Goal) bool { return !date.IsZero() && g.Date == date })
	switch {
	case in.GoalID != "":
		if goal = d.goal(func(g domain.Goal) bool { return g.ID == in.GoalID }); goal.ID == "" {
			return goal, domain.Errorf(domain.NotFound, "There is no goal %q ahead. get_athlete lists the goals.", in.GoalID)
		}
	case onDate.ID != "":
		goal = onDate
	case goal.Date.IsZero() && date.IsZero() && !in.Distance.Known():
		goal = d.nextRace(in.Type)
	}
	metres := in.Distance.Else(goal.DistanceM)
	if usual := in.Type.RaceM(); usual.Known() && !in.Distance.Known() && (!metres.Known() || (in.GoalID == "" && plan.TypeFor(domain.Goal{DistanceM: metres}) != in.Type)) {
		metres = usual
	}
	if math.Abs(metres.Or(0)-goal.DistanceM.Or(metres.Or(0))) > 1 { // another race
		goal.TargetS, goal.AscentM, goal.Name, goal.CourseID = domain.Opt{}, domain.Opt{}, "", ""
		if in.GoalID == "" && !date.IsZero() && date != goal.Date { // on another day too, so the old goal stays
			goal.ID = ""
		}
	}
	goal.DistanceM, goal.Date, goal.Priority, goal.Notes = metres, cmp.Or(date, goal.Date), cmp.Or(goal.Priority, domain.PriorityA), ""
	goal.AscentM, goal.TargetS = in.Ascent.Else(goal.AscentM), domain.Positive(in.TargetTime.Else(goal.TargetS).Or(0))
	return goal, nil
}

// goal returns the nearest goal that passes a test, or the zero one.
func (d *desk) goal(test func(domain.Goal) bool) domain.Goal {
	if at := slices.IndexFunc(d.Runner.Goals, test); at >= 0 {
		return d.Runner.Goals[at]
	}
	return domain.Goal{}
}

// nextRace is the next A race, of a type if one is given.
func (d *desk) nextRace(of plan.Type) domain.Goal {
	return d.goal(func(g domain.Goal) bool {
		return g.Priority == domain.PriorityA && g.Date > d.Today && g.DistanceM.Known() && (of == "" || plan.TypeFor(g) == of)
	})
}

func inOrder(days []domain.Weekday) (ordered []domain.Weekday) {
	for _, name := range domain.Weekday("").Values() {
		if slices.Contains(days, domain.Weekday(name)) {
			ordered = append(ordered, domain.Weekday(name))
		}
	}
	return ordered
}

func checkRequest(r plan.Request) error {
	const shortestM, longestM = 1000, 170_000
	metres := r.Race.DistanceM.Or(0)
	switch {
	case !slices.Contains(r.Type.Values(), string(r.Type)):
		return domain.Errorf(domain.Invalid, "type: Choose a kind of plan.")
	case r.Runs < 0 || r.Runs > weekDays:
		return domain.Errorf(domain.Invalid, "runs_per_week: Give 7 runs a week at most.")
	case !r.Type.HasRace():
		return nil
	case metres == 0:
		return domain.Errorf(domain.Invalid, "distance: Give the race's distance, such as 30 km, and a trail's ascent, such as 1200 m. Or give a type such as half.")
	case metres < shortestM || metres > longestM:
		return domain.Errorf(domain.Invalid, "distance: Plans are for races from 1 km to 170 km. Check its unit.")
	case r.Type != plan.Trail && plan.TypeFor(domain.Goal{DistanceM: r.Race.DistanceM}) != r.Type:
		return domain.Errorf(domain.Invalid, "The race's distance does not go with the type %s. Leave the type out, or give %s.", r.Type, plan.TypeFor(r.Race))
	case metres/r.Race.TargetS.Or(math.Inf(1)) > domain.Run.TopSpeed(metres):
		return domain.Errorf(domain.Invalid, "target_time: That is faster than the world record. Write hours as h:mm:ss, such as 3:30:00.")
	}
	return nil
}
