package charts

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/activity"
	"github.com/pacer-coach/pacer/internal/training/terrain"
)

// matched returns the terrain of an activity that lies on a map, and tells of its surfaces.
func (o *outing) matched(ctx context.Context) (*activity.Terrain, error) {
	detail, err := o.detail(ctx, "terrain")
	if detail.Terrain == nil || detail.Terrain.MatchedM == 0 {
		o.whyEmpty = o.Words.Say(domain.Say("chart.needs.map"))
		return nil, cmp.Or(err, errNothing)
	}
	o.quote(detail.Terrain.Finding)
	o.out.Credit = detail.Terrain.Credit
	return detail.Terrain, err
}

var gradeStyles = []chart.Style{
	hatched(chart.Blue, chart.Falling), hatched(chart.Teal, chart.Falling), hatched(chart.Sky, chart.Falling), faint(chart.Green),
	toned(chart.Yellow), hatched(chart.Orange, chart.Rising), hatched(chart.Red, chart.Stippled),
}

func (o *outing) gradeClasses() classes {
	return o.classes(domain.UnitPercent, terrain.GradeEdgesPct[:]...)
}

func (o *outing) elevation(ctx context.Context) (err error) {
	const points = 300
	t, spans := o.track, o.spans(points)
	if t.AltitudeM == nil || t.DistanceM == nil || t.Grade == nil || len(spans) < 2 {
		return errNothing
	}
	x, y := o.measure(o.word("distance"), domain.UnitDistance), o.heightMeasure()
	outline := chart.Series{Name: y.Title, Form: chart.Line, Style: faint(chart.Ink), Unlisted: true}
	outline.X, outline.Y = mapped(ends(spans, t.DistanceM), x.of), mapped(ends(spans, t.AltitudeM), y.of)
	grades := mapped(smoothed(o.means(spans, t.Grade), 2), func(grade float64) float64 { return 100 * grade })
	shades := shading{of: classify(grades, o.gradeClasses())}
	for i, name := range o.gradeClasses().names() {
		shades.classes = append(shades.classes, chart.Class{Name: name, Style: gradeStyles[i]})
	}
	for _, grade := range grades {
		outline.Notes = append(outline.Notes, o.Words.Optional(domain.UnitPercent, domain.Some(grade).Round(0)))
	}
	if o.Metric == "surface" {
		if shades, err = o.bySurface(ctx, spans); err != nil {
			return err
		}
		for i, class := range shades.of {
			outline.Notes[i] = shades.classes[class].Name
		}
	} else {
		o.tell(domain.Say("chart.say.elevation", domain.Num("low", domain.UnitElevation, slices.Min(t.AltitudeM)),
			domain.Num("high", domain.UnitElevation, slices.Max(t.AltitudeM)), domain.Num("steepest", domain.UnitPercent, math.Round(max(0, quantile(grades, 1).Or(0))))))
	}
	x.Min = domain.Some(0)
	o.plot(x.Axis, panel(y.Axis, append(shades.under(outline), outline)...))
	o.out.Chart.Moments = &chart.Moments{X: outline.X, AtS: ends(spans, t.TimeS)}
	o.figure("ascent", domain.UnitElevation, o.Activity.AscentM)
	o.figure("descent", domain.UnitElevation, o.Activity.DescentM)
	return nil
}

// under fills the room below a line, with an area for each class.
func (s shading) under(line chart.Series) (areas []chart.Series) {
	for _, class := range s.classes {
		areas = append(areas, chart.Series{Name: class.Name, Form: chart.Area, Style: class.Style, Quiet: true})
	}
	for i := 1; i < len(line.X); i++ {
		if s.of[i] < 0 {
			continue
		}
		area := &areas[s.of[i]]
		if i == 1 || s.of[i] != s.of[i-1] {
			area.Add(line.X[i-1], chart.Gap())
			area.Add(line.X[i-1], line.Y[i-1])
		}
		area.Add(line.X[i], line.Y[i])
	}
	return areas
}

func (o *outing) share(label string, metres, totalM float64, style chart.Style) chart.Row {
	text := o.Words.Distance(metres) + " · " + o.Words.Quantity(domain.UnitPercent, math.Round(100*metres/totalM))
	return chart.Row{Label: label, Value: metres, Text: text, Style: style}
}

func (o *outing) grades(ctx context.Context) error {
	course, err := o.Store.Outing(ctx, o.Activity.ID)
	var totalM, upM float64
	for band, metres := range course.GradeBandsM {
		if totalM += metres; band > len(terrain.GradeEdgesPct)/2 {
			upM += metres
		}
	}
	names := o.gradeClasses().names()
	for band, metres := range slices.Backward(course.GradeBandsM) {
		if metres >= 1 {
			o.out.Chart.Rows = append(o.out.Chart.Rows, o.share(names[band], metres, totalM, gradeStyles[band]))
		}
	}
	o.tell(domain.Say("chart.say.grades", percent("share", upM/totalM)))
	o.figure("uphill", domain.UnitDistance, domain.Some(upM))
	o.figure("extra_energy", domain.UnitPercent, domain.Some(100*(orGap(course.Cost)-1)).Round(1))
	return err
}

func (o *outing) surfaces(ctx context.Context) error {
	ground, err := o.matched(ctx)
	if err != nil {
		return err
	}
	for _, part := range ground.Surfaces {
		o.out.Chart.Slices = append(o.out.Chart.Slices,
			o.share(o.named("surface.", string(part.Surface)), part.DistanceM, o.Activity.DistanceM.Or(ground.MatchedM), surfaceStyles[part.Surface]))
	}
	o.figure("unpaved", domain.UnitPercent, ground.UnpavedPct)
	o.figure("on_map", domain.UnitDistance, domain.Some(ground.MatchedM))
	return nil
}

func (o *outing) ways(ctx context.Context) error {
	const mostKinds = 6
	ground, err := o.matched(ctx)
	if err != nil || len(ground.Ways) == 0 {
		return err
	}
	var restM float64
	for i, way := range ground.Ways {
		if i < mostKinds {
			o.out.Chart.Slices = append(o.out.Chart.Slices, o.share(o.named("chart.way.", way.Way), way.DistanceM, ground.MatchedM, chart.Distinct(i)))
		} else {
			restM += way.DistanceM
		}
	}
	if restM > 0 {
		o.out.Chart.Slices = append(o.out.Chart.Slices, o.share(o.word("rest_of"), restM, ground.MatchedM, faint(chart.Grey)))
	}
	o.out.Meaning = ""
	o.tell(domain.Say("chart.say.ways", domain.Text("way", o.out.Chart.Slices[0].Label), percent("share", ground.Ways[0].DistanceM/ground.MatchedM)))
	o.figure("on_map", domain.UnitDistance, domain.Some(ground.MatchedM))
	return nil
}
