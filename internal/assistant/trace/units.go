package trace

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pacer-coach/pacer/internal/domain"
)

// dimension is what a quantity measures. Only quantities of one dimension can match.
type dimension int

const (
	bare        dimension = iota
	length                // m
	duration              // s
	pace                  // s/m
	speed                 // m/s
	heartRate             // bpm
	power                 // W
	mass                  // kg
	volume                // ml
	energy                // kcal
	temperature           // °C
	percent
)

// unit is a scale and an offset to the dimension's own unit.
type unit struct {
	dimension     dimension
	scale, offset float64
}

const (
	minute = 60
	hour   = 3600
	km     = 1000
	mile   = domain.MetresPerMile
)

// Spellings in English, French, German and Spanish, parted by bars.
const (
	kmWords     = "km|kms|kilometre|kilometres|kilometer|kilometers|kilometern|kilomètre|kilomètres|kilómetro|kilómetros"
	mileWords   = "mi|mile|miles|meile|meilen|milla|millas"
	hourWords   = "h|hr|hrs|hour|hours|heure|heures|std|stunde|stunden|hora|horas"
	minuteWords = "min|mins|mn|minute|minutes|minuten|minuto|minutos"
	secondWords = "s|sec|secs|second|seconds|seconde|secondes|sek|sekunde|sekunden|seg|segundo|segundos"
)

var units = sync.OnceValue(func() map[string]unit {
	bySpelling := map[string]unit{}
	for spellings, u := range map[string]unit{
		kmWords + "|k": {length, km, 0},
		mileWords:      {length, mile, 0},
		"m|metre|metres|meter|meters|metern|mètre|mètres|metro|metros|höhenmeter": {length, 1, 0},
		"cm": {length, 0.01, 0}, "mm": {length, 0.001, 0},
		"ft|foot|feet|pieds|fuß|pies": {length, domain.MetresPerFoot, 0},
		"yd|yard|yards":               {length, domain.MetresPerYard, 0},

		hourWords: {duration, hour, 0}, minuteWords: {duration, minute, 0}, secondWords: {duration, 1, 0},
		"ms|milliseconds": {duration, 0.001, 0},

		"km/h|kmh|kph": {speed, km / 3600.0, 0}, "mph": {speed, mile / hour, 0}, "m/s": {speed, 1, 0},

		"bpm|lpm|ppm|beats|battements|schläge|pulsaciones": {heartRate, 1, 0},
		"w|watt|watts|vatios":                              {power, 1, 0},

		"kg|kilo|kilos|kilograms": {mass, 1, 0}, "g|gram|grams|grammes|gramm|gramos": {mass, 1e-3, 0}, "mg": {mass, 1e-6, 0},
		"lb|lbs|pound|pounds|livres|pfund|libras": {mass, domain.KilogramsPerPound, 0},

		"ml": {volume, 1, 0}, "l|litre|litres|liter|liters|litro|litros": {volume, 1000, 0},
		"kcal|calories|kalorien|calorías": {energy, 1, 0},

		"°c|° c|c": {temperature, 1, 0}, "°f|° f|f": {temperature, 1 / 1.8, -32 / 1.8},

		"%|percent|per cent|pour cent|prozent|por ciento": {percent, 1, 0},
	} {
		for spelling := range strings.SplitSeq(spellings, "|") {
			bySpelling[spelling] = u
		}
	}
	return bySpelling
})

// anyUnit is a pattern for every spelling, the longest first.
func anyUnit() string {
	spellings := slices.SortedFunc(maps.Keys(units()), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for i, spelling := range spellings {
		spellings[i] = regexp.QuoteMeta(spelling)
	}
	return strings.Join(spellings, "|")
}

// unitOfField reads the unit that a reply puts in a number's name, such as distance_m.
func unitOfField(name string) (u unit, known bool) {
	words := strings.Split(strings.TrimSuffix(strings.ToLower(name), "_per_h"), "_")
	switch last := words[len(words)-1]; {
	case strings.HasSuffix(name, "s_per_km"), name == "pace":
		return unit{pace, 1.0 / km, 0}, true
	case last == "pct":
		return units()["%"], true
	case name == "power":
		return units()["w"], true
	case last == "hr":
		return units()["bpm"], true
	default:
		u, known = units()[last]
		return u, known
	}
}
