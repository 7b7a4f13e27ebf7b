package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/provider/garmin"
	"github.com/pacer-coach/pacer/internal/provider/intervals"
	"github.com/pacer-coach/pacer/internal/pull"
)

type connectCommand struct {
	GarminAPI connectGarminAPICommand `cmd:"" name:"garmin-api" help:"Recommended: Garmin's official, read-only Personal API, with a key. It cannot send workouts."`
	Intervals connectIntervalsCommand `cmd:"" help:"intervals.icu, with a key. It also takes workouts to Garmin, Coros, Suunto and Wahoo."`
	Garmin    connectGarminCommand    `cmd:"" help:"Garmin by signing in: unofficial, but it adds Training Readiness and more, and sends workouts."`
	Withings  connectWithingsCommand  `cmd:"" help:"Withings: weight, body composition and blood pressure."`
	Notion    connectNotionCommand    `cmd:"" help:"A running diary in Notion."`
	Influx    connectInfluxCommand    `cmd:"" help:"The InfluxDB of garmin-grafana or Garvis Coach, to read its history."`
	Mirror    connectMirrorCommand    `cmd:"" name:"influx-mirror" help:"An InfluxDB that Pacer keeps filled as garmin-grafana would, for its dashboards."`
}

// connected is the result of connect.
type connected struct {
	Source    domain.Source `json:"source"`
	Connected bool          `json:"connected"`
	Notes     []string      `json:"notes,omitempty"`
}

type connectGarminAPICommand struct {
	KeyFile string      `placeholder:"FILE" help:"A file that holds the key, or - for standard input."`
	Expires domain.Date `placeholder:"YYYY-MM-DD" help:"The key's last day, to be warned two weeks ahead."`
	China   bool        `help:"The account is at garmin.cn."`
}

func (cmd *connectGarminAPICommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	key, err := s.secret(ctx, cmd.KeyFile, "--key-file", c.Sources.EnvironmentKeys[domain.SourceGarminAPI].Key,
		"Make a key at "+garmin.KeyPage+". Garmin lets only you use it, on your own installation.", "Key")
	if err != nil {
		return err
	}
	if err := c.Sources.ConnectKey(ctx, c.Athlete.ID, domain.SourceGarminAPI, pull.Key{Text: key, Ends: cmd.Expires, China: cmd.China}); err != nil {
		return err
	}
	return s.printConnected(ctx, c, domain.SourceGarminAPI)
}

type connectIntervalsCommand struct {
	KeyFile   string `placeholder:"FILE" help:"A file that holds the key, or - for standard input."`
	AthleteID string `env:"INTERVALS_ATHLETE_ID" placeholder:"i12345" help:"Whose data, if not that of the key's owner."`
}

func (cmd *connectIntervalsCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	key, err := s.secret(ctx, cmd.KeyFile, "--key-file", c.Sources.EnvironmentKeys[domain.SourceIntervals].Key,
		"Your key is under Developer Settings at "+intervals.KeyPage+".", "Key")
	if err != nil {
		return err
	}
	if err := c.Sources.ConnectKey(ctx, c.Athlete.ID, domain.SourceIntervals, pull.Key{Text: key, AthleteID: cmd.AthleteID}); err != nil {
		return err
	}
	return s.printConnected(ctx, c, domain.SourceIntervals)
}

func (s *Session) printConnected(ctx context.Context, c Connection, source domain.Source, notes ...string) error {
	connections, err := connectionsOf(ctx, c)
	if err != nil {
		return err
	}
	for _, connection := range connections {
		if connection.Source == source {
			notes = append(notes, connection.Attention...)
		}
	}
	if source == domain.SourceGarminAPI {
		notes = append(notes, "This API is read-only: it cannot send workouts to your watch."+when(len(connections) == 1,
			" For that, also run `pacer connect intervals` (official) or `pacer connect garmin` (unofficial), or copy a FIT file over USB with `pacer export workout`."))
	}
	notes = append(notes, "Next: `pacer sync`. While `pacer mcp` or `pacer serve` runs, Pacer syncs by itself.")
	return s.Print(connected{source, true, notes}, func(p *Page) {
		p.Title("%s is connected.", source.Title())
		for _, note := range notes {
			p.Line("%s", note)
		}
	})
}

type connectGarminCommand struct {
	Email        string `env:"GARMIN_EMAIL" help:"The account's e-mail address."`
	PasswordFile string `xor:"way" placeholder:"FILE" help:"A file that holds the password, or - for standard input. It is never stored."`
	Code         string `xor:"way" help:"The code that finishes a sign-in begun earlier."`
	Browser      bool   `xor:"way" help:"Sign in through your own browser, and paste the ticket."`
	Ticket       string `xor:"way" placeholder:"ST-…" help:"The ticket of a sign-in in your browser, or the address that holds it."`
	Tokens       string `xor:"way" placeholder:"FILE" help:"Take over the token file or folder of python-garminconnect, garmin-grafana or garth."`
	China        bool   `help:"The account is at garmin.cn."`
}

func (cmd *connectGarminCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	if cmd.Code == "" {
		s.tell("Signing in is unofficial and may conflict with Garmin's terms of use. The official way is `pacer connect garmin-api`.")
	}
	var notes []string
	switch {
	case cmd.Tokens != "":
		notes = []string{"Pacer now renews these tokens, so the other tool's copy will stop working; sign in there again if you still use it."}
		var saved string
		if saved, err = s.readSecret(tokenFile(cmd.Tokens)); err == nil {
			err = c.Sources.ConnectTokens(ctx, c.Athlete.ID, saved, cmd.China)
		}
	case cmd.Code != "":
		err = c.Sources.SubmitCode(ctx, c.Athlete.ID, cmd.Code)
	case cmd.Browser || cmd.Ticket != "":
		var ticket string
		if ticket, err = s.secret(ctx, "", "--ticket", cmd.Ticket, "Sign in at "+garmin.BrowserPage(cmd.China)+
			" and copy the text that starts with ST- from the address or the page's source.", "Ticket"); err == nil {
			err = c.Sources.SubmitTicket(ctx, c.Athlete.ID, ticket, cmd.China)
		}
	default:
		err = cmd.signIn(ctx, s, c)
	}
	if err != nil {
		return err
	}
	return s.printConnected(ctx, c, domain.SourceGarmin, notes...)
}

func (cmd *connectGarminCommand) signIn(ctx context.Context, s *Session, c Connection) (err error) {
	if err := c.Sources.CanSignIn(ctx, c.Athlete.ID); err != nil {
		return err
	}
	if cmd.Email == "" {
		if !isTerminal(s.Stdin) {
			return domain.Errorf(domain.Invalid, "There is no terminal to ask in. Give --email and --password-file, or use --tokens or --ticket.")
		}
		if cmd.Email, err = s.ask(ctx, "E-mail address", false); err != nil {
			return err
		}
	}
	password, err := s.secret(ctx, cmd.PasswordFile, "--password-file", s.Getenv("GARMIN_PASSWORD"), "", "Password (not stored)")
	if err != nil {
		return err
	}
	request, err := c.Sources.SignIn(ctx, c.Athlete.ID, cmd.Email, strings.TrimRight(password, "\r\n"), cmd.China)
	if err != nil || request == nil {
		return err
	}
	sent := "Garmin asks for a code (" + cmp.Or(request.SentTo, request.Method, "two-step verification") + ")."
	if !isTerminal(s.Stdin) {
		return domain.Errorf(domain.NeedsLogin, "%s Finish within 30 minutes with: pacer connect garmin --code CODE", sent)
	}
	for s.tell(sent); ; s.tell(err.Error()) {
		var code string
		if code, err = s.ask(ctx, "Code", false); err != nil {
			return err
		}
		if err = c.Sources.SubmitCode(ctx, c.Athlete.ID, code); domain.CodeOf(err) != domain.Invalid {
			return err
		}
	}
}

type disconnectCommand struct {
	Source domain.Source `arg:"" enum:"garmin-api,garmin,intervals,withings,notion,influx,influx-mirror" help:"garmin-api, garmin, intervals, withings, notion, influx or influx-mirror."`
}

func (cmd *disconnectCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	was, err := c.Sources.Disconnect(ctx, c.Athlete.ID, cmd.Source)
	if err != nil {
		return err
	}
	_, inEnvironment := c.Sources.EnvironmentKeys[cmd.Source]
	notes := slices.DeleteFunc([]string{
		when(was, "Its credentials are erased. What it brought is kept."),
		when(inEnvironment, "Its key is still in the environment; remove it there, or the next sync connects again."),
	}, func(note string) bool { return note == "" })
	return s.Print(connected{cmd.Source, false, notes}, func(p *Page) {
		p.Title("%s is %s.", cmd.Source.Title(), cmp.Or(when(was, "disconnected"), "not connected"))
		p.Note(notes...)
	})
}
