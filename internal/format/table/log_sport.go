package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/sportname"
)

var (
	// restWords say that a row was not run.
	restWords = strings.Fields("rest restday skipped missed cancelled canceled planned dns ruhe ruhetag pause repos descanso riposo rustdag vila vilodag")
	// sessionWords name a session of running that has no [domain.Kind].
	sessionWords = strings.Fields("track hill hills fartlek speed threshold")
)

// readSport takes a row that names no sport, or only a kind of run, as a run.
func (r *logReader) readSport(row Row, s *domain.Summary) {
	sport, kind := r.cell(row, fieldSport), r.cell(row, fieldKind)
	if !r.garmin {
		s.Kind = kindIn(sport + " " + kind)
	}
	s.Sport, s.SubSport = sportname.Read(cmp.Or(sport, kind))
	switch {
	case s.Sport == "" && (sport == "" || s.Kind != ""):
		s.Sport = domain.Run
	case s.Sport == domain.OtherSport && s.SubSport == "" && (sport == "" || (!r.garmin && namesSession(sport))):
		s.Sport = domain.Run // "Tempo workout", but not "Other" beside "Easy"
	}
}

func kindIn(text string) (kind domain.Kind) {
	kinds := kind.Values()
	for _, word := range wordsOf(text) {
		if at := slices.IndexFunc(kinds, func(k string) bool { return k == word || k == word+"s" }); at >= 0 {
			kind = domain.Kind(kinds[at])
		}
	}
	return kind
}

func namesSession(text string) bool {
	return kindIn(text) != "" || slices.ContainsFunc(wordsOf(text), func(word string) bool { return slices.Contains(sessionWords, word) })
}

// restMark returns the cell that calls a row a day off, or "". A title must say nothing else, outside brackets.
func (r *logReader) restMark(row Row) string {
	for _, f := range []field{fieldSport, fieldKind, fieldTitle} {
		cell := r.cell(row, f)
		outside, _, _ := strings.Cut(cell, "(")
		words := wordsOf(outside)
		if len(words) == 0 || r.garmin {
			continue
		}
		name := strings.Join(words, "")
		if slices.Contains([]string{"off", "dayoff", "offday"}, name) || slices.Contains(restWords, name) || (f != fieldTitle && slices.Contains(restWords, words[0])) {
			return cell
		}
	}
	return ""
}
