package cli

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
)

type backupCommand struct {
	File       string `arg:"" help:"The file to write, such as pacer-backup.zip. An earlier backup of that name is replaced."`
	WithoutKey bool   `help:"Leave out the key to the saved credentials."`
}

func (cmd *backupCommand) Run(ctx context.Context, s *Session) error {
	config, err := s.StoreConfig()
	if err == nil {
		err = config.MustExist()
	}
	if err != nil {
		return err
	}
	c, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	contents, err := c.DB.Contents(ctx)
	if err == nil {
		err = mayReplaceZip(cmd.File, store.FileName, contents)
	}
	if err != nil {
		return err
	}
	locked, err := c.DB.LockedSecrets(ctx)
	if err != nil {
		return err
	}
	if locked > 0 && taken(cmd.File) {
		return domain.Errorf(domain.Conflict, "The key here does not open the saved credentials, and %s may hold the one that does, so it was left alone. Name another file.", cmd.File)
	}
	holdsKey, err := c.DB.Backup(ctx, cmd.File, !cmd.WithoutKey)
	if err != nil {
		return err
	}
	return s.Print(struct {
		File     string `json:"file"`
		HoldsKey bool   `json:"holds_key"`
		store.Contents
	}{cmd.File, holdsKey, contents}, func(p *Page) {
		p.Line("Wrote %s: %s. `pacer restore` brings it back.", cmd.File, contentsText(contents))
		switch {
		case locked > 0:
			p.Warning(store.ErrWrongKey.Message)
		case holdsKey:
			p.Note("It holds every athlete's data, and the key to their saved credentials. Keep it as you would a password.")
		case cmd.WithoutKey || s.Getenv("PACER_SECRET_KEY") != "":
			p.Note("It holds every athlete's data, but not the key to their saved credentials. Keep the key too, or they must connect again.")
		}
	})
}

type restoreCommand struct {
	File    string `arg:"" help:"A file that pacer backup wrote."`
	Replace bool   `aliases:"force" help:"Replace the data that is there, after backing it up."`
}

func (cmd *restoreCommand) Run(ctx context.Context, s *Session) error {
	config, err := s.StoreConfig()
	if err != nil {
		return err
	}
	done, err := store.Restore(ctx, cmd.File, config, cmd.Replace)
	if err != nil {
		return err
	}
	return s.Print(done, func(p *Page) { layOutRestored(p, "Restored", done) })
}

type moveCommand struct {
	Replace bool `help:"Replace the data that PostgreSQL holds, after backing it up."`
}

func (cmd *moveCommand) Run(ctx context.Context, s *Session) error {
	config, err := s.StoreConfig()
	if err != nil {
		return err
	}
	done, err := store.MoveToPostgres(ctx, config, cmd.Replace)
	if err != nil {
		return err
	}
	return s.Print(done, func(p *Page) {
		layOutRestored(p, "PostgreSQL now holds", done)
		p.Note("Keep PACER_DATABASE_URL set from now on. The SQLite file is unchanged; delete it once you are content.")
	})
}

func layOutRestored(p *Page, verb string, done store.Restored) {
	p.Line("%s the data of %s: %s.", verb, counted(done.Athletes, "athlete", "athletes"), contentsText(done.Contents))
	if done.Previous != "" {
		p.Line("What was there before is kept in %s.", done.Previous)
	}
	if done.Locked > 0 {
		p.Warning(store.ErrWrongKey.Message)
	}
}
