package cli

import (
	"context"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
)

type resetPasswordCommand struct{}

func (resetPasswordCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	link, err := c.PasswordLink(ctx, c.Athlete.ID)
	if err != nil {
		return err
	}
	return s.Print(struct {
		Link string `json:"link"`
	}{link}, func(p *Page) {
		p.Line("While `pacer serve` runs, this link sets the password of %s. It works once, within 7 days:\n%s", c.Athlete.Name, link)
	})
}

type shareCommand struct {
	Coach  string `arg:"" help:"The coach's name in this installation."`
	Write  bool   `help:"They may change workouts, the plan and settings."`
	Diary  bool   `help:"Share the diary and notes."`
	Body   bool   `help:"Share weight, body composition and blood pressure."`
	Revoke bool   `help:"Take their access back."`
}

func (cmd *shareCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	by := store.Author{At: c.Keys.Now(), Person: true, Client: c.Caller.Client, Operation: "share"}
	if cmd.Revoke {
		err = account.Unshare(ctx, c.DB, by, c.Athlete.ID, cmd.Coach)
	} else {
		err = account.Share(ctx, c.DB, by, domain.Share{Athlete: c.Athlete.ID, CoachName: cmd.Coach, Write: cmd.Write, Hidden: domain.Hidden{Diary: !cmd.Diary, Body: !cmd.Body}})
	}
	if err != nil {
		return err
	}
	return s.Print(struct{}{}, func(p *Page) {
		p.Line("%s %s access to %s.", cmd.Coach, when(cmd.Revoke, "has no")+when(!cmd.Revoke, "has"), c.Athlete.Name)
	})
}
