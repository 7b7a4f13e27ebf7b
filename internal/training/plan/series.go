package plan

import "github.com/pacer-coach/pacer/internal/domain"

// series is one sort of quality workout, as a ladder that a plan climbs.
type series struct {
	// name picks the workout's name and reason among the messages.
	name  string
	kind  Kind
	aim   domain.Step   // the target or effort of its repetitions
	feel  domain.Effort // stands in for it while no pace is known
	rungs []rung
}

// rung is repetitions of a distance or a time, each with a jog after it.
// The engine takes as many as the week allows, up to most.
type rung struct {
	most                  int
	metres, timeS, breakS float64
}

func vma(low, high float64) domain.Step {
	return domain.Step{Target: domain.Target{Type: domain.PercentVMA, Range: domain.Between(low, high)}}
}

func racePace(metres float64) domain.Step {
	return domain.Step{Target: domain.Target{Type: domain.RacePace, Range: domain.Between(metres, metres)}}
}

var (
	fartlek = series{"fartlek", Intervals, vma(90, 95), domain.EffortHard, []rung{
		{8, 0, 60, 90}, {6, 0, 90, 90}, {6, 0, 120, 90}, {5, 0, 180, 120},
	}}
	shortRepeats = series{"short_repeats", Intervals, vma(95, 100), domain.EffortHard, []rung{
		{10, 300, 0, 60}, {10, 400, 0, 75}, {10, 500, 0, 90}, {8, 600, 0, 90},
	}}
	longRepeats = series{"long_repeats", Intervals, vma(90, 94), domain.EffortHard, []rung{
		{6, 600, 0, 90}, {6, 800, 0, 120}, {6, 1000, 0, 150}, {5, 1200, 0, 150},
	}}
	cruise = series{"threshold", Tempo, domain.Step{Effort: domain.EffortThreshold}, domain.EffortSteady, []rung{
		{5, 0, 240, 60}, {5, 0, 300, 60}, {4, 0, 420, 90}, {4, 0, 480, 90}, {3, 0, 600, 120}, {3, 0, 720, 120},
	}}
	fiveKPace = series{"race_pace", Intervals, racePace(5 * km), domain.EffortHard, []rung{
		{10, 400, 0, 60}, {8, 500, 0, 75}, {7, 700, 0, 90}, {5, 1000, 0, 120},
	}}
	tenKPace = series{"race_pace", Tempo, racePace(10 * km), domain.EffortSteady, []rung{
		{7, 800, 0, 75}, {6, 1000, 0, 90}, {5, 1200, 0, 90}, {4, 1600, 0, 120}, {4, 2000, 0, 120},
	}}
	halfPace = series{"race_pace", Tempo, racePace(21097.5), domain.EffortSteady, []rung{
		{5, 1000, 0, 60}, {5, 1500, 0, 90}, {4, 2000, 0, 120}, {3, 3000, 0, 120},
	}}
	marathonPace = series{"race_pace", Tempo, racePace(42195), domain.EffortSteady, []rung{
		{4, 2000, 0, 120}, {4, 3000, 0, 150}, {3, 4000, 0, 180}, {3, 5000, 0, 180},
	}}
	hillRepeats = series{"hills", Hills, domain.Step{Effort: domain.EffortHard, Slope: domain.Uphill}, domain.EffortHard, []rung{
		{8, 0, 30, 75}, {8, 0, 45, 90}, {8, 0, 60, 120}, {8, 0, 90, 150},
	}}
	climbs = series{"climbs", Hills, domain.Step{Effort: domain.EffortHard, Slope: domain.Uphill}, domain.EffortHard, []rung{
		{6, 0, 120, 150}, {6, 0, 180, 210}, {5, 0, 240, 270}, {5, 0, 285, 300},
	}}

	// baseSeries are the quality days of base weeks, in every type of plan.
	baseSeries = []series{fartlek, cruise, hillRepeats}
	// sharpener is the rung of the last workout before a race.
	sharpener = rung{4, 0, 90, 120}
	// reminder keeps some intensity near a race, in a week too small for any rung of its series.
	reminder = rung{5, 0, 120, 90}
)

// bout is one week of walk/run: so many jogs, each with a walk after it.
type bout struct {
	count       int
	jogS, walkS float64
}

// The walk/run ladders. The longer follows the growth of the NHS's Couch to 5K.
var (
	returningBouts = []bout{{6, 120, 90}, {4, 240, 120}, {3, 420, 120}, {2, 720, 120}, {1, 1320, 0}, {1, 1800, 0}}
	firstBouts     = []bout{{8, 60, 90}, {6, 90, 120}, {4, 180, 120}, {3, 300, 150}, {2, 600, 180}, {1, 1200, 0}, {1, 1500, 0}, {1, 1680, 0}, {1, 1800, 0}}
)

// The routines for the days between, in the workout language. They need no equipment.
var (
	strengthRoutines = []string{
		"%dx(12 squat, 10 lunge, 12 glute bridge, 15 calf raise, 40s plank, 60s rest)",
		"%dx(10 step up, 8 single leg glute bridge, 10 side lunge, 10 single leg calf raise, 30s side plank, 60s rest)",
	}
	mobilityRoutine = "2x(45s cat cow, 45s leg swings, 60s hip flexor stretch, 60s hamstring stretch, 60s calf stretch, 60s pigeon)"
)
