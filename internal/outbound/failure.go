package outbound

import (
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Kind is a way in which a call fails.
type Kind string

// The kinds.
const (
	Unreachable Kind = "unreachable" // no connection, or it closed before a reply
	Silent      Kind = "silent"      // no answer in time; a write may have happened
	CutShort    Kind = "cut_short"   // the reply stopped early
	TooLarge    Kind = "too_large"   // the reply passed the cap
	Throttled   Kind = "throttled"   // 429
	Challenged  Kind = "challenged"  // a bot check in place of the answer
	Down        Kind = "down"        // 5xx
	Rejected    Kind = "rejected"    // any other status but 2xx
	Garbled     Kind = "garbled"     // not JSON at all
	Misshapen   Kind = "misshapen"   // not the JSON that was expected
)

// Failure is what a program needs to know about a failed call.
type Failure struct {
	Service string
	Kind    Kind
	Status  int           // 0 without a reply
	Wait    time.Duration // how long the service asked to be left alone; 0 if it did not say
	Field   string        // of a Misshapen reply, when one field is at fault
	Cause   error         // the network's own error, if any
}

// Fail returns the failure as a [domain.Error], worded for the athlete.
func (c *Client) Fail(failure Failure) error {
	failure.Service = c.config.Service
	code := domain.Unavailable
	if failure.Kind == Throttled {
		code = domain.RateLimited
	}
	return domain.Errorf(code, "%w", &failure)
}

func (f *Failure) Error() string {
	switch f.Kind {
	case Unreachable:
		return fmt.Sprintf("%s could not be reached (%v). Check the internet connection.", f.Service, rootCause(f.Cause))
	case Silent:
		return f.Service + " did not answer in time (timed out). Try again later."
	case CutShort:
		return "The reply from " + f.Service + " was cut short. Try again later."
	case TooLarge:
		return "The reply from " + f.Service + " is larger than Pacer accepts."
	case Throttled:
		return f.Service + " asked Pacer to wait: too many requests (429)."
	case Challenged:
		return f.Service + " answered with a bot challenge page. Your credentials are not at fault. Try again later or from another network."
	case Down:
		return fmt.Sprintf("%s is having trouble (HTTP %d). Try again later.", f.Service, f.Status)
	case Garbled:
		return f.Service + " sent something other than data, such as a maintenance or Wi-Fi sign-in page. Try again later."
	case Misshapen:
		if f.Field != "" {
			return fmt.Sprintf("The reply from %s has an unexpected shape at the field %s.", f.Service, f.Field)
		}
		return "The reply from " + f.Service + " has an unexpected shape."
	default:
		return fmt.Sprintf("%s refused the request (HTTP %d).", f.Service, f.Status)
	}
}

// rootCause drops the layers, such as "dial tcp 192.0.2.1:443: connect", above the few words that say what happened.
func rootCause(err error) string {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return lookup.Name + ": " + lookup.Err
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fmt.Sprint(err)
}

// FailureOf returns the failure within err, or the zero Failure.
func FailureOf(err error) Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return *failure
	}
	return Failure{}
}

// KindOf returns the kind of failure within err, or "".
func KindOf(err error) Kind { return FailureOf(err).Kind }

// Redact removes secrets from a service's own words, for the rare message
// that is worth passing on.
func Redact(text string, secrets ...string) string {
	for _, secret := range secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[hidden]")
		}
	}
	return text
}
