package locale

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Errors are written in English where they arise, and are often stored or sent
// between processes as text. So they are translated from that text: each table
// of errors/*.toml is named by an English format, and gives it in each language,
// with %s for each operand in turn or %[2]s for one out of turn. A message may
// string several formats together, each after the name of an argument ("date: ").

//go:embed errors/*.toml
var errorFiles embed.FS

// Error writes an error for the athlete. One that has no translation stays English.
func (p Printer) Error(err error) string {
	if err == nil {
		return ""
	}
	if known, ok := errors.AsType[*domain.Error](err); ok {
		return p.ErrorText(known.Message)
	}
	return p.ErrorText(err.Error())
}

// ErrorText is [Printer.Error] for a message that was kept as text.
func (p Printer) ErrorText(message string) string {
	if !p.InEnglish() && len(message) <= longestTranslated {
		message = translate(message, p.Language, maxNesting)
	}
	if p.OnPage {
		return connectCommand.ReplaceAllString(message, ".")
	}
	return message
}

// connectCommand is a last clause such as ", then run: pacer connect garmin". A page has a form instead.
var connectCommand = regexp.MustCompile(`([,.]| und| y) [^,.]*: pacer connect .*$`)

// These bound the work on a message that echoes a long input.
const (
	longestTranslated = 4000 // bytes
	maxNesting        = 4    // errors, one within the other
	mostClauses       = 12   // in one format
)

var (
	argumentName = regexp.MustCompile(`^[a-z_]+(?:\[\d+\]|\.[a-z_]+)*: `)
	// clauseBreak matches up to the space at which one format may end and the next begin.
	clauseBreak = regexp.MustCompile(`[.?:] +|\pL +\p{Lu}`)
)

// verb matches one of fmt's verbs; its groups are the index, if any, and the letter.
var verb = regexp.MustCompile(`%(?:\[(\d)\])?[-+#0-9.]*([a-zA-Z%])`)

type errorFormat struct {
	literals     []string // the text around the verbs
	verbs        []string // their letters
	translations map[domain.Language]string
	pattern      func() *regexp.Regexp
}

// errorFormats has the wordiest formats first, as they are the surest match.
var errorFormats = sync.OnceValue(func() []errorFormat {
	paths, err := fs.Glob(errorFiles, "errors/*.toml")
	if err != nil {
		panic(err)
	}
	var formats []errorFormat
	for _, path := range paths {
		var tables map[string]map[domain.Language]string
		if _, err := toml.DecodeFS(errorFiles, path, &tables); err != nil {
			panic(fmt.Errorf("%s: %w", path, err))
		}
		for english, translations := range tables {
			formats = append(formats, newErrorFormat(english, translations))
		}
	}
	slices.SortFunc(formats, func(a, b errorFormat) int {
		first, second := strings.Join(a.literals, ""), strings.Join(b.literals, "")
		return cmp.Or(len(second)-len(first), strings.Compare(first, second), slices.Compare(a.verbs, b.verbs))
	})
	return formats
})

func newErrorFormat(english string, translations map[domain.Language]string) errorFormat {
	const percent = "\x00"
	english = strings.ReplaceAll(english, "%%", percent)
	format := errorFormat{literals: verb.Split(english, -1), translations: translations}
	for i, literal := range format.literals {
		format.literals[i] = strings.ReplaceAll(literal, percent, "%")
	}
	for _, match := range verb.FindAllStringSubmatch(english, -1) {
		format.verbs = append(format.verbs, match[2])
	}
	format.pattern = sync.OnceValue(func() *regexp.Regexp {
		pattern := `(?s)^` + regexp.QuoteMeta(format.literals[0])
		for i, letter := range format.verbs {
			pattern += operandPattern(letter) + regexp.QuoteMeta(format.literals[i+1])
		}
		return regexp.MustCompile(pattern + `$`)
	})
	return format
}

func operandPattern(letter string) string {
	switch letter {
	case "q":
		return `("(?:[^"\\]|\\.)*")`
	case "d", "f", "g":
		return `(-?\d[\d.e+-]*)`
	default:
		return `(.*?)`
	}
}

// operands returns what stood for each verb, if the format gave this message.
func (f errorFormat) operands(message string) ([]string, bool) {
	for _, literal := range f.literals {
		if !strings.Contains(message, literal) {
			return nil, false
		}
	}
	match := f.pattern().FindStringSubmatch(message)
	// An opening operand is a name, and must not swallow the clauses before it.
	if match == nil || (f.literals[0] == "" && (strings.Contains(match[1], ". ") || strings.Contains(match[1], ": ")) && f.verbs[0] != "q") {
		return nil, false
	}
	return match[1:], true
}

// translate takes the longest known format at each place, and leaves what it does not know.
func translate(message string, lang domain.Language, depth int) string {
	if depth == 0 {
		return message
	}
	ends := clauseEnds(message)
	var out strings.Builder
	for start, first := 0, 0; first < len(ends); first++ {
		text := message[start:ends[first]]
		for last := min(first+mostClauses, len(ends)) - 1; last >= first && !argumentName.MatchString(text+" "); last-- {
			if known, ok := translateWhole(message[start:ends[last]], lang, depth); ok {
				text, first = known, last
				break
			}
		}
		out.WriteString(text)
		if start = ends[first] + 1; start <= len(message) {
			out.WriteByte(' ')
		}
	}
	return out.String()
}

// clauseEnds returns the offset of the space after each clause, then the message's length.
func clauseEnds(message string) []int {
	var ends []int
	for _, match := range clauseBreak.FindAllStringIndex(message, -1) {
		ends = append(ends, match[0]+strings.LastIndexByte(message[match[0]:match[1]], ' '))
	}
	return append(ends, len(message))
}

// translateWhole also translates the operands, which may be errors or phrases
// themselves. Quoted ones are the athlete's own words, and stay.
func translateWhole(message string, lang domain.Language, depth int) (string, bool) {
	for _, format := range errorFormats() {
		operands, ok := format.operands(message)
		if !ok || format.translations[lang] == "" {
			continue
		}
		next := 0
		return verb.ReplaceAllStringFunc(format.translations[lang], func(text string) string {
			parts := verb.FindStringSubmatch(text)
			if index, err := strconv.Atoi(parts[1]); err == nil {
				next = index - 1
			}
			if parts[2] == "%" || next >= len(operands) {
				return "%"
			}
			operand, letter := operands[next], format.verbs[next]
			next++
			if strings.ContainsAny(letter, "svw") {
				return translate(operand, lang, depth-1)
			}
			return operand
		}), true
	}
	return "", false
}
