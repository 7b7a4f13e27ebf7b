package app_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

// inShell runs a script in which $PACER is the built program, and returns all that it printed.
func inShell(p *apptest.Pacer, wrapper []string, script string, args ...string) (output string, code int) {
	p.T.Helper()
	line := append(append(wrapper, "bash", "-c", script, "bash"), args...)
	command := exec.CommandContext(p.T.Context(), line[0], line[1:]...)
	command.Env, command.Stdin = p.With("PACER", apptest.Binary(p.T)).Environ(), strings.NewReader(p.Stdin)
	printed, err := command.CombinedOutput()
	if command.ProcessState == nil {
		p.T.Fatal(err)
	}
	return strings.Join(strings.Fields(string(printed)), " "), command.ProcessState.ExitCode()
}

// ownMounts gives a script mounts that nobody else sees and that end with it.
func ownMounts(t *testing.T) []string {
	t.Helper()
	wrapper := []string{"unshare", "--mount"}
	if os.Geteuid() != 0 {
		wrapper = append(wrapper, "--map-root-user")
	}
	if output, err := exec.CommandContext(t.Context(), wrapper[0], append(wrapper[1:], "mount", "-t", "tmpfs", "none", t.TempDir())...).CombinedOutput(); err != nil {
		t.Skipf("this machine allows no private mount: %v %s", err, output)
	}
	return wrapper
}

// withStoredAndMore returns an installation with a run and a note, a folder of more runs, and its rows once they are imported.
func withStoredAndMore(t *testing.T) (p *apptest.Pacer, folder string, want []string) {
	p, folder = apptest.New(t), t.TempDir()
	p.Record(tenK)
	p.Call("save_note", `{"text":"kept"}`)
	for day := 1; day <= 20; day++ {
		outing := apptest.Outing{Start: fmt.Sprintf("2026-05-%02dT07:00:00+02:00", day), DistanceM: 9000 + float64(day), TimeS: 3000, HR: 140, From: paris}
		must(t, os.WriteFile(filepath.Join(folder, fmt.Sprint(day, ".fit")), outing.FIT(t), 0o600))
	}
	unhindered := apptest.New(t)
	must(t, os.CopyFS(unhindered.Env["PACER_DATA"], os.DirFS(p.Env["PACER_DATA"])))
	unhindered.Import(folder)
	return p, folder, storetest.Dump(t, unhindered.Config(), 1)
}

func recovers(t *testing.T, p *apptest.Pacer, folder string, want []string) {
	t.Helper()
	p.Call("search_notes", `{}`).Want("notes.0.text", "kept")
	p.Call("list_activities", `{}`).Want("activities.0.distance_m", "10000")
	p.Import(folder)
	storetest.SameRows(t, storetest.Dump(t, p.Config(), 1), want)
}

// The script moves the data folder onto a small disk, runs a command, and copies what is left back.
const onASmallDisk = `set -e; disk=$1; room=$2; shift 2
mount -t tmpfs -o size=$(( $(du -sk "$PACER_DATA" | cut -f1) + room ))k none "$disk"
cp -r "$PACER_DATA"/. "$disk"; code=0
(cd "$disk" && PACER_DATA=$disk "$PACER" "$@") || code=$?
rm -r "$PACER_DATA"/*; cp -r "$disk"/. "$PACER_DATA"; exit $code`

func TestAFullDiskIsNamedAndLosesNothing(t *testing.T) {
	t.Parallel()
	wrapper := ownMounts(t)
	p, folder, want := withStoredAndMore(t)
	for _, c := range []struct {
		roomKB, words string
		args          []string
	}{
		{"0", "free space", []string{"note", "one more"}},
		{"200", "free space", []string{"backup", "backup.zip"}},
		{"400", "is full", []string{"import", folder}},
	} {
		output, code := inShell(p, wrapper, onASmallDisk, append([]string{t.TempDir(), c.roomKB}, c.args...)...)
		if code != 1 || !strings.Contains(output, c.words) {
			t.Errorf("%v with %s KB of room: exit %d, %s", c.args, c.roomKB, code, output)
		}
	}
	if left, _ := filepath.Glob(filepath.Join(p.Env["PACER_DATA"], "*pacer-unfinished*")); len(left) > 0 {
		t.Errorf("the failed backup left %v", left)
	}
	recovers(t, p, folder, want)
}

// A cap on file size needs no rights, so this runs where the test above cannot.
func TestAWriteThatTheSystemRefusesLosesNothing(t *testing.T) {
	t.Parallel()
	p, folder, want := withStoredAndMore(t)
	if output, code := inShell(p, nil, `ulimit -f 500; exec "$PACER" import "$1"`, folder); code != 1 || !strings.Contains(output, "free space") {
		t.Errorf("exit %d, %s", code, output)
	}
	recovers(t, p, folder, want)
}

func TestAReadOnlyFolderIsNamedAndLosesNothing(t *testing.T) {
	t.Parallel()
	wrapper := ownMounts(t)
	p, folder, want := withStoredAndMore(t)
	for _, args := range [][]string{{"import", folder}, {"today"}, {"doctor"}, {"serve", "--listen", "127.0.0.1:0"}} {
		output, code := inShell(p, wrapper, `mount --bind -o ro "$PACER_DATA" "$PACER_DATA" && exec "$PACER" "$@"`, args...)
		if code != 1 || !strings.Contains(output, "cannot write to its data folder") {
			t.Errorf("%v: exit %d, %s", args, code, output)
		}
	}
	recovers(t, p, folder, want)
}
