package garmin

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
)

const gearPath = "/gear-service/gear/filterGear"

type gearStats struct {
	DistanceM number `json:"totalDistance"`
}

type gearRow struct {
	gearStats
	UUID   string `json:"uuid"`
	Name   string `json:"displayName"`
	Model  string `json:"customMakeModel"`
	Type   string `json:"gearTypeName"`
	Status string `json:"gearStatusName"`
	Since  stamp  `json:"dateBegin"`
	LimitM number `json:"maximumMeters"`
}

func (g gearRow) name() string { return cmp.Or(g.Name, g.Model, g.Type) }

func (g gearRow) retired() bool { return strings.EqualFold(g.Status, "retired") }

// fetchGear returns the list of gear, with the distance of each piece in use.
func (c *Client) fetchGear(ctx context.Context) ([]byte, error) {
	profile, err := c.socialProfile(ctx)
	if err != nil {
		return nil, err
	}
	var gear []gearRow
	if err := c.Call(ctx, http.MethodGet, gearPath+"?userProfilePk="+string(profile.ProfileID), nil, &gear); err != nil {
		return nil, err
	}
	for i := range gear {
		if !gear[i].retired() {
			if err := c.Call(ctx, http.MethodGet, "/gear-service/gear/stats/"+url.PathEscape(gear[i].UUID), nil, &gear[i].gearStats); domain.UnlessNotFound(err) != nil {
				return nil, err
			}
		}
	}
	return json.Marshal(gear)
}

func readGear(c *Client, body []byte, _ domain.Period, r *domain.Readings) error {
	var rows []gearRow
	err := c.decode(body, &rows)
	for _, row := range rows {
		r.Kit.Gear = append(r.Kit.Gear, domain.Gear{
			ID: row.UUID, Name: row.name(), Type: strings.ToLower(row.Type), Since: row.Since.Day(),
			Retired: row.retired(), DistanceM: row.DistanceM.Round(0), LimitM: row.LimitM.Positive(),
		})
	}
	return err
}

type deviceRow struct {
	ID       outbound.ID `json:"deviceId"`
	Name     string      `json:"productDisplayName"`
	Firmware string      `json:"currentFirmwareVersion"`
	Primary  bool        `json:"primaryActivityTrackerIndicator"`
	Run      bool        `json:"runningWorkoutCapable"`
	Ride     bool        `json:"cyclingWorkoutCapable"`
	Swim     bool        `json:"swimWorkoutCapable"`
	Walk     bool        `json:"walkWorkoutCapable"`
	Strength bool        `json:"strengthWorkoutCapable"`
	Mobility bool        `json:"mobilityWorkoutCapable"`
	Yoga     bool        `json:"yogaWorkoutCapable"`
	Cardio   bool        `json:"cardioWorkoutCapable"`
	HIIT     bool        `json:"hiitWorkoutCapable"`
}

func readDevices(c *Client, body []byte, _ domain.Period, r *domain.Readings) error {
	var rows []deviceRow
	err := c.decode(body, &rows)
	for _, row := range rows {
		device := domain.Device{ID: string(row.ID), Name: row.Name, Firmware: row.Firmware, Primary: row.Primary}
		capable := map[domain.Sport]bool{
			domain.Run: row.Run, domain.Ride: row.Ride, domain.Swim: row.Swim, domain.Walk: row.Walk, domain.Strength: row.Strength,
			domain.Mobility: row.Mobility, domain.Yoga: row.Yoga, domain.Cardio: row.Cardio, domain.HIIT: row.HIIT,
		}
		for _, sport := range domain.Run.Values() {
			if capable[domain.Sport(sport)] {
				device.WorkoutSports = append(device.WorkoutSports, domain.Sport(sport))
			}
		}
		r.Kit.Devices = append(r.Kit.Devices, device)
	}
	return err
}

// recordNames holds the types of record whose meaning is known.
var recordNames = map[int]string{
	1: "1k", 2: "mile", 3: "5k", 4: "10k", 5: "half", 6: "marathon",
	7: "longest_run", 8: "longest_ride", 9: "ride_ascent", 12: "steps_day", 13: "steps_week", 14: "steps_month",
}

func readRecords(c *Client, body []byte, _ domain.Period, r *domain.Readings) error {
	var rows []struct {
		Type    int    `json:"typeId"`
		Value   number `json:"value"`
		At      stamp  `json:"prStartTimeGmt"`
		LocalAt stamp  `json:"prStartTimeLocal"`
	}
	err := c.decode(body, &rows)
	for _, row := range rows {
		record, value := domain.Record{Name: recordNames[row.Type], Date: cmp.Or(row.LocalAt.Day(), row.At.Day())}, row.Value.Positive().Round(1)
		switch {
		case record.Name == "" || !value.Known():
			continue
		case strings.HasPrefix(record.Name, "longest"):
			record.DistanceM = value
		case strings.HasSuffix(record.Name, "ascent"):
			record.AscentM = value
		case strings.HasPrefix(record.Name, "steps"):
			record.Steps = value
		default:
			record.TimeS = value
		}
		r.Kit.Records = append(r.Kit.Records, record)
	}
	return err
}
