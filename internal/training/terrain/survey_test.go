package terrain_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/clean"
	"github.com/pacer-coach/pacer/internal/training/terrain"
	"github.com/pacer-coach/pacer/internal/training/terrain/terraintest"
	"github.com/pacer-coach/pacer/internal/training/trainingtest"
)

// survey runs 1 km at 2.5 m/s on each grade.
func survey(grades ...float64) terrain.Course {
	const secondsPerKm = 400
	var streams domain.Streams
	altitudeM := 200.0
	for second := range secondsPerKm*len(grades) + 1 {
		streams.Append(float64(second))
		streams.Set(domain.Distance, 2.5*float64(second))
		streams.Set(domain.Altitude, altitudeM)
		altitudeM += 2.5 * grades[min(second/secondsPerKm, len(grades)-1)]
	}
	a := &domain.Activity{Summary: domain.Summary{Sport: domain.Run}}
	course, _ := terrain.Survey(a, clean.Prepare(a, &streams))
	return course
}

func TestGradeBandsCostAndClimbs(t *testing.T) {
	course := survey(0, 0.10, 0, -0.10, 0.02, 0.05)
	for band, want := range []float64{0, 1000, 0, 3000, 1000, 1000, 0} {
		trainingtest.Near(t, "a grade band", domain.Some(course.GradeBandsM[band]), want, 90)
	}
	// Minetti's costs are 3.60, 5.97, 2.15, 4.01 and 4.69 J/kg/m at 0, 10, -10, 2 and 5%.
	trainingtest.Near(t, "cost", course.Cost, (2*3.6+5.97+2.15+4.01+4.69)/6/3.6, 0.005)
	if len(course.Climbs) != 2 {
		t.Fatalf("climbs = %+v, want those at 10%% and 5%%", course.Climbs)
	}
	trainingtest.Near(t, "100 m in 400 s", course.Climbs[0].VerticalSpeed(), 900, 20)
	trainingtest.Near(t, "the second climb", domain.Some(course.Climbs[1].GainM), 50, 2)
	if gentle := survey(0.028, 0.028, 0.028); len(gentle.Climbs) != 0 {
		t.Errorf("a rise under 3%% is a climb: %+v", gentle.Climbs)
	}
}

func outing(id string, seed uint64, metres ...float64) terrain.Outing {
	track := terraintest.Run(points(metres...), terraintest.Noise{SpreadM: 5, MemoryS: 30, JitterM: 1}, rand.New(rand.NewPCG(seed, 0)))
	return terrain.Outing{ID: id, Sport: domain.Run, Course: terrain.Course{Line: terrain.Thin(track, 25)}}
}

func ids(efforts []terrain.Effort) (names []string) {
	for _, effort := range efforts {
		names = append(names, effort.ActivityID)
	}
	return names
}

func TestRoutesAndSegmentsNeedTheSamePathAndDirection(t *testing.T) {
	outings := []terrain.Outing{
		outing("loop", 1, 0, 0, 1000, 0, 1000, 1000, 0, 1000, 0, 0),
		outing("reversed", 2, 0, 0, 0, 1000, 1000, 1000, 1000, 0, 0, 0),
		outing("again", 3, 0, 0, 1000, 0, 1000, 1000, 0, 1000, 0, 0),
		outing("other side", 4, 0, 0, 1000, 0, 1000, -1000, 0, -1000, 0, 0),
		outing("repeats", 5, 100, 0, 900, 0, 100, 0, 900, 0, 100, 0, 900, 0),
		outing("detour", 6, 0, 0, 200, 0, 500, 120, 800, 0, 1000, 0),
	}
	if routes := terrain.Routes(outings); len(routes) != 1 || !slices.Equal(ids(routes[0].Efforts), []string{"loop", "again"}) {
		t.Errorf("routes = %+v", routes)
	}
	efforts := outings[0].Segment(200, 800).Efforts(outings)
	if want := []string{"loop", "again", "other side", "repeats", "repeats", "repeats"}; !slices.Equal(ids(efforts), want) {
		t.Errorf("efforts = %v, want %v", ids(efforts), want)
	}
	for _, effort := range efforts {
		trainingtest.Near(t, "600 m at 3 m/s", domain.Some(effort.TimerS), 200, 9)
	}
}

func TestEachLapOfALoopIsAnEffort(t *testing.T) {
	laps := outing("laps", 1, append(slices.Repeat([]float64{0, 0, 130, 0, 130, 70, 0, 70}, 5), 0, 0, 50, 0)...)
	if efforts := laps.Segment(0, 400).Efforts([]terrain.Outing{laps}); len(efforts) != 5 {
		t.Errorf("efforts = %+v, want five", efforts)
	}
}

func TestHeadwindCancelsOnAnOutAndBack(t *testing.T) {
	there := points(0, 0, 1000, 0)
	line := terrain.Line{{Position: there[0]}, {Position: there[1], DistanceM: 1000, TimerS: 300}, {Position: there[0], DistanceM: 2000, TimerS: 600}}
	// Wind from 30° meets an eastward runner at 60°, whose cosine is a half.
	net, against := line.Headwind(func(float64) (float64, float64) { return 8, 30 })
	trainingtest.Near(t, "net", net, 0, 0.01)
	trainingtest.Near(t, "against", against, 2, 0.01)
}
