package app

import (
	"cmp"
	"net/url"
	"path/filepath"
	"runtime"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
)

// Settings are each a flag and a PACER_* variable. Secrets are variables only,
// since a command line is visible to other users.
type Settings struct {
	Data         string `env:"PACER_DATA" placeholder:"FOLDER" help:"The data folder."`
	DatabaseURL  string `env:"PACER_DATABASE_URL" name:"database-url" placeholder:"URL" help:"Use PostgreSQL in place of SQLite."`
	PublicURL    string `env:"PACER_PUBLIC_URL" name:"public-url" placeholder:"URL" help:"The address that browsers and remote clients use."`
	Watch        string `env:"PACER_WATCH" placeholder:"FOLDER" help:"Import what appears in this folder while pacer serve or pacer mcp runs."`
	Now          string `env:"PACER_NOW" placeholder:"TIME" help:"Start the clock at this RFC 3339 time, to reproduce an answer."`
	EuropePMCURL string `env:"PACER_EUROPEPMC_URL" name:"europepmc-url" hidden:"" help:"Call this address in place of Europe PMC."`
	GeofabrikURL string `env:"PACER_GEOFABRIK_URL" name:"geofabrik-url" hidden:"" help:"Download maps from this address in place of Geofabrik's."`
	TilesURL     string `env:"PACER_TILES_URL" name:"tiles-url" hidden:"" help:"Map tiles with {z}, {x} and {y}, in place of OpenStreetMap's."`

	SourceSettings `embed:""`
	Model          modelSettings  `embed:""`
	Enrich         enrichSettings `embed:""`
}

// folder returns the chosen data folder, or else the system's place for user data.
func (s *Settings) folder(getenv func(string) string) (string, error) {
	home := getenv("HOME")
	switch {
	case s.Data != "":
		return s.Data, nil
	case runtime.GOOS == "windows" && getenv("LOCALAPPDATA") != "":
		return filepath.Join(getenv("LOCALAPPDATA"), "Pacer"), nil
	case runtime.GOOS == "darwin" && home != "":
		return filepath.Join(home, "Library", "Application Support", "Pacer"), nil
	case getenv("XDG_DATA_HOME") != "" || home != "":
		return filepath.Join(cmp.Or(getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "pacer"), nil
	}
	return "", domain.Errorf(domain.Invalid, "There is no home folder to keep data in. Name a folder with PACER_DATA or --data.")
}

func (s *Settings) store(getenv func(string) string) (store.Config, error) {
	folder, err := s.folder(getenv)
	return store.Config{Folder: folder, PostgresURL: s.DatabaseURL, SecretKey: getenv("PACER_SECRET_KEY")}, err
}

func (s *Settings) clock() (func() time.Time, error) {
	if s.Now == "" {
		return time.Now, nil
	}
	start, err := time.Parse(time.RFC3339, s.Now)
	if err != nil {
		return nil, domain.Errorf(domain.Invalid, "PACER_NOW is %q. Write it as RFC 3339, such as 2026-03-10T08:00:00Z.", s.Now)
	}
	began := time.Now()
	return func() time.Time { return start.Add(time.Since(began)) }, nil
}

// forClient returns what another program must set to reach the same data. A
// database password is left for the athlete to fill in.
func (s *Settings) forClient() map[string]string {
	env := map[string]string{}
	if folder, err := filepath.Abs(s.Data); err == nil && s.Data != "" {
		env["PACER_DATA"] = folder
	}
	if folder, err := filepath.Abs(s.Watch); err == nil && s.Watch != "" {
		env["PACER_WATCH"] = folder
	}
	if address, err := url.Parse(s.DatabaseURL); err == nil && address.Scheme != "" {
		if _, has := address.User.Password(); has {
			address.User = url.UserPassword(address.User.Username(), "YOUR-PASSWORD")
		}
		if query := address.Query(); query.Has("password") {
			query.Set("password", "YOUR-PASSWORD")
			address.RawQuery = query.Encode()
		}
		env["PACER_DATABASE_URL"] = address.String()
	}
	return env
}

func machineZone(getenv func(string) string) *time.Location {
	return cmp.Or(domain.LoadZone(getenv("TZ")), time.Local)
}
