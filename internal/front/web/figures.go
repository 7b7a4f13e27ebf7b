package web

import (
	"encoding/json"
	"html/template"
	"slices"

	"github.com/pacer-coach/pacer/internal/ops/charts"
)

// Figure is a chart as the template "figure" shows it.
type Figure struct {
	charts.Drawing
	// Wide takes a whole row of a grid.
	Wide bool
	// Bare leaves out the card, the title and the numbers, for a page that has its own.
	Bare bool
	// Variants, if any, are shown in its place, one at a time. Label names each.
	Variants []Figure
	Label    string
	// Dated shows the subtitle.
	Dated bool
	// Tiles is the address of map tiles, where the athlete wants them.
	Tiles string
}

// Picture is a drawing with the class of its range of widths, or a key with its name.
type Picture struct {
	Name string
	SVG  template.HTML
}

// Pictures are chosen among by chart.css, so that text keeps its size on any screen.
func (f Figure) Pictures() []Picture {
	const phone, half, whole = 330, 460, 900
	draw := func(class string, width int) Picture {
		return Picture{class, template.HTML(f.Chart.SVG(width))} // which escapes its text
	}
	if f.Wide || f.Bare {
		return []Picture{draw("small", phone), draw("medium", half), draw("large", whole)}
	}
	return []Picture{draw("small", phone), draw("medium last", half)}
}

// Keys is the legend.
func (f Figure) Keys() (keys []Picture) {
	for _, key := range f.Chart.Legend() {
		keys = append(keys, Picture{key.Name, template.HTML(key.SVG())})
	}
	return keys
}

// Description is what the bundle redraws, or "" if the picture is to stay.
func (f Figure) Description() (string, error) {
	if !bundled() || (len(f.Chart.Panels) == 0 && f.Chart.Route == nil) {
		return "", nil
	}
	text, err := json.Marshal(f.Chart)
	return string(text), err
}

// Section is the figures under one heading. Lacking names those without data.
type Section struct {
	Heading string
	Figures []Figure
	Lacking []Lack
}

// Lack is some empty charts, and how to get their data.
type Lack struct{ Titles, Advice string }

func (v *Visit) studio() (*charts.Studio, error) {
	view, err := v.view()
	return charts.NewStudio(view), err
}

// Figure draws one chart. One without data is Empty, and says how to get it.
func (v *Visit) Figure(request charts.Request) (Figure, error) {
	studio, err := v.studio()
	if err != nil {
		return Figure{}, err
	}
	drawing, err := studio.Draw(v.R.Context(), request)
	return v.figure(drawing, true), err
}

func (v *Visit) figure(drawing charts.Drawing, wide bool) Figure {
	return Figure{Drawing: drawing, Wide: wide, Tiles: v.tiles()}
}

// Sections draws the charts of the page "load", "activity", "trends", "recovery"
// or "compare". The last section gathers those without data, but for an activity.
func (v *Visit) Sections(page string, request charts.Request) (sections []Section, err error) {
	studio, err := v.studio()
	if err != nil {
		return nil, err
	}
	drawn, err := studio.Page(v.R.Context(), page, request)
	var lacking []Lack
	for _, part := range drawn {
		section := Section{Heading: part.Heading}
		for _, card := range part.Cards {
			if first := card.Variants[0]; first.Empty {
				lacking = withLack(lacking, first)
			} else {
				section.Figures = append(section.Figures, v.card(card))
			}
		}
		if widenLoners(section.Figures); len(section.Figures) > 0 {
			sections = append(sections, section)
		}
	}
	if len(lacking) > 0 && page != "activity" && page != "compare" {
		sections = append(sections, Section{Lacking: lacking})
	}
	return sections, err
}

func (v *Visit) card(card charts.Card) Figure {
	figure := v.figure(card.Variants[0], card.Wide)
	if len(card.Variants) > 1 {
		for _, drawing := range card.Variants {
			variant := v.figure(drawing, card.Wide)
			variant.Label = v.label("chart.word", drawing.Metric)
			figure.Variants = append(figure.Variants, variant)
		}
	}
	return figure
}

// widenLoners gives a whole row to a figure that would stand beside a hole.
func widenLoners(figures []Figure) {
	for i := 0; i < len(figures); i++ {
		if f := &figures[i]; !f.Wide && i+1 < len(figures) && !figures[i+1].Wide {
			i++
		} else {
			f.Wide = true
			for k := range f.Variants {
				f.Variants[k].Wide = true
			}
		}
	}
}

func withLack(lacking []Lack, empty charts.Drawing) []Lack {
	at := slices.IndexFunc(lacking, func(l Lack) bool { return l.Advice == empty.Meaning })
	if at < 0 {
		return append(lacking, Lack{empty.Title, empty.Meaning})
	}
	lacking[at].Titles += " · " + empty.Title
	return lacking
}
