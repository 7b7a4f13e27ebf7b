package locale_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// forOperators matches the packages whose errors stay English: those of the
// terminal, of settings, of scripts and of SQL.
var forOperators = regexp.MustCompile(`/internal/(app|demo|sandbox|front/(cli|api|server)|ops/query)/`)

// wordedArgument says which argument of a function is an error's wording.
var wordedArgument = map[string]int{
	"domain.Errorf": 1, "Errorf": 1, "invalid": 1, "p.fail": 1, "r.fail": 1, "p.failWith": 1, "r.failWith": 1, "p.refuse": 2,
}

var (
	formatVerb = regexp.MustCompile(`%(?:\[(\d)\])?[-+#0-9.]*([a-zA-Z%])`)
	// What a format strings on before and after its own words is translated apart.
	opening = regexp.MustCompile(`^(?:[a-z_]+: |%s: |%w | )`)
	closing = regexp.MustCompile(`([.:])(?: ?%[sw])* ?$`)
)

func ownWords(format string) string {
	return closing.ReplaceAllString(opening.ReplaceAllString(format, ""), "$1")
}

// formatOf reads a string expression as a format, with %s for what is not constant.
func formatOf(node ast.Node) string {
	switch node := node.(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(node.Value); err == nil {
			return text
		}
	case *ast.BinaryExpr:
		if node.Op == token.ADD {
			return formatOf(node.X) + formatOf(node.Y)
		}
	case *ast.CallExpr:
		if types.ExprString(node.Fun) == "fmt.Sprintf" {
			return formatOf(node.Args[0])
		}
	}
	return "%s"
}

// sourceFormats returns every string of the source, and where each error is worded.
func sourceFormats(t *testing.T) (all map[string]bool, errors map[string]token.Position) {
	t.Helper()
	all, errors = map[string]bool{}, map[string]token.Position{}
	files := token.NewFileSet()
	for _, path := range sourceFiles(t, ".go") {
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			all[ownWords(formatOf(node))] = true
			call, ok := node.(*ast.CallExpr)
			if !ok || forOperators.MatchString(filepath.ToSlash(path)) {
				continue
			}
			if at, worded := wordedArgument[types.ExprString(call.Fun)]; worded && at < len(call.Args) {
				if format := ownWords(formatOf(call.Args[at])); strings.ContainsAny(formatVerb.ReplaceAllString(format, ""), "aeiou") {
					errors[format] = files.Position(call.Pos())
				}
			}
		}
	}
	return all, errors
}

func readErrors(t *testing.T, pattern string) map[string]map[domain.Language]string {
	t.Helper()
	paths, err := filepath.Glob("errors/" + pattern + ".toml")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	entries := map[string]map[domain.Language]string{}
	for _, path := range paths {
		var tables map[string]map[domain.Language]string
		if _, err := toml.DecodeFile(path, &tables); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		maps.Copy(entries, tables)
	}
	return entries
}

func TestEveryErrorIsTranslated(t *testing.T) {
	entries := readErrors(t, "*")
	all, errors := sourceFormats(t)
	for _, format := range slices.Sorted(maps.Keys(errors)) {
		if entries[format] == nil {
			t.Errorf("%s: errors/*.toml lacks [%q]", errors[format], format)
		}
	}
	for format := range entries {
		if !all[format] {
			t.Errorf("the source no longer says %q", format)
		}
	}
}

// Each entry must be the one that its own message finds, and keep every operand.
func TestEveryErrorKeepsItsOperands(t *testing.T) {
	for format, translations := range readErrors(t, "*") {
		var operands []any
		message := formatVerb.ReplaceAllStringFunc(format, func(verb string) string {
			operand := strconv.Itoa(7001 + len(operands))
			switch verb[len(verb)-1] {
			case '%':
				return "%"
			case 'q':
				operand = strconv.Quote(operand)
			}
			operands = append(operands, operand)
			return operand
		})
		for _, lang := range translated {
			got, want := locale.Printer{Language: lang}.ErrorText(message), fmt.Sprintf(translations[lang], operands...)
			lost := slices.ContainsFunc(operands, func(operand any) bool { return !strings.Contains(got, fmt.Sprint(operand)) })
			if got != want || lost {
				t.Errorf("%q in %s reads %q, want %q with every operand", message, lang, got, want)
			}
		}
	}
}

// The example in a refusal must mean in each language what it means in English.
func TestWorkoutExamplesMeanTheSame(t *testing.T) {
	read := func(text string) string {
		parsed, err := workout.Parse(text, "", domain.Metric)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		}
		return workout.Format(parsed.Workout.Rewrite(func(s domain.Step) []domain.Step {
			s.Note = ""
			return []domain.Step{s}
		}))
	}
	for english := range readErrors(t, "workout_examples") {
		for _, lang := range translated {
			text := locale.Printer{Language: lang}.ErrorText(english)
			if got, want := read(text), read(english); got != want {
				t.Errorf("%q is read as %q, want %q", text, got, want)
			}
		}
	}
}

func TestErrorsWithinErrors(t *testing.T) {
	german := locale.Printer{Language: domain.German}
	for english, want := range map[string]string{
		`goals[0].distance: "The file is empty." is not a distance. Write it with its unit, such as "10 km", "13.1 mi", "800 m" or "marathon".`:         `goals[0].distance: "The file is empty." ist keine Distanz. Schreibe die Einheit dazu, etwa "10 km", "13,1 mi", "800 m" oder "Marathon".`,
		`Nothing was saved. Workout 2 of 3: At line 2, character 4, “(”: This bracket is never closed. Write, for example: 45min under 150bpm`:          `Nichts wurde gespeichert. Training 2 von 3: Bei Zeile 2, Zeichen 4, „(“: Diese Klammer wird nie geschlossen. Schreibe zum Beispiel: 45min unter 150bpm`,
		"Garmin signed you out. Sign in again with: pacer connect garmin Nothing stored was lost; the next sync asks again for the list of activities.": "Garmin hat dich abgemeldet. Melde dich neu an mit: pacer connect garmin Nichts Gespeichertes ging verloren; die nächste Synchronisierung holt nach: die Liste der Aktivitäten.",
		"Something Else.  Entirely: new. The file is empty. ": "Something Else.  Entirely: new. Die Datei ist leer. ",
		"": "",
	} {
		if got := german.ErrorText(english); got != want {
			t.Errorf("%q\n reads %q,\n  want %q", english, got, want)
		}
	}
}

func TestAPageLeavesOutTheCommandThatConnects(t *testing.T) {
	const refused = "intervals.icu refused the API key or athlete id. Copy the key from Developer Settings at https://intervals.icu/settings, then run: pacer connect intervals"
	for _, language := range domain.English.Values() {
		shown := locale.Printer{Language: domain.Language(language), OnPage: true}.ErrorText(refused)
		if strings.Contains(shown, "pacer connect") || !strings.Contains(shown, "https://intervals.icu/settings") {
			t.Errorf("%s: %s", language, shown)
		}
	}
}
