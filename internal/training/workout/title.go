package workout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

// Title names a workout after its main part, as runners do: "5x1km", "45min easy", "Swim 8x100m".
func Title(words locale.Printer, w domain.Workout) string {
	main, mainWeight := w.Steps[0], 0.0
	for _, step := range w.Steps {
		const repeatWeight = 3 // repeats give a workout its character, even when short
		weight := Total(domain.Workout{Sport: w.Sport, Steps: []domain.Step{step}}, nil).TimeS.Or(1)
		if step.IsRepeat() {
			weight *= repeatWeight
		}
		if weight > mainWeight && (step.IsRepeat() || step.Kind == domain.StepWork) {
			main, mainWeight = step, weight
		}
	}
	counts := ""
	for main.IsRepeat() {
		counts, main = counts+fmt.Sprintf("%dx", main.Repeat), main.Steps[0]
	}
	gist := domain.Step{
		Kind: domain.StepWork, TimeS: main.TimeS, DistanceM: main.DistanceM, DistanceUnit: main.DistanceUnit, Reps: main.Reps,
		Effort: main.Effort, Slope: main.Slope, Stroke: main.Stroke, Exercise: main.Exercise,
	}
	if counts == "" && main.Effort == "" && main.Target.Ramp == "" {
		gist.Target = main.Target
	}
	title := counts + Describer{Printer: words, Sport: w.Sport}.gist(gist)
	sport := words.Say(domain.Say(locale.SportMessage(w.Sport)))
	if w.Sport != domain.Run && !strings.HasSuffix(strings.ToLower(title), strings.ToLower(sport)) {
		return sport + " " + title
	}
	return title
}

// IsTitle reports whether Pacer gave a workout this name, in any language.
func IsTitle(name string, w domain.Workout) bool {
	return slices.ContainsFunc(domain.English.Values(), func(lang string) bool {
		return name == Title(locale.Printer{Language: domain.Language(lang)}, w)
	})
}

// gist writes a step as briefly as the canonical text does, which is itself English.
func (d Describer) gist(s domain.Step) string {
	if d.InEnglish() {
		return formatStep(d.Sport, s, domain.StepWork, true)
	}
	length := d.Length(s)
	if s.TimeS > 0 || s.DistanceM > 0 {
		length = formatLength(d.Sport, s, true)
	}
	words := []string{
		strings.Replace(length, " metres", "m", 1), d.word("workout.stroke.", string(s.Stroke)), d.word("workout.effort.", string(s.Effort)),
		d.word("workout.slope.", string(s.Slope)), d.Exercise(s.Exercise),
	}
	target := formatTarget(d.Sport, s.Target)
	if race, offset, isRace := strings.Cut(target, " pace"); isRace && s.Target.Type == domain.RacePace {
		if race == raceNames[s.Target.Low] {
			race = d.word("workout.race.", race)
		}
		words = append(words, d.Say(domain.Say("workout.step.race_pace", domain.Text("race", race)))+offset)
	} else if target != "" {
		words = append(words, "@", strings.Replace(target, basisNames[domain.PercentThresholdPace], d.word("workout.threshold.", "threshold_pace"), 1))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}
