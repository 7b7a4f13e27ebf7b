package cli

import (
	"context"
	"crypto/rand"
	"net/url"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/provider/notion"
	"github.com/pacer-coach/pacer/internal/provider/withings"
	"github.com/pacer-coach/pacer/internal/pull"
)

type connectWithingsCommand struct {
	ClientID   string `env:"WITHINGS_CLIENT_ID" help:"The client id of your app at Withings."`
	SecretFile string `placeholder:"FILE" help:"A file that holds the app's secret, or - for standard input; or set WITHINGS_CLIENT_SECRET."`
	Callback   string `default:"http://localhost:8585" placeholder:"URL" help:"The callback address registered for the app. Nothing needs to answer there."`
	Code       string `help:"The address that Withings sent your browser to, or the code in it."`
}

func (cmd *connectWithingsCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	if cmd.ClientID == "" {
		return domain.Errorf(domain.Invalid, "Register an app at %s with the callback address %s, then give its id with --client-id.", withings.AppPage, cmd.Callback)
	}
	secret, err := s.secret(ctx, cmd.SecretFile, "--secret-file", s.Getenv("WITHINGS_CLIENT_SECRET"), "Your app's secret is at "+withings.AppPage+".", "Secret")
	if err != nil {
		return err
	}
	state := rand.Text()
	code, err := s.secret(ctx, "", "--code", cmd.Code,
		"Open "+withings.ConsentPage(cmd.ClientID, cmd.Callback, state)+" and allow access. Within 30 seconds, copy the address of the page that follows, even if it shows an error.", "Address")
	if err != nil {
		return err
	}
	if address, err := url.Parse(strings.TrimSpace(code)); err == nil && address.Query().Has("code") {
		if code = address.Query().Get("code"); cmd.Code == "" && address.Query().Get("state") != state {
			return domain.Errorf(domain.Invalid, "That address belongs to another attempt. Run the command again, and use the link that it shows.")
		}
	}
	app := pull.WithingsApp{ClientID: cmd.ClientID, Secret: strings.TrimSpace(secret), Callback: cmd.Callback}
	if err := c.Sources.ConnectWithings(ctx, c.Athlete.ID, app, strings.TrimSpace(code)); err != nil {
		return err
	}
	return s.printConnected(ctx, c, domain.SourceWithings)
}

type connectNotionCommand struct {
	KeyFile       string `placeholder:"FILE" help:"A file that holds the integration's secret, or - for standard input."`
	Database      string `env:"NOTION_DIARY_DATABASE_ID" placeholder:"LINK" help:"The diary's link or id."`
	DateColumn    string `placeholder:"Date" help:"The column that holds the day."`
	StressColumn  string `placeholder:"Stress" help:"The column that holds stress, from 1 to 5."`
	NigglesColumn string `placeholder:"Niggles" help:"The column that holds aches."`
	NotesColumn   string `placeholder:"Notes" help:"The column that holds your notes."`
}

func (cmd *connectNotionCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	if cmd.Database == "" {
		return domain.Errorf(domain.Invalid, "Give the link of your diary in Notion with --database.")
	}
	key, err := s.secret(ctx, cmd.KeyFile, "--key-file", s.Getenv("NOTION_TOKEN"), "Make an integration at "+notion.KeyPage+", and share your diary with it.", "Secret")
	if err != nil {
		return err
	}
	columns := domain.DiaryColumns{Date: cmd.DateColumn, Stress: cmd.StressColumn, Niggles: cmd.NigglesColumn, Notes: cmd.NotesColumn}
	if err := c.Sources.ConnectKey(ctx, c.Athlete.ID, domain.SourceNotion, pull.Key{Text: key, AthleteID: cmd.Database, Columns: columns}); err != nil {
		return err
	}
	return s.printConnected(ctx, c, domain.SourceNotion)
}
