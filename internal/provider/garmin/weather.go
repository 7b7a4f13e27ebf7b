package garmin

import (
	"context"
	"math"
	"net/http"
	"net/url"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Weather returns what a station nearby reported for an activity. It is zero when
// there is none, and on the Personal API, which has no such route.
func (c *Client) Weather(ctx context.Context, id string) (domain.Weather, error) {
	if c.personal() {
		return domain.Weather{}, nil
	}
	// Degrees are Fahrenheit even on a metric account, so speeds are taken for mph.
	var report struct {
		Temperature number `json:"temp"`
		FeelsLike   number `json:"apparentTemp"`
		DewPoint    number `json:"dewPoint"`
		HumidityPct number `json:"relativeHumidity"`
		WindFrom    number `json:"windDirection"`
		Wind        number `json:"windSpeed"`
		Gust        number `json:"windGust"`
	}
	err := c.Call(ctx, http.MethodGet, activityPath+url.PathEscape(id)+"/weather", nil, &report)
	celsius := func(f number) domain.Opt { return domain.Some((f.Or(math.NaN()) - 32) / 1.8).Round(1) }
	speed := func(mph number) domain.Opt { return mph.Times(domain.MetresPerMile / 3600).Round(1) }
	return domain.Weather{
		Source: domain.SourceGarmin, TemperatureC: celsius(report.Temperature), FeelsLikeC: celsius(report.FeelsLike), DewPointC: celsius(report.DewPoint),
		HumidityPct: report.HumidityPct.Opt, WindFromDeg: report.WindFrom.Opt, WindSpeed: speed(report.Wind), GustSpeed: speed(report.Gust),
	}, domain.UnlessNotFound(err)
}
