package trend

import (
	"cmp"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/terrain"
)

// mostRoutes are shown, the most frequent first.
const mostRoutes = 5

// climbingSpeed is the metres gained in an hour on the climbs of runs.
func climbingSpeed(h *History) Trend {
	var points []Point
	for i := range h.Outings {
		var all terrain.Climb
		for _, climb := range h.Outings[i].Climbs {
			all.GainM, all.TimerS = all.GainM+climb.GainM, all.TimerS+climb.TimerS
		}
		if speed, ok := all.VerticalSpeed().Get(); ok && h.Outings[i].Sport == domain.Run {
			points = append(points, Point{h.Outings[i].Date, speed})
		}
	}
	s := heightScale
	s.name, s.better = "m_per_h", 1
	return h.over("climbing_speed", s, points, domain.Say("trend.climbing_speed"))
}

// ascentPerKm is each week's ascent over its distance, out of doors.
func ascentPerKm(h *History) Trend {
	weeklyMean := func(read func(*domain.Activity) domain.Opt) []Point {
		return h.weekly(h.ofActivities(domain.Run, func(o *metric.Observed) domain.Opt {
			if a := &o.Activity; a.AscentM.Known() && a.DistanceM.Or(0) > 0 && !a.SubSport.Indoors() {
				return read(a)
			}
			return domain.Opt{}
		}), mean)
	}
	weeks := weeklyMean(func(a *domain.Activity) domain.Opt { return a.AscentM })
	for i, distance := range weeklyMean(func(a *domain.Activity) domain.Opt { return a.DistanceM }) {
		weeks[i].Value *= 1000 / distance.Value
	}
	return h.over("ascent_per_km", plain("m_per_km", 1, 0, 2), weeks)
}

func routes(h *History) (trends []Trend) {
	repeated := terrain.Routes(h.Outings)
	for _, route := range repeated[:min(len(repeated), mostRoutes)] {
		trends = append(trends, h.times("route", route.Sport, route.Efforts))
	}
	return trends
}

func segments(h *History) (trends []Trend) {
	for _, segment := range h.Segments {
		if efforts := segment.Efforts(h.Outings); len(efforts) > 0 {
			t := h.times("segment", segment.Sport, efforts)
			t.Name = segment.Name
			trends = append(trends, t)
		}
	}
	return trends
}

// times is the trend of the time over one path, whatever the effort.
func (h *History) times(key string, sport domain.Sport, efforts []terrain.Effort) Trend {
	points := make([]Point, len(efforts))
	for i, effort := range efforts {
		points[i] = Point{effort.Date, effort.TimerS}
	}
	best := slices.MinFunc(efforts, func(a, b terrain.Effort) int { return cmp.Compare(a.TimerS, b.TimerS) })
	remark := domain.Say("trend.path", sportArg(sport), domain.Num("distance", domain.UnitDistance, best.DistanceM),
		domain.Count("count", len(efforts)), domain.Num("best", domain.UnitClock, best.TimerS), domain.OnDate("date", best.Date))
	t := h.over(key, raceScale, points, remark)
	if t.Metric == "" { // all the efforts lie in an unfinished week
		t = Trend{Metric: key, Direction: TooFew, Unit: raceScale.name, Findings: []domain.Finding{remark}, Written: raceScale.unit, Points: points}
	}
	t.Value = domain.Some(best.TimerS)
	return t
}
