package garmin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/exercise"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// watchAbilities are the flags of a registered device. One that is absent is
// false: older watches predate it.
type watchAbilities struct {
	Primary      bool `json:"primaryActivityTrackerIndicator"`
	Workouts     bool `json:"workoutCapable"`
	Run          bool `json:"runningWorkoutCapable"`
	Swim         bool `json:"swimWorkoutCapable"`
	Strength     bool `json:"strengthWorkoutCapable"`
	Cardio       bool `json:"cardioWorkoutCapable"`
	Yoga         bool `json:"yogaWorkoutCapable"`
	HIIT         bool `json:"hiitWorkoutCapable"`
	Mobility     bool `json:"mobilityWorkoutCapable"`
	SecondTarget bool `json:"secondaryWorkoutStepTargetCapable"`
}

// anyWatch is assumed when the account lists no device that runs workouts.
var anyWatch = watchAbilities{Swim: true, Strength: true, Cardio: true, Yoga: true, HIIT: true, Mobility: true, SecondTarget: true}

// dependsOnWatch reports whether some watches would refuse a workout as it is.
func dependsOnWatch(w domain.Workout) bool {
	for step := range w.Unrolled() {
		if !step.Target.IsZero() && !step.Cadence.IsZero() {
			return true
		}
	}
	return !w.Sport.OnFoot() && w.Sport != domain.Ride
}

// nearestSports lists what to try, in order, when a watch lacks a sport.
var nearestSports = map[domain.Sport][]domain.Sport{
	domain.Mobility: {domain.Yoga, domain.Strength}, domain.Yoga: {domain.Mobility, domain.Strength},
	domain.HIIT: {domain.Cardio, domain.Strength}, domain.Cardio: {domain.HIIT, domain.Strength}, domain.Strength: {domain.Cardio},
}

// sportFor falls back to "other", which is also all that Garmin has for walks and hikes.
func (a watchAbilities) sportFor(sport domain.Sport) domain.Sport {
	runs := map[domain.Sport]bool{
		domain.Run: true, domain.Ride: true, domain.Swim: a.Swim, domain.Strength: a.Strength,
		domain.Cardio: a.Cardio, domain.Yoga: a.Yoga, domain.HIIT: a.HIIT, domain.Mobility: a.Mobility,
	}
	for _, candidate := range append([]domain.Sport{sport}, nearestSports[sport]...) {
		if runs[candidate] {
			return candidate
		}
	}
	return domain.OtherSport
}

// adapt converts what Garmin or the watch cannot hold, with a notice for each kind of change.
func (a watchAbilities) adapt(w domain.Workout, lang domain.Language) (domain.Workout, []domain.Finding) {
	var notices []domain.Finding
	notice := func(f domain.Finding) { notices = domain.Also(notices, f) }
	if sport := a.sportFor(w.Sport); sport != w.Sport {
		notice(domain.Say("delivery.garmin.sport", domain.Word("wanted", locale.SportMessage(w.Sport)), domain.Text("sent", workoutSports[sport].Key)))
		w.Sport = sport
	}
	if w.PoolUnit == domain.InYards {
		notice(domain.Say("delivery.garmin.yards"))
	}
	hasExercises := !slices.Contains([]domain.Sport{domain.Run, domain.Ride, domain.Swim, domain.OtherSport}, w.Sport)
	w = w.Rewrite(func(s domain.Step) []domain.Step {
		toNote := func(words string) { s.Note = strings.TrimSuffix(words+", "+s.Note, ", ") }
		if !s.Exercise.IsZero() && (!hasExercises || s.Exercise.Category == exercise.Pose) {
			notice(domain.Say("delivery.exercise_as_note"))
			toNote(workout.Describer{Printer: locale.Printer{Language: lang}}.Exercise(s.Exercise))
			s.Exercise = domain.Exercise{}
		}
		if s.Reps > 0 && !hasExercises {
			notice(domain.Say("delivery.reps_as_lap"))
			toNote(fmt.Sprintf("%dx", s.Reps))
			s.Reps = 0
		}
		if !s.Cadence.IsZero() && !s.Target.IsZero() && (!a.SecondTarget || w.Sport == domain.Swim) {
			notice(domain.Say("delivery.garmin.cadence_as_note"))
			toNote(fmt.Sprintf("%g-%g/min", s.Cadence.Low, s.Cadence.High))
			s.Cadence = domain.Range{}
		}
		if s.Target.Type == domain.TargetPace && w.Sport == domain.Swim {
			notice(domain.Say("delivery.garmin.swim_pace"))
			s.Target.Range = domain.Between(s.Target.Middle(), s.Target.Middle())
		}
		return []domain.Step{s}
	})
	return w, notices
}
