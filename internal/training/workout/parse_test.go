package workout_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/exercise"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

type sentence struct {
	sport       domain.Sport
	text, steps string
}

func sentences(t testing.TB) []sentence {
	t.Helper()
	data, err := os.ReadFile("testdata/sentences.txt")
	if err != nil {
		t.Fatal(err)
	}
	var (
		all   []sentence
		sport domain.Sport
	)
	for line := range strings.SplitSeq(string(data), "\n") {
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			sport = domain.Sport(strings.Trim(line, "[]"))
		case line[0] == '=':
			all[len(all)-1].steps = line[2:]
		default:
			all = append(all, sentence{sport: sport, text: strings.ReplaceAll(line, `\n`, "\n")})
		}
	}
	return all
}

func parse(t testing.TB, sport domain.Sport, text string) workout.Parsed {
	t.Helper()
	parsed, err := workout.Parse(text, sport, domain.Metric)
	if err != nil {
		t.Fatalf("%s\n%v", text, err)
	}
	return parsed
}

func TestSentences(t *testing.T) {
	all := sentences(t)
	if len(all) < 200 {
		t.Errorf("only %d sentences", len(all))
	}
	for _, s := range all {
		parsed, err := workout.Parse(s.text, s.sport, domain.Metric)
		if err != nil {
			t.Errorf("%s\n%v", s.text, err)
			continue
		}
		w := parsed.Workout
		if got := when(s.sport == "", string(w.Sport)+": ") + with(w.PoolLengthM, "pool %g: ") + sketch(w.Steps); got != s.steps {
			t.Errorf("%s\n got %s\nwant %s", s.text, got, s.steps)
		}
		if problem := roundTrip(w); problem != "" {
			t.Errorf("%s\n%s", s.text, problem)
		}
	}
}

// roundTrip says how a workout changes on its way through its canonical text.
func roundTrip(w domain.Workout) string {
	text := workout.Format(w)
	for _, units := range []domain.Units{domain.Metric, domain.Imperial} {
		again, err := workout.Parse(text, w.Sport, units)
		if err != nil {
			return "its text is refused: " + text + "\n" + err.Error()
		}
		if !reflect.DeepEqual(again.Workout, w) {
			return "its text reads differently: " + text + "\n was " + sketch(w.Steps) + "\n now " + sketch(again.Workout.Steps)
		}
	}
	return ""
}

func TestCanonicalText(t *testing.T) {
	for text, want := range map[string]string{
		"20' échauffement + 10x400m à 95% VMA récup 1' + 10' retour au calme": "20min warm-up, 10x(400m @ 95% VMA, 1min recovery), 10min cool-down",
		"5x1000m in 4:10/km mit 2 min Trabpause":                              "5x(1km @ 4:10/km, 2min jog)",
		"warm up until lap, 3 miles at 7:30 per mile":                         "warm-up until lap, 3mi @ 7:30/mi",
		"8x100m free @ CSS+2 with paddles, 20s rest":                          "8x(100m free @ CSS+2s/100m with paddles, 20s rest)",
		"squats 3x10 45 lb": "3x(10 squat @ 45lb)",
	} {
		if got := workout.Format(parse(t, "", text).Workout); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestRefusalsGiveThePlaceAndASoundExample(t *testing.T) {
	for _, c := range []struct {
		sport        domain.Sport
		text, saying string
	}{
		{"", "45min easy with a surge every 5min", "a 30s surge every 5min"},
		{"", "10x30 @ 120% FTP", "needs a unit"},
		{"", "10m warm-up, 5km easy", "character 1, “10m”"},
		{"", "10m warm-up, 5km easy", "example: 10min warm-up, 5km easy"},
		{"", "45m easy", "45min easy"},
		{"", "5x1km with 2m jog", "2min jog"},
		{"", "3x10m threshold", "3x10min"},
		{"ride", "3x10m @ 90% FTP", "3x10min"},
		{"", "1km @ 0:40/km", "character 7, “0:40/km”"},
		{"", "10km @ 2:10/km", "world's best"},
		{"", "1km at 864 km/h", "world's best"},
		{"", "30min @ 300bpm", "between 40 and 230"},
		{"", "5x400m @ 950% VMA", "between 30 and 150"},
		{"", "30min Z9", "between 1 and 5"},
		{"", "10x400m at 95%", "10x400m at 95% VMA"},
		{"", "20min treshold", "example: 20min threshold"},
		{"", "5km banana", `5km "banana"`},
		{"", "10min easy\n5km banana", "line 2, character 5"},
		{"", "45 easy", "45min easy"},
		{"", "1:30 easy", "1h30 easy"},
		{"", "45-60min easy", "example: 60min easy"},
		{"", "6-8x400m", "example: 8x400m"},
		{"", "0x400m", "whole number"},
		{"", "2.5x400m", "whole number"},
		{"", "0min easy", "this short"},
		{"", "-5km easy", "negative"},
		{"", "800m @ 3:00", "pace or the time"},
		{"", "easy run", "needs a time"},
		{"", "10min easy, tempo", "needs a time"},
		{"", "10min easy hard", "already says"},
		{"", "1km @ 4:00/km @ 5:00/km", "already has"},
		{"", "5x(1km, 2min jog", "never closed"},
		{"", "5x1km, 2min jog)", "closes nothing"},
		{"", "5x()", "no step"},
		{"", `30min easy "relax`, "no closing quote"},
		{"", "20min easy including 3x8min threshold", "shorter than"},
		{"", "3x8min threshold including 1min hard", "shorter than"},
		{"", "20min easy with 60min tempo", "within the step"},
		{"", "5x1k, 2 min rest, 10k pace", "distance to run or a pace"},
		{"", "12 x 400 on 2 min", "Only a swim"},
		{"", "4x8min @ 3.5 W/kg", "needs your weight"},
		{"", "20min tempo with 5min steady", "within the step"},
		{"", "5km run/walk 4:1", "needs a time"},
		{"", "6x800m with 1:1 recovery", "not known"},
		{"", "300x(5min ramp 5:30-4:30/km)", "A ramp counts"},
		{"", "10x400m on 2:00", "Only a swim"},
		{"run", "20min bike", "one sport"},
		{"ride", "5min @ 90% VMA", "is for a run"},
		{"swim", "8x100m @ 1:45", "send-off"},
		{"swim", "25m pool, 4x60m", "whole number of lengths"},
		{"", "2x(2x(2x(30s hard, 30s jog)))", "2 deep"},
		{"", "100x(100x10s)", "1,000 steps"},
		{"", "999999999999999999999x400m", "1,000 steps"},
		{"", "25h easy", "24 h"},
		{"", "10x3h", "24 h"},
		{"", strings.Repeat("1min easy, ", 800), "8 KiB"},
		{"", strings.Repeat("(", 4000), "2 deep"},
		{"", " ", "no steps"},
	} {
		_, err := workout.Parse(c.text, c.sport, domain.Metric)
		if code := domain.CodeOf(err); (code != domain.Invalid && code != domain.OverLimit) || !strings.Contains(err.Error(), c.saying) {
			t.Errorf("%.60s: error %v, want one saying %q", c.text, err, c.saying)
			continue
		}
		if _, example, ok := strings.Cut(err.Error(), "for example: "); ok && !strings.Contains(example, ", or ") {
			if _, err := workout.Parse(example, c.sport, domain.Metric); err != nil {
				t.Errorf("%.60s: the example is refused too: %v", c.text, err)
			}
		}
	}
}

func TestWattsPerKilogramFollowTheWeight(t *testing.T) {
	author := workout.Author{Units: domain.Metric, WeightKg: domain.Some(70)}
	for text, want := range map[string]string{
		"4x8min @ 3.5 W/kg w/ 4min easy": "4x(work 480s power:245; recovery 240s easy)",
		"20min à 3-3,2w/kg":              "work 1200s power:210-224",
	} {
		parsed, err := author.Parse(text, "")
		if got := sketch(parsed.Workout.Steps); err != nil || got != want || parsed.Workout.Sport != domain.Ride {
			t.Errorf("%s: got %s, %v, want %s", text, got, err, want)
		}
	}
}

func TestWhatIsAssumedIsSaid(t *testing.T) {
	for text, saying := range map[string]string{
		"10x400 with 1min rest":                      "metres",
		"8x400m (75s)":                               "read as the recovery",
		"5km @ 4:30":                                 "4:30/km",
		"4x1km, 2min easy":                           "after each repeat",
		"4x1km, 10min easy":                          "comes once",
		"warm up, 5km":                               "lap button",
		"30min easy, 4 strides":                      "20 s",
		"45min under 150bpm":                         "120-150bpm",
		"5km @ 5:00/km, HR 140-150":                  "shown as a note",
		"3x(10 squats, 10 zorbles)":                  "zorbles",
		"1h @ 200W":                                  "Ride",
		"1min hard, recover until HR < 120":          "lap button",
		"2min, 1min hard, 1min walk, repeat 3 times": "Only",
	} {
		if said := strings.Join(locale.Printer{}.SayAll(parse(t, "", text).Notices), " "); !strings.Contains(said, saying) {
			t.Errorf("%s: the notices are %q, want %q among them", text, said, saying)
		}
	}
	if notices := parse(t, "", "15min warm-up, 5x(1km @ 4:00-4:10/km, 2min jog)").Notices; len(notices) > 0 {
		t.Errorf("a plain workout has notices: %v", notices)
	}
}

func TestEveryKindOfLineEndReadsTheSame(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text := strings.ReplaceAll("\ufeff3x\n- 1km\n- 2min recovery\n\n10min easy\n", "\n", end)
		if got := workout.Format(parse(t, "", text).Workout); got != "3x(1km, 2min recovery), 10min easy" {
			t.Errorf("%q: %s", end, got)
		}
	}
}

func TestPaceWithoutUnitFollowsTheAthlete(t *testing.T) {
	parsed, err := workout.Parse("40min @ 8:00", domain.Run, domain.Imperial)
	if got := workout.Format(parsed.Workout); err != nil || got != "40min @ 8:00/mi" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestEveryExerciseIsReadByItsTitle(t *testing.T) {
	for _, e := range exercise.All() {
		title := exercise.Title(e)
		if got := parse(t, domain.Strength, "3x10 "+title).Workout.Steps[0].Steps[0]; exercise.Title(got.Exercise) != title || got.Reps != 10 {
			t.Errorf("%s was read as %s", title, sketch([]domain.Step{got}))
		}
	}
}
