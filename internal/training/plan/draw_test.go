package plan

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/race"
)

func TestAFirstTimerGetsTheWholeLadderOrALaterDate(t *testing.T) {
	for weeks := 6; weeks <= 16; weeks++ {
		d := Draw(runner(monday, 0, [7]float64{}), toRace(FiveK, weeks, 3), nil)
		if d.Feasible != (weeks > 9) || d.WalkRunWeeks != 9 {
			t.Errorf("%d weeks: feasible %v, with %d of walk/run", weeks, d.Feasible, d.WalkRunWeeks)
		}
		if !d.Feasible && d.Alternatives[0].Request.Race.Date < monday+9*7 {
			t.Errorf("%d weeks: offered %+v", weeks, d.Alternatives[0])
		}
		for week := 9; week < 12; week++ {
			if phase := d.PhaseOn(monday.AddDays(7 * week)); phase == PhaseBuild || phase == PhasePeak {
				t.Errorf("%d weeks: week %d is %s", weeks, week+1, phase)
			}
		}
	}
}

func TestADeclineSpeaksOfTheAthleteAndTheirRace(t *testing.T) {
	newcomer := runner(monday, 0, [7]float64{})
	if text := printed(newcomer, Draw(newcomer, toRace(Marathon, 12, 4), nil)); !strings.Contains(text, "With no recent run") || strings.Contains(text, " 0 m") {
		t.Error(text)
	}
	a, ultra := runner(monday+3, 15, [7]float64{0, 10, 0, 9, 0, 6, 16}), toRace(Trail, 12, 4)
	a.Done[len(a.Done)-1].DistanceM += 4 * km // 4 × 41 + 4 km, less today's 9 still to run, is 39.75 a week
	ultra.Race.DistanceM, ultra.Race.AscentM = domain.Some(80*km), domain.Some(4000)
	d := Draw(a, ultra, nil)
	shorter := slices.IndexFunc(d.Alternatives, func(o Alternative) bool { return o.Request.Race.Date == ultra.Race.Date })
	if shorter < 0 || d.Alternatives[shorter].Request.Type != Trail || !strings.Contains(printed(a, d), "You run 39.80 km a week") {
		t.Errorf("%s%+v", printed(a, d), d.Alternatives)
	}
}

func TestMarathonPaceIsThePredictionOnPresentVolume(t *testing.T) {
	a := runner(monday, 16, [7]float64{0, 10, 0, 10, 0, 6, 18})
	sessions := Draw(a, toRace(Marathon, 12, 4), nil).Sessions
	want := race.FromVMA(16 / 3.6).Equivalent().MarathonS(44 * km)
	if got := sessions[len(sessions)-1].TimeS; math.Abs(got-want) > 45 { // a second a kilometre
		t.Errorf("the race takes %.0f s, and the prediction is %.0f", got, want)
	}
}

func TestRaceWeeksRunsAreNoLongerThanThoseOfTheWeekBefore(t *testing.T) {
	for _, kind := range []Type{FiveK, TenK, Half, Marathon} {
		for runs, week := range map[int][7]float64{3: {0, 11, 0, 11, 0, 0, 18}, 4: {0, 10, 0, 10, 0, 6, 18}, 5: {0, 10, 8, 10, 0, 7, 19}} {
			a := runner(monday, 15, week)
			d := Draw(a, toRace(kind, 12, runs), nil)
			all := Log(d.Sessions).Training().Where(func(s Session) bool { return s.Kind != Long })
			if last, before := all.Week(d.To).Longest().DistanceM, all.Week(d.To-7).Longest().DistanceM; last > before || last == 0 {
				t.Errorf("%s on %d runs: %.0f m after %.0f\n%s", kind, runs, last, before, printed(a, d)[len(printed(a, d))-900:])
			}
		}
	}
}
