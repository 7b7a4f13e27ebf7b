package oauth

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/web"
	"github.com/pacer-coach/pacer/internal/front/wire"
)

// request is an authorization request whose client and redirect address are good.
type request struct {
	url.Values
	client   domain.OAuthClient
	redirect *url.URL
}

// read fails when the client or its address is bad; the athlete then gets a page and never a redirect.
func (s *Server) read(r *http.Request) (asked request, err error) {
	asked.Values = r.URL.Query()
	if asked.client, err = s.findClient(r.Context(), asked.Get("client_id"), wire.Peer(r)); err != nil {
		return asked, domain.Errorf(domain.Invalid, "%w", err)
	}
	if !asked.Has("redirect_uri") && len(asked.client.RedirectURIs) == 1 {
		asked.Set("redirect_uri", asked.client.RedirectURIs[0])
	}
	if asked.redirect, err = url.Parse(asked.Get("redirect_uri")); err != nil || !mayRedirect(asked.client, asked.Get("redirect_uri")) {
		return asked, domain.Errorf(domain.Invalid, "This app asked to return to an address that it has not registered, so Pacer stopped here. Nothing was shared.")
	}
	return asked, nil
}

// fault returns what is wrong with the rest of the request, for the client to hear.
func (s *Server) fault(asked request) (refusal, bool) {
	switch {
	case asked.Get("response_type") != "code":
		return refusal{"unsupported_response_type", "response_type must be code."}, true
	case asked.Get("code_challenge_method") != "S256" || !regexp.MustCompile(`^[\w-]{43}$`).MatchString(asked.Get("code_challenge")):
		return refusal{"invalid_request", "PKCE with S256 is required."}, true
	case slices.ContainsFunc(asked.Values["resource"], func(resource string) bool { return !s.isOurs(resource) }):
		return refusal{"invalid_target", "The resource must be " + s.resource() + "."}, true
	}
	return refusal{}, false
}

// onlyReads reports whether a scope names read and not write. Scopes that Pacer does not know are ignored.
func onlyReads(scope string) bool {
	scopes := strings.Fields(scope)
	return slices.Contains(scopes, "read") && !slices.Contains(scopes, "write")
}

// Consent is what the consent page shows.
type Consent struct {
	Client, Host string
	// Vouched is the site that publishes the client's name; empty when the client named itself.
	Vouched       string
	Local, Writes bool
	Action        string
}

func (s *Server) ask(v *web.Visit) error {
	asked, err := s.read(v.R)
	if err != nil {
		return err
	}
	if fault, faulty := s.fault(asked); faulty {
		// Anyone can register a client, so a stranger's link must not bounce off this address (RFC 9700, 4.11.2).
		if !v.IsMember() {
			return domain.Errorf(domain.Invalid, "This app's request is faulty: %s Nothing was shared.", fault.Description)
		}
		return s.answer(v, asked, url.Values{"error": {fault.Code}, "error_description": {fault.Description}})
	}
	if err := s.Keys.DB.NoteOAuthStep(v.R.Context(), asked.client.ID, account.StepAsked, false, s.Keys.Now()); err != nil {
		return err
	}
	if !v.IsMember() {
		return v.AskToSignIn()
	}
	consent := Consent{
		Client: asked.client.Name, Host: asked.redirect.Hostname(), Local: isLoopback(asked.redirect),
		Writes: !onlyReads(asked.Get("scope")) && !s.Site.ReadOnly, Action: v.R.URL.RequestURI(),
	}
	if document, err := url.Parse(asked.client.ID); err == nil {
		consent.Vouched = document.Hostname()
	}
	v.AllowFormToLeave()
	return v.Show("consent", v.Words().Say(domain.Say("ui.consent.title", domain.Text("name", asked.client.Name))), consent)
}

func (s *Server) decide(v *web.Visit) error {
	asked, err := s.read(v.R)
	if err != nil {
		return err
	}
	fault, faulty := s.fault(asked)
	access := v.R.PostFormValue("access")
	if !faulty && access != "read" && access != "write" {
		fault, faulty = refusal{"access_denied", "The athlete said no."}, true
	}
	if faulty {
		return s.answer(v, asked, url.Values{"error": {fault.Code}, "error_description": {fault.Description}})
	}
	code, err := s.Keys.Allow(v.R.Context(), domain.Credential{
		Athlete: v.Athlete.ID, Name: asked.client.Name, ReadOnly: access == "read" || onlyReads(asked.Get("scope")) || s.Site.ReadOnly,
		ClientID: asked.client.ID, Resource: s.resource(), RedirectURI: asked.Get("redirect_uri"), Challenge: asked.Get("code_challenge"),
	})
	if err != nil {
		return err
	}
	return s.answer(v, asked, url.Values{"code": {code}})
}

// answer sends the browser back to the client.
func (s *Server) answer(v *web.Visit, asked request, result url.Values) error {
	query := asked.redirect.Query()
	for name := range result {
		query.Set(name, result.Get(name))
	}
	if query.Set("iss", s.PublicURL); asked.Has("state") {
		query.Set("state", asked.Get("state"))
	}
	asked.redirect.RawQuery = query.Encode()
	return v.Redirect(asked.redirect.String())
}
