package ingest

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/table"
	"github.com/pacer-coach/pacer/internal/store"
)

// withdrawMisdated takes back what this very file gave when day and month were
// read the other way round. That is so when the file is known, all of that
// reading is stored, and some of this one is not.
func withdrawMisdated(ctx context.Context, tx *store.Tx, file *reading) error {
	if file.inOrder == nil || file.ledger.Source == domain.SourceStravaExport { // whose rows have ids
		return nil
	}
	if name, err := tx.FileName(ctx, file.hash); err != nil || name == "" {
		return err
	}
	if whole, err := isStored(ctx, tx, &file.ledger); err != nil || whole {
		return err
	}
	for _, order := range []table.DateOrder{table.DayFirst, table.MonthFirst} {
		other, err := file.inOrder(order)
		if err != nil {
			continue // so it was never imported that way
		}
		whole, err := isStored(ctx, tx, &other)
		if whole {
			err = withdrawExcept(ctx, tx, &other, &file.ledger)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isStored reports whether every activity and daily value of a ledger stands in the store.
func isStored(ctx context.Context, tx *store.Tx, l *domain.Ledger) (bool, error) {
	for i := range l.Activities {
		origins, err := tx.OriginsOfRecord(ctx, l.Source, l.Activities[i].Key)
		if err != nil || len(origins) == 0 || origins[0].Withdrawn {
			return false, err
		}
	}
	for _, value := range l.Values {
		stored, err := tx.DailyValues(ctx, value.Date, value.Date, value.Metric)
		if err != nil || !slices.Contains(stored, value) {
			return false, err
		}
	}
	return true, nil
}

// withdrawExcept takes back what one ledger gave and another does not.
func withdrawExcept(ctx context.Context, tx *store.Tx, old, kept *domain.Ledger) error {
	keys, values := map[string]bool{}, map[domain.DailyValue]bool{}
	for i := range kept.Activities {
		keys[kept.Activities[i].Key] = true
	}
	for _, value := range kept.Values {
		values[value] = true
	}
	for i := range old.Activities {
		if keys[old.Activities[i].Key] {
			continue
		}
		before, err := tx.OriginsOfRecord(ctx, old.Source, old.Activities[i].Key)
		if err != nil {
			return err
		}
		after := slices.Clone(before)
		for leg := range after {
			after[leg].Withdrawn = true
		}
		if _, err := regroup(ctx, tx, before, after); err != nil {
			return err
		}
	}
	for _, value := range old.Values {
		if values[value] {
			continue
		}
		if err := tx.DeleteDailyValue(ctx, value); err != nil {
			return err
		}
	}
	return nil
}
