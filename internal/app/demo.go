package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/demo"
	"github.com/pacer-coach/pacer/internal/demo/simulation"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/cli"
)

// demoTour is the main job, as the commands that the demo runs.
var demoTour = [][]string{
	{"today"},
	{"explain"},
	{"workout", "15min warm-up, 5x(1km @ 95% VMA, 2min jog), 10min cool-down"},
}

type demoCommand struct {
	Years   int    `default:"1" placeholder:"N" help:"Years of history; the default is 1."`
	Seed    uint64 `default:"1" placeholder:"N" help:"Another number gives another history."`
	NoServe bool   `help:"End once the answers are printed, without serving the pages."`
	Listen  string `env:"PACER_LISTEN" placeholder:"ADDR" help:"Where to serve the pages; the default is 127.0.0.1:8421, or any free port."`

	settings *Settings
}

func demoOption(settings *Settings) kong.Option {
	return kong.DynamicCommand("demo", "Try Pacer on a simulated athlete.", "Get data in", &demoCommand{settings: settings})
}

// demoReport says where the simulated athlete is.
type demoReport struct {
	Simulated  bool   `json:"simulated"`
	Folder     string `json:"folder"`
	Activities int    `json:"activities"`
	// URL opens their pages, while they are served.
	URL string `json:"url,omitempty"`
}

func (cmd *demoCommand) Run(ctx context.Context, s *cli.Session) error {
	settings, activities, err := cmd.load(ctx, s.Process)
	if err != nil {
		return err
	}
	report := demoReport{Simulated: true, Folder: settings.Data, Activities: activities}
	if !s.JSON {
		if err := cmd.introduce(ctx, s, report, settings); err != nil {
			return err
		}
	}
	if cmd.NoServe {
		return report.print(s)
	}
	return cmd.serve(ctx, s, report, settings)
}

func (cmd *demoCommand) introduce(ctx context.Context, s *cli.Session, report demoReport, settings Settings) error {
	err := s.Print(nil, func(p *cli.Page) {
		p.Title("A simulated athlete with %d activities", report.Activities)
		if cmd.settings.Data != "" && cmd.settings.Data != settings.Data {
			p.Note("Your data folder holds real data, so the demo uses a folder of its own.")
		}
	})
	if err != nil {
		return err
	}
	return showTour(ctx, s, settings)
}

func (r demoReport) print(s *cli.Session) error {
	return s.Print(r, func(p *cli.Page) {
		p.Line("\nNext")
		p.Item(fmt.Sprintf("Look around: pacer activities --data \"%s\"", r.Folder))
		p.Item(fmt.Sprintf("Ask through Claude: pacer mcp-config claude-desktop --data \"%s\"", r.Folder))
		p.Item("Bring your own runs: pacer serve, or pacer import FOLDER")
		if r.URL != "" {
			p.Line("\nOpen the simulated athlete's dashboards. Ctrl-C stops them.\n%s", r.URL)
		}
	})
}

// serve keeps off the usual port and address, which a real installation may have.
func (cmd *demoCommand) serve(ctx context.Context, s *cli.Session, report demoReport, settings Settings) (err error) {
	settings.PublicURL, settings.Watch = "", ""
	a, err := open(ctx, settings, s.Process)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.db.Close()) }()
	a.demoSecret, a.firstPassword, a.sources.EnvironmentKeys = account.NewSecret(), "", nil
	served := false
	serveAt := func(listen string) error {
		return a.serve(ctx, cli.ServeOptions{Listen: listen}, func(address, _ string) error {
			served, report.URL = true, address+"/demo/"+a.demoSecret
			return report.print(s)
		})
	}
	if err = serveAt(cmp.Or(cmd.Listen, "127.0.0.1:8421")); !served && cmd.Listen == "" {
		return serveAt("127.0.0.1:0")
	}
	return err
}

// load simulates the athlete, and returns the settings that reach them.
func (cmd *demoCommand) load(ctx context.Context, process cli.Process) (settings Settings, activities int, err error) {
	now, err := cmd.settings.clock()
	if err != nil {
		return settings, 0, err
	}
	simulated, err := simulation.Simulate(simulation.Options{Seed: cmd.Seed, Years: cmd.Years, Now: now()})
	if err != nil {
		return settings, 0, err
	}
	a, settings, err := openForDemo(ctx, *cmd.settings, process)
	if err != nil {
		return settings, 0, err
	}
	defer func() { err = errors.Join(err, a.db.Close()) }()
	athlete, err := account.Pick(ctx, a.db, "")
	if err != nil {
		return settings, 0, err
	}
	fmt.Fprintln(process.Stderr, "Simulating a runner and importing their watch files. This takes a few seconds a year.")
	report, err := demo.Load(ctx, a.db.For(athlete.ID), simulated, now())
	if err != nil {
		return settings, 0, err
	}
	if err := a.settle(ctx, athlete.ID); err != nil {
		return settings, 0, err
	}
	if err := demo.Remember(ctx, a.catalogue, a.db, athlete.ID, simulated); err != nil {
		return settings, 0, err
	}
	return settings, report.Added + report.Merged + report.Unchanged, demo.Surround(ctx, *a.history.Enricher, athlete.ID, simulated)
}

// openForDemo opens the chosen data folder if it holds nothing real, and
// otherwise the demo's own, beside the default one.
func openForDemo(ctx context.Context, chosen Settings, process cli.Process) (*app, Settings, error) {
	var places []Settings
	if chosen.Data != "" {
		places = append(places, chosen)
	}
	own := chosen
	own.Data, own.DatabaseURL = "", ""
	if folder, err := own.folder(process.Getenv); err == nil {
		own.Data = folder + "-demo"
		places = append(places, own)
	}
	for _, place := range places {
		a, err := open(ctx, place, process)
		if err != nil {
			return nil, place, err
		}
		taken, err := demo.HoldsRealData(ctx, a.db)
		if err == nil && !taken {
			return a, place, nil
		}
		if err := errors.Join(err, a.db.Close()); err != nil {
			return nil, place, err
		}
	}
	return nil, chosen, domain.Errorf(domain.Conflict, "The demo needs a folder without real data. Name an empty one with --data.")
}

// showTour runs each command as the athlete would type it.
func showTour(ctx context.Context, s *cli.Session, settings Settings) error {
	place := []string{"--data=" + settings.Data, "--database-url=" + settings.DatabaseURL, "--now=" + settings.Now, "--athlete="}
	for _, args := range demoTour {
		if err := s.Print(nil, func(p *cli.Page) { p.Line("\n$ pacer%s", typed(args)) }); err != nil {
			return err
		}
		process := s.Process
		if process.Args = slices.Concat(args, place); Run(ctx, process) != 0 {
			return fmt.Errorf("pacer%s failed on the simulated athlete", typed(args))
		}
	}
	return nil
}

// typed writes arguments as in a shell, each after a space.
func typed(args []string) (line string) {
	for _, arg := range args {
		if strings.Contains(arg, " ") {
			arg = strconv.Quote(arg)
		}
		line += " " + arg
	}
	return line
}
