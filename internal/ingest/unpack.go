package ingest

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/garminexport"
	"github.com/pacer-coach/pacer/internal/format/xlsx"
)

// Limits on archives. Real activity files shrink to no less than a thirtieth,
// so what grows more than mostGrowth times is a bomb.
const (
	mostDepth   = 3
	mostEntries = 1_000_000
	mostGrowth  = 100
	headBytes   = 4096
)

var (
	errTooLarge = domain.Errorf(domain.OverLimit, "It is over the limit of 256 MiB for one file after decompression.")
	errTooDeep  = domain.Errorf(domain.OverLimit, "It is packed deeper than the limit of %d levels. Unpack the outer archive first.", mostDepth)
	errTooMany  = domain.Errorf(domain.OverLimit, "It is over the limit of 1 million entries in an archive.")
	errBomb     = domain.Errorf(domain.OverLimit, "It unpacks to more than the limit of 256 MiB plus %d times its own size.", mostGrowth)
)

// entry is one plain file, or the reason why there is none.
type entry struct {
	// name is the path, followed by the place within any archives. It is only
	// ever shown: nothing is written to disk under it.
	name string
	// asked is set when the athlete named this very file.
	asked    bool
	format   *fileFormat
	content  []byte
	cutShort bool
	err      error
}

func (e entry) baseName() string { return path.Base(filepath.ToSlash(e.name)) }

// unrecognised fails a file that was meant to be imported, and skips the
// photos and notes that lie beside such files.
func (e entry) unrecognised() error {
	const reason = "Not a FIT, TCX or GPX file, nor a table with a date column and a distance or daily values such as sleep_s or hrv_ms."
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(e.baseName()), ".gz"))
	if e.asked || slices.Contains([]string{".fit", ".tcx", ".gpx", ".zip"}, extension) {
		return domain.Errorf(domain.Invalid, reason)
	}
	return skipped{reason}
}

// unpacker opens one outer file and all that is packed in it.
type unpacker struct {
	yield   func(entry) bool
	stopped bool
	// budget is how many more bytes may be inflated.
	budget  int64
	entries int
	// progress is told which share of the outer archive has been opened.
	progress func(share float64)
}

func unpack(outer entry, content io.ReaderAt, size int64, progress func(float64)) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		u := unpacker{yield: yield, budget: domain.MaxFileBytes + mostGrowth*size, progress: progress}
		u.open(outer, io.NewSectionReader(content, 0, size), size, depth{})
		if u.budget < 0 && !u.stopped {
			outer.err = errBomb
			yield(outer)
		}
	}
}

func unpackBytes(name string, content []byte) iter.Seq[entry] {
	return unpack(entry{name: name}, bytes.NewReader(content), int64(len(content)), func(float64) {})
}

// depth counts the wrappers around a file.
type depth struct{ zips, gzips int }

func (u *unpacker) done() bool { return u.stopped || u.budget < 0 }

func (u *unpacker) emit(e entry, err error) {
	if e.err = err; !u.done() {
		u.stopped = !u.yield(e)
	}
}

// open finds the format from the content. size is -1 when unknown.
func (u *unpacker) open(e entry, source io.Reader, size int64, at depth) {
	buffered := bufio.NewReaderSize(source, headBytes)
	head, err := buffered.Peek(headBytes)
	switch {
	case len(head) == 0 && !errors.Is(err, io.EOF):
		u.emit(e, unreadable(err))
	case len(head) == 0:
		u.emit(e, empty(e))
	case bytes.HasPrefix(head, []byte("PK\x03\x04")), bytes.HasPrefix(head, []byte("PK\x05\x06")):
		u.openZip(e, source, buffered, at)
	case bytes.HasPrefix(head, []byte{0x1f, 0x8b}):
		u.openGzip(e, buffered, at)
	default:
		if e.format = detect(head); garminexport.Knows(e.baseName()) {
			e.format = &garminFormat
		}
		u.emit(load(e, buffered, size, head))
	}
}

func (u *unpacker) openGzip(e entry, source io.Reader, at depth) {
	if at.gzips++; at.gzips > mostDepth {
		u.emit(e, errTooDeep)
		return
	}
	inflated, err := gzip.NewReader(source)
	if err != nil {
		u.emit(e, unreadable(err))
		return
	}
	u.open(e, &metered{inflated, u}, -1, at)
}

// openZip reads the outer archive in place. One inside another is first copied
// to a temporary file, since a zip's index is at its end.
func (u *unpacker) openZip(e entry, source, buffered io.Reader, at depth) {
	if at.zips++; at.zips > mostDepth {
		u.emit(e, errTooDeep)
		return
	}
	section, inPlace := source.(*io.SectionReader)
	if !inPlace {
		spool, err := os.CreateTemp("", "pacer-archive")
		if err != nil {
			u.emit(e, unreadable(err))
			return
		}
		// Where the system allows it, the name goes at once, so that a kill leaves nothing behind.
		if os.Remove(spool.Name()) != nil {
			defer os.Remove(spool.Name())
		}
		defer spool.Close()
		size, err := io.Copy(spool, buffered)
		if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
			u.emit(e, unreadable(err))
			return
		}
		section = io.NewSectionReader(spool, 0, size)
	}
	u.readZip(e, section, at, inPlace)
}

func (u *unpacker) readZip(e entry, section *io.SectionReader, at depth, outermost bool) {
	index := &indexReader{ReaderAt: section, counting: true}
	archive, err := zip.NewReader(index, section.Size())
	if index.counting = false; errors.Is(err, errTooMany) {
		u.emit(e, errTooMany)
		return
	}
	if (err != nil && !errors.Is(err, zip.ErrInsecurePath)) || !ownIndex(section, archive) {
		u.salvage(e, section, at)
		return
	}
	if u.entries += len(archive.File); u.entries > mostEntries {
		u.emit(e, errTooMany)
		return
	}
	if len(archive.File) == 0 {
		u.emit(e, skipped{"The archive is empty."})
	}
	names := make([]string, len(archive.File))
	for i, member := range archive.File {
		names[i] = member.Name
	}
	if xlsx.Detect(names) {
		u.openWorkbook(e, archive)
		return
	}
	aside := bystanders(names)
	for i, member := range archive.File {
		if u.done() {
			return
		}
		u.openMember(entry{name: e.name + "/" + member.Name, err: aside(member.Name)}, member, at)
		if outermost {
			u.progress(float64(i+1) / float64(len(archive.File)))
		}
	}
}

// indexReader stops a zip's index soon after the limit, whatever count it states:
// package zip would hold all of it in memory first.
type indexReader struct {
	io.ReaderAt
	counting bool
	entries  int
}

func (r *indexReader) ReadAt(p []byte, offset int64) (int, error) {
	const entryMark, readTwice = "PK\x01\x02", 10_000
	n, err := r.ReaderAt.ReadAt(p, offset)
	if !r.counting {
		return n, err
	}
	if r.entries += bytes.Count(p[:n], []byte(entryMark)); r.entries > mostEntries+readTwice {
		return 0, errTooMany
	}
	return n, err
}

// openWorkbook yields each sheet as a table. Of several, those that are no table are only skipped.
func (u *unpacker) openWorkbook(e entry, archive *zip.Reader) {
	sheets, err := xlsx.Sheets(archive)
	if err != nil {
		u.emit(e, err)
	}
	for i, content := range sheets {
		sheet := entry{name: e.name, asked: e.asked, format: &tableFormat, content: content}
		if len(sheets) > 1 {
			sheet.name, sheet.asked = fmt.Sprintf("%s/sheet %d", e.name, i+1), false
		}
		u.budget -= int64(len(content))
		u.emit(sheet, nil)
	}
}

func (u *unpacker) openMember(e entry, member *zip.File, at depth) {
	const encrypted = 0x1
	if member.FileInfo().IsDir() || hidden(member.Name) {
		return
	}
	if e.err != nil {
		u.emit(e, e.err)
		return
	}
	if member.Flags&encrypted != 0 {
		u.emit(e, domain.Errorf(domain.Invalid, "It is protected by a password. Unpack the archive first."))
		return
	}
	content, err := member.Open()
	if err != nil {
		u.emit(e, unreadable(err))
		return
	}
	defer content.Close()
	u.open(e, &metered{content, u}, int64(min(member.UncompressedSize64, domain.MaxFileBytes+1)), at)
}

// load reads a plain file whole. What precedes a fault is kept for the decoder
// to recover. A file of no known format is not read, except to name the limit
// when it is a bomb's filling.
func load(e entry, source io.Reader, size int64, head []byte) (entry, error) {
	filler := len(head) == headBytes && bytes.Count(head, head[:1]) == len(head)
	if e.format == nil || filler {
		if size < 0 && filler {
			size, _ = io.Copy(io.Discard, io.LimitReader(source, domain.MaxFileBytes+1))
		}
		if err := e.unrecognised(); size <= domain.MaxFileBytes || (!filler && domain.CodeOf(err) != domain.Invalid) {
			return e, err
		}
	}
	if size > domain.MaxFileBytes {
		return e, errTooLarge
	}
	pieces, total, err := readPieces(io.LimitReader(source, domain.MaxFileBytes+1), size)
	if total > domain.MaxFileBytes {
		return e, errTooLarge
	}
	if e.content, e.cutShort = pieces[0], err != nil; len(pieces) > 1 {
		e.content = slices.Concat(pieces...)
	}
	return e, nil
}

// readPieces gives one piece for a size that is known and true, and at least one for any.
// One buffer that doubles would take up to four times the limit before it was refused.
func readPieces(source io.Reader, size int64) (pieces [][]byte, total int64, err error) {
	const smallest, largest = 64 << 10, 4 << 20
	for room := size + 1; ; room = min(max(total, smallest), largest) {
		piece := bytes.NewBuffer(make([]byte, 0, room+bytes.MinRead))
		read, err := piece.ReadFrom(io.LimitReader(source, room))
		if pieces, total = append(pieces, piece.Bytes()), total+read; err != nil || read < room {
			return pieces, total, err
		}
	}
}

// metered charges what is inflated to the unpacker's budget.
type metered struct {
	source   io.Reader
	unpacker *unpacker
}

func (m *metered) Read(p []byte) (int, error) {
	n, err := m.source.Read(p)
	if m.unpacker.budget -= int64(n); m.unpacker.budget < 0 {
		return n, errBomb
	}
	return n, err
}

// hidden reports whether a file is one that operating systems leave behind.
func hidden(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(base, "._") || base == ".DS_Store" || base == "Thumbs.db" || base == "desktop.ini"
}

func empty(e entry) error {
	if domain.CodeOf(e.unrecognised()) == domain.Invalid {
		return domain.Errorf(domain.Invalid, "The file is empty.")
	}
	return skipped{"The file is empty."}
}

func unreadable(err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	return domain.Errorf(domain.Invalid, "It cannot be read: %s.", strings.TrimSuffix(err.Error(), ".")) // Windows ends its own
}
