package op

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

// Limits on one call, in bytes of JSON.
const (
	MaxRequestBytes = 1 << 20
	MaxReplyBytes   = 30_000
	// HeadlineBytes bounds a headline answer at its defaults.
	HeadlineBytes = 4_000
)

// Catalogue is every operation, in a fixed order, and the one way to run them.
type Catalogue struct {
	Operations []Operation
	// Athlete looks up whose data a caller asks for.
	Athlete func(context.Context, domain.AthleteID) (domain.Athlete, error)
	// Club lists the athletes whom a caller coaches.
	Club func(context.Context, Caller) ([]Member, error)
	Log  *slog.Logger
}

// Reply is the result of a call.
type Reply struct {
	Value any // of the operation's Output type
	// JSON is the value as a compact object. For the demo athlete it starts
	// with "simulated":true.
	JSON      json.RawMessage
	Simulated bool
	// PNG is the image of a reply with a [Picture].
	PNG []byte
}

// Offered returns the operations that a caller may use.
func (c *Catalogue) Offered(caller Caller) []Operation {
	return slices.DeleteFunc(slices.Clone(c.Operations), func(o Operation) bool { return o.allows(caller) != nil })
}

// Call runs an operation. Its error is always a [domain.Error]: a panic or an
// unexpected failure is logged here and reported as internal.
func (c *Catalogue) Call(ctx context.Context, caller Caller, name string, arguments json.RawMessage) (reply Reply, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		if err != nil {
			reply, err = Reply{}, c.translated(ctx, caller, c.fitForAthlete(name, err))
		}
	}()
	operation, err := c.find(caller, name)
	if err != nil {
		return reply, err
	}
	if len(arguments) > MaxRequestBytes {
		return reply, domain.Errorf(domain.OverLimit, "The request is over the limit of 1 MiB.")
	}
	if reply.Value, reply.Simulated, err = c.run(ctx, operation, caller, arguments); err != nil {
		return reply, err
	}
	if shown, has := reply.Value.(pictured); has {
		reply.PNG = shown.takePNG()
	}
	if reply.JSON, err = Marshal(reply.Value); err != nil {
		return reply, err
	}
	if reply.Simulated {
		reply.JSON = labelSimulated(reply.JSON)
	}
	if len(reply.JSON) > MaxReplyBytes {
		return reply, domain.Errorf(domain.OverLimit,
			"The reply would be %d bytes, over the limit of %d. Ask for fewer days or fewer details.", len(reply.JSON), MaxReplyBytes)
	}
	return reply, nil
}

// run runs an operation for the caller's own athlete, or for those that a coach names.
func (c *Catalogue) run(ctx context.Context, operation Operation, caller Caller, arguments json.RawMessage) (value any, simulated bool, err error) {
	whom, arguments, err := operation.split(arguments)
	if err != nil {
		return nil, false, err
	}
	names := whom.Athletes
	if whom.Athlete != "" {
		names = append(names, whom.Athlete)
	}
	if len(names) > 0 {
		members, err := c.actFor(ctx, caller, names)
		if err != nil {
			return nil, false, err
		}
		if len(whom.Athletes) > 0 {
			value, err = c.runForMany(ctx, operation, members, arguments)
			return value, false, err
		}
		caller = members[0].Caller
	}
	athlete, err := c.Athlete(ctx, caller.Athlete)
	if err != nil {
		return nil, false, err
	}
	value, err = operation.runFor(ctx, caller, arguments)
	return value, athlete.Simulated, err
}

func (c *Catalogue) find(caller Caller, name string) (Operation, error) {
	if at := slices.IndexFunc(c.Operations, func(o Operation) bool { return o.Name == name }); at >= 0 {
		return c.Operations[at], c.Operations[at].allows(caller)
	}
	var names []string
	for _, offered := range c.Offered(caller) {
		names = append(names, offered.Name)
	}
	return Operation{}, domain.Errorf(domain.NotFound, "There is no tool %q. The tools are: %s.", name, strings.Join(names, ", "))
}

func (c *Catalogue) fitForAthlete(name string, err error) *domain.Error {
	if known, ok := errors.AsType[*domain.Error](err); ok {
		return known
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return domain.Errorf(domain.Unavailable, "%s was stopped before it finished. It is safe to try again.", name)
	}
	c.Log.Error("operation failed", "operation", name, "error", err)
	return domain.Errorf(domain.Internal, "%s failed because of a fault in Pacer. The log has the details.", name)
}

// translated words a failure in the caller's language, if that can be read.
func (c *Catalogue) translated(ctx context.Context, caller Caller, failure *domain.Error) *domain.Error {
	athlete, err := c.Athlete(ctx, caller.Athlete)
	if err != nil {
		return failure
	}
	worded := *failure
	worded.Message = locale.For(athlete.Profile).ErrorText(failure.Message)
	return &worded
}

// Marshal writes compact JSON the way that replies are written: without HTML
// escapes, which cost a model tokens, and with [] for a nil list.
func Marshal(value any) (json.RawMessage, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(withEmptyLists(value)); err != nil {
		return nil, err
	}
	return bytes.TrimSpace(out.Bytes()), nil
}

// Fits reports whether a reply takes at most limit bytes, leaving room for the
// label of the demo athlete. Operations use it to decide what to leave out.
func Fits(value any, limit int) bool {
	encoded, err := Marshal(value)
	return err == nil && len(labelSimulated(encoded)) <= limit
}

func labelSimulated(object json.RawMessage) json.RawMessage {
	label := `{"simulated":true,`
	if string(object) == "{}" {
		label = strings.TrimSuffix(label, ",")
	}
	return append([]byte(label), object[1:]...)
}

// Writes reports whether the operation with a name changes data.
func (c *Catalogue) Writes(name string) bool {
	return slices.ContainsFunc(c.Operations, func(o Operation) bool { return o.Name == name && o.Effect.Writes() })
}
