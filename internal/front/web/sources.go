package web

import (
	"cmp"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/admin"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/provider/garmin"
	"github.com/pacer-coach/pacer/internal/provider/intervals"
	"github.com/pacer-coach/pacer/internal/pull"
)

// startPath takes the forms of Today and of a first visit.
const startPath = "/start"

type sourcesPage struct {
	Connections                             []reply.Connection
	Owner                                   bool
	GarminKeys, GarminBrowser, IntervalKeys string
}

// showSourcesAs shows the connections and the ways to make one.
func showSourcesAs(v *Visit, name, titleCode string) error {
	page := sourcesPage{GarminKeys: garmin.KeyPage, GarminBrowser: garmin.BrowserPage(false), IntervalKeys: intervals.KeyPage}
	view, err := v.view()
	if err != nil {
		return err
	}
	if page.Connections, err = reply.NewConnections(v.R.Context(), view); err != nil {
		return err
	}
	if page.Owner, err = v.isOwner(); err != nil {
		return err
	}
	return v.Show(name, v.say(titleCode), page)
}

func showSources(v *Visit) error { return showSourcesAs(v, "sources", "ui.menu.settings") }

func changeSource(v *Visit) error {
	if v.R.PostFormValue("do") == "sync" {
		return syncNow(v)
	}
	if err := v.mayBringData(); err != nil {
		return err
	}
	ctx, sources, id, field := v.R.Context(), v.site.Sources, v.Athlete.ID, v.R.PostFormValue
	china := field("china") != ""
	return v.choose(map[string]Action{
		"garmin-api": func(v *Visit) error {
			if err := v.needOwner(errNotYourInstallation); err != nil {
				return err
			}
			ends, _ := domain.ParseDate(field("expires")) // the field is optional
			return v.connected(domain.SourceGarminAPI, sources.ConnectKey(ctx, id, domain.SourceGarminAPI, pull.Key{Text: field("key"), Ends: ends, China: china}))
		},
		"intervals": func(v *Visit) error {
			return v.connected(domain.SourceIntervals, sources.ConnectKey(ctx, id, domain.SourceIntervals, pull.Key{Text: field("key")}))
		},
		"garmin": func(v *Visit) error {
			request, err := sources.SignIn(ctx, id, field("email"), field("password"), china)
			if v.told.NeedsCode = request != nil; request == nil {
				return v.connected(domain.SourceGarmin, err)
			}
			v.tell("ui.sources.needs_code", "how", cmp.Or(request.SentTo, request.Method, v.say("ui.sources.two_step")))
			return err
		},
		"garmin-code": func(v *Visit) error {
			err := sources.SubmitCode(ctx, id, field("code"))
			v.told.NeedsCode = domain.CodeOf(err) == domain.Invalid
			return v.connected(domain.SourceGarmin, err)
		},
		"garmin-ticket": func(v *Visit) error {
			return v.connected(domain.SourceGarmin, sources.SubmitTicket(ctx, id, field("ticket"), china))
		},
		"destination": change("update_athlete", "ui.saved"),
		"disconnect":  disconnect,
	})
}

// connected ends a connection. On a first visit it also fetches the newest days, so that Today has an answer.
func (v *Visit) connected(source domain.Source, err error) error {
	if err != nil {
		return err
	}
	defer v.site.WakeWorker()
	v.tell("ui.sources.connected", "name", source.Title())
	if v.R.URL.Path != startPath {
		return nil
	}
	// The background may have begun the same sync a moment before; then no source reports.
	const mostTries = 30
	for range mostTries {
		if synced, err := call[admin.Synced](v, "sync_now", with("source", string(source))); err != nil || len(synced.Sources) > 0 {
			return err
		}
		if err := outbound.Sleep(v.R.Context(), time.Second); err != nil {
			return err
		}
	}
	return nil
}

func syncNow(v *Visit) error {
	synced, err := call[admin.Synced](v, "sync_now", nil)
	if err != nil {
		return err
	}
	added := 0
	for _, source := range synced.Sources {
		added += source.Added
	}
	v.tell("ui.sources.synced", "count", added)
	if synced.NextStep != "" {
		v.told.Notices = append(v.told.Notices, synced.NextStep)
	}
	return nil
}

var errNotYourInstallation = domain.Errorf(domain.Forbidden,
	"Garmin lets a Personal API key be used only by its holder on their own installation. Connect intervals.icu, or sign in to Garmin, instead.")

func disconnect(v *Visit) error {
	was, err := v.site.Sources.Disconnect(v.R.Context(), v.Athlete.ID, domain.Source(v.R.PostFormValue("id")))
	if was {
		v.tell("ui.sources.disconnected")
	}
	return err
}
