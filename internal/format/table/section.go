package table

import (
	"slices"
	"strings"
)

// sections cuts a table at each further header, as pasting tables together leaves them.
func (t Table) sections() []Table {
	all := []Table{{Header: t.Header, Separator: t.Separator}}
	for _, row := range t.Rows {
		switch last := &all[len(all)-1]; {
		case slices.Equal(row.Cells, last.Header):
		case slices.Equal(row.Cells, t.Header) || isFurtherHeader(row.Cells):
			all = append(all, Table{Header: row.Cells, Separator: t.Separator})
		default:
			last.Rows = append(last.Rows, row)
		}
	}
	return all
}

// isFurtherHeader reports whether a row names a column of dates and holds no date or number.
func isFurtherHeader(cells []string) bool {
	hasValue := slices.ContainsFunc(cells, func(cell string) bool {
		if !strings.ContainsAny(cell, "0123456789") {
			return false
		}
		number, isNumber := ParseNumber(cell)
		_, dayFirst := ParseDate(cell, DayFirst)
		_, monthFirst := ParseDate(cell, MonthFirst)
		return dayFirst || monthFirst || (isNumber && number.Unit == "")
	})
	return len(cells) > 1 && !hasValue && (dateColumn(cells) >= 0 || namedColumns(cells).has(fieldDate))
}

// totalWords mark a row that sums others up. They are compared as [wordsOf] leaves them.
var totalWords = strings.Fields("total totals subtotal sum average averages avg mean summe gesamt gesamtsumme wochensumme monatssumme " +
	"mittelwert durchschnitt schnitt ø somme totaux moyenne suma totales promedio media totale somma soma totaal gemiddelde totalt summa medel")

func namesTotal(cell string) bool {
	return slices.ContainsFunc(wordsOf(cell), func(word string) bool { return slices.Contains(totalWords, word) })
}

// isLabel reports whether a row is a comment or a total, given its column of dates.
func isLabel(row Row, dates int) bool {
	date := row.Cell(dates)
	if strings.ContainsAny(date, "0123456789") {
		return strings.HasPrefix(date, "#") || namesTotal(date)
	}
	first := row.Cell(slices.IndexFunc(row.Cells, func(cell string) bool { return cell != "" }))
	return strings.HasPrefix(first, "#") || namesTotal(first) || namesTotal(date)
}
