package trace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Field is one value of a tool's reply.
type Field struct {
	// Path is names and list positions joined by dots, such as "activities.0.pace".
	Path, Value string
	// name is the one that says the unit.
	name     string
	isNumber bool
	// inTable marks a cell of a query, whose column may say no unit.
	inTable bool
}

// IsCount reports whether the field is the length of a list, which the reply itself does not hold.
func (f Field) IsCount() bool { return f.name == "" && strings.HasSuffix(f.Path, ".count") }

// Fields lists the values of a reply in its own order. A list of objects is
// followed by its length, under the name "count".
func Fields(reply json.RawMessage) []Field {
	w := walker{decoder: json.NewDecoder(bytes.NewReader(reply))}
	w.decoder.UseNumber()
	w.value("", "")
	return w.fields
}

type walker struct {
	decoder *json.Decoder
	fields  []Field
	columns []string
}

// value reads one value, and reports whether it is an object. It stops at the first fault in the JSON.
func (w *walker) value(path, name string) (isObject bool) {
	token, err := w.decoder.Token()
	switch {
	case err != nil:
		w.decoder = json.NewDecoder(strings.NewReader(""))
	case token == json.Delim('{'):
		w.object(path, name)
		return true
	case token == json.Delim('['):
		w.list(path, name)
	case token != nil:
		_, isNumber := token.(json.Number)
		w.fields = append(w.fields, Field{path, fmt.Sprint(token), name, isNumber, strings.HasPrefix(path, "rows.")})
		if strings.HasPrefix(path, "columns.") {
			w.columns = append(w.columns, fmt.Sprint(token))
		}
	}
	return false
}

// object gives a field such as "low" the unit of the object's own name, type or metric.
func (w *walker) object(path, name string) {
	for w.decoder.More() {
		token, _ := w.decoder.Token() // a fault shows again in value
		key, count := fmt.Sprint(token), len(w.fields)
		inner := key
		if slices.Contains([]string{"low", "high", "value", "mean", "min", "max", "first", "last", "baseline"}, key) {
			inner = name
		}
		if w.value(strings.TrimPrefix(path+"."+key, "."), inner); (key == "type" || key == "metric") && len(w.fields) > count {
			name = w.fields[count].Value
		}
	}
	_, _ = w.decoder.Token() // the brace
}

func (w *walker) list(path, name string) {
	objects := 0
	for i := 0; w.decoder.More(); i++ {
		if strings.HasPrefix(path, "rows.") && i < len(w.columns) {
			name = w.columns[i]
		}
		if w.value(path+"."+strconv.Itoa(i), name) {
			objects++
		}
	}
	if _, _ = w.decoder.Token(); objects > 0 {
		w.fields = append(w.fields, Field{Path: path + ".count", Value: strconv.Itoa(objects), isNumber: true})
	}
}

// AddResult adds a tool's reply, and the papers that it cites.
func (s *Sources) AddResult(source string, reply json.RawMessage) {
	s.addPapers(reply)
	for _, field := range Fields(reply) {
		last := field.name[strings.LastIndex(field.name, "_")+1:]
		at, notTime := time.Parse(time.RFC3339, field.Value)
		switch {
		case slices.Contains([]string{"id", "ids", "draft", "cursor", "url", "doi", "pmid", "card"}, last):
		case field.isNumber:
			s.addNumber(source, field)
		case notTime == nil:
			s.addText(source, field.Path, at.Format("15:04"), false)
		default:
			s.addText(source, field.Path, field.Value, false)
		}
	}
}

func (s *Sources) addNumber(source string, field Field) {
	value, err := strconv.ParseFloat(field.Value, 64)
	if err != nil {
		return
	}
	u, hasUnit := unitOfField(field.name)
	plain := fact{
		reading: reading{value: math.Abs(value)}, sign: cmp.Compare(value, 0), source: source, field: field.Path,
		loose: field.inTable && !hasUnit, stripped: hasUnit,
	}
	if s.facts = append(s.facts, plain); hasUnit {
		plain.reading, plain.stripped = reading{u.dimension, math.Abs(value*u.scale + u.offset), u.scale / 2, u.scale}, false
		s.facts = append(s.facts, plain)
	}
}
