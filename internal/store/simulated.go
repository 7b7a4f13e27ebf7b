package store

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
)

// EraseSimulatedHistory deletes the demo athlete's activities, originals, notes
// and daily values. It refuses for anyone else, whose originals are never deleted.
func (t *Tx) EraseSimulatedHistory(ctx context.Context) error {
	athlete, err := t.Athlete(ctx)
	if err != nil {
		return err
	}
	if !athlete.Simulated {
		return domain.Errorf(domain.Forbidden, "Only the simulated athlete's history can be erased.")
	}
	for _, table := range []string{"activities", "origins", "files", "daily_values", "series", "notes", "weather_days"} {
		changed, err := t.exec(ctx, `DELETE FROM `+table+` WHERE athlete_id = $1`)
		if err := t.noteChange(ctx, changed, err); err != nil {
			return err
		}
	}
	return nil
}
