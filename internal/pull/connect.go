package pull

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"
	"unicode"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/provider/garmin"
	"github.com/pacer-coach/pacer/internal/store"
)

// Key is what an athlete pastes to connect Garmin's Personal API, intervals.icu or Notion.
type Key struct {
	Text      string
	AthleteID string      // intervals.icu, when not the key's owner; Notion's database
	Ends      domain.Date // Garmin, when the athlete knows it
	China     bool
	Columns   domain.DiaryColumns // Notion
}

// ConnectKey checks a key and saves it. A failure leaves any earlier connection as it was.
func (s *Sources) ConnectKey(ctx context.Context, athlete domain.AthleteID, source domain.Source, key Key) error {
	const longestKey = 4096
	text := strings.TrimSpace(key.Text)
	if text == "" || len(text) > longestKey || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII }) {
		return domain.Errorf(domain.Invalid, "That is not a key. Give the key alone, on one line, as %s shows it.", source.Title())
	}
	return s.connect(ctx, s.DB.For(athlete), source, domain.Credentials{
		Key: text, AthleteID: strings.TrimSpace(key.AthleteID), KeyEnds: key.Ends, China: key.China, Columns: key.Columns,
	})
}

// ConnectTokens takes over the Garmin sign-in that another tool saved.
func (s *Sources) ConnectTokens(ctx context.Context, athlete domain.AthleteID, saved string, china bool) error {
	credentials, err := garmin.ReadTokens(saved)
	if err != nil {
		return err
	}
	credentials.China = credentials.China || china
	err = s.connect(ctx, s.DB.For(athlete), domain.SourceGarmin, credentials)
	if domain.CodeOf(err) == domain.NeedsLogin {
		return domain.Errorf(domain.NeedsLogin, "Garmin refused these tokens: they have expired, or the other tool has renewed them. Sign in with: pacer connect garmin")
	}
	return err
}

func (s *Sources) connect(ctx context.Context, scope *store.Scope, source domain.Source, credentials domain.Credentials) error {
	if err := prepare(ctx, scope); err != nil {
		return err
	}
	if err := s.checkCoolDown(ctx, scope, source); err != nil {
		return err
	}
	renewer := func(ctx context.Context, renew func(context.Context, domain.Credentials) (domain.Credentials, error)) (_ domain.Credentials, err error) {
		spent := credentials.RefreshToken
		if credentials, err = renew(context.WithoutCancel(ctx), credentials); err == nil && credentials.RefreshToken != spent {
			// The athlete's copy is now void, so this one is saved whatever the check finds.
			err = save(context.WithoutCancel(ctx), scope, source, credentials, "", false)
		}
		return credentials, err
	}
	account, err := s.check(ctx, source, credentials, renewer)
	if domain.CodeOf(err) == domain.RateLimited {
		return s.Note(ctx, scope.AthleteID(), source, err)
	} else if err != nil {
		return err
	}
	return save(ctx, scope, source, credentials, account, false)
}

// prepare fails before any request when the result could not be kept.
func prepare(ctx context.Context, scope *store.Scope) error {
	athlete, err := scope.Athlete(ctx)
	if err == nil && athlete.Simulated {
		return domain.Errorf(domain.Conflict, "This data folder holds the simulated athlete. Connect in another: unset PACER_DATA, or name one with --data.")
	}
	return cmp.Or(err, scope.PrepareSecrets(ctx))
}

// save connects a source. Another account than before starts afresh, so that
// its list of activities never withdraws those of the first.
func save(ctx context.Context, scope *store.Scope, source domain.Source, credentials domain.Credentials, account string, fromEnvironment bool) error {
	unlock, err := scope.Lock(ctx, tokenLock(source))
	if err != nil {
		return err
	}
	defer unlock()
	return scope.Write(ctx, func(tx *store.Tx) error {
		var otherAccount bool
		err := tx.UpdateConnection(ctx, source, func(c *domain.Connection) {
			if otherAccount = fromEnvironment || account != "" && account != c.Account; otherAccount {
				*c = domain.Connection{Source: source, Account: account, CoolUntil: c.CoolUntil}
			}
			c.Trouble, c.NextSync, c.FromEnvironment = nil, time.Time{}, fromEnvironment
		})
		if err == nil && otherAccount {
			err = tx.ForgetProgress(ctx, source)
		}
		if err != nil {
			return err
		}
		return tx.PutCredentials(ctx, source, credentials)
	})
}

// adoptEnvironment saves a key from the environment for the first athlete,
// unless one that was given by hand still works. It makes no request.
func (s *Sources) adoptEnvironment(ctx context.Context, scope *store.Scope) error {
	if len(s.EnvironmentKeys) == 0 {
		return nil
	}
	owner, err := s.DB.Owner(ctx)
	if err != nil || owner.ID != scope.AthleteID() || owner.Simulated {
		return err
	}
	for source, wanted := range s.EnvironmentKeys {
		connection, err := scope.Connection(ctx, source)
		if err != nil {
			return err
		}
		held, err := scope.Credentials(ctx, source)
		if err != nil && domain.CodeOf(err) != domain.NotFound && !errors.Is(err, store.ErrWrongKey) {
			return err
		}
		same := held.Key == wanted.Key && held.AthleteID == wanted.AthleteID
		if err == nil && (same || !connection.FromEnvironment && !signedOut(connection)) {
			continue
		}
		if err := scope.PrepareSecrets(ctx); err != nil {
			return err
		}
		if err := save(ctx, scope, source, wanted, "", true); err != nil {
			return err
		}
	}
	return nil
}

func signedOut(c domain.Connection) bool {
	return c.Trouble != nil && c.Trouble.Code == domain.NeedsLogin
}

// Disconnect erases a source's credentials and reports whether it was
// connected. What it brought stays.
func (s *Sources) Disconnect(ctx context.Context, athlete domain.AthleteID, source domain.Source) (was bool, err error) {
	scope := s.DB.For(athlete)
	unlock, err := scope.Lock(ctx, tokenLock(source))
	if err != nil {
		return false, err
	}
	defer unlock()
	err = scope.Write(ctx, func(tx *store.Tx) (err error) {
		was, err = tx.Disconnect(ctx, source)
		return err
	})
	return was, err
}

// Check proves a connection with the fewest harmless calls, and stores what it finds.
func (s *Sources) Check(ctx context.Context, athlete domain.AthleteID, source domain.Source) error {
	scope := s.DB.For(athlete)
	credentials, err := s.credentials(ctx, scope, source)
	if err != nil {
		return err
	}
	if _, err := s.check(ctx, source, credentials, renewer(scope, source)); err != nil {
		return s.Note(ctx, athlete, source, err)
	}
	return update(ctx, scope, source, func(c *domain.Connection) {
		if signedOut(*c) {
			c.Trouble = nil
		}
	})
}
