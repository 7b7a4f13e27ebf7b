package web

import (
	"errors"
	"mime"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/calendar"
	"github.com/pacer-coach/pacer/internal/store"
)

// Visit is one request for a page.
type Visit struct {
	W http.ResponseWriter
	R *http.Request
	// Athlete is zero without a session.
	Athlete domain.Athlete

	site    *Site
	session domain.Credential
	cookie  string
	parts   *multipart.Reader
	sent    bool
	status  int
	told    told
	// drawing is the form that the template has reached.
	drawing formName
	// progress is set once a long action has begun to report to a script.
	progress *progress
}

// told is what an action has to say on the page that follows.
type told struct {
	Problem string
	// Field names the form field that the problem is about, if any.
	Field   string
	Notices []string
	// Remarks are about single items, such as files that could not be read.
	Remarks []string
	// Urgent are red flags, which stand above everything.
	Urgent []string
	// Secret is shown once, to be copied.
	Secret string
	// NeedsCode asks for the code of a Garmin sign-in.
	NeedsCode bool
	// Refusal is what the checker holds against a workout, which the athlete may override.
	Refusal *calendar.Refusal
}

// IsMember reports whether the visitor is known to be a person: by a password, or by a link that no model saw.
func (v *Visit) IsMember() bool { return v.Athlete.ID != 0 && !v.session.Guest }

// Redirect sends the browser on with a GET.
func (v *Visit) Redirect(address string) error {
	v.sent = true
	http.Redirect(v.W, v.R, address, http.StatusSeeOther)
	return nil
}

// AllowFormToLeave drops form-action from the page's policy. Chromium applies it
// to every redirect that follows a form, which would end OAuth in silence.
func (v *Visit) AllowFormToLeave() { v.W.Header().Set("Content-Security-Policy", policy) }

func (v *Visit) attach(name, contentType string) {
	v.sent = true
	v.W.Header().Set("Content-Type", contentType)
	v.W.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// tell puts a message at the top of the page that follows; the pairs are those of [Visit.say].
func (v *Visit) tell(code string, pairs ...any) {
	v.told.Notices = append(v.told.Notices, v.say(code, pairs...))
}

func (v *Visit) fail(err error) {
	failure, status := wire.Failure(v.site.Log, err)
	if v.status = status; failure.Code == domain.NeedsLogin {
		v.status = http.StatusUnauthorized
	}
	v.told.Field, v.told.Problem = blame(v.Words().Error(failure))
	v.told.Problem = v.withoutJargon(v.told.Problem)
	v.told.Refusal, _ = errors.AsType[*calendar.Refusal](err)
}

func (v *Visit) setCookie(value string, life time.Duration) {
	v.cookie = value
	http.SetCookie(v.W, &http.Cookie{
		Name: v.site.cookieName(), Value: value, Path: "/", MaxAge: int(life.Seconds()),
		HttpOnly: true, Secure: v.site.secure(), SameSite: http.SameSiteLaxMode,
	})
}

func (v *Visit) readOnly() bool { return v.site.ReadOnly || v.session.ReadOnly }

func (v *Visit) mayWrite() error {
	if v.readOnly() {
		return domain.Errorf(domain.Forbidden, "Pacer was started read-only, so this cannot be changed here.")
	}
	return nil
}

const clientName = "web"

func (v *Visit) caller() op.Caller {
	return op.Caller{Athlete: v.Athlete.ID, Person: v.IsMember(), Client: clientName, ReadOnly: v.readOnly(), OnPage: true}
}

func (v *Visit) view() (*history.View, error) { return v.site.History.Open(v.R.Context(), v.caller()) }

func (v *Visit) scope() *store.Scope { return v.site.Keys.DB.For(v.Athlete.ID) }

func (v *Visit) author(operation string) store.Author {
	return store.Author{At: v.site.Keys.Now(), Person: true, Client: clientName, Operation: operation}
}

// needOwner returns the refusal unless the visitor owns the installation.
func (v *Visit) needOwner(refusal error) error {
	if owner, err := v.isOwner(); err != nil || owner {
		return err
	}
	return refusal
}

// mayBringData keeps real data from the simulated athlete.
func (v *Visit) mayBringData() error {
	if v.Athlete.Simulated {
		return wire.ErrSimulated
	}
	return v.mayWrite()
}

func (v *Visit) isOwner() (bool, error) {
	owner, err := account.Pick(v.R.Context(), v.site.Keys.DB, "")
	return owner.ID == v.Athlete.ID, err
}

// choose runs the action that a form's button names.
func (v *Visit) choose(actions map[string]Action) error {
	if action, known := actions[v.R.FormValue("do")]; known {
		return action(v)
	}
	return domain.Errorf(domain.Invalid, "Pacer does not know that button. Reload the page.")
}
