package insight

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

const (
	// reachDays is how far ahead the last nights still say something.
	reachDays = 2
	// oddNightSDs is how low one night's HRV must be to count at all.
	oddNightSDs = 2
	// A night is short when it lacks lostNightS of the usual, and counts alone
	// under sleeplessS. poorSleepScore is where Garmin's "poor" begins.
	lostNightS     = 1.5 * 3600
	sleeplessS     = 4 * 3600
	poorSleepScore = 60
	// Garmin calls its scores of 100 low under lowScore and poor under poorScore.
	lowScore  = 50
	poorScore = 25
	dayS      = 24 * 3600
	// Form is judged from leastFormDays of records that end within breakDays,
	// with training on leastTrained of the last [RecentDays].
	leastFormDays = 14
	leastTrained  = 4
	breakDays     = 14
	tiredForm     = -20
	// poorRating is the worse half of the athlete's own ratings from 1 to 4.
	poorRating = 3
)

// ReadinessKeys lists the daily metrics that [Assess] reads.
func ReadinessKeys() []domain.DailyKey {
	return append(DailyKeys(), domain.DailyHRVStatus, domain.DailyBodyBatteryAtWake, domain.DailyBodyBatteryMax, domain.DailyRecoveryTime,
		domain.DailyReadiness, domain.DailySoreness, domain.DailyFeltFatigue, domain.DailyFeltStress, domain.DailyInjury)
}

// measure reads one signal; a reason without a finding means that it is missing.
type measure struct {
	name FactorName
	read func() Reason
}

func (o *Outlook) measures() []measure {
	return []measure{
		{HRV, o.hrv}, {RestingHR, o.restingHR}, {Sleep, o.sleep}, {Fatigue, o.form},
		{GarminReadiness, func() Reason { return o.score("ready.readiness", domain.DailyReadiness) }},
		{BodyBattery, func() Reason {
			return o.score("ready.body_battery", domain.DailyBodyBatteryAtWake, domain.DailyBodyBatteryMax)
		}},
		{RecoveryTime, o.recoveryTime},
	}
}

func (o *Outlook) tooFarAhead() bool { return o.Date.DaysSince(o.Today) > reachDays }

// latest returns the first of some metrics on the last known day or else its
// eve, since last night may not have synced yet.
func (o *Outlook) latest(keys ...domain.DailyKey) (value float64, date domain.Date, ok bool) {
	for _, day := range slices.Backward(o.Days) {
		if age := o.known().DaysSince(day.Date); age < 0 || age > 1 || o.tooFarAhead() {
			continue
		}
		for _, key := range keys {
			if value, ok := day.Values[key]; ok {
				return value, day.Date, true
			}
		}
	}
	return 0, 0, false
}

// nights is [signal.lastNights], but makes do with one night.
func (o *Outlook) nights(s signal) (recent spell, last float64, ok bool) {
	_, date, fresh := o.latest(s.key)
	usual, based := s.usual(o.Days, date)
	nights := s.between(o.Days, date.AddDays(1-spellDays), date)
	if !fresh || !based || len(nights) == 0 {
		return spell{}, 0, false
	}
	mean, _ := meanAndSD(nights)
	return spell{signal: s, nights: nights, mean: mean, usual: usual}, nights[len(nights)-1], true
}

func (s spell) reason(code string, value float64, strain int) Reason {
	return Reason{strain: strain, Finding: domain.Say(code, domain.Num("value", s.unit, s.shown(value)), domain.Num("usual", s.unit, s.shown(s.usual.centre)))}
}

func (o *Outlook) hrv() Reason {
	hrv, last, ok := o.nights(hrvSignal)
	week := HRVBaseline(o.Days, o.known())
	switch {
	case !ok:
		return o.hrvStatus()
	case hrv.allWorse(aloneSDs):
		return hrv.reason("ready.hrv.low_nights", hrv.mean, 2)
	case hrv.allWorse(worthwhileSDs):
		return hrv.reason("ready.hrv.low_nights", hrv.mean, 1)
	case hrv.worseBy() > 0 && week.Standing == Below:
		return hrv.reason("ready.hrv.low_week", math.Log(week.Week.Or(0)), 1)
	case hrv.usual.centre-last > oddNightSDs*hrv.usual.spread:
		return hrv.reason("ready.hrv.low_night", last, 1)
	default:
		return hrv.reason("ready.hrv.usual", hrv.mean, 0)
	}
}

// hrvStatus takes the watch's word until Pacer has a baseline of its own.
func (o *Outlook) hrvStatus() Reason {
	code, _, _ := o.latest(domain.DailyHRVStatus)
	status, _ := domain.DailyHRVStatus.Metric()
	label := status.Label(code)
	if label == "" {
		return Reason{}
	}
	reason := Reason{Finding: domain.Say("ready.hrv.status", domain.Word("status", "daily.label."+label))}
	if label != "balanced" {
		reason.strain = 1
	}
	return reason
}

func (o *Outlook) restingHR() Reason {
	resting, last, ok := o.nights(restingSignal)
	switch {
	case !ok:
		return Reason{}
	case resting.raised():
		return resting.reason("ready.resting_hr.raised_days", resting.mean, 2)
	case last-resting.usual.centre >= doctorBPM:
		return resting.reason("ready.resting_hr.raised", last, 2)
	case last-resting.usual.centre >= raisedBPM:
		return resting.reason("ready.resting_hr.raised", last, 1)
	default:
		return resting.reason("ready.resting_hr.usual", last, 0)
	}
}

func (o *Outlook) sleep() Reason {
	reason := o.sleepLength()
	if score, _, ok := o.latest(domain.DailySleepScore); ok && reason.strain == 0 {
		scored := Reason{Finding: domain.Say("ready.sleep.score", domain.Num("value", domain.UnitCount, score))}
		if score < poorSleepScore {
			scored.strain = 1
		}
		if scored.strain > 0 || reason.Finding.IsZero() {
			return scored
		}
	}
	return reason
}

func (o *Outlook) sleepLength() Reason {
	last, _, ok := o.latest(domain.DailySleep)
	if !ok {
		return Reason{}
	}
	sleep, _, based := o.nights(sleepSignal)
	switch {
	case !based:
		return Reason{strain: strainOf(last < shortSleepS, last < sleeplessS), Finding: domain.Say("ready.sleep.alone", domain.Num("value", domain.UnitDuration, last))}
	case last < sleeplessS:
		return sleep.reason("ready.sleep.short", last, 2)
	case len(sleep.nights) == spellDays && slices.Max(sleep.nights) <= sleep.usual.centre-lostNightS:
		return sleep.reason("ready.sleep.short_nights", sleep.mean, 2)
	case sleep.usual.centre-last >= lostNightS:
		return sleep.reason("ready.sleep.short", last, 1)
	case sleep.worseBy() >= lostSleepS:
		return sleep.reason("ready.sleep.short_nights", sleep.mean, 1)
	default:
		return sleep.reason("ready.sleep.usual", last, 0)
	}
}

func strainOf(some, much bool) int {
	switch {
	case much:
		return 2
	case some:
		return 1
	default:
		return 0
	}
}

// score shows one of Garmin's scores as received.
func (o *Outlook) score(code string, keys ...domain.DailyKey) Reason {
	value, date, ok := o.latest(keys...)
	if !ok {
		return Reason{}
	}
	return Reason{strain: strainOf(value < lowScore, value < poorScore), Finding: domain.Say(code, domain.Num("value", domain.UnitCount, value), domain.OnDate("date", date))}
}

func (o *Outlook) recoveryTime() Reason {
	seconds, date, ok := o.latest(domain.DailyRecoveryTime)
	left := seconds - float64(dayS*o.Date.DaysSince(date))
	switch {
	case !ok:
		return Reason{}
	case left < 3600:
		return Reason{Finding: domain.Say("ready.recovery_time.over")}
	default:
		return Reason{strain: strainOf(left > dayS, left > 2*dayS), Finding: domain.Say("ready.recovery_time.left", domain.Num("value", domain.UnitDuration, left))}
	}
}

// form counts the workouts that are planned before the date as done.
func (o *Outlook) form() Reason {
	done := metric.Fitness(o.Loads, o.known())
	trained := func(days int) int {
		return len(slices.DeleteFunc(slices.Clone(done[max(len(done)-days, 0):]), func(d metric.FitnessDay) bool { return d.Load == 0 }))
	}
	if len(done) < leastFormDays || trained(breakDays) == 0 || trained(RecentDays) < leastTrained {
		return Reason{}
	}
	loads := slices.Clone(o.Loads)
	for _, planned := range o.Planned {
		loads = append(loads, metric.DayLoad{Date: planned.Date, Load: planned.Load.Or(0)})
	}
	days := metric.Fitness(loads, o.Date)
	day := days[len(days)-1]
	form := domain.Num("form", domain.UnitCount, day.Form)
	if strain := strainOf(day.Form < tiredForm, day.Form < metric.DeepFatigueForm && !day.Provisional); strain > 0 {
		return Reason{strain: strain, Finding: domain.Say("ready.form.tired", form)}
	}
	return Reason{Finding: domain.Say("ready.form.usual", form)}
}

// selfRating reads the diary's stress and the ratings that intervals.icu keeps.
func (o *Outlook) selfRating() Reason {
	if rating, _, _ := o.latest(domain.DailyInjury); rating >= poorRating {
		return Reason{Name: Injury, limit: shortAndEasy, Finding: domain.Say("ready.rated_injured")}
	}
	if stress := ReadDiary(o.Notes, o.known()).Stress.Or(0); stress >= highDiaryStress && !o.tooFarAhead() {
		return Reason{Name: Stress, strain: 1, Finding: domain.Say("factor.stress_alone.high", domain.Num("value", domain.UnitCount, stress))}
	}
	for _, key := range []domain.DailyKey{domain.DailySoreness, domain.DailyFeltFatigue, domain.DailyFeltStress} {
		if rating, _, _ := o.latest(key); rating >= poorRating {
			return Reason{Name: Stress, strain: 1, Finding: domain.Say("ready.rated_poorly")}
		}
	}
	return Reason{}
}
