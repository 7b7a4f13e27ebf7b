package locale_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/testkit"
)

// Every domain.Say in the source with a literal code must have a message, and
// give every value that the message names.
func TestEveryFindingHasItsWords(t *testing.T) {
	files := token.NewFileSet()
	for _, path := range sourceFiles(t, ".go") {
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			finding, complete := literalFinding(node)
			text := locale.Printer{}.Say(finding)
			if !finding.IsZero() && (text == finding.Code || (complete && strings.Contains(text, "<no value>"))) {
				t.Errorf("%s: %s reads %q", files.Position(node.Pos()), finding.Code, text)
			}
		}
	}
}

// literalFinding rebuilds a call of domain.Say; complete is false when the
// name of some argument cannot be read from the source.
func literalFinding(node ast.Node) (finding domain.Finding, complete bool) {
	call, name, code := domainCall(node)
	if name != "Say" {
		return finding, false
	}
	finding.Code, complete = code, true
	for _, arg := range call.Args[1:] {
		_, _, argName := domainCall(arg)
		complete = complete && argName != ""
		finding.Args = append(finding.Args, domain.Count(argName, 2))
	}
	return finding, complete
}

func domainCall(node ast.Node) (call *ast.CallExpr, name, firstArg string) {
	call, ok := node.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 {
		return nil, "", ""
	}
	selector, isSelector := call.Fun.(*ast.SelectorExpr)
	literal, isLiteral := call.Args[0].(*ast.BasicLit)
	if !isSelector || !isLiteral {
		return nil, "", ""
	}
	if pkg, ok := selector.X.(*ast.Ident); !ok || pkg.Name != "domain" {
		return nil, "", ""
	}
	firstArg, _ = strconv.Unquote(literal.Value)
	return call, selector.Sel.Name, firstArg
}

// A quoted name such as "today.stale", in Go or in a template, must be a
// message or a table of them, if it starts as the codes of messages do.
func TestEveryCodeInTheSourceHasAMessage(t *testing.T) {
	known, areas := map[string]bool{}, map[string]bool{}
	for code := range readMessages(t, domain.English) {
		parts := strings.Split(code, ".")
		areas[parts[0]] = true
		// Packages name their own codes without the area, too.
		for from := range parts {
			for to := from + 2; to <= len(parts); to++ {
				known[strings.Join(parts[from:to], ".")] = true
			}
		}
	}
	quoted := regexp.MustCompile(`(\bt )?"(([a-z_]+)(?:\.[a-z0-9_]+)+)"`)
	comment := regexp.MustCompile(`(?m)^\s*//.*`)
	fileName := regexp.MustCompile(`\.(html|css|js|json|jsonl|toml|csv|db|fit|ics|lock|md|png|svg|txt|zip)$`)
	for _, path := range sourceFiles(t, ".go", ".html") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range quoted.FindAllStringSubmatch(comment.ReplaceAllString(string(text), ""), -1) {
			if code := match[2]; (match[1] != "" || areas[match[3]] && !fileName.MatchString(code)) && !known[code] && !strings.HasSuffix(code, "_") {
				t.Errorf("%s names %s, which is no message", path, code)
			}
		}
	}
}

// sourceFiles lists the product's files, without tests and their helpers.
func sourceFiles(t *testing.T, extensions ...string) []string {
	t.Helper()
	var paths []string
	err := filepath.WalkDir(filepath.Join(testkit.Root(t), "internal"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if name := entry.Name(); entry.IsDir() && (strings.HasSuffix(name, "test") || strings.HasPrefix(name, "test") || name == "node_modules") {
			return filepath.SkipDir
		}
		if slices.Contains(extensions, filepath.Ext(path)) && !strings.HasSuffix(path, "_test.go") {
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}
