package cli

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/reply"
)

type doctorCommand struct{}

// checkup holds no secret, name or account id, so it can go into a bug report.
type checkup struct {
	Version string        `json:"version"`
	System  string        `json:"system"`
	OK      bool          `json:"ok"`
	Checks  []check       `json:"checks"`
	Error   *domain.Error `json:"error,omitempty"`
}

type check struct {
	Name       string              `json:"name"`
	OK         bool                `json:"ok"`
	Message    string              `json:"message"`
	Connection *reply.Connection   `json:"connection,omitempty"`
	Faults     []domain.RouteFault `json:"faults,omitempty"`
}

func (c *checkup) add(name, fine string, err error) *check {
	if err != nil {
		fine, c.Error = err.Error(), cmp.Or(c.Error, domain.Errorf(domain.CodeOf(err), "%w", err))
	}
	c.Checks, c.OK = append(c.Checks, check{Name: name, OK: err == nil, Message: fine}), c.Error == nil
	return &c.Checks[len(c.Checks)-1]
}

func (doctorCommand) Run(ctx context.Context, s *Session) error {
	report := checkup{Version: s.Version, System: runtime.GOOS + "/" + runtime.GOARCH}
	c, err := s.Connect(ctx)
	if err != nil {
		report.add("Data folder and database", "", err)
	} else {
		report.add("Data folder", "It can be written to.", c.DB.For(c.Athlete.ID).PrepareSecrets(ctx))
		contents, err := c.DB.Contents(ctx)
		report.add("Database", cmp.Or(when(c.DB.Postgres(), "PostgreSQL"), "SQLite")+" is sound. It holds "+contentsText(contents)+".", cmp.Or(c.DB.Check(ctx), err))
		if err := checkConnections(ctx, c, &report); err != nil {
			report.add("Connections", "", err)
		}
	}
	if err := s.Print(report, func(p *Page) { layOutCheckup(p, report) }); err != nil || report.OK {
		return err
	}
	return errReported
}

func checkConnections(ctx context.Context, c Connection, report *checkup) error {
	connections, err := c.Sources.Connections(ctx, c.Athlete.ID)
	if err != nil {
		return err
	}
	if len(connections) == 0 {
		report.add("Connections", "None yet. Start with `pacer connect garmin-api` or `pacer connect intervals`.", nil)
	}
	for _, connection := range connections {
		checked := report.add(connection.Source.Title(), "It answers and accepts the credentials.", c.Sources.Check(ctx, c.Athlete.ID, connection.Source))
		described, err := connectionsOf(ctx, c)
		if err != nil {
			return err
		}
		if at := slices.IndexFunc(described, func(d reply.Connection) bool { return d.Source == connection.Source }); at >= 0 {
			checked.Connection, checked.Faults = &described[at], connection.Faults
			checked.Connection.Attention = slices.DeleteFunc(checked.Connection.Attention, func(text string) bool { return text == checked.Message })
		}
	}
	if err := c.Sources.SignInBlock(ctx, c.Athlete.ID); err != nil {
		report.add("Signing in to Garmin", "", err)
	}
	return nil
}

func layOutCheckup(p *Page, report checkup) {
	p.Line("pacer %s on %s", report.Version, report.System)
	for _, check := range report.Checks {
		if p.Title("%s: %s", check.Name, cmp.Or(when(check.OK, "ok"), "needs attention")); check.OK {
			p.Line("%s", check.Message)
		} else {
			p.Warning(check.Message)
		}
		if check.Connection != nil {
			layOutConnection(p, *check.Connection)
		}
		for _, fault := range check.Faults {
			p.Item(fault.Route + ": " + fault.Message)
		}
	}
	p.Gap()
	p.Note("This report holds no key, token or password; you can paste it into a bug report.")
}
