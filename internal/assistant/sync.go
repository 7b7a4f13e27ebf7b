package assistant

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/admin"
)

func (r *run) sync(ctx context.Context) error {
	synced, err := consult[admin.Synced](ctx, r, "sync_now", query{})
	if err != nil {
		return err
	}
	if len(synced.Connections) == 0 {
		card := r.card("sync", "")
		card.line(r.say("sync.nothing"))
		r.turn.Cards = append(r.turn.Cards, card)
	}
	for _, connection := range synced.Connections {
		card := Card{Name: "source", Title: connection.Source.Title()}
		for _, report := range synced.Sources {
			if report.Source != connection.Source {
				continue
			}
			card.figure(r.say("sync.added"), r.view.Words.Number(float64(report.Added), 0))
			card.figure(r.say("sync.days"), r.view.Words.Number(float64(report.Days), 0))
			if report.Error != nil {
				card.line(r.view.Words.Error(report.Error))
				card.raise(Red, report.Error.Code == domain.NeedsLogin)
			}
			card.raise(Green, true)
			card.raise(Amber, report.Error != nil || report.Unfinished)
		}
		if len(synced.Sources) == 0 { // another sync is under way
			card.line(synced.NextStep)
		}
		card.line(connection.Coverage)
		card.line(connection.Attention...)
		r.turn.Cards = append(r.turn.Cards, card)
	}
	return nil
}
