// Package llmtest is a scripted model behind either protocol. It refuses the
// requests that the makers' servers refuse, as far as their libraries say.
package llmtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

// What the server answers to.
const (
	Key   = "sk-scripted-secret"
	Model = "scripted-1"
)

// What each reply is said to cost.
const (
	InputTokens  = 1000 // of which CachedTokens
	CachedTokens = 600
	OutputTokens = 50
)

// Reply is what the model does.
type Reply struct {
	Text  string
	Calls []Call
	// Status, if set, refuses the request, with RetryAfter as that header.
	Status     int
	RetryAfter string
	// Fault ends the stream after the text and half of the first call.
	Fault Fault
	// Hold, if set, keeps the stream open after the text until it is closed.
	Hold <-chan struct{}
}

// Fault is a way in which a stream ends badly.
type Fault int

// The faults.
const (
	Cut         Fault = iota + 1 // the connection drops
	Overloaded                   // an error event
	OutOfTokens                  // the limit on output
)

// Call is a call of a tool.
type Call struct{ Name, Arguments string }

// Say is a reply in words.
func Say(text string) Reply { return Reply{Text: text} }

// Use is a reply that calls one tool.
func Use(name, arguments string) Reply { return Reply{Calls: []Call{{name, arguments}}} }

// Heard is a request that was accepted.
type Heard struct {
	System string
	Tools  []string
	// Said is the user's last text, and Results those of the calls since.
	Said    string
	Results []string
	// Body is the whole request.
	Body string
}

// Server is a model.
type Server struct {
	Provider, URL string

	t        testing.TB
	mu       sync.Mutex
	script   func(Heard) Reply
	heard    []Heard
	calls    int
	maxBytes int
}

// dialect is one protocol.
type dialect interface {
	path() string
	read(header http.Header, body []byte) (Heard, error)
	refuse(status int, message string) string
	tooLong() string
	stream(s *stream, reply Reply, ids []string)
}

// Each runs a test against each protocol.
func Each(t *testing.T, test func(*testing.T, *Server)) {
	for _, provider := range []string{"anthropic", "openai"} {
		t.Run(provider, func(t *testing.T) { test(t, Start(t, provider)) })
	}
}

// Start serves until the test ends. A request that breaks the protocol fails the test.
func Start(t testing.TB, provider string) *Server {
	s := &Server{Provider: provider, t: t}
	s.Play()
	var speaks dialect = openAI{}
	base := "/v1"
	if provider == "anthropic" {
		speaks, base = anthropic{}, ""
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.serve(speaks, w, r) }))
	t.Cleanup(server.Close)
	s.URL = server.URL + base
	return s
}

// Env is the settings that choose this model.
func (s *Server) Env() map[string]string {
	return map[string]string{"PACER_LLM_PROVIDER": s.Provider, "PACER_LLM_URL": s.URL, "PACER_LLM_MODEL": Model, "PACER_LLM_KEY": Key, "PACER_REQUEST_GAP": "0s"}
}

// Answer sets the script. It may be called for several requests at once.
func (s *Server) Answer(script func(Heard) Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script, s.heard = script, nil
}

// Play gives the replies in order, and then the last one for ever.
func (s *Server) Play(replies ...Reply) {
	s.Answer(func(Heard) Reply {
		if len(replies) == 0 {
			return Say("Noted.")
		}
		return replies[min(len(s.Heard()), len(replies))-1]
	})
}

// LimitContext refuses longer requests as too long for the model.
func (s *Server) LimitContext(bytes int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.maxBytes = bytes
}

// Heard returns the requests that reached the present script.
func (s *Server) Heard() []Heard {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.heard)
}

// Last returns the latest of them.
func (s *Server) Last() Heard {
	heard := s.Heard()
	if len(heard) == 0 {
		s.t.Fatal("the model was not called")
	}
	return heard[len(heard)-1]
}

var errNoSuchModel = errors.New("no such model")

func (s *Server) serve(speaks dialect, w http.ResponseWriter, r *http.Request) {
	refuse := func(status int, body string) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
	body, _ := io.ReadAll(r.Body) // a cut one is no JSON
	heard, err := speaks.read(r.Header, body)
	heard.Body = string(body)
	s.mu.Lock()
	script, tooLong := s.script, s.maxBytes > 0 && len(body) > s.maxBytes
	s.mu.Unlock()
	switch given := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "); {
	case r.Method != http.MethodPost || r.URL.Path != speaks.path() || errors.Is(err, errNoSuchModel):
		refuse(http.StatusNotFound, speaks.refuse(http.StatusNotFound, "Not found"))
	case given != Key:
		refuse(http.StatusUnauthorized, speaks.refuse(http.StatusUnauthorized, "Incorrect API key provided: "+given))
	case err != nil || r.Header.Get("Content-Type") != "application/json":
		s.t.Errorf("%s would refuse this request: %v\n%.2000s", s.Provider, err, body[max(0, len(body)-2000):])
		refuse(http.StatusBadRequest, speaks.refuse(http.StatusBadRequest, fmt.Sprint(err)))
	case tooLong:
		refuse(http.StatusBadRequest, speaks.tooLong())
	default:
		s.mu.Lock()
		s.heard = append(s.heard, heard)
		s.mu.Unlock()
		reply := script(heard)
		if reply.Status != 0 {
			w.Header().Set("Retry-After", reply.RetryAfter)
			refuse(reply.Status, speaks.refuse(reply.Status, http.StatusText(reply.Status)))
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		speaks.stream(&stream{w, r}, reply, s.newIDs(len(reply.Calls)))
	}
}

func (s *Server) newIDs(count int) (ids []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for range count {
		s.calls++
		ids = append(ids, fmt.Sprintf("call_%d", s.calls))
	}
	return ids
}

type stream struct {
	w http.ResponseWriter
	r *http.Request
}

func (s *stream) send(format string, values ...any) {
	fmt.Fprintf(s.w, format+"\n\n", values...)
	_ = http.NewResponseController(s.w).Flush() // the client may have left
}

func (s *stream) hold(reply Reply) {
	if reply.Hold != nil {
		select {
		case <-reply.Hold:
		case <-s.r.Context().Done():
		}
	}
}

// pieces cuts text into short JSON strings, without regard to words or numbers.
func pieces(text string) (quoted []string) {
	const length = 7
	for piece := range slices.Chunk([]rune(text), length) {
		quoted = append(quoted, quote(string(piece)))
	}
	return quoted
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}

func decodeStrictly(body []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

var validName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

func isObject(text []byte) bool {
	var object map[string]json.RawMessage
	return json.Unmarshal(text, &object) == nil && object != nil
}

// offer adds a tool, if its name is new and valid and its schema is of an object.
func (h *Heard) offer(name string, schema json.RawMessage) error {
	var head struct{ Type string }
	if json.Unmarshal(schema, &head) != nil || head.Type != "object" || !validName.MatchString(name) || slices.Contains(h.Tools, name) {
		return fmt.Errorf("the tool %q is not valid", name)
	}
	h.Tools = append(h.Tools, name)
	return nil
}

// ledger checks that every call gets one result, before anything else is said.
type ledger struct{ open, all []string }

func (l *ledger) call(id, name string, arguments []byte) error {
	if !validName.MatchString(id) || !validName.MatchString(name) || !isObject(arguments) || slices.Contains(l.all, id) {
		return fmt.Errorf("the call %q of %q is not valid", id, name)
	}
	l.open, l.all = append(l.open, id), append(l.all, id)
	return nil
}

func (l *ledger) result(id string) error {
	at := slices.Index(l.open, id)
	if at < 0 {
		return fmt.Errorf("the result %q answers no call", id)
	}
	l.open = slices.Delete(l.open, at, at+1)
	return nil
}

func (l *ledger) settled() error {
	if len(l.open) > 0 {
		return fmt.Errorf("the calls %v have no result straight after them", l.open)
	}
	return nil
}
