package race

import (
	"cmp"
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/training/race"
)

var predictInfo = op.Info{
	Name: "predict_race", Title: "Predict a race", Effect: op.Read,
	Doc: "A finish time from present fitness with its 80% range and basis (default: the next goal). The marathon uses weekly volume. Also readiness and, with a course, splits.",
}

// PredictInput is the arguments of predict_race.
type PredictInput struct {
	Distance op.Distance `json:"distance" doc:"10 km, marathon."`
	GoalID   string      `json:"goal_id"`
	CourseID string      `json:"course_id"`
	dayInput
	ResultDistance op.Distance `json:"result_distance" doc:"With result_time, a race to use in place of the history."`
	ResultTime     op.Duration `json:"result_time"`
	WeeklyDistance op.Distance `json:"weekly_distance" doc:"A typical week, in place of the history's."`
}

// Prediction is the reply of predict_race. Without a basis it has no time.
type Prediction struct {
	Finding   string     `json:"finding"`
	DistanceM float64    `json:"distance_m"`
	TimeS     domain.Opt `json:"time_s,omitzero"`
	LowS      domain.Opt `json:"low_s,omitzero"`
	HighS     domain.Opt `json:"high_s,omitzero"`
	Time      string     `json:"time,omitempty"`
	Pace      string     `json:"pace,omitempty"`

	Basis     string     `json:"basis,omitempty"`
	Estimated bool       `json:"estimated,omitempty"`
	VDOT      domain.Opt `json:"vdot,omitzero"`
	WeeklyM   domain.Opt `json:"weekly_distance_m,omitzero"`
	// RiegelS and CameronS are what the common calculators say, blind to volume and conditions.
	RiegelS  domain.Opt `json:"riegel_s,omitzero"`
	CameronS domain.Opt `json:"cameron_s,omitzero"`

	Preparation
	Countdown *Countdown `json:"countdown,omitempty"`
	Notes     []string   `json:"notes,omitempty"`
	Missing   []string   `json:"missing,omitempty"`
}

func predict(ctx context.Context, v *history.View, in PredictInput) (out Prediction, err error) {
	goal, course, err := in.goal(ctx, v)
	if err != nil {
		return out, err
	}
	courseNotes := onCourse(&goal, course)
	runner, err := in.runner(ctx, v)
	if err != nil {
		return out, err
	}
	conditions, err := in.conditions(runner)
	if err != nil {
		return out, err
	}
	distanceM := goal.DistanceM.Or(0)
	out.DistanceM = domain.Round(distanceM, 1)
	if out.Countdown, err = countdown(v, goal.Date, goal.DistanceM); err != nil {
		return out, err
	}
	if out.Readiness, err = readiness(ctx, v, goal); err != nil {
		return out, err
	}
	fitness := runner.Fitness
	if fitness == nil {
		out.Finding, out.Missing = v.Words.Say(domain.Say("race.not_enough")), []string{"fitness"}
		return out, nil
	}
	const riegelExponent = 1.06
	flatM := distanceM
	if course != nil {
		flatM = race.FlatM(*course)
	}
	dayNotes, err := out.expect(ctx, v, &conditions, goal.Date, course, fitness.Riegel(flatM, riegelExponent))
	if err != nil {
		return out, err
	}
	p := race.Predict(*fitness, flatM, runner.WeeklyM, conditions)
	if course != nil {
		if out.pace(v.Words, *course, p.TimeS); out.Workout != "" && !v.Caller.Person {
			courseNotes = append(courseNotes, domain.Say("race_day.save"))
		}
	}
	out.TimeS, out.LowS, out.HighS = domain.Some(p.TimeS).Round(0), domain.Some(p.Low).Round(0), domain.Some(p.High).Round(0)
	out.Time, out.Pace = locale.Clock(p.TimeS), v.Words.SpeedFor(domain.Run, distanceM/p.TimeS)
	out.Basis, out.Estimated, out.VDOT = v.Words.Say(fitness.Basis), fitness.Estimated, domain.Some(float64(fitness.Score())).Round(1)
	out.RiegelS, out.CameronS = domain.Some(fitness.Riegel(distanceM, riegelExponent)).Round(0), domain.Some(fitness.Cameron(distanceM)).Round(0)
	out.Finding = v.Words.Say(domain.Say("race.prediction", domain.Num("distance", domain.UnitDistance, distanceM), domain.Num("time", domain.UnitClock, p.TimeS),
		domain.Text("pace", out.Pace), domain.Num("low", domain.UnitClock, p.Low), domain.Num("high", domain.UnitClock, p.High), domain.Text("basis", out.Basis)))

	notes := slices.Concat(fitnessFindings(fitness), dayNotes, conditionFindings(conditions), goalFindings(goal, p), courseNotes)
	switch {
	case distanceM <= domain.HalfMarathonM:
	case runner.WeeklyM.Known():
		out.WeeklyM, notes = runner.WeeklyM.Round(0), append(notes, domain.Say("race.volume", domain.Num("weekly", domain.UnitDistance, runner.WeeklyM.Or(0))))
	default:
		out.Missing, notes = append(out.Missing, "weekly_distance"), append(notes, domain.Say("race.no_volume"))
	}
	if distanceM > race.LongestScoredM {
		notes = append(notes, domain.Say("race.ultra"))
	}
	out.Notes = v.Words.SayAll(notes)
	return out, nil
}

// goal returns the race that is asked about: the named goal, the given
// distance or course, or else the next goal that has a distance. The course may be nil.
func (in PredictInput) goal(ctx context.Context, v *history.View) (goal domain.Goal, course *domain.RaceCourse, err error) {
	const shortestM, longestM = 800, 170_000
	if in.GoalID != "" || !in.Distance.Known() {
		goals, err := v.Goals(ctx, 0)
		if err != nil {
			return goal, nil, err
		}
		at := slices.IndexFunc(goals, func(g domain.Goal) bool {
			return g.ID == in.GoalID || (in.GoalID == "" && (in.CourseID == "" || in.CourseID == g.CourseID) && g.DistanceM.Known() && (g.Date.IsZero() || g.Date >= v.Today))
		})
		if at >= 0 {
			goal = goals[at]
		} else if in.GoalID != "" {
			return goal, nil, domain.Errorf(domain.NotFound, "There is no goal with the id %.40q. get_athlete gives the ids.", in.GoalID)
		}
	}
	if in.Distance.Known() && in.Distance.Opt != goal.DistanceM {
		goal.DistanceM, goal.TargetS, goal.AscentM, goal.CourseID = in.Distance.Opt, domain.Opt{}, domain.Opt{}, ""
	}
	goal.Date = cmp.Or(in.RaceDate, goal.Date)
	if course, err = v.RaceCourse(ctx, cmp.Or(in.CourseID, goal.CourseID)); err != nil {
		return goal, nil, err
	}
	metres := goal.DistanceM.Or(0)
	if course != nil {
		metres = course.DistanceM
	}
	if metres < shortestM || metres > longestM {
		return goal, nil, domain.Errorf(domain.Invalid, `Give a distance from 800 m to 170 km, such as "10 km" or "marathon", or the goal_id of a goal that has one.`)
	}
	return goal, course, nil
}

func (in PredictInput) runner(ctx context.Context, v *history.View) (history.Runner, error) {
	const mostWeeklyM = 350_000
	runner, err := v.Runner(ctx, v.Today)
	if runner.WeeklyM = in.WeeklyDistance.Else(runner.WeeklyM); in.WeeklyDistance.Or(0) > mostWeeklyM {
		return runner, domain.Errorf(domain.Invalid, "weekly_distance: Give a typical week of up to 350 km.")
	}
	if err != nil || (!in.ResultDistance.Known() && !in.ResultTime.Known()) {
		return runner, err
	}
	if !in.ResultDistance.Known() || !in.ResultTime.Known() {
		return runner, domain.Errorf(domain.Invalid, `Give result_distance and result_time together, such as "10 km" and "45:00".`)
	}
	result := race.Result{DistanceM: in.ResultDistance.Or(0), TimeS: in.ResultTime.Or(0)}
	if err := result.Check(); err != nil {
		return runner, err
	}
	if !result.Scorable() {
		return runner, domain.Errorf(domain.Invalid, "A prediction needs a result from 1 km to the marathon, run faster than 12:00/km.")
	}
	runner.Fitness = typed(result)
	return runner, nil
}

func typed(result race.Result) *race.Fitness {
	return &race.Fitness{Result: result, Basis: domain.Say("race.basis.typed",
		domain.Num("distance", domain.UnitDistance, result.DistanceM), domain.Num("time", domain.UnitClock, result.TimeS))}
}

func fitnessFindings(f *race.Fitness) []domain.Finding {
	switch {
	case f.DaysOff > 0:
		return []domain.Finding{domain.Say("race.time_off", domain.Count("days", f.DaysOff), domain.Num("loss", domain.UnitPercent, 100*(1-race.KeptAfter(f.DaysOff))))}
	case f.Estimated:
		return []domain.Finding{domain.Say("race.estimated")}
	}
	return nil
}

func goalFindings(goal domain.Goal, p race.Prediction) []domain.Finding {
	var findings []domain.Finding
	target := domain.Num("target", domain.UnitClock, goal.TargetS.Or(0))
	switch targetS, set := goal.TargetS.Get(); {
	case !set:
	case targetS < p.Low:
		findings = append(findings, domain.Say("race.target_beyond", target))
	case targetS < p.TimeS:
		findings = append(findings, domain.Say("race.target_possible", target))
	default:
		findings = append(findings, domain.Say("race.target_likely", target))
	}
	return findings
}
