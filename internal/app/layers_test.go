package app_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/testkit"
)

const internalPrefix = "github.com/pacer-coach/pacer/internal/"

// layers runs from the top down, as in docs/architecture.md. A package may
// import its own layer and those below.
var layers = [][]string{
	{"app", "demo"},
	{"front", "assistant"},
	{"ops"},
	{"pull", "ingest", "derive", "delivery", "enrich", "history", "takeout", "account"},
	{"store", "sandbox", "provider"},
	{"training", "format", "chart"},
	{"op", "outbound", "locale"},
	{"domain", "testkit"},
}

func TestImportsPointDown(t *testing.T) {
	command := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./internal/...")
	command.Dir = testkit.Root(t)
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(output)) {
		fields := strings.Fields(line)
		from := strings.TrimPrefix(fields[0], internalPrefix)
		if layerOf(from) < 0 {
			t.Errorf("%s is in no layer", from)
		}
		for _, imported := range fields[1:] {
			if reason := forbidden(from, imported); reason != "" {
				t.Errorf("%s imports %s: %s", from, imported, reason)
			}
		}
	}
}

func TestTheLayerCheckCatchesEachKindOfFault(t *testing.T) {
	for _, pair := range [][2]string{
		{"store", internalPrefix + "ingest"},
		{"provider/garmin", internalPrefix + "provider/intervals"},
		{"provider/garmin", internalPrefix + "store"},
		{"training/metric", "net/http"},
		{"front/cli", "database/sql"},
		{"domain", internalPrefix + "testkit"},
	} {
		if forbidden(pair[0], pair[1]) == "" {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}

func forbidden(from, imported string) (reason string) {
	to, ours := strings.CutPrefix(imported, internalPrefix)
	area, forTests := strings.Split(from, "/")[0], isForTests(from)
	switch {
	case ours && layerOf(to) < layerOf(from):
		return "imports point down"
	case ours && area == "provider" && layerOf(to) == layerOf(from) && !sameProvider(from, to) && !forTests:
		return "a provider stands alone"
	case ours && isForTests(to) && !forTests:
		return "that package is for tests"
	case imported == "database/sql" && area != "store" && area != "sandbox" && from != "front/worker":
		return "SQL belongs in the store"
	case (area == "training" || area == "format") && !forTests && slices.Contains([]string{"net", "net/http", "os", "os/exec", internalPrefix + "outbound"}, imported):
		return "pure packages touch no disk or network"
	}
	return ""
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, strings.Split(name, "/")[0]) })
}

func sameProvider(a, b string) bool {
	return strings.HasPrefix(b, "provider/") && strings.Split(a, "/")[1] == strings.Split(b, "/")[1]
}

func isForTests(name string) bool {
	return strings.Contains(name+"/", "test/") || name == "testkit"
}
