package web

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/ops/charts"
	"github.com/pacer-coach/pacer/internal/ops/query"
	"github.com/pacer-coach/pacer/internal/store"
)

func (s *Site) dashboardRoutes() []wire.Route {
	return []wire.Route{
		session("GET /dashboards", s.Guest(nil, showDashboard)),
		session("POST /dashboards", s.Guest(changeDashboard, showDashboard)),
		session("GET /dashboards/{id}", s.Guest(nil, showDashboard)),
		session("POST /dashboards/{id}", s.Guest(changeDashboard, showDashboard)),
	}
}

type dashboardPage struct {
	All []domain.Dashboard
	// Open is zero while there is none.
	Open      domain.Dashboard
	Panels    []panelView
	Arranging bool
	Charts    []chartGroup
	Forms     []option
	Tables    query.Rows
}

// panelView is a panel with the positions that its buttons move it to; 0 is none.
type panelView struct {
	ID             string
	Earlier, Later int
	Figure         Figure
}

type chartGroup struct {
	Heading string
	Options []option
}

// showDashboard opens the dashboard of the path, else the first.
func showDashboard(v *Visit) (err error) {
	page := dashboardPage{}
	if page.All, err = store.Dashboards.All(v.R.Context(), v.scope()); err != nil {
		return err
	}
	id := v.R.PathValue("id")
	at := slices.IndexFunc(page.All, func(d domain.Dashboard) bool { return d.ID == id || id == "" })
	if at < 0 && id != "" {
		return charts.ErrNoDashboard
	}
	if at >= 0 {
		page.Open = page.All[at]
		page.Arranging = !v.readOnly() && (v.R.URL.Query().Has("arrange") || len(page.Open.Panels) == 0)
	}
	if page.Panels, err = v.panels(page.Open); err != nil {
		return err
	}
	if page.Arranging {
		page.Charts = v.chartGroups()
		for _, form := range domain.AsLine.Values() {
			page.Forms = append(page.Forms, option{form, v.label("chart.form", form)})
		}
		if page.Tables, err = call[query.Rows](v, "query_data", nil); err != nil {
			return err
		}
	}
	return v.Show("dashboards", v.say("chart.board.title"), page)
}

// panels shows in its place why a panel cannot be drawn, such as a deleted activity.
func (v *Visit) panels(d domain.Dashboard) (views []panelView, err error) {
	studio, err := v.studio()
	if err != nil {
		return nil, err
	}
	for i, p := range d.Panels {
		drawing, err := studio.Panel(v.R.Context(), p)
		if err != nil && domain.CodeOf(err) == domain.Internal {
			return nil, err
		} else if err != nil {
			drawing.Empty, drawing.Meaning = true, v.Words().Error(err)
			drawing.Title = cmp.Or(drawing.Title, charts.Name(p.Chart).Title(v.Words()))
		}
		view := panelView{ID: p.ID, Earlier: i, Later: i + 2, Figure: v.figure(drawing, false)}
		if view.Figure.Dated = true; i == len(d.Panels)-1 {
			view.Later, view.Figure.Wide = 0, i%2 == 0
		}
		views = append(views, view)
	}
	return views, nil
}

// chartGroups offers each chart, and each of its variants as CHART:METRIC.
func (v *Visit) chartGroups() (groups []chartGroup) {
	for _, group := range charts.Groups(v.Words()) {
		offered := chartGroup{Heading: group.Heading}
		for _, name := range group.Names {
			for _, metric := range name.Switches() {
				choice := option{string(name), name.Title(v.Words())}
				if metric != "" {
					choice = option{choice.Value + ":" + metric, choice.Label + " · " + v.label("chart.word", metric)}
				}
				offered.Options = append(offered.Options, choice)
			}
		}
		groups = append(groups, offered)
	}
	return groups
}

// changeDashboard passes on a form, whose fields are save_dashboard's arguments.
func changeDashboard(v *Visit) error {
	fields := maps.Clone(v.R.PostForm)
	fields.Set("id", v.R.PathValue("id"))
	if chart, metric, varied := strings.Cut(fields.Get("panels.chart"), ":"); varied {
		fields.Set("panels.chart", chart)
		fields.Set("panels.metric", metric)
	}
	saved, err := call[charts.Saved](v, "save_dashboard", fields)
	switch {
	case err != nil:
		return err
	case saved.Removed:
		return v.Redirect("/dashboards")
	default:
		return v.Redirect("/dashboards/" + saved.ID + "?arrange")
	}
}
