package plan

import (
	"math"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// size sets a block's volume and long run from the weeks before it.
func (w *writer) size(b *block, first domain.Date) {
	longest := w.log.Between(first+weekDays-longestDays, b.from-1).Training().Longest().DistanceM
	b.mostM = max(longest*longStep, longest+longStepM)
	if longest == 0 {
		b.mostM = firstRunM * margin
	}
	if b.phase == PhaseTaper {
		w.sizeTaper(b, first)
	} else {
		w.sizeWeek(b, first)
	}
	if share := w.recoveryShare(*b); share < 1 && b.phase != PhaseTaper {
		usualM := w.log.highestWeekM(max(first-weeksCompared*weekDays, w.From), first-1)
		if usualM == 0 || w.weekIndex(first) <= 1 {
			usualM = max(usualM, w.Base.WeekM)
		}
		b.weekM = min(b.weekM, usualM*share)
		b.longM = min(b.longM, longest*share)
	}
	if earlierM, share, returning := w.afterBreak(b.from); returning {
		b.weekM, b.easyOnly = min(b.weekM, max(earlierM*share, 2*leastRunS*w.slowSpeed)), true
	}
	if b.from.Monday() == w.start.Monday() {
		b.weekM, b.longM = min(b.weekM, w.ease.WeekM.Or(b.weekM)), min(b.longM, w.ease.LongM.Or(b.longM))
	}
	b.longM = min(b.longM, b.mostM, b.weekM*(longShare(w.Type, b.runs, b.weekM/margin)-shareMargin))
}

// recoveryShare is what a race before a block leaves of it: a twentieth less for
// each easy day still owed (P11), down to half.
func (w *writer) recoveryShare(b block) float64 {
	const perDay, least = 0.05, 0.5
	raced, recovering := w.log.recoveringFrom(b.from.Monday())
	if !recovering {
		return 1
	}
	return max(1-perDay*float64(recoveredOn(raced).DaysSince(b.from.Monday())), least)
}

func (w *writer) sizeWeek(b *block, monday domain.Date) {
	// Weeks before the plan count only through its base, and so does a part of a week.
	since := max(monday-weeksCompared*weekDays, w.From.Monday())
	highest, last := w.log.highestWeekM(since, monday-1), w.log.Week(monday-1).Training()
	if monday <= w.start {
		highest = max(highest, w.log.Week(monday-1).Runs().Between(since, monday).DistanceM())
	}
	step := max(highest*weekStep, highest+weekStepM)
	if gate := w.shape().gate; w.Injured || b.phase == PhaseBase && highest >= gate.weekM*weekRise {
		step = max(highest*gentleStep, highest+gentleStepM)
	}
	switch {
	case w.weekIndex(monday) == 0:
		step = w.Base.WeekM * firstStep
	case w.weekIndex(monday) == 1 && w.From != w.From.Monday() && w.WalkRunWeeks == 0:
		step = max(min(w.Base.WeekM*firstStep, w.log.highestWeekM(monday-weeksCompared*weekDays, monday-1)), highest)
	case highest == 0:
		step = firstRunM * 2
	}
	if index := w.weekIndex(monday); index > 0 && index < weeksCompared && w.WalkRunWeeks == 0 {
		// First weeks that went badly, or are lost to a holiday, do not undo the running before them.
		earlierM := min(w.Base.WeekM, w.log.highestWeekM(monday-weeksCompared*weekDays, monday-1))
		if earlierM > step && (monday <= w.start || (highest < cutShare*earlierM && w.heldBackBefore(monday))) {
			step, highest = min(earlierM, max(highest, earlierM/2)*comeBack), earlierM
		}
	}
	if w.weekIndex(monday) > 1 && highest > 0 { // after a very light week, come back in two steps
		step = min(step, max(max(w.log.Week(monday-1).Runs().DistanceM(), highest/2)*comeBack, highest/2+2*weekStepM))
	}
	b.weekM, b.longM = min(step, w.ceilingM()), w.longCeilingM(monday)
	if b.phase == PhaseCutBack && highest > 0 {
		if last.DistanceM() < cutShare*highest {
			last = w.log.Week(monday - weekDays - 1).Training()
		}
		b.weekM = cutBackShare * min(highest, max(last.DistanceM(), cutShare*highest))
		b.longM = max(last.Longest().DistanceM*cutBackShare, b.weekM/float64(b.runs)*1.15)
	}
}

// heldBackBefore reports whether health or days away take from the weeks that are written before a Monday.
func (w *writer) heldBackBefore(monday domain.Date) bool {
	return w.ease.RestUntil > w.start || w.ease.WeekM.Known() || w.awayDuring(w.start, monday-1)
}

// ceilingM is the most that the plan asks of a week: what the race calls for,
// if the athlete can get there, and a little more than they run already.
func (w *writer) ceilingM() float64 {
	const above, usualRuns, mostGrowth, growthM, leastBaseM = 1.15, 4, 1.6, 12 * km, 8 * km
	s := w.shape()
	useful := s.weekM * (1 + float64(w.Runs-usualRuns)/8)
	ceiling := max(w.Base.WeekM*above, min(useful, max(w.Base.WeekM, s.gate.weekM, leastBaseM)*mostGrowth+growthM))
	// On five runs and more, a marathon week over 65 km must shorten its long
	// run (P5). That only pays for someone who is there already.
	if limit := smallMarathonWeekM * margin * margin; w.Type == Marathon && w.Runs > usualRuns && w.Base.WeekM < smallMarathonWeekM {
		return min(ceiling, limit)
	}
	return ceiling
}

// longCeilingM lets the long run reach its full length only in the last week before the taper.
func (w *writer) longCeilingM(monday domain.Date) float64 {
	const perWeek, leastShare = 0.955, 0.6
	s := w.shape()
	left := w.weekIndex(w.taperStart()-1) - w.weekIndex(monday)
	ownM := min(w.Base.LongestM*1.1, s.longM*1.5)
	if s.longM < shapes[Half].longM { // a short race needs no more than Daniels' quarter of the week
		ownM = min(ownM, w.Base.WeekM*max(0.25, 1.1/float64(w.Runs)))
	}
	full := min(max(s.longM, ownM), w.longestS()*margin*w.slowSpeed)
	return max(full*max(math.Pow(perWeek, float64(left)), leastShare), min(w.Base.LongestM, full*0.9), s.gate.longM*1.05)
}

func (w *writer) sizeTaper(b *block, first domain.Date) {
	shares, start := w.shape().taper, w.taperStart()
	share := shares[len(shares)-1-w.Race.Date.DaysSince(first)/weekDays]
	peakM := w.log.highestWeekM(w.From, b.from-1)
	if w.weekIndex(start) == 0 {
		peakM = max(peakM, w.Base.WeekM)
	}
	recentM := w.log.highestWeekM(b.from-weeksCompared*weekDays, b.from-1)
	if b.weekM = min(peakM*share, recentM+weekStepM); b.to != w.Race.Date { // lighter too when the peak was lost
		b.weekM = min(b.weekM, recentM*cutShare)
	}
	b.longM = w.log.Between(start-longestDays, start-1).Training().Longest().DistanceM * (share - 0.04)
	switch doneM := w.log.Between(first, b.to).Training().DistanceM(); b.to {
	case w.Race.Date:
		b.weekM, b.leastM = b.weekM-doneM, peakM*(taperLeast+0.015)-doneM
	case w.Race.Date - weekDays: // the other runs must outweigh those of race week
		b.longM = min(b.longM, max(b.weekM-peakM*shares[len(shares)-1], b.weekM/float64(b.runs)*1.2))
	}
}

// tapered keeps each run of race week within the longest of the seven days
// before, the long run aside, as far as the least volume of a taper allows (P10).
func (w *writer) tapered(b block) block {
	before := w.log.Between(b.to-2*weekDays+1, b.to-weekDays).Training().Where(func(s Session) bool { return s.Kind != Long })
	if b.to != w.Race.Date || len(before) == 0 || len(b.days) == 0 {
		return b
	}
	var weights float64
	for _, date := range b.days {
		weights += b.raceWeekWeight(date)
	}
	b.mostM = min(b.mostM, max(before.Longest().DistanceM, b.leastM/weights))
	b.weekM = min(b.weekM, max(b.mostM*weights, b.leastM))
	return b
}

// raceWeekWeight makes runs shorter as the race nears.
func (b block) raceWeekWeight(date domain.Date) float64 {
	const eve, perDayOut = 0.25, 0.25
	return min(eve+perDayOut*float64(b.to.DaysSince(date)), 1)
}

// afterBreak reports whether a date lies in the easy return from six days or
// more without running, and at what share of the volume before it (Daniels).
func (w *writer) afterBreak(date domain.Date) (earlierM, share float64, returning bool) {
	const leastDays, shortDays, longestReturn, slackDays = 6, 28, 56, 2
	back := date // the first run after the one looked at
	for _, last := range slices.Backward(w.log.Before(date)) {
		since := date.DaysSince(back)
		if since > longestReturn || last.Kind == WalkRun {
			break
		}
		if !last.IsRun() {
			continue
		}
		off := back.DaysSince(last.Date) - 1
		if w.From > w.Today && last.Date <= w.Today { // the days until a plan begins are no break
			off = min(back, w.Today).DaysSince(last.Date) - 1
		}
		if back = last.Date; off < leastDays || since >= min(off, longestReturn)-slackDays {
			continue
		}
		// Nor are the gaps of someone who runs once a week.
		if before := w.log.Between(last.Date-baseWeeks*weekDays+1, last.Date).Runs(); len(before) >= 2*baseWeeks {
			shares := []float64{0.5, 0.75}
			if off > shortDays {
				shares = []float64{0.33, 0.5, 0.75}
			}
			return before.DistanceM() / baseWeeks, shares[min((since+weekDays/2+1)*len(shares)/min(off, longestReturn), len(shares)-1)], true
		}
	}
	return 0, 0, false
}
