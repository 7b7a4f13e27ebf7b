package pull

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/provider/withings"
	"github.com/pacer-coach/pacer/internal/store"
)

func (s *Sources) withings(credentials domain.Credentials, renewer domain.Renewer) *withings.Client {
	return &withings.Client{HTTP: s.Withings, Now: s.Now, Credentials: credentials, Renewer: renewer}
}

// WithingsApp is the athlete's own app at Withings.
type WithingsApp struct {
	ClientID string `json:"client_id"`
	Secret   string `json:"secret"`
	Callback string `json:"callback"`
}

// ConnectWithings exchanges the code of a consent for tokens, and saves them.
func (s *Sources) ConnectWithings(ctx context.Context, athlete domain.AthleteID, app WithingsApp, code string) error {
	scope := s.DB.For(athlete)
	if err := cmp.Or(prepare(ctx, scope), s.checkCoolDown(ctx, scope, domain.SourceWithings)); err != nil {
		return err
	}
	credentials, err := s.withings(domain.Credentials{ClientID: app.ClientID, Key: app.Secret}, nil).Exchange(ctx, code, app.Callback)
	if err != nil {
		return err
	}
	return save(ctx, scope, domain.SourceWithings, credentials, credentials.AthleteID, false)
}

// withingsConsent waits in the database, so that any process can finish it.
type withingsConsent struct {
	App   WithingsApp `json:"app"`
	State string      `json:"state"`
	Until time.Time   `json:"until"`
}

// BeginWithings returns the page on which the athlete allows access. [Sources.FinishWithings] follows.
func (s *Sources) BeginWithings(ctx context.Context, athlete domain.AthleteID, app WithingsApp) (page string, err error) {
	app = WithingsApp{strings.TrimSpace(app.ClientID), strings.TrimSpace(app.Secret), strings.TrimSpace(app.Callback)}
	if callback, err := url.Parse(app.Callback); err != nil || callback.Host == "" || app.ClientID == "" || app.Secret == "" {
		return "", domain.Errorf(domain.Invalid, "Give the client id, the secret and the callback address of your app at Withings.")
	}
	scope, consent := s.DB.For(athlete), withingsConsent{App: app, State: rand.Text(), Until: s.Now().Add(codeLife)}
	if err := prepare(ctx, scope); err != nil {
		return "", err
	}
	return withings.ConsentPage(app.ClientID, app.Callback, consent.State), putConsent(ctx, scope, consent)
}

func putConsent(ctx context.Context, scope *store.Scope, consent withingsConsent) error {
	return scope.Write(ctx, func(tx *store.Tx) error { return tx.PutSignIn(ctx, domain.SourceWithings, consent) })
}

// waitingConsent is zero when none waits.
func (s *Sources) waitingConsent(ctx context.Context, athlete domain.AthleteID) (consent withingsConsent, err error) {
	err = s.DB.For(athlete).SignIn(ctx, domain.SourceWithings, &consent)
	if errors.Is(err, store.ErrWrongKey) || (err == nil && s.Now().After(consent.Until)) {
		return withingsConsent{}, nil
	}
	return consent, err
}

// AwaitsWithings reports whether a consent has been begun and can still be finished.
func (s *Sources) AwaitsWithings(ctx context.Context, athlete domain.AthleteID) (bool, error) {
	consent, err := s.waitingConsent(ctx, athlete)
	return consent.State != "", err
}

// FinishWithings connects with the query of the address that Withings sent the browser to.
func (s *Sources) FinishWithings(ctx context.Context, athlete domain.AthleteID, answer url.Values) error {
	consent, err := s.waitingConsent(ctx, athlete)
	switch {
	case err != nil:
		return err
	case consent.State == "" || subtle.ConstantTimeCompare([]byte(consent.State), []byte(answer.Get("state"))) != 1:
		return domain.Errorf(domain.Invalid, "That address belongs to another attempt, or is too old. Connect Withings again.")
	case answer.Get("code") == "":
		return domain.Errorf(domain.Invalid, "Access was not allowed at Withings, so nothing was connected.")
	}
	if err := s.ConnectWithings(ctx, athlete, consent.App, answer.Get("code")); err != nil {
		return err
	}
	return putConsent(ctx, s.DB.For(athlete), withingsConsent{})
}

// Withings reports no deletions. To find them, the first sync of a day reads the
// last month again, and that of a month reads everything.
const recheckDays = 30
