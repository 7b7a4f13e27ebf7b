package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/athlete"
	"github.com/pacer-coach/pacer/internal/store"
)

type mapsCommand struct {
	List     mapsListCommand   `cmd:"" default:"1" help:"List the maps, and match what is still to be matched."`
	Add      mapsAddCommand    `cmd:"" help:"Add a map of your region, to learn the surface of every run."`
	Remove   mapsRemoveCommand `cmd:"" help:"Remove a map."`
	Overpass overpassCommand   `cmd:"" help:"Fetch roads and paths from the Overpass service where no map reaches."`
}

// mapsReport is what each maps command prints.
type mapsReport struct {
	Maps []store.Map `json:"maps"`
	store.Coverage
}

type mapsListCommand struct{}

func (mapsListCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	return showMaps(ctx, s, c, "")
}

type mapsAddCommand struct {
	File string `arg:"" help:"An OpenStreetMap extract (.osm.pbf), such as one from download.geofabrik.de."`
}

func (cmd *mapsAddCommand) Run(ctx context.Context, s *Session) error {
	file, err := os.Open(cmd.File)
	if errors.Is(err, fs.ErrNotExist) {
		return domain.Errorf(domain.NotFound, "There is no file %s. Download your region as .osm.pbf, such as from download.geofabrik.de.", cmd.File)
	} else if err != nil {
		return domain.Errorf(domain.Invalid, "%w. Check that you may read the file.", err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return domain.Errorf(domain.Invalid, "%s is not a file. Name the map itself, which ends in .osm.pbf.", cmd.File)
	}
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	if isTerminal(s.Stderr) {
		newPage(s.Stderr, s.Getenv).Line("Reading the map. A whole country takes some minutes.")
	}
	added, err := c.History.Enricher.AddMap(ctx, c.Athlete.ID, filepath.Base(cmd.File), file, info.Size())
	if err != nil {
		return err
	}
	return showMaps(ctx, s, c, "Added "+added.Name+". Pacer keeps its own copy, so you may delete the download.")
}

type mapsRemoveCommand struct {
	Name string `arg:"" help:"A name or id from pacer maps."`
}

func (cmd *mapsRemoveCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	maps, err := c.DB.For(c.Athlete.ID).Maps(ctx)
	if err != nil {
		return err
	}
	maps = slices.DeleteFunc(maps, func(m store.Map) bool { return m.ID != cmd.Name && m.Name != filepath.Base(cmd.Name) })
	if len(maps) != 1 {
		return domain.Errorf(domain.NotFound, "%q does not name exactly one map. `pacer maps` lists their ids.", cmd.Name)
	}
	if err := c.DB.DeleteMap(ctx, maps[0].ID); err != nil {
		return err
	}
	return showMaps(ctx, s, c, "Removed "+maps[0].Name+".")
}

// showMaps first settles every athlete, since a map serves them all.
func showMaps(ctx context.Context, s *Session, c Connection, news string) error {
	athletes, err := c.DB.Athletes(ctx)
	for i := 0; err == nil && i < len(athletes); i++ {
		err = c.Settle(ctx, athletes[i].ID)
	}
	if err != nil {
		return err
	}
	scope := c.DB.For(c.Athlete.ID)
	maps, mapsErr := scope.Maps(ctx)
	coverage, coverageErr := scope.Coverage(ctx)
	if err := errors.Join(mapsErr, coverageErr); err != nil {
		return err
	}
	return s.Print(mapsReport{append([]store.Map{}, maps...), coverage}, func(p *Page) {
		p.Line("%s", news)
		if len(maps) == 0 {
			p.Line("There are no maps. %s", p.Words.Say(domain.Say("terrain.add_map")))
			return
		}
		titledTable(p, "Maps", []string{"Name", ">Size", ">Roads and paths", "Id"}, maps, func(m store.Map) []string {
			const megabyte = 1e6
			return []string{m.Name, p.Words.Number(float64(m.Bytes)/megabyte, 1) + " MB", p.Words.Number(float64(m.Ways), 0), m.ID}
		})
		p.Gap()
		p.Line("%s. Later ones are matched as they arrive.", joined(counted(coverage.Matched, "activity", "activities")+" matched",
			when(coverage.NotCovered > 0, p.Words.Number(float64(coverage.NotCovered), 0)+" not covered")))
		p.Note(p.Words.Say(domain.Say("credit.extract")))
	})
}

type overpassCommand struct {
	Switch string `json:"overpass" arg:"" optional:"" enum:"on,off," default:"" help:"on or off. Overpass is told the 2 km squares that you train in."`
}

func (cmd *overpassCommand) Run(ctx context.Context, s *Session) error {
	return switchService(ctx, s, cmd)
}

type weatherCommand struct {
	Switch string `json:"weather" arg:"" optional:"" enum:"on,off," default:"" help:"on or off. Open-Meteo is told the day and the place, to about a kilometre."`
}

func (cmd *weatherCommand) Run(ctx context.Context, s *Session) error {
	return switchService(ctx, s, cmd)
}

// switchService sets a switch, and then fetches all that is due.
func switchService(ctx context.Context, s *Session, arguments any) error {
	if err := show(ctx, s, "switch_services", arguments, layOutServices); err != nil {
		return err
	}
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	return c.Settle(ctx, c.Athlete.ID)
}

func layOutServices(p *Page, on athlete.Services) {
	p.Title("Weather and surfaces")
	p.Fields("Weather", string(on.Weather), "Maps", p.Words.Number(float64(on.Maps), 0), "Overpass", string(on.Overpass), "Valhalla", string(on.Valhalla))
	p.Note(on.Offers...)
}
