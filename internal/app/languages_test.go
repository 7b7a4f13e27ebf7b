package app_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/op"
)

// everyRead asks each tool for all that it can say. Headline questions have no arguments.
var everyRead = [][2]string{
	{"get_today", ""}, {"explain_activity", ""}, {"assess_readiness", ""}, {"compare_activities", ""}, {"get_trends", ""},
	{"assess_readiness", `{"effort":"long"}`},
	{"list_activities", `{"limit":5}`},
	{"get_activity", `{"sport":"run","include":["laps","splits","zones","intervals","terrain","weather","dynamics","best_efforts","quality"]}`},
	{"get_training_load", `{}`},
	{"get_wellness", `{}`},
	{"get_athlete", `{"include":["thresholds","zones","goals","gear","records","races","connections"]}`},
	{"calculate_paces", `{"temperature":"30 C","altitude":"2000 m"}`},
	{"predict_race", `{"distance":"marathon"}`},
	{"get_fuelling", `{"mode":"race","duration":"3:30:00"}`},
	{"get_calendar", `{}`},
	{"review_week", `{}`},
	{"preview_workout", `{"workout":"3x(12 squat, 40s side plank, 60s rest)"}`},
	{"preview_plan", `{"type":"base","strength_days":["tue"]}`},
}

var (
	// asGiven are the fields that hold the demo's own names and notes, the canonical workout text, or opaque values.
	asGiven = regexp.MustCompile(`(^|\.)(draft|card|workout|exercise|diary\S*|memory\S*|dashboards\S*|felt\.text|(goals|activities|workouts)\.name|route)$`)

	rawCode      = regexp.MustCompile(`\b[a-z_]{3,}\.[a-z_.]{4,}\b|\{\{|<no value>|%!`)
	address      = regexp.MustCompile(`\S+\.(com|org|icu|de|csv|pbf)\S*`)
	englishWords = regexp.MustCompile(`(?i)\b(the|your|you|and|with|is|of|from|than|easy|week|rest day)\b`)
	metricUnits  = regexp.MustCompile(`\d ?(km|kg|°C|ml|mm)\b|/km\b|kilomet`)
)

func eachText(path string, value any, visit func(path, text string)) {
	switch value := value.(type) {
	case string:
		visit(path, value)
	case []any:
		for _, item := range value {
			eachText(path, item, visit)
		}
	case map[string]any:
		for key, item := range value {
			eachText(path+"."+key, item, visit)
		}
	}
}

func TestRepliesInEveryLanguageAndUnits(t *testing.T) {
	p := apptest.New(t)
	p.OK("demo", "--no-serve", "--years", "1")
	for _, lang := range []string{"en", "fr", "de", "es"} {
		for _, units := range []string{"metric", "imperial"} {
			p.Call("update_athlete", `{"language":%q,"units":%q}`, lang, units)
			for _, read := range everyRead {
				if units == "metric" && read[1] != "" {
					continue // the words are the same in both
				}
				where := fmt.Sprintf("%s, %s: %s", lang, units, read[0])
				reply := p.OK(slices.DeleteFunc([]string{"call", read[0], read[1]}, func(arg string) bool { return arg == "" })...)
				if read[1] == "" && len(reply) > op.HeadlineBytes {
					t.Errorf("%s has %d bytes", where, len(reply))
				}
				eachText("", apptest.Parse(t, reply).Value(), func(path, text string) {
					if asGiven.MatchString(path) {
						return
					}
					fault := rawCode.FindString(address.ReplaceAllString(text, ""))
					if lang != "en" && fault == "" {
						fault = englishWords.FindString(text)
					}
					if units == "imperial" && fault == "" {
						fault = metricUnits.FindString(text)
					}
					if fault != "" && (fault != text || rawCode.MatchString(text)) { // a word alone is a value of the contract's vocabulary
						t.Errorf("%s%s has %q: %s", where, path, fault, text)
					}
				})
			}
		}
	}
}

func TestRefusalsAndNamesFollowTheLanguage(t *testing.T) {
	p := apptest.New(t)
	p.Call("update_athlete", `{"language":"fr","vma_kmh":15}`)
	if got, want := p.Refuses("predict_race", `{"distance":"10"}`).Message, `distance: "10" n'est pas une distance.`; !strings.HasPrefix(got, want) {
		t.Errorf("%q does not open with %q", got, want)
	}
	p.Call("preview_workout", `{"workout":"3x(12 lunge, 60s rest)"}`).Mentions("steps", "12 rép. fentes")
	p.Call("preview_workout", `{"workout":"30min @ marathon pace"}`).Want("name", "30min à allure marathon")
	saved := p.Call("save_workouts", `{"workouts":[{"workout":"45min facile"}]}`).Want("workouts.0.name", "45min facile", "workouts.0.workout", "45min easy")

	p.Call("update_athlete", `{"units":"imperial"}`)
	p.Call("preview_workout", `{"workout":"0.5mi"}`).Want("steps.0.text", "Effort\u00a0: 0,50 mi")

	// A name that Pacer gave follows the steps, though the language has changed.
	p.Call("update_athlete", `{"language":"de"}`)
	p.Call("save_workouts", `{"workouts":[{"id":%q,"workout":"50min easy"}]}`, saved.Text("workouts.0.id")).Want("workouts.0.name", "50min locker")
}
