// Package timezone finds the time zone of a place, without a network.
//
// The borders are those of timezone-boundary-builder (© OpenStreetMap
// contributors, ODbL), as simplified and packed by github.com/ringsaturn/tzf.
// That module's finders unpack them all, which takes about a second and 165 MB.
// Here they stay packed, and only the outlines around a place are followed.
package timezone

import (
	"strings"
	"sync"

	tzfrellite "github.com/ringsaturn/tzf-rel-lite"

	"github.com/pacer-coach/pacer/internal/domain"
)

// nearDegrees, about 5 km, is how far a place may lie from the zone that it
// takes: simplified outlines leave slivers, and cut off capes and islets.
const nearDegrees = 0.05

var world = sync.OnceValue(func() []area { return readAreas(tzfrellite.LiteCompressData) })

// Lookup returns the IANA name of the zone at a position. On the open sea that
// is a nautical zone such as "Etc/GMT+2". It is safe for concurrent use.
func Lookup(position domain.Position) (iana string, ok bool) {
	if !position.OnEarth() {
		return "", false
	}
	at := point{x: int32(position.Lon * unitsPerDegree), y: int32(position.Lat * unitsPerDegree)}
	if zone, found := zoneAround(at, false); found {
		return zone, true
	}
	if zone, found := nearestLand(at); found {
		return zone, true
	}
	return zoneAround(at, true)
}

func zoneAround(at point, atSea bool) (string, bool) {
	areas := world()
	for i := range areas {
		if a := &areas[i]; a.atSea() == atSea && a.contains(at) {
			return a.zone, true
		}
	}
	return "", false
}

func nearestLand(at point) (zone string, found bool) {
	const near = nearDegrees * unitsPerDegree
	nearest := float64(near)
	areas := world()
	for i := range areas {
		if a := &areas[i]; !a.atSea() && a.outline.bounds().holds(at, near) {
			if distance := a.outline.distanceTo(at); distance < nearest {
				zone, nearest = a.zone, distance
			}
		}
	}
	return zone, zone != ""
}

// area is one connected piece of a zone.
type area struct {
	zone    string
	outline *ring
	holes   []*ring
}

func (a *area) atSea() bool { return strings.HasPrefix(a.zone, "Etc/") }

func (a *area) contains(at point) bool {
	if !a.outline.contains(at) {
		return false
	}
	for _, hole := range a.holes {
		if hole.contains(at) {
			return false
		}
	}
	return true
}
