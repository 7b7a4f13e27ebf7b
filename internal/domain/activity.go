package domain

// Source is where a record came from.
type Source string

// The sources.
const (
	SourceFile      Source = "file"
	SourceManual    Source = "manual"
	SourceGarminAPI Source = "garmin-api"
	SourceGarmin    Source = "garmin"
	SourceIntervals Source = "intervals"
	SourceWithings  Source = "withings"
	SourceInflux    Source = "influx"
	SourceMirror    Source = "influx-mirror" // written to, never read
	SourceNotion    Source = "notion"
)

// Activity is the merge of all origins that record the same outing, with the
// athlete's corrections applied. Its Start is in the local offset.
type Activity struct {
	// ID is the id of its leading origin. The id of any other origin resolves
	// to it too, so an id stays good after a merge.
	ID string `json:"id"`
	Summary
	Date Date `json:"date"` // the local day
	// TrustHR is the athlete's ruling on the heart rate; nil leaves it to Pacer.
	TrustHR *bool `json:"trust_hr,omitempty"`
	// Parts are the recordings that hold its samples: none for a bare summary,
	// several when the athlete joined the pieces of an interrupted outing.
	Parts   []Part   `json:"parts,omitempty"`
	Sources []Source `json:"sources"`
}

// Part places a recording within an activity.
type Part struct {
	RecordingRef
	OffsetS float64 `json:"offset_s,omitempty"` // from the activity's start
}

// RecordingRef names a recording by its place in an original file.
type RecordingRef struct {
	FileHash string `json:"file_hash"`
	Index    int    `json:"index"`
}
