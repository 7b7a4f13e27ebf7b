package sportname_test

import (
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/format/sportname"
)

func TestNamesInManyLanguages(t *testing.T) {
	for want, names := range map[string]string{
		"run/":                "Running,Run,Lauf,Laufen,Course à pied,Carrera,Corsa,Hardlopen,Löpning,Løb,Corrida,Bieganie,Ultra Running,Easy run,Run/walk,Walk-jog,Marche/course",
		"cardio/aqua_jogging": "Aqua jogging,Aquajogging,Pool running,Deep water run",
		"run/treadmill":       "Treadmill Running,Laufbandtraining,Course à pied sur tapis roulant,Carrera en cinta,Entrenamiento en cinta,Corrida em esteira,Löpband",
		"run/trail":           "Trail Run,Trailrunning,Trail",
		"ride/":               "Ride,Radfahrt,Vélo,Vélo de course,Ciclismo,Cykling,Wegwielrennen,Radfahren",
		"ride/virtual":        "Virtual Ride,Vélo virtuel",
		"swim/pool":           "Pool Swim,Natation en piscine,Zwembad,Simbassäng",
		"hike/":               "Hike,Randonnée,Wandern,Vandring",
		"walk/":               "Walk,Marche,Gehen,Wandelen,Trail walk",
		"strength/":           "Weight Training,Krafttraining,Musculation,Krachttraining,Styrketräning",
		"other/skiing":        "Ski de randonnée,Langlaufen,Nordic Ski",
		"other/":              "Workout",
		"other/tennis":        "Tennis",
		"/":                   "Tempo,Strides,",
		"cardio/":             "Cardio,Konditionspass,Cardiovascular",
		"swim/open_water":     "Open Water Swimming",
	} {
		for name := range strings.SplitSeq(names, ",") {
			if sport, sub := sportname.Read(name); string(sport)+"/"+string(sub) != want {
				t.Errorf("%q is %s/%s, want %s", name, sport, sub, want)
			}
		}
	}
}
