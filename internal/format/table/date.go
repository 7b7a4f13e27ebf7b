package table

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// DateOrder says how to read a date such as 03/04/2026.
type DateOrder string

// The orders. Unset leaves it to the table's own dates.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// Values lists every order.
func (DateOrder) Values() []string { return []string{string(DayFirst), string(MonthFirst)} }

const (
	firstYear, lastYear = 1950, 2100
	// A spreadsheet's own day numbers, for 1982 to 2064.
	firstSerial, lastSerial = 30000, 60000
)

var dateShapes = sync.OnceValue(func() (shapes struct{ clock, token, serial, dotted, hourMark *regexp.Regexp }) {
	shapes.clock = regexp.MustCompile(`(?:t|,? (?:at )?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:z|utc|gmt)?(?:[-+]\d\d:?(?:\d\d)?)?`)
	shapes.token = regexp.MustCompile(`\d+|\pL+`)
	shapes.serial = regexp.MustCompile(`^(\d{5})(?:[.,]\d+)?$`)
	shapes.dotted = regexp.MustCompile(`^\d{1,2}\. ?\d{1,2}\. ?\d+`)
	shapes.hourMark = regexp.MustCompile(`(^| )(\d{1,2}) ?h ?(\d\d)?$`)
	return shapes
})

// withColon rewrites a closing "18h30" or "18h" as 18:30 or 18:00.
func withColon(text string) string {
	found := dateShapes().hourMark.FindStringSubmatch(text)
	if found == nil {
		return text
	}
	return strings.TrimSuffix(text, found[0]) + found[1] + found[2] + ":" + cmp.Or(found[3], "00")
}

// monthNames holds each month in English, French, German, Spanish, Italian,
// Portuguese, Dutch and Swedish. The start of a name stands for it.
var monthNames = [12]string{
	"january janvier januar jänner enero gennaio janeiro januari", "february février fevrier februar febrero fevereiro februari febbraio", "march mars märz maerz mrz marzo mrt maart março marco",
	"april avril abril aprile", "may mai mayo maggio mei maj maio", "june juin juni junio giugno junho",
	"july juillet juli julio luglio julho", "august août aout agosto augustus augusti", "september septembre septiembre settembre setembro",
	"october octobre oktober octubre ottobre outubro", "november novembre noviembre novembro", "december décembre decembre dezember diciembre dicembre dezembro", //nolint:misspell // French without its accent
}

func monthNamed(word string) int {
	const shortest = 3
	for i, names := range monthNames {
		if len(word) >= shortest && strings.Contains(" "+names, " "+word) {
			return i + 1
		}
	}
	return 0
}

// ParseDate reads a day in any common spelling; a weekday or a time beside it
// is ignored. The order matters only for numbers with the year last.
func ParseDate(cell string, order DateOrder) (domain.Date, bool) {
	shapes := dateShapes()
	text := shapes.clock.ReplaceAllString(withColon(tidy(cell)), "")
	if found := shapes.serial.FindStringSubmatch(text); found != nil {
		serial := whole(found[1])
		return domain.NewDate(1899, time.December, 30).AddDays(serial), serial >= firstSerial && serial <= lastSerial
	}
	var numbers []string
	month := 0
	for _, token := range shapes.token.FindAllString(text, -1) {
		if token[0] <= '9' {
			numbers = append(numbers, token)
		} else if named := monthNamed(token); named > 0 {
			month = named // the last, since "mar" is also a Tuesday
		}
	}
	switch {
	case len(numbers) == 1 && len(numbers[0]) == len("20060102"):
		return validDate(numbers[0][:4], whole(numbers[0][4:6]), numbers[0][6:])
	case len(numbers) == 2 && month > 0 && len(numbers[0]) == 4:
		return validDate(numbers[0], month, numbers[1])
	case len(numbers) == 2 && month > 0:
		return validDate(numbers[1], month, numbers[0])
	case len(numbers) != 3:
		return 0, false
	case len(numbers[0]) == 4:
		return validDate(numbers[0], whole(numbers[1]), numbers[2])
	case order == MonthFirst:
		return validDate(numbers[2], whole(numbers[0]), numbers[1])
	default:
		return validDate(numbers[2], whole(numbers[1]), numbers[0])
	}
}

func validDate(yearDigits string, month int, dayDigits string) (domain.Date, bool) {
	const pivot = 69 // as in POSIX: 68 is 2068, and 69 is 1969
	year, day := whole(yearDigits), whole(dayDigits)
	if len(yearDigits) == 2 {
		if year += 1900; year < 1900+pivot {
			year += 100
		}
	}
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if year < firstYear || year > lastYear || int(t.Month()) != month || t.Day() != day {
		return 0, false
	}
	return domain.DateOf(t), true
}

// whole reads digits; too many give 0, which no date accepts.
func whole(digits string) int {
	value, err := strconv.Atoi(digits)
	if err != nil {
		return 0
	}
	return value
}

// SettleDateOrder returns the order of a column of dates: the chosen one, or
// the one that its cells prove. When they could be either, it is an error.
func SettleDateOrder(column string, cells []string, chosen DateOrder) (DateOrder, error) {
	switch chosen {
	case DayFirst, MonthFirst:
		return chosen, nil
	case "":
	default:
		return "", domain.Errorf(domain.Invalid, "%q is not a date order. Use dmy or mdy.", chosen)
	}
	var onlyDayFirst, onlyMonthFirst bool
	doubtful := ""
	for _, cell := range cells {
		asDay, dayOK := ParseDate(cell, DayFirst)
		asMonth, monthOK := ParseDate(cell, MonthFirst)
		// No country writes the month first with dots.
		onlyDayFirst = onlyDayFirst || (dayOK && (!monthOK || dateShapes().dotted.MatchString(cell)))
		onlyMonthFirst = onlyMonthFirst || (monthOK && !dayOK)
		if doubtful == "" && asDay != asMonth {
			doubtful = cell
		}
	}
	switch {
	case onlyMonthFirst && !onlyDayFirst:
		return MonthFirst, nil
	case onlyDayFirst && !onlyMonthFirst, doubtful == "":
		return DayFirst, nil
	default:
		return "", domain.Errorf(domain.Invalid,
			"In the column %q, it is not clear whether the day or the month comes first, as in %q. Import again with --date-order dmy or --date-order mdy.", column, doubtful)
	}
}
