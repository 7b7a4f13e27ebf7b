package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/admin"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/pull"
)

type syncCommand struct {
	Since        domain.Date `placeholder:"YYYY-MM-DD" help:"Read nothing older; the default is the whole history."`
	IntradayDays uint16      `default:"120" placeholder:"N" help:"How many days of curves to read, such as heart rate and stress."`
}

// syncResult carries the first error at its top, where scripts look for it.
type syncResult struct {
	admin.Synced
	Error *domain.Error `json:"error,omitempty"`
}

func (cmd *syncCommand) Run(ctx context.Context, s *Session) (err error) {
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	if cmd.Since > domain.DateOf(c.Sources.Now()).AddDays(1) {
		return domain.Errorf(domain.Invalid, "--since %s lies in the future. Give the first day to read.", cmd.Since)
	}
	var result syncResult
	result.Sources, err = c.Sources.Sync(ctx, c.Athlete.ID, pull.Options{
		Limits: &pull.Limits{Since: cmd.Since, IntradayDays: int(cmd.IntradayDays)}, Progress: s.syncProgress(),
	})
	// Delayed weather and surfaces catch up even when nothing is connected.
	if err := errors.Join(err, c.Settle(ctx, c.Athlete.ID)); err != nil {
		return err
	}
	if result.Connections, err = connectionsOf(ctx, c); err != nil {
		return err
	}
	for _, report := range result.Sources {
		if result.Error == nil {
			result.Error = report.Error
		}
	}
	if err := s.Print(result, func(p *Page) { layOutSync(p, result.Synced) }); err != nil || result.Error == nil {
		return err
	}
	if !s.JSON {
		s.report(result.Error)
	}
	return errReported
}

func connectionsOf(ctx context.Context, c Connection) ([]reply.Connection, error) {
	view, err := c.History.Open(ctx, c.Caller)
	if err != nil {
		return nil, err
	}
	return reply.NewConnections(ctx, view)
}

// syncProgress writes a line on stderr for each stage, and now and then within a long one.
func (s *Session) syncProgress() func(domain.Source, pull.Stage, domain.Date) {
	const every = 10 * time.Second
	var last string
	var at time.Time
	return func(source domain.Source, stage pull.Stage, date domain.Date) {
		if line := fmt.Sprintf("%s: %s %s", source.Title(), cmp.Or(when(stage == pull.StageMirror, "writing"), "reading"), stage); line != last || time.Since(at) > every {
			last, at = line, time.Now()
			newPage(s.Stderr, s.Getenv).Note(line + when(stage != pull.StageRecent, ", back to "+date.String()))
		}
	}
}

func layOutSync(p *Page, synced admin.Synced) {
	for _, report := range synced.Sources {
		outcome := joined(counted(report.Added, "activity", "activities")+" added",
			when(report.Removed > 0, fmt.Sprint(report.Removed, " removed")), counted(report.Days, "day", "days")+" of wellness updated")
		if report.Source == domain.SourceMirror {
			outcome = counted(report.Mirrored, "activity or day", "activities and days") + " brought up to date"
		}
		p.Title("%s: %s", report.Source.Title(), outcome)
		for _, fault := range report.Faults {
			p.Item(fault.Route + ": " + fault.Message)
		}
		for _, connection := range synced.Connections {
			if connection.Source == report.Source {
				layOutConnection(p, connection)
			}
		}
	}
}

func layOutConnection(p *Page, c reply.Connection) {
	p.Line("%s", c.Coverage+when(!c.LastSync.IsZero(), " Last sync: "+c.LastSync.Format("2006-01-02 15:04")+"."))
	for _, text := range c.Attention {
		p.Warning(text)
	}
}
