package intervals

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
)

const (
	// The list has no paging, so it is asked for by periods of this length.
	listDays     = 90
	markDays     = 3
	activityPath = "/activity/"
)

// aboutAnActivity tells the paths where a refusal means that one activity is
// withheld, not that the key is bad.
func aboutAnActivity(path string) bool { return strings.HasPrefix(path, activityPath) }

type activityRow struct {
	ID          outbound.ID `json:"id"`
	Name        string      `json:"name"`
	Description string      `json:"description"`
	Type        string      `json:"type"`
	SubType     string      `json:"sub_type"`
	Source      string      `json:"source"`
	Device      string      `json:"device_name"`
	Start       stamp       `json:"start_date"`
	LocalStart  stamp       `json:"start_date_local"`
	Race        bool        `json:"race"`
	Trainer     bool        `json:"trainer"`
	EventID     outbound.ID `json:"paired_event_id"`
	TimerS      number      `json:"icu_recording_time"`
	MovingS     number      `json:"moving_time"`
	ElapsedS    number      `json:"elapsed_time"`
	DistanceM   number      `json:"distance"`
	AscentM     number      `json:"total_elevation_gain"`
	DescentM    number      `json:"total_elevation_loss"`
	AvgHR       number      `json:"average_heartrate"`
	MaxHR       number      `json:"max_heartrate"`
	Cadence     number      `json:"average_cadence"` // full cycles a minute
	PowerW      number      `json:"icu_average_watts"`
	Kcal        number      `json:"calories"`
	RPE         number      `json:"icu_rpe"`
	Feel        number      `json:"feel"` // 1 strong to 5 weak
	Gear        struct {
		ID outbound.ID `json:"id"`
	} `json:"gear"`
}

func (a activityRow) day() domain.Date { return cmp.Or(a.LocalStart.Day(), a.Start.Day()) }

// stub reports whether the service withholds all but the time, as it does for
// what came through Strava.
func (a activityRow) stub() bool { return a.Type == "" }

func (a activityRow) listed() domain.Listed {
	summary := domain.Summary{
		Start: a.Start.UTC(), Name: a.Name, Description: a.Description, Device: a.Device,
		DistanceM: a.DistanceM.Positive(), TimerS: a.TimerS.Positive().Else(a.MovingS.Positive()), MovingS: a.MovingS.Positive(), ElapsedS: a.ElapsedS.Positive(),
		AscentM: a.AscentM.Opt, DescentM: a.DescentM.Opt, AvgHR: a.AvgHR.Positive(), MaxHR: a.MaxHR.Positive(),
		AvgCadence: a.Cadence.Positive(), AvgPowerW: a.PowerW.Positive(), CaloriesKcal: a.Kcal.Positive(), RPE: a.RPE.Positive(),
	}
	if a.Start.IsZero() {
		summary.Start, summary.WallClock = a.LocalStart.UTC(), true
	} else if !a.LocalStart.IsZero() {
		summary.UTCOffsetS = domain.Some(a.LocalStart.Sub(a.Start.Time).Seconds())
	}
	summary.Sport, summary.SubSport = sportOf(a.Type)
	if a.Trainer && summary.SubSport == "" {
		summary.SubSport = map[domain.Sport]domain.SubSport{domain.Run: domain.Treadmill, domain.Ride: domain.Indoor}[summary.Sport]
	}
	const weakest, feelStep = 5, 25
	if feel := a.Feel.Or(0); feel >= 1 && feel <= weakest {
		summary.Feel = domain.Some((weakest - feel) * feelStep)
	}
	if a.Race || a.SubType == "RACE" {
		summary.Kind = domain.KindRace
	}
	if a.EventID != "" {
		summary.WorkoutRef = string(domain.SourceIntervals) + ":" + string(a.EventID)
	}
	if a.Gear.ID != "" {
		summary.Gear = []string{string(a.Gear.ID)} // Describe puts its name here
	}
	if a.stub() {
		summary.AddFlag(domain.FlagNoDetails)
	} else if a.Source == "MANUAL" {
		summary.AddFlag(domain.FlagManual)
	}
	return domain.Listed{ID: string(a.ID), Date: a.day(), Summary: summary, Via: a.via(), HasFile: !a.stub() && a.Source != "MANUAL"}
}

// via sets Garmin's activities apart: the service may have to stop passing
// them on, and they would then vanish without having been deleted.
func (a activityRow) via() string {
	if a.Source == "GARMIN_CONNECT" {
		return a.Source
	}
	return ""
}

// list asks for a day more, since a bare date may not cover its whole day.
func (c *Client) list(ctx context.Context, period domain.Period, query string) (rows []activityRow, err error) {
	err = c.Call(ctx, http.MethodGet, c.AthletePath("/activities?oldest="+period.From.String()+"&newest="+period.To.AddDays(1).String()+query), nil, &rows)
	return rows, err
}

// Activities lists the newest days of a period. With a Misshapen error, the
// listing holds what could be read and vouches for nothing.
func (c *Client) Activities(ctx context.Context, period domain.Period) (domain.Listing, error) {
	// Days before the period are asked for too: their rows vouch for the list.
	rows, fault := c.list(ctx, domain.Period{From: period.To.AddDays(1 - listDays), To: period.To}, "")
	if fault != nil && (outbound.KindOf(fault) != outbound.Misshapen || len(rows) == 0) {
		return domain.Listing{}, fault
	}
	listing := domain.Listing{Period: period.Last(listDays)}
	for _, row := range rows {
		if row.ID == "" || row.day().IsZero() {
			fault = cmp.Or(fault, c.misshapen("id or start_date_local"))
			continue
		}
		listing.Activities = append(listing.Activities, row.listed())
		if !row.stub() {
			listing.Vouches = append(listing.Vouches, "", row.via())
		}
	}
	if fault != nil {
		listing.Vouches = nil
		return listing, fault
	}
	var err error
	if listing.Period != period && !slices.ContainsFunc(rows, func(row activityRow) bool { return listing.Period.Holds(row.day()) }) {
		listing.Period.From, err = c.emptySince(ctx, domain.Period{From: period.From, To: listing.Period.From - 1})
	}
	return listing, err
}

// emptySince returns the day after the newest activity of a period, so that
// years without any cost one request.
func (c *Client) emptySince(ctx context.Context, period domain.Period) (domain.Date, error) {
	rows, err := c.list(ctx, period, "&limit=1")
	if err != nil {
		return period.To + 1, err
	}
	since := period.From
	for _, row := range rows {
		since = max(since, min(row.day(), period.To)+1)
	}
	return since, nil
}

// Mark returns text that changes when the last days do, for two requests.
func (c *Client) Mark(ctx context.Context, today domain.Date, _ string, _ []domain.Source) (string, error) {
	period, digest := domain.Period{From: today.AddDays(1 - markDays), To: today}, sha256.New()
	rows, err := c.list(ctx, period, "")
	if err != nil {
		return "", err
	}
	for _, row := range rows {
		fmt.Fprintln(digest, row.listed())
	}
	wellness, err := c.fetchWellness(ctx, period)
	digest.Write(wellness)
	return fmt.Sprintf("%x", digest.Sum(nil)), err
}

// Describe names the activity's gear. It makes no request.
func (c *Client) Describe(_ context.Context, listed domain.Listed, kit domain.Kit) (domain.Summary, error) {
	summary := listed.Summary
	summary.Gear = nil
	for _, gear := range kit.Gear {
		if slices.Contains(listed.Summary.Gear, gear.ID) {
			summary.Gear = append(summary.Gear, gear.Name)
		}
	}
	return summary, nil
}

// Exists reports whether an activity that the list no longer shows is still
// there. One that is withheld is.
func (c *Client) Exists(ctx context.Context, id string) (bool, error) {
	_, err := c.get(ctx, activityPath+url.PathEscape(id))
	switch {
	case domain.CodeOf(err) == domain.NotFound:
		return false, nil
	case outbound.KindOf(err) == outbound.Rejected:
		return true, nil
	default:
		return true, err
	}
}

// Download returns the file that was uploaded, often in gzip, or else the FIT
// file that the service builds from its streams. It is NotFound when withheld.
func (c *Client) Download(ctx context.Context, id string, original bool) ([]byte, error) {
	route := "/fit-file"
	if original {
		route = "/file"
	}
	body, err := c.do(ctx, activityPath+url.PathEscape(id)+route, outbound.Request{Header: http.Header{"Accept": {"*/*"}}, MaxBytes: domain.MaxFileBytes})
	if outbound.KindOf(err) == outbound.Rejected {
		err = domain.Errorf(domain.NotFound, "%w", err)
	}
	return body, err
}
