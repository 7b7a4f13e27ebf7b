package domain

import "time"

// Entry is the athlete's wish: a workout on a day. How far each destination
// has followed it is a [Delivery].
type Entry struct {
	ID      string  `json:"id"`
	Date    Date    `json:"date,omitzero"` // zero: in the library
	Name    string  `json:"name"`
	Workout Workout `json:"workout"`
}

// Destination is the athlete's choice of where workouts go: a [Source], or none.
type Destination string

// NoDestination keeps workouts in Pacer, whatever is connected.
const NoDestination Destination = "none"

// Values lists every choice.
func (Destination) Values() []string {
	return names(Destination(SourceGarmin), Destination(SourceIntervals), NoDestination)
}

// DeliveryState says whether a workout has reached its destination.
type DeliveryState string

// The states.
const (
	DeliveryLocal   DeliveryState = "local" // it has no destination
	DeliveryQueued  DeliveryState = "queued"
	DeliverySent    DeliveryState = "sent" // and read back equal
	DeliveryDiffers DeliveryState = "differs"
	DeliveryFailed  DeliveryState = "failed"
)

// Delivery is what one destination holds of one entry. It outlives its entry
// until the destination has let go of it.
type Delivery struct {
	EntryID     string        `json:"entry_id"`
	Destination Source        `json:"destination"`
	State       DeliveryState `json:"state"`
	// Fingerprint names the [Parcel] that State is about.
	Fingerprint string    `json:"fingerprint,omitempty"`
	Placement   Placement `json:"placement,omitzero"`
	URL         string    `json:"url,omitempty"`
	// Findings say what differs or failed, or may keep a sent workout from the
	// watch. Notices say what was converted.
	Findings []Finding `json:"findings,omitempty"`
	Notices  []Finding `json:"notices,omitempty"`
	// Attempts counts the failures in a row. NextTry is zero when trying again cannot help.
	Attempts int       `json:"attempts,omitempty"`
	NextTry  time.Time `json:"next_try,omitzero"`
}

// Placement is where a destination keeps a workout.
type Placement struct {
	WorkoutID  string `json:"workout_id,omitempty"`
	ScheduleID string `json:"schedule_id,omitempty"`
	// Dates are the days on which it may stand. A day is added before the write
	// that uses it, so that a write whose answer was lost can be found again.
	Dates []Date `json:"dates,omitempty"`
}

// Parcel is an entry made ready for a watch: its targets are resolved.
type Parcel struct {
	Entry
	// Text is the workout as the athlete wrote it, in canonical form.
	Text string `json:"text"`
	// Brand is the maker of the athlete's watch in lower case, when it is known.
	Brand string `json:"-"`
	// Language is that of any words which a destination adds to a step's note.
	Language Language `json:"-"`
}

// Receipt is a destination's account of a parcel, read back after the write.
type Receipt struct {
	Placement Placement
	// Expected is the workout after the conversions that the destination
	// needs, each of which has a notice. Found is what it now holds.
	Expected, Found Workout
	FoundDate       Date
	Notices         []Finding
	// Warnings are of settings there that may keep the workout from the watch.
	Warnings []Finding
	// Complaint is the destination's own word on why the workout went no further.
	Complaint string
	URL       string
}

// OutsideEntry is a workout that somebody else scheduled at a destination.
// Pacer changes one only when the athlete names it by id.
type OutsideEntry struct {
	ID        string    `json:"id"`
	Source    Source    `json:"source"`
	Date      Date      `json:"date"`
	Name      string    `json:"name"`
	Sport     Sport     `json:"sport,omitempty"`
	Text      string    `json:"text,omitempty"` // in the destination's own form
	Placement Placement `json:"placement"`
	// Remove and MoveTo are wishes that the destination has yet to follow.
	Remove bool `json:"remove,omitempty"`
	MoveTo Date `json:"move_to,omitzero"`
	// NextTry is set once following the wish has failed.
	NextTry time.Time `json:"next_try,omitzero"`
}

// HasWish reports whether a change is waiting.
func (e OutsideEntry) HasWish() bool { return e.Remove || !e.MoveTo.IsZero() }
