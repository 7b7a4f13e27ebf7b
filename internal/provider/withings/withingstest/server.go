// Package withingstest is a stand-in for Withings. Like it, it answers 200 to
// everything, takes a code once, and replaces the refresh token at each use.
package withingstest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"testing"

	"github.com/pacer-coach/pacer/internal/testkit/fakehttp"
)

// What the server accepts.
const (
	ClientID = "app"
	Secret   = "app-hush"
	Code     = "consent"
	Redirect = "http://localhost:8585"
)

// Server holds one account.
type Server struct {
	*fakehttp.Server
	// Groups are measure groups in Withings's JSON. Each counts as changed at its place in the list, from 1.
	// A deleted one is nil.
	Groups []json.RawMessage
	// Callback is the address that the app has registered.
	Callback string
	// Issued counts the pairs of tokens; only the latest is good.
	Issued int
	// Sent counts the groups that were sent as changes.
	Sent int
}

// Start serves until the test ends.
func Start(t testing.TB) *Server {
	s := &Server{Callback: Redirect}
	s.Server = fakehttp.Start(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.Method + " " + r.URL.Path + " " + r.PostFormValue("action") {
		case "POST /v2/oauth2 requesttoken":
			fmt.Fprint(w, s.token(r))
		case "POST /measure getmeas":
			fmt.Fprint(w, s.measures(r))
		default:
			fmt.Fprint(w, `{"status":2554,"error":"Not implemented"}`)
		}
	})
	return s
}

func (s *Server) token(r *http.Request) string {
	field := r.PostFormValue
	switch {
	case field("client_id") != ClientID || field("client_secret") != Secret:
		return `{"status":503,"body":{},"error":"Invalid Params: invalid client id/secret"}`
	case field("grant_type") == "refresh_token" && field("refresh_token") != fmt.Sprint("refresh-", s.Issued):
		return `{"status":503,"body":{},"error":"Invalid Params: invalid refresh_token"}`
	case field("grant_type") != "refresh_token" && (field("grant_type") != "authorization_code" || field("code") != Code || field("redirect_uri") != s.Callback || s.Issued > 0):
		return `{"status":503,"body":{},"error":"Invalid Params: invalid code"}`
	}
	s.Issued++
	return fmt.Sprintf(`{"status":0,"body":{"userid":"363","access_token":"access-%d","refresh_token":"refresh-%[1]d","expires_in":10800}}`, s.Issued)
}

func (s *Server) measures(r *http.Request) string {
	const pageSize = 5
	if r.Header.Get("Authorization") != fmt.Sprint("Bearer access-", s.Issued) {
		return `{"status":401,"body":{},"error":"XRequestID: Not provided invalid_token"}`
	}
	rest, err := s.matching(r.PostFormValue)
	if err != nil || r.PostFormValue("category") != "1" {
		return `{"status":503,"body":{},"error":"Invalid Params"}`
	}
	offset, _ := strconv.Atoi(r.PostFormValue("offset")) // absent on the first page
	rest, paging := rest[min(offset, len(rest)):], ""
	if len(rest) > pageSize {
		rest, paging = rest[:pageSize], fmt.Sprintf(`,"more":1,"offset":%d`, offset+pageSize)
	}
	if r.PostForm.Has("lastupdate") {
		s.Sent += len(rest)
	}
	groups, err := json.Marshal(rest)
	if err != nil {
		return `{"status":2555}`
	}
	return fmt.Sprintf(`{"status":0,"body":{"updatetime":%d,"timezone":"Europe/Amsterdam","measuregrps":%s%s}}`, len(s.Groups), groups, paging)
}

// matching takes either lastupdate, or startdate and enddate.
func (s *Server) matching(field func(string) string) ([]json.RawMessage, error) {
	since, err := strconv.Atoi(field("lastupdate"))
	from, to := 0, math.MaxInt
	if field("lastupdate") == "" {
		var toErr error
		from, err = strconv.Atoi(field("startdate"))
		to, toErr = strconv.Atoi(field("enddate"))
		err = cmp.Or(err, toErr)
	}
	found := []json.RawMessage{}
	for _, group := range s.Groups[min(since, len(s.Groups)):] {
		var measured struct {
			At int `json:"date"`
		}
		if json.Unmarshal(group, &measured) == nil && measured.At >= from && measured.At <= to {
			found = append(found, group)
		}
	}
	return found, err
}
