package cli

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/pacer-coach/pacer/internal/locale"
)

// Page writes for people. On a terminal it uses colour, unless NO_COLOR is
// set, and wraps at the window's width. Control characters in the athlete's
// own text never reach the terminal.
type Page struct {
	Words locale.Printer

	out     io.Writer
	width   int // 0: do not wrap
	colour  bool
	written bool
	err     error
}

// ANSI styles.
const (
	plain  = ""
	bold   = "1"
	faint  = "2"
	yellow = "33"
)

func newPage(out io.Writer, getenv func(string) string) *Page {
	const widest = 100
	page := &Page{out: out}
	if file, ok := out.(*os.File); ok && isTerminal(file) {
		width, _, _ := term.GetSize(int(file.Fd()))
		page.width, page.colour = min(width, widest), getenv("NO_COLOR") == ""
	}
	return page
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Title starts a section.
func (p *Page) Title(format string, args ...any) {
	p.Gap()
	p.paragraph(bold, "", fmt.Sprintf(format, args...))
}

// Gap leaves an empty line, except at the top.
func (p *Page) Gap() {
	if p.written {
		p.write(plain, "")
	}
}

// Line writes a paragraph; empty text writes nothing.
func (p *Page) Line(format string, args ...any) { p.paragraph(plain, "", fmt.Sprintf(format, args...)) }

// Item writes an entry of a list.
func (p *Page) Item(text string) { p.paragraph(plain, "  - ", text) }

// Warning writes something that must not be missed.
func (p *Page) Warning(text string) { p.paragraph(yellow, "  ! ", text) }

// Note writes asides.
func (p *Page) Note(texts ...string) {
	for _, text := range texts {
		p.paragraph(faint, "", text)
	}
}

// Fields writes pairs of label and value, leaving out those without a value.
func (p *Page) Fields(pairs ...string) {
	var shown [][]string
	width := 0
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			shown, width = append(shown, pair), max(width, uniseg.StringWidth(pair[0]))
		}
	}
	for _, pair := range shown {
		p.paragraph(plain, "  "+pad(pair[0], width, false)+"  ", pair[1])
	}
}

// Table writes rows under a header, leaving out empty columns. A column whose
// heading starts with ">" is aligned to the right.
func (p *Page) Table(header []string, rows [][]string) {
	lines := make([]string, len(rows)+1)
	for column, heading := range header {
		heading, right := strings.CutPrefix(heading, ">")
		cells, width := []string{heading}, 0
		for _, row := range rows {
			cells = append(cells, printable(strings.ReplaceAll(row[column], "\n", " ")))
			width = max(width, uniseg.StringWidth(cells[len(cells)-1]))
		}
		if width == 0 {
			continue
		}
		for i, cell := range cells {
			lines[i] += "  " + pad(cell, max(width, uniseg.StringWidth(heading)), right)
		}
	}
	if len(rows) > 0 {
		p.write(faint, lines[0])
	}
	for _, line := range lines[1:] {
		p.write(plain, line)
	}
}

// paragraph wraps text after a lead, and indents further lines to match.
// toolAndCommand is how a message names both: update_athlete (`pacer athlete set`).
var toolAndCommand = regexp.MustCompile(`\b[a-z]+_[a-z]+(?: \pL+ [a-z]+_[a-z]+)? \((\x60pacer [^\x60]*\x60)\)`)

func (p *Page) paragraph(style, lead, text string) {
	text = toolAndCommand.ReplaceAllString(text, "$1")
	indent := strings.Repeat(" ", uniseg.StringWidth(lead))
	for part := range strings.Lines(text) {
		line, empty := lead, true
		for word := range strings.SplitSeq(printable(strings.TrimSuffix(part, "\n")), " ") {
			if p.width > 0 && !empty && uniseg.StringWidth(line+word) > p.width {
				p.write(style, line)
				line = indent
			}
			line, empty = line+word+" ", false
		}
		p.write(style, line)
		lead = indent
	}
}

func (p *Page) write(style, line string) {
	if line = strings.TrimRight(line, " "); p.colour && style != plain {
		line = "\x1b[" + style + "m" + line + "\x1b[0m"
	}
	if _, err := fmt.Fprintln(p.out, line); p.err == nil {
		p.err = err
	}
	p.written = true
}

func pad(text string, width int, right bool) string {
	space := strings.Repeat(" ", max(width-uniseg.StringWidth(text), 0))
	if right {
		return space + text
	}
	return text + space
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// joined lists the parts that are not empty.
func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// when returns text only if the condition holds.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// counted writes "1 run" or "2 runs".
func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// bar draws a share from 0 to 1.
func bar(share float64) string {
	const cells = 20
	return strings.Repeat("█", int(min(max(share, 0), 1)*cells+0.5))
}

// spaced turns a snake_case name into words.
func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

// titledTable writes a section with a row for each item, or nothing for none.
func titledTable[T any](p *Page, title string, header []string, items []T, row func(T) []string) {
	if len(items) == 0 {
		return
	}
	rows := make([][]string, len(items))
	for i, item := range items {
		rows[i] = row(item)
	}
	p.Title("%s", title)
	p.Table(header, rows)
}
