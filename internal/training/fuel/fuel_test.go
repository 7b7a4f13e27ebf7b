package fuel

import (
	"slices"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/evidence"
)

var marathon = Effort{TimeS: 3.5 * hour, TemperatureC: domain.Some(28)}

func allAdvice(e Eater) []Advice {
	return slices.Concat(e.General(), e.Rest(), e.Strength(), e.Race(marathon), e.Race(Effort{TimeS: 1200}), e.Workout(Effort{TimeS: 2 * hour}, true), e.Workout(Effort{TimeS: 1800}, false))
}

func allWords(e Eater) (text string) {
	for _, a := range allAdvice(e) {
		text += locale.Printer{}.Say(a.Finding) + " "
		for _, food := range a.Foods {
			text += locale.Printer{}.Say(domain.Say(food)) + " "
		}
	}
	return text
}

func TestAMarathonIsScaledToWeightDurationAndHeat(t *testing.T) {
	e := Eater{WeightKg: domain.Some(70)}
	advice := e.Race(marathon)
	// 10 to 12 g/kg, 3 mg/kg and 1 to 1.2 g/kg of 70 kg.
	if advice[0].CarbsG != domain.Between(700, 840) || advice[3].CaffeineMg != 210 || advice[4].CarbsGPerH != domain.Between(60, 90) || advice[len(advice)-2].CarbsG != domain.Between(70, 85) {
		t.Errorf("got %+v", advice)
	}
	feeds, cool := e.Schedule(marathon), e.Schedule(Effort{TimeS: 2 * hour, TemperatureC: domain.Some(5)})
	if len(feeds) != 10 || feeds[0] != (Feed{1200, 25, 230}) || cool[0] != (Feed{1200, 15, 160}) {
		t.Errorf("hot marathon %v, cool half %v", feeds, cool)
	}
	if short := (Effort{TimeS: 45 * minute}); len(e.Schedule(short)) > 0 || !e.Race(short)[0].CarbsG.IsZero() {
		t.Error("45 minutes need neither loading nor feeding")
	}
}

func TestExclusionsAreAbsolute(t *testing.T) {
	for stated, barred := range map[string]string{
		"dairy, gluten":        "yoghurt pasta bread oats",
		"vegan":                "yoghurt eggs chicken fish honey pasta bread",
		"végétarienne":         "chicken fish",
		"laktosefrei":          "yoghurt",
		"no bananas or gels":   "bananas gels",
		"sin cafeína":          "coffee caffeine gels",
		"fructose":             "fructose honey dates",
		"something unheard-of": "rice potatoes gels lentils",
	} {
		text := allWords(Eater{Exclusions: Exclude([]string{stated}, nil)})
		for food := range strings.FieldsSeq(barred) {
			if strings.Contains(text, food) || !strings.Contains(allWords(Eater{}), food) {
				t.Errorf("%q does not take %s out", stated, food)
			}
		}
	}
	if text := allWords(Eater{Exclusions: Exclude([]string{"peanut allergy"}, []string{"Eggs upset my stomach"})}); strings.Contains(text, "eggs") || !strings.Contains(text, "rice") {
		t.Errorf("a remark must remove what it names and no more: %s", text)
	}
}

func TestAdviceCitesCardsAndNeverCountsCalories(t *testing.T) {
	for _, e := range []Eater{{}, {WeightKg: domain.Some(55), NoCaffeine: true}} {
		for _, a := range allAdvice(e) {
			if _, found := evidence.CardByID(a.Card); !found {
				t.Errorf("%s cites %q, which is no card", a.Finding.Code, a.Card)
			}
		}
		text := allWords(e)
		for _, word := range []string{"calori", "kcal", "lose", "fuel.", "<no value>"} {
			if strings.Contains(text, word) {
				t.Errorf("the advice says %q", word)
			}
		}
		if strings.Contains(text, "caffeine") == e.NoCaffeine {
			t.Errorf("caffeine is wrong for %+v", e)
		}
	}
}

func TestWithoutFructoseNothingGoesOver60GramsAnHour(t *testing.T) {
	for _, stated := range []string{"fructose", "low FODMAP", "something unheard-of"} {
		eater := Eater{Exclusions: Exclude([]string{stated}, nil)}
		if text := allWords(eater); strings.Contains(text, "90 g") || !strings.Contains(text, "Do not go over 60 g") {
			t.Errorf("%s: %s", stated, text)
		}
		if feed := eater.Schedule(Effort{TimeS: 4 * hour})[0]; feed.CarbsG != 20 {
			t.Errorf("%s: %v g every 20 minutes", stated, feed.CarbsG)
		}
	}
}
