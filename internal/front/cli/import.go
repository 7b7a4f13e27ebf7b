package cli

import (
	"context"
	"errors"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/table"
	"github.com/pacer-coach/pacer/internal/ingest"
)

type importCommand struct {
	Paths     []string `arg:"" name:"path" help:"FIT, TCX, GPX, CSV or xlsx files, folders, zips or gzips."`
	Units     string   `enum:"metric,imperial," default:"" placeholder:"metric|imperial" help:"Units of a table that names none; the default is the athlete's."`
	DateOrder string   `enum:"dmy,mdy," default:"" placeholder:"dmy|mdy" help:"How to read a table's dates such as 03/04/2026."`
}

func (cmd *importCommand) Run(ctx context.Context, s *Session) error {
	if len(cmd.Paths) == 1 && ingest.IsResearch(cmd.Paths[0]) {
		return importResearch(ctx, s, cmd.Paths[0])
	}
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	if c.Athlete.Simulated {
		return domain.Errorf(domain.Conflict, "This data folder holds the simulated athlete. Import into another: unset PACER_DATA, or name one with --data.")
	}
	progress, finish := s.progressBar("Importing")
	report, err := ingest.Import(ctx, c.DB.For(c.Athlete.ID), expandWildcards(cmd.Paths), ingest.Options{
		Table: table.Options{Units: domain.Units(cmd.Units), DateOrder: table.DateOrder(cmd.DateOrder)}, Now: c.History.Now(), Progress: progress,
	})
	if err == nil {
		err = c.Settle(ctx, c.Athlete.ID)
	}
	if finish(); err != nil {
		return err
	}
	err = s.Print(report, func(p *Page) {
		layOutImport(p, report)
		p.Note(when(report.Added > 0 && c.Athlete.Weather == "" && c.History.Enricher.Services(c.Athlete.Profile).Weather == nil,
			"To add the weather and the surface of each run, see `pacer weather`."))
	})
	if len(report.Failed) > 0 {
		return errors.Join(err, errReported)
	}
	return err
}

// progressBar draws on stderr when that is a terminal.
func (s *Session) progressBar(title string) (update func(done, total int64), finish func()) {
	if !isTerminal(s.Stderr) {
		return func(int64, int64) {}, func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(s.Stderr), progressbar.OptionSetDescription(title),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	// The last step waits for finish, so the bar stays up while metrics are computed.
	update = func(done, total int64) { _ = bar.Set64(done * (steps - 1) / max(total, 1)) }
	return update, func() { _ = bar.Finish() }
}

func layOutImport(p *Page, report ingest.Report) {
	const mostSkipped = 10
	p.Title("Import: %s", joined(
		counted(report.Added, "activity", "activities")+" added",
		when(report.Merged > 0, counted(report.Merged, "copy", "copies")+" merged"),
		when(report.Unchanged > 0, p.Words.Number(float64(report.Unchanged), 0)+" already there"),
		when(report.Days > 0, counted(report.Days, "day", "days")+" of wellness"),
		when(len(report.Courses) > 0, counted(len(report.Courses), "course", "courses")+" kept")))
	if len(report.Courses) == 1 {
		p.Note("For its splits: `pacer predict --course " + report.Courses[0] + "`.")
	} else if len(report.Courses) > 1 {
		p.Note("`pacer courses` lists them.")
	}
	for _, note := range report.Warnings {
		p.Item(note.File + ": " + note.Reason)
	}
	if len(report.Skipped) > 0 {
		p.Title("Skipped %s", counted(len(report.Skipped), "file", "files"))
	}
	for _, note := range report.Skipped[:min(len(report.Skipped), mostSkipped)] {
		p.Item(note.File + ": " + note.Reason)
	}
	p.Note(when(len(report.Skipped) > mostSkipped, "Add --json to list them all."))
	if len(report.Failed) > 0 {
		p.Title("Could not read %s", counted(len(report.Failed), "file", "files"))
	}
	for _, note := range report.Failed {
		p.Warning(note.File + ": " + note.Reason)
	}
	if report.Added > 0 {
		p.Gap()
		p.Note("Next: `pacer today`, `pacer explain` or `pacer activities`.")
	}
}
