// Package api serves the catalogue as JSON over HTTP, and guards every route
// that takes a bearer token.
package api

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/table"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/ingest"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
)

// API is the JSON front.
type API struct {
	Catalogue *op.Catalogue
	Keys      *account.Keys
	Settle    func(context.Context, domain.AthleteID) error
	Log       *slog.Logger
	PublicURL string
	Version   string
	ReadOnly  bool
	// PerMinute limits each athlete's requests; 0 is no limit.
	PerMinute int
}

// Routes lists the API's routes.
func (a *API) Routes() []wire.Route {
	return []wire.Route{
		{Pattern: "GET /api/v1/openapi.json", Access: wire.Open, Handler: http.HandlerFunc(a.describe)},
		{Pattern: "POST /api/v1/import", Access: wire.Token, Handler: a.Guard(a.upload)},
		{Pattern: "POST /api/v1/{tool}", Access: wire.Token, Handler: a.Guard(a.call)},
	}
}

// Guard lets a request through with the rights of its bearer token. A bad
// token gets 401 with the challenge that starts OAuth, and nothing else.
func (a *API) Guard(next func(http.ResponseWriter, *http.Request, op.Caller)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			a.Challenge(w, http.StatusUnauthorized, "")
			return
		}
		credential, err := a.Keys.Bearer(r.Context(), strings.TrimSpace(token), a.PublicURL+"/mcp")
		if err == nil && a.PerMinute > 0 {
			err = a.Keys.Throttle(r.Context(), "calls:"+credential.Athlete.String(), account.Limit{Attempts: a.PerMinute, Window: time.Minute})
		}
		switch {
		case errors.Is(err, store.ErrNoCredential):
			a.Challenge(w, http.StatusUnauthorized, "invalid_token")
		case err != nil:
			wire.Error(w, a.Log, err)
		default:
			next(w, r, op.Caller{Athlete: credential.Athlete, Client: credential.Name, ReadOnly: credential.ReadOnly || a.ReadOnly})
		}
	})
}

// Challenge refuses a request as RFC 6750 and RFC 9728 ask. It names both
// scopes, since clients ask for those that it names.
func (a *API) Challenge(w http.ResponseWriter, status int, reason string) {
	challenge := fmt.Sprintf(`Bearer resource_metadata="%s/.well-known/oauth-protected-resource/mcp", scope="read write"`, a.PublicURL)
	if reason != "" {
		challenge += fmt.Sprintf(`, error=%q`, reason)
	}
	w.Header().Set("WWW-Authenticate", challenge)
	failure := domain.Errorf(domain.NeedsLogin, "This needs a valid token: Authorization: Bearer TOKEN.")
	if status == http.StatusForbidden {
		failure = domain.Errorf(domain.Forbidden, "This changes data, and this connection is read-only.")
	}
	wire.JSON(w, status, wire.ErrorBody{Error: failure})
}

func (a *API) call(w http.ResponseWriter, r *http.Request, caller op.Caller) {
	if caller.ReadOnly && a.Catalogue.Writes(r.PathValue("tool")) {
		a.Challenge(w, http.StatusForbidden, "insufficient_scope")
		return
	}
	arguments, err := io.ReadAll(io.LimitReader(r.Body, op.MaxRequestBytes+1))
	if err != nil {
		wire.Error(w, a.Log, domain.Errorf(domain.Invalid, "The request was cut short."))
		return
	}
	reply, err := a.Catalogue.Call(r.Context(), caller, r.PathValue("tool"), arguments)
	if err != nil {
		wire.Error(w, a.Log, err)
		return
	}
	wire.JSON(w, http.StatusOK, reply.WithPicture())
}

func (a *API) upload(w http.ResponseWriter, r *http.Request, caller op.Caller) {
	if caller.ReadOnly {
		a.Challenge(w, http.StatusForbidden, "insufficient_scope")
		return
	}
	options := table.Options{Units: domain.Units(r.URL.Query().Get("units")), DateOrder: table.DateOrder(r.URL.Query().Get("date_order"))}
	wire.AllowUpload(w, r)
	parts, _ := r.MultipartReader() // nil for a bare body
	report, err := wire.Import(r, parts, a.Keys.DB.For(caller.Athlete), ingest.Options{Table: options, Now: a.Keys.Now()})
	if err == nil {
		err = a.Settle(r.Context(), caller.Athlete)
	}
	if err != nil {
		wire.Error(w, a.Log, err)
		return
	}
	wire.JSON(w, http.StatusOK, report)
}
