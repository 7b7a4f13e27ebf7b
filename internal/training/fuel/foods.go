package fuel

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pacer-coach/pacer/internal/locale"
)

// use is what a food is an example of.
type use int

const (
	meal use = iota
	light
	onTheRun
	protein
	stimulant
)

// food is an example. Its name is the key of its message. It is left out for an
// exclusion that names it, or anything that it may hold.
type food struct {
	name  string
	holds string
	uses  []use
}

var foods = []food{
	{"rice", "grain", []use{meal, light}},
	{"pasta", "gluten grain egg animal fodmap", []use{meal}},
	{"potatoes", "nightshade", []use{meal}},
	{"oats", "gluten grain", []use{meal, light}},
	{"bread", "gluten grain soy sesame yeast dairy animal fodmap", []use{meal, light}},
	{"bananas", "fruit fructose", []use{light, onTheRun}},
	{"honey", "animal fructose sugar fodmap", []use{light}},
	{"gels", "fructose sugar corn caffeine fodmap", []use{onTheRun}},
	{"sports_drink", "fructose sugar corn fodmap", []use{onTheRun}},
	{"dates", "fruit fructose sulphite fodmap", []use{onTheRun}},
	{"yoghurt", "dairy animal fodmap", []use{protein}},
	{"eggs", "egg animal", []use{protein}},
	{"chicken", "meat animal", []use{protein}},
	{"fish", "animal", []use{protein}},
	{"lentils", "legume fodmap", []use{protein}},
	{"tofu", "soy legume", []use{protein}},
	{"coffee", "caffeine", []use{stimulant}},
}

// meanings gives, for what a food may be or hold, the words that exclude it in
// English, French, German and Spanish. The last row is of things that no example holds.
var meanings = map[string]string{
	"dairy":      "dairy milk lactose cheese whey casein butter cream lait laitier laitiere fromage milch milchprodukt milchprodukte laktose kase leche lacteo lactosa queso",
	"gluten":     "gluten wheat coeliac celiac barley rye ble coeliaque weizen zoliakie trigo celiaco celiaca celiaquia",
	"grain":      "grain cereal paleo cereale getreide",
	"egg":        "egg oeuf ei eier huevo",
	"meat":       "meat poultry pescatarian pescetarian viande volaille fleisch geflugel carne halal kosher",
	"meat fish":  "vegetarian veggie vegetarien vegetarienne vegetarisch vegetarier vegetarierin vegetariano vegetariana",
	"animal":     "vegan plant animal vegane vegetalien vegetalienne veganer veganerin vegano vegana",
	"fish":       "fish seafood poisson fisch pescado",
	"soy":        "soy soya soja soybean",
	"legume":     "legume pulse bean legumineuse hulsenfruchte legumbre",
	"fructose":   "fructose fruktose fructosa",
	"fodmap":     "fodmap ibs",
	"fruit":      "fruit obst fruta",
	"sugar":      "sugar sucre zucker azucar",
	"corn":       "corn maize maltodextrin mais maiz",
	"caffeine":   "caffeine cafeine koffein cafeina coffee cafe kaffee stimulant",
	"nightshade": "nightshade potato patate kartoffel kartoffeln patata",
	"sesame":     "sesame sesam sesamo",
	"yeast":      "yeast levure hefe levadura",
	"sulphite":   "sulphite sulfite sulfit sulfito",
	"rice":       "rice riz reis arroz",
	"pasta":      "pasta pate nudeln",
	"oats":       "oat oatmeal porridge avoine hafer avena",
	"bread":      "bread toast pain brot pan",
	"bananas":    "banana banane bananen platano",
	"honey":      "honey miel honig",
	"gels":       "gel",
	"dates":      "date datte datteln datil datiles",
	"yoghurt":    "yoghurt yogurt yaourt joghurt yogur",
	"chicken":    "chicken poulet huhn hahnchen pollo",
	"lentils":    "lentil lentille linsen lenteja",
	"tofu":       "tofu",
	"": "nut peanut tree almond shellfish pork beef red alcohol gelatin gelatine mushroom celery mustard onion garlic tomato " +
		"noix arachide cacahuete porc alcool nuss nusse erdnuss erdnusse schwein schweinefleisch alkohol nuez nueces mani cerdo marisco " +
		"no not non free and or any all of to a i am is eat avoid diet based product food allergy allergic intolerance intolerant disease strict strictly low " +
		"sans pas de du et ou au aux produit allergie allergique kein keine ohne und oder frei sin y o al la alergia intolerancia producto",
}

// Exclusions is what the athlete does not eat.
type Exclusions struct {
	barred []string
	// Unclear says that a word was not understood, so that no food can safely be named.
	Unclear bool
	// Any says that something is excluded.
	Any bool
}

// Exclude reads stated exclusions, in which every word counts, and remarks on
// nutrition, from which any food that they mention is left out to be safe.
func Exclude(stated, remarks []string) (e Exclusions) {
	for i, text := range slices.Concat(stated, remarks) {
		for _, word := range strings.FieldsFunc(locale.Fold(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
			if !e.bar(word) && i < len(stated) {
				e.Unclear = true
			}
		}
	}
	e.Any = len(stated) > 0 || len(e.barred) > 0
	return e
}

func (e *Exclusions) bar(word string) (understood bool) {
	forms := []string{word, strings.TrimSuffix(word, "s"), strings.TrimSuffix(word, "es"), strings.TrimSuffix(word, "frei")}
	for meaning, words := range meanings {
		if slices.ContainsFunc(strings.Fields(words), func(known string) bool { return slices.Contains(forms, known) }) {
			e.barred, understood = append(e.barred, strings.Fields(meaning)...), true
		}
	}
	return understood
}

// examples lists the foods for a use that the athlete may eat.
func (e Exclusions) examples(of use) (names []string) {
	for _, f := range foods {
		barred := slices.ContainsFunc(append(strings.Fields(f.holds), f.name), func(held string) bool { return slices.Contains(e.barred, held) })
		if slices.Contains(f.uses, of) && !barred && !e.Unclear {
			names = append(names, "fuel.food."+f.name)
		}
	}
	return names
}
