// Package takeout writes an athlete's data for use elsewhere: all of it as a
// zip, which package ingest restores, or one activity as a file.
package takeout

import (
	"archive/zip"
	"context"
	_ "embed"
	"errors"
	"io"

	"github.com/klauspost/compress/flate"

	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/store"
)

//go:embed README.txt
var readme string

// Export writes everything the athlete owns but secrets, as a zip and as a
// stream. README.txt in it describes the files.
func Export(ctx context.Context, v *history.View, out io.Writer) error {
	archive := zip.NewWriter(out)
	// The members are written one after another, so one compressor serves all.
	compressor, err := flate.NewWriter(nil, flate.DefaultCompression)
	if err != nil {
		return err
	}
	archive.RegisterCompressor(zip.Deflate, func(member io.Writer) (io.WriteCloser, error) {
		compressor.Reset(member)
		return compressor, nil
	})
	create := func(name string) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: v.Now})
	}
	member, err := create("README.txt")
	if err != nil {
		return err
	}
	if _, err := io.WriteString(member, readme); err != nil {
		return err
	}
	err = v.Store.Snapshot(ctx, func(scope *store.Scope) error {
		contents, err := scope.Contents(ctx)
		if err != nil {
			return err
		}
		if err := writeSheets(ctx, scope, create); err != nil {
			return err
		}
		return errors.Join(scope.WriteCopy(ctx, create), archive.SetComment(contents.Comment()))
	})
	if err != nil {
		return err
	}
	return archive.Close()
}
