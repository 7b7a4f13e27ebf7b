package ingest

import (
	"context"
	"errors"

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
