package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/table"
	"github.com/pacer-coach/pacer/internal/store"
)

// Options steer an import.
type Options struct {
	// Table settles what a table leaves open. Its units default to the athlete's.
	Table table.Options
	// Now, if set, has the report warn of what is dated in the future.
	Now time.Time
	// Names gives the name of a file whose path is only temporary.
	Names map[string]string
	// Progress, if set, is told how many bytes of the input have been taken up.
	Progress func(done, total int64)
}

// Report is the outcome of an import.
type Report struct {
	Counts
	// Days counts the days on which a daily value was new or different.
	Days    int        `json:"days"`
	Skipped []FileNote `json:"skipped"`
	Failed  []FileNote `json:"failed"`
	// Courses are the ids of the race courses that were kept.
	Courses []string `json:"courses,omitempty"`
	// Warnings name what was imported only in part.
	Warnings []FileNote `json:"warnings,omitempty"`
}

func newReport() Report { return Report{Skipped: []FileNote{}, Failed: []FileNote{}} }

// FileNote says what happened to a file.
type FileNote struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// Import reads files, folders and archives. A file that cannot be read is
// reported and the rest go on; the error is for a store that fails.
func Import(ctx context.Context, scope *store.Scope, paths []string, options Options) (Report, error) {
	report := newReport()
	paths, err := report.restoreExports(ctx, scope, paths)
	if err != nil {
		return report, err
	}
	files := listFiles(paths, options.Names)
	var done, total int64
	for _, file := range files {
		total += file.size
	}
	tell := func(bytes int64) {
		if options.Progress != nil {
			options.Progress(bytes, total)
		}
	}
	return importEntries(ctx, scope, report, options, func(yield func(entry) bool) {
		for _, file := range files {
			if !file.each(func(share float64) { tell(done + int64(share*float64(file.size))) }, yield) {
				return
			}
			done += file.size
			tell(done)
		}
	})
}

// ImportBytes is [Import] for named files in memory.
func ImportBytes(ctx context.Context, scope *store.Scope, files iter.Seq2[string, []byte], options Options) (Report, error) {
	return importEntries(ctx, scope, newReport(), options, func(yield func(entry) bool) {
		for name, content := range files {
			for e := range unpackBytes(name, content) {
				if !yield(e) {
					return
				}
			}
		}
	})
}

// pendingBytes bounds the files that are in memory at once; a larger one is
// there alone.
const pendingBytes = 32 << 20

// job is one file on its way through the import.
type job struct {
	entry
	weight  int64
	reading *reading
	read    chan struct{} // closed once reading or err is set
}

// importEntries decodes files on every core, and stores them one at a time in
// their given order.
func importEntries(ctx context.Context, scope *store.Scope, report Report, options Options, entries iter.Seq[entry]) (Report, error) {
	athlete, err := scope.Athlete(ctx)
	if err != nil {
		return report, err
	}
	options.Table.Units = cmp.Or(options.Table.Units, athlete.Units)

	workers := runtime.GOMAXPROCS(0)
	toRead, toStore := make(chan *job, 4*workers), make(chan *job, 4*workers)
	memory := semaphore.NewWeighted(pendingBytes)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(toRead)
		defer close(toStore)
		for e := range entries {
			next := &job{entry: e, weight: min(int64(len(e.content)), pendingBytes), read: make(chan struct{})}
			if err := memory.Acquire(ctx, next.weight); err != nil {
				return err
			}
			toRead <- next
			select {
			case toStore <- next:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	for range workers {
		group.Go(func() error {
			for next := range toRead {
				if next.err == nil {
					next.reading, next.err = read(ctx, scope, next.entry, options.Table)
				}
				close(next.read)
			}
			return nil
		})
	}
	group.Go(func() error {
		lists, changedDays := listings{hashes: map[string]string{}}, map[domain.Date]bool{}
		for next := range toStore {
			<-next.read
			if err := report.store(ctx, scope, next, changedDays); err != nil {
				return err
			}
			if next.err == nil {
				lists.note(next.name, next.reading)
				report.warnOfFuture(next, options.Now)
			}
			memory.Release(next.weight)
		}
		report.Days += len(changedDays)
		return lists.store(ctx, scope, &report.Counts)
	})
	err = group.Wait()
	return report, err
}

func (r *Report) store(ctx context.Context, scope *store.Scope, j *job, changedDays map[domain.Date]bool) error {
	note := func(reason string) FileNote { return FileNote{File: j.name, Reason: reason} }
	if _, harmless := errors.AsType[skipped](j.err); harmless {
		r.Skipped = append(r.Skipped, note(j.err.Error()))
		if errors.Is(j.err, errNoZone) && !slices.ContainsFunc(r.Warnings, func(n FileNote) bool { return n.Reason == errNoZone.reason }) {
			r.Warnings = append(r.Warnings, note(errNoZone.reason))
		}
		return nil
	}
	if code := domain.CodeOf(j.err); code == domain.Invalid || code == domain.OverLimit {
		r.Failed = append(r.Failed, note(j.err.Error()))
		return nil
	}
	if j.err != nil {
		return j.err
	}
	if j.reading.course != nil {
		return r.keepCourse(ctx, scope, j)
	}
	var counts Counts
	err := scope.Write(ctx, func(tx *store.Tx) (err error) {
		if len(j.reading.digests) > 0 {
			counts, err = put(ctx, tx, Record{Source: domain.SourceFile, SourceID: j.reading.hash}, j.reading)
			return err
		}
		return putLedger(ctx, tx, j.reading, changedDays)
	})
	if err != nil {
		return err
	}
	r.Add(counts)
	if problems := j.reading.ledger.Problems; len(problems) > 0 {
		r.Failed = append(r.Failed, note(listProblems(problems, len(j.reading.ledger.Values)+len(j.reading.ledger.Activities) > 0)))
	}
	if ignored := j.reading.ledger.Ignored; len(ignored) > 0 {
		r.Warnings = append(r.Warnings, note("These columns were left out: "+strings.Join(ignored, ", ")+"."))
	}
	if slices.ContainsFunc(j.reading.digests, func(d domain.Digest) bool { return d.Summary.Flagged(domain.FlagDamagedFile) }) {
		r.Warnings = append(r.Warnings, note("The file is damaged. What it holds was recovered."))
	}
	return nil
}

// keepCourse stores a course under an id that follows from its file.
func (r *Report) keepCourse(ctx context.Context, scope *store.Scope, j *job) error {
	course := *j.reading.course
	course.ID = domain.ShortID("course", scope.AthleteID().String(), course.FileHash)
	r.Courses = append(r.Courses, course.ID)
	return scope.Write(ctx, func(tx *store.Tx) error {
		if err := tx.PutFile(ctx, j.reading.packed); err != nil {
			return err
		}
		return store.RaceCourses.PutUnordered(ctx, tx, course.ID, course)
	})
}

func listProblems(problems []string, othersKept bool) string {
	const mostShown = 10
	text := strings.Join(problems[:min(len(problems), mostShown)], " ")
	if more := len(problems) - mostShown; more > 0 {
		text += fmt.Sprintf(" There are %d more.", more)
	}
	if othersKept {
		text += " The rest of the table was kept."
	}
	return text
}
