package app

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/api"
	"github.com/pacer-coach/pacer/internal/front/cli"
	"github.com/pacer-coach/pacer/internal/front/mcp"
	"github.com/pacer-coach/pacer/internal/front/oauth"
	"github.com/pacer-coach/pacer/internal/front/server"
	"github.com/pacer-coach/pacer/internal/front/web"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/outbound"
)

const defaultAddress = "http://127.0.0.1:8420"

// parsePublicURL returns the address in the one spelling that OAuth compares byte for byte.
func parsePublicURL(text string) (string, error) {
	address, err := url.Parse(strings.TrimSuffix(strings.TrimSuffix(text, "/"), "/mcp"))
	switch {
	case text == "":
		return "", nil
	case err != nil || (address.Scheme != "http" && address.Scheme != "https") || address.Host == "" || address.Path != "" || address.RawQuery != "" || address.User != nil:
		return "", domain.Errorf(domain.Invalid, "PACER_PUBLIC_URL must be a scheme and a host with no path, such as https://pacer.example.org.")
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[address.Scheme]
	return address.Scheme + "://" + strings.TrimSuffix(strings.ToLower(address.Host), usualPort), nil
}

func listen(ctx context.Context, address string) (listener net.Listener, local string, err error) {
	if listener, err = new(net.ListenConfig).Listen(ctx, "tcp", address); err != nil {
		return nil, "", domain.Errorf(domain.Unavailable, "Pacer cannot listen on %s (%w). Choose another address with --listen, such as 127.0.0.1:8421.", address, err)
	}
	host, port, err := net.SplitHostPort(listener.Addr().String())
	if net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return listener, "http://" + net.JoinHostPort(host, port), err
}

func (a *app) serve(ctx context.Context, options cli.ServeOptions, ready func(address, setupLink string) error) error {
	accessLife, err := durationSetting("PACER_TOKEN_LIFETIME", options.TokenLifetime, time.Hour)
	if err != nil {
		return err
	}
	proxies, err := server.ParseProxies(options.TrustedProxies)
	if err != nil {
		return err
	}
	if locked, err := a.db.LockedSecrets(ctx); err == nil && locked > 0 {
		a.log.WarnContext(ctx, "saved credentials do not open with this key; every replica needs the same PACER_SECRET_KEY", "connections", locked)
	}
	listener, local, err := listen(ctx, options.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	address := cmp.Or(a.publicURL, local)
	setupLink, err := a.keys.Open(ctx, a.firstPassword)
	if err != nil {
		return err
	}
	if setupLink != "" {
		setupLink = web.WelcomeLink(address, setupLink)
	}
	a.history.PageLink = func(_ context.Context, _ op.Caller, path string) string { return address + path }
	metrics := server.NewMetrics()
	front := server.Server{
		Routes: a.routes(address, options, max(accessLife, time.Second), metrics), PublicURL: address, Origins: options.Origins, Proxies: proxies, Log: a.log, Observe: metrics.Observe,
		Lost: a.site(address, options.ReadOnly).Lost(),
	}
	defer a.startWorker(ctx, options.ReadOnly)()
	if err := ready(address, setupLink); err != nil {
		return err
	}
	return front.Serve(ctx, listener)
}

func (a *app) site(address string, readOnly bool) *web.Site {
	return &web.Site{
		Keys: a.keys, History: a.history, Catalogue: a.catalogue, Sources: a.sources, Coach: a.coach, Settle: a.settle, WakeWorker: a.bell.Ring,
		Log: a.log, PublicURL: address, ReadOnly: readOnly, TilesURL: a.tilesURL, Regions: a.regions, DemoSecret: a.demoSecret,
	}
}

func (a *app) routes(address string, options cli.ServeOptions, accessLife time.Duration, metrics http.Handler) []wire.Route {
	site := a.site(address, options.ReadOnly)
	authority := &oauth.Server{Keys: a.keys, Site: site, Log: a.log, PublicURL: address, AccessLife: accessLife, Fetch: outbound.Stranger{}.Get}
	tools := &api.API{
		Catalogue: a.catalogue, Keys: a.keys, Settle: a.settle, Log: a.log, PublicURL: address, Version: version(), ReadOnly: options.ReadOnly, PerMinute: options.RateLimit,
	}
	remoteMCP := tools.Guard(func(w http.ResponseWriter, r *http.Request, caller op.Caller) {
		if called := mcp.CalledTool(r); caller.ReadOnly && a.catalogue.Writes(called) {
			tools.Challenge(w, http.StatusForbidden, "insufficient_scope")
		} else if answerer, err := mcp.NewServer(r.Context(), a.catalogue, caller, version(), called); err != nil {
			wire.Error(w, a.log, err)
		} else {
			mcp.ServeHTTP(w, r, answerer)
		}
	})
	ownerMetrics := tools.Guard(func(w http.ResponseWriter, r *http.Request, caller op.Caller) {
		if owner, err := account.Pick(r.Context(), a.db, ""); err != nil || owner.ID != caller.Athlete {
			wire.Error(w, a.log, cmp.Or(err, error(domain.Errorf(domain.Forbidden, "The metrics need a token of the installation's owner."))))
		} else {
			metrics.ServeHTTP(w, r)
		}
	})
	preflight := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	return slices.Concat(site.Routes(), authority.Routes(), tools.Routes(), []wire.Route{
		{Pattern: "/mcp", Access: wire.Token, Handler: remoteMCP},
		{Pattern: "/mcp/{$}", Access: wire.Token, Handler: remoteMCP},
		{Pattern: "OPTIONS /mcp", Access: wire.Token, Handler: preflight},
		{Pattern: "OPTIONS /api/v1/{tool}", Access: wire.Token, Handler: preflight},
		{Pattern: "GET /metrics", Access: wire.Token, Handler: ownerMetrics},
		{Pattern: "GET /healthz", Access: wire.Open, Handler: http.HandlerFunc(a.health)},
	})
}

// Routes returns the route table of pacer serve, for tests that are generated from it. They cannot be served.
func Routes() []wire.Route { return (&app{}).routes("", cli.ServeOptions{}, 0, nil) }

func (a *app) health(w http.ResponseWriter, r *http.Request) {
	if a.db.Ping(r.Context()) != nil {
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

func (a *app) passwordLink(ctx context.Context, id domain.AthleteID) (string, error) {
	secret, err := a.keys.PasswordLink(ctx, id)
	return web.WelcomeLink(cmp.Or(a.publicURL, defaultAddress), secret), err
}
