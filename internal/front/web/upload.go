package web

import (
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/ingest"
)

var errNoFile = domain.Errorf(domain.Invalid, "No file was sent. Choose at least one.")

func upload(v *Visit) error {
	if err := v.mayBringData(); err != nil {
		return err
	}
	if v.parts == nil {
		return errNoFile
	}
	report, err := wire.Import(v.R, v.parts, v.scope(), ingest.Options{Now: v.site.Keys.Now(), Progress: v.stage("ui.import.reading")})
	if err != nil {
		return err
	}
	v.tellOfImport(report)
	v.begin("ui.import.computing")
	return v.site.Settle(v.R.Context(), v.Athlete.ID)
}

func (v *Visit) tellOfImport(report ingest.Report) {
	const mostNamed = 20
	summary := v.say("ui.import.added", "count", report.Added)
	for _, part := range []struct {
		code  string
		count int
	}{
		{"ui.import.merged", report.Merged},
		{"ui.import.unchanged", report.Unchanged},
		{"ui.import.days", report.Days},
		{"ui.import.courses", len(report.Courses)},
		{"ui.import.skipped", len(report.Skipped)},
		{"ui.import.failed", len(report.Failed)},
	} {
		if part.count > 0 {
			summary += " " + v.say(part.code, "count", part.count)
		}
	}
	v.told.Notices = append(v.told.Notices, summary)
	notes := slices.Concat(report.Failed, report.Warnings)
	if report.Added+report.Merged+report.Unchanged+report.Days == 0 {
		notes = append(notes, report.Skipped...)
	}
	for _, note := range notes[:min(len(notes), mostNamed)] {
		v.told.Remarks = append(v.told.Remarks, note.File+": "+v.Words().ErrorText(note.Reason))
	}
}
