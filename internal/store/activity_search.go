package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// ActivityFilter picks activities. A zero field does not filter.
type ActivityFilter struct {
	From, To domain.Date
	Sport    domain.Sport
	SubSport domain.SubSport
	Kind     domain.Kind
	// Query is words that must all be in the name or description, whatever
	// their case and accents.
	Query                      string
	MinDistanceM, MaxDistanceM domain.Opt
}

// ActivityOrder is how a list of activities is sorted.
type ActivityOrder string

// The orders. Activities that lack the value come last.
const (
	Newest   ActivityOrder = "newest"
	Oldest   ActivityOrder = "oldest"
	Longest  ActivityOrder = "distance"
	Lengthy  ActivityOrder = "duration"
	Hardest  ActivityOrder = "load"
	Fastest  ActivityOrder = "pace"
	Hilliest ActivityOrder = "ascent"
)

// Values lists every order.
func (ActivityOrder) Values() []string {
	return []string{string(Newest), string(Oldest), string(Longest), string(Lengthy), string(Hardest), string(Fastest), string(Hilliest)}
}

func (o ActivityOrder) sql() string {
	first := map[ActivityOrder]string{
		Oldest:   `a.start_s, `,
		Longest:  `a.distance_m DESC NULLS LAST, `,
		Lengthy:  `a.timer_s DESC NULLS LAST, `,
		Hardest:  `d.load DESC NULLS LAST, `,
		Fastest:  `a.distance_m / NULLIF(a.timer_s, 0) DESC NULLS LAST, `,
		Hilliest: `a.ascent_m DESC NULLS LAST, `,
	}[o]
	return ` ORDER BY ` + first + `a.start_s DESC, a.id`
}

// FindActivities returns one page of the activities that match.
func (s *Scope) FindActivities(ctx context.Context, filter ActivityFilter, order ActivityOrder, offset, limit int) ([]metric.Observed, error) {
	where := filter.conditions()
	return list(ctx, s, observedFields, selectObserved+where.sql+order.sql()+fmt.Sprintf(` LIMIT %d OFFSET %d`, limit, offset), where.args...)
}

// ActivityTotals adds up activities. A sum is unknown when none has the value.
type ActivityTotals struct {
	Count                      int
	DistanceM, TimerS, AscentM domain.Opt
}

// TotalActivities adds up all the activities that match.
func (s *Scope) TotalActivities(ctx context.Context, filter ActivityFilter) (ActivityTotals, error) {
	where := filter.conditions()
	return one(ctx, s, nil, func(t *ActivityTotals) []any {
		return []any{&t.Count, fromOpt(&t.DistanceM), fromOpt(&t.TimerS), fromOpt(&t.AscentM)}
	}, `SELECT COUNT(*), SUM(a.distance_m), SUM(a.timer_s), SUM(a.ascent_m) FROM activities a WHERE a.athlete_id = $1`+where.sql, where.args...)
}

func (f ActivityFilter) conditions() conditions {
	var where conditions
	if f.From.IsZero() && !f.To.IsZero() {
		// With the bare column, SQLite would sort the whole history to find its latest.
		where.add(`a.date || '' <= ?`, f.To.String())
	} else if !f.From.IsZero() {
		low, high := dateRange(f.From, f.To)
		where.add(`a.date BETWEEN ? AND ?`, low, high)
	}
	if f.Sport != "" {
		where.add(`a.sport = ?`, string(f.Sport))
	}
	if f.SubSport != "" {
		where.add(`a.sub_sport = ?`, string(f.SubSport))
	}
	if f.Kind != "" {
		where.add(`a.id IN (SELECT activity_id FROM derived WHERE athlete_id = $1 AND kind = ?)`, string(f.Kind))
	}
	if least, ok := f.MinDistanceM.Get(); ok {
		where.add(`a.distance_m >= ?`, least)
	}
	if most, ok := f.MaxDistanceM.Get(); ok {
		where.add(`a.distance_m <= ?`, most)
	}
	where.containsWords(`a.search_text`, f.Query)
	return where
}

// containsWords asks that a column of folded text holds every word of a query.
// Nothing in the query is an operator.
func (c *conditions) containsWords(column, query string) {
	const mostWords, longestWord = 20, 200
	escape := strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)
	words := strings.Fields(locale.Fold(query))
	for _, word := range words[:min(len(words), mostWords)] {
		c.add(column+` LIKE ? ESCAPE '\'`, "%"+escape.Replace(fmt.Sprintf("%.*s", longestWord, word))+"%")
	}
}
