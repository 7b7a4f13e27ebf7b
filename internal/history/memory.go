package history

import (
	"cmp"
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/safety"
)

// FactsOn returns the facts that hold on a date, newest first. A healed injury is not among them.
func (v *View) FactsOn(ctx context.Context, date domain.Date) ([]domain.Note, error) {
	facts, err := v.Store.Notes(ctx, store.NoteFilter{Kind: domain.Fact, To: date})
	return slices.DeleteFunc(facts, func(fact domain.Note) bool { return !fact.HoldsOn(date) }), err
}

// Diary returns the diary between two dates, newest first.
func (v *View) Diary(ctx context.Context, from, to domain.Date) ([]domain.Note, error) {
	return v.Store.Notes(ctx, store.NoteFilter{Kind: domain.Diary, From: from, To: to})
}

// Unseen warns a coach that advice was made without the diary. It is empty for anyone who sees it.
func (v *View) Unseen() []domain.Finding {
	if v.Caller.Hidden.Diary {
		return []domain.Finding{domain.Say("plan.diary_unseen")}
	}
	return nil
}

// RedFlags returns the signs that stand open on a date, gravest first. A coach
// from whom anything is hidden learns that a flag is open and how urgent, not what it is.
func (v *View) RedFlags(ctx context.Context, date domain.Date) (flags []safety.Flag, err error) {
	if v.Caller.Hidden != (domain.Hidden{}) {
		return v.veiledFlags(ctx, date)
	}
	evidence := safety.Evidence{Profile: v.Athlete.Profile}
	if evidence.Flagged, err = v.Store.Notes(ctx, store.NoteFilter{Flagged: true}); err != nil {
		return nil, err
	}
	if evidence.Facts, err = v.FactsOn(ctx, date); err != nil {
		return nil, err
	}
	// A day ahead is judged by what is known today.
	date = min(date, v.Today)
	if evidence.Days, err = v.Store.Days(ctx, date.AddDays(-safety.LookbackDays), date, safety.DailyKeys()...); err != nil {
		return nil, err
	}
	return safety.Open(evidence, date), nil
}

func (v *View) veiledFlags(ctx context.Context, date domain.Date) ([]safety.Flag, error) {
	whole := *v
	whole.Caller.Hidden, whole.Store = domain.Hidden{}, v.Store.Hiding(domain.Hidden{})
	flags, err := whole.RedFlags(ctx, date)
	var shown []safety.Flag
	for _, flag := range flags {
		switch hidden := (flag.NoteID != "" && v.Caller.Hidden.Diary) || (flag.NoteID == "" && v.Caller.Hidden.Body); {
		case !hidden:
			shown = append(shown, flag)
		case flag.Urgency.BlocksHardWork():
			shown = append(shown, safety.Flag{Sign: safety.Private, Urgency: flag.Urgency, Date: flag.Date})
		}
	}
	return shown, err
}

// Goals returns the goals from a date on, the nearest first and those without a date last.
func (v *View) Goals(ctx context.Context, from domain.Date) ([]domain.Goal, error) {
	goals, err := store.Goals.All(ctx, v.Store)
	goals = slices.DeleteFunc(goals, func(g domain.Goal) bool { return !g.Date.IsZero() && g.Date < from })
	never := domain.NewDate(9999, 1, 1)
	slices.SortStableFunc(goals, func(a, b domain.Goal) int { return cmp.Compare(cmp.Or(a.Date, never), cmp.Or(b.Date, never)) })
	return goals, err
}

// Constraints returns the athlete's limits.
func (v *View) Constraints(ctx context.Context) (domain.Constraints, error) {
	return store.Constraints.All(ctx, v.Store)
}
