package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pacer-coach/pacer/internal/domain"
)

// KeyFileName holds the key to stored credentials, unless one is configured.
const KeyFileName = "secret.key"

// ErrWrongKey says that stored secrets were sealed with another key.
var ErrWrongKey = domain.Errorf(domain.Conflict,
	"The saved credentials cannot be decrypted. Restore PACER_SECRET_KEY or the file %s in the data folder, or connect again. Your history is intact.", KeyFileName)

// PrepareSecrets proves that secrets can be saved, creating the key on first
// use. Call it before getting any that would be costly to lose.
func (s *Scope) PrepareSecrets(ctx context.Context) error {
	if err := s.db.ensureKey(ctx); err != nil {
		return err
	}
	return s.Write(ctx, func(tx *Tx) error {
		_, err := tx.exec(ctx, `UPDATE athletes SET name = name WHERE id = $1`)
		return err
	})
}

func (db *DB) ensureKey(ctx context.Context) error {
	_, err := db.cipher()
	if errors.Is(err, os.ErrNotExist) {
		err = db.createKey(ctx)
	}
	if err != nil {
		return db.config.unwritable(err)
	}
	return nil
}

func (db *DB) createKey(ctx context.Context) error {
	unlock, err := db.Lock(ctx, "key")
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := db.cipher(); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(db.config.Folder, 0o700); err != nil {
		return err
	}
	// The file, made with mode 0600, gets its name only once it is whole.
	file, err := os.CreateTemp(db.config.Folder, KeyFileName)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, rand.Text()+rand.Text())
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), filepath.Join(db.config.Folder, KeyFileName))
}

// cipher is AES-256-GCM under the hash of the key's text.
func (db *DB) cipher() (_ cipher.AEAD, err error) {
	text := []byte(db.config.SecretKey)
	if len(text) == 0 {
		if text, err = os.ReadFile(filepath.Join(db.config.Folder, KeyFileName)); err != nil {
			return nil, err
		}
	}
	key := sha256.Sum256(bytes.TrimSpace(text))
	block, err := aes.NewCipher(key[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// seal encrypts a value so that it opens only for this athlete and source.
func (s *Scope) seal(source domain.Source, value any) ([]byte, error) {
	aead, err := s.db.cipher()
	if err != nil {
		return nil, s.db.config.unwritable(err)
	}
	plain, err := json.Marshal(value)
	return aead.Seal(nil, nil, plain, sealLabel(s.athlete, source)), err
}

func (s *Scope) unseal(source domain.Source, sealed []byte, into any) error {
	aead, err := s.db.cipher()
	if err != nil {
		return ErrWrongKey
	}
	plain, err := aead.Open(nil, nil, sealed, sealLabel(s.athlete, source))
	if err != nil {
		return ErrWrongKey
	}
	return json.Unmarshal(plain, into)
}

// sealLabel ties a secret to its row.
func sealLabel(athlete, source any) []byte { return fmt.Appendf(nil, "%d%s", athlete, source) }

// LockedSecrets counts the connections whose credentials the key does not open.
func (db *DB) LockedSecrets(ctx context.Context) (locked int, err error) {
	type row struct {
		athlete domain.AthleteID
		source  domain.Source
		sealed  []byte
	}
	rows, err := collect(ctx, db.reader, func(r *row) []any { return []any{&r.athlete, &r.source, &r.sealed} },
		`SELECT athlete_id, source, secret FROM connections WHERE secret IS NOT NULL`)
	for _, r := range rows {
		if db.For(r.athlete).unseal(r.source, r.sealed, new(json.RawMessage)) != nil {
			locked++
		}
	}
	return locked, db.explain(err)
}

// resealer puts a secret under another key. One that does not open is returned as it is.
type resealer func(sealed, label []byte) []byte

// resealer is nil when the source has no key.
func (db *DB) resealer(ctx context.Context, source *DB) (resealer, error) {
	from, err := source.cipher()
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	if err := cmp.Or(err, db.ensureKey(ctx)); err != nil {
		return nil, err
	}
	to, err := db.cipher()
	return func(sealed, label []byte) []byte {
		if plain, err := from.Open(nil, nil, sealed, label); err == nil {
			return to.Seal(nil, nil, plain, label)
		}
		return sealed
	}, err
}
