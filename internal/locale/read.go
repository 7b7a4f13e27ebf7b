package locale

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// The readers below take a quantity as people type it, with its unit and a
// decimal point or comma. They refuse a bare number: its unit would be a guess.

var (
	numberWithUnit = regexp.MustCompile(`^(-?\d+(?:[.,]\d+)?) ?([^\d].*)$`)
	thousands      = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	clockTime      = regexp.MustCompile(`^(?:(\d+):)?(\d+)[:']([0-5]\d(?:[.,]\d+)?)"?$`)
	durationPart   = regexp.MustCompile(`^(\d+(?:[.,]\d+)?) ?([a-z]+|'|"|$) ?`)
	paceParts      = regexp.MustCompile(`^(.+?) ?(?:/|per ) ?(.+)$`)
)

var metresPer = spellings(map[string]float64{
	"m meter meters metre metres":                        1,
	"k km kms kilometer kilometers kilometre kilometres": 1000,
	"mi mile miles":     domain.MetresPerMile,
	"yd yds yard yards": domain.MetresPerYard,
	"ft foot feet":      domain.MetresPerFoot,
})

var secondsPer = spellings(map[string]float64{
	`s sec secs second seconds "`:  1,
	"min mins mn minute minutes '": 60,
	"h hr hrs hour hours std":      3600,
})

var kilogramsPer = spellings(map[string]float64{
	"kg kgs kilo kilos kilogram kilograms": 1,
	"lb lbs pound pounds":                  domain.KilogramsPerPound,
})

var namedDistances = map[string]float64{
	"marathon": 42195, "maratón": 42195, "maraton": 42195,
	"half": 21097.5, "half marathon": 21097.5, "half-marathon": 21097.5, "semi": 21097.5,
	"semi-marathon": 21097.5, "halbmarathon": 21097.5, "media maratón": 21097.5, "media maraton": 21097.5,
	"mile": domain.MetresPerMile,
}

// ParseDistance reads "10 km", "13.1 mi", "800 m" or "marathon" as metres.
func ParseDistance(text string) (float64, error) {
	if metres, ok := namedDistances[tidy(text)]; ok {
		return metres, nil
	}
	if metres, ok := scaled(text, metresPer); ok && metres >= 0 {
		return metres, nil
	}
	return 0, unreadable(text, "a distance", `"10 km", "13.1 mi", "800 m" or "marathon"`)
}

// ParseHeight reads a climb or an altitude, "1200 m" or "4000 ft", as metres.
func ParseHeight(text string) (float64, error) {
	if metres, ok := scaled(text, metresPer); ok && metres >= 0 {
		return metres, nil
	}
	return 0, unreadable(text, "a height", `"1200 m" or "4000 ft"`)
}

// ParseDuration reads "1:45:00", "40:00", "90 min", "1h30" or "2400 s" as seconds.
func ParseDuration(text string) (float64, error) {
	if seconds, ok := readDuration(tidy(text)); ok {
		return seconds, nil
	}
	return 0, unreadable(text, "a duration", `"1:45:00", "40:00", "90 min" or "2400 s"`)
}

// ParsePace reads "4:30/km", "7:15 min/mi", "1:35/100 m" or "14 km/h" as m/s.
func ParsePace(text string) (float64, error) {
	perSecond := map[string]float64{"km/h": 1 / 3.6, "kmh": 1 / 3.6, "kph": 1 / 3.6, "mph": domain.MetresPerMile / 3600, "m/s": 1}
	if speed, ok := scaled(text, perSecond); ok && speed > 0 {
		return speed, nil
	}
	if parts := paceParts.FindStringSubmatch(tidy(text)); parts != nil {
		seconds, okTime := readDuration(parts[1])
		if !okTime {
			seconds, okTime = readClock(strings.TrimSpace(strings.TrimSuffix(parts[1], "min")))
		}
		metres, okDistance := metresPer[parts[2]]
		if !okDistance {
			metres, okDistance = scaled(parts[2], metresPer)
		}
		if okTime && okDistance && seconds > 0 && metres > 0 {
			return metres / seconds, nil
		}
	}
	return 0, unreadable(text, "a pace", `"4:30/km", "7:15/mi" or "1:35/100 m"`)
}

// ParseWeight reads "70 kg" or "154 lb" as kilograms.
func ParseWeight(text string) (float64, error) {
	if kilograms, ok := scaled(text, kilogramsPer); ok && kilograms >= 0 {
		return kilograms, nil
	}
	return 0, unreadable(text, "a weight", `"70 kg" or "154 lb"`)
}

// ParseTemperature reads "28 C" or "82 °F" as degrees Celsius.
func ParseTemperature(text string) (float64, error) {
	plain := strings.ReplaceAll(text, "°", " ")
	if celsius, ok := scaled(plain, map[string]float64{"c": 1, "celsius": 1}); ok {
		return celsius, nil
	}
	if fahrenheit, ok := scaled(plain, map[string]float64{"f": 1, "fahrenheit": 1}); ok {
		return (fahrenheit - 32) / 1.8, nil
	}
	return 0, unreadable(text, "a temperature", `"28 C" or "82 F"`)
}

func readClock(text string) (float64, bool) {
	parts := clockTime.FindStringSubmatch(text)
	if parts == nil || (parts[1] != "" && decimal(parts[2]) > 59) {
		return 0, false
	}
	return decimal(parts[1])*3600 + decimal(parts[2])*60 + decimal(parts[3]), true
}

// readDuration adds up parts in falling units. After hours, "m" or no unit
// means minutes; alone, "m" is metres and is refused.
func readDuration(text string) (float64, bool) {
	if seconds, ok := readClock(text); ok {
		return seconds, true
	}
	var total, lastUnit float64
	for text != "" {
		part := durationPart.FindStringSubmatch(text)
		if part == nil {
			return 0, false
		}
		unit := secondsPer[part[2]]
		if part[2] == "" || (part[2] == "m" && lastUnit == 3600) {
			unit = lastUnit / 60
		}
		if unit < 1 || (lastUnit > 0 && unit >= lastUnit) {
			return 0, false
		}
		total, lastUnit, text = total+decimal(part[1])*unit, unit, text[len(part[0]):]
	}
	return total, lastUnit > 0
}

// scaled reads a number and one of the units. "5,000" is five thousand of a
// unit as small as a metre, and five of a larger one.
func scaled(text string, units map[string]float64) (float64, bool) {
	parts := numberWithUnit.FindStringSubmatch(tidy(text))
	if parts == nil {
		return 0, false
	}
	factor, ok := units[parts[2]]
	if metres, isLength := metresPer[parts[2]]; isLength && metres <= 1 && thousands.MatchString(parts[1]) {
		parts[1] = strings.NewReplacer(",", "", ".", "").Replace(parts[1])
	}
	return decimal(parts[1]) * factor, ok
}

// decimal reads digits that a pattern above has matched; none gives 0.
func decimal(digits string) float64 {
	value, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil {
		return 0
	}
	return value
}

var straightQuotes = strings.NewReplacer("’", "'", "′", "'", "”", `"`, "″", `"`, "''", `"`, "−", "-")

func tidy(text string) string {
	return straightQuotes.Replace(strings.ToLower(strings.Join(strings.Fields(text), " ")))
}

func spellings(groups map[string]float64) map[string]float64 {
	units := map[string]float64{}
	for group, factor := range groups {
		for name := range strings.FieldsSeq(group) {
			units[name] = factor
		}
	}
	return units
}

func unreadable(text, what, examples string) error {
	return domain.Errorf(domain.Invalid, "%q is not %s. Write it with its unit, such as %s.", text, what, examples)
}
