package op

import (
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

// In arguments a quantity is text with its unit, so that no model converts
// anything. Each type here holds the SI value, unknown when not given.

// Distance is an argument such as "10 km", in metres.
type Distance struct{ domain.Opt }

// Height is a climb or an altitude such as "1200 m", in metres.
type Height struct{ domain.Opt }

// Duration is an argument such as "40:00", in seconds.
type Duration struct{ domain.Opt }

// Pace is an argument such as "4:30/km", in metres a second.
type Pace struct{ domain.Opt }

// Weight is an argument such as "154 lb", in kilograms.
type Weight struct{ domain.Opt }

// Temperature is an argument such as "82 F", in degrees Celsius.
type Temperature struct{ domain.Opt }

// UnmarshalText reads the argument.
func (q *Distance) UnmarshalText(text []byte) error { return read(&q.Opt, locale.ParseDistance, text) }

// UnmarshalText reads the argument.
func (q *Height) UnmarshalText(text []byte) error { return read(&q.Opt, locale.ParseHeight, text) }

// UnmarshalText reads the argument.
func (q *Duration) UnmarshalText(text []byte) error { return read(&q.Opt, locale.ParseDuration, text) }

// UnmarshalText reads the argument.
func (q *Pace) UnmarshalText(text []byte) error { return read(&q.Opt, locale.ParsePace, text) }

// UnmarshalText reads the argument.
func (q *Weight) UnmarshalText(text []byte) error { return read(&q.Opt, locale.ParseWeight, text) }

// UnmarshalText reads the argument.
func (q *Temperature) UnmarshalText(text []byte) error {
	return read(&q.Opt, locale.ParseTemperature, text)
}

func read(into *domain.Opt, parse func(string) (float64, error), text []byte) error {
	value, err := parse(string(text))
	if err == nil {
		*into = domain.Some(value)
	}
	return err
}
