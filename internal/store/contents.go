package store

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Contents is how much an installation, a backup or an export holds.
type Contents struct {
	Activities int `json:"activities"`
	Notes      int `json:"notes"`
	Workouts   int `json:"workouts"`
	Days       int `json:"daily_values"`
}

func contentsFields(c *Contents) []any { return []any{&c.Activities, &c.Notes, &c.Workouts, &c.Days} }

func countContents(where string) string {
	return fmt.Sprintf(`SELECT (SELECT COUNT(*) FROM activities %[1]s), (SELECT COUNT(*) FROM notes %[1]s),
		(SELECT COUNT(*) FROM entries %[1]s), (SELECT COUNT(*) FROM daily_values %[1]s)`, where)
}

// Contents counts what all athletes have.
func (db *DB) Contents(ctx context.Context) (Contents, error) {
	found, err := collect(ctx, db.reader, contentsFields, countContents(""))
	if err != nil {
		return Contents{}, db.explain(err)
	}
	return found[0], nil
}

// Contents counts what the athlete has.
func (s *Scope) Contents(ctx context.Context) (Contents, error) {
	return one(ctx, s, nil, contentsFields, countContents(`WHERE athlete_id = $1`))
}

// commentFormat is read back from files of earlier versions.
const commentFormat = "Pacer: %d activities, %d notes, %d workouts, %d daily values."

// Comment is for the zip of a backup or an export.
func (c Contents) Comment() string {
	return fmt.Sprintf(commentFormat, c.Activities, c.Notes, c.Workouts, c.Days)
}

// ContentsOf reads [Contents.Comment]. Any other text gives nothing.
func ContentsOf(comment string) (c Contents) {
	_, _ = fmt.Sscanf(comment, commentFormat, contentsFields(&c)...) // what is not read stays 0
	return c
}

// FarLessThan reports whether over half of the activities, or all of another kind, would be lost.
// That looks like the wrong data folder, and not like tidying up.
func (c Contents) FarLessThan(earlier Contents) bool {
	const leastMissed = 10
	gone := func(now, was int) bool { return now == 0 && (was >= leastMissed || (was > 0 && c == Contents{})) }
	return 2*c.Activities < earlier.Activities || gone(c.Notes, earlier.Notes) || gone(c.Workouts, earlier.Workouts) || gone(c.Days, earlier.Days)
}

// MustExist refuses a folder without a SQLite database, where opening would make an empty one.
func (c Config) MustExist() error {
	if _, err := os.Stat(filepath.Join(c.Folder, FileName)); os.IsNotExist(err) && c.PostgresURL == "" {
		return domain.Errorf(domain.NotFound, "There is no %s in %s. Name the data folder with PACER_DATA or --data.", FileName, c.Folder)
	}
	return nil
}
