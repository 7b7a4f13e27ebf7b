package llmtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// anthropic is the Messages API.
type anthropic struct{}

type anthropicBlock struct {
	Type, Text, ID, Name, Signature, Data string

	Input        json.RawMessage
	Thinking     *string
	ToolUseID    string `json:"tool_use_id"`
	Content      []anthropicBlock
	IsError      bool                   `json:"is_error"`
	CacheControl *struct{ Type string } `json:"cache_control"`
}

type anthropicRequest struct {
	Model     string
	MaxTokens int `json:"max_tokens"`
	Stream    bool
	System    []anthropicBlock
	Tools     []struct {
		Name, Description string
		InputSchema       json.RawMessage `json:"input_schema"`
	}
	Messages []struct {
		Role    string
		Content []anthropicBlock
	}
}

// Every reply with calls begins with this thinking, which must come back unchanged or not at all.
const thought, signature = "Let me look.", "c2lnbmVk"

func (anthropic) path() string { return "/v1/messages" }

func (anthropic) read(header http.Header, body []byte) (heard Heard, err error) {
	const mostCacheMarks = 4
	var request anthropicRequest
	err = decodeStrictly(body, &request)
	switch count := len(request.Messages); {
	case err != nil:
		return heard, err
	case request.Model != Model:
		return heard, errNoSuchModel
	case header.Get("Anthropic-Version") != "2026-10-21" || request.MaxTokens < 1 || !request.Stream:
		return heard, errors.New("anthropic-version, max_tokens and stream are required")
	case count == 0 || request.Messages[0].Role != "user" || request.Messages[count-1].Role != "user":
		return heard, errors.New("messages must begin and end with the user's")
	case strings.Count(string(body), `"cache_control":`) > mostCacheMarks:
		return heard, errors.New("too many blocks with cache_control")
	}
	for _, block := range request.System {
		heard.System += block.Text
	}
	for _, tool := range request.Tools {
		err = errors.Join(err, heard.offer(tool.Name, tool.InputSchema))
	}
	var calls ledger
	for _, message := range request.Messages {
		if len(message.Content) == 0 {
			return heard, errors.New("a message is empty")
		}
		if message.Role == "assistant" {
			err = errors.Join(err, calls.settled())
		}
		for _, block := range message.Content {
			err = errors.Join(err, block.check(message.Role, &calls, &heard))
		}
	}
	if len(calls.all) > 0 && len(request.Tools) == 0 {
		return heard, errors.New("tool_use blocks need tools")
	}
	return heard, errors.Join(err, calls.settled())
}

func (b anthropicBlock) check(role string, calls *ledger, heard *Heard) error {
	switch kind := role + " " + b.Type; {
	case b.Type == "text" && strings.TrimSpace(b.Text) == "":
		return errors.New("text blocks must hold more than white space")
	case kind == "user text":
		heard.Said, heard.Results = b.Text, nil
		return calls.settled()
	case kind == "user tool_result" && len(b.Content) == 1 && b.Content[0].Text != "":
		heard.Results = append(heard.Results, b.Content[0].Text)
		return calls.result(b.ToolUseID)
	case kind == "assistant tool_use":
		return calls.call(b.ID, b.Name, b.Input)
	case kind == "assistant text", kind == "assistant thinking" && b.Thinking != nil && *b.Thinking == thought && b.Signature == signature:
		return nil
	default:
		return fmt.Errorf("a block is not valid: %s", kind)
	}
}

func (anthropic) refuse(status int, message string) string {
	kind := map[int]string{400: "invalid_request_error", 401: "authentication_error", 402: "billing_error", 404: "not_found_error", 429: "rate_limit_error", 529: "overloaded_error"}[status]
	return fmt.Sprintf(`{"type":"error","error":{"type":%q,"message":%s}}`, cmp.Or(kind, "api_error"), quote(message))
}

func (a anthropic) tooLong() string {
	return a.refuse(http.StatusBadRequest, "prompt is too long: 210000 tokens > 200000 maximum")
}

func (a anthropic) stream(s *stream, reply Reply, ids []string) {
	event := func(kind, fields string, values ...any) {
		s.send("event: %s\ndata: {\"type\":%[1]q%s}", kind, fmt.Sprintf(fields, values...))
	}
	index := -1
	begin := func(block string, deltaForm string, deltas []string) {
		index++
		event("content_block_start", `,"index":%d,"content_block":%s`, index, block)
		for _, delta := range deltas {
			event("content_block_delta", `,"index":%d,"delta":{`+deltaForm+`}`, index, delta)
		}
	}
	end := func() { event("content_block_stop", `,"index":%d`, index) }

	event("message_start", `,"message":{"id":"msg_1","type":"message","role":"assistant","model":%q,"content":[],"stop_reason":null,`+
		`"usage":{"input_tokens":100,"cache_creation_input_tokens":%d,"cache_read_input_tokens":%d,"output_tokens":1}}`, Model, InputTokens-CachedTokens-100, CachedTokens)
	event("ping", "")
	stop := "end_turn"
	if len(reply.Calls) > 0 {
		stop = "tool_use"
		begin(`{"type":"thinking","thinking":"","signature":""}`, `"type":"thinking_delta","thinking":%s`, pieces(thought))
		event("content_block_delta", `,"index":%d,"delta":{"type":"signature_delta","signature":%q}`, index, signature)
		end()
	}
	if reply.Text != "" {
		begin(`{"type":"text","text":""}`, `"type":"text_delta","text":%s`, pieces(reply.Text))
		end()
	}
	s.hold(reply)
	for i, call := range reply.Calls {
		block := fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%s,"input":{},"caller":{"type":"direct"}}`, ids[i], quote(call.Name))
		begin(block, `"type":"input_json_delta","partial_json":%s`, append([]string{`""`}, pieces(reply.arguments(i))...))
		if reply.Fault != 0 {
			break
		}
		end()
	}
	switch reply.Fault {
	case Cut:
		panic(http.ErrAbortHandler)
	case Overloaded:
		s.send("event: error\ndata: %s", a.refuse(529, "Overloaded"))
		return
	case OutOfTokens:
		stop = "max_tokens"
	}
	event("message_delta", `,"delta":{"stop_reason":%q,"stop_sequence":null},"usage":{"output_tokens":%d}`, stop, OutputTokens)
	event("message_stop", "")
}

// arguments is as much of a call's arguments as is sent.
func (r Reply) arguments(call int) string {
	text := r.Calls[call].Arguments
	if r.Fault != 0 {
		return text[:len(text)/2]
	}
	return text
}
