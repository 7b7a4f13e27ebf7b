package web

import (
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/calendar"
	"github.com/pacer-coach/pacer/internal/ops/reply"
)

// calendarDay is one cell. A workout that was done is shown as its activity.
type calendarDay struct {
	Date    domain.Date
	Today   bool
	Planned []reply.Planned
	Done    []doneActivity
	Others  []calendar.Other
	Races   []reply.Goal
}

type doneActivity struct {
	reply.Activity
	AsPlanned bool
}

// Number is the day of the month.
func (d calendarDay) Number() int { return d.Date.Time(time.UTC).Day() }

// readCalendar joins the pages of get_calendar's reply.
func readCalendar(v *Visit, fields url.Values) (calendar.Calendar, error) {
	all, err := call[calendar.Calendar](v, "get_calendar", fields)
	for err == nil && all.NextOffset > 0 {
		var more calendar.Calendar
		more, err = call[calendar.Calendar](v, "get_calendar", amended(fields, "offset", strconv.Itoa(all.NextOffset)))
		all.Workouts, all.Others = append(all.Workouts, more.Workouts...), append(all.Others, more.Others...)
		all.Library, all.Activities, all.NextOffset = append(all.Library, more.Library...), append(all.Activities, more.Activities...), more.NextOffset
	}
	return all, err
}

func layOutDays(all calendar.Calendar, first, last domain.Date) []calendarDay {
	days := make([]calendarDay, last.DaysSince(first)+1)
	for i := range days {
		date := first.AddDays(i)
		days[i] = calendarDay{
			Date: date, Today: date == all.Today.Date,
			Planned: keep(all.Workouts, func(w reply.Planned) bool { return w.Date == date && w.ActivityID == "" }),
			Others:  keep(all.Others, func(o calendar.Other) bool { return o.Date == date }),
			Races:   keep(all.Races, func(g reply.Goal) bool { return g.Date == date }),
		}
		for _, done := range keep(all.Activities, func(a reply.Activity) bool { return a.Date == date }) {
			days[i].Done = append(days[i].Done, doneActivity{done, slices.ContainsFunc(all.Workouts, func(w reply.Planned) bool { return w.ActivityID == done.ID })})
		}
	}
	return days
}

func keep[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !wanted(item) })
}

type calendarPage struct {
	First, Last       domain.Date
	Previous, Next    string
	Days              []calendarDay
	Done, Ahead, Lost int
	// Moved is the workout whose move was asked for, and To the day.
	Moved, To string
}

func showCalendar(v *Visit) error {
	const monthForm = "2006-01"
	today, err := v.today()
	if err != nil {
		return err
	}
	month, unreadable := time.Parse(monthForm, v.R.FormValue("month"))
	if unreadable != nil || month.Year() < 1970 || month.Year() > 2100 {
		month = today.Time(time.UTC)
	}
	month = month.AddDate(0, 0, 1-month.Day())
	page := calendarPage{
		First: domain.DateOf(month), Last: domain.DateOf(month.AddDate(0, 1, -1)), Previous: month.AddDate(0, -1, 0).Format(monthForm), Next: month.AddDate(0, 1, 0).Format(monthForm),
		Moved: v.R.PostFormValue("workouts.id"), To: v.R.PostFormValue("workouts.date"),
	}
	first, last := page.First.Monday(), page.Last.Monday().AddDays(6)
	all, err := readCalendar(v, with("from", first.String(), "to", last.String(), "include", "activities"))
	if err != nil {
		return err
	}
	page.Days = layOutDays(all, first, last)
	for _, day := range page.Days[page.First.DaysSince(first) : page.Last.DaysSince(first)+1] {
		missed := len(keep(day.Planned, func(w reply.Planned) bool { return w.Missed }))
		page.Done, page.Lost, page.Ahead = page.Done+len(day.Done), page.Lost+missed, page.Ahead+len(day.Planned)-missed
	}
	return v.Show("calendar", v.Words().Month(page.First), page)
}

func moveWorkout(v *Visit) error {
	saved, err := saveWorkout(v, v.R.PostForm)
	if err == nil {
		v.told.Notices = slices.Insert(v.told.Notices, 0, v.say("ui.calendar.moved", "name", saved.Name, "date", v.Words().ShortDate(saved.Date)))
	}
	return err
}
