package plan

import (
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Ease is how far the coming days are held back.
type Ease struct {
	// There is no training before RestUntil, and nothing hard before EasyUntil.
	RestUntil, EasyUntil domain.Date
	// WeekM, LongM and LessQuality bind the first week that is written.
	WeekM, LongM domain.Opt
	LessQuality  bool
}

func (e *Ease) holdTo(weekM, longM float64) {
	e.WeekM, e.LongM = domain.Positive(min(e.WeekM.Or(weekM), weekM)), domain.Positive(min(e.LongM.Or(longM), longM))
}

// health reads flags, illness, pain and strain for the week from a day.
func (a *Athlete) health(from domain.Date) (e Ease, reasons []domain.Finding) {
	const holdPain, stopPain, highStress, stepBack = 3, 5, 4, 0.8
	base, _ := a.Done.bases(a.Today)
	if flag, blocked := a.blockingFlag(); blocked {
		if reasons = append(reasons, flag.Finding()); flag.Urgency.Urgent() {
			e.RestUntil, reasons = sunday(from)+1, append(reasons, because("on_hold"))
		}
	}
	if rest, easy := a.illness(); easy > a.Today {
		e.RestUntil, e.EasyUntil = max(e.RestUntil, rest), easy
		code := "ill_mild"
		if rest > a.Today {
			code = "ill"
		}
		if reasons = append(reasons, because(code, domain.OnDate("rest", rest), domain.OnDate("easy", easy))); easy > from {
			e.holdTo(base.WeekM*stepBack, base.LongestM*stepBack)
		}
	}
	if score, date := a.worstPain(2 * weekDays); score > stopPain && date <= a.Today-weekDays && date+2*weekDays > from {
		e.EasyUntil = max(e.EasyUntil, sunday(date+2*weekDays-1)+1)
		reasons = append(reasons, because("pain_back", domain.Count("score", int(score)), domain.OnDate("easy", e.EasyUntil)))
	}
	switch score, date := a.worstPain(weekDays); {
	case score > stopPain:
		e.RestUntil, e.EasyUntil = max(e.RestUntil, date+weekDays), max(e.EasyUntil, date+2*weekDays)
		e.holdTo(base.WeekM*stepBack, base.LongestM*stepBack)
		reasons = append(reasons, because("pain_stop", domain.Count("score", int(score)), domain.OnDate("rest", e.RestUntil)))
	case score >= holdPain:
		e.EasyUntil = max(e.EasyUntil, sunday(from)+1)
		e.holdTo(base.WeekM*stepBack, base.LongestM*stepBack)
		reasons = append(reasons, because("pain", domain.Count("score", int(score))))
	}
	stressed := 0
	for _, note := range a.Diary {
		if note.Date > a.Today-weekDays && note.Stress.Or(0) >= highStress {
			stressed++
		}
	}
	if a.Strained || stressed > 1 {
		e.LessQuality = true
		e.holdTo(max(base.WeekM, a.Done.Week(from-weekDays).Runs().DistanceM()), base.LongestM)
		reasons = append(reasons, because("strained"))
	}
	return e, reasons
}

// illness returns the first days for running and for hard work after the last
// bout in the diary: two days free of fever, then an easy day for each day ill.
func (a *Athlete) illness() (rest, easy domain.Date) {
	const sameBoutDays, feverFreeDays, leastEasyDays = 4, 2, 3
	var first, last domain.Date
	for _, note := range a.Diary {
		if note.Illness == "" || note.Date > a.Today || (!first.IsZero() && first.DaysSince(note.Date) > sameBoutDays) {
			continue
		}
		end := max(note.Date, note.Ended-1)
		if first, last = note.Date, max(last, end); note.Illness == domain.SevereIllness {
			rest = max(rest, end+feverFreeDays+1)
		}
	}
	if last.IsZero() {
		return 0, 0
	}
	return rest, max(rest, last+1).AddDays(max(last.DaysSince(first)+1, leastEasyDays))
}

// worstPain takes each place's latest score of the last days.
func (a *Athlete) worstPain(days domain.Date) (score float64, date domain.Date) {
	seen := map[string]bool{}
	for _, note := range a.Diary {
		for _, pain := range note.Pain {
			place := strings.ToLower(strings.TrimSpace(pain.Place))
			if !seen[place] && note.Date > a.Today-days && note.HoldsOn(a.Today) && pain.Score > score {
				score, date = pain.Score, note.Date
			}
			seen[place] = true
		}
	}
	return score, date
}

// Veiled is reasons for a coach from whom data is hidden: one that comes from
// the athlete's health says only that the week was eased.
func Veiled(reasons []domain.Finding) []domain.Finding {
	shown := slices.DeleteFunc(slices.Clone(reasons), func(f domain.Finding) bool {
		return !slices.ContainsFunc([]string{"repeat", "replan", "spike", "missed", "new_paces", "after_race", "holiday", "break", "smaller", "lighter"},
			func(open string) bool { return f.Code == because(open).Code })
	})
	if len(shown) < len(reasons) {
		shown = append(shown, because("private"))
	}
	return shown
}
