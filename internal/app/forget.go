package app

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/worker"
)

// forgetChore erases from the journal what can no longer be restored.
func (a *app) forgetChore() worker.Chore {
	return worker.Chore{
		Name: "forget",
		Due: func(ctx context.Context, id domain.AthleteID) (bool, error) {
			return a.db.For(id).HasExpiredDeletions(ctx, a.now())
		},
		Do: func(ctx context.Context, id domain.AthleteID) (bool, error) {
			return false, a.db.For(id).ForgetExpiredDeletions(ctx, a.now())
		},
	}
}
