// Package server puts the HTTP fronts behind one listener, with what every
// request passes: Host and Origin checks, headers, logs and metrics.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
)

// Server is an HTTP server for a route table.
type Server struct {
	Routes    []wire.Route
	PublicURL string
	// Origins are the web apps, besides Pacer itself, that may send a token from a browser.
	Origins []string
	Proxies Proxies
	Log     *slog.Logger
	// Lost, if set, answers a browser that asks for a page that is not there.
	Lost http.Handler
	// Observe, if set, is told of each request.
	Observe func(route string, status int, took time.Duration)
}

const (
	headerTime   = 10 * time.Second
	requestTime  = 2 * time.Minute
	idleTime     = 2 * time.Minute
	shutdownTime = 20 * time.Second
	headerBytes  = 32 << 10
)

// Serve answers until the context ends, then lets the requests under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s.handler(), ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn), MaxHeaderBytes: headerBytes,
		ReadHeaderTimeout: headerTime, ReadTimeout: requestTime, WriteTimeout: requestTime, IdleTimeout: idleTime,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	if err := server.Shutdown(patience); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

func (s *Server) handler() http.Handler {
	routes := http.NewServeMux()
	for _, route := range s.Routes {
		routes.Handle(route.Pattern, s.checked(route))
	}
	routes.Handle("/", s.checked(wire.Route{Access: wire.Open, Handler: http.HandlerFunc(s.notFound)}))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.RemoteAddr = s.Proxies.visitor(r)
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "DENY")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
		if strings.HasPrefix(s.PublicURL, "https://") {
			header.Set("Strict-Transport-Security", "max-age=31536000")
		}
		recorded, began := &recorder{ResponseWriter: w, status: http.StatusOK}, time.Now()
		routes.ServeHTTP(recorded, r)
		// The pattern and never the address, which may hold a secret.
		if r.Pattern != "GET /healthz" {
			s.Log.InfoContext(r.Context(), "request", "route", r.Pattern, "status", recorded.status, "ms", time.Since(began).Milliseconds())
		}
		if s.Observe != nil {
			s.Observe(r.Pattern, recorded.status, time.Since(began))
		}
	})
}

// checked refuses a foreign Host, which is how DNS rebinding shows, and a foreign Origin.
func (s *Server) checked(route wire.Route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		own := origin == "" || origin == s.PublicURL || strings.TrimPrefix(strings.TrimPrefix(origin, "http://"), "https://") == r.Host
		listed := slices.Contains(s.Origins, origin)
		switch {
		case route.Pattern != "GET /healthz" && !s.knowsHost(r.Host):
			s.refuse(w, r, "Pacer does not answer to the name %.100q. Set PACER_PUBLIC_URL to the address that you use.", r.Host)
		case route.Access == wire.Token && !own && !listed, route.Access == wire.Session && !own:
			s.refuse(w, r, "Pacer does not answer to pages at %.100q.", origin)
		case route.Access == wire.Token && listed:
			allowOrigin(w, origin)
			fallthrough
		default:
			route.Handler.ServeHTTP(w, r)
		}
	})
}

func allowOrigin(w http.ResponseWriter, origin string) {
	w.Header().Set("Access-Control-Allow-Origin", origin)
	w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type, MCP-Protocol-Version, Mcp-Method, Mcp-Name")
	w.Header().Set("Access-Control-Expose-Headers", "WWW-Authenticate")
	w.Header().Add("Vary", "Origin")
}

// knowsHost accepts the public name, localhost, and any bare IP address, which no attacker can rebind.
func (s *Server) knowsHost(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	public, err := url.Parse(s.PublicURL)
	_, notIP := netip.ParseAddr(host)
	return notIP == nil || strings.EqualFold(host, "localhost") || (err == nil && strings.EqualFold(host, public.Hostname()))
}

func (s *Server) refuse(w http.ResponseWriter, r *http.Request, format, value string) {
	failure := domain.Errorf(domain.Forbidden, format, value)
	s.Log.WarnContext(r.Context(), "request refused", "reason", failure.Message)
	wire.Error(w, s.Log, failure)
}

// notFound answers in JSON, since a page breaks a client's discovery. It is
// also what a connector hears that was given the address without /mcp.
func (s *Server) notFound(w http.ResponseWriter, r *http.Request) {
	browsing := r.Method == http.MethodGet && strings.HasPrefix(r.Header.Get("Accept"), "text/html,") && !strings.Contains(r.URL.Path, "/.well-known/")
	if browsing && s.Lost != nil {
		s.Lost.ServeHTTP(w, r)
		return
	}
	wire.Error(w, s.Log, domain.Errorf(domain.NotFound, "There is nothing at this address, or not for this method. To connect an MCP client, paste exactly: %s/mcp", s.PublicURL))
}

type recorder struct {
	http.ResponseWriter
	status int
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

// Unwrap lets an [http.ResponseController] reach the connection.
func (r *recorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }
