package web

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/provider/notion"
	"github.com/pacer-coach/pacer/internal/provider/withings"
	"github.com/pacer-coach/pacer/internal/pull"
)

const (
	companionsPath   = "/settings/companions"
	withingsCallback = companionsPath + "/withings"
)

func (s *Site) companionRoutes() []wire.Route {
	returned := s.Guest(returnFromWithings, showCompanions)
	return []wire.Route{
		session("GET "+companionsPath, s.Guest(nil, showCompanions)),
		session("POST "+companionsPath, s.Guest(changeCompanion, showCompanions)),
		// Withings is said to probe the bare address when an app is registered, and to want a 200.
		{Pattern: "GET " + withingsCallback, Access: wire.Open, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodGet && r.URL.RawQuery != "" {
				returned.ServeHTTP(w, r)
			}
		})},
	}
}

type companionsPage struct {
	Withings, Notion, Influx, Mirror companion
	WithingsApps, NotionKeys         string
	Callback                         string
	AwaitsWithings, MayUseInflux     bool
}

// companion is a source, with its connection if there is one.
type companion struct {
	Source     domain.Source
	Connection *reply.Connection
}

func showCompanions(v *Visit) error {
	view, err := v.view()
	if err != nil {
		return err
	}
	connections, err := reply.NewConnections(v.R.Context(), view)
	if err != nil {
		return err
	}
	bySource := map[domain.Source]*reply.Connection{}
	for i := range connections {
		bySource[connections[i].Source] = &connections[i]
	}
	of := func(source domain.Source) companion { return companion{source, bySource[source]} }
	page := companionsPage{
		Withings: of(domain.SourceWithings), Notion: of(domain.SourceNotion), Influx: of(domain.SourceInflux), Mirror: of(domain.SourceMirror),
		WithingsApps: withings.AppPage, NotionKeys: notion.KeyPage, Callback: v.origin() + withingsCallback,
	}
	if page.AwaitsWithings, err = v.site.Sources.AwaitsWithings(v.R.Context(), v.Athlete.ID); err != nil {
		return err
	}
	if page.MayUseInflux, err = v.mayUseInflux(); err != nil {
		return err
	}
	v.AllowFormToLeave()
	return v.Show("companions", v.say("ui.menu.settings"), page)
}

// origin is the address under which this browser holds its session.
func (v *Visit) origin() string {
	if v.site.secure() {
		return v.site.PublicURL
	}
	return "http://" + v.R.Host
}

// mayUseInflux is for the operator alone: the address may be any host, and a mirror sends everything there.
func (v *Visit) mayUseInflux() (bool, error) {
	owner, err := v.isOwner()
	return owner && v.IsMember(), err
}

func changeCompanion(v *Visit) error {
	if err := v.mayWrite(); err != nil {
		return err
	}
	return v.choose(map[string]Action{
		"withings": leaveForWithings, "withings-address": pasteFromWithings, "notion": connectNotion,
		string(domain.SourceInflux): connectInflux, string(domain.SourceMirror): connectInflux, "disconnect": disconnect,
	})
}

func leaveForWithings(v *Visit) error {
	field := v.R.PostFormValue
	page, err := v.site.Sources.BeginWithings(v.R.Context(), v.Athlete.ID, pull.WithingsApp{ClientID: field("client_id"), Secret: field("secret"), Callback: field("callback")})
	if err != nil {
		return err
	}
	return v.Redirect(page)
}

func returnFromWithings(v *Visit) error { return finishWithings(v, v.R.URL.Query()) }

func pasteFromWithings(v *Visit) error {
	_, query, _ := strings.Cut(strings.TrimSpace(v.R.PostFormValue("address")), "?")
	answer, _ := url.ParseQuery(query) // what cannot be read belongs to no attempt
	return finishWithings(v, answer)
}

// finishWithings leaves the address with the code behind, so that a reload does not send it again.
func finishWithings(v *Visit, answer url.Values) error {
	if err := v.mayWrite(); err != nil {
		return err
	}
	if err := v.site.Sources.FinishWithings(v.R.Context(), v.Athlete.ID, answer); err != nil {
		return err
	}
	v.site.WakeWorker()
	return v.Redirect(companionsPath)
}

func connectNotion(v *Visit) error {
	field := func(name string) string { return strings.TrimSpace(v.R.PostFormValue(name)) }
	columns := domain.DiaryColumns{Date: field("date_column"), Stress: field("stress_column"), Niggles: field("niggles_column"), Notes: field("notes_column")}
	err := v.site.Sources.ConnectKey(v.R.Context(), v.Athlete.ID, domain.SourceNotion, pull.Key{Text: field("key"), AthleteID: field("database"), Columns: columns})
	if err == nil {
		v.site.WakeWorker()
		v.tell("companions.connected", "name", domain.SourceNotion.Title())
	}
	return err
}

func connectInflux(v *Visit) error {
	if allowed, err := v.mayUseInflux(); err != nil || !allowed {
		return cmp.Or(err, error(domain.Errorf(domain.Forbidden, "Only the owner of this installation can connect an InfluxDB, signed in with their password or in a terminal.")))
	}
	source, field := domain.Source(v.R.FormValue("do")), func(name string) string { return strings.TrimSpace(v.R.PostFormValue(name)) }
	database := pull.Database{Address: field("address"), Name: field("database"), User: field("user"), Password: v.R.PostFormValue("password")}
	err := v.site.Sources.ConnectInflux(v.R.Context(), v.Athlete.ID, source, database)
	if err == nil {
		v.site.WakeWorker()
		v.tell("companions.connected", "name", source.Title())
	}
	return err
}
