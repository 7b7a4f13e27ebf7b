package domain

// Route is the line of a course as its file gives it.
type Route struct {
	Name   string
	Points []RoutePoint
}

// RoutePoint is a place on a route.
type RoutePoint struct {
	Position
	AltitudeM Opt
}

// Add appends a point, unless it is not on the Earth.
func (r *Route) Add(lat, lon, altitudeM Opt) {
	if at := (Position{lat.Or(0), lon.Or(0)}); lat.Known() && lon.Known() && at != (Position{}) && Between(-90, 90).Holds(at.Lat) && Between(-180, 180).Holds(at.Lon) {
		r.Points = append(r.Points, RoutePoint{at, altitudeM})
	}
}

// RaceCourse is an imported route, kept to plan a race on. It is never an activity.
type RaceCourse struct {
	ID        string   `json:"id"`
	Name      string   `json:"name"`
	FileHash  string   `json:"file_hash"`
	Start     Position `json:"start"`
	TimeZone  string   `json:"time_zone,omitempty"` // of the start
	DistanceM float64  `json:"distance_m"`
	AscentM   Opt      `json:"ascent_m,omitzero"`
	DescentM  Opt      `json:"descent_m,omitzero"`
	// ProfileM is the altitude at even steps from start to finish; empty when the file has none.
	ProfileM []float64 `json:"profile_m,omitempty"`
}
