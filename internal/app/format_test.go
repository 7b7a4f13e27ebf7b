package app_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

// A sample is a zip of a data folder that an earlier build wrote, with a file of
// what it held. Its key, token and password are made up.
const (
	samplePattern = "testdata/formats/schema-*.zip"
	factsFile     = "held.json"
)

type held struct {
	Token string
	// Rows counts each table's rows, and Facts holds what was stored as the tools gave it.
	Rows  map[string]int
	Facts []string
}

// storedFields are those that no better formula or wording may change.
var storedFields = []string{"id", "date", "start", "sport", "name", "text", "workout", "distance_m", "timer_s", "steps", "sleep_s", "weight_kg", "time_zone"}

func storedFacts(p *apptest.Pacer) (facts []string) {
	for _, asked := range []struct{ tool, arguments, list string }{
		{"list_activities", `{"limit":50}`, "activities"},
		{"get_wellness", `{"from":"2026-06-01"}`, "days"},
		{"search_notes", `{}`, "notes"},
		{"get_calendar", `{"from":"2026-06-01","to":"2026-09-20"}`, "workouts"},
		{"get_athlete", `{}`, "goals"},
		{"get_athlete", `{}`, "gear"},
	} {
		items := p.Call(asked.tool, asked.arguments).List(asked.list)
		if len(items) == 0 {
			p.T.Errorf("%s gives no %s", asked.tool, asked.list)
		}
		for _, item := range items {
			name := item.Text("id") + " " + item.Text("date")
			for _, field := range storedFields {
				if item.Has(field) {
					facts = append(facts, fmt.Sprintf("%s %s: %s = %s", asked.list, name, field, item.Text(field)))
				}
			}
		}
	}
	return facts
}

func TestWriteFormatSample(t *testing.T) {
	if os.Getenv("PACER_TEST_UPDATE") == "" {
		t.Skip("make format-sample runs this")
	}
	p := apptest.New(t)
	contents := held{Token: furnishAll(p), Facts: storedFacts(p), Rows: storetest.CountRows(t, p.Config())}
	backup := filepath.Join(t.TempDir(), "backup.zip")
	p.OK("backup", backup)
	folder, err := zip.OpenReader(backup)
	must(t, err)
	defer folder.Close()
	var sample bytes.Buffer
	archive := zip.NewWriter(&sample)
	must(t, archive.AddFS(folder)) // unlike a backup, it deflates
	facts, err := archive.Create(factsFile)
	must(t, err)
	must(t, json.NewEncoder(facts).Encode(contents))
	must(t, archive.Close())
	must(t, os.MkdirAll(filepath.Dir(samplePattern), 0o750))
	must(t, os.WriteFile(fmt.Sprintf("testdata/formats/schema-%03d.zip", storetest.Schema(t, p.Config())), sample.Bytes(), 0o600))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// formatSamples lists the samples, the oldest first.
func formatSamples(t testing.TB) []string {
	t.Helper()
	samples, err := filepath.Glob(samplePattern)
	if err != nil || len(samples) == 0 {
		t.Fatalf("there is no sample; run make format-sample (%v)", err)
	}
	return samples
}

// unpackSample returns an installation whose folder is a sample's, not yet opened.
func unpackSample(t testing.TB, sample string) (p *apptest.Pacer, contents held) {
	t.Helper()
	archive, err := zip.OpenReader(sample)
	must(t, err)
	defer archive.Close()
	p = apptest.New(t)
	must(t, os.CopyFS(p.Env["PACER_DATA"], archive))
	text, err := fs.ReadFile(archive, factsFile)
	must(t, err)
	must(t, json.Unmarshal(text, &contents))
	return p, contents
}

func TestEveryEarlierDataFolderOpensWhole(t *testing.T) {
	t.Parallel()
	for _, sample := range formatSamples(t) {
		t.Run(filepath.Base(sample), func(t *testing.T) {
			p, contents := unpackSample(t, sample)
			before := storetest.Schema(t, p.Config())
			opensWhole(t, p, contents)
			if storetest.Schema(t, p.Config()) > before {
				// The update backed the folder up first, and an old backup can be restored.
				restored := apptest.On(t, storetest.Postgres(t))
				restored.OK("restore", filepath.Join(p.Env["PACER_DATA"], "backups", fmt.Sprintf("schema-%d.zip", before)))
				opensWhole(t, restored, contents)
			}
		})
	}
}

func opensWhole(t *testing.T, p *apptest.Pacer, contents held) {
	facts := storedFacts(p)
	for _, fact := range contents.Facts {
		if !slices.Contains(facts, fact) {
			t.Errorf("lost: %s", fact)
		}
	}
	rows := storetest.CountRows(t, p.Config())
	for _, table := range slices.Sorted(maps.Keys(contents.Rows)) {
		if rows[table] < contents.Rows[table] {
			t.Errorf("%s had %d rows and has %d", table, contents.Rows[table], rows[table])
		}
	}
	for _, activity := range p.Call("list_activities", `{"limit":50}`).List("activities") {
		p.Call("get_activity", `{"id":%q,"include":["laps","series","terrain"]}`, activity.Text("id"))
	}
	p.OK("export", "all", "--out", filepath.Join(t.TempDir(), "all.zip")) // it opens every original
	if locked, err := storetest.Open(t, p.Config()).LockedSecrets(t.Context()); locked > 0 || err != nil {
		t.Errorf("%d credentials no longer open, %v", locked, err)
	}
	server := linkFakes(p).Serve("--read-only")
	server.Client(contents.Token).Post("/api/v1/get_today", `{}`).Expect(http.StatusOK)
	browser := server.Client("")
	browser.Get("/sign-in")
	browser.Submit("/sign-in", "password", apptest.Password).Expect(http.StatusSeeOther)
}

func TestNoMigrationWithoutItsBackup(t *testing.T) {
	p, _ := unpackSample(t, formatSamples(t)[0])
	before := storetest.Schema(t, p.Config())
	must(t, os.WriteFile(filepath.Join(p.Env["PACER_DATA"], "backups"), nil, 0o600))
	refusedWith(p, "cannot write", "today")
	if after := storetest.Schema(t, store.Config{Folder: p.Env["PACER_DATA"]}); after != before {
		t.Errorf("the schema went from %d to %d", before, after)
	}
}
