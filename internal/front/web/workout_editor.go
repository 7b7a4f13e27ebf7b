package web

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/calendar"
	"github.com/pacer-coach/pacer/internal/ops/charts"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// editor holds a workout twice, as a sentence and as rows. Whichever was changed rewrites the other.
type editor struct {
	reply.Planned
	// Sends says that a dated workout goes on to a watch.
	Sends bool
	// Text is the sentence, and Read the sentence that the rows stand for.
	Text, Read string
	Rows       []editorRow
	Preview    *calendar.Preview
	Profile    Figure
	// Problem says why there is no preview, and InText that the sentence is to blame.
	Problem string
	InText  bool
}

// editorRow is a row, and for a repeat its steps.
type editorRow struct {
	workout.Row
	Steps   []editorRow
	Refused bool
}

// Blanks are the rows that the script adds.
func (editor) Blanks() []editorRow {
	step := func(kind domain.StepKind, length, how string) editorRow {
		return editorRow{Row: workout.Row{Role: string(kind), Length: length, How: how}}
	}
	return []editorRow{
		step(domain.StepWork, "5min", ""),
		{Row: workout.Row{Role: workout.RowRepeat, Length: "4"}, Steps: []editorRow{step(domain.StepWork, "2min", "hard"), step(domain.StepRecovery, "1min", "")}},
	}
}

func typedRows(form url.Values) (rows []workout.Row) {
	at := func(name string, i int) string {
		if values := form["row."+name]; i < len(values) {
			return values[i]
		}
		return ""
	}
	for i, role := range form["row.role"] {
		rows = append(rows, workout.Row{Role: role, Length: at("length", i), How: at("how", i), Note: at("note", i)})
	}
	return rows
}

// sentenceLeads reports whether the sentence was changed since the rows were made of it.
func sentenceLeads(form url.Values) bool {
	return form.Get("workouts.workout") != form.Get("workouts.workout:was") || !form.Has("row.role")
}

func typedWorkout(form url.Values) string {
	if sentenceLeads(form) {
		return form.Get("workouts.workout")
	}
	return workout.Sentence(typedRows(form))
}

// openEditor shows what was typed, if the editor was sent, and else a workout.
func openEditor(v *Visit, planned reply.Planned, destination domain.Source) (e editor, err error) {
	e = editor{Planned: planned, Sends: destination != "", Text: planned.Workout, InText: true}
	text, form := e.Text, v.R.Form
	if form.Get("do") == "edit" {
		e.Name, e.Sport, e.Text, e.Read = form.Get("workouts.name"), domain.Sport(form.Get("workouts.sport")), form.Get("workouts.workout"), form.Get("workouts.workout:was")
		e.Date, _ = domain.ParseDate(form.Get("workouts.date")) // the field says what is wrong with it
		text, e.InText = typedWorkout(form), sentenceLeads(form)
		e.Rows, _ = e.nest(v, typedRows(form), 0)
	}
	if strings.TrimSpace(text) == "" {
		e.Rows, e.Read = nil, ""
		return e, nil
	}
	preview, err := call[calendar.Preview](v, "preview_workout", with("workout", text, "sport", string(e.Sport)))
	if code := domain.CodeOf(err); code == domain.Invalid || code == domain.OverLimit {
		_, e.Problem = blame(v.Words().Error(err))
		return e, nil
	} else if err != nil {
		return e, err
	}
	return e, e.show(v, preview)
}

func (e *editor) show(v *Visit, preview calendar.Preview) error {
	parsed, err := workout.Parse(preview.Workout, preview.Sport, v.Athlete.Units)
	if err != nil {
		return err
	}
	if !e.InText {
		e.Text = preview.Workout
	}
	e.Preview, e.Read = &preview, e.Text
	e.Rows, _ = e.nest(v, workout.Rows(parsed.Workout), 0)
	e.Profile, err = v.Figure(charts.Request{Chart: "workout_profile", Workout: preview.Workout})
	e.Profile.Bare = true
	return err
}

// nest takes rows up to the end of a repeat, and marks the steps that cannot be read alone.
func (e *editor) nest(v *Visit, rows []workout.Row, depth int) (nested []editorRow, rest []workout.Row) {
	for len(rows) > 0 && depth <= domain.MaxRepeatDepth+1 {
		row := editorRow{Row: rows[0]}
		switch rows = rows[1:]; {
		case row.Role == workout.RowEnd:
			return nested, rows
		case row.Role == workout.RowRepeat:
			row.Steps, rows = e.nest(v, rows, depth+1)
		case row.Role != workout.RowPool && e.Preview == nil && !e.InText:
			_, err := workout.Parse(workout.Sentence([]workout.Row{row.Row}), e.Sport, cmp.Or(v.Athlete.Units, domain.Metric))
			row.Refused = err != nil
		}
		nested = append(nested, row)
	}
	return nested, nil
}

// previewWorkout answers the editor's script, as it is typed in.
func previewWorkout(v *Visit) error {
	e, err := openEditor(v, reply.Planned{}, "")
	if err != nil {
		return err
	}
	return v.ShowPart("workouts", "editor-parts", e)
}
