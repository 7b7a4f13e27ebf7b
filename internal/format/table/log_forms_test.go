package table_test

import (
	"strings"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/table"
)

// decodeLines reads a table whose lines are parted by " / ".
func decodeLines(t *testing.T, text string) domain.Ledger {
	t.Helper()
	ledger, err := table.Decode([]byte(strings.ReplaceAll(text, " / ", "\n")), table.Options{})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return ledger
}

func TestLogsThatAreEasilyMisread(t *testing.T) {
	for _, c := range []struct{ text, want, problem string }{
		{"Date,Km,Time / 2024-04-01,10,50:00 /  / Date,Miles,Time / 2024-04-02,10,1:20:00 / Date,Km,Time / 2024-04-03,10,50:00",
			"04-01 run 10000 3000 0; 04-02 run 16093 4800 0; 04-03 run 10000 3000 0", ""},
		{"Date,Km,Time / 13/04/2024,10,50:00 / Time,Date,Km / 40:00,01/05/2024,8", "04-13 run 10000 3000 0; 05-01 run 8000 2400 0", ""},
		{"Date,Km,Time / 2024-04-01,10,50:00 / Date,Price / 2024-04-02,10", "04-01 run 10000 3000 0", "Lines 4 to 4"},

		{"Date,Time,Distance (km),Pace / 2024-07-11,07:30,10,5:00 / 2024-07-12,18:15,8,5:30", "07-11 run 10000 3000 0; 07-12 run 8000 2640 0", ""},
		{"Date,Time,Km,Pace / 2024-07-11,6:30 PM,10,5:00", "07-11 run 10000 3000 0", ""},
		{"Date,Time,Km,Pace / 2024-07-11,22:30,5,4:30 / 2024-07-12,7:30,50,9:00", "07-11 run 5000 1350 0; 07-12 run 50000 27000 0", ""},
		{"Date,Time,Km,Pace / 2024-07-11,18:15,5,5:00", "", "time of day"},
		{"Date,Time,Km / 2024-07-11,07:30,10", "", "time of day"},
		{"Date,Time,Km / 2024-07-11,7:30:00 AM,40", "", "time of day"},
		{"Date,Duration,Km / 2024-07-11,07:30,10", "07-11 run 10000 27000 0", ""},

		{"Date,Distance (km),Hours,Minutes,Seconds / 2024-08-21,21.1,1,45,30 / 2024-08-22,10,0,50,10 / 2024-08-23,15,,90,",
			"08-21 run 21100 6330 0; 08-22 run 10000 3010 0; 08-23 run 15000 5400 0", ""},
		{"Date,Km,H,M,S / 2024-08-21,21.1,1,45,30", "08-21 run 21100 6330 0", ""},
		{"Date,Km,Time (min),Time (h) / 2024-08-21,21.1,105,1.75", "08-21 run 21100 6300 0", ""},
		{"Date,Km,Hours,Minutes / 2024-08-21,21.1,1,105", "", "not a duration"},

		{"Date,Distance,Unit,Duration / 2024-02-05,5,mi,45:00 / 2024-02-06,10,km,50:00 / 2024-02-07,10,,50:00", "02-05 run 8047 2700 0; 02-06 run 10000 3000 0", "Line 4"},
		{"Date,Distance,Unit,Pace / 2024-02-05,5,Miles,9:00 / 2024-02-06,10,km,5:00 / 2024-02-07,8,laps,", "02-05 run 8047 2700 0; 02-06 run 10000 3000 0", "8 laps"},

		{"Date,Type,Km,Time / 2024-03-01,Rest (planned 10),10, / 2024-03-02,Off road,10,50:00", "03-02 run 10000 3000 0", "Rest (planned 10)"},
		{"Date,Type,Km,Time / 2024-03-01,Run/walk,5,40:00 / 2024-03-02,Aqua jogging,,40:00", "03-01 run 5000 2400 0; 03-02 cardio 0 2400 0", ""},
		{"Date,Workout type,Km,Time / 2024-03-01,Tempo workout,5,20:00 / 2024-03-02,Interval workout,5,20:00", "03-01 run 5000 1200 0; 03-02 run 5000 1200 0", ""},
		{"Date,Sport,Type,Time / 2024-03-01,Other,Easy,40:00", "03-01 other 0 2400 0", ""},

		{"Date,Km,Time / 2024-03-01,5,25:00 / Summe,5,25:00 / Mittelwert,5,25:00 / Week total,5,25:00 / Total to 2024-03-03,5,25:00", "03-01 run 5000 1500 0", ""},
		{"Date;Km;Time / 13/01/2024 18h30;12;1 Std. 2 Min. / 14/01/2024;21;1:45:00 AM / 15/01/2024;9;12:45:00 AM",
			"01-13 run 12000 3720 0; 01-14 run 21000 6300 0; 01-15 run 9000 2700 0", ""},
		{"Datum;Km;Dauer;Ø Puls / 01.03.2024;5;25:00;148", "03-01 run 5000 1500 148", ""},
	} {
		ledger := decodeLines(t, c.text)
		got, problems := strings.ReplaceAll(rowsOf(ledger), "2024-", ""), strings.Join(ledger.Problems, " ")
		if got != c.want || !strings.Contains(problems, c.problem) || (problems == "") != (c.problem == "") || len(ledger.Ignored) > 0 {
			t.Errorf("%q gives %q, problems %q, ignored %q", c.text, got, problems, ledger.Ignored)
		}
	}
}

func TestTheStartAndCaloriesOfARow(t *testing.T) {
	for _, text := range []string{
		"Date,Km,Time,Calories Burned / 13/01/2024 18h30,9,48:00,700", "Date,Time,Km,Pace,kcal / 2024-01-13,18:30,9,5:20,700",
	} {
		s := decodeLines(t, text).Activities[0].Summary
		if s.Start.Format(time.DateTime) != "2024-01-13 18:30:00" || s.CaloriesKcal.Or(0) != 700 {
			t.Errorf("%q gives %+v", text, s)
		}
	}
}

func TestAFurtherHeaderOfDailyValuesHasItsOwnUnit(t *testing.T) {
	got := decodeLines(t, "Date,Weight (kg) / 2024-01-01,70 / Mittelwert,70 / Date,Weight (lb) / 2024-01-02,150 / Date,Km,Time / 2024-01-03,50,5:00:00")
	if len(got.Values) != 2 || got.Values[1].Value != 68.039 || rowsOf(got) != "2024-01-03 run 50000 18000 0" || len(got.Problems)+len(got.Ignored) > 0 {
		t.Errorf("%+v", got)
	}
}

func TestARowWithoutATimeKeepsItsKeyWhenItsDistanceIsEdited(t *testing.T) {
	for _, pace := range []string{"", "5:00"} {
		before := decodeLines(t, "Date,Km,Pace / 2024-01-03,5,"+pace).Activities
		after := decodeLines(t, "Date,Km,Pace / 2024-01-03,6,"+pace+" / 2024-01-03,4,"+pace).Activities
		if before[0].Key != after[0].Key || after[0].Key == after[1].Key {
			t.Errorf("%q became %q and %q", before[0].Key, after[0].Key, after[1].Key)
		}
	}
}

func TestMonthsInFourMoreLanguages(t *testing.T) {
	for _, months := range []string{
		"gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
		"janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
		"januari februari maart april mei juni juli augustus september oktober november december",
		"januari februari mars april maj juni juli augusti september oktober november december",
	} {
		for i, month := range strings.Fields(months) {
			if got, ok := table.ParseDate("5 "+month+" 2024", ""); !ok || got != domain.NewDate(2024, time.Month(i+1), 5) {
				t.Errorf("%s is %v", month, got)
			}
		}
	}
}
