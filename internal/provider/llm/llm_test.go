package llm_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/provider/llm"
	"github.com/pacer-coach/pacer/internal/provider/llm/llmtest"
	"github.com/pacer-coach/pacer/internal/testkit/fakehttp"
)

func clientAt(provider, url string) llm.Client {
	return llm.Client{
		HTTP:  outbound.New(outbound.Config{Service: "The model"}),
		Model: llm.Model{Provider: llm.Provider(provider), URL: url, Name: llmtest.Model, Key: llmtest.Key},
	}
}

func question() llm.Request {
	return llm.Request{
		System: "Coach.", MaxTokens: 100, Messages: []llm.Message{{Text: "How far?"}},
		Tools: []llm.Tool{{Name: "get_today", Description: "Today.", Schema: json.RawMessage(`{"type":"object"}`)}},
	}
}

func ignore(string) {}

func TestTextAndCallsAreStreamedAndCanBeSentBack(t *testing.T) {
	llmtest.Each(t, func(t *testing.T, model *llmtest.Server) {
		model.Play(llmtest.Reply{Text: "Un instant, je vérifie.", Calls: []llmtest.Call{
			{Name: "get_today", Arguments: `{"date":"2026-06-12"}`}, {Name: "get today!", Arguments: `{"date":`},
		}}, llmtest.Say("10 km."))
		client, request := clientAt(model.Provider, model.URL), question()
		var seen []string
		reply, used, err := client.Complete(t.Context(), request, func(text string) { seen = append(seen, text) })
		if err != nil || len(reply.Calls) != 2 || reply.Calls[0].Arguments != `{"date":"2026-06-12"}` || reply.Calls[1].Arguments != `{"date":` {
			t.Fatal(reply, err)
		}
		if want := []string{"Un inst", "Un instant, je", "Un instant, je vérifi", "Un instant, je vérifie."}; !reflect.DeepEqual(seen, want) {
			t.Errorf("streamed %q", seen)
		}
		if used != (llm.Usage{Input: 1000, Cached: 600, Output: 50}) {
			t.Errorf("usage %+v", used)
		}
		request.Messages = append(request.Messages, reply, llm.Message{Results: []llm.Result{
			{CallID: reply.Calls[0].ID, Text: "{}"}, {CallID: reply.Calls[1].ID, Text: "Not JSON.", Failed: true},
		}})
		if reply, _, err = client.Complete(t.Context(), request, ignore); err != nil || reply.Text != "10 km." {
			t.Fatal(reply, err)
		}
		if body := model.Last().Body; model.Provider == "anthropic" && (strings.Count(body, `"cache_control"`) != 2 || !strings.Contains(body, `"signature":"c2lnbmVk"`)) {
			t.Errorf("the cache marks or the thinking are missing: %s", body)
		}
	})
}

func TestEachFailureHasItsWordsAndItsNumberOfTries(t *testing.T) {
	llmtest.Each(t, func(t *testing.T, model *llmtest.Server) {
		for _, c := range []struct {
			reply llmtest.Reply
			code  domain.Code
			words string
			tries int
		}{
			{llmtest.Reply{Status: 429}, domain.RateLimited, "too many requests", 3},
			{llmtest.Reply{Status: 429, RetryAfter: "600"}, domain.RateLimited, "Try again in 10 min.", 1},
			{llmtest.Reply{Status: 402}, domain.Unavailable, "no credit", 1},
			{llmtest.Reply{Status: 400}, domain.Unavailable, "Bad Request", 1},
			{llmtest.Reply{Status: 500}, domain.Unavailable, "HTTP 500", 3},
			{llmtest.Reply{Status: 529}, domain.Unavailable, "overloaded", 3},
			{llmtest.Reply{Text: "You ran", Fault: llmtest.Overloaded}, domain.Unavailable, "overloaded", 3},
			{llmtest.Reply{Text: "You ran", Fault: llmtest.Cut}, domain.Unavailable, "cut short", 3},
			{llmtest.Reply{Text: "You ran", Fault: llmtest.OutOfTokens}, domain.OverLimit, "before the answer was whole", 1},
		} {
			model.Play(c.reply)
			reply, _, err := clientAt(model.Provider, model.URL).Complete(t.Context(), question(), ignore)
			if domain.CodeOf(err) != c.code || !strings.Contains(err.Error(), c.words) || len(model.Heard()) != c.tries || reply.Text != "" {
				t.Errorf("%+v: %q, %v, after %d tries", c.reply, reply.Text, err, len(model.Heard()))
			}
		}

		model.Play(llmtest.Reply{Status: 429}, llmtest.Reply{Text: "You ran", Fault: llmtest.Cut}, llmtest.Say("Whole."))
		client := clientAt(model.Provider, model.URL)
		if reply, used, err := client.Complete(t.Context(), question(), ignore); err != nil || reply.Text != "Whole." || used.Input <= llmtest.InputTokens {
			t.Errorf("after two faults: %q, %+v, %v", reply.Text, used, err)
		}
		model.LimitContext(10)
		if _, _, err := client.Complete(t.Context(), question(), ignore); !errors.Is(err, llm.ErrTooLong) {
			t.Errorf("too long: %v", err)
		}
		client.Model.Key = "sk-wrong"
		if _, _, err := client.Complete(t.Context(), question(), ignore); domain.CodeOf(err) != domain.NeedsLogin || strings.Contains(err.Error(), "sk-wrong") {
			t.Errorf("wrong key: %v", err)
		}
		client.Model.Name = "typo"
		if _, _, err := client.Complete(t.Context(), question(), ignore); err == nil || !strings.Contains(err.Error(), `no model "typo"`) {
			t.Errorf("wrong name: %v", err)
		}
	})
}

func TestAStreamCanBeCancelledAndSilenceEndsIt(t *testing.T) {
	llmtest.Each(t, func(t *testing.T, model *llmtest.Server) {
		model.Play(llmtest.Reply{Text: "You ran", Hold: make(chan struct{})})
		client := clientAt(model.Provider, model.URL)
		ctx, cancel := context.WithCancel(t.Context())
		if _, used, err := client.Complete(ctx, question(), func(string) { cancel() }); !errors.Is(err, context.Canceled) || used.Input == 0 {
			t.Errorf("cancelled: %+v, %v", used, err)
		}
		client.HTTP = outbound.New(outbound.Config{Timeout: 50 * time.Millisecond})
		if _, _, err := client.Complete(t.Context(), question(), ignore); outbound.KindOf(err) != outbound.Silent {
			t.Errorf("silent: %v", err)
		}
	})
}

// Gemini gives calls no index, ends them with "stop", and wants their signature back.
func TestCompatibleServersDepartFromOpenAI(t *testing.T) {
	var body []byte
	server := fakehttp.Start(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ = io.ReadAll(r.Body)
		fakehttp.Reply(200, ": keep-alive\r\n\r\n"+
			`data:{"choices":[{"delta":{"tool_calls":[{"id":"a","function":{"name":"one","arguments":"{\"x\""},"extra_content":{"google":{"thought_signature":"sig"}}}]}}]}`+"\r\n\r\n"+
			`data: {"choices":[{"delta":{"tool_calls":[{"function":{"arguments":":1}"}},{"id":"","function":{"name":"two","arguments":"{}"}}]},"finish_reason":"stop"}]}`,
			"Content-Type", "text/event-stream")(w, r)
	})
	client, request := clientAt("openai", server.URL), question()
	reply, used, err := client.Complete(t.Context(), request, ignore)
	if err != nil || len(reply.Calls) != 2 || reply.Calls[0].Arguments != `{"x":1}` || reply.Calls[1].Name != "two" || reply.Calls[1].ID == "" || used.Input == 0 || used.Output == 0 {
		t.Fatal(reply, used, err)
	}
	request.Messages = append(request.Messages, reply)
	if _, _, err = client.Complete(t.Context(), request, ignore); err != nil || !strings.Contains(string(body), `"extra_content":{"google":{"thought_signature":"sig"}}`) {
		t.Errorf("%v: %s", err, body)
	}

	for want, handler := range map[string]http.HandlerFunc{
		"refused the API key":    fakehttp.Reply(400, `[{"error":{"code":400,"message":"API key not valid. Please pass a valid API key."}}]`),
		"does not support tools": fakehttp.Reply(400, `{"error":"tiny does not support tools"}`),
		"model's context":        fakehttp.Reply(400, `{"error":{"code":400,"message":"the request exceeds the available context size"}}`),
		"Check the address":      fakehttp.Reply(200, `<html>Ollama is running</html>`),
		"HTTP 307":               fakehttp.Reply(307, "", "Location", server.URL+"/elsewhere"),
	} {
		server.Break("/chat", handler)
		if _, _, err := client.Complete(t.Context(), question(), ignore); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

func TestASettingIsChecked(t *testing.T) {
	for want, model := range map[string]llm.Model{
		"provider:": {Provider: "ollama", Name: "m"},
		"url:":      {Provider: llm.OpenAI, URL: "localhost:11434", Name: "m"},
		"model:":    {Provider: llm.OpenAI, URL: "http://localhost:11434/v1"},
		"key:":      {Provider: llm.Anthropic, Name: "m"},
	} {
		if _, err := model.Checked(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%+v: %v, want %s", model, err, want)
		}
	}
	model, err := llm.Model{Provider: " Anthropic", URL: "https://api.anthropic.com/v1/", Name: "m", Key: "k\n"}.Checked()
	if err != nil || model.Service().Title != "Anthropic" || model.Key != "k" {
		t.Error(model, err)
	}
}

// recorder stands in for the test that a refused request would fail.
type recorder struct {
	testing.TB
}

func (recorder) Errorf(string, ...any) {}

func TestTheScriptedServersRefuseABrokenHistory(t *testing.T) {
	call := llm.Message{FromModel: true, Calls: []llm.Call{{ID: "a", Name: "get_today"}}}
	result := llm.Message{Results: []llm.Result{{CallID: "a", Text: "{}"}}}
	for _, provider := range []string{"anthropic", "openai"} {
		for name, more := range map[string][]llm.Message{
			"no result": {call, {Text: "And?"}}, "no call": {result}, "an id twice": {call, result, call, result},
		} {
			seen := &recorder{TB: t}
			model, request := llmtest.Start(seen, provider), question()
			request.Messages = append(request.Messages, more...)
			if _, _, err := clientAt(provider, model.URL).Complete(t.Context(), request, ignore); err == nil || len(model.Heard()) > 0 {
				t.Errorf("%s accepted %s", provider, name)
			}
		}
	}
}
