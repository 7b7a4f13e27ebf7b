package influx

import (
	"slices"
	"sync"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// measurement says what one of garmin-grafana's holds, and how its times give a day.
type measurement struct {
	name string
	// ahead is added to a time before it is dated.
	ahead time.Duration
	// utc marks dates that are written as midnight UTC, and must not be shifted.
	utc bool
	// morning marks readings whose time of day Pacer does not keep; the mirror puts them at waking.
	morning bool
	values  map[string]domain.DailyKey
	curves  map[string]domain.SeriesKey
}

// A day is stamped at its local midnight, wherever that was; a night starts the evening before.
const (
	toNoon    = 12 * time.Hour
	toMorning = 6 * time.Hour
)

// The names that more than one file needs.
const (
	dailyStats       = "DailyStats"
	sleepIntraday    = "SleepIntraday"
	trainingStatus   = "TrainingStatus"
	lactateThreshold = "LactateThreshold"
	activitySummary  = "ActivitySummary"
	activityGPS      = "ActivityGPS"
	activityLap      = "ActivityLap"
	activityLength   = "ActivityLength"
	activitySession  = "ActivitySession"
	exerciseSet      = "StrengthExerciseSet"
	// activityPause is Pacer's own: without it, a stop of the timer would count as standing still.
	activityPause = "PacerPause"
	statusPhrase  = "trainingStatusFeedbackPhrase"
	stageSeconds  = "SleepStageSeconds"
	// noActivity is the type of the second point of an activity, which only marks its end.
	noActivity = "No Activity"
)

// zone returns the zone in which the measurement's days run.
func (m *measurement) zone(home *time.Location) *time.Location {
	if m.utc {
		return time.UTC
	}
	return home
}

// window returns the times that are dated within a period: from one instant up to, and without, another.
func (m *measurement) window(period domain.Period, home *time.Location) (from, to time.Time) {
	return period.From.Time(m.zone(home)).Add(-m.ahead), period.To.AddDays(1).Time(m.zone(home)).Add(-m.ahead)
}

// perUnit is how many of the database's units make one of Pacer's.
func perUnit(key domain.DailyKey) float64 {
	const gramsPerKg, minutesPerSecond = 1000, 1.0 / 60
	switch key {
	case domain.DailyWeight, domain.DailyBoneMass, domain.DailyMuscleMass:
		return gramsPerKg
	case domain.DailyRecoveryTime:
		return minutesPerSecond
	default:
		return 1
	}
}

type (
	values = map[string]domain.DailyKey
	curves = map[string]domain.SeriesKey
)

var grafanaMeasurements = []measurement{
	{name: dailyStats, ahead: toNoon, values: values{
		"totalSteps": domain.DailySteps, "restingHeartRate": domain.DailyRestingHR, "floorsAscended": domain.DailyFloors,
		"activeKilocalories": domain.DailyActiveCalories, "bmrKilocalories": domain.DailyRestingCalories, "averageSpo2": domain.DailySpO2,
		"moderateIntensityMinutes": domain.DailyModerate, "vigorousIntensityMinutes": domain.DailyVigorous,
		"sedentarySeconds": domain.DailySedentary, "activeSeconds": domain.DailyActive, "highlyActiveSeconds": domain.DailyHighlyActive,
		"restStressDuration": domain.DailyStressRest, "lowStressDuration": domain.DailyStressLow,
		"mediumStressDuration": domain.DailyStressMedium, "highStressDuration": domain.DailyStressHigh,
		"bodyBatteryHighestValue": domain.DailyBodyBatteryMax, "bodyBatteryLowestValue": domain.DailyBodyBatteryMin, "bodyBatteryAtWakeTime": domain.DailyBodyBatteryAtWake,
		"bodyBatteryChargedValue": domain.DailyBodyBatteryCharged, "bodyBatteryDrainedValue": domain.DailyBodyBatteryDrained,
	}},
	{name: "SleepSummary", morning: true, values: values{
		"sleepTimeSeconds": domain.DailySleep, "sleepScore": domain.DailySleepScore, "avgOvernightHrv": domain.DailyHRV,
		"deepSleepSeconds": domain.DailyDeepSleep, "lightSleepSeconds": domain.DailyLightSleep, "remSleepSeconds": domain.DailyREMSleep,
		"awakeSleepSeconds": domain.DailyAwake, "averageRespirationValue": domain.DailySleepRespiration, "avgSleepStress": domain.DailySleepStress,
		"averageSpO2Value": domain.DailySleepSpO2, "avgSkinTempDeviationC": domain.DailySkinTemperature,
	}},
	{name: "BodyComposition", morning: true, values: values{
		"weight": domain.DailyWeight, "bodyFat": domain.DailyBodyFat, "bodyWater": domain.DailyBodyWater, "bmi": domain.DailyBMI,
		"boneMass": domain.DailyBoneMass, "muscleMass": domain.DailyMuscleMass,
	}},
	{name: "BloodPressure", morning: true, values: values{"Systolic": domain.DailySystolic, "Diastolic": domain.DailyDiastolic}},
	{name: "TrainingReadiness", morning: true, values: values{
		"score": domain.DailyReadiness, "recoveryTime": domain.DailyRecoveryTime, "sleepScoreFactorPercent": domain.DailyReadinessSleep,
		"recoveryTimeFactorPercent": domain.DailyReadinessRecovery, "acwrFactorPercent": domain.DailyReadinessLoad,
		"stressHistoryFactorPercent": domain.DailyReadinessStress, "hrvFactorPercent": domain.DailyReadinessHRV,
	}},
	{name: trainingStatus, morning: true, values: values{
		"trainingStatus": domain.DailyTrainingStatus, "dailyTrainingLoadAcute": domain.DailyAcuteLoad,
		"dailyTrainingLoadChronic": domain.DailyChronicLoad, "dailyAcuteChronicWorkloadRatio": domain.DailyLoadRatio,
	}},
	{name: "VO2_Max", utc: true, values: values{"VO2_max_value": domain.DailyVO2Max, "VO2_max_value_cycling": domain.DailyVO2MaxCycling}},
	{name: "RacePredictions", utc: true, values: values{
		"time5K": domain.DailyPredicted5K, "time10K": domain.DailyPredicted10K, "timeHalfMarathon": domain.DailyPredictedHalf, "timeMarathon": domain.DailyPredictedMarathon,
	}},
	{name: "FitnessAge", utc: true, values: values{"fitnessAge": domain.DailyFitnessAge}},
	{name: "HillScore", utc: true, values: values{
		"overallScore": domain.DailyHillScore, "strengthScore": domain.DailyHillStrength, "enduranceScore": domain.DailyHillEndurance,
	}},
	{name: "EnduranceScore", utc: true, values: values{"EnduranceScore": domain.DailyEnduranceScore}},
	{name: "HeartRateIntraday", curves: curves{"HeartRate": domain.SeriesHeartRate}},
	{name: "StressIntraday", curves: curves{"stressLevel": domain.SeriesStress}},
	{name: "BodyBatteryIntraday", curves: curves{"BodyBatteryLevel": domain.SeriesBodyBattery}},
	{name: "HRV_Intraday", ahead: toMorning, curves: curves{"hrvValue": domain.SeriesSleepHRV}},
	{name: sleepIntraday, ahead: toMorning, curves: curves{
		"SleepStageLevel": domain.SeriesSleepStage, "heartRate": domain.SeriesSleepHeartRate, "hrvData": domain.SeriesSleepHRV,
		"respirationValue": domain.SeriesSleepRespiration, "spo2Reading": domain.SeriesSleepSpO2, "stressValue": domain.SeriesSleepStress,
	}},
}

// measurements adds Pacer's own, for the daily values that garmin-grafana has no field for.
var measurements = sync.OnceValue(func() []measurement {
	rest := values{}
	for _, metric := range domain.DailyMetrics {
		rest[string(metric.Key)] = metric.Key
	}
	for _, m := range grafanaMeasurements {
		for _, key := range m.values {
			delete(rest, string(key))
		}
	}
	return append(slices.Clone(grafanaMeasurements), measurement{name: "PacerDaily", utc: true, values: rest})
})

// channels are the fields of ActivityGPS.
var channels = map[string]domain.Channel{
	"Latitude": domain.Latitude, "Longitude": domain.Longitude, "Altitude": domain.Altitude, "Distance": domain.Distance, "Speed": domain.Speed,
	"HeartRate": domain.HeartRate, "Cadence": domain.Cadence, "Power": domain.Power, "Temperature": domain.Temperature, "Stance_Time": domain.GroundContact,
	"Vertical_Oscillation": domain.VerticalOscillation, "Vertical_Ratio": domain.VerticalRatio, "Step_Length": domain.StepLength,
}
