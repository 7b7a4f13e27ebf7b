package demo

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/pacer-coach/pacer/internal/demo/simulation"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
)

// noteArguments and goalArguments are what the athlete would send.
type noteArguments struct {
	Kind     domain.NoteKind     `json:"kind"`
	Date     domain.Date         `json:"date"`
	Text     string              `json:"text"`
	Category domain.FactCategory `json:"category,omitempty"`
	Ended    domain.Date         `json:"ended,omitzero"`
	Stress   domain.Opt          `json:"stress,omitzero"`
	Pain     []domain.Pain       `json:"pain,omitempty"`
}

type goalArguments struct {
	ID       string      `json:"id,omitempty"`
	Name     string      `json:"name"`
	Date     domain.Date `json:"date"`
	Distance string      `json:"distance"`
	Target   string      `json:"target_time"`
}

const dashboard = `{"name":"Half marathon build","panels":[{"chart":"weekly_distance"},{"chart":"easy_pace"},{"chart":"hrv"},{"title":"Longest run of each month",
	"form":"bars","sql":"SELECT substr(date, 1, 7) AS month, max(distance_m) / 1000.0 AS km FROM activities WHERE sport = 'run' GROUP BY month"}]}`

// Remember writes the simulated diary, facts, dashboard and goal through the same
// operations as anyone's. The goal of an earlier demo is moved, not repeated.
func Remember(ctx context.Context, catalogue *op.Catalogue, db *store.DB, id domain.AthleteID, athlete simulation.Athlete) error {
	call := func(operation string, arguments any) error {
		raw, err := json.Marshal(arguments)
		if err == nil {
			_, err = catalogue.Call(ctx, op.Caller{Athlete: id, Person: true, Client: "demo"}, operation, raw)
		}
		return err
	}
	for _, n := range athlete.Notes {
		if err := call("save_note", noteArguments{n.Kind, n.Date, n.Text, n.Category, n.Ended, n.Stress, n.Pain}); err != nil {
			return err
		}
	}
	if err := call("save_dashboard", json.RawMessage(dashboard)); err != nil {
		return err
	}
	g := athlete.Goal
	goal := goalArguments{Name: g.Name, Date: g.Date, Distance: fmt.Sprintf("%.1f m", g.DistanceM.Or(0)), Target: fmt.Sprintf("%.0f s", g.TargetS.Or(0))}
	held, err := store.Goals.All(ctx, db.For(id))
	if err != nil {
		return err
	}
	for _, other := range held {
		if other.Name == goal.Name {
			goal.ID = other.ID
		}
	}
	return call("update_athlete", struct {
		Goals []goalArguments `json:"goals"`
	}{[]goalArguments{goal}})
}
