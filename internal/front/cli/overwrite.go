package cli

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
)

// A command replaces only an earlier file of its own kind.

// taken reports whether writing to a path would destroy something. A device, such as /dev/stdout, holds nothing.
func taken(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || (info.Mode().IsRegular() && info.Size() > 0))
}

func errTaken(path string) error {
	return domain.Errorf(domain.Conflict, "%s is already there and is not an earlier one of these, so it was left alone. Name another file.", path)
}

// writeOver writes a small file. renews says whether what is there is an earlier version of it.
func writeOver(path string, content []byte, renews func(earlier []byte) bool) error {
	if taken(path) {
		info, err := os.Stat(path)
		if err != nil || info.Size() > domain.MaxFileBytes {
			return errTaken(path)
		}
		if earlier, err := os.ReadFile(path); err != nil || !renews(earlier) {
			return errTaken(path)
		}
	}
	if err := os.WriteFile(path, content, 0o600); err != nil {
		return unwritable(path, err)
	}
	return nil
}

// mayReplaceZip allows a backup or an export, known by a member, over an earlier one that does not hold far more.
func mayReplaceZip(path, member string, now store.Contents) error {
	if info, err := os.Stat(path); err != nil || (info.Mode().IsRegular() && info.Size() == 0) {
		return nil // there is nothing to lose, and writing reports any fault
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return errTaken(path)
	}
	defer archive.Close()
	if _, err := fs.Stat(archive, member); err != nil {
		return errTaken(path)
	}
	if earlier := store.ContentsOf(archive.Comment); now.FarLessThan(earlier) {
		return domain.Errorf(domain.Conflict, "%s holds far more (%s) than is here (%s), so it was left alone. Check PACER_DATA, or name another file.",
			path, contentsText(earlier), contentsText(now))
	}
	return nil
}

func contentsText(c store.Contents) string {
	return fmt.Sprintf("%s, %s, %s, %s", counted(c.Activities, "activity", "activities"), counted(c.Days, "daily value", "daily values"),
		counted(c.Notes, "note", "notes"), counted(c.Workouts, "workout", "workouts"))
}
