package activity

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/ingest"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
)

var saveInfo = op.Info{
	Name: "save_activity", Title: "Correct or add an activity", Effect: op.Destroy,
	Doc: "With id: corrects, merges, splits or removes an activity; this outlasts any import or sync. Without id: adds one that was not recorded, from sport and time or distance.",
}

// SaveInput is the arguments of save_activity.
type SaveInput struct {
	ID         string       `json:"id"`
	Name       string       `json:"name"`
	Sport      domain.Sport `json:"sport"`
	SubSport   string       `json:"sub_sport"`
	Kind       domain.Kind  `json:"kind"`
	EffortFelt domain.Opt   `json:"effort_felt" min:"0" max:"10" doc:"0 to 10."`
	Distance   op.Distance  `json:"distance" doc:"With its unit: 10 km."`
	Gear       []string     `json:"gear" doc:"Names of the shoes or bike."`
	TrustHR    *bool        `json:"trust_hr" doc:"Overrules whether its heart rate is used."`
	MergeWith  []string     `json:"merge_with" doc:"Ids of copies or further pieces of this outing."`
	Split      bool         `json:"split" doc:"Undoes a merge."`
	Remove     *bool        `json:"remove" doc:"false brings a removed one back."`

	Date      domain.Date `json:"date" doc:"New only: YYYY-MM-DD, default today."`
	StartTime string      `json:"start_time" doc:"New only: HH:MM."`
	Time      op.Duration `json:"time" doc:"New only: how long, such as 50:00 or 45 min."`
	Ascent    op.Height   `json:"ascent" doc:"New only: 120 m."`
	AvgHR     domain.Opt  `json:"avg_hr" min:"30" max:"230" doc:"New only."`
}

// Saved is the reply of save_activity: the activity as it now stands.
type Saved struct {
	*reply.Activity
	// Activities are the results of a split.
	Activities []reply.Activity `json:"activities,omitempty"`
	Removed    string           `json:"removed,omitempty"`
	NextStep   string           `json:"next_step,omitempty"`
}

func save(ctx context.Context, v *history.View, in SaveInput) (out Saved, err error) {
	if err := in.check(); err != nil {
		return out, err
	}
	ids := []string{in.ID}
	err = v.Write(ctx, saveInfo.Name, func(tx *store.Tx, by store.Author) (err error) {
		if in.ID == "" {
			ids[0], err = addManual(ctx, v, tx, by, in)
		} else {
			ids, err = correct(ctx, tx, by, in)
		}
		return err
	})
	if err != nil {
		return out, err
	}
	if in.Remove != nil && *in.Remove {
		return Saved{Removed: in.ID, NextStep: v.Words.Say(domain.Say("activity.removed"))}, nil
	}
	for _, id := range ids {
		observed, err := v.Store.Activity(ctx, id)
		if err != nil {
			return out, err
		}
		out.Activities = append(out.Activities, reply.NewActivity(v.Words, &observed))
	}
	if out.Activity = &out.Activities[0]; !in.Split {
		out.Activities = nil
	}
	return out, nil
}

func (in SaveInput) check() error {
	const longestText, mostItems = 200, 10
	forNew := !in.Date.IsZero() || in.StartTime != "" || in.Time.Known() || in.Ascent.Known() || in.AvgHR.Known()
	switch {
	case len([]rune(in.Name)) > longestText || len(in.SubSport) > longestText || len([]rune(strings.Join(in.Gear, ""))) > longestText:
		return domain.Errorf(domain.OverLimit, "A name, a sub_sport and the gear are each limited to %d characters.", longestText)
	case len(in.MergeWith) > mostItems || len(in.Gear) > mostItems:
		return domain.Errorf(domain.OverLimit, "merge_with and gear are each limited to %d items.", mostItems)
	case in.ID == "" && (in.Split || in.Remove != nil || len(in.MergeWith) > 0):
		return domain.Errorf(domain.Invalid, "To merge, split or remove an activity, give its id from list_activities.")
	case in.ID != "" && forNew:
		return domain.Errorf(domain.Invalid,
			"date, start_time, time, ascent and avg_hr are for a new activity. To change them, remove this one and add it again without id.")
	case in.Split && len(in.MergeWith) > 0:
		return domain.Errorf(domain.Invalid, "Give split or merge_with, not both.")
	}
	return nil
}

func (in SaveInput) correction() domain.Correction {
	return domain.Correction{
		Name: strings.TrimSpace(in.Name), Sport: in.Sport, SubSport: subSport(in.SubSport), Kind: in.Kind, RPE: in.EffortFelt,
		DistanceM: in.Distance.Opt, Gear: in.Gear, TrustHR: in.TrustHR, Removed: in.Remove != nil && *in.Remove,
	}
}

// correct returns an id of each activity that results.
func correct(ctx context.Context, tx *store.Tx, by store.Author, in SaveInput) ([]string, error) {
	if in.Remove == nil {
		// Only an explicit remove: false brings a removed activity back.
		if _, err := tx.Activity(ctx, in.ID); err != nil {
			return nil, err
		}
	}
	if len(in.MergeWith) > 0 {
		if err := ingest.Join(ctx, tx, by, append([]string{in.ID}, in.MergeWith...)); err != nil {
			return nil, err
		}
	}
	change := in.correction()
	if err := ingest.Correct(ctx, tx, by, in.ID, change); err != nil || change.Removed {
		return nil, err
	}
	if in.Distance.Known() {
		corrected, err := tx.Activity(ctx, in.ID)
		if err != nil {
			return nil, err
		}
		if err := checkPossible(&corrected.Activity.Summary); err != nil {
			return nil, err
		}
	}
	if in.Split {
		return ingest.Split(ctx, tx, by, in.ID)
	}
	return []string{in.ID}, nil
}

// addManual keys the entry by what it says, so repeating the call adds nothing.
func addManual(ctx context.Context, v *history.View, tx *store.Tx, by store.Author, in SaveInput) (string, error) {
	date := cmp.Or(in.Date, v.Today)
	clock, err := time.Parse("15:04", cmp.Or(in.StartTime, "12:00"))
	switch {
	case err != nil:
		return "", domain.Errorf(domain.Invalid, "start_time: %.20q is not a time of day. Write it as HH:MM, such as 07:30.", in.StartTime)
	case in.Sport == "" || (in.Time.Or(0) <= 0 && in.Distance.Or(0) <= 0):
		return "", domain.Errorf(domain.Invalid,
			`To add an activity give sport, and time or distance: {"sport":"run","distance":"10 km","time":"50:00"}. To correct one, give its id.`)
	case date > v.Today:
		return "", domain.Errorf(domain.Invalid, "date: %s is in the future; today is %s. To plan a workout, use save_workouts.", date, v.Today)
	}
	summary := domain.Summary{
		Start:     date.Time(time.UTC).Add(time.Duration(clock.Hour())*time.Hour + time.Duration(clock.Minute())*time.Minute),
		WallClock: true, DateOnly: in.StartTime == "", Sport: in.Sport, SubSport: subSport(in.SubSport),
		DistanceM: domain.Positive(in.Distance.Or(0)), TimerS: domain.Positive(in.Time.Or(0)), AscentM: in.Ascent.Opt, AvgHR: in.AvgHR,
		Flags: []domain.Flag{domain.FlagManual},
	}
	if v.Athlete.TimeZone == "" {
		// With no chosen zone, the athlete's clock is the one that "today" goes by.
		_, offsetS := summary.Start.In(v.Now.Location()).Zone()
		summary.UTCOffsetS = domain.Some(float64(offsetS))
	}
	if err := checkPossible(&summary); err != nil {
		return "", err
	}
	key := domain.ShortID(fmt.Sprint(summary.Start.Unix(), summary.Sport, summary.DistanceM.Or(0), summary.TimerS.Or(0)))
	id, err := ingest.Enter(ctx, tx, by, key, summary)
	if err != nil {
		return "", err
	}
	labels := in.correction()
	labels.Sport, labels.SubSport, labels.DistanceM = "", "", domain.Opt{}
	return id, ingest.Correct(ctx, tx, by, id, labels)
}

// checkPossible refuses typed totals that nobody has done, such as a slip of the unit.
func checkPossible(s *domain.Summary) error {
	const longestS, farthestM, highestM = 7 * 24 * 3600, 2_000_000, 30_000
	if s.SpanS() > longestS || s.DistanceM.Or(0) > farthestM || s.AscentM.Or(0) > highestM {
		return domain.Errorf(domain.OverLimit, "One activity is limited to 7 days, 2,000 km and 30,000 m of ascent. Check the units.")
	}
	if s.MeanSpeed().Or(0) > s.Sport.TopSpeed(s.DistanceM.Or(0)) {
		return domain.Errorf(domain.Invalid, "%s in %s is faster than any world record. Check the distance and the time.",
			locale.Printer{}.Distance(s.DistanceM.Or(0)), locale.Clock(s.SpanS()))
	}
	return nil
}

// subSport brings "Open water" to the stored form.
func subSport(text string) domain.SubSport {
	return domain.SubSport(strings.Join(strings.Fields(strings.ToLower(text)), "_"))
}
