package domain

import (
	"slices"
	"time"
)

// Summary is the totals and labels of one activity.
type Summary struct {
	Start time.Time `json:"start"` // UTC, unless WallClock
	// UTCOffsetS is the local offset, when the source gives a credible one.
	UTCOffsetS Opt `json:"utc_offset_s,omitzero"`
	// WallClock says that Start is the local time written as if UTC, because
	// the source does not know its zone.
	WallClock bool `json:"wall_clock,omitempty"`
	// DateOnly says that only the local day of Start is known.
	DateOnly bool `json:"date_only,omitempty"`

	Sport       Sport    `json:"sport"`
	SubSport    SubSport `json:"sub_sport,omitempty"`
	Kind        Kind     `json:"kind,omitempty"` // as stated by the source or the athlete, never read from a title
	Name        string   `json:"name,omitempty"`
	Description string   `json:"description,omitempty"`
	Device      string   `json:"device,omitempty"`

	DistanceM Opt `json:"distance_m,omitzero"`
	TimerS    Opt `json:"timer_s,omitzero"`   // pauses left out
	MovingS   Opt `json:"moving_s,omitzero"`  // standing still left out too
	ElapsedS  Opt `json:"elapsed_s,omitzero"` // start to end
	AscentM   Opt `json:"ascent_m,omitzero"`
	DescentM  Opt `json:"descent_m,omitzero"`

	AvgHR        Opt `json:"avg_hr,omitzero"`
	MaxHR        Opt `json:"max_hr,omitzero"`
	AvgCadence   Opt `json:"avg_cadence,omitzero"` // full cycles a minute
	AvgPowerW    Opt `json:"avg_power_w,omitzero"`
	CaloriesKcal Opt `json:"calories_kcal,omitzero"`

	AerobicEffect   Opt `json:"aerobic_effect,omitzero"`   // Garmin's training effect, 0 to 5
	AnaerobicEffect Opt `json:"anaerobic_effect,omitzero"` // likewise
	RPE             Opt `json:"rpe,omitzero"`              // effort felt, 0 to 10
	Feel            Opt `json:"feel,omitzero"`             // 0 very weak to 100 very strong

	// WorkoutRef is the source's id of the planned workout that was followed,
	// as "source:id".
	WorkoutRef string   `json:"workout_ref,omitempty"`
	Gear       []string `json:"gear,omitempty"`

	Flags []Flag `json:"flags,omitempty"`
}

// SpanS returns the seconds from start to end, or 0 when no time is known.
func (s *Summary) SpanS() float64 { return max(s.ElapsedS.Else(s.TimerS).Else(s.MovingS).Or(0), 0) }

// MeanSpeed returns the speed in m/s while the timer ran, as a watch shows it.
// For a swim, the rests at the wall are left out.
func (s *Summary) MeanSpeed() Opt {
	seconds := s.TimerS.Else(s.MovingS).Else(s.ElapsedS)
	if s.Sport == Swim {
		seconds = Positive(s.MovingS.Or(0)).Else(seconds)
	}
	return Positive(s.DistanceM.Or(0) / seconds.Or(0))
}

// Flag tells that an activity's data was repaired or is doubtful.
type Flag string

// The flags that reading and merging set. Cleaning declares its own.
const (
	FlagDamagedFile  Flag = "damaged_file"        // read up to a fault, or with a wrong checksum
	FlagNoSummary    Flag = "totals_from_samples" // the file has no totals of its own
	FlagSportGuessed Flag = "sport_guessed"       // from speed and cadence
	FlagZoneAssumed  Flag = "time_zone_assumed"   // no offset, position or chosen zone: UTC
	FlagNoDetails    Flag = "details_unavailable" // the source lists it but withholds its numbers
	FlagManual       Flag = "manual"              // typed in, not recorded
	FlagDistanceSet  Flag = "distance_corrected"  // by the athlete
	FlagFuture       Flag = "dated_in_future"     // never stored: it holds only until that day
)

// AddFlag sets a flag, keeping the list sorted and free of repeats. It never
// writes to a list that a copy of the summary shares.
func (s *Summary) AddFlag(flag Flag) {
	if at, found := slices.BinarySearch(s.Flags, flag); !found {
		s.Flags = slices.Insert(slices.Clip(s.Flags), at, flag)
	}
}

// Flagged reports whether a flag is set.
func (s *Summary) Flagged(flag Flag) bool { return slices.Contains(s.Flags, flag) }
