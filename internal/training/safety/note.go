package safety

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Examine sets a note's signs and illness from its text, symptoms and pain.
// facts are those that hold on its date: some signs depend on them.
func Examine(note *domain.Note, facts []domain.Note) {
	said := statements(note)
	says := func(ways ...string) bool { return anySays(said, ways...) }
	found := map[domain.Sign]bool{}
	for _, r := range rules {
		found[r.sign] = says(r.ways...) || slices.ContainsFunc(note.Symptoms, func(s string) bool { return strings.EqualFold(s, string(r.sign)) })
	}
	if says("pregnant") || stated(facts, "pregnant") {
		found[pregnancySign] = found[pregnancySign] || says(inPregnancy...)
	}
	// These two are often told in a sentence each.
	if says("palpitations", "heart irregular") && says("dizzy") {
		found[dizzyPalpitations] = true
	}
	if sign := pressureIn(said); sign != "" {
		found[sign] = true
	}
	if found[crisisPressure] && says("headache", "dizzy", "chest ache", "breathless", "confused") {
		found[pressureSymptom] = true
	}
	if says("menopause", "pregnant") || periodsExplained(facts) {
		found[missedPeriods] = false
	}

	// A lone symptom is unambiguous where a sentence is not: "cold" is no weather here.
	symptom := func(words ...string) bool {
		return slices.ContainsFunc(note.Symptoms, func(s string) bool { return slices.Contains(words, strings.ToLower(s)) })
	}
	if symptom("faint") {
		found["fainting"] = true
	}
	note.Signs = slices.DeleteFunc(Signs(), func(sign domain.Sign) bool { return !found[sign] })
	switch {
	case says("ill_severely") || symptom("vomiting"):
		note.Illness = domain.SevereIllness
	case says("ill_mildly") || symptom("cold", "ill", "sick", "unwell"):
		note.Illness = domain.MildIllness
	default:
		note.Illness = ""
	}
}

// statements returns all that a note reports. The symptoms form one sentence,
// so that two of them can make a sign. A coach's "stop if…" reports nothing.
func statements(note *domain.Note) []sentence {
	said := sentences(note.Text)
	if note.Kind == domain.Log || note.Kind == domain.Context {
		said = slices.DeleteFunc(said, func(s sentence) bool { return compiled(conditions).MatchString(string(s)) })
	}
	listed := slices.Clone(note.Symptoms)
	for _, pain := range note.Pain {
		if pain.Score > 0 {
			listed = append(listed, pain.Place+" pain")
		}
	}
	return append(said, sentences(strings.Join(listed, " but "))...)
}

func anySays(said []sentence, ways ...string) bool {
	return slices.ContainsFunc(said, func(s sentence) bool { return s.says(ways...) })
}

func stated(facts []domain.Note, ways ...string) bool {
	return slices.ContainsFunc(facts, func(fact domain.Note) bool { return anySays(sentences(fact.Text), ways...) })
}

func periodsExplained(facts []domain.Note) bool { return stated(facts, "menopause", "pregnant") }

// pressureIn judges the worst reading, such as "blood pressure 185/120".
func pressureIn(said []sentence) (worst domain.Sign) {
	for _, s := range said {
		if !s.says("blood_pressure") {
			continue
		}
		for _, reading := range regexp.MustCompile(`\b([12]\d\d) ?(?:/|over|sur|zu|sobre) ?(\d{2,3})\b`).FindAllStringSubmatch(string(s), -1) {
			systolic, _ := strconv.ParseFloat(reading[1], 64)
			diastolic, _ := strconv.ParseFloat(reading[2], 64)
			if sign := pressureSign(systolic, diastolic); sign != "" && worst != crisisPressure {
				worst = sign
			}
		}
	}
	return worst
}

func pressureSign(systolic, diastolic float64) domain.Sign {
	switch {
	case systolic >= 180 || diastolic >= 120:
		return crisisPressure
	case systolic >= 140 || diastolic >= 90:
		return highPressure
	default:
		return ""
	}
}
