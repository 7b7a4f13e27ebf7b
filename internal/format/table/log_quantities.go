package table

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

const (
	secondsPerMinute = 60
	secondsPerHour   = 3600
	// slowestSpeed, in m/s, is below any outing's mean.
	slowestSpeed = 0.25
)

var logShapes = sync.OnceValue(func() (shapes struct{ clock, decimal, word *regexp.Regexp }) {
	shapes.clock = regexp.MustCompile(`(?:^|[ t,])(\d{1,2}):([0-5]\d)(?::([0-5]\d))?(?:[.,]\d+)? ?([ap]\.? ?m\b)?`)
	shapes.decimal = regexp.MustCompile(`^\d+([.,])\d{1,2}(?:\D|$)`)
	shapes.word = regexp.MustCompile(`\pL+\.?`)
	return shapes
})

// timeOfDay finds a time such as 17:05, 17h05 or 5:05:09 PM in a cell.
func timeOfDay(cell string) (time.Duration, bool) {
	const noon = 12
	found := logShapes().clock.FindStringSubmatch(withColon(tidy(cell)))
	if found == nil {
		return 0, false
	}
	hour := whole(found[1])
	if found[4] != "" {
		if hour %= noon; found[4][0] == 'p' {
			hour += noon
		}
	}
	return time.Duration(hour*secondsPerHour+whole(found[2])*secondsPerMinute+whole(found[3])) * time.Second, hour < 2*noon
}

// settleDecimalMark looks at the numbers, since the header's language does not tell.
func (r *logReader) settleDecimalMark() {
	for _, row := range r.table.Rows {
		for _, f := range []field{fieldDistance, fieldEffect} {
			if found := logShapes().decimal.FindStringSubmatch(r.cell(row, f)); found != nil {
				r.decimalComma += map[string]int{",": 1, ".": -1}[found[1]]
			}
		}
	}
}

// number reads a cell. likelier settles "1,234" when the table does not.
func (r *logReader) number(cell string, likelier func([]float64) float64) (value float64, unit string, ok bool) {
	number, ok := ParseNumber(cell)
	switch {
	case !ok:
		return 0, "", false
	case r.decimalComma > 0:
		return number.Readings[len(number.Readings)-1], number.Unit, true
	case r.decimalComma < 0:
		return number.Readings[0], number.Unit, true
	}
	return likelier(number.Readings), number.Unit, true
}

// settleUnitColumn keeps a column "Unit" only if it holds lengths that the header leaves open: "Einheit" is also a session.
func (r *logReader) settleUnitColumn() {
	var units []float64
	for _, row := range r.table.Rows {
		if metres := r.rowUnit(row); metres > 0 && !slices.Contains(units, metres) {
			units = append(units, metres)
		}
	}
	if len(units) == 0 || r.of[fieldDistance].metres > 0 {
		r.of[fieldUnit].index = -1
	} else if len(units) == 1 {
		r.of[fieldDistance].metres = units[0]
	}
}

// rowUnit returns the metres in the unit that a row names, or 0.
func (r *logReader) rowUnit(row Row) float64 { return lengthWords[joined(r.cell(row, fieldUnit))] }

// settleLengths gives a unit to each column of lengths whose header has none.
func (r *logReader) settleLengths() error {
	distance := &r.of[fieldDistance]
	if distance.metres == 0 && r.of[fieldPace].metres >= metresPerKm {
		distance.metres = r.of[fieldPace].metres
	}
	distance.metres = cmp.Or(distance.metres, map[domain.Units]float64{domain.Metric: metresPerKm, domain.Imperial: domain.MetresPerMile}[r.units])
	bare := slices.ContainsFunc(r.table.Rows, func(row Row) bool {
		value, unit, _ := r.number(r.cell(row, fieldDistance), slices.Min)
		return value > 0 && unit == ""
	})
	if bare && distance.metres == 0 && !r.has(fieldUnit) {
		return domain.Errorf(domain.Invalid, "The column %q does not say its unit. Import again with --units metric for km or --units imperial for miles.", r.header(fieldDistance))
	}
	height := 1.0
	if distance.metres == domain.MetresPerMile {
		height = domain.MetresPerFoot
	}
	for _, f := range []field{fieldAscent, fieldDescent} {
		r.of[f].metres = cmp.Or(r.of[f].metres, height)
	}
	return nil
}

// distance returns metres, or 0 for an empty cell.
func (r *logReader) distance(row Row, s *domain.Summary) (float64, bool) {
	cell, metres := r.cell(row, fieldDistance), r.of[fieldDistance].metres
	if cell == "" {
		return 0, true
	}
	// Garmin lists swims, rowing and track runs in metres or yards, among kilometres.
	const mostKm = 99
	small, unit, ok := r.number(cell, slices.Min)
	large, _, _ := r.number(cell, slices.Max)
	switch {
	case !ok || (unit != "" && lengthWords[unit] == 0):
		named, err := locale.ParseDistance(cell)
		return named, err == nil
	case unit != "":
		metres = lengthWords[unit]
	case large > mostKm && metres == domain.MetresPerMile && s.Sport == domain.Swim:
		metres = domain.MetresPerYard
	case large > mostKm && metres >= metresPerKm && (s.Sport == domain.Swim || s.SubSport == domain.Track || s.SubSport == "rowing"):
		metres = 1
	}
	if metres < metresPerKm {
		return large * metres, true
	}
	return small * metres, true
}

// settleDurations finds the unit of bare numbers: the only one in which most speeds are possible.
func (r *logReader) settleDurations() error {
	candidates, fits, bare := []float64{secondsPerMinute, 1, secondsPerHour}, map[float64]int{}, 0
	for _, row := range r.table.Rows {
		value, unit, _ := r.number(r.cell(row, fieldDuration), slices.Min)
		if value <= 0 || unit != "" || r.of[fieldDuration].seconds > 0 {
			continue
		}
		var s domain.Summary
		r.readSport(row, &s)
		metres, _ := r.distance(row, &s)
		if metres > 0 || !r.has(fieldDistance) {
			bare++
		}
		for _, factor := range candidates {
			if possible(s.Sport, metres, value*factor) {
				fits[factor]++
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b float64) int { return cmp.Compare(fits[b], fits[a]) })
	if bare > 0 && (fits[candidates[0]]-fits[candidates[1]])*2 <= bare {
		return domain.Errorf(domain.Invalid, "The column %q does not say its unit. Add it to the name, as in \"%[2]s (min)\".", r.header(fieldDuration), r.header(fieldDuration))
	}
	for _, f := range []field{fieldDuration, fieldMoving, fieldElapsed} {
		r.of[f].seconds = cmp.Or(r.of[f].seconds, candidates[0])
	}
	return nil
}

func possible(sport domain.Sport, metres, seconds float64) bool {
	return metres/seconds >= slowestSpeed && metres/seconds <= sport.TopSpeed(metres)
}

// duration returns seconds, or 0 for an empty cell. The speed tells 1:05 in
// hours from 1:05 in minutes, and 45:30 from the 45:30:00 that a spreadsheet makes of it.
func (r *logReader) duration(row Row, f field, s *domain.Summary) (float64, bool) {
	text, unitS, metres := tidy(r.cell(row, f)), r.of[f].seconds, s.DistanceM.Or(0)
	if text == "" {
		return 0, true
	}
	likelier := slices.Min[[]float64]
	if unitS == 1 {
		likelier = slices.Max
	}
	if value, unit, ok := r.number(text, likelier); ok && unit == "" {
		return domain.Round(value*unitS, 1), true
	}
	if text = plainDuration(strings.TrimPrefix(text, "pt")); strings.Contains(text, ":") { // ISO 8601: PT45M30S
		text = strings.TrimRight(text, " hminrs")
	}
	seconds, err := locale.ParseDuration(strings.ReplaceAll(strings.ReplaceAll(text, "min", "m"), "m", "min"))
	if err != nil {
		seconds, err = locale.ParseDuration(text)
	}
	const shortestS = 5 * secondsPerMinute
	colons, doubtful := strings.Count(text, ":"), metres > 0 && !possible(s.Sport, metres, seconds)
	switch {
	case r.garmin:
	case colons == 1 && (doubtful && possible(s.Sport, metres, seconds*secondsPerMinute) || metres == 0 && (unitS == secondsPerHour || seconds < shortestS)):
		seconds *= secondsPerMinute
	case colons == 2 && doubtful && strings.HasSuffix(text, ":00") && possible(s.Sport, metres, seconds/secondsPerMinute):
		seconds /= secondsPerMinute
	}
	return seconds, err == nil
}

// timeFromPace serves a log that has a pace in place of a time.
func (r *logReader) timeFromPace(row Row, metres float64) domain.Opt {
	cell := r.cell(row, fieldPace)
	if speed, err := locale.ParsePace(cell); err == nil {
		return domain.Positive(metres / speed).Round(0)
	}
	per := cmp.Or(r.of[fieldPace].metres, r.rowUnit(row), r.of[fieldDistance].metres)
	if seconds, err := locale.ParseDuration(cell); err == nil && per >= metresPerKm && possible(domain.Run, per, seconds) {
		return domain.Positive(metres / per * seconds).Round(0)
	}
	return domain.Opt{}
}
