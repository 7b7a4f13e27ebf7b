package charts

import (
	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
)

// unitSuffixes end the names of key numbers.
var unitSuffixes = map[domain.Unit]string{
	domain.UnitPercent: "_pct", domain.UnitDistance: "_m", domain.UnitElevation: "_m", domain.UnitClock: "_s", domain.UnitDuration: "_s",
	domain.UnitPace: "_s_per_km", domain.UnitPaceGap: "_s_per_km", domain.UnitSwimPace: "_s_per_100m", domain.UnitSpeed: "_m_per_s",
	domain.UnitHeartRate: "_hr", domain.UnitPower: "_w", domain.UnitMillis: "_ms", domain.UnitWeight: "_kg", domain.UnitTemperature: "_c",
}

// measure is an axis in the athlete's units, with the way there from SI.
type measure struct {
	chart.Axis
	unit           domain.Unit
	factor, offset float64
}

func (m measure) of(value float64) float64 { return value*m.factor + m.offset }

func (m measure) at(value domain.Opt) float64 { return m.of(orGap(value)) }

func (m measure) fromZero() measure {
	m.Holds = append(m.Holds, 0)
	return m
}

// measure returns the axis of a unit. A pace has faster upward.
func (s *Studio) measure(title string, unit domain.Unit) measure {
	m := measure{Axis: chart.Axis{Title: title}, unit: unit, factor: 1}
	either := func(metricUnit string, metricFactor float64, imperialUnit string, imperialFactor float64) {
		if m.Unit, m.factor = metricUnit, metricFactor; s.Words.Units == domain.Imperial {
			m.Unit, m.factor = imperialUnit, imperialFactor
		}
	}
	switch unit {
	case domain.UnitDecimal:
		m.Decimals = 1
	case domain.UnitRatio:
		m.Decimals = 2
	case domain.UnitPercent:
		m.Unit, m.Decimals = "%", 1
	case domain.UnitDistance:
		either("km", 0.001, "mi", 1/domain.MetresPerMile)
		m.Decimals = 2
	case domain.UnitElevation:
		either("m", 1, "ft", 1/domain.MetresPerFoot)
	case domain.UnitClock:
		m.Scale = chart.Clock
	case domain.UnitDuration:
		m.Scale = chart.Duration
	case domain.UnitPace:
		either("/km", 1, "/mi", domain.MetresPerMile/1000)
		m.Scale, m.Reversed, m.LeastSpan = chart.Clock, true, 20
	case domain.UnitSwimPace:
		either("/100 m", 1, "/100 yd", domain.MetresPerYard)
		m.Scale, m.Reversed, m.LeastSpan = chart.Clock, true, 10
	case domain.UnitSpeed:
		either("km/h", 3.6, "mph", hourS/domain.MetresPerMile)
		m.Decimals = 1
	case domain.UnitHeartRate:
		m.Unit, m.LeastSpan = "bpm", 8
	case domain.UnitPower:
		m.Unit = "W"
	case domain.UnitMillis:
		m.Unit = "ms"
	case domain.UnitWeight:
		either("kg", 1, "lb", 1/domain.KilogramsPerPound)
		m.Decimals, m.LeastSpan = 1, 2
	case domain.UnitTemperature:
		if either("°C", 1, "°F", 1.8); m.factor != 1 {
			m.offset = 32
		}
		m.Decimals, m.LeastSpan = 1, 4
	default:
	}
	return m
}

// speedMeasure counts speed the way that a sport does; count turns m/s into its unit.
func (s *Studio) speedMeasure(sport domain.Sport) (m measure, count func(float64) float64) {
	switch {
	case sport.OnFoot():
		return s.measure(s.word("pace"), domain.UnitPace), func(speed float64) float64 { return 1000 / speed }
	case sport == domain.Swim:
		return s.measure(s.word("pace"), domain.UnitSwimPace), func(speed float64) float64 { return 100 / speed }
	default:
		return s.measure(s.word("speed"), domain.UnitSpeed), func(speed float64) float64 { return speed }
	}
}

func (s *Studio) heightMeasure() measure {
	const leastM = 40
	m := s.measure(s.word("altitude"), domain.UnitElevation)
	m.LeastSpan = m.of(leastM)
	return m
}
