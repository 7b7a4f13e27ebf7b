package web

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

// Words writes in the athlete's language and units. Before signing in, it is the browser's language.
func (v *Visit) Words() locale.Printer {
	words := locale.For(v.Athlete.Profile)
	if v.Athlete.ID == 0 {
		words.Language = v.browserLanguage()
	}
	words.Language, words.OnPage = cmp.Or(words.Language, domain.English), true
	return words
}

func (v *Visit) browserLanguage() domain.Language {
	wanted, _, _ := language.ParseAcceptLanguage(v.R.Header.Get("Accept-Language")) // a bad header asks for nothing
	for _, tag := range wanted {
		if base, _ := tag.Base(); slices.Contains(domain.English.Values(), base.String()) {
			return domain.Language(base.String())
		}
	}
	return ""
}

// say returns a message. The pairs are a name and its value: a whole number, or anything that prints.
func (v *Visit) say(code string, pairs ...any) string {
	finding := domain.Finding{Code: code}
	for i := 0; i+1 < len(pairs); i += 2 {
		name := fmt.Sprint(pairs[i])
		if count, whole := pairs[i+1].(int); whole {
			finding.Args = append(finding.Args, domain.Count(name, count))
		} else {
			finding.Args = append(finding.Args, domain.Text(name, fmt.Sprint(pairs[i+1])))
		}
	}
	return v.Words().Say(finding)
}

// label returns the word for a value of a vocabulary, such as a sport.
func (v *Visit) label(vocabulary string, value any) string {
	word := fmt.Sprint(value)
	if word == "other" { // which message files reserve
		word = "unnamed"
	}
	if text := v.say(vocabulary + "." + word); text != vocabulary+"."+word {
		return text
	}
	return strings.ReplaceAll(fmt.Sprint(value), "_", " ")
}

// wordFunctions are how templates get words and quantities. An unknown quantity gives "".
func (v *Visit) wordFunctions() template.FuncMap {
	words := v.Words()
	return template.FuncMap{
		"t": v.say, "label": v.label,
		"quantity":  func(unit domain.Unit, value any) string { return words.Optional(unit, optional(value)) },
		"longDate":  words.LongDate,
		"shortDate": words.ShortDate,
		"plain":     func(number float64) string { return words.Number(number, int(math.Ceil(math.Mod(number, 1)))) },
		"bare":      func(quantity string) string { number, _, _ := strings.Cut(quantity, " "); return number },
		"spaced":    func(name string) string { return strings.ReplaceAll(name, "_", " ") },
		"raceName":  func(metres any) string { return v.raceName(optional(metres)) },
		"moment":    v.moment,
		"dayOf":     func(at time.Time) string { return words.FullDate(domain.DateOf(at)) },
		"stat":      func(code, value string) statistic { return statistic{v.say(code), value} },
		"tone":      func(state any) string { return tones[fmt.Sprint(state)] },
		"fullDate":  words.FullDate,
	}
}

// raceName writes a distance as runners name it, if they do.
func (v *Visit) raceName(distance domain.Opt) string {
	metres := math.Round(distance.Or(0))
	named := map[float64]string{
		math.Round(domain.MetresPerMile): "mile", math.Round(domain.HalfMarathonM): "half", domain.MarathonM: "marathon",
	}
	switch {
	case named[metres] != "":
		return v.label("ui.record", named[metres])
	case metres == 1500:
		return "1500 m"
	case metres > 0 && math.Mod(metres, 1000) == 0:
		return fmt.Sprintf("%.0f km", metres/1000)
	default:
		return v.Words().Optional(domain.UnitDistance, distance)
	}
}

// moment writes a time in the zone that it comes in.
func (v *Visit) moment(at time.Time) string {
	return v.Words().ShortDate(domain.DateOf(at)) + at.Format(", 15:04")
}

// statistic is a figure with its name, for the template "stat", which leaves out one without a value.
type statistic struct{ Label, Value string }

// tones are the classes that colour a verdict or a state, beside its word.
var tones = map[string]string{
	"go": "good", "modify": "warn", "rest": "bad", "refer": "bad", "unknown": "plain",
	"sent": "good", "queued": "warn", "local": "plain", "differs": "bad", "failed": "bad",
	"ok": "good", "syncing": "plain", "waiting": "warn", "needs_login": "bad", "failing": "bad",
	"done": "good", "cut_short": "warn", "skipped": "warn", "missed": "warn", "ahead": "plain", "extra": "plain",
	"error": "bad", "warning": "warn",
}

func optional(value any) domain.Opt {
	switch number := value.(type) {
	case domain.Opt:
		return number
	case float64:
		return domain.Some(number)
	case int:
		return domain.Some(float64(number))
	default:
		return domain.Opt{}
	}
}
