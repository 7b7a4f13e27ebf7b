package app_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

// furnishAll gives an installation every kind of data, a connection, a coach and a password, and returns a token.
func furnishAll(p *apptest.Pacer) (token string) {
	for _, furnisher := range furnishers {
		furnisher(p)
	}
	linkFakes(p, "intervals")
	p.OK("athlete", "add", "coach")
	p.OK("athlete", "share", "coach")
	p.With("PACER_ATHLETE", "coach").Record(tenK)
	owned := p.With("MCP_PASSWORD", apptest.Password).Serve("--read-only")
	owned.Stop()
	return p.Token()
}

// elsewhere is a new installation that talks to the same fakes.
func elsewhere(p *apptest.Pacer, config store.Config) *apptest.Pacer {
	return p.With("PACER_DATA", config.Folder).With("PACER_DATABASE_URL", config.PostgresURL)
}

// dumpAll leaves out the connections, whose secrets are sealed anew.
func dumpAll(p *apptest.Pacer) []string {
	rows := slices.Concat(storetest.Dump(p.T, p.Config(), 1, "connections"), storetest.Dump(p.T, p.Config(), 2))
	return slices.Sorted(slices.Values(rows))
}

func refusedWith(p *apptest.Pacer, words string, args ...string) {
	p.T.Helper()
	linked{Pacer: p}.fails(words, args...)
}

func TestABackupBringsEverythingBackOnEitherDatabase(t *testing.T) {
	t.Parallel()
	original := apptest.New(t)
	token := furnishAll(original)
	want, file := dumpAll(original), filepath.Join(t.TempDir(), "backup.zip")

	moved := original.With("PACER_DATABASE_URL", storetest.Postgres(t).PostgresURL)
	apptest.Parse(t, moved.OK("move-to-postgres", "--json")).Want("athletes", "2", "locked_credentials", "0")
	storetest.SameRows(t, dumpAll(moved), want)
	refusedWith(moved, "already holds data", "move-to-postgres")

	// SQLite to SQLite, SQLite to PostgreSQL under another key, and PostgreSQL to SQLite.
	for _, step := range []struct{ from, to *apptest.Pacer }{
		{original, elsewhere(original, storetest.SQLite(t))},
		{original, elsewhere(original, storetest.Postgres(t)).With("PACER_SECRET_KEY", "the club's key")},
		{moved, elsewhere(original, storetest.SQLite(t))},
	} {
		apptest.Parse(t, step.from.OK("backup", file, "--json")).Want("holds_key", "true")
		apptest.Parse(t, step.to.OK("restore", file, "--json")).Want("athletes", "2", "locked_credentials", "0")
		storetest.SameRows(t, dumpAll(step.to), want)
		step.to.OK("doctor")
		step.to.OK("athlete", "add", "third") // the counter of ids came along
		server := step.to.Serve("--read-only")
		server.Client(token).Post("/api/v1/search_notes", `{}`).Expect(http.StatusOK, privateText)
		server.Stop()
	}
	content, err := os.ReadFile(file)
	if info, _ := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the backup is %v, %v", info, err)
	}
	linked{Pacer: original}.keepsSecrets(string(content))
}

func TestABackupIsConsistentUnderConcurrentWrites(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		client := p.Serve().Client(p.Token())
		stop, started := make(chan struct{}), make(chan struct{})
		var writer sync.WaitGroup
		writer.Go(func() {
			for i := 0; ; i++ {
				client.Post("/api/v1/save_note", fmt.Sprintf(`{"text":"note %d"}`, i)).Expect(http.StatusOK)
				select {
				case <-stop:
					return
				case started <- struct{}{}:
				default:
				}
			}
		})
		defer writer.Wait()
		defer close(stop)
		for range 3 {
			<-started
			file, restored := filepath.Join(t.TempDir(), "backup.zip"), apptest.New(t)
			p.OK("backup", file)
			restored.OK("restore", file)
			// A note and its journal entry commit together, and are copied far apart.
			var notes, entries int
			err := storetest.Raw(t, restored.Config()).QueryRowContext(t.Context(), `SELECT (SELECT COUNT(*) FROM notes), (SELECT COUNT(*) FROM journal)`).Scan(&notes, &entries)
			if err != nil || notes == 0 || notes != entries {
				t.Errorf("%d notes and %d journal entries, %v", notes, entries, err)
			}
		}
	})
}

func TestRestoreNeverOverwritesBySurprise(t *testing.T) {
	old, file := apptest.New(t), filepath.Join(t.TempDir(), "backup.zip")
	old.Call("save_note", `{"text":"from the backup"}`)
	old.OK("backup", file)
	whole, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	export := filepath.Join(t.TempDir(), "export.zip")
	old.OK("export", "all", "--out", export)
	refusedWith(old, "left alone", "backup", export)
	refusedWith(old, "left alone", "backup", filepath.Join(old.Env["PACER_DATA"], store.FileName))

	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		p.Call("save_note", `{"text":"written since"}`)
		refusedWith(p, "--replace", "restore", file)
		refusedWith(p, "pacer import", "restore", export, "--replace")
		refusedWith(p, "no file", "restore", file+".missing", "--replace")
		for _, bad := range [][]byte{nil, whole[:len(whole)/2], bytes.ReplaceAll(whole, []byte("from the backup"), []byte("from the bAckup"))} {
			refusedWith(p, "is damaged", "restore", p.File("bad.zip", bad), "--replace")
		}
		p.Call("search_notes", `{}`).Want("notes.0.text", "written since", "notes.1", "null")

		previous := apptest.Parse(t, p.OK("restore", file, "--replace", "--json")).Text("previous")
		p.Call("search_notes", `{}`).Want("notes.0.text", "from the backup", "notes.1", "null")
		p.OK("restore", previous, "--replace")
		p.Call("search_notes", `{}`).Want("notes.0.text", "written since", "notes.1", "null")
	})

	t.Run("over a damaged database", func(t *testing.T) {
		p, rubble := apptest.New(t), bytes.Repeat([]byte("rubble"), 1000)
		if err := os.WriteFile(filepath.Join(p.Env["PACER_DATA"], store.FileName), rubble, 0o600); err != nil {
			t.Fatal(err)
		}
		refusedWith(p, "pacer restore", "today")
		refusedWith(p, "--replace", "restore", file)
		previous := apptest.Parse(t, p.OK("restore", file, "--replace", "--json")).Text("previous")
		p.Call("search_notes", `{}`).Want("notes.0.text", "from the backup")
		if kept, err := os.ReadFile(filepath.Join(previous, store.FileName)); !bytes.Equal(kept, rubble) {
			t.Errorf("the damaged file was not kept: %v", err)
		}
	})
}

func TestNoGoodCopyIsReplacedByAPoorOne(t *testing.T) {
	p, folder := apptest.New(t), t.TempDir()
	backup, export := filepath.Join(folder, "backup.zip"), filepath.Join(folder, "export.zip")
	p.Record(tenK)
	for range 2 {
		apptest.Parse(t, p.OK("backup", backup, "--json")).Want("activities", "1")
		p.OK("export", "all", "--out", export)
	}
	mistyped := p.With("PACER_DATA", filepath.Join(folder, "typo"))
	refusedWith(mistyped, "There is no pacer.db", "backup", backup)
	refusedWith(mistyped, "holds far more (1 activity", "export", "all", "--out", export) // which makes an empty database
	refusedWith(mistyped, "holds far more (1 activity", "backup", backup)
	refusedWith(mistyped, "pacer restore", "import", backup)

	database, original := filepath.Join(p.Env["PACER_DATA"], store.FileName), p.File("watch.fit", tenK.FIT(t))
	activity := p.Call("get_activity", `{}`).Text("id")
	workout := p.Call("save_workouts", saveTuesday, 5).Text("workouts.0.id")
	for i, command := range [][]string{{"export", "all"}, {"export", "activity", activity, "--format", "gpx"}, {"export", "workout", workout}, {"export", "calendar"}} {
		for _, precious := range []string{database, original, backup} {
			refusedWith(p, "left alone", append(command, "--out", precious)...)
		}
		for range 2 {
			p.OK(append(command, "--out", filepath.Join(folder, fmt.Sprint(i)))...)
		}
	}

	must(t, os.Truncate(database, 0))
	for _, command := range [][]string{{"doctor"}, {"today"}, {"backup", backup}} {
		refusedWith(p, "is damaged", command...)
	}
	apptest.Parse(t, p.OK("restore", backup, "--replace", "--json")).Want("activities", "1")
	must(t, os.Remove(database)) // to start anew
	p.Call("list_activities", `{}`).Want("total", "0")
}

func TestAnExportWithoutAZoneKeepsTheOneThatIsSet(t *testing.T) {
	old, fresh, export := apptest.New(t), apptest.New(t), filepath.Join(t.TempDir(), "export.zip")
	old.Record(tenK)
	old.OK("export", "all", "--out", export)
	fresh.Call("update_athlete", `{"time_zone":"Europe/Paris"}`)
	fresh.Import(export)
	fresh.Call("get_athlete", `{}`).Want("time_zone", "Europe/Paris")
}

func TestABackupWithoutTheKeyOpensOnceTheKeyIsGiven(t *testing.T) {
	l, file := linkFakes(apptest.New(t).With("PACER_SECRET_KEY", "kept in a vault"), "intervals"), filepath.Join(t.TempDir(), "backup.zip")
	apptest.Parse(t, l.OK("backup", file, "--json")).Want("holds_key", "false")
	restored := elsewhere(l.Pacer, storetest.SQLite(t))
	apptest.Parse(t, restored.With("PACER_SECRET_KEY", "").OK("restore", file, "--json")).Want("locked_credentials", "1")
	restored.OK("sync")
}

func TestTheModelsKeyOpensAfterARestoreUnderAnotherKey(t *testing.T) {
	p, file := apptest.New(t), filepath.Join(t.TempDir(), "backup.zip")
	p.Record(tenK)
	scope := p.Store()
	if err := scope.PrepareSecrets(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := scope.Write(t.Context(), func(tx *store.Tx) error { return tx.PutCoachModel(t.Context(), "its key") }); err != nil {
		t.Fatal(err)
	}
	p.OK("backup", file)
	restored, held := apptest.New(t), ""
	restored.OK("restore", file)
	if err := restored.Store().CoachModel(t.Context(), &held); err != nil || held != "its key" {
		t.Errorf("got %q, %v", held, err)
	}
}

func TestALostKeyIsNamedAndLosesNothing(t *testing.T) {
	l := linkFakes(apptest.New(t), "intervals")
	l.addRun(1, "Before")
	l.OK("sync")
	path, backup := filepath.Join(l.Env["PACER_DATA"], store.KeyFileName), filepath.Join(t.TempDir(), "backup.zip")
	l.OK("backup", backup)
	if err := os.Rename(path, path+".away"); err != nil {
		t.Fatal(err)
	}
	l.addRun(0, "After")
	l.fails("cannot be decrypted", "sync")
	l.fails("cannot be decrypted", "doctor")
	l.fails("left alone", "backup", backup)
	l.fails("left alone", "export", "all", "--out", backup)
	l.Call("list_activities", `{}`).Want("total", "1")
	l.Call("save_workouts", saveTuesday, 5).Mentions("workouts.0.delivery", "cannot be decrypted")

	if err := os.Rename(path+".away", path); err != nil {
		t.Fatal(err)
	}
	l.OK("sync")
	l.Call("list_activities", `{}`).Want("total", "2")
	l.Call("save_workouts", saveTuesday, 5).Want("workouts.0.delivery.state", "sent")
}
