// Package op says what an operation is: a typed function with a declaration
// beside it, written once and served by every front.
//
// An input is a struct. Its json tags name the arguments, and these tags
// describe them:
//
//	doc:"…"          what the argument means, with its default
//	required:"true"  it must be given
//	min:"1" max:"50" bounds of a number
//
// A string type with a Values method is an enum. Dates are [domain.Date],
// optional numbers [domain.Opt], and quantities [Distance] and its siblings.
package op

import (
	"context"
	"encoding/json"
	"reflect"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Effect is what an operation does to the athlete's data.
type Effect int

// The effects.
const (
	Read    Effect = iota
	Refresh        // fetches from a source but changes nothing there; allowed when read-only
	Write          // adds or amends
	Destroy        // may remove or replace what the athlete made
)

// Writes reports whether read-only callers are denied the operation.
func (e Effect) Writes() bool { return e >= Write }

// Caller is who asks, and for whose data.
type Caller struct {
	Athlete domain.AthleteID
	// Person is false for a model.
	Person bool
	// Client names the program that the call came through, for the journal.
	Client   string
	ReadOnly bool
	// OnPage says that the reply's words are shown on a web page.
	OnPage bool
	// Rehearsal undoes a write, and ends the call with what it would have changed.
	Rehearsal bool
	// HeldToRules makes the plan rules refuse a workout outside a plan too.
	HeldToRules bool
	// NoLinks keeps links to pages, which may sign their holder in, out of replies.
	NoLinks bool
	// Coaching says that the caller acts as Athlete's coach, kept from what is Hidden.
	Coaching bool
	Hidden   domain.Hidden
}

// Info is the declaration of an operation.
type Info struct {
	Name  string
	Title string
	// Doc says what comes back and when a sibling fits better.
	Doc    string
	Effect Effect
	// Outside is set when the operation may contact another service.
	Outside bool
	// PersonOnly hides the operation from models.
	PersonOnly bool
}

// Operation is a declaration joined to its function.
type Operation struct {
	Info
	// Input and Output are the struct types of the arguments and the reply.
	Input, Output reflect.Type
	// Gather, if set, lets a coach name several athletes, and makes one reply of theirs.
	Gather func([]Outcome) any
	run    func(context.Context, Caller, json.RawMessage) (any, error)
}

// New declares an operation.
func New[In, Out any](info Info, run func(context.Context, Caller, In) (Out, error)) Operation {
	return Operation{
		Info: info, Input: reflect.TypeFor[In](), Output: reflect.TypeFor[Out](),
		run: func(ctx context.Context, caller Caller, arguments json.RawMessage) (any, error) {
			var input In
			if err := decodeArguments(arguments, &input); err != nil {
				return nil, err
			}
			return run(ctx, caller, input)
		},
	}
}

func (o Operation) runFor(ctx context.Context, caller Caller, arguments json.RawMessage) (any, error) {
	if err := o.allows(caller); err != nil {
		return nil, err
	}
	return o.run(ctx, caller, arguments)
}

func (o Operation) allows(caller Caller) error {
	switch {
	case caller.ReadOnly && o.Effect.Writes() && caller.Coaching:
		return domain.Errorf(domain.Forbidden, "%s changes data, and this athlete lets you only read.", o.Name)
	case caller.ReadOnly && o.Effect.Writes():
		return domain.Errorf(domain.Forbidden, "%s changes data, and this connection is read-only.", o.Name)
	case o.PersonOnly && !caller.Person:
		return domain.Errorf(domain.Forbidden, "Only the athlete can use %s, not a model.", o.Name)
	}
	return nil
}
