package web

import (
	"cmp"
	"io/fs"
	"net/url"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// bundled reports whether make built the script that adds hover, zoom and the map.
func bundled() bool {
	_, err := fs.Stat(assets, "static/bundle/figures.js")
	return err == nil
}

// Bundled has the frame load that script.
func (frame) Bundled() bool { return bundled() }

// osmTiles is the one address that OpenStreetMap's tile policy allows.
const osmTiles = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"

// tiles returns the address of map tiles, if the athlete switched them on.
func (v *Visit) tiles() string {
	if v.Athlete.Tiles != domain.On {
		return ""
	}
	return cmp.Or(v.site.TilesURL, osmTiles)
}

// allowTiles adds their host to the page's policy.
func (v *Visit) allowTiles() {
	const name = "Content-Security-Policy"
	if address, err := url.Parse(v.tiles()); err == nil && address.Host != "" {
		v.W.Header().Set(name, strings.Replace(v.W.Header().Get(name), "img-src ", "img-src "+address.Scheme+"://"+address.Host+" ", 1))
	}
}
