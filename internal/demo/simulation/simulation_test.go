package simulation

import (
	"bytes"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/fit"
	"github.com/pacer-coach/pacer/internal/format/table"
)

var noon = time.Date(2026, 10, 14, 12, 0, 0, 0, time.UTC)

func simulated(t *testing.T, options Options) Athlete {
	t.Helper()
	athlete, err := Simulate(options)
	if err != nil {
		t.Fatal(err)
	}
	return athlete
}

func lastOuting(athlete Athlete) Outing {
	outings := slices.Collect(athlete.Outings())
	return outings[len(outings)-1]
}

func TestTheSeedDecidesTheAthlete(t *testing.T) {
	files := func(seed uint64) []byte {
		athlete := simulated(t, Options{Seed: seed, Years: 1, Now: noon})
		file, err := fit.EncodeActivity(lastOuting(athlete).Record())
		if err != nil {
			t.Fatal(err)
		}
		return append(file, athlete.WellnessCSV()...)
	}
	if first := files(1); !bytes.Equal(first, files(1)) || bytes.Equal(first, files(2)) {
		t.Error("the same seed must give the same files, and another seed others")
	}
}

func TestAYearHoldsEveryKindOfTraining(t *testing.T) {
	athlete := simulated(t, Options{Seed: 1, Years: 1, Now: noon})
	counts := map[string]int{}
	for _, day := range athlete.Days {
		if day.Ill {
			counts["ill"]++
		}
		for _, outing := range day.Outings {
			counts[string(outing.Sport)]++
			counts[string(outing.Kind)]++
			if outing.Sport == domain.Run && day.Weather.TemperatureAt(outing.Start) > 28 {
				counts["hot"]++
			}
			if day.Ill {
				t.Errorf("trained while ill on %s", day.Date)
			}
		}
	}
	for what, least := range map[string]int{
		"run": 170, "ride": 15, "swim": 15, "strength": 30, "long": 20, "tempo": 10, "intervals": 25, "race": 5, "ill": 5, "hot": 2,
	} {
		if counts[what] < least {
			t.Errorf("%d of %s, want at least %d", counts[what], what, least)
		}
	}
	if first, last := slices.Collect(athlete.Outings())[0], lastOuting(athlete); last.state.vdot < first.state.vdot+2 {
		t.Errorf("VDOT went from %.1f to %.1f", first.state.vdot, last.state.vdot)
	}
}

func TestNothingLiesInTheFuture(t *testing.T) {
	for hour := 0; hour < 7*24; hour += 5 {
		now := noon.Add(time.Duration(hour) * time.Hour)
		athlete := simulated(t, Options{Seed: uint64(hour), Years: 1, Now: now})
		last := lastOuting(athlete)
		end := last.Start.Add(time.Duration(last.Record().Summary.ElapsedS.Or(0)) * time.Second)
		if end.After(now) || now.Sub(end) > 26*time.Hour || last.Name != hillLoop.name {
			t.Errorf("at %v the last outing is %q and ends at %v", now, last.Name, end)
		}
		if today := athlete.Days[len(athlete.Days)-1]; today.Date != domain.DateOf(now.In(last.Start.Location())) || today.Wellness[domain.DailySteps] != 0 {
			t.Errorf("at %v the last day is %+v", now, today)
		}
	}
}

func TestHeartRateRespondsToEachCause(t *testing.T) {
	usual := easyRun(parkLoop)
	usual.Start, usual.state, usual.weather = noon, state{vdot: 45}, Weather{LowC: 5, HighC: 12, DewPointC: 3}
	for cause, change := range map[string]func(*Outing){
		"pace":  func(o *Outing) { o.steps = []step{{effort: 0.85}} },
		"hills": func(o *Outing) { o.route = hillLoop },
		"heat":  func(o *Outing) { o.weather = Weather{LowC: 22, HighC: 34, DewPointC: 19} },
		"fatigue": func(o *Outing) {
			o.state.strainBPM = (&body{fitness: 40, fatigue: 70}).state().strainBPM
		},
		"sleep": func(o *Outing) { o.state.strainBPM = (&body{sleepDebtH: 2}).state().strainBPM },
	} {
		changed := usual
		change(&changed)
		if rise := changed.Record().Summary.AvgHR.Or(0) - usual.Record().Summary.AvgHR.Or(0); rise < 2 || rise > 15 {
			t.Errorf("%s raises the heart rate by %.1f", cause, rise)
		}
	}
}

func TestEveryKindOfOutingIsAnOrdinaryFile(t *testing.T) {
	seen := map[string]bool{}
	for outing := range simulated(t, Options{Seed: 3, Years: 1, Now: noon}).Outings() {
		if seen[outing.Name] {
			continue
		}
		seen[outing.Name] = true
		recorded := outing.Record()
		file, err := fit.EncodeActivity(recorded)
		if err != nil {
			t.Fatal(err)
		}
		contents, err := fit.Decode(file)
		if err != nil {
			t.Fatal(err)
		}
		got := contents.Recordings[0]
		s := got.Summary
		if s.Sport != outing.Sport || len(s.Flags) > 0 || got.Streams.Len() != int(s.TimerS.Or(0))+1 || !reflect.DeepEqual(got.Detail.Sets, recorded.Detail.Sets) {
			t.Errorf("%s: %+v", outing.Name, s)
		}
		if pace := s.TimerS.Or(0) / s.DistanceM.Or(1) * 1000; s.Sport == domain.Run && (pace < 255 || pace > 420 || s.AvgHR.Or(0) < 125) {
			t.Errorf("%s: %.0f s/km at %v bpm", outing.Name, pace, s.AvgHR.Or(0))
		}
	}
}

func TestWellnessIsPlausibleForTheLongestHistory(t *testing.T) {
	got, err := table.Decode(simulated(t, Options{Seed: 4, Years: MaxYears, Now: noon}).WellnessCSV(), table.Options{})
	if err != nil || len(got.Problems)+len(got.Ignored) > 0 || len(got.Values) < 8*MaxYears*daysPerYear {
		t.Errorf("%d values, problems %v, error %v", len(got.Values), got.Problems, err)
	}
}

func TestRunsFollowTheWays(t *testing.T) {
	columns := lastOuting(simulated(t, Options{Years: 1, Now: noon})).Record().Streams.Columns
	ways := Ways()
	for i := 0; i < len(columns[domain.Latitude]); i += 100 {
		at := domain.Position{Lat: columns[domain.Latitude][i], Lon: columns[domain.Longitude][i]}
		near := func(point domain.Position) bool { return at.MetresTo(point) < 45 }
		if !slices.ContainsFunc(ways, func(way Way) bool { return slices.ContainsFunc(way.Points, near) }) {
			t.Errorf("sample %d is off every way", i)
		}
	}
}

func TestYearsOutOfRangeAreRefused(t *testing.T) {
	for _, years := range []int{0, MaxYears + 1} {
		if _, err := Simulate(Options{Years: years, Now: noon}); domain.CodeOf(err) != domain.Invalid {
			t.Errorf("%d years: %v", years, err)
		}
	}
}
