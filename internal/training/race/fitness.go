package race

import (
	"math"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// Fitness is the one result that paces and predictions rest on.
type Fitness struct {
	Result
	// Basis names where it comes from.
	Basis domain.Finding
	// Estimated says that the athlete never ran or stated it.
	Estimated bool
	// DaysOff is set when it was lowered for that long without running.
	DaysOff int
}

// RecentDays is for how long a result stands for present fitness.
const RecentDays = 120

// Equivalent returns a score as a result over 10 km.
func (v VDOT) Equivalent() Result {
	const tenK = 10_000
	return Result{tenK, v.RaceTime(tenK)}
}

// ResultBasis words a result as the basis of a figure.
func ResultBasis(r Result, date domain.Date) domain.Finding {
	return domain.Say("race.basis.result", domain.Num("distance", domain.UnitDistance, r.DistanceM), domain.Num("time", domain.UnitClock, r.TimeS), domain.OnDate("date", date))
}

// Present returns the athlete's fitness on a date: the anchor among the
// thresholds, unless a road race since then, or in place of an estimate, says
// better. recent is the last RecentDays, oldest first, and lastRun may be zero.
func Present(inForce domain.InForce, recent []metric.Observed, lastRun, on domain.Date) (f Fitness, ok bool) {
	score, anchor, ok := Anchor(inForce)
	known := max(anchor.From, anchor.SetOn)
	if ok {
		f = Fitness{Result: score.Equivalent(), Estimated: anchor.Origin == domain.FromEstimate, Basis: anchorBasis(anchor)}
	}
	raced := false
	for i := range recent {
		a := &recent[i].Activity
		result, isRace := RoadRace(&recent[i])
		// A race that Pacer only took for one does not overrule the athlete's word.
		stands := !ok || anchor.Origin == domain.FromEstimate || (a.Date > known && a.Kind == domain.KindRace)
		if isRace && stands && (!raced || result.Score() > f.Score()) {
			f, raced = Fitness{Result: result, Basis: ResultBasis(result, a.Date)}, true
		}
	}
	if days := on.DaysSince(max(lastRun, known)); (ok || raced) && !lastRun.IsZero() && KeptAfter(days) < 1 {
		f.TimeS, f.DaysOff, f.Estimated = (f.Score() * VDOT(KeptAfter(days))).RaceTime(f.DistanceM), days, true
	}
	return f, ok || raced
}

func anchorBasis(t domain.Threshold) domain.Finding {
	value := domain.Num("value", domain.UnitPace, 1000/t.Value)
	if t.Kind == domain.VMA {
		value = domain.Num("value", domain.UnitSpeed, t.Value)
	}
	if t.Origin == domain.FromRace && !t.Basis.IsZero() {
		return t.Basis
	}
	return domain.Say("race.basis.threshold", domain.Word("threshold", "basis.of."+string(t.Kind)), value, domain.Word("origin", "race.origin."+string(t.Origin)))
}

// RoadRace returns an activity as a result, if it was a race that VDOT applies to.
func RoadRace(o *metric.Observed) (Result, bool) {
	a := &o.Activity
	r := Result{a.DistanceM.Or(0), a.SpanS()}
	return r, a.Sport == domain.Run && o.Scores.Kind == domain.KindRace && a.SubSport != domain.Trail && r.Check() == nil && r.Scorable()
}

// KeptAfter returns the share of VDOT left after days without running or
// cross-training. Daniels' table is a straight line from day 5 down to 0.8.
func KeptAfter(daysOff int) float64 {
	const freeDays, lossPerDay, least = 5, 0.003, 0.8
	return min(max(1-lossPerDay*float64(daysOff-freeDays), least), 1)
}

// WeeklyM returns the typical running week: the mean over the eight weeks up to
// a date, or since the first run. It is unknown with under three weeks of runs.
func WeeklyM(recent []metric.Observed, on domain.Date) domain.Opt {
	const mostDays, leastDays, week = 56, 21, 7
	var totalM float64
	days := 0
	for i := range recent {
		if a, age := &recent[i].Activity, on.DaysSince(recent[i].Activity.Date); a.Sport == domain.Run && age >= 0 {
			if days = max(days, min(age+1, mostDays)); age < mostDays {
				totalM += a.DistanceM.Or(0)
			}
		}
	}
	if days < leastDays {
		return domain.Opt{}
	}
	return domain.Positive(totalM / math.Ceil(float64(days)/week))
}

// SixMinuteTest returns the VMA, in m/s, shown by an activity: that of its
// fastest lap of six minutes, or else of its best six minutes.
func SixMinuteTest(laps []domain.Lap, facts *metric.Facts) (vma domain.Opt, fromLap bool) {
	const testS, slackS = 360, 10
	best := facts.SpeedCurve.At(testS)
	for _, lap := range laps {
		if speed := lap.DistanceM.Or(0) / lap.TimerS.Or(0); math.Abs(lap.TimerS.Or(0)-testS) <= slackS && speed > vma.Or(0) {
			vma = domain.Some(speed)
		}
	}
	// An easy kilometre can take six minutes too.
	const ofBest = 0.95
	if vma.Known() && vma.Or(0) >= ofBest*best.Or(0) {
		return vma, true
	}
	return best, false
}

// CSS returns the critical swim speed in m/s from all-out swims of 400 and 200 m (Wakayoshi 1992).
func CSS(time400S, time200S float64) (float64, error) {
	if time200S <= 0 || time400S <= 2*time200S || 200/time200S > domain.Swim.TopSpeed(200) {
		return 0, domain.Errorf(domain.Invalid, "These times give no critical swim speed: the 400 m must take more than twice the 200 m, and both must be all out.")
	}
	return 200 / (time400S - time200S), nil
}
