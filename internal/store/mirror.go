package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// The kinds of [MirrorItem].
const (
	MirrorActivity = "activity"
	MirrorDay      = "day"
)

// MirrorItem is an activity or a day that differs from its copy in the mirror.
type MirrorItem struct {
	Kind string
	// ID is an activity's id, or a date.
	ID   string
	Date domain.Date
	// Stamp names the present state of the data. It is empty for what no longer exists.
	Stamp string
	// Held says that the mirror may hold an earlier state.
	Held bool
}

func (m *MirrorItem) fields() []any { return []any{&m.Kind, &m.ID, &m.Stamp} }

// Unmirrored returns the mirror's pending work: removals, then the rest from the newest.
// The times of a day's points depend on the zone, so a change of zone renews every day.
func (s *Scope) Unmirrored(ctx context.Context, zone string) ([]MirrorItem, error) {
	items, err := list(ctx, s, func(m *MirrorItem) []any { return append(m.fields(), fromDate(&m.Date)) },
		`SELECT '`+MirrorActivity+`', a.id, a.stamp || COALESCE(d.scores_stamp, ''), a.date`+fromActivities)
	if err != nil {
		return nil, err
	}
	days, err := s.dayStamps(ctx)
	if err != nil {
		return nil, err
	}
	for date, stamp := range days {
		items = append(items, MirrorItem{Kind: MirrorDay, ID: date.String(), Date: date, Stamp: domain.ShortID(zone, stamp)})
	}
	rows, err := list(ctx, s, (*MirrorItem).fields, `SELECT kind, id, stamp FROM mirrored WHERE athlete_id = $1`)
	held := map[[2]string]string{}
	for _, row := range rows {
		held[[2]string{row.Kind, row.ID}] = row.Stamp
	}
	var pending, gone []MirrorItem
	for _, item := range items {
		var stamp string
		key := [2]string{item.Kind, item.ID}
		if stamp, item.Held = held[key]; stamp != item.Stamp {
			pending = append(pending, item)
		}
		delete(held, key)
	}
	for key := range held {
		item := MirrorItem{Kind: key[0], ID: key[1], Held: true}
		if item.Kind == MirrorDay {
			err = cmp.Or(err, item.Date.UnmarshalText([]byte(item.ID)))
		}
		gone = append(gone, item)
	}
	slices.SortFunc(pending, func(a, b MirrorItem) int { return cmp.Or(cmp.Compare(b.Date, a.Date), cmp.Compare(a.ID, b.ID)) })
	return append(gone, pending...), err
}

// dayStamps sums up each day's values, and the size of its curves, which only grow.
func (s *Scope) dayStamps(ctx context.Context) (map[domain.Date]string, error) {
	values, err := list(ctx, s, func(v *domain.DailyValue) []any { return []any{fromDate(&v.Date), &v.Metric, &v.Source, &v.Value} }, `
		SELECT date, metric, source, value FROM daily_values WHERE athlete_id = $1
		UNION ALL SELECT date, metric, source, LENGTH(content) FROM series WHERE athlete_id = $1 ORDER BY 1, 2, 3, 4`)
	stamps := map[domain.Date]string{}
	for _, v := range values {
		stamps[v.Date] = domain.ShortID(stamps[v.Date], fmt.Sprint(v.Metric, v.Source, v.Value))
	}
	return stamps, err
}

// MarkMirrored records that the mirror holds an item as stamped, or with no stamp that it holds none of it.
func (t *Tx) MarkMirrored(ctx context.Context, item MirrorItem) (err error) {
	if item.Stamp == "" {
		_, err = t.exec(ctx, `DELETE FROM mirrored WHERE athlete_id = $1 AND kind = $2 AND id = $3`, item.Kind, item.ID)
		return err
	}
	_, err = t.exec(ctx, `
		INSERT INTO mirrored (athlete_id, kind, id, stamp) VALUES ($1, $2, $3, $4)
		ON CONFLICT (athlete_id, kind, id) DO UPDATE SET stamp = excluded.stamp`, item.Kind, item.ID, item.Stamp)
	return err
}

// MirrorAgain makes everything pending.
func (t *Tx) MirrorAgain(ctx context.Context) error {
	_, err := t.exec(ctx, `UPDATE mirrored SET stamp = '' WHERE athlete_id = $1`)
	return err
}
