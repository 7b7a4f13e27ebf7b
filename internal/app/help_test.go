package app_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
)

// A new command needs a line in front/cli/examples.txt.
func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	t.Parallel()
	p, word := apptest.New(t), regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
	listed, _, _ := strings.Cut(p.OK("--help"), "\nFlags:")
	commands := regexp.MustCompile(`(?m)^  ([a-z-]+(?: [a-z-]+)*)  `).FindAllStringSubmatch(listed, -1)
	if len(commands) < 50 {
		t.Fatalf("only %d commands in:\n%s", len(commands), listed)
	}
	for _, command := range commands {
		_, shown, _ := strings.Cut(p.OK(strings.Fields("help "+command[1])...), "\nExamples:\n")
		if shown == "" {
			t.Errorf("pacer %s has no example", command[1])
		}
		for line := range strings.Lines(shown) {
			line, _, _ = strings.Cut(line, " >")
			var args []string
			for _, arg := range word.FindAllString(line, -1)[1:] {
				args = append(args, strings.Trim(arg, `"'`))
			}
			// With --help nothing runs, but an unknown flag or a surplus argument still fails.
			if result := p.Run(append(args, "--help")...); result.Code != 0 {
				t.Errorf("%s: %s", line, result.Stderr)
			}
		}
	}
}

func TestBashCompletesCommandsFlagsAndValues(t *testing.T) {
	t.Parallel()
	script := apptest.New(t).OK("completion", "bash")
	for line, want := range map[string]string{
		"pacer imp":                         "import",
		"pacer --athlete plan connect garm": "garmin-api garmin",
		"pacer import a.csv --un":           "--units",
		"pacer import a.csv --units ":       "metric imperial",
		"pacer mcp-config --read-only cl":   "claude-desktop claude-code",
		"pacer plan --det":                  "--detail",
		"pacer import ":                     "", // left to the shell, which offers files
	} {
		bash := exec.CommandContext(t.Context(), "bash", "-c", script+`COMP_LINE=$1 COMP_POINT=${#1} _pacer "$0"; echo "${COMPREPLY[*]}"`, apptest.Binary(t), line)
		if got := strings.TrimSpace(succeed(t, bash)); got != want {
			t.Errorf("%q offers %q, want %q", line, got, want)
		}
	}
}

func TestVersionIsACommandAndAFlag(t *testing.T) {
	t.Parallel()
	p := apptest.New(t)
	if command, flag := p.OK("version"), p.OK("--version"); command != flag || !strings.HasPrefix(flag, "pacer ") {
		t.Errorf("%q, %q", command, flag)
	}
}
