package domain

import (
	"context"
	"log/slog"
	"time"
)

// Connection is an athlete's link to a source, without its credentials.
type Connection struct {
	Source Source `json:"source"`
	// Account is the source's id of the athlete, to notice a change of account.
	Account string `json:"account,omitempty"`
	// FromEnvironment says that the key came from a variable, and follows it.
	FromEnvironment bool `json:"from_environment,omitempty"`
	// KeyEnds is the last day of a key that expires, when it is known.
	KeyEnds Date `json:"key_ends,omitzero"`
	// LastSync is when the latest days were last known to be up to date.
	LastSync time.Time `json:"last_sync,omitzero"`
	// NextSync is when a background sync is due.
	NextSync time.Time `json:"next_sync,omitzero"`
	// CoolUntil is when the source may be contacted again after a 429.
	CoolUntil time.Time `json:"cool_until,omitzero"`
	// Trouble is what stopped the last attempt. NeedsLogin stops background syncs.
	Trouble *Error `json:"trouble,omitempty"`
	// Coverage is how much of the history has arrived.
	Coverage Coverage `json:"coverage,omitzero"`
	// Faults are the routes whose last reply could not be read in full.
	Faults []RouteFault `json:"faults,omitempty"`
}

// Coverage tells a short history from one that is still arriving.
type Coverage struct {
	// From is the day since which every route has been read.
	From Date `json:"from,omitzero"`
	// Complete says that nothing older is left to read.
	Complete bool `json:"complete,omitempty"`
	// Limited says that the athlete asked for nothing older.
	Limited bool `json:"limited,omitempty"`
}

// RouteFault is something wrong with one route of a source.
type RouteFault struct {
	Route   string `json:"route"`
	Message string `json:"message"`
}

// Credentials open a connection. They print as a placeholder, and their JSON
// is for encrypted storage alone.
type Credentials struct {
	Key          string `json:"key,omitempty"`
	AccessToken  string `json:"access_token,omitempty"`
	RefreshToken string `json:"refresh_token,omitempty"`
	ClientID     string `json:"client_id,omitempty"`
	// RenewAt is when to replace the access token; zero waits for a refusal.
	RenewAt time.Time `json:"renew_at,omitzero"`
	// KeyEnds is set when a token gave away the key's last day.
	KeyEnds Date `json:"key_ends,omitzero"`
	// AthleteID is the source's id of the athlete, when it is not implied by a key.
	AthleteID string `json:"athlete_id,omitempty"`
	// China marks an account at garmin.cn.
	China bool `json:"china,omitempty"`
	// Address is where an InfluxDB answers, whose database is AthleteID.
	Address string `json:"address,omitempty"`
	// Columns are those of a diary in Notion, whose database is AthleteID.
	Columns DiaryColumns `json:"columns,omitzero"`
}

// DiaryColumns names the columns of a diary kept elsewhere. An empty one has its usual name.
type DiaryColumns struct {
	Date    string `json:"date,omitempty"`
	Stress  string `json:"stress,omitempty"`
	Niggles string `json:"niggles,omitempty"`
	Notes   string `json:"notes,omitempty"`
}

func (Credentials) String() string { return "[credentials]" }

// GoString keeps secrets out of %#v.
func (c Credentials) GoString() string { return c.String() }

// LogValue keeps secrets out of logs.
func (c Credentials) LogValue() slog.Value { return slog.StringValue(c.String()) }

// Renewer calls renew with the stored credentials, while no other process
// can, and saves the result before it returns it.
type Renewer func(ctx context.Context, renew func(context.Context, Credentials) (Credentials, error)) (Credentials, error)

// ListsActivities reports whether a connection keeps a list of activities whose files are fetched one by one.
func (s Source) ListsActivities() bool {
	return s != SourceWithings && s != SourceNotion && s != SourceInflux && s != SourceMirror
}

// Title returns the name that an athlete knows a source by.
func (s Source) Title() string {
	switch s {
	case SourceGarminAPI:
		return "Garmin Personal API"
	case SourceGarmin:
		return "Garmin sign-in"
	case SourceIntervals:
		return "intervals.icu"
	case SourceWithings:
		return "Withings"
	case SourceInflux:
		return "InfluxDB"
	case SourceMirror:
		return "InfluxDB mirror"
	case SourceNotion:
		return "Notion"
	default:
		return string(s)
	}
}
