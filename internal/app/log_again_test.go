package app_test

import (
	"slices"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
)

func TestALogImportedAgainReplacesWhatItGave(t *testing.T) {
	p := apptest.New(t)
	wantDates := func(want ...string) {
		t.Helper()
		var got []string
		for _, activity := range oldestFirst(p).List("activities") {
			got = append(got, activity.Text("date"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("dates = %v, want %v", got, want)
		}
	}
	log := p.File("log.csv", []byte("Date,Km,Time\n03/04/2024,10,50:00\n05/06/2024,8,40:00\n"))
	for range 2 {
		p.Import(log, "--date-order", "mdy")
		wantDates("2024-03-04", "2024-05-06")
		p.Import(log, "--date-order", "dmy")
		wantDates("2024-04-03", "2024-06-05")
	}

	// Another file's runs on the swapped dates are real.
	p.Import(p.File("other.csv", []byte("Date,Km,Time\n04/03/2024,10,50:00\n06/05/2024,8,40:00\n")), "--date-order", "dmy")
	p.Import(log, "--date-order", "dmy")
	wantDates("2024-03-04", "2024-04-03", "2024-05-06", "2024-06-05")

	p.Import(p.File("log.csv", []byte("Date,Km,Time\n2024-01-03,5,\n")))
	p.Import(p.File("log.csv", []byte("Date,Km,Time\n2024-01-03,6,\n"))).Want("added", "0", "merged", "1")
	oldestFirst(p).Want("activities.0.distance_m", "6000", "activities.1.date", "2024-03-04")
}

func TestDailyValuesFollowACorrectedDateOrder(t *testing.T) {
	p := apptest.New(t)
	days := p.File("days.csv", []byte("Date,RHR\n03/04/2024,48\n"))
	p.Import(days, "--date-order", "mdy")
	p.Import(days, "--date-order", "dmy")
	got, err := p.Store().DailyValues(t.Context(), 0, 0)
	if err != nil || len(got) != 1 || got[0].Date.String() != "2024-04-03" {
		t.Errorf("%v, %v", got, err)
	}
}
