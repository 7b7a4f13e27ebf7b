package app_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

func zipped(t *testing.T, files map[string][]byte) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		member, err := archive.Create(name)
		if err == nil {
			_, err = member.Write(files[name])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func gzipped(t *testing.T, content []byte) []byte {
	t.Helper()
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	if _, err := writer.Write(content); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func runOn(t *testing.T, day int) []byte {
	t.Helper()
	outing := tenK
	outing.Start = fmt.Sprintf("2026-06-%02dT07:00:00+02:00", day)
	return outing.FIT(t)
}

// importFailing imports paths of which some must fail.
func importFailing(t *testing.T, p *apptest.Pacer, paths ...string) apptest.JSON {
	t.Helper()
	result := p.Run(append([]string{"import", "--json"}, paths...)...)
	if result.Code != 1 {
		t.Fatalf("exit %d, want 1\n%s%s", result.Code, result.Stdout, result.Stderr)
	}
	return apptest.Parse(t, result.Stdout)
}

func TestImportFindsFormatsFromContentInNestedArchives(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		inner := zipped(t, map[string][]byte{"deep.zip": zipped(t, map[string][]byte{"c.fit.gz": gzipped(t, runOn(t, 3))}), "no-extension": runOn(t, 2)})
		outer := p.File("export.zip", zipped(t, map[string][]byte{
			"../../a\x00\xff.gpx": runOn(t, 1), "part1.zip": inner, "photo.jpg": {0xff, 0xd8, 0xff, 0, 0}, "__MACOSX/._a.fit": {0, 5},
			"wellness.csv": []byte("date,sleep_s,hrv_ms\n2026-06-01,27000,61\n2026-06-02,25200,58\n"),
		}))
		p.Import(filepath.Dir(outer)).Want("added", "3", "days", "2", "failed", "[]").Mentions("skipped.0.file", "export.zip/photo.jpg")
		before := storetest.Dump(t, p.Config(), 1)
		p.Import(outer).Want("added", "0", "merged", "0", "unchanged", "3", "days", "0")
		storetest.SameRows(t, storetest.Dump(t, p.Config(), 1), before)

		original, err := p.Store().Original(t.Context(), fmt.Sprintf("%x", sha256.Sum256(runOn(t, 3))))
		if err != nil || !bytes.Equal(original, runOn(t, 3)) {
			t.Errorf("the original was not kept: %v", err)
		}
	})
}

func TestUnreadableFilesAreNamedAndTheOthersKept(t *testing.T) {
	p := apptest.New(t)
	archive := zipped(t, map[string][]byte{"a.fit": runOn(t, 2)})
	reasons := map[string]string{
		p.File("empty.fit", nil):                         "empty",
		p.File("notes.txt", []byte("Dear diary")):        "Not a FIT, TCX or GPX file",
		p.File("cut.zip", archive[:len(archive)/2]):      "damaged or cut short",
		p.File("header.fit", runOn(t, 3)[:16]):           "",
		p.File("bad.gz", []byte{0x1f, 0x8b, 1, 2, 3, 4}): "cannot be read",
		filepath.Join(t.TempDir(), "absent.fit"):         "no such file",
	}
	report := importFailing(t, p, append(slices.Collect(maps.Keys(reasons)), p.File("good.fit", runOn(t, 1)))...).Want("added", "2")
	for path, reason := range reasons {
		report.Find("failed", "file", path).Want("file", path).Mentions("reason", reason)
	}
	// The first half of the run in the cut archive is recovered, and flagged.
	p.Call("list_activities", `{}`).Want("total", "2", "activities.0.flags.0", "damaged_file", "activities.1.distance_m", "10000")
}

func TestACutGzipGivesWhatItHoldsAndIsFlagged(t *testing.T) {
	p := apptest.New(t)
	packed := gzipped(t, runOn(t, 1))
	p.Import(p.File("cut.fit.gz", packed[:len(packed)*3/4])).Want("added", "1").Mentions("warnings.0.reason", "damaged")
	p.Call("get_activity", `{}`).Mentions("flags", "damaged_file").Near("distance_m", 7000, 1500)

	// The whole file, found later, takes its place.
	p.Import(p.File("whole.fit", runOn(t, 1))).Want("added", "0", "merged", "1")
	p.Call("get_activity", `{}`).Want("distance_m", "10000", "flags", "[]")
}

func TestArchiveLimits(t *testing.T) {
	t.Parallel()
	// A gzip may be many members in a row, which makes a large one cheaply.
	megabyte := gzipped(t, make([]byte, 1<<20))
	filling := bytes.Repeat(megabyte, domain.MaxFileBytes>>20+1)
	fitBomb := append(gzipped(t, runOn(t, 1)), filling...)
	many := map[string][]byte{}
	for i := range 2000 {
		many[fmt.Sprintf("%d.gz", i)] = filling[:len(megabyte)*100]
	}
	tooDeep := runOn(t, 1)
	for range 4 {
		tooDeep = zipped(t, map[string][]byte{"inner.zip": tooDeep})
	}
	for name, c := range map[string]struct {
		content []byte
		limit   string
	}{
		"zeros.gz":     {filling, "256 MiB"},
		"bomb.fit.gz":  {fitBomb, "256 MiB"},
		"declared.zip": {declaring(t, domain.MaxFileBytes+1, runOn(t, 1)), "256 MiB"},
		"many.zip":     {zipped(t, map[string][]byte{"inner.zip": zipped(t, many)}), "100 times its own size"},
		"deep.zip":     {tooDeep, "3 levels"},
	} {
		p := apptest.New(t)
		importFailing(t, p, p.File(name, c.content)).Want("added", "0").Mentions("failed", c.limit)
		if rows := storetest.Dump(t, p.Config(), 1); len(rows) != 1 {
			t.Errorf("%s left %d rows", name, len(rows)-1)
		}
	}
}

// declaring returns a zip whose one member claims a size.
func declaring(t *testing.T, size uint64, content []byte) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	member, err := archive.CreateRaw(&zip.FileHeader{Name: "a.fit", UncompressedSize64: size, CompressedSize64: uint64(len(content))})
	if err == nil {
		_, err = io.Copy(member, bytes.NewReader(content))
	}
	if err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestAFolderThatLinksToItselfIsReadOnce(t *testing.T) {
	p := apptest.New(t)
	folder := filepath.Dir(p.File("a.fit", runOn(t, 1)))
	if err := os.Symlink(folder, filepath.Join(folder, "loop")); err != nil {
		t.Fatal(err)
	}
	p.Import(folder).Want("added", "1", "unchanged", "0")
}

func TestABadRowIsNamedAndTheOthersKept(t *testing.T) {
	p := apptest.New(t)
	importFailing(t, p, p.File("w.csv", []byte("date,hrv_ms\n2026-06-10,61\n2026-06-11,lots\n2026-06-12,58\n"))).
		Want("days", "2").Mentions("failed.0.reason", "Line 3")
	p.Call("get_wellness", `{}`).Want("days.0.hrv_ms", "61", "days.1.hrv_ms", "58", "days.1.weekday", "Fri")
}

func TestPitfallB2DaysAreTheAthletesOnAnyServer(t *testing.T) {
	for _, machine := range []string{"UTC", "America/Los_Angeles", "Pacific/Kiritimati"} {
		for name, outing := range map[string]apptest.Outing{
			"the file's offset": {Start: "2026-03-09T06:30:00+08:00"},
			"the position":      {Start: "2026-03-08T22:30:00Z", From: singapore},
			"an offset of zero": {Start: "2026-03-08T22:30:00Z", From: singapore, Edit: func(r *domain.Recording) { r.Summary.UTCOffsetS = domain.Some(0) }},
		} {
			t.Run(strings.ReplaceAll(machine, "/", " ")+" "+name, func(t *testing.T) {
				p := apptest.New(t).With("TZ", machine)
				outing.DistanceM, outing.TimeS = 2000, 600
				p.Record(outing)
				p.Call("get_activity", `{}`).Want("start", "2026-03-09T06:30:00+08:00", "date", "2026-03-09", "weekday", "Mon")
				p.Call("get_today", `{"date":"2026-03-10"}`).Want("week.start", "2026-03-09", "week.runs", "1")
			})
		}
	}
}

func TestWithoutOffsetOrPositionTheDayFollowsTheAthletesZone(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		p = p.With("TZ", "Asia/Tokyo")
		p.Record(
			apptest.Outing{Start: "2026-03-08T22:30:00Z", SubSport: domain.Treadmill, DistanceM: 2000, TimeS: 600},
			// A virtual ride's coordinates are invented.
			apptest.Outing{Start: "2026-03-01T22:30:00Z", Sport: domain.Ride, SubSport: domain.Virtual, DistanceM: 5000, TimeS: 600, From: paris},
		)
		p.Call("list_activities", `{}`).Want("activities.0.date", "2026-03-08").Mentions("activities.0.flags", "time_zone_assumed")
		p.Call("update_athlete", `{"time_zone":"Asia/Singapore"}`)
		p.Call("list_activities", `{}`).Want("activities.0.date", "2026-03-09", "activities.0.flags", "[]", "activities.1.start", "2026-03-02T06:30:00+08:00")
	})
}

func TestWhatIsDatedInTheFutureIsKeptAndFlagged(t *testing.T) {
	p := apptest.New(t)
	run := apptest.Outing{Start: "2046-01-26T07:00:00Z", DistanceM: 900, TimeS: 300, HR: 150}
	report := p.Import(p.File("clock.fit", run.FIT(t)), p.File("days.csv", []byte("date,steps\n2026-06-13,1000\n2026-12-06,2000\n2062-06-01,3000\n")),
		p.File("log.csv", []byte("date,km,time\n2026-06-11,10,50:00\n2026-06-13,10,50:00\n")))
	if warnings := fmt.Sprint(report.List("warnings")); len(report.List("warnings")) != 2 || !strings.Contains(warnings, "(2046-01-26)") || !strings.Contains(warnings, "(2026-12-06 to 2062-06-01)") {
		t.Error(warnings)
	}
	list := p.Call("list_activities", `{}`)
	if strings.Count(list.String(), "dated_in_future") != 1 || !strings.Contains(p.Call("get_activity", `{"id":%q,"include":["quality"]}`, list.Text("activities.0.id")).String(), "in the future") {
		t.Error(list)
	}
	if today := p.Call("get_today", `{}`).String(); strings.Contains(today, "2046") || strings.Contains(today, "2062") {
		t.Error(today)
	}
}

func TestTildeAndWildcardsWorkWithoutAShell(t *testing.T) {
	p := apptest.New(t)
	home := filepath.Dir(p.File("a.fit", runOn(t, 3)))
	must(t, os.WriteFile(filepath.Join(home, "b.fit"), runOn(t, 4), 0o600))
	must(t, os.WriteFile(filepath.Join(home, "[a].fit"), runOn(t, 5), 0o600))
	p = p.With("HOME", home).With("PACER_DATA", "~/running")
	p.Import("~/[a].fit").Want("added", "1")
	p.Import("~/?.fit").Want("added", "2")
	p.With("PACER_DATA", filepath.Join(home, "running")).Call("list_activities", `{}`).Want("total", "3")
	p.OK("export", "all", "--out=~/all.zip")
	_, err := os.Stat(filepath.Join(home, "all.zip"))
	must(t, err)
}
