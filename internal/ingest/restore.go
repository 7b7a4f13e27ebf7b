package ingest

import (
	"archive/zip"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
)

// restoreExports restores Pacer's own exports, zipped or unpacked, and returns
// the paths that are left to read as ordinary files.
func (r *Report) restoreExports(ctx context.Context, scope *store.Scope, paths []string) (others []string, err error) {
	for _, name := range paths {
		handled, err := r.restoreExport(ctx, scope, name)
		switch code := domain.CodeOf(err); {
		case code == domain.Invalid, code == domain.OverLimit:
			r.Failed = append(r.Failed, FileNote{File: name, Reason: err.Error()})
		case err != nil:
			return nil, err
		case !handled:
			others = append(others, name)
		}
	}
	return others, nil
}

func (r *Report) restoreExport(ctx context.Context, scope *store.Scope, name string) (handled bool, err error) {
	files, bomb := os.DirFS(name), false
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
		file, err := os.Open(name)
		if err != nil {
			return false, nil // the import names a file that cannot be read
		}
		defer file.Close()
		index := &indexReader{ReaderAt: file, counting: true}
		archive, err := zip.NewReader(index, info.Size())
		if index.counting = false; errors.Is(err, errTooMany) || (err == nil && len(archive.File) > mostEntries) {
			return false, errTooMany
		}
		if err == nil {
			files, bomb = archive, inflatedSize(archive) > float64(domain.MaxFileBytes+mostGrowth*info.Size())
		}
	}
	if _, zipped := files.(*zip.Reader); zipped {
		if _, err := fs.Stat(files, store.FileName); err == nil {
			return false, domain.Errorf(domain.Invalid, "This is a backup of a whole Pacer. Bring it back in a terminal, with `pacer restore`.")
		}
	}
	if files = exportWithin(files); files == nil {
		return false, nil
	}
	if bomb {
		return false, errBomb
	}
	err = scope.Write(ctx, func(tx *store.Tx) error {
		taken, err := tx.HasHistory(ctx)
		if handled = !taken; taken {
			r.Warnings = append(r.Warnings, FileNote{File: name, Reason: "You already have a history here, so only activities and daily values are taken from this export. " +
				"To get its notes, workouts and corrections too, import it into an empty Pacer, or for a new athlete (`pacer athlete add NAME`)."})
		}
		if err != nil || taken {
			return err
		}
		if err := tx.RestoreCopy(ctx, files); err != nil {
			return err
		}
		totals, err := tx.TotalActivities(ctx, store.ActivityFilter{})
		if err != nil {
			return err
		}
		days, err := tx.Days(ctx, 0, 0)
		r.Added, r.Days = r.Added+totals.Count, r.Days+len(days)
		return err
	})
	return handled, err
}

// exportWithin returns the export at the top or one folder down, or nil.
func exportWithin(files fs.FS) fs.FS {
	if _, err := fs.Stat(files, store.CopyManifest); err == nil {
		return files
	}
	if _, zipped := files.(*zip.Reader); zipped {
		if found, _ := fs.Glob(files, "*/"+store.CopyManifest); len(found) == 1 {
			files, _ = fs.Sub(files, path.Dir(found[0]))
			return files
		}
	}
	return nil
}

// inflatedSize adds up the declared sizes, beyond which archive/zip refuses to read.
func inflatedSize(archive *zip.Reader) (bytes float64) {
	for _, member := range archive.File {
		bytes += float64(member.UncompressedSize64)
	}
	return bytes
}
