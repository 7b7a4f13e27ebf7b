//go:build goldencheetah

package metric_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/testkit"
	"github.com/pacer-coach/pacer/internal/training/clean"
	"github.com/pacer-coach/pacer/internal/training/metric"
	tt "github.com/pacer-coach/pacer/internal/training/trainingtest"
)

var cheetahFiles = []string{
	"run-half-marathon-garmin-fenix3.fit", "run-garmin-fenix2-dynamics.fit", "run-garmin-fenix3hr.fit", "run-garmin-fr110-smart-recording.fit",
	"run-garmin-fr955-stryd-hrv.fit", "run-garmin-fr965-2026-intervals-power-dynamics.fit", "run-garmin-fenix5x-workout-1km-reps-stryd.fit",
	"run-garmin-vivoactivehr-smart-recording.fit", "run-garmin-fr920xt-many-pauses.fit", "run-track-garmin-fenix6.fit", "run-trail-suunto9-baro.fit",
	"ride-garmin-edge810-power-pedals.fit", "ride-wahoo-elemnt-57-stops.fit", "ride-indoor-zwift.fit", "ride-indoor-garmin-fenix6.fit",
	"ride-indoor-garmin-edge530-workout-steps.fit", "ride-hammerhead-karoo2.fit", "ride-zwift-2026.fit", "ride-mywhoosh-2026.fit",
}

var cheetahEfforts = map[float64]string{1000: "best_1000m", 3000: "best_3000m", 5000: "best_5000m", 10000: "best_10km", domain.HalfMarathonM: "best_half_marathon"}

// cheetahMetrics holds each value as a string, or as a list that starts with it.
type cheetahMetrics map[string]json.RawMessage

func (m cheetahMetrics) at(name string) domain.Opt {
	text, _, _ := strings.Cut(string(m[name]), ",")
	value, err := strconv.ParseFloat(strings.Trim(text, `[" `), 64)
	if err != nil {
		return domain.Opt{}
	}
	return domain.Some(value)
}

func cheetahName(i int) string { return fmt.Sprintf("2020_01_%02d_10_00_00.fit", i+1) }

// runCheetah returns GoldenCheetah's metrics by file. It runs without a network,
// and has to be stopped since it never exits.
func runCheetah(t *testing.T) map[string]cheetahMetrics {
	home := t.TempDir()
	library := filepath.Join(home, ".goldencheetah")
	files := map[string][]byte{
		"config/athlete-general.ini": []byte("[General]\nversionused=3990\nsafeexit=true\n[upgradesuccess]\nfolder=true\n[opendata]\nallowed=N\n"),
		"config/hr.zones":            []byte("2000/01/01: LT=165, RestHr=50, MaxHr=190\n"),
		"config/power.zones":         []byte("2000/01/01: CP=250\n"),
	}
	for i, name := range cheetahFiles {
		files["activities/"+cheetahName(i)] = testkit.ReadShared(t, "activities", name)
	}
	for folder := range strings.FieldsSeq("activities config cache imports records downloads logs temp planned calendar workouts quarantine media tempActivities") {
		if err := os.MkdirAll(filepath.Join(library, "a", folder), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(library, "a", name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), "unshare", "-n", "xvfb-run", "-a", "timeout", "90", "GoldenCheetah", "--debug", library, "a")
	command.Env = append(os.Environ(), "HOME="+home)
	output, runErr := command.CombinedOutput()
	stored, err := os.ReadFile(filepath.Join(library, "a", "cache", "rideDB.json"))
	if err != nil {
		t.Fatalf("GoldenCheetah left no metrics (%v). It needs the packages goldencheetah, xvfb and xauth, and the right to unshare.\n%s", runErr, output)
	}
	var db struct {
		Rides []struct {
			Filename string
			Metrics  cheetahMetrics
		}
	}
	if err := json.Unmarshal(bytes.TrimPrefix(stored, []byte("\ufeff")), &db); err != nil {
		t.Fatal(err)
	}
	byFile := map[string]cheetahMetrics{}
	for _, ride := range db.Rides {
		byFile[ride.Filename] = ride.Metrics
	}
	return byFile
}

// wholeDecoupling is decoupling as GoldenCheetah defines it: halves of all the
// raw samples, paused or not, with gaps of up to 25 s filled in; a run's plain
// speed or a ride's power, a dropout counting as none.
func wholeDecoupling(s *domain.Streams, sport domain.Sport) domain.Opt {
	hr, output := s.Columns[domain.HeartRate], s.Columns[domain.Speed]
	if sport == domain.Ride {
		output = s.Columns[domain.Power]
	}
	if hr == nil || output == nil {
		return domain.Opt{}
	}
	var samples []int
	for i := 1; i < s.Len(); i++ {
		seconds := int(s.TimeS[i] - s.TimeS[i-1])
		if seconds > 25 {
			seconds = 1
		}
		samples = append(samples, slices.Repeat([]int{i}, max(seconds, 0))...)
	}
	var work, beats [2]float64
	for k, i := range samples {
		if half := 2 * k / len(samples); hr[i] > 0 {
			work[half], beats[half] = work[half]+some(output[i]).Or(0), beats[half]+hr[i]
		}
	}
	return domain.Some(100 * (1 - (work[1]/beats[1])/(work[0]/beats[0])))
}

func TestBesideGoldenCheetah(t *testing.T) {
	theirs := runCheetah(t)
	heart := metric.Heart{RestingHR: 50, MaxHR: 190, Sex: domain.Male}
	compared := map[string]int{}
	for i, name := range cheetahFiles {
		gc, rec := theirs[cheetahName(i)], tt.Real(t, name)[0]
		o := observe(&rec)
		a := &o.Activity
		track := clean.Prepare(a, &rec.Streams)
		// beside logs both figures; same says that the definitions are too, so that they must agree.
		beside := func(what string, ours, other domain.Opt, same bool) {
			if !ours.Known() || !other.Known() {
				return
			}
			gap := 100 * (ours.Or(0)/other.Or(0) - 1)
			if strings.HasPrefix(what, "decoupling") { // already a percentage
				gap = ours.Or(0) - other.Or(0)
			}
			compared[what]++
			t.Logf("%-24s %9.2f %9.2f %+6.2f  %s", what, ours.Or(0), other.Or(0), gap, name)
			if same && math.Abs(gap) > 2 {
				t.Errorf("%s of %s differs by %.1f", what, name, gap)
			}
		}
		scores := metric.Score(a, &o.Facts, domain.InForce{domain.RestingHR: {Value: 50}, domain.MaxHR: {Value: 190}}, domain.Male)
		beside("TRIMP", scores.TRIMP, gc.at("trimp_points"), false)
		// Theirs is the formula at the mean heart rate, over the time that they count as moving.
		beside("mean heart rate", track.Mean(track.HR), gc.at("average_hr"), true)
		beside("TRIMP, their way", some(heart.TRIMP(gc.at("average_hr").Or(0), gc.at("time_riding").Or(0))), gc.at("trimp_points"), true)
		beside("normalized power", o.Facts.NormalizedPowerW, gc.at("coggan_np"), true)
		for _, effort := range o.Facts.BestEfforts {
			beside("best effort", some(effort.TimeS), gc.at(cheetahEfforts[effort.DistanceM]).Times(60), true)
		}
		beside("best 20 min of power", o.Facts.PowerCurve.At(1200), gc.at("20m_critical_power"), true)
		beside("decoupling", o.Facts.DecouplingPct, gc.at("aerobic_decoupling"), false)
		beside("decoupling, their way", wholeDecoupling(&rec.Streams, a.Sport), gc.at("aerobic_decoupling"), true)
	}
	t.Log(compared)
}
