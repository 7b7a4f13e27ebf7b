package domain

import "slices"

// DailyKey names a daily metric. It is the field's name in replies and the
// column's name in a wellness table.
type DailyKey string

// The daily metrics that Pacer's own logic reads.
const (
	DailySleep          DailyKey = "sleep_s"
	DailySleepScore     DailyKey = "sleep_score"
	DailyHRV            DailyKey = "hrv_ms"
	DailyRestingHR      DailyKey = "resting_hr"
	DailySteps          DailyKey = "steps"
	DailyStress         DailyKey = "stress"
	DailyBodyBatteryMax DailyKey = "body_battery_max"
	DailyReadiness      DailyKey = "readiness"
	DailyWeight         DailyKey = "weight_kg"
	DailyVO2Max         DailyKey = "vo2max"
)

// DailyMetric describes one daily metric.
type DailyMetric struct {
	Key      DailyKey
	Title    string
	Unit     Unit
	Decimals int
	// Min and Max bound what a person can show; a value outside is an error.
	Min, Max float64
	// Headline metrics are shown unless others are asked for.
	Headline bool
	// Labels name the values of a coded metric, from 1 up. Codes have no mean.
	Labels []string
	// Rating marks a coded metric that is a scale whose best value is 1.
	Rating bool
	// TimeOfDay marks seconds from the day's local midnight; negative is the evening before.
	TimeOfDay bool
}

// DefaultSourceOrder trusts the athlete's own word, then the maker of the
// scale or watch, then those who copy from it.
var DefaultSourceOrder = []Source{
	SourceManual, SourceWithings, SourceGarminAPI, SourceGarmin, SourceGarminExport, SourceIntervals, SourceInflux, SourceStravaExport, SourceFile, SourceLog, SourceWatch,
}

// longestDayS is a day stretched by flying west.
const longestDayS = 2 * secondsPerDay

// DailyMetrics is the registry, in the order of display.
var DailyMetrics = []DailyMetric{
	{Key: DailySleep, Title: "Sleep", Unit: UnitDuration, Min: 600, Max: 86400, Headline: true},
	{Key: DailySleepScore, Title: "Sleep score", Unit: UnitCount, Max: 100, Headline: true},
	{Key: DailyHRV, Title: "Overnight HRV (RMSSD)", Unit: UnitMillis, Decimals: 1, Min: 3, Max: 350, Headline: true},
	{Key: DailyRestingHR, Title: "Resting heart rate", Unit: UnitHeartRate, Decimals: 1, Min: 20, Max: 140, Headline: true},
	{Key: DailySteps, Title: "Steps", Unit: UnitCount, Max: 400000, Headline: true},
	{Key: DailyStress, Title: "Average stress", Unit: UnitCount, Max: 100, Headline: true},
	{Key: DailyBodyBatteryMax, Title: "Highest Body Battery", Unit: UnitCount, Max: 100, Headline: true},
	{Key: DailyReadiness, Title: "Training Readiness", Unit: UnitCount, Max: 100, Headline: true},
	{Key: DailyWeight, Title: "Weight", Unit: UnitWeight, Decimals: 2, Min: 20, Max: 400, Headline: true},
	{Key: DailyVO2Max, Title: "VO2max, running", Unit: UnitDecimal, Decimals: 1, Min: 10, Max: 100, Headline: true},

	{Key: DailyDeepSleep, Title: "Deep sleep", Unit: UnitDuration, Max: secondsPerDay},
	{Key: DailyLightSleep, Title: "Light sleep", Unit: UnitDuration, Max: secondsPerDay},
	{Key: DailyREMSleep, Title: "REM sleep", Unit: UnitDuration, Max: secondsPerDay},
	{Key: DailyAwake, Title: "Awake in the night", Unit: UnitDuration, Max: secondsPerDay},
	{Key: DailyNap, Title: "Naps", Unit: UnitDuration, Max: secondsPerDay},
	{Key: DailySleepNeed, Title: "Sleep need", Unit: UnitDuration, Min: 3600, Max: secondsPerDay},
	{Key: DailyBedtime, Title: "Bedtime", Unit: UnitClock, Min: -secondsPerDay, Max: secondsPerDay, TimeOfDay: true},
	{Key: DailyWakeTime, Title: "Wake time", Unit: UnitClock, Min: -secondsPerDay, Max: 2 * secondsPerDay, TimeOfDay: true},
	{Key: DailySleepOffset, Title: "Offset from UTC in the night", Unit: UnitDuration, Min: -12 * 3600, Max: 14 * 3600},
	{Key: DailySleepHR, Title: "Heart rate in sleep", Unit: UnitHeartRate, Min: 20, Max: 160},
	{Key: DailySleepStress, Title: "Stress in sleep", Unit: UnitCount, Max: 100},
	{Key: DailySleepRespiration, Title: "Breaths a minute in sleep", Unit: UnitDecimal, Decimals: 1, Min: 4, Max: 60},
	{Key: DailySleepSpO2, Title: "Blood oxygen in sleep", Unit: UnitPercent, Decimals: 1, Min: 50, Max: 100},
	{Key: DailySkinTemperature, Title: "Skin temperature against baseline (°C)", Unit: UnitDecimal, Decimals: 1, Min: -10, Max: 10},

	{Key: DailyHRVWeek, Title: "HRV, 7-day mean", Unit: UnitMillis, Decimals: 1, Min: 3, Max: 350},
	{Key: DailyHRVPeak, Title: "Highest 5-minute HRV", Unit: UnitMillis, Min: 3, Max: 500},
	{Key: DailyHRVBaselineLow, Title: "HRV baseline, lower end", Unit: UnitMillis, Min: 3, Max: 350},
	{Key: DailyHRVBaselineHigh, Title: "HRV baseline, upper end", Unit: UnitMillis, Min: 3, Max: 350},
	{Key: DailyHRVStatus, Title: "HRV status", Unit: UnitCount, Min: 1, Max: 4, Labels: []string{"poor", "low", "unbalanced", "balanced"}},
	{Key: DailyHRVSDNN, Title: "HRV (SDNN)", Unit: UnitMillis, Decimals: 1, Min: 3, Max: 500},
	{Key: DailyRespiration, Title: "Breaths a minute", Unit: UnitDecimal, Decimals: 1, Min: 4, Max: 60},
	{Key: DailySpO2, Title: "Blood oxygen", Unit: UnitPercent, Decimals: 1, Min: 50, Max: 100},
	{Key: DailySystolic, Title: "Systolic blood pressure (mmHg)", Unit: UnitCount, Min: 50, Max: 300},
	{Key: DailyDiastolic, Title: "Diastolic blood pressure (mmHg)", Unit: UnitCount, Min: 25, Max: 200},

	{Key: DailyBodyBatteryMin, Title: "Lowest Body Battery", Unit: UnitCount, Max: 100},
	{Key: DailyBodyBatteryAtWake, Title: "Body Battery on waking", Unit: UnitCount, Max: 100},
	{Key: DailyBodyBatteryCharged, Title: "Body Battery charged", Unit: UnitCount, Max: 200},
	{Key: DailyBodyBatteryDrained, Title: "Body Battery drained", Unit: UnitCount, Max: 200},
	{Key: DailyStressRest, Title: "Time at rest", Unit: UnitDuration, Max: longestDayS},
	{Key: DailyStressLow, Title: "Time in low stress", Unit: UnitDuration, Max: longestDayS},
	{Key: DailyStressMedium, Title: "Time in medium stress", Unit: UnitDuration, Max: longestDayS},
	{Key: DailyStressHigh, Title: "Time in high stress", Unit: UnitDuration, Max: longestDayS},

	{Key: DailyReadinessSleep, Title: "Readiness: last night", Unit: UnitPercent, Max: 100},
	{Key: DailyReadinessSleepHistory, Title: "Readiness: recent sleep", Unit: UnitPercent, Max: 100},
	{Key: DailyReadinessRecovery, Title: "Readiness: recovery time", Unit: UnitPercent, Max: 100},
	{Key: DailyReadinessLoad, Title: "Readiness: acute load", Unit: UnitPercent, Max: 100},
	{Key: DailyReadinessHRV, Title: "Readiness: HRV", Unit: UnitPercent, Max: 100},
	{Key: DailyReadinessStress, Title: "Readiness: recent stress", Unit: UnitPercent, Max: 100},
	{Key: DailyRecoveryTime, Title: "Recovery time", Unit: UnitDuration, Max: 7 * secondsPerDay},
	{Key: DailyTrainingStatus, Title: "Training Status", Unit: UnitCount, Min: 1, Max: 8, Labels: []string{"detraining", "unproductive", "overreaching", "maintaining", "recovery", "peaking", "productive", "strained"}},
	{Key: DailyAcuteLoad, Title: "Garmin's acute load", Unit: UnitCount, Max: 10000},
	{Key: DailyChronicLoad, Title: "Garmin's chronic load", Unit: UnitCount, Max: 10000},
	{Key: DailyLoadRatio, Title: "Garmin's load ratio", Unit: UnitRatio, Decimals: 2, Max: 20},
	{Key: DailyVendorReadiness, Title: "Readiness on the maker's own short scale", Unit: UnitDecimal, Decimals: 1, Max: 10},

	{Key: DailyFloors, Title: "Floors climbed", Unit: UnitCount, Max: 5000},
	{Key: DailyModerate, Title: "Moderate intensity minutes", Unit: UnitCount, Max: 1500},
	{Key: DailyVigorous, Title: "Vigorous intensity minutes", Unit: UnitCount, Max: 1500},
	{Key: DailySedentary, Title: "Sedentary time", Unit: UnitDuration, Max: longestDayS},
	{Key: DailyActive, Title: "Active time", Unit: UnitDuration, Max: longestDayS},
	{Key: DailyHighlyActive, Title: "Highly active time", Unit: UnitDuration, Max: longestDayS},
	{Key: DailyRestingCalories, Title: "Resting calories (kcal)", Unit: UnitCount, Min: 1, Max: 6000},
	{Key: DailyActiveCalories, Title: "Active calories (kcal)", Unit: UnitCount, Max: 25000},
	{Key: DailyEatenCalories, Title: "Calories eaten (kcal)", Unit: UnitCount, Min: 1, Max: 25000},

	{Key: DailyVO2MaxCycling, Title: "VO2max, cycling", Unit: UnitDecimal, Decimals: 1, Min: 10, Max: 100},
	{Key: DailyPredicted5K, Title: "Garmin's 5K prediction", Unit: UnitClock, Min: 600, Max: secondsPerDay},
	{Key: DailyPredicted10K, Title: "Garmin's 10K prediction", Unit: UnitClock, Min: 1200, Max: secondsPerDay},
	{Key: DailyPredictedHalf, Title: "Garmin's half marathon prediction", Unit: UnitClock, Min: 3000, Max: secondsPerDay},
	{Key: DailyPredictedMarathon, Title: "Garmin's marathon prediction", Unit: UnitClock, Min: 6000, Max: secondsPerDay},
	{Key: DailyHillScore, Title: "Hill Score", Unit: UnitCount, Min: 1, Max: 100},
	{Key: DailyHillStrength, Title: "Hill Score: strength", Unit: UnitCount, Max: 100},
	{Key: DailyHillEndurance, Title: "Hill Score: endurance", Unit: UnitCount, Max: 100},
	{Key: DailyEnduranceScore, Title: "Endurance Score", Unit: UnitCount, Min: 1, Max: 20000},
	{Key: DailyEnduranceRun, Title: "Endurance Score: share of running", Unit: UnitPercent, Decimals: 1, Max: 100},
	{Key: DailyEnduranceOther, Title: "Endurance Score: share of other sports", Unit: UnitPercent, Decimals: 1, Max: 100},
	{Key: DailyFitnessAge, Title: "Fitness age (years)", Unit: UnitDecimal, Decimals: 1, Min: 10, Max: 110},
	{Key: DailyHeatAcclimation, Title: "Heat acclimation", Unit: UnitPercent, Max: 100},
	{Key: DailyAltitudeAcclimation, Title: "Altitude acclimation", Unit: UnitElevation, Max: 9000},

	{Key: DailyBodyFat, Title: "Body fat", Unit: UnitPercent, Decimals: 1, Min: 2, Max: 75},
	{Key: DailyBodyWater, Title: "Body water", Unit: UnitPercent, Decimals: 1, Min: 20, Max: 85},
	{Key: DailyMuscleMass, Title: "Muscle mass", Unit: UnitWeight, Decimals: 2, Min: 5, Max: 200},
	{Key: DailyBoneMass, Title: "Bone mass", Unit: UnitWeight, Decimals: 2, Min: 0.5, Max: 15},
	{Key: DailyBMI, Title: "Body mass index", Unit: UnitDecimal, Decimals: 1, Min: 10, Max: 100},

	{Key: DailySleepQuality, Title: "Sleep quality", Unit: UnitCount, Min: 1, Max: 4, Rating: true, Labels: []string{"great", "good", "average", "poor"}},
	{Key: DailyMood, Title: "Mood", Unit: UnitCount, Min: 1, Max: 4, Rating: true, Labels: []string{"great", "good", "average", "poor"}},
	{Key: DailyMotivation, Title: "Motivation", Unit: UnitCount, Min: 1, Max: 4, Rating: true, Labels: []string{"extreme", "high", "average", "low"}},
	{Key: DailySoreness, Title: "Soreness", Unit: UnitCount, Min: 1, Max: 4, Rating: true, Labels: []string{"low", "average", "high", "extreme"}},
	{Key: DailyFeltFatigue, Title: "Fatigue as felt", Unit: UnitCount, Min: 1, Max: 4, Rating: true, Labels: []string{"low", "average", "high", "extreme"}},
	{Key: DailyFeltStress, Title: "Stress as felt", Unit: UnitCount, Min: 1, Max: 4, Rating: true, Labels: []string{"low", "average", "high", "extreme"}},
	{Key: DailyInjury, Title: "Injury", Unit: UnitCount, Min: 1, Max: 4, Rating: true, Labels: []string{"none", "niggle", "poor", "injured"}},
}

// Values lists every daily key.
func (DailyKey) Values() []string {
	keys := make([]string, len(DailyMetrics))
	for i, metric := range DailyMetrics {
		keys[i] = string(metric.Key)
	}
	return keys
}

// Metric returns the key's entry in the registry.
func (k DailyKey) Metric() (DailyMetric, bool) {
	at := slices.IndexFunc(DailyMetrics, func(m DailyMetric) bool { return m.Key == k })
	if at < 0 {
		return DailyMetric{}, false
	}
	return DailyMetrics[at], true
}

// Plausible reports whether a person can show the value.
func (m DailyMetric) Plausible(value float64) bool { return value >= m.Min && value <= m.Max }

// Rank orders sources: lower is more trusted.
func (s Source) Rank() int {
	if at := slices.Index(DefaultSourceOrder, s); at >= 0 {
		return at
	}
	return len(DefaultSourceOrder)
}

// Label names a value of a coded metric. It is "" for any other.
func (m DailyMetric) Label(value float64) string {
	if code := int(value); float64(code) == value && code >= 1 && code <= len(m.Labels) {
		return m.Labels[code-1]
	}
	return ""
}

// Code returns the value that a label stands for.
func (k DailyKey) Code(label string) Opt {
	metric, _ := k.Metric()
	return Positive(float64(slices.Index(metric.Labels, label) + 1))
}
