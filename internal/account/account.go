// Package account decides who a caller is and what they may do: athletes,
// passwords, tokens, and what an athlete shares with a coach.
package account

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
)

// Pick returns the athlete with a name, in any letter case. No name means the
// first athlete, who owns the installation. Its error lists everyone, so it is
// for the operator's eyes only.
func Pick(ctx context.Context, db *store.DB, name string) (domain.Athlete, error) {
	if name == "" {
		return db.Owner(ctx)
	}
	if athlete, err := db.AthleteNamed(ctx, name); domain.CodeOf(err) != domain.NotFound {
		return athlete, err
	}
	athletes, err := db.Athletes(ctx)
	if err != nil {
		return domain.Athlete{}, err
	}
	names := make([]string, len(athletes))
	for i, athlete := range athletes {
		if strings.EqualFold(athlete.Name, name) {
			return athlete, nil
		}
		names[i] = athlete.Name
	}
	return domain.Athlete{}, domain.Errorf(domain.NotFound, "There is no athlete named %q. The athletes are: %s.", name, strings.Join(names, ", "))
}

// Add creates an athlete.
func Add(ctx context.Context, db *store.DB, name string) (domain.Athlete, error) {
	name = strings.TrimSpace(name)
	if err := checkName(ctx, db, name, 0); err != nil {
		return domain.Athlete{}, err
	}
	return db.AddAthlete(ctx, name)
}

// checkName refuses a name that differs from another athlete's only in letter case.
func checkName(ctx context.Context, db *store.DB, name string, own domain.AthleteID) error {
	const longestName = 80
	if name == "" || len([]rune(name)) > longestName || strings.ContainsFunc(name, unicode.IsControl) {
		return domain.Errorf(domain.Invalid, "An athlete's name has 1 to %d characters, on one line.", longestName)
	}
	if taken, err := Pick(ctx, db, name); err == nil && taken.ID != own {
		return domain.Errorf(domain.Conflict, "There is already an athlete named %q.", taken.Name)
	}
	return nil
}

// Delete erases an athlete for good. The owner goes last, so that nobody becomes the owner unasked.
func Delete(ctx context.Context, db *store.DB, id domain.AthleteID) error {
	athletes, err := db.Athletes(ctx)
	if err != nil {
		return err
	}
	if len(athletes) > 1 && athletes[0].ID == id {
		return domain.Errorf(domain.Conflict, "You own this installation, and other athletes still use it. Their accounts must be deleted first.")
	}
	return db.DeleteAthlete(ctx, id)
}

// Share gives the coach with a name access to an athlete, or changes that access.
func Share(ctx context.Context, db *store.DB, by store.Author, share domain.Share) error {
	coach, err := Pick(ctx, db, strings.TrimSpace(share.CoachName))
	if domain.CodeOf(err) == domain.NotFound || coach.ID == share.Athlete || strings.TrimSpace(share.CoachName) == "" {
		return domain.Errorf(domain.NotFound, "Nobody else here is named %.80q. Ask your coach which name they sign in with.", share.CoachName)
	}
	if err != nil {
		return err
	}
	share.Coach = coach.ID
	return db.For(share.Athlete).Write(ctx, func(tx *store.Tx) error {
		if err := tx.PutShare(ctx, share); err != nil {
			return err
		}
		return tx.Journal(ctx, by, "coach:"+coach.Name, "", share)
	})
}

// Unshare takes a coach's access back. It holds from the coach's next call.
func Unshare(ctx context.Context, db *store.DB, by store.Author, athlete domain.AthleteID, coachName string) error {
	return db.For(athlete).Write(ctx, func(tx *store.Tx) error {
		shares, err := tx.Coaches(ctx)
		at := slices.IndexFunc(shares, func(s domain.Share) bool { return strings.EqualFold(s.CoachName, strings.TrimSpace(coachName)) })
		if err != nil {
			return err
		}
		if at < 0 {
			return domain.Errorf(domain.NotFound, "No coach named %.80q has access, so nothing was changed.", coachName)
		}
		if err := tx.DeleteShare(ctx, shares[at].Coach); err != nil {
			return err
		}
		return tx.Journal(ctx, by, "coach:"+shares[at].CoachName, shares[at], nil)
	})
}

// Club returns the caller as coach of each athlete who shares with them.
func Club(ctx context.Context, db *store.DB, caller op.Caller) ([]op.Member, error) {
	if caller.Coaching {
		return nil, nil // a coach's access does not pass on to that athlete's own club
	}
	shares, err := db.For(caller.Athlete).Club(ctx)
	members := make([]op.Member, len(shares))
	for i, share := range shares {
		members[i] = op.Member{Name: share.AthleteName, Caller: op.Caller{
			Athlete: share.Athlete, Coaching: true, Hidden: share.Hidden,
			ReadOnly: caller.ReadOnly || !share.Write, Client: share.CoachName + " (coach), " + caller.Client,
		}}
	}
	return members, err
}
