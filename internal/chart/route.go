package chart

import "math"

// route draws a track north up, on a plane that is true at its middle.
func (s *scene) route(r *Route) {
	const margin, leastSpanDeg = 22, 0.001
	var north, east extent
	north.add(r.Lat)
	shrink := math.Cos((north.low + north.high) / 2 * math.Pi / 180)
	x, previous := make(Values, len(r.Lon)), Gap()
	for i, lon := range r.Lon {
		if !isGap(previous) { // a track may cross the date line
			lon = previous + math.Remainder(lon-previous, 360)
		}
		if x[i] = lon * shrink; !isGap(lon) {
			previous = lon
		}
	}
	east.add(x)
	wide, tall := max(east.high-east.low, leastSpanDeg), max(north.high-north.low, leastSpanDeg)
	s.height = min(max(s.width*tall/wide, 220), max(s.width*0.4, 320))
	scale := min((s.width-2*margin)/wide, (s.height-2*margin)/tall)
	at := func(i int) point {
		return point{s.width/2 + (x[i]-(east.low+east.high)/2)*scale, s.height/2 - (r.Lat[i]-(north.low+north.high)/2)*scale}
	}
	s.fill(Style{Tone: rule}, 0.35, rectangle(0, 0, s.width, s.height))

	// The first list is for the stretches of no class.
	stretches, open := make([][][]point, len(r.Classes)+1), -1
	for i := 1; i < len(x); i++ {
		class := r.Class[i] + 1
		switch paths := stretches[class]; {
		case isGap(x[i]) || isGap(x[i-1]):
			class = -1
		case class == open:
			paths[len(paths)-1] = append(paths[len(paths)-1], at(i))
		default:
			stretches[class] = append(paths, []point{at(i - 1), at(i)})
		}
		open = class
	}
	s.stroke(Grey, lineWidth, Dotted, stretches[0]...)
	for i, class := range r.Classes {
		s.stroke(class.Tone, class.Width, class.Dash, stretches[i+1]...)
	}
	var placed []point
	for _, post := range r.Posts {
		if p := at(post.Index); !isGap(p.x) && !crowds(placed, p) {
			placed = append(placed, p)
			s.stroke(Paper, 10, Solid, []point{p})
			s.stroke(Ink, 6, Solid, []point{p})
			half := textWidth(post.Label) / 2
			s.write(min(max(p.x, half), s.width-half), p.y-13, post.Label, atMiddle, Ink).halo = true
		}
	}
}

func crowds(placed []point, p point) bool {
	for _, other := range placed {
		if math.Abs(other.x-p.x) < 44 && math.Abs(other.y-p.y) < lineHeight {
			return true
		}
	}
	return false
}
