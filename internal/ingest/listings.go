package ingest

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/store"
)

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
