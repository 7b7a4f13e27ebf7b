package workout

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/exercise"
)

// Format writes the canonical text: English, every repeat in brackets, each
// quantity in the units that it was given in. [Parse] with the workout's sport
// reads it back unchanged.
func Format(w domain.Workout) string {
	text := formatSteps(w.Sport, w.Steps, false)
	if w.PoolLengthM > 0 {
		return formatDistance(domain.Swim, w.PoolLengthM, w.PoolUnit) + " pool, " + text
	}
	return text
}

func formatSteps(sport domain.Sport, steps []domain.Step, inRepeat bool) string {
	// A gentle step names its kind only when the reader would not assume it.
	unnamed := slices.Clone(steps)
	for i, step := range steps {
		if isGentle(step) && (step.Kind == domain.StepRecovery || step.Kind == domain.StepWork) {
			unnamed[i].Kind = ""
		}
	}
	texts := make([]string, len(steps))
	for i, step := range steps {
		if step.IsRepeat() {
			texts[i] = fmt.Sprintf("%dx(%s)", step.Repeat, formatSteps(sport, step.Steps, true))
		} else {
			texts[i] = formatStep(sport, step, impliedKind(unnamed, i, inRepeat), inRepeat)
		}
	}
	return strings.Join(texts, ", ")
}

var kindNames = map[domain.StepKind]string{
	domain.StepWarmUp: "warm-up", domain.StepWork: "work", domain.StepRecovery: "recovery", domain.StepRest: "rest", domain.StepCoolDown: "cool-down",
}

func formatStep(sport domain.Sport, s domain.Step, implied domain.StepKind, inRepeat bool) string {
	return joinWords(
		wordIf(!s.UntilLap(), formatLength(sport, s, inRepeat)), wordIf(s.Kind != implied && !s.SendOff, kindNames[s.Kind]),
		formatManner(s), wordIf(s.UntilLap(), "until lap"), formatAim(sport, s), wordIf(s.Note != "", `"`+s.Note+`"`))
}

func formatManner(s domain.Step) string {
	return joinWords(string(s.Stroke), string(s.Drill), effortName(s.Effort), string(s.Slope), wordIf(!s.Exercise.IsZero(), exercise.Title(s.Exercise)))
}

func formatAim(sport domain.Sport, s domain.Step) string {
	return joinWords(
		wordIf(s.Target.Ramp != "", "ramp"), wordIf(s.Target.Ramp == "" && (!s.Target.IsZero() || !s.Cadence.IsZero() || s.WeightKg > 0), "@"),
		formatTarget(sport, s.Target), wordIf(!s.Cadence.IsZero(), formatRange(s.Cadence.Low, s.Cadence.High, number)+cadenceUnit(sport)),
		wordIf(s.WeightKg > 0, formatWeight(s)), wordIf(s.Equipment != "", "with "+spaced(s.Equipment)))
}

func wordIf(condition bool, word string) string {
	if condition {
		return word
	}
	return ""
}

func joinWords(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

func formatLength(sport domain.Sport, s domain.Step, inRepeat bool) string {
	switch {
	case s.SendOff:
		return "on " + formatClock(s.TimeS)
	case s.TimeS > 0:
		return formatTime(s.TimeS)
	case s.DistanceM > 0 && s.DistanceUnit == "" && mayMeanMinutes(sport, s, inRepeat):
		return number(s.DistanceM) + " metres"
	case s.DistanceM > 0:
		return formatDistance(sport, s.DistanceM, s.DistanceUnit)
	case s.Reps > 0 && (s.Exercise.IsZero() || s.Kind != domain.StepWork):
		return strconv.Itoa(s.Reps) + " reps"
	default:
		return strconv.Itoa(s.Reps)
	}
}

func formatTime(seconds float64) string {
	const longestInSeconds, longestInMinutes = 90, 120 * 60
	total := int(math.Round(seconds))
	switch {
	case total <= longestInSeconds && total != 60:
		return fmt.Sprintf("%ds", total)
	case total%60 != 0:
		return fmt.Sprintf("%dmin%02ds", total/60, total%60)
	case total < longestInMinutes:
		return fmt.Sprintf("%dmin", total/60)
	case total%3600 == 0:
		return fmt.Sprintf("%dh", total/3600)
	default:
		return fmt.Sprintf("%dh%02dmin", total/3600, total/60%60)
	}
}

func formatDistance(sport domain.Sport, metres float64, unit domain.WrittenIn) string {
	const longestInMetres = 2000
	switch {
	case unit != "":
		return number(metres/units[string(unit)].scale) + string(unit)
	case sport != domain.Swim && (math.Mod(metres, 1000) == 0 || (metres > longestInMetres && math.Mod(metres, 100) == 0)):
		return number(metres/1000) + "km"
	default:
		return number(metres) + "m"
	}
}

func formatWeight(s domain.Step) string {
	if s.WeightUnit == domain.InPounds {
		return number(s.WeightKg/domain.KilogramsPerPound) + "lb"
	}
	return number(s.WeightKg) + "kg"
}

var basisNames = map[domain.TargetType]string{
	domain.PercentVMA: "VMA", domain.PercentThresholdPace: "threshold pace", domain.PercentCSS: "CSS", domain.PercentFTP: "FTP",
	domain.PercentMaxHR: "HRmax", domain.PercentThresholdHR: "LTHR", domain.PercentHRReserve: "HRR",
}

var zoneSuffixes = map[domain.TargetType]string{domain.ZoneHR: " HR", domain.ZonePower: " power", domain.ZonePace: " pace"}

func formatTarget(sport domain.Sport, t domain.Target) string {
	first, last := t.Low, t.High
	isSpeed := t.Unit == domain.InKmh || t.Unit == domain.InMph
	if t.Ramp == domain.Falling || (t.Ramp == "" && isSpeed) {
		first, last = last, first
	}
	switch t.Type {
	case "":
		return ""
	case domain.TargetPace:
		first, last = shownPace(sport, t.Unit, first), shownPace(sport, t.Unit, last)
		if isSpeed {
			return formatRange(first, last, number) + string(t.Unit)
		}
		return formatRange(first, last, formatClock) + paceSuffix(sport, t.Unit)
	case domain.TargetHR:
		return formatRange(first, last, number) + "bpm"
	case domain.TargetPower:
		return formatRange(first, last, number) + "W"
	case domain.RacePace:
		if first == last && raceNames[first] != "" {
			return raceNames[first] + " pace" + formatOffset(sport, t)
		}
		return formatRange(first, last, raceDistance) + " pace" + formatOffset(sport, t)
	case domain.Zone, domain.ZoneHR, domain.ZonePower, domain.ZonePace:
		return formatRange(first, last, func(zone float64) string { return "Z" + number(zone) }) + zoneSuffixes[t.Type]
	}
	if t.Type == domain.PercentCSS && t.Range == domain.Between(100, 100) {
		return "CSS" + formatOffset(sport, t)
	}
	return formatRange(first, last, number) + "% " + basisNames[t.Type] + formatOffset(sport, t)
}

var raceNames = map[float64]string{domain.MarathonM: "marathon", domain.HalfMarathonM: "half-marathon", domain.MetresPerMile: "mile"}

func raceDistance(metres float64) string {
	if math.Mod(metres, 1000) == 0 {
		return number(metres/1000) + "K"
	}
	return strconv.FormatFloat(metres, 'f', -1, 64) + "m"
}

func formatOffset(sport domain.Sport, t domain.Target) string {
	if t.OffsetS == 0 {
		return ""
	}
	return fmt.Sprintf("%+gs%s", domain.Round(t.OffsetS/perKm(sport, t.Unit), 1), paceSuffix(sport, t.Unit))
}

func paceSuffix(sport domain.Sport, unit domain.WrittenIn) string {
	switch {
	case unit == domain.InMiles:
		return "/mi"
	case unit == domain.InYards:
		return "/100yd"
	case sport == domain.Swim:
		return "/100m"
	default:
		return "/km"
	}
}

func formatRange(first, last float64, write func(float64) string) string {
	if first == last {
		return write(first)
	}
	return write(first) + "-" + write(last)
}

// formatClock writes m:ss, with tenths when there are any.
func formatClock(seconds float64) string {
	tenths := int(math.Round(seconds * 10))
	return strings.TrimSuffix(fmt.Sprintf("%d:%02d.%d", tenths/600, tenths/10%60, tenths%10), ".0")
}

func effortName(e domain.Effort) string {
	if e == domain.EffortInterval || e == domain.EffortRepetition {
		return string(e) + " pace"
	}
	return spaced(e)
}

func cadenceUnit(sport domain.Sport) string {
	if sport == domain.Ride {
		return "rpm"
	}
	return "spm"
}

func number(value float64) string { return strconv.FormatFloat(domain.Round(value, 3), 'f', -1, 64) }

func spaced[T ~string](name T) string { return strings.ReplaceAll(string(name), "_", " ") }
