package apptest

import (
	"context"
	"encoding/json"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/pacer-coach/pacer/internal/app"
	"github.com/pacer-coach/pacer/internal/front/cli"
	"github.com/pacer-coach/pacer/internal/testkit"
)

// Password is the one that tests sign in with.
const Password = "correct horse battery"

// Server is a running pacer serve.
type Server struct {
	*Pacer
	// URL is where it listens, whatever its public address.
	URL       string
	SetupLink string
	// Stop ends it gracefully.
	Stop func()
	log  *lockedBuffer
}

// Serve starts pacer serve until the test ends, on PACER_LISTEN or else a free port.
func (p *Pacer) Serve(flags ...string) *Server {
	p.T.Helper()
	return p.serve("serve", flags)
}

// ServeDemo is [Pacer.Serve] for pacer demo. Its link is the server's SetupLink.
func (p *Pacer) ServeDemo() *Server {
	p.T.Helper()
	return p.serve("demo", nil)
}

func (p *Pacer) serve(command string, flags []string) *Server {
	p.T.Helper()
	if p.Env["PACER_LISTEN"] == "" {
		p.Env["PACER_LISTEN"] = testkit.FreeAddress(p.T)
	}
	server := &Server{Pacer: p, URL: "http://" + p.Env["PACER_LISTEN"], log: &lockedBuffer{}}
	ctx, cancel := context.WithCancel(context.Background())
	printed, stdout := io.Pipe()
	var running sync.WaitGroup
	running.Go(func() {
		defer stdout.Close()
		app.Run(ctx, cli.Process{Args: append([]string{command, "--json"}, flags...), Getenv: func(name string) string { return p.Env[name] }, Stdout: stdout, Stderr: server.log})
	})
	server.Stop = func() {
		cancel()
		_, _ = io.Copy(io.Discard, printed)
		running.Wait()
	}
	p.T.Cleanup(server.Stop)
	var ready struct {
		URL       string
		SetupLink string `json:"setup_link"`
		Error     json.RawMessage
	}
	if err := json.NewDecoder(printed).Decode(&ready); err != nil || ready.URL == "" {
		p.T.Fatalf("pacer serve did not start: %v %s\n%s", err, ready.Error, server.Log())
	}
	if server.SetupLink = ready.SetupLink; command == "demo" {
		server.SetupLink = ready.URL
	}
	return server
}

// Log returns what the server has logged.
func (s *Server) Log() string { return s.log.String() }

// Token makes a personal token for the installation's athlete.
func (p *Pacer) Token(flags ...string) string {
	p.T.Helper()
	return Parse(p.T, p.OK(append([]string{"token", "create", "--json"}, flags...)...)).Text("token")
}

// Client sends requests with its own cookies, and follows no redirect.
type Client struct {
	t    testing.TB
	base string
	http *http.Client
	// Header is sent with every request.
	Header http.Header
	// CSRF is the token of the last page that had a form.
	CSRF string
}

// NewClient returns a client of the server at an address.
func NewClient(t testing.TB, base string) *Client {
	jar, _ := cookiejar.New(nil) // it fails only on options
	return &Client{t: t, base: base, Header: http.Header{}, http: &http.Client{
		Jar: jar, Transport: &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Client returns a client with a bearer token, or with none for "".
func (s *Server) Client(token string) *Client {
	client := NewClient(s.T, s.URL)
	if token != "" {
		client.Header.Set("Authorization", "Bearer "+token)
	}
	return client
}

// Browser sets an athlete's password through a reset link, and returns them signed in.
func (s *Server) Browser(athlete string) *Client {
	s.T.Helper()
	link := Parse(s.T, s.OK("athlete", "reset-password", "--json", "--athlete", athlete)).Text("link")
	_, secret, _ := strings.Cut(link, "/welcome/")
	client, path := s.Client(""), "/welcome/"+secret
	client.Get(path)
	client.Submit(path, "password", Password).Expect(http.StatusSeeOther)
	client.Get("/account").Expect(http.StatusOK)
	return client
}

// Response is a whole reply.
type Response struct {
	t      testing.TB
	What   string
	Status int
	Header http.Header
	Body   string
}

// Do sends a request; further arguments are pairs of a header and its value.
func (c *Client) Do(method, path, body string, headers ...string) Response {
	c.t.Helper()
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.base+strings.TrimPrefix(path, c.base), strings.NewReader(body))
	if err != nil {
		c.t.Fatal(err)
	}
	request.Header = c.Header.Clone()
	for i := 0; i+1 < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	reply, err := c.http.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer reply.Body.Close()
	content, err := io.ReadAll(reply.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	response := Response{t: c.t, What: method + " " + path, Status: reply.StatusCode, Header: reply.Header, Body: string(content)}
	if token := response.Find(`name="csrf" value="(\w+)"`); token != "" {
		c.CSRF = token
	}
	return response
}

// Get sends a GET.
func (c *Client) Get(path string) Response {
	c.t.Helper()
	return c.Do(http.MethodGet, path, "")
}

// Post sends JSON.
func (c *Client) Post(path, body string, headers ...string) Response {
	c.t.Helper()
	return c.Do(http.MethodPost, path, body, append([]string{"Content-Type", "application/json", "Accept", "application/json, text/event-stream"}, headers...)...)
}

// Submit sends a form of pairs of a field and its value, with the client's CSRF token.
func (c *Client) Submit(path string, pairs ...string) Response {
	c.t.Helper()
	form := url.Values{"csrf": {c.CSRF}}
	for i := 0; i+1 < len(pairs); i += 2 {
		form.Set(pairs[i], pairs[i+1])
	}
	return c.Do(http.MethodPost, path, form.Encode(), "Content-Type", "application/x-www-form-urlencoded")
}

// Expect checks the status, and that the body holds some texts.
func (r Response) Expect(status int, texts ...string) Response {
	r.t.Helper()
	if r.Status != status {
		r.t.Errorf("%s: status %d, want %d\n%.1500s", r.What, r.Status, status, r.gist())
	}
	for _, text := range texts {
		if !strings.Contains(r.Body, text) {
			r.t.Errorf("%s does not mention %q\n%.3000s", r.What, text, r.gist())
		}
	}
	return r
}

// gist is the body, without a page's frame.
func (r Response) gist() string { return r.Body[max(strings.Index(r.Body, "<main"), 0):] }

// JSON reads the body.
func (r Response) JSON() JSON {
	r.t.Helper()
	return Parse(r.t, r.Body)
}

// Find returns the first group of a pattern in the page, or "".
func (r Response) Find(pattern string) string {
	if found := regexp.MustCompile(pattern).FindStringSubmatch(r.Body); found != nil {
		return html.UnescapeString(found[1])
	}
	return ""
}
