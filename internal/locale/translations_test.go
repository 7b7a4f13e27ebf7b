package locale_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

var translated = []domain.Language{domain.French, domain.German, domain.Spanish}

// message is one entry of a file, read apart from the code under test.
type message struct {
	file  string
	forms map[string]string // "other" alone unless it has plural forms
}

func readMessages(t *testing.T, lang domain.Language) map[string]message {
	t.Helper()
	paths, err := filepath.Glob("messages/*." + string(lang) + ".toml")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no messages in %s: %v", lang, err)
	}
	messages := map[string]message{}
	for _, path := range paths {
		var tables map[string]any
		if _, err := toml.DecodeFile(path, &tables); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		visitTexts("", tables, func(code, form, text string) {
			if _, seen := messages[code]; !seen {
				messages[code] = message{path, map[string]string{}}
			}
			if messages[code].file != path {
				t.Errorf("%s is in both %s and %s", code, messages[code].file, path)
			}
			messages[code].forms[form] = text
		})
	}
	return messages
}

func visitTexts(prefix string, table map[string]any, visit func(code, form, text string)) {
	for key, value := range table {
		switch value := value.(type) {
		case map[string]any:
			visitTexts(prefix+key+".", value, visit)
		case string:
			if key == "one" || key == "other" {
				visit(strings.TrimSuffix(prefix, "."), key, value)
			} else {
				visit(prefix+key, "other", value)
			}
		}
	}
}

var (
	action      = regexp.MustCompile(`\{\{.*?\}\}`)
	placeholder = regexp.MustCompile(`[{ ]\.(\w+)`)
)

// placeholders lists what a form names. A singular may spell its count out.
func (m message) placeholders(form string) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(strings.Join(action.FindAllString(m.forms[form], -1), ""), -1) {
		if form != "one" || match[1] != "count" {
			names = append(names, match[1])
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestEveryMessageIsTranslated(t *testing.T) {
	english := readMessages(t, domain.English)
	for _, lang := range translated {
		messages := readMessages(t, lang)
		for _, code := range slices.Sorted(maps.Keys(english)) {
			original := english[code]
			translation, ok := messages[code]
			if !ok {
				t.Errorf("%s lacks %s", strings.Replace(original.file, ".en.", "."+string(lang)+".", 1), code)
				continue
			}
			for form := range original.forms {
				if translation.forms[form] == "" {
					t.Errorf("%s: %s lacks the form %q", translation.file, code, form)
				} else if got, want := translation.placeholders(form), original.placeholders(form); !slices.Equal(got, want) {
					t.Errorf("%s: %s names %v, and in English %v", translation.file, code, got, want)
				}
			}
		}
		for code, translation := range messages {
			if _, ok := english[code]; !ok {
				t.Errorf("%s: %s is not an English message", translation.file, code)
			}
		}
	}
}

// A message that does not parse, or that the library takes for something else, would be given in English.
func TestEveryMessageIsSaidInItsOwnLanguage(t *testing.T) {
	for _, lang := range append(translated, domain.English) {
		for code, m := range readMessages(t, lang) {
			for form, count := range map[string]int{"one": 1, "other": 7} {
				if m.forms[form] == "" {
					continue
				}
				finding := domain.Say(code, domain.Count("count", count))
				for _, name := range m.placeholders(form) {
					finding.Args = append(finding.Args, domain.Count(name, count))
				}
				text := locale.Printer{Language: lang}.Say(finding)
				opening, _, _ := strings.Cut(m.forms[form], "{{")
				if text == code || !strings.HasPrefix(text, opening) || strings.Contains(text, "{{") || strings.Contains(text, "<no value>") {
					t.Errorf("%s: %s reads %q", m.file, code, text)
				}
			}
		}
	}
}

func TestTranslationsAreLabelled(t *testing.T) {
	paths, err := filepath.Glob("*/*.toml")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if heading, _, _ := strings.Cut(string(text), "\n"); !strings.HasSuffix(path, ".en.toml") && !strings.Contains(strings.ToLower(heading), "model-written") {
			t.Errorf("%s does not open by saying that it is model-written", path)
		}
	}
}

func TestGrammarFollowsTheValues(t *testing.T) {
	countdown := func(days, weeks int) domain.Finding {
		return domain.Say("race.countdown", domain.Text("date", "D"), domain.Count("days", days), domain.Count("weeks", weeks))
	}
	for _, c := range []struct {
		words   locale.Printer
		finding domain.Finding
		want    string
	}{
		{locale.Printer{}, countdown(1, 0), "1 day (0 whole weeks)"},
		{locale.Printer{Language: domain.French}, countdown(6, 0), "6 jours (0 semaine complète)"},
		{locale.Printer{Language: domain.German}, countdown(8, 1), "in 8 Tagen (1 volle Woche)"},
		{locale.Printer{Language: domain.Spanish}, countdown(1, 0), "1 día (0 semanas completas)"},
		{locale.Printer{Language: domain.German}, domain.Say("calendar.completed", domain.Num("completed", domain.UnitPercent, 4.5)), "4,5\u00a0% des"},
		{locale.Printer{Language: domain.Spanish}, domain.Say("plan.next.last_week"), "3 km"},
		{locale.Printer{Language: domain.Spanish, Units: domain.Imperial}, domain.Say("plan.next.last_week"), "2 millas"},
	} {
		if got := c.words.Say(c.finding); !strings.Contains(got, c.want) {
			t.Errorf("%v: %q lacks %q", c.words, got, c.want)
		}
	}
}
