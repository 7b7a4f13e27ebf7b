package workout_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/workout"
	"github.com/pacer-coach/pacer/internal/training/workout/workouttest"
)

// holds checks what must be true of any text: it is refused with a message
// for the athlete, or it is stable and resolves to sound ranges.
func holds(t interface{ Fatalf(string, ...any) }, text string, sport domain.Sport) {
	parsed, err := workout.Parse(text, sport, domain.Metric)
	if err != nil {
		if code := domain.CodeOf(err); code != domain.Invalid && code != domain.OverLimit {
			t.Fatalf("%q: %v", text, err)
		}
		return
	}
	if problem := roundTrip(parsed.Workout); problem != "" {
		t.Fatalf("%q (%s): %s", text, sport, problem)
	}
	for step := range workout.Resolve(parsed.Workout, workouttest.Thresholds(parsed.Workout.Sport)).Workout.Unrolled() {
		if target := step.Target; !target.IsZero() && (!target.Absolute() || target.Low <= 0 || target.Low >= target.High || math.IsInf(target.High, 0)) {
			t.Fatalf("%q resolves to %+v", text, target)
		}
	}
}

func TestAnyWorkoutSurvivesItsText(t *testing.T) {
	workouttest.Check(t, func(t *rapid.T) {
		w := workouttest.Any().Draw(t, "workout")
		if problem := roundTrip(w); problem != "" {
			t.Fatal(problem)
		}
	})
}

func TestAnyWorkoutSurvivesItsForm(t *testing.T) {
	workouttest.Check(t, func(t *rapid.T) {
		w := workouttest.Any().Draw(t, "workout")
		text := workout.Sentence(workout.Rows(w))
		if again, err := workout.Parse(text, w.Sport, domain.Metric); err != nil || !reflect.DeepEqual(again.Workout, w) {
			t.Fatalf("%s\nbecame %s\n%s %v", workout.Format(w), text, workout.Format(again.Workout), err)
		}
	})
}

// Words of real sentences in a random order reach corners that random bytes do not.
func TestShuffledWordsAreRefusedOrStable(t *testing.T) {
	var words []string
	for _, s := range sentences(t) {
		words = append(words, strings.Fields(s.text)...)
	}
	workouttest.Check(t, func(t *rapid.T) {
		sport := rapid.SampledFrom(append(workout.Sports(), "", "", domain.Run)).Draw(t, "sport")
		for _, some := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(words), 1, 6), 20, 20).Draw(t, "words") {
			holds(t, strings.Join(some, " "), sport)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, s := range sentences(f) {
		f.Add(s.text, string(s.sport))
	}
	f.Fuzz(func(t *testing.T, text, sport string) { holds(t, text, domain.Sport(sport)) })
}
