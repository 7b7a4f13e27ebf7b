package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
)

// ErrTooLong says that the request does not fit the model's context.
var ErrTooLong = domain.Errorf(domain.OverLimit,
	"This is too long for the model's context, even with the conversation shortened. Ask for less at once, or choose a model with a larger context.")

// wireError is how both protocols describe a failure, in a reply or within a stream.
type wireError struct {
	Type    string      `json:"type"`
	Code    outbound.ID `json:"code"`
	Message string      `json:"message"`
}

// UnmarshalJSON also reads the bare text that Ollama sends.
func (e *wireError) UnmarshalJSON(data []byte) error {
	type fields wireError
	if json.Unmarshal(data, &e.Message) == nil {
		return nil
	}
	return json.Unmarshal(data, (*fields)(e))
}

func errorIn(body []byte) (failure wireError) {
	var reply struct {
		Error *wireError `json:"error"`
	}
	// Gemini wraps its error in a list. A body without one leaves the status to speak.
	_ = json.Unmarshal(bytes.Trim(body, "[] \r\n"), &reply)
	return *cmp.Or(reply.Error, &failure)
}

func (e wireError) says(phrases ...string) bool {
	text := strings.ToLower(e.Type + " " + string(e.Code) + " " + e.Message)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

// statusOverloaded is Anthropic's.
const statusOverloaded = 529

// status is the one that a failure within a stream would have had before it.
func (e wireError) status() int {
	switch {
	case e.says("overloaded"):
		return statusOverloaded
	case e.says("rate_limit"):
		return http.StatusTooManyRequests
	case e.says("invalid_request"):
		return http.StatusBadRequest
	default:
		return http.StatusInternalServerError
	}
}

// judge returns nil for a whole reply.
func (c Client) judge(reply outbound.Reply, state *streamState) error {
	switch {
	case !reply.OK():
		return c.explain(reply, errorIn(reply.Body))
	case state.refusal != nil:
		return c.explain(outbound.Reply{Status: state.refusal.status()}, *state.refusal)
	case !state.began && !strings.Contains(reply.Header.Get("Content-Type"), "event-stream"):
		return domain.Errorf(domain.Unavailable, "%s does not answer as a model's server does. Check the address.", c.Model.Service().Title)
	case state.ended == unfinished:
		return c.HTTP.Fail(outbound.Failure{Kind: outbound.CutShort})
	case state.ended == outOfContext:
		return ErrTooLong
	case state.ended == outOfTokens:
		return domain.Errorf(domain.OverLimit, "The model reached its limit before the answer was whole. Ask for less at once.")
	case state.ended == declined:
		return domain.Errorf(domain.Unavailable, "The model declined to answer. Try asking in other words.")
	}
	return nil
}

func (c Client) explain(reply outbound.Reply, said wireError) error {
	service, status := c.Model.Service().Title, reply.Status
	words := strings.Join(strings.Fields(outbound.Redact(said.Message, c.Model.Key)), " ")
	switch {
	case status == http.StatusUnauthorized || said.says("api key not valid", "valid api key"):
		return domain.Errorf(domain.NeedsLogin, "%s refused the API key. Check the key in the coach's settings, or in PACER_LLM_KEY.", service)
	case status == http.StatusPaymentRequired || said.says("insufficient_quota", "billing_error", "credit balance"):
		return domain.Errorf(domain.Unavailable, "The account at %s has no credit left. Add some there, and try again.", service)
	case status == http.StatusRequestEntityTooLarge || (status != http.StatusTooManyRequests &&
		said.says("prompt is too long", "context_length", "context length", "context size", "context window", "context limit", "input token count")):
		return ErrTooLong
	case status == statusOverloaded || (status >= http.StatusInternalServerError && said.says("overloaded")):
		return overloaded{domain.Errorf(domain.Unavailable, "%s is overloaded. Try again in a minute.", service)}
	case status == http.StatusNotFound:
		return domain.Errorf(domain.NotFound, "%s knows no model %q, or the address is wrong (HTTP 404). Check both in the coach's settings.", service, c.Model.Name)
	case status < http.StatusInternalServerError && status != http.StatusTooManyRequests && status != http.StatusRequestTimeout && words != "":
		return domain.Errorf(domain.Unavailable, "%s refused the request (HTTP %d): %.300q", service, status, words)
	}
	return c.HTTP.Check(reply)
}

type overloaded struct{ error }

func (o overloaded) Unwrap() error { return o.error }

// passing reports whether trying again may help. Silence has cost a whole time-out already.
func passing(err error) bool {
	failure := outbound.FailureOf(err)
	return errors.As(err, new(overloaded)) || failure.Status == http.StatusRequestTimeout ||
		slices.Contains([]outbound.Kind{outbound.Unreachable, outbound.CutShort, outbound.Throttled, outbound.Down}, failure.Kind)
}

// withWait adds what to do about a 429.
func withWait(err error) error {
	failure := outbound.FailureOf(err)
	if failure.Kind != outbound.Throttled {
		return err
	}
	return domain.Errorf(domain.RateLimited, "%w Try again in %d min.", err, max(1, int(math.Ceil(failure.Wait.Minutes()))))
}
