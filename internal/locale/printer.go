// Package locale is the one place where findings become words, and where
// quantities are written in, and read from, the athlete's units.
//
// Messages live in messages/AREA.LANGUAGE.toml. A message that a language
// lacks is given in English.
package locale

import (
	"cmp"
	"math"

	"github.com/nicksnyder/go-i18n/v2/i18n"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Printer writes for one athlete. The zero value writes metric English.
type Printer struct {
	Language domain.Language
	Units    domain.Units
	// OnPage writes for a web page: dates in words, and the message page.CODE,
	// if there is one, in place of one that names a tool or a command.
	OnPage bool
}

// For returns the printer of an athlete's profile.
func For(profile domain.Profile) Printer {
	return Printer{Language: profile.Language, Units: profile.Units}
}

// Say puts a finding into words. The zero finding gives "", and a code without
// a message gives the code.
func (p Printer) Say(finding domain.Finding) string {
	if finding.IsZero() {
		return ""
	}
	values := make(map[string]string, len(finding.Args)+1)
	if p.imperial() {
		values["imperial"] = "yes" // for a message that states a quantity of its own
	}
	config := i18n.LocalizeConfig{MessageID: finding.Code, TemplateData: values}
	for _, arg := range finding.Args {
		values[arg.Name] = p.arg(arg)
		if arg.Name == "count" {
			config.PluralCount = int(math.Round(arg.Number))
		}
	}
	if p.OnPage {
		reworded := config
		reworded.MessageID = "page." + finding.Code
		if text := lookUp(cmp.Or(p.Language, domain.English), &reworded); text != "" {
			return text
		}
	}
	if text := lookUp(p.Language, &config); text != "" {
		return text
	}
	if text := lookUp(domain.English, &config); text != "" {
		return text
	}
	return finding.Code
}

// SayAll puts each finding into words.
func (p Printer) SayAll(findings []domain.Finding) []string {
	texts := make([]string, len(findings))
	for i, finding := range findings {
		texts[i] = p.Say(finding)
	}
	return texts
}

// InEnglish reports whether the printer writes English.
func (p Printer) InEnglish() bool { return p.Language == "" || p.Language == domain.English }

func (p Printer) arg(arg domain.Arg) string {
	switch arg.Unit {
	case domain.UnitText:
		return arg.Text
	case domain.UnitError:
		return p.ErrorText(arg.Text)
	case domain.UnitMessage:
		return p.Say(domain.Finding{Code: arg.Text})
	default:
		return p.Quantity(arg.Unit, arg.Number)
	}
}
