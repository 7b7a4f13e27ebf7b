package race_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"strconv"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/testkit"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/race"
)

// published reads a table of numbers; an empty or wordy cell is 0.
func published(t *testing.T, name string) [][]float64 {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(testkit.ReadShared(t, "science", name))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	table := make([][]float64, len(rows)-1)
	for i, row := range rows[1:] {
		for _, cell := range row {
			number, _ := strconv.ParseFloat(cell, 64)
			table[i] = append(table[i], number)
		}
	}
	return table
}

func TestRaceTimesMatchDanielsTable(t *testing.T) {
	for _, row := range published(t, "vdot_race_times.csv") {
		for i, metres := range []float64{1500, domain.MetresPerMile, 3000, 5000, 10000, 15000, domain.HalfMarathonM, domain.MarathonM} {
			near(t, "race time", race.VDOT(row[0]).RaceTime(metres), row[i+1], 0.0035*row[i+1])
		}
	}
	for _, row := range published(t, "vdot_time_off.csv") {
		near(t, "time off", race.KeptAfter(int(row[0])), row[1], 0.0011)
	}
}

func TestMarathonsOf422RealRunners(t *testing.T) {
	rows := published(t, "marathon_prediction.csv")
	var errorMin, biasMin, covered, coveredBlind, riegelMin float64
	for _, row := range rows {
		fitness, actual, share := race.Fitness{Result: race.Result{DistanceM: 10000, TimeS: row[5]}}, row[6], 1/float64(len(rows))
		if row[5] == 0 {
			fitness.Result = race.Result{DistanceM: 5000, TimeS: row[4]}
		}
		// The file has the peak week; a typical one is taken as three quarters of it.
		got := race.Predict(fitness, domain.MarathonM, domain.Some(0.75*row[3]*domain.MetresPerMile), race.Conditions{})
		errorMin, biasMin = errorMin+share*math.Abs(got.TimeS-actual)/60, biasMin+share*(got.TimeS-actual)/60
		riegelMin += share * math.Abs(fitness.Riegel(domain.MarathonM, 1.06)-actual) / 60
		if got.Holds(actual) {
			covered += share
		}
		if race.Predict(fitness, domain.MarathonM, domain.Opt{}, race.Conditions{}).Holds(actual) {
			coveredBlind += share
		}
	}
	t.Logf("mean error %.1f min, bias %.1f min, range covers %.0f%% (%.0f%% without volume)", errorMin, biasMin, 100*covered, 100*coveredBlind)
	near(t, "Riegel's error", riegelMin, 19.9, 0.05)
	near(t, "mean error", errorMin, 0, 15)
	near(t, "bias", biasMin, 0, 5)
	near(t, "coverage", covered, 0.8, 0.1)
	near(t, "coverage without volume", coveredBlind, 0.8, 0.1)
}

func TestPitfallD8FormulasAgreeWithOutsideFigures(t *testing.T) {
	tenK := race.Result{DistanceM: 10000, TimeS: 2400}
	near(t, "Riegel", tenK.Riegel(domain.MarathonM, 1.06), 3*3600+4*60, 1)
	near(t, "Cameron", tenK.Cameron(domain.MarathonM), 3*3600+7*60, 30)
	near(t, "Cameron from 5K", race.Result{DistanceM: 5000, TimeS: 1200}.Cameron(domain.MarathonM), 3*3600+15*60+11, 1)

	for _, result := range []race.Result{tenK, {DistanceM: 5000, TimeS: 2100}, {DistanceM: 30000, TimeS: 9000}, {DistanceM: domain.MarathonM, TimeS: 14400}} {
		for _, weeklyM := range []domain.Opt{{}, domain.Some(10_000), domain.Some(160_000)} {
			fitness, lastPace := race.Fitness{Result: result}, 0.0
			near(t, "the result itself", race.Predict(fitness, result.DistanceM, weeklyM, race.Conditions{}).TimeS, result.TimeS, 1)
			for metres := 1000.0; metres <= 100_000; metres += 500 {
				got := race.Predict(fitness, metres, weeklyM, race.Conditions{})
				if got.TimeS/metres < lastPace || got.Low >= got.TimeS || got.High <= got.TimeS {
					t.Fatalf("%v at %v a week gives %+v for %v m", result, weeklyM, got, metres)
				}
				lastPace = got.TimeS / metres
			}
		}
	}
}

func TestHeatAndAltitude(t *testing.T) {
	// Psychrometric tables give 21.4 °C; with 30 °C that sums to 156.5 °F, or 5.5% in Hadley's table.
	near(t, "dew point", race.DewPointC(30, 60), 21.4, 0.1)
	near(t, "heat", race.Conditions{TemperatureC: domain.Some(30), HumidityPct: domain.Some(60)}.HeatPct().Middle(), 5.5, 0.05)
	kept := race.Conditions{AltitudeM: domain.Some(2300), HomeAltitudeM: 1300}.Kept()
	near(t, "unacclimatised", kept.Low, 0.937, 1e-9)
	near(t, "acclimatised", kept.High, 0.9685, 1e-9)
}

func TestFieldTests(t *testing.T) {
	speed, err := race.CSS(360, 170)
	near(t, "CSS per 100 m", 100/speed, 95, 1e-9)
	if _, tooEven := race.CSS(340, 170); err != nil || tooEven == nil {
		t.Errorf("errors: %v, %v", err, tooEven)
	}
	laps := []domain.Lap{{TimerS: domain.Some(362), DistanceM: domain.Some(1000)}, {TimerS: domain.Some(360), DistanceM: domain.Some(1500)}}
	vma, _ := race.SixMinuteTest(laps, &metric.Facts{})
	near(t, "VMA in km/h", vma.Or(0)*3.6, 15, 1e-9)
}
