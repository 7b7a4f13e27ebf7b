package table

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/pacer-coach/pacer/internal/domain"
)

var march14 = domain.NewDate(2026, 3, 14)

func TestTablesAsPeopleSaveThemGiveTheSameValues(t *testing.T) {
	const clean = "date,sleep_s,hrv_ms,resting_hr,steps,weight_kg\n2026-03-14,27000,61.5,48,12345,70.5\n"
	want := []domain.DailyValue{
		{Date: march14, Metric: domain.DailySleep, Source: domain.SourceFile, Value: 27000}, {Date: march14, Metric: domain.DailyHRV, Source: domain.SourceFile, Value: 61.5},
		{Date: march14, Metric: domain.DailyRestingHR, Source: domain.SourceFile, Value: 48}, {Date: march14, Metric: domain.DailySteps, Source: domain.SourceFile, Value: 12345},
		{Date: march14, Metric: domain.DailyWeight, Source: domain.SourceFile, Value: 70.5},
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	for name, text := range map[string]string{
		"clean":         clean,
		"UTF-16, tabs":  utf16,
		"BOM, CRLF":     "\uFEFF" + strings.ReplaceAll(strings.ToUpper(clean), "\n", "\r\n"),
		"old Mac":       strings.ReplaceAll(clean, "\n", "\r"),
		"title, footer": "My \"log, 2026\n\n,,\n" + clean + ",,,\n2026-03-15,--,n/a,0,,\nAverage,27000\nExported by hand\n",
		"stray codes":   "\x1b[1mMy log\x00\n" + strings.Replace(clean, "61.5", "６１．５", 1),
		"pasted twice":  clean + clean,
		"German":        "sep=;\nDatum;Schlaf (Std);HRV;Ruhepuls;Schritte;Gewicht (kg)\n14.03.26;7,5;61,5;48;12.345;70,5\n",
		"Windows-1252":  "Fecha;Sue\xf1o;VFC;FC en reposo;Pasos;Peso\n14 de marzo de 2026;7h30;61,5;48;12\xa0345;70,5 kg\n",
		"American":      "Day,Sleep hours,HRV (ms),Resting HR,Steps,Weight (lb)\n\"Sat, Mar 14th, 2026\",7:30,61.5 ms,48 bpm,\"12,345\",155.426\n",
		"camel case":    "calendarDate|sleepTimeSeconds|hrvRmssd|restingHeartRate|totalSteps|weightKg\n2026-03-14T00:00:00|27000|61.5|48|12345|70.5\n",
		"bare minutes":  "Date, Sleep, HRV, RHR, Steps, Weight [kg]\n3/14/2026 7:05 AM, 450, 61.5, 48, 12'345, 70.5\n",
	} {
		t.Run(name, func(t *testing.T) {
			got, err := Decode([]byte(text), Options{})
			if err != nil || !Detect([]byte(text)) || !slices.Equal(got.Values, want) || len(got.Problems)+len(got.Ignored) > 0 {
				t.Errorf("%+v, error %v", got, err)
			}
		})
	}
}

func TestSpellingsOfDatesAndDurations(t *testing.T) {
	for _, cell := range []string{"2026/3/14", "20260314", "14-Mar-26", "14 mars 2026", "14. März 2026", "46095", "2026-03-14 23:30:00+08:00", "14/03/2026"} {
		if got, ok := ParseDate(cell, DayFirst); !ok || got != march14 {
			t.Errorf("ParseDate(%q) = %v", cell, got)
		}
	}
	for _, cell := range []string{"7:30:00", "07:30", "7h 30m", "7 hr 30 min", "450 min", "450m", "7.5 h", "PT7H30M", "7:30 h"} {
		if got, _ := Decode([]byte("date,sleep_s\n2026-03-14,"+cell), Options{}); len(got.Values) != 1 || got.Values[0].Value != 27000 {
			t.Errorf("sleep of %q: %+v", cell, got)
		}
	}
}

func TestAmbiguityNamesTheColumnAndTheFix(t *testing.T) {
	for _, c := range []struct {
		text, column, flag string
		opts               Options
		want               domain.DailyValue
	}{
		{"Day,RHR\n03/04/2026,48", `"Day"`, "--date-order", Options{DateOrder: MonthFirst},
			domain.DailyValue{Date: domain.NewDate(2026, 3, 4), Metric: domain.DailyRestingHR, Source: domain.SourceFile, Value: 48}},
		{"date,Weight\n2026-03-14,150", `"Weight"`, "--units", Options{Units: domain.Imperial},
			domain.DailyValue{Date: march14, Metric: domain.DailyWeight, Source: domain.SourceFile, Value: 68.039}},
	} {
		_, err := Decode([]byte(c.text), Options{})
		if err == nil || !strings.Contains(err.Error(), c.column) || !strings.Contains(err.Error(), c.flag) {
			t.Errorf("%q: error %v", c.text, err)
		}
		if got, err := Decode([]byte(c.text), c.opts); err != nil || got.Values[0] != c.want {
			t.Errorf("%q with %+v: %+v, error %v", c.text, c.opts, got, err)
		}
	}
}

func TestLookalikeColumnsAreNotMisread(t *testing.T) {
	got, err := Decode([]byte(`date,Sleep (hr),Mood,soreness,motivation,Bedtime,Deep sleep
2026-03-14,7.5,4,2,1,22:45,1.5
2026-03-15,,3,7,,,`), Options{})
	want := []domain.DailyValue{{Date: march14, Metric: domain.DailySleep, Source: domain.SourceFile, Value: 27000}, {Date: march14, Metric: "motivation", Source: domain.SourceFile, Value: 1}}
	if err != nil || !slices.Equal(got.Values, want) || !slices.Equal(got.Ignored, []string{"Mood", "soreness", "Bedtime"}) {
		t.Errorf("%+v, error %v", got, err)
	}
	if len(got.Problems) != 1 || !strings.Contains(got.Problems[0], `"Deep sleep" does not say its unit`) {
		t.Errorf("problems = %q", got.Problems)
	}
}

func TestSleepScoresAreNotTakenForMinutes(t *testing.T) {
	_, err := Decode([]byte("date,Sleep\n2026-03-14,85\n2026-03-15,72"), Options{})
	if err == nil || !strings.Contains(err.Error(), `"Sleep" does not say its unit`) {
		t.Errorf("error %v", err)
	}
}

func TestTablePastTheLimitIsRefused(t *testing.T) {
	if _, err := Decode([]byte("date,steps"+strings.Repeat("\n", maxLines+1)), Options{}); domain.CodeOf(err) != domain.OverLimit {
		t.Errorf("error %v", err)
	}
}

func TestBadRowsAreNamedAndTheOthersKept(t *testing.T) {
	got, err := Decode([]byte(`date,resting_hr,hrv_ms,remark
2026-03-14,48,60,"two
lines"
2026-02-30,48,60
2026-03-15,480,61
2026-03-16,high,62,"never closed
2026-03-17,48,61,5,fine
2026-03-18,49
`), Options{})
	if err != nil || len(got.Values) != 5 || !slices.Equal(got.Ignored, []string{"remark"}) || len(got.Problems) != 4 {
		t.Fatalf("%+v, error %v", got, err)
	}
	for i, start := range []string{`Line 4: "2026-02-30"`, `Line 5: "480"`, `Line 6: "high"`, "Line 7: it has 5 cells"} {
		if !strings.HasPrefix(got.Problems[i], start) {
			t.Errorf("problem %q, want %q", got.Problems[i], start)
		}
	}
}

func TestOtherTablesAreNotWellness(t *testing.T) {
	for _, text := range []string{"", "name,steps\nstairs,12", "date,price\n2026-03-14,3", "Activity Type,Date,Steps\nRunning,2026-03-14,5000", "Aktivitätstyp,Datum,Schritte"} {
		if _, err := Decode([]byte(text), Options{}); !errors.Is(err, ErrUnknown) {
			t.Errorf("%q: error %v", text, err)
		}
	}
}

func TestEveryDailyKeyIsAColumnInItsOwnUnit(t *testing.T) {
	for _, metric := range domain.DailyMetrics {
		if column, ok := metricOf(string(metric.Key)); !ok || column.metric.Key != metric.Key || column.factor != 1 {
			t.Errorf("%s is read as %+v", metric.Key, column)
		}
	}
}

func FuzzDecodeWellness(f *testing.F) {
	f.Add([]byte("Title\nDate;Sleep;Weight (lb);steps\n14.03.2026;7h 30m;\"155,4\";1.234\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, _ := Decode(data, Options{})
		for _, value := range got.Values {
			if metric, _ := value.Metric.Metric(); !metric.Plausible(value.Value) || value.Date.IsZero() {
				t.Fatalf("kept %+v", value)
			}
		}
	})
}
