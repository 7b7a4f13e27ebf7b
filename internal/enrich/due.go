package enrich

import (
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Due reports whether [Enricher.Slice] has anything to do now. It makes no request.
func (e *Enricher) Due(ctx context.Context, athlete domain.AthleteID) (bool, error) {
	r, err := e.newRun(ctx, athlete, background)
	if err != nil {
		return false, err
	}
	sources := GroundSources(len(r.maps) > 0, r.Services)
	if r.Weather != nil {
		sources = append(sources, r.Weather.Source())
	}
	for _, source := range sources {
		if due, err := r.due(ctx, source); due || err != nil {
			return due, err
		}
	}
	return false, nil
}

func (r *run) due(ctx context.Context, source domain.Source) (bool, error) {
	if setback, err := r.scope.Setback(ctx, source); err != nil || r.waitsFor(setback) {
		return false, err
	}
	if r.Weather == nil || source != r.Weather.Source() {
		m, err := newMatching(ctx, r.scope, source, r.mapsOf(source)...)
		return len(m.pending) > 0, err
	}
	if pending, err := r.scope.WithoutWeather(ctx, r.Now()); err != nil || len(pending) > 0 {
		return len(pending) > 0, err
	}
	places, err := r.staleForecasts(ctx)
	return len(places) > 0, err
}

// mapsOf returns the ids of the extracts that a source of surfaces depends on.
func (r *run) mapsOf(source domain.Source) (ids []string) {
	for _, m := range r.maps {
		if source == domain.SourceExtract {
			ids = append(ids, m.ID)
		}
	}
	return ids
}
