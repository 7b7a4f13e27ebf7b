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

func TestOtherRunsGrowSoThatTheLongRunCan(t *testing.T) {
	// At about 7 min/km, two other runs of 80 min would balance no more than 20 km.
	a := runner(monday, 12, [7]float64{0, 10, 0, 10, 0, 0, 16})
	d := Draw(a, toRace(Marathon, 18, 3), nil)
	if longest := Log(d.Sessions).Training().Longest(); longest.TimeS < 160*minute {
		t.Error(printed(a, d))
	}
}

// Wang 2023: a taper keeps intensity.
func TestFastWorkGoesOnUntilARaceOnAnyDay(t *testing.T) {
	a := runner(monday, 14, [7]float64{0, 6, 0, 7, 0, 5, 12})
	for _, kind := range []Type{FiveK, TenK, Half} {
		for back := range domain.Date(7) {
			r := toRace(kind, 11, 4)
			r.Race.Date -= back
			d := Draw(a, r, nil)
			for to := r.Race.Date - 1; to > r.Race.Date-14; to-- {
				if !Log(d.Sessions).Between(to-9, to).has(func(s Session) bool { return s.Kind.Quality() }) {
					t.Errorf("%s on %s: nothing fast in the ten days to %s", kind, r.Race.Date.Weekday(), to)
					break
				}
			}
		}
	}
}

func TestABeginnerKeepsTheirDaysAndRestsBetweenRuns(t *testing.T) {
	for _, week := range [][7]float64{{0, 3, 0, 0, 0, 4, 0}, {0, 0, 0, 0, 0, 3.5, 4}, {4, 0, 0, 0, 4, 0, 0}} {
		a := runner(monday, 0, week)
		d := Draw(a, toRace(FiveK, 8, 3), nil)
		runs := Log(d.Sessions).Training()
		for i := 1; i < len(runs); i++ {
			if runs[i].Date == runs[i-1].Date+1 {
				t.Fatalf("after %v:\n%s", week, printed(a, d))
			}
		}
		if week[6] == 0 && week[5] > 0 && runs.has(func(s Session) bool { return domain.WeekdayOf(s.Date) == "sun" }) {
			t.Errorf("a Saturday runner is sent out on Sunday:\n%s", printed(a, d))
		}
	}
}

func TestRepeatsGoByFeelWhenOnlyAThresholdPaceIsKnown(t *testing.T) {
	a := runner(monday, 0, [7]float64{0, 6, 0, 7, 0, 5, 12})
	a.Thresholds = domain.Thresholds{{Kind: domain.ThresholdSpeed, Value: 3.4, Origin: domain.FromEstimate}}
	d := Draw(a, toRace(Half, 10, 4), nil)
	if _, hasVMA := a.inForce(domain.Run)[domain.VMA]; hasVMA || !d.Feasible || strings.Contains(printed(a, d), "% VMA") || !strings.Contains(printed(a, d), "m hard") {
		t.Error(printed(a, d))
	}
}

func TestTheLaterDateOnOfferIsTheEarliest(t *testing.T) {
	for kind, week := range map[Type][7]float64{Marathon: {0, 6, 0, 7, 0, 5, 12}, TenK: {0, 3, 0, 0, 0, 4, 0}, Half: {0, 3, 0, 0, 0, 4, 0}} {
		a := runner(monday, 14, week)
		later := Draw(a, toRace(kind, 8, 0), nil).Alternatives[0].Request
		earlier := later
		if earlier.Race.Date -= 7; !draw(a, later, nil).Feasible || draw(a, earlier, nil).Feasible {
			t.Errorf("%s: offered %s", kind, later.Race.Date)
		}
	}
}

func TestAFifthRunThatCostsTheLongRunIsPointedOut(t *testing.T) {
	a := runner(monday, 14, [7]float64{0, 6, 0, 7, 0, 5, 12})
	five := Draw(a, toRace(Half, 10, 5), nil)
	if !five.Feasible || !strings.Contains(printed(a, five), "On 4 it would reach") || len(five.Alternatives) != 1 || five.Alternatives[0].Request.Runs != 4 {
		t.Errorf("%s%+v", printed(a, five), five.Alternatives)
	}
	if three := Draw(a, toRace(Half, 10, 3), nil); len(three.Problems) > 0 {
		t.Error(printed(a, three))
	}
}
