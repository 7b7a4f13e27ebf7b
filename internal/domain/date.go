package domain

import (
	"strings"
	"time"
)

// Date is a calendar day with no zone, counted from 0001-01-01 as day 1. Dates
// compare with < and ==. The zero Date means "not set" and sorts first.
type Date int32

const (
	secondsPerDay = 24 * 60 * 60
	unixEpochDay  = 719163 // 1970-01-01
)

// NewDate returns the given day; out-of-range parts roll over as in [time.Date].
func NewDate(year int, month time.Month, day int) Date {
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay + unixEpochDay)
}

// DateOf returns the day that t falls on in its own location.
func DateOf(t time.Time) Date { return NewDate(t.Date()) }

// ParseDate reads YYYY-MM-DD. A time of day may follow and is ignored, since
// services send both forms for the same local day.
func ParseDate(text string) (Date, error) {
	trimmed := strings.TrimSpace(text)
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04:05", time.DateTime, "2006-01-02T15:04", time.RFC3339} {
		if t, err := time.Parse(layout, trimmed); err == nil && DateOf(t).Plausible() {
			return DateOf(t), nil
		}
	}
	return 0, Errorf(Invalid, "%q is not a date. Write it as YYYY-MM-DD, such as 2026-03-10.", text)
}

// IsZero reports whether the date is not set.
func (d Date) IsZero() bool { return d == 0 }

// Plausible reports whether the date is one that [ParseDate] reads back once it is stored.
func (d Date) Plausible() bool { return d >= NewDate(1900, 1, 1) && d <= NewDate(9999, 12, 31) }

// AddDays returns the date n days later.
func (d Date) AddDays(n int) Date { return d + Date(n) }

// DaysSince returns how many days after other the date is.
func (d Date) DaysSince(other Date) int { return int(d - other) }

// Time returns the start of the day in a location.
func (d Date) Time(zone *time.Location) time.Time {
	return time.Date(1, time.January, int(d), 0, 0, 0, 0, zone)
}

// Weekday returns the day of the week.
func (d Date) Weekday() time.Weekday { return time.Weekday(d % 7) }

// Monday returns the first day of the date's week.
func (d Date) Monday() Date { return d - (d+6)%7 }

// String returns YYYY-MM-DD, or "" for the zero Date.
func (d Date) String() string {
	if d.IsZero() {
		return ""
	}
	return d.Time(time.UTC).Format(time.DateOnly)
}

// FutureOf reports whether the date lies after today by more than a change of time zone explains.
func (d Date) FutureOf(today Date) bool { return d.DaysSince(today) > 1 }

// MarshalText writes YYYY-MM-DD.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what [ParseDate] reads; empty text is the zero Date.
func (d *Date) UnmarshalText(text []byte) (err error) {
	*d = 0
	if len(text) > 0 {
		*d, err = ParseDate(string(text))
	}
	return err
}
