package wire

import (
	"cmp"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/table"
	"github.com/pacer-coach/pacer/internal/ingest"
	"github.com/pacer-coach/pacer/internal/store"
)

// Limits on one upload.
const (
	MostUploadBytes = 8 << 30
	mostUploadFiles = 10_000
	uploadTime      = 2 * time.Hour
)

// ErrSimulated keeps real data from the demo, whose next run would erase it.
var ErrSimulated error = domain.Errorf(domain.Conflict, "This is the simulated athlete. For your own running, stop the demo and start Pacer with: pacer serve")

// AllowUpload lifts the limits of an ordinary request, for a caller who has been checked.
func AllowUpload(w http.ResponseWriter, r *http.Request) {
	AllowTime(w)
	r.Body = http.MaxBytesReader(w, r.Body, MostUploadBytes)
}

// AllowTime gives a long transfer the time that it needs.
func AllowTime(w http.ResponseWriter) {
	controller, until := http.NewResponseController(w), time.Now().Add(uploadTime)
	_, _ = controller.SetReadDeadline(until), controller.SetWriteDeadline(until) // without deadlines there is nothing to lift
}

// Import imports the files of a form, or the bare body when parts is nil. They
// wait in a temporary folder under numbers, never under a name that was sent.
func Import(r *http.Request, parts *multipart.Reader, scope *store.Scope, options ingest.Options) (report ingest.Report, err error) {
	if athlete, err := scope.Athlete(r.Context()); err != nil || athlete.Simulated {
		return report, cmp.Or(err, ErrSimulated)
	}
	folder, err := os.MkdirTemp("", "pacer-upload")
	if err != nil {
		return report, err
	}
	defer os.RemoveAll(folder)
	var paths, renames []string
	options.Names = map[string]string{}
	keep := func(name string, content io.Reader) error {
		if len(paths) == mostUploadFiles {
			return domain.Errorf(domain.OverLimit, "One upload is limited to 10,000 files. Put them in a zip.")
		}
		path := filepath.Join(folder, strconv.Itoa(len(paths))+".upload")
		paths, renames = append(paths, path), append(renames, path, name)
		options.Names[path] = name
		return spool(path, content)
	}
	if parts == nil {
		err = keep(cmp.Or(r.URL.Query().Get("name"), "upload"), r.Body)
	}
	for parts != nil && err == nil {
		var part *multipart.Part
		if part, err = parts.NextPart(); err == nil && part.FileName() != "" {
			err = keep(part.FileName(), part)
		} else if err == nil {
			err = readChoice(part, &options.Table)
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return report, cutShort(err)
	}
	if len(paths) == 0 {
		return report, domain.Errorf(domain.Invalid, "No file was sent. Choose at least one.")
	}
	report, err = ingest.Import(r.Context(), scope, paths, options)
	shown := strings.NewReplacer(renames...)
	for _, notes := range [][]ingest.FileNote{report.Skipped, report.Failed, report.Warnings} {
		for i := range notes {
			notes[i].File = shown.Replace(notes[i].File)
		}
	}
	return report, err
}

// readChoice takes up a field that settles how tables are read.
func readChoice(part *multipart.Part, choices *table.Options) error {
	const longest = 20
	content, err := io.ReadAll(io.LimitReader(part, longest))
	switch value := string(content); {
	case part.FormName() == "units" && slices.Contains(choices.Units.Values(), value):
		choices.Units = domain.Units(value)
	case part.FormName() == "date_order" && slices.Contains(choices.DateOrder.Values(), value):
		choices.DateOrder = table.DateOrder(value)
	}
	return err
}

func spool(path string, content io.Reader) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

func cutShort(err error) error {
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	if _, disk := errors.AsType[*os.PathError](err); tooLarge || disk || domain.CodeOf(err) != domain.Internal {
		return err
	}
	return domain.Errorf(domain.Invalid, "The upload was cut short, and nothing of it was imported. Try again.")
}
