package app_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/osm"
	"github.com/pacer-coach/pacer/internal/testkit"
	"github.com/pacer-coach/pacer/internal/training/terrain"
)

// BenchmarkMapsAddMemory runs the built binary on extracts made of copies of
// Heidelberg's ways, each a degree further east. A run lies in the first copy, or
// one in each, so that the size of the file and the area kept vary apart.
func BenchmarkMapsAddMemory(b *testing.B) {
	centre := domain.Position{Lat: 49.41, Lon: 8.69}
	town, err := osm.Read(b.Context(), bytes.NewReader(testkit.ReadShared(b, "osm", "heidelberg", "heidelberg.osm.pbf")),
		terrain.Area{terrain.CellOf(centre): true}.Widened().Widened().Widened().Widened())
	if err != nil {
		b.Fatal(err)
	}
	for _, size := range []struct{ copies, places int }{{3, 1}, {30, 1}, {30, 10}} {
		b.Run(fmt.Sprintf("copies=%d/places=%d", size.copies, size.places), func(b *testing.B) {
			p := apptest.New(b)
			for i := range size.places {
				p.Record(threeK(fmt.Sprintf("2026-05-%02d", i+1), domain.Position{Lat: centre.Lat, Lon: centre.Lon + float64(i)}))
			}
			file := osm.Encode(copiesOf(town.Ways, size.copies))
			used := measure(b, p.Command("maps", "add", p.File("map.osm.pbf", file)))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(file))/1e6, "file-MB")
			b.ReportMetric(used.peakMiB, "peak-MiB")
		})
	}
}

func copiesOf(ways []terrain.Way, copies int) (drawn []osm.Drawn) {
	for i := range copies {
		for _, way := range ways {
			moved := osm.Drawn{Tags: []string{"highway", way.Highway, "surface", string(way.Surface)}}
			for _, point := range way.Points {
				moved.Points = append(moved.Points, domain.Position{Lat: point.Lat, Lon: point.Lon + float64(i)})
			}
			drawn = append(drawn, moved)
		}
	}
	return drawn
}
