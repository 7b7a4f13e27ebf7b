// Package reply holds the parts that several operations' replies share.
//
// A number has its unit in its name and is SI. What a model will quote is also
// given as text, in the athlete's units.
package reply

import (
	"cmp"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// Today tells a model the date, so that it never works one out.
type Today struct {
	Date     domain.Date `json:"date"`
	Weekday  string      `json:"weekday"`
	TimeZone string      `json:"time_zone"`
}

// NewToday describes the athlete's present day.
func NewToday(v *history.View) Today {
	return Today{Date: v.Today, Weekday: v.Words.Weekday(v.Today), TimeZone: v.ZoneName()}
}

// Activity is an activity's own fields.
type Activity struct {
	ID       string          `json:"id"`
	Start    string          `json:"start"`
	Date     domain.Date     `json:"date"`
	Weekday  string          `json:"weekday"`
	Sport    domain.Sport    `json:"sport"`
	SubSport domain.SubSport `json:"sub_sport,omitempty"`
	Name     string          `json:"name"`
	Kind     domain.Kind     `json:"kind,omitempty"`

	DistanceM    domain.Opt `json:"distance_m,omitzero"`
	TimerS       domain.Opt `json:"timer_s,omitzero"`
	MovingS      domain.Opt `json:"moving_s,omitzero"`
	ElapsedS     domain.Opt `json:"elapsed_s,omitzero"`
	AvgHR        domain.Opt `json:"avg_hr,omitzero"`
	MaxHR        domain.Opt `json:"max_hr,omitzero"`
	AscentM      domain.Opt `json:"ascent_m,omitzero"`
	DescentM     domain.Opt `json:"descent_m,omitzero"`
	CaloriesKcal domain.Opt `json:"calories_kcal,omitzero"`
	Load         domain.Opt `json:"load,omitzero"`

	Distance string `json:"distance,omitempty"`
	Time     string `json:"time,omitempty"`
	// Pace is a speed for sports that count in km/h or mph.
	Pace string `json:"pace,omitempty"`

	Flags []domain.Flag `json:"flags"`
}

// NewActivity describes an activity.
func NewActivity(words locale.Printer, o *metric.Observed) Activity {
	a := &o.Activity
	flags := slices.Concat(a.Flags, o.Facts.Flags)
	slices.Sort(flags)
	return Activity{
		ID: a.ID, Start: a.Start.Format(time.RFC3339), Date: a.Date, Weekday: words.Weekday(a.Date),
		Sport: a.Sport, SubSport: a.SubSport, Kind: cmp.Or(a.Kind, o.Scores.Kind),
		Name:      cmp.Or(Clip(a.Name, longestName), words.Say(domain.Finding{Code: locale.SportMessage(a.Sport)})),
		DistanceM: a.DistanceM.Round(1), TimerS: a.TimerS.Round(1), MovingS: a.MovingS.Round(1), ElapsedS: a.ElapsedS.Round(1),
		AvgHR: a.AvgHR.Round(0), MaxHR: a.MaxHR.Round(0), AscentM: a.AscentM.Round(0), DescentM: a.DescentM.Round(0),
		CaloriesKcal: a.CaloriesKcal.Round(0), Load: o.Scores.Load.Round(1),
		Distance: Distance(words, a.Sport, a.DistanceM), Time: words.Optional(domain.UnitClock, a.TimerS.Else(a.ElapsedS)),
		Pace:  words.SpeedFor(a.Sport, a.MeanSpeed().Or(0)),
		Flags: slices.Compact(flags),
	}
}

// SeenOn flags the activity if it lies in the future of a day.
func (a Activity) SeenOn(today domain.Date) Activity {
	if a.Date.FutureOf(today) {
		a.Flags = append(a.Flags, domain.FlagFuture)
	}
	return a
}

// Distance writes a distance as the sport counts it, or "" for none.
func Distance(words locale.Printer, sport domain.Sport, metres domain.Opt) string {
	switch {
	case metres.Or(0) <= 0:
		return ""
	case sport == domain.Swim && words.Units == domain.Imperial:
		return words.Number(metres.Or(0)/domain.MetresPerYard, 0) + " yd"
	case sport == domain.Swim:
		return words.Number(metres.Or(0), 0) + " m"
	default:
		return words.Distance(metres.Or(0))
	}
}

const longestName = 120

// Clip shortens the athlete's own text to a number of characters.
func Clip(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// Totals adds up activities.
type Totals struct {
	DistanceM domain.Opt `json:"distance_m,omitzero"`
	TimerS    domain.Opt `json:"timer_s,omitzero"`
	AscentM   domain.Opt `json:"ascent_m,omitzero"`
	Distance  string     `json:"distance,omitempty"`
	Time      string     `json:"time,omitempty"`
	Ascent    string     `json:"ascent,omitempty"`
}

// NewTotals describes sums. Those of no activities at all are zero, not unknown.
func NewTotals(words locale.Printer, sums store.ActivityTotals) Totals {
	if sums.Count == 0 {
		return Totals{DistanceM: domain.Some(0), TimerS: domain.Some(0), AscentM: domain.Some(0)}
	}
	return Totals{
		DistanceM: sums.DistanceM.Round(1), TimerS: sums.TimerS.Round(1), AscentM: sums.AscentM.Round(0),
		Distance: words.Optional(domain.UnitDistance, domain.Positive(sums.DistanceM.Or(0))),
		Time:     words.Optional(domain.UnitDuration, sums.TimerS), Ascent: words.Optional(domain.UnitElevation, sums.AscentM),
	}
}
