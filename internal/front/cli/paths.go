package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Windows' shells, and the configuration file of an MCP client, leave ~ and * to the program.

// expandHome replaces a leading ~ of a path with the home folder.
func expandHome(path string, getenv func(string) string) string {
	home := cmp.Or(getenv("HOME"), getenv("USERPROFILE"))
	if rest, fromHome := strings.CutPrefix(path, "~"); fromHome && home != "" && rest != "" && os.IsPathSeparator(rest[0]) {
		return filepath.Join(home, rest)
	}
	return path
}

func expandHomes(args []string, getenv func(string) string) []string {
	expanded := make([]string, len(args))
	for i, arg := range args {
		expanded[i] = expandHome(arg, getenv)
		if flag, value, joined := strings.Cut(arg, "="); joined && strings.HasPrefix(flag, "--") {
			expanded[i] = flag + "=" + expandHome(value, getenv)
		}
	}
	return expanded
}

// expandWildcards replaces each name that is no file by the files that it matches, if there are any.
func expandWildcards(names []string) (paths []string) {
	for _, name := range names {
		matches, _ := filepath.Glob(name) // a bad pattern matches nothing
		if _, err := os.Lstat(name); err == nil || len(matches) == 0 {
			matches = []string{name}
		}
		paths = append(paths, matches...)
	}
	return paths
}
