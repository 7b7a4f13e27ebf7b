package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/fit"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/ops/calendar"
)

type exportCommand struct {
	All      exportAllCommand      `cmd:"" help:"Write everything you own as a zip, which another Pacer imports whole."`
	Activity exportActivityCommand `cmd:"" help:"Write an activity as a FIT, TCX or GPX file."`
	Workout  exportWorkoutCommand  `cmd:"" help:"Write a workout as a FIT file, to copy to a watch."`
	Calendar exportCalendarCommand `cmd:"" help:"Write the planned workouts as an iCalendar file."`
}

type exportWorkoutCommand struct {
	ID  string `arg:"" help:"An id from pacer calendar."`
	Out string `placeholder:"FILE.fit" help:"The file to write; the default is named after the id."`
}

func (cmd *exportWorkoutCommand) Run(ctx context.Context, s *Session) error {
	return export(ctx, s, cmp.Or(cmd.Out, cmd.ID+".fit"), isWorkoutFile, func(v *history.View) (calendar.File, error) {
		return calendar.ExportWorkout(ctx, v, cmd.ID)
	})
}

type exportCalendarCommand struct {
	From domain.Date `placeholder:"YYYY-MM-DD" help:"The first day."`
	To   domain.Date `placeholder:"YYYY-MM-DD" help:"The last day."`
	Out  string      `default:"pacer.ics" placeholder:"FILE.ics" help:"The file to write."`
}

func (cmd *exportCalendarCommand) Run(ctx context.Context, s *Session) error {
	return export(ctx, s, cmd.Out, isOwnCalendar, func(v *history.View) (calendar.File, error) {
		return calendar.ExportCalendar(ctx, v, cmd.From, cmd.To)
	})
}

func isWorkoutFile(content []byte) bool {
	_, _, err := fit.DecodeWorkout(content)
	return err == nil
}

func isOwnCalendar(content []byte) bool {
	return bytes.HasPrefix(content, []byte("BEGIN:VCALENDAR")) && bytes.Contains(content, []byte("PRODID:-//Pacer/"))
}

func export(ctx context.Context, s *Session, path string, renews func([]byte) bool, build func(*history.View) (calendar.File, error)) error {
	view, err := openView(ctx, s)
	if err != nil {
		return err
	}
	file, err := build(view)
	if err != nil {
		return err
	}
	if err := writeOver(path, file.Content, renews); err != nil {
		return err
	}
	return s.Print(struct {
		File     string `json:"file"`
		Workouts int    `json:"workouts"`
		NextStep string `json:"next_step"`
	}{path, file.Workouts, file.NextStep}, func(p *Page) {
		p.Line("Wrote %s to %s.", counted(file.Workouts, "workout", "workouts"), path)
		p.Line("%s", file.NextStep)
	})
}

func unwritable(path string, err error) error {
	if located, ok := errors.AsType[*fs.PathError](err); ok {
		err = located.Err
	}
	return domain.Errorf(domain.Unavailable, "%s could not be written (%w). Choose another place with --out.", path, err)
}
