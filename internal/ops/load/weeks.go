package load

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// Week is the training from a Monday to its Sunday.
type Week struct {
	Start domain.Date `json:"start"`
	// Unfinished marks a week that is not over, or that the range cuts short.
	Unfinished bool       `json:"unfinished,omitempty"`
	Activities int        `json:"activities"`
	Load       domain.Opt `json:"load,omitzero"`
	TimerS     domain.Opt `json:"timer_s,omitzero"`
	// Fitness is that of its last day.
	Fitness      domain.Opt `json:"fitness,omitzero"`
	Strain       domain.Opt `json:"strain,omitzero"`
	RunDistanceM domain.Opt `json:"run_distance_m,omitzero"`
	RunDistance  string     `json:"run_distance,omitempty"`
	// AscentM is the climbing on foot.
	AscentM domain.Opt `json:"ascent_m,omitzero"`
	Sports  []Volume   `json:"sports,omitempty"`
}

// Volume is one sport's share of a period.
type Volume struct {
	Sport      domain.Sport `json:"sport"`
	Activities int          `json:"activities"`
	Load       domain.Opt   `json:"load,omitzero"`
	reply.Totals
}

// Period is a calendar year or all time.
type Period struct {
	Period string   `json:"period"`
	Sports []Volume `json:"sports"`
}

// Day is one day's load and the state at its end.
type Day struct {
	Date    domain.Date `json:"date"`
	Weekday string      `json:"weekday"`
	Load    domain.Opt  `json:"load"`
	Fitness domain.Opt  `json:"fitness"`
	Fatigue domain.Opt  `json:"fatigue"`
	Form    domain.Opt  `json:"form"`
}

// sums adds up efforts. A sum stays unknown while none of them has the value.
type sums struct {
	store.ActivityTotals
	load domain.Opt
}

func sumOf(efforts []store.Effort, keep func(domain.Sport) bool) sums {
	plus := func(total, value domain.Opt) domain.Opt {
		if value.Known() {
			return domain.Some(total.Or(0) + value.Or(0))
		}
		return total
	}
	var s sums
	for _, e := range efforts {
		if keep(e.Sport) {
			s.Count++
			s.DistanceM, s.TimerS = plus(s.DistanceM, e.DistanceM), plus(s.TimerS, e.TimerS)
			s.AscentM, s.load = plus(s.AscentM, e.AscentM), plus(s.load, e.Load)
		}
	}
	if zero := domain.Some(0); s.Count == 0 {
		s.DistanceM, s.TimerS, s.AscentM, s.load = zero, zero, zero, zero
	}
	return s
}

// between returns the efforts, which are in order, of a range of days.
func between(efforts []store.Effort, from, to domain.Date) []store.Effort {
	at := func(date domain.Date) int {
		i, _ := slices.BinarySearchFunc(efforts, date, func(e store.Effort, d domain.Date) int { return cmp.Compare(e.Date, d) })
		return i
	}
	return efforts[at(from):at(to+1)]
}

func (t *training) ofWeek(start domain.Date) []store.Effort {
	return between(t.efforts, start, start.AddDays(weekDays-1))
}

// finished reports whether a week is over and lies wholly within the range.
func (t *training) finished(start domain.Date) bool {
	sunday := start.AddDays(weekDays - 1)
	return sunday <= t.last && sunday < t.Today
}

func (t *training) weeks() []Week {
	var weeks []Week
	loads := t.loadsUpTo(t.last)
	for start := t.from; start <= t.last; start = start.AddDays(weekDays) {
		all := sumOf(t.ofWeek(start), func(domain.Sport) bool { return true })
		runs := sumOf(t.ofWeek(start), func(s domain.Sport) bool { return s == domain.Run })
		week := Week{
			Start: start, Unfinished: !t.finished(start), Activities: all.Count, Load: all.load.Round(0), TimerS: all.TimerS.Round(0),
			RunDistanceM: runs.DistanceM.Round(0), RunDistance: reply.Distance(t.Words, domain.Run, runs.DistanceM),
		}
		if days := t.upTo(min(start.AddDays(weekDays-1), t.last)); len(days) > 0 {
			week.Fitness = tenths(days[len(days)-1].Fitness)
			if _, strain := metric.Monotony(loads[:len(days)]); !week.Unfinished {
				week.Strain = strain.Round(0)
			}
		}
		weeks = append(weeks, week)
	}
	return weeks
}

func (t *training) volumes(efforts []store.Effort) []Volume {
	done := map[domain.Sport]bool{}
	for _, e := range efforts {
		done[e.Sport] = true
	}
	var volumes []Volume
	for _, sport := range slices.Sorted(maps.Keys(done)) {
		s := sumOf(efforts, func(other domain.Sport) bool { return other == sport })
		volumes = append(volumes, Volume{Sport: sport, Activities: s.Count, Load: s.load.Round(0), Totals: reply.NewTotals(t.Words, s.ActivityTotals)})
	}
	slices.SortStableFunc(volumes, func(a, b Volume) int { return cmp.Compare(b.TimerS.Or(0), a.TimerS.Or(0)) })
	return volumes
}

func fillSports(_ context.Context, t *training, out *Report) (bool, error) {
	for i := range out.Weeks {
		out.Weeks[i].Sports = t.volumes(t.ofWeek(out.Weeks[i].Start))
	}
	return len(t.efforts) > 0, nil
}

func fillDays(_ context.Context, t *training, out *Report) (bool, error) {
	for _, day := range t.upTo(t.last)[len(t.upTo(min(t.from-1, t.last))):] {
		out.Days = append(out.Days, Day{
			Date: day.Date, Weekday: t.Words.Weekday(day.Date),
			Load: tenths(day.Load), Fitness: tenths(day.Fitness), Fatigue: tenths(day.Fatigue), Form: tenths(day.Form),
		})
	}
	return out.Days != nil, nil
}

// Climbs returns the ascents from which a period's ratios follow. They are
// those on foot, since a ride prepares no tendon for climbing.
func Climbs(ctx context.Context, v *history.View, period domain.Period) ([]metric.DayLoad, error) {
	const warmUpDays = 180 // for the exponential means
	efforts, err := v.Store.Efforts(ctx, period.From.AddDays(-warmUpDays), period.To)
	var climbs []metric.DayLoad
	for _, e := range efforts {
		if ascent, ok := e.AscentM.Get(); ok && e.Sport.OnFoot() {
			climbs = append(climbs, metric.DayLoad{Date: e.Date, Load: ascent})
		}
	}
	return climbs, err
}

func fillVertical(ctx context.Context, t *training, out *Report) (bool, error) {
	climbs, err := Climbs(ctx, t.View, domain.Period{From: t.last, To: t.last})
	for i := range out.Weeks {
		out.Weeks[i].AscentM = sumOf(t.ofWeek(out.Weeks[i].Start), domain.Sport.OnFoot).AscentM.Round(0)
	}
	if r := t.ratios(metric.Daily(climbs, t.last)); r.Rolling.Known() {
		out.Vertical = r
	}
	return out.Vertical != nil, err
}

// fillTotals gives the last years one by one, then all time.
func fillTotals(ctx context.Context, t *training, out *Report) (bool, error) {
	const years = 5
	efforts, err := t.Store.Efforts(ctx, 0, t.last)
	if len(efforts) == 0 {
		return false, err
	}
	thisYear := t.last.Time(t.Now.Location()).Year()
	for year := thisYear; year > thisYear-years; year-- {
		if of := between(efforts, domain.NewDate(year, 1, 1), domain.NewDate(year, 12, 31)); len(of) > 0 {
			out.Totals = append(out.Totals, Period{Period: strconv.Itoa(year), Sports: t.volumes(of)})
		}
	}
	out.Totals = append(out.Totals, Period{Period: "all_time", Sports: t.volumes(efforts)})
	return true, err
}

// Status is a stretch of days with one Training Status, as Garmin gave it.
type Status struct {
	From   domain.Date `json:"from"`
	To     domain.Date `json:"to"`
	Status string      `json:"status"`
}

func fillStatus(ctx context.Context, t *training, out *Report) (bool, error) {
	days, err := t.Store.Days(ctx, t.from, t.last, domain.DailyTrainingStatus)
	labels, _ := domain.DailyTrainingStatus.Metric()
	for _, day := range days {
		label := labels.Label(day.Values[domain.DailyTrainingStatus])
		if last := len(out.Status) - 1; last >= 0 && out.Status[last].Status == label {
			out.Status[last].To = day.Date
		} else {
			out.Status = append(out.Status, Status{From: day.Date, To: day.Date, Status: label})
		}
	}
	return out.Status != nil, err
}
