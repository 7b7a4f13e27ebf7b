package domain

import "slices"

// Finding is something to tell the athlete, as data. Package locale turns it
// into words in their language and units; Code is the id of the message there.
type Finding struct {
	Code string `json:"code"`
	Args []Arg  `json:"args,omitempty"`
}

// Say builds a finding.
func Say(code string, args ...Arg) Finding { return Finding{Code: code, Args: args} }

// IsZero reports whether there is nothing to say.
func (f Finding) IsZero() bool { return f.Code == "" }

// Also appends a finding to a list that does not yet say the same. A zero one is left out.
func Also(findings []Finding, f Finding) []Finding {
	if f.IsZero() || slices.ContainsFunc(findings, func(other Finding) bool { return other.Code == f.Code && slices.Equal(other.Args, f.Args) }) {
		return findings
	}
	return append(findings, f)
}

// Arg is a named value within a finding.
type Arg struct {
	Name   string  `json:"name"`
	Unit   Unit    `json:"unit"`
	Number float64 `json:"number,omitempty"`
	Text   string  `json:"text,omitempty"`
}

// Unit says what an [Arg] holds and so how it is written.
type Unit string

// The units: what the number is, then an example of its text.
const (
	UnitCount       Unit = "count"       // "12"; an Arg named "count" also picks the plural form
	UnitDecimal     Unit = "decimal"     // "1.3"
	UnitRatio       Unit = "ratio"       // "1.27"
	UnitPercent     Unit = "percent"     // 0 to 100: "4.8%", "35%"
	UnitDistance    Unit = "distance"    // m: "10.02 km", "6.23 mi", "800 m"
	UnitElevation   Unit = "elevation"   // m: "230 m", "755 ft"
	UnitClock       Unit = "clock"       // s: "40:00", "1:45:00"
	UnitDuration    Unit = "duration"    // s: "45 s", "50 min", "7 h 20 min"
	UnitPace        Unit = "pace"        // s/km: "5:00/km", "8:03/mi"
	UnitPaceGap     Unit = "pace_gap"    // s/km: "12 s/km", "19 s/mi"
	UnitSwimPace    Unit = "swim_pace"   // s/100 m: "1:35/100 m", "1:27/100 yd"
	UnitSpeed       Unit = "speed"       // m/s: "12.0 km/h", "7.5 mph"
	UnitHeartRate   Unit = "heart_rate"  // "145 bpm"
	UnitPower       Unit = "power"       // "250 W"
	UnitMillis      Unit = "millis"      // "62 ms"
	UnitWeight      Unit = "weight"      // kg: "70.0 kg", "154.3 lb"
	UnitTemperature Unit = "temperature" // °C: "28 °C", "82 °F"
	UnitDrink       Unit = "drink"       // ml: "400 ml", "14 fl oz"
	UnitRain        Unit = "rain"        // mm: "2.5 mm", "0.10 in"
	UnitDate        Unit = "date"        // a Date: "Fri 2026-02-20"
	UnitText        Unit = "text"        // written as it is
	UnitError       Unit = "error"       // Text is the English message of an [Error]
	UnitMessage     Unit = "message"     // Text is the id of another message
)

// Num builds a numeric argument.
func Num(name string, unit Unit, value float64) Arg {
	return Arg{Name: name, Unit: unit, Number: value}
}

// Count builds a whole-number argument.
func Count(name string, n int) Arg { return Num(name, UnitCount, float64(n)) }

// OnDate builds a date argument.
func OnDate(name string, date Date) Arg { return Num(name, UnitDate, float64(date)) }

// Text builds an argument that is not translated.
func Text(name, text string) Arg { return Arg{Name: name, Unit: UnitText, Text: text} }

// ErrorText builds an argument from the message of an [Error].
func ErrorText(name, message string) Arg { return Arg{Name: name, Unit: UnitError, Text: message} }

// Word builds an argument that is itself a message, such as a sport's name.
func Word(name, messageID string) Arg { return Arg{Name: name, Unit: UnitMessage, Text: messageID} }
