package cli

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
)

type tokenCommand struct {
	Create tokenCreateCommand `cmd:"" help:"Make a bearer token for the API and remote MCP."`
	List   tokenListCommand   `cmd:"" help:"List the tokens, apps and feeds that have access."`
	Revoke tokenRevokeCommand `cmd:"" help:"End one's access."`
}

type tokenCreateCommand struct {
	Name     string `default:"Personal token" help:"What it is for."`
	ReadOnly bool   `help:"It may read but never write."`
}

func (cmd *tokenCreateCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	id := domain.ShortID(account.NewSecret())
	token, err := c.Keys.Issue(ctx, domain.Credential{Athlete: c.Athlete.ID, Kind: domain.PersonalToken, Family: id, Name: cmd.Name, ReadOnly: cmd.ReadOnly}, 0)
	if err != nil {
		return err
	}
	s.tell("Copy this token now: it is not shown again. `pacer token revoke " + id + "` ends it.")
	return s.Print(struct {
		Token string `json:"token"`
		ID    string `json:"id"`
	}{token, id}, func(p *Page) { p.Line("%s", token) })
}

type tokenListCommand struct{}

type listedToken struct {
	ID       string                `json:"id"`
	Kind     domain.CredentialKind `json:"kind"`
	Name     string                `json:"name"`
	ReadOnly bool                  `json:"read_only"`
	Created  domain.Date           `json:"created"`
}

func (tokenListCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	held, err := c.Keys.Held(ctx, c.Athlete.ID)
	if err != nil {
		return err
	}
	var out struct {
		Tokens []listedToken `json:"tokens"`
	}
	for _, credential := range held {
		out.Tokens = append(out.Tokens, listedToken{credential.Family, credential.Kind, credential.Name, credential.ReadOnly, domain.DateOf(credential.Created)})
	}
	return s.Print(out, func(p *Page) {
		p.Note(when(len(held) == 0, "Nothing has access."))
		titledTable(p, "Access", []string{"Id", "Name", "Since", ""}, out.Tokens, func(t listedToken) []string {
			return []string{t.ID, t.Name, t.Created.String(), when(t.ReadOnly, "read-only")}
		})
	})
}

type tokenRevokeCommand struct {
	ID string `arg:"" help:"An id from pacer token list."`
}

func (cmd *tokenRevokeCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	held, err := c.Keys.Held(ctx, c.Athlete.ID)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(held, func(credential domain.Credential) bool { return credential.Family == cmd.ID }) {
		return domain.Errorf(domain.NotFound, "Nothing has the id %.20q. `pacer token list` gives the ids.", cmd.ID)
	}
	if err := c.Keys.Revoke(ctx, c.Athlete.ID, cmd.ID); err != nil {
		return err
	}
	return s.Print(struct{}{}, func(p *Page) { p.Line("It no longer has access.") })
}
