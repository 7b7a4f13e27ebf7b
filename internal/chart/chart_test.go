package chart

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/testkit"
)

func lineOf(y Axis, values ...float64) Chart {
	line := Series{Name: "line", Form: Line, Style: Style{Tone: Blue}}
	for i, value := range values {
		line.Add(float64(i), value)
	}
	return Chart{Name: "chart", Panels: []Panel{{Y: y, Series: []Series{line}}}}
}

func pathsOf(s *scene, tone Tone) [][]point {
	return s.shapes[slices.IndexFunc(s.shapes, func(drawn shape) bool { return drawn.tone == tone })].paths
}

func TestAPaceReadsAsAClockWithFasterUpward(t *testing.T) {
	s := lineOf(Axis{Scale: Clock, Reversed: true}, 360, 240).layout(400)
	heights := map[string]float64{}
	for _, l := range s.labels {
		heights[l.text] = l.y
	}
	line := pathsOf(s, Blue)[0]
	if heights["4:00"] >= heights["6:00"] || line[0].y != heights["6:00"] || line[1].y != heights["4:00"] {
		t.Errorf("labels at %v, the line at %v", heights, line)
	}
}

func TestGapsStayGapsAndPeaksSurviveThinning(t *testing.T) {
	values := make([]float64, 20_000)
	values[7001], values[12_345] = Gap(), 99
	c := lineOf(Axis{}, values...).Settled()
	if y := c.Panels[0].Series[0].Y; len(y) > 2*mostPoints || !slices.Contains(y, 99) || len(pathsOf(c.layout(400), Blue)) != 2 {
		t.Errorf("%d points in %d runs", len(y), len(pathsOf(c.layout(400), Blue)))
	}
	if text, err := json.Marshal(Values{1.5, Gap(), math.Inf(1)}); err != nil || string(text) != "[1.5,null,null]" {
		t.Errorf("%s, %v", text, err)
	}
}

func TestBarsStack(t *testing.T) {
	bars := func(y ...float64) Series { return Series{Form: Bars, X: Values{0, 1}, Y: y} }
	top := Chart{Panels: []Panel{{Series: []Series{bars(2, Gap()), bars(3, 4)}}}}.Settled().Settled().Panels[0].Series[1]
	if !slices.Equal(top.Low, Values{2, 0}) || !slices.Equal(top.High, Values{5, 4}) {
		t.Errorf("from %v to %v", top.Low, top.High)
	}
}

func TestDateTicksFallOnMondaysMonthsOrYears(t *testing.T) {
	last := domain.NewDate(2026, 3, 10)
	for days, want := range map[int]string{20: "23 Feb|2 Mar|9 Mar", 120: "Dec|2026|Feb|Mar", 3000: "2018|2020|2022|2024|2026"} {
		var got []string
		for _, at := range (Axis{Scale: Date, Min: domain.Some(Day(last.AddDays(-days))), Max: domain.Some(Day(last))}).ticksAcross(300, Locale{}) {
			got = append(got, at.text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("over %d days: %q", days, got)
		}
	}
}

// Each form gets names of markup and values at the edges, at a phone's width.
func TestAnyChartIsWellFormedAndKeepsTextAsText(t *testing.T) {
	const name = `</text><script>"x"&` + "\x00\uFFFF"
	rows := []Row{{Label: name + strings.Repeat("long ", 50), Text: name, Value: 1}, {Label: name}}
	plot := lineOf(Axis{Title: name, Scale: Category, Labels: []string{name}}, 0)
	plot.Panels[0].Bands, plot.Panels[0].Marks = []Band{{Label: name}}, []Mark{{Label: name}}
	for i, c := range []Chart{
		plot, lineOf(Axis{}, 5), lineOf(Axis{}, 0, 0), lineOf(Axis{Scale: Duration}, -1e14, 1e14), {Rows: rows}, {Slices: rows},
		{Grid: &Grid{Columns: []string{name}, Rows: []string{name}, Cells: []Cell{{Level: 1, Note: name}}, Levels: []string{name}}},
		{Route: &Route{Lat: Values{0, Gap(), 0, 0}, Lon: Values{179.99, Gap(), 179.999, -179.99}, Class: []int{0, -1, 0, 0}, Classes: []Class{{Name: name, Width: 2}}, Posts: []Post{{0, name}, {1, name}}}},
	} {
		c.Name = name
		svg := c.SVG(330)
		for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			}
			if element, starts := token.(xml.StartElement); err != nil || (starts && element.Name.Local == "script") || strings.Contains(svg, "NaN") {
				t.Fatalf("chart %d: %v in %s", i, err, svg)
			}
		}
		if _, err := (Sheet{Title: name, Chart: c, Note: name}).PNG(); err != nil {
			t.Errorf("chart %d: %v", i, err)
		}
	}
}

func TestThePictureShowsItsData(t *testing.T) {
	file, err := Sheet{Chart: Chart{Rows: []Row{{Value: 1, Style: Style{Tone: Red}}}, Full: 2}}.PNG()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	longest, box := 0, picture.Bounds()
	for y := range box.Dy() {
		red := 0
		for x := range box.Dx() {
			if r, g, _, _ := picture.At(x, y).RGBA(); r > 2*g {
				red++
			}
		}
		longest = max(longest, red)
	}
	// Half of 720 less two margins of 20 and two gaps of 10, at one and a half pixels to each.
	if longest < 493 || longest > 497 {
		t.Errorf("the bar is %d px long, not 495", longest)
	}
}

func TestPagesAndPicturesShareTheirColours(t *testing.T) {
	sheet, err := os.ReadFile(filepath.Join(testkit.Root(t), "internal", "front", "web", "static", "chart.css"))
	if err != nil {
		t.Fatal(err)
	}
	for _, tone := range []Tone{Blue, Sky, Teal, Green, Yellow, Orange, Red, Purple, Brown, Grey} {
		c := tone.colour(1)
		if want := fmt.Sprintf(".tone-%s { color: light-dark(#%02x%02x%02x,", tone, c.R, c.G, c.B); !bytes.Contains(sheet, []byte(want)) {
			t.Errorf("chart.css lacks %s", want)
		}
	}
}
