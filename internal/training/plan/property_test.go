package plan

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// trial is a random athlete and request. Plain ones have nothing that cuts into a week.
type trial struct {
	*Athlete
	Request
	week  [7]float64
	plain bool
}

func randomTrial(seed uint64) trial {
	random := rand.New(rand.NewPCG(seed, 8))
	names := domain.Weekday("").Values()
	someDays := func(count int) (days []domain.Weekday) {
		for _, i := range random.Perm(7)[:count] {
			days = append(days, domain.Weekday(names[i]))
		}
		return days
	}
	var c trial
	runM := 2.5 + random.Float64()*11
	for n, i := range random.Perm(7)[:[]int{0, 1, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7}[random.IntN(13)]] {
		if c.week[i] = runM * (0.8 + 0.4*random.Float64()); n == 0 {
			c.week[i] = runM * (1 + 1.3*random.Float64())
		}
	}
	vma := []float64{0, 9 + runM/2 + 6*random.Float64()}[min(random.IntN(4), 1)]
	c.Athlete = runner(monday.AddDays(random.IntN(7)), vma, c.week)
	c.Injured = random.IntN(12) == 0
	if random.IntN(5) == 0 {
		c.Words.Units = domain.Imperial
	}
	c.Type = Type(Type("").Values()[random.IntN(7)])
	if c.Type.HasRace() {
		c.Race = domain.Goal{Date: c.Today.AddDays(random.IntN(190) - 5), DistanceM: c.Type.RaceM(), Priority: domain.PriorityA}
	} else if c.Type == BaseBlock {
		c.To = c.Today.AddDays(7 + random.IntN(120))
	}
	if c.Type == Trail {
		c.Race.DistanceM, c.Race.AscentM = domain.Some(float64(10+random.IntN(70))*km), domain.Some(float64(200+random.IntN(3000)))
	}
	c.Runs = []int{0, 0, 3, 3, 4, 4, 5, 6, 7}[random.IntN(9)]
	if random.IntN(2) == 0 {
		c.Days = someDays(2 + random.IntN(6))
		c.LongDay = c.Days[0]
	}
	c.StrengthDays = someDays(random.IntN(3))
	if c.plain = random.IntN(2) == 0; c.plain {
		return c
	}
	away := c.Today.AddDays(random.IntN(70))
	for _, constraint := range []domain.Constraint{
		{Kind: domain.DaysOff, Days: someDays(1)},
		{Kind: domain.DaysOff, From: away, To: away.AddDays(random.IntN(16))},
		{Kind: domain.TimeLimit, Days: someDays(1 + random.IntN(5)), MaxS: domain.Some(float64(30+15*random.IntN(7)) * minute)},
		{Kind: domain.OtherTraining, Days: someDays(1), Hard: true},
		{Kind: domain.Lacking, Lacks: []domain.Facility{domain.Hills}},
	} {
		if random.IntN(3) == 0 {
			c.Constraints = append(c.Constraints, constraint)
		}
	}
	if random.IntN(3) == 0 {
		c.Goals = []domain.Goal{{Date: c.Today.AddDays(random.IntN(80)), DistanceM: domain.Some(float64(5+5*random.IntN(3)) * km), Priority: domain.PriorityB}}
	}
	if random.IntN(6) == 0 {
		c.From = c.Today.AddDays(random.IntN(5))
	}
	return c
}

// trials is how many random athletes to try; make plans asks for 10,000.
func trials() int {
	if count, err := strconv.Atoi(os.Getenv("PACER_TEST_PLANS")); err == nil {
		return count
	}
	return 120
}

// seeds begins with those that once failed.
func seeds(count int) []uint64 {
	all := []uint64{1819, 2931, 3610, 3616, 4307, 6267, 6581}
	for seed := range uint64(count) {
		all = append(all, seed)
	}
	return all
}

func TestEveryPlanPassesOrIsDeclined(t *testing.T) {
	t.Parallel()
	cases, built, failed := trials(), 0, 0
	for _, seed := range seeds(cases) {
		c := randomTrial(seed)
		d := Draw(c.Athlete, c.Request, nil)
		faults := c.declineFaults(d)
		if d.Feasible {
			built++
			faults = c.planFaults(d)
		}
		if len(faults) > 0 {
			t.Errorf("seed %d, %s: %s", seed, c.Type, strings.Join(faults, "; "))
			if failed++; failed <= 3 {
				t.Logf("today %s, ran %.1f, %+v, %+v\n%s", c.Today, c.week, c.Request, c.Constraints, printed(c.Athlete, d))
			}
		}
	}
	if t.Logf("%d of %d built", built, cases); built < cases/2 {
		t.Error("too few plans were built for the test to mean much")
	}
}

func (c trial) declineFaults(d Draft) (faults []string) {
	if len(d.Alternatives) == 0 || !HasError(d.Problems) || len(d.Sessions) > 0 {
		faults = append(faults, "declined without a reason or an alternative")
	}
	var weekKm, longKm float64
	for _, run := range c.week {
		weekKm, longKm = weekKm+run, max(longKm, run)
	}
	entry, gated := map[Type]struct{ weeks, longKm, weekKm float64 }{FiveK: {6, 4.5, 0}, TenK: {8, 5, 0}, Half: {10, 9, 20}, Marathon: {12, 16, 35}}[c.Type]
	enoughDays := len(c.Days) == 0 || len(c.Days) >= max(c.Runs, 3)
	if gated && c.plain && enoughDays && longKm >= entry.longKm && weekKm >= entry.weekKm && float64(c.Race.Date.DaysSince(c.Today)) >= entry.weeks*7 {
		faults = append(faults, "declined at the gate")
	}
	for _, p := range d.Problems {
		if strings.HasPrefix(p.Finding.Code, "plan.rule.") && p.Severity == Error {
			faults = append(faults, "the engine broke "+c.Words.Say(p.Finding))
		}
	}
	return faults
}

func (c trial) planFaults(d Draft) (faults []string) {
	for _, p := range Check(c.Athlete, d.Plan, d.Sessions) {
		if p.Severity == Error || (c.plain && p.Rule != WithinReach) {
			faults = append(faults, c.Words.Say(p.Finding))
		}
	}
	for _, s := range Log(d.Sessions).Week(d.To - 20) {
		if back, err := workout.Parse(workout.Format(s.Workout), s.Workout.Sport, domain.Metric); err != nil || workout.Format(back.Workout) != workout.Format(s.Workout) {
			faults = append(faults, fmt.Sprintf("%q does not read back: %v", workout.Format(s.Workout), err))
		}
	}
	if c.plain && d.WalkRunWeeks == 0 {
		faults = append(faults, c.arithmeticFaults(d)...)
	}
	faults = append(faults, c.dailyFaults(d)...)
	return faults
}

// arithmeticFaults is a second opinion that shares no code with the checker.
func (c trial) arithmeticFaults(d Draft) (faults []string) {
	fault := func(broken bool, format string, args ...any) {
		if broken {
			faults = append(faults, fmt.Sprintf(format, args...))
		}
	}
	weeks, longs, counts := make([]float64, d.Weeks()), make([]float64, d.Weeks()), make([]int, d.Weeks())
	var usualM, lastSevenM, peakM float64
	for _, run := range c.week {
		usualM += run * km
	}
	for _, s := range d.Sessions {
		if i := s.Date.DaysSince(d.From) / 7; s.Workout.Sport == domain.Run && s.Kind != Race {
			weeks[i], longs[i], counts[i] = weeks[i]+s.DistanceM, max(longs[i], s.DistanceM), counts[i]+1
			if peakM = max(peakM, weeks[i]); d.Race.Date.DaysSince(s.Date) < 7 {
				lastSevenM += s.DistanceM
			}
			fault(len(c.Days) > 0 && !strings.Contains(fmt.Sprint(c.Days), string(domain.WeekdayOf(s.Date))), "a run on %s", s.Date)
		}
	}
	fault(weeks[0] > 1.1*usualM, "P1: %.0f after %.0f", weeks[0], usualM)
	fault(c.Type.HasRace() && (lastSevenM < 0.4*peakM || lastSevenM > 0.6*peakM), "P10: %.0f of %.0f", lastSevenM, peakM)
	sinceCut := 1
	for i := 1; i < len(weeks); i++ {
		highest := max(weeks[i-1], weeks[max(i-2, 0)], weeks[max(i-3, 0)])
		fault(weeks[i] > max(1.1*highest, highest+3*km), "P2 in week %d", i+1)
		fault(c.Runs > 0 && counts[i] > c.Runs, "%d runs in week %d", counts[i], i+1)
		if phase := d.PhaseOn(d.From.AddDays(7*i + 6)); phase == PhaseTaper || d.From.AddDays(7*i+6) > d.To {
			continue
		} else if sinceCut++; phase == PhaseCutBack {
			sinceCut = 0
			fault(weeks[i] < 0.7*weeks[i-1] || weeks[i] > 0.8*weeks[i-1], "P3: week %d is %.2f of the last", i+1, weeks[i]/weeks[i-1])
		}
		fault(sinceCut > 3, "P3: no cut by week %d", i+1)
		most := []float64{1, 1, 0.51, 0.5, 0.45, 0.35, 0.35, 0.35}[counts[i]] // two runs cannot always be equal
		if c.Type == Marathon && weeks[i] < 65*km {
			most = max(most, 0.5)
		}
		fault(longs[i] > most*weeks[i], "P5 in week %d", i+1)
	}
	return faults
}

// dailyFaults is the same for the rules on single days, which hold whatever cuts into a week.
func (c trial) dailyFaults(d Draft) (faults []string) {
	runs := slices.DeleteFunc(slices.Concat(c.Done, d.Sessions), func(s Session) bool { return s.Workout.Sport != domain.Run })
	mostS := cmp.Or(map[Type]float64{Marathon: 180, Trail: 240}[c.Type], 150) * 60
	for i, s := range runs {
		if s.ID != "" || s.Kind == Race {
			continue
		}
		fault := func(broken bool, rule string) {
			if broken {
				faults = append(faults, fmt.Sprintf("%s on %s", rule, s.Date))
			}
		}
		var longestM float64
		for j, other := range runs {
			days := s.Date.DaysSince(other.Date)
			if days > 0 && days <= 30 {
				longestM = max(longestM, other.DistanceM)
			}
			hard := s.Kind.Hard() && i != j
			fault(hard && other.Kind.Hard() && days >= -1 && days <= 1, "P7")
			fault(hard && other.Kind == Race && days < 0 && days > -3, "P10")
			fault(hard && other.Kind == Race && days > 0 && float64(days) <= other.DistanceM/3000, "P11")
		}
		fault(s.Kind != WalkRun && longestM > 0 && s.DistanceM > max(1.1*longestM, longestM+km), "P4")
		fault(s.TimeS > mostS, "P6")
		first, last := s.Workout.Steps[0], s.Workout.Steps[len(s.Workout.Steps)-1]
		fault(s.Kind.Quality() && (first.Kind != domain.StepWarmUp || first.TimeS < 600 || first.TimeS > 1200 || last.Kind != domain.StepCoolDown), "P9")
	}
	return faults
}

func TestTheSameRequestGivesTheSamePlan(t *testing.T) {
	a := runner(monday, 15, [7]float64{0, 8, 0, 8, 0, 5, 13})
	if first := Draw(a, toRace(Half, 14, 4), nil); !first.Feasible || !reflect.DeepEqual(first, Draw(a, toRace(Half, 14, 4), nil)) {
		t.Error("two drafts differ, so no draft could ever be applied")
	}
}
