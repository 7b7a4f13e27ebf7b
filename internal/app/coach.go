package app

import (
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/assistant"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/provider/llm"
)

// modelSettings choose the coach's model for every athlete who has chosen none. The key is PACER_LLM_KEY.
type modelSettings struct {
	Provider string `env:"PACER_LLM_PROVIDER" name:"llm-provider" hidden:"" help:"The protocol of the coach's model: anthropic or openai."`
	URL      string `env:"PACER_LLM_URL" name:"llm-url" hidden:"" help:"Its server; for openai with /v1."`
	Name     string `env:"PACER_LLM_MODEL" name:"llm-model" hidden:"" help:"Its name."`
	Monthly  int64  `env:"PACER_LLM_MONTHLY_TOKENS" name:"llm-monthly-tokens" hidden:"" help:"The cap for each athlete."`
	Context  int    `env:"PACER_LLM_CONTEXT_TOKENS" name:"llm-context-tokens" hidden:"" help:"The size of its context."`
}

// A model on a home computer may read for minutes before its first word.
const (
	modelSilence = 5 * time.Minute
	modelGap     = 100 * time.Millisecond
)

// newCoach checks no setting yet, so that a wrong one stops only the coach's model.
func (a *app) newCoach(settings Settings, getenv func(string) string) *assistant.Coach {
	return &assistant.Coach{
		Catalogue: a.catalogue, History: a.history,
		Operator: func() (assistant.Setting, error) { return settings.Model.setting(getenv("PACER_LLM_KEY")) },
		Client: func(service string) (*outbound.Client, error) {
			return settings.client(outbound.Config{Service: service, Gap: modelGap, Timeout: modelSilence}, "", "")
		},
	}
}

func (m modelSettings) setting(key string) (assistant.Setting, error) {
	if m.Provider == "" && m.URL == "" && m.Name == "" && key == "" {
		return assistant.Setting{}, nil
	}
	model := llm.Model{Provider: llm.Provider(m.Provider), URL: m.URL, Name: m.Name, Key: key}
	setting, err := assistant.Setting{Model: model, Monthly: m.Monthly, Context: m.Context}.Checked()
	if err != nil {
		field, _, _ := strings.Cut(err.Error(), ":")
		return setting, domain.Errorf(domain.Invalid, "The setting %s is wrong or missing (%w)", "PACER_LLM_"+strings.ToUpper(field), err)
	}
	return setting, nil
}
