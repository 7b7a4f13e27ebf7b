package llm

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"slices"

	"github.com/pacer-coach/pacer/internal/outbound"
)

type openAIBody struct {
	Model         string          `json:"model"`
	Messages      []openAIMessage `json:"messages"`
	Tools         []openAITool    `json:"tools,omitempty"`
	MaxTokens     int             `json:"max_completion_tokens"`
	Stream        bool            `json:"stream"`
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
}

type openAIMessage struct {
	Role       string       `json:"role"`
	Content    string       `json:"content,omitempty"`
	Refusal    string       `json:"refusal,omitempty"`
	ToolCalls  []openAICall `json:"tool_calls,omitempty"`
	ToolCallID string       `json:"tool_call_id,omitempty"`
}

type openAITool struct {
	Type     string         `json:"type"`
	Function openAIFunction `json:"function"`
}

type openAIFunction struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Parameters  json.RawMessage `json:"parameters"`
}

type openAICall struct {
	// Index is given in a stream, except by Gemini.
	Index    *int   `json:"index,omitempty"`
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
	// ExtraContent holds Gemini's thought signature, without which it refuses the results.
	ExtraContent json.RawMessage `json:"extra_content,omitempty"`
}

// openAIRequest asks for no caching: these servers cache a repeated prefix by themselves.
func openAIRequest(model Model, request Request) (call outbound.Request, err error) {
	body := openAIBody{Model: model.Name, MaxTokens: request.MaxTokens, Stream: true, Messages: []openAIMessage{{Role: "system", Content: request.System}}}
	body.StreamOptions.IncludeUsage = true
	for _, tool := range request.Tools {
		body.Tools = append(body.Tools, openAITool{"function", openAIFunction{tool.Name, tool.Description, tool.Schema}})
	}
	for _, message := range request.Messages {
		for _, result := range message.Results {
			body.Messages = append(body.Messages, openAIMessage{Role: "tool", ToolCallID: result.CallID, Content: result.Text})
		}
		switch last := &body.Messages[len(body.Messages)-1]; {
		case message.Text == "" && len(message.Calls) == 0:
		case message.FromModel:
			body.Messages = append(body.Messages, assistantMessage(message))
		case last.Role == "user": // many local models' templates insist on taking turns
			last.Content += "\n\n" + message.Text
		default:
			body.Messages = append(body.Messages, openAIMessage{Role: "user", Content: message.Text})
		}
	}
	call.URL, call.Header = model.URL+"/chat/completions", headers(model)
	call.Body, err = json.Marshal(body)
	return call, err
}

func assistantMessage(message Message) openAIMessage {
	out := openAIMessage{Role: "assistant", Content: message.Text}
	for _, call := range message.Calls {
		made := openAICall{ID: call.ID, Type: "function", ExtraContent: call.Signature}
		made.Function.Name, made.Function.Arguments = call.validName(), string(call.object())
		out.ToolCalls = append(out.ToolCalls, made)
	}
	return out
}

type openAIChunk struct {
	Choices []struct {
		Delta        openAIMessage `json:"delta"`
		FinishReason string        `json:"finish_reason"`
	} `json:"choices"`
	Usage *struct {
		Prompt     int64 `json:"prompt_tokens"`
		Completion int64 `json:"completion_tokens"`
		Details    struct {
			Cached int64 `json:"cached_tokens"`
		} `json:"prompt_tokens_details"`
	} `json:"usage"`
	Error *wireError `json:"error"`
}

type openAIReader struct {
	streamState
	text  string
	calls []openAICall
}

func (r *openAIReader) take(data []byte) (done bool) {
	if string(data) == "[DONE]" {
		r.ended = cmp.Or(r.ended, finished)
		return true
	}
	var chunk openAIChunk
	if json.Unmarshal(data, &chunk) != nil {
		r.ended = unfinished
		return true
	}
	if r.refusal = chunk.Error; r.refusal != nil {
		return true
	}
	if r.began = true; chunk.Usage != nil {
		r.usage = Usage{Input: chunk.Usage.Prompt, Cached: chunk.Usage.Details.Cached, Output: chunk.Usage.Completion}
	}
	for _, choice := range chunk.Choices {
		r.text += choice.Delta.Content + choice.Delta.Refusal
		for _, piece := range choice.Delta.ToolCalls {
			r.extend(piece)
		}
		if choice.FinishReason != "" {
			r.ended = cmp.Or(map[string]ending{"length": outOfTokens, "content_filter": declined}[choice.FinishReason], finished)
		}
	}
	return false
}

// extend adds a piece to the call of its index, or without one to the last. A
// new id begins a new call, since some servers number all of theirs 0.
func (r *openAIReader) extend(piece openAICall) {
	for i, call := range slices.Backward(r.calls) {
		if piece.Index != nil && (call.Index == nil || *call.Index != *piece.Index) {
			continue
		}
		if (piece.ID != "" && piece.ID != call.ID) || (piece.ID == "" && piece.Index == nil && piece.Function.Name != "") {
			break
		}
		r.calls[i].Function.Name = cmp.Or(call.Function.Name, piece.Function.Name)
		r.calls[i].Function.Arguments += piece.Function.Arguments
		if piece.ExtraContent != nil {
			r.calls[i].ExtraContent = piece.ExtraContent
		}
		return
	}
	piece.ID = cmp.Or(piece.ID, "call_"+rand.Text())
	r.calls = append(r.calls, piece)
}

func (r *openAIReader) message() Message {
	message := Message{FromModel: true, Text: r.text}
	for _, call := range r.calls {
		message.Calls = append(message.Calls, Call{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments, Signature: call.ExtraContent})
	}
	return message
}
