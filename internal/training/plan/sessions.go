package plan

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

func running(steps ...domain.Step) domain.Workout {
	return domain.Workout{Sport: domain.Run, Steps: steps}
}

func timed(kind domain.StepKind, effort domain.Effort, seconds float64) domain.Step {
	return domain.Step{Kind: kind, Effort: effort, TimeS: seconds}
}

func easyFor(seconds float64) domain.Step { return timed(domain.StepWork, domain.EffortEasy, seconds) }

func repeat(count int, steps ...domain.Step) domain.Step {
	return domain.Step{Repeat: count, Steps: steps}
}

// session names a workout and gives it its reason, both by one key of the messages.
func (w *writer) session(date domain.Date, kind Kind, key string, steps domain.Workout) Session {
	entry := domain.Entry{Date: date, Name: w.Words.Say(domain.Say("plan.name." + key)), Workout: steps}
	return w.measured(Session{Entry: entry, Kind: kind, Reason: domain.Say("plan.why." + key)})
}

// stretch is easy running of at most a distance, as a runner would write it:
// in halves of their unit where little is lost, and on trails in minutes.
func (w *writer) stretch(metres float64) domain.Step {
	const mostLost = 0.025
	floor := func(value, coarse, fine float64) float64 {
		if rounded := math.Floor(value/coarse+1e-6) * coarse; rounded >= value*(1-mostLost) {
			return rounded
		}
		return max(math.Floor(value/fine+1e-6), 1) * fine
	}
	step := easyFor(0)
	switch {
	case w.Type == Trail:
		step.TimeS = floor(metres/w.easySpeed, 5*minute, minute)
	case w.Words.Units == domain.Imperial:
		step.DistanceM, step.DistanceUnit = domain.Round(floor(metres/domain.MetresPerMile, 0.5, 0.1), 1)*domain.MetresPerMile, domain.InMiles
	default:
		step.DistanceM = floor(metres, km/2, km/10)
	}
	return step
}

func (w *writer) easyRun(date domain.Date, metres float64, withStrides bool) Session {
	const count, strideS, breakS, leastM = 4, 20, 60, 3500
	if withStrides && metres >= leastM {
		strides := repeat(count, timed(domain.StepWork, domain.EffortStrides, strideS), timed(domain.StepRecovery, domain.EffortJog, breakS))
		stridesM := w.measured(Session{Entry: domain.Entry{Workout: running(strides)}}).DistanceM
		return w.session(date, Easy, "strides", running(w.stretch(metres-stridesM), strides))
	}
	if _, recovering := w.log.recoveringFrom(date); recovering {
		return w.session(date, Easy, "recovery", running(w.stretch(metres)))
	}
	return w.session(date, Easy, "easy", running(w.stretch(metres)))
}

// longRun is easy throughout. On trails it climbs more like the race as that draws near.
func (w *writer) longRun(date domain.Date, metres float64) Session {
	const firstShare, steepest, grainM = 0.4, 0.06, 50
	s := w.session(date, Long, "long", running(w.stretch(metres)))
	if w.Type == Trail && !w.Constraints.Lacks(date, domain.Hills) {
		share := firstShare + (1-firstShare)*min(float64(w.weekIndex(date)+1)/float64(w.weekIndex(w.taperStart())+1), 1)
		// The time is set, so on hills the run covers less ground.
		slope := share * min(w.Race.AscentM.Or(0)/w.Race.DistanceM.Or(1), steepest)
		s.AscentM = math.Round(metres/(1+flatPerClimb*slope)*slope/grainM) * grainM
	}
	switch {
	case s.AscentM > 0:
		climb := domain.Num("ascent", domain.UnitElevation, s.AscentM)
		s.Reason, s.Workout.Steps[0].Note = domain.Say("plan.why.long_trail", climb), w.Words.Say(domain.Say("plan.note.climb", climb))
	case s.TimeS >= longRunS:
		s.Reason, s.Workout.Steps[0].Note = domain.Say("plan.why.long_fuelled"), w.Words.Say(domain.Say("plan.note.fuel"))
	}
	return s
}

// room is what a quality workout must fit into.
type room struct{ mostM, fastS, weekM float64 }

// framed puts a warm-up and a cool-down around work, shorter ones if it must.
func (w *writer) framed(date domain.Date, kind Kind, key string, work domain.Step, r room) (Session, bool) {
	for _, frame := range [][2]float64{{15 * minute, 10 * minute}, {12 * minute, 5 * minute}} {
		s := w.session(date, kind, key, running(timed(domain.StepWarmUp, domain.EffortEasy, frame[0]), work, timed(domain.StepCoolDown, domain.EffortEasy, frame[1])))
		if s.DistanceM <= r.mostM && s.TimeS <= min(w.Constraints.MaxS(date).Or(s.TimeS), w.longestS()*margin) {
			return s, true
		}
	}
	return Session{}, false
}

// quality writes the highest rung up to a level that loses little work to the
// limits, and is not last week's workout again unless the week is a repeat.
func (w *writer) quality(date domain.Date, of series, level int, r room) (best Session, found bool) {
	const perRung, stale = 1.2, 0.6
	bestScore := 0.0
	for i, rung := range of.rungs[:min(level+1, len(of.rungs))] {
		s, fastS := w.repeats(date, of, rung, r)
		score := fastS * math.Pow(perRung, float64(i))
		if fastS > 0 && w.log.Between(date-weekDays-1, date).has(func(last Session) bool {
			return last.Kind.Quality() && len(last.Workout.Steps) > 1 && reflect.DeepEqual(last.Workout.Steps[1], s.Workout.Steps[1])
		}) {
			score *= stale
		}
		if score > bestScore {
			best, bestScore = s, score
		}
	}
	return best, bestScore > 0
}

// repeats writes a rung with the most repetitions that the room allows, and
// returns their time: 0 if it does not fit. Short ones come in threes at least.
func (w *writer) repeats(date domain.Date, of series, rung rung, r room) (Session, float64) {
	const pairsFromS = 6 * minute
	fast := w.repetition(of, rung)
	one, least := w.effortOf(running(fast)), 3
	if one.fastS() >= pairsFromS {
		least = 2
	}
	_, overlong := one.overlong()
	for count := rung.most; count >= least && !overlong; count-- {
		e := one.times(count)
		if _, _, excess := e.excess(r.weekM * margin); excess || e.fastS() > r.fastS {
			continue
		}
		work := repeat(count, fast, timed(domain.StepRecovery, domain.EffortJog, rung.breakS))
		if s, fits := w.framed(date, of.kind, of.name, work, r); fits {
			return s, e.fastS()
		}
	}
	return Session{}, 0
}

// fastFinish runs the last part of a long run at marathon pace.
func (w *writer) fastFinish(date domain.Date, metres, weekM float64) Session {
	const ofRun, ofWeek = 0.3, 0.12
	fast := w.repetition(marathonPace, rung{metres: math.Floor(min(metres*ofRun, weekM*ofWeek)/km) * km})
	coolDown := domain.Step{Kind: domain.StepCoolDown, Effort: domain.EffortEasy, DistanceM: km}
	return w.session(date, Long, "fast_finish", running(w.stretch(metres-fast.DistanceM-km), fast, coolDown))
}

func (e effort) times(count int) effort {
	for z := range e {
		e[z].timeS, e[z].distanceM = e[z].timeS*float64(count), e[z].distanceM*float64(count)
	}
	return e
}

// repetition is run by feel while its pace is not known.
func (w *writer) repetition(of series, r rung) domain.Step {
	step := of.aim
	step.Kind, step.DistanceM, step.TimeS = domain.StepWork, r.metres, r.timeS
	_, hasVMA := w.inForce(domain.Run)[domain.VMA]
	if _, _, known := w.fitness(); !known || step.Target.Type == domain.PercentVMA && !hasVMA {
		step.Target, step.Effort = domain.Target{}, of.feel
	} else if step.Target.Type == domain.RacePace {
		step.Target.OffsetS = w.raceOffsetS(step.Target.Low)
	}
	return step
}

// padded adds easy running before the cool-down, up to a distance: in whole
// kilometres or half miles, unless it must be close.
func (w *writer) padded(s Session, metres float64, closely bool) Session {
	grainM := km
	if w.Words.Units == domain.Imperial {
		grainM = domain.MetresPerMile / 2
	}
	extra := math.Floor((metres-s.DistanceM)/grainM) * grainM
	if closely && metres-s.DistanceM > grainM/2 {
		extra = metres - s.DistanceM
	}
	if extra > 0 {
		s.Workout.Steps = slices.Insert(slices.Clone(s.Workout.Steps), len(s.Workout.Steps)-1, w.stretch(extra))
	}
	return w.measured(s)
}

func (w *writer) vmaTest(date domain.Date, r room) (Session, bool) {
	allOut := timed(domain.StepWork, domain.EffortHard, 6*minute)
	allOut.Note = w.Words.Say(domain.Say("plan.note.test"))
	if allOut.TimeS > r.fastS {
		return Session{}, false
	}
	return w.framed(date, Test, "test", allOut, r)
}

func (w *writer) raceDay(goal domain.Goal) Session {
	metres := goal.DistanceM.Or(0)
	step := domain.Step{Kind: domain.StepWork, DistanceM: metres}
	if _, _, known := w.fitness(); known && TypeFor(goal) != Trail && !w.beginnerOn(goal.Date) && (w.Type != Trail || goal.Date != w.Race.Date) {
		step.Target = racePace(metres).Target
		step.Target.OffsetS = w.raceOffsetS(metres)
	}
	s := w.session(goal.Date, Race, "race", running(step))
	const longestName = 80
	name := []rune(cmp.Or(goal.Name, s.Name))
	s.Name, s.AscentM = string(name[:min(len(name), longestName)]), goal.AscentM.Or(0)
	return s
}

// walkRun shortens its week's bout to the time that the day has.
func (w *writer) walkRun(date domain.Date, b bout) Session {
	const walkS = 5 * minute
	left := w.Constraints.MaxS(date).Or(math.Inf(1)) - 2*walkS
	b.count = int(max(min(float64(b.count), left/(b.jogS+b.walkS)), 1))
	work, key := timed(domain.StepWork, domain.EffortJog, min(b.jogS, math.Floor(left/minute)*minute)), "first_runs"
	if b.count > 1 {
		work, key = repeat(b.count, work, timed(domain.StepRecovery, domain.EffortWalk, b.walkS)), "walk_run"
	}
	return w.session(date, WalkRun, key, running(timed(domain.StepWarmUp, domain.EffortWalk, walkS), work, timed(domain.StepCoolDown, domain.EffortWalk, walkS)))
}

// routine is a day of strength, with a round less in light weeks, or of mobility.
func (w *writer) routine(date domain.Date, kind Kind, turn int) Session {
	text, sport := mobilityRoutine, domain.Mobility
	if kind == Strength {
		rounds := 3
		if phase := w.PhaseOn(date); w.weekIndex(date) < 2 || phase == PhaseTaper || w.lightOn(date) {
			rounds = 2
		}
		text, sport = fmt.Sprintf(strengthRoutines[turn%len(strengthRoutines)], rounds), domain.Strength
	}
	parsed, err := workout.Parse(text, sport, domain.Metric)
	if err != nil {
		panic(err) // the routines are part of the binary
	}
	return w.session(date, kind, string(kind), parsed.Workout)
}
