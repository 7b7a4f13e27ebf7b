package web

import (
	"slices"
	"strings"
)

// menu is the navigation around a page.
type menu struct {
	Groups [][]menuItem
	// Quick are the pages at the foot of a phone's screen.
	Quick []menuItem
	// Tabs are the parts of the open page, if it has several.
	Tabs []menuItem
}

type menuItem struct {
	// Name names the item's icon, and its words within ui.menu.
	Name, Path string
	Current    bool
}

var (
	menuGroups = [][]menuItem{
		{{Name: "today", Path: "/"}, {Name: "coach", Path: "/coach"}, {Name: "activities", Path: "/activities"}},
		{{Name: "load", Path: "/load"}, {Name: "trends", Path: "/trends"}, {Name: "recovery", Path: "/recovery"}, {Name: "dashboards", Path: "/dashboards"}},
		{{Name: "calendar", Path: "/calendar"}, {Name: "workouts", Path: "/workouts"}, {Name: "plan", Path: "/plan"}},
		{{Name: "diary", Path: "/diary"}, {Name: "calculators", Path: "/calculators"}, {Name: "club", Path: "/club"}, {Name: "settings", Path: "/settings"}},
	}
	quickPages   = []string{"today", "coach", "activities", "calendar"}
	planTabs     = []menuItem{{Name: "weeks", Path: "/plan"}, {Name: "review", Path: "/plan/review"}}
	diaryTabs    = []menuItem{{Name: "check_ins", Path: "/diary"}, {Name: "memory", Path: "/diary/memory"}, {Name: "goals", Path: "/diary/goals"}}
	settingsTabs = []menuItem{
		{Name: "profile", Path: "/settings"}, {Name: "sources", Path: "/sources"}, {Name: "companions", Path: "/settings/companions"},
		{Name: "privacy", Path: "/settings/privacy"}, {Name: "assistants", Path: "/settings/assistants"},
	}
	// accountTabs need a password, and so pacer serve.
	accountTabs = []menuItem{{Name: "access", Path: "/access"}, {Name: "journal", Path: "/journal"}, {Name: "account", Path: "/account"}}
)

func (v *Visit) menu() (m menu, err error) {
	if v.Athlete.ID == 0 || strings.HasPrefix(v.R.URL.Path, "/oauth/") {
		return m, nil
	}
	club, err := v.scope().Club(v.R.Context())
	if err != nil {
		return m, err
	}
	path := v.R.URL.Path
	if path == startPath {
		path = "/"
	}
	settings := settingsTabs
	if v.site.Links == nil {
		settings = slices.Concat(settings, accountTabs)
	}
	for _, tabs := range [][]menuItem{planTabs, diaryTabs, settings} {
		if at := slices.IndexFunc(tabs, func(tab menuItem) bool { return tab.Path == strings.TrimSuffix(path, "/map") }); at >= 0 {
			m.Tabs, path = slices.Clone(tabs), tabs[0].Path
			m.Tabs[at].Current = true
			break
		}
	}
	for _, group := range menuGroups {
		var items []menuItem
		for _, item := range group {
			item.Current = path == item.Path || strings.HasPrefix(path, item.Path+"/")
			if item.Name != "club" || len(club) > 0 {
				items = append(items, item)
			}
			if slices.Contains(quickPages, item.Name) {
				m.Quick = append(m.Quick, item)
			}
		}
		m.Groups = append(m.Groups, items)
	}
	return m, nil
}
