// Package simulation invents the demo athlete: a club runner's training,
// weather and nights, up to a given moment. The same options always give the
// same athlete.
//
// Its constants are chosen to look right to a runner. They are not research
// findings, and nothing outside the demo may be fitted to them.
package simulation

import (
	"bytes"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// MaxYears is the longest history that is simulated.
const MaxYears = 20

const (
	daysPerYear = 365
	homeZone    = "Europe/Paris"
)

// Options choose an athlete.
type Options struct {
	Seed  uint64
	Years int
	Now   time.Time // nothing ends after it
}

// Athlete is a simulated history.
type Athlete struct {
	Profile domain.Profile
	Days    []Day
	// Curves are those of the last days and nights.
	Curves []domain.Series
	// Notes are her diary and facts, and Goal her next race.
	Notes []domain.Note
	Goal  domain.Goal
}

// Day is one local day of the history.
type Day struct {
	Date     domain.Date
	Weather  Weather
	Ill      bool
	Wellness map[domain.DailyKey]float64
	Outings  []Outing
}

// Simulate lives through the days. Samples are made later, one outing at a
// time, by [Outing.Record].
func Simulate(options Options) (Athlete, error) {
	if options.Years < 1 || options.Years > MaxYears {
		return Athlete{}, domain.Errorf(domain.Invalid, "The demo covers 1 to %d years, not %d.", MaxYears, options.Years)
	}
	zone, err := time.LoadLocation(homeZone)
	if err != nil {
		return Athlete{}, fmt.Errorf("load the demo's time zone: %w", err)
	}
	const ageYears = 38
	now := options.Now.In(zone)
	today := domain.DateOf(now)
	athlete := Athlete{Profile: domain.Profile{
		TimeZone: homeZone, Units: domain.Metric, Sex: domain.Female, Simulated: true,
		BirthDate: domain.NewDate(now.Year()-ageYears, time.April, 12),
	}}
	random := rand.New(rand.NewPCG(options.Seed, 0))
	diary, sky, runner := newCalendar(now, random), newClimate(random), newBody(random)
	for date := today.AddDays(1 - options.Years*daysPerYear); date <= today; date++ {
		day := Day{Date: date, Weather: sky.on(date), Ill: diary.ill(date)}
		day.Wellness = runner.wake(diary.sickness(date), diary.badNight(date))
		for _, outing := range diary.outings(date) {
			outing.weather, outing.state, outing.seed = day.Weather, runner.state(), random.Uint64()
			day.Outings = append(day.Outings, outing)
		}
		runner.spend(&day)
		if date == today {
			forgetWhatIsToCome(day.Wellness, now)
		}
		athlete.Days = append(athlete.Days, day)
	}
	athlete.addExtras(options.Seed, now)
	athlete.Notes, athlete.Goal = diary.notes(), diary.goal()
	return athlete, nil
}

// forgetWhatIsToCome removes today's totals, and the night too before waking.
func forgetWhatIsToCome(wellness map[domain.DailyKey]float64, now time.Time) {
	const wakingHour = 6
	delete(wellness, domain.DailySteps)
	delete(wellness, domain.DailyStress)
	if now.Hour() < wakingHour {
		clear(wellness)
	}
}

// Outings yields every outing, oldest first.
func (a Athlete) Outings() iter.Seq[Outing] {
	return func(yield func(Outing) bool) {
		for _, day := range a.Days {
			for _, outing := range day.Outings {
				if !yield(outing) {
					return
				}
			}
		}
	}
}

// WellnessCSV returns the daily values as a table that Pacer imports.
func (a Athlete) WellnessCSV() []byte {
	var keys []domain.DailyKey
	for _, metric := range domain.DailyMetrics {
		if slices.ContainsFunc(a.Days, func(day Day) bool { _, has := day.Wellness[metric.Key]; return has }) {
			keys = append(keys, metric.Key)
		}
	}
	table := bytes.NewBufferString("date")
	for _, key := range keys {
		table.WriteString("," + string(key))
	}
	for _, day := range a.Days {
		table.WriteString("\n" + day.Date.String())
		for _, key := range keys {
			table.WriteByte(',')
			if value, ok := day.Wellness[key]; ok {
				table.WriteString(strconv.FormatFloat(value, 'f', -1, 64))
			}
		}
	}
	table.WriteByte('\n')
	return table.Bytes()
}
