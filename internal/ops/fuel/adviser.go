package fuel

import (
	"cmp"
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/fuel"
	"github.com/pacer-coach/pacer/internal/training/plan"
	"github.com/pacer-coach/pacer/internal/training/race"
	"github.com/pacer-coach/pacer/internal/training/safety"
)

// adviser fills the reply.
type adviser struct {
	*history.Training
	in    Input
	eater fuel.Eater
	out   Fuelling
}

func get(ctx context.Context, v *history.View, in Input) (Fuelling, error) {
	const shortestS, longestS, coldestC, hottestC = 5 * 60, 48 * 3600, -40, 55
	if seconds := in.Duration.Or(shortestS); seconds < shortestS || seconds > longestS {
		return Fuelling{}, domain.Errorf(domain.Invalid, "duration: Give 5 minutes to 48 hours. Write hours as h:mm:ss, such as 3:30:00.")
	}
	if degrees := in.Temperature.Or(0); degrees < coldestC || degrees > hottestC {
		return Fuelling{}, domain.Errorf(domain.Invalid, "temperature: Give %d to %d °C. Check whether it is in C or F.", coldestC, hottestC)
	}
	calendar, err := v.Calendar(ctx)
	if err != nil {
		return Fuelling{}, err
	}
	a := adviser{in: in}
	if a.Training, err = calendar.Training(ctx); err != nil {
		return Fuelling{}, err
	}
	if err := a.meetEater(ctx); err != nil {
		return Fuelling{}, err
	}
	switch {
	case in.Mode == "race" || (in.Mode == "" && in.WorkoutID == "" && (in.GoalID != "" || in.Duration.Known())):
		a.out.Mode, err = "race", a.race(ctx)
	case in.Mode == "plan" || in.WorkoutID != "":
		a.out.Mode, err = "plan", a.days(ctx)
	default:
		a.out.Mode, a.out.Finding, a.out.Advice = "general", a.say("general"), a.worded(a.eater.General())
	}
	return a.out, err
}

func (a *adviser) say(code string, args ...domain.Arg) string {
	return a.Words.Say(domain.Say("fuel."+code, args...))
}

func (a *adviser) worded(all []fuel.Advice) []Advice {
	out := make([]Advice, len(all))
	for i, one := range all {
		out[i] = Advice{
			Topic: one.Topic, Finding: a.Words.Say(one.Finding), Card: one.Card,
			CarbsG: one.CarbsG, CarbsGPerH: one.CarbsGPerH, ProteinG: one.ProteinG, FluidMLPerH: one.FluidMLPerH, CaffeineMg: one.CaffeineMg,
		}
		for _, food := range one.Foods {
			out[i].Foods = append(out[i].Foods, a.Words.Say(domain.Say(food)))
		}
	}
	return out
}

func (a *adviser) meetEater(ctx context.Context) (err error) {
	if a.eater.WeightKg, err = a.WeightKg(ctx); err != nil {
		return err
	}
	if a.out.WeightKg = a.eater.WeightKg.Round(1); !a.out.WeightKg.Known() {
		a.out.Missing = append(a.out.Missing, "weight")
	}
	var stated, remarks []string
	for _, c := range a.Runner.Constraints {
		if c.Kind == domain.FoodExclusion && (c.To.IsZero() || c.To >= a.Today) {
			stated = append(stated, c.Text)
		}
	}
	facts, err := a.FactsOn(ctx, a.Today)
	if err != nil {
		return err
	}
	for _, fact := range facts {
		if fact.Category == domain.FactNutrition {
			remarks = append(remarks, fact.Text)
		}
	}
	switch a.eater.Exclusions = fuel.Exclude(stated, remarks); {
	case a.Caller.Hidden.Diary: // an allergy or a pregnancy may be among the notes
		a.eater.Exclusions.Unclear, a.out.Notes = true, append(a.out.Notes, a.say("notes_hidden"))
	case a.eater.Exclusions.Unclear:
		a.out.Notes = append(a.out.Notes, a.say("unclear"))
	case a.eater.Exclusions.Any:
		a.out.Notes = append(a.out.Notes, a.say("excluded"))
	}
	a.out.RedFlags = reply.NewRedFlags(a.Words, a.Runner.Flags)
	a.eater.NoCaffeine, err = a.avoidsStimulants(ctx)
	return err
}

// avoidsStimulants holds for minors, under a flag, and for a year after any
// note that called for clearance, such as a pregnancy: a clinician's go for
// running is none for caffeine.
func (a *adviser) avoidsStimulants(ctx context.Context) (bool, error) {
	const adultAge, yearDays = 18, 365
	notes, err := a.Store.Notes(ctx, store.NoteFilter{Flagged: true})
	noted := slices.ContainsFunc(notes, func(n domain.Note) bool {
		return n.HoldsOn(a.Today) && (n.Kind == domain.Fact || a.Today.DaysSince(n.Date) < yearDays) &&
			slices.ContainsFunc(n.Signs, func(s domain.Sign) bool { return safety.UrgencyOf(s) == safety.Clearance })
	})
	return noted || len(a.Runner.Flags) > 0 || a.Athlete.AgeOn(a.Today).Or(adultAge) < adultAge, err
}

// effort takes the temperature from the argument, else from the forecast, which on race day is the course's.
func (a *adviser) effort(ctx context.Context, date domain.Date, timeS float64) (e fuel.Effort, err error) {
	var course *domain.RaceCourse
	if at := slices.IndexFunc(a.Runner.Goals, func(g domain.Goal) bool { return g.Date == date && g.CourseID != "" }); at >= 0 {
		if course, err = a.RaceCourse(ctx, a.Runner.Goals[at].CourseID); err != nil {
			return e, err
		}
	}
	e = fuel.Effort{TimeS: timeS, TemperatureC: a.in.Temperature.Opt}
	forecast, _, err := a.RaceForecast(ctx, date, course, timeS)
	if forecast != nil {
		e.TemperatureC = e.TemperatureC.Else(forecast.TemperatureC)
	}
	return e, err
}

// describe heads the reply with the effort that it is for.
func (a *adviser) describe(e fuel.Effort) {
	const minute = 60
	a.out.DurationS, a.out.TemperatureC = domain.Some(e.TimeS).Round(0), e.TemperatureC.Round(1)
	if a.out.Finding = a.say("effort", domain.Num("time", domain.UnitDuration, domain.Round(e.TimeS/minute, 0)*minute)); !e.TemperatureC.Known() {
		a.out.Missing = append(a.out.Missing, "temperature")
	}
	for _, feed := range a.eater.Schedule(e) {
		a.out.Schedule = append(a.out.Schedule, Feed{AtS: feed.AtS, At: locale.Clock(feed.AtS), CarbsG: feed.CarbsG, FluidML: feed.FluidML})
	}
}

// session is the workout that is asked about: one by its id, or any of a duration.
func (a *adviser) session(ctx context.Context) (s plan.Session, err error) {
	if a.in.WorkoutID != "" {
		entry, err := a.Store.Entry(ctx, a.in.WorkoutID)
		if err != nil {
			return s, err
		}
		s = a.Plan.Session(a.Runner, entry)
	}
	s.TimeS = a.in.Duration.Or(s.TimeS)
	return s, nil
}

func (a *adviser) race(ctx context.Context) error {
	s, err := a.session(ctx)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(a.Runner.Goals, func(g domain.Goal) bool {
		return g.ID == a.in.GoalID || (a.in.GoalID == "" && s.TimeS == 0 && g.DistanceM.Known() && (g.Date.IsZero() || g.Date >= a.Today))
	})
	if at >= 0 {
		goal := a.Runner.Goals[at]
		expectedS, err := a.expectedS(ctx, goal)
		if s.Date, s.TimeS = goal.Date, cmp.Or(s.TimeS, expectedS); err != nil {
			return err
		}
	} else if a.in.GoalID != "" {
		return domain.Errorf(domain.NotFound, "There is no goal %.40q ahead. get_athlete lists the goals.", a.in.GoalID)
	}
	if s.TimeS == 0 {
		return domain.Errorf(domain.Invalid, `Give how long the race will take, such as {"mode":"race","duration":"1:50:00"}.`)
	}
	e, err := a.effort(ctx, s.Date, s.TimeS)
	a.out.Advice = a.worded(a.eater.Race(e))
	a.describe(e)
	return err
}

// expectedS is the slower of the target and the prediction, so that the food does not run out.
func (a *adviser) expectedS(ctx context.Context, goal domain.Goal) (float64, error) {
	const longestS = 48 * 3600
	runner, err := a.View.Runner(ctx, a.Today)
	if err != nil || runner.Fitness == nil || !goal.DistanceM.Known() {
		return min(goal.TargetS.Or(0), longestS), err
	}
	metres := plan.EffortM(goal)
	return min(max(goal.TargetS.Or(0), race.Predict(*runner.Fitness, metres, runner.WeeklyM, race.Conditions{}).TimeS), longestS), nil
}

// days pairs advice with one workout, or with each of the seven days from the next one planned.
func (a *adviser) days(ctx context.Context) error {
	const week = 7
	if a.in.WorkoutID != "" || a.in.Duration.Known() {
		s, err := a.session(ctx)
		if err != nil {
			return err
		}
		e, err := a.effort(ctx, s.Date, s.TimeS)
		if a.out.Advice, a.out.Finding = a.forSession(s, e), a.say("general"); s.Kind != plan.Strength && s.Kind != plan.Mobility {
			a.describe(e)
		}
		return err
	}
	ahead := a.Ahead.With(a.Plan.Outline(a.Today, a.Ahead)...)
	if len(ahead) == 0 {
		a.out.Finding, a.out.Advice = a.say("nothing_planned"), a.worded(a.eater.General())
		return nil
	}
	a.out.Finding = a.say("days")
	first := max(a.Today, ahead[0].Date.Monday())
	for date := first; date < first+week; date++ {
		day := Day{Date: date, Weekday: a.Words.Weekday(date), Advice: a.worded(a.eater.Rest())}
		if sessions := ahead.Between(date, date); len(sessions) > 0 {
			main := slices.MaxFunc(sessions, func(x, y plan.Session) int { return cmp.Compare(x.TimeS, y.TimeS) })
			e, err := a.effort(ctx, date, main.TimeS)
			if day.Workout, day.Advice = main.Name, a.forSession(main, e); err != nil {
				return err
			}
		}
		a.out.Days = append(a.out.Days, day)
	}
	return nil
}

func (a *adviser) forSession(s plan.Session, e fuel.Effort) []Advice {
	switch s.Kind {
	case plan.Race:
		return a.worded(a.eater.Race(e))
	case plan.Strength:
		return a.worded(a.eater.Strength())
	case plan.Mobility:
		return a.worded(a.eater.Rest())
	default:
		return a.worded(a.eater.Workout(e, s.Kind.Hard()))
	}
}
