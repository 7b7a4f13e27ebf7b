package table_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/table"
)

func rowsOf(ledger domain.Ledger) string {
	var rows []string
	for _, a := range ledger.Activities {
		s := a.Summary
		rows = append(rows, fmt.Sprintf("%s %s %.0f %.0f %.0f", s.Start.Format(time.DateOnly), s.Sport, s.DistanceM.Or(0), s.TimerS.Or(0), s.AvgHR.Or(0)))
	}
	return strings.Join(rows, "; ")
}

func TestALogInEveryFormGivesTheSameRun(t *testing.T) {
	const want = "2026-03-14 run 12500 3900 148"
	for _, text := range []string{
		"date,distance_km,duration,avg_hr\n2026-03-14,12.5,1:05:00,148\n",
		"My log\n\nDATUM;Strecke (km);Dauer;Puls\n14.03.2026;12,5;1:05;148\n;;;\nTotal;12,5;1:05;\n",
		"Day\tDate\tType\tKm\tTime (min)\tHR\nSat\t3/14/2026\tTempo\t12.5\t65\t148 bpm\nSun\t3/15/2026\tRest\t\t\t\n",
		"Date,Sport,Distance,Time,Avg HR\n14 Mar 2026,Course à pied,12.5 km,1h 5m,148\n",
		"Date,Miles,Time,Heart rate\n2026-03-14,7.76714,65:00:00,148\n",
		"date,distance_m,timer_s,avg_hr\n2026-03-14,\"12,500\",3900,148\n",
		"Date,Distance,Pace (min/km),Avg HR\n2026-03-14,12.5,5:12,148\n",
		"Date,Time,Distance (km),Duration,Avg HR (bpm)\n2026-03-14,6:30 PM,12.5,65,148\n",
		"Aktivitetstyp,Datum,Favorit,Namn,Distans,Kalorier,Tid,Medelpuls,Maxpuls\nLöpning,2026-03-14 07:00:00,false,A,\"12,50 km\",\"1.012\",01:05:00,148,170\n",
		"Aktiviteettityyppi,Päivämäärä,Suosikki,Otsikko,Matka,Kalorit,Aika,Keskisyke,Maksimisyke\nJuoksu,2026-03-14 07:00:00,false,A,12.5 km,900,01:05:00,148,170\n",
	} {
		ledger, err := table.Decode([]byte(text), table.Options{})
		if got := rowsOf(ledger); got != want || err != nil || len(ledger.Problems) > 0 {
			t.Errorf("%q gives %q, %v, %v", text, got, ledger.Problems, err)
		}
	}
}

func TestGarminListsSwimsAndTrackRunsInMetres(t *testing.T) {
	ledger, err := table.Decode([]byte("Activity Type,Date,Favorite,Title,Distance,Calories,Time,Avg Pace,Best Pace\n"+
		"Pool Swim,2026-03-14 07:00:00,false,A,\"1,500\",300,00:30:00,2:00,1:50\nTrack Running,2026-03-15 07:00:00,false,B,\"5,000\",300,00:20:00,4:00,3:30\n"+
		"Running,2026-03-16 07:00:00,false,C,8.05,500,00:40:00,4:58,4:00\n"), table.Options{Units: domain.Metric})
	if got, want := rowsOf(ledger), "2026-03-14 swim 1500 1800 0; 2026-03-15 run 5000 1200 0; 2026-03-16 run 8050 2400 0"; got != want || err != nil {
		t.Errorf("%s, %v", got, err)
	}
}

func TestABadRowOfALogIsNamedAndTheRestKept(t *testing.T) {
	ledger, err := table.Decode([]byte("date,km,time,weight (kg)\n2026-03-14,far,50:00,70\nsoon,10,50:00,\n2026-03-16,10,50:00,71\n2026-03-17,100,0:50:00,\n"), table.Options{})
	problems := strings.Join(ledger.Problems, " ")
	if err != nil || rowsOf(ledger) != "2026-03-16 run 10000 3000 0" || len(ledger.Values) != 2 || len(ledger.Ignored) > 0 ||
		!strings.Contains(problems, "Line 2") || !strings.Contains(problems, "Line 3") || !strings.Contains(problems, "Line 5") {
		t.Errorf("%+v, %v", ledger, err)
	}
}

func TestTheDistanceOfAWholeDayIsNoRun(t *testing.T) {
	ledger, err := table.Decode([]byte("Date,Steps,Distance\n2026-03-14,9000,6.5\n"), table.Options{Units: domain.Metric})
	if err != nil || len(ledger.Activities) > 0 || len(ledger.Values) != 1 {
		t.Errorf("%+v, %v", ledger, err)
	}
}

// The headers are those of published exports, cut to the columns that Pacer reads. The Italian one was seen only in part.
func TestGarminHeadersInEachLanguage(t *testing.T) {
	const row = `,2026-03-14 07:00:00,false,A,"12.50","1,012","01:05:00","148","170","3.4","172","85","88","01:04:00","01:10:00"`
	for sport, header := range map[string]string{
		"Laufen": "Aktivitätstyp,Datum,Favorit,Titel,Distanz,Kalorien,Zeit,Ø Herzfrequenz,Maximale Herzfrequenz,Aerober TE,Ø Schrittfrequenz (Laufen)," +
			"Anstieg gesamt,Abstieg gesamt,Zeit in Bewegung,Verstrichene Zeit",
		"Laufband": "Aktivitätstyp,Datum,Favorit,Titel,Distanz,Kalorien,Zeit,Ø HF,Max. HF,Aerober TE,Ø Schrittfrequenz (Laufen)," +
			"Positiver Höhenunterschied,Negativer Höhenunterschied,Zeit in Bewegung,Verstrichene Zeit",
		"Course à pied": "Type d'activité,Date,Favori,Titre,Distance,Calories,Durée,Fréquence cardiaque moyenne,Fréquence cardiaque maximale,TE aérobie," +
			"Cadence de course moyenne,Ascension totale,Descente totale,Temps de déplacement,Temps écoulé",
		"Carrera": "Tipo de actividad,Fecha,Favorito,Título,Distancia,Calorías,Tiempo,Frecuencia cardiaca media,FC máxima,TE aeróbico," +
			"Cadencia de carrera media,Ascenso total,Descenso total,Tiempo en movimiento,Tiempo transcurrido",
		"Corsa": "Tipo di attività,Data,Preferito,Titolo,Distanza,Calorie,Tempo,FC Media,FC max,TE aerobico," +
			"Cadenza di corsa media,Ascesa totale,Discesa totale,Tempo in movimento,Tempo trascorso",
		"Corrida": "Tipo de atividade,Data,Favorito,Título,Distância,Calorias,Tempo total,FC Média,FC máxima,TE aeróbico," +
			"Cadência de corrida média,Subida total,Descida total,Tempo em movimento,Tempo transcorrido",
		"Hardlopen": "Activiteittype,Datum,Favoriet,Titel,Afstand,Calorieën,Tijd,Gem. HS,Max. HS,Training effect aeroob,Gem. loopcadans," +
			"Totale stijging,Totale daling,Tijd bewogen,Verstreken tijd",
		"Löpning": "Aktivitetstyp,Datum,Favorit,Namn,Distans,Kalorier,Tid,Medelpuls,Maxpuls,Aerobisk Training Effect,Medellöpkadens," +
			"Total stigning,Totalt nedför,Färdtid,Total tid",
	} {
		ledger, err := table.Decode([]byte(header+"\n"+sport+row), table.Options{Units: domain.Metric})
		if err != nil || rowsOf(ledger) != "2026-03-14 run 12500 3900 148" {
			t.Fatalf("%s: %s, %v", sport, rowsOf(ledger), err)
		}
		s := ledger.Activities[0].Summary
		got := fmt.Sprint(s.CaloriesKcal.Or(0), s.MaxHR.Or(0), s.AerobicEffect.Or(0), s.AvgCadence.Or(0), s.AscentM.Or(0), s.DescentM.Or(0), s.MovingS.Or(0), s.ElapsedS.Or(0))
		if want := "1012 170 3.4 86 85 88 3840 4200"; got != want {
			t.Errorf("%s: got %s, want %s", sport, got, want)
		}
	}
}

func TestStravasListAfterASpreadsheetSavedIt(t *testing.T) {
	const width = 94
	line := func(cells map[int]string) string {
		all := make([]string, width)
		for i := range all {
			all[i] = cells[i]
		}
		return strings.Join(all, ";") + "\n"
	}
	names := map[int]string{}
	for i := range width {
		names[i] = fmt.Sprint("Column ", i)
	}
	names[17] = names[6]
	for _, numbers := range [][4]string{
		{"3900.0", "12500.25", "148.2", "85.125"}, {"3900,0", "12500,25", "148,2", "85,125"}, {"3,900", "12,500.25", "148.2", "85.125"},
		{"3.900", "12.500,25", "148,2", "85,125"}, {"3 900", "12 500,25", "148,2", "85,125"},
	} {
		row := line(map[int]string{0: "1", 1: "Mar 14, 2026, 7:00:00 AM", 3: "Run", 16: numbers[0], 17: numbers[1], 31: numbers[2], 20: numbers[3]})
		ledger, err := table.Decode([]byte(line(names)+row+line(map[int]string{0: "Total", 17: "12500"})), table.Options{})
		if rowsOf(ledger) != "2026-03-14 run 12500 3900 148" || err != nil || len(ledger.Problems) > 0 || ledger.Activities[0].Summary.AscentM.Round(0).Or(0) != 85 {
			t.Errorf("%v gives %+v, %v", numbers, ledger, err)
		}
	}
}

func TestRoundThousandsOfSteps(t *testing.T) {
	for _, steps := range []string{"8,000", "8.000"} {
		if ledger, err := table.Decode([]byte("date;steps\n2026-03-14;"+steps), table.Options{}); err != nil || len(ledger.Values) != 1 || ledger.Values[0].Value != 8000 {
			t.Errorf("%s gives %+v, %v", steps, ledger, err)
		}
	}
	// Beside 8432.000 they may well be 120.
	if ledger, _ := table.Decode([]byte("date;steps\n2026-03-14;120.000\n2026-03-15;8432.000"), table.Options{}); len(ledger.Problems) != 1 {
		t.Errorf("%+v", ledger)
	}
}
