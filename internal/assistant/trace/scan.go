package trace

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// quantity is a figure found in text.
type quantity struct {
	start, end int
	// sign is 0 when none was written.
	sign int
	// readings are what it may mean: 4:30 is a time or a pace, and 1,250 is one of two numbers.
	readings []reading
	// numbers are the readings without the unit, if it has one.
	numbers []reading
	// suffix is the unit as written, for the other end of a range.
	suffix string
}

// reading is a size in the dimension's own unit. Whatever lies within slack of it rounds to it.
type reading struct {
	dimension    dimension
	value, slack float64
	// scale is the size of the unit that it was written in.
	scale float64
}

type patterns struct {
	notFigure, clock, hoursMinutes, minutesSeconds, number, unit, clockUnit, per, through, hedge *regexp.Regexp
}

const monthWords = `jan(?:uary|vier|uar|v)?|feb(?:ruary|ruar|rero)?|févr(?:ier)?|mar(?:ch|s|zo)?|märz|apr(?:il)?|avr(?:il)?|abr(?:il)?|ma[yi]o?|jun[ei]?o?|juin|` +
	`jul[yi]?o?|juil(?:let)?|aug(?:ust)?|août|ago(?:sto)|sep(?:t|tember|tembre|tiembre)?|o[ck]t(?:ober|obre|ubre)?|nov(?:ember|embre|iembre)?|` +
	`de[cz](?:ember)?|déc(?:embre)?|dic(?:iembre)?|enero`

var pattern = sync.OnceValue(func() patterns {
	const (
		// gap allows for Markdown's emphasis between a number and its unit.
		gap = `[*_]{0,2}[ \x{a0}\x{202f}]?[*_]{0,2}`
		and = gap + `(?:and |et |und |y )?`
		// end is the last group of a pattern, and no part of the figure.
		end = `([^\pL\d]|$)`
	)
	compile := func(expression string) *regexp.Regexp { return regexp.MustCompile(`(?i)` + expression) }
	number := compile(`^(?:[1-9]\d{0,2}(?:[,. \x{a0}\x{202f}]\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)?)`)
	number.Longest()
	return patterns{
		notFigure: compile(`\[[^\]\n]*\]\(https://[^)\s]*\)|\]\([^)\s]*\)|&#?\w+;|(?m:^[ >#*]*\d{1,2}[.)] )|\b\d{4}-\d\d(?:-\d\d(?:T[\d:.+Z-]+)?)?\b|` +
			`\b\d\d?[./]\d\d?[./]\d{4}\b|\b(?:\d\d?(?:[-–]| to ))?\d\d?(?:\.|er|st|nd|rd|th)? (?:of |de )?(?:` + monthWords + `)(?:[^\pL]|$)|` +
			`\b(?:zones?|zonas?) \d\b|\b(?:5|10)k\b`),
		clock:          compile(`^(\d+)(?::(\d\d))?(?::|['’′])(\d\d(?:\.\d+)?)(?:["”″]|'')?`),
		hoursMinutes:   compile(`^(\d+)` + gap + `(?:` + hourWords + `)` + and + `(\d\d?)(?:` + gap + `(?:m|` + minuteWords + `)(?:` + and + `(\d\d?)` + gap + `(?:` + secondWords + `))?)?` + end),
		minutesSeconds: compile(`^(\d+)` + gap + `(?:m|` + minuteWords + `)` + and + `(\d\d?)` + gap + `(?:` + secondWords + `)` + end),
		number:         number,
		unit:           compile(`^(?:-|` + gap + `)(` + anyUnit() + `)([^\pL\d'’]|$)`),
		clockUnit:      compile(`^` + gap + `(?:` + minuteWords + `)` + end),
		per:            compile(`^` + gap + `(?:/ ?|(?:per|par|pro|por|au|el|a) )(100 ?)?(` + kmWords + `|` + mileWords + `|m|yd)` + end),
		through:        compile(`^` + gap + `(?:[-–—]|to|à|bis|a)` + gap + `$`),
		hedge:          compile(`(?:~|≈|about|around|roughly|nearly|almost|approximately|environ|près de|etwa|rund|knapp|ca\.|unos|unas|casi) ?[*_]*$`),
	}
})

// monthFirst is "June 12", unless a unit or more digits follow.
var monthFirst = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.? (?:\d\d?[-–])?$`)
})

// scan finds the figures of a text. Dates, years, ordinals, names such as Z2 or
// 10K, the numbers of a list and citations are none.
func scan(text string) (found []quantity) {
	if !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	p := pattern()
	text = p.notFigure.ReplaceAllStringFunc(text, func(part string) string { return strings.Repeat("\x00", len(part)) })
	for at := 0; at < len(text); at++ {
		if !isDigit(text[at]) {
			continue
		}
		q, isFigure := p.read(text, at)
		if isFigure {
			found = append(found, q)
		}
		at = max(q.end, at+1) - 1
	}
	for i := len(found) - 2; i >= 0; i-- {
		if low, high := &found[i], found[i+1]; low.suffix == "" && high.suffix != "" && p.through.MatchString(text[low.end:high.start]) {
			written := text[low.start:low.end]
			if whole, isFigure := p.read(written+high.suffix, strings.IndexAny(written, "0123456789")); isFigure {
				low.readings, low.numbers = whole.readings, whole.numbers
			}
		}
	}
	return found
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

// read reads what begins with the digit at a place. Its end is set even when it is no figure.
func (p patterns) read(text string, at int) (q quantity, isFigure bool) {
	const lookBack, lookAhead = 24, 80
	before, rest := text[max(0, at-lookBack):at], text[at:min(len(text), at+lookAhead)]
	q.start, q.sign = signBefore(text, at)
	size, isTime := p.readTime(rest, &q)
	if !isTime {
		size = p.readNumber(rest, p.hedge.MatchString(before), &q)
	}
	if per := p.per.FindStringSubmatchIndex(rest[size:]); per != nil && q.readings[0].dimension == duration {
		metres := units()[strings.ToLower(rest[size:][per[4]:per[5]])].scale
		if per[2] >= 0 {
			metres *= 100
		}
		q.readings = []reading{{pace, q.readings[0].value / metres, q.readings[0].slack / metres, 1 / metres}}
		q.suffix, size = q.suffix+rest[size:size+per[6]], size+per[6]
	}
	q.end = at + size

	previous, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(before, "x"))
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(text[q.end:], "x"))
	if unicode.IsLetter(previous) || (unicode.IsLetter(next) && !isTime) { // within a name or an id
		q.end += max(0, strings.IndexFunc(text[q.end:]+" ", func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
		return q, false
	}
	isYear := size == len("2026") && isDigit(rest[1]) && q.readings[0].value >= 1950 && q.readings[0].value < 2100
	return q, q.readings[0].dimension != bare || (!isYear && (size > 2 || !monthFirst().MatchString(before)))
}

// signBefore finds a sign that is no hyphen and no dash of a range.
func signBefore(text string, at int) (start, sign int) {
	mark, size := utf8.DecodeLastRuneInString(text[:at])
	previous, _ := utf8.DecodeLastRuneInString(text[:at-size])
	if sign = map[rune]int{'-': -1, '−': -1, '+': 1}[mark]; sign == 0 || (at > size && !unicode.IsSpace(previous) && !strings.ContainsRune("(*_|", previous)) {
		return at, 0
	}
	return at - size, sign
}

// readTime reads a time in several parts, and returns its length.
func (p patterns) readTime(text string, q *quantity) (size int, isTime bool) {
	part := func(found []string, i int) float64 {
		value, _ := strconv.ParseFloat(cmp.Or(found[i], "0"), 64) // the pattern holds only digits
		return value
	}
	if found := p.clock.FindStringSubmatch(text); found != nil {
		seconds := part(found, 1)*minute + part(found, 3)
		q.readings = []reading{{duration, seconds, 0.5, 1}, {duration, seconds * minute, minute / 2, minute}, {pace, seconds / km, 0.5 / km, 1.0 / km}, {pace, seconds / mile, 0.5 / mile, 1 / mile}}
		if found[2] != "" {
			q.readings = []reading{{duration, part(found, 1)*hour + part(found, 2)*minute + part(found, 3), 0.5, 1}}
		}
		size = len(found[0])
		if word := p.clockUnit.FindStringSubmatch(text[size:]); word != nil {
			size += len(word[0]) - len(word[1])
		}
		return size, true
	}
	if found := p.hoursMinutes.FindStringSubmatch(text); found != nil {
		q.readings = []reading{{duration, part(found, 1)*hour + part(found, 2)*minute + part(found, 3), minute / 2, minute}}
		return len(found[0]) - len(found[4]), true
	}
	if found := p.minutesSeconds.FindStringSubmatch(text); found != nil {
		q.readings = []reading{{duration, part(found, 1)*minute + part(found, 2), 0.5, 1}}
		return len(found[0]) - len(found[3]), true
	}
	return 0, false
}

// readNumber reads a number with any unit, and returns its length.
func (p patterns) readNumber(text string, hedged bool, q *quantity) (size int) {
	digits := p.number.FindString(text)
	q.readings = numbersOf(digits, hedged)
	found := p.unit.FindStringSubmatch(text[len(digits):])
	if found == nil {
		return len(digits)
	}
	q.suffix, q.numbers, q.readings = strings.TrimSuffix(found[0], found[2]), q.readings, nil
	u := units()[strings.ToLower(found[1])]
	for _, n := range q.numbers {
		r := reading{u.dimension, math.Abs(math.Copysign(n.value, float64(q.sign))*u.scale + u.offset), n.slack * u.scale, u.scale}
		if u.dimension == duration && u.scale == hour { // "2 h" does not round 1 h 35 min
			r.slack = min(r.slack, max(r.value/10, minute))
		}
		q.readings = append(q.readings, r)
	}
	return len(digits) + len(q.suffix)
}

// numbersOf reads digits with either decimal mark, and with marks between thousands.
func numbersOf(digits string, hedged bool) (numbers []reading) {
	only := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return r
			}
			return -1
		}, text)
	}
	whole, fraction := digits, ""
	if at := strings.LastIndexAny(digits, ".,"); at >= 0 {
		whole, fraction = digits[:at], digits[at+1:]
	}
	if len(fraction) == 3 && whole != "0" {
		numbers = append(numbers, rounded(only(digits), "", hedged))
	}
	return append(numbers, rounded(only(whole), fraction, hedged))
}

// rounded allows half of the last digit. After "about", and from 1,000, closing
// zeros count as rounding too, up to a share of the value.
func rounded(whole, fraction string, hedged bool) reading {
	const hedgedShare, largeShare, large = 0.05, 0.01, 1000
	value, _ := strconv.ParseFloat(whole+"."+fraction, 64) // only digits
	r := reading{value: value, slack: math.Pow10(-len(fraction)) / 2, scale: 1}
	zeros := math.Pow10(len(whole)-len(strings.TrimRight(whole, "0"))) / 2
	switch {
	case fraction != "":
	case hedged:
		r.slack = max(r.slack, min(zeros, value*hedgedShare))
	case value >= large:
		r.slack = max(r.slack, min(zeros, value*largeShare))
	}
	return r
}
