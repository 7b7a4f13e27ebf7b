package cli

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"
)

// examples has a command line a line. Each shows in the help of every command that it starts with.
//
//go:embed examples.txt
var examples string

func printHelp(options kong.HelpOptions, command *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, command); err != nil {
		return err
	}
	path, shown := "", ""
	for node := command.Selected(); node != nil; node = node.Parent {
		path = node.Name + " " + path
	}
	for line := range strings.Lines(examples) {
		if line = strings.TrimSpace(line); path != "" && strings.HasPrefix(line+" ", path) {
			shown += "  " + line + "\n"
		}
	}
	if path == "" {
		shown = "  pacer demo\n  pacer connect garmin-api\n  pacer sync\n  pacer today\n"
	}
	_, err := fmt.Fprint(command.Stdout, "\nExamples:\n", shown)
	return err
}
