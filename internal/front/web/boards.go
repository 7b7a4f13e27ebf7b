package web

import (
	"net/url"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/ops/athlete"
	"github.com/pacer-coach/pacer/internal/ops/charts"
	"github.com/pacer-coach/pacer/internal/ops/load"
	"github.com/pacer-coach/pacer/internal/ops/readiness"
	"github.com/pacer-coach/pacer/internal/ops/trends"
	"github.com/pacer-coach/pacer/internal/ops/wellness"
)

// board is a page of charts over a period that the athlete chooses.
type board struct {
	Periods  []period
	Sections []Section
	from, to domain.Date
}

type period struct {
	Name, Query string
	Current     bool
}

// openBoard reads the period from the address. Without one, each chart takes its own.
func openBoard(v *Visit, name string) (b board, err error) {
	for field, date := range map[string]*domain.Date{"from": &b.from, "to": &b.to} {
		if text := v.R.FormValue(field); text != "" {
			if *date, err = domain.ParseDate(text); err != nil {
				return b, err
			}
		}
	}
	if err := history.CheckSpan(b.from, b.to); err != nil {
		return b, err
	}
	today, err := v.today()
	if err != nil {
		return b, err
	}
	b.Periods = []period{{Name: "usual", Current: b.from.IsZero() && b.to.IsZero()}}
	extent, err := v.scope().Extent(v.R.Context())
	if err != nil {
		return b, err
	}
	type length struct {
		name string
		days int
	}
	lengths := []length{{"month", 28}, {"quarter", 91}, {"year", 365}}
	if days := today.DaysSince(extent.First) + 1; !extent.First.IsZero() && days > 365 {
		lengths = append(lengths, length{"all", days})
	}
	for _, choice := range lengths {
		from := today.AddDays(1 - choice.days)
		b.Periods = append(b.Periods, period{choice.name, from.String(), b.from == from && b.to.IsZero()})
	}
	b.Sections, err = v.Sections(name, charts.Request{From: b.from, To: b.to})
	return b, err
}

func (b board) span() url.Values { return with("from", b.from.String(), "to", b.to.String()) }

func showLoad(v *Visit) (err error) {
	var page struct {
		board
		Load load.Report
	}
	if page.board, err = openBoard(v, "load"); err != nil {
		return err
	}
	if page.Load, err = call[load.Report](v, "get_training_load", with("to", page.to.String())); err != nil {
		return err
	}
	return v.Show("load", v.say("ui.menu.load"), page)
}

func showTrends(v *Visit) (err error) {
	var page struct {
		board
		Trends  trends.Report
		Athlete athlete.Athlete
	}
	if page.board, err = openBoard(v, "trends"); err != nil {
		return err
	}
	if page.Trends, err = call[trends.Report](v, "get_trends", page.span()); err != nil {
		return err
	}
	if page.Athlete, err = call[athlete.Athlete](v, "get_athlete", nil); err != nil {
		return err
	}
	return v.Show("trends", v.say("ui.menu.trends"), page)
}

func showRecovery(v *Visit) (err error) {
	var page struct {
		board
		Assessment readiness.Assessment
		Wellness   wellness.Wellness
	}
	if page.board, err = openBoard(v, "recovery"); err != nil {
		return err
	}
	if page.Assessment, err = call[readiness.Assessment](v, "assess_readiness", with("date", page.to.String())); err != nil {
		return err
	}
	if page.Wellness, err = call[wellness.Wellness](v, "get_wellness", with("to", page.to.String())); err != nil {
		return err
	}
	return v.Show("recovery", v.say("ui.menu.recovery"), page)
}
