package app

import (
	"context"

	"github.com/pacer-coach/pacer/internal/front/worker"
)

// chores lists the kinds of background work. A read-only process gets none
// that writes to a provider.
func (a *app) chores(readOnly bool) []worker.Chore {
	chores := []worker.Chore{
		{Name: "sync", Due: a.sources.Due, Do: a.sources.SyncDue},
		{Name: "enrich", Due: a.history.Enricher.Due, Do: a.history.Enricher.Slice},
		a.forgetChore(),
	}
	if a.watched != "" {
		chores = append(chores, a.watchChore())
	}
	if !readOnly {
		chores = append(chores, a.planChore(), a.deliveryChore())
	}
	return chores
}

func (a *app) startWorker(ctx context.Context, readOnly bool) (stop func()) {
	a.hasWorker.Store(true)
	return worker.Start(ctx, a.db, a.log, a.chores(readOnly), a.bell)
}
