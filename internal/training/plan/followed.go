package plan

import (
	"reflect"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Followed is a plan that the athlete took on. Its sessions up to SentThrough
// have ids and are on the calendar; the rest are its outline.
type Followed struct {
	Plan
	Revision    int         `json:"revision"`
	SentThrough domain.Date `json:"sent_through"`
	Stopped     domain.Date `json:"stopped,omitzero"`
	// Seal names the draft that made this revision, if the athlete applied one.
	Seal string `json:"seal,omitempty"`
	// Written is the Monday from which it was last written, Reasons why so, and
	// Basis a fingerprint of what was known then. Before are its settings until
	// then, so that a run that syncs late can undo a repeat.
	Written domain.Date      `json:"written"`
	Reasons []domain.Finding `json:"reasons,omitempty"`
	Basis   string           `json:"basis,omitempty"`
	Before  Settings         `json:"before"`
	// Limits is a fingerprint of the illness, pain, flags and constraints that it has heeded.
	Limits string `json:"limits,omitempty"`
	// Adopted lists the tests and races that have set the paces.
	Adopted []string `json:"adopted,omitempty"`
}

// ActiveOn reports whether the plan has been neither stopped nor finished.
func (f *Followed) ActiveOn(date domain.Date) bool {
	return f.Revision > 0 && f.Stopped.IsZero() && date <= f.To
}

// ForWeek returns the plan as it stands for writing again from a Monday.
func (f *Followed) ForWeek(monday domain.Date) Plan {
	if monday == f.Written {
		return Plan{Settings: f.Before, Sessions: f.Sessions}
	}
	return f.Plan
}

// Own returns the plan's session for an entry that the athlete has not changed.
func (f *Followed) Own(entry domain.Entry) (Session, bool) {
	at := slices.IndexFunc(f.Sessions, func(s Session) bool {
		return s.ID == entry.ID && s.ID != "" && s.Date == entry.Date && reflect.DeepEqual(s.Workout, entry.Workout)
	})
	if at < 0 {
		return Session{}, false
	}
	return f.Sessions[at], true
}

// Wrote reports whether an entry has the steps that the plan gave it, on whichever day.
func (f *Followed) Wrote(entry domain.Entry) bool {
	return slices.ContainsFunc(f.Sessions, func(s Session) bool {
		return s.ID == entry.ID && s.ID != "" && reflect.DeepEqual(s.Workout, entry.Workout)
	})
}

// Session reads an entry of the calendar. One of the plan's keeps its part in it when moved.
func (f *Followed) Session(a *Athlete, entry domain.Entry) Session {
	for _, s := range f.Sessions {
		if s.ID == entry.ID && s.ID != "" && reflect.DeepEqual(s.Workout, entry.Workout) && (s.Kind != Race || s.Date == entry.Date) {
			s.Entry = entry
			return a.measured(s)
		}
	}
	if !f.ActiveOn(a.Today) {
		return a.Read(entry, domain.Goal{})
	}
	return a.Read(entry, f.Race)
}

// Outline returns the sessions that are not on the calendar yet, but for those
// whose day and sport a workout there has taken.
func (f *Followed) Outline(today domain.Date, calendar Log) Log {
	if !f.ActiveOn(today) {
		return nil
	}
	return Log(f.Sessions).Since(max(f.SentThrough+1, today)).Where(func(s Session) bool {
		return !calendar.on(s.Date).has(func(other Session) bool { return other.Workout.Sport == s.Workout.Sport })
	})
}
