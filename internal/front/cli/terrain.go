package cli

import (
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/activity"
	"github.com/pacer-coach/pacer/internal/ops/reply"
)

func layOutSurroundings(p *Page, a activity.Detail) {
	if w := a.Weather; w != nil {
		p.Title("Weather")
		p.Line("%s", w.Finding)
		p.Note(w.Credit)
	}
	t := a.Terrain
	if t == nil {
		return
	}
	if t.Finding != "" {
		p.Title("Surface")
		p.Line("%s", t.Finding)
		p.Note(t.Credit)
	}
	if len(t.Grades) > 1 {
		titledTable(p, "Slopes", []string{"", ">Distance", ""}, t.Grades, func(band activity.GradeBand) []string {
			return []string{slope(p, band), p.Words.Distance(band.DistanceM), bar(band.DistanceM / max(a.DistanceM.Or(0), band.DistanceM))}
		})
		p.Fields("Descent", p.Words.Optional(domain.UnitElevation, t.DescentM), "Energy against the flat", p.Words.Optional(domain.UnitRatio, t.Cost))
	}
	if len(t.Climbs) > 0 {
		p.Title("Climbs")
	}
	for _, climb := range t.Climbs {
		if climb.Repeats != nil {
			climb.Finding += " " + climb.Repeats.Finding
		}
		p.Item(climb.Finding)
	}
	if t.Route != nil || len(t.Segments) > 0 {
		p.Title("Against your other efforts")
	}
	if t.Route != nil {
		p.Item("This route: " + t.Route.Finding)
	}
	for _, segment := range t.Segments {
		p.Item(segment.Name + ": " + segment.Finding)
	}
}

func slope(p *Page, band activity.GradeBand) string {
	from, to := p.Words.Optional(domain.UnitPercent, band.FromPct), p.Words.Optional(domain.UnitPercent, band.ToPct)
	switch {
	case from == "":
		return "below " + to
	case to == "":
		return "above " + from
	}
	return from + " to " + to
}

func forecastText(day string, f *reply.Forecast) string {
	if f == nil {
		return ""
	}
	return day + ". " + f.Finding
}
