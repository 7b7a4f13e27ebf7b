package plan

import (
	"math/bits"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// pattern is the running days of seven in a row.
type pattern struct {
	days    []domain.Date
	long    domain.Date // zero: none
	quality []domain.Date
}

// leastRunS is the time that makes a day worth changing for.
const leastRunS = 20 * minute

// open reports whether the plan may put a run on a date.
func (w *writer) open(date domain.Date) bool {
	return w.free(date) && w.Constraints.MaxS(date).Or(leastRunS) >= leastRunS &&
		(len(w.Days) == 0 || slices.Contains(w.Days, domain.WeekdayOf(date)))
}

// arrange picks the days of the seven from start: it tries every choice and
// keeps the best spread, nearest to the athlete's habits.
func (w *writer) arrange(start domain.Date, runs int) pattern {
	var open []domain.Date
	for date := start; date < start+weekDays; date++ {
		if w.open(date) {
			open = append(open, date)
		}
	}
	// Ties fall the same way wherever the seven days begin.
	slices.SortFunc(open, func(a, b domain.Date) int { return a.DaysSince(a.Monday()) - b.DaysSince(b.Monday()) })
	var best pattern
	bestScore := -1 << 30
	long := w.longDay(open)
	for choice := range uint(1) << len(open) {
		if bits.OnesCount(choice) != min(runs, len(open)) {
			continue
		}
		p := pattern{long: long}
		for i, date := range open {
			if choice&(1<<i) != 0 {
				p.days = append(p.days, date)
			}
		}
		p.quality = w.qualityDays(p, mostQuality(false, len(p.days)))
		if score := w.score(p); score > bestScore && (long.IsZero() || slices.Contains(p.days, long)) {
			best, bestScore = p, score
		}
	}
	slices.Sort(best.days)
	return best
}

// longDay is the day asked for; else one with time and no hard sport beside it, late in the week.
func (w *writer) longDay(open []domain.Date) (best domain.Date) {
	const usualOverNext = 1.5 // a day of habit wins over the day after it
	bestScore := 0.0
	for _, date := range open {
		score := min(w.Constraints.MaxS(date).Or(w.longestS()), w.longestS()) + float64(date.DaysSince(date.Monday()))
		if domain.WeekdayOf(date) == w.LongDay {
			score += w.longestS()
		}
		if slices.Contains(w.UsualDays, domain.WeekdayOf(date)) {
			score += usualOverNext
		}
		if score > bestScore && !w.hardElsewhere(date-1) && !w.hardElsewhere(date+1) {
			best, bestScore = date, score
		}
	}
	return best
}

// apart is how many days lie between two weekdays, around the week's end too.
func apart(a, b domain.Date) int {
	gap := (a.DaysSince(b)%weekDays + weekDays) % weekDays
	return min(gap, weekDays-gap)
}

func (w *writer) qualityDays(p pattern, most int) (days []domain.Date) {
	for _, date := range p.days {
		near := func(other domain.Date) bool { return !other.IsZero() && apart(date, other) < 2 }
		if len(days) < most && !near(p.long) && !slices.ContainsFunc(days, near) && !w.hardElsewhere(date-1) && !w.hardElsewhere(date+1) {
			days = append(days, date)
		}
	}
	return days
}

func (w *writer) score(p pattern) (score int) {
	const perQuality, perHabit, perNeighbour, perTriple, noRest, customary = 40, 14, -6, -4, -100, 1
	busy := slices.Clone(w.StrengthDays)
	runsOn := func(date domain.Date) bool {
		return slices.ContainsFunc(p.days, func(other domain.Date) bool { return apart(date, other) == 0 })
	}
	for _, date := range p.days {
		weekday := domain.WeekdayOf(date)
		if !slices.Contains(busy, weekday) {
			busy = append(busy, weekday)
		}
		if slices.Contains(w.UsualDays, weekday) && !w.walkRunOn(date) {
			score += perHabit
		}
		if weekday == "tue" || weekday == "thu" {
			score += customary
		}
		if runsOn(date + 1) {
			if w.beginnerOn(date) { // a rest between runs counts for more than a habit
				score -= perHabit
			}
			if score += perNeighbour; runsOn(date - 1) {
				score += perTriple
			}
		}
	}
	if len(busy) == weekDays {
		score += noRest
	}
	return score + perQuality*min(len(p.quality), 1) + perHabit/2*len(p.quality)
}
