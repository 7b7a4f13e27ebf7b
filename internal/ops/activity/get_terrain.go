package activity

import (
	"context"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/enrich"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/terrain"
)

// Terrain is the ground of an outdoor activity. Surfaces add up to its
// distance, and Ways to MatchedM.
type Terrain struct {
	Finding  string    `json:"finding,omitempty"`
	MatchedM float64   `json:"matched_m"`
	Surfaces []Surface `json:"surfaces"`
	Ways     []Way     `json:"ways"`
	// These three say why the rest has no way.
	OffNetworkM float64       `json:"off_network_m,omitempty"`
	NotCoveredM float64       `json:"not_covered_m,omitempty"`
	NoPositionM float64       `json:"no_position_m,omitempty"`
	UnpavedPct  domain.Opt    `json:"unpaved_pct,omitzero"`
	Source      domain.Source `json:"source,omitempty"`
	Credit      string        `json:"credit,omitempty"`

	AscentM      domain.Opt `json:"ascent_m,omitzero"`
	DescentM     domain.Opt `json:"descent_m,omitzero"`
	AscentMPerKm domain.Opt `json:"ascent_m_per_km,omitzero"`
	// Cost is the energy of the run over that of a flat one.
	Cost   domain.Opt  `json:"terrain_cost,omitzero"`
	Grades []GradeBand `json:"grades,omitempty"`
	// Climbs are the highest of ClimbCount, in the order they came.
	Climbs     []Climb `json:"climbs,omitempty"`
	ClimbCount int     `json:"climb_count,omitempty"`

	Route    *Repeats        `json:"route,omitempty"`
	Segments []SegmentEffort `json:"segments,omitempty"`
}

// Surface is the distance on one class of surface. InferredM of it has no
// surface tag on the map, or no position.
type Surface struct {
	Surface   terrain.Surface `json:"surface"`
	DistanceM float64         `json:"distance_m"`
	InferredM float64         `json:"inferred_m"`
	Distance  string          `json:"distance"`
}

// Way is the distance on one kind of way.
type Way struct {
	Way       string  `json:"way"`
	DistanceM float64 `json:"distance_m"`
}

// GradeBand is the distance in a range of slopes; the outer two are open.
type GradeBand struct {
	FromPct   domain.Opt `json:"from_pct,omitzero"`
	ToPct     domain.Opt `json:"to_pct,omitzero"`
	DistanceM float64    `json:"distance_m"`
}

func fillTerrain(ctx context.Context, s *subject, out *Detail) (bool, error) {
	a := &s.Activity
	outing, err := s.Store.Outing(ctx, a.ID)
	if err != nil || outing.ID == "" {
		out.caveat(s, s.noTrack())
		return false, err
	}
	t := &Terrain{
		AscentM: a.AscentM.Round(0), DescentM: a.DescentM.Round(0), AscentMPerKm: a.AscentM.Times(1000 / a.DistanceM.Or(0)).Round(1),
		Cost: outing.Cost.Round(2), Grades: gradeBands(outing.GradeBandsM),
	}
	out.Terrain = t
	matched, err := s.matched(ctx)
	if err != nil {
		return false, err
	}
	if t.describeCover(s, matched); t.MatchedM == 0 {
		out.Missing = append(out.Missing, "surface")
	}
	if matched.Source == "" || !matched.Cover.Complete() {
		why, err := s.whyUnmatched(ctx, &outing, matched.Source != "")
		if err != nil {
			return false, err
		}
		out.caveat(s, why)
	}
	return true, t.addRepeats(ctx, s, &outing)
}

// matched returns the cover by the activity's present distance.
func (s *subject) matched(ctx context.Context) (store.Matched, error) {
	m, err := s.Store.Cover(ctx, s.Activity.ID)
	m.Cover = m.Cover.ScaledTo(s.Activity.DistanceM.Or(m.Cover.LengthM()))
	return m, err
}

func (d *Detail) caveat(s *subject, finding domain.Finding) {
	if text := s.Words.Say(finding); !finding.IsZero() && !slices.Contains(d.Caveats, text) {
		d.Caveats = append(d.Caveats, text)
	}
}

func (s *subject) noTrack() domain.Finding {
	if s.Activity.SubSport.Indoors() {
		return domain.Say("terrain.indoors")
	}
	return domain.Say("terrain.no_track")
}

func gradeBands(distancesM []float64) (bands []GradeBand) {
	edges := terrain.GradeEdgesPct
	for i, metres := range distancesM {
		band := GradeBand{DistanceM: metres}
		if i > 0 {
			band.FromPct = domain.Some(edges[i-1])
		}
		if i < len(edges) {
			band.ToPct = domain.Some(edges[i])
		}
		if metres > 0 {
			bands = append(bands, band)
		}
	}
	return bands
}

func (t *Terrain) describeCover(s *subject, m store.Matched) {
	const leastNamedPct = 5
	cover, words := m.Cover, s.Words
	if len(cover) == 0 {
		return
	}
	gapM := func(gap terrain.Gap) float64 { return domain.Round(cover.GapM(gap), 1) }
	t.MatchedM, t.OffNetworkM, t.NotCoveredM, t.NoPositionM = gapM(""), gapM(terrain.OffNetwork), gapM(terrain.NotCovered), gapM(terrain.NoPosition)
	t.UnpavedPct, t.Source, t.Credit = cover.UnpavedPct().Round(0), m.Source, reply.Credit(words, m.Source)
	if s.Athlete.Simulated {
		t.Credit = words.Say(domain.Say("terrain.simulated"))
	}
	var named []string
	for _, share := range cover.Surfaces() {
		t.Surfaces = append(t.Surfaces, Surface{
			terrain.Surface(share.Name), domain.Round(share.DistanceM, 1), domain.Round(share.InferredM, 1), words.Distance(share.DistanceM),
		})
		if pct := domain.Round(100*share.DistanceM/cover.LengthM(), 0); pct >= leastNamedPct {
			named = append(named, words.Say(domain.Say("terrain.share", domain.Num("share", domain.UnitPercent, pct), domain.Word("surface", "surface."+share.Name))))
		}
	}
	for _, share := range cover.Highways() {
		t.Ways = append(t.Ways, Way{reply.Clip(share.Name, longestWayName), domain.Round(share.DistanceM, 1)})
	}
	if t.MatchedM == 0 && t.NotCoveredM > 0 {
		t.Finding = words.Say(domain.Say("terrain.all_not_covered"))
		return
	}
	sentences := []string{strings.Join(named, ", ") + "."}
	for _, part := range []struct {
		code   string
		metres float64
	}{
		{"inferred", cover.Metres(func(s terrain.Stretch) bool { return s.Inferred })}, {"off_network", t.OffNetworkM}, {"not_covered", t.NotCoveredM},
		{"shared_out", cover.SharedOutM()}, {"no_position", t.NoPositionM - cover.SharedOutM()},
	} {
		if part.metres >= leastToldM {
			sentences = append(sentences, words.Say(domain.Say("terrain."+part.code, domain.Num("distance", domain.UnitDistance, part.metres))))
		}
	}
	t.Finding = strings.Join(sentences, " ")
}

const (
	longestWayName = 30
	leastToldM     = 50
)

// whyUnmatched says why surfaces are lacking; tried says that some source has answered.
func (s *subject) whyUnmatched(ctx context.Context, outing *terrain.Outing, tried bool) (domain.Finding, error) {
	if outing.Line == nil {
		return domain.Say("terrain.no_track"), nil
	}
	if !terrain.Matchable(s.Activity.Sport) {
		return domain.Say("terrain.other_sport"), nil
	}
	maps, err := s.Store.Maps(ctx)
	if err != nil {
		return domain.Finding{}, err
	}
	sources := enrich.GroundSources(len(maps) > 0, s.Services())
	for _, source := range sources {
		if setback, err := s.Store.Setback(ctx, source); err != nil || setback.Failures > 0 {
			return domain.Say("terrain.delayed", domain.ErrorText("reason", setback.Message)), err
		}
	}
	if tried || len(sources) == 0 {
		return domain.Say("terrain.add_map"), nil
	}
	return domain.Say("terrain.pending"), nil
}

// addGround gives each split its slope and its main surface.
func (s *subject) addGround(ctx context.Context, splits []Stretch) error {
	matched, err := s.matched(ctx)
	fromM := 0.0
	for i := range splits {
		toM := fromM + splits[i].DistanceM.Or(0)
		if !s.Activity.SubSport.Indoors() {
			splits[i].GradePct = terrain.GradePct(s.track, fromM, toM).Round(1)
		}
		if shares := matched.Cover.Part(fromM, toM).Surfaces(); len(shares) > 0 {
			splits[i].Surface = terrain.Surface(shares[0].Name)
		}
		fromM = toM
	}
	return err
}

func fillWeather(ctx context.Context, s *subject, out *Detail) (bool, error) {
	a := &s.Activity
	all, err := s.Store.Surroundings(ctx, a.Date, a.Date)
	if err != nil {
		return false, err
	}
	around, outdoors := all[a.ID]
	if around.Weather.TemperatureC.Known() {
		out.Weather = reply.NewWeather(s.Words, around.Weather)
		return true, nil
	}
	setback, err := s.Store.Setback(ctx, domain.SourceOpenMeteo)
	switch {
	case !outdoors:
		out.caveat(s, s.noTrack())
	case s.Services().Weather == nil:
		out.caveat(s, domain.Say("weather.off"))
	case setback.Failures > 0:
		out.caveat(s, domain.Say("weather.delayed", domain.ErrorText("reason", setback.Message)))
	default:
		out.caveat(s, domain.Say("weather.pending"))
	}
	return false, err
}
