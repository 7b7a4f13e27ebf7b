package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// spellOutHMS names the columns H, M and S in full, since M alone is metres.
func spellOutHMS(header []string) []string {
	for i := range len(header) - 2 {
		if name := strings.ToLower(strings.Join(header[i:i+3], ":")); name == "h:m:s" || name == "hh:mm:ss" {
			return slices.Concat(header[:i], []string{"hours", "minutes", "seconds"}, header[i+3:])
		}
	}
	return header
}

// findDurationParts gathers the columns that differ from the duration's only by their unit.
func (c *logColumns) findDurationParts(header []string) {
	if c.of[fieldDuration].seconds == 0 {
		return
	}
	wanted, _ := withoutUnits(header[c.of[fieldDuration].index])
	for i, cell := range header {
		name, column := withoutUnits(cell)
		repeated := slices.ContainsFunc(c.durationParts, func(part logColumn) bool { return part.seconds == column.seconds })
		if name == wanted && column.seconds > 0 && !repeated {
			column.index = i
			c.durationParts = append(c.durationParts, column)
		}
	}
	slices.SortFunc(c.durationParts, func(a, b logColumn) int { return cmp.Compare(b.seconds, a.seconds) })
}

// joinDuration adds up 1, 45 and 30, but takes 1.75 hours and 105 minutes as
// one time told twice. What is neither comes back as text that is no duration.
func (r *logReader) joinDuration(row Row, first string) string {
	if first != "" && !isBareNumber(first) {
		return first
	}
	var cells []string
	var sum, last, lastUnit float64
	addsUp, repeats := true, true
	for _, part := range r.durationParts {
		cell := row.Cell(part.index)
		value, unit, ok := r.number(cell, slices.Min)
		if Blank(cell) || (ok && value == 0) {
			continue
		}
		cells = append(cells, cell)
		seconds := value * part.seconds
		if !ok || unit != "" || value < 0 {
			addsUp, repeats = false, false
		} else if last > 0 {
			const rounding = 0.05 // of the larger unit
			addsUp = addsUp && math.Mod(last, lastUnit) == 0 && value < secondsPerMinute
			repeats = repeats && math.Abs(seconds-last) <= max(rounding*lastUnit, secondsPerMinute/2)
		}
		sum, last, lastUnit = sum+seconds, seconds, part.seconds
	}
	switch {
	case len(cells) == 0:
		return ""
	case addsUp:
		return fmt.Sprintf("%.1f s", sum)
	case repeats:
		return fmt.Sprintf("%.1f s", last)
	}
	return strings.Join(cells, " + ")
}

// startsOuting reports whether a cell can be the time of day at which someone set off.
func startsOuting(cell string) bool {
	const earliest = 4 * time.Hour
	clock, timed := timeOfDay(cell)
	return timed && clock >= earliest
}

// offPace returns by what factor, 1 or more, a time differs from that of the row's pace, or 0 without one.
func (r *logReader) offPace(row Row, metres, seconds float64) float64 {
	paced, known := r.timeFromPace(row, metres).Get()
	if !known || paced == 0 {
		return 0
	}
	return max(paced/seconds, seconds/paced)
}

// paceSlack is how far stops may part a duration from the one that its pace gives.
const paceSlack = 1.25

// settleTimeColumn takes "Time" as the time of day when the paces show that it is no duration.
func (r *logReader) settleTimeColumn() {
	const beyondDoubt = 1.8 // more than a pace per mile taken as per kilometre
	if !r.vagueTime || !r.has(fieldPace) {
		return
	}
	votes := 0
	for _, row := range r.table.Rows {
		cell := r.cell(row, fieldDuration)
		if _, dated := ParseDate(r.cell(row, fieldDate), r.order); !dated || cell == "" {
			continue
		}
		if _, timed := timeOfDay(cell); !timed {
			return
		}
		var s domain.Summary
		r.readSport(row, &s)
		metres, _ := r.distance(row, &s)
		s.DistanceM = domain.Positive(metres)
		seconds, _ := r.duration(row, fieldDuration, &s)
		if off := r.offPace(row, metres, seconds); off > beyondDoubt && startsOuting(cell) {
			votes++
		} else if off > 0 && off <= paceSlack {
			votes--
		}
	}
	if votes > 0 {
		r.of[fieldClock], r.vagueTime = r.of[fieldTime], false
		r.of[fieldDuration].index = -1
		r.standIn(fieldDuration, fieldMoving, fieldElapsed)
	}
}

// mayBeTimeOfDay reports whether a cell under "Time" makes a poor duration and a good start.
func (r *logReader) mayBeTimeOfDay(row Row, s *domain.Summary, seconds float64) bool {
	const slowestRun = 1 // m/s, 16:40 a kilometre
	cell, metres := r.cell(row, fieldDuration), s.DistanceM.Or(0)
	if !r.vagueTime || !startsOuting(cell) {
		return false
	}
	if off := r.offPace(row, metres, seconds); off > 0 {
		return off > paceSlack
	}
	return strings.HasSuffix(tidy(cell), "am") || (s.Sport == domain.Run && metres > 0 && metres/seconds < slowestRun)
}

// plainDuration spells units as the parser knows them: "1 Std. 2 Min." is "1 h 2 min".
// A spreadsheet that takes a duration for a time of day shows 0:45:00 as "12:45:00 AM".
func plainDuration(text string) string {
	if clock, timed := timeOfDay(text); timed && strings.HasSuffix(text, "am") && strings.Count(text, ":") == 2 {
		return time.Time{}.Add(clock).Format(time.TimeOnly)
	}
	return logShapes().word.ReplaceAllStringFunc(text, func(word string) string {
		word = strings.TrimSuffix(word, ".")
		return cmp.Or(map[float64]string{1: "s", secondsPerMinute: "min", secondsPerHour: "h"}[unitTables()[domain.UnitDuration][word]], word)
	})
}
