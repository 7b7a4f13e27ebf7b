package athlete

import (
	"context"

	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
)

// fillDashboards leaves the panels out when they are many; save_dashboard with an id alone gives them.
func fillDashboards(ctx context.Context, v *history.View, out *Athlete) (err error) {
	const mostBytes = 6000
	out.Dashboards, err = store.Dashboards.All(ctx, v.Store)
	if !op.Fits(out.Dashboards, mostBytes) {
		for i := range out.Dashboards {
			out.Dashboards[i].Panels = nil
		}
	}
	return err
}
