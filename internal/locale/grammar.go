package locale

import (
	"text/template"

	wording "github.com/nicksnyder/go-i18n/v2/i18n/template"

	"github.com/pacer-coach/pacer/internal/domain"
)

// grammar parses the messages of one language. Besides the plural form that
// the value named "count" picks, a message may count any other of its values:
// {{counted .days `day` `days`}} gives "1 day" or "3 days".
type grammar struct{ wording.TextParser }

func grammarOf(lang domain.Language) *grammar {
	return &grammar{wording.TextParser{Funcs: template.FuncMap{
		"counted": func(number, one, many string) string {
			if number == "1" || (number == "0" && lang == domain.French) {
				return number + " " + one
			}
			return number + " " + many
		},
	}}}
}

// Cacheable is true because a language's functions never change.
func (*grammar) Cacheable() bool { return true }
