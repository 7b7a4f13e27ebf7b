package domain

import (
	"context"
	"slices"
)

// Feed is one route of a provider that gives something other than activities.
// Fetching and reading are apart, so that a reply can be kept as it came.
type Feed struct {
	Name  string // never changes: cursors and kept replies are stored under it
	Route string // the path without ids or dates, for reports
	Reach Reach
	// MaxDays is the longest period of one request.
	MaxDays int
	// StandsInFor names the feed whose absence is the only reason to read this one.
	StandsInFor string
	// AlsoAt names a source that gives the same, and is preferred when connected.
	AlsoAt Source
	// Fetch fails with NotFound when the route is not offered, and with
	// OverLimit when a shorter period may work. Empty bytes mean no data.
	Fetch func(context.Context, Period) ([]byte, error)
	// Read returns all that could be read, even with an error.
	Read func(body []byte, asked Period) (Readings, error)
}

// Reach says how far back a feed is read.
type Reach int

// The reaches.
const (
	ReachHistory  Reach = iota // every day
	ReachIntraday              // the days for which curves are wanted
	ReachDetail                // likewise, and the last few days in any case
	ReachCurrent               // today's state; the reply may be private and is not kept
)

// Readings is what one reply holds. Sources are filled in by whoever stores it.
type Readings struct {
	Values []DailyValue
	// Spare holds values that are another feed's to give, by that feed's name.
	Spare  map[string][]DailyValue
	Series []Series
	// Thresholds are dated; Current ones hold now, since an unknown day.
	Thresholds, Current []Threshold
	Profile             Profile
	Kit                 Kit
}

// Add keeps a value if it is known and a person can show it.
func (r *Readings) Add(date Date, key DailyKey, value Opt) {
	metric, _ := key.Metric()
	if known, ok := value.Round(metric.Decimals).Get(); ok && date.Plausible() && metric.Plausible(known) {
		r.Values = append(r.Values, DailyValue{Date: date, Metric: key, Value: known})
	}
}

// Yield marks the values of some metrics as another feed's to give.
func (r *Readings) Yield(feed string, keys ...DailyKey) {
	if r.Spare == nil {
		r.Spare = map[string][]DailyValue{}
	}
	r.Values = slices.DeleteFunc(r.Values, func(v DailyValue) bool {
		yielded := slices.Contains(keys, v.Metric)
		if yielded {
			r.Spare[feed] = append(r.Spare[feed], v)
		}
		return yielded
	})
}

// Dated reports whether the reply held anything about a day.
func (r *Readings) Dated() bool {
	return len(r.Values)+len(r.Spare)+len(r.Series)+len(r.Thresholds) > 0
}

// Listing is a source's activities over a period.
type Listing struct {
	// Period is the part of what was asked for that the listing is complete
	// for. It ends where that ends.
	Period     Period
	Activities []Listed
	// Vouches lists the Via of every whole activity in the reply, within the
	// period or not. Only for those does absence suggest a deletion.
	Vouches []string
}

// Listed is a row of a source's list of activities.
type Listed struct {
	ID      string  `json:"id"`
	Date    Date    `json:"date"`
	Summary Summary `json:"summary"`
	// Via is how the activity reached the source.
	Via     string `json:"via,omitempty"`
	HasFile bool   `json:"has_file,omitempty"`
	// Legs says that the summary is that of several sports together.
	Legs bool `json:"legs,omitempty"`
}

// AppendDeviceThreshold adds a source's threshold, if a person can have the value.
func AppendDeviceThreshold(list []Threshold, threshold Threshold, value Opt) []Threshold {
	bounds := map[ThresholdKind][2]float64{
		MaxHR: {100, 240}, RestingHR: {25, 120}, ThresholdHR: {80, 220}, ThresholdSpeed: {1, 7.5}, FTP: {30, 800}, CSS: {0.3, 2.2},
	}[threshold.Kind]
	const decimals = 4
	if threshold.Value, threshold.Origin = value.Round(decimals).Or(0), FromDevice; threshold.Value < bounds[0] || threshold.Value > bounds[1] {
		return list
	}
	return append(list, threshold)
}
