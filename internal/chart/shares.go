package chart

import (
	"math"
	"slices"
)

// rows draws a bar for each amount. Where the labels would leave the bars no
// room, each bar goes under its label.
func (s *scene) rows(rows []Row, most float64) {
	const gap, thickness = 10, 12
	var labelRoom, textRoom float64
	for _, row := range rows {
		labelRoom, textRoom, most = max(labelRoom, textWidth(row.Label)), max(textRoom, textWidth(row.Text)), max(most, row.Value)
	}
	under := labelRoom+textRoom+2*gap > s.width*0.62
	for _, row := range rows {
		y, left, right := s.height+12, labelRoom+gap, s.width-textRoom-gap
		text := shortened(row.Text, s.width*0.62)
		s.write(0, y, shortened(row.Label, s.width-textWidth(text)-gap), atStart, Ink)
		s.write(s.width, y, text, atEnd, muted)
		half := thickness / 2.0
		if s.height += 26; under {
			y, left, right, half, s.height = y+14, 0, s.width, 4, s.height+10
		}
		s.fill(Style{Tone: rule}, 0.6, rectangle(left, y-half, right, y+half))
		if row.Value > 0 {
			s.fill(row.Style, 0.9, rectangle(left, y-half, left+max((right-left)*row.Value/most, 1), y+half))
		}
	}
}

// donut draws the shares of a whole, with their names beside it.
func (s *scene) donut(parts []Row) {
	const swatch, secondLine = 18, 15
	radius := min(s.width/5.5, 80)
	left := 2*radius + 20
	right := min(s.width, left+320)
	var total, under float64 // where a name would be cut, each amount goes under its name
	for _, part := range parts {
		if total += part.Value; textWidth(part.Label+" "+part.Text) > right-left-swatch {
			under = secondLine
		}
	}
	s.height = max(2*radius, float64(len(parts))*(24+under)) + 8
	centre, from := point{radius + 2, s.height / 2}, 0.0
	y := (s.height - float64(len(parts)-1)*(24+under) - under) / 2
	for _, part := range parts {
		if to := from + part.Value/total; to > from {
			inner := arc(centre, radius*0.6, from, to)
			slices.Reverse(inner)
			s.add(shape{paths: [][]point{append(arc(centre, radius, from, to), inner...)}, tone: part.Tone, hatch: part.Hatch, opacity: 0.9, note: part.Label + ": " + part.Text})
			from = to
		}
		s.fill(part.Style, 0.9, rectangle(left, y-6, left+12, y+6))
		s.write(left+swatch, y, shortened(part.Label, right-left-swatch), atStart, Ink)
		if under > 0 {
			s.write(left+swatch, y+under, part.Text, atStart, muted)
		} else {
			s.write(right, y, part.Text, atEnd, muted)
		}
		y += 24 + under
	}
}

// grid draws a heatmap, in several strips where one would make its cells too small.
func (s *scene) grid(g *Grid) {
	const leastCell, mostCell = 8.5, 20
	left := widest(g.Rows) + tickGap
	strips := math.Ceil(float64(len(g.Columns)) * leastCell / (s.width - left))
	perStrip := max(int(math.Ceil(float64(len(g.Columns))/max(strips, 1))), 1)
	wide := (s.width - left) / float64(perStrip)
	tall := min(max(wide, 11), mostCell, max(240/float64(len(g.Rows)), 8))
	stripHeight := lineHeight + tall*float64(len(g.Rows)) + 8
	corner := func(column, row int) point {
		return point{left + wide*float64(column%perStrip), stripHeight*float64(column/perStrip) + lineHeight + tall*float64(row)}
	}
	var edge float64
	for column, text := range g.Columns {
		at := corner(column, 0)
		if column%perStrip == 0 {
			edge, s.height = 0, s.height+stripHeight
			for row, name := range g.Rows {
				if name != "" {
					s.write(left-tickGap, corner(column, row).y+tall/2, name, atEnd, muted)
				}
			}
		}
		if text != "" && at.x >= edge && at.x+textWidth(text) <= s.width {
			s.write(at.x, at.y-10, text, atStart, muted)
			edge = at.x + textWidth(text) + 4
		}
	}
	for _, cell := range g.Cells {
		at, drawn := corner(cell.Column, cell.Row), g.shade(cell.Level)
		drawn.paths, drawn.note = [][]point{rectangle(at.x, at.y, at.x+wide-1.5, at.y+tall-1.5)}, cell.Note
		s.add(drawn)
	}
}

func (g *Grid) shade(level int) shape {
	if level <= 0 {
		return shape{tone: rule, opacity: 0.5}
	}
	return shape{tone: g.Tone, opacity: min(0.08+0.92*float64(level)/float64(max(len(g.Levels), 1)), 1)}
}
