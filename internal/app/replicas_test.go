package app_test

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/format/osm"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

func TestWhatOneReplicaLearnsAnotherKnows(t *testing.T) {
	t.Parallel()
	first := apptest.On(t, storetest.Postgres(t)).With("PACER_SECRET_KEY", "shared").With("PACER_RATE_LIMIT", "3")
	second := first.With("PACER_DATA", t.TempDir())

	first.OK("maps", "add", first.File("paris.osm.pbf", osm.Encode(northRoad(*paris))))
	second.Record(threeK("2026-06-10", *paris))
	second.Call("get_activity", withTerrain, "2026-06-10").Near("terrain.matched_m", 3000, 60)

	token, one, other := first.Token(), first.Serve(), second.Serve()
	for _, replica := range []*apptest.Server{one, other, one} {
		replica.Client(token).Post("/api/v1/search_notes", `{}`).Expect(http.StatusOK)
	}
	other.Client(token).Post("/api/v1/search_notes", `{}`).Expect(http.StatusTooManyRequests)

	for _, replica := range []*apptest.Pacer{first, second} {
		if left, err := os.ReadDir(replica.Env["PACER_DATA"]); err != nil || len(left) > 0 {
			t.Errorf("a replica's folder holds %v, %v", left, err)
		}
	}
}

func TestBehindATrustedProxyEachVisitorHasTheirOwnAllowance(t *testing.T) {
	t.Parallel()
	for trusted, want := range map[string]int{"127.0.0.1": http.StatusSeeOther, "": http.StatusTooManyRequests} {
		server := apptest.New(t).With("MCP_PASSWORD", apptest.Password).With("PACER_TRUSTED_PROXIES", trusted).Serve()
		signIn := func(from, name, password string) apptest.Response {
			visitor := server.Client("")
			visitor.Header.Set("X-Forwarded-For", from)
			visitor.Get("/sign-in")
			return visitor.Submit("/sign-in", "name", name, "password", password)
		}
		for range 30 {
			signIn("192.0.2.1", "mistyped", "not the password")
		}
		signIn("192.0.2.1", "", apptest.Password).Expect(http.StatusTooManyRequests)
		signIn("192.0.2.2", "", apptest.Password).Expect(want)
	}
}

func TestADeletedNoteLeavesTheJournalAfter30Days(t *testing.T) {
	apptest.Each(t, func(t *testing.T, p *apptest.Pacer) {
		journal := func() string { return strings.Join(storetest.Dump(t, p.Config(), 1), "\n") }
		id := p.Call("save_note", `{"text":"first %s"}`, privateText).Text("id")
		p.Call("save_note", `{"id":%q,"text":"second %s"}`, id, privateText)
		p.Call("save_note", `{"id":%q,"remove":true}`, id)
		// The same words give the same id, so this one was deleted and is back.
		p.Call("save_note", `{"id":%q,"remove":true}`, p.Call("save_note", `{"text":"written twice"}`).Text("id"))
		p.Call("save_note", `{"text":"written twice"}`)

		p.With("PACER_NOW", "2026-07-12T11:00:00Z").Call("save_note", `{"text":"day 29"}`)
		if !strings.Contains(journal(), "second "+privateText) {
			t.Error("the note could no longer be restored within 30 days")
		}
		p.With("PACER_NOW", "2026-07-12T13:00:00Z").OK("maps")
		if rows := journal(); strings.Contains(rows, privateText) || strings.Count(rows, "note:"+id) != 3 || strings.Count(rows, `"written twice"`) != 4 {
			t.Errorf("after 30 days:\n%s", rows)
		}
		if file, err := os.ReadFile(filepath.Join(p.Env["PACER_DATA"], store.FileName)); err == nil && bytes.Contains(file, []byte(privateText)) {
			t.Error("the text is still readable in the file")
		}
	})
}
