package metric

import (
	"slices"
)

// Aggregation says how a metric's values combine over several activities.
type Aggregation string

// The aggregations.
const (
	Sum        Aggregation = "sum"
	MeanByTime Aggregation = "mean by time"
	Best       Aggregation = "best"
	// OverTime marks what is computed from a run of days or activities.
	OverTime Aggregation = "computed over time"
	// PerActivity marks what does not combine.
	PerActivity Aggregation = "per activity"
)

// Metric describes one number that Pacer computes.
type Metric struct {
	Key, Title, Unit string
	Aggregation      Aggregation
	// Needs names the inputs; without them the metric is unknown, never zero.
	Needs                   string
	Formula, Source, Limits string
}

// Registry lists every metric, in the order of the manual.
func Registry() []Metric {
	return slices.Concat(loadMetrics(), activityMetrics(), overTimeMetrics(), judgedMetrics())
}

func loadMetrics() []Metric {
	return []Metric{
		{
			Key: "load", Title: "Load", Unit: "points; 100 is an hour at threshold", Aggregation: Sum,
			Needs: "time, and one of pace, power, heart rate or effort felt",
			Formula: "With h the moving hours: by pace or power, 100 × h × (normalized output / threshold)²; " +
				"by heart rate, 100 × TRIMP / TRIMP of an hour at threshold heart rate; " +
				"swimming, 100 × h × (speed / CSS)³; by effort felt, 100 × h × (RPE / 7)². " +
				"A run uses pace, then heart rate, then effort; on trails and indoors pace comes last. " +
				"A ride uses power, heart rate, effort; a swim pace, effort, heart rate; other sports heart rate, effort. " +
				"Heart rate comes first when the athlete gave a heart-rate threshold and the other one is only estimated",
			Source: "Coggan's training stress score; Foster et al. 2001",
			Limits: "The cube and the conversion of effort are conventions. Running watts are never used. " +
				"An activity with none of the inputs has no load",
		},
		{
			Key: "intensity", Title: "Intensity", Unit: "share of threshold", Aggregation: MeanByTime, Needs: "load",
			Formula: "Normalized output / threshold; by heart rate, √(load / (100 × h))", Source: "Coggan's intensity factor",
			Limits: "Only as good as the threshold",
		},
		{
			Key: "trimp", Title: "Training impulse", Unit: "points", Aggregation: Sum, Needs: "heart rate; maximum and resting heart rate",
			Formula: "Σ minutes × x × a × e^(b × x), with x the share of the heart-rate reserve. " +
				"a and b are 0.64 and 1.92 for men, 0.86 and 1.67 for women, 0.725 and 1.795 when not stated",
			Source: "Banister 1991",
			Limits: "Poor for efforts under 2 minutes, for strength work, in heat and on beta-blockers. It is not on the scale of load",
		},
		{
			Key: "hr_zones", Title: "Heart-rate zones", Unit: "s", Aggregation: Sum, Needs: "heart rate; threshold or maximum heart rate",
			Formula: "Zones 2 to 5 begin at 85, 90, 95 and 100% of threshold heart rate (81, 90, 94 and 100% on a bike). " +
				"When only the maximum is given, at 60, 70, 80 and 90% of the reserve",
			Source: "Friel; Karvonen 1957", Limits: "Heart rate lags, so short efforts are under-counted",
		},
		{
			Key: "pace_zones", Title: "Pace zones", Unit: "s", Aggregation: Sum, Needs: "a recorded run; threshold pace",
			Formula: "Zones 2 to 5 begin at 78, 88, 94 and 101% of threshold speed, grade-adjusted",
			Source:  "Coaching convention", Limits: "Blind to wind and ground",
		},
		{
			Key: "power_zones", Title: "Power zones", Unit: "s", Aggregation: Sum, Needs: "power; FTP of the same sport",
			Formula: "Zones 2 to 7 begin at 55, 75, 90, 105, 120 and 150% of FTP", Source: "Coggan", Limits: "Power is kept in steps of 10 W",
		},
	}
}

func activityMetrics() []Metric {
	return []Metric{
		{
			Key: "grade_adjusted_speed", Title: "Grade-adjusted pace", Unit: "m/s", Aggregation: MeanByTime, Needs: "a run with distance",
			Formula: "Speed × C(i) / 3.6, with C(i) = 155.4i⁵ − 30.4i⁴ − 43.3i³ + 46.3i² + 19.5i + 3.6 and i the grade over 40 m. " +
				"The factor is at least 0.88",
			Source: "Minetti et al. 2002",
			Limits: "Ten runners on a treadmill, within ±45%. It overrates steep walking. Without altitude it is the plain pace",
		},
		{
			Key: "normalized_power_w", Title: "Normalized power", Unit: "W", Aggregation: MeanByTime, Needs: "power",
			Formula: "The fourth root of the mean fourth power of 30-second means, over timer time", Source: "Coggan",
			Limits: "Unreliable under 20 minutes",
		},
		{
			Key: "efficiency", Title: "Efficiency factor", Unit: "m/min or W per bpm", Aggregation: MeanByTime, Needs: "heart rate; pace or power",
			Formula: "Grade-adjusted speed, or normalized power, / mean heart rate", Source: "Friel",
			Limits: "Compare only like activities of one athlete",
		},
		{
			Key: "decoupling_pct", Title: "Decoupling", Unit: "%", Aggregation: MeanByTime, Needs: "45 steady minutes, 90% with heart rate",
			Formula: "The loss of output per heartbeat from the first half of moving time to the second, after 10 minutes of warm-up. " +
				"Under 5 is good, over 7 poor",
			Source: "Friel", Limits: "Refused for intervals, stated races and uneven efforts. Heat raises it",
		},
		{
			Key: "drift_pct", Title: "Cardiac drift", Unit: "%", Aggregation: MeanByTime, Needs: "as decoupling, with output within 5%",
			Formula: "The rise of heart rate from the first third to the last, after the warm-up. Over 5 is notable",
			Source:  "Coaching convention", Limits: "As decoupling",
		},
		{
			Key: "splits", Title: "Splits", Unit: "s per km or mile", Aggregation: PerActivity, Needs: "distance samples",
			Formula: "Timer time between interpolated marks, on the distance scaled to the activity's total",
			Source:  "Arithmetic", Limits: "They may differ from the watch's laps by a second or so",
		},
		{
			Key: "best_efforts", Title: "Best efforts", Unit: "s", Aggregation: Best, Needs: "a run out of doors, with positions",
			Formula: "The least elapsed time over each distance from 400 m to the marathon, interpolated between samples",
			Source:  "Arithmetic", Limits: "GPS jumps and times beyond the world record are left out. Most runs are not maximal",
		},
		{
			Key: "curves", Title: "Speed, power and heart-rate curves", Unit: "m/s, W, bpm", Aggregation: Best, Needs: "samples",
			Formula: "The best mean over 1 s to 3 h of elapsed time. Pauses count as zero; no window spans one of over 5 minutes",
			Source:  "Arithmetic", Limits: "A lower bound of what the athlete can do. Speed is measured over about 5 s",
		},
		{
			Key: "repetitions", Title: "Repetitions", Unit: "count", Aggregation: PerActivity, Needs: "pace, or power on a ride",
			Formula: "Bouts of 20 s to 25 minutes near the activity's top level, with real rests between them, " +
				"that show a rhythm or two distinct paces",
			Source: "Pacer's own", Limits: "Laps are not read. A free fartlek or an irregular ride may be missed. Ends are within 5 s",
		},
	}
}

func overTimeMetrics() []Metric {
	return []Metric{
		{
			Key: "fitness", Title: "Fitness, fatigue and form", Unit: "load points", Aggregation: OverTime, Needs: "load",
			Formula: "Each day X += (load − X) × (1 − e^(−1/τ)), with τ 42 days for fitness and 7 for fatigue. " +
				"Form is yesterday's fitness less yesterday's fatigue. Both start from the mean daily load of the first six weeks",
			Source: "Coggan, after Banister 1975",
			Limits: "Provisional for 42 days. A day without a record counts as rest. The bands of form, −30 and +25, are convention",
		},
		{
			Key: "spike", Title: "Single-run spike", Unit: "%", Aggregation: OverTime, Needs: "a run in the 30 days before",
			Formula: "A run's distance over the longest of the 30 days before. Overuse injuries were 1.64 times as frequent " +
				"above +10%, 1.52 times above +30% and 2.28 times above +100%",
			Source: "Frandsen et al. 2025, doi 10.1136/bjsports-2024-109380", Limits: "One observational cohort, with self-reported injuries",
		},
		{
			Key: "acwr", Title: "Acute to chronic workload ratio", Unit: "ratio", Aggregation: OverTime, Needs: "28 days of history and some load",
			Formula: "Rolling: the mean of 7 days over that of 28. Uncoupled: over that of the 21 days before. EWMA: λ = 2/8 over λ = 2/29",
			Source:  "Gabbett 2016; Williams et al. 2017",
			Limits:  "The bands (0.8, 1.3, 1.5) come from team sports. It has not been shown to predict injury in runners",
		},
		{
			Key: "monotony", Title: "Monotony and strain", Unit: "ratio; load points", Aggregation: OverTime, Needs: "7 days of history",
			Formula: "Mean / population standard deviation of 7 daily loads, at most 10. Strain is their sum × monotony",
			Source:  "Foster 1998", Limits: "Strain has no universal limit: compare it with the athlete's own",
		},
		{
			Key: "distribution", Title: "Intensity distribution", Unit: "share of time", Aggregation: OverTime, Needs: "zones",
			Formula: "Zones 1 and 2 are easy, 3 moderate, the rest hard; intervals are read from pace or power. " +
				"Polarization index = log₁₀(easy / moderate × hard × 100); above 2 is polarized",
			Source: "Treff et al. 2019", Limits: "Polarized training has not been shown to beat pyramidal in recreational runners",
		},
	}
}
