package influx

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/pacer-coach/pacer/internal/domain"
)

// column names a field of a measurement.
type column struct{ measurement, field string }

// lines builds line protocol. A point without a known field is left out.
type lines struct {
	text []byte
	// types are those of the database's fields. InfluxDB refuses a value of another type.
	types map[column]string
	// tags go on every point, each after a comma.
	tags string

	measurement, ownTags string
	fields               []byte
}

// point starts a point, with further tags from [tag].
func (l *lines) point(measurement, tags string) *lines {
	l.measurement, l.ownTags, l.fields = measurement, tags, l.fields[:0]
	return l
}

// at ends the point.
func (l *lines) at(t time.Time) {
	if len(l.fields) > 0 {
		l.text = fmt.Appendf(l.text, "%s%s%s %s %d\n", l.measurement, l.tags, l.ownTags, l.fields[1:], t.UnixMilli())
	}
}

func (l *lines) number(field string, value domain.Opt) *lines {
	known, ok := value.Get()
	switch kind := l.types[column{l.measurement, field}]; {
	case ok && kind == "integer":
		l.fields = fmt.Appendf(l.fields, ",%s=%di", field, int64(math.Round(known)))
	case ok && (kind == "" || kind == "float"):
		l.fields = strconv.AppendFloat(fmt.Appendf(l.fields, ",%s=", field), known, 'f', -1, 64)
	}
	return l
}

func (l *lines) count(field string, n int) *lines { return l.number(field, domain.Some(float64(n))) }

var quoteEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// words adds text, in which a quote or a new line cannot end the point.
func (l *lines) words(field, text string) *lines {
	const mostBytes = 60_000 // InfluxDB takes 64 KiB
	if kind := l.types[column{l.measurement, field}]; text != "" && (kind == "" || kind == "string") {
		l.fields = fmt.Appendf(l.fields, `,%s="%s"`, field, quoteEscaper.Replace(strings.ToValidUTF8(text[:min(len(text), mostBytes)], "")))
	}
	return l
}

func tag(name, value string) string { return "," + name + "=" + plain(value) }

// plain keeps of a tag's value what needs no escaping, in a line or in a query.
// Line protocol cannot escape everything in a tag.
func plain(value string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-./", r) {
			return r
		}
		return '_'
	}, value)
}
