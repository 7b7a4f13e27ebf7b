package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// maxProblems is how many problems are named before the rest are counted.
const maxProblems = 50

// ErrUnknown says that a table is none of those that [Decode] reads.
var ErrUnknown error = domain.Errorf(domain.Invalid,
	"This is not a wellness table. It needs a column named date and at least one such as sleep_s, hrv_ms, resting_hr or weight_kg.")

// Options settle what a table leaves open. An empty field was not chosen.
type Options struct {
	Units     domain.Units // of a weight column that names no unit
	DateOrder DateOrder
}

// dailyRows is what the sections with a row a day held.
type dailyRows struct {
	Values   []domain.DailyValue // without a source; at most one for a day and metric
	Problems []string            // bad rows and cells, by line; the others are kept
	Ignored  []string            // the headers of columns that were not read
}

// decodeDays reads sections with one row a day. It fails, and never
// guesses, when the order of day and month or the unit of a headline metric is
// unclear. Any other column with an unclear unit is a problem, and is left out.
func decodeDays(sections []Table, opts Options) (_ dailyRows, err error) {
	if len(sections) == 0 {
		return dailyRows{}, nil
	}
	var dates []string
	for _, t := range sections {
		dates = append(dates, t.Column(dateColumn(t.Header))...)
	}
	r, first := wellnessReader{placeOf: map[dayMetric]int{}}, sections[0].Header
	if r.order, err = SettleDateOrder(first[dateColumn(first)], dates, opts.DateOrder); err != nil {
		return dailyRows{}, err
	}
	for _, t := range sections {
		r.table, r.dates, r.columns = t, dateColumn(t.Header), nil
		if err := r.findColumns(opts.Units); err != nil {
			return dailyRows{}, err
		}
		for _, row := range t.Rows {
			r.readRow(row)
		}
	}
	if r.unnamedProblems > 0 {
		r.Problems = append(r.Problems, fmt.Sprintf("There are %d more problems.", r.unnamedProblems))
	}
	return r.dailyRows, nil
}

// activityTypeNames are the headers of the sport in a list of activities.
var activityTypeNames = []string{
	"activitytype", "aktivitatstyp", "aktivitatsart", "typedactivite", "tipodeactividad", "tipodiattivita", "tipodeatividade", "activiteittype",
}

// isWellnessHeader turns down a list of activities, whose steps are not the day's.
func isWellnessHeader(cells []string) bool {
	hasMetric := slices.ContainsFunc(cells, func(cell string) bool { _, ok := metricOf(cell); return ok })
	ofActivities := slices.ContainsFunc(cells, func(cell string) bool { return slices.Contains(activityTypeNames, joined(cell)) })
	return hasMetric && !ofActivities && dateColumn(cells) >= 0
}

type dayMetric struct {
	date domain.Date
	key  domain.DailyKey
}

type wellnessReader struct {
	dailyRows
	table           Table
	dates           int // the column
	order           DateOrder
	columns         []metricColumn
	placeOf         map[dayMetric]int // in Values
	unnamedProblems int
}

func (r *wellnessReader) findColumns(units domain.Units) error {
	for i, header := range r.table.Header {
		column, ok := metricOf(header)
		repeated := slices.ContainsFunc(r.columns, func(c metricColumn) bool { return c.metric.Key == column.metric.Key })
		if !ok || repeated || column.onAnotherScale(r.table.Column(i)) {
			if i != r.dates && header != "" {
				r.Ignored = append(r.Ignored, header)
			}
			continue
		}
		if err := column.settleUnit(r.table.Column(i), units); err != nil {
			if column.metric.Headline {
				return err
			}
			r.Problems = append(r.Problems, err.Error())
			continue
		}
		column.index, column.padded = i, slices.ContainsFunc(r.table.Column(i), isPadded)
		r.columns = append(r.columns, column)
	}
	return nil
}

func (r *wellnessReader) readRow(row Row) {
	date, ok := ParseDate(row.Cell(r.dates), r.order)
	switch {
	case isLabel(row, r.dates), !ok && r.isRemark(row):
		return
	case !ok:
		r.problem(row, "%.40q is not a date. Write it as YYYY-MM-DD.", row.Cell(r.dates))
		return
	case len(row.Cells) > len(r.table.Header):
		r.problem(row, "it has %d cells but the header has %d. Put quotes around a value that contains %q.", len(row.Cells), len(r.table.Header), r.table.Separator)
		return
	}
	for _, column := range r.columns {
		cell := row.Cell(column.index)
		if Blank(cell) {
			continue
		}
		if value, problem := column.read(cell); problem != "" {
			r.problem(row, "%.40q under %q %s.", cell, column.header, problem)
		} else if value.Known() {
			r.keep(row, domain.DailyValue{Date: date, Metric: column.metric.Key, Value: value.Or(0)})
		}
	}
}

// isRemark reports whether a row without a date is a comment or a footer.
func (r *wellnessReader) isRemark(row Row) bool {
	return strings.HasPrefix(row.Cells[0], "#") ||
		!slices.ContainsFunc(r.columns, func(c metricColumn) bool { return strings.ContainsAny(row.Cell(c.index), "0123456789") })
}

// keep adds a value. Of two for the same day, the lower row stands.
func (r *wellnessReader) keep(row Row, value domain.DailyValue) {
	key := dayMetric{value.Date, value.Metric}
	at, repeated := r.placeOf[key]
	if !repeated {
		r.placeOf[key] = len(r.Values)
		r.Values = append(r.Values, value)
		return
	}
	if r.Values[at] != value {
		r.problem(row, "%s already has another %s. This line's value is kept.", value.Date, value.Metric)
	}
	r.Values[at] = value
}

func (r *wellnessReader) problem(row Row, format string, args ...any) {
	if len(r.Problems) >= maxProblems {
		r.unnamedProblems++
		return
	}
	r.Problems = append(r.Problems, fmt.Sprintf("Line %d: ", row.Line)+fmt.Sprintf(format, args...))
}
