package workout

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// A number with no unit is metres from here up: "10x400", "8x50".
const leastBareMetres, leastBarePoolMetres = 100, 25

const (
	usualStrideS      = 20
	shortestBareRestS = 10
	mostReps          = 1000
)

// mayMeanMinutes reports whether a distance is so short for its step that "m"
// was more likely meant as minutes.
func mayMeanMinutes(sport domain.Sport, s domain.Step, inRepeat bool) bool {
	const shortestDash, shortestLength, longestInMinutes = 20, 15, 200
	sustained := slices.Contains([]domain.Effort{domain.EffortEasy, domain.EffortSteady, domain.EffortTempo, domain.EffortSweetSpot, domain.EffortThreshold}, s.Effort) ||
		slices.Contains([]domain.TargetType{domain.Zone, domain.ZoneHR, domain.TargetHR}, s.Target.Type)
	dash := s.Effort == domain.EffortSprint || s.Effort == domain.EffortStrides || s.Kind.IsBreak()
	switch {
	case !s.Exercise.IsZero():
		return false
	case sport == domain.Swim:
		return s.DistanceM < shortestLength
	case sport == domain.Ride:
		return s.DistanceM < longestInMinutes
	case !inRepeat && (!dash || s.Kind != domain.StepWork && !s.Kind.IsBreak()) && (s.Target.IsZero() || sustained) && s.Effort != domain.EffortHard:
		return s.DistanceM < longestInMinutes && s.DistanceM != leastBareMetres
	default:
		return s.DistanceM < shortestDash || (sustained && !s.Kind.IsBreak() && s.DistanceM < leastBareMetres/2)
	}
}

func (p *parser) setLength(n *node, before []domain.Step, inRepeat bool) {
	a := n.length.amount
	switch {
	case n.lap && n.length.is(quantity):
		p.addNote(n, p.source(n.length.span))
		p.notice(domain.Say("workout.lap_wins", p.quoted(n.length.span)))
	case n.lap:
	case n.equal.is(equalWord) && !n.length.is(quantity) && len(before) > 0 && !before[len(before)-1].IsRepeat():
		p.setLengthFromWork(n, before[len(before)-1])
	case !n.length.is(quantity):
		p.assumeLength(n, inRepeat)
	case a.is(bare):
		p.setBareLength(n, inRepeat)
	case a.is(repetition):
		p.setReps(n)
	case a.is(poolLaps) && p.pool.is(distance):
		n.DistanceM, n.DistanceUnit = exactMetres(a.first()*p.pool.first(), p.pool.writtenIn), p.pool.writtenIn
	case a.is(poolLaps):
		p.fail(n.length.span, "Lengths need the size of the pool.", "25m pool, 8x4 lengths free with 20s rest")
	case a.is(distance):
		n.DistanceM, n.DistanceUnit = exactMetres(a.first(), a.writtenIn), a.writtenIn
	default:
		n.TimeS = math.Round(a.first())
		const longestAsHours = 5 * 60
		if a.is(clock) && !inRepeat && !n.Kind.IsBreak() && n.TimeS < longestAsHours && (n.isBare() || isGentle(n.Step) || n.Target.Type == domain.Zone) && !inGym(p.sport) {
			p.failWith(n.length.span, "This may be hours or minutes.", fmt.Sprintf("%dh%02d", int(n.TimeS)/60, int(n.TimeS)%60))
		}
	}
	if n.length.is(quantity) && !n.lap && n.UntilLap() {
		p.fail(n.length.span, "A step cannot be this short.", p.example())
	}
	if n.TimeS > domain.MaxWorkoutS {
		p.refuse(domain.OverLimit, n.length.span, "A workout can last 24 h at most.", p.example())
	}
}

// setLengthFromWork reads "equal recovery" and "2:1 recovery". A ratio is one of times.
func (p *parser) setLengthFromWork(n *node, work domain.Step) {
	workS := work.TimeS
	if work.Target.Type == domain.TargetPace {
		workS += work.DistanceM / 1000 * work.Target.Middle()
	}
	switch ratio := n.equal.amount; {
	case n.equal.value != equalTime:
		n.TimeS, n.DistanceM, n.DistanceUnit = work.TimeS, work.DistanceM, work.DistanceUnit
	case workS == 0:
		p.failWith(n.equal.span, "The time of the work is not known, so the recovery needs its own.", "2min")
	case ratio.is(bare):
		n.TimeS = max(1, math.Round(workS*ratio.last()/ratio.first()))
		p.notice(domain.Say("workout.read_as", p.quoted(n.equal.span), domain.Text("meaning", formatTime(n.TimeS))))
	default:
		n.TimeS = math.Round(workS)
	}
}

// exactMetres rounds a distance as it will be written, so that text reads back the same.
func exactMetres(metres float64, unit domain.WrittenIn) float64 {
	if unit == "" {
		return domain.Round(metres, 1)
	}
	scale := units[string(unit)].scale
	return domain.Round(domain.Round(metres/scale, 3)*scale, 6)
}

func (p *parser) assumeLength(n *node, inRepeat bool) {
	switch {
	case n.Effort == domain.EffortStrides && inRepeat:
		n.TimeS = usualStrideS
		p.notice(domain.Say("workout.stride_length", domain.Num("time", domain.UnitDuration, usualStrideS)))
	case n.isEdge() || n.Kind.IsBreak() || (n.isGait() && inRepeat):
		p.notice(domain.Say("workout.lap_assumed", p.quoted(n.span)))
	default:
		p.lacksLength(n)
	}
}

func (p *parser) lacksLength(n *node) {
	p.failWith(n.span, `This step needs a time, a distance, a number of repetitions or "until lap".`, "10min "+p.source(n.span))
}

func (p *parser) setBareLength(n *node, inRepeat bool) {
	value := n.length.amount.first()
	assume := func(meaning string) {
		p.notice(domain.Say("workout.read_as", p.quoted(n.length.span), domain.Text("meaning", meaning)))
	}
	switch {
	case n.paired && value >= 10 && value < leastBareMetres && p.sport != domain.Swim:
		n.TimeS = math.Round(value)
		assume(formatTime(n.TimeS))
	case !n.Exercise.IsZero() || (inGym(p.sport) && !n.Kind.IsBreak() && !n.isEdge() && (n.Note != "" || inRepeat)):
		p.setReps(n)
	case p.sport == domain.Swim && math.Mod(value, leastBarePoolMetres) == 0 && n.Kind != domain.StepRest:
		n.DistanceUnit = p.pool.writtenIn
		n.DistanceM = exactMetres(value*units[cmp.Or(string(n.DistanceUnit), "m")].scale, n.DistanceUnit)
		if !p.pool.is(distance) {
			p.notice(domain.Say("workout.metres_assumed"))
		}
	case p.sport == domain.Run && value >= leastBareMetres && math.Mod(value, leastBareMetres/2) == 0 && n.Kind != domain.StepRest:
		n.DistanceM = value
		p.notice(domain.Say("workout.metres_assumed"))
	case inRepeat && p.sport == domain.Ride && !n.Kind.IsBreak() && lastsMinutes(n.Step, value):
		n.TimeS = math.Round(value * 60)
		assume(formatTime(n.TimeS))
	case n.Kind == domain.StepRest && value >= shortestBareRestS && value < leastBareMetres && !p.sport.OnFoot():
		n.TimeS = math.Round(value)
		assume(formatTime(n.TimeS))
	case n.Kind.IsBreak() && value >= shortestBareRestS:
		p.failWith(n.length.span, "This number needs a unit.", fmt.Sprintf("%gs", value))
	default:
		p.failWith(n.length.span, "This number needs a unit: min, s, km, m or mi.", fmt.Sprintf("%gmin", value))
	}
}

// lastsMinutes tells "2x20 @ 95% FTP" from "10x30 @ 120% FTP": nobody rides for seconds at threshold or under it.
func lastsMinutes(s domain.Step, value float64) bool {
	const mostMinutes, thresholdPct = 30, 100
	return value <= mostMinutes && (s.Effort == domain.EffortSweetSpot || (s.Target.Type == domain.PercentFTP && s.Target.Middle() <= thresholdPct))
}

func (p *parser) setReps(n *node) {
	a := n.length.amount
	if !a.isWhole() || a.first() > mostReps {
		p.failWith(n.length.span, "Repetitions are a whole number up to 1000.", "10")
		return
	}
	if n.Reps = int(a.first()); n.Exercise.IsZero() && n.Note == "" && !inGym(p.sport) {
		p.fail(n.span, "Repetitions of what?", p.example())
	}
}

// writtenLength writes one value of a length in the unit that the text used.
func (p *parser) writtenLength(t token) string {
	if t.amount.is(clock) {
		return formatTime(t.amount.first())
	}
	return fmt.Sprintf("%g%s", domain.Round(t.amount.first()/t.amount.scale, 3), t.amount.name)
}
