package chart

import (
	"fmt"
	"hash/fnv"
	"html"
	"math"
	"strconv"
	"strings"
)

// hatchCell is the side of a hatch's repeating square.
const hatchCell = 6

// SVG draws the chart at a width in CSS pixels, without its legend. Colours
// are left to a style sheet: each element has the class "tone-NAME" and paints
// with currentColor. Cells and slices tell their value on hover.
func (c Chart) SVG(width int) string {
	return c.layout(float64(width)).svg(c.Name)
}

// svg writes a scene. One without a name is decoration.
func (s *scene) svg(name string) string {
	var b strings.Builder
	role := `aria-hidden="true"`
	if name != "" {
		role = `role="img" aria-label="` + html.EscapeString(printable(name)) + `"`
	}
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]g %[2]g" width="%[1]g" height="%[2]g" %[3]s font-size="%[4]d" fill="currentColor" stroke-linecap="round" stroke-linejoin="round">`,
		s.width, s.height, role, textSize)
	// A pattern within a hidden drawing paints nothing, so each drawing has its own.
	id := fnv.New32a()
	_, _ = fmt.Fprint(id, name, s.width, s.labels)
	defined := map[Hatch]bool{}
	for _, drawn := range s.shapes {
		path := drawn.pathData()
		fmt.Fprintf(&b, `<path class="tone-%s" d="%s"%s`, drawn.tone, path, drawn.paint())
		if drawn.note != "" {
			fmt.Fprintf(&b, `><title>%s</title></path>`, html.EscapeString(printable(drawn.note)))
		} else {
			b.WriteString("/>")
		}
		if drawn.hatch == Plain || drawn.width > 0 {
			continue
		}
		if !defined[drawn.hatch] {
			defined[drawn.hatch] = true
			fmt.Fprintf(&b, `<pattern id="h%x-%d" width="%[3]d" height="%[3]d" patternUnits="userSpaceOnUse">%s</pattern>`, id.Sum32(), drawn.hatch, hatchCell, hatchTiles[drawn.hatch])
		}
		fmt.Fprintf(&b, `<path d="%s" fill="url(#h%x-%d)" pointer-events="none"/>`, path, id.Sum32(), drawn.hatch)
	}
	for _, l := range s.labels {
		l.writeSVG(&b)
	}
	return b.String() + "</svg>"
}

var hatchTiles = [...]string{
	Rising:   `<path class="tone-paper" d="M-1 1l2-2M0 6l6-6M5 7l2-2" stroke="currentColor" opacity=".45"/>`,
	Stippled: `<circle class="tone-paper" cx="3" cy="3" r="1" fill="currentColor" opacity=".6"/>`,
	Falling:  `<path class="tone-paper" d="M-1 5l2 2M0 0l6 6M5-1l2 2" stroke="currentColor" opacity=".45"/>`,
}

func (s shape) paint() (attributes string) {
	if s.opacity < 1 {
		attributes = fmt.Sprintf(` opacity="%.2f"`, s.opacity)
	}
	if s.width == 0 {
		return attributes
	}
	if on, off := s.dash.dashes(s.width); s.dash != Solid {
		attributes += fmt.Sprintf(` stroke-dasharray="%g %.1f"`, on, off)
	}
	return attributes + fmt.Sprintf(` fill="none" stroke="currentColor" stroke-width="%g"`, s.width)
}

// pathData writes steps of a tenth of a pixel, which are shorter than places.
func (s shape) pathData() []byte {
	var data []byte
	for _, path := range s.paths {
		var x, y float64
		for i, p := range path {
			data = append(data, "Ml "[min(i, 2)])
			nextX, nextY := math.Round(p.x*10), math.Round(p.y*10)
			data = strconv.AppendFloat(data, (nextX-x)/10, 'f', -1, 64)
			data = strconv.AppendFloat(append(data, ' '), (nextY-y)/10, 'f', -1, 64)
			x, y = nextX, nextY
		}
		if len(path) == 1 || s.width == 0 {
			data = append(data, 'z')
		}
	}
	return data
}

func (l label) writeSVG(b *strings.Builder) {
	fmt.Fprintf(b, `<text class="tone-%s`, l.tone)
	if l.halo {
		b.WriteString(" halo")
	}
	fmt.Fprintf(b, `" x="%.1f" y="%.1f"`, l.x, l.baseline())
	switch l.anchor {
	case atMiddle:
		b.WriteString(` text-anchor="middle"`)
	case atEnd:
		b.WriteString(` text-anchor="end"`)
	default:
	}
	if l.size != textSize {
		fmt.Fprintf(b, ` font-size="%g"`, l.size)
	}
	fmt.Fprintf(b, `>%s</text>`, html.EscapeString(l.text))
}

func (l label) baseline() float64 { return l.y + 0.35*l.size }
