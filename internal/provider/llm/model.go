package llm

import (
	"net/url"
	"strings"
	"unicode"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Provider names a protocol.
type Provider string

// The protocols.
const (
	Anthropic Provider = "anthropic"
	OpenAI    Provider = "openai"
)

// Model says where a model is and what it is called.
type Model struct {
	Provider Provider `json:"provider"`
	// URL includes /v1 for [OpenAI].
	URL  string `json:"url"`
	Name string `json:"name"`
	Key  string `json:"key,omitempty"`
}

// Service is a maker's own server.
type Service struct {
	ID, Title string
	Provider  Provider
	URL       string
}

// Services lists the makers' servers. The first of each protocol is its default.
func Services() []Service {
	return []Service{
		{"anthropic", "Anthropic", Anthropic, "https://api.anthropic.com"},
		{"openai", "OpenAI", OpenAI, "https://api.openai.com/v1"},
		{"gemini", "Google Gemini", OpenAI, "https://generativelanguage.googleapis.com/v1beta/openai"},
	}
}

// Service returns the maker's server that the model is on. Any other has no ID, and its host as its title.
func (m Model) Service() Service {
	for _, service := range Services() {
		if service.URL == m.URL && service.Provider == m.Provider {
			return service
		}
	}
	other := Service{Provider: m.Provider, URL: m.URL}
	if address, err := url.Parse(m.URL); err == nil {
		other.Title = address.Host
	}
	return other
}

// Checked returns the model with its address in one spelling. An error starts
// with the field that is wrong: provider, url, model or key.
func (m Model) Checked() (Model, error) {
	m.Provider = Provider(strings.ToLower(strings.TrimSpace(string(m.Provider))))
	m.URL, m.Name, m.Key = strings.TrimRight(strings.TrimSpace(m.URL), "/"), strings.TrimSpace(m.Name), strings.TrimSpace(m.Key)
	for _, service := range Services() {
		if m.URL == "" && service.Provider == m.Provider {
			m.URL = service.URL
		}
	}
	if m.Provider == Anthropic {
		m.URL = strings.TrimSuffix(m.URL, "/v1")
	}
	address, err := url.Parse(m.URL)
	switch {
	case m.Provider != Anthropic && m.Provider != OpenAI:
		return m, domain.Errorf(domain.Invalid, "provider: Choose anthropic or openai.")
	case err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https") || address.User != nil || address.RawQuery != "" || address.Fragment != "":
		return m, domain.Errorf(domain.Invalid, "url: Write the address like http://127.0.0.1:11434/v1.")
	case m.Name == "":
		return m, domain.Errorf(domain.Invalid, "model: Give the model's name, as its provider lists it.")
	case m.Key == "" && m.Service().ID != "":
		return m, domain.Errorf(domain.Invalid, "key: %s needs an API key.", m.Service().Title)
	case strings.ContainsFunc(m.Key, func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII }):
		return m, domain.Errorf(domain.Invalid, "key: That is not an API key. Copy it again, with nothing around it.")
	}
	return m, nil
}
