package format_test

import (
	"encoding/json"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/charset"
	"github.com/pacer-coach/pacer/internal/format/garminexport"
	"github.com/pacer-coach/pacer/internal/format/paceai"
	"github.com/pacer-coach/pacer/internal/format/table"
	"github.com/pacer-coach/pacer/internal/format/xlsx"
)

// storable fails for a ledger with a value that no person can show, or that the store cannot write.
func storable(t *testing.T, ledger domain.Ledger) {
	t.Helper()
	for _, v := range ledger.Values {
		if metric, known := v.Metric.Metric(); !known || !(v.Value >= metric.Min && v.Value <= metric.Max) || v.Date.IsZero() {
			t.Fatalf("kept %+v", v)
		}
	}
	text, err := json.Marshal(ledger)
	if err == nil {
		err = json.Unmarshal(text, new(domain.Ledger))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func FuzzTable(f *testing.F) {
	f.Add([]byte("Date,Distance (km),Time,Pace,Avg HR,Notes\n2026-06-01 07:30,10.5,52:30,5:00,148,\"Easy, flat\"\n"))
	f.Add([]byte("Datum;Strecke (mi);Dauer;Sport\n13.06.2026;6,2;1:02:03;Laufen\n"))
	f.Add([]byte("Activity ID,Activity Date,Activity Name,Activity Type,Elapsed Time,Distance,Filename,Elapsed Time,Moving Time,Distance\n" +
		"12,\"Jun 1, 2026, 5:30:00 AM\",Run,Run,3000,10.0,activities/12.fit.gz,3000.0,2900.0,10000.0\n"))
	f.Add([]byte("date\tsleep_s\tweight_kg\n06/13/2026\t27000\t70.5\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if ledger, err := table.Decode(data, table.Options{Units: domain.Metric}); err == nil {
			storable(t, ledger)
		}
	})
}

func FuzzGarminExport(f *testing.F) {
	names := []string{"summarizedActivities", "personalRecord", "a_gear", "UDSFile", "sleepData", "userBioMetrics", "healthStatusData", "MetricsMaxMetData", "RunRacePredictions", "TrainingReadinessDTO"}
	f.Add(uint8(0), `[{"summarizedActivitiesExport":[{"activityId":1,"name":"Run","activityType":"running","beginTimestamp":1780290000000,"startTimeGmt":1780290000000,"startTimeLocal":1780297200000,"duration":3000000,"distance":1000000,"avgHr":150}]}]`)
	for kind := range uint8(len(names)) {
		f.Add(kind, `[{"calendarDate":"2026-06-01","totalSteps":9000,"restingHeartRate":48,"deepSleepSeconds":5000,"lightSleepSeconds":15000,"vo2MaxValue":52,"raceTime5K":1200,"score":70,`+
			`"sleepStartTimestampGMT":"2026-05-31T21:00:00.0","sleepEndTimestampGMT":"2026-06-01T05:00:00.0","metrics":[{"type":"HRV","value":60}],"weight":{"weight":70000}}]`)
	}
	f.Fuzz(func(t *testing.T, kind uint8, data string) {
		storable(t, garminexport.Decode(names[int(kind)%len(names)]+".json", []byte(data)))
	})
}

func FuzzWorkbook(f *testing.F) {
	f.Add(`<worksheet><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="C1" t="inlineStr"><is><t>steps</t></is></c></row><row><c s="1"><v>46174.5</v></c><c s="2"><v>0.03</v></c></row></sheetData></worksheet>`,
		`<sst><si><r><t>date</t></r></si></sst>`,
		`<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[h]:mm:ss"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>`)
	f.Fuzz(func(t *testing.T, sheet, texts, styles string) {
		_, err := xlsx.Sheets(fstest.MapFS{
			"xl/workbook.xml": {Data: []byte(`<workbook/>`)}, "xl/worksheets/sheet1.xml": {Data: []byte(sheet)},
			"xl/sharedStrings.xml": {Data: []byte(texts)}, "xl/styles.xml": {Data: []byte(styles)},
		})
		if domain.CodeOf(err) == domain.Internal {
			t.Fatal(err)
		}
	})
}

func FuzzResearchFolder(f *testing.F) {
	f.Add(`{"papers":[{"id":"a","title":"On hills","pubmed_id":"7000001"}]}`, `[{"text":"Hills help.","category":"running_economy"}]`)
	f.Fuzz(func(t *testing.T, papers, claims string) {
		if _, err := paceai.Read(fstest.MapFS{"domains/hills.json": {Data: []byte(papers)}, "claims/a.json": {Data: []byte(claims)}}); domain.CodeOf(err) == domain.Internal {
			t.Fatal(err)
		}
	})
}

func FuzzCharset(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\xe9\x00"), "")
	f.Add([]byte("\x88"), "") // too short to tell its encoding
	f.Add([]byte("caf\xe9"), "ISO-8859-1")
	f.Fuzz(func(t *testing.T, data []byte, declared string) {
		if text := charset.ToUTF8(data, declared); !utf8.Valid(text) {
			t.Fatalf("%q is not UTF-8", text)
		}
	})
}
