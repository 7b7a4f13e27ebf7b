// Package table reads tables as people and spreadsheets really save them, and
// maps them to daily values and to activities.
package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/charset"
)

const (
	// The limits on a table.
	maxBytes = 16 << 20
	maxLines = 500_000
	// maxTitleRows is how far down the header may lie.
	maxTitleRows = 30
	separators   = ",;\t|"
)

// Table is the rows under a header. Cells are trimmed and empty rows left out.
type Table struct {
	Header    []string
	Rows      []Row
	Separator rune
}

// Row is one row and the line on which it starts.
type Row struct {
	Line  int
	Cells []string
}

// Cell returns a cell, or "" when there is no such column.
func (r Row) Cell(column int) string {
	if column >= 0 && column < len(r.Cells) {
		return r.Cells[column]
	}
	return ""
}

// Column returns the cells of one column.
func (t Table) Column(column int) []string {
	cells := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		cells[i] = row.Cell(column)
	}
	return cells
}

// ErrNoHeader says that no row near the top is the header that was looked for.
var ErrNoHeader = errors.New("no header row")

// Detect reports whether a file that starts with head is text that may be a table.
func Detect(head []byte) bool {
	text := bytes.TrimSpace(charset.ToUTF8(head, ""))
	// A note may hold a stray control character; a binary file starts with many.
	const startBytes, bytesPerControl = 512, 30
	start, controls := text[:min(len(text), startBytes)], 0
	for _, b := range start {
		if b < ' ' && !unicode.IsSpace(rune(b)) {
			controls++
		}
	}
	binary := controls*bytesPerControl > len(start)
	markup := bytes.IndexAny(text, "<{[") == 0 || bytes.HasPrefix(text, []byte("%PDF"))
	return !binary && !markup && bytes.ContainsAny(text, separators)
}

// Read finds the encoding, the separator and the header, which is the first row
// that isHeader accepts. What lies above it is a title and is dropped.
func Read(data []byte, isHeader func(cells []string) bool) (Table, error) {
	text := bytes.TrimRight(charset.ToUTF8(data, ""), "\x00\x1a") // old Windows programs end with Ctrl-Z
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	table, headerAt := findHeader(text, isHeader)
	if table.Header == nil {
		return Table{}, ErrNoHeader
	}
	if len(text) > maxBytes || bytes.Count(text, []byte("\n")) > maxLines {
		return Table{}, domain.Errorf(domain.OverLimit, "The table is larger than the limit of %d MiB or %d lines. Split it into several files.", maxBytes>>20, maxLines)
	}
	lines := bytes.SplitAfter(text, []byte("\n"))
	for at := headerAt + 1; at < len(lines); {
		cells, used := readRow(lines[at:], table.Separator)
		if len(cells) > 0 {
			table.Rows = append(table.Rows, Row{Line: at + 1, Cells: cells})
		}
		at += used
	}
	return table, nil
}

// findHeader returns a table without rows, and the index of the header's last line.
func findHeader(text []byte, isHeader func([]string) bool) (best Table, lastLine int) {
	const headBytes = 64 << 10
	lines := bytes.SplitAfter(text[:min(len(text), headBytes)], []byte("\n"))
	for at, seen := 0, 0; at < len(lines) && seen < maxTitleRows && best.Header == nil; at++ {
		if len(bytes.TrimSpace(lines[at])) > 0 {
			seen++
		}
		for _, separator := range separators {
			if cells, used := readRow(lines[at:], separator); len(cells) > len(best.Header) && isHeader(cells) {
				best, lastLine = Table{Header: cells, Separator: separator}, at+used-1
			}
		}
	}
	return best, lastLine
}

// readRow reads the row that starts at the first line and says how many lines
// it took. A quote that never closes spoils its own row and no other.
func readRow(lines [][]byte, separator rune) (cells []string, used int) {
	const maxLinesInRow = 50
	quotes := 0
	for used < min(len(lines), maxLinesInRow) && (used == 0 || quotes%2 == 1) {
		quotes += bytes.Count(lines[used], []byte(`"`))
		used++
	}
	if cells, err := splitRow(bytes.Join(lines[:used], nil), separator, false); err == nil || errors.Is(err, io.EOF) {
		return cells, used
	}
	cells, _ = splitRow(lines[0], separator, true) // lazy quotes accept any text
	return cells, 1
}

func splitRow(text []byte, separator rune, lazyQuotes bool) ([]string, error) {
	var cells []string
	if bytes.ContainsRune(text, '"') {
		reader := csv.NewReader(bytes.NewReader(text))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, lazyQuotes, separator != '\t'
		var err error
		if cells, err = reader.Read(); err != nil {
			return nil, err
		}
	} else {
		cells = strings.Split(string(text), string(separator))
	}
	for i, cell := range cells {
		cells[i] = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells, nil
}
