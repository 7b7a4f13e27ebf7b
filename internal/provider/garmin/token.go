package garmin

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
)

const (
	// Garmin's own clients renew this long before a token ends.
	signInRenewalLead = 15 * time.Minute
	keyRenewalLead    = time.Hour
	// A key's token lasts 24 hours, or less when the key ends sooner.
	shortKeyToken = 23 * time.Hour
	// The grant is this literal for China too.
	ticketGrant = "https://connectapi.garmin.com/di-oauth2-service/oauth/grant/service_ticket"
)

// claims are read from a token without checking its signature: they only time its renewal.
type claims struct {
	IssuedS  float64 `json:"iat"`
	EndsS    float64 `json:"exp"`
	ClientID string  `json:"client_id"`
	Issuer   string  `json:"iss"`
}

func claimsOf(token string) (read claims) {
	if parts := strings.Split(token, "."); len(parts) > 1 {
		payload, _ := base64.RawURLEncoding.DecodeString(strings.TrimRight(parts[1], "="))
		_ = json.Unmarshal(payload, &read) // a token without claims is renewed when refused
	}
	const year2500 = 16_725_225_600 // a later end is no date, and could not be saved
	if read.EndsS > year2500 {
		read.EndsS = 0
	}
	return read
}

// life returns how long a token that was just issued lasts, or 0 if unknown.
// Its own two times are preferred, since this machine's clock may be wrong.
func (c claims) life(now time.Time) time.Duration {
	return max(time.Duration(c.EndsS-cmp.Or(c.IssuedS, float64(now.Unix())))*time.Second, 0)
}

func renewalTime(now time.Time, life, lead time.Duration) time.Time {
	if life == 0 {
		return time.Time{}
	}
	return now.Add(max(life-lead, life/2)).UTC()
}

// exchangeKey gets a token for a Personal API key.
func (s *Service) exchangeKey(ctx context.Context, credentials domain.Credentials) (domain.Credentials, error) {
	reply, err := s.HTTP.Do(ctx, outbound.Request{
		Method: http.MethodPost,
		URL:    host("personal.connectapi", credentials.China) + "/personalapitoken-service/personal-api/personal-api-key/token",
		Header: http.Header{"Authorization": {"ApiKey " + credentials.Key}, "Accept": {"*/*"}},
	})
	if err == nil {
		err = s.check(reply)
	}
	token := strings.TrimSpace(string(reply.Body))
	switch {
	case outbound.KindOf(err) == outbound.Rejected:
		return credentials, s.keyRefusal(credentials)
	case err != nil:
		return credentials, tokenTrouble(err)
	case token == "" || strings.ContainsAny(token, " \n<{"):
		return credentials, tokenTrouble(s.HTTP.Fail(outbound.Failure{Kind: outbound.Garbled}))
	}
	now := s.Now()
	life := claimsOf(token).life(now)
	credentials.AccessToken, credentials.RenewAt = token, renewalTime(now, life, keyRenewalLead)
	if life > 0 && life < shortKeyToken {
		credentials.KeyEnds = domain.DateOf(now.Add(life).UTC())
	}
	return credentials, nil
}

func (s *Service) keyRefusal(credentials domain.Credentials) error {
	if ends := credentials.KeyEnds; !ends.IsZero() && ends <= domain.DateOf(s.Now()) {
		return domain.Errorf(domain.NeedsLogin, "The Garmin Personal API key expired on %s. Make a new one at %s, then run: pacer connect garmin-api", ends, KeyPage)
	}
	return errKeyRefused
}

// tokenTrouble hides the kind of a failed token call, which callers would take
// for a fault of the one route that they asked for.
func tokenTrouble(err error) error {
	if kind := outbound.KindOf(err); kind == "" || kind == outbound.Throttled {
		return err
	}
	return domain.Errorf(domain.Unavailable, "%s", err.Error())
}

// refresh spends the refresh token, which Garmin replaces on each use.
func (s *Service) refresh(ctx context.Context, credentials domain.Credentials) (domain.Credentials, error) {
	if credentials.RefreshToken == "" {
		return credentials, errSignedOut
	}
	credentials.ClientID = cmp.Or(credentials.ClientID, s.tokenClientIDs()[0])
	renewed, err := s.requestTokens(ctx, credentials, "application/json",
		url.Values{"grant_type": {"refresh_token"}, "refresh_token": {credentials.RefreshToken}})
	if outbound.KindOf(err) == outbound.Rejected {
		return credentials, errSignedOut
	}
	return renewed, tokenTrouble(err)
}

// exchangeTicket turns the ticket that ends a sign-in into tokens.
func (s *Service) exchangeTicket(ctx context.Context, ticket, serviceURL string, china bool) (credentials domain.Credentials, err error) {
	for _, clientID := range s.tokenClientIDs() {
		credentials, err = s.requestTokens(ctx, domain.Credentials{ClientID: clientID, China: china},
			"application/json,text/html;q=0.9,*/*;q=0.8",
			url.Values{"grant_type": {ticketGrant}, "service_ticket": {ticket}, "service_url": {serviceURL}})
		if kind := outbound.KindOf(err); kind == "" || kind == outbound.Throttled || kind == outbound.Silent {
			break
		}
	}
	return credentials, err
}

// requestTokens never passes on a refusal's body, which repeats the token.
func (s *Service) requestTokens(ctx context.Context, credentials domain.Credentials, accept string, form url.Values) (domain.Credentials, error) {
	form.Set("client_id", credentials.ClientID)
	header := s.appHeader()
	header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(credentials.ClientID+":")))
	header.Set("Content-Type", "application/x-www-form-urlencoded")
	header.Set("Cache-Control", "no-cache")
	header.Set("Accept", accept)
	reply, err := s.send(ctx, outbound.Request{
		Method: http.MethodPost, URL: host("diauth", credentials.China) + "/di-oauth2-service/oauth/token",
		Header: header, Body: []byte(form.Encode()),
	})
	if err == nil {
		err = s.check(reply)
	}
	var tokens struct {
		Access  string `json:"access_token"`
		Refresh string `json:"refresh_token"`
	}
	if err == nil {
		err = s.HTTP.Decode(reply.Body, &tokens)
	}
	if err == nil && tokens.Access == "" {
		err = s.HTTP.Fail(outbound.Failure{Kind: outbound.Misshapen, Field: "access_token"})
	}
	if err != nil {
		return credentials, err
	}
	read, now := claimsOf(tokens.Access), s.Now()
	credentials.AccessToken, credentials.RefreshToken = tokens.Access, cmp.Or(tokens.Refresh, credentials.RefreshToken)
	credentials.ClientID = cmp.Or(read.ClientID, credentials.ClientID)
	credentials.RenewAt = renewalTime(now, read.life(now), signInRenewalLead)
	return credentials, nil
}
