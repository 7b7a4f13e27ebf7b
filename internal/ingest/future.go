package ingest

import (
	"fmt"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// warnOfFuture names a file whose dates lie ahead. They are kept, as it may be this computer's clock that is wrong.
func (r *Report) warnOfFuture(j *job, now time.Time) {
	var dates []domain.Date
	for i := range j.reading.digests {
		dates = append(dates, domain.DateOf(j.reading.digests[i].Summary.Start))
	}
	for i := range j.reading.ledger.Activities {
		dates = append(dates, domain.DateOf(j.reading.ledger.Activities[i].Summary.Start))
	}
	for _, value := range j.reading.ledger.Values {
		dates = append(dates, value.Date)
	}
	dates = slices.DeleteFunc(dates, func(date domain.Date) bool { return now.IsZero() || !date.FutureOf(domain.DateOf(now)) })
	if len(dates) == 0 {
		return
	}
	days := slices.Min(dates).String()
	if last := slices.Max(dates).String(); last != days {
		days += " to " + last
	}
	r.Warnings = append(r.Warnings, FileNote{File: j.name, Reason: fmt.Sprintf(
		"It holds dates in the future (%s). They are kept, and count only once their day has come. Check the year, the order of day and month, or the device's clock.", days)})
}
