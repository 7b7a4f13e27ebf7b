package app_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

// killable is a command that must survive being killed.
type killable struct {
	// fresh returns a new installation, ready for the command.
	fresh func() *apptest.Pacer
	args  []string
	// except names tables that may differ between two runs.
	except []string
	// outside, if set, returns what the command left beyond the latest fresh installation.
	outside func() []string
}

// survivesKills runs the command unbroken, then on fresh installations kills
// it once or twice at seeded random moments within that time, lets it finish,
// and expects the same store. PACER_TEST_KILLS sets the number of kills.
func (k killable) survivesKills(t *testing.T) {
	t.Helper()
	finish := func(p *apptest.Pacer) (rows []string, took time.Duration) {
		command := p.Command(k.args...)
		began := time.Now()
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", k.args, err, output)
		}
		took, rows = time.Since(began), storetest.Dump(t, p.Config(), 1, k.except...)
		if k.outside != nil {
			rows = slices.Sorted(slices.Values(append(rows, k.outside()...)))
		}
		return rows, took
	}
	want, took := finish(k.fresh())
	random, killed := rand.New(rand.NewPCG(1, 2)), 0
	for round := 0; killed < testSize("PACER_TEST_KILLS", 3); round++ {
		p := k.fresh()
		for attempt := range 1 + round%2 {
			command := p.Command(k.args...)
			must(t, command.Start())
			timer := time.AfterFunc(time.Duration(random.Float64()*float64(took)), func() { _ = command.Process.Kill() })
			err := command.Wait()
			switch timer.Stop(); {
			case !command.ProcessState.Exited():
				killed++
			case err != nil:
				t.Fatalf("%v failed by itself: %v", k.args, err)
			case attempt == 0:
				took = took * 9 / 10 // it ended first, so aim earlier
			}
		}
		got, _ := finish(p)
		storetest.SameRows(t, got, want)
		if len(got) != len(want) {
			t.Errorf("%d rows, want %d", len(got), len(want))
		}
	}
	t.Logf("%d kills within %v", killed, took)
}

// testSize is the short form's size, unless a variable asks for another.
func testSize(variable string, short int) int {
	if asked, err := strconv.Atoi(os.Getenv(variable)); err == nil {
		return asked
	}
	return short
}

func onEachDatabase(t *testing.T, test func(t *testing.T, fresh func() *apptest.Pacer)) {
	t.Run("sqlite", func(t *testing.T) { test(t, func() *apptest.Pacer { return apptest.New(t) }) })
	t.Run("postgres", func(t *testing.T) { test(t, func() *apptest.Pacer { return apptest.On(t, storetest.Postgres(t)) }) })
}

func TestSyncSurvivesRandomKills(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, fresh func() *apptest.Pacer) {
		killable{args: []string{"sync", "--since", "2026-05-25", "--intraday-days", "1"}, except: []string{"connections", "sign_ins", "kept_replies"}, fresh: func() *apptest.Pacer {
			l := linkFakes(fresh(), "garmin", "intervals")
			for daysAgo := 1; daysAgo < 18; daysAgo += 3 {
				l.addRun(daysAgo, "Easy")
			}
			return l.Pacer
		}}.survivesKills(t)
	})
}

func TestDeliverySurvivesRandomKills(t *testing.T) {
	for _, source := range []domain.Source{domain.SourceGarmin, domain.SourceIntervals} {
		t.Run(string(source), func(t *testing.T) {
			var d *destination
			// The service's ids differ when a request was repeated, so its calendar stands for the deliveries.
			killable{args: []string{"call", "save_workouts", block(12)}, except: []string{"connections", "deliveries", "journal"}, fresh: func() *apptest.Pacer {
				p := apptest.New(t)
				d = connectDestination(p, source)
				return p
			}, outside: func() []string {
				d.holds(t, blockDays(12)...)
				return d.Days()
			}}.survivesKills(t)
		})
	}
}

func TestMigrationSurvivesRandomKills(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) {
		killable{args: []string{"notes"}, fresh: func() *apptest.Pacer {
			p, _ := unpackSample(t, formatSamples(t)[0])
			return p
		}}.survivesKills(t)
	})
	t.Run("postgres", func(t *testing.T) {
		killable{args: []string{"notes"}, fresh: func() *apptest.Pacer { return apptest.On(t, storetest.Postgres(t)) }}.survivesKills(t)
	})
}

func TestImportSurvivesRandomKills(t *testing.T) {
	folder := t.TempDir()
	write := func(name string, content []byte) {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for i := range 36 {
		// Every third day has a second recording of its run, to be merged.
		day, copied := i-i/3, i%3 == 2
		outing := apptest.Outing{DistanceM: 6000 + 100*float64(day), TimeS: 2000 + 30*day, HR: 135 + float64(day), From: paris}
		if outing.Start = fmt.Sprintf("2026-05-%02dT07:00:00+02:00", day+1); copied {
			outing.Start, outing.HR = fmt.Sprintf("2026-05-%02dT07:00:04+02:00", day+1), 0
		}
		write(fmt.Sprintf("%02d.fit", i), outing.FIT(t))
	}
	write("18-wellness.csv", []byte("date,resting_hr,hrv_ms\n2026-05-01,48,61\n2026-05-02,50,58\n"))

	onEachDatabase(t, func(t *testing.T, fresh func() *apptest.Pacer) {
		killable{fresh: fresh, args: []string{"import", folder}}.survivesKills(t)
	})
}
