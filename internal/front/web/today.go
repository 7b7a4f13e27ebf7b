package web

import (
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/activity"
	"github.com/pacer-coach/pacer/internal/ops/charts"
	"github.com/pacer-coach/pacer/internal/ops/race"
	"github.com/pacer-coach/pacer/internal/ops/readiness"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/ops/today"
)

type todayPage struct {
	today.Overview
	Assessment readiness.Assessment
	LastRun    *activity.Explanation
	Days       []calendarDay
	// Due are today's workouts, and Next is the first after them.
	Due        []reply.Planned
	Next       *today.Planned
	Race       *reply.Goal
	Prediction *race.Prediction
	Chart      Figure
}

func showToday(v *Visit) (err error) {
	var page todayPage
	if page.Overview, err = call[today.Overview](v, "get_today", nil); err != nil {
		return err
	}
	if page.LastActivity == nil && page.Wellness == nil && len(page.Planned)+len(page.Warnings) == 0 {
		return showSourcesAs(v, "start", "ui.start.title")
	}
	if page.Assessment, err = call[readiness.Assessment](v, "assess_readiness", nil); err != nil {
		return err
	}
	// Recovery has every sign; here, those that speak against training stand alone.
	if concerns := keep(page.Assessment.Factors, func(f readiness.Factor) bool { return f.Concern }); len(concerns) > 0 {
		page.Assessment.Factors = concerns
	}
	if page.LastRun, err = optionally[activity.Explanation](v, "explain_activity", nil); err != nil {
		return err
	}
	if err := page.addWeek(v); err != nil {
		return err
	}
	if err := page.addRace(v); err != nil {
		return err
	}
	if page.Chart, err = v.Figure(charts.Request{Chart: "fitness"}); err != nil {
		return err
	}
	return v.Show("today", v.say("ui.menu.today"), page)
}

func (p *todayPage) addWeek(v *Visit) error {
	monday := p.Date.Monday()
	week, err := readCalendar(v, with("from", monday.String(), "to", monday.AddDays(6).String(), "include", "activities", "include", "steps"))
	p.Days = layOutDays(week, monday, monday.AddDays(6))
	for _, workout := range week.Workouts {
		if workout.Date == p.Date {
			p.Due = append(p.Due, workout)
		}
	}
	for _, planned := range p.Planned {
		if p.Next == nil && planned.Date > p.Date {
			p.Next = &planned
		}
	}
	return err
}

func (p *todayPage) addRace(v *Visit) (err error) {
	for _, goal := range p.Goals {
		if goal.Date >= p.Date && (p.Race == nil || goal.Date < p.Race.Date) {
			p.Race = &goal
		}
	}
	if p.Race != nil {
		p.Prediction, err = optionally[race.Prediction](v, "predict_race", with("goal_id", p.Race.ID))
	}
	return err
}

// today returns the athlete's date.
func (v *Visit) today() (domain.Date, error) {
	view, err := v.view()
	if err != nil {
		return 0, err
	}
	return view.Today, nil
}
