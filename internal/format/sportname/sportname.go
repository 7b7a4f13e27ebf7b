// Package sportname reads a sport as services and people name it, in the main
// European languages.
package sportname

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

// A stem matches the start of a word; one that starts with * matches anywhere,
// as compounds need; one that ends in a dot is a whole word.

// sportStems are tried in order, so that "ski de randonnée" is no hike and
// "vélo de course" no run.
var sportStems = []struct {
	sportAndSub
	stems string
}{
	{sportAndSub{domain.OtherSport, "skiing"}, "ski. skiing *skifahr *skitour skilang *langlauf skid *skidor esqui sci. narci hiihto langrenn nordicski alpineski backcountryski"},
	{sportAndSub{domain.OtherSport, "skating"}, "*skat *schlittschuh eislauf patin pattin schaats"},
	{sportAndSub{domain.OtherSport, "rowing"}, "row. rowing *ruder aviron rameur remo. canottaggio vogatore roei *rodd roning wiosl soutu"},
	{sportAndSub{domain.Ride, ""}, "ride *ride. cycl *bike *biking bicycl mtb. spinning velo vtt. rad. *radfahr *rennrad cicl bici *fiets *wielren *cykl *cykel *sykl kolarstwo rower *pyorail"},
	{sportAndSub{domain.Swim, ""}, "swim *schwimm natation nage. natac nuot *zwem *simning simbass *svomm *svømm plywanie pływanie *uinti"},
	{sportAndSub{domain.Hike, ""}, "hike hiking randonnee *wander senderismo escursion vandring vandre fottur vaellus trekking"},
	{sportAndSub{domain.Walk, ""}, "walk marche gehen spazier camina caminha cammin passeggiata wandel gang. promenad chodz spacer kavely"},
	{sportAndSub{domain.Run, ""}, "run. runs. running *trailrun *virtualrun jog treadmill cinta. *lauf course footing trail. carrera correr corrida corsa *hardlo *loopband *lopning *lopband *løb *løp bieg *juoksu beh."},
	{sportAndSub{domain.Strength, ""}, "strength weight gym. kraft *gewicht muscu fuerza pesas forza pesi. forca kracht styrke silow siłow"},
	{sportAndSub{domain.Yoga, ""}, "yoga joga ioga jooga"},
	{sportAndSub{domain.Mobility, ""}, "mobilit stretch pilates"},
	{sportAndSub{domain.HIIT, ""}, "hiit crossfit"},
	{sportAndSub{domain.Cardio, ""}, "cardio kardio kondition ellip elipt ellitt crosstrainer stair"},
	{sportAndSub{domain.OtherSport, ""}, "other workout sonstige andere autre otro altro outro overig ovrigt multi"},
}

// runStems say running even beside another word; "trail" does not.
const runStems = "run. runs. running jog lauf. laufen. course. correr carrera corrida corsa"

// AquaJogging is running in water, which adds nothing to the distance run.
const AquaJogging domain.SubSport = "aqua_jogging"

// otherSports are kept under their own name.
const otherSports = "football soccer fussball futbol tennis padel squash badminton golf climb boulder kayak canoe paddl surf kitesurf windsurf sail snow " +
	"basketball volleyball hockey rugby boxing dance driving motor horse"

var subSportStems = []struct {
	sportAndSub
	stems string
}{
	{sportAndSub{domain.Run, domain.Treadmill}, "treadmill *laufband tapis cinta esteira passadeira *loopband *lopband *løbeband *mølle biezni *juoksumat"},
	{sportAndSub{domain.Run, domain.Trail}, "trail *terrang *terreng trilha *polku"},
	{sportAndSub{domain.Run, domain.Track}, "track bahn piste pista baan"},
	{sportAndSub{domain.Swim, domain.OpenWater}, "open freiwasser libre abiertas abertas libere oppet"},
	{sportAndSub{domain.Swim, domain.Pool}, "pool lap. *becken *schwimmbad piscin zwembad *bassang"},
	{sportAndSub{domain.Ride, domain.EBike}, "e. ebike electri elettri"},
	{sportAndSub{"", domain.Virtual}, "virtu"},
	{sportAndSub{"", domain.Indoor}, "indoor spinning salle interi sala. binnen inomhus"},
}

// Read returns the sport that a type's name stands for, or "" when it is unknown.
func Read(name string) (domain.Sport, domain.SubSport) {
	words := strings.FieldsFunc(locale.Fold(name), func(r rune) bool { return !unicode.IsLetter(r) })
	key := strings.Join(words, "_")
	if known, ok := sports[key]; ok {
		return known.sport, known.sub
	}
	if anyMatch(words, otherSports) {
		return domain.OtherSport, domain.SubSport(key)
	}
	runs := anyMatch(words, runStems)
	if anyMatch(words, "aquajog aquarun") || (runs && anyMatch(words, "aqua water. wasser pool.")) {
		return domain.Cardio, AquaJogging
	}
	for _, known := range sportStems {
		if !anyMatch(words, known.stems) || (runs && known.sport == domain.Walk) { // a run/walk is a run
			continue
		}
		for _, narrower := range subSportStems {
			if known.sport != domain.OtherSport && (narrower.sport == "" || narrower.sport == known.sport) && anyMatch(words, narrower.stems) {
				return known.sport, narrower.sub
			}
		}
		return known.sport, known.sub
	}
	return "", ""
}

func anyMatch(words []string, stems string) bool {
	return slices.ContainsFunc(strings.Fields(locale.Fold(stems)), func(stem string) bool {
		inner, anywhere := strings.CutPrefix(stem, "*")
		return slices.ContainsFunc(words, func(word string) bool {
			return strings.HasPrefix(word+".", inner) || (anywhere && strings.Contains(word+".", inner))
		})
	})
}
