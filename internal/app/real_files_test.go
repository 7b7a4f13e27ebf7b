package app_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/store/storetest"
	"github.com/pacer-coach/pacer/internal/testkit"
)

// realFile is an entry of expected.json, whose values come from other decoders.
type realFile struct {
	File, Kind string
	Sessions   []struct {
		Start      *time.Time
		UTCOffsetS *int     `json:"utc_offset_s"`
		DistanceM  *float64 `json:"distance_m"`
		TimerS     *float64 `json:"timer_s"`
		ElapsedS   *float64 `json:"elapsed_s"`
		AvgHR      *float64 `json:"avg_hr"`
	}
}

func realFiles(t *testing.T) []realFile {
	t.Helper()
	var files []realFile
	if err := json.Unmarshal(testkit.ReadShared(t, "activities", "expected.json"), &files); err != nil || len(files) != 73 {
		t.Fatalf("%d files, %v", len(files), err)
	}
	return files
}

// absurd gives what is stored in place of the values that expected.json's notes
// call absurd; the figures are those of the notes.
var absurd = map[string]struct {
	flag             string
	timerS, elapsedS float64
	avgHR            float64
}{
	"generic-nk-timer-and-elapsed-swapped.fit": {flag: "times_repaired", timerS: 2839.6, elapsedS: 21680},
	"ride-virtual-gzipped.fit.gz":              {flag: "times_repaired", timerS: 2760, elapsedS: 2760, avgHR: 130},
	"ride-magellan-elapsed-27-days.fit":        {flag: "times_repaired", timerS: 7373, elapsedS: math.NaN()},
}

func TestEachRealFileGivesItsRecordedValues(t *testing.T) {
	t.Parallel()
	for _, file := range realFiles(t) {
		t.Run(file.File, func(t *testing.T) {
			p := apptest.New(t)
			report := p.Import(testkit.Shared(t, "activities", file.File))
			stored := p.Call("list_activities", `{"sort":"oldest"}`).List("activities")
			if len(stored) != len(file.Sessions) || (len(stored) == 0 && report.Number("days") == 0) != (len(report.List("skipped")) == 1 != report.Has("courses")) {
				t.Fatalf("%d activities, want %d; %s", len(stored), len(file.Sessions), report)
			}
			for i, want := range file.Sessions {
				got := stored[i]
				start, err := time.Parse(time.RFC3339, got.Text("start"))
				if _, offsetS := start.Zone(); err != nil || (want.Start != nil && start.Sub(*want.Start).Abs() > time.Second) || (want.UTCOffsetS != nil && offsetS != *want.UTCOffsetS) {
					t.Errorf("start = %s, want %v at offset %v", got.Text("start"), want.Start, want.UTCOffsetS)
				}
				if !(got.Number("timer_s") <= got.Number("elapsed_s")) || got.Number("moving_s") > got.Number("timer_s") {
					t.Errorf("times are out of order: %s", got)
				}
				if file.Kind == "damaged" {
					got.Mentions("flags", "damaged_file")
				}
				if repaired, ok := absurd[file.File]; ok {
					got.Mentions("flags", repaired.flag)
					want.TimerS, want.ElapsedS = &repaired.timerS, &repaired.elapsedS
					if math.IsNaN(repaired.elapsedS) {
						want.ElapsedS = nil
						got.Near("elapsed_s", 12*3600, 12*3600)
					}
					if repaired.avgHR > 0 {
						want.AvgHR = &repaired.avgHR
					}
				}
				if file.File == "run-garmin-vivoactivehr-smart-recording.gpx" {
					// expected.json has the mean of uneven points, 134.1. By time it is
					// 130, which is what the watch wrote into the same run's FIT file.
					want.AvgHR = new(130.0)
				}
				derived := !strings.Contains(file.File, ".fit") || file.Kind == "damaged"
				near := func(field string, value *float64, tolerance float64) {
					if value != nil {
						got.Near(field, *value, tolerance)
					}
				}
				if gpsSum := strings.HasSuffix(file.File, ".gpx") || strings.Contains(file.File, "zero-totals"); gpsSum {
					near("distance_m", want.DistanceM, 0.005**want.DistanceM)
				} else {
					near("distance_m", want.DistanceM, 1)
				}
				near("timer_s", want.TimerS, 1.05)
				if want.TimerS == nil || want.ElapsedS == nil || *want.TimerS <= *want.ElapsedS {
					near("elapsed_s", want.ElapsedS, 1.05)
				}
				near("avg_hr", want.AvgHR, map[bool]float64{false: 1, true: 3}[derived])
			}
		})
	}
}

// The 64 recordings hold 85 activities. Nine duplicate pairs hold one each and
// the triathlon pair five, which leaves 71.
func TestRealFilesGiveOneStoreInAnyOrder(t *testing.T) {
	t.Parallel()
	var paths []string
	for _, file := range realFiles(t) {
		paths = append(paths, testkit.Shared(t, "activities", file.File))
	}
	first := apptest.New(t)
	first.Import(paths...).Want("added", "71", "merged", "14", "unchanged", "0", "failed", "[]")
	want := storetest.Dump(t, first.Config(), 1)

	first.Import(paths...).Want("added", "0", "merged", "0", "unchanged", "85")
	storetest.SameRows(t, storetest.Dump(t, first.Config(), 1), want)

	// Reversed, every pair arrives the other way round.
	slices.Reverse(paths)
	reversed := apptest.On(t, storetest.Postgres(t))
	reversed.Import(paths...)
	storetest.SameRows(t, storetest.Dump(t, reversed.Config(), 1), want)

	rand.New(rand.NewPCG(7, 7)).Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	shuffled := apptest.New(t)
	for batch := range slices.Chunk(paths, 25) {
		shuffled.Import(batch...)
	}
	storetest.SameRows(t, storetest.Dump(t, shuffled.Config(), 1), want)

	usage, err := first.Store().Usage(t.Context())
	if err != nil || usage.StreamBytes > 10*usage.Samples {
		t.Errorf("%d samples take %d bytes, over 10 each; %v", usage.Samples, usage.StreamBytes, err)
	}

	t.Run("the richer recording leads", func(t *testing.T) {
		first := apptest.On(t, first.Config())
		first.Call("get_activity", `{"date":"2021-07-22"}`).Near("distance_m", 28286.15, 1).Want("start", "2021-07-22T20:52:51+02:00")
		first.Call("get_activity", `{"date":"2013-03-09"}`).Near("distance_m", 10006.5, 1).Want("avg_hr", "174")
		first.Call("get_activity", `{"date":"2021-06-04"}`).Near("distance_m", 7200, 1).Want("sub_sport", "track")
	})
	t.Run("pitfall G1: every detail of every activity fits a reply", func(t *testing.T) {
		first := apptest.On(t, first.Config())
		everything := `["laps","splits","zones","intervals","dynamics","best_efforts","series","lengths","sets","quality"]`
		for _, activity := range first.Call("list_activities", `{"sort":"duration","limit":25}`).List("activities") {
			first.Call("get_activity", `{"id":%q,"include":%s}`, activity.Text("id"), everything)
		}
		// 99 laps and 166 lengths, over as many pages as it takes.
		laps, lengths := 0, 0
		for offset := 0.0; !math.IsNaN(offset); {
			page := first.Call("get_activity", `{"date":"2017-06-13","include":%s,"offset":%v}`, everything, offset)
			laps, lengths, offset = laps+len(page.List("laps")), lengths+len(page.List("lengths")), page.Number("next_offset")
		}
		if laps != 99 || lengths != 166 {
			t.Errorf("%d laps and %d lengths", laps, lengths)
		}
	})
}
