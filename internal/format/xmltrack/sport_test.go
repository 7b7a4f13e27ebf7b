package xmltrack_test

import (
	"testing"

	"github.com/pacer-coach/pacer/internal/format/xmltrack"
)

func TestSportOfType(t *testing.T) {
	for text, want := range map[string]string{
		"trail_running": "run/trail", "Löpning": "run/", "Course à pied": "run/", "Run/walk": "run/", "Wandelen": "walk/",
		"Aqua jogging": "cardio/aqua_jogging", "Tennis": "other/tennis", "Other": "/", "9": "/", "": "/",
	} {
		if sport, sub := xmltrack.SportOfType(text); string(sport)+"/"+string(sub) != want {
			t.Errorf("%q is %s/%s, want %s", text, sport, sub, want)
		}
	}
}
