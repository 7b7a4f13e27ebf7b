package app_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/app/apptest/browser"
	"github.com/pacer-coach/pacer/internal/provider/garmin/garmintest"
	"github.com/pacer-coach/pacer/internal/provider/intervals/intervalstest"
	"github.com/pacer-coach/pacer/internal/testkit"
)

func succeed(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", command.Args, err, output, stderr.String())
	}
	return string(output)
}

// unpackedBundle packs this build as make dist does, or takes the file PACER_TEST_BUNDLE.
// It unpacks it as the worst of hosts does: without file modes, and under a name with a space.
func unpackedBundle(t *testing.T) (folder string) {
	t.Helper()
	testkit.Node(t, "mcpb-launch.mjs") // skips without Node.js
	bundle, folder := os.Getenv("PACER_TEST_BUNDLE"), filepath.Join(t.TempDir(), "Claude Extensions")
	if bundle == "" {
		binary := filepath.Join(t.TempDir(), "pacer-"+runtime.GOOS+"-"+runtime.GOARCH)
		if err := os.Symlink(apptest.Binary(t), binary); err != nil {
			t.Fatal(err)
		}
		bundle = filepath.Join(t.TempDir(), "pacer.mcpb")
		succeed(t, exec.CommandContext(t.Context(), filepath.Join(testkit.Root(t), "packaging", "bundle.sh"), bundle, "dev", binary))
	}
	archive, err := zip.OpenReader(bundle)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	if err := os.CopyFS(folder, archive); err != nil {
		t.Fatal(err)
	}
	binaries, _ := filepath.Glob(filepath.Join(folder, "server", "*"))
	for _, binary := range binaries {
		if err := os.Chmod(binary, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	succeed(t, exec.CommandContext(t.Context(), filepath.Join(testkit.Root(t), "interop", "node_modules", ".bin", "mcpb"), "validate", filepath.Join(folder, "manifest.json")))
	return folder
}

// desktop is a host that runs a bundle for a user whose home folder is empty.
type desktop struct {
	t       *testing.T
	home    string
	session *mcp.ClientSession
}

func startBundle(t *testing.T, folder, form string, env ...string) desktop {
	t.Helper()
	launch := apptest.Parse(t, succeed(t, testkit.Node(t, "mcpb-launch.mjs", folder, form)))
	d, command := desktop{t: t, home: t.TempDir()}, exec.Command(launch.Text("command"))
	for i := range launch.List("args") {
		command.Args = append(command.Args, launch.Text(fmt.Sprint("args.", i)))
	}
	for _, name := range launch.Keys("env") {
		command.Env = append(command.Env, name+"="+launch.Text("env."+name))
	}
	command.Dir, command.Env = d.home, slices.Concat(command.Env, env, []string{"HOME=" + d.home, "PATH=/usr/bin:/bin", "PACER_NOW=" + apptest.Now, "PACER_REQUEST_GAP=0s"})
	var err error
	if d.session, err = mcp.NewClient(&mcp.Implementation{Name: "desktop"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = d.session.Close() })
	return d
}

func (d desktop) call(tool, arguments string) apptest.JSON {
	d.t.Helper()
	result, err := d.session.CallTool(d.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		d.t.Fatal(err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		d.t.Fatalf("%s: %s", tool, text)
	}
	return apptest.Parse(d.t, text)
}

// await asks again until the background work shows in a reply.
func (d desktop) await(tool, arguments, text string) {
	d.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		if reply := d.call(tool, arguments).String(); strings.Contains(reply, text) {
			return
		} else if time.Now().After(deadline) {
			d.t.Fatalf("%s never says %s: %s", tool, text, reply)
		}
	}
}

func TestFromTheBundleAloneAWorkoutReachesTheWatch(t *testing.T) {
	t.Parallel()
	const workout = `{"workouts":[{"date":"2026-06-13","name":"Easy","workout":"30min @ 5:30-6:00/km"}]}`
	folder := unpackedBundle(t)

	t.Run("a Garmin key in the form, then the sign-in in a browser", func(t *testing.T) {
		garmin := garmintest.New(t)
		garmin.Activities = []garmintest.Activity{{ID: 1, Name: "Round the lake", Start: syncDay.AddDays(-1).Time(time.UTC), DistanceM: 8000, TimeS: 2700}}
		d := startBundle(t, folder, fmt.Sprintf(`{"garmin_key":%q}`, garmintest.Key), "PACER_GARMIN_URL="+garmin.URL)
		d.await("list_activities", `{}`, "Round the lake")
		link, err := url.Parse(d.call("save_workouts", workout).Want("workouts.0.delivery.state", "local").Text("workouts.0.delivery.url"))
		if err != nil {
			t.Fatal(err)
		}
		tab := browser.Start(t, "http://"+link.Host)
		tab.Go(link.Path)
		tab.Follow("main form button")
		tab.Go("/sources")
		browser.Eval[bool](tab, `document.querySelectorAll("details").forEach(part => part.open = true); true`)
		tab.Type("[name=email]", garmintest.Email)
		tab.Type("[name=password]", garmintest.Password)
		tab.Follow("form:has([name=email]) button")
		d.await("get_calendar", `{}`, `"state":"sent"`)
		if days := garmin.Calendar.Days(); len(days) != 1 || !strings.Contains(days[0], "2026-06-13") {
			t.Errorf("Garmin holds %q", days)
		}
	})

	t.Run("an intervals.icu key in the form", func(t *testing.T) {
		intervals := intervalstest.New(t)
		d := startBundle(t, folder, fmt.Sprintf(`{"intervals_key":%q}`, intervalstest.Key), "PACER_INTERVALS_URL="+intervals.URL)
		d.call("save_workouts", workout)
		d.await("get_calendar", `{}`, `"state":"sent"`)
		if days := intervals.Calendar.Days(); len(days) != 1 {
			t.Errorf("intervals.icu holds %q", days)
		}
	})

	t.Run("a choice that is the athlete's alone, in a window that the model has not seen", func(t *testing.T) {
		opener := filepath.Join(t.TempDir(), "browser")
		must(t, os.WriteFile(opener, []byte("#!/bin/sh\nprintf %s \"$1\" >\"$0.address\"\n"), 0o700))
		d := startBundle(t, folder, `{}`, "BROWSER="+opener)
		link, err := url.Parse(d.call("save_workouts", workout).Text("workouts.0.delivery.url"))
		must(t, err)
		d.call("apply_plan", fmt.Sprintf(`{"draft":%q}`, d.call("preview_plan", `{"type":"return"}`).Text("draft")))
		tab := browser.Start(t, "http://"+link.Host)
		tab.Go(link.Path)
		tab.Follow("main form button")
		tab.Go("/plan")
		tab.Click("#stop summary")
		tab.Follow("#stop button")
		tab.See("main", "A new window has opened")
		opened, err := os.ReadFile(opener + ".address")
		must(t, err)
		own := strings.TrimPrefix(string(opened), "http://"+link.Host)
		if browser.Eval[bool](tab, fmt.Sprintf(`document.documentElement.outerHTML.includes(%q)`, own)) {
			t.Errorf("the page tells the new link, %s", own)
		}
		tab.Go("/plan")
		tab.Click("#stop summary")
		tab.See("#stop", "Open a window of my own") // this window has gained nothing
		tab.Go(own)
		tab.Follow("main form button")
		tab.Click("#stop summary")
		tab.Follow("#stop button.danger")
		d.call("get_calendar", `{"to":"2026-06-30"}`).Want("workouts.0.name", "Easy", "workouts.1", "null")
	})

	t.Run("a host that leaves the placeholders of empty fields", func(t *testing.T) {
		d := startBundle(t, folder, `{}`, "PACER_GARMIN_URL="+garmintest.New(t).URL,
			"GARMIN_PERSONAL_API_KEY=${user_config.garmin_key}", "PACER_DATA=${user_config.data_folder}", "PACER_READ_ONLY=${user_config.read_only}")
		d.call("sync_now", `{}`).Mentions("next_step", "No source is connected", "http://127.0.0.1:")
		d.call("save_note", `{"text":"From the bundle"}`)
		terminal := apptest.New(t).With("PACER_DATA", "").With("HOME", d.home)
		terminal.Call("search_notes", `{}`).Want("notes.0.text", "From the bundle")
	})
}

// go install refuses such a module. make install-check tries the whole of it.
func TestGoModHasNoReplace(t *testing.T) {
	module := apptest.Parse(t, succeed(t, exec.CommandContext(t.Context(), "go", "mod", "edit", "-json")))
	if !module.Has("Require") || module.Has("Replace") || module.Has("Exclude") {
		t.Errorf("replace: %s; exclude: %s", module.At("Replace"), module.At("Exclude"))
	}
}
