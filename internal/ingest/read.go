package ingest

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/fit"
	"github.com/pacer-coach/pacer/internal/format/gpx"
	"github.com/pacer-coach/pacer/internal/format/table"
	"github.com/pacer-coach/pacer/internal/format/tcx"
	"github.com/pacer-coach/pacer/internal/format/timezone"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/race"
)

// readerVersion rises when decoding or repair changes what is made of a file.
// A file that an older version read is read again when it next arrives.
const readerVersion = 1

// fileFormat is a kind of file that Pacer reads.
type fileFormat struct {
	name   string
	detect func(head []byte) bool
	// decode is nil for a ledger, which holds no samples.
	decode func(data []byte) (domain.Contents, error)
	// rank adds to the richness of its recordings.
	rank int
}

var formats = []fileFormat{
	{name: "fit", detect: fit.Detect, decode: fit.Decode, rank: 120},
	{name: "tcx", detect: tcx.Detect, decode: tcx.Decode, rank: 60},
	{name: "gpx", detect: gpx.Detect, decode: gpx.Decode},
	tableFormat,
}

func detect(head []byte) *fileFormat {
	if at := slices.IndexFunc(formats, func(f fileFormat) bool { return f.detect(head) }); at >= 0 {
		return &formats[at]
	}
	return nil
}

// reading is what a file holds, ready to store.
type reading struct {
	hash string
	// packed is nil when the store already has the file.
	packed  *store.File
	digests []domain.Digest
	course  *domain.RaceCourse
	ledger  domain.Ledger
	// inOrder reads a table again with its dates in a given order.
	inOrder func(table.DateOrder) (domain.Ledger, error)
}

// skipped is the error of a file that is fine, but holds nothing to import.
type skipped struct{ reason string }

func (s skipped) Error() string { return s.reason }

// read decodes a file. A panic in a decoder fails that file alone.
func read(ctx context.Context, scope *store.Scope, e entry, options table.Options) (r *reading, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			r, err = nil, domain.Errorf(domain.Invalid, "Pacer's %s reader failed on it (%v). Please report this file.", e.format.name, cause)
		}
	}()
	sum := sha256.Sum256(e.content)
	info := store.FileInfo{Hash: hex.EncodeToString(sum[:]), Name: e.baseName(), Format: e.format.name, ReaderVersion: readerVersion}
	if e.format.decode == nil {
		return readLedger(e, info, options)
	}
	r = &reading{hash: info.Hash}
	if r.digests, err = scope.Digests(ctx, info.Hash, readerVersion); err != nil || len(r.digests) > 0 {
		return r, err
	}
	contents, err := e.format.decode(e.content)
	switch {
	case domain.CodeOf(err) == domain.Internal:
		return nil, domain.Errorf(domain.Invalid, "%w", err)
	case err != nil:
		return nil, err
	case len(contents.Recordings) == 0:
		if course, ok := race.Survey(contents.Route); ok {
			course.FileHash, course.Name = info.Hash, cmp.Or(strings.TrimSpace(course.Name), info.Name)
			course.TimeZone, _ = timezone.Lookup(course.Start)
			return &reading{hash: info.Hash, packed: store.PackFile(info, e.content), course: &course}, nil
		}
		if err = (skipped{"Not an activity: " + contents.NotActivity + "."}); contents.NotActivity == fit.Monitoring {
			return readMonitoring(ctx, scope, e.content, info, err)
		}
		return nil, err
	}
	r.packed = store.PackFile(info, e.content)
	for i := range contents.Recordings {
		recording := &contents.Recordings[i]
		if e.cutShort {
			recording.Summary.AddFlag(domain.FlagDamagedFile)
		}
		r.digests = append(r.digests, digest(recording, e.format))
		if err := r.packed.AddRecording(r.digests[i], recording); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// readDownload reads the activity file in what a source sent.
func readDownload(ctx context.Context, scope *store.Scope, name string, content []byte) (*reading, error) {
	for e := range unpackBytes(name, content) {
		if e.err == nil && e.format.decode != nil {
			var r *reading
			if r, e.err = read(ctx, scope, e, table.Options{}); e.err == nil && len(r.digests) > 0 {
				return r, nil
			}
		}
		if _, harmless := errors.AsType[skipped](e.err); e.err != nil && !harmless {
			return nil, e.err
		}
	}
	return nil, domain.Errorf(domain.Invalid, "It holds no FIT, TCX or GPX activity.")
}
