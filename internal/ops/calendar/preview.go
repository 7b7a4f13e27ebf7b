package calendar

import (
	"context"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

var previewInfo = op.Info{
	Name: "preview_workout", Title: "Preview a workout", Effect: op.Read,
	Doc: "Reads a workout as athletes write it (English, French, German, Spanish) and gives its steps with the athlete's own targets, and totals. " +
		"Saves nothing. Leave targets relative (%VMA, threshold, Z2, 10K pace): they follow the athlete's fitness. " +
		`m is metres; quoted text is a note on the watch. Examples: 15min warm-up, 5x(1km @ 4:00-4:10/km, 2min jog), cool-down until lap | ` +
		`3x(10min @ 88-93% FTP 90rpm, 5min easy) | 8x(100m free @ CSS+2, 20s rest) | 3x(10 squat @ 20kg, 45s plank, 60s rest)`,
}

// PreviewInput is the arguments of preview_workout.
type PreviewInput struct {
	Workout string `json:"workout" required:"true"`
	Sport   Sport  `json:"sport" doc:"Default: told from the words, else run."`
}

// Preview is the reply of preview_workout.
type Preview struct {
	Workout     string       `json:"workout"`
	Name        string       `json:"name"`
	Sport       domain.Sport `json:"sport"`
	PoolLengthM float64      `json:"pool_length_m,omitempty"`
	Steps       []reply.Step `json:"steps"`
	reply.WorkoutTotals
	// Basis says which thresholds the targets come from, and Notices what was assumed or converted.
	Basis    []string               `json:"basis,omitempty"`
	Notices  []string               `json:"notices,omitempty"`
	Missing  []domain.ThresholdKind `json:"missing,omitempty"`
	NextStep string                 `json:"next_step,omitempty"`
}

func preview(ctx context.Context, v *history.View, in PreviewInput) (Preview, error) {
	calendar, err := v.Calendar(ctx)
	if err != nil {
		return Preview{}, err
	}
	parsed, err := calendar.Author.Parse(in.Workout, domain.Sport(in.Sport))
	if err != nil {
		return Preview{}, err
	}
	w := parsed.Workout
	resolved, totals := calendar.Resolve(domain.Entry{Workout: w})
	timeOff, err := calendar.TimeOff(ctx, resolved)
	if err != nil {
		return Preview{}, err
	}
	out := Preview{
		Workout: workout.Format(w), Name: workout.Title(v.Words, w), Sport: w.Sport, PoolLengthM: w.PoolLengthM,
		Steps: reply.NewSteps(v.Describer(w.Sport), resolved.Workout.Steps), WorkoutTotals: reply.NewWorkoutTotals(v.Words, w.Sport, totals),
		Basis: v.Words.SayAll(resolved.Grounds()), Notices: v.Words.SayAll(domain.Also(slices.Concat(parsed.Notices, resolved.Notices), timeOff)),
		Missing: resolved.Missing, NextStep: strings.Join(v.Words.SayAll(resolved.Questions()), " "),
	}
	if !op.Fits(out, op.MaxReplyBytes) {
		dropText(out.Steps)
	}
	return out, nil
}

// dropText makes room in the reply of a very long workout.
func dropText(steps []reply.Step) {
	for i := range steps {
		steps[i].Text = ""
		dropText(steps[i].Steps)
	}
}
