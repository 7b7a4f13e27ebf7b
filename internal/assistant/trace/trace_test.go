package trace_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/pacer-coach/pacer/internal/assistant/trace"
	"github.com/pacer-coach/pacer/internal/training/evidence"
)

// 10,020 m is 6.226 mi; 312 s/km is 5:12/km and 8:22/mi; 70 kg is 154.3 lb; 27.8 °C is 82 °F; 231 m is 758 ft.
func sources() *trace.Sources {
	s := &trace.Sources{}
	s.AddWords("athlete", "I ran Berlin in 3:41:07 and my maximum is 193.")
	s.AddResult("run", []byte(`{"id":"77","start":"2026-06-12T09:15:00+02:00","distance_m":10020,"timer_s":3126,"pace":"5:12/km","avg_hr":147,"ascent_m":231,
		"form":-12.4,"sleep_s":26400,"steps":8452,"weight_kg":70,"temperature_c":27.8,"drift_pct":4.8,"hrv_ms":62,"total_m":297000,
		"target":{"type":"pace","low":240,"high":250},"carbs_g_per_h":{"low":30,"high":60},"finding":"It was 18 s/km slower.","laps":[{},{},{}]}`))
	s.AddResult("query", []byte(`{"columns":["total","longest_m"],"rows":[[412.6,33400]]}`))
	return s
}

func TestFiguresMatchThroughRoundingAndUnits(t *testing.T) {
	for field, texts := range map[string][]string{
		"distance_m":         {"10.02 km", "10 km", "10,0 km", "6.2 miles", "6.23 mi", "10,020 m", "10 020 mètres", "a 10-km run", "**10.02** km"},
		"timer_s":            {"52:06", "52 min", "52 minutes and 6 seconds", "0:52:06"},
		"pace":               {"5:12/km", "5:12 min/km", "5:12 per kilometre", "8:22/mi", "8:22 per mile", `5'12"/km`, "5:12", "**5:12**/km", "5 min 12 s par km"},
		"avg_hr":             {"147 bpm", "147", "about 150 bpm"},
		"ascent_m":           {"231 m", "758 ft"},
		"form":               {"-12", "−12.4", "12 below zero"},
		"sleep_s":            {"7 h 20 min", "7h20", "7.3 hours", "7 hours and 20 minutes", "7:20", "7 h"},
		"steps":              {"8,452 steps", "8.452 Schritte", "8 452 pas", "8,500 steps"},
		"weight_kg":          {"70 kg", "154 lb"},
		"temperature_c":      {"28 °C", "82°F"},
		"drift_pct":          {"4.8%", "5 %", "4,8 pour cent"},
		"hrv_ms":             {"62 ms"},
		"total_m":            {"about 300 km"},
		"target.high":        {"4:10/km"},
		"carbs_g_per_h.high": {"60 g/h"},
		"finding":            {"18 s/km", "29 seconds per mile"},
		"start":              {"09:15"},
		"rows.0.0":           {"413 km"},
		"rows.0.1":           {"33.4 km"},
		"":                   {"3:41:07", "3h41", "193 bpm"},
	} {
		for _, text := range texts {
			if got := sources().Check("So: " + text + ".").Figures; len(got) != 1 || got[0].Source == "" || got[0].Field != field {
				t.Errorf("%s: %+v, want %s", text, got, field)
			}
		}
	}
}

func TestWhatMatchesNothingIsListedAsWritten(t *testing.T) {
	for _, text := range []string{
		"4:35/km", "5:13/km", "5:12/mi", "4:35 per km", "4:35 min/km", `4'35"`, "10.2 km", "10 mi", "147 km", "150 bpm", "300 km", "+12", "62%", "70 lb",
		"8 h", "52 km", "77", "1:45:00", "17K", "0.5 kg",
	} {
		if got := sources().Check("You ran at " + text + ", well done.").Unverified(); !slices.Equal(got, []string{text}) {
			t.Errorf("%s: %q", text, got)
		}
	}
	for text, want := range map[string][]string{
		"4:00-4:10/km, 30–60 g":  nil,
		"3:50-4:10/km":           {"3:50"},
		"147-231 m":              {"147"},
		"9x400m at **4:35**/km":  {"9", "400m", "4:35/km"},
		"| 4:35/km | `99 bpm` |": {"4:35/km", "99 bpm"},
		"In May 44 km":           {"44 km"},
		"On 2026-06-19, 19 June, June 19, 19. Juni or the 19th, in 2026, a 5K in Z9 or zone 9 raises VO2max (P9).\n\n9. Rest": nil,
	} {
		if got := sources().Check(text).Unverified(); !slices.Equal(got, want) {
			t.Errorf("%s: %q, want %q", text, got, want)
		}
	}
}

func TestCitationsResolveOrAreRemoved(t *testing.T) {
	const link = "[Paavolainen L et al. 1999](https://doi.org/10.1152/jappl.1999.86.5.1527)"
	for text, want := range map[string]string{
		"Jumps help [card:explosive-strength-5k].":                  "Jumps help (" + link + ").",
		"Jumps help (Paavolainen et al., 1999).":                    "Jumps help (" + link + ").",
		"See doi:10.1152/jappl.1999.86.5.1527.":                     "See " + link + ".",
		"See PMID 10233114.":                                        "See " + link + ".",
		"Beets help [card:beet-magic].":                             "Beets help.",
		"Beets help (Nobodie et al., 2019).":                        "Beets help.",
		"Beets help (Nobodie, 2019).":                               "Beets help.",
		"Beets help (Paavolainen et al. 2021; doi:10.9999/fake.1).": "Beets help.",
		"Read [this](https://elsewhere.example/?hr=147) now.":       "Read this now.",
		"Go to https://elsewhere.example/x.":                        "Go to.",
		"![chart](https://elsewhere.example/a.png)Fine<img src=x>.": "Fine.",
		"<think>9 km?</think>Berlin (2025) and (June 2026).":        "Berlin (2025) and (June 2026).",
		"Open [the calendar](/calendar).":                           "Open [the calendar](/calendar).",
	} {
		if got := sources().Check(text); got.Text != want || len(got.Figures) > 0 {
			t.Errorf("%s\n got %s %v\nwant %s", text, got.Text, got.Figures, want)
		}
	}
	s := sources()
	s.Records = evidence.Records{{Paper: evidence.Paper{PMID: "10233114"}, Standing: evidence.Retracted}}
	s.AddResult("search", []byte(`{"papers":[{"id":"x","cite":"Newman A 2025","doi":"10.5555/new(1)"}]}`))
	if got := s.Check("Old [card:explosive-strength-5k], new (Newman, 2025)."); got.Text != "Old, new ([Newman A 2025](https://doi.org/10.5555/new%281%29))." || got.Removed != 1 {
		t.Errorf("%+v", got)
	}
}

func describe(f trace.Figure) (address, title string) { return "/source/" + f.Source, f.Field }

func TestFiguresAreLinkedOrMarked(t *testing.T) {
	got := sources().Check("- **5:12/km**, not 4:35/km & <3\n\n| a |\n|---|\n| 147 bpm |").HTML(describe)
	want := `<ul><li><strong><a class="traced" href="/source/run" title="pace">5:12/km</a></strong>, not <mark class="unverified" title="">4:35/km</mark> &amp; &lt;` +
		`<a class="traced" href="/source/run" title="laps.count">3</a></li></ul>` +
		`<table><tr><th>a</th></tr><tr><td><a class="traced" href="/source/run" title="avg_hr">147 bpm</a></td></tr></table>`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// The text is drawn both checked and raw, as an imported conversation could hold anything.
func TestNoMarkdownLoadsOrRunsAnything(t *testing.T) {
	pieces := []string{
		"![", "[", "]", "](", ")", "<", ">", "img src=", "script", "//elsewhere.example/a", "https://elsewhere.example", "javascript:go()", "]: ", "\n", "\n\n",
		"4:35", "/km", "**", "`", "```", `"`, " ", "&#52;", "x", "|", "-", "1.", "é", "h", " to ", "\\", "ſ", "K",
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 30).Draw(t, "pieces"), "")
		for _, answer := range []trace.Answer{sources().Check(text), {Text: text, Links: []string{"javascript:go()"}}} {
			page, err := html.Parse(strings.NewReader(string(answer.HTML(describe))))
			if err != nil {
				t.Fatal(err)
			}
			for node := range page.Descendants() {
				if node.Type == html.ElementNode && !slices.Contains(strings.Fields("html head body p br h3 blockquote ul ol li code pre em strong a mark table tbody tr th td"), node.Data) {
					t.Fatalf("%q gives a %s", text, node.Data)
				}
				for _, a := range node.Attr {
					if (a.Key == "href" && !strings.HasPrefix(a.Val, "/source/") && !strings.HasPrefix(a.Val, "/km")) || !slices.Contains(strings.Fields("href title class rel start"), a.Key) {
						t.Fatalf("%q gives %s=%s", text, a.Key, a.Val)
					}
				}
			}
		}
	})
}
