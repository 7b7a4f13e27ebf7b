// Package tcx reads Garmin's Training Center XML, which many apps export.
package tcx

import (
	"cmp"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/xmltrack"
)

// Detect reports whether a file that starts with head is TCX.
func Detect(head []byte) bool { return xmltrack.Root(head) == "trainingcenterdatabase" }

// Decode returns the activities in a TCX file. Their totals are the sums of
// their laps as recorded. A file that is cut short gives what can be read of
// it, flagged.
func Decode(data []byte) (domain.Contents, error) {
	if !Detect(data) {
		return domain.Contents{}, domain.Errorf(domain.Invalid, "This is not a TCX file. Export it again.")
	}
	var r reader
	whole, err := xmltrack.Walk(data, &r)
	if err != nil {
		return domain.Contents{}, err
	}
	r.finishActivity()
	contents, err := r.Contents("TCX", whole)
	if contents.NotActivity == "course" {
		contents.Route = r.route
	}
	return contents, err
}

type reader struct {
	xmltrack.File
	activity       *activity // nil outside one
	point          xmltrack.Point
	inLap, inPoint bool
	// route is the file's first course.
	route    domain.Route
	inCourse bool
}

type activity struct {
	summary domain.Summary
	id      xmltrack.Moment
	laps    []lap
	track   xmltrack.Track
}

func (r *reader) Open(e xmltrack.Element) error {
	switch e.Name {
	case "course":
		r.OtherKind, r.inCourse = e.Name, len(r.route.Points) == 0
	case "workout":
		r.OtherKind = cmp.Or(r.OtherKind, e.Name)
	case "activity":
		r.beginActivity(e.Attribute("Sport"))
	case "transition": // between the legs of a race: a lap outside any activity
		r.beginActivity(e.Name)
	}
	if r.activity == nil && (!r.inCourse || e.Name != "trackpoint") {
		return nil
	}
	switch e.Name {
	case "lap", "transition":
		r.activity.laps = append(r.activity.laps, lap{start: xmltrack.ParseMoment(e.Attribute("StartTime"))})
		r.inLap = true
		return r.Count()
	case "track":
		r.activity.beginTrack()
	case "trackpoint":
		r.point, r.inPoint = xmltrack.Point{}, true
		return r.Count()
	}
	return nil
}

func (r *reader) Close(e xmltrack.Element, text string) error {
	switch a := r.activity; {
	case a == nil && r.inCourse:
		r.closeInCourse(e, text)
	case a == nil:
	case e.Name == "trackpoint":
		a.addPoint(&r.point)
		r.inPoint = false
	case r.inPoint:
		r.point.Read(e, text)
	case e.Name == "activity", e.Name == "transition":
		r.finishActivity()
	case e.Name == "lap":
		r.inLap = false
	case r.inLap:
		a.laps[len(a.laps)-1].read(e, text)
	case e.Name == "id" && e.Parent == "activity":
		a.id = xmltrack.ParseMoment(text)
	case e.Name == "notes":
		a.summary.Description = text
	case e.Name == "name" && e.Parent == "creator":
		a.summary.Device = text
	case e.Name == "name" && e.Parent == "plan":
		a.summary.Name = text
	}
	return nil
}

func (r *reader) closeInCourse(e xmltrack.Element, text string) {
	switch {
	case e.Name == "trackpoint":
		r.route.Add(r.point.Values[domain.Latitude], r.point.Values[domain.Longitude], r.point.Values[domain.Altitude])
		r.inPoint = false
	case r.inPoint:
		r.point.Read(e, text)
	case e.Name == "name" && e.Parent == "course":
		r.route.Name = text
	case e.Name == "course":
		r.inCourse = false
	}
}

func (r *reader) beginActivity(sport string) {
	r.finishActivity()
	r.activity = &activity{}
	r.activity.summary.Sport, r.activity.summary.SubSport = xmltrack.SportOfType(sport)
}

// beginTrack notes a possible pause. Every lap opens a track; only a further
// one in the same lap means that the timer stopped.
func (a *activity) beginTrack() {
	if n := len(a.laps); n > 0 && a.laps[n-1].firstPoint.UnixS.Known() {
		a.track.BeginSegment()
	}
}

func (a *activity) addPoint(point *xmltrack.Point) {
	a.track.Add(point)
	if n := len(a.laps); n > 0 && !a.laps[n-1].firstPoint.UnixS.Known() {
		a.laps[n-1].firstPoint = point.Moment
	}
}

func (r *reader) finishActivity() {
	a := r.activity
	r.activity, r.inLap, r.inPoint = nil, false, false
	if a == nil {
		return
	}
	start := a.id
	if len(a.laps) > 0 {
		start = cmp.Or(a.laps[0].start, start)
	}
	addTotals(&a.summary, a.laps)
	if a.track.Len() == 0 && (!start.UnixS.Known() || !a.summary.TimerS.Known()) {
		return
	}
	if a.summary.Sport == "" { // the schema knows only Running, Biking and Other
		a.summary.Sport, a.summary.SubSport = xmltrack.SportInTitle(a.summary.Name)
	}
	recording := a.track.Recording(a.summary, start)
	recording.Detail.Laps = timedLaps(a.laps, recording.Summary)
	r.Recordings = append(r.Recordings, recording)
}
