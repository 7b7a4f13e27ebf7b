package web

import (
	"cmp"
	"fmt"
	"html/template"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// formName tells a page's forms apart: what a form does, and to which item.
type formName struct{ Do, ID string }

// field is one input, for the template "field". A page builds it in a pipeline:
//
//	{{template "form" form "goal" .ID}}
//	{{template "field" field "distance" "ui.distance" | value .Distance | unit "distance" | required}}
type field struct {
	Name, Label, Hint, Kind, Placeholder string
	// Unit is what a bare number means here. It is shown, and sent along.
	Unit     string
	Values   []string
	Options  []option
	Required bool
	// Problem is set on the field that was refused.
	Problem string
	// Was is sent along, so that an unchanged value is not saved as the athlete's own.
	Was *string
	// List names a datalist of suggestions.
	List string
	// typed says that Values came from the athlete, and stay.
	typed bool
}

type option struct{ Value, Label string }

// Value is the field's text.
func (f field) Value() string { return cmp.Or(f.Values...) }

// Has reports whether an option is chosen.
func (f field) Has(value string) bool { return slices.Contains(f.Values, value) }

// formFunctions are how templates build forms. A refused form keeps what was
// typed and marks the field; so does a form that only asks, by GET.
func (v *Visit) formFunctions() template.FuncMap {
	return template.FuncMap{
		"form": v.beginForm, "field": v.newField,
		"vocabulary":    func(name string) []string { return vocabularies[name] },
		"workoutSports": func() []option { return workoutSports(v) },
		"between":       withNumbers,
		"sourcesPath": func() string {
			if v.R.URL.Path == "/sources" {
				return "/sources"
			}
			return startPath
		},
		"pair": func(first, second string) [2]string { return [2]string{first, second} },
		"csrf": func() string { return formToken(v.cookie) },
		"refused": func(do string, id ...string) bool {
			return v.told.Problem != "" && v.submitted() == formName{do, cmp.Or(id...)}
		},
		"typed": func(name string) string {
			if v.told.Problem == "" {
				return ""
			}
			return v.R.PostForm.Get(name)
		},
		"value":   withValue,
		"current": withCurrent,
		"chosen": func(value string, f field) field {
			if f.Value() == "" {
				f.Values = []string{value}
			}
			return f
		},
		"list":        func(id string, f field) field { f.List = id; return f },
		"hint":        func(code string, f field) field { f.Hint = v.say(code); return f },
		"kind":        func(kind string, f field) field { f.Kind = kind; return f },
		"placeholder": func(text string, f field) field { f.Placeholder = text; return f },
		"required":    func(f field) field { f.Required = true; return f },
		"unit":        func(of string, f field) field { f.Unit = v.unitOf(of); return f },
		"choices":     v.withChoices,
		"options":     func(options []option, f field) field { f.Options = append(f.Options, options...); return f },
		"blank": func(code string, f field) field {
			f.Options = slices.Insert(f.Options, 0, option{Label: v.say(code)})
			return f
		},
	}
}

func (v *Visit) beginForm(do string, id ...string) formName {
	v.drawing = formName{do, cmp.Or(id...)}
	return v.drawing
}

func (v *Visit) submitted() formName { return formName{v.R.Form.Get("do"), v.R.Form.Get("id")} }

func (v *Visit) newField(name, labelCode string) field {
	f := field{Name: name, Label: v.say(labelCode)}
	if v.drawing == v.submitted() && (v.told.Problem != "" || (v.R.Method == http.MethodGet && v.R.Form.Has("do"))) {
		f.Values, f.typed = v.R.Form[name], true
		if v.told.Field != "" && lastName(name) == v.told.Field {
			f.Problem = v.told.Problem
		}
	}
	return f
}

// withValue fills in what is stored, unless something was typed.
func withValue(value any, f field) field {
	if f.typed {
		return f
	}
	switch held := value.(type) {
	case []domain.Weekday:
		for _, day := range held {
			f.Values = append(f.Values, string(day))
		}
	case []string:
		f.Values = held
	case domain.Opt:
		if number, known := held.Get(); known {
			f.Values = []string{fmt.Sprint(number)}
		}
	case interface{ IsZero() bool }:
		if !held.IsZero() {
			f.Values = []string{fmt.Sprint(held)}
		}
	default:
		f.Values = []string{fmt.Sprint(value)}
	}
	return f
}

// withCurrent is [withValue] for a value that is sent on only once it is changed.
func withCurrent(value any, f field) field {
	f.Was = new(withValue(value, field{}).Value())
	return withValue(value, f)
}

// withChoices offers each value of a vocabulary.
func (v *Visit) withChoices(vocabulary string, f field) field {
	for _, value := range vocabularies[vocabulary] {
		f.Options = append(f.Options, option{value, v.label(vocabulary, value)})
	}
	return f
}

// withNumbers offers whole numbers.
func withNumbers(least, most int, f field) field {
	for n := least; n <= most; n++ {
		f.Options = append(f.Options, option{strconv.Itoa(n), strconv.Itoa(n)})
	}
	return f
}

// unitOf returns the athlete's unit for a kind of quantity.
func (v *Visit) unitOf(quantity string) string {
	units, known := map[string][2]string{
		"distance": {"km", "mi"}, "elevation": {"m", "ft"}, "pace": {"/km", "/mi"}, "swim_pace": {"/100 m", "/100 yd"},
		"speed": {"km/h", "mph"}, "weight": {"kg", "lb"}, "temperature": {"°C", "°F"},
	}[quantity]
	switch {
	case !known:
		return quantity
	case v.Athlete.Units == domain.Imperial:
		return units[1]
	default:
		return units[0]
	}
}

// An operation starts an error with the argument that it refuses, such as "goals[0].date: ".
var (
	argumentPath = regexp.MustCompile(`^([a-z][a-z0-9_.\[\]]*?)(?:\[\d+\])?[\x{a0}\x{202f} ]?: `)
	pathEnd      = regexp.MustCompile(`\w*$`)
)

func lastName(path string) string { return pathEnd.FindString(path) }

var (
	sentence = regexp.MustCompile(`(?s).+?(?:\.\s+|$)`)
	// forModels finds a tool's name, an id argument or JSON.
	forModels      = regexp.MustCompile(`\b(?:get|list|save|search|update|preview)_[a-z]+|\b[a-z]+_id\b|\{"`)
	thresholdNames = regexp.MustCompile(`\b(?:max|resting|threshold)_hr\b`)
)

// withoutJargon leaves out the sentences of an error that tell a model what to send.
func (v *Visit) withoutJargon(problem string) string {
	plain := strings.Join(slices.DeleteFunc(sentence.FindAllString(problem, -1), forModels.MatchString), "")
	plain = thresholdNames.ReplaceAllStringFunc(plain, func(name string) string { return "“" + v.label("threshold", name) + "”" })
	return cmp.Or(strings.TrimSpace(plain), v.say("ui.incomplete"))
}

// blame parts a message from the field that it names.
func blame(message string) (field, rest string) {
	if found := argumentPath.FindStringSubmatch(message); found != nil {
		return lastName(found[1]), message[len(found[0]):]
	}
	return "", message
}
