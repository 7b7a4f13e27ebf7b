package domain

import "math"

// Position is a point on the Earth, in degrees.
type Position struct {
	Lat float64 `json:"lat"`
	Lon float64 `json:"lon"`
}

// OnEarth reports whether both angles are in range, which NaN is not.
func (p Position) OnEarth() bool { return math.Abs(p.Lat) <= 90 && math.Abs(p.Lon) <= 180 }

// IsFix reports whether a receiver knew where it was. They write 0,0 when they do not.
func (p Position) IsFix() bool { return p.OnEarth() && p != Position{} }

// EarthRadiusM is the mean radius (IUGG).
const EarthRadiusM = 6371008.8

// MetresTo returns the great-circle distance by the haversine formula.
func (p Position) MetresTo(other Position) float64 {
	const radians = math.Pi / 180
	sinLat := math.Sin((other.Lat - p.Lat) * radians / 2)
	sinLon := math.Sin((other.Lon - p.Lon) * radians / 2)
	h := sinLat*sinLat + math.Cos(p.Lat*radians)*math.Cos(other.Lat*radians)*sinLon*sinLon
	return 2 * EarthRadiusM * math.Asin(math.Sqrt(min(h, 1)))
}
