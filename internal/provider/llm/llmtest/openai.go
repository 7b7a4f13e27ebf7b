package llmtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

// openAI is Chat Completions.
type openAI struct{}

type openAIRequest struct {
	Model         string
	MaxTokens     int `json:"max_completion_tokens"` // newer models refuse max_tokens
	Stream        bool
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	Tools []struct {
		Type     string
		Function struct {
			Name, Description string
			Parameters        json.RawMessage
		}
	}
	Messages []openAIMessage
}

type openAIMessage struct {
	Role, Content string
	ToolCallID    string `json:"tool_call_id"`
	ToolCalls     []struct {
		ID, Type string
		Function struct{ Name, Arguments string }
	} `json:"tool_calls"`
}

func (openAI) path() string { return "/v1/chat/completions" }

func (openAI) read(_ http.Header, body []byte) (heard Heard, err error) {
	const longestDescription = 1024
	var request openAIRequest
	err = decodeStrictly(body, &request)
	switch {
	case err != nil:
		return heard, err
	case request.Model != Model:
		return heard, errNoSuchModel
	case len(request.Messages) == 0 || !request.Stream || !request.StreamOptions.IncludeUsage || (request.Tools != nil && len(request.Tools) == 0):
		return heard, errors.New("messages, stream and include_usage are required, and tools may not be empty")
	}
	for _, tool := range request.Tools {
		if tool.Type != "function" || len(tool.Function.Description) > longestDescription {
			return heard, fmt.Errorf("the tool %q is not valid", tool.Function.Name)
		}
		err = errors.Join(err, heard.offer(tool.Function.Name, tool.Function.Parameters))
	}
	var calls ledger
	for _, message := range request.Messages {
		err = errors.Join(err, message.check(&calls, &heard))
	}
	return heard, errors.Join(err, calls.settled())
}

func (m openAIMessage) check(calls *ledger, heard *Heard) error {
	if m.Content == "" && len(m.ToolCalls) == 0 {
		return errors.New("a message has no content")
	}
	err := calls.settled()
	switch m.Role {
	case "system":
		heard.System = m.Content
	case "user":
		heard.Said, heard.Results = m.Content, nil
	case "tool":
		heard.Results = append(heard.Results, m.Content)
		return calls.result(m.ToolCallID)
	case "assistant":
		for _, call := range m.ToolCalls {
			if call.Type != "function" {
				return errors.New("a call's type must be function")
			}
			err = errors.Join(err, calls.call(call.ID, call.Function.Name, []byte(call.Function.Arguments)))
		}
	default:
		return fmt.Errorf("there is no role %q", m.Role)
	}
	return err
}

func (openAI) refuse(status int, message string) string {
	code := map[int]string{401: "invalid_api_key", 402: "insufficient_quota", 404: "model_not_found", 429: "rate_limit_exceeded"}[status]
	kind := "invalid_request_error"
	if status >= http.StatusInternalServerError {
		kind = "server_error"
	}
	return fmt.Sprintf(`{"error":{"message":%s,"type":%q,"param":null,"code":%q}}`, quote(message), kind, cmp.Or(code, kind))
}

func (openAI) tooLong() string {
	return `{"error":{"message":"Your input exceeds the limit of this model.","type":"invalid_request_error","param":"messages","code":"context_length_exceeded"}}`
}

func (o openAI) stream(s *stream, reply Reply, ids []string) {
	const head = `data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1,"model":"` + Model + `",`
	delta := func(form string, values ...any) {
		s.send(head+`"choices":[{"index":0,"delta":{`+form+`},"finish_reason":null}],"usage":null}`, values...)
	}
	delta(`"role":"assistant","content":null,"refusal":null`)
	for _, piece := range pieces(reply.Text) {
		delta(`"content":%s`, piece)
	}
	s.hold(reply)
	finish := "stop"
	for i, call := range reply.Calls {
		finish = "tool_calls"
		delta(`"tool_calls":[{"index":%d,"id":%q,"type":"function","function":{"name":%s,"arguments":""}}]`, i, ids[i], quote(call.Name))
		for _, piece := range pieces(reply.arguments(i)) {
			delta(`"tool_calls":[{"index":%d,"function":{"arguments":%s}}]`, i, piece)
		}
		if reply.Fault != 0 {
			break
		}
	}
	switch reply.Fault {
	case Cut:
		panic(http.ErrAbortHandler)
	case Overloaded:
		s.send("data: %s", o.refuse(http.StatusServiceUnavailable, "The engine is currently overloaded, please try again later."))
		return
	case OutOfTokens:
		finish = "length"
	}
	s.send(head+`"choices":[{"index":0,"delta":{},"finish_reason":%q}],"usage":null}`, finish)
	s.send(head+`"choices":[],"usage":{"prompt_tokens":%d,"completion_tokens":%d,"total_tokens":%d,"prompt_tokens_details":{"cached_tokens":%d}}}`,
		InputTokens, OutputTokens, InputTokens+OutputTokens, CachedTokens)
	s.send("data: [DONE]")
}
