package server

import (
	"net/http"
	"testing"

	"github.com/pacer-coach/pacer/internal/front/wire"
)

func TestTheVisitorIsTheLastAddressThatNoTrustedProxyHas(t *testing.T) {
	proxies, err := ParseProxies([]string{"127.0.0.1", " 10.0.0.0/8"})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		peer      string
		forwarded []string
		want      string
	}{
		{"127.0.0.1:5", nil, "127.0.0.1"},
		{"127.0.0.1:5", []string{"192.0.2.7"}, "192.0.2.7"},
		{"[::ffff:127.0.0.1]:5", []string{"192.0.2.7:4711"}, "192.0.2.7"},
		{"127.0.0.1:5", []string{"198.51.100.1, 192.0.2.7", "10.1.1.1"}, "192.0.2.7"},
		{"192.0.2.9:5", []string{"198.51.100.1"}, "192.0.2.9"},
		{"127.0.0.1:5", []string{"192.0.2.7, unknown"}, "127.0.0.1"},
		{"127.0.0.1:5", []string{"2001:db8:1:2:3:4:5:6"}, "2001:db8:1:2::/64"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": c.forwarded}}
		if r.RemoteAddr = proxies.visitor(r); wire.Peer(r) != c.want {
			t.Errorf("from %s for %q: %s, want %s", c.peer, c.forwarded, wire.Peer(r), c.want)
		}
	}
	if _, err := ParseProxies([]string{"proxy.example.org"}); err == nil {
		t.Error("a name was taken for an address")
	}
}
