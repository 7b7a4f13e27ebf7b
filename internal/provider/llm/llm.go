// Package llm talks to a language model, through Anthropic's Messages API or
// OpenAI's Chat Completions, which many other servers speak too.
//
// The wire formats follow anthropic-sdk-go v2.19.0 and openai-go v3.105.0. Those
// libraries are not linked: each needs more memory to compile than all of Pacer.
package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"time"
	"unicode"

	"github.com/pacer-coach/pacer/internal/outbound"
)

// Request is one call of a model.
type Request struct {
	System string
	Tools  []Tool
	// Messages begin and end with the user's or with results.
	Messages  []Message
	MaxTokens int
}

// Tool is something that the model may call.
type Tool struct {
	Name, Description string
	Schema            json.RawMessage
}

// Message is the user's text, the model's reply, or the results of its calls.
type Message struct {
	FromModel bool
	Text      string
	Calls     []Call
	Results   []Result
	// Reasoning is opaque, and goes back to the service with the results of the
	// calls. It holds only while nothing before it changes.
	Reasoning json.RawMessage
}

// Call is a model's wish to run a tool. Its arguments need not be JSON.
type Call struct {
	ID, Name, Arguments string
	// Signature is opaque, and goes back to the service with the call.
	Signature json.RawMessage
}

// Result answers a call.
type Result struct {
	CallID, Text string
	Failed       bool
}

// Usage counts tokens. Cached is the part of Input that was read from a cache.
type Usage struct{ Input, Cached, Output int64 }

// Client calls one model.
type Client struct {
	HTTP  *outbound.Client
	Model Model
}

// protocol reads one streamed reply.
type protocol interface {
	// take reads an event, and reports whether the stream is over.
	take(data []byte) (done bool)
	// message is the reply so far.
	message() Message
	progress() *streamState
}

// streamState is what both protocols learn of a reply besides its content.
type streamState struct {
	usage   Usage
	began   bool
	ended   ending
	refusal *wireError
}

func (s *streamState) progress() *streamState { return s }

type ending int

const (
	unfinished ending = iota
	finished
	outOfTokens
	outOfContext
	declined
)

const (
	mostAttempts = 3
	longestWait  = 20 * time.Second
	backOffGaps  = 5
)

// Complete returns the model's whole reply, and calls onText with its text so
// far whenever that changes. A busy service or a cut stream is tried twice more.
// The usage covers every attempt, and is estimated if the server gives none.
func (c Client) Complete(ctx context.Context, request Request, onText func(string)) (reply Message, used Usage, err error) {
	backOff := max(backOffGaps*c.HTTP.Gap(), time.Millisecond)
	for attempt := 1; ; attempt++ {
		reply, err = c.attempt(ctx, request, onText, &used)
		wait := outbound.FailureOf(err).Wait
		if err == nil || attempt == mostAttempts || !passing(err) || wait > longestWait {
			return reply, used, withWait(err)
		}
		onText("")
		if err := outbound.Sleep(ctx, cmp.Or(wait, backOff+rand.N(backOff))); err != nil {
			return Message{}, used, err
		}
		backOff *= 2
	}
}

func (c Client) attempt(ctx context.Context, request Request, onText func(string), used *Usage) (Message, error) {
	var reader protocol = &openAIReader{}
	encode := openAIRequest
	if c.Model.Provider == Anthropic {
		reader, encode = &anthropicReader{}, anthropicRequest
	}
	call, err := encode(c.Model, request)
	if err != nil {
		return Message{}, err
	}
	shown := ""
	reply, err := c.HTTP.Stream(ctx, call, func(data []byte) bool {
		done := reader.take(data)
		if text := reader.message().Text; text != shown {
			shown = text
			onText(text)
		}
		return done
	})
	state, message := reader.progress(), reader.message()
	if state.began {
		used.Input += cmp.Or(state.usage.Input, int64(request.Tokens()))
		used.Output += cmp.Or(state.usage.Output, int64(message.Tokens()))
		used.Cached += state.usage.Cached
	}
	if err == nil {
		err = c.judge(reply, state)
	}
	if err != nil {
		return Message{}, err
	}
	return message, nil
}

// bytesPerToken is low, since replies are dense with digits and punctuation.
const bytesPerToken = 3

// Tokens estimates the size of the request.
func (r Request) Tokens() int {
	size := len(r.System)
	for _, tool := range r.Tools {
		size += len(tool.Name) + len(tool.Description) + len(tool.Schema)
	}
	tokens := size / bytesPerToken
	for _, message := range r.Messages {
		tokens += message.Tokens()
	}
	return tokens
}

// Tokens estimates the size of the message.
func (m Message) Tokens() int {
	size := len(m.Text)
	for _, call := range m.Calls {
		size += len(call.ID) + len(call.Name) + len(call.Arguments)
	}
	for _, result := range m.Results {
		size += len(result.CallID) + len(result.Text)
	}
	return (size + bytesPerToken - 1) / bytesPerToken
}

// validName returns the name as it can be sent back, whatever the model made up.
func (c Call) validName() string {
	const longest = 64
	name := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || (!unicode.IsLetter(r) && !unicode.IsDigit(r)) {
			return '_'
		}
		return r
	}, cmp.Or(c.Name, "unnamed"))
	return name[:min(len(name), longest)]
}

// object returns the arguments as they can be sent back: services refuse a
// history that holds anything but an object there.
func (c Call) object() json.RawMessage {
	if text := strings.TrimSpace(c.Arguments); strings.HasPrefix(text, "{") && json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	return json.RawMessage("{}")
}
