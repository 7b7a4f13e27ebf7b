// Package geofabrik finds and downloads OpenStreetMap extracts by a region's name.
package geofabrik

import (
	"cmp"
	"context"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/outbound"
)

const (
	site = "https://download.geofabrik.de/"
	// MostBytes is above the largest country; continents are past it.
	MostBytes = 12 << 30
)

// Client calls Geofabrik's download server. It never sends a position.
type Client struct{ HTTP *outbound.Client }

// Region is an extract on offer.
type Region struct {
	ID, Name string
	// Within names the region that holds it, if any.
	Within  string
	address string
}

// File is the name of its download.
func (r Region) File() string { return path.Base(r.address) }

// index is the GeoJSON of index-v1-nogeom.json.
type index struct {
	Features []struct {
		Properties struct {
			ID     string `json:"id"`
			Parent string `json:"parent"`
			Name   string `json:"name"`
			URLs   struct {
				PBF string `json:"pbf"`
			} `json:"urls"`
		} `json:"properties"`
	} `json:"features"`
}

func (c *Client) regions(ctx context.Context) (regions []Region, err error) {
	reply, err := c.HTTP.Do(ctx, outbound.Request{URL: site + "index-v1-nogeom.json"})
	if err != nil {
		return nil, err
	}
	var listed index
	if err := cmp.Or(c.HTTP.Check(reply), c.HTTP.Decode(reply.Body, &listed)); err != nil {
		return nil, err
	}
	names := map[string]string{}
	for _, feature := range listed.Features {
		names[feature.Properties.ID] = strings.ReplaceAll(feature.Properties.Name, "<br />", " ")
	}
	for _, feature := range listed.Features {
		if p := feature.Properties; strings.HasPrefix(p.URLs.PBF, site) {
			regions = append(regions, Region{ID: p.ID, Name: names[p.ID], Within: names[p.Parent], address: p.URLs.PBF})
		}
	}
	return regions, nil
}

// Find lists the regions whose name holds the words, then those within such a region.
// The words stay here: the whole list is fetched.
func (c *Client) Find(ctx context.Context, words string) ([]Region, error) {
	regions, err := c.regions(ctx)
	plain := func(text string) string { return locale.Fold(strings.ReplaceAll(strings.TrimSpace(text), "-", " ")) }
	var named, within []Region
	for _, region := range regions {
		if strings.Contains(plain(region.Name+" "+region.ID), plain(words)) {
			named = append(named, region)
		} else if strings.Contains(plain(region.Within), plain(words)) {
			within = append(within, region)
		}
	}
	return append(named, within...), err
}

// Download copies the extract of a region that [Client.Find] gave.
func (c *Client) Download(ctx context.Context, id string, to io.Writer, progress func(done, total int64)) (Region, error) {
	regions, err := c.regions(ctx)
	at := slices.IndexFunc(regions, func(r Region) bool { return r.ID == id })
	if at < 0 {
		return Region{}, cmp.Or(err, error(domain.Errorf(domain.NotFound, "Geofabrik no longer lists that region. Search again.")))
	}
	return regions[at], c.HTTP.Download(ctx, regions[at].address, MostBytes, to, progress)
}
