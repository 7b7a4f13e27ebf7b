package plan

import (
	"cmp"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Type names a plan.
type Type string

// The types.
const (
	Return    Type = "return"
	BaseBlock Type = "base"
	FiveK     Type = "5k"
	TenK      Type = "10k"
	Half      Type = "half"
	Marathon  Type = "marathon"
	Trail     Type = "trail"
)

// Values lists every type.
func (Type) Values() []string {
	return []string{string(Return), string(BaseBlock), string(FiveK), string(TenK), string(Half), string(Marathon), string(Trail)}
}

// HasRace reports whether the type leads to a race.
func (t Type) HasRace() bool { return t != Return && t != BaseBlock }

// TypeFor picks the plan for a race: trail from 15 m of climbing a kilometre
// or beyond the marathon, else that of the nearest distance.
func TypeFor(goal domain.Goal) Type {
	const trailClimb, ultraM = 0.015, 45 * km
	switch metres := goal.DistanceM.Or(0); {
	case metres > ultraM || goal.AscentM.Or(0) > trailClimb*metres:
		return Trail
	case metres <= 7*km:
		return FiveK
	case metres <= 14*km:
		return TenK
	case metres <= 28*km:
		return Half
	default:
		return Marathon
	}
}

// shape is all that sets one type of plan apart from another.
type shape struct {
	raceM float64
	weeks int
	gate  gate
	// weekM, on four runs, and longM are as far as the plan builds someone up.
	weekM, longM float64
	// longestS is the limit on a long run (P6).
	longestS float64
	// taper is the share of the peak week in each seven days before the race.
	taper []float64
	// build and peak list the series that the quality days draw on in turn.
	build, peak []series
}

// gate is what a runner must already do for the plan's usual length to be enough.
type gate struct{ longS, longM, weekM float64 }

const usualLongestS = 150 * minute // Daniels

var shapes = map[Type]shape{
	Return:    {weeks: 6, longestS: usualLongestS},
	BaseBlock: {weeks: 8, weekM: 45 * km, longM: 16 * km, longestS: usualLongestS},
	FiveK: {
		raceM: 5 * km, weeks: 6, gate: gate{longS: 20 * minute},
		weekM: 36 * km, longM: 12 * km, longestS: usualLongestS, taper: []float64{0.47},
		build: []series{shortRepeats, cruise}, peak: []series{fiveKPace, cruise},
	},
	TenK: {
		raceM: 10 * km, weeks: 8, gate: gate{longM: 5 * km},
		weekM: 44 * km, longM: 15 * km, longestS: usualLongestS, taper: []float64{0.47},
		build: []series{cruise, shortRepeats}, peak: []series{tenKPace, longRepeats},
	},
	Half: {
		raceM: domain.HalfMarathonM, weeks: 10, gate: gate{longM: 9 * km, weekM: 20 * km},
		weekM: 50 * km, longM: 20 * km, longestS: usualLongestS, taper: []float64{0.74, 0.45},
		build: []series{cruise, longRepeats}, peak: []series{halfPace, longRepeats},
	},
	Marathon: {
		raceM: domain.MarathonM, weeks: 12, gate: gate{longM: 16 * km, weekM: 35 * km},
		weekM: 68 * km, longM: 32 * km, longestS: 180 * minute, taper: []float64{0.78, 0.65, 0.43},
		build: []series{cruise, longRepeats}, peak: []series{marathonPace, cruise},
	},
	Trail: {longestS: 240 * minute, build: []series{hillRepeats, cruise}, peak: []series{climbs, cruise}},
}

// flatPerClimb is the trail runners' rule of thumb: 100 m up costs 1 km on the flat.
const flatPerClimb = 10

// EffortM returns the flat distance that is about as much work as a race.
func EffortM(goal domain.Goal) float64 { return goal.DistanceM.Or(0) + flatPerClimb*goal.AscentM.Or(0) }

// shape returns the data of the request's type. A trail race takes the sizes
// of the road race that is about as much work.
func (r Request) shape() shape {
	own := shapes[r.Type]
	if r.Type != Trail {
		return own
	}
	effortM := EffortM(r.Race)
	s := shapes[TypeFor(domain.Goal{DistanceM: domain.Some(min(effortM, domain.MarathonM))})]
	s.build, s.peak, s.longestS = own.build, own.peak, own.longestS
	if ultra := min(effortM/(domain.MarathonM*1.25), 1.5); ultra > 1 {
		s.weeks, s.weekM, s.longM = 16, s.weekM*ultra, s.longM*ultra
		s.gate = gate{longM: s.gate.longM * ultra, weekM: s.gate.weekM * ultra}
	}
	return s
}

func (r Request) longestS() float64 { return cmp.Or(shapes[r.Type].longestS, usualLongestS) }

// UsualWeeks is how long the plan takes for someone who is ready for it.
func (r Request) UsualWeeks() int { return r.shape().weeks }

// Name says what the plan is.
func (t Type) Name() domain.Finding { return domain.Say("plan.type." + string(t)) }
