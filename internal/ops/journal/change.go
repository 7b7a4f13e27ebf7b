package journal

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
)

const (
	absent    = "null"
	forgotten = "{}"

	longestLabel, longestValue = 80, 2000
)

// Change is one write.
type Change struct {
	Seq               int64
	At                time.Time
	Client, Operation string
	ByModel           bool
	// Verb is added, changed or deleted; Thing says what kind, and Label and Date which.
	Verb, Thing, Label string
	Date               domain.Date
	Differences        []Difference
	Restorable         bool
}

// Difference is one field before and after a change. Field is "" for a value that has no fields.
type Difference struct{ Field, Was, Became string }

func describe(v *history.View, entry store.JournalEntry) Change {
	kind, _, _ := strings.Cut(entry.Subject, ":")
	change := Change{
		Seq: entry.Seq, At: time.Unix(entry.AtS, 0).In(v.Now.Location()), Client: entry.Client, Operation: entry.Operation, ByModel: entry.Actor == "model",
		Verb: "changed", Thing: strings.TrimSuffix(strings.ReplaceAll(kind, "origin", "activity"), "s"), Differences: differences(entry),
	}
	shown := entry.Became
	switch absent {
	case entry.Was:
		change.Verb = "added"
	case entry.Became:
		change.Verb, shown = "deleted", entry.Was
		change.Restorable = (kind == "note" || kind == "workout") && v.Now.Sub(change.At) <= store.RestoreFor && entry.Was != forgotten
	}
	var named struct {
		Date       domain.Date
		Name, Text string
	}
	if json.Unmarshal([]byte(shown), &named) == nil {
		change.Date, change.Label = named.Date, reply.Clip(cmp.Or(named.Name, named.Text), longestLabel)
	}
	return change
}

// nameActivity says which activity an origin is part of, since a correction alone does not.
func (c *Change) nameActivity(ctx context.Context, v *history.View, originID string) error {
	origins, err := v.Store.OriginsWithID(ctx, originID)
	for i := range origins {
		summary := &origins[i].Summary
		c.Date = domain.DateOf(summary.Start.In(v.Now.Location()))
		c.Label = reply.Clip(cmp.Or(c.Label, summary.Name, v.Words.Say(domain.Say(locale.SportMessage(summary.Sport)))), longestLabel)
	}
	return err
}

func differences(entry store.JournalEntry) (found []Difference) {
	was, became := fieldsOf(entry.Was), fieldsOf(entry.Became)
	names := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(became))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if before, after := valueText(was[name]), valueText(became[name]); before != after {
			found = append(found, Difference{name, reply.Clip(before, longestValue), reply.Clip(after, longestValue)})
		}
	}
	return found
}

func fieldsOf(value string) (fields map[string]json.RawMessage) {
	if json.Unmarshal([]byte(value), &fields) != nil {
		return map[string]json.RawMessage{"": json.RawMessage(value)}
	}
	return fields
}

// valueText takes a string out of its quotes, and leaves other values as JSON.
func valueText(value json.RawMessage) (text string) {
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}
