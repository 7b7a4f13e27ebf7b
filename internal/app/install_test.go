//go:build install

package app_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/testkit"
)

// It installs the last commit as a module, which holds only what Git tracks and may have no replace.
// Git is told that the module's address is this repository, and may reach nothing else.
func TestABareGoInstallDoesTheMainJob(t *testing.T) {
	const module = "github.com/pacer-coach/pacer"
	root, elsewhere := testkit.Root(t), t.TempDir()
	commit := strings.TrimSpace(succeed(t, exec.CommandContext(t.Context(), "git", "-C", root, "rev-parse", "HEAD")))
	install := exec.CommandContext(t.Context(), "go", "install", module+"/cmd/pacer@"+commit)
	install.Dir, install.Env = elsewhere, append(os.Environ(), "GOBIN="+elsewhere, "GOPRIVATE="+module, "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+root+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)
	succeed(t, install)

	p := apptest.New(t)
	installed := func(args ...string) apptest.JSON {
		command := exec.CommandContext(t.Context(), filepath.Join(elsewhere, "pacer"), append(args, "--json")...)
		command.Dir, command.Env = elsewhere, p.Environ()
		return apptest.Parse(t, succeed(t, command))
	}
	installed("version").Mentions("version", "v")
	installed("import", p.File("run.fit", apptest.Outing{Start: "2026-06-11T07:00:00Z", DistanceM: 5000, TimeS: 1500, HR: 150}.FIT(t))).Want("added", "1")
	installed("call", "explain_activity").Want("pace", "5:00/km")
	installed("call", "preview_workout", `{"workout":"5x(1km @ 4:00/km, 2min jog)"}`).Want("time_s", "1800")
	installed("call", "search_evidence", `{"query":"taper"}`).Mentions("cards", "doi")
	installed("call", "query_data", `{"sql":"SELECT COUNT(*) FROM activities"}`).Want("rows.0.0", "1")
}
