package simulation

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Training comes in blocks that end in a half marathon. Weeks count from 0.
const (
	blockWeeks   = 16
	baseWeeks    = 4 // before the intervals begin
	tenKWeek     = 7
	halfWeek     = blockWeeks - 1
	weekOfToday  = 10
	illDaysAgo   = 150 // and a year before that, and so on
	illDays      = 6
	mendingDays  = 6
	lastRunHours = 6.25
)

// calendar decides what the athlete does on each day. It is laid out backwards
// from the last run: a hilly one, a little hurried, after two bad nights.
// That gives the demo something to explain.
type calendar struct {
	random  *rand.Rand
	zone    *time.Location
	lastRun domain.Date
}

func newCalendar(now time.Time, random *rand.Rand) calendar {
	const homeByHour = 8
	c := calendar{random: random, zone: now.Location(), lastRun: domain.DateOf(now)}
	if now.Hour() < homeByHour {
		c.lastRun--
	}
	return c
}

func (c calendar) badNight(date domain.Date) bool { return date == c.lastRun || date == c.lastRun-1 }

// daysSinceIllness counts from the first day of the year's illness.
func (c calendar) daysSinceIllness(date domain.Date) int {
	return modulo(date.DaysSince(c.lastRun)+illDaysAgo, daysPerYear)
}

func (c calendar) ill(date domain.Date) bool { return c.daysSinceIllness(date) < illDays }

// sickness is 1 at the height of the illness and fades while the athlete mends.
func (c calendar) sickness(date domain.Date) float64 {
	const worstDay = 2
	day := float64(c.daysSinceIllness(date))
	return max(min((day+1)/(worstDay+1), 1-(day-worstDay)/(illDays+mendingDays-worstDay)), 0)
}

func (c calendar) week(date domain.Date) int {
	return modulo(date.Monday().DaysSince(c.lastRun.Monday())/7+weekOfToday, blockWeeks)
}

func modulo(n, by int) int { return (n%by + by) % by }

func (c calendar) outings(date domain.Date) []Outing {
	const missedShare = 0.06
	outing, planned := c.planned(date)
	switch {
	case date > c.lastRun || c.ill(date):
		return nil
	case date == c.lastRun:
		outing = easyRun(hillLoop)
		outing.Start, outing.steps[0].effort = c.at(date, lastRunHours), hurriedEffort
		return []Outing{outing}
	case !planned, outing.Kind != domain.KindRace && c.random.Float64() < missedShare:
		return nil
	case c.sickness(date) > 0 && outing.Sport == domain.Run:
		outing = easyRun(parkLoop)
	}
	const morningHours, eveningHours, weekendHours = 6.5, 17.75, 9
	hours := eveningHours
	switch date.Weekday() {
	case time.Saturday, time.Sunday:
		hours = weekendHours
	case time.Wednesday, time.Friday:
		hours = morningHours
	}
	outing.Start = c.at(date, hours)
	return []Outing{outing}
}

// at returns a moment within a quarter of an hour after a time on the clock.
func (c calendar) at(date domain.Date, hours float64) time.Time {
	year, month, day := date.Time(time.UTC).Date()
	return time.Date(year, month, day, 0, 0, int(hours*3600)+c.random.IntN(15*60), 0, c.zone)
}

// planned is the week's pattern. Every fourth week, and the one after the half
// marathon, is light.
func (c calendar) planned(date domain.Date) (Outing, bool) {
	week := c.week(date)
	light := week%4 == 3 || week == 0
	switch date.Weekday() {
	case time.Monday:
		return Outing{Sport: domain.Strength, Name: "Strength"}, week != 0 && week != halfWeek
	case time.Tuesday:
		if week < baseWeeks {
			return easyRun(farmLoop), week != 0
		}
		return intervalRun(week, light), true
	case time.Wednesday:
		return easyRun(c.oneOf(parkLoop, parkLoop, farmLoop)), !light
	case time.Thursday:
		if light || week%2 == 1 {
			return easyRun(c.oneOf(farmLoop, chapelLoop, chapelLoop, hillLoop)), true
		}
		return tempoRun(week), true
	case time.Friday:
		return Outing{Sport: domain.Swim, Name: "Pool swim"}, week%2 == 1
	case time.Saturday:
		if week%2 == 0 {
			return Outing{Sport: domain.Ride, Name: passLoop.name, route: passLoop}, true
		}
		return easyRun(parkLoop), true
	default:
		return sundayRun(week, light), true
	}
}

func (c calendar) oneOf(routes ...route) route { return routes[c.random.IntN(len(routes))] }

// Efforts, as shares of the speed at threshold.
const (
	jogEffort       = 0.62
	easyEffort      = 0.78
	hurriedEffort   = 0.81
	tempoEffort     = 0.99
	intervalEffort  = 1.06
	shortFastEffort = 1.12
)

var (
	warmUp   = step{intensity: "warmup", effort: easyEffort - 0.02, distanceM: 2000}
	coolDown = step{intensity: "cooldown", effort: easyEffort - 0.04}
)

func easyRun(r route) Outing {
	return Outing{Sport: domain.Run, Kind: domain.KindEasy, Name: r.name, route: r, steps: []step{{intensity: "active", effort: easyEffort}}}
}

func tempoRun(week int) Outing {
	tempoM := float64(4+week/5) * 1000
	return Outing{
		Sport: domain.Run, Kind: domain.KindTempo, Name: fmt.Sprintf("Tempo %.0f km", tempoM/1000), route: canal, outAndBackM: tempoM + 4000,
		steps: []step{warmUp, {intensity: "active", effort: tempoEffort, distanceM: tempoM}, coolDown},
	}
}

func intervalRun(week int, light bool) Outing {
	repeats, work, jogS := 4+week/5, step{intensity: "active", effort: intervalEffort, distanceM: 1000}, 120.0
	switch {
	case light:
		repeats, work.effort, work.distanceM, jogS = 6, shortFastEffort, 400, 90
	case week%2 == 1:
		repeats, work.distanceM = repeats+1, 800
	}
	steps := []step{warmUp}
	for range repeats {
		steps = append(steps, work, step{intensity: "recovery", effort: jogEffort, timeS: jogS})
	}
	const jogM, coolDownM = 280, 1500
	return Outing{
		Sport: domain.Run, Kind: domain.KindIntervals, Name: fmt.Sprintf("%d x %.0f m", repeats, work.distanceM), route: canal,
		outAndBackM: warmUp.distanceM + float64(repeats)*(work.distanceM+jogM) + coolDownM, steps: append(steps, coolDown),
	}
}

func sundayRun(week int, light bool) Outing {
	run := easyRun(canal)
	run.Kind, run.Name, run.outAndBackM = domain.KindLong, "Long run by the canal", 13000+float64(week)*550
	switch {
	case week == tenKWeek:
		return raceRun("Canal 10K", 10000)
	case week == halfWeek:
		return raceRun("Canal Half Marathon", domain.HalfMarathonM)
	case light:
		return easyRun(chapelLoop)
	case week > baseWeeks && week%4 == 1:
		run.Name, run.route = grandLoop.name, grandLoop
	}
	return run
}

func raceRun(name string, distanceM float64) Outing {
	const overrun = 1.004 // nobody runs the measured line
	return Outing{Sport: domain.Run, Kind: domain.KindRace, Name: name, route: canal, outAndBackM: distanceM * overrun, steps: []step{{intensity: "active"}}}
}
