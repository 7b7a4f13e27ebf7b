package workout

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/pacer-coach/pacer/internal/locale"
)

// span is a stretch of the text, in bytes.
type span struct{ start, end int }

func (s span) through(last span) span { return span{s.start, last.end} }

type shape int

const (
	wordShape   shape = iota // letters, in lower case without accents
	numberShape              // 12, 1.5
	clockShape               // 4:30, whose value is in seconds
	markShape                // one sign, such as "(" or a line break
	quoteShape               // quoted text
	openQuoteShape
)

// piece is the smallest unit of the text.
type piece struct {
	span
	shape shape
	text  string
	value float64
	glued bool // no space stands before it
}

var (
	clockPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d+):([0-5]\d)(?::([0-5]\d))?(\.\d+)?`) })
	// A mark between thousands is told from a decimal mark by the small unit after it.
	thousandsPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([1-9]\d?[.,\x{A0}\x{202F} ]\d\d\d)[ \x{A0}\x{202F}]?(?i:m|y|yds?|yards?|m[eè]t(?:er|re|ro)s?)(?:$|\PL)`)
	})
	numberPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\d{1,2},\d+|\d+,\d\b|\d*\.\d+|\d+)`) })
	bulletPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[ \t]*(?:[-*•–]|\d{1,2}[.)][ \t]|[ \t])[ \t]*`) })
)

// sameMarks maps the variants of a sign to the one that the vocabulary lists.
var sameMarks = map[rune]string{
	'’': "'", '′': "'", '´': "'", '‘': "'", '`': "'", '”': `"`, '″': `"`, '“': `"`,
	'–': "-", '—': "-", '−': "-", '‑': "-", '×': "x", '*': "x", '✕': "x", '≤': "<", '≥': ">",
	'[': "(", '{': "(", ']': ")", '}': ")",
}

// closingQuotes gives the marks that may end a note, by the mark that began it.
var closingQuotes = map[rune]string{'"': `"”`, '“': `”"“`, '„': `“”"`, '«': "»", '»': "«", '\'': "'", '‘': "’'"}

// The texts of the marks that end a line.
const (
	lineMark      = "\n"
	listLineMark  = "\n-" // the next line is indented or has a bullet
	blankLineMark = "\n\n"
)

type scanner struct {
	text   string
	at     int
	glued  bool
	pieces []piece
}

func scan(text string) []piece {
	s := scanner{text: text}
	if bullet := bulletPattern().FindString(text); bullet != "-" || strings.Contains(text, "\n") { // else a minus sign
		s.at = len(bullet)
	}
	for s.at < len(text) {
		r, size := utf8.DecodeRuneInString(text[s.at:])
		switch {
		case r == '\n':
			s.lineBreak()
		case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
			s.at, s.glued = s.at+size, false
		case isDigit(r) || (r == '.' && !s.glued && isDigit(s.runeAt(1))):
			s.number()
		case r == ':' && !s.glued && s.last().text == "on" && isDigit(s.runeAt(1)) && isDigit(s.runeAt(2)) && !isDigit(s.runeAt(3)):
			s.add(clockShape, 3, s.text[s.at:s.at+3], decimal(s.text[s.at+1:s.at+3])) // a swimmer's "on :45"
		case unicode.IsLetter(r):
			s.word()
		case s.joinsWords(r, size):
			s.at += size
		case closingQuotes[r] != "" && !s.followsNumber(r):
			s.quote(r, size)
		default:
			s.mark(r, size)
		}
	}
	return s.pieces
}

func (s *scanner) add(shape shape, size int, text string, value float64) {
	s.pieces = append(s.pieces, piece{span{s.at, s.at + size}, shape, text, value, s.glued})
	s.at, s.glued = s.at+size, true
}

func (s *scanner) last() piece {
	if len(s.pieces) == 0 {
		return piece{shape: markShape}
	}
	return s.pieces[len(s.pieces)-1]
}

func (s *scanner) runeAt(offset int) rune {
	r, _ := utf8.DecodeRuneInString(s.text[min(s.at+offset, len(s.text)):])
	return r
}

func (s *scanner) lineBreak() {
	rest := s.text[s.at:]
	gap := rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsSpace))]
	size := strings.LastIndexByte(gap, '\n') + 1
	bullet := bulletPattern().FindString(rest[size:])
	switch {
	case strings.Count(gap, "\n") > 1:
		s.add(markShape, size+len(bullet), blankLineMark, 0)
	case bullet != "":
		s.add(markShape, size+len(bullet), listLineMark, 0)
	default:
		s.add(markShape, size, lineMark, 0)
	}
	s.glued = false
}

func (s *scanner) number() {
	rest := s.text[s.at:]
	if parts := clockPattern().FindStringSubmatch(rest); parts != nil {
		seconds := decimal(parts[1])*60 + decimal(parts[2])
		if parts[3] != "" {
			seconds = seconds*60 + decimal(parts[3])
		}
		s.add(clockShape, len(parts[0]), parts[0], seconds+decimal(parts[4]))
		return
	}
	if parts := thousandsPattern().FindStringSubmatch(rest); parts != nil && (s.last().text == "x" || !spacedCount(parts[1])) {
		digits := strings.Join(strings.FieldsFunc(parts[1], func(r rune) bool { return !isDigit(r) }), "")
		s.add(numberShape, len(parts[1]), digits, decimal(digits))
		return
	}
	digits := numberPattern().FindString(rest)
	if s.glued && s.last().text == "z" { // in "Z2,10min" the comma is no decimal mark
		digits = rest[:1]
	}
	s.add(numberShape, len(digits), digits, decimal(digits))
}

// spacedCount reports whether "6 400" may be six of 400, as "1 000" cannot.
func spacedCount(digits string) bool {
	return strings.Contains(digits, " ") && !strings.Contains(digits, " 0")
}

func (s *scanner) word() {
	rest := s.text[s.at:]
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, func(r rune) bool { return unicode.IsLetter(r) || unicode.Is(unicode.Mn, r) }))]
	if s.glued && len(word) > 1 && strings.HasSuffix(word, "x") && isDigit(s.runeAt(len(word))) && s.last().shape == numberShape {
		word = word[:len(word)-1] // "400mx10"
	}
	s.add(wordShape, len(word), locale.Fold(word), 0)
}

// joinsWords reports whether a sign only ties two words together, as in
// "warm-up", "10-minute" and "d'échauffement".
func (s *scanner) joinsWords(r rune, size int) bool {
	next := s.runeAt(size)
	if !s.glued || !unicode.IsLetter(next) {
		return false
	}
	switch markOf(r) {
	case "'":
		return s.last().shape == wordShape
	case "-", "_":
		startsZone := unicode.ToLower(next) == 'z' && isDigit(s.runeAt(size+1))
		return s.last().shape != markShape && !startsZone
	default:
		return false
	}
}

// followsNumber tells the marks of minutes and seconds from the start of a note.
func (s *scanner) followsNumber(r rune) bool {
	if mark := markOf(r); mark != "'" && mark != `"` {
		return false
	}
	return s.glued && (s.last().shape == numberShape || s.last().shape == clockShape)
}

func (s *scanner) quote(opening rune, size int) {
	rest := s.text[s.at+size:]
	end := strings.IndexAny(rest, closingQuotes[opening])
	if end < 0 {
		s.add(openQuoteShape, size+len(rest), rest, 0)
		return
	}
	_, closingSize := utf8.DecodeRuneInString(rest[end:])
	s.add(quoteShape, size+end+closingSize, rest[:end], 0)
}

func (s *scanner) mark(r rune, size int) {
	mark := markOf(r)
	if mark == "'" && markOf(s.runeAt(size)) == "'" {
		mark, size = `"`, size+utf8.RuneLen(s.runeAt(size))
	}
	s.add(markShape, size, mark, 0)
}

func markOf(r rune) string {
	if mark, ok := sameMarks[r]; ok {
		return mark
	}
	return string(r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// decimal reads digits that a pattern has matched. None gives 0, and too many
// give a number that every limit refuses.
func decimal(digits string) float64 {
	const huge = 1e12
	value, _ := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	return min(value, huge)
}
