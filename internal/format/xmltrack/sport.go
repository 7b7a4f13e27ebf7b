package xmltrack

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/sportname"
)

// sportWords are the words that apps use in a type or a title.
var sportWords = []struct {
	sport domain.Sport
	words string
}{
	{domain.Run, "run running jog jogging trailrun trailrunning virtualrun treadmill lauf laufen carrera correr corrida corsa hardlopen"},
	{domain.Ride, "ride cycling biking bike bicycle mtb virtualride ebikeride mountainbikeride gravelride racebike touringbicycle vélo cyclisme radfahren ciclismo"},
	{domain.Swim, "swim swimming natation schwimmen natación"},
	{domain.Walk, "walk walking marche gehen caminata"},
	{domain.Hike, "hike hiking randonnée wandern wanderung senderismo"},
	{domain.Strength, "strength weighttraining"},
	{domain.Yoga, "yoga"},
	{domain.Transition, "transition"},
	{domain.OtherSport, "ski skiing nordicski alpineski backcountryski snowboard snowboarding rowing kayaking paddling sailing skating golf driving"},
}

var subSportWords = []struct {
	subSport domain.SubSport
	words    string
}{
	{domain.Virtual, "virtual virtualride virtualrun"},
	{domain.Treadmill, "treadmill"},
	{domain.Indoor, "indoor"},
	{domain.Trail, "trail trailrun trailrunning"},
	{domain.Track, "track"},
	{domain.OpenWater, "open"},
	{domain.Pool, "lap pool"},
	{domain.EBike, "e ebike ebikeride"},
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

func firstAmong(words []string, known string) (string, bool) {
	for word := range strings.FieldsSeq(known) {
		if slices.Contains(words, word) {
			return word, true
		}
	}
	return "", false
}

// SportInTitle returns the sport that free text names, such as "Morning Run".
// It is empty when the text names none, or more than one.
func SportInTitle(title string) (sport domain.Sport, subSport domain.SubSport) {
	words := wordsOf(title)
	for _, known := range sportWords {
		word, ok := firstAmong(words, known.words)
		if !ok {
			continue
		}
		if sport != "" {
			return "", ""
		}
		if sport = known.sport; sport == domain.OtherSport {
			subSport = domain.SubSport(word)
		}
	}
	return sport, subSport
}

// SportOfType reads a field meant for the sport, such as "trail_running".
func SportOfType(text string) (domain.Sport, domain.SubSport) {
	sport, subSport := SportInTitle(text)
	named, namedSub := sportname.Read(text)
	// A bare "Other" says nothing, and leaves the sport to the title or the speed.
	if namedSub == sportname.AquaJogging || (sport == "" && (named != domain.OtherSport || namedSub != "")) {
		return named, namedSub
	}
	if sport == "" || sport == domain.OtherSport {
		return sport, subSport
	}
	for _, known := range subSportWords {
		if _, ok := firstAmong(wordsOf(text), known.words); ok {
			return sport, known.subSport
		}
	}
	return sport, ""
}
