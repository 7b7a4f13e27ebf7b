// Package pull connects an athlete to their sources and keeps the store up to
// date with them. Everything that arrives goes on through package ingest.
package pull

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/provider/garmin"
	"github.com/pacer-coach/pacer/internal/provider/intervals"
	"github.com/pacer-coach/pacer/internal/store"
)

// Connectable lists the sources, in the order of syncing.
var Connectable = []domain.Source{
	domain.SourceGarminAPI, domain.SourceGarmin, domain.SourceIntervals, domain.SourceWithings, domain.SourceNotion, domain.SourceInflux,
	domain.SourceMirror,
}

// Sources is the way to every athlete's connections.
type Sources struct {
	DB        *store.DB
	Now       func() time.Time
	Garmin    *garmin.Service
	Intervals *outbound.Client
	Withings  *outbound.Client
	Influx    *outbound.Client
	Notion    *outbound.Client
	// MachineZone tells the date until the athlete's own zone is known.
	MachineZone *time.Location
	// EnvironmentKeys connect the first athlete without a command.
	EnvironmentKeys map[domain.Source]domain.Credentials
	// HasWeather, if set, tells whose weather comes from a service and need not be read here.
	HasWeather func(domain.Profile) bool
	// AfterRefresh, if set, runs whenever the recent days of a source have been read again.
	AfterRefresh func(context.Context, domain.AthleteID, domain.Source) error

	started sync.Map // the athletes whom this process has synced in the background
}

// provider is what a sync needs of a source.
type provider interface {
	// Check proves the credentials and returns the account's id.
	Check(context.Context) (account string, err error)
	// Mark returns, for a request or two, text that changes when there is something new.
	Mark(ctx context.Context, today domain.Date, previous string, connected []domain.Source) (string, error)
	Feeds() []domain.Feed
	Activities(context.Context, domain.Period) (domain.Listing, error)
	// Describe returns a usable summary even with an error.
	Describe(context.Context, domain.Listed, domain.Kit) (domain.Summary, error)
	Exists(ctx context.Context, id string) (bool, error)
	Download(ctx context.Context, id string, original bool) ([]byte, error)
}

func (s *Sources) provider(source domain.Source, credentials domain.Credentials, renewer domain.Renewer) provider {
	if source == domain.SourceIntervals {
		return intervals.New(s.Intervals, credentials)
	}
	return s.Garmin.Client(credentials, renewer)
}

// GarminClient opens the athlete's Garmin sign-in. It is NotFound when there
// is none, and RateLimited during a cool-down. Give its errors to [Sources.Note].
func (s *Sources) GarminClient(ctx context.Context, athlete domain.AthleteID) (*garmin.Client, error) {
	scope := s.DB.For(athlete)
	credentials, err := s.credentials(ctx, scope, domain.SourceGarmin)
	if err != nil {
		return nil, err
	}
	return s.Garmin.Client(credentials, renewer(scope, domain.SourceGarmin)), nil
}

// IntervalsClient is [Sources.GarminClient] for intervals.icu.
func (s *Sources) IntervalsClient(ctx context.Context, athlete domain.AthleteID) (*intervals.Client, error) {
	credentials, err := s.credentials(ctx, s.DB.For(athlete), domain.SourceIntervals)
	if err != nil {
		return nil, err
	}
	return intervals.New(s.Intervals, credentials), nil
}

func (s *Sources) credentials(ctx context.Context, scope *store.Scope, source domain.Source) (domain.Credentials, error) {
	if err := s.checkCoolDown(ctx, scope, source); err != nil {
		return domain.Credentials{}, err
	}
	return scope.Credentials(ctx, source)
}

func (s *Sources) checkCoolDown(ctx context.Context, scope *store.Scope, source domain.Source) error {
	connection, err := scope.Connection(ctx, source)
	if err == nil && s.Now().Before(connection.CoolUntil) {
		return s.coolingDown(source, connection.CoolUntil)
	}
	return err
}

func (s *Sources) coolingDown(source domain.Source, until time.Time) *domain.Error {
	return domain.Errorf(domain.RateLimited, "%s asked Pacer to wait: too many requests (429). Pacer leaves it alone until %s; stored data is still served.",
		source.Title(), until.In(s.MachineZone).Format("2006-01-02 15:04:05 MST"))
}

// defaultCoolDown is for a 429 that states no wait.
const defaultCoolDown = 30 * time.Minute

// Note stores what a failed call means for the whole connection: the cool-down
// of a 429, or refused credentials. It returns the error to show.
func (s *Sources) Note(ctx context.Context, athlete domain.AthleteID, source domain.Source, failure error) error {
	trouble, _ := errors.AsType[*domain.Error](failure)
	var until time.Time
	if throttled := outbound.FailureOf(failure); throttled.Kind == outbound.Throttled {
		if until = s.Now().Add(throttled.Wait).UTC(); throttled.Wait == 0 {
			until = until.Add(defaultCoolDown)
		}
		trouble = s.coolingDown(source, until)
	} else if domain.CodeOf(failure) != domain.NeedsLogin {
		return failure
	}
	if err := update(context.WithoutCancel(ctx), s.DB.For(athlete), source, func(c *domain.Connection) {
		if c.Trouble = trouble; !until.IsZero() {
			c.CoolUntil = until
		}
	}); err != nil {
		return err
	}
	return trouble
}

func update(ctx context.Context, scope *store.Scope, source domain.Source, edit func(*domain.Connection)) error {
	return scope.Write(ctx, func(tx *store.Tx) error { return tx.UpdateConnection(ctx, source, edit) })
}

func tokenLock(source domain.Source) string { return "token-" + string(source) }

// renewer keeps a rotating token safe: one process renews at a time, only when
// the result can be saved, and a Ctrl-C cannot come between renewing and saving.
func renewer(scope *store.Scope, source domain.Source) domain.Renewer {
	return func(ctx context.Context, renew func(context.Context, domain.Credentials) (domain.Credentials, error)) (domain.Credentials, error) {
		unlock, err := scope.Lock(ctx, tokenLock(source))
		if err != nil {
			return domain.Credentials{}, err
		}
		defer unlock()
		credentials, err := scope.Credentials(ctx, source)
		if domain.CodeOf(err) == domain.NotFound {
			err = domain.Errorf(domain.Conflict, "%s was disconnected.", source.Title())
		} else if err == nil {
			err = scope.PrepareSecrets(ctx)
		}
		if err != nil {
			return credentials, err
		}
		if source == domain.SourceGarmin || source == domain.SourceWithings {
			ctx = context.WithoutCancel(ctx)
		}
		if credentials, err = renew(ctx, credentials); err != nil {
			return credentials, err
		}
		return credentials, scope.Write(ctx, func(tx *store.Tx) error { return tx.PutCredentials(ctx, source, credentials) })
	}
}

// Connections returns an athlete's connections in the order of syncing, after
// taking up any key in the environment.
func (s *Sources) Connections(ctx context.Context, athlete domain.AthleteID) ([]domain.Connection, error) {
	scope := s.DB.For(athlete)
	if err := s.adoptEnvironment(ctx, scope); err != nil {
		return nil, err
	}
	connections, err := scope.Connections(ctx)
	slices.SortFunc(connections, func(a, b domain.Connection) int {
		return slices.Index(Connectable, a.Source) - slices.Index(Connectable, b.Source)
	})
	return connections, err
}
