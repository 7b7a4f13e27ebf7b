package trace_test

import (
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/assistant/trace"
)

func FuzzAnswer(f *testing.F) {
	f.Add("You ran **10.02 km** at 5:12/km, about 4'59\"/mi.\n\n| a | b |\n|---|---|\n| 1 h 20 | ![x](https://a.invalid/x.png) <img src=x> |", `{"distance_m":10020,"laps":[{"timer_s":3}]}`)
	f.Fuzz(func(t *testing.T, markdown, reply string) {
		s := sources()
		s.AddResult("reply", []byte(reply))
		page := string(s.Check(markdown).HTML(func(trace.Figure) (string, string) { return "/source", "source" }))
		if strings.Contains(page, "<img") || strings.Contains(page, "<script") {
			t.Errorf("%q gives %q", markdown, page)
		}
	})
}
