package table

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Decode reads any table that Pacer knows: Strava's or Garmin's list of
// activities, a runner's log, a wellness table, or a log with wellness columns.
// For any other it returns [ErrUnknown].
func Decode(data []byte, opts Options) (domain.Ledger, error) {
	if t, err := Read(data, isStravaHeader); err == nil {
		return decodeStrava(t, opts)
	}
	t, err := Read(data, mayBeGarminHeader)
	if err != nil || !hasGarminRows(t) {
		t, err = Read(data, func(header []string) bool { return isWellnessHeader(header) || namedColumns(header).isLog(false) })
	}
	if errors.Is(err, ErrNoHeader) {
		return domain.Ledger{}, ErrUnknown
	} else if err != nil {
		return domain.Ledger{}, err
	}
	var days []Table
	var logs []logSection
	var unread, ignored []string
	for _, section := range t.sections() {
		if mayBeGarminHeader(section.Header) && hasGarminRows(section) {
			logs = append(logs, logSection{section, garminColumns(section.Header)})
			continue
		}
		columns, hasDays := namedColumns(section.Header), isWellnessHeader(section.Header)
		if hasDays {
			days = append(days, section)
		}
		if columns.isLog(hasDays) {
			logs = append(logs, logSection{section, columns})
		} else if !hasDays && len(section.Rows) > 0 {
			unread = append(unread, fmt.Sprintf("Lines %d to %d: their header names nothing that Pacer reads.", section.Rows[0].Line, section.Rows[len(section.Rows)-1].Line))
		}
	}
	wellness, err := decodeDays(days, opts)
	if err != nil {
		return domain.Ledger{}, err
	}
	ledger, err := decodeLog(logs, opts)
	if err != nil {
		return ledger, err
	}
	ledger.Values = wellness.Values
	for i := range ledger.Values {
		ledger.Values[i].Source = domain.SourceFile
	}
	ledger.Problems = appendNew(ledger.Problems, slices.Concat(wellness.Problems, unread))
	for _, log := range logs {
		hasDays := isWellnessHeader(log.table.Header)
		for i, header := range log.table.Header {
			if log.uses(i) {
				wellness.Ignored = slices.DeleteFunc(wellness.Ignored, func(name string) bool { return name == header })
			} else if header != "" && !hasDays && !log.garmin {
				ignored = append(ignored, header)
			}
		}
	}
	ledger.Ignored = appendNew(nil, slices.Concat(wellness.Ignored, ignored))
	return ledger, nil
}

func appendNew(texts, more []string) []string {
	for _, text := range more {
		if !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}
