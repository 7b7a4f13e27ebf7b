// Package garminexport reads the JSON files of Garmin's account export. Their
// names and units differ from those of Garmin's API.
package garminexport

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

type reader func(data []byte, into *domain.Ledger)

// readerOf goes by name, since several kinds of file share their fields.
func readerOf(name string) reader {
	name = strings.ToLower(name)
	for _, kind := range []struct {
		part string
		read reader
	}{
		{"summarizedactivities", readActivities}, {"personalrecord", readRecords}, {"_gear", readGear},
		{"udsfile", readDays}, {"sleepdata", readSleep}, {"userbiometrics", readBody}, {"healthstatusdata", readHealth},
		{"metricsmaxmetdata", readVO2Max}, {"runracepredictions", readPredictions}, {"trainingreadinessdto", readReadiness},
	} {
		if strings.Contains(name, kind.part) && strings.HasSuffix(name, ".json") {
			return kind.read
		}
	}
	return nil
}

// Knows reports whether a base name is that of a file which [Decode] reads.
func Knows(name string) bool { return readerOf(name) != nil }

// Decode reads a file that [Knows] accepts. What precedes a fault is kept.
func Decode(name string, data []byte) domain.Ledger {
	ledger := domain.Ledger{Source: domain.SourceGarminExport}
	readerOf(name)(bytes.TrimPrefix(data, []byte("\uFEFF")), &ledger)
	// Some days have several rows, of which the last stands.
	places, values := map[domain.DailyValue]int{}, ledger.Values[:0]
	for _, value := range ledger.Values {
		value.Source = ledger.Source
		key := domain.DailyValue{Date: value.Date, Metric: value.Metric}
		if at, repeated := places[key]; repeated {
			values[at] = value
		} else {
			places[key], values = len(values), append(values, value)
		}
	}
	ledger.Values = values
	return ledger
}

// eachRow decodes, one at a time, the objects in the array that follows a key,
// or in the outer array when the key is "".
func eachRow[T any](data []byte, key string, into *domain.Ledger, visit func(T)) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	token, err := decoder.Token()
	for key != "" && err == nil && token != key {
		token, err = decoder.Token()
	}
	if key != "" && errors.Is(err, io.EOF) && json.Valid(data) {
		return // an empty data set is [{}]
	}
	if key != "" && err == nil {
		token, err = decoder.Token()
	}
	rows := 0
	for ; err == nil && token == json.Delim('[') && decoder.More(); rows++ {
		var row T
		if err = decoder.Decode(&row); err == nil {
			visit(row)
			if day, isDay := any(row).(interface{ unreadDate() string }); isDay && day.unreadDate() != "" {
				into.Problems = append(into.Problems, fmt.Sprintf("Entry %d: %.40q is not a date that Pacer can read.", rows+1, day.unreadDate()))
			}
		} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			into.Problems, err = append(into.Problems, fmt.Sprintf("Entry %d: %q is not as expected.", rows+1, wrong.Field)), nil
		}
	}
	if !json.Valid(data) || token != json.Delim('[') {
		into.Problems = append(into.Problems, "The file is damaged or cut short. Download the export again.")
	}
}

// number is unknown unless the JSON is a number, bare or quoted.
type number struct{ domain.Opt }

func (n *number) UnmarshalJSON(text []byte) error {
	if value, err := strconv.ParseFloat(strings.Trim(string(text), `"`), 64); err == nil {
		n.Opt = domain.Some(value)
	}
	return nil
}

func (n number) positive() domain.Opt { return domain.Positive(n.Or(0)) }

// moment is a date or a time in any of the export's spellings, or zero.
type moment struct {
	time.Time
	spelled string
}

func (m *moment) UnmarshalJSON(text []byte) error {
	var old struct {
		Date json.RawMessage `json:"date"`
	}
	if json.Unmarshal(text, &old) == nil && old.Date != nil {
		text = old.Date
	}
	const latestMS = 5e12 // in 2128
	spelled := strings.Trim(string(text), `"`)
	m.spelled = spelled
	if ms, err := strconv.ParseFloat(spelled, 64); err == nil && ms > 0 && ms < latestMS {
		m.Time = time.UnixMilli(int64(ms)).UTC()
	}
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04:05", time.DateTime, time.RFC3339, "Jan 2, 2006 3:04:05 PM", time.UnixDate} {
		if parsed, err := time.Parse(layout, spelled); err == nil && domain.DateOf(parsed).Plausible() {
			m.Time = parsed
		}
	}
	return nil
}

func (m moment) day() domain.Date {
	if m.IsZero() {
		return 0
	}
	return domain.DateOf(m.Time)
}
