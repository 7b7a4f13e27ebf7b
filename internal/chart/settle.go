package chart

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// mostPoints of a line are kept: more than the widest drawing can show apart.
const mostPoints = 800

// Settled returns the chart ready to be drawn: empty series and panels are
// gone, long lines are thinned, bars are stacked into blocks, and every axis
// has its ends. Settling again changes nothing.
func (c Chart) Settled() Chart {
	var panels []Panel
	var across extent
	var margin float64 // keeps dots off the edges
	for _, panel := range c.Panels {
		panel.Series = slices.DeleteFunc(slices.Clone(panel.Series), func(s Series) bool { return !s.HasValues() })
		if len(panel.Series) == 0 {
			continue
		}
		panel.settle(len(c.Panels))
		for _, s := range panel.Series {
			across.add(s.X, s.From, s.To)
			if s.Form == Dots || s.Marked {
				margin = 0.02
			}
		}
		panels = append(panels, panel)
	}
	if c.Panels = panels; len(panels) > 0 && c.X.Step == 0 {
		c.X = c.X.padded(across, margin)
		c.X.Step = 1
	}
	return c
}

func (p *Panel) settle(siblings int) {
	if p.Y.Step != 0 {
		return
	}
	var values extent
	tops := map[float64]float64{}
	for i := range p.Series {
		s := &p.Series[i]
		switch s.Form {
		case Bars:
			s.stack(tops, p.Y.Reversed)
		case Line, Area:
			s.thin()
		default:
		}
		if values.add(s.Low, s.High); s.Form != Blocks {
			values.add(s.Y)
		}
	}
	const margin = 0.06
	intervals := 6.0
	if siblings > 2 {
		intervals = 4.5
	}
	p.Y = p.Y.padded(values, margin).stepped(intervals)
	for i := range p.Series {
		if s := &p.Series[i]; s.Form == Blocks {
			s.Low = slices.Clone(s.Low)
			for k := range s.Low {
				s.Low[k] = domain.Some(s.Low[k]).Or(p.Y.floor())
			}
		}
	}
}

// stack turns bars into blocks that stand on those before. On a reversed axis
// nothing adds up, and each stands on the floor.
func (s *Series) stack(tops map[float64]float64, reversed bool) {
	const filled = 0.76
	half := filled / 2
	if s.Slot > 0 {
		half *= s.Slot
	}
	s.Form, s.From, s.To, s.Low, s.High = Blocks, nil, nil, nil, nil
	for i, x := range s.X {
		low, high := tops[x], tops[x]+s.Y[i]
		if reversed {
			low, high = Gap(), s.Y[i]
		} else if !isGap(high) {
			tops[x] = high
		}
		s.From, s.To, s.Low, s.High = append(s.From, x-half), append(s.To, x+half), append(s.Low, low), append(s.High, high)
	}
}

// thin keeps the lowest and highest value of each stretch, and its first gap.
func (s *Series) thin() {
	if len(s.X) <= mostPoints {
		return
	}
	x, y, stride := s.X, s.Y, int(math.Ceil(float64(len(s.X))*2/mostPoints))
	s.X, s.Y, s.Notes = nil, nil, nil
	for start := 0; start < len(x); start += stride {
		low, high, gap := -1, -1, -1
		for i := start; i < min(start+stride, len(x)); i++ {
			switch {
			case isGap(y[i]):
				if gap < 0 {
					gap = i
				}
			case low < 0:
				low, high = i, i
			case y[i] < y[low]:
				low = i
			case y[i] >= y[high]:
				high = i
			}
		}
		kept := []int{low, high, gap}
		slices.Sort(kept)
		for _, i := range slices.Compact(kept) {
			if i >= 0 {
				s.Add(x[i], y[i])
			}
		}
	}
}
