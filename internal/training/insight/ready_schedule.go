package insight

import (
	"cmp"
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

const (
	// hardLoad makes a hard day of any sport.
	hardLoad = 120
	// mostQuality sessions fit into a week.
	mostQuality = 3
	// One easy day follows each racedMPerDay of a race (Daniels).
	racedMPerDay = 3000
	// longRaceM is where a race needs the marathon's taper.
	longRaceM = 30_000

	// A planned workout is quality with qualityS at qualityShare of threshold or more.
	qualityS     = 5 * 60
	qualityShare = 0.93

	// The easier workout lasts the athlete's usual easy outing, within these bounds.
	usualEasyS   = 40 * 60
	longestEasyS = 60 * 60
	shortEasyS   = 30 * 60
	easyStepS    = 5 * 60
)

// Planned is a workout in the calendar.
type Planned struct {
	domain.Entry
	Effort      Effort
	TimeS, Load domain.Opt
}

// NewPlanned works out what an entry asks under the thresholds of its day.
func NewPlanned(entry domain.Entry, inForce domain.InForce) Planned {
	totals := workout.Total(entry.Workout, inForce)
	planned := Planned{Entry: entry, Effort: EasyEffort, TimeS: totals.TimeS, Load: totals.Load}
	var hardS float64
	for step, estimate := range workout.Estimates(entry.Workout, inForce) {
		// A target that cannot be set against a threshold is taken to be hard.
		if step.Effort != domain.EffortStrides && estimate.Intensity.Or(1) >= qualityShare && (estimate.Intensity.Known() || step.Kind == domain.StepWork) {
			hardS += estimate.TimeS
		}
	}
	if hardS >= qualityS {
		planned.Effort = QualityEffort
	} else if seconds := totals.TimeS.Or(0); seconds >= longOtherS || (entry.Workout.Sport == domain.Run && seconds >= longFootS) {
		planned.Effort = LongEffort
	}
	return planned
}

// plannedOn returns the day's workout, a hard one before an easy one.
func (o *Outlook) plannedOn(date domain.Date) (found Planned) {
	for _, planned := range o.Planned {
		if planned.Date == date && !found.hard() {
			found = planned
		}
	}
	return found
}

func (p Planned) hard() bool { return p.Effort != "" && p.Effort != EasyEffort }

func (o *Outlook) intendedEffort() Effort {
	if slices.ContainsFunc(o.Goals, func(g domain.Goal) bool { return g.Date == o.Date }) {
		return RaceEffort
	}
	return cmp.Or(o.plannedOn(o.Date).Effort, QualityEffort)
}

func hardDay(done *metric.Observed) bool {
	return done.Scores.Kind.Hard() || done.Scores.Kind == domain.KindLong || done.Scores.Load.Or(0) >= hardLoad
}

// hardDays keeps hard days apart, and leaves time after a race or a break.
func (o *Outlook) hardDays() Reason {
	easy := func(code string, args ...domain.Arg) Reason {
		return Reason{Name: HardDays, limit: easyOnly, Finding: domain.Say(code, args...)}
	}
	var latest, latestHard domain.Date
	quality := map[domain.Date]bool{}
	for i := range o.Past {
		done := &o.Past[i]
		a := &done.Activity
		// A day gone by is judged as it began.
		if a.Date > o.Date || (a.Date == o.Date && o.Date < o.Today) {
			continue
		}
		if until := a.Date.AddDays(int(math.Round(a.DistanceM.Or(0) / racedMPerDay))); done.Scores.Kind == domain.KindRace && a.Sport == domain.Run && o.Date <= until {
			return easy("ready.after_race", domain.Num("distance", domain.UnitDistance, a.DistanceM.Or(0)), domain.OnDate("date", a.Date), domain.OnDate("until", until))
		}
		if latest = a.Date; hardDay(done) {
			latestHard = a.Date
		}
		if done.Scores.Kind.Hard() && o.Date.DaysSince(a.Date) < weekDays {
			quality[a.Date] = true
		}
	}
	eve := o.Date.AddDays(-1)
	switch {
	case latestHard == o.Date: // the day's own training is a reason already
		return Reason{}
	case latestHard >= eve:
		return easy("ready.hard_before", domain.OnDate("date", latestHard))
	case o.plannedOn(eve).hard() || slices.ContainsFunc(o.Constraints.On(eve, domain.OtherTraining), func(c domain.Constraint) bool { return c.Hard }):
		return easy("ready.hard_planned_before", domain.OnDate("date", eve))
	case len(quality) >= mostQuality && o.Effort != LongEffort:
		return easy("ready.hard_week", domain.Count("days", len(quality)))
	case latest.IsZero():
		return Reason{}
	case o.known().DaysSince(latest) > breakDays:
		return easy("ready.after_break", domain.OnDate("date", latest))
	case latestHard.IsZero():
		return Reason{Name: HardDays, Finding: domain.Say("ready.no_hard_day")}
	default:
		return Reason{Name: HardDays, Finding: domain.Say("ready.last_hard_day", domain.OnDate("date", latestHard))}
	}
}

// doneToday counts what was already trained today. After a hard session, or an
// easy run with nothing else on the calendar, a second outing is easy.
func (o *Outlook) doneToday() (reason Reason) {
	for i := range o.Past {
		done := &o.Past[i]
		a, seconds := &done.Activity, metric.MovingS(&done.Activity).Or(0)
		if a.Date != o.Date || o.Date != o.Today || (a.Sport != domain.Run && !hardDay(done)) {
			continue
		}
		found := Reason{Name: DoneToday, Finding: domain.Say("ready.done_today", domain.Num("time", domain.UnitDuration, domain.Round(seconds/60, 0)*60))}
		switch {
		case hardDay(done):
			found.limit, found.Finding.Code = shortAndEasy, "ready.done_today_hard"
		case seconds >= leastPeerS && !o.plannedOn(o.Date).hard() && o.Effort != RaceEffort:
			found.limit = easyOnly
		}
		if found.limit >= reason.limit {
			reason = found
		}
	}
	return reason
}

// clearDays returns how many days before a race an effort must be done at the latest.
func clearDays(goal domain.Goal, effort Effort) int {
	const beforeC, afterQuality, beforeB = 2, 3, 4
	switch {
	case goal.Priority == domain.PriorityC:
		return beforeC
	case effort == QualityEffort || effort == EasyEffort:
		return afterQuality
	case goal.Priority == domain.PriorityB:
		return beforeB
	case goal.DistanceM.Or(0) >= longRaceM:
		return AheadDays
	default:
		return weekDays - 1 // the weekend before
	}
}

// raceAhead names the race that limits the day, else the nearest.
func (o *Outlook) raceAhead() (nearest Reason) {
	for _, goal := range o.Goals {
		days := goal.Date.DaysSince(o.Date)
		if goal.Date.IsZero() || days < 0 || days > AheadDays || (days == 0 && o.Effort == RaceEffort) {
			continue
		}
		args := []domain.Arg{domain.Text("priority", string(goal.Priority)), domain.OnDate("date", goal.Date)}
		if days < clearDays(goal, o.Effort) && o.Effort != EasyEffort {
			return Reason{Name: RaceAhead, limit: easyOnly, Finding: domain.Finding{Code: "ready.race_close", Args: args}}
		}
		if nearest.Finding.IsZero() {
			nearest = Reason{Name: RaceAhead, Finding: domain.Finding{Code: "ready.race_ahead", Args: args}}
		}
	}
	return nearest
}

// planAhead guards tomorrow's hard workout, unless the calendar itself asks for both days.
func (o *Outlook) planAhead() Reason {
	at := slices.IndexFunc(o.Planned, func(p Planned) bool { return p.Date > o.Date && p.hard() })
	if at < 0 {
		return Reason{}
	}
	next := o.Planned[at]
	if next.Date == o.Date+1 && (o.Effort == QualityEffort || o.Effort == LongEffort) && !o.plannedOn(o.Date).hard() {
		return Reason{Name: PlanAhead, limit: easyOnly, Finding: domain.Say("ready.hard_planned_after", domain.OnDate("date", next.Date))}
	}
	return Reason{Name: PlanAhead, Finding: domain.Say("ready.next_hard_day", domain.OnDate("date", next.Date))}
}

// easierWorkout is never longer than what was planned or than the day allows.
// Strides keep the legs sharp when only a race stands in the way.
func (o *Outlook) easierWorkout(most limit, reasons []Reason) domain.Workout {
	const strides, strideS, betweenS, shortShare = 4, 20, 60, 0.7
	planned, sport := o.plannedOn(o.Date), domain.Run
	if planned.Workout.Sport == domain.Ride || planned.Workout.Sport == domain.Swim {
		sport = planned.Workout.Sport
	}
	var usual []float64
	for i := range o.Past {
		if done := &o.Past[i]; done.Activity.Sport == sport && !hardDay(done) && metric.MovingS(&done.Activity).Or(0) >= leastPeerS {
			usual = append(usual, metric.MovingS(&done.Activity).Or(0))
		}
	}
	seconds := min(domain.Some(metric.Median(usual)).Or(usualEasyS), longestEasyS, planned.TimeS.Or(longestEasyS), o.Constraints.MaxS(o.Date).Or(longestEasyS))
	onlyRace := !slices.ContainsFunc(reasons, func(r Reason) bool { return r.Concern() && r.Name != RaceAhead })
	if most == shortAndEasy || onlyRace || reasons[0].Name == DoneToday {
		seconds = min(shortShare*seconds, shortEasyS)
	}
	easier := domain.Workout{Sport: sport, Steps: []domain.Step{{Kind: domain.StepWork, Effort: domain.EffortEasy, TimeS: easyStepS * max(1, math.Floor(seconds/easyStepS))}}}
	if onlyRace && sport == domain.Run {
		easier.Steps = append(easier.Steps, domain.Step{Repeat: strides, Steps: []domain.Step{
			{Kind: domain.StepWork, Effort: domain.EffortStrides, TimeS: strideS}, {Kind: domain.StepRecovery, Effort: domain.EffortJog, TimeS: betweenS},
		}})
	}
	return easier
}
