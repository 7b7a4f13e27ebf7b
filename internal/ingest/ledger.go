package ingest

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/garminexport"
	"github.com/pacer-coach/pacer/internal/format/table"
	"github.com/pacer-coach/pacer/internal/store"
)

var (
	tableFormat = fileFormat{name: "table", detect: table.Detect}
	// garminFormat is known by a file's name.
	garminFormat = fileFormat{name: "json"}
)

// readLedger reads a file that has no samples.
func readLedger(e entry, info store.FileInfo, options table.Options) (r *reading, err error) {
	r = &reading{hash: info.Hash}
	switch {
	case e.format == &garminFormat:
		r.ledger = garminexport.Decode(e.baseName(), e.content)
	case e.cutShort:
		return nil, domain.Errorf(domain.Invalid, "The compressed file is cut short, so its last row cannot be trusted.")
	default:
		if r.ledger, err = table.Decode(e.content, options); errors.Is(err, table.ErrUnknown) {
			return nil, e.unrecognised()
		} else if err != nil {
			return nil, domain.Errorf(domain.Invalid, "%w", err)
		}
		r.inOrder = func(order table.DateOrder) (domain.Ledger, error) {
			return table.Decode(e.content, table.Options{Units: options.Units, DateOrder: order})
		}
	}
	r.packed = store.PackFile(info, e.content)
	return r, nil
}

// putLedger stores all of a ledger but its activities, and marks the days on which something was new.
func putLedger(ctx context.Context, tx *store.Tx, file *reading, changedDays map[domain.Date]bool) error {
	l := &file.ledger
	hasKit := len(l.Kit.Gear)+len(l.Kit.Records) > 0
	if len(l.Values)+len(l.Activities) == 0 && !hasKit {
		return nil
	}
	if hasKit {
		if err := amendKit(ctx, tx, l.Source, l.Kit); err != nil {
			return err
		}
	}
	if err := withdrawMisdated(ctx, tx, file); err != nil {
		return err
	}
	if err := tx.PutFile(ctx, file.packed); err != nil {
		return err
	}
	if l.Source == domain.SourceWatch {
		values, err := withoutOvertaken(ctx, tx, l.Values)
		if err != nil {
			return err
		}
		return putDays(ctx, tx, values, changedDays)
	}
	return putDays(ctx, tx, l.Values, changedDays)
}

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

// amendKit replaces the gear or the records, which come in files of their own.
func amendKit(ctx context.Context, tx *store.Tx, source domain.Source, given domain.Kit) error {
	kit, err := tx.Kit(ctx, source)
	if err != nil {
		return err
	}
	if given.Gear != nil {
		kit.Gear = given.Gear
	}
	if given.Records != nil {
		kit.Records = given.Records
	}
	// The kit lies in the row of a connection, which stays disconnected.
	if err := tx.UpdateConnection(ctx, source, func(*domain.Connection) {}); err != nil {
		return err
	}
	return tx.PutKit(ctx, source, kit)
}

// listings holds the activities of ledgers back until the end of an import,
// when the files that they name have been stored, in whatever order they came.
type listings struct {
	records []listed
	hashes  map[string]string // of the activity files, by place
}

type listed struct {
	Record
	place string
}

// placeOf is a file's name as a ledger would give it, compressed or not.
func placeOf(name string) string {
	return strings.TrimSuffix(path.Clean(filepath.ToSlash(name)), ".gz")
}

func (l *listings) note(name string, file *reading) {
	if len(file.digests) > 0 {
		l.hashes[placeOf(name)] = file.hash
	}
	for i := range file.ledger.Activities {
		activity := &file.ledger.Activities[i]
		l.records = append(l.records, listed{
			Record{Source: file.ledger.Source, SourceID: activity.Key, Summary: &activity.Summary},
			placeOf(path.Join(path.Dir(filepath.ToSlash(name)), activity.File)),
		})
	}
}

func (l *listings) store(ctx context.Context, scope *store.Scope, total *Counts) error {
	const batch = 100
	for records := range slices.Chunk(l.records, batch) {
		err := scope.Write(ctx, func(tx *store.Tx) (err error) {
			for _, record := range records {
				var file *reading
				if hash := l.hashes[record.place]; hash != "" {
					file = &reading{hash: hash}
					if file.digests, err = tx.Digests(ctx, hash, 0); err != nil {
						return err
					}
				}
				counts, err := put(ctx, tx, record.Record, file)
				if err != nil {
					return err
				}
				if file == nil { // or else it was counted with its file
					total.Add(counts)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
