package charts

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
)

var saveInfo = op.Info{
	Name: "save_dashboard", Title: "Save a dashboard", Effect: op.Destroy,
	Doc: "Makes or changes a page of charts; get_athlete lists them. A panel without id is added, and others stay.",
}

// Limits on dashboards, within which one fits a reply.
const (
	mostDashboards = 20
	mostPanels     = 16
	longestTitle   = 80
	longestSQL     = 1200
	mostPanelIDs   = 10
	longestID      = 40
)

// SaveInput is the arguments of save_dashboard.
type SaveInput struct {
	ID     string       `json:"id"`
	Name   string       `json:"name"`
	Panels []PanelInput `json:"panels"`
	Remove bool         `json:"remove"`
}

// PanelInput adds, changes, moves or removes one panel.
type PanelInput struct {
	ID       string           `json:"id"`
	Chart    string           `json:"chart" doc:"One of get_chart's."`
	Metric   string           `json:"metric"`
	IDs      []string         `json:"ids"`
	Weeks    int              `json:"weeks" min:"1" max:"1100"`
	SQL      string           `json:"sql" doc:"Or a query_data query: x first, then numbers."`
	Form     domain.PanelForm `json:"form"`
	Title    string           `json:"title"`
	Position int              `json:"position" min:"1"`
	Remove   bool             `json:"remove"`
}

// Saved is the reply of save_dashboard.
type Saved struct {
	domain.Dashboard
	Removed bool   `json:"removed,omitempty"`
	URL     string `json:"url,omitempty"`
}

func save(ctx context.Context, v *history.View, in SaveInput) (out Saved, err error) {
	if in.Name = strings.Join(strings.Fields(in.Name), " "); utf8.RuneCountInString(in.Name) > longestTitle {
		return out, domain.Errorf(domain.OverLimit, "name: A name is limited to %d characters.", longestTitle)
	}
	// Trying the panels may take seconds, so it comes before the transaction.
	was, now, err := in.apply(ctx, v.Store)
	if err != nil {
		return out, err
	}
	studio := NewStudio(v)
	for _, p := range now.Panels {
		if !slices.ContainsFunc(was.Panels, func(old domain.Panel) bool { return reflect.DeepEqual(old, p) }) {
			_, err := studio.Panel(ctx, p)
			if err != nil && p.SQL != "" && domain.CodeOf(err) != domain.Internal {
				err = domain.Errorf(domain.CodeOf(err), "sql: %w", err)
			}
			if err != nil {
				return out, err
			}
		}
	}
	err = v.Write(ctx, saveInfo.Name, func(tx *store.Tx, by store.Author) (err error) {
		if was, now, err = in.apply(ctx, &tx.Scope); err != nil {
			return err
		}
		return put(ctx, tx, by, was, now)
	})
	if out = (Saved{Dashboard: now}); in.Remove {
		return Saved{Dashboard: was, Removed: true}, err
	}
	out.URL = v.PageLink(ctx, "/dashboards/"+now.ID)
	return out, err
}

// put writes a change. A dashboard without an id stands for none.
func put(ctx context.Context, tx *store.Tx, by store.Author, was, now domain.Dashboard) (err error) {
	if reflect.DeepEqual(was, now) {
		return nil
	}
	present := func(d domain.Dashboard) *domain.Dashboard {
		if d.ID == "" {
			return nil
		}
		return &d
	}
	if now.ID == "" {
		err = store.Dashboards.Delete(ctx, tx, was.ID)
	} else {
		err = store.Dashboards.Put(ctx, tx, now.ID, now)
	}
	if err != nil {
		return err
	}
	return tx.Journal(ctx, by, "dashboard:"+cmp.Or(now.ID, was.ID), present(was), present(now))
}

// apply returns the dashboard before and after. Without an id, the name finds it.
func (in SaveInput) apply(ctx context.Context, scope *store.Scope) (was, now domain.Dashboard, err error) {
	all, err := store.Dashboards.All(ctx, scope)
	if err != nil {
		return was, now, err
	}
	withID := func(id string) int { return slices.IndexFunc(all, func(d domain.Dashboard) bool { return d.ID == id }) }
	at, namesake := withID(in.ID), slices.IndexFunc(all, func(d domain.Dashboard) bool { return strings.EqualFold(d.Name, in.Name) })
	if in.ID == "" {
		at = namesake
	}
	switch {
	case in.ID == "" && in.Name == "":
		return was, now, domain.Errorf(domain.Invalid, "name: Give the dashboard a name.")
	case at < 0 && (in.ID != "" || in.Remove):
		return was, now, ErrNoDashboard
	case in.Remove:
		return all[at], now, nil
	case namesake >= 0 && namesake != at:
		return was, now, domain.Errorf(domain.Conflict, "name: Another dashboard has that name.")
	case at >= 0:
		was, now = all[at], all[at]
		now.Panels = slices.Clone(was.Panels)
	case len(all) >= mostDashboards:
		return was, now, domain.Errorf(domain.OverLimit, "There can be at most %d dashboards. Remove one first.", mostDashboards)
	default:
		for now.ID == "" || withID(now.ID) >= 0 {
			now.ID = domain.ShortID("dashboard", scope.AthleteID().String(), in.Name, now.ID)
		}
	}
	now.Name = cmp.Or(in.Name, now.Name)
	for _, p := range in.Panels {
		if now.Panels, err = p.apply(now); err != nil {
			return was, now, err
		}
	}
	return was, now, nil
}

// ErrNoDashboard refuses an id that is not one of the athlete's dashboards.
var ErrNoDashboard = domain.Errorf(domain.NotFound, "There is no such dashboard. get_athlete lists them.")

func (in PanelInput) apply(d domain.Dashboard) ([]domain.Panel, error) {
	panels := d.Panels
	withID := func(id string) int { return slices.IndexFunc(panels, func(p domain.Panel) bool { return p.ID == id }) }
	var p domain.Panel
	at := withID(in.ID)
	switch {
	case at < 0 && (in.ID != "" || in.Remove):
		return nil, domain.Errorf(domain.NotFound, "panels: This dashboard has no panel with the id %.40q. Leave id out to add one.", in.ID)
	case in.Remove:
		return slices.Delete(panels, at, at+1), nil
	case at >= 0:
		p = panels[at]
	}
	if err := in.patch(&p); err != nil {
		return nil, err
	}
	if at < 0 { // adding what is already there adds nothing
		at = slices.IndexFunc(panels, func(other domain.Panel) bool { other.ID = ""; return reflect.DeepEqual(other, p) })
	}
	if at >= 0 {
		p.ID = panels[at].ID
		panels = slices.Delete(panels, at, at+1)
	} else if at = len(panels); at >= mostPanels {
		return nil, domain.Errorf(domain.OverLimit, "panels: A dashboard holds at most %d panels. Remove one first.", mostPanels)
	}
	for seed := p.ID; p.ID == "" || withID(p.ID) >= 0; seed = p.ID {
		p.ID = domain.ShortID("panel", d.ID, p.Chart, p.SQL, seed)
	}
	if in.Position > 0 {
		at = min(in.Position-1, len(panels))
	}
	return slices.Insert(panels, at, p), nil
}

// patch lays what was given over a panel, and checks the result.
func (in PanelInput) patch(p *domain.Panel) error {
	in.SQL, in.Title = strings.TrimSpace(in.SQL), strings.Join(strings.Fields(in.Title), " ")
	if (in.Chart != "" && in.Chart != p.Chart) || (in.SQL != "" && p.SQL == "") {
		*p = domain.Panel{ID: p.ID, Title: p.Title}
	}
	p.Chart, p.Metric, p.Weeks = cmp.Or(in.Chart, p.Chart), cmp.Or(in.Metric, p.Metric), cmp.Or(in.Weeks, p.Weeks)
	p.SQL, p.Form, p.Title = cmp.Or(in.SQL, p.SQL), cmp.Or(in.Form, p.Form), cmp.Or(in.Title, p.Title)
	if len(in.IDs) > 0 {
		p.IDs = in.IDs
	}
	if len(Name(p.Chart).Metrics()) == 0 {
		p.Metric = ""
	}
	switch {
	case (p.Chart == "") == (p.SQL == ""):
		return domain.Errorf(domain.Invalid, "sql: A panel needs either a chart or a query.")
	case len(p.SQL) > longestSQL:
		return domain.Errorf(domain.OverLimit, "sql: A panel's query is limited to %d bytes.", longestSQL)
	case utf8.RuneCountInString(p.Title) > longestTitle:
		return domain.Errorf(domain.OverLimit, "title: A title is limited to %d characters.", longestTitle)
	case len(p.IDs) > mostPanelIDs || slices.ContainsFunc(p.IDs, func(id string) bool { return len(id) > longestID }):
		return domain.Errorf(domain.OverLimit, "ids: Give at most %d ids.", mostPanelIDs)
	}
	return nil
}

// Panel draws one panel of a dashboard.
func (s *Studio) Panel(ctx context.Context, p domain.Panel) (d Drawing, err error) {
	if p.SQL != "" {
		d, err = s.query(ctx, p)
	} else {
		r := Request{Chart: Name(p.Chart), Metric: p.Metric, IDs: p.IDs}
		if p.Weeks > 0 {
			r.From = s.Today.Monday().AddDays(-weekDays * p.Weeks)
		}
		d, err = s.Draw(ctx, r)
	}
	d.Title = cmp.Or(p.Title, d.Title)
	d.Chart.Name = d.Title
	return d, err
}
