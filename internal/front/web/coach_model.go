package web

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/pacer-coach/pacer/internal/assistant"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/provider/llm"
)

// modelSummary says which model is in force, and how much of it was used. Without a model Name is empty.
type modelSummary struct {
	Name, Service, Fault string
	Own                  bool
	Usage                assistant.Usage
	Used, Cached, Cap    string
}

func (v *Visit) summariseModel(coach *assistant.Session) (modelSummary, error) {
	usage, err := coach.Usage(v.R.Context())
	grouped := message.NewPrinter(language.Make(string(v.Words().Language))).Sprint
	return modelSummary{
		Name: coach.Setting.Name, Service: coach.Setting.Service().Title, Fault: v.Words().Error(coach.Fault), Own: coach.Own,
		Usage: usage, Used: grouped(usage.Used), Cached: grouped(usage.Cached), Cap: grouped(usage.Cap),
	}, err
}

type modelPage struct {
	Model modelSummary
	// Services are the makers', and for the owner a server of either protocol.
	Services []option
	// The athlete's own setting, without its key.
	Service, URL, Name, Monthly, Context string
	MayChoose, MayNameServer             bool
}

// otherServer begins the value of a server that the owner names; its protocol follows.
const otherServer = "server-"

// mayChooseModel is false of a link from pacer mcp, which a model may hold.
func (v *Visit) mayChooseModel() bool { return v.IsMember() && !v.readOnly() }

func showModel(v *Visit) error {
	coach, err := v.coach()
	if err != nil {
		return err
	}
	page := modelPage{MayChoose: v.mayChooseModel(), MayNameServer: coach.MayNameServer}
	for _, service := range llm.Services() {
		page.Services = append(page.Services, option{service.ID, service.Title})
	}
	if coach.MayNameServer {
		for _, provider := range []string{string(llm.OpenAI), string(llm.Anthropic)} {
			page.Services = append(page.Services, option{otherServer + provider, v.label("coach.model", "server_"+provider)})
		}
	}
	if own := coach.Setting; coach.Own && own.IsSet() {
		page.Service, page.Name, page.Monthly, page.Context = own.Service().ID, own.Name, strconv.FormatInt(own.Monthly, 10), strconv.Itoa(own.Context)
		if page.Service == "" {
			page.Service, page.URL = otherServer+string(own.Provider), own.URL
		}
	}
	if page.Model, err = v.summariseModel(coach); err != nil {
		return err
	}
	return v.Show("coach_model", v.say("coach.model.title"), page)
}

func changeModel(v *Visit) error {
	coach, err := v.coach()
	if err != nil {
		return err
	}
	if !v.mayChooseModel() {
		return domain.Errorf(domain.Forbidden, "To choose a model, sign in to pacer serve with your password.")
	}
	return v.choose(map[string]Action{
		"forget": func(v *Visit) error {
			v.tell("coach.model.forgotten")
			return coach.Forget(v.R.Context())
		},
		"choose": func(v *Visit) error {
			setting, err := v.typedSetting()
			if err != nil {
				return err
			}
			// A model on a home computer may have to load first.
			_ = http.NewResponseController(v.W).SetWriteDeadline(time.Now().Add(assistant.LongestTurn))
			v.tell("coach.model.chosen")
			return coach.Choose(v.R.Context(), setting)
		},
	})
}

func (v *Visit) typedSetting() (setting assistant.Setting, err error) {
	form := v.R.PostForm
	setting.Name, setting.Key = form.Get("model"), form.Get("key")
	if provider, isOther := strings.CutPrefix(form.Get("provider"), otherServer); isOther {
		if setting.Provider, setting.URL = llm.Provider(provider), strings.TrimSpace(form.Get("url")); setting.URL == "" {
			return setting, domain.Errorf(domain.Invalid, "url: Write the address like http://127.0.0.1:11434/v1.")
		}
	}
	for _, service := range llm.Services() {
		if service.ID == form.Get("provider") {
			setting.Provider, setting.URL = service.Provider, service.URL
		}
	}
	var limits [2]int64
	for i, name := range []string{"monthly_tokens", "context_tokens"} {
		digits := strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", ",", "", ".", "").Replace(form.Get(name))
		if limits[i], err = strconv.ParseInt(digits, 10, 64); digits != "" && (err != nil || limits[i] < 1) {
			return setting, domain.Errorf(domain.Invalid, "%s: %w", name, assistant.ErrNoLimit)
		}
	}
	setting.Monthly, setting.Context = limits[0], int(limits[1])
	return setting, nil
}
