package charts

import (
	"context"
	"fmt"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

// Section is the charts under one heading of a page.
type Section struct {
	Heading string
	Cards   []Card
}

// Card is one chart in each of its variants that has data, or else in one empty drawing.
type Card struct {
	Wide     bool
	Variants []Drawing
}

// shelf lays out a section: each row is one wide chart, or several side by side.
type shelf struct {
	heading string
	rows    [][]Name
}

var pages = map[string][]shelf{
	"load": {
		{"load", [][]Name{{"fitness"}, {"acwr", "spike"}, {"training_status", "monotony"}}},
		{"volume", [][]Name{{"weekly_volume", "weekly_distance"}, {"year_heatmap"}}},
		{"intensity", [][]Name{{"polarization", "polarization_trend"}, {"intensity_minutes", "trimp"}}},
		{"terrain", [][]Name{{"weekly_ascent", "ascent_acwr"}, {"ascent_per_km", "climbing_speed"}, {"terrain_cost"}}},
	},
	"activity": {
		{"", [][]Name{{"route"}, {"timeline"}, {"workout_steps"}, {"swim_lengths"}, {"strength_sets"}}},
		{"effort", [][]Name{{"splits"}, {"zones", "decoupling", "peak_power"}}},
		{"terrain", [][]Name{{"elevation"}, {"surfaces", "ways", "grades"}}},
	},
	"trends": {
		{"aerobic", [][]Name{{"easy_pace"}, {"efficiency", "hr_vs_pace", "decoupling_trend", "drift_trend", "power_per_beat", "heat_effect"}}},
		{"speed", [][]Name{{"race_predictions"}, {"pace_curve", "critical_speed", "hard_pace", "volume_trend", "power_curve", "critical_power"}}},
		{"scores", [][]Name{{"vo2max", "fitness_age", "endurance_score", "hill_score", "acclimation"}}},
		{"form", [][]Name{{"running_form"}, {"climbing_speed", "ascent_per_km"}, {"routes", "segments"}}},
		{"thresholds", [][]Name{{"thresholds", "zone_history"}}},
	},
	"recovery": {
		{"recovery", [][]Name{{"hrv"}, {"resting_hr", "hrv_stability", "readiness", "readiness_factors", "body_battery", "day"}}},
		{"sleep", [][]Name{{"sleep"}, {"night", "night_trends", "sleep_times", "bedtime", "sleep_score", "sleep_regularity"}}},
		{"stress", [][]Name{{"stress", "stress_heatmap", "stress_vs_sleep", "stress_vs_load"}}},
		{"body", [][]Name{{"energy_balance", "daily_steps", "weight", "blood_pressure", "body_composition"}}},
	},
	"compare": {{"", [][]Name{{"compare"}, {"compare_gap"}}}},
}

// page returns the path of a page that shows the chart, or "".
func (d Drawing) page() string {
	if d.ActivityID != "" {
		return "/activities/" + d.ActivityID
	}
	for _, page := range []string{"load", "trends", "recovery"} {
		for _, shelf := range pages[page] {
			if slices.Contains(slices.Concat(shelf.rows...), d.Name) {
				return "/" + page
			}
		}
	}
	return ""
}

// Group is some charts under a heading.
type Group struct {
	Heading string
	Names   []Name
}

// Groups sorts every chart under the heading that it has on its page.
func Groups(words locale.Printer) (groups []Group) {
	var placed []Name
	add := func(heading string, names []Name) {
		names = slices.DeleteFunc(names, func(n Name) bool { return slices.Contains(placed, n) })
		groups, placed = append(groups, Group{words.Say(domain.Finding{Code: "chart.section." + heading}), names}), append(placed, names...)
	}
	for _, page := range []string{"load", "trends", "recovery"} {
		for _, shelf := range pages[page] {
			add(shelf.heading, slices.Concat(shelf.rows...))
		}
	}
	var ofActivity, all []Name
	for _, shelf := range pages["activity"] {
		ofActivity = append(ofActivity, slices.Concat(shelf.rows...)...)
	}
	for _, d := range catalogue {
		all = append(all, d.name)
	}
	add("activity", append(ofActivity, "compare", "compare_gap"))
	add("ahead", all)
	return groups
}

// Page draws the charts of "load", "activity", "trends", "recovery" or "compare".
func (s *Studio) Page(ctx context.Context, page string, r Request) (sections []Section, err error) {
	if pages[page] == nil {
		return nil, fmt.Errorf("no page %q has charts", page)
	}
	for _, shelf := range pages[page] {
		section := Section{}
		if shelf.heading != "" {
			section.Heading = s.Words.Say(domain.Finding{Code: "chart.section." + shelf.heading})
		}
		for _, row := range shelf.rows {
			for _, r.Chart = range row {
				variants, err := s.variants(ctx, r)
				if err != nil {
					return nil, err
				}
				section.Cards = append(section.Cards, Card{Wide: len(row) == 1, Variants: variants})
			}
		}
		sections = append(sections, section)
	}
	return sections, nil
}

func (s *Studio) variants(ctx context.Context, r Request) (drawings []Drawing, err error) {
	for _, r.Metric = range r.Chart.Switches() {
		drawing, err := s.Draw(ctx, r)
		if err != nil {
			return nil, err
		}
		drawings = append(drawings, drawing)
	}
	if filled := slices.DeleteFunc(slices.Clone(drawings), func(d Drawing) bool { return d.Empty }); len(filled) > 0 {
		return filled, nil
	}
	return drawings[:1], nil
}
