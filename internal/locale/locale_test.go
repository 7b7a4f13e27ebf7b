package locale_test

import (
	"math"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

func TestQuantitiesInBothSystems(t *testing.T) {
	for _, c := range []struct {
		unit             domain.Unit
		value            float64
		metric, imperial string
	}{
		{domain.UnitDistance, 10000, "10.00 km", "6.21 mi"},
		{domain.UnitDistance, 400, "400 m", "400 m"},
		{domain.UnitPace, 300, "5:00/km", "8:03/mi"},
		{domain.UnitPace, 299.7, "5:00/km", "8:02/mi"},
		{domain.UnitSwimPace, 95, "1:35/100 m", "1:27/100 yd"},
		{domain.UnitSpeed, 10, "36.0 km/h", "22.4 mph"},
		{domain.UnitElevation, 230, "230 m", "755 ft"},
		{domain.UnitWeight, 70, "70.0 kg", "154.3 lb"},
		{domain.UnitTemperature, 27.8, "28 °C", "82 °F"},
		{domain.UnitDrink, 400, "400 ml", "14 fl oz"},
		{domain.UnitRain, 12.7, "12.7 mm", "0.50 in"},
		{domain.UnitClock, 6300, "1:45:00", "1:45:00"},
		{domain.UnitDuration, 26400, "7 h 20 min", "7 h 20 min"},
		{domain.UnitDate, float64(domain.NewDate(2026, 2, 20)), "Fri 2026-02-20", "Fri 2026-02-20"},
	} {
		metric := locale.Printer{}.Quantity(c.unit, c.value)
		imperial := locale.Printer{Units: domain.Imperial}.Quantity(c.unit, c.value)
		if metric != c.metric || imperial != c.imperial {
			t.Errorf("%s %v = %q and %q, want %q and %q", c.unit, c.value, metric, imperial, c.metric, c.imperial)
		}
	}
}

func TestReadingQuantities(t *testing.T) {
	for _, c := range []struct {
		parse   func(string) (float64, error)
		good    map[string]float64
		refused []string
	}{
		{locale.ParseDistance, map[string]float64{
			"10 km": 10000, "10K": 10000, "13.1 mi": 21082.41, "800m": 800, "Marathon": 42195, "21,1 km": 21100, "5,000 m": 5000, "5.000 m": 5000, "42,195 km": 42195,
		}, []string{"10", "", "-5 km", "ten km", "10 min"}},
		{locale.ParseDuration, map[string]float64{
			"1:45:00": 6300, "40:00": 2400, "90 min": 5400, "2400 s": 2400, "1h30": 5400, "1h 30m": 5400, "1 h 5 min 3 s": 3903, "4'30": 270, "1,5 h": 5400,
		}, []string{"90", "10m", "1:75", "1:75:00", "5 min 2 h", ""}},
		{locale.ParsePace, map[string]float64{
			"4:10/km": 4, "4'10 /km": 4, "4:10 min/km": 4, "5 min/km": 3.33, "8:03 per mile": 3.33, "1:40/100 m": 1, "1:40/100m": 1, "14,4 km/h": 4,
		}, []string{"4:30", "0:00/km", "fast"}},
		{locale.ParseWeight, map[string]float64{"154 lb": 69.85, "70,5kg": 70.5}, []string{"70"}},
		{locale.ParseTemperature, map[string]float64{"82 F": 27.78, "-3°C": -3}, []string{"82"}},
	} {
		for text, want := range c.good {
			if got, err := c.parse(text); err != nil || math.Abs(got-want) > 0.01 {
				t.Errorf("%q = %v, %v; want %v", text, got, err, want)
			}
		}
		for _, text := range c.refused {
			if got, err := c.parse(text); domain.CodeOf(err) != domain.Invalid {
				t.Errorf("%q = %v, %v; want it refused", text, got, err)
			}
		}
	}
}
