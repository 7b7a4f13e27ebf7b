// Package web serves the pages. They work without script, and load nothing from another host.
package web

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/assistant"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/provider/geofabrik"
	"github.com/pacer-coach/pacer/internal/pull"
	"github.com/pacer-coach/pacer/internal/store"
)

// Site is the pages' front.
type Site struct {
	Keys      *account.Keys
	History   *history.Loader
	Catalogue *op.Catalogue
	Sources   *pull.Sources
	Coach     *assistant.Coach
	Settle    func(context.Context, domain.AthleteID) error
	Log       *slog.Logger
	PublicURL string
	// TilesURL replaces the address of OpenStreetMap's tiles.
	TilesURL string
	// WakeWorker starts the background work that a new connection has made due.
	WakeWorker func()
	// ReadOnly forbids changes to training data. Access can still be managed.
	ReadOnly bool
	// Links is set on the pages that pacer mcp serves, which are entered by link alone.
	Links *Links
	// DemoSecret, if set, opens the simulated athlete with no password.
	DemoSecret string
	// Regions finds and downloads maps.
	Regions *geofabrik.Client
}

// Action is what a request does. Unless it sends a reply itself, its route's page follows.
type Action func(*Visit) error

// Routes lists the pages.
func (s *Site) Routes() []wire.Route {
	routes := []wire.Route{
		{Pattern: "GET /static/", Access: wire.Open, Handler: http.HandlerFunc(serveStatic)},
		session("POST /sign-out", s.Guest(signOut, nil)),
		session("POST /import", s.Guest(upload, showActivities)),
		session("GET /activities/{id}/file/{format}", s.Guest(downloadActivity, nil)),
		session("GET /workouts/{id}/workout.fit", s.Guest(downloadWorkout, nil)),
		session("POST /workouts/preview", s.Guest(previewWorkout, nil)),
		session("POST /settings/privacy/map", s.Member(uploadMap, showPrivacy)),
	}
	for _, p := range trainingPages() {
		routes = append(routes, session("GET "+p.path, s.Guest(nil, p.show)))
		if p.change != nil {
			routes = append(routes, session("POST "+p.path, s.Guest(p.change, p.show)))
		}
	}
	if s.DemoSecret != "" {
		routes = append(routes, wire.Route{Pattern: "GET /demo/{secret}", Access: wire.Secret, Handler: s.Anyone(enterDemo)})
	}
	routes = append(routes, s.companionRoutes()...)
	routes = append(routes, s.dashboardRoutes()...)
	routes = append(routes, s.coachRoutes()...)
	if s.Links != nil {
		return append(routes,
			wire.Route{Pattern: "GET /enter/{secret}", Access: wire.Secret, Handler: s.Anyone(showEntrance)},
			wire.Route{Pattern: "POST /enter/{secret}", Access: wire.Secret, Handler: s.Anyone(enter)})
	}
	return append(routes,
		wire.Route{Pattern: "GET /sign-in", Access: wire.Open, Handler: s.Anyone(showSignIn)},
		wire.Route{Pattern: "POST /sign-in", Access: wire.Secret, Handler: s.serve(anyone, signIn, showSignIn)},
		wire.Route{Pattern: "GET /welcome/{secret}", Access: wire.Secret, Handler: s.Anyone(showWelcome)},
		wire.Route{Pattern: "POST /welcome/{secret}", Access: wire.Secret, Handler: s.serve(anyone, welcome, showWelcome)},
		wire.Route{Pattern: "GET /feed/{secret}/calendar.ics", Access: wire.Secret, Handler: http.HandlerFunc(s.feed)},
		session("GET /access", s.Member(nil, showAccess)),
		session("POST /access", s.Member(changeAccess, showAccess)),
		session("GET /journal", s.Member(nil, showJournal)),
		session("POST /journal", s.Member(restore, showJournal)),
		session("GET /account", s.Member(nil, showAccount)),
		session("POST /account", s.Member(changeAccount, showAccount)),
		session("GET /account/export.zip", s.Member(export, nil)))
}

// page is an address, what it shows, and what its forms do.
type page struct {
	path         string
	show, change Action
}

func trainingPages() []page {
	return []page{
		{"/{$}", showToday, changeSource},
		{"/load", showLoad, nil},
		{"/trends", showTrends, nil},
		{"/recovery", showRecovery, nil},
		{"/activities", showActivities, changeActivities},
		{"/activities/compare", showComparison, mergeActivities},
		{"/activities/{id}", showActivity, changeActivity},
		{"/calendar", showCalendar, moveWorkout},
		{"/workouts", showWorkouts, changeWorkout},
		{"/workouts/{id}", showWorkout, changeWorkout},
		{"/plan", showPlan, changePlan},
		{"/plan/review", showReview, changePlan},
		{"/diary", showDiary, changeDiary},
		{"/diary/memory", showMemory, changeDiary},
		{"/diary/goals", showGoals, changeDiary},
		{"/calculators", showCalculators, nil},
		{"/club", showClub, nil},
		{"/settings", showProfile, changeProfile},
		{"/sources", showSources, changeSource},
		{"/settings/privacy", showPrivacy, changePrivacy},
		{"/settings/assistants", showAssistants, nil},
	}
}

func session(pattern string, handler http.Handler) wire.Route {
	return wire.Route{Pattern: pattern, Access: wire.Session, Handler: handler}
}

// standing is who may see a page.
type standing int

const (
	anyone standing = iota
	guest           // also one who came by a link from pacer mcp
	member          // signed in with a password
)

// Anyone serves an action without a session.
func (s *Site) Anyone(action Action) http.Handler { return s.serve(anyone, action, nil) }

// Guest serves any session.
func (s *Site) Guest(action, page Action) http.Handler { return s.serve(guest, action, page) }

// Member serves a session that was opened with a password.
func (s *Site) Member(action, page Action) http.Handler { return s.serve(member, action, page) }

func (s *Site) serve(needs standing, action, page Action) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := &Visit{W: w, R: r, site: s, status: http.StatusOK}
		w.Header().Set("Content-Security-Policy", policy+"; form-action 'self'")
		err := v.admit(needs)
		if err == nil && !v.sent && action != nil {
			if err = action(v); err != nil && page != nil {
				v.fail(err)
				err = nil
			}
		}
		if err == nil && v.progress != nil {
			err = v.endProgress()
		}
		if err == nil && !v.sent && page != nil {
			err = page(v)
		}
		if err != nil && !v.sent {
			v.fail(err)
			err = v.Show("problem", v.say("ui.problem.title"), nil)
		}
		if err != nil {
			s.Log.ErrorContext(r.Context(), "page failed", "route", r.Pattern, "error", err)
		}
	})
}

// admit finds the session, and checks that a form came from one of these pages.
func (v *Visit) admit(needs standing) (err error) {
	if cookie, missing := v.R.Cookie(v.site.cookieName()); missing == nil {
		v.cookie = cookie.Value
		if v.session, err = v.site.Keys.Check(v.R.Context(), cookie.Value, domain.SessionCookie); err == nil {
			v.Athlete, err = v.site.Keys.DB.For(v.session.Athlete).Athlete(v.R.Context())
		}
		if err != nil && !errors.Is(err, store.ErrNoCredential) {
			return err
		}
	}
	if (needs >= guest && v.Athlete.ID == 0) || (needs == member && !v.IsMember()) {
		return v.AskToSignIn()
	}
	if v.R.Method == http.MethodGet {
		_ = v.R.ParseForm() // what is unreadable in a query is left out
	}
	if v.R.Method == http.MethodPost && (v.cookie == "" || !account.Equal(v.sentFormToken(), formToken(v.cookie))) {
		return domain.Errorf(domain.Forbidden, "This form is too old, or did not come from Pacer. Go back, reload the page and try again.")
	}
	return nil
}

// sentFormToken reads no further into an upload than its first part.
func (v *Visit) sentFormToken() string {
	const mostFormBytes, mostTokenBytes = op.MaxRequestBytes, 100
	if v.Athlete.ID == 0 || !strings.HasPrefix(v.R.Header.Get("Content-Type"), "multipart/") {
		v.R.Body = http.MaxBytesReader(v.W, v.R.Body, mostFormBytes)
		return v.R.PostFormValue("csrf")
	}
	wire.AllowUpload(v.W, v.R)
	var err error
	if v.parts, err = v.R.MultipartReader(); err != nil {
		return ""
	}
	first, err := v.parts.NextPart()
	if err != nil {
		return ""
	}
	token, _ := io.ReadAll(io.LimitReader(first, mostTokenBytes)) // a part that is cut does not match
	return string(token)
}

// formToken is tied to the browser's cookie, which another site cannot read.
func formToken(cookie string) string { return account.HashSecret("form:" + cookie) }

func (s *Site) secure() bool { return strings.HasPrefix(s.PublicURL, "https://") }

// cookieName keeps the kinds of server apart, as ports of one host share their cookies.
func (s *Site) cookieName() string {
	switch {
	case s.Links != nil:
		return "pacer_guest"
	case s.DemoSecret != "":
		return "pacer_demo"
	case s.secure():
		return "__Host-pacer"
	default:
		return "pacer"
	}
}
