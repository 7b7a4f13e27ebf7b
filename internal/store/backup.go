package store

import (
	"archive/zip"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Backup writes the whole installation, as it stands at one instant, while
// other processes go on. The file is a zip of a data folder, so it holds SQLite
// whichever database it came from. A key that the operator configured is never
// in it; the key file is, if there is one and withKey is set.
func (db *DB) Backup(ctx context.Context, path string, withKey bool) (holdsKey bool, err error) {
	failed := func(cause error) error {
		if explained := db.explain(cause); errors.Is(explained, errDamaged) {
			return explained
		}
		return domain.Errorf(domain.Unavailable, "The backup %s could not be written. Check the free space and the owner of its folder; nothing was changed (%w).", path, cause)
	}
	scratch, err := os.MkdirTemp(filepath.Dir(path), scratchPrefix)
	if err != nil {
		return false, failed(err)
	}
	defer os.RemoveAll(scratch)
	contents, _ := db.Contents(ctx) // an old schema may lack a table, and the snapshot reports any other fault
	if err := db.snapshotInto(ctx, scratch); err != nil {
		return false, failed(err)
	}
	members, keyFile := []string{filepath.Join(scratch, FileName)}, filepath.Join(db.config.Folder, KeyFileName)
	if _, err := os.Stat(keyFile); err == nil && withKey && db.config.SecretKey == "" {
		members, holdsKey = append(members, keyFile), true
	}
	// The file gets its name only once it is whole.
	draft := filepath.Join(scratch, "backup.zip")
	if err = writeZip(draft, members, contents.Comment()+" A backup; bring it back with: pacer restore FILE"); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		return false, failed(err)
	}
	return holdsKey, nil
}

// snapshotInto makes a SQLite database in an empty folder.
func (db *DB) snapshotInto(ctx context.Context, folder string) error {
	if db.Postgres() {
		snapshot, err := Open(ctx, Config{Folder: folder})
		if err != nil {
			return err
		}
		return errors.Join(snapshot.replaceRows(ctx, db, nil), snapshot.Close())
	}
	// The readers refuse VACUUM, and the writer's one connection is needed by others.
	address, err := db.sqliteAddress()
	if err != nil {
		return err
	}
	source, err := sql.Open("sqlite", address)
	if err != nil {
		return err
	}
	defer source.Close()
	_, err = source.ExecContext(ctx, `VACUUM INTO $1`, filepath.Join(folder, FileName))
	return err
}

// writeZip does not compress: nearly all of a database is compressed already.
func writeZip(path string, members []string, comment string) (err error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	archive := zip.NewWriter(file)
	for _, member := range members {
		if err := addToZip(archive, member); err != nil {
			return err
		}
	}
	return errors.Join(archive.SetComment(comment), archive.Close(), file.Sync())
}

func addToZip(archive *zip.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	header := &zip.FileHeader{Name: filepath.Base(path), Modified: time.Now()}
	header.SetMode(0o600)
	out, err := archive.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(out, file)
	}
	return err
}

const (
	scratchPrefix = ".pacer-unfinished"
	// keepBackupsFor is how long a backup before an update is spared by the next one.
	keepBackupsFor = 30 * 24 * time.Hour
)

// backupFolder holds the backups that Pacer makes unasked.
func (c Config) backupFolder() (string, error) {
	folder := filepath.Join(c.Folder, "backups")
	return folder, os.MkdirAll(folder, 0o700)
}

// backUpBeforeMigration runs under the migration lock.
func (db *DB) backUpBeforeMigration(ctx context.Context, schema int64) error {
	if schema == 0 || db.Postgres() || db.config.scratch {
		return nil
	}
	// Without an athlete, this is a first start that was cut off.
	if athletes, err := collect(ctx, db.reader, column[int64], `SELECT id FROM athletes LIMIT 1`); err != nil || len(athletes) == 0 {
		return err
	}
	folder, err := db.config.backupFolder()
	if err != nil {
		return db.config.unwritable(err)
	}
	earlier, _ := fs.Glob(os.DirFS(folder), "schema-*.zip") // the patterns are valid
	unfinished, _ := fs.Glob(os.DirFS(folder), scratchPrefix+"*")
	for _, name := range unfinished {
		_ = os.RemoveAll(filepath.Join(folder, name)) // it only wastes room
	}
	for _, name := range earlier {
		if info, err := os.Stat(filepath.Join(folder, name)); err == nil && time.Since(info.ModTime()) > keepBackupsFor {
			_ = os.Remove(filepath.Join(folder, name))
		}
	}
	if _, err := db.Backup(ctx, filepath.Join(folder, fmt.Sprintf("schema-%d.zip", schema)), true); err != nil {
		return domain.Errorf(domain.Unavailable, "This version of Pacer backs your data up before it updates it. %w", err)
	}
	return nil
}
