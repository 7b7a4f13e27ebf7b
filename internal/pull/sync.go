package pull

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/derive"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/store"
)

const (
	// Every is the time between two background syncs.
	Every = 15 * time.Minute
	// DefaultIntradayDays is about how long Garmin serves curves.
	DefaultIntradayDays = 120
	backgroundSlice     = 30 * time.Second
	syncLock            = "sync"
)

// Limits bound how far back a sync reads.
type Limits struct {
	Since        domain.Date `json:"since,omitzero"` // zero: the whole history
	IntradayDays int         `json:"intraday_days"`
}

// Options steer one sync.
type Options struct {
	Source domain.Source // empty: every connection
	// Limits replace those that later syncs keep to; nil leaves them.
	Limits *Limits
	// Budget is the time after which no new request starts; zero is no limit.
	// With a budget, the sync does not wait long for another process either.
	Budget time.Duration
	// Progress, if set, hears before each request which day it has reached.
	Progress func(source domain.Source, stage Stage, date domain.Date)

	background bool
	// starting marks a process's first background sync, which does not wait for its turn.
	starting bool
}

// Stage says what a sync is reading.
type Stage string

// The stages.
const (
	StageRecent  Stage = "the last two weeks"
	StageHistory Stage = "history"
	StageFiles   Stage = "recordings and curves"
	StageMirror  Stage = "activities and days"
)

// Report is the outcome for one source.
type Report struct {
	Source domain.Source `json:"source"`
	// Added counts new activities, and Removed those deleted at the source.
	Added   int `json:"added"`
	Removed int `json:"removed"`
	// Days counts the days on which a daily value was new or different.
	Days int `json:"days"`
	// Mirrored counts the activities and days that the mirror took up.
	Mirrored int `json:"mirrored,omitempty"`
	// Unfinished says that the time ran out; the next sync goes on from there.
	Unfinished bool                `json:"unfinished,omitempty"`
	Faults     []domain.RouteFault `json:"faults,omitempty"`
	// Error is what stopped the sync, or the first request that has to be repeated.
	Error *domain.Error `json:"error,omitempty"`
}

// ErrNothingConnected says that there is nothing to sync.
var ErrNothingConnected = domain.Errorf(domain.NotFound,
	"No source is connected. Connect one in a terminal: pacer connect garmin-api (recommended), pacer connect intervals or pacer connect garmin")

// Sync reads the recent days of each connection again, then goes on with its
// history. What a source does wrong is in its report; the error is for the
// store, and is [store.ErrLocked] when a budget ran out waiting for another sync.
func (s *Sources) Sync(ctx context.Context, athlete domain.AthleteID, options Options) ([]Report, error) {
	scope, began := s.DB.For(athlete), time.Now()
	unlock, err := lockSync(ctx, scope, options)
	if err != nil {
		return nil, err
	}
	defer unlock()
	all, err := s.Connections(ctx, athlete)
	if err != nil {
		return nil, err
	}
	var working []domain.Source
	var chosen []domain.Connection
	for _, connection := range all {
		if !signedOut(connection) {
			working = append(working, connection.Source)
		}
		if cmp.Or(options.Source, connection.Source) == connection.Source && (!options.background || s.due(connection, options.starting)) {
			chosen = append(chosen, connection)
		}
	}
	if len(chosen) == 0 && !options.background {
		return nil, ErrNothingConnected
	}
	var reports []Report
	for i, connection := range chosen {
		r := &run{sources: s, scope: scope, source: connection.Source, options: options, working: working}
		if options.Budget > 0 {
			r.deadline = time.Now().Add((options.Budget - time.Since(began)) / time.Duration(len(chosen)-i))
		}
		if err := r.sync(ctx); err != nil {
			return reports, err
		}
		if reports = append(reports, r.report); r.report.Error != nil && r.report.Error.Code == domain.NeedsLogin {
			working = slices.DeleteFunc(working, func(source domain.Source) bool { return source == r.source })
		}
	}
	return reports, derive.Drain(ctx, scope)
}

func lockSync(ctx context.Context, scope *store.Scope, options Options) (unlock func(), err error) {
	switch {
	case options.background:
		return scope.TryLock(ctx, syncLock)
	case options.Budget == 0:
		return scope.Lock(ctx, syncLock)
	}
	wait, cancel := context.WithTimeout(ctx, options.Budget/2)
	defer cancel()
	if unlock, err = scope.Lock(wait, syncLock); err != nil && wait.Err() != nil && ctx.Err() == nil {
		err = store.ErrLocked
	}
	return unlock, err
}

func (s *Sources) due(c domain.Connection, starting bool) bool {
	return !signedOut(c) && (starting || !s.Now().Before(c.NextSync)) && !s.Now().Before(c.CoolUntil)
}

// syncsOnStart keeps a replica that restarts from syncing a whole club at once.
func (s *Sources) syncsOnStart(ctx context.Context, athlete domain.AthleteID) bool {
	if !s.DB.Postgres() {
		return true
	}
	owner, err := s.DB.Owner(ctx)
	return err == nil && owner.ID == athlete
}

// Due reports whether a background sync of the athlete is due.
func (s *Sources) Due(ctx context.Context, athlete domain.AthleteID) (bool, error) {
	connections, err := s.Connections(ctx, athlete)
	_, started := s.started.Load(athlete)
	started = started || !s.syncsOnStart(ctx, athlete)
	return slices.ContainsFunc(connections, func(c domain.Connection) bool { return s.due(c, !started) }), err
}

// SyncDue does a slice of the background sync, and reports whether more is waiting.
func (s *Sources) SyncDue(ctx context.Context, athlete domain.AthleteID) (more bool, err error) {
	_, started := s.started.LoadOrStore(athlete, true)
	started = started || !s.syncsOnStart(ctx, athlete)
	reports, err := s.Sync(ctx, athlete, Options{Budget: backgroundSlice, background: true, starting: !started})
	if errors.Is(err, store.ErrLocked) {
		return false, nil
	}
	for _, report := range reports {
		if more = more || report.Unfinished; report.Error != nil {
			err = errors.Join(err, report.Error)
		}
	}
	return more, err
}
