package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
	// The scripts pass the line up to the cursor here, so they never go out of date.
	Line string `hidden:""`
}

// completionScripts fall back on file names when Pacer offers nothing.
var completionScripts = map[string]string{
	"bash": `_pacer() { COMPREPLY=($("$1" completion bash --line="${COMP_LINE:0:COMP_POINT}" 2>/dev/null)); }
complete -o default -F _pacer pacer`,
	"zsh": `(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
_pacer() { compadd -- $($words[1] completion zsh --line="${words[1,CURRENT-1]} $PREFIX" 2>/dev/null) || _files }
compdef _pacer pacer`,
	"fish": `function __pacer_words; pacer completion fish --line=(commandline -cp | string collect) 2>/dev/null; end
complete -c pacer -n 'count (__pacer_words) >/dev/null' -f -a '(__pacer_words)'`,
}

func (cmd *completionCommand) Run(s *Session, parsed *kong.Context) error {
	text := completionScripts[cmd.Shell]
	if words := strings.Fields(cmd.Line); len(words) > 0 {
		if strings.HasSuffix(cmd.Line, " ") || len(words) == 1 {
			words = append(words, "")
		}
		typed := words[len(words)-1]
		offered := slices.DeleteFunc(nextWords(parsed.Model.Node, words[1:len(words)-1], strings.HasPrefix(typed, "-")), func(word string) bool {
			return word == "" || !strings.HasPrefix(word, typed)
		})
		if text = strings.Join(offered, "\n"); text == "" {
			return nil
		}
	}
	_, err := fmt.Fprintln(s.Stdout, text)
	return err
}

// nextWords returns what may follow some words: a flag's values, flags, commands or an argument's values.
func nextWords(node *kong.Node, words []string, flagWanted bool) (next []string) {
	var awaited *kong.Flag
	arguments := 0
	for _, word := range words {
		child := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == word })
		switch {
		case awaited != nil:
			awaited = nil
		case strings.HasPrefix(word, "-"):
			flags := flagsOf(node)
			if at := slices.IndexFunc(flags, func(flag *kong.Flag) bool { return "--"+flag.Name == word && !flag.IsBool() }); at >= 0 {
				awaited = flags[at]
			}
		case child >= 0:
			node = node.Children[child]
		default:
			arguments++
		}
	}
	switch {
	case awaited != nil:
		return valuesOf(awaited.Value, awaited.PlaceHolder)
	case flagWanted:
		for _, flag := range flagsOf(node) {
			next = append(next, "--"+flag.Name)
		}
	case arguments < len(node.Positional):
		return valuesOf(node.Positional[arguments], "")
	case arguments == 0:
		for _, child := range node.Children {
			next = append(next, when(!child.Hidden, child.Name))
		}
	}
	return next
}

func flagsOf(node *kong.Node) []*kong.Flag {
	if node.DefaultCmd != nil {
		node = node.DefaultCmd
	}
	return slices.Concat(node.AllFlags(true)...)
}

// valuesOf also reads the choices that help shows as metric|imperial.
func valuesOf(value *kong.Value, placeholder string) []string {
	if strings.Contains(placeholder, "|") {
		return strings.Split(placeholder, "|")
	}
	return value.EnumSlice()
}
