package garmin_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/provider/garmin"
)

func FuzzReadTokens(f *testing.F) {
	f.Add(`{"di_token":"e30.eyJleHAiOjE3ODAwMDAwMDAsImNsaWVudF9pZCI6ImEifQ.x","di_refresh_token":"r"}`)
	f.Add(`[{"domain":"garmin.cn"},{"access_token":"a.b.c"}]`)
	f.Add(`{"di_token":"e30.eyJleHAiOjFlMTh9.x"}`) // it ends in the year 31 billion
	f.Fuzz(func(t *testing.T, text string) {
		credentials, err := garmin.ReadTokens(text)
		if _, unsavable := credentials.RenewAt.MarshalJSON(); domain.CodeOf(err) == domain.Internal || unsavable != nil {
			t.Fatal(err, unsavable)
		}
	})
}

// FuzzSignInPages answers the JSON requests of a sign-in with one text, and all others with a page.
func FuzzSignInPages(f *testing.F) {
	f.Add(`{"responseStatus":{"type":"MFA_REQUIRED"},"customerMfaInfo":{"mfaLastMethodUsed":"email"}}`, "")
	f.Add(`{"responseStatus":{"type":"SUCCESSFUL"},"serviceTicketId":"ST-1"}`, `{"access_token":"a.b.c","refresh_token":"r","expires_in":3600}`)
	f.Add("", `<title>Enter MFA code</title><input name="_csrf" value="x"><script>var mfaMethod = "email"; var customerGuid = "g";</script>`)
	f.Add("", `<title>Success</title><input name="_csrf" value="x">embed?ticket=ST-1"`)
	var replies atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		texts := replies.Load().([2]string)
		if !strings.Contains(r.Header.Get("Content-Type"), "json") {
			texts[0] = texts[1]
		}
		_, _ = w.Write([]byte(texts[0]))
	}))
	f.Cleanup(server.Close)
	address, err := url.Parse(server.URL)
	if err != nil {
		f.Fatal(err)
	}
	service := garmin.Service{HTTP: outbound.New(outbound.Config{Service: "Garmin", Address: address}), Now: time.Now}
	f.Fuzz(func(t *testing.T, answer, page string) {
		const password = "a password that no page holds"
		replies.Store([2]string{answer, page})
		_, attempt, err := service.SignIn(t.Context(), "runner@example.com", password, false)
		if attempt != nil {
			_, err = service.SubmitCode(t.Context(), attempt, "123456")
		}
		if domain.CodeOf(err) == domain.Internal || (err != nil && strings.Contains(err.Error(), password) && !strings.Contains(answer+page, password)) {
			t.Fatal(err)
		}
	})
}
