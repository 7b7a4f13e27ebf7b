package reply

import (
	"context"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/store"
)

const (
	keyWarningDays = 14
	staleAfter     = 24 * time.Hour
)

// Connection is how fresh and how whole a source's data is.
type Connection struct {
	Source domain.Source `json:"source"`
	// State is ok, syncing, waiting, needs_login or failing.
	State     string      `json:"state"`
	LastSync  time.Time   `json:"last_sync,omitzero"`
	WaitUntil time.Time   `json:"wait_until,omitzero"`
	KeyEnds   domain.Date `json:"key_ends,omitzero"`
	store.ListedCounts
	CoveredFrom domain.Date `json:"covered_from,omitzero"`
	Complete    bool        `json:"complete"`
	Coverage    string      `json:"coverage"`
	// Attention is what the athlete should know or do.
	Attention []string `json:"attention,omitempty"`
	// URL is the page on which to connect again.
	URL string `json:"url,omitempty"`
}

// NewConnections describes each of the athlete's connections.
func NewConnections(ctx context.Context, v *history.View) ([]Connection, error) {
	connections, err := v.Store.Connections(ctx)
	if err != nil {
		return nil, err
	}
	var out []Connection
	for _, c := range connections {
		counts, err := v.Store.CountListed(ctx, c.Source)
		if err != nil {
			return nil, err
		}
		silence, err := wellnessSilence(ctx, v, c)
		if err != nil {
			return nil, err
		}
		shown := Connection{
			Source: c.Source, KeyEnds: c.KeyEnds, ListedCounts: counts, CoveredFrom: c.Coverage.From, Complete: c.Coverage.Complete && counts.Awaited == 0,
			Coverage: v.Words.Say(coverage(c, counts)), Attention: v.Words.SayAll(append(attention(v, c, counts), silence...)),
		}
		if !c.LastSync.IsZero() {
			shown.LastSync = c.LastSync.In(v.Now.Location())
		}
		switch {
		case v.Now.Before(c.CoolUntil):
			shown.State, shown.WaitUntil = "waiting", c.CoolUntil.In(v.Now.Location()).Truncate(time.Second)
		case c.Trouble != nil && c.Trouble.Code == domain.NeedsLogin:
			shown.State, shown.URL = string(domain.NeedsLogin), v.PageLink(ctx, pageOf(c.Source))
		case c.Trouble != nil && c.Trouble.Code != domain.RateLimited:
			shown.State = "failing"
		case !shown.Complete:
			shown.State = "syncing"
		default:
			shown.State = "ok"
		}
		out = append(out, shown)
	}
	return out, nil
}

func pageOf(source domain.Source) string {
	if source.ListsActivities() {
		return "/sources"
	}
	return "/settings/companions"
}

// Gaps returns, for an answer about the days since a date, what a sync has yet to bring.
func Gaps(ctx context.Context, v *history.View, since domain.Date) ([]string, error) {
	connections, err := NewConnections(ctx, v)
	var gaps []string
	for _, c := range connections {
		if c.Source == domain.SourceMirror {
			continue
		}
		if !c.Complete && (c.CoveredFrom.IsZero() || since < c.CoveredFrom || c.Awaited > 0) || c.LastSync.IsZero() {
			gaps = append(gaps, c.Coverage)
		}
	}
	return gaps, err
}

func coverage(c domain.Connection, counts store.ListedCounts) domain.Finding {
	source, date := domain.Text("source", c.Source.Title()), domain.OnDate("date", c.Coverage.From)
	files, all := domain.Count("files", counts.Files), domain.Count("all", counts.Activities-counts.Manual)
	switch {
	case c.Source == domain.SourceMirror && c.Coverage.Complete:
		return domain.Say("sync.mirrored", source)
	case !c.Source.ListsActivities() && c.Coverage.Complete:
		return domain.Say("sync.read", source)
	case !c.Source.ListsActivities():
		return domain.Say("sync.unread", source)
	case !c.Coverage.Complete && c.Coverage.From.IsZero():
		return domain.Say("sync.starting", source, files, all)
	case !c.Coverage.Complete:
		return domain.Say("sync.partial", source, date, files, all)
	case counts.Awaited > 0:
		return domain.Say("sync.files", source, files, all)
	case c.Coverage.Limited:
		return domain.Say("sync.limited", source, date, files, all)
	default:
		return domain.Say("sync.complete", source, files, all)
	}
}

func attention(v *history.View, c domain.Connection, counts store.ListedCounts) (findings []domain.Finding) {
	source := domain.Text("source", c.Source.Title())
	if c.Trouble != nil && (c.Trouble.Code != domain.RateLimited || v.Now.Before(c.CoolUntil)) {
		findings = append(findings, domain.Say("sync.trouble", domain.ErrorText("message", c.Trouble.Message)))
	}
	if !c.KeyEnds.IsZero() && c.KeyEnds.DaysSince(v.Today) <= keyWarningDays && c.KeyEnds >= v.Today {
		findings = append(findings, domain.Say("sync.key_ends", domain.OnDate("date", c.KeyEnds)))
	}
	if !c.LastSync.IsZero() && v.Now.Sub(c.LastSync) > staleAfter {
		findings = append(findings, domain.Say("sync.stale", source, domain.OnDate("date", domain.DateOf(c.LastSync.In(v.Now.Location())))))
	}
	if counts.Withheld > 0 {
		findings = append(findings, domain.Say("sync.withheld", source, domain.Count("count", counts.Withheld)))
	}
	if len(c.Faults) > 0 && c.Trouble == nil {
		findings = append(findings, domain.Say("sync.faults", source, domain.Count("count", len(c.Faults))))
	}
	return findings
}

// wellnessSilence warns when intervals.icu, which only passes on what a watch's
// maker lets it, has lately stopped sending nights although it syncs.
func wellnessSilence(ctx context.Context, v *history.View, c domain.Connection) ([]domain.Finding, error) {
	const silentDays, rememberedDays = 4, 30
	syncs := c.Trouble == nil && v.Now.Sub(c.LastSync) <= staleAfter
	if c.Source != domain.SourceIntervals || !syncs {
		return nil, nil
	}
	values, err := v.Store.DailyValues(ctx, v.Today.AddDays(-rememberedDays), v.Today, domain.DailySleep, domain.DailyHRV)
	if len(values) == 0 {
		return nil, err
	}
	if last := values[len(values)-1]; last.Source == c.Source && v.Today.DaysSince(last.Date) >= silentDays {
		return []domain.Finding{domain.Say("sync.silent", domain.OnDate("date", last.Date))}, err
	}
	return nil, err
}
