package app

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/provider/garmin"
	"github.com/pacer-coach/pacer/internal/pull"
)

// SourceSettings are the operator's; an athlete needs none of them.
type SourceSettings struct {
	GarminURL      string `env:"PACER_GARMIN_URL" name:"garmin-url" hidden:"" help:"Replaces scheme and host of every call to Garmin."`
	IntervalsURL   string `env:"PACER_INTERVALS_URL" name:"intervals-url" hidden:"" help:"Replaces scheme and host of every call to intervals.icu."`
	WithingsURL    string `env:"PACER_WITHINGS_URL" name:"withings-url" hidden:"" help:"Replaces scheme and host of every call to Withings."`
	NotionURL      string `env:"PACER_NOTION_URL" name:"notion-url" hidden:"" help:"Replaces scheme and host of every call to Notion."`
	RequestGap     string `env:"PACER_REQUEST_GAP" hidden:"" help:"Least time between two calls to one provider, such as 1s."`
	RequestTimeout string `env:"PACER_REQUEST_TIMEOUT" hidden:"" help:"How long a provider may stay silent, such as 15s."`

	GarminClientIDs        []string `env:"PACER_GARMIN_CLIENT_IDS" name:"garmin-client-ids" hidden:"" help:"Client ids for Garmin's token service, tried in order."`
	GarminMobileClientID   string   `env:"PACER_GARMIN_MOBILE_CLIENT_ID" hidden:"" help:"Client id of the mobile sign-in."`
	GarminAppUserAgent     string   `env:"PACER_GARMIN_APP_USER_AGENT" hidden:"" help:"User agent of token and data calls."`
	GarminMobileUserAgent  string   `env:"PACER_GARMIN_MOBILE_USER_AGENT" hidden:"" help:"User agent of the mobile sign-in."`
	GarminBrowserUserAgent string   `env:"PACER_GARMIN_BROWSER_USER_AGENT" hidden:"" help:"User agent of the other sign-ins."`

	sharedTurn func(context.Context, string, time.Duration) (time.Duration, error)
}

// The default gaps stay under Garmin's 100 requests a minute, and the 2,500 in
// 15 minutes of intervals.icu.
const (
	garminGap    = time.Second
	intervalsGap = 400 * time.Millisecond
	companionGap = 500 * time.Millisecond // Withings allows 120 a minute, and Notion 3 a second
)

// client builds the HTTP client of one service from its defaults. Its address is the named setting's.
func (s *SourceSettings) client(config outbound.Config, setting, address string) (*outbound.Client, error) {
	var addressErr, gapErr, timeoutErr error
	config.SharedTurn = s.sharedTurn
	config.Address, addressErr = outbound.ParseAddress(setting, address)
	config.Gap, gapErr = durationSetting("PACER_REQUEST_GAP", s.RequestGap, config.Gap)
	config.Timeout, timeoutErr = durationSetting("PACER_REQUEST_TIMEOUT", s.RequestTimeout, config.Timeout)
	return outbound.New(config), cmp.Or(addressErr, gapErr, timeoutErr)
}

func durationSetting(name, text string, fallback time.Duration) (time.Duration, error) {
	duration, err := time.ParseDuration(cmp.Or(text, fallback.String()))
	if err != nil || duration < 0 {
		return 0, domain.Errorf(domain.Invalid, "%s is %q. Write a time with its unit, such as 1s or 500ms.", name, text)
	}
	return duration, nil
}

func (a *app) openSources(s *SourceSettings, getenv func(string) string) error {
	garminHTTP, garminErr := s.client(outbound.Config{Service: "Garmin", Gap: garminGap}, "PACER_GARMIN_URL", s.GarminURL)
	intervalsHTTP, intervalsErr := s.client(outbound.Config{Service: "intervals.icu", Gap: intervalsGap}, "PACER_INTERVALS_URL", s.IntervalsURL)
	withingsHTTP, withingsErr := s.client(outbound.Config{Service: "Withings", Gap: companionGap}, "PACER_WITHINGS_URL", s.WithingsURL)
	notionHTTP, notionErr := s.client(outbound.Config{Service: "Notion", Gap: companionGap}, "PACER_NOTION_URL", s.NotionURL)
	keys := map[domain.Source]domain.Credentials{}
	if key := strings.TrimSpace(getenv("GARMIN_PERSONAL_API_KEY")); key != "" {
		keys[domain.SourceGarminAPI] = domain.Credentials{Key: key}
	}
	if key := strings.TrimSpace(getenv("INTERVALS_API_KEY")); key != "" {
		keys[domain.SourceIntervals] = domain.Credentials{Key: key, AthleteID: strings.TrimSpace(getenv("INTERVALS_ATHLETE_ID"))}
	}
	if key, diary := strings.TrimSpace(getenv("NOTION_TOKEN")), strings.TrimSpace(getenv("NOTION_DIARY_DATABASE_ID")); key != "" && diary != "" {
		keys[domain.SourceNotion] = domain.Credentials{Key: key, AthleteID: diary}
	}
	a.sources = &pull.Sources{
		Now: a.now, MachineZone: machineZone(getenv), EnvironmentKeys: keys, Intervals: intervalsHTTP, Withings: withingsHTTP, Notion: notionHTTP,
		Influx: outbound.New(outbound.Config{Service: "InfluxDB"}),
		Garmin: &garmin.Service{HTTP: garminHTTP, Now: a.now, Identity: garmin.Identity{
			TokenClientIDs: s.GarminClientIDs, MobileClientID: s.GarminMobileClientID,
			AppUserAgent: s.GarminAppUserAgent, MobileUserAgent: s.GarminMobileUserAgent, BrowserUserAgent: s.GarminBrowserUserAgent,
		}},
	}
	return cmp.Or(garminErr, intervalsErr, withingsErr, notionErr)
}
