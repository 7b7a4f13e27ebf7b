package intervals

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// intervals.icu builds a workout from the text of its description, and answers
// 200 to whatever it fails to understand. So the text is only ever written
// here, from typed steps, in the forms known to work: "400m" would be 400
// minutes, "150bpm" no target, and a pace without the word Pace no target.

var eventTypes = map[domain.Sport]string{
	domain.Run: "Run", domain.Ride: "Ride", domain.Swim: "Swim", domain.Walk: "Walk", domain.Hike: "Hike",
	domain.Strength: "WeightTraining", domain.Yoga: "Yoga", domain.OtherSport: "Workout",
}

var intensityNames = map[domain.StepKind]string{
	domain.StepWarmUp: "warmup", domain.StepWork: "interval", domain.StepRecovery: "recovery", domain.StepRest: "rest", domain.StepCoolDown: "cooldown",
}

// workoutSettings are the service's own thresholds for a sport. Its text has
// no beats a minute, so a heart rate goes as a share of one of these.
type workoutSettings struct {
	Types         []string `json:"types"`
	ThresholdHR   float64  `json:"lthr"`
	MaxHR         float64  `json:"max_hr"`
	ThresholdPace float64  `json:"threshold_pace"`
	FTP           float64  `json:"ftp"`
}

// draft is a workout as the service should read it, and the text that says so.
type draft struct {
	settings workoutSettings
	words    locale.Printer
	expected domain.Workout
	text     string
	// notices are of conversions, and warnings of settings that the athlete must mend.
	notices, warnings []domain.Finding
}

func newDraft(w domain.Workout, settings workoutSettings, lang domain.Language) (draft, error) {
	d := draft{settings: settings, words: locale.Printer{Language: lang}, expected: domain.Workout{Sport: eventSport(w.Sport)}}
	for step := range w.Unrolled() {
		if step.Target.Type == domain.TargetHR && settings.ThresholdHR <= 0 && settings.MaxHR <= 0 {
			return d, domain.Errorf(domain.Conflict, "intervals.icu takes a heart rate only as a share of its own threshold, and has none for %s. "+
				"Set the threshold heart rate in its Settings, then save the workout again.", eventTypes[d.expected.Sport])
		}
	}
	if w.PoolLengthM > 0 {
		d.notice(domain.Say("delivery.intervals.pool"))
	}
	var blocks []string
	for _, step := range unnested(d.withFixedRests(w.Steps)) {
		header, steps := "", []domain.Step{step}
		switch {
		case step.IsRepeat():
			header, steps = fmt.Sprintf("%dx\n", step.Repeat), slices.Clone(step.Steps)
		case step.Kind == domain.StepWarmUp:
			header = "Warmup\n"
		case step.Kind == domain.StepCoolDown:
			header = "Cooldown\n"
		}
		lines := make([]string, len(steps))
		for i := range steps {
			lines[i], steps[i] = d.line(steps[i])
		}
		if step.IsRepeat() {
			steps = []domain.Step{{Repeat: step.Repeat, Steps: steps}}
		}
		blocks, d.expected.Steps = append(blocks, header+strings.Join(lines, "\n")), append(d.expected.Steps, steps...)
	}
	d.text = strings.Join(blocks, "\n\n")
	return d, nil
}

// eventSport is the sport as far as the service's types tell it.
func eventSport(sport domain.Sport) domain.Sport {
	if eventTypes[sport] == "" {
		return domain.OtherSport
	}
	return sport
}

// unnested writes out each repeat that holds another, which the text cannot say.
func unnested(steps []domain.Step) []domain.Step {
	var flat []domain.Step
	for _, step := range steps {
		if slices.ContainsFunc(step.Steps, domain.Step.IsRepeat) {
			flat = append(flat, slices.Repeat(step.Steps, step.Repeat)...)
		} else {
			flat = append(flat, step)
		}
	}
	return flat
}

// withFixedRests turns each send-off into the rest that it is expected to leave.
func (d *draft) withFixedRests(steps []domain.Step) []domain.Step {
	const shortestRestS = 5
	fixed := slices.Clone(steps)
	for i, step := range steps {
		fixed[i].Steps = d.withFixedRests(step.Steps)
		if step.SendOff && i > 0 {
			swimS := workout.Total(domain.Workout{Sport: domain.Swim, Steps: steps[i-1 : i]}, nil).TimeS.Or(0)
			fixed[i].SendOff, fixed[i].TimeS = false, max(shortestRestS, step.TimeS-swimS)
			fixed[i].Note = strings.TrimSuffix("leave on "+locale.Clock(step.TimeS)+", "+step.Note, ", ")
			d.notice(domain.Say("delivery.intervals.send_off"))
		}
	}
	return fixed
}

// line returns a step's text, and the step that the service should make of it.
func (d *draft) line(s domain.Step) (string, domain.Step) {
	held := domain.Step{Kind: s.Kind, TimeS: s.TimeS, DistanceM: math.Round(s.DistanceM)}
	words := []string{"-", d.label(s)}
	switch {
	case s.TimeS > 0:
		words = append(words, timeText(s.TimeS))
	case held.DistanceM > 0 && math.Mod(held.DistanceM, 1000) == 0:
		words = append(words, fmt.Sprintf("%.0fkm", held.DistanceM/1000))
	case s.DistanceM > 0:
		held.DistanceM = max(1, held.DistanceM)
		words = append(words, fmt.Sprintf("%.0fmtr", held.DistanceM))
	case s.Kind == domain.StepWarmUp || s.Kind == domain.StepCoolDown: // a step with no length at all is dropped
		words = append(words, "10m")
	default:
		words = append(words, "1m")
	}
	var target string
	target, held.Target = d.target(s.Target)
	words = append(words, target)
	if factor := d.expected.Sport.CadenceFactor(); !s.Cadence.IsZero() {
		low, high := math.Floor(s.Cadence.Low/factor), math.Ceil(s.Cadence.High/factor)
		words, held.Cadence = append(words, fmt.Sprintf("%g-%grpm", low, high)), domain.Between(low*factor, high*factor)
	}
	if held.UntilLap() {
		words = append(words, "press lap")
	}
	words = append(words, "intensity="+intensityNames[s.Kind])
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " "), held
}

func timeText(seconds float64) string {
	total, text := int(math.Round(seconds)), ""
	for _, part := range []struct {
		count int
		unit  string
	}{{total / 3600, "h"}, {total / 60 % 60, "m"}, {total % 60, "s"}} {
		if part.count > 0 {
			text += fmt.Sprint(part.count, part.unit)
		}
	}
	return text
}

func (d *draft) target(t domain.Target) (string, domain.Target) {
	sport := domain.Word("sport", locale.SportMessage(d.expected.Sport))
	switch t.Type {
	case domain.TargetPace:
		if d.settings.ThresholdPace <= 0 {
			d.warnings = domain.Also(d.warnings, domain.Say("delivery.intervals.no_threshold_pace", sport))
		}
		per := "km"
		if d.expected.Sport == domain.Swim {
			per = "100m"
		} else if t.Unit == domain.InMiles {
			per = "mi"
		}
		km := paceDistances["secs/"+per] / 1000
		fast, slow := math.Round(t.Low*km), math.Round(t.High*km)
		return fmt.Sprintf("%s-%s/%s Pace", minutesText(slow), minutesText(fast), per), domain.Target{Type: t.Type, Range: domain.Between(fast/km, slow/km)}
	case domain.TargetHR:
		base, name := d.settings.ThresholdHR, "LTHR"
		if base <= 0 {
			base, name = d.settings.MaxHR, "HR"
		}
		return fmt.Sprintf("%.0f-%.0f%% %s", t.Low/base*100, t.High/base*100, name), t
	case domain.TargetPower:
		if d.settings.FTP <= 0 {
			d.warnings = domain.Also(d.warnings, domain.Say("delivery.intervals.no_ftp", sport))
		}
		return fmt.Sprintf("%.0f-%.0fw", t.Low, t.High), t
	default:
		return "", domain.Target{}
	}
}

func minutesText(seconds float64) string {
	return fmt.Sprintf("%d:%02d", int(seconds)/60, int(seconds)%60)
}

var (
	// labelNumber finds a number, which is a length or a target only when a letter or a sign touches it.
	labelNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+(?:[.,]\d+)?`) })
	// labelKeywords finds the words that the service obeys anywhere in a line.
	labelKeywords = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\b(ram|freerid|press la|hidepowe)([per])\b`) })
)

// label holds the note, and all that the service has no field for.
func (d *draft) label(s domain.Step) string {
	var parts []string
	if s.Reps > 0 {
		d.notice(domain.Say("delivery.reps_as_lap"))
		parts = append(parts, fmt.Sprint(s.Reps))
	}
	details := workout.Describer{Printer: d.words}.Movement(s)
	if s.WeightUnit == domain.InPounds {
		details = append(details, fmt.Sprintf("%.0f lb", s.WeightKg/domain.KilogramsPerPound))
	} else if s.WeightKg > 0 {
		details = append(details, fmt.Sprintf("%g kg", s.WeightKg))
	}
	if strings.Join(details, "") != "" {
		d.notice(domain.Say("delivery.intervals.details_as_text"))
	}
	label := strings.Join(slices.Concat(parts, details, []string{s.Note}), " ")
	word := func(name string) string { return " " + d.words.Say(domain.Say("delivery.intervals.word."+name)) + " " }
	label = strings.NewReplacer("%", word("percent"), "'", "’", `"`, "’", "=", " ", "<", word("under"), ">", word("over")).Replace(label)
	label = labelNumber().ReplaceAllString(label, " $0 ")
	label = labelKeywords().ReplaceAllString(label, "$1·$2")
	if label = strings.Join(strings.Fields(label), " "); strings.IndexAny(label, "0123456789") == 0 {
		return strings.TrimSpace(word("do")) + " " + label // one that begins with a digit is lost
	}
	return label
}

func (d *draft) notice(f domain.Finding) { d.notices = domain.Also(d.notices, f) }

// targetKind tells the service which kind of target the workout mostly uses.
func (d *draft) targetKind() string {
	kind := ""
	for step := range d.expected.Unrolled() {
		named := map[domain.TargetType]string{domain.TargetPace: "PACE", domain.TargetHR: "HR", domain.TargetPower: "POWER"}[step.Target.Type]
		if differ := kind != "" && named != "" && named != kind; differ {
			return "AUTO"
		}
		kind = cmp.Or(kind, named)
	}
	return cmp.Or(kind, "AUTO")
}
