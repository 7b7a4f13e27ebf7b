package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/calendar"
	"github.com/pacer-coach/pacer/internal/ops/reply"
)

type workoutsPage struct {
	Editor editor
	calendar.Calendar
}

func showWorkouts(v *Visit) (err error) {
	var page workoutsPage
	if page.Calendar, err = readCalendar(v, with("include", "library")); err != nil {
		return err
	}
	draft := reply.Planned{Date: page.Today.Date}
	if v.R.Method == http.MethodGet {
		draft.Workout, draft.Sport = v.R.FormValue("workout"), domain.Sport(v.R.FormValue("sport"))
		if date, unreadable := domain.ParseDate(v.R.FormValue("date")); unreadable == nil && !date.IsZero() {
			draft.Date = date
		}
	}
	if page.Editor, err = openEditor(v, draft, page.Destination); err != nil {
		return err
	}
	return v.Show("workouts", v.say("ui.menu.workouts"), page)
}

func showWorkout(v *Visit) error { return showSavedWorkout(v, v.R.PathValue("id")) }

func showSavedWorkout(v *Visit, id string) error {
	found, err := readCalendar(v, with("query", id))
	if err != nil {
		return err
	}
	matching := keep(slices.Concat(found.Workouts, found.Library), func(w reply.Planned) bool { return w.ID == id })
	if len(matching) == 0 {
		return domain.Errorf(domain.NotFound, "There is no such workout. It may have been deleted.")
	}
	page := struct {
		reply.Planned
		Editor editor
		Today  domain.Date
	}{Planned: matching[0], Today: found.Today.Date}
	if page.Editor, err = openEditor(v, page.Planned, found.Destination); err != nil {
		return err
	}
	return v.Show("workout", page.Name, page)
}

func changeWorkout(v *Visit) error {
	id, form := v.R.PathValue("id"), v.R.PostForm
	save := func(fields url.Values) error {
		saved, err := saveWorkout(v, fields)
		if err != nil {
			return err
		}
		v.told.Notices = slices.Insert(v.told.Notices, 0, v.say("ui.saved"))
		v.R.Form = nil // so that the editor shows what was saved
		return showSavedWorkout(v, saved.ID)
	}
	remove := func(keepInLibrary string) Action {
		return func(v *Visit) error {
			if _, err := call[any](v, "delete_workouts", with("ids", id, "keep_in_library", keepInLibrary)); err != nil {
				return err
			}
			return v.Redirect("/workouts")
		}
	}
	return v.choose(map[string]Action{
		"edit": func(*Visit) error {
			fields := amended(form, "workouts.id", id, "workouts.workout", typedWorkout(form))
			fields.Del("workouts.workout:was")
			switch form.Get("then") {
			case "preview":
				return nil
			case "library":
				fields.Del("workouts.id")
				fields.Del("workouts.date")
			}
			return save(fields)
		},
		"schedule": func(*Visit) error { return save(form) },
		"delete":   remove("false"),
		"shelve":   remove("true"),
	})
}

// saveWorkout saves the one workout of a form, and tells the checker's warnings.
func saveWorkout(v *Visit, fields url.Values) (calendar.SavedWorkout, error) {
	if fields = amended(fields); strings.TrimSpace(fields.Get("override.reason")) == "" {
		fields.Del("override.rules")
	}
	saved, err := call[calendar.Saved](v, "save_workouts", fields)
	if err != nil || len(saved.Workouts) == 0 {
		return calendar.SavedWorkout{}, err
	}
	for _, problem := range saved.Problems {
		v.told.Notices = append(v.told.Notices, problem.Message)
	}
	return saved.Workouts[0], nil
}

func downloadWorkout(v *Visit) error {
	view, err := v.view()
	if err != nil {
		return err
	}
	file, err := calendar.ExportWorkout(v.R.Context(), view, v.R.PathValue("id"))
	if err != nil {
		return err
	}
	v.attach(v.R.PathValue("id")+".fit", "application/vnd.ant.fit")
	_, err = v.W.Write(file.Content)
	return err
}
