package garmin

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/sportname"
	"github.com/pacer-coach/pacer/internal/outbound"
)

const (
	// The Personal API fails on pages that the sign-in route serves.
	personalPage, signInPage, smallestPage = 20, 100, 5
	activityPath                           = "/activity-service/activity/"
)

type typeKey struct {
	Key string `json:"typeKey"`
}

type activityRow struct {
	ID          outbound.ID `json:"activityId"`
	Name        string      `json:"activityName"`
	Description string      `json:"description"`
	Start       stamp       `json:"startTimeGMT"`
	LocalStart  stamp       `json:"startTimeLocal"`
	Type        typeKey     `json:"activityType"`
	Event       typeKey     `json:"eventType"`
	WorkoutID   outbound.ID `json:"workoutId"`
	Manual      bool        `json:"manualActivity"`
	Parent      bool        `json:"parent"`
	TimerS      number      `json:"duration"`
	ElapsedS    number      `json:"elapsedDuration"`
	MovingS     number      `json:"movingDuration"`
	DistanceM   number      `json:"distance"`
	AscentM     number      `json:"elevationGain"`
	DescentM    number      `json:"elevationLoss"`
	AvgHR       number      `json:"averageHR"`
	MaxHR       number      `json:"maxHR"`
	Kcal        number      `json:"calories"`
	StepCadence number      `json:"averageRunningCadenceInStepsPerMinute"`
	RideCadence number      `json:"averageBikingCadenceInRevPerMinute"`
	PowerW      number      `json:"avgPower"`
	Aerobic     number      `json:"aerobicTrainingEffect"`
	Anaerobic   number      `json:"anaerobicTrainingEffect"`
}

func (a activityRow) day() domain.Date { return cmp.Or(a.LocalStart.Day(), a.Start.Day()) }

func (a activityRow) listed() domain.Listed {
	const cyclesPerStep = 0.5
	summary := domain.Summary{
		Start: a.Start.UTC(), UTCOffsetS: utcOffset(a.Start, a.LocalStart), Name: a.Name, Description: a.Description,
		DistanceM: a.DistanceM.Positive().Round(2), TimerS: a.TimerS.Positive().Round(3), MovingS: a.MovingS.Positive().Round(3), ElapsedS: a.ElapsedS.Positive().Round(3),
		AscentM: a.AscentM.Round(1), DescentM: a.DescentM.Round(1), AvgHR: a.AvgHR.Positive(), MaxHR: a.MaxHR.Positive(),
		AvgCadence: a.StepCadence.Positive().Times(cyclesPerStep).Else(a.RideCadence.Positive()), AvgPowerW: a.PowerW.Positive(), CaloriesKcal: a.Kcal.Positive(),
		AerobicEffect: a.Aerobic.Round(1), AnaerobicEffect: a.Anaerobic.Round(1), WorkoutRef: workoutRef(a.WorkoutID),
	}
	summary.Sport, summary.SubSport = sportname.OfGarmin(a.Type.Key)
	if a.Start.IsZero() {
		summary.Start, summary.WallClock = a.LocalStart.UTC(), true
	}
	if a.Event.Key == "race" {
		summary.Kind = domain.KindRace
	}
	if a.Manual {
		summary.AddFlag(domain.FlagManual)
	}
	return domain.Listed{ID: string(a.ID), Date: a.day(), Summary: summary, HasFile: !a.Manual, Legs: a.Parent || a.Type.Key == "multi_sport"}
}

func workoutRef(id outbound.ID) string {
	if id == "" {
		return ""
	}
	return string(domain.SourceGarmin) + ":" + string(id)
}

// activityPage returns rows, newest first, up to a last day unless that is zero.
func (c *Client) activityPage(ctx context.Context, start, limit int, last domain.Date) (rows []activityRow, err error) {
	path := fmt.Sprintf("/activitylist-service/activities/search/activities?start=%d&limit=%d", start, limit)
	if !last.IsZero() {
		// The first day lies before any activity, so that older rows can vouch for the list.
		path += "&startDate=1970-01-01&endDate=" + last.String()
	}
	err = c.Call(ctx, http.MethodGet, path, nil, &rows)
	return rows, err
}

// Activities lists the newest days of a period, about a page's worth. With a
// Misshapen error, the listing holds what could be read and vouches for nothing.
func (c *Client) Activities(ctx context.Context, period domain.Period) (domain.Listing, error) {
	listing, limit, seen := domain.Listing{Period: period}, signInPage, map[outbound.ID]bool{}
	if c.personal() {
		limit = personalPage
	}
	var fault error
	for start := 0; ; {
		rows, err := c.activityPage(ctx, start, limit, period.To)
		if c.tooMuch(err) && limit/2 >= smallestPage {
			limit /= 2
			continue
		} else if err != nil && (outbound.KindOf(err) != outbound.Misshapen || len(rows) == 0) {
			return domain.Listing{}, err
		}
		known, oldest := len(seen), period.To
		for _, row := range rows {
			if row.ID == "" || row.day().IsZero() {
				err = cmp.Or(err, c.misshapen("activityId or startTimeGMT"))
			} else if !seen[row.ID] {
				seen[row.ID], oldest = true, min(oldest, row.day())
				listing.Activities = append(listing.Activities, row.listed())
			}
		}
		fault, start = cmp.Or(fault, err), start+len(rows)
		if len(rows) >= limit && oldest < period.To {
			// The oldest day may go on in the next page.
			listing.Period.From = max(period.From, oldest+1)
			break
		} else if len(seen) == known || oldest < period.From {
			break
		}
	}
	if len(seen) > 0 && fault == nil {
		listing.Vouches = []string{""}
	}
	return listing, fault
}

// Describe adds what the list lacks: the self-rating and, if the kit has any, the gear.
func (c *Client) Describe(ctx context.Context, listed domain.Listed, kit domain.Kit) (domain.Summary, error) {
	var detail struct {
		Summary struct {
			RPE  number `json:"directWorkoutRpe"` // ten times the rating
			Feel number `json:"directWorkoutFeel"`
		} `json:"summaryDTO"`
		Metadata struct {
			WorkoutID outbound.ID `json:"associatedWorkoutId"`
		} `json:"metadataDTO"`
	}
	summary := listed.Summary
	err := c.Call(ctx, http.MethodGet, activityPath+url.PathEscape(listed.ID), nil, &detail)
	const rpeScale = 0.1
	summary.RPE, summary.Feel = detail.Summary.RPE.Positive().Times(rpeScale).Round(1), detail.Summary.Feel.Opt
	summary.WorkoutRef = cmp.Or(summary.WorkoutRef, workoutRef(detail.Metadata.WorkoutID))
	if err = domain.UnlessNotFound(err); err != nil || len(kit.Gear) == 0 {
		return summary, err
	}
	var gear []gearRow
	err = c.Call(ctx, http.MethodGet, gearPath+"?activityId="+url.QueryEscape(listed.ID), nil, &gear)
	for _, piece := range gear {
		summary.Gear = append(summary.Gear, piece.name())
	}
	return summary, domain.UnlessNotFound(err)
}

// Exists reports whether an activity that the list no longer shows is still there.
func (c *Client) Exists(ctx context.Context, id string) (bool, error) {
	_, err := c.get(ctx, activityPath+url.PathEscape(id))
	return err == nil, domain.UnlessNotFound(err)
}

// Download returns an activity's original file, in a zip, or else Garmin's TCX
// export of it. It is NotFound when there is none.
func (c *Client) Download(ctx context.Context, id string, original bool) ([]byte, error) {
	path, accept := "/download-service/files/activity/", "*/*"
	switch {
	case c.personal() && !original:
		return nil, domain.Errorf(domain.NotFound, "The Personal API has no exports.")
	case c.personal():
		accept = "application/zip, application/x-zip-compressed, application/octet-stream"
	case !original:
		path = "/download-service/export/tcx/activity/"
	}
	return c.do(ctx, path+url.PathEscape(id), outbound.Request{Method: http.MethodGet, Header: http.Header{"Accept": {accept}}, MaxBytes: domain.MaxFileBytes})
}
