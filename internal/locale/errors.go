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
// of errors/*.toml is named by an English format, and gives it in each language.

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
	if p.english() {
		return message
	}
	return translate(message, p.Language, maxNesting)
}

// maxNesting is how many errors, one within the other, are translated.
const maxNesting = 6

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
	format := errorFormat{literals: verb.Split(english, -1), translations: translations}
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
	case "%":
		return "%"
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
	if match == nil {
		return nil, false
	}
	return match[1:], true
}

// translate also translates the operands, which may be errors or phrases
// themselves. Quoted ones are the athlete's own words, and stay.
func translate(message string, lang domain.Language, depth int) string {
	if depth == 0 || message == "" {
		return message
	}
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
			operand := operands[next]
			next++
			if strings.Contains("svw", parts[2]) {
				return translate(operand, lang, depth-1)
			}
			return operand
		})
	}
	return message
}
