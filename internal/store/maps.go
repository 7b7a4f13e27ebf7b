package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/terrain"
)

// Map is an extract of OpenStreetMap. It serves every athlete.
type Map struct {
	ID    string      `json:"id"` // from its content
	Name  string      `json:"name"`
	Bytes int64       `json:"bytes"`
	Ways  int         `json:"ways"`
	Box   terrain.Box `json:"box"`
}

// Maps lists the extracts, the latest first.
func (s *Scope) Maps(ctx context.Context) ([]Map, error) {
	maps, err := collect(ctx, s.conn, jsonColumn[Map], `SELECT body FROM maps ORDER BY added_s DESC, id`)
	return maps, s.db.explain(err)
}

// PutMap registers an extract, unless it is known.
func (db *DB) PutMap(ctx context.Context, m Map, at time.Time) error {
	return db.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO maps (id, added_s, body) VALUES ($1, $2, $3) ON CONFLICT (id) DO NOTHING`, m.ID, at.Unix(), toJSON(m))
		return err
	})
}

// DeleteMap forgets an extract and its ways, for every athlete. With the last
// one go the surfaces found on extracts; before that they are matched again.
func (db *DB) DeleteMap(ctx context.Context, id string) error {
	return db.transact(ctx, func(tx *sql.Tx) error {
		for _, statement := range []string{`DELETE FROM maps WHERE id = $1`, `DELETE FROM map_parts WHERE map_id = $1`, `DELETE FROM map_cells WHERE map_id = $1`} {
			if _, err := tx.ExecContext(ctx, statement, id); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM covers WHERE source = $1 AND NOT EXISTS (SELECT 1 FROM maps)`, string(domain.SourceExtract))
		return err
	})
}

// KeptCells returns the cells of a map that were read since a time, empty ones included.
func (s *Scope) KeptCells(ctx context.Context, mapID string, since time.Time) (terrain.Area, error) {
	cells, err := list(ctx, s, column[terrain.Cell], `SELECT cell FROM map_cells WHERE athlete_id = $1 AND map_id = $2 AND read_s >= $3`, mapID, since.Unix())
	area := terrain.Area{}
	for _, cell := range cells {
		area[cell] = true
	}
	return area, err
}

// Ways returns the ways of a map in one cell; none when it was not read.
func (s *Scope) Ways(ctx context.Context, mapID string, cell terrain.Cell) ([]terrain.Way, error) {
	packed, err := one(ctx, s, nil, column[[]byte], `SELECT ways FROM map_cells WHERE athlete_id = $1 AND map_id = $2 AND cell = $3`, mapID, int64(cell))
	if err != nil || packed == nil {
		return nil, err
	}
	return unpackWays(packed)
}

// PutWays keeps the ways of a map in one cell.
func (t *Tx) PutWays(ctx context.Context, mapID string, cell terrain.Cell, ways []terrain.Way, at time.Time) error {
	_, err := t.exec(ctx, `
		INSERT INTO map_cells (athlete_id, map_id, cell, read_s, ways) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (athlete_id, map_id, cell) DO UPDATE SET read_s = excluded.read_s, ways = excluded.ways`,
		mapID, int64(cell), at.Unix(), packWays(ways))
	return err
}
