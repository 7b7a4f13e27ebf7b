package locale

import (
	"strconv"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Weekday writes the short name of a date's day of the week.
func (p Printer) Weekday(date domain.Date) string {
	return p.Say(domain.Finding{Code: "weekday." + nameKey(date.Weekday().String())})
}

// ShortMonth writes "Dec".
func (p Printer) ShortMonth(date domain.Date) string {
	return p.Say(domain.Finding{Code: "month_name." + nameKey(date.Time(time.UTC).Month().String())})
}

// LongDate writes "Friday 25 December 2026".
func (p Printer) LongDate(date domain.Date) string { return p.date("date_form.long", "full.", date) }

// ShortDate writes "Fri 25 Dec".
func (p Printer) ShortDate(date domain.Date) string { return p.date("date_form.short", "", date) }

// FullDate writes "Fri 25 Dec 2026".
func (p Printer) FullDate(date domain.Date) string {
	if date.IsZero() {
		return ""
	}
	return p.ShortDate(date) + " " + strconv.Itoa(date.Time(time.UTC).Year())
}

// DayOfMonth writes "25 Dec".
func (p Printer) DayOfMonth(date domain.Date) string { return p.date("date_form.day", "", date) }

// Month writes "December 2026".
func (p Printer) Month(date domain.Date) string { return p.date("date_form.month", "full.", date) }

// date fills a form with short names, or with "full." ones. No date gives "".
func (p Printer) date(form, names string, date domain.Date) string {
	if date.IsZero() {
		return ""
	}
	year, month, day := date.Time(time.UTC).Date()
	dayArg := domain.Count("day", day)
	if day == 1 && p.Language == domain.French {
		dayArg = domain.Text("day", "1er")
	}
	return p.Say(domain.Say(form, dayArg, domain.Count("year", year),
		domain.Word("weekday", "weekday."+names+nameKey(date.Weekday().String())),
		domain.Word("month", "month_name."+names+nameKey(month.String()))))
}

func nameKey(englishName string) string { return strings.ToLower(englishName[:3]) }
