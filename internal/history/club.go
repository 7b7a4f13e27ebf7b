package history

import (
	"context"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
)

// Club opens a view of each athlete who shares with the caller, with the rights that they gave.
func (v *View) Club(ctx context.Context) ([]*View, error) {
	members, err := account.Club(ctx, v.loader.DB, v.Caller)
	views := make([]*View, len(members))
	for i := 0; err == nil && i < len(members); i++ {
		views[i], err = v.loader.Open(ctx, members[i].Caller)
	}
	return views, err
}

// PageLink returns the address of one of the athlete's own pages, or "" where
// no pages are served. Under pacer mcp the first call opens a port.
func (v *View) PageLink(ctx context.Context, path string) string {
	if v.loader.PageLink == nil || v.Caller.Coaching || v.Caller.NoLinks {
		return ""
	}
	return v.loader.PageLink(ctx, v.Caller, path)
}

// SourcesLink returns a sentence to append, which links to the page where
// sources are connected and files added; or "" where there is no such page.
func (v *View) SourcesLink(ctx context.Context) string {
	if v.Caller.ReadOnly {
		return ""
	}
	address := v.PageLink(ctx, "/sources")
	if address == "" {
		return ""
	}
	return " " + v.Words.Say(domain.Say("pages.sources", domain.Text("url", address)))
}
