package garmin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/sportname"
	"github.com/pacer-coach/pacer/internal/outbound"
)

const (
	socialProfilePath = "/userprofile-service/socialProfile"
	settingsPath      = "/userprofile-service/userprofile/settings"
	personalDayPath   = "/usersummary-service/usersummary/daily?calendarDate={a}"
	summariesPath     = "/usersummary-service/v2/dailysummaries?startDate={a}&endDate={b}"
)

type socialProfile struct {
	DisplayName string      `json:"displayName"`
	ProfileID   outbound.ID `json:"profileId"`
}

func (p socialProfile) account() string { return cmp.Or(string(p.ProfileID), p.DisplayName) }

func (c *Client) socialProfile(ctx context.Context) (profile socialProfile, err error) {
	if c.profile != nil {
		return *c.profile, nil
	}
	if !c.personal() {
		err = c.Call(ctx, http.MethodGet, socialProfilePath, nil, &profile)
	}
	if c.personal() || domain.CodeOf(err) == domain.NotFound {
		err = c.Call(ctx, http.MethodGet, settingsPath, nil, &profile)
	}
	if err == nil && profile.DisplayName == "" && !c.personal() {
		err = c.misshapen("displayName")
	}
	if err == nil {
		c.profile = &profile
	}
	return profile, err
}

// Check proves the credentials with one read, and returns the account's id if
// Garmin gives it.
func (c *Client) Check(ctx context.Context) (account string, err error) {
	profile, err := c.socialProfile(ctx)
	if failure := outbound.FailureOf(err); failure.Kind == outbound.Rejected && failure.Status == http.StatusForbidden {
		return "", c.refused()
	} else if c.personal() && domain.CodeOf(err) == domain.NotFound {
		return "", nil // the key was good for a token
	}
	return profile.account(), err
}

// Mark returns text that changes when the watch uploads or an activity
// arrives. It costs two requests; one when the other Garmin route is watched too.
func (c *Client) Mark(ctx context.Context, today domain.Date, previous string, others []domain.Source) (string, error) {
	upload, err := c.uploadMark(ctx, today, previous)
	if domain.UnlessNotFound(err) != nil {
		return "", err
	}
	if !c.personal() && slices.Contains(others, domain.SourceGarminAPI) {
		return upload, nil
	}
	const newest = 5
	rows, err := c.activityPage(ctx, 0, newest, 0)
	digest := sha256.New()
	for _, row := range rows {
		fmt.Fprintln(digest, row.ID, row.Name)
	}
	return fmt.Sprintf("%s %x", upload, digest.Sum(nil)), err
}

func (c *Client) uploadMark(ctx context.Context, today domain.Date, previous string) (string, error) {
	if !c.personal() {
		var device struct {
			Upload stamp `json:"lastUsedDeviceUploadTime"`
		}
		err := c.Call(ctx, http.MethodGet, "/device-service/deviceservice/mylastused", nil, &device)
		return fmt.Sprint(device.Upload.UnixMilli()), err
	}
	// The route with the upload's time is not in Garmin's own client. Where it
	// is not served, the day's steps show an upload as well.
	const bySteps = "steps:"
	period := domain.Period{From: today, To: today}
	if !strings.HasPrefix(previous, bySteps) {
		var day daySummary
		if body, err := c.fetch(ctx, personalDayPath, period); domain.CodeOf(err) != domain.NotFound {
			err = cmp.Or(err, c.decode(body, &day))
			return fmt.Sprint(day.LastUpload.UnixMilli(), day.Steps.Or(0)), err
		}
	}
	mark := bySteps
	body, err := c.fetch(ctx, summariesPath, period)
	if err == nil {
		err = eachDay(c, body, "data", func(_ domain.Date, day groupedSummary) { mark += fmt.Sprint(day.Movement.Steps.Value.Or(0)) })
	}
	return mark, err
}

func readSettings(c *Client, body []byte, _ domain.Period, r *domain.Readings) error {
	var settings struct {
		TimeZone string `json:"timeZone"`
		System   string `json:"measurementSystem"`
	}
	err := c.decode(body, &settings)
	r.Profile.TimeZone = settings.TimeZone
	if settings.System == "metric" {
		r.Profile.Units = domain.Metric
	} else if strings.HasPrefix(settings.System, "statute") {
		r.Profile.Units = domain.Imperial
	}
	return err
}

func readUser(c *Client, body []byte, _ domain.Period, r *domain.Readings) error {
	var user struct {
		Gender         string `json:"gender"`
		BirthDate      stamp  `json:"birthDate"`
		ThresholdSpeed number `json:"lactateThresholdSpeed"`
	}
	err := c.decodeAt(body, "userData", &user)
	r.Profile.BirthDate = user.BirthDate.Day()
	if sex := domain.Sex(strings.ToLower(user.Gender)); sex == domain.Female || sex == domain.Male {
		r.Profile.Sex = sex
	}
	r.Current = domain.AppendDeviceThreshold(r.Current, domain.Threshold{Kind: domain.ThresholdSpeed, Sport: domain.Run}, user.ThresholdSpeed.Times(thresholdSpeedScale))
	return err
}

type zoneRow struct {
	Sport       string `json:"sport"`
	MaxHR       number `json:"maxHeartRateUsed"`
	RestingHR   number `json:"restingHeartRateUsed"`
	ThresholdHR number `json:"lactateThresholdHeartRateUsed"`
	Zone1       number `json:"zone1Floor"`
	Zone2       number `json:"zone2Floor"`
	Zone3       number `json:"zone3Floor"`
	Zone4       number `json:"zone4Floor"`
	Zone5       number `json:"zone5Floor"`
}

func readZones(c *Client, body []byte, _ domain.Period, r *domain.Readings) error {
	var rows []zoneRow
	err := c.decode(body, &rows)
	for _, row := range rows {
		sport, _ := sportname.OfGarmin(row.Sport)
		if row.Sport == "DEFAULT" {
			sport = ""
			r.Current = domain.AppendDeviceThreshold(r.Current, domain.Threshold{Kind: domain.RestingHR}, row.RestingHR.Opt)
		} else if sport == domain.OtherSport {
			continue
		}
		r.Current = domain.AppendDeviceThreshold(r.Current, domain.Threshold{Kind: domain.MaxHR, Sport: sport}, row.MaxHR.Opt)
		r.Current = domain.AppendDeviceThreshold(r.Current, domain.Threshold{Kind: domain.ThresholdHR, Sport: sport}, row.ThresholdHR.Opt)
		if row.Zone1.Known() {
			floors := []float64{row.Zone1.Or(0), row.Zone2.Or(0), row.Zone3.Or(0), row.Zone4.Or(0), row.Zone5.Or(0)}
			r.Kit.Zones = append(r.Kit.Zones, domain.WatchZones{Sport: sport, FloorsHR: floors})
		}
	}
	return err
}
