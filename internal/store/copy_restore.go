package store

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// HasHistory reports whether the athlete has any activity, note or workout.
func (s *Scope) HasHistory(ctx context.Context) (bool, error) {
	return one(ctx, s, nil, column[bool], `
		SELECT EXISTS (SELECT 1 FROM origins WHERE athlete_id = $1) OR EXISTS (SELECT 1 FROM notes WHERE athlete_id = $1)
		    OR EXISTS (SELECT 1 FROM entries WHERE athlete_id = $1)`)
}

// RestoreCopy gives the athlete the profile and the rows that [Scope.WriteCopy]
// wrote, with their ids. A row that is already there stays. Only this schema
// names tables and columns, so a copy can reach no secret and no other athlete.
func (t *Tx) RestoreCopy(ctx context.Context, files fs.FS) error {
	var m manifest
	text, err := readBounded(files, CopyManifest)
	if err == nil {
		err = json.Unmarshal(text, &m)
	}
	if err != nil {
		return errDamagedCopy(CopyManifest, err)
	}
	known, err := t.schemaVersion(ctx)
	if err != nil {
		return err
	}
	if m.Schema > known {
		return domain.Errorf(domain.Invalid, "A newer Pacer wrote this export. Update Pacer; nothing was changed.")
	}
	tables, err := t.portableTables(ctx)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if slices.Contains(m.Tables, table.name) {
			if err := t.restoreTable(ctx, files, table); err != nil {
				return err
			}
		}
	}
	// What the first visit has just set stays, where the copy is silent.
	here, err := t.Athlete(ctx)
	if err != nil {
		return err
	}
	p := &m.Profile
	p.TimeZone, p.Units, p.Language = cmp.Or(p.TimeZone, here.TimeZone), cmp.Or(p.Units, here.Units), cmp.Or(p.Language, here.Language)
	return t.noteChange(ctx, true, t.PutProfile(ctx, m.Profile))
}

func errDamagedCopy(place string, cause error) error {
	return domain.Errorf(domain.Invalid, "The export is damaged at %s (%v), so nothing was restored. Export it again, or import its originals folder alone.", place, cause)
}

func (t *Tx) restoreTable(ctx context.Context, files fs.FS, table table) error {
	file, err := files.Open(table.path())
	if err != nil {
		return errDamagedCopy(table.path(), err)
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, domain.MaxFileBytes)
	for line := 1; lines.Scan(); line++ {
		if err := t.restoreRow(ctx, files, table, lines.Bytes()); err != nil {
			if explained := t.db.explain(err); ctx.Err() != nil || domain.CodeOf(explained) == domain.Unavailable {
				return explained
			}
			return errDamagedCopy(fmt.Sprintf("line %d of %s", line, table.path()), err)
		}
	}
	if err := lines.Err(); err != nil {
		return errDamagedCopy(table.path(), err)
	}
	return nil
}

func (t *Tx) restoreRow(ctx context.Context, files fs.FS, table table, line []byte) error {
	var row map[string]json.RawMessage
	if err := json.Unmarshal(line, &row); err != nil {
		return err
	}
	names, places := []string{"athlete_id"}, []string{"$1"}
	var values []any
	add := func(name string, value any) {
		names, places, values = append(names, name), append(places, fmt.Sprintf("$%d", len(places)+1)), append(values, value)
	}
	for _, c := range table.columns {
		// An older copy lacks the newer columns, which take their defaults.
		if cell, ok := row[c.name]; ok {
			value, err := decodeCell(c.kind, cell)
			if err != nil {
				return err
			}
			add(c.name, value)
		}
	}
	if table.name == "files" {
		content, err := packedOriginal(files, line)
		if err != nil {
			return err
		}
		add("content", content)
	}
	_, err := t.exec(ctx, `INSERT INTO `+table.name+` (`+strings.Join(names, ", ")+`) VALUES (`+strings.Join(places, ", ")+`) ON CONFLICT DO NOTHING`, values...)
	return err
}

// decodeCell undoes encodeCell.
func decodeCell(kind string, cell json.RawMessage) (any, error) {
	switch {
	case string(cell) == "null":
		return (*string)(nil), nil
	case kind == "bytea" && isStructure(cell):
		return compress(cell), nil
	case kind == "bytea":
		return decodeAs[[]byte](cell)
	case kind == "text" && isStructure(cell):
		return string(cell), nil
	case kind == "text":
		return decodeAs[string](cell)
	case kind == "boolean": // SQLite holds it as a number
		return string(cell) == "true" || string(cell) == "1", nil
	case kind == "double precision":
		return decodeAs[float64](cell)
	default:
		return decodeAs[int64](cell)
	}
}

func decodeAs[T any](cell json.RawMessage) (value T, err error) {
	err = json.Unmarshal(cell, &value)
	return value, err
}

func packedOriginal(files fs.FS, row []byte) ([]byte, error) {
	var file struct {
		Hash   string `json:"hash"`
		Format string `json:"format"`
	}
	if err := json.Unmarshal(row, &file); err != nil {
		return nil, err
	}
	content, err := readBounded(files, OriginalPath(file.Hash, file.Format))
	if sum := sha256.Sum256(content); err == nil && hex.EncodeToString(sum[:]) != file.Hash {
		err = errors.New("the original has been changed")
	}
	return packOriginal(file.Format, content), err
}

func readBounded(files fs.FS, name string) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, domain.MaxFileBytes))
}
