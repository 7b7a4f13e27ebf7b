package table

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/width"
)

// Blank reports whether a cell says that there is no value.
func Blank(cell string) bool {
	switch strings.ToLower(strings.Trim(cell, "-–—?. ")) {
	case "", "n/a", "na", "n.a", "#n/a", "nan", "null", "none", "nil", "missing", "no data", `\n`:
		return true
	}
	return false
}

var numberShapes = sync.OnceValue(func() (shapes struct{ withUnit, point, comma *regexp.Regexp }) {
	shapes.withUnit = regexp.MustCompile(`^([-+]?[\d.,](?:[\d.,' ]*\d)?(?:e[-+]?\d+)?)\.? ?(\D*)$`)
	shapes.point = regexp.MustCompile(`^[-+]?(?:\d*|[1-9]\d{0,2}(?:,\d{2})*(?:[,' ]\d{3})+)(?:\.\d+)?(?:e[-+]?\d+)?$`)
	shapes.comma = regexp.MustCompile(`^[-+]?(?:\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?(?:e[-+]?\d+)?$`)
	return shapes
})

// Number is what a cell may mean: "1,234" reads one way with a decimal point
// and another with a decimal comma.
type Number struct {
	// Readings holds one value, or two when the marks can be read both ways.
	Readings []float64
	// Unit is the text after the digits, in lower case.
	Unit string
}

// ParseNumber reads a number with either decimal mark, any thousands mark and
// perhaps a unit.
func ParseNumber(cell string) (Number, bool) {
	shapes := numberShapes()
	parts := shapes.withUnit.FindStringSubmatch(tidy(cell))
	if parts == nil {
		return Number{}, false
	}
	number := Number{Unit: parts[2]}
	digits := strings.ReplaceAll(strings.ReplaceAll(parts[1], " ", ""), "'", "")
	add := func(plain string) {
		if value, err := strconv.ParseFloat(plain, 64); err == nil && (number.Readings == nil || number.Readings[0] != value) {
			number.Readings = append(number.Readings, value)
		}
	}
	if shapes.point.MatchString(parts[1]) {
		add(strings.ReplaceAll(digits, ",", ""))
	}
	if shapes.comma.MatchString(parts[1]) {
		add(strings.ReplaceAll(strings.ReplaceAll(digits, ".", ""), ",", "."))
	}
	return number, number.Readings != nil
}

func isBareNumber(cell string) bool {
	number, ok := ParseNumber(cell)
	return ok && number.Unit == ""
}

// tidy lowers the case, evens out spaces and typographic marks, and takes off
// the guards that keep a spreadsheet from reformatting a cell.
func tidy(cell string) string {
	cell = strings.Map(func(r rune) rune {
		switch r {
		case '’':
			return '\''
		case '−', '–', '‑':
			return '-'
		}
		return r
	}, strings.ToLower(strings.Join(strings.Fields(width.Fold.String(cell)), " ")))
	return strings.TrimSuffix(strings.TrimLeft(cell, `'="`), `"`)
}
