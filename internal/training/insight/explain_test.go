package insight_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/clean"
	"github.com/pacer-coach/pacer/internal/training/insight"
	"github.com/pacer-coach/pacer/internal/training/metric"
	tt "github.com/pacer-coach/pacer/internal/training/trainingtest"
)

var causes = []insight.FactorName{
	insight.Pace, insight.Hills, insight.Duration, insight.Heat, insight.Wind, insight.Altitude, insight.Surface,
	insight.Fatigue, insight.Sleep, insight.HRV, insight.RestingHR, insight.Stress, insight.Illness,
}

func TestThePlantedCauseRanksFirst(t *testing.T) {
	const each = 50
	total := 0
	for k, cause := range causes {
		first := 0
		for seed := range each {
			e := insight.Explain(simulate(uint64(k*each+seed), cause))
			if len(e.Factors) > 0 && e.Factors[0].Name == cause {
				first++
			}
			if seed == 0 {
				checkWords(t, &e)
			}
		}
		if total += first; first < each*8/10 {
			t.Errorf("%s ranks first in %d of %d", cause, first, each)
		}
		t.Logf("%s: %d of %d", cause, first, each)
	}
	t.Logf("first in %d of %d", total, each*len(causes))
	if total < each*len(causes)*9/10 {
		t.Error("want at least 90%")
	}
}

func TestAnOrdinaryDayRaisesFewAlarms(t *testing.T) {
	const histories = 1000
	alarms, by := 0, map[insight.FactorName]int{}
	for seed := range uint64(histories) {
		if e := insight.Explain(simulate(10_000+seed, "")); len(e.Factors) > 0 {
			alarms++
			by[e.Factors[0].Name]++
		} else if !e.HeartRate.High && e.Summary.Code != "explain.nothing" {
			t.Fatalf("summary %q", e.Summary.Code)
		}
	}
	t.Logf("%d false alarms in %d: %v", alarms, histories, by)
	if alarms > histories/10 {
		t.Error("want at most 10%")
	}
}

func TestHeartRateIsSetAgainstTheAthletesOwnPace(t *testing.T) {
	in := simulate(1, "")
	in.Subject.Activity.AvgHR = some(in.Subject.Activity.AvgHR.Or(0) + 15)
	e := insight.Explain(in)
	tt.Near(t, "excess", some(e.HeartRate.Actual.Or(0)-e.HeartRate.Expected.Or(0)), 15, 6)
	if !e.HeartRate.High || e.Similar == nil || !e.Similar.Activity.Start.Before(in.Subject.Activity.Start) {
		t.Errorf("%+v, similar %v", e.HeartRate, e.Similar)
	}
	// A fast run is expected to raise it, and its cost is told in beats.
	if e := insight.Explain(simulate(1, insight.Pace)); e.HeartRate.High || e.Factors[0].CostBPM.Or(0) < 8 {
		t.Errorf("%+v, %+v", e.HeartRate, e.Factors)
	}
}

func TestLaterActivitiesAreIgnored(t *testing.T) {
	in := simulate(2, insight.Duration)
	for range 20 {
		in.Past = append(in.Past, in.Subject)
	}
	if e := insight.Explain(in); len(e.Factors) == 0 || e.Factors[0].Name != insight.Duration {
		t.Errorf("%+v", e.Factors)
	}
}

func explainAlone(rec *domain.Recording) insight.Explanation {
	o := metric.Observed{Activity: domain.Activity{Summary: clean.Repair(rec), Date: domain.DateOf(rec.Summary.Start)}}
	o.Facts = metric.Analyze(&o.Activity, &rec.Detail, &rec.Streams, clean.Prepare(&o.Activity, &rec.Streams))
	inForce := metric.Estimate(domain.Profile{}, []metric.Observed{o}, nil).On(o.Activity.Date, o.Activity.Sport)
	o.Scores = metric.Score(&o.Activity, &o.Facts, inForce, "")
	return insight.Explain(insight.Input{Subject: o, Thresholds: inForce})
}

func TestOneRealFileIsExplainedWithoutHistory(t *testing.T) {
	first := map[string]insight.FactorName{
		"run-garmin-fr965-2026-intervals-power-dynamics.fit": insight.Pace,
		"run-strava-bom-undeclared-prefix.gpx":               insight.Hills,
		"run-50km-suunto9-no-laps.fit":                       insight.Duration,
		"run-garmin-fr955-stryd-hrv.fit":                     "",
	}
	for _, file := range tt.RealFiles(t) {
		for _, rec := range tt.Real(t, file.File) {
			e := explainAlone(&rec)
			checkWords(t, &e)
			if !slices.Contains(e.Missing, insight.Sleep) || !slices.Contains(e.Missing, insight.Fatigue) || len(e.Advice) == 0 {
				t.Errorf("%s: missing %v, advice %v", file.File, e.Missing, e.Advice)
			}
			if want, ok := first[file.File]; ok && append(e.Factors, insight.Factor{})[0].Name != want {
				t.Errorf("%s: %+v, want %q first", file.File, e.Factors, want)
			}
		}
	}
}

func TestPitfallD5IntervalsAreJudgedAsIntervals(t *testing.T) {
	e := explainAlone(tt.Record(domain.Run, 6*565, func(second int) tt.Moment {
		if second%565 < 235 {
			return tt.Moment{Speed: 1000.0 / 235, HR: 168}
		}
		return tt.Moment{Speed: 1000.0 / 330, HR: 150}
	}))
	if text := (locale.Printer{}).Say(e.Pattern); !strings.HasPrefix(text, "6 repetitions of about 3:55, held evenly") || e.HeartRate.Expected.Known() {
		t.Errorf("%q, %+v", text, e.HeartRate)
	}
}

// checkWords covers the messages whose codes are put together at run time.
func checkWords(t *testing.T, e *insight.Explanation) {
	t.Helper()
	findings := append([]domain.Finding{e.Summary, e.Pattern, e.HeartRate.Finding}, e.Advice...)
	for _, factor := range slices.Concat(e.Factors, e.Normal) {
		findings = append(findings, factor.Finding, factor.Cost())
	}
	for _, finding := range findings {
		text := locale.Printer{}.Say(finding)
		if !finding.IsZero() && slices.ContainsFunc([]string{finding.Code, "factor.", "<no value>", "NaN", "Inf"}, func(bad string) bool { return strings.Contains(text, bad) }) {
			t.Errorf("%s reads %q", finding.Code, text)
		}
	}
}

func TestARoutineWorkoutIsJudgedAgainstItsOwnKind(t *testing.T) {
	r := &runner{Rand: rand.New(rand.NewPCG(1, 1)), rest: 50, thresholdHR: 170, threshold: 4, easyS: 3000, climb: 5, paceSD: 0.01, hrSD: 1}
	r.in = insight.Input{Conditions: map[string]insight.Conditions{}, Thresholds: domain.InForce{domain.ThresholdHR: {Value: 170}, domain.ThresholdSpeed: {Value: 4}}}
	workout := func(date domain.Date, share, repetitionS float64) metric.Observed {
		o := r.easy()
		o.share = share
		run := r.run(date, o)
		if run.Scores.Kind, run.Facts.VariationPct = domain.KindTempo, some(12); repetitionS > 0 {
			run.Scores.Kind, run.Facts.Repetitions = domain.KindIntervals, []metric.Repetition{{TimerS: repetitionS, Output: 4.8 * share}}
		}
		return run
	}
	for back := 40; back > 0; back-- {
		switch date := today.AddDays(-back); back % 10 {
		case 1:
			r.in.Past = append(r.in.Past, workout(date, 0.9, 0))
		case 5:
			r.in.Past = append(r.in.Past, workout(date, 0.9, 240))
		default:
			r.in.Past = append(r.in.Past, r.run(date, r.easy()))
		}
	}
	hurried := workout(today, 0.9, 0)
	hurried.Facts.VariationPct = some(2)
	for name, c := range map[string]struct {
		subject metric.Observed
		fast    bool
	}{
		"the usual tempo": {workout(today, 0.9, 0), false}, "a far faster tempo": {workout(today, 1.02, 0), true},
		"shorter repetitions": {workout(today, 0.94, 100), false}, "far faster repetitions": {workout(today, 1.02, 240), true},
		"an easy run done too fast": {hurried, true},
	} {
		r.in.Subject = c.subject
		if got := slices.ContainsFunc(insight.Explain(r.in).Factors, func(f insight.Factor) bool { return f.Name == insight.Pace }); got != c.fast {
			t.Errorf("%s: pace stands out: %t", name, got)
		}
	}
}
