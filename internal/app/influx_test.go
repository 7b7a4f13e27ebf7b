package app_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/testkit"
)

// influxServer is a real InfluxDB that asks for a password.
type influxServer struct {
	t       *testing.T
	address string
}

const influxPassword = "grafana-hush"

func (s influxServer) post(path, body string) (text string, ok bool) {
	request, _ := http.NewRequestWithContext(s.t.Context(), http.MethodPost, s.address+path, strings.NewReader(body))
	request.SetBasicAuth("admin", influxPassword)
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return err.Error(), false
	}
	defer reply.Body.Close()
	content, err := io.ReadAll(reply.Body)
	return string(content), err == nil && reply.StatusCode < http.StatusMultipleChoices
}

// rows returns what a query finds, as InfluxDB writes it, with times in seconds.
func (s influxServer) rows(database, query string) string {
	text, _ := s.post("/query?"+url.Values{"db": {database}, "q": {query}, "epoch": {"s"}}.Encode(), "")
	_, values, _ := strings.Cut(text, `"values":`)
	return strings.TrimSuffix(strings.TrimSpace(values), "}]}]}")
}

func (s influxServer) want(database, query, want string) {
	s.t.Helper()
	if got := s.rows(database, query); got != want {
		s.t.Errorf("%s gives %s, want %s", query, got, want)
	}
}

func (s influxServer) connect(p *apptest.Pacer, source, database string) apptest.Result {
	return p.Run("connect", source, "--url", s.address, "--database", database, "--user", "admin", "--password-file", p.File("password", []byte(influxPassword+"\n")))
}

// startInflux starts a server whose database GarminStats holds the given lines.
func startInflux(t *testing.T, lines string) influxServer {
	t.Helper()
	if _, err := exec.LookPath("influxd"); err != nil {
		testkit.Missing(t, "influxd is not installed (Debian: influxdb)")
	}
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().String()
	config := fmt.Sprintf("reporting-enabled = false\nbind-address = '127.0.0.1:0'\n[meta]\ndir = '%s/meta'\n[data]\ndir = '%[1]s/data'\nwal-dir = '%[1]s/wal'\n"+
		"[monitor]\nstore-enabled = false\n[http]\nauth-enabled = true\nbind-address = '%s'\n", t.TempDir(), address)
	server := exec.CommandContext(t.Context(), "influxd", "-config", apptest.New(t).File("influx.conf", []byte(config)))
	if err := listener.Close(); err != nil || server.Start() != nil {
		t.Fatal("influxd did not start")
	}
	t.Cleanup(func() { _ = server.Wait() })
	s := influxServer{t, "http://" + address}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if _, up := s.post("/query?q="+url.QueryEscape("CREATE USER admin WITH PASSWORD '"+influxPassword+"' WITH ALL PRIVILEGES"), ""); up {
			break
		}
	}
	s.rows("", "CREATE DATABASE GarminStats")
	if problem, ok := s.post("/write?db=GarminStats&precision=s", lines); !ok {
		t.Fatal(problem)
	}
	return s
}

// grafanaLines is a database with each trap of garmin-grafana's schema, for an athlete in Denver.
func grafanaLines(t *testing.T) string {
	var lines strings.Builder
	write := func(at string, afterS int, format string, values ...any) {
		when, err := time.Parse(time.RFC3339, at)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&lines, "%s %d\n", fmt.Sprintf(format, values...), when.Unix()+int64(afterS))
	}
	const midnight, run, swim, gym = "2026-05-20T00:00:00-06:00", "2026-05-20T07:00:00-06:00", "2026-05-22T07:00:00Z", "2026-05-23T07:00:00Z"
	for _, watch := range []string{"old", "new"} { // fetched again after a change of watch
		write("2026-05-20T00:00:00+02:00", 0, `DailyStats,Device=%s totalSteps=9000i,restingHeartRate=48i`, watch) // on a trip east
		write(run, 0, `ActivitySummary,Device=%s,ActivityID=11,ActivitySelector=a activityName="River",activityType="running",distance=1800,elapsedDuration=600,movingDuration=600`, watch)
		write(run, 600, `ActivitySummary,Device=%s,ActivityID=11,ActivitySelector=a activityName="END",activityType="No Activity"`, watch)
		write(run, 0, `ActivityLap,Device=%s,ActivityID=11,ActivitySelector=b ActivityName="running",Distance=1800,Elapsed_Time=600`, watch)
		for s := 1; s <= 600; s++ {
			write(run, s, `ActivityGPS,Device=%s,ActivityID=11,ActivitySelector=b ActivityName="running",Distance=%d,HeartRate=150,Cadence=85i,Fractional_Cadence=0.5`, watch, 3*s)
		}
		write(midnight, 60, `StressIntraday,Device=%s stressLevel=20i`, watch)
		write(midnight, 240, `StressIntraday,Device=%s stressLevel=-1i`, watch)
	}
	write("2026-05-21T07:00:00Z", 0, `ActivitySummary,Device=laptop,ActivityID=12 activityName="Bulk",activityType="treadmill_running",`+
		`distance=500000,elapsedDuration=1900000,movingDuration=1700000,averageSpeed=0.277778,calories=1676`)
	write(swim, 0, `ActivitySummary,ActivityID=13 activityName="Pool",activityType="lap_swimming",distance=50,elapsedDuration=80,movingDuration=60`)
	write(swim, 0, `ActivitySession,ActivityID=13 Pool_Length=25,Lengths=1i,Laps=3i`)
	write(swim, 0, `ActivityLength,ActivityID=13 Elapsed_Time=28,Strokes=12i,Swim_Stroke="freestyle",Avg_Speed=0.89`)
	write(swim, 28, `ActivityLength,ActivityID=13 Elapsed_Time=20`)
	write(swim, 48, `ActivityLength,ActivityID=13 Elapsed_Time=32,Strokes=14i,Swim_Stroke="breaststroke",Avg_Speed=0.78`)
	write(gym, 0, `ActivitySummary,ActivityID=14 activityName="Legs",activityType="strength_training",distance=0,elapsedDuration=1200,movingDuration=40`)
	write(gym, 60, `StrengthExerciseSet,ActivityID=14,ExerciseCategory=SQUAT,ExerciseLabel=SQUAT/BARBELL_BACK_SQUAT SetType="ACTIVE",Reps=8i,Weight_kg=60,Duration_s=40`)
	write("2026-05-20T00:00:00Z", 0, `VO2_Max VO2_max_value=52`)
	write("2026-05-20T00:00:00Z", 0, `HillScore overallScore=61i,enduranceScore=40i`)
	write("2026-05-20T00:00:00Z", 0, `EnduranceScore EnduranceScore=6400i`)
	write("2026-05-20T00:00:00Z", 0, `LactateThreshold SpeedThreshold_RUNNING=0.375,HeartRateThreshold_RUNNING=171`)
	write(midnight, 6*3600, `SleepSummary sleepTimeSeconds=27000i,avgOvernightHrv=61`)
	write(midnight, 6*3600, `TrainingReadiness score=82i,recoveryTime=1i`)
	write(midnight, 9*3600, `TrainingReadiness score=35i,recoveryTime=1200i`)
	write(midnight, 9*3600, `TrainingStatus trainingStatus=4i,trainingStatusFeedbackPhrase="PRODUCTIVE_3",dailyTrainingLoadAcute=610i`)
	write(midnight, 7*3600, `BodyComposition weight=70500,boneMass=3100i`)
	write(midnight, -3600, `SleepIntraday SleepStageLevel=1,SleepStageSeconds=25200i`)
	write(midnight, 6*3600, `SleepIntraday SleepStageLevel=1`)
	write(midnight, 0, `DemoPoint DemoField=0i`)
	return lines.String()
}

func TestAGarminGrafanaDatabaseWithEachOfItsTraps(t *testing.T) {
	p, server := apptest.New(t), startInflux(t, grafanaLines(t))
	if result := server.connect(p, "influx", "other"); result.Code != 1 || !strings.Contains(result.Stderr, "--database") {
		t.Errorf("%+v", result)
	}
	if result := p.Run("connect", "influx", "--url", server.address); result.Code != 1 || !strings.Contains(result.Stderr, "password") {
		t.Errorf("%+v", result)
	}
	server.connect(p, "influx", "GarminStats")
	if result := p.Run("sync"); result.Code != 1 || !strings.Contains(result.Stdout+result.Stderr, "--time-zone") {
		t.Errorf("%+v", result)
	}
	p.Call("update_athlete", `{"time_zone":"America/Denver"}`)
	p.OK("sync")
	p.OK("sync")
	list, day := oldestFirst(p), domain.NewDate(2026, time.May, 20)
	recording := func(index int) *domain.Recording {
		activity, err := p.Store().Activity(t.Context(), list.Text(fmt.Sprintf("activities.%d.id", index)))
		if err != nil {
			t.Fatal(err)
		}
		r, err := p.Store().Recording(t.Context(), &activity.Activity)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	run, swim, gym := recording(0), recording(2), recording(3)
	curves, err := p.Store().Series(t.Context(), day)
	thresholds, thresholdsErr := p.Store().Thresholds(t.Context())
	if err != nil || thresholdsErr != nil || len(curves) != 2 || len(swim.Detail.Lengths) != 3 || len(gym.Detail.Sets) != 1 {
		t.Fatalf("%+v, %+v, %+v: %v, %v", curves, swim.Detail, gym.Detail, err, thresholdsErr)
	}
	inForce := thresholds.On(day, domain.Run)
	for trap, c := range map[string]struct{ got, want any }{
		"the point at an activity's end is none":        {len(list.List("activities")), 4},
		"a change of watch repeats no sample or lap":    {[]int{run.Streams.Len(), len(run.Detail.Laps)}, []int{600, 1}},
		"samples join by id, whatever their selector":   {list.Text("activities.0.avg_hr"), 150},
		"ActivityName is no name":                       {list.Text("activities.0.name"), "River"},
		"cadence is that of one foot":                   {run.Streams.Columns[domain.Cadence][0], 85.5},
		"a session's lengths and laps are swapped":      {[]any{swim.Detail.PoolLengthM.Or(0), swim.Detail.Lengths[1].Rest, swim.Detail.Lengths[2].Stroke}, "[25 true breaststroke]"},
		"the last sleep stage is repeated":              {len(curves[0].Points), 1},
		"negative stress is no reading":                 {len(curves[1].Points), 1},
		"the bulk importer leaves cm, ms and kJ":        {[]string{list.Text("activities.1.distance_m"), list.Text("activities.1.timer_s"), list.Text("activities.1.calories_kcal")}, "[5000 1800 400]"},
		"an indoor activity without samples has sets":   {[]any{gym.Detail.Sets[0].Exercise, gym.Detail.Sets[0].WeightKg.Or(0), list.Text("activities.3.timer_s")}, "[barbell_back_squat 60 1200]"},
		"threshold speed is a tenth of metres a second": {[]float64{inForce[domain.ThresholdSpeed].Value, inForce[domain.ThresholdHR].Value}, "[3.75 171]"},
	} {
		if fmt.Sprint(c.got) != fmt.Sprint(c.want) {
			t.Errorf("%s: got %v, want %v", trap, c.got, c.want)
		}
	}
	// Local midnight needs the zone; midnight UTC must not be shifted.
	wantDay(t, p, day, map[domain.DailyKey]float64{
		domain.DailySteps: 9000, domain.DailyRestingHR: 48, domain.DailyVO2Max: 52, domain.DailySleep: 27000, domain.DailyHRV: 61, domain.DailyWeight: 70.5,
		domain.DailyBoneMass: 3.1, domain.DailyReadiness: 82, domain.DailyRecoveryTime: 72000, domain.DailyTrainingStatus: 7, domain.DailyAcuteLoad: 610,
		domain.DailyHillScore: 61, domain.DailyHillEndurance: 40, domain.DailyEnduranceScore: 6400,
	})
}
