package plan

import (
	"slices"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
)

func TestAHalfMarathonOnTheWayIsWarnedOfWhenItDoesNotFit(t *testing.T) {
	regular, resting := [7]float64{0, 8, 0, 8, 0, 6, 16}, [7]float64{}
	for name, c := range map[string]struct {
		week    [7]float64
		request Request
		want    []string
	}{
		"in a walk/run plan": {resting, Request{Type: Return}, []string{"plan.draft.other_race_too_long"}},
		// 21.1 km asks for seven easy days, and the 5K is on the seventh.
		"a week before a 5K":     {regular, toRace(FiveK, 6, 4), []string{"plan.draft.other_race_too_close"}},
		"well before a marathon": {regular, toRace(Marathon, 12, 4), nil},
	} {
		a := runner(monday, 15, c.week)
		a.Goals = []domain.Goal{{ID: "half", Date: monday.AddDays(5*7 - 1), DistanceM: Half.RaceM()}}
		d := Draw(a, c.request, nil)
		var got []string
		for _, p := range d.Problems {
			if p.Rule == WithinReach {
				got = append(got, p.Finding.Code)
			}
		}
		if !d.Feasible || !slices.Equal(got, c.want) {
			t.Errorf("%s: feasible %v with %v, want %v", name, d.Feasible, got, c.want)
		}
	}
}

func TestEveryTypeOfPlanCutsBackAfterAnotherRace(t *testing.T) {
	for _, r := range []Request{toRace(FiveK, 10, 4), toRace(TenK, 10, 4), toRace(Half, 10, 4), toRace(Marathon, 14, 4), {Type: BaseBlock, Runs: 4}} {
		// A twentieth less for each easy day owed: 2, 4 and 7 days.
		for metres, most := range map[float64]float64{5 * km: 0.9, 10 * km: 0.8, 21097.5: 0.65} {
			a := runner(monday, 15, [7]float64{0, 10, 0, 9, 0, 6, 17})
			a.Goals = []domain.Goal{{ID: "other", Date: monday + 13, DistanceM: domain.Some(metres), Priority: domain.PriorityB}}
			planned := Log(Draw(a, r, nil).Sessions)
			before, after := planned.highestWeekM(monday, monday+13), planned.Week(monday+14)
			if share := after.DistanceM() / before; share > most+0.001 || share < 0.45 || (metres > 5*km && after[0].Name != "Recovery run") {
				t.Errorf("%s after %.0f m: %.2f of the weeks before, opening with %s", r.Type, metres, share, after[0].Name)
			}
		}
	}
}

func TestOneLongRaceDoesNotSetTheLongRunOfAShortPlan(t *testing.T) {
	for kind, mostKm := range map[Type]float64{FiveK: 12, TenK: 15, BaseBlock: 16} {
		a := runner(monday, 15, [7]float64{0, 10, 0, 9, 0, 6, 14})
		a.Done[len(a.Done)-9].DistanceM = 21.1 * km
		if longest := Log(Draw(a, toRace(kind, 8, 4), nil).Sessions).Training().Longest(); longest.DistanceM > mostKm*km || longest.DistanceM == 0 {
			t.Errorf("%s: a run of %.0f m", kind, longest.DistanceM)
		}
	}
}
