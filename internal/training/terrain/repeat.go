package terrain

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

const (
	// gateM is how near an effort must pass a segment's start and end.
	gateM = 30
	// corridorM is how far apart two recordings of one path may lie.
	corridorM = 45
	// Two recordings of one path differ in length by up to this share, plus a gate.
	segmentSlack = 0.15
	routeSlack   = 0.06
	// checkpoints along a path are compared, and strays of them may miss.
	checkpoints = 40
	strays      = 2
	// LeastSegmentM is the shortest segment that GPS can time.
	LeastSegmentM = 100
)

// Outing is an activity with its course.
type Outing struct {
	ID    string
	Date  domain.Date
	Sport domain.Sport
	Course
}

// Segment is a path that efforts are timed on, in one direction.
type Segment struct {
	ID      string       `json:"id"`
	Name    string       `json:"name"`
	Sport   domain.Sport `json:"sport"`
	AscentM domain.Opt   `json:"ascent_m,omitzero"`
	Line    Line         `json:"line"`
}

// Effort is one pass along a segment, a climb or a route.
type Effort struct {
	ActivityID string
	Date       domain.Date
	// FromM is where in the activity it began.
	FromM, DistanceM, TimerS float64
	AvgHR                    domain.Opt
}

// Holds reports whether a distance into the activity lies within the effort.
func (e Effort) Holds(distanceM float64) bool {
	return e.FromM <= distanceM && distanceM <= e.FromM+e.DistanceM
}

func (o *Outing) effort(part Line) Effort {
	return Effort{
		ActivityID: o.ID, Date: o.Date, FromM: part[0].DistanceM, DistanceM: part.LengthM(),
		TimerS: part[len(part)-1].TimerS - part[0].TimerS, AvgHR: part.meanHR(),
	}
}

// Efforts returns every pass along the segment in its sport, in the order of
// the outings. Hill repeats give several in one outing.
func (s Segment) Efforts(outings []Outing) (efforts []Effort) {
	for i := range outings {
		if outings[i].Sport != s.Sport {
			continue
		}
		for _, part := range outings[i].Line.passes(s.Line) {
			if effort := outings[i].effort(part); effort.TimerS > 0 {
				efforts = append(efforts, effort)
			}
		}
	}
	return efforts
}

// passes returns the parts of the line that follow a path from start to end.
func (l Line) passes(path Line) (parts []Line) {
	flat, lengthM := planeAt(path[0].Position), path.LengthM()
	slackM := segmentSlack*lengthM + gateM
	for leg := 1; leg < len(l); leg++ {
		if offM, _ := l.offset(flat, vector{}, leg); offM > gateM {
			continue
		}
		first := leg
		for ; leg+1 < len(l); leg++ {
			if offM, _ := l.offset(flat, vector{}, leg+1); offM > gateM {
				break
			}
		}
		start, _ := l.nearest(flat, vector{}, first, leg)
		dueM := start.DistanceM + lengthM
		end, offM := l.nearest(flat, flat.place(path[len(path)-1].Position), l.legAt(dueM-slackM), l.legAt(dueM+slackM))
		if offM > gateM || math.Abs(end.DistanceM-dueM) > slackM {
			continue
		}
		if part := l.Part(start.DistanceM, end.DistanceM); part.follows(path) {
			// The next pass may start where this one ends, as on a track.
			parts, leg = append(parts, part), max(leg, l.legAt(end.DistanceM-gateM)-1)
		}
	}
	return parts
}

func (l Line) offset(flat plane, target vector, leg int) (metres, share float64) {
	return target.nearestOn(flat.place(l[leg-1].Position), flat.place(l[leg].Position))
}

// nearest returns the point of some legs that is nearest to a target.
func (l Line) nearest(flat plane, target vector, firstLeg, lastLeg int) (mark Mark, offM float64) {
	offM = math.Inf(1)
	for leg := firstLeg; leg <= lastLeg; leg++ {
		if metres, share := l.offset(flat, target, leg); metres < offM {
			mark, offM = l.within(leg, share), metres
		}
	}
	return mark, offM
}

// follows reports whether the line passes a path's checkpoints, each at about
// the same share of the way.
func (l Line) follows(path Line) bool {
	flat, missed := planeAt(path[0].Position), 0
	windowM := routeSlack*path.LengthM() + gateM
	for i := range checkpoints + 1 {
		share := float64(i) / checkpoints
		target, dueM := path.At(path[0].DistanceM+share*path.LengthM()), l[0].DistanceM+share*l.LengthM()
		if _, offM := l.nearest(flat, flat.place(target.Position), l.legAt(dueM-windowM), l.legAt(dueM+windowM)); offM > corridorM {
			if missed++; missed > strays {
				return false
			}
		}
	}
	return true
}

// Repeats returns the outings that took the same route in the same direction
// and sport, the given one too if it is among them.
func (o *Outing) Repeats(outings []Outing) (efforts []Effort) {
	for i := range outings {
		if o.sameRoute(&outings[i]) {
			efforts = append(efforts, outings[i].effort(outings[i].Line))
		}
	}
	return efforts
}

func (o *Outing) sameRoute(other *Outing) bool {
	if o.Sport != other.Sport || o.Line == nil || other.Line == nil || o.Line.LengthM() < LeastSegmentM {
		return false
	}
	return math.Abs(o.Line.LengthM()-other.Line.LengthM()) <= routeSlack*o.Line.LengthM() && other.Line.follows(o.Line)
}

// Segment returns a part of the outing as a path to time others on.
func (o *Outing) Segment(fromM, toM float64) Segment {
	line := o.Line.Part(fromM, toM)
	startM := line[0].DistanceM
	for i, mark := range line {
		line[i] = Mark{Position: mark.Position, DistanceM: mark.DistanceM - startM}
	}
	return Segment{Sport: o.Sport, Line: line}
}

// Repeated is a route that was done more than once.
type Repeated struct {
	Sport   domain.Sport
	Efforts []Effort
}

// Routes groups outings by route, the most frequent first.
func Routes(outings []Outing) []Repeated {
	var models []*Outing
	var routes []Repeated
	for i := range outings {
		o := &outings[i]
		if o.Line == nil {
			continue
		}
		at := slices.IndexFunc(models, func(model *Outing) bool { return model.sameRoute(o) })
		if at < 0 {
			at, models, routes = len(models), append(models, o), append(routes, Repeated{Sport: o.Sport})
		}
		routes[at].Efforts = append(routes[at].Efforts, o.effort(o.Line))
	}
	return frequentFirst(routes)
}

func frequentFirst(all []Repeated) []Repeated {
	all = slices.DeleteFunc(all, func(r Repeated) bool { return len(r.Efforts) < 2 })
	slices.SortStableFunc(all, func(a, b Repeated) int { return len(b.Efforts) - len(a.Efforts) })
	return all
}
