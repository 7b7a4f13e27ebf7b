package app

import (
	"context"

	"github.com/pacer-coach/pacer/internal/derive"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/worker"
	"github.com/pacer-coach/pacer/internal/ingest"
)

// watchChore imports the watched folder for the first athlete.
func (a *app) watchChore() worker.Chore {
	folder := &ingest.Folder{Path: a.watched}
	return worker.Chore{
		Name: "watch",
		Due: func(ctx context.Context, id domain.AthleteID) (bool, error) {
			owner, err := a.db.Owner(ctx)
			return err == nil && owner.ID == id && !owner.Simulated && folder.Due(), err
		},
		Do: func(ctx context.Context, id domain.AthleteID) (bool, error) {
			report, err := folder.Import(ctx, a.db.For(id))
			for _, note := range report.Failed {
				a.log.WarnContext(ctx, "a file in the watched folder was not imported", "file", note.File, "reason", note.Reason)
			}
			if err != nil {
				return false, err
			}
			return folder.Due(), derive.Drain(ctx, a.db.For(id))
		},
	}
}
