package op

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// decodeArguments fills an input struct. It forgives what models get wrong
// without ambiguity (null or "" for absent, "42" for 42, one item for a list)
// and answers the rest with the argument's name and what is valid.
func decodeArguments(raw json.RawMessage, input any) error {
	if raw = bytes.TrimSpace(raw); absent(raw) {
		raw = json.RawMessage("{}")
	}
	if !json.Valid(raw) {
		return domain.Errorf(domain.Invalid, `The arguments are not valid JSON. Write an object, such as {"date":"2026-03-10"}.`)
	}
	return decodeValue("", raw, reflect.ValueOf(input).Elem())
}

func absent(raw json.RawMessage) bool {
	return len(raw) == 0 || string(raw) == "null" || string(raw) == `""`
}

func decodeValue(path string, raw json.RawMessage, into reflect.Value) error {
	t := into.Type()
	switch {
	case t.Kind() == reflect.Pointer:
		into.Set(reflect.New(t.Elem()))
		return decodeValue(path, raw, into.Elem())
	case readsText(t) || t == optType:
		return decodeScalar(path, raw, into)
	case t.Kind() == reflect.Struct:
		return decodeObject(path, raw, into)
	case t.Kind() == reflect.Slice:
		return decodeList(path, raw, into)
	default:
		return decodeScalar(path, raw, into)
	}
}

func decodeObject(path string, raw json.RawMessage, into reflect.Value) error {
	arguments := argumentsOf(into.Type())
	names := make([]string, len(arguments))
	for i, argument := range arguments {
		names[i] = argument.name
	}
	valid := "Valid: " + strings.Join(names, ", ") + "."
	if len(names) == 0 {
		valid = "This tool takes none."
	}
	var given map[string]json.RawMessage
	if json.Unmarshal(raw, &given) != nil {
		return invalid(path, "Expected an object of named arguments. %s", valid)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(names, name) {
			return invalid(path, "Unknown argument %q. %s", clip(name), valid)
		}
	}
	for _, argument := range arguments {
		inner := strings.TrimPrefix(path+"."+argument.name, ".")
		if err := argument.decode(inner, given[argument.name], into.FieldByIndex(argument.Index)); err != nil {
			return err
		}
	}
	return nil
}

func (a argument) decode(path string, raw json.RawMessage, into reflect.Value) error {
	if absent(raw) {
		if a.required() {
			return invalid(path, "This is required. %s", a.Tag.Get("doc"))
		}
		return nil
	}
	if err := decodeValue(path, raw, into); err != nil {
		return err
	}
	low, high := a.bound("min"), a.bound("max")
	if number, ok := readNumber(scalarText(raw)); ok && ((low != nil && number < *low) || (high != nil && number > *high)) {
		switch {
		case high == nil:
			return invalid(path, "%v is out of range. Give at least %v.", number, *low)
		case low == nil:
			return invalid(path, "%v is out of range. Give at most %v.", number, *high)
		}
		return invalid(path, "%v is out of range. Give %v to %v.", number, *low, *high)
	}
	return nil
}

func decodeList(path string, raw json.RawMessage, into reflect.Value) error {
	var items []json.RawMessage
	// Some clients send a list as the text of its JSON.
	if json.Unmarshal(raw, &items) != nil && json.Unmarshal([]byte(scalarText(raw)), &items) != nil {
		items = []json.RawMessage{raw}
	}
	items = slices.DeleteFunc(items, absent)
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if err := decodeValue(fmt.Sprintf("%s[%d]", path, i), item, into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func decodeScalar(path string, raw json.RawMessage, into reflect.Value) error {
	if raw[0] == '{' || raw[0] == '[' {
		return invalid(path, "Expected one %s, not a list or an object.", schemaOf(into.Type()).Type)
	}
	text := scalarText(raw)
	if reader, ok := into.Addr().Interface().(encoding.TextUnmarshaler); ok {
		if err := reader.UnmarshalText([]byte(clip(text))); err != nil {
			return invalid(path, "%v", err)
		}
		return nil
	}
	switch into.Kind() {
	case reflect.String:
		return decodeString(path, text, into)
	case reflect.Bool:
		value, err := strconv.ParseBool(text)
		if err != nil {
			return invalid(path, "%q is not true or false.", clip(text))
		}
		into.SetBool(value)
		return nil
	default:
		return decodeNumber(path, text, into)
	}
}

func decodeString(path, text string, into reflect.Value) error {
	if values := enumValues(into.Type()); values != nil {
		at := slices.IndexFunc(values, func(value string) bool { return strings.EqualFold(value, strings.TrimSpace(text)) })
		if at < 0 {
			return invalid(path, "%q is not valid. Choose from: %s.", clip(text), strings.Join(values, ", "))
		}
		text = values[at]
	}
	// PostgreSQL cannot hold a NUL in text, and no athlete means one.
	into.SetString(strings.ReplaceAll(text, "\x00", ""))
	return nil
}

func decodeNumber(path, text string, into reflect.Value) error {
	number, ok := readNumber(text)
	switch {
	case !ok:
		return invalid(path, "%q is not a number.", clip(text))
	case into.Type() == optType:
		into.Set(reflect.ValueOf(domain.Some(number)))
	case into.CanFloat():
		into.SetFloat(number)
	case number != math.Trunc(number) || math.Abs(number) > math.MaxInt32:
		return invalid(path, "%v is not a whole number of a usable size.", number)
	default:
		into.SetInt(int64(number))
	}
	return nil
}

// scalarText returns a JSON string's contents, or any other value as written.
func scalarText(raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) != nil {
		return string(raw)
	}
	return text
}

func readNumber(text string) (float64, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return number, err == nil && domain.Some(number).Known()
}

// clip keeps an echo of bad input from flooding the reply.
func clip(text string) string {
	const most = 80
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

func invalid(path, format string, args ...any) error {
	message := strings.TrimSpace(fmt.Sprintf(format, args...))
	if path != "" {
		message = path + ": " + message
	}
	return domain.Errorf(domain.Invalid, "%s", message)
}

// Decode reads arguments into an input struct, as a call of its operation does.
func Decode[In any](arguments json.RawMessage) (input In, err error) {
	err = decodeArguments(arguments, &input)
	return input, err
}
