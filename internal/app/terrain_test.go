package app_test

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/osm"
	"github.com/pacer-coach/pacer/internal/provider/overpass/overpasstest"
	"github.com/pacer-coach/pacer/internal/provider/valhalla/valhallatest"
	"github.com/pacer-coach/pacer/internal/store/storetest"
	"github.com/pacer-coach/pacer/internal/testkit"
	"github.com/pacer-coach/pacer/internal/training/terrain/terraintest"
)

var _ = furnish(func(p *apptest.Pacer) []string {
	p.Record(apptest.Outing{Start: "2026-06-10T07:00:00+02:00", DistanceM: 3000, TimeS: 900, From: paris})
	p.OK("maps", "add", p.File("paris.osm.pbf", osm.Encode(northRoad(*paris))))
	id := p.Call("get_activity", `{"date":"2026-06-10"}`).Text("id")
	return []string{p.Call("update_athlete", `{"segments":[{"name":%q,"activity_id":%q,"to":"1 km"}]}`, privateText, id).Text("segments.0.id")}
}, nil)

const withTerrain = `{"include":["terrain","splits"],"date":%q}`

// northRoad runs 1 km on asphalt, 1 km on tagged gravel and 1 km on an untagged
// path, with a motorway and a grass track close beside it.
func northRoad(from domain.Position) []osm.Drawn {
	way := func(eastM, fromM, toM float64, tags ...string) osm.Drawn {
		return osm.Drawn{Tags: tags, Points: []domain.Position{terraintest.Moved(from, eastM, fromM), terraintest.Moved(from, eastM, toM)}}
	}
	return []osm.Drawn{
		way(0, 0, 1000, "highway", "residential", "surface", "asphalt"), way(0, 1000, 2000, "highway", "track", "surface", "fine_gravel"),
		way(0, 2000, 3000, "highway", "path"), way(1, 0, 3000, "highway", "motorway"), way(20, 0, 3000, "highway", "track", "surface", "grass"),
	}
}

func threeK(day string, from domain.Position) apptest.Outing {
	return apptest.Outing{Start: day + "T08:00:00Z", DistanceM: 3000, TimeS: 900, From: &from}
}

func wantNorthRoad(t *testing.T, got apptest.JSON) {
	t.Helper()
	got.Near("terrain.matched_m", 3000, 1).Want("splits.0.surface", "paved", "splits.1.surface", "gravel", "splits.2.surface", "unpaved")
	got.Find("terrain.surfaces", "surface", "gravel").Near("distance_m", 1000, 10).Near("inferred_m", 0, 0)
	got.Find("terrain.surfaces", "surface", "unpaved").Near("distance_m", 1000, 10).Near("inferred_m", 1000, 10)
	got.Find("terrain.ways", "way", "residential").Near("distance_m", 1000, 10)
	got.Mentions("terrain.credit", "OpenStreetMap contributors")
}

func TestAMapMatchesPastAndLaterActivities(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		far, between := terraintest.Moved(*paris, 40_000, 0), terraintest.Moved(*paris, 20_000, 0)
		p.Record(threeK("2026-06-01", *paris))
		p.Call("get_activity", withTerrain, "2026-06-01").Near("terrain.matched_m", 0, 0).Mentions("caveats", "pacer maps add")

		download := p.File("region.osm.pbf", osm.Encode(append(northRoad(*paris), northRoad(far)...)))
		apptest.Parse(t, p.OK("maps", "add", download, "--json")).Near("matched", 1, 0)
		wantNorthRoad(t, p.Call("get_activity", withTerrain, "2026-06-01"))

		// A new place needs the file again, after the athlete has tidied up.
		if err := os.Remove(download); err != nil {
			t.Fatal(err)
		}
		virtual := threeK("2026-06-04", *paris)
		virtual.SubSport = domain.Virtual
		p.Record(threeK("2026-06-02", far), threeK("2026-06-03", between), virtual)
		wantNorthRoad(t, p.Call("get_activity", withTerrain, "2026-06-02"))
		p.Call("get_activity", withTerrain, "2026-06-03").Near("terrain.matched_m", 0, 0).Near("terrain.not_covered_m", 3000, 1).Mentions("terrain.finding", "not covered")
		if indoors := p.Call("get_activity", withTerrain, "2026-06-04"); indoors.Has("terrain") || indoors.Has("splits.0.surface") {
			t.Errorf("a virtual run has terrain: %s", indoors)
		}

		p.Call("save_activity", `{"id":%q,"distance":"3.3 km"}`, p.Call("get_activity", `{"date":"2026-06-01"}`).Text("id"))
		p.Call("get_activity", withTerrain, "2026-06-01").Near("terrain.matched_m", 3300, 1)
		p.OK("maps", "remove", "region.osm.pbf")
		p.Call("get_activity", withTerrain, "2026-06-01").Near("terrain.matched_m", 0, 0)
	})
}

func TestABadExtractIsRefusedAndEarlierMapsStay(t *testing.T) {
	p := apptest.New(t)
	good := osm.Encode(northRoad(*paris))
	p.OK("maps", "add", p.File("region.osm.pbf", good))
	for _, bad := range [][]byte{good[:len(good)-9], nil, []byte("<html>Not found</html>"), tenK.FIT(t), bytes.Repeat([]byte{0xff}, 99)} {
		if result := p.Run("maps", "add", p.File("region.osm.pbf", bad)); result.Code != 1 || !strings.Contains(result.Stderr, "region.osm.pbf was not added") {
			t.Errorf("%d bad bytes: exit %d, %s", len(bad), result.Code, result.Stderr)
		}
	}
	p.Record(threeK("2026-06-01", *paris))
	wantNorthRoad(t, p.Call("get_activity", withTerrain, "2026-06-01"))
}

func TestALostMapFileDelaysOnlyNewPlaces(t *testing.T) {
	p, far := apptest.New(t), terraintest.Moved(*paris, 40_000, 0)
	download := p.File("region.osm.pbf", osm.Encode(append(northRoad(*paris), northRoad(far)...)))
	p.Record(threeK("2026-06-01", *paris))
	p.OK("maps", "add", download)
	if _, err := storetest.Raw(t, p.Config()).ExecContext(t.Context(), `DELETE FROM map_parts`); err != nil {
		t.Fatal(err)
	}
	p.Record(threeK("2026-06-02", *paris), threeK("2026-06-03", far))
	wantNorthRoad(t, p.Call("get_activity", withTerrain, "2026-06-02"))
	p.Call("get_activity", withTerrain, "2026-06-03").Mentions("caveats", "region.osm.pbf is missing")
	p.OK("maps", "add", download)
	wantNorthRoad(t, p.Call("get_activity", withTerrain, "2026-06-03"))
}

func TestRecordedTracesAddUpOnARealMap(t *testing.T) {
	p, folder := apptest.New(t), testkit.Shared(t, "osm", "heidelberg")
	traces, _ := filepath.Glob(filepath.Join(folder, "*.[fg][ip][tx]"))
	p.Import(traces...).Near("added", 5, 0)
	p.OK("maps", "add", filepath.Join(folder, "heidelberg.osm.pbf"))
	for _, listed := range p.Call("list_activities", `{}`).List("activities") {
		got, sumM := p.Call("get_activity", `{"id":%q,"include":["terrain"]}`, listed.Text("id")), 0.0
		staysOnNetwork := got.Text("date") != "2019-09-25"
		for _, surface := range got.List("terrain.surfaces") {
			sumM += surface.Number("distance_m")
			if surface.Text("surface") == "unknown" && staysOnNetwork && surface.Number("distance_m") > 0.05*got.Number("distance_m") {
				t.Errorf("over 5%% is unknown: %s", got.At("terrain"))
			}
		}
		if math.Abs(sumM/got.Number("distance_m")-1) > 0.003 || strings.Contains(got.At("terrain.ways").String(), "motorway") {
			t.Errorf("surfaces add up to %.0f m: %s", sumM, got)
		}
	}
	p.Call("get_activity", withTerrain, "2019-09-25").Near("terrain.off_network_m", 640, 200).Mentions("terrain.finding", "off the mapped")
	// This watch had its first fix after 626 m.
	p.Call("get_activity", withTerrain, "2019-09-14").Near("terrain.no_position_m", 626, 1).Want("splits.0.surface", "unknown")
}

func TestOverpassIsAskedOncePerCell(t *testing.T) {
	server := overpasstest.Start(t, northRoad(*paris))
	p := apptest.New(t).With("PACER_OVERPASS_URL", server.URL).With("PACER_REQUEST_GAP", "0s")
	server.TimingOut.Store(true)
	p.Record(threeK("2026-06-01", *paris))
	p.Call("get_activity", withTerrain, "2026-06-01").Near("terrain.matched_m", 0, 0).Mentions("caveats", "delayed", "Overpass")

	server.TimingOut.Store(false)
	p.OK("maps")
	wantNorthRoad(t, p.Call("get_activity", withTerrain, "2026-06-01"))
	calls := server.Calls.Load()
	p.Record(threeK("2026-06-02", *paris))
	wantNorthRoad(t, p.Call("get_activity", withTerrain, "2026-06-02"))
	p.OK("maps", "overpass", "off")
	p.Record(threeK("2026-06-03", *singapore))
	if more := server.Calls.Load() - calls; more != 0 {
		t.Errorf("%d calls for kept cells or while switched off", more)
	}
}

func TestValhallaGetsOnlyWhatNoMapCovers(t *testing.T) {
	server := valhallatest.Start(t, func(domain.Position) valhallatest.Edge {
		return valhallatest.Edge{Surface: "dirt", Use: "track", RoadClass: "service_other"}
	})
	plain := apptest.New(t)
	p := plain.With("PACER_VALHALLA_URL", server.URL).With("PACER_REQUEST_GAP", "0s")
	p.OK("maps", "add", p.File("region.osm.pbf", osm.Encode(northRoad(*paris))))
	p.Record(threeK("2026-06-01", *paris))
	if calls := server.Calls.Load(); calls != 0 {
		t.Errorf("a covered track was sent in %d calls", calls)
	}
	server.Down.Store(true)
	p.Record(threeK("2026-06-02", *singapore)).Near("added", 1, 0)
	server.Down.Store(false)
	p.OK("maps")
	// A command that lacks the setting must not undo the result.
	plain.OK("maps")
	plain.Call("get_activity", withTerrain, "2026-06-02").Want("terrain.source", "valhalla", "terrain.surfaces.0.surface", "dirt", "terrain.ways.0.way", "track").
		Near("terrain.surfaces.0.inferred_m", 3000, 1)
}

// hill rises 60 m between 1 and 2 km.
func hill(day string, timeS int) apptest.Outing {
	o := threeK(day, *paris)
	o.TimeS, o.Edit = timeS, func(r *domain.Recording) {
		for i, metres := range r.Streams.Columns[domain.Distance] {
			r.Streams.Columns[domain.Altitude][i] = 100 + 0.06*max(0, min(metres-1000, 1000))
		}
	}
	return o
}

func TestEqualTimesOnARouteShareTheirRank(t *testing.T) {
	p := apptest.New(t)
	p.Record(hill("2026-06-01", 900), hill("2026-06-02", 990), hill("2026-06-03", 990), hill("2026-06-04", 900))
	p.Call("get_activity", withTerrain, "2026-06-03").Want("terrain.route.rank", "3")
	p.Call("get_activity", withTerrain, "2026-06-04").Want("terrain.route.rank", "1")
}

func TestClimbsRoutesAndSegmentsAreTimed(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		p.Record(hill("2026-06-01", 1080), hill("2026-06-02", 900), hill("2026-06-03", 990), threeK("2026-06-04", terraintest.Moved(*paris, 200, 0)))
		got := p.Call("get_activity", withTerrain, "2026-06-03")
		got.Near("terrain.route.count", 3, 0).Near("terrain.route.rank", 2, 0).Want("terrain.route.best.date", "2026-06-02").Near("splits.1.grade_pct", 6, 0.4)
		// 60 m in 330 s is 655 m an hour.
		got.At("terrain.climbs.0").Near("gain_m", 60, 1).Near("vertical_m_per_h", 655, 15).Near("repeats.rank", 2, 0)

		add := `{"segments":[{"name":"The hill","activity_id":%q,"from":"1 km","to":"2 km"}]}`
		p.Call("update_athlete", add, got.Text("id"))
		id := p.Call("update_athlete", add, got.Text("id")).Text("segments.0.id")
		p.Record(hill("2026-06-05", 840))
		segments := p.Call("get_athlete", `{"include":["segments"]}`).List("segments")
		if len(segments) != 1 {
			t.Fatalf("segments after a repeated write: %v", segments)
		}
		segments[0].Near("count", 4, 0).Near("efforts.0.timer_s", 360, 1).Near("best.timer_s", 280, 1).Near("ascent_m", 60, 4)
		p.Call("update_athlete", `{"segments":[{"id":%q,"name":"Col"}]}`, id)
		p.Call("get_activity", withTerrain, "2026-06-05").Want("terrain.segments.0.name", "Col").Mentions("terrain.segments.0.finding", "4:40 is the fastest of 4")

		for _, part := range []string{`"from":"2 km","to":"1 km"`, `"to":"9 km"`, `"to":"50 m"`} {
			if err := p.Refuses("update_athlete", `{"segments":[{"name":"x","activity_id":%q,%s}]}`, got.Text("id"), part); err.Code != domain.Invalid {
				t.Errorf("%s: %v", part, err)
			}
		}
		if out := p.OK("segments", "remove", id); !strings.Contains(out, "no segments") {
			t.Errorf("after removal: %s", out)
		}
	})
}
