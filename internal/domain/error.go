package domain

import (
	"errors"
	"fmt"
)

// Code says what kind of failure an [Error] is. Scripts see these strings.
type Code string

// The codes. Any error that is not an [Error] counts as Internal.
const (
	Invalid     Code = "invalid"      // the input is wrong
	NotFound    Code = "not_found"    // no such thing, or it is another athlete's
	Conflict    Code = "conflict"     // the input is fine but the stored state forbids it
	Forbidden   Code = "forbidden"    // the caller may not do this
	OverLimit   Code = "over_limit"   // a documented limit was passed
	NeedsLogin  Code = "needs_login"  // a provider refused the credentials
	RateLimited Code = "rate_limited" // a provider asked Pacer to wait
	Unavailable Code = "unavailable"  // a provider, the database or the disk did not answer
	Internal    Code = "internal"
)

// Error is a failure whose message is fit for the athlete: it says what was
// wrong and what to do, and holds no secret.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	cause   error
}

// Errorf builds an [Error]. A %w verb keeps its operand as the cause.
func Errorf(code Code, format string, args ...any) *Error {
	err := fmt.Errorf(format, args...)
	return &Error{Code: code, Message: err.Error(), cause: errors.Unwrap(err)}
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.cause }

// CodeOf returns the code of err, or "" for nil.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	return Internal
}

// UnlessNotFound is nil for a [NotFound] error, and else the error.
func UnlessNotFound(err error) error {
	if CodeOf(err) == NotFound {
		return nil
	}
	return err
}
