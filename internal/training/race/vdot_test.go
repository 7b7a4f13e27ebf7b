package race_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"strconv"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/testkit"
	"github.com/pacer-coach/pacer/internal/training/race"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s = %.2f, want %.2f ± %g", what, got, want, tolerance)
	}
}

func TestPublishedCheckValues(t *testing.T) {
	near(t, "5K in 20:00", float64(race.FromResult(5000, 1200)), 49.81, 0.005)
	near(t, "marathon after 10K in 40:00", race.FromResult(10000, 2400).RaceTime(domain.MarathonM), 3*3600+5*60, 45)
	for score, metres := range map[race.VDOT]float64{30: 1094, 40: 1379, 50: 1652, 60: 1915} {
		near(t, "six-minute distance", score.VMA()*360, metres, 0.5)
		near(t, "score of a VMA", float64(race.FromVMA(metres/360)), float64(score), 0.02)
	}
}

func TestPacesMatchDanielsTable(t *testing.T) {
	rows, err := csv.NewReader(bytes.NewReader(testkit.ReadShared(t, "science", "vdot_training_paces.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		var book [6]float64
		for i := range book {
			if book[i], err = strconv.ParseFloat(row[i], 64); err != nil {
				t.Fatal(err)
			}
		}
		paces := race.VDOT(book[0]).Paces()
		if !paces.Easy.Holds(book[1]) {
			t.Errorf("easy at %s = %v, which leaves out %v", row[0], paces.Easy, book[1])
		}
		near(t, "marathon at "+row[0], paces.Marathon*domain.MetresPerMile/1000, book[2], 2.3)
		near(t, "threshold at "+row[0], paces.Threshold, book[3], 1.4)
		near(t, "interval at "+row[0], paces.Interval*0.4, book[4], 1.1)
		near(t, "repetition at "+row[0], paces.Repetition*0.4, book[5], 1.1)
	}
}

func TestAnchorPrefersGivenThenNewer(t *testing.T) {
	vma := domain.Threshold{Kind: domain.VMA, Value: 4.5, Origin: domain.Declared, From: 10}
	for _, c := range []struct {
		origin domain.ThresholdOrigin
		from   domain.Date
		want   domain.ThresholdKind
	}{{domain.FromEstimate, 20, domain.VMA}, {domain.Declared, 20, domain.ThresholdSpeed}, {domain.Declared, 5, domain.VMA}} {
		threshold := domain.Threshold{Kind: domain.ThresholdSpeed, Value: 4, Origin: c.origin, From: c.from}
		if _, from, _ := race.Anchor(domain.InForce{domain.VMA: vma, domain.ThresholdSpeed: threshold}); from.Kind != c.want {
			t.Errorf("beside %+v the anchor is %s, want %s", threshold, from.Kind, c.want)
		}
	}
	if _, _, ok := race.Anchor(nil); ok {
		t.Error("an anchor was made from nothing")
	}
}
