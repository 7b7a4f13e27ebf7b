package web

import (
	"cmp"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/ingest"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/provider/garmin"
	"github.com/pacer-coach/pacer/internal/provider/intervals"
	"github.com/pacer-coach/pacer/internal/pull"
)

type sourcesPage struct {
	Connections                             []reply.Connection
	Owner, Weather                          bool
	GarminKeys, GarminBrowser, IntervalKeys string
}

func showSources(v *Visit) error {
	page := sourcesPage{GarminKeys: garmin.KeyPage, GarminBrowser: garmin.BrowserPage(false), IntervalKeys: intervals.KeyPage}
	view, err := v.view()
	if err != nil {
		return err
	}
	page.Weather = view.Services().Weather != nil
	if page.Connections, err = reply.NewConnections(v.R.Context(), view); err != nil {
		return err
	}
	if page.Owner, err = v.isOwner(); err != nil {
		return err
	}
	return v.Show("sources", v.say("ui.menu.sources"), page)
}

func changeSource(v *Visit) error {
	if err := v.mayWrite(); err != nil {
		return err
	}
	ctx, sources, id, field := v.R.Context(), v.site.Sources, v.Athlete.ID, v.R.PostFormValue
	china := field("china") != ""
	connected := func(source domain.Source, err error) error {
		if err == nil {
			v.tell("ui.sources.connected", "name", source.Title())
		}
		return err
	}
	return v.choose(map[string]Action{
		"garmin-api": func(v *Visit) error {
			if owner, err := v.isOwner(); err != nil || !owner {
				return cmp.Or(err, error(errNotYourInstallation))
			}
			ends, _ := domain.ParseDate(field("expires")) // the field is optional
			return connected(domain.SourceGarminAPI, sources.ConnectKey(ctx, id, domain.SourceGarminAPI, pull.Key{Text: field("key"), Ends: ends, China: china}))
		},
		"intervals": func(*Visit) error {
			return connected(domain.SourceIntervals, sources.ConnectKey(ctx, id, domain.SourceIntervals, pull.Key{Text: field("key")}))
		},
		"notion": func(*Visit) error {
			return connected(domain.SourceNotion, sources.ConnectKey(ctx, id, domain.SourceNotion, pull.Key{Text: field("key"), AthleteID: field("database")}))
		},
		"garmin": func(v *Visit) error {
			request, err := sources.SignIn(ctx, id, field("email"), field("password"), china)
			if v.told.NeedsCode = request != nil; request == nil {
				return connected(domain.SourceGarmin, err)
			}
			v.tell("ui.sources.needs_code", "how", cmp.Or(request.SentTo, request.Method, v.say("ui.sources.two_step")))
			return err
		},
		"garmin-code": func(v *Visit) error {
			err := sources.SubmitCode(ctx, id, field("code"))
			v.told.NeedsCode = domain.CodeOf(err) == domain.Invalid
			return connected(domain.SourceGarmin, err)
		},
		"garmin-ticket": func(*Visit) error {
			return connected(domain.SourceGarmin, sources.SubmitTicket(ctx, id, field("ticket"), china))
		},
		"weather": switchWeather,
		"disconnect": func(v *Visit) error {
			was, err := sources.Disconnect(ctx, id, domain.Source(field("source")))
			if was {
				v.tell("ui.sources.disconnected")
			}
			return err
		},
	})
}

// switchWeather is refused to a guest, since a model has seen their link.
func switchWeather(v *Visit) error {
	arguments, err := op.Marshal(struct {
		Weather string `json:"weather"`
	}{v.R.PostFormValue("weather")})
	if err == nil {
		_, err = v.site.Catalogue.Call(v.R.Context(), v.caller(), "switch_services", arguments)
	}
	return err
}

var errNotYourInstallation = domain.Errorf(domain.Forbidden,
	"Garmin lets a Personal API key be used only by its holder on their own installation. Connect intervals.icu, or sign in to Garmin, instead.")

func upload(v *Visit) error {
	if err := v.mayWrite(); err != nil {
		return err
	}
	if v.parts == nil {
		return domain.Errorf(domain.Invalid, "No file was sent. Choose at least one.")
	}
	report, err := wire.Import(v.R, v.parts, v.scope(), ingest.Options{Now: v.site.Keys.Now()})
	if err != nil {
		return err
	}
	const mostNamed = 20
	v.tell("ui.import.report",
		"added", report.Added, "merged", report.Merged, "unchanged", report.Unchanged, "days", report.Days, "skipped", len(report.Skipped), "failed", len(report.Failed))
	notes := slices.Concat(report.Failed, report.Warnings)
	for _, note := range notes[:min(len(notes), mostNamed)] {
		v.told.Notices = append(v.told.Notices, note.File+": "+note.Reason)
	}
	return v.site.Settle(v.R.Context(), v.Athlete.ID)
}
