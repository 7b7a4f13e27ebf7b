package plan

import (
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

func because(code string, args ...domain.Arg) domain.Finding {
	return domain.Say("plan.change."+code, args...)
}

// Revise writes a plan again from a Monday, or from today if that is later, in
// the light of the week before. Staying are the calendar's workouts still to
// do that it must plan around; those of them in the plan may be eased or
// dropped for illness or a new constraint. The result is always within the
// rules, and warns when the goal has slipped out of reach.
func Revise(a *Athlete, p Plan, monday domain.Date, staying Log) Draft {
	d := Draft{Plan: p, Feasible: true, Start: max(monday, a.Today, p.From)}
	ease, reasons := a.health(d.Start)
	d.Reasons = reasons
	old := Log(p.Sessions)
	staying = d.spare(a, ease, old, staying)
	d.Repeated = slices.DeleteFunc(slices.Clone(d.Repeated), func(date domain.Date) bool { return date >= monday })
	if monday > p.From {
		d.weighWeek(a, &ease, monday, staying)
	}
	d.noticeNews(a, monday)
	inPlan := func(s Session) bool { return old.has(func(o Session) bool { return o.ID == s.ID }) }
	past := old.Before(a.Today + 1).Where(func(s Session) bool {
		doneToday := a.Done.on(a.Today).has(func(done Session) bool { return done.Workout.Sport == s.Workout.Sport })
		return (s.Date < a.Today || doneToday) && !staying.has(func(o Session) bool { return o.ID == s.ID })
	})
	written := write(a, &d.Settings, d.Start, staying, ease)
	d.Sessions = past.With(staying.Where(inPlan)...).With(written...)
	d.noticeBreak(a, staying)
	d.noticeShrinking(old, monday)
	for _, problem := range Check(a, Plan{Settings: d.Settings}, staying.With(written...)) {
		if problem.Severity = Warning; problem.Days.To >= d.Start {
			d.Problems = append(d.Problems, problem)
		}
	}
	if slices.ContainsFunc(d.Problems, func(p Problem) bool { return p.Rule == WithinReach }) {
		r := d.Request
		r.From = 0
		d.seekAlternatives(a, r)
	}
	d.judgeTarget(a)
	d.judgeOtherRaces(a)
	return d
}

// spare drops or eases the plan's workouts before the new start that health or
// a constraint now forbids.
func (d *Draft) spare(a *Athlete, ease Ease, old, staying Log) (kept Log) {
	w := writer{Athlete: a, Settings: d.Settings, easySpeed: a.EasySpeed()}
	w.slowSpeed = w.easySpeed
	flag, blocked := a.blockingFlag()
	for _, s := range staying {
		switch limit := a.Constraints.MaxS(s.Date).Or(s.TimeS); {
		case s.Date >= d.Start || !old.has(func(o Session) bool { return o.ID == s.ID }):
		case s.Date < ease.RestUntil || flag.Urgency.Urgent() || (blocked && s.Kind == Race):
			continue
		case s.Kind == Race:
		case !a.Constraints.Available(s.Date) || (s.IsRun() && !a.free(s.Date)) || (s.TimeS > limit && (!s.IsRun() || limit < leastRunS)):
			continue
		case s.TimeS > limit || (s.Kind.Hard() && (blocked || s.Date < ease.EasyUntil)):
			id := s.ID
			s = w.easyRun(s.Date, min(s.DistanceM, w.dayM(s.Date, gentleS)), false)
			s.ID = id
		}
		kept = append(kept, s)
	}
	return kept
}

// weighWeek sets the week before a Monday against its plan. Under 70% done, it
// is repeated; after two such weeks the plan starts anew from what was run
// (P13). Running far more than planned does not raise the plan.
func (d *Draft) weighWeek(a *Athlete, ease *Ease, monday domain.Date, staying Log) {
	const spike = 1.3
	old, done := Log(d.Sessions), a.counted(d.Settings).With(staying...)
	share := func(date domain.Date) float64 { return DoneShare(old.Week(date), done.Week(date)) }
	planned, ran := old.Week(monday-1).Training(), done.Week(monday-1).Training()
	last := share(monday - 1)
	switch missed := len(planned) - len(done.Week(monday-1).Runs()); {
	case last < enoughDone && monday-2*weekDays >= d.From.Monday() && share(monday-1-weekDays) < enoughDone && d.canRestart(monday):
		asOf := *a
		asOf.Done, asOf.Today = done, max(a.Today, monday-1)
		d.From, d.Repeated = monday, nil
		if d.measure(&asOf); d.WalkRunWeeks > 0 && d.Type.HasRace() {
			d.WalkRunWeeks = min(d.WalkRunWeeks, len(returningBouts))
		}
		d.Reasons = append(d.Reasons, because("replan", distance("usual", d.Base.WeekM)))
	case last < enoughDone:
		if d.Repeated = append(d.Repeated, monday); d.Type == Return && d.Weeks() < MostWeeks {
			d.To += weekDays
		}
		// A week that illness or a holiday had already emptied is no measure for the next.
		const leastShare = 0.6
		earlier := old.Between(monday-(weeksCompared+1)*weekDays, monday-1).Training()
		ease.holdTo(max(planned.DistanceM(), leastShare*earlier.highestWeekM(monday-(weeksCompared+1)*weekDays, monday-1)), max(planned.Longest().DistanceM, leastShare*earlier.Longest().DistanceM))
		d.Reasons = append(d.Reasons, because("repeat", percent("share", last)))
	case len(planned) > 0 && !d.walkRunOn(monday-1) && (ran.DistanceM() > planned.DistanceM()*spike || ran.Longest().DistanceM > planned.Longest().DistanceM*spike):
		next := old.Week(monday).Training()
		ease.holdTo(min(planned.DistanceM(), next.DistanceM()), min(planned.Longest().DistanceM, next.Longest().DistanceM))
		ease.LessQuality = true
		d.Reasons = append(d.Reasons, because("spike", distance("done", ran.DistanceM()), distance("planned", planned.DistanceM())))
	case missed > 0:
		d.Reasons = append(d.Reasons, because("missed", domain.Count("count", missed)))
	}
}

// canRestart needs a whole week before the taper. Walk/run just stays on its rung.
func (s Settings) canRestart(monday domain.Date) bool {
	return !s.walkRunOn(monday-1) && monday+weekDays <= s.taperStart()
}

// noticeNews tells of a new result, a race to recover from, and days away.
func (d *Draft) noticeNews(a *Athlete, monday domain.Date) {
	if score, anchor, known := a.fitness(); known && anchor.Origin != domain.FromEstimate && anchorDate(anchor) >= max(monday-weekDays, d.From) {
		d.Reasons = append(d.Reasons, because("new_paces", domain.Num("vma", domain.UnitSpeed, score.VMA()), domain.Num("pace", domain.UnitPace, score.Paces().Threshold)))
	}
	if raced, recovering := a.Done.recoveringFrom(d.Start); recovering {
		d.Reasons = append(d.Reasons, because("after_race", distance("distance", raced.DistanceM), domain.OnDate("ready", recoveredOn(raced))))
	}
	if a.awayDuring(a.Today, sunday(monday)) {
		d.Reasons = append(d.Reasons, because("holiday"))
	}
}

// noticeBreak tells of the easy return from days without running.
func (d *Draft) noticeBreak(a *Athlete, staying Log) {
	w := writer{Athlete: a, Settings: d.Settings, log: a.counted(d.Settings).With(staying...)}
	if earlierM, share, returning := w.afterBreak(d.Start); returning && !d.walkRunOn(d.Start) {
		d.Reasons = append(d.Reasons, because("break", percent("share", share), distance("usual", earlierM)))
	}
}

// noticeShrinking explains a repeated week that is clearly smaller than the one
// that it repeats, if no other reason does.
func (d *Draft) noticeShrinking(old Log, monday domain.Date) {
	const clearly = 0.85
	was, now := old.Week(monday-1).Training().DistanceM(), Log(d.Sessions).Week(monday).Training().DistanceM()
	explained := slices.ContainsFunc(d.Reasons, func(f domain.Finding) bool {
		return f.Code != because("repeat").Code && f.Code != because("new_paces").Code
	})
	if explained || !slices.Contains(d.Repeated, monday) || now >= was*clearly {
		return
	}
	code := "smaller"
	if phase := d.PhaseOn(sunday(monday)); phase == PhaseCutBack || phase == PhaseTaper {
		code = "lighter"
	}
	d.Reasons = append(d.Reasons, because(code, distance("distance", now), distance("planned", was)))
}

// Reschedule changes the days of a running plan from a Monday on, and keeps its progress.
func Reschedule(a *Athlete, p Plan, r Request, monday domain.Date, staying Log) Draft {
	days := Draft{Plan: Plan{Settings: p.Settings}}
	days.Request = r
	days.From, days.To = max(monday, p.From), p.To
	if days.settleDays(a); HasError(days.Problems) {
		return days
	}
	days.From = p.From
	p.Settings = days.Settings
	d := Revise(a, p, monday, staying)
	d.Problems = append(days.Problems, d.Problems...)
	return d
}

// Project carries fitness and fatigue from the end of one day to a later one,
// as if every workout were done.
func Project(from metric.FitnessDay, workouts Log, to domain.Date) []metric.FitnessDay {
	var days []metric.FitnessDay
	for day := from; day.Date < to; {
		day = day.Next(workouts.on(day.Date + 1).Load())
		days = append(days, day)
	}
	return days
}
