package garmin_test

import (
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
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
