package workout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

// fail refuses the text at a place, with an example of what to write.
func (p *parser) fail(at span, reason, example string) {
	p.refuse(domain.Invalid, at, reason, example)
}

// failWith is fail where a replacement for the place mends the text itself.
func (p *parser) failWith(at span, reason, replacement string) {
	const longestEchoed = 160
	mended := strings.TrimSpace(p.text[:at.start] + replacement + p.text[at.end:])
	if len(mended) > longestEchoed || mended == "" {
		mended = cmp.Or(replacement, p.example())
	}
	p.fail(at, reason, mended)
}

func (p *parser) refuse(code domain.Code, at span, reason, example string) {
	if p.err != nil {
		return
	}
	before := p.text[:at.start]
	place := fmt.Sprintf("character %d", utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])+1)
	if strings.Contains(strings.TrimSpace(p.text), "\n") {
		place = fmt.Sprintf("line %d, %s", strings.Count(before, "\n")+1, place)
	}
	p.err = domain.Errorf(code, "At %s, “%s”: %s Write, for example: %s", place, shorten(p.source(at)), reason, example)
}

// example is a sound workout of the sport.
func (p *parser) example() string {
	switch {
	case p.sport == domain.Ride:
		return "15min warm-up, 3x(10min @ 88-93% FTP, 5min easy), 10min cool-down"
	case p.sport == domain.Swim:
		return "200m warm-up, 8x(100m free @ 1:50/100m, 20s rest), 200m cool-down"
	case inGym(p.sport):
		return "3x(10 squat @ 20kg, 45s plank, 60s rest)"
	default:
		return "15min warm-up, 5x(1km @ 4:00-4:10/km, 2min jog), 10min cool-down"
	}
}

func shorten(text string) string {
	const longest = 40
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}

func (p *parser) unexpected(t token) {
	switch t.class {
	case openNote:
		p.failWith(t.span, "This note has no closing quote.", `"`+strings.TrimSpace(t.value)+`"`)
	case unknownWord:
		if known := nearestWord(p.source(t.span), p.sport); known != "" {
			p.failWith(t.span, "Pacer does not know this word.", known)
		}
		p.failWith(t.span, "Pacer does not know this word. Put it in quotes to show it on the watch as a note.", `"`+p.source(t.span)+`"`)
	default:
		p.fail(t.span, "This does not fit here.", p.example())
	}
}

// nearestWord returns a known word that is one slip of the finger away.
func nearestWord(written string, sport domain.Sport) string {
	const shortest = 4
	word := locale.Fold(written)
	if len(word) < shortest {
		return ""
	}
	var near []string
	for _, d := range dictionariesOf(sport) {
		for key, m := range d {
			if m.class != endOfText && m.class != filler && len(key) > shortest && locale.OneSlipApart(word, key[1:]) {
				near = append(near, key[1:])
			}
		}
	}
	if len(near) == 0 {
		return ""
	}
	return slices.Min(near)
}
