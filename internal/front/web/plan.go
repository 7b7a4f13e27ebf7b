package web

import (
	"net/http"
	"net/url"
	"strconv"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/athlete"
	"github.com/pacer-coach/pacer/internal/ops/charts"
	"github.com/pacer-coach/pacer/internal/ops/plan"
)

type planPage struct {
	// Running is the plan that is being followed, and Draft the one that was asked for.
	Running, Draft *plan.Preview
	Chart          Figure
	Offers         []offer
	Goals          []option
	// Kind is that of the draft, which its request may have left to the goal.
	Kind string
}

// offer is a way forward from a plan that was declined.
type offer struct{ Message, Address string }

func showPlan(v *Visit) (err error) {
	var page planPage
	if page.Running, err = readPlan(v, optionally[plan.Preview], "get_plan", nil); err != nil {
		return err
	}
	request := planRequest(v.R.URL.Query())
	if v.R.Method == http.MethodGet && request.Get("do") == "preview" {
		if page.Draft, err = readPlan(v, ask[plan.Preview], "preview_plan", request); err != nil {
			return err
		}
	}
	switch {
	case page.Draft != nil && !page.Draft.Feasible:
		page.Offers = offers(page.Draft.Alternatives, request)
	case page.Draft != nil:
		page.Kind = string(page.Draft.Plan.Type)
		page.Chart, err = v.Figure(charts.Request{Chart: "plan_weeks", Draft: page.Draft.Draft})
	case page.Running != nil:
		page.Chart, err = v.Figure(charts.Request{Chart: "plan_weeks"})
	}
	if err != nil {
		return err
	}
	own, err := call[athlete.Athlete](v, "get_athlete", nil)
	if err != nil {
		return err
	}
	page.Goals = goalOptions(v, own)
	return v.Show("plan", v.say("ui.menu.plan"), page)
}

// planRequest drops what the form hides for the chosen kind of plan.
func planRequest(form url.Values) url.Values {
	request, kind := amended(form), form.Get("type")
	drop := func(hidden bool, names ...string) {
		for _, name := range names {
			if hidden {
				request.Del(name)
			}
		}
	}
	drop(kind != "base", "to")
	drop(kind == "base" || kind == "return", "goal_id", "race_date", "target_time", "distance", "ascent")
	return request
}

// readPlan joins the pages of a plan.
func readPlan(v *Visit, read func(*Visit, string, url.Values) (*plan.Preview, error), name string, fields url.Values) (*plan.Preview, error) {
	fields = amended(fields, "detail", "all")
	whole, err := read(v, name, fields)
	for err == nil && whole != nil && whole.NextCursor != "" {
		var more plan.Preview
		more, err = call[plan.Preview](v, name, amended(fields, "cursor", whole.NextCursor))
		whole.Weeks, whole.NextCursor = append(whole.Weeks, more.Weeks...), more.NextCursor
	}
	return whole, err
}

func offers(alternatives []plan.Alternative, asked url.Values) []offer {
	all := make([]offer, len(alternatives))
	for i, alternative := range alternatives {
		all[i].Message = alternative.Message
		if a := alternative.Arguments; a != nil {
			request := with("do", "preview", "type", string(a.Type), "race_date", a.RaceDate.String(), "distance", a.Distance, "ascent", a.Ascent, "target_time", a.TargetTime)
			if a.RunsPerWeek > 0 {
				request.Set("runs_per_week", strconv.Itoa(a.RunsPerWeek))
			}
			for _, day := range a.Days {
				request.Add("days", string(day))
			}
			request["strength_days"], request["mobility_days"] = asked["strength_days"], asked["mobility_days"]
			all[i].Address = "/plan?" + request.Encode()
		}
	}
	return all
}

func goalOptions(v *Visit, own athlete.Athlete) (options []option) {
	for _, goal := range own.Goals {
		if goal.DaysLeft != nil && *goal.DaysLeft >= 0 {
			options = append(options, option{goal.ID, goal.Name + ", " + v.Words().FullDate(goal.Date)})
		}
	}
	return options
}

func changePlan(v *Visit) error {
	return v.choose(map[string]Action{
		"go": func(v *Visit) error {
			applied, err := call[plan.Applied](v, "apply_plan", v.R.PostForm)
			if err == nil {
				v.tell("ui.plan.applied", "date", v.Words().ShortDate(applied.SentThrough))
			}
			return err
		},
		"stop": func(v *Visit) error {
			stopped, err := call[plan.Stopped](v, "stop_plan", nil)
			if err == nil {
				v.tell("ui.plan.stopped", "count", stopped.Removed)
			}
			return err
		},
	})
}

func showReview(v *Visit) (err error) {
	var page struct {
		*plan.Review
		Earlier, Later domain.Date
	}
	if page.Review, err = ask[plan.Review](v, "review_week", v.R.URL.Query()); err != nil {
		return err
	}
	today, err := v.today()
	if err != nil {
		return err
	}
	if page.Review != nil {
		if page.Earlier = page.From.AddDays(-1); page.To < today {
			page.Later = min(page.To.AddDays(7), today)
		}
	}
	return v.Show("review", v.say("ui.menu.plan"), page)
}
