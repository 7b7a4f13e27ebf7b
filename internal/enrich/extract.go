package enrich

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/osm"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/terrain"
)

// batchSize is how many activities' surfaces go into one transaction.
const batchSize = 32

// AddMap checks an extract and keeps a copy of it, to be read again when someone
// goes somewhere new. The check already keeps the ways near one athlete; matching
// is left pending. A later edition of a file replaces the earlier one.
func (e *Enricher) AddMap(ctx context.Context, athlete domain.AthleteID, name string, file io.ReaderAt, size int64) (store.Map, error) {
	scope := e.DB.For(athlete)
	everything, err := newMatching(ctx, scope, domain.SourceExtract)
	if err != nil {
		return store.Map{}, err
	}
	area, err := everything.areaOf(ctx, everything.pending...)
	if err != nil {
		return store.Map{}, err
	}
	area = area.Widened()
	extract, err := osm.Read(ctx, file, area)
	if domain.CodeOf(err) == domain.Invalid {
		err = domain.Errorf(domain.Invalid, "%s was not added. %w", name, err)
	}
	if err != nil {
		return store.Map{}, err
	}
	unlock, err := e.DB.Lock(ctx, "maps")
	if err != nil {
		return store.Map{}, err
	}
	defer unlock()
	hash := sha256.New()
	if _, err := io.Copy(hash, io.NewSectionReader(file, 0, size)); err != nil {
		return store.Map{}, err
	}
	added := store.Map{ID: domain.ShortID(string(hash.Sum(nil))), Name: name, Bytes: size, Ways: extract.AllWays, Box: extract.Box}
	if err := e.DB.PutMapFile(ctx, added.ID, file, size); err != nil {
		return added, err
	}
	if err := e.DB.PutMap(ctx, added, e.Now()); err != nil {
		return added, err
	}
	if err := keepWays(ctx, scope, added.ID, area.Within(added.Box), extract.Ways, time.Unix(0, 0)); err != nil {
		return added, err
	}
	known, err := scope.Maps(ctx)
	for _, m := range known {
		if m.ID != added.ID && m.Name == added.Name && added.Box.Overlaps(terrain.Box{}.With(m.Box.Centre())) {
			err = errors.Join(err, e.DB.DeleteMap(ctx, m.ID))
		}
	}
	return added, err
}

func (r *run) matchOnExtracts(ctx context.Context) error {
	matcher := &builtIn{scope: r.scope, mapIDs: r.mapsOf(domain.SourceExtract)}
	m, err := newMatching(ctx, r.scope, domain.SourceExtract, matcher.mapIDs...)
	if err != nil || len(m.pending) == 0 {
		return err
	}
	area, err := m.areaOf(ctx, m.pending...)
	if err != nil {
		return err
	}
	// An extract that cannot be read holds up only the activities that need more of it.
	var setback error
	for _, extract := range r.maps {
		unread, err := r.readNewCells(ctx, extract, area)
		if domain.CodeOf(err) == domain.Internal {
			return err
		}
		setback = cmp.Or(setback, err)
		m.pending = slices.DeleteFunc(m.pending, func(l store.Located) bool { return len(unread.Within(l.Box.Padded())) > 0 })
	}
	for batch := range slices.Chunk(m.pending, batchSize) {
		if err := m.match(ctx, batch, matcher); err != nil {
			return err
		}
	}
	return setback
}

// readNewCells reads an extract again if an area has cells that were not kept,
// and takes their neighbours along. On a failure it returns those cells.
func (r *run) readNewCells(ctx context.Context, m store.Map, area terrain.Area) (unread terrain.Area, err error) {
	kept, err := r.scope.KeptCells(ctx, m.ID, time.Unix(0, 0))
	unread = area.Within(m.Box).Without(kept)
	if err != nil || len(unread) == 0 {
		return nil, err
	}
	lost := domain.Errorf(domain.Unavailable, "Pacer's copy of the map %s is missing or damaged. Add it again with `pacer maps add`.", m.Name)
	if r.mode == background {
		// A country takes longer than a slice, and a read cannot be resumed.
		ctx = context.WithoutCancel(ctx)
	}
	wider := unread.Widened().Within(m.Box).Without(kept)
	extract, err := osm.Read(ctx, r.DB.MapFile(ctx, m), wider)
	if err != nil {
		return unread, cmp.Or[error](ctx.Err(), lost)
	}
	return nil, keepWays(ctx, r.scope, m.ID, wider, extract.Ways, time.Unix(0, 0))
}
