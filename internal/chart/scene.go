package chart

import (
	"math"
	"strings"
	"unicode"
)

// Sizes, in CSS pixels.
const (
	textSize   = 12
	lineHeight = 18
)

// scene is a laid-out chart: all that SVG and PNG have to paint. Labels lie over shapes.
type scene struct {
	width, height float64
	shapes        []shape
	labels        []label
}

type point struct{ x, y float64 }

// shape is some paths, stroked when it has a width and otherwise filled. A
// stroked path of one point is a dot.
type shape struct {
	paths   [][]point
	tone    Tone
	opacity float64
	width   float64
	dash    Dash
	hatch   Hatch
	note    string
}

type anchor float64

// The share of a label's width that lies left of its place.
const (
	atStart  anchor = 0
	atMiddle anchor = 0.5
	atEnd    anchor = 1
)

// label is a line of text, whose place is level with the middle of its letters.
type label struct {
	point
	text   string
	anchor anchor
	tone   Tone
	size   float64
	bold   bool
	// halo keeps it legible over a drawing.
	halo bool
}

func (s *scene) add(drawn shape) {
	if len(drawn.paths) > 0 {
		s.shapes = append(s.shapes, drawn)
	}
}

func (s *scene) stroke(tone Tone, width float64, dash Dash, paths ...[]point) {
	s.add(shape{paths: paths, tone: tone, opacity: 1, width: width, dash: dash})
}

func (s *scene) fill(style Style, opacity float64, paths ...[]point) {
	s.add(shape{paths: paths, tone: style.Tone, opacity: opacity, hatch: style.Hatch})
}

// write adds a label and returns it to be adjusted.
func (s *scene) write(x, y float64, text string, at anchor, tone Tone) *label {
	s.labels = append(s.labels, label{point: point{x, y}, text: printable(text), anchor: at, tone: tone, size: textSize})
	return &s.labels[len(s.labels)-1]
}

// place copies another scene into this one.
func (s *scene) place(other *scene, x, y float64) {
	for _, drawn := range other.shapes {
		paths := make([][]point, len(drawn.paths))
		for i, path := range drawn.paths {
			for _, p := range path {
				paths[i] = append(paths[i], point{p.x + x, p.y + y})
			}
		}
		drawn.paths = paths
		s.add(drawn)
	}
	for _, l := range other.labels {
		l.x, l.y = l.x+x, l.y+y
		s.labels = append(s.labels, l)
	}
}

func rectangle(x0, y0, x1, y1 float64) []point {
	x0, x1, y0, y1 = min(x0, x1), max(x0, x1), min(y0, y1), max(y0, y1)
	return []point{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}
}

// arc runs clockwise between two shares of a turn, from the top.
func arc(centre point, radius, from, to float64) []point {
	steps := int(max(math.Abs(to-from)*max(12, radius*1.2), 1)) + 1
	points := make([]point, steps+1)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * (from + (to-from)*float64(i)/float64(steps)))
		points[i] = point{centre.x + radius*sin, centre.y - radius*cos}
	}
	return points
}

// dashes returns the lengths of a dash and of the space after it, for a stroke with round ends.
func (d Dash) dashes(width float64) (on, off float64) {
	if d == Dotted {
		return 0.1, 2*width + 1
	}
	return 5, 3 + width
}

// textWidth estimates a label's width, generously: the page's font is not known here.
func textWidth(text string) (width float64) {
	for _, r := range text {
		switch {
		case strings.ContainsRune(" .,:;'’()/|ijlftrI", r):
			width += 0.36
		case r >= 0x2E80:
			width++
		case unicode.IsUpper(r) || strings.ContainsRune("mw%", r):
			width += 0.82
		default:
			width += 0.62
		}
	}
	return width * textSize
}

func widest(texts []string) (width float64) {
	for _, text := range texts {
		width = max(width, textWidth(text))
	}
	return width
}

// shortened cuts a text to a width.
func shortened(text string, width float64) string {
	if textWidth(text) <= width+0.01 {
		return text
	}
	used := textWidth("…")
	for i, r := range text {
		if used += textWidth(string(r)); used > width {
			return strings.TrimSpace(text[:i]) + "…"
		}
	}
	return text
}

// wrapped breaks a text into lines of a width.
func wrapped(text string, width float64) (lines []string) {
	for _, word := range strings.Fields(text) {
		if last := len(lines) - 1; last >= 0 && textWidth(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, shortened(word, width))
		}
	}
	return lines
}

// printable replaces what XML cannot hold.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, text)
}

// layout draws a chart at a width, and takes the height that it needs.
func (c Chart) layout(width float64) *scene {
	s := &scene{width: width}
	switch c = c.Settled(); {
	case len(c.Panels) > 0:
		s.plot(&c)
	case c.Grid != nil:
		s.grid(c.Grid)
	case len(c.Slices) > 0:
		s.donut(c.Slices)
	case len(c.Rows) > 0:
		s.rows(c.Rows, c.Full)
	case c.Route != nil:
		s.route(c.Route)
	}
	s.height = math.Ceil(s.height)
	return s
}
