package trend

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

// thresholdChanges lists each value that came into force in the range.
func thresholdChanges(h *History) Trend {
	t := Trend{Metric: "thresholds", Direction: Listed}
	for _, set := range h.Thresholds {
		if !h.Asked.Holds(set.From) {
			continue
		}
		now, before := h.Thresholds.On(set.From, set.Sport)[set.Kind], h.Thresholds.On(set.From-1, set.Sport)[set.Kind]
		if now.From != set.From || now.Source != set.Source || now.Origin != set.Origin || now.Sport != set.Sport || now.Value == before.Value {
			continue
		}
		change := Row{Date: set.From}
		var unit domain.Unit
		change.Value, unit = set.Kind.Shown(set.Value)
		change.Before, _ = set.Kind.Shown(before.Value)
		// The kinds have no unit in common, so a row holds only words.
		t.Rows = append(t.Rows, Row{Date: set.From, Finding: change.worded("trend.threshold", unit,
			domain.Word("threshold", "trend.kind."+string(set.Kind)), sportArg(set.Sport), domain.Word("origin", "trend.origin."+string(set.Origin)))})
	}
	slices.SortStableFunc(t.Rows, byDate)
	t.Findings = []domain.Finding{domain.Say("trend.thresholds", domain.Count("count", len(t.Rows)))}
	return t.ifListed()
}

func byDate(a, b Row) int { return a.Date.DaysSince(b.Date) }

func sportArg(sport domain.Sport) domain.Arg {
	if sport == "" {
		return domain.Word("sport", "trend.all_sports")
	}
	return domain.Word("sport", locale.SportMessage(sport))
}

// zoneChanges lists where the zones at a source, or in the watch's files, differ
// from the ones before in the same sport.
func zoneChanges(h *History) Trend {
	t := Trend{Metric: "zones", Direction: Listed}
	last := map[string][]float64{}
	note := func(code string, sport domain.Sport, date domain.Date, bounds []float64) {
		before := last[code+string(sport)]
		if len(bounds) == 0 {
			return
		}
		if last[code+string(sport)] = bounds; before != nil && !slices.Equal(before, bounds) && h.Asked.Holds(date) {
			t.Rows = append(t.Rows, Row{Date: date, Finding: domain.Say(code, domain.OnDate("date", date), sportArg(sport), boundsArg("value", bounds), boundsArg("before", before))})
		}
	}
	for _, zones := range h.Zones {
		note("trend.source_zones", zones.Sport, zones.From, zones.FloorsHR)
	}
	for i := range h.Past {
		a, zones := &h.Past[i].Activity, h.Past[i].Facts.Device
		note("trend.hr_zones", a.Sport, a.Date, zones.HRBounds)
		note("trend.power_zones", a.Sport, a.Date, zones.PowerBounds)
	}
	slices.SortStableFunc(t.Rows, byDate)
	t.Findings = []domain.Finding{domain.Say("trend.zones", domain.Count("count", len(t.Rows)))}
	return t.ifListed()
}

func boundsArg(name string, bounds []float64) domain.Arg {
	const openEnded = 5000 // devices close their top zone with a huge number
	var texts []string
	for _, bound := range bounds {
		if bound < openEnded {
			texts = append(texts, fmt.Sprintf("%.0f", bound))
		}
	}
	return domain.Text(name, strings.Join(texts, "/"))
}
