package web

import (
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/athlete"
	"github.com/pacer-coach/pacer/internal/ops/research"
	"github.com/pacer-coach/pacer/internal/provider/geofabrik"
	"github.com/pacer-coach/pacer/internal/store"
)

type privacyPage struct {
	Switches []privacySwitch
	Valhalla bool
	Maps     []store.Map
	Owner    bool
	Regions  []geofabrik.Region
}

// privacySwitch is an outside service, named as the argument that switches it.
type privacySwitch struct {
	Name string
	On   bool
}

func showPrivacy(v *Visit) error { return showPrivacyWith(v, nil) }

func showPrivacyWith(v *Visit, regions []geofabrik.Region) error {
	view, err := v.view()
	if err != nil {
		return err
	}
	on := view.Services()
	page := privacyPage{Regions: regions, Valhalla: on.Valhalla != nil, Switches: []privacySwitch{
		{"weather", on.Weather != nil}, {"tiles", view.Athlete.Tiles == domain.On}, {"overpass", on.Overpass != nil}, {"europe_pmc", view.Athlete.EuropePMC == domain.On},
	}}
	if page.Maps, err = v.scope().Maps(v.R.Context()); err != nil {
		return err
	}
	if page.Owner, err = v.isOwner(); err != nil {
		return err
	}
	return v.Show("privacy", v.say("ui.menu.settings"), page)
}

// changePrivacy is refused to a guest, since a model has seen their link.
func changePrivacy(v *Visit) error {
	return v.choose(map[string]Action{
		"switch": func(v *Visit) (err error) {
			if v.R.PostForm.Has("europe_pmc") {
				_, err = call[research.Library](v, "set_up_evidence", with("europe_pmc", v.R.PostFormValue("europe_pmc")))
			} else {
				_, err = call[athlete.Services](v, "switch_services", v.R.PostForm)
			}
			v.tell("ui.saved")
			return err
		},
		"find-map": findMap, "fetch-map": fetchMap, "remove-map": removeMap,
	})
}
