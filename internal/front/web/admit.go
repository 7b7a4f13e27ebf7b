package web

import (
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
)

// standing is who may see a page.
type standing int

const (
	anyone standing = iota
	guest           // also one who came by a link from pacer mcp
	member          // signed in with a password
)

// Anyone serves an action without a session.
func (s *Site) Anyone(action Action) http.Handler { return s.serve(anyone, action, nil) }

// Guest serves any session.
func (s *Site) Guest(action, page Action) http.Handler { return s.serve(guest, action, page) }

// Member serves a session that was opened with a password.
func (s *Site) Member(action, page Action) http.Handler { return s.serve(member, action, page) }

func (s *Site) serve(needs standing, action, page Action) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v := &Visit{W: w, R: r, site: s, status: http.StatusOK}
		w.Header().Set("Content-Security-Policy", policy+"; form-action 'self'")
		err := v.admit(needs)
		if err == nil && !v.sent && action != nil {
			if err = action(v); err != nil && page != nil {
				v.fail(err)
				err = nil
			}
		}
		if err == nil && v.progress != nil {
			err = v.endProgress()
		}
		if err == nil && !v.sent && page != nil {
			err = page(v)
		}
		if err != nil && !v.sent {
			v.fail(err)
			err = v.Show("problem", v.say("ui.problem.title"), nil)
		}
		if err != nil {
			s.Log.ErrorContext(r.Context(), "page failed", "route", r.Pattern, "error", err)
		}
	})
}

// admit finds the session, and checks that a form came from one of these pages.
func (v *Visit) admit(needs standing) (err error) {
	if cookie, missing := v.R.Cookie(v.site.cookieName()); missing == nil {
		v.cookie = cookie.Value
		if v.session, err = v.site.Keys.Check(v.R.Context(), cookie.Value, domain.SessionCookie); err == nil {
			v.Athlete, err = v.site.Keys.DB.For(v.session.Athlete).Athlete(v.R.Context())
		}
		if err != nil && !errors.Is(err, store.ErrNoCredential) {
			return err
		}
	}
	if (needs >= guest && v.Athlete.ID == 0) || (needs == member && !v.IsMember()) {
		return v.AskToSignIn()
	}
	if v.R.Method == http.MethodGet {
		_ = v.R.ParseForm() // what is unreadable in a query is left out
	}
	if v.R.Method == http.MethodPost && (v.cookie == "" || !account.Equal(v.sentFormToken(), formToken(v.cookie))) {
		return domain.Errorf(domain.Forbidden, "This form is too old, or did not come from Pacer. Go back, reload the page and try again.")
	}
	return nil
}

// sentFormToken reads no further into an upload than its first part.
func (v *Visit) sentFormToken() string {
	const mostFormBytes, mostTokenBytes = op.MaxRequestBytes, 100
	if v.Athlete.ID == 0 || !strings.HasPrefix(v.R.Header.Get("Content-Type"), "multipart/") {
		v.R.Body = http.MaxBytesReader(v.W, v.R.Body, mostFormBytes)
		return v.R.PostFormValue("csrf")
	}
	wire.AllowUpload(v.W, v.R)
	var err error
	if v.parts, err = v.R.MultipartReader(); err != nil {
		return ""
	}
	first, err := v.parts.NextPart()
	if err != nil {
		return ""
	}
	token, _ := io.ReadAll(io.LimitReader(first, mostTokenBytes)) // a part that is cut does not match
	return string(token)
}

// formToken is tied to the browser's cookie, which another site cannot read.
func formToken(cookie string) string { return account.HashSecret("form:" + cookie) }

func (s *Site) secure() bool { return strings.HasPrefix(s.PublicURL, "https://") }

// cookieName keeps the kinds of server apart, as ports of one host share their cookies.
func (s *Site) cookieName() string {
	switch {
	case s.Links != nil:
		return "pacer_guest"
	case s.DemoSecret != "":
		return "pacer_demo"
	case s.secure():
		return "__Host-pacer"
	default:
		return "pacer"
	}
}
