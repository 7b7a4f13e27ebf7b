package chart

import (
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// colour returns a tone in the light theme.
func (t Tone) colour(opacity float64) color.NRGBA {
	rgb := map[Tone]uint32{
		Blue: 0x2F6FDE, Sky: 0x5FB0E6, Teal: 0x0F9488, Green: 0x3C9A4E, Yellow: 0xD9A514, Orange: 0xE5731F, Red: 0xD43F4F,
		Purple: 0x8459D1, Brown: 0x96683F, Grey: 0x8A94A3, Ink: 0x1C2430, muted: 0x5B6675, rule: 0xE1E5EB, Paper: 0xFFFFFF,
	}[t]
	return color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), uint8(255 * opacity)}
}

// fonts are parsed on first use, which keeps them out of every start.
var fonts = sync.OnceValues(func() (map[bool]*opentype.Font, error) {
	regular, regularErr := opentype.Parse(goregular.TTF)
	bold, boldErr := opentype.Parse(gobold.TTF)
	return map[bool]*opentype.Font{false: regular, true: bold}, errors.Join(regularErr, boldErr)
})

// paint rasterises a scene at so many pixels to one of CSS.
func (s *scene) paint(zoom float64) (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rect(0, 0, int(s.width*zoom), int(s.height*zoom)))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	var raster vector.Rasterizer
	for _, drawn := range s.shapes {
		outlines := drawn.paths
		if drawn.width > 0 {
			outlines = drawn.outlines()
		}
		mask := cover(&raster, outlines, zoom, picture.Rect)
		draw.DrawMask(picture, mask.Rect, image.NewUniform(drawn.tone.colour(drawn.opacity)), image.Point{}, mask, mask.Rect.Min, draw.Over)
		if drawn.hatch != Plain && drawn.width == 0 {
			drawn.hatch.keep(mask, int(hatchCell*zoom))
			draw.DrawMask(picture, mask.Rect, image.NewUniform(Paper.colour(0.5)), image.Point{}, mask, mask.Rect.Min, draw.Over)
		}
	}
	return picture, s.paintLabels(picture, zoom)
}

// cover returns how much of each pixel lies within some outlines.
func cover(raster *vector.Rasterizer, outlines [][]point, zoom float64, within image.Rectangle) *image.Alpha {
	var across, down extent
	for _, outline := range outlines {
		for _, p := range outline {
			across.add([]float64{p.x * zoom})
			down.add([]float64{p.y * zoom})
		}
	}
	box := image.Rect(int(across.low)-1, int(down.low)-1, int(across.high)+2, int(down.high)+2).Intersect(within)
	mask := image.NewAlpha(box)
	if box.Empty() {
		return mask
	}
	raster.Reset(box.Dx(), box.Dy())
	raster.DrawOp = draw.Src
	for _, outline := range outlines {
		for i, p := range outline {
			x, y := float32(p.x*zoom)-float32(box.Min.X), float32(p.y*zoom)-float32(box.Min.Y)
			if i == 0 {
				raster.MoveTo(x, y)
			} else {
				raster.LineTo(x, y)
			}
		}
		raster.ClosePath()
	}
	raster.Draw(mask, box, image.Opaque, image.Point{})
	return mask
}

// keep clears all of a mask but the hatch's pattern.
func (h Hatch) keep(mask *image.Alpha, cell int) {
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			column, row := x%cell, y%cell
			if on := (h == Rising && (column+row)%cell < 2) || (h == Falling && (column-row+cell)%cell < 2) || (h == Stippled && column < 3 && row < 3); !on {
				mask.Pix[mask.PixOffset(x, y)] = 0
			}
		}
	}
}

// outlines turns strokes into a disc on each point and a box on each segment.
// All run clockwise, so that they add up where they overlap.
func (s shape) outlines() (outlines [][]point) {
	radius := s.width / 2
	for _, path := range s.dashed() {
		for i, p := range path {
			if s.width > 1 || s.dash == Dotted {
				outlines = append(outlines, arc(p, radius, 0, 1))
			}
			if i == 0 || path[i-1] == p {
				continue
			}
			from := path[i-1]
			length := math.Hypot(p.x-from.x, p.y-from.y)
			dx, dy := (p.y-from.y)*radius/length, (from.x-p.x)*radius/length
			outlines = append(outlines, []point{{from.x + dx, from.y + dy}, {p.x + dx, p.y + dy}, {p.x - dx, p.y - dy}, {from.x - dx, from.y - dy}})
		}
	}
	return outlines
}

// dashed cuts the paths into their dashes.
func (s shape) dashed() (dashes [][]point) {
	if s.dash == Solid {
		return s.paths
	}
	on, off := s.dash.dashes(s.width)
	for _, path := range s.paths {
		at, left, drawing := path[0], on, true
		dashes = append(dashes, []point{at})
		for rest := path[1:]; len(rest) > 0; {
			length := math.Hypot(rest[0].x-at.x, rest[0].y-at.y)
			turns := length > left
			if turns {
				at = point{at.x + (rest[0].x-at.x)*left/length, at.y + (rest[0].y-at.y)*left/length}
			} else {
				at, rest, left = rest[0], rest[1:], left-length
			}
			switch {
			case drawing:
				if dashes[len(dashes)-1] = append(dashes[len(dashes)-1], at); turns {
					drawing, left = false, off
				}
			case turns:
				dashes, drawing, left = append(dashes, []point{at}), true, on
			}
		}
	}
	return dashes
}

func (s *scene) paintLabels(picture *image.RGBA, zoom float64) error {
	parsed, err := fonts()
	if err != nil {
		return err
	}
	for _, l := range s.labels {
		face, err := opentype.NewFace(parsed[l.bold], &opentype.FaceOptions{Size: l.size * zoom, DPI: 72})
		if err != nil {
			return err
		}
		pen := font.Drawer{Dst: picture, Face: face}
		x := int(math.Round(l.x*zoom - float64(l.anchor)*float64(pen.MeasureString(l.text))/64))
		write := func(tone Tone, dx, dy int) {
			pen.Src, pen.Dot = image.NewUniform(tone.colour(1)), fixed.P(x+dx, int(math.Round(l.baseline()*zoom))+dy)
			pen.DrawString(l.text)
		}
		if l.halo {
			for _, by := range [...][2]int{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
				write(Paper, by[0], by[1])
			}
		}
		write(l.tone, 0, 0)
	}
	return nil
}
