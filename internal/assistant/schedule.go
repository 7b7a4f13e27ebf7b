package assistant

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/plan"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// item is a workout as save_workouts and preview_plan take it.
type item struct {
	ID      string       `json:"id,omitempty"`
	Date    domain.Date  `json:"date"`
	Name    string       `json:"name"`
	Sport   domain.Sport `json:"sport"`
	Workout string       `json:"workout"`
}

func (w Workout) item() item { return item{w.ID, w.Date, w.Name, w.Sport, w.Workout.Workout} }

// schedule proposes to put the pending plan on the calendar.
func (r *run) schedule(ctx context.Context) error {
	pending := r.past.Pending()
	if pending == nil {
		return domain.Errorf(domain.Conflict, "There is no plan to schedule. Make one with Plan first.")
	}
	proposal, err := r.rehearseSchedule(ctx, pending.Draft)
	if err != nil {
		return err
	}
	if proposal.changesNothing() {
		return domain.Errorf(domain.Conflict, "Your calendar already holds everything in this plan.")
	}
	r.turn.Proposals = []Proposal{proposal}
	return nil
}

// rehearseSchedule gives exercises to the days of strength, mobility and yoga that have none.
func (r *run) rehearseSchedule(ctx context.Context, d *Draft) (Proposal, error) {
	var arguments struct {
		Workouts []item `json:"workouts"`
	}
	strengthDays := 0
	for _, w := range d.Workouts {
		next := w.item()
		if routine := plan.Exercises(w.Sport, strengthDays, w.TimeS.Or(0)); routine != "" && !hasExercises(next) {
			next.Workout = routine
		}
		if w.Sport == domain.Strength {
			strengthDays++
		}
		if !w.Saved {
			arguments.Workouts = append(arguments.Workouts, next)
		}
	}
	if len(arguments.Workouts) == 0 {
		return Proposal{Tool: saveWorkouts}, nil
	}
	return r.rehearse(ctx, saveWorkouts, compact(arguments))
}

func hasExercises(w item) bool {
	var names func(domain.Step) bool
	names = func(step domain.Step) bool { return !step.Exercise.IsZero() || slices.ContainsFunc(step.Steps, names) }
	parsed, err := workout.Parse(w.Workout, w.Sport, domain.Metric)
	return err == nil && slices.ContainsFunc(parsed.Workout.Steps, names)
}
