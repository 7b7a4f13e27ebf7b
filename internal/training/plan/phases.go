package plan

import (
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// taperStart is the first day of the taper, or the day after a plan with no
// race. A taper of several weeks that would begin on a weekend waits for
// Monday, which saves the last long run.
func (s Settings) taperStart() domain.Date {
	weeks := len(s.shape().taper)
	if weeks == 0 {
		return s.To + 1
	}
	start := s.Race.Date.AddDays(1 - weeks*weekDays)
	if weeks > 1 && sunday(start).DaysSince(start) < 2 {
		return sunday(start) + 1
	}
	return start
}

// Weeks is how many calendar weeks the plan touches.
func (s Settings) Weeks() int { return s.weekIndex(s.To) + 1 }

// Number returns a date's week of the plan, from 1.
func (s Settings) Number(date domain.Date) int { return s.weekIndex(date) + 1 }

// progress counts the weeks before a date that moved the plan on.
func (s Settings) progress(date domain.Date) int {
	repeats := 0
	for _, monday := range s.Repeated {
		if monday <= date {
			repeats++
		}
	}
	return max(s.weekIndex(date)-repeats, 0)
}

func (s Settings) walkRunOn(date domain.Date) bool {
	return s.Type == Return || s.progress(date) < s.WalkRunWeeks
}

// cutBacks returns the indexes of the lighter weeks. One so soon after a break
// would lose the volume from before it for good (P2), so the break stands in for it.
func (s Settings) cutBacks() []int {
	cuts := s.cutBacksFrom(s.WalkRunWeeks)
	for _, monday := range s.Rested {
		if rested := s.weekIndex(monday); rested >= s.WalkRunWeeks {
			cuts = append(slices.DeleteFunc(cuts, func(cut int) bool { return cut > rested }), s.cutBacksFrom(rested+1)...)
		}
	}
	return cuts
}

// cutBacksFrom takes every third or fourth week, so that up to three full weeks lead into the taper.
func (s Settings) cutBacksFrom(first int) []int {
	end := s.weekIndex(s.taperStart()-1) + 1
	var cuts []int
	if !s.Type.HasRace() {
		for i := first + 3; i < end; i += 4 {
			cuts = append(cuts, i)
		}
		return cuts
	}
	// Blocks of three and four weeks add up to any number but 1, 2 and 5.
	weeks := max(end-first-3, 0)
	for slices.Contains([]int{1, 2, 5}, weeks) {
		weeks++
	}
	for at := first; weeks > 0; {
		block := 4
		if weeks%4 != 0 {
			block = 3
		}
		at, weeks = at+block, weeks-block
		cuts = append(cuts, at-1)
	}
	return cuts
}

// PhaseOn says what a day of the plan is for.
func (s Settings) PhaseOn(date domain.Date) Phase {
	const peakWeeks, settlingWeeks = 3, 3
	index, taper := s.weekIndex(date), s.taperStart()
	left := s.weekIndex(taper-1) - index
	switch {
	case s.Type.HasRace() && date >= taper:
		return PhaseTaper
	case s.walkRunOn(date):
		return PhaseWalkRun
	case slices.Contains(s.cutBacks(), index):
		return PhaseCutBack
	case s.WalkRunWeeks > 0 && s.progress(date) < s.WalkRunWeeks+settlingWeeks:
		return PhaseBase
	case !s.Type.HasRace() || index == 0 || s.Weeks()-index >= s.shape().weeks && s.Weeks() > s.shape().weeks:
		return PhaseBase
	case left < peakWeeks && !slices.ContainsFunc(s.cutBacks(), func(cut int) bool { return cut > index }):
		return PhasePeak
	default:
		return PhaseBuild
	}
}

// lightOn reports whether a date's week is meant to be smaller than those around it.
func (s Settings) lightOn(date domain.Date) bool {
	phase := s.PhaseOn(date)
	return phase == PhaseCutBack || phase == PhaseWalkRun || date.Monday() < s.From
}
