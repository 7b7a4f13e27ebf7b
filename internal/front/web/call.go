package web

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/op"
)

// call runs an operation as the tools do, so that both show the same numbers.
// Its arguments are form fields: "goals.date" is the date of one item of goals.
func call[Reply any](v *Visit, name string, fields url.Values) (none Reply, err error) {
	operations, caller := v.site.Catalogue.Operations, v.caller()
	var arguments json.RawMessage
	if at := slices.IndexFunc(operations, func(o op.Operation) bool { return o.Name == name }); at >= 0 {
		arguments = argument(operations[at].InputSchema(), "", fields)
		// A read is kept from models only to save room in their list of tools.
		caller.Person = caller.Person || operations[at].Effect == op.Read
	}
	reply, err := v.site.Catalogue.Call(v.R.Context(), caller, name, arguments)
	if err != nil {
		return none, err
	}
	value, fits := reply.Value.(Reply)
	if !fits {
		return none, fmt.Errorf("%s replies with %T, not %T", name, reply.Value, none)
	}
	return value, nil
}

// change is the action that sends a form's fields to an operation, and then tells a message.
func change(operation, done string) Action {
	return func(v *Visit) error {
		_, err := call[any](v, operation, v.R.PostForm)
		if err == nil {
			v.tell(done)
		}
		return err
	}
}

// optionally is [call] for a part of a page, which is nil when there is nothing to show.
func optionally[Reply any](v *Visit, name string, fields url.Values) (*Reply, error) {
	reply, err := call[Reply](v, name, fields)
	switch domain.CodeOf(err) {
	case "":
		return &reply, nil
	case domain.NotFound, domain.Invalid, domain.Conflict:
		return nil, nil
	default:
		return nil, err
	}
}

// ask is [call] for a form that only asks. If it is refused, the reply is nil and the page says why.
func ask[Reply any](v *Visit, name string, fields url.Values) (*Reply, error) {
	reply, err := call[Reply](v, name, fields)
	switch domain.CodeOf(err) {
	case "":
		return &reply, nil
	case domain.NotFound, domain.Invalid, domain.Conflict, domain.OverLimit:
		v.fail(err)
		return nil, nil
	default:
		return nil, err
	}
}

// amended returns fields with some set anew; the pairs are those of [with].
func amended(fields url.Values, pairs ...string) url.Values {
	all := url.Values{}
	maps.Copy(all, fields)
	maps.Copy(all, with(pairs...))
	return all
}

// with builds fields from pairs of a name and a value. A name may repeat.
func with(pairs ...string) url.Values {
	fields := url.Values{}
	for i := 0; i+1 < len(pairs); i += 2 {
		fields.Add(pairs[i], pairs[i+1])
	}
	return fields
}

// argument returns the JSON of what the fields give for one argument, or nil.
func argument(schema *jsonschema.Schema, name string, fields url.Values) json.RawMessage {
	switch {
	case schema.Type == "object":
		given := map[string]json.RawMessage{}
		for inner, property := range schema.Properties {
			if value := argument(property, strings.TrimPrefix(name+"."+inner, "."), fields); value != nil {
				given[inner] = value
			}
		}
		return encoded(given, len(given) > 0)
	case schema.Type == "array" && schema.Items.Type == "object":
		item := argument(schema.Items, name, fields)
		return encoded([]json.RawMessage{item}, item != nil)
	case schema.Type == "array":
		values := slices.DeleteFunc(slices.Clone(fields[name]), func(value string) bool { return strings.TrimSpace(value) == "" })
		return encoded(values, len(values) > 0)
	}
	text := strings.TrimSpace(strings.ReplaceAll(fields.Get(name), "\r\n", "\n"))
	if fields.Has(name+":was") && text == fields.Get(name+":was") {
		return nil
	}
	if unit := fields.Get(name + ":unit"); schema.Type != "string" {
		text = strings.Replace(text, ",", ".", 1)
		if mph, err := strconv.ParseFloat(text, 64); err == nil && unit == "mph" { // arguments are in km/h
			text = strconv.FormatFloat(mph*domain.MetresPerMile/1000, 'f', 2, 64)
		}
	} else if unit != "" && needsUnit(text, unit) {
		text += " " + unit
	} else if meansHours(text, name, fields) {
		text += ":00"
	}
	return encoded(text, text != "")
}

var (
	bareNumber = regexp.MustCompile(`^-?\d+([.,]\d+)?$`)
	shortClock = regexp.MustCompile(`^[1-9]:\d\d$`)
	bareClock  = regexp.MustCompile(`^\d+[:'’]\d\d["”]?$`)
)

// meansHours reports whether a time such as 1:35 can only be hours: nobody covers 5 km in under ten minutes.
func meansHours(text, name string, fields url.Values) bool {
	const leastM = 5000
	of, isTime := strings.CutSuffix(name, "time")
	if !isTime || !shortClock.MatchString(text) {
		return false
	}
	of, isTarget := strings.CutSuffix(of, "target_")
	distance := strings.TrimSpace(fields.Get(of + "distance"))
	if bareNumber.MatchString(distance) {
		distance += " " + fields.Get(of+"distance:unit")
	}
	metres, _ := locale.ParseDistance(distance) // the operation refuses a bad one
	return metres >= leastM || (isTarget && distance == "")
}

// needsUnit reports whether a quantity was typed without one. 4:30 is whole as a time, but not as a pace.
func needsUnit(text, unit string) bool {
	return bareNumber.MatchString(text) || (strings.HasPrefix(unit, "/") && bareClock.MatchString(text))
}

func encoded[T string | []string | []json.RawMessage | map[string]json.RawMessage](value T, given bool) json.RawMessage {
	if !given {
		return nil
	}
	text, _ := json.Marshal(value) // these types always encode
	return text
}
