package store

import (
	"context"
	"database/sql"
	"io"
)

const mapPartBytes = 1 << 20

// PutMapFile stores the bytes of an extract, a part to a transaction so that other
// writes go on. The caller holds a lock until [DB.PutMap], since the parts of any
// other map that is not listed are taken for what a crash left.
func (db *DB) PutMapFile(ctx context.Context, id string, file io.ReaderAt, size int64) error {
	if _, err := db.writer.ExecContext(ctx, `DELETE FROM map_parts WHERE map_id NOT IN (SELECT id FROM maps)`); err != nil {
		return db.explain(err)
	}
	buffer := make([]byte, mapPartBytes)
	for offset := int64(0); offset < size; offset += mapPartBytes {
		content := buffer[:min(mapPartBytes, size-offset)]
		if n, err := file.ReadAt(content, offset); n < len(content) {
			return err
		}
		err := db.transact(ctx, func(tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, `
				INSERT INTO map_parts (map_id, part, content) VALUES ($1, $2, $3)
				ON CONFLICT (map_id, part) DO UPDATE SET content = excluded.content`, id, offset/mapPartBytes, content)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// MapFile reads an extract for as long as the context lasts. It is for one goroutine.
func (db *DB) MapFile(ctx context.Context, m Map) io.ReaderAt {
	load := func(part int64) ([][]byte, error) {
		found, err := collect(ctx, db.reader, column[[]byte], `SELECT content FROM map_parts WHERE map_id = $1 AND part = $2`, m.ID, part)
		return found, db.explain(err)
	}
	return io.NewSectionReader(&mapFile{load: load, part: -1}, 0, m.Bytes)
}

// mapFile keeps the last part, since an extract is read from front to back.
type mapFile struct {
	load    func(part int64) ([][]byte, error)
	part    int64
	content []byte
}

func (f *mapFile) ReadAt(into []byte, offset int64) (n int, err error) {
	for n < len(into) {
		part, within := (offset+int64(n))/mapPartBytes, int((offset+int64(n))%mapPartBytes)
		if part != f.part {
			found, err := f.load(part)
			if err != nil {
				return n, err
			}
			if f.part, f.content = part, nil; len(found) > 0 {
				f.content = found[0]
			}
		}
		if within >= len(f.content) {
			return n, io.ErrUnexpectedEOF
		}
		n += copy(into[n:], f.content[within:])
	}
	return n, nil
}
