package web

import (
	"net/http"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/store"
)

const sessionLife = 30 * 24 * time.Hour

// AskToSignIn shows the sign-in form, which leads back to this page.
func (v *Visit) AskToSignIn() error {
	if v.site.Links != nil {
		return domain.Errorf(domain.NeedsLogin, "This page opens through a link. Ask your assistant for a new one.")
	}
	next := "/"
	if v.R.Method == http.MethodGet {
		next = v.R.URL.RequestURI()
	}
	// A connector's window may not show a page that comes with an error.
	if v.R.Method != http.MethodGet || (v.R.URL.Path != "/" && v.R.URL.Path != "/oauth/authorize") {
		v.status = http.StatusUnauthorized
	}
	return v.Show("sign_in", v.say("ui.sign_in.title"), next)
}

func showSignIn(v *Visit) error {
	return v.Show("sign_in", v.say("ui.sign_in.title"), ownPath(v.R.FormValue("next")))
}

func signIn(v *Visit) error {
	athlete, err := v.site.Keys.SignIn(v.R.Context(), v.R.PostFormValue("name"), v.R.PostFormValue("password"), wire.Peer(v.R))
	if err != nil {
		return err
	}
	if err := v.open(domain.Credential{Athlete: athlete.ID}, sessionLife); err != nil {
		return err
	}
	return v.Redirect(ownPath(v.R.PostFormValue("next")))
}

// ownPath keeps a redirect on this site.
func ownPath(next string) string {
	if !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || strings.ContainsFunc(next, func(r rune) bool { return r <= ' ' || r == '\\' }) {
		return "/"
	}
	return next
}

// open starts a session under a new cookie.
func (v *Visit) open(session domain.Credential, life time.Duration) error {
	session.Kind = domain.SessionCookie
	secret, err := v.site.Keys.Issue(v.R.Context(), session, life)
	if err == nil {
		v.setCookie(secret, life)
	}
	return err
}

func signOut(v *Visit) error {
	if err := v.site.Keys.Revoke(v.R.Context(), v.Athlete.ID, v.session.Family); err != nil {
		return err
	}
	return v.Redirect("/")
}

func showWelcome(v *Visit) error {
	link, err := v.site.Keys.Check(v.R.Context(), v.R.PathValue("secret"), domain.PasswordLink)
	if err != nil {
		return err
	}
	athlete, err := v.site.Keys.DB.For(link.Athlete).Athlete(v.R.Context())
	if err != nil {
		return err
	}
	return v.Show("welcome", v.say("ui.welcome.title"), athlete)
}

func welcome(v *Visit) error {
	id, err := v.site.Keys.UseLink(v.R.Context(), v.R.PathValue("secret"), v.R.PostFormValue("name"), v.R.PostFormValue("password"))
	if err != nil {
		return err
	}
	if err := v.open(domain.Credential{Athlete: id}, sessionLife); err != nil {
		return err
	}
	if v.Athlete, err = v.site.Keys.DB.For(id).Athlete(v.R.Context()); err != nil {
		return err
	}
	// The password is set, so a choice that is refused must not hold the athlete at a spent link.
	for _, choice := range []string{"language", "units", "time_zone"} {
		if value := v.R.PostFormValue(choice); value != "" {
			_, _ = call[any](v, "update_athlete", with(choice, value))
		}
	}
	return v.Redirect("/")
}

// enterDemo signs in as the simulated athlete, and as nobody else.
func enterDemo(v *Visit) error {
	athlete, err := account.Pick(v.R.Context(), v.site.Keys.DB, "")
	if err != nil {
		return err
	}
	if !athlete.Simulated || !account.Equal(v.R.PathValue("secret"), v.site.DemoSecret) {
		return store.ErrNoCredential
	}
	if err := v.open(domain.Credential{Athlete: athlete.ID}, sessionLife); err != nil {
		return err
	}
	return v.Redirect("/")
}
