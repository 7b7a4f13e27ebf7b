package insight

import (
	"math"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

const (
	// The days just before an activity may share its trouble, so they are kept
	// out of its baselines: blockDays of training and spellDays of nights.
	blockDays = 7
	spellDays = 3
	// leastNights make a baseline for one night.
	leastNights = 7

	leastFatigueDays   = 21
	leastFitness       = 5
	leastFatigueSpread = 0.05 // of ln(fatigue / fitness)

	shortSleepS       = 6 * 3600
	shortSleepMarginS = 3 * 3600 // less again doubles the severity
	leastScoreSpread  = 5
	leastStressSpread = 4
	highDiaryStress   = 4
	// illnessSurprise puts an illness before all else.
	illnessSurprise = 100
)

// fatigue sets recent load against long-term load as the activity began, and
// compares that with the mornings of the athlete's other activities.
func (c *inquiry) fatigue() (Factor, bool) {
	days := metric.Fitness(metric.Loads(c.Past), c.a.Date)
	if len(days) <= leastFatigueDays {
		return Factor{}, false
	}
	today, now := days[len(days)-1], days[len(days)-2]
	if today.Load > 0 { // an earlier activity of the same day
		now.Fatigue += today.Fatigue - now.Next(0).Fatigue
	}
	var usual []float64
	for i := max(1, len(days)-blockDays-recentDays); i < len(days)-blockDays; i++ {
		if eve := days[i-1]; days[i].Load > 0 && eve.Fitness >= leastFitness {
			usual = append(usual, math.Log(eve.Fatigue/eve.Fitness))
		}
	}
	if now.Fitness < leastFitness || len(usual) < leastPeers {
		return Factor{}, false
	}
	n, ratio := normOf(usual, leastFatigueSpread), now.Fatigue/now.Fitness
	surprise := n.surprise(math.Log(ratio))
	if ratio <= 1 {
		surprise = 0
	} else if now.Fitness-now.Fatigue <= metric.DeepFatigueForm && !now.Provisional {
		surprise = max(surprise, ruleOfThumb)
	}
	return compared("factor.fatigue", domain.UnitCount, "load", now.Fatigue, now.Fitness*math.Exp(n.centre), surprise), true
}

// nightly judges the morning of the activity against the weeks before.
func (c *inquiry) nightly(stem, unitName string, s signal) (Factor, bool) {
	value, ok := s.on(c.Days, c.a.Date).Get()
	usual := s.between(c.Days, c.a.Date.AddDays(-spellDays-baselineDays+1), c.a.Date.AddDays(-spellDays))
	if !ok || len(usual) < leastNights {
		return Factor{}, false
	}
	n := normOf(usual, s.leastSpread)
	return compared(stem, s.unit, unitName, s.shown(value), c.usualOf(s, n), s.harder*n.surprise(value)), true
}

// usualOf returns the figure to name as usual. Once there is a baseline it is that,
// as in readiness and the charts, though one night is judged by a norm without outliers.
func (c *inquiry) usualOf(s signal, judgedBy norm) float64 {
	if baseline, ok := s.usual(c.Days, c.a.Date); ok {
		return s.shown(baseline.centre)
	}
	return s.shown(judgedBy.centre)
}

func (c *inquiry) hrv() (Factor, bool) { return c.nightly("factor.hrv", "ms", hrvSignal) }

func (c *inquiry) restingHR() (Factor, bool) {
	return c.nightly("factor.resting_hr", "bpm", restingSignal)
}

func (c *inquiry) sleep() (Factor, bool) {
	night, hasNight := c.nightly("factor.sleep", "s", sleepSignal)
	score, hasScore := c.nightly("factor.sleep_score", "score", signal{key: domain.DailySleepScore, unit: domain.UnitCount, harder: -1, leastSpread: leastScoreSpread})
	if !hasNight {
		if seconds, ok := sleepSignal.on(c.Days, c.a.Date).Get(); ok {
			return alone("factor.sleep", domain.UnitDuration, "s", seconds, 1+(shortSleepS-seconds)/shortSleepMarginS), true
		}
		return score, hasScore
	}
	// A further look at the same thing must clear a higher bar to count.
	if hasScore && score.surprise > max(night.surprise, ruleOfThumb) {
		night = score
	}
	if spell, ok := c.sleepSpell(); ok && spell.surprise > ruleOfThumb && night.surprise < ruleOfThumb {
		return spell, true
	}
	return night, true
}

// sleepSpell judges the mean of the last nights, since a debt of sleep adds up.
func (c *inquiry) sleepSpell() (Factor, bool) {
	spell := func(last domain.Date) (float64, bool) {
		nights := sleepSignal.between(c.Days, last.AddDays(1-spellDays), last)
		mean, _ := meanAndSD(nights)
		return mean, len(nights) == spellDays
	}
	var usual []float64
	for back := spellDays; back < baselineDays; back++ {
		if mean, ok := spell(c.a.Date.AddDays(-back)); ok {
			usual = append(usual, mean)
		}
	}
	mean, ok := spell(c.a.Date)
	if !ok || len(usual) < leastBaseline {
		return Factor{}, false
	}
	n := normOf(usual, sleepSignal.leastSpread)
	n.count /= spellDays // the spells overlap
	return compared("factor.sleep_spell", domain.UnitDuration, "s", mean, c.usualOf(sleepSignal, n), -n.surprise(mean)), true
}

// stress takes the diary's word, else the watch's figure for the day before:
// that of the day itself holds the activity.
func (c *inquiry) stress() (Factor, bool) {
	if noted, ok := c.Diary.Stress.Get(); ok {
		return alone("factor.stress", domain.UnitCount, "of_5", noted, noted/highDiaryStress), true
	}
	return c.nightly("factor.stress", "score", signal{key: domain.DailyStress, unit: domain.UnitCount, harder: 1, leastSpread: leastStressSpread, lagDays: 1})
}

func (c *inquiry) illness() (Factor, bool) {
	f := Factor{Finding: domain.Finding{Code: "factor.illness"}}
	if c.Diary.Ill != nil && *c.Diary.Ill {
		f.surprise = illnessSurprise
	}
	return f, c.Diary.Ill != nil
}
