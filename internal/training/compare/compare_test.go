package compare_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/clean"
	"github.com/pacer-coach/pacer/internal/training/compare"
	"github.com/pacer-coach/pacer/internal/training/insight"
	"github.com/pacer-coach/pacer/internal/training/metric"
	tt "github.com/pacer-coach/pacer/internal/training/trainingtest"
	"github.com/pacer-coach/pacer/internal/training/trend"
)

var (
	some = domain.Some
	day  = domain.NewDate(2026, 6, 14)
)

// run holds one effort for an hour over waves of ground. The runner's speed
// follows Minetti's polynomial, but gains no more on a descent than floor allows.
func run(id string, flatSpeed, steepest, waveM, floor float64) compare.Subject {
	metres := 0.0
	rec := tt.Record(domain.Run, 3600, func(int) tt.Moment {
		i := steepest * math.Sin(2*math.Pi*metres/waveM)
		cost := 155.4*math.Pow(i, 5) - 30.4*math.Pow(i, 4) - 43.3*i*i*i + 46.3*i*i + 19.5*i + 3.6
		speed := flatSpeed / max(cost/3.6, floor)
		metres += speed
		return tt.Moment{Speed: speed, Grade: i, HR: 145}
	})
	a := domain.Activity{ID: id, Date: day, Summary: rec.Summary}
	a.DistanceM, a.TimerS, a.AvgHR = some(metres), some(3600), some(145)
	return compare.Subject{Observed: metric.Observed{Activity: a, Facts: metric.Analyze(&a, nil, &rec.Streams, clean.Prepare(&a, &rec.Streams))}, Track: clean.Prepare(&a, &rec.Streams)}
}

func history() *trend.History {
	asked := domain.Period{From: day.AddDays(-compare.OwnDays), To: day}
	return &trend.History{Asked: asked, Weeks: trend.WholeWeeks(asked, day+1), Conditions: map[string]insight.Conditions{}}
}

func TestEqualFitnessComparesWithinTwoPercent(t *testing.T) {
	h, r, worst := history(), rand.New(rand.NewPCG(6, 6)), 0.0
	// Air and dew point add up to 160 °F, which Hadley's table puts at 6%.
	h.Conditions["cool"] = insight.Conditions{TemperatureC: some(10), DewPointC: some(4)}
	h.Conditions["hot"] = insight.Conditions{TemperatureC: some(31), DewPointC: some(22.33)}
	for seed := range 60 {
		speed, steepest, waveM, floor := 2.4+2*r.Float64(), 0.02+0.11*r.Float64(), 800+3000*r.Float64(), []float64{0, 0.75, 0.88}[seed%3]
		c := compare.Activities([]compare.Subject{run("cool", speed, 0, waveM, floor), run("hot", speed/1.06, steepest, waveM, floor)}, h)
		worst = max(worst, math.Abs(c.Sides[1].AdjustedPace.Or(0)/c.Sides[0].AdjustedPace.Or(0)-1))
		var total float64
		for _, part := range c.Parts {
			total += part.SPerKm
		}
		tt.Near(t, "the parts of the gap", c.GapSPerKm, total, 1e-6)
		tt.Near(t, "heat", some(c.Sides[1].Costs[insight.Heat]), 0.06*1000/speed, 1)
	}
	if t.Logf("largest difference %.2f%%", 100*worst); worst > 0.02 {
		t.Fail()
	}
}

func TestAFasterRunStaysFaster(t *testing.T) {
	h := history()
	h.Conditions["hilly"] = insight.Conditions{TemperatureC: some(31), DewPointC: some(22)} // the other has no weather
	c := compare.Activities([]compare.Subject{run("flat", 3, 0, 1, 0), run("hilly", 3.3, 0.08, 2000, 0.88)}, h)
	tt.Near(t, "3.3 m/s", c.Sides[1].AdjustedPace, 303, 3)
	if c.Missing[0] != insight.Heat || c.Findings[1].Code != "compare.adjusted.faster" {
		t.Errorf("missing %v, findings %v", c.Missing, c.Findings)
	}
}

func TestSurfaceIsCorrectedOnlyFromTheAthletesOwnRuns(t *testing.T) {
	for _, cost := range []float64{0, 0.08} {
		h, r := history(), rand.New(rand.NewPCG(2, 2))
		for date := day - 120; date < day; date += 2 {
			unpaved, id := r.Float64(), strconv.Itoa(int(date))
			h.Conditions[id] = insight.Conditions{UnpavedPct: some(100 * unpaved)}
			h.Past = append(h.Past, metric.Observed{
				Activity: domain.Activity{ID: id, Date: date, Summary: domain.Summary{Sport: domain.Run, TimerS: some(3000)}},
				Facts:    metric.Facts{Settled: metric.Settled{Output: 3 / (1 + cost*unpaved), HR: 145 + 2*r.NormFloat64()}},
			})
		}
		h.Conditions["road"], h.Conditions["trail"] = insight.Conditions{UnpavedPct: some(0)}, insight.Conditions{UnpavedPct: some(100)}
		c := compare.Activities([]compare.Subject{run("road", 3, 0, 1, 0), run("trail", 3/1.08, 0, 1, 0)}, h)
		tt.Near(t, "the trail's cost", some(c.Sides[1].Costs[insight.Surface]), cost*1000/3, 6)
	}
}

func TestABeginnersLongRunsAreFound(t *testing.T) {
	var runs []metric.Observed
	for back, minutes := range []float64{40, 0, 55, 0, 30, 0, 30, 0, 0, 50, 0, 30, 0, 30, 0, 0, 60, 0, 30} {
		if date := day.AddDays(-back); minutes > 0 {
			runs = append(runs, metric.Observed{Activity: domain.Activity{Date: date, Summary: domain.Summary{Start: date.Time(tt.Start.Location()), TimerS: some(60 * minutes)}}})
		}
	}
	if pair, long := compare.LastLongRuns(runs); !long || pair[0].Activity.Date != day-9 || pair[1].Activity.Date != day-2 {
		t.Errorf("%s and %s", pair[0].Activity.Date, pair[1].Activity.Date)
	}
}
