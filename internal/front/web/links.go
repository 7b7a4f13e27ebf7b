package web

import (
	"maps"
	"sync"
	"time"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
)

// Links are the one-time links of one pacer mcp. They live in its memory, like the port that they lead to.
type Links struct {
	// Browse opens an address in this computer's browser.
	Browse func(address string) error

	mu   sync.Mutex
	open map[string]link
}

type link struct {
	caller op.Caller
	path   string
	until  time.Time
	// unseen is set on a link that went straight to the browser, past the model.
	unseen bool
}

const (
	linkLife       = 2 * time.Hour
	unseenLinkLife = 2 * time.Minute
)

// New returns the path of a link that opens a page once, with a caller's rights.
func (l *Links) New(caller op.Caller, path string, now time.Time) string {
	return l.add(link{caller: caller, path: path, until: now.Add(linkLife)}, now)
}

func (l *Links) add(made link, now time.Time) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.open == nil {
		l.open = map[string]link{}
	}
	maps.DeleteFunc(l.open, func(_ string, held link) bool { return now.After(held.until) })
	secret := account.NewSecret()
	l.open[account.HashSecret(secret)] = made
	return "/enter/" + secret
}

func (l *Links) find(secret string, now time.Time, spend bool) (link, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	held, known := l.open[account.HashSecret(secret)]
	if !known || now.After(held.until) {
		return held, store.ErrNoCredential
	}
	if spend {
		delete(l.open, account.HashSecret(secret))
	}
	return held, nil
}

// showEntrance spends nothing, since a chat window may fetch a link to preview it.
func showEntrance(v *Visit) error {
	held, err := v.site.Links.find(v.R.PathValue("secret"), v.site.Keys.Now(), false)
	if err != nil {
		return err
	}
	return v.Show("enter", v.say("ui.enter.title"), held.unseen)
}

func enter(v *Visit) error {
	held, err := v.site.Links.find(v.R.PathValue("secret"), v.site.Keys.Now(), true)
	if err != nil {
		return err
	}
	if err := v.open(domain.Credential{Athlete: held.caller.Athlete, ReadOnly: held.caller.ReadOnly, Guest: !held.unseen}, linkLife); err != nil {
		return err
	}
	return v.Redirect(held.path)
}

// openOwnWindow lets a guest make the choices that are a person's alone. The new
// link goes to the browser of this computer and into no reply, so no model reads it.
func openOwnWindow(v *Visit) error {
	now := v.site.Keys.Now()
	path := v.site.Links.add(link{caller: v.caller(), path: ownPath(v.R.PostFormValue("next")), until: now.Add(unseenLinkLife), unseen: true}, now)
	if err := v.site.Links.Browse(v.site.PublicURL + path); err != nil {
		return domain.Errorf(domain.Unavailable, "No browser window could be opened (%v). Make this choice in a terminal, or on the pages of pacer serve.", err)
	}
	v.tell("ui.enter.opened")
	return v.Show("problem", v.say("ui.enter.title"), nil)
}
