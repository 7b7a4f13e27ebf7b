// Package readiness holds assess_readiness.
package readiness

import (
	"cmp"
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/insight"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// Operations lists it for the catalogue.
func Operations(l *history.Loader) []op.Operation {
	return []op.Operation{history.Operation(l, info, assess)}
}

var info = op.Info{
	Name: "assess_readiness", Title: "Am I ready?", Effect: op.Read,
	Doc: "Whether to train on a day, in one call: go, modify (with an easier workout), rest, refer or unknown, from HRV, resting heart rate, " +
		"sleep, Garmin's scores, form, recent hard days, pain, illness, and the races and workouts of the next 14 days.",
}

// Input is the arguments of assess_readiness.
type Input struct {
	Date   domain.Date    `json:"date" doc:"YYYY-MM-DD, default today."`
	Effort insight.Effort `json:"effort" doc:"Default: what is planned that day, else quality (intervals, tempo)."`
}

// Assessment is the reply of assess_readiness.
type Assessment struct {
	Date       domain.Date     `json:"date"`
	Weekday    string          `json:"weekday"`
	Effort     insight.Effort  `json:"effort"`
	Verdict    insight.Verdict `json:"verdict"`
	Confidence string          `json:"confidence,omitempty"`
	Finding    string          `json:"finding"`
	// Workout is the easier one to do instead, as text for preview_workout and save_workouts.
	Workout string       `json:"workout,omitempty"`
	Sport   domain.Sport `json:"sport,omitempty"`

	// Factors are all that was checked, gravest first.
	Factors []Factor             `json:"factors"`
	Missing []insight.FactorName `json:"missing"`

	// Planned is the day's workout, Races those of the next 14 days, and Notes
	// the athlete's own words on pain, illness and injury.
	Planned *Planned     `json:"planned,omitempty"`
	Races   []reply.Goal `json:"races,omitempty"`
	Notes   []reply.Note `json:"notes,omitempty"`

	Caveats []string    `json:"caveats,omitempty"`
	Today   reply.Today `json:"today"`
}

// Factor is one reason behind the verdict.
type Factor struct {
	Factor insight.FactorName `json:"factor"`
	// Concern marks a factor that speaks against training.
	Concern bool   `json:"concern,omitempty"`
	Finding string `json:"finding"`
}

// Planned is a workout in the calendar.
type Planned struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

const longestText = 120

func assess(ctx context.Context, v *history.View, in Input) (Assessment, error) {
	outlook, err := v.Outlook(ctx, cmp.Or(in.Date, v.Today))
	if err != nil {
		return Assessment{}, err
	}
	outlook.Effort = in.Effort
	r := insight.Assess(outlook)
	out := Assessment{
		Date: outlook.Date, Weekday: v.Words.Weekday(outlook.Date), Effort: r.Effort, Verdict: r.Verdict, Confidence: r.Confidence,
		Finding: v.Words.Say(r.Summary), Missing: r.Missing, Caveats: v.Words.SayAll(append(v.Unseen(), r.Advice...)), Today: reply.NewToday(v),
	}
	if r.Verdict == insight.Modify {
		out.Workout, out.Sport = workout.Format(r.Instead), r.Instead.Sport
	}
	for _, reason := range r.Reasons {
		out.Factors = append(out.Factors, Factor{Factor: reason.Name, Concern: reason.Concern(), Finding: v.Words.Say(reason.Finding)})
	}
	out.addContext(v, &outlook)
	out.shrink()
	return out, nil
}

func (a *Assessment) addContext(v *history.View, o *insight.Outlook) {
	const most = 3
	for _, planned := range o.Planned {
		if planned.Date == o.Date && (a.Planned == nil || planned.Effort == a.Effort) {
			a.Planned = &Planned{ID: planned.ID, Name: reply.Clip(planned.Name, longestText)}
		}
	}
	for _, goal := range o.Goals {
		if !goal.Date.IsZero() && goal.Date.DaysSince(o.Date) <= insight.AheadDays && len(a.Races) < most {
			goal.Notes = ""
			a.Races = append(a.Races, reply.NewGoal(v, goal, o.Date))
		}
	}
	for i := range o.Notes {
		note := &o.Notes[i]
		recent := min(o.Date, o.Today).DaysSince(note.Date) <= insight.DiaryDays
		if (note.Category == domain.FactInjury || (recent && (note.Illness != "" || note.Pain != nil))) && len(a.Notes) < most {
			a.Notes = append(a.Notes, reply.NewNote(note, longestText))
		}
	}
}

// shrink leaves out the context, then the least grave factors, until the reply fits a headline.
func (a *Assessment) shrink() {
	if !op.Fits(a, op.HeadlineBytes) {
		a.Notes, a.Races = nil, nil
	}
	for len(a.Factors) > 1 && !op.Fits(a, op.HeadlineBytes) {
		a.Factors = a.Factors[:len(a.Factors)-1]
	}
}
