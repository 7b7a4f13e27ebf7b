package influx_test

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/provider/influx"
)

// FuzzAnswers gives one answer to every query of an import.
func FuzzAnswers(f *testing.F) {
	f.Add(`{"results":[{"series":[{"name":"ActivitySummary","columns":["time","ActivityID","activityType","distance","elapsedDuration","HeartRate","Latitude","totalSteps","Index"],` +
		`"values":[[1781157600000,"7","running",5000,1500,140,48.85,9000,1],[1781157601000,"7",null,-1,1e308,"a",91,null,2]]}]}]}`)
	f.Add(`{"results":[{"partial":true,"series":[{"tags":{"Device":"a"},"columns":["time"],"values":[[],[1,2]]}]}]}{"results":[{"error":"stop"}]}`)
	var answer atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(answer.Load().(string))) }))
	f.Cleanup(server.Close)
	client := influx.Client{HTTP: outbound.New(outbound.Config{Service: "InfluxDB"}), Credentials: domain.Credentials{Address: server.URL, AthleteID: "GarminStats"}}
	day := domain.DateOf(time.UnixMilli(1781157600000).UTC())
	f.Fuzz(func(t *testing.T, text string) {
		answer.Store(text)
		period := domain.Period{From: day, To: day}
		_, firstErr := client.First(t.Context())
		_, daysErr := client.Days(t.Context(), period, time.UTC)
		activities, listErr := client.Activities(t.Context(), period)
		errs := []error{firstErr, daysErr, listErr}
		for _, activity := range activities {
			_, err := client.Recording(t.Context(), activity)
			errs = append(errs, err)
		}
		for _, err := range errs {
			if domain.CodeOf(err) == domain.Internal {
				t.Fatal(err)
			}
		}
	})
}
