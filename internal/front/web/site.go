// Package web serves the pages. They work without script, and load nothing from another host but map tiles, if switched on.
package web

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/assistant"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/provider/geofabrik"
	"github.com/pacer-coach/pacer/internal/pull"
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
			session("POST /own-window", s.Guest(openOwnWindow, nil)),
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

// Lost is the page for an address that leads nowhere.
func (s *Site) Lost() http.Handler {
	return s.Anyone(func(*Visit) error { return domain.Errorf(domain.NotFound, "There is no page at this address.") })
}

// page is an address, what it shows, and what its forms do.
type page struct {
	path         string
	show, change Action
}

func trainingPages() []page {
	return []page{
		{"/{$}", showToday, nil}, // a POST here is a connector that lacks /mcp, and is told so
		{startPath, showToday, changeSource},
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
