package table

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// logSection is the rows under one header of a list of activities.
type logSection struct {
	table Table
	*logColumns
}

// logReader reads a table with one row for each activity.
type logReader struct {
	domain.Ledger
	logSection
	units domain.Units
	order DateOrder
	// decimalComma is what most numbers show: above 0 a comma, below it a point.
	decimalComma int
	seen         map[string]int // how often each key has been used
}

func decodeLog(sections []logSection, opts Options) (_ domain.Ledger, err error) {
	if len(sections) == 0 {
		return domain.Ledger{}, nil
	}
	r := logReader{Ledger: domain.Ledger{Source: domain.SourceLog}, logSection: sections[0], units: opts.Units, seen: map[string]int{}}
	var dates []string
	for _, section := range sections {
		dates = append(dates, section.table.Column(section.of[fieldDate].index)...)
	}
	if r.order, err = SettleDateOrder(r.header(fieldDate), dates, opts.DateOrder); err != nil {
		return r.Ledger, err
	}
	for _, section := range sections {
		r.logSection = section
		r.settleUnitColumn()
		r.settleDecimalMark()
		if err := r.settleLengths(); err != nil {
			return r.Ledger, err
		}
		if err := r.settleDurations(); err != nil {
			return r.Ledger, err
		}
		r.settleTimeColumn()
		for _, row := range r.table.Rows {
			r.readRow(row)
		}
	}
	return r.Ledger, nil
}

func (r *logReader) header(f field) string { return r.table.Header[r.of[f].index] }

// cell returns what a row says of a field, put together if that takes several columns.
func (r *logReader) cell(row Row, f field) string {
	cell := row.Cell(r.of[f].index)
	if Blank(cell) {
		cell = ""
	}
	switch {
	case f == fieldDuration && len(r.durationParts) > 1:
		return r.joinDuration(row, cell)
	case f == fieldDistance && r.has(fieldUnit) && isBareNumber(cell):
		return strings.TrimSpace(cell + " " + strings.TrimSuffix(r.cell(row, fieldUnit), "."))
	}
	return cell
}

func (r *logReader) problem(row Row, format string, args ...any) {
	r.Problems = append(r.Problems, fmt.Sprintf("Line %d: ", row.Line)+fmt.Sprintf(format, args...))
}

func (r *logReader) readRow(row Row) {
	date, dated := ParseDate(r.cell(row, fieldDate), r.order)
	restDay := !strings.ContainsAny(r.cell(row, fieldDistance)+r.cell(row, fieldDuration), "123456789")
	switch {
	case restDay, isLabel(row, r.of[fieldDate].index), !dated && strings.HasPrefix(row.Cells[0], "#"):
		return
	case !dated:
		r.problem(row, "%.40q is not a date. Write it as YYYY-MM-DD.", r.cell(row, fieldDate))
		return
	case len(row.Cells) > len(r.table.Header):
		r.problem(row, "it has %d cells but the header has %d. Put quotes around a value that contains %q.", len(row.Cells), len(r.table.Header), r.table.Separator)
		return
	case r.restMark(row) != "":
		r.problem(row, "it says %.40q but has a distance or a time, and was left out. Clear them, or name the sport.", r.restMark(row))
		return
	case r.has(fieldUnit) && isBareNumber(r.cell(row, fieldDistance)) && strings.ContainsAny(r.cell(row, fieldDistance), "123456789"):
		r.problem(row, "%.40q has no unit under %q.", r.cell(row, fieldDistance), r.header(fieldUnit))
		return
	}
	s := domain.Summary{Name: r.cell(row, fieldTitle), Description: r.cell(row, fieldNotes)}
	r.readSport(row, &s)
	if !r.readTotals(row, &s) {
		return
	}
	if s.Sport == "" {
		guessSport(&s)
	}
	r.readFigures(row, &s)
	r.readStart(row, date, &s)
	// The key leaves out what people go back and edit, so that the row is amended, not doubled.
	key := s.Start.Format(time.DateTime)
	if s.DateOnly {
		stated, _ := r.duration(row, fieldDuration, &s) // a time worked out from the pace would follow the distance
		key = fmt.Sprintf("%s %s %.0f", date, s.Sport, stated)
	}
	if !r.garmin { // whose lists overlap when they are pasted together
		r.seen[key]++
	}
	r.Activities = append(r.Activities, domain.Logged{Key: fmt.Sprintf("%s #%d", key, max(r.seen[key], 1)), Summary: s})
}

func (r *logReader) readStart(row Row, date domain.Date, s *domain.Summary) {
	cell := r.cell(row, fieldDate)
	clock, timed := timeOfDay(cell)
	if !timed || clock == 0 { // spreadsheets write midnight for no time
		cell = r.cell(row, fieldClock)
		clock, timed = timeOfDay(cell)
	}
	if exact, err := time.Parse(time.RFC3339, cell); err == nil && clock != 0 {
		_, offsetS := exact.Zone()
		if s.Start = exact.UTC(); offsetS != 0 {
			s.UTCOffsetS = domain.Some(float64(offsetS))
		}
		return
	}
	if s.WallClock, s.DateOnly = true, !timed || clock == 0; s.DateOnly {
		clock = 12 * time.Hour
	}
	s.Start = date.Time(time.UTC).Add(clock)
}

// guessSport settles a type whose name is unknown, by speed alone.
func guessSport(s *domain.Summary) {
	const slowestRun = 1.9 // m/s, 8:46 a kilometre
	s.Sport = domain.OtherSport
	if speed := s.MeanSpeed().Or(0); speed >= slowestRun && speed <= domain.Run.TopSpeed(s.DistanceM.Or(0))*0.7 {
		s.Sport = domain.Run
		s.AddFlag(domain.FlagSportGuessed)
	}
}

// readTotals reports whether the distance and the time can be believed.
func (r *logReader) readTotals(row Row, s *domain.Summary) bool {
	const longestS, farthestM = 10 * 24 * secondsPerHour, 5000 * metresPerKm
	distance, ok := r.distance(row, s)
	if !ok || distance < 0 || distance > farthestM {
		r.problem(row, "%.40q under %q is not a distance.", r.cell(row, fieldDistance), r.header(fieldDistance))
		return false
	}
	s.DistanceM = domain.Positive(distance).Round(2)
	seconds, ok := r.duration(row, fieldDuration, s)
	if !ok || seconds < 0 || seconds > longestS {
		r.problem(row, "%.40q under %q is not a duration. Write it as h:mm:ss.", r.cell(row, fieldDuration), r.header(fieldDuration))
		return false
	}
	if r.mayBeTimeOfDay(row, s, seconds) {
		r.problem(row, "%.40q under %q may be a time of day. Name the column \"Start time\" or \"Duration\".", r.cell(row, fieldDuration), r.header(fieldDuration))
		return false
	}
	s.TimerS = domain.Positive(seconds).Else(r.timeFromPace(row, distance))
	if !r.garmin && s.MeanSpeed().Or(0) > s.Sport.TopSpeed(distance) {
		r.problem(row, "nobody covers %.20q in %.20q. Check both.", r.cell(row, fieldDistance), r.cell(row, fieldDuration))
		return false
	}
	moving, _ := r.duration(row, fieldMoving, s)
	elapsed, _ := r.duration(row, fieldElapsed, s)
	s.MovingS, s.ElapsedS = domain.Positive(moving), domain.Positive(elapsed)
	return true
}

func (r *logReader) readFigures(row Row, s *domain.Summary) {
	within := func(f field, least, most float64) domain.Opt {
		cell := r.cell(row, f)
		value, _, ok := r.number(cell, slices.Max)
		if ok && value >= least && value <= most {
			return domain.Some(value)
		}
		if cell != "" && (!ok || value != 0) && !r.garmin {
			r.problem(row, "%.40q under %q is not a number from %g to %g, and was left out.", cell, r.header(f), least, most)
		}
		return domain.Opt{}
	}
	s.AvgHR, s.MaxHR = within(fieldAvgHR, 30, 240), within(fieldMaxHR, 30, 250)
	s.AscentM, s.DescentM = within(fieldAscent, 0, 1e5).Times(r.of[fieldAscent].metres).Round(1), within(fieldDescent, 0, 1e5).Times(r.of[fieldDescent].metres).Round(1)
	s.CaloriesKcal, s.AvgPowerW = within(fieldCalories, 1, 1e5), within(fieldPower, 1, 2500)
	s.AvgCadence = within(fieldCadence, 1, 300).Times(1 / s.Sport.CadenceFactor())
	s.AerobicEffect, s.RPE = within(fieldEffect, 0.1, 5), within(fieldRPE, 1, 10)
	if gear := r.cell(row, fieldGear); gear != "" {
		s.Gear = []string{gear}
	}
}
