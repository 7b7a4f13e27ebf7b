package athlete

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/race"
)

// Race is a race or a personal best. ID is that of a stated result.
type Race struct {
	ID         string      `json:"id,omitempty"`
	ActivityID string      `json:"activity_id,omitempty"`
	Name       string      `json:"name,omitempty"`
	Date       domain.Date `json:"date"`
	DistanceM  float64     `json:"distance_m"`
	TimeS      float64     `json:"time_s"`
	Distance   string      `json:"distance"`
	Time       string      `json:"time"`
	Pace       string      `json:"pace"`
	// Guessed says that Pacer took the run for a race, and nobody said so.
	Guessed bool `json:"guessed,omitempty"`
}

func newRace(words locale.Printer, r race.Result, date domain.Date) Race {
	return Race{
		Date: date, DistanceM: domain.Round(r.DistanceM, 1), TimeS: domain.Round(r.TimeS, 1),
		Distance: words.Distance(r.DistanceM), Time: locale.Clock(r.TimeS), Pace: words.SpeedFor(domain.Run, r.DistanceM/r.TimeS),
	}
}

func fillBests(ctx context.Context, v *history.View, out *Athlete) error {
	past, err := v.Store.RecordSetters(ctx, v.Today)
	if err != nil {
		return err
	}
	stated, err := store.RaceResults.All(ctx, v.Store)
	for _, best := range race.Bests(past, stated) {
		row := newRace(v.Words, best.Result, best.Date)
		row.ActivityID = best.ActivityID
		out.PersonalBests = append(out.PersonalBests, row)
	}
	return err
}

// fillRaces lists the latest races. A stated result stands for that day's recording.
func fillRaces(ctx context.Context, v *history.View, out *Athlete) error {
	const mostRecorded, longestName = 20, 60
	stated, err := store.RaceResults.All(ctx, v.Store)
	if err != nil {
		return err
	}
	for _, result := range stated {
		row := newRace(v.Words, race.Result{DistanceM: result.DistanceM, TimeS: result.TimeS}, result.Date)
		row.ID, row.Name = result.ID, result.Name
		out.Races = append(out.Races, row)
	}
	recorded, err := v.Store.FindActivities(ctx, store.ActivityFilter{Sport: domain.Run, Kind: domain.KindRace}, store.Newest, 0, mostRecorded)
	for i := range recorded {
		a := &recorded[i].Activity
		if at := slices.IndexFunc(stated, func(r domain.RaceResult) bool { return r.Date == a.Date }); at >= 0 {
			out.Races[at].ActivityID = a.ID
		} else if a.MeanSpeed().Known() {
			row := newRace(v.Words, race.Result{DistanceM: a.DistanceM.Or(0), TimeS: a.SpanS()}, a.Date)
			row.ActivityID, row.Name, row.Guessed = a.ID, reply.Clip(a.Name, longestName), a.Kind == ""
			out.Races = append(out.Races, row)
		}
	}
	slices.SortStableFunc(out.Races, func(a, b Race) int { return cmp.Compare(b.Date, a.Date) })
	return err
}

type raceResultInput struct {
	itemRef
	Name     string      `json:"name"`
	Date     domain.Date `json:"date"`
	Distance op.Distance `json:"distance"`
	Time     op.Duration `json:"time"`
}

func (in raceResultInput) Apply(r *domain.RaceResult) error {
	const longestName = 80
	r.Name, r.Date = cmp.Or(strings.TrimSpace(in.Name), r.Name), cmp.Or(in.Date, r.Date)
	r.DistanceM, r.TimeS = in.Distance.Or(r.DistanceM), in.Time.Or(r.TimeS)
	if r.Date.IsZero() || r.DistanceM == 0 || r.TimeS == 0 {
		return domain.Errorf(domain.Invalid, `Give date, distance and time, such as {"date":"2026-04-12","distance":"10 km","time":"45:30"}.`)
	}
	return cmp.Or(race.Result{DistanceM: r.DistanceM, TimeS: r.TimeS}.Check(), checkText("name", r.Name, longestName))
}

// updateRaceResults also sets the paces from each recent result, from its day
// on, and takes them back when the result is changed or removed. An old result
// is history and says nothing of present fitness.
func updateRaceResults(ctx context.Context, tx *store.Tx, by store.Author, patches []raceResultInput, today domain.Date) error {
	if len(patches) == 0 {
		return nil
	}
	if slices.ContainsFunc(patches, func(p raceResultInput) bool { return p.Date > today }) {
		return domain.Errorf(domain.Invalid, "race_results: A result cannot lie in the future; today is %s. A race to come is a goal.", today)
	}
	before, err := store.RaceResults.All(ctx, &tx.Scope)
	if err != nil {
		return err
	}
	if err := patchList(ctx, tx, by, store.RaceResults, func(r *domain.RaceResult) *string { return &r.ID }, patches); err != nil {
		return err
	}
	results, err := store.RaceResults.All(ctx, &tx.Scope)
	if err != nil {
		return err
	}
	own, err := ownThresholds(ctx, tx)
	if err != nil {
		return err
	}
	anchored := map[domain.Date]bool{}
	for _, t := range own {
		// What a plan adopted from a recorded race is not of this list.
		if t.Origin == domain.FromRace && slices.ContainsFunc(before, func(r domain.RaceResult) bool { return r.Date == t.From }) {
			anchored[t.From] = true
			if err := tx.DeleteThreshold(ctx, t); err != nil {
				return err
			}
		}
	}
	for _, r := range results {
		result := race.Result{DistanceM: r.DistanceM, TimeS: r.TimeS}
		if !result.Scorable() || (today.DaysSince(r.Date) > race.RecentDays && !anchored[r.Date]) {
			continue
		}
		for _, t := range result.Thresholds(r.Date) {
			if err := tx.PutThreshold(ctx, t); err != nil {
				return err
			}
		}
	}
	return nil
}
