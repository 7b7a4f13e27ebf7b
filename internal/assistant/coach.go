// Package assistant is the built-in coach: a flow of steps that the engine
// carries out, and a model that comments, adapts and chats by calling the
// catalogue. It keeps nothing in memory between two requests.
package assistant

import (
	"context"
	"errors"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/outbound"
	"github.com/pacer-coach/pacer/internal/store"
)

// Coach is the installation's.
type Coach struct {
	Catalogue *op.Catalogue
	History   *history.Loader
	// Operator returns the model of every athlete who has chosen none. It may be the zero one.
	Operator func() (Setting, error)
	// Client returns the HTTP client for a service of that name.
	Client func(service string) (*outbound.Client, error)
}

// Session is one athlete with the coach, for the length of one request.
type Session struct {
	// Setting is the model in force: the athlete's own, else the operator's, else the zero one.
	Setting Setting
	// Own says that the athlete chose it.
	Own bool
	// Fault says why a model that was set cannot be used.
	Fault error
	// MayNameServer is true of the installation's owner alone.
	MayNameServer bool

	coach     *Coach
	view      *history.View
	catalogue op.Catalogue
}

// Open begins a session. The caller is the person, on whose behalf the model acts with a model's rights.
func (c *Coach) Open(ctx context.Context, caller op.Caller) (*Session, error) {
	view, err := c.History.Open(ctx, caller)
	if err != nil {
		return nil, err
	}
	owner, err := account.Pick(ctx, c.History.DB, "")
	if err != nil {
		return nil, err
	}
	s := &Session{MayNameServer: owner.ID == caller.Athlete, coach: c, view: view, catalogue: *c.Catalogue}
	// The model acts for this athlete alone, even if they coach others.
	s.catalogue.Club = func(context.Context, op.Caller) ([]op.Member, error) { return nil, nil }

	switch err := view.Store.CoachModel(ctx, &s.Setting); {
	case errors.Is(err, store.ErrWrongKey): // no other model may stand in for the one that they chose
		s.Own, s.Fault = true, err
	case err != nil:
		return nil, err
	case s.Setting.IsSet():
		s.Own = true
	default:
		s.Setting, s.Fault = c.Operator()
	}
	return s, nil
}

func (s *Session) modelCaller() op.Caller {
	return op.Caller{Athlete: s.view.Caller.Athlete, Client: "built-in coach", ReadOnly: s.view.Caller.ReadOnly, HeldToRules: true, NoLinks: true}
}

func (s *Session) say(code string, args ...domain.Arg) string {
	return s.view.Words.Say(domain.Say("coach."+code, args...))
}
