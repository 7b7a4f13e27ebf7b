package gpx

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/pacer-coach/pacer/internal/domain"
)

const run = `<?xml version="1.0" encoding="UTF-8"?>
<gpx creator="StravaGPX"><trk><name>Tour du lac, été</name><type>9</type>
<trkseg>
<trkpt lat="45.9" lon="6.13"><ele>447.5</ele><time>2026-03-10T06:00:00Z</time></trkpt>
<trkpt lat="45.901" lon="6.13"><time>2026-03-10T06:00:30.5Z</time><extensions><power>250</power>
 <x:TrackPointExtension><x:hr>141</x:hr><x:cad>86</x:cad><x:atemp>9</x:atemp></x:TrackPointExtension></extensions></trkpt>
</trkseg><trkseg>
<trkpt lat="45.902" lon="6.13"><time>2026-03-10T06:02:00Z</time></trkpt>
</trkseg></trk></gpx>`

func decodeOne(t *testing.T, text string) domain.Recording {
	t.Helper()
	contents, err := Decode([]byte(text))
	if err != nil || len(contents.Recordings) != 1 {
		t.Fatalf("%d recordings, error %v", len(contents.Recordings), err)
	}
	return contents.Recordings[0]
}

func TestTrackWithExtensionsAndSegments(t *testing.T) {
	got := decodeOne(t, run)
	want := domain.Summary{
		Start: time.Date(2026, 3, 10, 6, 0, 0, 0, time.UTC), Sport: domain.Run,
		Name: "Tour du lac, été", Device: "StravaGPX", ElapsedS: domain.Some(120),
	}
	if !reflect.DeepEqual(got.Summary, want) {
		t.Errorf("summary = %+v", got.Summary)
	}
	if s := got.Streams; !slices.Equal(s.TimeS, []float64{0, 30.5, 120}) || !slices.Equal(s.Pauses, []domain.Span{{FromS: 30.5, ToS: 120}}) {
		t.Errorf("times %v, pauses %v", s.TimeS, s.Pauses)
	}
	for channel, want := range map[domain.Channel]float64{domain.Latitude: 45.901, domain.HeartRate: 141, domain.Cadence: 86, domain.Power: 250, domain.Temperature: 9} {
		if value := got.Streams.Columns[channel][1]; value != want {
			t.Errorf("channel %d = %v, want %v", channel, value, want)
		}
	}
}

func TestWaysOfSavingGiveTheSameTrack(t *testing.T) {
	saved := func(as encoding.Encoding, declared string) string {
		text, err := as.NewEncoder().String(strings.Replace(run, "UTF-8", declared, 1))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, text := range map[string]string{
		"byte-order mark":  "\uFEFF" + run,
		"leading space":    "\r\n  " + run,
		"comment":          strings.Replace(run, "<gpx", "<!-- <saved> -->\n<gpx", 1),
		"UTF-16":           saved(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16"),
		"UTF-16, no mark":  saved(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "UTF-8"),
		"declared charset": saved(charmap.Macintosh, "macintosh"),
		"false UTF-8":      saved(charmap.Windows1252, "UTF-8"),
		"XML 1.1":          strings.Replace(run, `"1.0"`, `"1.1"`, 1),
		"HTML entities":    strings.ReplaceAll(run, "é", "&eacute;"),
		"padded":           run + "\x00\x00",
	} {
		t.Run(name, func(t *testing.T) {
			if got := decodeOne(t, text); !reflect.DeepEqual(got.Summary, decodeOne(t, run).Summary) {
				t.Errorf("summary = %+v", got.Summary)
			}
		})
	}
}

func TestWaysOfWritingGiveTheSameSamples(t *testing.T) {
	const point = `<trkpt lat="45.901" lon="6.13">`
	for name, pairs := range map[string][]string{
		"Windows line ends":     {"\n", "\r\n"},
		"one line":              {"\n", ""},
		"indented values":       {"<time>", "<time>\n\t", "</time>", "\n</time>", "141", " 141 "},
		"single quotes":         {`"`, "'"},
		"longitude first":       {point, `<trkpt lon="6.13" lat="45.901">`},
		"decimal commas":        {"45.901", "45,901", "447.5", "447,5"},
		"exponent":              {"447.5", "4.475E2"},
		"CDATA":                 {"Tour du lac, été", "<![CDATA[Tour du lac, été]]>"},
		"prefix on everything":  {"<trk", "<g:trk", "</trk", "</g:trk", "<gpx", "<g:gpx", "</gpx", "</g:gpx"},
		"Garmin's prefix":       {"x:", "ns3:"},
		"Cluetrust's names":     {"x:hr>", "gpxdata:hr>", "x:cad>", "gpxdata:cadence>", "x:atemp>", "gpxdata:temp>"},
		"Garmin's power":        {"power>", "gpxpx:PowerInWatts>"},
		"fractional heart rate": {"141", "141.0"},
		"time of saving":        {"<trk>", "<metadata><name>Export</name><time>2027-01-01T00:00:00Z</time></metadata><trk>"},
		"waypoints":             {"<trk>", `<wpt lat="1" lon="2"><name>Lap 1</name><time>2026-03-10T05:00:00Z</time></wpt><trk>`},
		"a link with a type":    {"</type>", `</type><link href="https://example.org"><type>text/html</type></link>`},
		"empty segments":        {"</trk>", "<trkseg/><trkseg></trkseg></trk><trk/>"},
		"a point without time":  {point, `<trkpt lat="45.9005" lon="6.13"/>` + point},
		"a named point":         {point, point + "<name>TP2</name><sat>7</sat><hdop>1.2</hdop>"},
		"seven decimals":        {"30.5Z", "30.5000000Z"},
		"a style sheet":         {"<gpx ", `<?xml-stylesheet href="a.xsl"?><!DOCTYPE gpx><gpx `},
	} {
		if got, want := decodeOne(t, strings.NewReplacer(pairs...).Replace(run)), decodeOne(t, run); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestTimesWithAnOffsetOrNoZone(t *testing.T) {
	local := decodeOne(t, strings.ReplaceAll(run, "Z<", "+05:30<")).Summary
	if local.Start.Format(time.TimeOnly) != "00:30:00" || local.UTCOffsetS != domain.Some(19800) || local.WallClock {
		t.Errorf("with an offset: %+v", local)
	}
	if bare := decodeOne(t, strings.ReplaceAll(run, "Z<", "<")).Summary; bare.Start.Hour() != 6 || !bare.WallClock {
		t.Errorf("with no zone: %+v", bare)
	}
}

func TestSportComesFromTheTypeOrElseTheName(t *testing.T) {
	for tags, want := range map[string]string{
		"<type>trail_running</type><name>Bike path</name>": "run/trail",
		"<type>VirtualRide</type>":                         "ride/virtual",
		"<name>Running 8/31/19 12:35 pm</name>":            "run/",
		"<name>Run to the bike shop</name>":                "/",
		"<name>Brunch</name>":                              "/",
	} {
		got := decodeOne(t, strings.Replace(run, "<name>Tour du lac, été</name><type>9</type>", tags, 1)).Summary
		if sport := string(got.Sport) + "/" + string(got.SubSport); sport != want {
			t.Errorf("%s: %s, want %s", tags, sport, want)
		}
	}
}

func TestCutFileIsRecoveredAndFlagged(t *testing.T) {
	cut, _, _ := strings.Cut(run, "45.902")
	got := decodeOne(t, cut)
	if got.Streams.Len() != 2 || !got.Summary.Flagged(domain.FlagDamagedFile) {
		t.Errorf("%d samples, flags %v", got.Streams.Len(), got.Summary.Flags)
	}
	if _, err := Decode([]byte(run[:90])); domain.CodeOf(err) != domain.Invalid {
		t.Errorf("cut before any point: %v", err)
	}
}

func TestRoutesAreNotActivities(t *testing.T) {
	for _, text := range []string{
		strings.ReplaceAll(run, "time>", "cmt>"),
		strings.ReplaceAll(run, "2026-03-10", "1970-01-01"),
		`<gpx><rte><rtept lat="1" lon="2"><time>2026-03-10T06:00:00Z</time></rtept></rte></gpx>`,
	} {
		if contents, err := Decode([]byte(text)); err != nil || contents.NotActivity != "course" {
			t.Errorf("%+v, error %v", contents, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(run))
	f.Fuzz(func(t *testing.T, data []byte) {
		contents, _ := Decode(data)
		for _, r := range contents.Recordings {
			if !slices.IsSorted(r.Streams.TimeS) {
				t.Fatal("times are out of order")
			}
		}
	})
}
