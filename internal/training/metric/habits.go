package metric

import (
	"github.com/pacer-coach/pacer/internal/domain"
)

// Habits is how the athlete has been running lately.
type Habits struct {
	Runs30     int
	Distance30 float64 // m in the last 30 days
	// Longest90 is the longest run of the last 90 days; nil when there was none.
	Longest90 *domain.Activity
	// UsualDays had a run in at least half of the last eight weeks with any.
	UsualDays []domain.Weekday
}

// RunningHabits reads the habits from a history up to a date.
func RunningHabits(past []Observed, on domain.Date) Habits {
	const month, season, usualDays, leastWeeks = 30, 90, 56, 2
	var h Habits
	weeks, dates := map[int]bool{}, map[domain.Date]bool{}
	for i := range past {
		a, age := &past[i].Activity, on.DaysSince(past[i].Activity.Date)
		if a.Sport != domain.Run || age < 0 || age >= season {
			continue
		}
		if age < month {
			h.Runs30, h.Distance30 = h.Runs30+1, h.Distance30+a.DistanceM.Or(0)
		}
		if age < usualDays {
			weeks[age/7], dates[a.Date] = true, true
		}
		if a.DistanceM.Or(0) > 0 && (h.Longest90 == nil || a.DistanceM.Or(0) >= h.Longest90.DistanceM.Or(0)) {
			h.Longest90 = a
		}
	}
	ran := map[domain.Weekday]int{}
	for date := range dates {
		ran[domain.WeekdayOf(date)]++
	}
	for _, day := range domain.Weekday("").Values() {
		if times := ran[domain.Weekday(day)]; times >= leastWeeks && 2*times >= len(weeks) {
			h.UsualDays = append(h.UsualDays, domain.Weekday(day))
		}
	}
	return h
}

// ShoeLifeM is when running shoes are customarily replaced. It is a convention, not a finding.
const ShoeLifeM = 800_000
