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
	mu   sync.Mutex
	open map[string]link
}

type link struct {
	caller op.Caller
	path   string
	until  time.Time
}

const linkLife = 2 * time.Hour

// New returns the path of a link that opens a page once, with a caller's rights.
func (l *Links) New(caller op.Caller, path string, now time.Time) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.open == nil {
		l.open = map[string]link{}
	}
	maps.DeleteFunc(l.open, func(_ string, held link) bool { return now.After(held.until) })
	secret := account.NewSecret()
	l.open[account.HashSecret(secret)] = link{caller: caller, path: path, until: now.Add(linkLife)}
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
	if _, err := v.site.Links.find(v.R.PathValue("secret"), v.site.Keys.Now(), false); err != nil {
		return err
	}
	return v.Show("enter", v.say("ui.enter.title"), nil)
}

func enter(v *Visit) error {
	held, err := v.site.Links.find(v.R.PathValue("secret"), v.site.Keys.Now(), true)
	if err != nil {
		return err
	}
	if err := v.open(domain.Credential{Athlete: held.caller.Athlete, ReadOnly: held.caller.ReadOnly, Guest: true}, linkLife); err != nil {
		return err
	}
	return v.Redirect(held.path)
}
