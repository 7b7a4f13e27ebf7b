package locale_test

import (
	"math"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

func FuzzQuantities(f *testing.F) {
	for _, text := range []string{"10,5 km", "13.1 mi", "half marathon", "1:45:00", "1h30", "90 min", "4:30/km", "7'15\"/mi", "154 lb", "11 st 3 lb", "-5 °C", "82 F", "2026-06-12"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name, parse := range map[string]func(string) (float64, error){
			"distance": locale.ParseDistance, "duration": locale.ParseDuration, "pace": locale.ParsePace, "weight": locale.ParseWeight, "temperature": locale.ParseTemperature,
		} {
			value, err := parse(text)
			if domain.CodeOf(err) == domain.Internal || err == nil && (math.IsNaN(value) || math.IsInf(value, 0) || value < 0 && name != "temperature") {
				t.Fatalf("as a %s: %v, %v", name, value, err)
			}
		}
		if date, err := domain.ParseDate(text); err == nil {
			if again, err := domain.ParseDate(date.String()); again != date {
				t.Fatalf("%v comes back as %v, %v", date, again, err)
			}
		}
	})
}
