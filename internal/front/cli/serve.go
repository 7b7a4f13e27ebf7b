package cli

import "context"

// ServeOptions are the flags of pacer serve.
type ServeOptions struct {
	Listen         string   `env:"PACER_LISTEN" default:"127.0.0.1:8420" placeholder:"ADDR" help:"Where to listen."`
	ReadOnly       bool     `env:"PACER_READ_ONLY" help:"Keep syncing, but change no training data and never write to a provider."`
	Origins        []string `env:"PACER_ORIGINS" default:"https://claude.ai,https://claude.com,https://chatgpt.com" help:"Web apps that may call with a token from a browser."`
	TrustedProxies []string `env:"PACER_TRUSTED_PROXIES" placeholder:"ADDR" help:"Addresses or networks of reverse proxies whose X-Forwarded-For names the visitor."`
	TokenLifetime  string   `env:"PACER_TOKEN_LIFETIME" default:"1h" help:"How long an OAuth access token lasts."`
	RateLimit      int      `env:"PACER_RATE_LIMIT" default:"1200" help:"Calls a minute for each athlete; 0 is no limit."`
}

type serveCommand struct{ ServeOptions }

func (cmd *serveCommand) Run(ctx context.Context, s *Session) error {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	return c.Serve(ctx, cmd.ServeOptions, func(address, setupLink string) error {
		return s.Print(struct {
			URL       string `json:"url"`
			SetupLink string `json:"setup_link,omitempty"`
		}{address, setupLink}, func(p *Page) {
			p.Line("Pacer is at %s and syncs in the background. Ctrl-C stops it.", address)
			p.Line("The address for an MCP connector is %s/mcp", address)
			p.Line("%s", when(setupLink != "", "To choose your password, open this link. It works once:\n"+setupLink))
		})
	})
}
