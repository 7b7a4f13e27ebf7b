package web

import (
	"net/url"
	"slices"
	"strconv"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/activity"
	"github.com/pacer-coach/pacer/internal/ops/athlete"
	"github.com/pacer-coach/pacer/internal/ops/charts"
	"github.com/pacer-coach/pacer/internal/takeout"
)

type activityPage struct {
	activity.Detail
	Explanation *activity.Explanation
	Sections    []Section
	Tables      []stretchTable
	GearOptions []option
}

// stretchTable is splits, laps or intervals, with the columns that have a value.
type stretchTable struct {
	Name                                 string
	Rows                                 []activity.Stretch
	Adjusted, HR, Power, Ascent, Cadence bool
}

func showActivity(v *Visit) (err error) {
	var page activityPage
	if page.Detail, err = readActivity(v, v.R.PathValue("id")); err != nil {
		return err
	}
	if page.Explanation, err = optionally[activity.Explanation](v, "explain_activity", with("id", page.ID)); err != nil {
		return err
	}
	if page.Sections, err = v.Sections("activity", charts.Request{IDs: []string{page.ID}}); err != nil {
		return err
	}
	page.addTable("intervals", page.Intervals)
	page.addTable("splits", page.Splits)
	page.addTable("laps", page.Laps)
	own, err := call[athlete.Athlete](v, "get_athlete", nil)
	if err != nil {
		return err
	}
	for _, gear := range own.Gear {
		if !gear.Retired {
			page.GearOptions = append(page.GearOptions, option{gear.Name, gear.Name})
		}
	}
	title := page.Name
	if title == "" {
		title = v.label("sport", page.Sport)
	}
	return v.Show("activity", title, page)
}

// readActivity joins the pages of get_activity's reply.
func readActivity(v *Visit, id string) (activity.Detail, error) {
	const mostPages = 10
	fields := url.Values{"id": {id}, "include": {"laps", "splits", "intervals", "steps", "terrain", "weather", "dynamics", "best_efforts", "lengths", "sets", "quality"}}
	all, err := call[activity.Detail](v, "get_activity", fields)
	for pages := 1; err == nil && all.NextOffset > 0 && pages < mostPages; pages++ {
		var more activity.Detail
		more, err = call[activity.Detail](v, "get_activity", amended(fields, "offset", strconv.Itoa(all.NextOffset)))
		all.Laps, all.Splits, all.Intervals = append(all.Laps, more.Laps...), append(all.Splits, more.Splits...), append(all.Intervals, more.Intervals...)
		all.Steps, all.Lengths, all.Sets = append(all.Steps, more.Steps...), append(all.Lengths, more.Lengths...), append(all.Sets, more.Sets...)
		all.NextOffset = more.NextOffset
	}
	return all, err
}

func (p *activityPage) addTable(name string, rows []activity.Stretch) {
	if len(rows) < 2 {
		return
	}
	some := func(has func(activity.Stretch) bool) bool { return slices.ContainsFunc(rows, has) }
	p.Tables = append(p.Tables, stretchTable{
		Name: name, Rows: rows,
		Adjusted: some(func(s activity.Stretch) bool { return s.GradeAdjustedPace != "" }),
		HR:       some(func(s activity.Stretch) bool { return s.AvgHR.Known() }),
		Power:    some(func(s activity.Stretch) bool { return s.AvgPowerW.Known() }),
		Ascent:   some(func(s activity.Stretch) bool { return s.AscentM.Or(0) > 0 }),
		Cadence:  some(func(s activity.Stretch) bool { return s.CadenceSPM.Else(s.CadenceRPM).Known() }),
	})
}

func changeActivity(v *Visit) error {
	id := v.R.PathValue("id")
	return v.choose(map[string]Action{
		"correct": func(v *Visit) error {
			_, err := call[any](v, "save_activity", amended(v.R.PostForm, "id", id))
			v.tell("ui.saved")
			return err
		},
		"split": func(v *Visit) error {
			_, err := call[any](v, "save_activity", with("id", id, "split", "true"))
			v.tell("ui.activity.was_split")
			return err
		},
		"remove": func(v *Visit) error {
			if _, err := call[any](v, "save_activity", with("id", id, "remove", "true")); err != nil {
				return err
			}
			return v.Redirect("/activities?" + with("removed", id).Encode())
		},
		"segment": func(v *Visit) error {
			_, err := call[any](v, "update_athlete", amended(v.R.PostForm, "segments.activity_id", id))
			v.tell("ui.activity.segment_made")
			return err
		},
	})
}

func downloadActivity(v *Visit) error {
	id, format := v.R.PathValue("id"), v.R.PathValue("format")
	contentType, known := map[string]string{"fit": "application/vnd.ant.fit", "tcx": "application/vnd.garmin.tcx+xml", "gpx": "application/gpx+xml"}[format]
	if !known {
		return domain.Errorf(domain.NotFound, "An activity can be downloaded as fit, tcx or gpx.")
	}
	view, err := v.view()
	if err != nil {
		return err
	}
	content, err := takeout.Activity(v.R.Context(), view, id, format)
	if err != nil {
		return err
	}
	v.attach(id+"."+format, contentType)
	_, err = v.W.Write(content)
	return err
}
