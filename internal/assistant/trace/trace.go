// Package trace checks what a model wrote before anyone reads it: each figure is
// traced to a source, citations that lead nowhere are removed, and the Markdown
// is drawn with nothing in it that loads or runs.
//
// A traced figure stands in a source. That does not show that the sentence
// around it is true.
package trace

import (
	"math"
	"slices"
	"strings"
)

// Answer is a model's text after checking.
type Answer struct {
	// Text is Markdown.
	Text    string   `json:"text"`
	Figures []Figure `json:"figures,omitempty"`
	// Links are the addresses of the citations that resolved.
	Links []string `json:"links,omitempty"`
	// Removed counts the citations and addresses that did not.
	Removed int `json:"removed,omitempty"`
}

// Figure is a number with its unit, at Text[Start:End].
type Figure struct {
	Start   int    `json:"start"`
	End     int    `json:"end"`
	Written string `json:"written"`
	// Source is empty when nothing matches. Field is the path within it.
	Source string `json:"source,omitempty"`
	Field  string `json:"field,omitempty"`
}

// Unverified lists the figures that match nothing, as they were written.
func (a Answer) Unverified() (written []string) {
	for _, figure := range a.Figures {
		if figure.Source == "" && !slices.Contains(written, figure.Written) {
			written = append(written, figure.Written)
		}
	}
	return written
}

// Sources is all that an answer may draw on. Add the oldest first.
type Sources struct {
	Library
	facts []fact
	// texts is every text of the sources, for the names that are no citation.
	texts []string
}

// fact is a quantity in a source.
type fact struct {
	reading
	sign          int
	source, field string
	// loose says that its unit went unsaid, and so may be any.
	loose bool
	// stripped says that it had a unit, and stands here for a figure written without one.
	stripped bool
}

// AddWords adds what the athlete said.
func (s *Sources) AddWords(source, text string) { s.addText(source, "", text, true) }

func (s *Sources) addText(source, field, text string, loose bool) {
	s.texts = append(s.texts, text)
	for _, found := range scan(text) {
		for _, r := range found.readings {
			s.facts = append(s.facts, fact{reading: r, sign: found.sign, source: source, field: field, loose: loose && r.dimension == bare})
		}
		for _, r := range found.numbers {
			s.facts = append(s.facts, fact{reading: r, sign: found.sign, source: source, field: field, stripped: true})
		}
	}
}

// Check cleans a model's Markdown and traces its figures.
func (s *Sources) Check(markdown string) Answer {
	answer := s.clean(markdown)
	for _, found := range scan(answer.Text) {
		written := strings.NewReplacer("*", "", "_", "").Replace(answer.Text[found.start:found.end])
		best := s.match(found)
		answer.Figures = append(answer.Figures, Figure{Start: found.start, End: found.end, Written: written, Source: best.source, Field: best.field})
	}
	return answer
}

// match returns the closest fact, and of equals the first in the latest source.
func (s *Sources) match(found quantity) (best fact) {
	const strippedPenalty, dust = 0.5, 1e-9
	least := math.Inf(1)
	for _, f := range s.facts {
		candidates := found.readings
		if f.loose {
			candidates = slices.Concat(candidates, found.numbers)
		}
		for _, r := range candidates {
			if r.dimension != f.dimension || f.sign*found.sign < 0 {
				continue
			}
			slack := r.slack
			if r.dimension == pace && r.scale != f.scale { // the source was rounded in its own unit
				slack += min(f.slack, f.scale/2)
			}
			miss := math.Abs(r.value-f.value) / slack
			if miss > 1+dust {
				continue
			}
			if f.stripped {
				miss += strippedPenalty
			}
			if miss < least || (miss == least && f.source != best.source) {
				best, least = f, miss
			}
		}
	}
	return best
}
