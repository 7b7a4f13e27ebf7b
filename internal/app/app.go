// Package app reads the settings and builds everything else. Tests start the
// real program through [Run].
package app

import (
	"context"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"

	"github.com/alecthomas/kong"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/assistant"
	"github.com/pacer-coach/pacer/internal/delivery"
	"github.com/pacer-coach/pacer/internal/derive"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/enrich"
	"github.com/pacer-coach/pacer/internal/front/cli"
	"github.com/pacer-coach/pacer/internal/front/worker"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/activity"
	"github.com/pacer-coach/pacer/internal/ops/admin"
	"github.com/pacer-coach/pacer/internal/ops/athlete"
	"github.com/pacer-coach/pacer/internal/ops/calendar"
	"github.com/pacer-coach/pacer/internal/ops/charts"
	"github.com/pacer-coach/pacer/internal/ops/club"
	"github.com/pacer-coach/pacer/internal/ops/fuel"
	"github.com/pacer-coach/pacer/internal/ops/load"
	"github.com/pacer-coach/pacer/internal/ops/memory"
	"github.com/pacer-coach/pacer/internal/ops/plan"
	"github.com/pacer-coach/pacer/internal/ops/query"
	"github.com/pacer-coach/pacer/internal/ops/race"
	"github.com/pacer-coach/pacer/internal/ops/readiness"
	"github.com/pacer-coach/pacer/internal/ops/research"
	"github.com/pacer-coach/pacer/internal/ops/today"
	"github.com/pacer-coach/pacer/internal/ops/trends"
	"github.com/pacer-coach/pacer/internal/ops/wellness"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/provider/europepmc"
	"github.com/pacer-coach/pacer/internal/provider/geofabrik"
	"github.com/pacer-coach/pacer/internal/pull"
	"github.com/pacer-coach/pacer/internal/store"
)

// Run runs one command line and returns its exit code.
func Run(ctx context.Context, process cli.Process) int { return cli.Run(ctx, program(process)) }

// Grammar returns the commands and flags, for tests that are generated from them.
func Grammar() (*kong.Application, error) { return cli.Grammar(program(cli.Process{})) }

func program(process cli.Process) cli.Program {
	var settings Settings
	return cli.Program{
		Process: process, Version: version(), Settings: &settings, ClientEnv: settings.forClient,
		PublicURL: func() string {
			address, _ := parsePublicURL(settings.PublicURL) // a bad one is reported by the commands that need it
			return address
		},
		StoreConfig: func() (store.Config, error) { return settings.store(process.Getenv) },
		Commands:    []kong.Option{demoOption(&settings), evalOption(&settings)},
		Open: func(ctx context.Context) (*cli.Services, error) {
			a, err := open(ctx, settings, process)
			if err != nil {
				return nil, err
			}
			return a.services(), nil
		},
	}
}

// app is one open installation.
type app struct {
	log        *slog.Logger
	now        func() time.Time
	db         *store.DB
	history    *history.Loader
	catalogue  *op.Catalogue
	sources    *pull.Sources
	literature europepmc.Client
	regions    *geofabrik.Client
	keys       *account.Keys
	coach      *assistant.Coach
	// demoSecret is set while pacer demo serves.
	demoSecret string
	// publicURL is empty when it is not set.
	publicURL string
	// tilesURL is empty for the tiles of OpenStreetMap.
	tilesURL string
	// firstPassword becomes the owner's, if they have none.
	firstPassword string
	// browser is the program that opens an address; empty for the system's own.
	browser string
	// watched is the folder to import from in the background, if any.
	watched string
	// hasWorker says that work may be left to the background.
	hasWorker atomic.Bool
	bell      worker.Bell
}

func open(ctx context.Context, settings Settings, process cli.Process) (*app, error) {
	a := &app{bell: make(worker.Bell, 1), watched: settings.Watch, log: slog.New(slog.NewTextHandler(process.Stderr, nil))}
	database, err := settings.store(process.Getenv)
	if err != nil {
		return nil, err
	}
	if a.now, err = settings.clock(); err != nil {
		return nil, err
	}
	if a.publicURL, err = parsePublicURL(settings.PublicURL); err != nil {
		return nil, err
	}
	settings.sharedTurn = func(ctx context.Context, service string, gap time.Duration) (time.Duration, error) {
		return a.db.TakeTurn(ctx, service, gap)
	}
	services, err := settings.enrichServices()
	if err != nil {
		return nil, err
	}
	if err := a.openSources(&settings.SourceSettings, process.Getenv); err != nil {
		return nil, err
	}
	if a.literature.HTTP, err = settings.client(europepmc.Defaults(), "PACER_EUROPEPMC_URL", settings.EuropePMCURL); err != nil {
		return nil, err
	}
	a.regions, a.tilesURL = &geofabrik.Client{}, settings.TilesURL
	if a.regions.HTTP, err = settings.client(outbound.Config{Service: "Geofabrik"}, "PACER_GEOFABRIK_URL", settings.GeofabrikURL); err != nil {
		return nil, err
	}
	if a.db, err = store.Open(ctx, database); err != nil {
		return nil, err
	}
	a.sources.DB, a.sources.AfterRefresh = a.db, a.surveyCalendar
	a.history = &history.Loader{DB: a.db, Now: a.now, MachineZone: machineZone(process.Getenv), AfterWrite: a.deliverAfterWrite}
	a.history.Enricher = &enrich.Enricher{DB: a.db, Now: a.now, Log: a.log, Services: services}
	a.sources.HasWeather = func(athlete domain.Profile) bool { return services(athlete).Weather != nil }
	a.keys, a.firstPassword = &account.Keys{DB: a.db, Now: a.now}, process.Getenv("MCP_PASSWORD")
	a.browser = process.Getenv("BROWSER")
	a.catalogue = &op.Catalogue{
		Club: func(ctx context.Context, caller op.Caller) ([]op.Member, error) {
			return account.Club(ctx, a.db, caller)
		},
		Operations: a.operations(), Log: a.log,
		Athlete: func(ctx context.Context, id domain.AthleteID) (domain.Athlete, error) {
			return a.db.For(id).Athlete(ctx)
		},
	}
	a.coach = a.newCoach(settings, process.Getenv)
	return a, nil
}

func (a *app) operations() []op.Operation {
	return slices.Concat(
		today.Operations(a.history),
		readiness.Operations(a.history),
		activity.Operations(a.history),
		trends.Operations(a.history),
		load.Operations(a.history),
		wellness.Operations(a.history),
		athlete.Operations(a.history),
		race.Operations(a.history),
		query.Operations(a.history),
		admin.Operations(a.history, a.sources),
		research.Operations(a.history, a.literature),
		memory.Operations(a.history),
		club.WithMany(calendar.Operations(a.history)),
		plan.Operations(a.history),
		fuel.Operations(a.history),
		charts.Operations(a.history),
	)
}

// Operations returns the declarations of the catalogue, for documents and
// tests that are generated from it. They cannot be run.
func Operations() []op.Operation { return (&app{}).operations() }

func (a *app) services() *cli.Services {
	return &cli.Services{
		DB: a.db, Catalogue: a.catalogue, History: a.history, Sources: a.sources, Keys: a.keys, Coach: a.coach,
		Settle: a.settle, ServeMCP: a.serveMCP, Serve: a.serve, PasswordLink: a.passwordLink, Close: a.db.Close,
	}
}

// settle finishes an athlete's pending work.
func (a *app) settle(ctx context.Context, id domain.AthleteID) error {
	if err := derive.Drain(ctx, a.db.For(id)); err != nil {
		return err
	}
	if err := a.db.For(id).ForgetExpiredDeletions(ctx, a.now()); err != nil {
		return err
	}
	if err := a.advancePlan(ctx, id); err != nil {
		return err
	}
	if err := a.deliver(ctx, id, delivery.Round{Insist: true}); err != nil {
		return err
	}
	return a.history.Enricher.Drain(ctx, id)
}

// version is the one that the Go toolchain stamped on the build.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
