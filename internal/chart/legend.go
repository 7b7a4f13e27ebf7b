package chart

import "slices"

// Key is one entry of a legend.
type Key struct {
	Name   string
	swatch *scene
}

// SVG returns the sample of the series that goes before the name.
func (k Key) SVG() string { return k.swatch.svg("") }

// Legend returns the keys of a chart. A lone series needs none.
func (c Chart) Legend() (keys []Key) {
	const width, height = 20, 12
	add := func(name string, drawn shape) {
		switch {
		case name == "" || slices.ContainsFunc(keys, func(k Key) bool { return k.Name == name }):
			return
		case drawn.width == 0:
			drawn.paths = [][]point{rectangle(3, 0, width-3, height)}
		case drawn.paths == nil:
			drawn.paths = [][]point{{{3, height / 2}, {width - 3, height / 2}}}
		}
		keys = append(keys, Key{name, &scene{width: width, height: height, shapes: []shape{drawn}}})
	}
	drawn := 0
	for _, panel := range c.Settled().Panels {
		for _, s := range panel.Series {
			if s.Name == "" {
				continue
			}
			if drawn++; !s.Unlisted {
				add(s.Name, s.sample(point{width / 2, height / 2}))
			}
		}
	}
	if drawn == 1 && c.Panels[0].Y.Title != "" {
		return nil
	}
	if c.Route != nil {
		for i, class := range c.Route.Classes {
			if slices.Contains(c.Route.Class, i) {
				add(class.Name, shape{tone: class.Tone, opacity: 1, width: class.Width, dash: class.Dash})
			}
		}
	}
	if c.Grid != nil {
		for i, name := range c.Grid.Levels {
			add(name, c.Grid.shade(i+1))
		}
	}
	return keys
}

func (s *Series) sample(middle point) shape {
	drawn := shape{tone: s.Tone, opacity: 0.9}
	if s.Faint {
		drawn.opacity = 0.45
	}
	switch s.Form {
	case Line:
		drawn.width, drawn.dash = lineWidth, s.Dash
	case Dots:
		if drawn.width, drawn.paths = 6, [][]point{{middle}}; s.Hollow {
			drawn.width, drawn.paths = 1.5, [][]point{arc(middle, 3, 0, 1)}
		}
	case Range:
		drawn.opacity = 0.25
	default:
		drawn.hatch = s.Hatch
	}
	return drawn
}

// legend lays keys out in lines, from the scene's present height down.
func (s *scene) legend(keys []Key, left, right float64) {
	x := right
	for _, key := range keys {
		name := shortened(key.Name, right-left-30)
		width := key.swatch.width + 4 + textWidth(name)
		if x+width > right {
			x, s.height = left, s.height+lineHeight+2
		}
		s.place(key.swatch, x, s.height-lineHeight/2-key.swatch.height/2)
		s.write(x+key.swatch.width+4, s.height-lineHeight/2, name, atStart, Ink)
		x += width + 12
	}
}
