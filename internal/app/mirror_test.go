package app_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/testkit"
)

func mirrored(p *apptest.Pacer) (count float64) {
	p.T.Helper()
	if report := apptest.Parse(p.T, p.OK("sync", "--json")).Find("sources", "source", "influx-mirror"); report.Has("mirrored") {
		count = report.Number("mirrored")
	}
	return count
}

// fillDay gives a day every metric of the registry, and two curves.
func fillDay(t *testing.T, p *apptest.Pacer, date domain.Date) {
	t.Helper()
	atS := date.Time(time.UTC).Add(9 * time.Hour).Unix()
	err := p.Store().Write(t.Context(), func(tx *store.Tx) error {
		for _, m := range domain.DailyMetrics {
			if _, err := tx.PutDailyValue(t.Context(), domain.DailyValue{Date: date, Metric: m.Key, Source: domain.SourceGarmin, Value: domain.Round((m.Min+m.Max)/2, m.Decimals)}); err != nil {
				return err
			}
		}
		for _, key := range []domain.SeriesKey{domain.SeriesSleepStage, domain.SeriesHeartRate} {
			if err := tx.PutSeries(t.Context(), domain.Series{Date: date, Metric: key, Source: domain.SourceGarmin, Points: []domain.SeriesPoint{{AtS: atS, Value: 1}, {AtS: atS + 600, Value: 2}}}); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// essence is what garmin-grafana's schema can hold of an athlete. Samples of one instant are one point there.
func essence(t *testing.T, p *apptest.Pacer) (lines []string) {
	t.Helper()
	scope := p.Store()
	activities, err := scope.Observed(t.Context(), 0, 0)
	days, daysErr := scope.Days(t.Context(), 0, 0)
	if err != nil || daysErr != nil {
		t.Fatal(err, daysErr)
	}
	for i := range activities {
		a := &activities[i].Activity
		r, err := scope.Recording(t.Context(), a)
		if err != nil {
			t.Fatal(err)
		}
		var sets []string
		for _, set := range r.Detail.Sets {
			if !set.Rest {
				sets = append(sets, fmt.Sprint(set.Exercise, set.Reps.Or(0), set.WeightKg.Or(0)))
			}
		}
		lines = append(lines, fmt.Sprintf("%s %s %s/%s %q %.0f m, %.0f %.0f s, HR %.0f %.0f, up %.0f, %.0f kcal, %d samples, %d laps, %d lengths, %d pauses, %.0f W, %v",
			a.Start.Format(time.RFC3339), a.Date, a.Sport, a.SubSport, a.Name, a.DistanceM.Or(0), a.TimerS.Or(0), a.ElapsedS.Else(a.TimerS).Or(0), a.AvgHR.Or(0), a.MaxHR.Or(0),
			a.AscentM.Or(0), a.CaloriesKcal.Or(0), len(slices.Compact(r.Streams.TimeS)), len(r.Detail.Laps), len(r.Detail.Lengths), len(r.Streams.Pauses), a.AvgPowerW.Or(0), sets))
	}
	for _, day := range days {
		lines = append(lines, fmt.Sprint(day))
		curves, err := scope.Series(t.Context(), day.Date)
		if err != nil {
			t.Fatal(err)
		}
		for _, curve := range curves {
			lines = append(lines, fmt.Sprint(curve.Metric, curve.Points))
		}
	}
	return lines
}

func TestAMirrorImportedIntoAnEmptyPacerGivesTheSameActivitiesAndDays(t *testing.T) {
	server := startInflux(t, "")
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		server, database := influxServer{t, server.address}, strings.ReplaceAll(t.Name()[strings.Index(t.Name(), "/")+1:], "/", " ")+` "mirror"`
		const zone, hostile = `{"time_zone":"America/Denver"}`, "a \"b\",c=1 1\nEvil x=1 2\n# é \\\" \\"
		p.Call("update_athlete", zone)
		p.Record(apptest.Outing{Start: "2026-06-02T23:30:00+09:00", DistanceM: 1500, TimeS: 450, HR: 150, From: &domain.Position{Lat: 35.7, Lon: 139.7}})
		name, _ := json.Marshal(hostile)
		p.Call("save_activity", `{"id":%q,"name":%s}`, oldestFirst(p).Text("activities.0.id"), name)
		p.Import(p.File("log.csv", []byte("date,sport,distance km,duration\n2026-06-03 18:00,ride,30,1:10:00\n")))
		fillDay(t, p, domain.NewDate(2026, time.June, 2))
		if result := server.connect(p, "influx-mirror", database); result.Code != 0 {
			t.Fatalf("%+v", result)
		}
		if first, second := mirrored(p), mirrored(p); first != 3 || second != 0 {
			t.Errorf("mirrored %v, then %v", first, second)
		}
		// 2 June began in Denver at 06:00 UTC. Weight is in grams.
		server.want(database, `SELECT totalSteps FROM DailyStats`, "[[1780380000,200000]]")
		server.want(database, `SELECT VO2_max_value FROM VO2_Max`, "[[1780358400,55]]")
		server.want(database, `SELECT max(weight) * 1 FROM BodyComposition GROUP BY time(520w) fill(none)`, "[[1572480000,210000]]")
		server.want(database, `SELECT activityType FROM ActivitySummary WHERE ActivitySelector = '20260602T143000UTC-running'`, `[[1780410600,"running"],[1780411050,"No Activity"]]`)
		server.want(database, `SHOW MEASUREMENTS WITH MEASUREMENT = Evil`, "")
		wantSameEssence(t, server, database, p)

		// A correction, a removal and a new reading are all that the next sync writes.
		list := oldestFirst(p)
		p.Call("save_activity", `{"id":%q,"sport":"walk"}`, list.Text("activities.0.id"))
		p.Call("save_activity", `{"id":%q,"remove":true}`, list.Text("activities.1.id"))
		p.Import(p.File("days.csv", []byte("date,weight_kg\n2026-06-04,70.5\n")))
		if count := mirrored(p); count != 3 {
			t.Errorf("mirrored %v", count)
		}
		p.Import(p.File("days.csv", []byte("date,weight_kg,wake_time_s\n2026-06-04,70.2,18000\n")))
		mirrored(p)
		wantSameEssence(t, server, database, p)
		if report := p.OK("doctor"); !strings.Contains(report, "InfluxDB mirror: ok") {
			t.Error(report)
		}
	})
}

func wantSameEssence(t *testing.T, server influxServer, database string, p *apptest.Pacer) {
	t.Helper()
	empty := apptest.New(t)
	empty.Call("update_athlete", `{"time_zone":"America/Denver"}`)
	server.connect(empty, "influx", database)
	empty.OK("sync")
	if got, want := essence(t, empty), essence(t, p); len(want) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestRealRecordingsSurviveTheMirror(t *testing.T) {
	server, p := startInflux(t, ""), apptest.New(t)
	p.Call("update_athlete", `{"time_zone":"America/Denver"}`)
	for _, name := range []string{
		"run-garmin-fenix5-tiny.fit", "run-garmin-fr110-smart-recording.fit", "run-treadmill-garmin-fr945.fit",
		"strength-garmin-fr965-sets.fit", "swim-pool-garmin-swim-bad-local-time.fit",
	} {
		p.Import(testkit.Shared(t, "activities", name))
	}
	// InfluxDB answers in chunks of 10,000 points.
	p.Record(apptest.Outing{Start: "2026-06-07T07:00:00-06:00", DistanceM: 30300, TimeS: 10100, HR: 140})
	server.connect(p, "influx-mirror", "GarminStats")
	mirrored(p)
	server.want("GarminStats", `SELECT count(HeartRate) FROM ActivityGPS WHERE time > '2026-06-07'`, "[[1780790400,10101]]")
	wantSameEssence(t, server, "GarminStats", p)
}

func TestAMirrorGoesOnFromWhereGarminGrafanaStopped(t *testing.T) {
	server, p := startInflux(t, grafanaLines(t)), apptest.New(t)
	p.Call("update_athlete", `{"time_zone":"America/Denver"}`)
	server.connect(p, "influx", "GarminStats")
	server.connect(p, "influx-mirror", "GarminStats")
	p.Record(apptest.Outing{Start: "2026-06-10T07:00:00-06:00", DistanceM: 900, TimeS: 300, HR: 150})
	p.Import(p.File("days.csv", []byte("date,steps,resting_hr\n2026-05-20,1,50\n2026-05-21,7000,47.6\n")))
	mirrored(p)
	// Its days and activities are not doubled, and its fields keep their types.
	server.want("GarminStats", `SELECT totalSteps, restingHeartRate, Device FROM DailyStats WHERE Device != 'old'`, `[[1779228000,9000,48,"new"],[1779343200,7000,48,"Pacer"]]`)
	server.want("GarminStats", `SELECT count(distance) FROM ActivitySummary WHERE Device = 'Pacer'`, "[[0,1]]")
	if mirrored(p) != 0 || strings.Contains(p.Call("get_activity", `{}`).String(), "influx") {
		t.Error("the mirror was read back")
	}

	// What a database misses while it is away stays pending.
	server.rows("", "DROP DATABASE GarminStats")
	p.OK("disconnect", "influx")
	p.Import(p.File("days.csv", []byte("date,steps\n2026-06-11,4000\n")))
	if result := p.Run("sync"); result.Code != 1 || !strings.Contains(result.Stderr, "GarminStats") {
		t.Errorf("%+v", result)
	}
	server.connect(p, "influx-mirror", "GarminStats")
	mirrored(p)
	server.want("GarminStats", `SELECT sum(totalSteps) FROM DailyStats`, "[[0,20000]]")
}
