package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"

	"github.com/pacer-coach/pacer/internal/domain"
)

// CopyManifest is the file that marks a copy of one athlete's data. Beside it
// lie originals/ and tables/, which holds one JSON object for each row.
const CopyManifest = "pacer-export.json"

type manifest struct {
	Schema  int64          `json:"schema"`
	Profile domain.Profile `json:"profile"`
	Tables  []string       `json:"tables"`
}

// OriginalPath returns where a copy holds an original.
func OriginalPath(hash, format string) string {
	if format == "table" {
		format = "csv"
	}
	return "originals/" + hash + "." + format
}

// Snapshot runs read on the athlete's rows as they stand at one instant.
func (s *Scope) Snapshot(ctx context.Context, read func(*Scope) error) error {
	options := &sql.TxOptions{ReadOnly: true}
	if s.db.Postgres() {
		options.Isolation = sql.LevelRepeatableRead
	}
	tx, err := s.db.reader.BeginTx(ctx, options)
	if err != nil {
		return s.db.explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // nothing was written
	return s.db.explain(read(&Scope{db: s.db, athlete: s.athlete, conn: tx, hidden: s.hidden}))
}

// WriteCopy writes all of the athlete's rows but secrets, a row at a time, for
// [Tx.RestoreCopy]. Each file is finished before the next is created.
func (s *Scope) WriteCopy(ctx context.Context, create func(name string) (io.Writer, error)) error {
	if s.hidden != (domain.Hidden{}) {
		return domain.Errorf(domain.Forbidden, "Only the athlete can export everything.")
	}
	tables, err := s.portableTables(ctx)
	if err != nil {
		return err
	}
	if err := s.writeManifest(ctx, tables, create); err != nil {
		return err
	}
	for _, table := range tables {
		out, err := create(table.path())
		if err != nil {
			return err
		}
		if err := s.writeTable(ctx, table, out); err != nil {
			return fmt.Errorf("copy %s: %w", table.name, err)
		}
	}
	var hash, format string
	var packed []byte
	return s.eachRow(ctx, `SELECT hash, format, content FROM files WHERE athlete_id = $1`, []any{&hash, &format, &packed}, func() error {
		content, err := unpackOriginal(packed)
		if err != nil {
			return err
		}
		out, err := create(OriginalPath(hash, format))
		if err == nil {
			_, err = out.Write(content)
		}
		return err
	})
}

// OriginalPaths returns [OriginalPath] for the hash of each original.
func (s *Scope) OriginalPaths(ctx context.Context) (map[string]string, error) {
	paths := map[string]string{}
	var hash, format string
	return paths, s.eachRow(ctx, `SELECT hash, format FROM files WHERE athlete_id = $1`, []any{&hash, &format}, func() error {
		paths[hash] = OriginalPath(hash, format)
		return nil
	})
}

func (s *Scope) writeManifest(ctx context.Context, tables []table, create func(string) (io.Writer, error)) error {
	athlete, err := s.Athlete(ctx)
	if err != nil {
		return err
	}
	m := manifest{Profile: athlete.Profile}
	if m.Schema, err = s.schemaVersion(ctx); err != nil {
		return err
	}
	for _, table := range tables {
		m.Tables = append(m.Tables, table.name)
	}
	out, err := create(CopyManifest)
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(m)
}

func (s *Scope) writeTable(ctx context.Context, table table, out io.Writer) error {
	values, targets := make([]any, len(table.columns)), make([]any, len(table.columns))
	for i := range values {
		targets[i] = &values[i]
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	row := map[string]json.RawMessage{}
	return s.eachRow(ctx, table.selectAll(), targets, func() (err error) {
		for i, c := range table.columns {
			if row[c.name], err = encodeCell(values[i]); err != nil {
				return err
			}
		}
		return encoder.Encode(row)
	})
}

// encodeCell lays stored JSON open, compressed or not. Other bytes become base64.
func encodeCell(value any) (json.RawMessage, error) {
	switch value := value.(type) {
	case string:
		var compact bytes.Buffer
		if text := []byte(value); isStructure(text) && json.Compact(&compact, text) == nil && compact.Len() == len(text) {
			return text, nil
		}
	case []byte:
		if plain, err := decompress(value); err == nil && isStructure(plain) && json.Valid(plain) {
			return plain, nil
		}
	}
	return json.Marshal(value)
}

func isStructure(text []byte) bool { return len(text) > 0 && (text[0] == '{' || text[0] == '[') }

// eachRow scans the rows of a query into targets, without holding them all.
func (s *Scope) eachRow(ctx context.Context, query string, targets []any, visit func() error) error {
	rows, err := s.conn.QueryContext(ctx, query, int64(s.athlete))
	if err != nil {
		return fmt.Errorf("%s: %w", gist(query), err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}
