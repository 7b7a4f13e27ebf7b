// Package plan holds the operations on training plans: to preview one, apply
// it, review a week and stop it, and the sending of each week by itself.
package plan

import (
	"context"

	"github.com/pacer-coach/pacer/internal/delivery"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
)

const weekDays = 7

// Operations lists them for the catalogue.
func Operations(l *history.Loader) []op.Operation {
	return []op.Operation{
		history.Operation(l, previewInfo, preview),
		history.Operation(l, applyInfo, apply),
		history.Operation(l, reviewInfo, review),
		history.Operation(l, getInfo, get),
		history.Operation(l, stopInfo, stop),
	}
}

// desk is an athlete's training and calendar for the length of one operation.
type desk struct {
	*history.Training
	board *delivery.Board
}

func open(ctx context.Context, v *history.View) (*desk, error) {
	board, err := delivery.Load(ctx, v)
	if err != nil {
		return nil, err
	}
	training, err := board.Training(ctx)
	return &desk{Training: training, board: board}, err
}

func (d *desk) say(code string, args ...domain.Arg) string {
	return d.Words.Say(domain.Say("plan."+code, args...))
}

// next words a next step: for a model in terms of its tools, for a person without them.
func (d *desk) next(code string, args ...domain.Arg) string {
	if d.Caller.Person {
		return d.say("next.person."+code, args...)
	}
	return d.say("next."+code, args...)
}

func sunday(date domain.Date) domain.Date { return date.Monday() + weekDays - 1 }

// comingMonday is today, if that is one.
func comingMonday(today domain.Date) domain.Date { return sunday(today-1) + 1 }
