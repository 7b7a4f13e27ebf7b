package cli

import (
	"context"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/pull"
)

type influxFlags struct {
	URL          string `default:"http://localhost:8086" help:"Where InfluxDB answers."`
	Database     string `default:"GarminStats" help:"The database's name."`
	User         string `help:"The user, if InfluxDB asks for one."`
	PasswordFile string `placeholder:"FILE" help:"A file that holds that user's password, or - for standard input."`
}

type connectInfluxCommand struct {
	Flags influxFlags `embed:""`
}

func (cmd *connectInfluxCommand) Run(ctx context.Context, s *Session) error {
	return cmd.Flags.connect(ctx, s, domain.SourceInflux)
}

type connectMirrorCommand connectInfluxCommand

func (cmd *connectMirrorCommand) Run(ctx context.Context, s *Session) error {
	return cmd.Flags.connect(ctx, s, domain.SourceMirror)
}

func (cmd *influxFlags) connect(ctx context.Context, s *Session, source domain.Source) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	var password string
	if cmd.User != "" {
		if password, err = s.secret(ctx, cmd.PasswordFile, "--password-file", "", "InfluxDB needs the password of "+cmd.User+".", "Password"); err != nil {
			return err
		}
	}
	database := pull.Database{Address: cmd.URL, Name: cmd.Database, User: cmd.User, Password: strings.TrimRight(password, "\r\n")}
	if err := c.Sources.ConnectInflux(ctx, c.Athlete.ID, source, database); err != nil {
		return err
	}
	return s.printConnected(ctx, c, source)
}
