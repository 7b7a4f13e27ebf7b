package llm

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/pacer-coach/pacer/internal/outbound"
)

const anthropicVersion = "2026-10-21"

type anthropicBody struct {
	Model     string             `json:"model"`
	MaxTokens int                `json:"max_tokens"`
	Stream    bool               `json:"stream"`
	System    []block            `json:"system,omitempty"`
	Tools     []anthropicTool    `json:"tools,omitempty"`
	Messages  []anthropicMessage `json:"messages"`
}

type anthropicTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	InputSchema json.RawMessage `json:"input_schema"`
}

type anthropicMessage struct {
	Role    string  `json:"role"`
	Content []block `json:"content"`
}

// block is any kind of content.
type block struct {
	Type string `json:"type"`
	Text string `json:"text,omitempty"`

	ID    string          `json:"id,omitempty"`
	Name  string          `json:"name,omitempty"`
	Input json.RawMessage `json:"input,omitempty"`

	ToolUseID string  `json:"tool_use_id,omitempty"`
	Content   []block `json:"content,omitempty"`
	IsError   bool    `json:"is_error,omitempty"`

	// Thinking is required of its kind of block, even when it is empty.
	Thinking  *string `json:"thinking,omitempty"`
	Signature string  `json:"signature,omitempty"`
	Data      string  `json:"data,omitempty"`

	CacheControl *cacheControl `json:"cache_control,omitempty"`
}

type cacheControl struct {
	Type string `json:"type"`
}

// anthropicRequest marks two prefixes for the cache: the tools with the system
// prompt, and the whole conversation.
func anthropicRequest(model Model, request Request) (call outbound.Request, err error) {
	cached := &cacheControl{Type: "ephemeral"}
	body := anthropicBody{Model: model.Name, MaxTokens: request.MaxTokens, Stream: true}
	body.System = []block{{Type: "text", Text: request.System, CacheControl: cached}}
	for _, tool := range request.Tools {
		body.Tools = append(body.Tools, anthropicTool{tool.Name, tool.Description, tool.Schema})
	}
	for _, message := range request.Messages {
		role, content, last := "user", blocksOf(message), len(body.Messages)-1
		if message.FromModel {
			role = "assistant"
		}
		if last >= 0 && body.Messages[last].Role == role {
			body.Messages[last].Content = append(body.Messages[last].Content, content...)
		} else if len(content) > 0 {
			body.Messages = append(body.Messages, anthropicMessage{role, content})
		}
	}
	if count := len(body.Messages); count > 0 && len(request.Tools) > 0 { // without tools no call follows
		content := body.Messages[count-1].Content
		content[len(content)-1].CacheControl = cached
	}
	call.URL, call.Header = model.URL+"/v1/messages", headers(model)
	call.Header.Set("Anthropic-Version", anthropicVersion)
	if model.Key != "" { // the header of earlier versions, which gateways still read
		call.Header.Set("X-Api-Key", model.Key)
	}
	call.Body, err = json.Marshal(body)
	return call, err
}

func headers(model Model) http.Header {
	header := http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json"}}
	if model.Key != "" {
		header.Set("Authorization", "Bearer "+model.Key)
	}
	return header
}

func blocksOf(message Message) (blocks []block) {
	if json.Unmarshal(message.Reasoning, &blocks) == nil {
		return blocks
	}
	for _, result := range message.Results {
		blocks = append(blocks, block{Type: "tool_result", ToolUseID: result.CallID, Content: []block{{Type: "text", Text: result.Text}}, IsError: result.Failed})
	}
	if strings.TrimSpace(message.Text) != "" {
		blocks = append(blocks, block{Type: "text", Text: message.Text})
	}
	for _, call := range message.Calls {
		blocks = append(blocks, block{Type: "tool_use", ID: call.ID, Name: call.validName(), Input: call.object()})
	}
	return blocks
}

type anthropicEvent struct {
	Type    string `json:"type"`
	Message struct {
		Usage json.RawMessage `json:"usage"`
	} `json:"message"`
	Index        int   `json:"index"`
	ContentBlock block `json:"content_block"`
	Delta        struct {
		Text        string `json:"text"`
		PartialJSON string `json:"partial_json"`
		Thinking    string `json:"thinking"`
		Signature   string `json:"signature"`
		StopReason  string `json:"stop_reason"`
	} `json:"delta"`
	Usage json.RawMessage `json:"usage"`
	Error *wireError      `json:"error"`
}

type anthropicReader struct {
	streamState
	blocks []block
	// inputs are the pieces of each block's arguments, joined.
	inputs     []string
	stopReason string
	// counts are totals, of which a later event may repeat only some.
	counts struct {
		Input      int64 `json:"input_tokens"`
		CacheWrite int64 `json:"cache_creation_input_tokens"`
		CacheRead  int64 `json:"cache_read_input_tokens"`
		Output     int64 `json:"output_tokens"`
	}
}

func (r *anthropicReader) take(data []byte) (done bool) {
	var event anthropicEvent
	if json.Unmarshal(data, &event) != nil {
		return true
	}
	switch event.Type {
	case "message_start":
		r.began = true
		r.count(event.Message.Usage)
	case "content_block_start":
		r.blocks, r.inputs = append(r.blocks, event.ContentBlock), append(r.inputs, "")
	case "content_block_delta":
		if event.Index < 0 || event.Index >= len(r.blocks) {
			return true
		}
		open, delta := &r.blocks[event.Index], event.Delta
		open.Text, open.Signature = open.Text+delta.Text, open.Signature+delta.Signature
		r.inputs[event.Index] += delta.PartialJSON
		if open.Thinking != nil {
			*open.Thinking += delta.Thinking
		}
	case "message_delta":
		r.stopReason = event.Delta.StopReason
		r.count(event.Usage)
	case "message_stop":
		r.ended = cmp.Or(map[string]ending{"max_tokens": outOfTokens, "model_context_window_exceeded": outOfContext, "refusal": declined}[r.stopReason], finished)
		return true
	case "error":
		r.refusal = cmp.Or(event.Error, &wireError{})
		return true
	}
	return false
}

func (r *anthropicReader) count(usage json.RawMessage) {
	if json.Unmarshal(usage, &r.counts) == nil {
		r.usage = Usage{Input: r.counts.Input + r.counts.CacheWrite + r.counts.CacheRead, Cached: r.counts.CacheRead, Output: r.counts.Output}
	}
}

// message keeps all blocks as the reasoning when some are thinking, since those
// must go back unchanged and in their order.
func (r *anthropicReader) message() (message Message) {
	message.FromModel = true
	var kept []block
	thought := false
	for i, b := range r.blocks {
		switch b.Type {
		case "text":
			if message.Text += b.Text; strings.TrimSpace(b.Text) == "" {
				continue
			}
		case "tool_use":
			call := Call{ID: b.ID, Name: b.Name, Arguments: cmp.Or(r.inputs[i], string(b.Input))}
			message.Calls, b.Name, b.Input = append(message.Calls, call), call.validName(), call.object()
		case "thinking", "redacted_thinking":
			thought = true
		default:
			continue
		}
		kept = append(kept, b)
	}
	if thought && r.ended == finished {
		message.Reasoning, _ = json.Marshal(kept) // plain data
	}
	return message
}
