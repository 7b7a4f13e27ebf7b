package cli

import (
	"context"
	"io"

	"github.com/pacer-coach/pacer/internal/op"
)

type callCommand struct {
	Tool      string `arg:"" help:"Such as get_today."`
	Arguments string `arg:"" optional:"" name:"json" help:"Its arguments as a JSON object; - reads them from standard input."`
	ReadOnly  bool   `env:"PACER_READ_ONLY" help:"Refuse every tool that writes."`
}

func (cmd *callCommand) Run(ctx context.Context, s *Session) error {
	s.JSON = true
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	arguments := []byte(cmd.Arguments)
	if cmd.Arguments == "-" {
		if arguments, err = io.ReadAll(io.LimitReader(s.Stdin, op.MaxRequestBytes+1)); err != nil {
			return err
		}
	}
	// Models run this command too, so it has a model's rights and not the athlete's.
	c.Caller.Person, c.Caller.Client, c.Caller.ReadOnly = false, "pacer call", cmd.ReadOnly
	reply, err := c.Catalogue.Call(ctx, c.Caller, cmd.Tool, arguments)
	if err != nil {
		return err
	}
	return s.Print(reply.WithPicture(), nil)
}
