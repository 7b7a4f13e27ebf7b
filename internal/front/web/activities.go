package web

import (
	"net/url"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/activity"
	"github.com/pacer-coach/pacer/internal/ops/charts"
	"github.com/pacer-coach/pacer/internal/ops/trends"
)

type activitiesPage struct {
	List *activity.List
	// Asked says that the list is narrowed, and Filtered that it is by a filter which is folded away.
	Asked, Filtered bool
	// More is the address of the next page, and Removed the activity that can be brought back.
	More, Removed string
}

func showActivities(v *Visit) (err error) {
	query := v.R.URL.Query()
	page := activitiesPage{Asked: query.Has("do"), Removed: query.Get("removed")}
	for _, filter := range []string{"kind", "from", "to", "min_distance", "max_distance"} {
		page.Filtered = page.Filtered || query.Get(filter) != ""
	}
	if page.List, err = ask[activity.List](v, "list_activities", amended(query, "limit", "30")); err != nil {
		return err
	}
	if page.List != nil && page.List.NextCursor != "" {
		page.More = "/activities?" + amended(query, "cursor", page.List.NextCursor).Encode()
	}
	return v.Show("activities", v.say("ui.menu.activities"), page)
}

func changeActivities(v *Visit) error {
	open := func(fields url.Values) Action {
		return func(v *Visit) error {
			saved, err := call[activity.Saved](v, "save_activity", fields)
			if err != nil || saved.Activity == nil {
				return err
			}
			return v.Redirect("/activities/" + saved.ID)
		}
	}
	return v.choose(map[string]Action{"add": open(v.R.PostForm), "restore": open(with("id", v.R.PostFormValue("id"), "remove", "false"))})
}

func showComparison(v *Visit) (err error) {
	var page struct {
		Comparison *trends.Comparison
		Sections   []Section
	}
	if page.Comparison, err = ask[trends.Comparison](v, "compare_activities", v.R.URL.Query()); err != nil {
		return err
	}
	if page.Comparison != nil && len(page.Comparison.Activities) > 1 {
		var request charts.Request
		for _, compared := range page.Comparison.Activities {
			request.IDs = append(request.IDs, compared.ID)
		}
		if page.Sections, err = v.Sections("compare", request); err != nil {
			return err
		}
	}
	for _, section := range page.Sections {
		for i := range section.Figures {
			if f := &section.Figures[i]; f.Meaning == page.Comparison.Finding { // which the page leads with
				f.Meaning = ""
			}
		}
	}
	return v.Show("compare", v.say("ui.compare.title"), page)
}

func mergeActivities(v *Visit) error {
	ids := v.R.PostForm["ids"]
	if len(ids) < 2 {
		return domain.Errorf(domain.Invalid, "Choose at least two activities.")
	}
	saved, err := call[activity.Saved](v, "save_activity", url.Values{"id": ids[:1], "merge_with": ids[1:]})
	if err != nil || saved.Activity == nil {
		return err
	}
	return v.Redirect("/activities/" + saved.ID)
}
