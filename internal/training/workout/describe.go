package workout

import (
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/exercise"
)

// Describer writes resolved steps in an athlete's language and units.
type Describer struct {
	locale.Printer
	Sport domain.Sport
}

// Lines writes a step a line, those of a repeat indented below its count.
func (d Describer) Lines(steps []domain.Step) []string {
	var lines []string
	for _, step := range steps {
		lines = append(lines, d.Step(step))
		for _, line := range d.Lines(step.Steps) {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}

// Step writes one step: "Work: 1.00 km at 4:00-4:10/km (14.4-15.0 km/h)".
func (d Describer) Step(s domain.Step) string {
	if s.IsRepeat() {
		return d.Say(domain.Say("workout.step.repeat", domain.Count("count", s.Repeat)))
	}
	text := d.Say(domain.Say("workout.step.of_kind", domain.Word("kind", "workout.kind."+string(s.Kind)), domain.Text("length", d.Length(s))))
	if !s.Exercise.IsZero() {
		text += " " + d.Exercise(s.Exercise)
	}
	if target := d.Target(s); target != "" {
		text = d.Say(domain.Say("workout.step.at", domain.Text("step", text), domain.Text("target", target)))
	}
	return strings.Join(append([]string{text}, d.details(s)...), ", ")
}

// Exercise names an exercise by its first spelling in the athlete's language.
// One that has none keeps the English name of the FIT profile.
func (d Describer) Exercise(e domain.Exercise) string {
	for _, t := range exerciseTerms {
		if t.value == strings.TrimSuffix(e.Category+"/"+e.Name, "/") {
			spellings := map[domain.Language]string{domain.French: t.fr, domain.German: t.de, domain.Spanish: t.es}[d.Language]
			if first, _, _ := strings.Cut(spellings, "|"); first != "" {
				return first
			}
		}
	}
	return exercise.Title(e)
}

// Movement names a step's stroke, drill, equipment and exercise, for a destination
// that has no field for them. English has the short words of the canonical text.
func (d Describer) Movement(s domain.Step) []string {
	if d.InEnglish() {
		return []string{string(s.Stroke), string(s.Drill), spaced(s.Equipment), d.Exercise(s.Exercise)}
	}
	return []string{
		d.word("workout.stroke.", string(s.Stroke)), d.word("workout.drill.", string(s.Drill)),
		d.word("workout.equipment.", string(s.Equipment)), d.Exercise(s.Exercise),
	}
}

// Length writes what ends a step.
func (d Describer) Length(s domain.Step) string {
	switch {
	case s.SendOff:
		return d.Say(domain.Say("workout.step.send_off", domain.Num("time", domain.UnitClock, s.TimeS)))
	case s.TimeS > 0:
		return strings.TrimSpace(strings.NewReplacer("h", " h ", "min", " min ", "s", " s").Replace(formatTime(s.TimeS)))
	case s.DistanceUnit == domain.InYards:
		return d.Number(s.DistanceM/domain.MetresPerYard, 0) + " yd"
	case s.DistanceUnit == domain.InMiles && d.Units == domain.Imperial:
		return d.Number(s.DistanceM/domain.MetresPerMile, 2) + " mi"
	case s.DistanceM > 0 && d.Sport == domain.Swim:
		return d.Number(s.DistanceM, 0) + " m"
	case s.DistanceM > 0:
		return d.Distance(s.DistanceM)
	case s.Reps > 0:
		return d.Say(domain.Say("workout.step.reps", domain.Count("count", s.Reps)))
	default:
		return d.word("workout.step.", "until_lap")
	}
}

// Target writes a step's target and cadence. A pace on foot comes with its speed.
func (d Describer) Target(s domain.Step) string {
	var parts []string
	t := s.Target
	switch t.Type {
	case domain.TargetPace:
		fast, slow := 1000/t.Low, 1000/t.High
		speeds := d.between(domain.UnitSpeed, slow, fast)
		switch {
		case d.Sport == domain.Swim:
			parts = append(parts, d.between(domain.UnitSwimPace, 100/fast, 100/slow))
		case d.Sport.OnFoot():
			parts = append(parts, d.between(domain.UnitPace, t.Low, t.High)+" ("+speeds+")")
		default:
			parts = append(parts, speeds)
		}
	case domain.TargetHR:
		parts = append(parts, d.between(domain.UnitHeartRate, t.Low, t.High))
	case domain.TargetPower:
		parts = append(parts, d.between(domain.UnitPower, t.Low, t.High))
	}
	if !s.Cadence.IsZero() {
		parts = append(parts, d.between(domain.UnitCount, s.Cadence.Low, s.Cadence.High)+" "+cadenceUnit(d.Sport))
	}
	return strings.Join(parts, ", ")
}

// between writes a range with its unit once.
func (d Describer) between(unit domain.Unit, first, last float64) string {
	from := d.Quantity(unit, first)
	if at := strings.IndexAny(from, " /"); at >= 0 {
		from = from[:at]
	}
	return from + "-" + d.Quantity(unit, last)
}

func (d Describer) details(s domain.Step) []string {
	details := []string{
		d.word("workout.stroke.", string(s.Stroke)), d.word("workout.drill.", string(s.Drill)), d.word("workout.equipment.", string(s.Equipment)),
		d.Optional(domain.UnitWeight, domain.Positive(s.WeightKg)), d.Cue(s),
	}
	return slices.DeleteFunc(details, func(text string) bool { return text == "" })
}

// Cue writes what a watch has no field for: the effort, the slope and the note.
func (d Describer) Cue(s domain.Step) string {
	words := []string{d.word("workout.effort.", string(s.Effort)), d.word("workout.slope.", string(s.Slope)), s.Note}
	return strings.Join(slices.DeleteFunc(words, func(text string) bool { return text == "" }), ", ")
}

// ForWatch returns a resolved workout as a watch holds it, with each step's cue as its note.
func (d Describer) ForWatch(w domain.Workout) domain.Workout {
	return w.Rewrite(func(s domain.Step) []domain.Step {
		s.Note, s.Effort, s.Slope = d.Cue(s), "", ""
		return []domain.Step{s}
	})
}

func (d Describer) word(prefix, name string) string {
	if name == "" {
		return ""
	}
	return d.Say(domain.Finding{Code: prefix + name})
}
