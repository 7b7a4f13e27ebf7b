package web

import (
	"net/url"
	"strconv"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/athlete"
	"github.com/pacer-coach/pacer/internal/ops/memory"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/ops/today"
)

// notes is a page of search_notes' reply. More is the address of the next.
type notes struct {
	Notes []reply.Note
	More  string
}

func readNotes(v *Visit, kind domain.NoteKind) (notes, error) {
	query := v.R.URL.Query()
	found, err := ask[memory.Notes](v, "search_notes", amended(query, "kind", string(kind)))
	if found == nil {
		return notes{}, err
	}
	page := notes{Notes: found.Notes}
	if found.NextOffset > 0 {
		page.More = v.R.URL.Path + "?" + amended(query, "offset", strconv.Itoa(found.NextOffset)).Encode()
	}
	return page, nil
}

func showDiary(v *Visit) (err error) {
	var page struct {
		Flags []reply.Warning
		Diary notes
	}
	overview, err := call[today.Overview](v, "get_today", nil)
	if err != nil {
		return err
	}
	page.Flags = keep(overview.Warnings, func(w reply.Warning) bool { return w.Sign != "" })
	if page.Diary, err = readNotes(v, domain.Diary); err != nil {
		return err
	}
	return v.Show("diary", v.say("ui.menu.diary"), page)
}

func showMemory(v *Visit) (err error) {
	var page struct {
		Today                domain.Date
		Facts, Context, Logs notes
	}
	if page.Today, err = v.today(); err != nil {
		return err
	}
	for kind, found := range map[domain.NoteKind]*notes{domain.Fact: &page.Facts, domain.Context: &page.Context, domain.Log: &page.Logs} {
		if *found, err = readNotes(v, kind); err != nil {
			return err
		}
	}
	return v.Show("memory", v.say("ui.menu.diary"), page)
}

func showGoals(v *Visit) error {
	own, err := call[athlete.Athlete](v, "get_athlete", nil)
	if err != nil {
		return err
	}
	page := struct {
		athlete.Athlete
		CourseOptions []option
	}{Athlete: own}
	for _, course := range own.Courses {
		page.CourseOptions = append(page.CourseOptions, option{course.ID, course.Name + ", " + course.Distance})
	}
	return v.Show("goals", v.say("ui.menu.diary"), page)
}

func changeDiary(v *Visit) error {
	form := v.R.PostForm
	note := func(fields url.Values, done string) Action {
		return func(v *Visit) error {
			saved, err := call[memory.Saved](v, "save_note", fields)
			v.tell(done)
			for _, flag := range saved.RedFlags {
				v.told.Urgent = append(v.told.Urgent, flag.Finding)
			}
			return err
		}
	}
	return v.choose(map[string]Action{
		"note":        note(form, "ui.saved"),
		"forget":      note(with("id", form.Get("id"), "remove", "true"), "ui.deleted"),
		"clear":       note(with("id", form.Get("id"), "clear_flag", "true"), "ui.diary.cleared"),
		"drop-course": change("delete_course", "ui.deleted"),
		"goal":        change("update_athlete", "ui.saved"), "constraint": change("update_athlete", "ui.saved"), "remove": change("update_athlete", "ui.deleted"),
	})
}
