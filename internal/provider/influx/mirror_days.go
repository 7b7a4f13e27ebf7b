package influx

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// EraseDay deletes what [Mirror.PutDay] wrote. The curves of the daytime stay: they only
// ever grow, and those of a day abroad lie partly within its neighbour.
func (m *Mirror) EraseDay(ctx context.Context, date domain.Date) error {
	byWindow := map[string][]string{}
	for _, kind := range measurements() {
		if kind.values != nil || kind.name == sleepIntraday {
			from, to := kind.window(domain.Period{From: date, To: date}, m.home)
			window := fmt.Sprintf("time >= %dms AND time < %dms", from.UnixMilli(), to.UnixMilli())
			byWindow[window] = append(byWindow[window], kind.name)
		}
	}
	for window, names := range byWindow {
		if err := m.erase(ctx, names, window); err != nil {
			return err
		}
	}
	return nil
}

// PutDay writes a day's values and curves, unless garmin-grafana covers the day.
func (m *Mirror) PutDay(ctx context.Context, day domain.Day, series []domain.Series) error {
	if day.Date <= m.lastDay {
		return nil
	}
	l := m.lines()
	for _, kind := range measurements() {
		l.point(kind.name, "")
		for _, field := range slices.Sorted(maps.Keys(kind.values)) {
			l.number(field, day.Value(kind.values[field]).Times(perUnit(kind.values[field])).Round(6))
		}
		if kind.name == trainingStatus {
			status, _ := domain.DailyTrainingStatus.Metric()
			l.words(statusPhrase, strings.ToUpper(status.Label(day.Value(status.Key).Or(0))))
		}
		if kind.morning {
			l.at(m.waking(day))
		} else {
			l.at(day.Date.Time(kind.zone(m.home)))
		}
		for field, key := range kind.curves {
			if at := slices.IndexFunc(series, func(s domain.Series) bool { return s.Metric == key }); at >= 0 {
				m.addCurve(l, column{kind.name, field}, series[at], day)
			}
		}
	}
	return m.flush(ctx, l, true)
}

// waking returns when the athlete woke, or 07:00, but always a time within the day at home.
func (m *Mirror) waking(day domain.Day) time.Time {
	const usualS = 7 * 3600
	midnight := day.Date.Time(m.home)
	_, homeOffsetS := midnight.Zone()
	afterS := day.Value(domain.DailyWakeTime).Or(usualS) + float64(homeOffsetS) - day.Value(domain.DailySleepOffset).Or(float64(homeOffsetS))
	if woke := offset(midnight, afterS); domain.DateOf(woke) == day.Date {
		return woke
	}
	return offset(midnight, usualS)
}

func (m *Mirror) addCurve(l *lines, into column, curve domain.Series, day domain.Day) {
	for i, p := range curve.Points {
		l.point(into.measurement, "").number(into.field, domain.Some(p.Value))
		if curve.Metric == domain.SeriesSleepStage {
			endS := max(m.waking(day).Unix(), p.AtS)
			if i+1 < len(curve.Points) {
				endS = curve.Points[i+1].AtS
			} else if !day.Value(domain.DailyWakeTime).Known() {
				endS = p.AtS
			}
			l.count(stageSeconds, int(endS-p.AtS))
		}
		l.at(time.Unix(p.AtS, 0))
	}
}

func offset(start time.Time, seconds float64) time.Time {
	return start.Add(time.Duration(seconds * float64(time.Second)))
}
