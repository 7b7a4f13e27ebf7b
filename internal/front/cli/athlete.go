package cli

import (
	"context"
	"strings"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/athlete"
)

type athleteCommand struct {
	Show          athleteShowCommand   `cmd:"" default:"withargs" help:"Show the profile, thresholds and zones."`
	Set           athleteSetCommand    `cmd:"" help:"Set the time zone, units or thresholds."`
	Add           athleteAddCommand    `cmd:"" help:"Add another athlete."`
	Share         shareCommand         `cmd:"" help:"Give a coach access, or take it back."`
	ResetPassword resetPasswordCommand `cmd:"" help:"Print a link that sets the password; it also invites a new athlete."`
}

type athleteShowCommand struct {
	Include []string `json:"include" help:"Further parts, such as threshold_history."`
}

func (cmd *athleteShowCommand) Run(ctx context.Context, s *Session) error {
	return show(ctx, s, "get_athlete", cmd, layOutAthlete)
}

func layOutAthlete(p *Page, a athlete.Athlete) {
	p.Title("Athlete: %s", a.Name)
	p.Fields("Time zone", a.TimeZone, "Units", string(a.Units), "Language", string(a.Language),
		"Sex", string(a.Sex), "Born", a.BirthDate.String(), "Weight", a.Weight, "Not set", spaced(strings.Join(a.Missing, ", ")))
	threshold := func(t athlete.Threshold) []string {
		return []string{t.Title, string(t.Sport), t.Text, t.From.String(), string(t.Origin) + when(t.Basis != "", ": "+t.Basis)}
	}
	header := []string{"", "Sport", ">Value", "Since", "Known from"}
	titledTable(p, "Thresholds", header, a.Thresholds, threshold)
	layOutZones(p, a.Zones)
	if a.Training != nil {
		p.Title("Training")
		p.Line("%s", a.Training.Finding)
	}
	result := func(r athlete.Race) []string { return []string{r.Distance, r.Time, r.Pace, r.Date.String(), r.Name} }
	titledTable(p, "Personal bests", []string{">Distance", ">Time", ">Pace", "Date", ""}, a.PersonalBests, result)
	titledTable(p, "Races", []string{">Distance", ">Time", ">Pace", "Date", ""}, a.Races, result)
	layOutGoals(p, a.Goals)
	layOutConstraints(p, a.Constraints)
	titledTable(p, "Changes", header, a.ThresholdHistory, threshold)
	layOutCourses(p, a.Courses)
	titledTable(p, "Gear", []string{"Name", ">Distance", ""}, a.Gear, func(g athlete.Gear) []string {
		return []string{g.Name, g.Distance, when(g.Retired, "retired") + g.Warning}
	})
	titledTable(p, "Records", []string{"", ">Best", "Date"}, a.Records, func(r athlete.Record) []string {
		return []string{spaced(r.Name), r.Text, r.Date.String()}
	})
	titledTable(p, "Devices", []string{"Name", "Firmware"}, a.Devices, func(d domain.Device) []string { return []string{d.Name, d.Firmware} })
	for _, connection := range a.Connections {
		p.Gap()
		layOutConnection(p, connection)
	}
	if a.Services != nil {
		layOutServices(p, *a.Services)
	}
	p.Note(a.NextStep)
}

type athleteSetCommand struct {
	TimeZone       string   `json:"time_zone" placeholder:"Europe/Paris" help:"Where your days begin and end."`
	Units          string   `json:"units" placeholder:"metric|imperial" help:"Kilometres or miles."`
	Language       string   `json:"language" placeholder:"en|fr|de|es" help:"Your language."`
	Sex            string   `json:"sex" placeholder:"female|male" help:"Used for load from heart rate."`
	BirthDate      string   `json:"birth_date" placeholder:"YYYY-MM-DD" help:"Used to estimate your maximum heart rate."`
	Weight         string   `json:"weight" placeholder:"70kg" help:"Today's weight."`
	MaxHR          string   `json:"max_hr" placeholder:"BPM" help:"Maximum heart rate."`
	RestingHR      string   `json:"resting_hr" placeholder:"BPM" help:"Resting heart rate."`
	ThresholdHR    string   `json:"threshold_hr" placeholder:"BPM" help:"The heart rate you can hold for an hour."`
	ThresholdPace  string   `json:"threshold_pace" placeholder:"4:30/km" help:"The pace you can hold for an hour."`
	VMAKmh         string   `json:"vma_kmh" name:"vma-kmh" placeholder:"KMH" help:"The speed you can hold for six minutes."`
	FTPW           string   `json:"ftp_w" name:"ftp-w" placeholder:"WATTS" help:"The power you can hold for an hour."`
	CSS            string   `json:"css" placeholder:"1:45/100m" help:"Critical swim speed."`
	Sport          string   `json:"sport" help:"Limit heart rates or FTP to one sport."`
	EffectiveFrom  string   `json:"effective_from" placeholder:"YYYY-MM-DD" help:"From when the thresholds hold."`
	SendWorkoutsTo string   `json:"send_workouts_to" placeholder:"garmin|intervals|none" help:"Where workouts go when several services are connected."`
	Forget         []string `json:"forget_thresholds" placeholder:"max_hr" help:"Drop your own values for these thresholds."`
}

func (cmd *athleteSetCommand) Run(ctx context.Context, s *Session) error {
	return show(ctx, s, "update_athlete", cmd, func(p *Page, updated athlete.Updated) {
		for _, change := range updated.Changes {
			p.Line("%s", change)
		}
		layOutAthlete(p, updated.Athlete)
	})
}

type athleteAddCommand struct {
	Name string `arg:"" help:"What to call them."`
}

func (cmd *athleteAddCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	added, err := account.Add(ctx, c.DB, cmd.Name)
	if err != nil {
		return err
	}
	return s.Print(struct {
		Name string `json:"name"`
	}{added.Name}, func(p *Page) { p.Line("Added %s. Use their data with --athlete %q.", added.Name, added.Name) })
}
