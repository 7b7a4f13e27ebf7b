package app_test

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/pacer-coach/pacer/internal/app"
	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/front/cli"
)

const surfaceFile = "testdata/surface.txt"

// Scripts, models and bookmarks rely on each line of the snapshot. make surface
// adds the new ones; taking one away breaks somebody, and is done by hand.
func TestTheSurfaceOnlyGrows(t *testing.T) {
	stored, err := os.ReadFile(surfaceFile)
	promised := strings.FieldsFunc(string(stored), func(r rune) bool { return r == '\n' || r == '\r' })
	present := slices.Concat(toolSurface(), commandSurface(t), settingSurface(t))
	for _, route := range app.Routes() {
		present = append(present, fmt.Sprintf("route %s (%s)", route.Pattern, route.Access))
	}
	if os.Getenv("PACER_TEST_UPDATE") != "" {
		promised = slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, present))))
		err = os.WriteFile(surfaceFile, []byte(strings.Join(promised, "\n")+"\n"), 0o600)
	}
	must(t, err)
	for _, line := range promised {
		if !slices.Contains(present, line) {
			t.Errorf("no longer true: %s", line)
		}
	}
}

func toolSurface() (lines []string) {
	for _, operation := range app.Operations() {
		if operation.PersonOnly {
			continue // only Pacer's own commands and pages can call it
		}
		name, input := "tool "+operation.Name, operation.CoachSchema()
		lines = append(lines, fmt.Sprintf("%s writes=%t requires=%v", name, operation.Effect.Writes(), input.Required))
		lines = slices.Concat(lines, fieldSurface(name+" takes ", input), fieldSurface(name+" gives ", operation.OutputSchema()))
	}
	return lines
}

// fieldSurface gives a line for each field at any depth, and for each value of an enum.
func fieldSurface(prefix string, object *jsonschema.Schema) (lines []string) {
	for name, field := range object.Properties {
		for field.Items != nil {
			name, field = name+"[]", field.Items
		}
		lines = append(lines, prefix+name+": "+cmp.Or(field.Type, "any"))
		for _, value := range field.Enum {
			lines = append(lines, fmt.Sprintf("%s%s = %v", prefix, name, value))
		}
		lines = append(lines, fieldSurface(prefix+name+".", field)...)
	}
	return lines
}

func commandSurface(t *testing.T) (lines []string) {
	grammar, err := app.Grammar()
	must(t, err)
	var visit func(string, *kong.Node)
	visit = func(path string, node *kong.Node) {
		lines = append(lines, path)
		for i, argument := range node.Positional {
			lines = append(lines, fmt.Sprintf("%s argument %d", path, i+1))
			if !argument.Required {
				lines = append(lines, fmt.Sprintf("%s argument %d is optional", path, i+1))
			}
		}
		for _, flag := range node.Flags {
			lines = append(lines, fmt.Sprintf("%s --%s takes-value=%t", path, flag.Name, !flag.IsBool()))
			for _, variable := range flag.Envs {
				lines = append(lines, "setting "+variable)
			}
		}
		for _, child := range node.Children {
			visit(path+" "+child.Name, child)
		}
	}
	visit("command pacer", grammar.Node)
	return lines
}

// settingSurface finds the secrets, which have no flag, by what a run asks of its environment.
func settingSurface(t *testing.T) (lines []string) {
	p := apptest.New(t)
	app.Run(t.Context(), cli.Process{Args: []string{"notes", "--json"}, Stdout: io.Discard, Stderr: io.Discard, Getenv: func(name string) string {
		if name != "HOME" && name != "LOCALAPPDATA" {
			lines = append(lines, "setting "+name)
		}
		return p.Env[name]
	}})
	return lines
}
