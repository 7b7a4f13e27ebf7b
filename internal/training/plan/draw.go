package plan

import (
	"cmp"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Limits on a request.
const (
	MostWeeks = 52
	leastRuns = 3
	usualMost = 4
)

// Draft is a plan on offer, or the reasons why there is none and what else would work.
type Draft struct {
	Plan
	Feasible     bool
	Problems     []Problem
	Alternatives []Alternative
	// Start is the first day that it writes, and Reasons say what was adjusted.
	Start   domain.Date
	Reasons []domain.Finding
}

// Alternative is a way forward, with the request that takes it if there is one.
type Alternative struct {
	Finding domain.Finding
	Request Request
}

func (d *Draft) note(rule Rule, severity Severity, code string, args ...domain.Arg) {
	d.Problems = append(d.Problems, Problem{Rule: rule, Severity: severity, Finding: domain.Say("plan.draft."+code, args...)})
}

func (d *Draft) offer(r Request, code string, args ...domain.Arg) {
	d.Alternatives = append(d.Alternatives, Alternative{Finding: domain.Say("plan.offer."+code, args...), Request: r})
}

// Draw builds a new plan around the calendar's workouts that stay. The request
// has a type and, if that leads to a race, the race's date and distance.
func Draw(a *Athlete, r Request, staying Log) Draft {
	d := draw(a, r, staying)
	if d.Feasible {
		d.judgeTarget(a)
		d.judgeOtherRaces(a)
		d.judgeRuns(a, r, staying)
	} else if d.Plan = (Plan{Settings: d.Settings}); len(d.Alternatives) == 0 {
		d.seekAlternatives(a, r)
	}
	return d
}

func draw(a *Athlete, r Request, staying Log) (d Draft) {
	if d.Request = r; !r.Type.HasRace() {
		d.Race = domain.Goal{}
	}
	for _, step := range []func(*Athlete){d.heedFlags, d.settleDates, d.settleDays, d.settleBase} {
		if step(a); HasError(d.Problems) {
			return d
		}
	}
	d.Start = d.From
	ease, reasons := a.health(d.From)
	d.Sessions, d.Reasons = write(a, &d.Settings, d.From, staying, ease), reasons
	d.noticeBreak(a, staying)
	if d.judgeReach(a, staying); !HasError(d.Problems) {
		d.review(a, staying)
	}
	if len(Log(d.Sessions).Training()) == 0 && !HasError(d.Problems) {
		d.note(Asked, Error, "no_room")
		d.offer(Request{}, "more_days")
	}
	d.Feasible = !HasError(d.Problems)
	return d
}

// review has the checker read what the engine wrote. What only the workouts
// that stay bring about is told, but is not held against the plan.
func (d *Draft) review(a *Athlete, staying Log) {
	for _, p := range Check(a, Plan{Settings: d.Settings}, staying.With(Log(d.Sessions).Since(d.Start)...)) {
		if len(staying.Between(p.Days.From.Monday(), sunday(p.Days.To))) > 0 {
			p.Severity = Warning
		}
		if p.Rule != RedFlag || p.Severity == Error { // the flags have been told
			d.Problems = append(d.Problems, p)
		}
	}
}

// heedFlags allows no plan under an urgent flag, and only easy running while clearance is awaited.
func (d *Draft) heedFlags(a *Athlete) {
	for _, flag := range a.Flags {
		refused := flag.Urgency.Urgent() || (flag.Urgency.BlocksHardWork() && d.Type.HasRace())
		d.Problems = append(d.Problems, Problem{Rule: RedFlag, Severity: errorIf(refused), Finding: flag.Finding()})
	}
	if flag, _ := a.blockingFlag(); HasError(d.Problems) {
		if d.offer(Request{}, "clear_flag"); !flag.Urgency.Urgent() {
			d.offer(Request{Type: BaseBlock}, "easy_meanwhile")
		}
	}
	if a.Injured {
		d.note(Asked, Warning, "injured")
	}
}

// firstMonday is where a plan begins by default.
func (a *Athlete) firstMonday() domain.Date { return sunday(a.Today-1) + 1 }

func (d *Draft) settleDates(a *Athlete) {
	s := d.shape()
	if d.From = cmp.Or(d.From, a.firstMonday()); d.From < a.Today {
		d.From = a.Today
		d.note(Asked, Warning, "starts_today", domain.OnDate("today", a.Today))
	}
	if d.To = cmp.Or(d.To, d.From.Monday().AddDays(s.weeks*weekDays-1)); d.Type.HasRace() {
		d.To = d.Race.Date
	}
	end := domain.OnDate("date", d.To)
	switch {
	case d.To < a.Today:
		d.note(WithinReach, Error, "past", end, domain.OnDate("today", a.Today))
	case d.Type.HasRace() && d.taperStart() < sunday(d.From-1)+1+weekDays:
		d.note(WithinReach, Error, "too_soon", end, domain.Count("weeks", s.weeks))
	case d.To < d.From:
		d.note(Asked, Error, "backwards", end, domain.OnDate("from", d.From))
	case d.Weeks() > MostWeeks:
		d.note(Asked, Error, "too_far", end, domain.Count("weeks", MostWeeks))
		d.offer(Request{Type: BaseBlock, Runs: d.Runs, Days: d.Days}, "base_first")
	}
}

func (d *Draft) settleDays(a *Athlete) {
	low, now := a.Done.bases(a.Today)
	usual, usualLong := a.habits()
	// Only what holds every week decides how many runs there can be.
	standing := *a
	standing.Constraints = slices.DeleteFunc(slices.Clone(a.Constraints), func(c domain.Constraint) bool {
		return c.From > d.From || (!c.To.IsZero() && c.To < d.To)
	})
	w := writer{Athlete: &standing, Settings: d.Settings}
	var open []domain.Weekday
	for date := d.From; date < d.From+weekDays; date++ {
		if within := min(date, d.To); w.open(date) && (date == within || len(a.Constraints.On(date, domain.DaysOff)) == 0) {
			open = append(open, domain.WeekdayOf(date))
		}
	}
	least, most := leastRuns, max(usualMost, min(now.Runs+1, weekDays-1))
	switch {
	case d.Type == Return:
		least, most = 2, leastRuns
	case now.Runs >= weekDays && d.Runs == weekDays:
		most = weekDays
	case d.Type == Marathon:
		most = weekDays - 1
	}
	if d.Type == BaseBlock {
		least = 2
	}
	asked := cmp.Or(d.Runs, max(min(max(low.Runs, min(now.Runs, usualMost), leastRuns, min(len(d.Days), usualMost)), len(open), most), least))
	switch d.Runs = min(asked, most); {
	case len(open) < max(asked, least):
		d.note(Constraint, Error, "few_days", domain.Count("days", len(open)), domain.Count("runs", max(asked, least)))
		d.offerDays(len(open), least)
	case asked < least:
		d.note(Asked, Error, "few_runs", domain.Count("least", least))
		d.offerDays(max(asked, 2), least)
	case asked > most:
		d.note(Asked, Warning, "many_runs", domain.Count("runs", most))
	}
	if d.LongDay != "" && !slices.Contains(open, d.LongDay) && !HasError(d.Problems) {
		d.note(Constraint, Warning, "long_day")
	}
	d.UsualDays, d.LongDay = usual, cmp.Or(d.LongDay, usualLong)
}

func (d *Draft) offerDays(open, least int) {
	enough := d.Request
	if enough.Runs = open; open >= least {
		d.offer(enough, "fewer_runs", domain.Count("runs", open))
	} else if open >= 2 {
		d.offer(Request{Type: BaseBlock, Runs: open, Days: d.Days}, "base_on_two")
	}
	d.offer(Request{}, "more_days")
}

func (d *Draft) settleBase(a *Athlete) {
	d.measure(a)
	if len(a.Done.Between(a.Today-longestDays, a.Today).Runs()) == 0 {
		d.note(FirstWeek, Warning, "no_history")
	} else if d.WalkRunWeeks > 0 && d.Type != Return {
		d.note(FirstWeek, Warning, "walk_run_first", domain.Count("weeks", d.WalkRunWeeks))
	}
	if d.Type == Trail && !d.Race.AscentM.Known() {
		d.note(Asked, Warning, "no_ascent")
	}
	if _, _, known := a.fitness(); !known && !d.Beginner {
		d.note(PresentPaces, Warning, "no_vma")
	}
}

// measure takes the base, and from it how much walk/run must come first.
func (s *Settings) measure(a *Athlete) {
	const leastWeekM, halfBoutS = 3500, 10 * minute
	s.Base, _ = a.Done.bases(a.Today)
	switch {
	case s.Type == Return:
		s.WalkRunWeeks = s.Weeks()
	case !a.Done.has(func(run Session) bool { return run.IsRun() && run.TimeS >= halfBoutS }):
		s.WalkRunWeeks = len(firstBouts) // six weeks are for someone who has run before
	case s.Base.LongestS < halfBoutS:
		s.WalkRunWeeks = min(max(s.Weeks()-s.shape().weeks, len(returningBouts)), len(firstBouts))
	case !s.Base.meets(gate{longS: leastRunS}):
		s.WalkRunWeeks = 3
	case s.Base.WeekM < leastWeekM:
		s.WalkRunWeeks = 2
	default:
		s.WalkRunWeeks = 0
	}
	s.Beginner = isBeginner(s.Base) || s.WalkRunWeeks > 0
}

// judgeReach declines a race that the rules cannot prepare for (P14). Someone
// below the gate must pass it by the time the plan's usual weeks begin; with
// fewer weeks than those, the long run must get far enough.
func (d *Draft) judgeReach(a *Athlete, staying Log) {
	if !d.Type.HasRace() {
		return
	}
	s, all := d.shape(), a.Done.With(staying...).With(d.Sessions...)
	_, now := a.Done.bases(a.Today)
	leadWeeks := d.Weeks() - s.weeks
	longest := Log(d.Sessions).Training().Longest().DistanceM
	if !now.meets(s.gate) {
		entry := d.From.Monday().AddDays(leadWeeks*weekDays - 1)
		_, then := all.bases(entry)
		if then.WeekM = all.highestWeekM(max(d.From, entry-weeksCompared*weekDays), entry); leadWeeks <= 0 || !then.meets(s.gate) || d.Weeks() <= d.WalkRunWeeks {
			d.Problems = append(d.Problems, Problem{Rule: WithinReach, Severity: Error, Finding: s.gate.finding(s.weeks, d.Base)})
			return
		}
		d.note(WithinReach, Warning, "lead_in", domain.Count("weeks", max(leadWeeks, d.WalkRunWeeks)))
	}
	if needed := d.neededLongM(); longest < needed && (leadWeeks < 0 || longest < s.gate.longM/2) {
		d.note(WithinReach, Error, "long_run_short", distance("longest", longest), distance("needed", needed))
	}
}

func (g gate) finding(weeks int, now Base) domain.Finding {
	code := "plan.draft.gate_week"
	if g.longS > 0 {
		code = "plan.draft.gate_time"
	} else if g.weekM == 0 {
		code = "plan.draft.gate_long"
	}
	if now.LongestM == 0 {
		code += "_none"
	}
	return domain.Say(code, domain.Count("weeks", weeks), duration("time", g.longS), distance("long", g.longM), distance("week", g.weekM),
		distance("longest", now.LongestM), distance("usual", now.WeekM))
}

// judgeTarget says when the time aimed for is beyond what the weeks can bring.
// The plan still stands, since its paces never come from the goal (P12).
func (d *Draft) judgeTarget(a *Athlete) {
	const gainPerWeek, mostGain = 0.005, 0.08
	score, _, known := a.fitness()
	target, set := d.Race.TargetS.Get()
	if !known || !set || d.Type == Trail {
		return
	}
	trained := expectedS(score, d.Race.DistanceM.Or(0), max(d.Base.WeekM, Log(d.Sessions).Training().DistanceM()/float64(d.Weeks())))
	if best := domain.Round(trained*(1-min(gainPerWeek*float64(d.Weeks()), mostGain))/10, 0) * 10; target < best {
		d.note(WithinReach, Warning, "target", domain.Num("target", domain.UnitClock, target), domain.Num("now", domain.UnitClock, a.predictedS(d.Race.DistanceM.Or(0))))
		nearer := d.Request
		nearer.Race.TargetS = domain.Some(best)
		d.offer(nearer, "target", domain.Num("time", domain.UnitClock, best))
	}
}

// judgeRuns says when four runs a week would give a long race a
// clearly longer long run, since that is held to a share of the week (P5).
func (d *Draft) judgeRuns(a *Athlete, r Request, staying Log) {
	const clearly = 1.15
	longest := Log(d.Sessions).Training().Longest().DistanceM
	if !d.Type.HasRace() || d.shape().longM < shapes[Half].longM || d.Runs == usualMost || longest*clearly > d.shape().longM {
		return
	}
	r.Runs = usualMost
	if other := draw(a, r, staying); other.Feasible {
		if reached := Log(other.Sessions).Training().Longest().DistanceM; reached > longest*clearly {
			d.note(Asked, Warning, "long_run_held", domain.Count("runs", d.Runs), distance("longest", longest), domain.Count("other", r.Runs), distance("reached", reached))
			d.offer(r, "fewer_runs", domain.Count("runs", r.Runs))
		}
	}
}
