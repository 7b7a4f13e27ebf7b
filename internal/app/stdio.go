package app

import (
	"context"
	"io"
	"log/slog"
	"sync"

	"github.com/pacer-coach/pacer/internal/front/mcp"
	"github.com/pacer-coach/pacer/internal/front/server"
	"github.com/pacer-coach/pacer/internal/front/web"
	"github.com/pacer-coach/pacer/internal/op"
)

func (a *app) serveMCP(ctx context.Context, caller op.Caller, pages bool, in io.Reader, out io.Writer) error {
	answerer, err := mcp.NewServer(ctx, a.catalogue, caller, version(), "")
	if err != nil {
		return err
	}
	if pages {
		defer a.offerPages(ctx, caller.ReadOnly)()
	}
	defer a.startWorker(ctx, caller.ReadOnly)()
	return mcp.ServeStdio(ctx, answerer, in, out)
}

// offerPages lets answers link to pages on loopback. The port opens with the first link.
func (a *app) offerPages(ctx context.Context, readOnly bool) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var serving sync.WaitGroup
	links := &web.Links{Browse: a.browse}
	start := sync.OnceValue(func() string {
		listener, address, err := listen(ctx, "127.0.0.1:0")
		if err != nil {
			a.log.WarnContext(ctx, "pages cannot be served", "error", err)
			return ""
		}
		site := a.site(address, readOnly)
		site.Links = links
		front := server.Server{Routes: site.Routes(), Lost: site.Lost(), PublicURL: address, Log: slog.New(slog.DiscardHandler)}
		serving.Go(func() {
			if err := front.Serve(ctx, listener); err != nil {
				a.log.WarnContext(ctx, "the pages stopped", "error", err)
			}
		})
		return address
	})
	a.history.PageLink = func(_ context.Context, caller op.Caller, path string) string {
		if address := start(); address != "" {
			return address + links.New(caller, path, a.now())
		}
		return ""
	}
	return func() {
		cancel()
		serving.Wait()
	}
}
