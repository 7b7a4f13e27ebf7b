package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/takeout"
)

type exportAllCommand struct {
	Out string `default:"pacer-export.zip" placeholder:"FILE.zip" help:"The file to write."`
}

// Run writes beside the target and renames, so a failure never spoils an earlier export.
func (cmd *exportAllCommand) Run(ctx context.Context, s *Session) error {
	view, err := openView(ctx, s)
	if err != nil {
		return err
	}
	contents, err := view.Store.Contents(ctx)
	if err == nil {
		err = mayReplaceZip(cmd.Out, store.CopyManifest, contents)
	}
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(cmd.Out), ".pacer-export")
	if err != nil {
		return unwritable(cmd.Out, err)
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(takeout.Export(ctx, view, draft), draft.Close()); err != nil {
		if _, ofDisk := errors.AsType[*fs.PathError](err); ofDisk {
			return unwritable(cmd.Out, err)
		}
		return err
	}
	if err := os.Rename(draft.Name(), cmd.Out); err != nil {
		return unwritable(cmd.Out, errors.Unwrap(err))
	}
	return printWritten(s, cmd.Out, "It holds "+contentsText(contents)+", and no passwords or keys. `pacer import` brings it into an empty Pacer.")
}

type exportActivityCommand struct {
	ID     string `arg:"" help:"An id from pacer activities."`
	Format string `placeholder:"fit|tcx|gpx" help:"The default follows --out, or is fit."`
	Out    string `placeholder:"FILE" help:"The file to write; the default is named after the id."`
}

func (cmd *exportActivityCommand) Run(ctx context.Context, s *Session) error {
	view, err := openView(ctx, s)
	if err != nil {
		return err
	}
	format := strings.ToLower(cmp.Or(cmd.Format, strings.TrimPrefix(filepath.Ext(cmd.Out), "."), "fit"))
	content, err := takeout.Activity(ctx, view, cmd.ID, format)
	if err != nil {
		return err
	}
	path := cmp.Or(cmd.Out, cmd.ID+"."+format)
	// Any other recording may be a watch's original.
	if err := writeOver(path, content, func(earlier []byte) bool { return bytes.Equal(earlier, content) }); err != nil {
		return err
	}
	return printWritten(s, path, "")
}

func printWritten(s *Session, path, note string) error {
	return s.Print(struct {
		File string `json:"file"`
	}{path}, func(p *Page) {
		p.Line("Wrote %s.", path)
		p.Note(note)
	})
}
