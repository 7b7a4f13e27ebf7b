package charts

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/terrain"
)

const routePoints = 900

// shading puts each span of an activity in one of some classes, or in -1.
type shading struct {
	classes []chart.Class
	of      []int
}

func (o *outing) route(ctx context.Context) (err error) {
	t, spans := o.track, o.spans(routePoints)
	if t.Lat == nil || len(spans) == 0 {
		return errNothing
	}
	var shades shading
	switch o.Metric {
	case "hr":
		shades, err = o.byHeartRate(spans)
	case "surface":
		shades, err = o.bySurface(ctx, spans)
	default:
		shades = o.bySpeed(spans)
	}
	if err != nil {
		return err
	}
	r := &chart.Route{Classes: shades.classes}
	for n, s := range spans {
		i := s.last
		for i > s.first && math.IsNaN(t.Lat[i]) {
			i--
		}
		r.Lat, r.Lon, r.AtS, r.Class = append(r.Lat, t.Lat[i]), append(r.Lon, t.Lon[i]), append(r.AtS, t.TimeS[i]), append(r.Class, -1)
		if shades.of != nil && !s.paused {
			r.Class[n] = shades.of[n]
		}
	}
	r.Posts, o.out.Chart.Route = o.posts(spans, r), r
	o.figure("distance", domain.UnitDistance, o.Activity.DistanceM)
	o.figure("ascent", domain.UnitElevation, o.Activity.AscentM)
	return nil
}

// posts mark the start, and at most ten round distances.
func (o *outing) posts(spans []span, r *chart.Route) []chart.Post {
	const mostPosts = 10
	posts := []chart.Post{{Index: max(0, slices.IndexFunc(r.Lat, func(lat float64) bool { return !math.IsNaN(lat) })), Label: o.word("start")}}
	if o.track.DistanceM == nil {
		return posts
	}
	along := o.measure("", domain.UnitDistance)
	distances, step := mapped(ends(spans, o.track.DistanceM), along.of), 1.0
	for i := 0; distances[len(distances)-1]/step > mostPosts; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	next := step
	for i, distance := range distances {
		if distance >= next {
			if !math.IsNaN(r.Lat[i]) {
				posts = append(posts, chart.Post{Index: i, Label: strconv.Itoa(int(next)) + " " + along.Unit})
			}
			next = (math.Floor(distance/step) + 1) * step
		}
	}
	return posts
}

// ramp makes classes that grow warmer and wider, from names in rising order of effort.
func ramp(names []string, tone func(class int) chart.Tone) (all []chart.Class) {
	const thinnest, widest = 2.5, 6.5
	for i, name := range names {
		all = append(all, chart.Class{Name: name, Style: toned(tone(i)), Width: domain.Round(thinnest+(widest-thinnest)*float64(i)/float64(max(len(names)-1, 1)), 1)})
	}
	return all
}

func warmth(class int) chart.Tone {
	return [...]chart.Tone{chart.Blue, chart.Teal, chart.Yellow, chart.Orange, chart.Red}[class]
}

func classify(values []float64, levels classes) (of []int) {
	for _, value := range values {
		if of = append(of, levels.of(value)); math.IsNaN(value) {
			of[len(of)-1] = -1
		}
	}
	return of
}

// fifths parts values into up to five classes, whose edges lie at least a grain apart.
func fifths(values []float64, grain float64) (edges []float64) {
	for _, share := range []float64{0.15, 0.38, 0.62, 0.85} {
		edges = append(edges, math.Round(quantile(values, share).Or(0)/grain)*grain)
	}
	return slices.Compact(edges)
}

// calmed smooths over about a minute, so that a route's colours do not flicker.
func (o *outing) calmed(values []float64) []float64 {
	const reachS = 30
	return smoothed(values, int(min(reachS*float64(len(values))/max(o.track.TimerS, 1), reachS)))
}

func (o *outing) tellMostly(low, high string) {
	if low == high {
		o.tell(domain.Say("chart.say.mostly_at", domain.Text("value", low)))
	} else {
		o.tell(domain.Say("chart.say.mostly_between", domain.Text("low", low), domain.Text("high", high)))
	}
}

func (o *outing) bySpeed(spans []span) shading {
	y, count := o.speedMeasure(o.Activity.Sport)
	values := mapped(o.calmed(o.speeds(spans)), func(speed float64) float64 { return y.of(count(speed)) })
	low, high := quantile(values, 0.1), quantile(values, 0.9)
	if !low.Known() {
		o.tell(domain.Say("chart.say.track_only"))
		return shading{}
	}
	grain, write := 1.0, func(shown float64) string { return o.Words.Quantity(y.unit, shown/y.factor) }
	if y.Reversed {
		grain = 5
	}
	levels := classes{fifths(values, grain), write}
	names, of := levels.names(), classify(values, levels)
	if y.Reversed {
		slices.Reverse(names)
		for i := range of {
			if of[i] >= 0 {
				of[i] = len(names) - 1 - of[i]
			}
		}
	}
	o.tellMostly(write(low.Or(0)), write(high.Or(0)))
	return shading{ramp(names, warmth), of}
}

func (o *outing) byHeartRate(spans []span) (shading, error) {
	values := o.calmed(o.means(spans, o.track.HR))
	if !average(values).Known() {
		o.whyEmpty = o.Words.Say(domain.Say("chart.needs.heart_rate"))
		return shading{}, errNothing
	}
	levels, tone := o.classes(domain.UnitHeartRate, fifths(values, 1)...), warmth
	names := levels.names()
	if z := o.Scores.HRZones; z.Known() {
		levels.edges = mapped(z.Bounds, math.Ceil)
		names, tone = levels.names(), func(zone int) chart.Tone { return zoneTone(zone, len(z.Bounds)+1) }
		for i := range names {
			names[i] = zoneName(i) + " (" + names[i] + ")"
		}
	}
	o.tellMostly(levels.write(quantile(values, 0.1).Or(0)), levels.write(quantile(values, 0.9).Or(0)))
	return shading{ramp(names, tone), classify(values, levels)}, nil
}

var surfaceStyles = map[terrain.Surface]chart.Style{
	terrain.Paved: toned(chart.Blue), terrain.Cobbles: {Tone: chart.Purple, Hatch: chart.Falling, Dash: chart.Dotted},
	terrain.Track: {Tone: chart.Red, Hatch: chart.Rising}, terrain.Gravel: {Tone: chart.Orange, Hatch: chart.Stippled, Dash: chart.Dashed},
	terrain.Dirt: {Tone: chart.Brown, Hatch: chart.Rising, Dash: chart.Dotted}, terrain.Grass: {Tone: chart.Green, Hatch: chart.Falling, Dash: chart.Dashed},
	terrain.Sand: {Tone: chart.Yellow, Hatch: chart.Stippled, Dash: chart.Dotted}, terrain.Rock: {Tone: chart.Ink, Hatch: chart.Falling, Dash: chart.Dashed},
	terrain.Unpaved: {Tone: chart.Teal, Hatch: chart.Rising, Dash: chart.Dashed}, terrain.Unknown: {Tone: chart.Grey, Faint: true, Dash: chart.Dotted},
}

func (o *outing) bySurface(ctx context.Context, spans []span) (shades shading, err error) {
	if _, err := o.matched(ctx); err != nil || o.track.DistanceM == nil {
		return shades, cmp.Or(err, errNothing)
	}
	matched, err := o.Store.Cover(ctx, o.Activity.ID)
	cover := matched.Cover.ScaledTo(o.Activity.DistanceM.Or(matched.Cover.LengthM()))
	var seen []terrain.Surface
	for _, metres := range ends(spans, o.track.DistanceM) {
		for len(cover) > 1 && cover[0].ToM < metres {
			cover = cover[1:]
		}
		surface := cover[0].Surface
		if !slices.Contains(seen, surface) {
			// Surfaces that share a dash differ in width.
			width := 3.5 + float64(len(seen)%3)
			seen, shades.classes = append(seen, surface), append(shades.classes, chart.Class{Name: o.named("surface.", string(surface)), Style: surfaceStyles[surface], Width: width})
		}
		shades.of = append(shades.of, slices.Index(seen, surface))
	}
	return shades, err
}
