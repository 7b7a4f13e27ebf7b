// Package outbound is the one HTTP client for outside services. It spaces
// calls, bounds their time and size, repeats those that are safe to repeat,
// and words failures without an address, header or body that could hold a
// secret.
package outbound

import (
	"bytes"
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"sync"
	"time"
)

const (
	defaultTimeout  = 15 * time.Second
	defaultMaxBytes = 32 << 20
	// A reply that keeps trickling in may take this many time-outs in all.
	slowReplyFactor = 8
	maxAttempts     = 3
	leastBackOff    = 20 * time.Millisecond
	userAgent       = "Pacer (+https://github.com/pacer-coach/pacer)"
)

// Config describes one outside service.
type Config struct {
	// Service is its name in messages, such as "Garmin".
	Service string
	// Address, from [ParseAddress], replaces the scheme and host of every
	// call, redirects included. Nil leaves them alone.
	Address *url.URL
	// Gap is the least time between two calls, and the first back-off.
	Gap time.Duration
	// SharedTurn, if set, books a moment among all processes and returns how far off it is.
	SharedTurn func(ctx context.Context, service string, gap time.Duration) (time.Duration, error)
	// Timeout is how long the service may stay silent. Default: 15 s.
	Timeout time.Duration
	// Roots replaces the system's certificate authorities.
	Roots *x509.CertPool
}

// Client calls one service. Share it between all who call that service, so
// that the gap holds.
type Client struct {
	config         Config
	plain, browser http.RoundTripper

	mu       sync.Mutex
	nextCall time.Time
}

// New returns a client. It opens no connection.
func New(config Config) *Client {
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
	plain := plainTransport(config.Roots)
	return &Client{
		config:  config,
		plain:   readdressed{config.Address, plain},
		browser: readdressed{config.Address, browserTransport{config.Roots, plain}},
	}
}

// Gap returns the least time between two calls. Zero means a local server.
func (c *Client) Gap() time.Duration { return c.config.Gap }

// Request is one call.
type Request struct {
	Method string // default GET
	URL    string // the real service's address
	Header http.Header
	Body   []byte
	// MaxBytes caps the reply. Default: 32 MiB.
	MaxBytes int64
	// Once forbids repeating a GET. Other methods are never repeated.
	Once bool
	// Jar keeps cookies between calls, when set.
	Jar http.CookieJar
	// BrowserTLS opens the connection with a browser's TLS hello.
	BrowserTLS bool
}

// Do makes the call and returns the whole reply, whatever its status: see
// [Client.Check]. A GET that meets a broken connection or a gateway error is
// repeated twice, with back-off. The error is the context's, or holds a
// [*Failure].
func (c *Client) Do(ctx context.Context, request Request) (Reply, error) {
	request.Method = cmp.Or(request.Method, http.MethodGet)
	backOff := max(c.config.Gap, leastBackOff)
	for attempt := 1; ; attempt++ {
		if err := Sleep(ctx, max(c.takeTurn(), c.sharedTurn(ctx))); err != nil {
			return Reply{}, err
		}
		reply, err := c.attempt(ctx, request)
		if attempt == maxAttempts || request.Once || request.Method != http.MethodGet || !transient(reply, err) {
			return reply, err
		}
		if err := Sleep(ctx, backOff+rand.N(backOff)); err != nil {
			return Reply{}, err
		}
		backOff *= 2
	}
}

// takeTurn books the next free moment and returns how far off it is.
func (c *Client) takeTurn() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	wait := max(time.Until(c.nextCall), 0)
	c.nextCall = time.Now().Add(wait + c.config.Gap)
	return wait
}

// sharedTurn leaves the spacing to this process alone when the others cannot be asked.
func (c *Client) sharedTurn(ctx context.Context) (wait time.Duration) {
	if c.config.SharedTurn != nil && c.config.Gap > 0 {
		wait, _ = c.config.SharedTurn(ctx, c.config.Service, c.config.Gap)
	}
	return wait
}

// restartGap counts the gap from the end of a call too, so that a slow
// connection cannot bring two arrivals closer than the gap.
func (c *Client) restartGap() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if next := time.Now().Add(c.config.Gap); next.After(c.nextCall) {
		c.nextCall = next
	}
}

// transient reports whether trying again at once may help. Silence is not
// tried again: it has cost a whole time-out already.
func transient(reply Reply, err error) bool {
	if err != nil {
		return KindOf(err) == Unreachable || KindOf(err) == CutShort
	}
	switch reply.Status {
	case http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return reply.Header.Get("Retry-After") == "" && !reply.Challenged()
	default:
		return false
	}
}

func (c *Client) attempt(ctx context.Context, request Request) (Reply, error) {
	defer c.restartGap()
	call, cancel := context.WithTimeout(ctx, slowReplyFactor*c.config.Timeout)
	defer cancel()
	return c.watched(ctx, call, func(call context.Context, onProgress func()) (Reply, Kind, error) {
		return c.exchange(call, request, onProgress)
	})
}

// watched runs an exchange, which must report its progress or be given up as silent.
// The limit is ctx, or one made from it whose end also counts as silence.
func (c *Client) watched(ctx, limit context.Context, exchange func(call context.Context, onProgress func()) (Reply, Kind, error)) (Reply, error) {
	call, cancel := context.WithCancel(limit)
	defer cancel()
	silence := time.AfterFunc(c.config.Timeout, cancel)
	defer silence.Stop()

	reply, kind, err := exchange(call, func() { silence.Reset(c.config.Timeout) })
	switch {
	case kind == "":
		return reply, err
	case ctx.Err() != nil:
		return Reply{}, ctx.Err()
	case call.Err() != nil:
		kind = Silent
	}
	// A url.Error repeats the address, whose query may hold a secret.
	if located, ok := errors.AsType[*url.Error](err); ok {
		err = located.Err
	}
	return Reply{}, c.Fail(Failure{Kind: kind, Cause: err})
}

func (c *Client) exchange(ctx context.Context, request Request, onProgress func()) (Reply, Kind, error) {
	call, err := http.NewRequestWithContext(ctx, request.Method, request.URL, bytes.NewReader(request.Body))
	if err != nil {
		return Reply{}, Unreachable, err
	}
	call.Header.Set("User-Agent", userAgent)
	for name, values := range request.Header {
		call.Header[http.CanonicalHeaderKey(name)] = values
	}
	client := http.Client{Transport: c.plain, Jar: request.Jar}
	if request.BrowserTLS {
		client.Transport = c.browser
	}
	response, err := client.Do(call)
	if err != nil {
		return Reply{}, Unreachable, err
	}
	defer response.Body.Close()

	limit := cmp.Or(request.MaxBytes, defaultMaxBytes)
	if response.ContentLength > limit {
		return Reply{}, TooLarge, nil
	}
	body, err := io.ReadAll(io.LimitReader(watchedReader{response.Body, onProgress}, limit+1))
	if err != nil {
		return Reply{}, CutShort, err
	}
	if int64(len(body)) > limit {
		return Reply{}, TooLarge, nil
	}
	return Reply{Status: response.StatusCode, Header: response.Header, Body: body}, "", nil
}

type watchedReader struct {
	io.Reader
	onProgress func()
}

func (r watchedReader) Read(p []byte) (int, error) {
	r.onProgress()
	return r.Reader.Read(p)
}

// Sleep waits, unless the context ends first.
func Sleep(ctx context.Context, wait time.Duration) error {
	if wait > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
	}
	return ctx.Err()
}
