// Package chart describes a chart once and draws it. One layout gives both SVG
// and PNG; the description is also the JSON that the pages' script upgrades.
//
// Values are in the units that the reader sees. NaN is a gap.
package chart

import (
	"math"
	"strconv"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Chart is a drawing of one of five forms: Panels, Grid, Slices, Rows or Route.
type Chart struct {
	// Name is read out in place of the picture.
	Name   string `json:"name"`
	Locale Locale `json:"locale"`

	// Panels are stacked, and share X.
	X      Axis    `json:"x,omitzero"`
	Panels []Panel `json:"panels,omitempty"`
	// Moments ties X to the time within an activity, so that charts and map share a cursor.
	Moments *Moments `json:"moments,omitempty"`

	Grid   *Grid `json:"-"`
	Slices []Row `json:"-"` // a donut
	Rows   []Row `json:"-"` // labelled bars that lie down
	// Full is the amount that fills one of the Rows; the default is the largest.
	Full  float64 `json:"-"`
	Route *Route  `json:"route,omitempty"`
}

// Locale says how numbers and dates are written. The zero value is English.
type Locale struct {
	Language     string   `json:"language,omitempty"`
	Months       []string `json:"months,omitempty"`
	DecimalComma bool     `json:"decimal_comma,omitempty"`
}

// Scale says what an axis counts.
type Scale string

// The scales.
const (
	Number    Scale = ""
	Clock     Scale = "clock"       // seconds, as m:ss or h:mm:ss
	Duration  Scale = "duration"    // seconds, as minutes or hours
	TimeOfDay Scale = "time_of_day" // seconds from midnight, as hh:mm
	Date      Scale = "date"        // see [Day]
	Category  Scale = "category"    // an index of Labels
)

// Day places a date on a [Date] axis, which counts days from 1970.
func Day(date domain.Date) float64 { return float64(date.DaysSince(domain.NewDate(1970, 1, 1))) }

// Axis is one dimension.
type Axis struct {
	Scale Scale  `json:"scale,omitempty"`
	Title string `json:"title,omitempty"`
	Unit  string `json:"unit,omitempty"`
	// Decimals are those of a single value; ticks take as few as they need.
	Decimals int      `json:"decimals,omitempty"`
	Labels   []string `json:"labels,omitempty"`
	// Reversed puts low values at the top or the right, as for a pace.
	Reversed bool `json:"reversed,omitempty"`
	// Min and Max fix an end; values beyond are drawn on it. Step is set by [Chart.Settled].
	Min  domain.Opt `json:"min,omitzero"`
	Max  domain.Opt `json:"max,omitzero"`
	Step float64    `json:"step,omitempty"`
	// Holds are values that the axis reaches whatever the data.
	Holds []float64 `json:"-"`
	// LeastSpan keeps a trifling change from filling the picture.
	LeastSpan float64 `json:"-"`
}

// Panel is one plot.
type Panel struct {
	Y      Axis     `json:"y"`
	Series []Series `json:"series"`
	Bands  []Band   `json:"bands,omitempty"`
	Marks  []Mark   `json:"marks,omitempty"`
}

// Form is how a series is drawn.
type Form string

// The forms.
const (
	Line   Form = "line"
	Area   Form = "area" // filled down to the panel's floor
	Dots   Form = "dots"
	Range  Form = "range"  // filled between Low and High
	Bars   Form = "bars"   // stacked on the panel's earlier bars
	Blocks Form = "blocks" // rectangles From, To, Low, High; without Low they stand on the floor
)

// Series is one run of values. X rises, but for [Dots].
type Series struct {
	// Name is shown in the legend and on hover. A series without one is decoration.
	Name string `json:"name,omitempty"`
	Form Form   `json:"form"`
	Style
	// Unlisted keeps it from the legend, where the axis names it.
	Unlisted bool `json:"-"`
	// Quiet keeps it from what hovering tells.
	Quiet bool `json:"quiet,omitempty"`

	X    Values `json:"x,omitempty"`
	Y    Values `json:"y,omitempty"`
	From Values `json:"from,omitempty"`
	To   Values `json:"to,omitempty"`
	Low  Values `json:"low,omitempty"`
	High Values `json:"high,omitempty"`
	// Notes are shown on hover, one to a value.
	Notes []string `json:"notes,omitempty"`
	// Slot is the room of one of the [Bars] along X; the default is 1.
	Slot float64 `json:"-"`
}

// Add appends a point.
func (s *Series) Add(x, y float64) { s.X, s.Y = append(s.X, x), append(s.Y, y) }

// AddRange appends a point of a [Range].
func (s *Series) AddRange(x, low, high float64) {
	s.X, s.Low, s.High = append(s.X, x), append(s.Low, low), append(s.High, high)
}

// AddBlock appends one of the [Blocks]. A low of NaN is the floor.
func (s *Series) AddBlock(from, to, low, high float64, note string) {
	s.From, s.To, s.Low, s.High, s.Notes = append(s.From, from), append(s.To, to), append(s.Low, low), append(s.High, high), append(s.Notes, note)
}

// HasValues reports whether there is anything to draw.
func (s *Series) HasValues() bool { return s.Y.known() || s.High.known() }

// Style tells series apart, by more than colour.
type Style struct {
	Tone  Tone  `json:"tone"`
	Dash  Dash  `json:"dash,omitempty"`
	Hatch Hatch `json:"hatch,omitempty"`
	// Faint sets it back behind the others.
	Faint bool `json:"faint,omitempty"`
	// Hollow draws dots as rings.
	Hollow bool `json:"hollow,omitempty"`
	// Marked puts a dot on each value of a line.
	Marked bool `json:"marked,omitempty"`
}

// Tone names a colour, which the theme chooses.
type Tone string

// The tones.
const (
	Blue   Tone = "blue"
	Sky    Tone = "sky"
	Teal   Tone = "teal"
	Green  Tone = "green"
	Yellow Tone = "yellow"
	Orange Tone = "orange"
	Red    Tone = "red"
	Purple Tone = "purple"
	Brown  Tone = "brown"
	Grey   Tone = "grey"
	Ink    Tone = "ink"
	Paper  Tone = "paper"

	muted Tone = "muted"
	rule  Tone = "rule"
)

// Dash is the pattern of a line.
type Dash int

// The dashes.
const (
	Solid Dash = iota
	Dashed
	Dotted
)

// Hatch is the pattern of a fill.
type Hatch int

// The hatches.
const (
	Plain Hatch = iota
	Rising
	Stippled
	Falling
)

// Distinct returns the nth of a run of styles that differ in colour and in pattern.
func Distinct(n int) Style {
	tones := [...]Tone{Blue, Orange, Teal, Purple, Yellow, Red, Grey, Green, Brown}
	return Style{Tone: tones[n%len(tones)], Dash: Dash(n % 3), Hatch: Hatch(n % 4)}
}

// Band shades a range of Y. An unknown end is open, and equal ends give a rule.
type Band struct {
	Low   domain.Opt `json:"low,omitzero"`
	High  domain.Opt `json:"high,omitzero"`
	Tone  Tone       `json:"tone"`
	Label string     `json:"label,omitempty"`
}

// Mark is an upright rule.
type Mark struct {
	X     float64 `json:"x"`
	Label string  `json:"label,omitempty"`
}

// Moments are the seconds from an activity's start at some rising values of X.
type Moments struct {
	X   Values `json:"x"`
	AtS Values `json:"at_s"`
}

// Row is a labelled amount.
type Row struct {
	Label string
	Value float64
	// Text is the amount in words.
	Text string
	Style
}

// Grid is a heatmap, in which more is darker.
type Grid struct {
	// Columns and Rows are labels; most may be empty.
	Columns, Rows []string
	Cells         []Cell
	Tone          Tone
	// Levels name the shades, from the lightest.
	Levels []string
}

// Cell is one square of a [Grid]. Level counts from 1; 0 is a blank.
type Cell struct {
	Column, Row, Level int
	Note               string
}

// Route is a track whose stretches fall into classes.
type Route struct {
	Lat Values `json:"lat"`
	Lon Values `json:"lon"`
	AtS Values `json:"at_s"`
	// Class is, for the stretch that ends on each point, an index of Classes. -1 is unknown.
	Class   []int   `json:"class"`
	Classes []Class `json:"classes"`
	// Posts are labelled points, such as the start and every fifth kilometre.
	Posts []Post `json:"posts,omitempty"`
}

// Class is one kind of stretch. Width keeps it apart from the others without colour.
type Class struct {
	Name string `json:"name"`
	Style
	Width float64 `json:"width"`
}

// Post labels a point of a route.
type Post struct {
	Index int    `json:"index"`
	Label string `json:"label"`
}

// IsEmpty reports whether there is nothing to draw.
func (c *Chart) IsEmpty() bool {
	for _, panel := range c.Panels {
		for i := range panel.Series {
			if panel.Series[i].HasValues() {
				return false
			}
		}
	}
	return c.Grid == nil && len(c.Slices) == 0 && len(c.Rows) == 0 && (c.Route == nil || !c.Route.Lat.known())
}

// Values are numbers with NaN for gaps, which JSON writes as null.
type Values []float64

// Gap is a missing value.
func Gap() float64 { return math.NaN() }

func isGap(value float64) bool { return math.IsNaN(value) || math.IsInf(value, 0) }

func (v Values) known() bool {
	for _, value := range v {
		if !isGap(value) {
			return true
		}
	}
	return false
}

// MarshalJSON keeps eight digits, which places a point of a route within a metre.
func (v Values) MarshalJSON() ([]byte, error) {
	out := []byte{'['}
	for i, value := range v {
		if i > 0 {
			out = append(out, ',')
		}
		if isGap(value) {
			out = append(out, "null"...)
		} else {
			out = strconv.AppendFloat(out, value, 'g', 8, 64)
		}
	}
	return append(out, ']'), nil
}
