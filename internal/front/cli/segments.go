package cli

import (
	"context"

	"github.com/pacer-coach/pacer/internal/ops/athlete"
)

type segmentsCommand struct {
	List   segmentsListCommand   `cmd:"" default:"1" help:"Show your segments and the efforts on each."`
	Add    segmentsAddCommand    `cmd:"" help:"Make a segment of part of an activity."`
	Remove segmentsRemoveCommand `cmd:"" help:"Remove a segment."`
}

type segmentsListCommand struct{}

func (segmentsListCommand) Run(ctx context.Context, s *Session) error {
	return show(ctx, s, "get_athlete", athleteShowCommand{}, layOutSegments)
}

type segmentsAddCommand struct {
	Name     string `json:"name" arg:"" help:"What to call it."`
	Activity string `json:"activity_id" arg:"" help:"An id from pacer activities."`
	From     string `json:"from" placeholder:"2km" help:"Where in the activity it starts; the default is the start."`
	To       string `json:"to" placeholder:"3.2km" help:"Where it ends; the default is the end."`
}

func (cmd *segmentsAddCommand) Run(ctx context.Context, s *Session) error {
	return saveSegment(ctx, s, *cmd)
}

type segmentsRemoveCommand struct {
	ID     string `json:"id" arg:"" help:"An id from pacer segments."`
	Remove bool   `json:"remove" kong:"-"`
}

func (cmd *segmentsRemoveCommand) Run(ctx context.Context, s *Session) error {
	cmd.Remove = true
	return saveSegment(ctx, s, *cmd)
}

func saveSegment[T any](ctx context.Context, s *Session, segment T) error {
	arguments := struct {
		Segments []T `json:"segments"`
	}{[]T{segment}}
	return show(ctx, s, "update_athlete", arguments, func(p *Page, updated athlete.Updated) { layOutSegments(p, updated.Athlete) })
}

func layOutSegments(p *Page, a athlete.Athlete) {
	p.Line("%s", when(len(a.Segments) == 0, "There are no segments. Make one with `pacer segments add NAME ACTIVITY --from 2km --to 3km`."))
	for _, segment := range a.Segments {
		p.Title("%s", joined(segment.Name, segment.Distance, counted(segment.Count, "effort", "efforts"), segment.ID))
		var rows [][]string
		for _, e := range segment.Efforts {
			rows = append(rows, []string{e.Date.String(), e.Time, e.Pace, whole(p, e.AvgHR), e.ActivityID, when(e == *segment.Best, "best")})
		}
		p.Table([]string{"Date", ">Time", ">Pace", ">HR", "Activity", ""}, rows)
	}
}
