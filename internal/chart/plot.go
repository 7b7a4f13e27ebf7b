package chart

import (
	"math"
	"slices"
)

// frame is the rectangle of one panel.
type frame struct {
	left, right, top, bottom float64
	x, y                     Axis
}

func (f frame) across(x float64) float64 { return f.left + f.x.share(x)*(f.right-f.left) }
func (f frame) up(y float64) float64     { return f.bottom - f.y.share(y)*(f.bottom-f.top) }
func (f frame) at(x, y float64) point    { return point{f.across(x), f.up(y)} }

const (
	tickGap       = 6
	captionHeight = 24
	bandOpacity   = 0.11
	lineWidth     = 2
	besideWidth   = 22
)

// namedBeside reports whether a label, such as Z3, is short enough to stand outside the plot, clear of its lines.
func (b Band) namedBeside() bool { return len(b.Label) == len("Z3") }

// plot stacks the panels over one X axis.
func (s *scene) plot(c *Chart) {
	f := frame{right: s.width - 4, x: c.X}
	for _, panel := range c.Panels {
		f.left = max(f.left, min(tickRoom(panel.Y, c.Locale), s.width/3))
		if slices.ContainsFunc(panel.Bands, Band.namedBeside) {
			f.right = s.width - besideWidth
		}
	}
	for i := range c.Panels {
		panel := &c.Panels[i]
		if f.top = f.bottom + 10; panel.Y.caption() != "" {
			f.top = f.bottom + captionHeight + min(f.bottom, 10)
		}
		f.bottom, f.y = f.top+panelHeight(c, i, s.width), panel.Y
		s.panel(panel, f, c.Locale)
	}
	s.height = f.bottom + 24
	edge := math.Inf(-1)
	for _, t := range sortedAcross(f, c.X.ticksAcross(f.right-f.left, c.Locale)) {
		text := shortened(t.text, s.width/3)
		half := textWidth(text) / 2
		if x := min(max(f.across(t.at), half), s.width-half); x-half >= edge+4 {
			s.stroke(rule, 1, Solid, []point{{f.across(t.at), f.bottom}, {f.across(t.at), f.bottom + 4}})
			s.write(x, f.bottom+14, text, atMiddle, muted)
			edge = x + half
		}
	}
	if caption := c.X.caption(); caption != "" {
		s.write((f.left+f.right)/2, s.height+7, shortened(caption, f.right-f.left), atMiddle, muted)
		s.height += lineHeight
	}
}

func sortedAcross(f frame, ticks []tick) []tick {
	if f.x.Reversed {
		slices.Reverse(ticks)
	}
	return ticks
}

func panelHeight(c *Chart, i int, width float64) float64 {
	switch y := c.Panels[i].Y; {
	case len(c.Panels) > 2:
		return 88
	case y.Scale == Category && len(c.Panels) == 1:
		return max(28*float64(len(y.Labels)), 160)
	case len(c.Panels) == 2:
		return min(max(width/5, 96), 140)
	default:
		return min(max(width/3, 160), 230)
	}
}

func tickRoom(a Axis, l Locale) (room float64) {
	for _, t := range a.ticks(a.Step, l) {
		room = max(room, textWidth(t.text)+tickGap)
	}
	return room
}

func (s *scene) panel(p *Panel, f frame, l Locale) {
	if caption := p.Y.caption(); caption != "" {
		s.write(0, f.top-captionHeight+8, shortened(caption, s.width), atStart, muted)
	}
	var rules [][]point
	for _, t := range f.y.ticks(f.y.Step, l) {
		s.write(f.left-tickGap, f.up(t.at), shortened(t.text, f.left-tickGap), atEnd, muted)
		rules = append(rules, []point{{f.left, f.up(t.at)}, {f.right, f.up(t.at)}})
	}
	s.stroke(rule, 1, Solid, append(rules, []point{{f.left, f.bottom}, {f.right, f.bottom}})...)
	for _, band := range p.Bands {
		s.band(band, f)
	}
	for i := range p.Series {
		s.series(&p.Series[i], f)
	}
	edge := math.Inf(-1)
	for _, mark := range p.Marks {
		if mark.X < f.x.Min.Or(0) || mark.X > f.x.Max.Or(0) {
			continue
		}
		x, text := f.across(mark.X), shortened(mark.Label, s.width/3)
		s.stroke(muted, 1, Dotted, []point{{x, f.top}, {x, f.bottom}})
		if start := min(x+4, f.right-textWidth(text)); text != "" && start >= edge {
			s.write(start, f.top+8, text, atStart, muted).halo = true
			edge = start + textWidth(text) + 4
		}
	}
}

func (s *scene) band(b Band, f frame) {
	low, high := b.Low.Or(f.y.Min.Or(0)), b.High.Or(f.y.Max.Or(0))
	if low > f.y.Max.Or(0) || high < f.y.Min.Or(0) {
		return
	}
	top, bottom := min(f.up(low), f.up(high)), max(f.up(low), f.up(high))
	if b.Low.Known() && b.Low == b.High {
		s.stroke(b.Tone, 1, Dashed, []point{{f.left, top}, {f.right, top}})
		top, bottom = top-16, top
	} else {
		s.fill(Style{Tone: b.Tone}, bandOpacity, rectangle(f.left, top, f.right, bottom))
	}
	switch {
	case b.Label == "" || bottom-top < textSize-1:
	case b.namedBeside():
		s.write(f.right+4, (top+bottom)/2, b.Label, atStart, muted).size = textSize - 1
	default:
		written := s.write(f.left+4, min(top+8, (top+bottom)/2), b.Label, atStart, muted)
		written.size, written.halo = textSize-1, true
	}
}

func (s *scene) series(v *Series, f frame) {
	opacity := 1.0
	if v.Faint {
		opacity = 0.4
	}
	switch v.Form {
	case Blocks:
		var blocks [][]point
		for i := range v.From {
			if !isGap(v.High[i]) && v.High[i] != v.Low[i] {
				blocks = append(blocks, rectangle(f.across(v.From[i]), f.up(v.Low[i]), max(f.across(v.To[i]), f.across(v.From[i])+0.6), f.up(v.High[i])))
			}
		}
		s.fill(v.Style, opacity*0.9, blocks...)
	case Range:
		lows, highs := f.runs(v.X, v.Low), f.runs(v.X, v.High)
		for i := range min(len(lows), len(highs)) {
			slices.Reverse(lows[i])
			highs[i] = append(highs[i], lows[i]...)
		}
		s.fill(v.Style, 0.18, highs...)
	case Area:
		runs := f.runs(v.X, v.Y)
		for i, run := range runs {
			runs[i] = append(run, point{run[len(run)-1].x, f.bottom}, point{run[0].x, f.bottom})
		}
		s.fill(v.Style, opacity*opacity*0.85, runs...)
	case Dots:
		s.add(shape{paths: dots(f.runs(v.X, v.Y)), tone: v.Tone, opacity: max(opacity, 0.55) * 0.85, width: dotSize(len(v.X), f) + 1})
		if v.Hollow {
			s.stroke(Paper, dotSize(len(v.X), f)-2, Solid, dots(f.runs(v.X, v.Y))...)
		}
	default:
		runs, width := f.runs(v.X, v.Y), float64(lineWidth)
		if len(v.X) > 200 || v.Faint {
			width = 1.4
		}
		s.add(shape{paths: runs, tone: v.Tone, opacity: max(opacity, 0.6), width: width, dash: v.Dash})
		if !v.Marked { // a value between two gaps would not show
			runs = slices.DeleteFunc(slices.Clone(runs), func(run []point) bool { return len(run) > 1 })
		}
		s.stroke(v.Tone, dotSize(len(v.X), f), Solid, dots(runs)...)
	}
}

func dotSize(count int, f frame) float64 {
	return math.Round(min(max((f.right-f.left)/float64(count), 4), 6))
}

// runs splits values at their gaps.
func (f frame) runs(x, y Values) (runs [][]point) {
	open := false
	for i := range min(len(x), len(y)) {
		switch {
		case isGap(y[i]) || isGap(x[i]):
			open = false
		case open:
			runs[len(runs)-1] = append(runs[len(runs)-1], f.at(x[i], y[i]))
		default:
			runs, open = append(runs, []point{f.at(x[i], y[i])}), true
		}
	}
	return runs
}

func dots(runs [][]point) (paths [][]point) {
	for _, p := range slices.Concat(runs...) {
		paths = append(paths, []point{p})
	}
	return paths
}
