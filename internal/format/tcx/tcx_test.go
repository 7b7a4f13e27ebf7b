package tcx

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

const run = `<Activity Sport="Running"><Id>2026-03-10T06:00:00Z</Id>
<Lap StartTime="2026-03-10T06:00:00Z"><TotalTimeSeconds>60</TotalTimeSeconds><DistanceMeters>200</DistanceMeters>
 <AverageHeartRateBpm><Value>130</Value></AverageHeartRateBpm><Intensity>Active</Intensity><TriggerMethod>Manual</TriggerMethod>
 <Track><Trackpoint><Time>2026-03-10T06:00:01Z</Time><DistanceMeters>3</DistanceMeters><HeartRateBpm><Value>120</Value></HeartRateBpm>
  <Extensions><ns3:TPX><ns3:RunCadence>86</ns3:RunCadence><ns3:Watts>240</ns3:Watts></ns3:TPX></Extensions></Trackpoint></Track>
 <Track><Trackpoint><Time>2026-03-10T06:00:41Z</Time></Trackpoint></Track></Lap>
<Lap StartTime="2026-03-10T06:01:40Z"><TotalTimeSeconds>20</TotalTimeSeconds><DistanceMeters>0</DistanceMeters>
 <AverageHeartRateBpm><Value>150</Value></AverageHeartRateBpm><Intensity>Resting</Intensity>
 <Track><Trackpoint><Time>2026-03-10T06:02:00Z</Time></Trackpoint></Track></Lap>
<Notes>Windy & cold</Notes><Creator><Name>Forerunner 305</Name></Creator></Activity>`

func document(body string) []byte {
	return []byte("<TrainingCenterDatabase>" + body + "<Author><Name>An app</Name></Author></TrainingCenterDatabase>")
}

func TestActivityWithLaps(t *testing.T) {
	contents, err := Decode(document("<Activities>" + run + "</Activities>"))
	if err != nil {
		t.Fatal(err)
	}
	got, some := contents.Recordings[0], domain.Some
	wantSummary := domain.Summary{
		Start: time.Date(2026, 3, 10, 6, 0, 0, 0, time.UTC), Sport: domain.Run, Description: "Windy & cold", Device: "Forerunner 305",
		DistanceM: some(200), TimerS: some(80), ElapsedS: some(120), AvgHR: some((130*60 + 150*20) / 80),
	}
	wantLaps := []domain.Lap{
		{TimerS: some(60), ElapsedS: some(100), DistanceM: some(200), AvgHR: some(130), Intensity: "active", Trigger: "manual"},
		{StartS: 100, TimerS: some(20), ElapsedS: some(20), DistanceM: some(0), AvgHR: some(150), Intensity: "rest"},
	}
	if !reflect.DeepEqual(got.Summary, wantSummary) || !slices.Equal(got.Detail.Laps, wantLaps) {
		t.Errorf("summary %+v\nlaps %+v", got.Summary, got.Detail.Laps)
	}
	if !slices.Equal(got.Streams.Pauses, []domain.Span{{FromS: 1, ToS: 41}}) {
		t.Errorf("pauses = %v", got.Streams.Pauses)
	}
	for channel, want := range map[domain.Channel]float64{domain.Distance: 3, domain.HeartRate: 120, domain.Cadence: 86, domain.Power: 240} {
		if value := got.Streams.Columns[channel][0]; value != want {
			t.Errorf("channel %d = %v, want %v", channel, value, want)
		}
	}
}

func TestWaysOfWritingGiveTheSameActivity(t *testing.T) {
	clean := string(document("<Activities>" + run + "</Activities>"))
	want, err := Decode([]byte(clean))
	if err != nil {
		t.Fatal(err)
	}
	for name, pairs := range map[string][]string{
		"mark and leading space": {"<TrainingCenterDatabase>", "\uFEFF   <?xml version='1.0'?>\r\n<TrainingCenterDatabase>"},
		"Windows line ends":      {"\n", "\r\n"},
		"indented values":        {"<Value>", "\n <Value>\n", "<Time>", "<Time> "},
		"no prefix":              {"ns3:", ""},
		"typed heart rate":       {"<HeartRateBpm>", `<HeartRateBpm xsi:type="HeartRateInBeatsPerMinute_t">`},
		"version 1 heart rate":   {"<Value>", "", "</Value>", ""},
		"milliseconds":           {"Z<", ".000Z<", `Z"`, `.000Z"`},
		"decimals and exponents": {">60<", ">60.0000000<", ">200<", ">2.0E2<"},
		"decimal commas":         {">200<", ">200,0<"},
		"sport in lower case":    {"Running", "running"},
		"an id that is no time":  {"<Id>2026-03-10T06:00:00Z", "<Id>Morning"},
		"the lap's extension":    {"</Track></Lap>", "</Track><Extensions><LX><AvgSpeed>3.3</AvgSpeed><Steps>90</Steps></LX></Extensions></Lap>"},
		"notes on a lap":         {"</Intensity>", "</Intensity><Notes>First</Notes>"},
		"an empty track":         {"</TriggerMethod>", "</TriggerMethod><Track/>"},
		"a point without time":   {"<Track><Trackpoint>", "<Track><Trackpoint/><Trackpoint>"},
		"empty elements":         {"</Time>", "</Time><Position/><AltitudeMeters/><SensorState>Absent</SensorState>"},
		"folders":                {"<Activities>", `<Folders><History><Running Name="Running"><ActivityRef><Id>2020-01-01T00:00:00Z</Id></ActivityRef></Running></History></Folders><Activities>`},
		"a workout beside it":    {"</Activities>", `</Activities><Workouts><Workout Sport="Biking"><Name>Hills</Name></Workout></Workouts>`},
	} {
		if got, err := Decode([]byte(strings.NewReplacer(pairs...).Replace(clean))); err != nil || fmt.Sprint(got.Recordings) != fmt.Sprint(want.Recordings) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestRaceCutShortKeepsEveryLegAndFlagsTheLast(t *testing.T) {
	race := document(`<Activities><MultiSportSession><FirstSport>` + strings.Replace(run, "Running", "Biking", 1) + `</FirstSport><NextSport>
<Transition StartTime="2026-03-10T06:02:00Z"><TotalTimeSeconds>45</TotalTimeSeconds></Transition>` + run)
	contents, err := Decode(race[:strings.LastIndex(string(race), "<Lap")+9])
	if err != nil || len(contents.Recordings) != 3 {
		t.Fatalf("%d recordings, error %v", len(contents.Recordings), err)
	}
	for i, sport := range []domain.Sport{domain.Ride, domain.Transition, domain.Run} {
		if got := contents.Recordings[i].Summary; got.Sport != sport || got.Flagged(domain.FlagDamagedFile) != (i == 2) {
			t.Errorf("leg %d = %+v", i, got)
		}
	}
}

func TestCoursesAndWorkoutsAreNotActivities(t *testing.T) {
	for want, body := range map[string]string{
		"course":  `<Courses><Course><Lap/><Track><Trackpoint><Time>2026-03-10T06:00:01Z</Time></Trackpoint></Track></Course></Courses>`,
		"workout": `<Workouts><Workout Sport="Running"><Name>Hills</Name></Workout></Workouts>`,
	} {
		if contents, err := Decode(document(body)); err != nil || contents.NotActivity != want {
			t.Errorf("%s: %+v, error %v", want, contents, err)
		}
	}
}

func TestACourseGivesItsRoute(t *testing.T) {
	const point = `<Trackpoint><Time>2026-03-10T06:00:01Z</Time><Position><LatitudeDegrees>45.5</LatitudeDegrees><LongitudeDegrees>5.25</LongitudeDegrees></Position>` +
		`<AltitudeMeters>210</AltitudeMeters></Trackpoint>`
	const course = `<Course><Name>Lake</Name><Track>` + point + point + `</Track><CoursePoint><Name>Water</Name></CoursePoint></Course>`
	contents, err := Decode(document(`<Courses>` + course + course + `</Courses>`))
	want := domain.RoutePoint{Position: domain.Position{Lat: 45.5, Lon: 5.25}, AltitudeM: domain.Some(210)}
	if route := contents.Route; err != nil || route.Name != "Lake" || len(route.Points) != 2 || route.Points[1] != want {
		t.Errorf("%+v, error %v", contents, err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(document(run))
	f.Fuzz(func(t *testing.T, data []byte) {
		if contents, err := Decode(data); err == nil && (len(contents.Recordings) == 0) == (contents.NotActivity == "") {
			t.Fatalf("%d recordings, yet %q", len(contents.Recordings), contents.NotActivity)
		}
	})
}
