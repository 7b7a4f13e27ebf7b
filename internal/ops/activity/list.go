package activity

import (
	"cmp"
	"context"
	"strconv"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
)

var listInfo = op.Info{
	Name: "list_activities", Title: "List activities", Effect: op.Read,
	Doc: "Finds activities in the whole history, with their count and totals over all matches. For one activity's laps, splits or zones see get_activity.",
}

const defaultLimit = 20

// ListInput is the arguments of list_activities.
type ListInput struct {
	From        domain.Date         `json:"from" doc:"First day, YYYY-MM-DD."`
	To          domain.Date         `json:"to" doc:"Last day, YYYY-MM-DD."`
	Sport       domain.Sport        `json:"sport"`
	SubSport    string              `json:"sub_sport" doc:"Such as trail, treadmill, track, indoor, pool."`
	Kind        domain.Kind         `json:"kind"`
	Query       string              `json:"query" doc:"Words in the name or description."`
	MinDistance op.Distance         `json:"min_distance" doc:"With its unit: 15 km, 10 mi."`
	MaxDistance op.Distance         `json:"max_distance"`
	Sort        store.ActivityOrder `json:"sort" doc:"Default newest; the others put the most or fastest first."`
	Limit       int                 `json:"limit" min:"1" max:"50" doc:"1 to 50, default 20."`
	Cursor      string              `json:"cursor" doc:"next_cursor of the page before."`
}

// List is the reply of list_activities.
type List struct {
	Today      reply.Today      `json:"today"`
	Total      int              `json:"total"`
	Totals     reply.Totals     `json:"totals"`
	Activities []reply.Activity `json:"activities"`
	NextCursor string           `json:"next_cursor,omitempty"`
	NextStep   string           `json:"next_step,omitempty"`
}

func list(ctx context.Context, v *history.View, in ListInput) (out List, err error) {
	if err := history.CheckSpan(in.From, in.To); err != nil {
		return out, err
	}
	offset, err := strconv.ParseUint(cmp.Or(in.Cursor, "0"), 10, 31)
	if err != nil {
		return out, domain.Errorf(domain.Invalid, "cursor: Pass next_cursor from the page before unchanged, or leave it out for the first page.")
	}
	filter := store.ActivityFilter{
		From: in.From, To: in.To, Sport: in.Sport, SubSport: subSport(in.SubSport), Kind: in.Kind, Query: in.Query,
		MinDistanceM: in.MinDistance.Opt, MaxDistanceM: in.MaxDistance.Opt,
	}
	sums, err := v.Store.TotalActivities(ctx, filter)
	if err != nil {
		return out, err
	}
	page, err := v.Store.FindActivities(ctx, filter, in.Sort, int(offset), cmp.Or(in.Limit, defaultLimit))
	if err != nil {
		return out, err
	}
	out = List{Today: reply.NewToday(v), Total: sums.Count, Totals: reply.NewTotals(v.Words, sums)}
	if sums.Count == 0 {
		out.NextStep, err = v.WhyNoActivities(ctx)
		return out, err
	}
	for i := range page {
		out.Activities = append(out.Activities, reply.NewActivity(v.Words, &page[i]).SeenOn(v.Today))
	}
	for {
		if next := int(offset) + len(out.Activities); next < sums.Count {
			out.NextCursor = strconv.Itoa(next)
		}
		if len(out.Activities) <= 1 || op.Fits(out, op.MaxReplyBytes) {
			return out, nil
		}
		out.Activities = out.Activities[:len(out.Activities)-1]
	}
}
