package locale

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

const (
	millilitresPerOunce = 29.5735 // a US fluid ounce
	millimetresPerInch  = 25.4
)

// Quantity writes an SI value with its unit; [domain.Unit] has examples.
func (p Printer) Quantity(unit domain.Unit, value float64) string {
	switch unit {
	case domain.UnitDecimal:
		return p.Number(value, 1)
	case domain.UnitRatio:
		return p.Number(value, 2)
	case domain.UnitPercent:
		if math.Abs(value) < 9.95 && domain.Round(value, 1) != math.Round(value) {
			return p.Number(value, 1) + p.percentSign()
		}
		return p.Number(value, 0) + p.percentSign()
	case domain.UnitDistance:
		return p.Distance(value)
	case domain.UnitElevation:
		return p.converted(value, 0, "m", value/domain.MetresPerFoot, "ft")
	case domain.UnitClock:
		return Clock(value)
	case domain.UnitDuration:
		return Duration(value)
	case domain.UnitPace:
		return p.Pace(value)
	case domain.UnitPaceGap:
		return p.converted(value, 0, "s/km", value*domain.MetresPerMile/1000, "s/mi")
	case domain.UnitSwimPace:
		if p.imperial() {
			return Clock(value*domain.MetresPerYard) + "/100 yd"
		}
		return Clock(value) + "/100 m"
	case domain.UnitSpeed:
		return p.converted(value*3.6, 1, "km/h", value*3600/domain.MetresPerMile, "mph")
	case domain.UnitHeartRate:
		return p.Number(value, 0) + " bpm"
	case domain.UnitPower:
		return p.Number(value, 0) + " W"
	case domain.UnitMillis:
		return p.Number(value, 0) + " ms"
	case domain.UnitWeight:
		return p.converted(value, 1, "kg", value/domain.KilogramsPerPound, "lb")
	case domain.UnitTemperature:
		return p.converted(value, 0, "°C", value*1.8+32, "°F")
	case domain.UnitDrink:
		return p.converted(value, 0, "ml", value/millilitresPerOunce, "fl oz")
	case domain.UnitRain:
		if p.imperial() {
			return p.Number(value/millimetresPerInch, 2) + " in"
		}
		return p.Number(value, 1) + " mm"
	case domain.UnitDate:
		date := domain.Date(value)
		if p.OnPage {
			return p.FullDate(date)
		}
		return p.Weekday(date) + " " + date.String()
	default:
		return p.Number(value, 0)
	}
}

// Optional is [Printer.Quantity] for a value that may be unknown, which gives "".
func (p Printer) Optional(unit domain.Unit, value domain.Opt) string {
	if known, ok := value.Get(); ok {
		return p.Quantity(unit, known)
	}
	return ""
}

// Number writes a number with the language's decimal mark.
func (p Printer) Number(value float64, decimals int) string {
	text := strconv.FormatFloat(domain.Round(value, decimals), 'f', decimals, 64)
	if p.InEnglish() {
		return text
	}
	return strings.Replace(text, ".", ",", 1)
}

// Distance writes metres as km or miles. Short distances stay in metres in
// both systems, as on a track.
func (p Printer) Distance(metres float64) string {
	if math.Abs(metres) < 999.5 {
		return p.Number(metres, 0) + " m"
	}
	decimals := 2
	if math.Abs(metres) >= 100_000 {
		decimals = 0
	}
	return p.converted(metres/1000, decimals, "km", metres/domain.MetresPerMile, "mi")
}

// Pace writes seconds per km as minutes per km or mile.
func (p Printer) Pace(secondsPerKm float64) string {
	if p.imperial() {
		return Clock(secondsPerKm*domain.MetresPerMile/1000) + "/mi"
	}
	return Clock(secondsPerKm) + "/km"
}

// SpeedFor writes a speed in m/s the way that the sport counts it: a pace on
// foot or in water, else a speed. A standstill gives "".
func (p Printer) SpeedFor(sport domain.Sport, metresPerSecond float64) string {
	switch {
	case !domain.Positive(metresPerSecond).Known():
		return ""
	case sport.OnFoot():
		return p.Pace(1000 / metresPerSecond)
	case sport == domain.Swim:
		return p.Quantity(domain.UnitSwimPace, 100/metresPerSecond)
	default:
		return p.Quantity(domain.UnitSpeed, metresPerSecond)
	}
}

// SplitM returns the length of a split in the athlete's units: a km or a mile.
func (p Printer) SplitM() float64 {
	if p.imperial() {
		return domain.MetresPerMile
	}
	return 1000
}

// Clock writes seconds as m:ss or h:mm:ss.
func Clock(seconds float64) string {
	total := int(math.Round(seconds))
	switch {
	case total < 0:
		return "-" + Clock(-seconds)
	case total < 3600:
		return fmt.Sprintf("%d:%02d", total/60, total%60)
	default:
		return fmt.Sprintf("%d:%02d:%02d", total/3600, total/60%60, total%60)
	}
}

// Duration writes seconds to the nearest minute, or second when short.
func Duration(seconds float64) string {
	minutes := int(math.Round(seconds / 60))
	switch {
	case math.Round(seconds) < 0:
		return "-" + Duration(-seconds)
	case seconds < 89.5 && math.Round(seconds) != 60:
		return fmt.Sprintf("%.0f s", math.Abs(seconds))
	case minutes < 60:
		return fmt.Sprintf("%d min", minutes)
	case minutes%60 == 0:
		return fmt.Sprintf("%d h", minutes/60)
	default:
		return fmt.Sprintf("%d h %02d min", minutes/60, minutes%60)
	}
}

func (p Printer) percentSign() string {
	if p.InEnglish() {
		return "%"
	}
	return "\u00a0%"
}

func (p Printer) imperial() bool { return p.Units == domain.Imperial }

func (p Printer) converted(metric float64, decimals int, metricUnit string, imperial float64, imperialUnit string) string {
	if p.imperial() {
		return p.Number(imperial, decimals) + " " + imperialUnit
	}
	return p.Number(metric, decimals) + " " + metricUnit
}

// SportMessage returns the id of the message that names a sport.
func SportMessage(sport domain.Sport) string {
	if sport == domain.OtherSport || sport == "" {
		return "sport.unnamed"
	}
	return "sport." + string(sport)
}

// List joins items as "a, b and c".
func (p Printer) List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return p.Say(domain.Say("list.and", domain.Text("first", strings.Join(items[:last], ", ")), domain.Text("last", items[last])))
}
