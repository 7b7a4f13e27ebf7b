package insight_test

import (
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/insight"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/safety"
)

func TestOrdinaryNightsRarelyCancelAWorkout(t *testing.T) {
	const seeds = 500
	held := 0
	for seed := range uint64(seeds) {
		if insight.Assess(insight.Outlook{Date: today, Today: today, Days: simulate(seed, "").Days}).Verdict != insight.Go {
			held++
		}
	}
	if t.Logf("held back on %d of %d ordinary days", held, seeds); held > seeds/10 {
		t.Fail()
	}
}

func TestReadinessRules(t *testing.T) {
	type values = map[domain.DailyKey]float64
	night := func(v values) []domain.Day { return []domain.Day{{Date: today, Values: v}} }
	done := func(back int, kind domain.Kind, metres float64) metric.Observed {
		return metric.Observed{
			Activity: domain.Activity{Date: today.AddDays(-back), Summary: domain.Summary{Sport: domain.Run, DistanceM: some(metres)}}, Scores: metric.Scores{Kind: kind},
		}
	}
	anHour := done(0, domain.KindEasy, 10_000)
	anHour.Activity.TimerS = some(3600)
	ill := func(back int, how domain.Illness) []domain.Note {
		return []domain.Note{{Kind: domain.Diary, Date: today.AddDays(-back), Illness: how}}
	}
	race := func(days int, priority domain.Priority) []domain.Goal {
		return []domain.Goal{{Date: today.AddDays(days), Priority: priority, DistanceM: some(domain.MarathonM)}}
	}
	for name, c := range map[string]struct {
		in   insight.Outlook
		want insight.Verdict
	}{
		"one short night":         {insight.Outlook{Days: night(values{domain.DailySleep: 5 * 3600})}, insight.Go},
		"short night, low score":  {insight.Outlook{Days: night(values{domain.DailySleep: 5 * 3600, domain.DailyReadiness: 40})}, insight.Modify},
		"Garmin counts once":      {insight.Outlook{Days: night(values{domain.DailyBodyBatteryMax: 45, domain.DailyReadiness: 40})}, insight.Go},
		"60 h of recovery":        {insight.Outlook{Days: night(values{domain.DailyRecoveryTime: 60 * 3600})}, insight.Modify},
		"which counts down":       {insight.Outlook{Date: today + 2, Days: night(values{domain.DailyRecoveryTime: 60 * 3600})}, insight.Go},
		"next week":               {insight.Outlook{Date: today + 7}, insight.NoVerdict},
		"intervals yesterday":     {insight.Outlook{Past: []metric.Observed{done(1, domain.KindIntervals, 9000)}}, insight.Modify},
		"easy after intervals":    {insight.Outlook{Effort: insight.EasyEffort, Past: []metric.Observed{done(1, domain.KindIntervals, 9000)}}, insight.Go},
		"an hour already run":     {insight.Outlook{Past: []metric.Observed{anHour}}, insight.Modify},
		"then the planned one":    {insight.Outlook{Past: []metric.Observed{anHour}, Planned: []insight.Planned{{Entry: domain.Entry{Date: today}, Effort: insight.QualityEffort}}}, insight.Go},
		"easy after a long run":   {insight.Outlook{Effort: insight.EasyEffort, Past: []metric.Observed{done(0, domain.KindLong, 20_000)}}, insight.Modify},
		"one activity on record":  {insight.Outlook{Days: []domain.Day{}, Loads: []metric.DayLoad{{Date: today - 13, Load: 50}}}, insight.NoVerdict},
		"intervals 2 days ago":    {insight.Outlook{Past: []metric.Observed{done(2, domain.KindIntervals, 9000)}}, insight.Go},
		"marathon 14 days ago":    {insight.Outlook{Past: []metric.Observed{done(14, domain.KindRace, 42195), done(2, domain.KindEasy, 5000)}}, insight.Modify},
		"marathon 15 days ago":    {insight.Outlook{Past: []metric.Observed{done(15, domain.KindRace, 42195), done(2, domain.KindEasy, 5000)}}, insight.Go},
		"a month off":             {insight.Outlook{Past: []metric.Observed{done(30, domain.KindEasy, 5000)}}, insight.Modify},
		"long, marathon in 8":     {insight.Outlook{Effort: insight.LongEffort, Goals: race(8, domain.PriorityA)}, insight.Modify},
		"quality, marathon in 8":  {insight.Outlook{Goals: race(8, domain.PriorityA)}, insight.Go},
		"C race in 2":             {insight.Outlook{Goals: race(2, domain.PriorityC)}, insight.Go},
		"easy with a cold":        {insight.Outlook{Effort: insight.EasyEffort, Notes: ill(1, domain.MildIllness)}, insight.Modify},
		"a cold last week":        {insight.Outlook{Notes: ill(6, domain.MildIllness)}, insight.Go},
		"fever 5 days ago":        {insight.Outlook{Notes: ill(5, domain.SevereIllness)}, insight.Modify},
		"fever 12 days ago":       {insight.Outlook{Notes: ill(12, domain.SevereIllness)}, insight.Go},
		"needs clearance":         {insight.Outlook{Flags: []safety.Flag{{Urgency: safety.Clearance}}}, insight.Refer},
		"easy, needing clearance": {insight.Outlook{Effort: insight.EasyEffort, Flags: []safety.Flag{{Urgency: safety.Clearance}}}, insight.Go},
	} {
		if c.in.Today, c.in.Date = today, max(c.in.Date, today); c.in.Days == nil {
			c.in.Days = night(values{domain.DailySleep: 8 * 3600})
		}
		if got := insight.Assess(c.in); got.Verdict != c.want {
			t.Errorf("%s: %s, want %s: %v", name, got.Verdict, c.want, got.Reasons)
		}
	}
}
