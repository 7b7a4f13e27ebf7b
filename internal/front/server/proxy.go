package server

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Proxies are the addresses whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// ParseProxies reads addresses and networks, such as 127.0.0.1 and 10.0.0.0/8.
func ParseProxies(texts []string) (proxies Proxies, err error) {
	for _, text := range texts {
		network, err := netip.ParsePrefix(strings.TrimSpace(text))
		if address, ok := parseAddress(text); ok {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, domain.Errorf(domain.Invalid, "PACER_TRUSTED_PROXIES holds %.60q. List addresses or networks, such as 127.0.0.1,10.0.0.0/8.", text)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

// visitor returns the address from which the outermost trusted proxy was called.
// Each proxy adds to the end of the header; what stands before is the visitor's own claim.
func (p Proxies) visitor(r *http.Request) string {
	peer, ok := parseAddress(r.RemoteAddr)
	if !ok {
		return r.RemoteAddr
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		earlier, ok := parseAddress(hop)
		if !ok || !slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(peer) }) {
			break
		}
		peer = earlier
	}
	return netip.AddrPortFrom(peer, 0).String()
}

func parseAddress(text string) (netip.Addr, bool) {
	text = strings.TrimSpace(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap().WithZone(""), true
	}
	address, err := netip.ParseAddr(text)
	return address.Unmap().WithZone(""), err == nil
}
