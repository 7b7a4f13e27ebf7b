package reply

import (
	"math"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// Weather is the air of an activity.
type Weather struct {
	domain.Weather
	// HeatSlowdownPct is how much slower the same effort is, by a rule of thumb.
	HeatSlowdownPct domain.Opt `json:"heat_slowdown_pct,omitzero"`
	Finding         string     `json:"finding"`
	// Credit must be shown beside the values.
	Credit string `json:"credit"`
}

// NewWeather describes the weather.
func NewWeather(words locale.Printer, w domain.Weather) *Weather {
	return &Weather{Weather: w, HeatSlowdownPct: heatSlowdown(w), Finding: describeWeather(words, w), Credit: Credit(words, w.Source)}
}

// Forecast is the weather expected for a workout or a race.
type Forecast struct {
	Start        string     `json:"start"`
	TemperatureC domain.Opt `json:"temperature_c,omitzero"`
	DewPointC    domain.Opt `json:"dew_point_c,omitzero"`
	WindSpeed    domain.Opt `json:"wind_m_per_s,omitzero"`
	RainMM       domain.Opt `json:"rain_mm,omitzero"`
	// Finding names its source.
	Finding string `json:"finding"`
}

// NewForecast describes a forecast, or returns nil for none.
func NewForecast(words locale.Printer, f *history.Forecast) *Forecast {
	if f == nil {
		return nil
	}
	return &Forecast{
		Start: f.Start.Format(time.RFC3339), TemperatureC: f.TemperatureC, DewPointC: f.DewPointC, WindSpeed: f.WindSpeed, RainMM: f.RainMM,
		Finding: words.Say(domain.Say("weather.forecast", domain.Text("time", f.Start.Format("15:04")),
			domain.Text("weather", describeWeather(words, f.Weather)), domain.Text("credit", Credit(words, f.Source)))),
	}
}

// Credit names a source of maps or weather as its licence asks.
func Credit(words locale.Printer, source domain.Source) string {
	return words.Say(domain.Finding{Code: "credit." + string(source)})
}

func heatSlowdown(w domain.Weather) domain.Opt {
	if !w.TemperatureC.Known() || !w.DewPointC.Known() {
		return domain.Opt{}
	}
	return domain.Some(metric.HeatSlowdownPct(w.TemperatureC.Or(0), w.DewPointC.Or(0))).Round(1)
}

func describeWeather(words locale.Printer, w domain.Weather) string {
	const leastRainMM, leastHeadwind, hotPct = 0.1, 1, 2
	var parts []string
	add := func(shown bool, code string, unit domain.Unit, value domain.Opt) {
		if shown && value.Known() {
			parts = append(parts, words.Say(domain.Say("weather."+code, domain.Num("value", unit, math.Abs(value.Or(0))))))
		}
	}
	parts = append(parts, words.Optional(domain.UnitTemperature, w.TemperatureC))
	add(true, "humidity", domain.UnitPercent, w.HumidityPct)
	add(true, "wind", domain.UnitSpeed, w.WindSpeed)
	add(w.Headwind.Or(0) >= leastHeadwind, "headwind", domain.UnitSpeed, w.Headwind)
	add(w.Headwind.Or(0) <= -leastHeadwind, "tailwind", domain.UnitSpeed, w.Headwind)
	add(w.RainMM.Or(0) >= leastRainMM, "rain", domain.UnitRain, w.RainMM)
	add(heatSlowdown(w).Or(0) >= hotPct, "heat", domain.UnitPercent, heatSlowdown(w))
	return strings.Join(parts, ", ") + "."
}
