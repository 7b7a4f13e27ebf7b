package store

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Restored is the outcome of [Restore] and [MoveToPostgres].
type Restored struct {
	Athletes int `json:"athletes"`
	Contents
	// Locked counts the saved credentials that this installation's key does not open.
	Locked int `json:"locked_credentials"`
	// Previous is where the data that was replaced is kept.
	Previous string `json:"previous,omitempty"`
}

// Restore makes an installation hold what a backup of either database holds, in
// one transaction. It refuses one that has data unless replace is set, and then
// keeps that data in the folder backups. The installation keeps its own key.
func Restore(ctx context.Context, path string, into Config, replace bool) (Restored, error) {
	folder, err := into.backupFolder()
	if err != nil {
		return Restored{}, into.unwritable(err)
	}
	// Not under scratchPrefix, which an update of the target clears.
	scratch, err := os.MkdirTemp(folder, ".pacer-restoring")
	if err != nil {
		return Restored{}, into.unwritable(err)
	}
	defer os.RemoveAll(scratch)
	if err := unpackBackup(path, scratch); err != nil {
		return Restored{}, err
	}
	source, err := openChecked(ctx, Config{Folder: scratch, scratch: true})
	if errors.Is(err, errDamaged) {
		return Restored{}, errBadBackup(path)
	} else if err != nil {
		return Restored{}, err
	}
	defer source.Close()
	return takeOver(ctx, source, into, replace)
}

// MoveToPostgres copies the SQLite installation in the data folder to
// PostgreSQL, as [Restore] would, and leaves it as it is.
func MoveToPostgres(ctx context.Context, config Config, replace bool) (Restored, error) {
	if config.PostgresURL == "" {
		return Restored{}, domain.Errorf(domain.Invalid, "Name the database to move to with PACER_DATABASE_URL, such as postgres://user:password@host/pacer.")
	}
	sqlite := Config{Folder: config.Folder}
	if err := sqlite.MustExist(); err != nil {
		return Restored{}, err
	}
	if _, err := os.Stat(filepath.Join(config.Folder, KeyFileName)); err != nil {
		sqlite.SecretKey = config.SecretKey
	}
	source, err := openChecked(ctx, sqlite)
	if err != nil {
		return Restored{}, err
	}
	defer source.Close()
	return takeOver(ctx, source, config, replace)
}

func openChecked(ctx context.Context, config Config) (*DB, error) {
	db, err := Open(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := db.Check(ctx); err != nil {
		_ = db.Close() // the damage is the news
		return nil, err
	}
	return db, nil
}

func takeOver(ctx context.Context, source *DB, into Config, replace bool) (done Restored, err error) {
	target, previous, err := makeRoom(ctx, into, replace)
	if err != nil {
		return done, err
	}
	defer target.Close()
	reseal, err := target.resealer(ctx, source)
	if err != nil {
		return done, err
	}
	if err := target.replaceRows(ctx, source, reseal); err != nil {
		return done, err
	}
	athletes, err := target.Athletes(ctx)
	if err != nil {
		return done, err
	}
	contents, err := target.Contents(ctx)
	if err != nil {
		return done, err
	}
	locked, err := target.LockedSecrets(ctx)
	return Restored{Athletes: len(athletes), Contents: contents, Locked: locked, Previous: previous}, err
}

// makeRoom opens the installation to be replaced, and says where its data is kept.
func makeRoom(ctx context.Context, config Config, replace bool) (db *DB, previous string, err error) {
	db, err = openChecked(ctx, config)
	if unusable := config.PostgresURL == "" && (errors.Is(err, errDamaged) || errors.Is(err, errNewer)); unusable && !replace {
		return nil, "", domain.Errorf(domain.Conflict, "%w To set it aside and go on, stop every running Pacer and add --replace.", err)
	} else if unusable {
		if previous, err = setAside(config); err != nil {
			return nil, "", config.unwritable(err)
		}
		db, err = Open(ctx, config)
	}
	if err != nil {
		return nil, "", err
	}
	taken, err := db.holdsData(ctx)
	switch {
	case err != nil || !taken:
	case !replace:
		err = domain.Errorf(domain.Conflict, "This installation already holds data, so nothing was changed. Use an empty one, or add --replace, which backs the present data up first.")
	default:
		if previous, err = newKeepsake(config); err == nil {
			previous = filepath.Join(previous, "backup.zip")
			_, err = db.Backup(ctx, previous, true)
		}
	}
	if err != nil {
		return nil, "", errors.Join(err, db.Close())
	}
	return db, previous, nil
}

// newKeepsake makes a folder for data that is about to be replaced.
func newKeepsake(config Config) (string, error) {
	folder, err := config.backupFolder()
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(folder, time.Now().Format("replaced-2006-01-02-"))
}

// setAside moves a SQLite database that cannot be opened into a folder of its own.
func setAside(config Config) (string, error) {
	folder, err := newKeepsake(config)
	if err != nil {
		return "", err
	}
	for _, name := range []string{FileName + "-wal", FileName + "-shm", FileName} {
		if err := os.Rename(filepath.Join(config.Folder, name), filepath.Join(folder, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return folder, nil
}

func errBadBackup(path string) error {
	return domain.Errorf(domain.Invalid, "%s is damaged, or is not a file that `pacer backup` wrote. Nothing was changed.", path)
}

// unpackBackup writes only the two files that it knows, whatever else the zip names.
func unpackBackup(path, folder string) error {
	archive, err := zip.OpenReader(path)
	if errors.Is(err, fs.ErrNotExist) {
		return domain.Errorf(domain.NotFound, "There is no file %s.", path)
	} else if err != nil {
		return errBadBackup(path)
	}
	defer archive.Close()
	if _, err := fs.Stat(archive, CopyManifest); err == nil {
		return domain.Errorf(domain.Invalid, "%s is one athlete's export, not a backup. Bring it in with `pacer import`.", path)
	}
	if info, err := fs.Stat(archive, FileName); err != nil || info.Size() == 0 {
		return errBadBackup(path)
	}
	for _, member := range archive.File {
		if member.Name != FileName && member.Name != KeyFileName {
			continue
		}
		err := extract(member, filepath.Join(folder, member.Name))
		if disk, ok := errors.AsType[*fs.PathError](err); ok && disk.Path != path {
			return Config{Folder: filepath.Dir(folder)}.unwritable(err)
		} else if err != nil {
			return errBadBackup(path)
		}
	}
	return nil
}

func extract(member *zip.File, path string) error {
	content, err := member.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
