package chart

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

const dayS = 24 * 3600

// tick is a labelled place on an axis.
type tick struct {
	at   float64
	text string
}

// extent is the range of some values.
type extent struct {
	low, high float64
	known     bool
}

func (e *extent) add(lists ...[]float64) {
	for _, values := range lists {
		for _, value := range values {
			switch {
			case isGap(value):
			case e.known:
				e.low, e.high = min(e.low, value), max(e.high, value)
			default:
				*e = extent{value, value, true}
			}
		}
	}
}

// ends returns the range that the axis must show of some data.
func (a Axis) ends(e extent) (low, high float64) {
	if a.Scale == Category {
		return -0.5, float64(max(len(a.Labels), 1)) - 0.5
	}
	e.add(a.Holds)
	low, high = a.Min.Or(e.low), a.Max.Or(e.high)
	span := a.LeastSpan
	if high-low <= 1e-9*math.Abs(high) {
		span = max(span, math.Abs(high)/10, 1)
		if a.Scale == Date {
			span = 2
		}
	}
	if lack := span - (high - low); lack > 0 {
		floor := math.Inf(-1)
		if low >= 0 {
			floor = 0
		}
		low = a.Min.Or(max(low-lack/2, floor))
		high = max(high, low+span)
	}
	return low, high
}

// padded fixes both ends, a share of the range beyond the data. An end at zero stays there.
func (a Axis) padded(e extent, share float64) Axis {
	low, high := a.ends(e)
	if room := share * (high - low); a.Scale != Category {
		if high = a.Max.Or(high + room); low < 0 || low > room {
			low -= room
		} else {
			low = 0
		}
		low = a.Min.Or(low)
	}
	a.Min, a.Max = domain.Some(low), domain.Some(high)
	return a
}

// stepped chooses the step of a padded axis: for about so many intervals, and two ticks at least.
func (a Axis) stepped(intervals float64) Axis {
	const mostIntervals = 8
	for a.Step = 1; a.Scale != Category && intervals < mostIntervals; intervals++ {
		if a.Step = a.stepFor((a.Max.Or(1) - a.Min.Or(0)) / intervals); len(a.ticks(a.Step, Locale{})) >= 2 {
			break
		}
	}
	return a
}

// stepFor returns the first round step that is at least as long as a rough one.
func (a Axis) stepFor(rough float64) float64 {
	if a.Scale == Clock || a.Scale == Duration || a.Scale == TimeOfDay {
		for _, step := range []float64{1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 2 * 3600, 3 * 3600, 4 * 3600, 6 * 3600} {
			if step >= rough && (step >= 60 || a.Scale != TimeOfDay) {
				return step
			}
		}
		return 3600 * roundStep(rough/3600)
	}
	return max(roundStep(rough), math.Pow10(-a.Decimals))
}

func roundStep(rough float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= rough*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// share returns how far along a settled axis a value lies, from 0 to 1.
func (a Axis) share(value float64) float64 {
	share := min(max(domain.Some((value-a.Min.Or(0))/(a.Max.Or(1)-a.Min.Or(0))).Or(0), 0), 1)
	if a.Reversed {
		return 1 - share
	}
	return share
}

// floor returns the value at the foot of a settled axis.
func (a Axis) floor() float64 {
	if a.Reversed {
		return a.Max.Or(0)
	}
	return a.Min.Or(0)
}

// ticks lists the multiples of a step on a settled axis.
func (a Axis) ticks(step float64, l Locale) (ticks []tick) {
	const most = 200
	first := math.Ceil(a.Min.Or(0)/step - 1e-9)
	for n := 0.0; n < most && (first+n)*step <= a.Max.Or(0)+step*1e-9; n++ {
		ticks = append(ticks, tick{(first + n) * step, a.text((first+n)*step, step, l)})
	}
	return ticks
}

// ticksAcross chooses as many ticks as there is room for in a width.
func (a Axis) ticksAcross(width float64, l Locale) []tick {
	const room = 62
	span := a.Max.Or(1) - a.Min.Or(0)
	switch a.Scale {
	case Date:
		return a.dateTicks(span*room/width, l)
	case Category:
		return a.ticks(max(1, math.Ceil(span*(widest(a.Labels)+8)/width)), l)
	default:
		return a.ticks(a.stepFor(span*room/width*0.8), l)
	}
}

// dateTicks fall on days, Mondays, months or years, at least so many days apart.
func (a Axis) dateTicks(apart float64, l Locale) (ticks []tick) {
	const monday = 4 // 5 January 1970
	first, last := math.Ceil(a.Min.Or(0)), a.Max.Or(0)
	for _, days := range []float64{1, 2, 7, 14} {
		if days >= apart {
			for at := monday + math.Ceil((first-monday)/days)*days; at <= last; at += days {
				ticks = append(ticks, tick{at, a.text(at, days, l)})
			}
			return ticks
		}
	}
	months := 12 * int(roundStep(max(apart/365, 1)))
	for _, fewer := range []int{6, 3, 2, 1} {
		if float64(fewer)*44 >= apart { // a month's name is shorter than a date
			months = fewer
		}
	}
	for at := time.Date(dayTime(first).Year()/max(months/12, 1)*max(months/12, 1), 1, 1, 0, 0, 0, 0, time.UTC); ; at = at.AddDate(0, months, 0) {
		switch day := float64(at.Unix() / dayS); {
		case day > last:
			return ticks
		case day < first:
		case at.Month() == time.January:
			ticks = append(ticks, tick{day, strconv.Itoa(at.Year())})
		default:
			ticks = append(ticks, tick{day, l.Month(at.Month())})
		}
	}
}

func dayTime(day float64) time.Time { return time.Unix(int64(day)*dayS, 0).UTC() }

// Month returns a month's short name.
func (l Locale) Month(month time.Month) string {
	if int(month) <= len(l.Months) {
		return l.Months[month-1]
	}
	return month.String()[:3]
}

// text writes a tick, as precisely as its step needs.
func (a Axis) text(value, step float64, l Locale) string {
	switch a.Scale {
	case Category:
		if at := int(math.Round(value)); at >= 0 && at < len(a.Labels) {
			return a.Labels[at]
		}
		return ""
	case Date:
		return fmt.Sprintf("%d %s", dayTime(value).Day(), l.Month(dayTime(value).Month()))
	case TimeOfDay:
		return time.Unix(int64(value), 0).UTC().Format("15:04")
	case Clock:
		return locale.Clock(value)
	case Duration:
		if value == 0 {
			return "0"
		}
		if step < 60 {
			return locale.Clock(value)
		}
		if math.Abs(value) > 3600 {
			return strings.TrimSuffix(locale.Duration(value), " min")
		}
		return locale.Duration(value)
	default:
		decimals := max(0, int(-math.Floor(math.Log10(step)+1e-9)))
		text := strconv.FormatFloat(domain.Round(value, decimals), 'f', decimals, 64)
		if math.Abs(value) >= 1e9 {
			text = strconv.FormatFloat(value, 'g', 4, 64)
		}
		if l.DecimalComma {
			return strings.Replace(text, ".", ",", 1)
		}
		return text
	}
}

// caption names the axis with its unit.
func (a Axis) caption() string {
	if a.Title != "" && a.Unit != "" {
		return a.Title + " (" + a.Unit + ")"
	}
	return a.Title + a.Unit
}
