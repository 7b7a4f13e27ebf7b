package metric_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/testkit"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

func TestMetricReferenceIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Metrics\n\nGenerated from the registry by `make docs`.\n")
	page.WriteString("[Cleaning, thresholds and explanations](analysis.md) describes the inputs.\n")
	seen := map[string]bool{}
	for _, m := range metric.Registry() {
		if seen[m.Key] || m.Formula == "" || m.Source == "" || m.Limits == "" || m.Needs == "" {
			t.Errorf("%s is repeated or incomplete", m.Key)
		}
		seen[m.Key] = true
		fmt.Fprintf(&page, "\n## %s\n\n%s.\n\n| Key | Unit | Over activities | Needs |\n|---|---|---|---|\n| `%s` | %s | %s | %s |\n\n- Source: %s.\n- Limits: %s.\n",
			m.Title, m.Formula, m.Key, m.Unit, m.Aggregation, m.Needs, m.Source, m.Limits)
	}
	testkit.Golden(t, "docs/metrics.md", page.String())
}
