package athlete

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/ingest"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
)

var updateInfo = op.Info{
	Name: "update_athlete", Title: "Update the athlete's profile", Effect: op.Destroy,
	Doc: "Sets what the athlete states; the rest stays. Load and zones are recomputed from a changed threshold.",
}

// UpdateInput is the arguments of update_athlete.
type UpdateInput struct {
	TimeZone       string             `json:"time_zone" doc:"Such as Europe/Paris."`
	Units          domain.Units       `json:"units"`
	Language       domain.Language    `json:"language"`
	Sex            domain.Sex         `json:"sex"`
	BirthDate      domain.Date        `json:"birth_date" doc:"YYYY-MM-DD."`
	Weight         op.Weight          `json:"weight" doc:"70 kg or 154 lb."`
	SendWorkoutsTo domain.Destination `json:"send_workouts_to" doc:"Default: Garmin if connected, else intervals.icu."`
	thresholdInput
	Goals       []goalInput       `json:"goals" doc:"In every list an item without id is added, one with id is patched, and remove deletes it."`
	Constraints []constraintInput `json:"constraints"`
	Gear        []gearInput       `json:"gear"`
	RaceResults []raceResultInput `json:"race_results" doc:"A recent one sets the paces."`
	Segments    []segmentInput    `json:"segments"`
}

// Updated is the reply of update_athlete.
type Updated struct {
	Athlete
	Changes []string `json:"changes,omitempty"`
}

func update(ctx context.Context, v *history.View, in UpdateInput) (out Updated, err error) {
	if err := withCourses(ctx, v, in.Goals); err != nil {
		return Updated{}, err
	}
	if reflect.DeepEqual(in, UpdateInput{}) {
		return out, domain.Errorf(domain.Invalid, `Name something to set, such as {"time_zone":"Europe/Paris","max_hr":190}. get_athlete shows the profile.`)
	}
	var changes []domain.Finding
	err = v.Write(ctx, updateInfo.Name, func(tx *store.Tx, by store.Author) (err error) {
		if err := updateProfile(ctx, v, tx, by, in); err != nil {
			return err
		}
		if err := updateWeight(ctx, v, tx, by, in); err != nil {
			return err
		}
		if err := updateLists(ctx, tx, by, in, v.Today); err != nil {
			return err
		}
		if err := updateSegments(ctx, v, tx, by, in.Segments); err != nil {
			return err
		}
		changes, err = updateThresholds(ctx, v, tx, by, in.thresholdInput)
		return err
	})
	if err != nil {
		return out, err
	}
	out.Changes = v.Words.SayAll(changes)
	if out.Athlete, err = profile(ctx, v); err != nil {
		return out, err
	}
	if len(in.Segments) > 0 {
		err = fillSegments(ctx, v, &out.Athlete)
	}
	err = errors.Join(err, fillThresholds(ctx, v, &out.Athlete), fillGoals(ctx, v, &out.Athlete), fillConstraints(ctx, v, &out.Athlete),
		fillGear(ctx, v, &out.Athlete), fillRaces(ctx, v, &out.Athlete))
	return out, err
}

func updateLists(ctx context.Context, tx *store.Tx, by store.Author, in UpdateInput, today domain.Date) error {
	if err := patchList(ctx, tx, by, store.Goals, func(g *domain.Goal) *string { return &g.ID }, in.Goals); err != nil {
		return err
	}
	if err := patchList(ctx, tx, by, store.Constraints, func(c *domain.Constraint) *string { return &c.ID }, in.Constraints); err != nil {
		return err
	}
	if err := updateGear(ctx, tx, by, in.Gear, today); err != nil {
		return err
	}
	return updateRaceResults(ctx, tx, by, in.RaceResults, today)
}

func updateProfile(ctx context.Context, v *history.View, tx *store.Tx, by store.Author, in UpdateInput) error {
	const youngest, oldest = 5, 110
	zone := strings.TrimSpace(in.TimeZone)
	if zone != "" && domain.LoadZone(zone) == nil {
		return domain.Errorf(domain.Invalid, "time_zone: %.60q is not a time zone. Give its IANA name, such as Europe/Paris or America/New_York.", zone)
	}
	if age := (domain.Profile{BirthDate: in.BirthDate}).AgeOn(v.Today).Or(0); !in.BirthDate.IsZero() && (age < youngest || age > oldest) {
		return domain.Errorf(domain.Invalid, "birth_date: %s does not give an age of %d to %d years.", in.BirthDate, youngest, oldest)
	}
	athlete, err := tx.Athlete(ctx)
	if err != nil {
		return err
	}
	was, now := athlete.Profile, athlete.Profile
	now.TimeZone, now.Units, now.Language = cmp.Or(zone, was.TimeZone), cmp.Or(in.Units, was.Units), cmp.Or(in.Language, was.Language)
	now.Sex, now.BirthDate = cmp.Or(in.Sex, was.Sex), cmp.Or(in.BirthDate, was.BirthDate)
	now.SendWorkoutsTo = cmp.Or(in.SendWorkoutsTo, was.SendWorkoutsTo)
	if err := tx.PutProfile(ctx, now); err != nil {
		return err
	}
	if err := tx.Journal(ctx, by, "profile", was, now); err != nil || now.TimeZone == was.TimeZone {
		return err
	}
	return ingest.Rezone(ctx, tx)
}

func updateWeight(ctx context.Context, v *history.View, tx *store.Tx, by store.Author, in UpdateInput) error {
	kilograms, given := in.Weight.Get()
	if !given {
		return nil
	}
	if metric, _ := domain.DailyWeight.Metric(); !metric.Plausible(kilograms) {
		return domain.Errorf(domain.Invalid, "weight: Give %v to %v kg (%.0f to %.0f lb).", metric.Min, metric.Max, metric.Min/domain.KilogramsPerPound, metric.Max/domain.KilogramsPerPound)
	}
	date := min(cmp.Or(in.EffectiveFrom, v.Today), v.Today)
	if zone := domain.LoadZone(in.TimeZone); zone != nil {
		date = min(date, domain.DateOf(v.Now.In(zone)))
	}
	earlier, err := tx.DailyValues(ctx, date, date, domain.DailyWeight)
	if err != nil {
		return err
	}
	var was domain.Opt
	for _, value := range earlier {
		if value.Source == domain.SourceManual {
			was = domain.Some(value.Value)
		}
	}
	if _, err := tx.PutDailyValue(ctx, domain.DailyValue{Date: date, Metric: domain.DailyWeight, Source: domain.SourceManual, Value: kilograms}); err != nil {
		return err
	}
	return tx.Journal(ctx, by, "weight:"+date.String(), was, kilograms)
}
