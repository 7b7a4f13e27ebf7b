package influx

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Days returns the daily values, curves and thresholds of a period. The database knows no zone, so the athlete's dates them.
func (c *Client) Days(ctx context.Context, period domain.Period, home *time.Location) (r domain.Readings, err error) {
	for _, m := range measurements() {
		days, err := c.byDay(ctx, &m, period, home)
		if err != nil {
			return r, err
		}
		for _, date := range slices.Sorted(maps.Keys(days)) {
			for field, key := range m.values {
				r.Add(date, key, dayValue(days[date], field, key).Times(1/perUnit(key)))
			}
			for field, key := range m.curves {
				if curve := curveOf(days[date], field, key); len(curve) > 0 {
					_, offsetS := time.Unix(curve[0].AtS, 0).In(home).Zone()
					r.Series = append(r.Series, domain.Series{Date: date, Metric: key, UTCOffsetS: domain.Some(float64(offsetS)), Points: curve})
				}
			}
		}
	}
	r.Thresholds, err = c.thresholds(ctx, period, home)
	return r, err
}

func (c *Client) byDay(ctx context.Context, m *measurement, period domain.Period, home *time.Location) (map[domain.Date][]point, error) {
	from, to := m.window(period, home)
	points, err := c.during(ctx, m.name, from, to)
	days := map[domain.Date][]point{}
	for _, p := range points {
		date := domain.DateOf(p.time().Add(m.ahead).In(m.zone(home)))
		days[date] = append(days[date], p)
	}
	return days, err
}

func (c *Client) thresholds(ctx context.Context, period domain.Period, home *time.Location) (thresholds []domain.Threshold, err error) {
	const toMetresPerSecond = 10
	days, err := c.byDay(ctx, &measurement{name: lactateThreshold, ahead: toNoon}, period, home)
	for _, date := range slices.Sorted(maps.Keys(days)) {
		for _, p := range days[date] {
			thresholds = domain.AppendDeviceThreshold(thresholds,
				domain.Threshold{Kind: domain.ThresholdHR, Sport: domain.Run, From: date}, p.number("HeartRateThreshold_RUNNING"))
			thresholds = domain.AppendDeviceThreshold(thresholds,
				domain.Threshold{Kind: domain.ThresholdSpeed, Sport: domain.Run, From: date}, p.number("SpeedThreshold_RUNNING").Times(toMetresPerSecond))
		}
	}
	return thresholds, err
}

// dayValue takes the last reading, but of readiness the first, which is that of the morning.
// A day that was fetched again under a new watch's name is there twice, and the fuller count of steps stands.
func dayValue(points []point, field string, key domain.DailyKey) (value domain.Opt) {
	for _, p := range points {
		switch {
		case key == domain.DailySteps && p.number(field).Known():
			value = domain.Some(max(value.Or(0), p.number(field).Or(0)))
		case key == domain.DailyTrainingStatus:
			word, _, _ := strings.Cut(strings.ToLower(p.text(statusPhrase)), "_")
			value = key.Code(word).Else(p.number(field)).Else(value)
		case strings.HasPrefix(string(key), string(domain.DailyReadiness)):
			value = value.Else(p.number(field))
		default:
			value = p.number(field).Else(value)
		}
	}
	return value
}

// curveOf leaves out repeats, the negative codes for "no reading", and the
// copy of the last sleep stage, which has no length.
func curveOf(points []point, field string, key domain.SeriesKey) (curve []domain.SeriesPoint) {
	for _, p := range points {
		value, atS := p.number(field).Or(-1), p.time().Unix()
		repeated := len(curve) > 0 && curve[len(curve)-1].AtS == atS
		if value >= 0 && !repeated && (key != domain.SeriesSleepStage || p.number(stageSeconds).Known()) {
			curve = append(curve, domain.SeriesPoint{AtS: atS, Value: value})
		}
	}
	return curve
}
