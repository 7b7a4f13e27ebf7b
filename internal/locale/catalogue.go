package locale

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/pacer-coach/pacer/internal/domain"
)

//go:embed messages/*.toml
var messageFiles embed.FS

// catalogues holds each language's messages, parsed on first use: the MCP
// handshake reads none, and a command reads one.
var catalogues = map[domain.Language]func() catalogue{
	domain.English: lazily(domain.English),
	domain.French:  lazily(domain.French),
	domain.German:  lazily(domain.German),
	domain.Spanish: lazily(domain.Spanish),
}

type catalogue struct {
	messages *i18n.Localizer
	grammar  *grammar
}

// The files are part of the binary, so a fault in one is a programming error.
func lazily(lang domain.Language) func() catalogue {
	return sync.OnceValue(func() catalogue {
		bundle := i18n.NewBundle(language.Make(string(lang)))
		bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
		paths, err := fs.Glob(messageFiles, "messages/*."+string(lang)+".toml")
		if err != nil {
			panic(err)
		}
		for _, path := range paths {
			if _, err := bundle.LoadMessageFileFS(messageFiles, path); err != nil {
				panic(fmt.Errorf("%s: %w", path, err))
			}
		}
		return catalogue{i18n.NewLocalizer(bundle), grammarOf(lang)}
	})
}

// lookUp returns a message in a language, or "" if the language lacks it.
func lookUp(lang domain.Language, message *i18n.LocalizeConfig) string {
	load, ok := catalogues[lang]
	if !ok {
		return ""
	}
	loaded := load()
	message.TemplateParser = loaded.grammar
	// Localize reports an error when it falls back on the plural form "other",
	// yet returns usable text.
	text, _ := loaded.messages.Localize(message)
	return text
}
