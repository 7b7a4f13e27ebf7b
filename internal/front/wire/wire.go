// Package wire holds what the HTTP fronts share: routes, and how errors and JSON are sent.
package wire

import (
	"errors"
	"log/slog"
	"net/http"
	"net/netip"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/op"
)

// Access says what a route asks of a request. Tests are generated from it.
type Access string

// The kinds of access.
const (
	Open    Access = "open"    // shows nothing of any athlete
	Secret  Access = "secret"  // a secret in the address or the form
	Token   Access = "token"   // a bearer token, never a cookie
	Session Access = "session" // a signed-in browser, never a token
)

// Route is one entry of the route table.
type Route struct {
	Pattern string // as for [http.ServeMux]
	Access  Access
	Handler http.Handler
}

var statuses = map[domain.Code]int{
	domain.Invalid: http.StatusBadRequest, domain.NotFound: http.StatusNotFound, domain.Conflict: http.StatusConflict,
	domain.Forbidden: http.StatusForbidden, domain.OverLimit: http.StatusRequestEntityTooLarge, domain.RateLimited: http.StatusTooManyRequests,
	// It is a provider that wants a sign-in; 401 would make a client drop its own token.
	domain.NeedsLogin: http.StatusFailedDependency, domain.Unavailable: http.StatusServiceUnavailable, domain.Internal: http.StatusInternalServerError,
}

// Failure returns an error as the caller may see it, with its status. What was
// not expected is logged and not shown.
func Failure(log *slog.Logger, err error) (*domain.Error, int) {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		err = domain.Errorf(domain.OverLimit, "The request is too large.")
	}
	failure, known := errors.AsType[*domain.Error](err)
	if !known {
		log.Error("request failed", "error", err)
		failure = domain.Errorf(domain.Internal, "This failed because of a fault in Pacer. The log has the details.")
	}
	return failure, statuses[failure.Code]
}

// JSON sends a value.
func JSON(w http.ResponseWriter, status int, value any) {
	body, err := op.Marshal(value)
	if err != nil {
		status, body = http.StatusInternalServerError, []byte(`{"error":{"code":"internal","message":"The reply could not be written."}}`)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body) // the client has gone
}

// ErrorBody is the JSON of a failure, as in the terminal.
type ErrorBody struct {
	Error *domain.Error `json:"error"`
}

// Error sends a failure as JSON.
func Error(w http.ResponseWriter, log *slog.Logger, err error) {
	failure, status := Failure(log, err)
	if status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "60")
	}
	JSON(w, status, ErrorBody{failure})
}

// Peer returns where a request came from, for counting attempts. On IPv6 that is the
// network, since one home has a whole /64.
func Peer(r *http.Request) string {
	peer, err := netip.ParseAddrPort(r.RemoteAddr)
	switch {
	case err != nil:
		return r.RemoteAddr
	case peer.Addr().Is4():
		return peer.Addr().String()
	}
	return netip.PrefixFrom(peer.Addr(), 64).Masked().String()
}
