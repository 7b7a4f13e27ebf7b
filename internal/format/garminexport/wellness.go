package garminexport

import (
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

type dated struct {
	Date moment `json:"calendarDate"`
}

// unreadDate returns a date that is given but not understood, or "".
func (d dated) unreadDate() string {
	if !d.Date.IsZero() || d.Date.spelled == "null" {
		return ""
	}
	return d.Date.spelled
}

type dayRow struct {
	dated
	Worn         *bool  `json:"includesWellnessData"`
	Steps        number `json:"totalSteps"`
	ActiveKcal   number `json:"activeKilocalories"`
	RestingKcal  number `json:"bmrKilocalories"`
	HighlyActive number `json:"highlyActiveSeconds"`
	Active       number `json:"activeSeconds"`
	Moderate     number `json:"moderateIntensityMinutes"`
	Vigorous     number `json:"vigorousIntensityMinutes"`
	RestingHR    number `json:"currentDayRestingHeartRate"` // restingHeartRate is a mean of several days
	SpO2         number `json:"averageSpo2Value"`
	Stress       struct {
		Parts []struct {
			Type   string `json:"type"`
			Level  number `json:"averageStressLevel"`
			Rest   number `json:"restDuration"`
			Low    number `json:"lowDuration"`
			Medium number `json:"mediumDuration"`
			High   number `json:"highDuration"`
		} `json:"aggregatorList"`
	} `json:"allDayStress"`
	Battery struct {
		Charged number `json:"chargedValue"`
		Drained number `json:"drainedValue"`
		Stats   []struct {
			Type  string `json:"bodyBatteryStatType"`
			Value number `json:"statsValue"`
		} `json:"bodyBatteryStatList"`
	} `json:"bodyBattery"`
	Respiration struct {
		Waking number `json:"avgWakingRespirationValue"`
	} `json:"respiration"`
}

func readDays(data []byte, r *domain.Ledger) {
	levels := map[string]domain.DailyKey{"HIGHEST": domain.DailyBodyBatteryMax, "LOWEST": domain.DailyBodyBatteryMin, "SLEEPEND": domain.DailyBodyBatteryAtWake}
	eachRow(data, "", r, func(day dayRow) {
		if day.Worn != nil && !*day.Worn {
			return
		}
		date := day.Date.day()
		r.Add(date, domain.DailySteps, day.Steps.positive())
		r.Add(date, domain.DailyActiveCalories, day.ActiveKcal.Opt)
		r.Add(date, domain.DailyRestingCalories, day.RestingKcal.Opt)
		r.Add(date, domain.DailyHighlyActive, day.HighlyActive.Opt)
		r.Add(date, domain.DailyActive, day.Active.Opt)
		r.Add(date, domain.DailyModerate, day.Moderate.Opt)
		r.Add(date, domain.DailyVigorous, day.Vigorous.Opt)
		r.Add(date, domain.DailyRestingHR, day.RestingHR.Opt)
		r.Add(date, domain.DailySpO2, day.SpO2.Opt)
		r.Add(date, domain.DailyRespiration, day.Respiration.Waking.Opt)
		r.Add(date, domain.DailyBodyBatteryCharged, day.Battery.Charged.Opt)
		r.Add(date, domain.DailyBodyBatteryDrained, day.Battery.Drained.Opt)
		for _, stat := range day.Battery.Stats {
			if key, ok := levels[stat.Type]; ok {
				r.Add(date, key, stat.Value.positive())
			}
		}
		for _, part := range day.Stress.Parts {
			if part.Type == "TOTAL" {
				r.Add(date, domain.DailyStress, part.Level.positive())
				r.Add(date, domain.DailyStressRest, part.Rest.Opt)
				r.Add(date, domain.DailyStressLow, part.Low.Opt)
				r.Add(date, domain.DailyStressMedium, part.Medium.Opt)
				r.Add(date, domain.DailyStressHigh, part.High.Opt)
			}
		}
	})
}

type sleepRow struct {
	dated
	Confirmation string `json:"sleepWindowConfirmationType"`
	Deep         number `json:"deepSleepSeconds"`
	Light        number `json:"lightSleepSeconds"`
	REM          number `json:"remSleepSeconds"`
	Awake        number `json:"awakeSleepSeconds"`
	Respiration  number `json:"averageRespiration"`
	Scores       struct {
		Overall number `json:"overallScore"`
	} `json:"sleepScores"`
}

// readSleep gives no bedtime, since the file has no local time.
func readSleep(data []byte, r *domain.Ledger) {
	eachRow(data, "", r, func(night sleepRow) {
		date, asleep := night.Date.day(), domain.Positive(night.Deep.Or(0)+night.Light.Or(0)+night.REM.Or(0))
		if !asleep.Known() || night.Confirmation == "UNCONFIRMED" || night.Confirmation == "OFF_WRIST" {
			return
		}
		r.Add(date, domain.DailySleep, asleep)
		r.Add(date, domain.DailyDeepSleep, night.Deep.Opt)
		r.Add(date, domain.DailyLightSleep, night.Light.Opt)
		r.Add(date, domain.DailyREMSleep, night.REM.Opt)
		r.Add(date, domain.DailyAwake, night.Awake.Opt)
		r.Add(date, domain.DailySleepRespiration, night.Respiration.Opt)
		r.Add(date, domain.DailySleepScore, night.Scores.Overall.positive())
	})
}

func readBody(data []byte, r *domain.Ledger) {
	eachRow(data, "", r, func(change struct {
		About  dated `json:"metaData"`
		Weight struct {
			Grams number `json:"weight"`
		} `json:"weight"`
	}) {
		r.Add(change.About.Date.day(), domain.DailyWeight, change.Weight.Grams.Times(perGram))
	})
}

func readHealth(data []byte, r *domain.Ledger) {
	eachRow(data, "", r, func(day struct {
		dated
		Metrics []struct {
			Type  string `json:"type"`
			Value number `json:"value"`
		} `json:"metrics"`
	}) {
		for _, metric := range day.Metrics {
			if metric.Type == "HRV" {
				r.Add(day.Date.day(), domain.DailyHRV, metric.Value.positive())
			}
		}
	})
}

type vo2Row struct {
	dated
	Updated moment `json:"updateTimestamp"`
	Sport   string `json:"sport"`
	Rounded number `json:"vo2MaxValue"`
	MET     number `json:"maxMet"`
	Age     number `json:"fitnessAge"`
}

func readVO2Max(data []byte, r *domain.Ledger) {
	const perMET = 3.5 // ml/kg/min
	var rows []vo2Row
	eachRow(data, "", r, func(row vo2Row) { rows = append(rows, row) })
	slices.SortStableFunc(rows, func(a, b vo2Row) int { return a.Updated.Compare(b.Updated.Time) })
	for _, row := range rows {
		key := domain.DailyVO2Max
		if strings.EqualFold(row.Sport, "cycling") {
			key = domain.DailyVO2MaxCycling
		}
		r.Add(row.Date.day(), key, row.MET.positive().Times(perMET).Else(row.Rounded.Opt))
		r.Add(row.Date.day(), domain.DailyFitnessAge, row.Age.Opt)
	}
}

func readPredictions(data []byte, r *domain.Ledger) {
	eachRow(data, "", r, func(row struct {
		dated
		FiveK    number `json:"raceTime5K"`
		TenK     number `json:"raceTime10K"`
		Half     number `json:"raceTimeHalf"`
		Marathon number `json:"raceTimeMarathon"`
	}) {
		r.Add(row.Date.day(), domain.DailyPredicted5K, row.FiveK.Opt)
		r.Add(row.Date.day(), domain.DailyPredicted10K, row.TenK.Opt)
		r.Add(row.Date.day(), domain.DailyPredictedHalf, row.Half.Opt)
		r.Add(row.Date.day(), domain.DailyPredictedMarathon, row.Marathon.Opt)
	})
}

// readReadiness keeps the score on waking; later ones reflect that day's training.
func readReadiness(data []byte, r *domain.Ledger) {
	eachRow(data, "", r, func(row struct {
		dated
		Context string `json:"inputContext"`
		Score   number `json:"score"`
	}) {
		if row.Context == "" || row.Context == "AFTER_WAKEUP_RESET" {
			r.Add(row.Date.day(), domain.DailyReadiness, row.Score.positive())
		}
	})
}
