// Package geofabriktest stands in for Geofabrik's download server.
package geofabriktest

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

const index = `{"type":"FeatureCollection","features":[
{"type":"Feature","properties":{"id":"france","parent":"europe","name":"France","urls":{"pbf":"https://download.geofabrik.de/europe/france-latest.osm.pbf"}}},
{"type":"Feature","properties":{"id":"rhone-alpes","parent":"france","name":"Rhône-Alpes","urls":{"pbf":"https://download.geofabrik.de/europe/france/rhone-alpes-latest.osm.pbf"}}},
{"type":"Feature","properties":{"id":"elsewhere","parent":"france","name":"Elsewhere","urls":{"pbf":"https://elsewhere.invalid/elsewhere.osm.pbf"}}}]}`

// Start serves an extract as Rhône-Alpes, behind a redirect to a dated file as
// the real server does. France is listed but missing. It returns the address.
func Start(t testing.TB, extract []byte) string {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /index-v1-nogeom.json", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, index)
	})
	mux.Handle("GET /europe/france/rhone-alpes-latest.osm.pbf", http.RedirectHandler("https://download.geofabrik.de/europe/france/rhone-alpes-260611.osm.pbf", http.StatusFound))
	mux.HandleFunc("GET /europe/france/rhone-alpes-260611.osm.pbf", func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(extract))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}
