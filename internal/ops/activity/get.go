package activity

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/training/clean"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

var getInfo = op.Info{
	Name: "get_activity", Title: "Get an activity", Effect: op.Read,
	Doc: "One activity's numbers (default: the latest), with the details named in include. For why it felt hard or easy see explain_activity.",
}

// GetInput is the arguments of get_activity.
type GetInput struct {
	history.Choice
	Include []Section `json:"include"`
	Offset  int       `json:"offset" min:"0" doc:"next_offset, when long lists were cut."`
}

// Section is an optional part of get_activity's reply.
type Section string

// Values lists every section.
func (Section) Values() []string {
	names := make([]string, len(sections))
	for i, s := range sections {
		names[i] = s.name
	}
	return names
}

// section fills one part of the reply, and reports whether there was anything to show.
type section struct {
	name string
	// samples is set when it needs the recording.
	samples bool
	fill    func(context.Context, *subject, *Detail) (found bool, err error)
}

var sections = []section{
	{"laps", true, fillLaps},
	{"splits", true, fillSplits},
	{"zones", false, fillZones},
	{"intervals", false, fillIntervals},
	{"steps", true, fillSteps},
	{"terrain", false, fillTerrain},
	{"weather", false, fillWeather},
	{"dynamics", false, fillDynamics},
	{"best_efforts", false, fillBestEfforts},
	{"peak_power", false, fillPeakPower},
	{"series", true, fillSeries},
	{"lengths", true, fillLengths},
	{"sets", true, fillSets},
	{"quality", true, fillQuality},
}

// subject is the activity being described.
type subject struct {
	*history.View
	metric.Observed
	// recording and track are nil until a section needs samples.
	recording *domain.Recording
	track     *clean.Track
}

// Detail is the reply of get_activity.
type Detail struct {
	reply.Activity
	Description string          `json:"description,omitempty"`
	Device      string          `json:"device,omitempty"`
	Sources     []domain.Source `json:"sources"`
	Gear        []string        `json:"gear,omitempty"`
	Ascent      string          `json:"ascent,omitempty"`

	PaceSPerKm          domain.Opt `json:"pace_s_per_km,omitzero"`
	GradeAdjustedSPerKm domain.Opt `json:"grade_adjusted_s_per_km,omitzero"`
	GradeAdjustedPace   string     `json:"grade_adjusted_pace,omitempty"`
	cadence
	AvgPowerW        domain.Opt `json:"avg_power_w,omitzero"`
	NormalizedPowerW domain.Opt `json:"normalized_power_w,omitzero"`
	PowerSource      string     `json:"power_source,omitempty"`

	LoadMethod      string     `json:"load_method,omitempty"`
	LoadEstimated   bool       `json:"load_estimated,omitempty"`
	TRIMP           domain.Opt `json:"trimp,omitzero"`
	EffortFelt      domain.Opt `json:"effort_felt,omitzero"`
	AerobicEffect   domain.Opt `json:"aerobic_effect,omitzero"`
	AnaerobicEffect domain.Opt `json:"anaerobic_effect,omitzero"`
	DecouplingPct   domain.Opt `json:"decoupling_pct,omitzero"`
	DriftPct        domain.Opt `json:"drift_pct,omitzero"`
	// NoDrift says why decoupling or drift is not given.
	NoDrift string `json:"no_drift,omitempty"`

	Laps        []Stretch      `json:"laps,omitempty"`
	Splits      []Stretch      `json:"splits,omitempty"`
	Intervals   []Stretch      `json:"intervals,omitempty"`
	Workout     *Followed      `json:"workout,omitempty"`
	Steps       []DoneStep     `json:"steps,omitempty"`
	Zones       []reply.Zones  `json:"zones,omitempty"`
	DeviceZones *DeviceZones   `json:"device_zones,omitempty"`
	Dynamics    *Dynamics      `json:"dynamics,omitempty"`
	BestEfforts []BestEffort   `json:"best_efforts,omitempty"`
	PeakPower   []PeakPower    `json:"peak_power,omitempty"`
	Series      *Series        `json:"series,omitempty"`
	PoolLengthM domain.Opt     `json:"pool_length_m,omitzero"`
	Lengths     []Length       `json:"lengths,omitempty"`
	Sets        []Set          `json:"sets,omitempty"`
	Quality     *Quality       `json:"quality,omitempty"`
	Terrain     *Terrain       `json:"terrain,omitempty"`
	Weather     *reply.Weather `json:"weather,omitempty"`

	// Caveats say why terrain or weather is lacking, and how to get it.
	Caveats []string `json:"caveats,omitempty"`
	// Missing names the sections that were asked for and that this activity lacks.
	Missing    []string    `json:"missing,omitempty"`
	NextOffset int         `json:"next_offset,omitempty"`
	NextStep   string      `json:"next_step,omitempty"`
	Today      reply.Today `json:"today"`
}

func get(ctx context.Context, v *history.View, in GetInput) (Detail, error) {
	out, err := Read(ctx, v, in)
	if err != nil {
		return out, err
	}
	return out.page(v, in.Offset), nil
}

// Read is get_activity without its paging.
func Read(ctx context.Context, v *history.View, in GetInput) (Detail, error) {
	observed, err := v.Pick(ctx, in.Choice, "")
	if err != nil {
		return Detail{}, err
	}
	s := &subject{View: v, Observed: observed}
	out := s.overview()
	for _, part := range sections {
		if !slices.Contains(in.Include, Section(part.name)) {
			continue
		}
		if part.samples && s.recording == nil {
			if s.recording, err = v.Store.Recording(ctx, &s.Activity); err != nil {
				return out, err
			}
			s.track = clean.Prepare(&s.Activity, &s.recording.Streams)
		}
		found, err := part.fill(ctx, s, &out)
		if err != nil {
			return out, err
		}
		if !found {
			out.Missing = append(out.Missing, part.name)
		}
	}
	return out, nil
}

func (s *subject) overview() Detail {
	const longestDescription = 1000
	a, facts, scores := &s.Activity, &s.Facts, &s.Scores
	out := Detail{
		Activity: reply.NewActivity(s.Words, &s.Observed).SeenOn(s.Today), Today: reply.NewToday(s.View),
		Description: reply.Clip(a.Description, longestDescription), Device: a.Device, Sources: a.Sources, Gear: a.Gear,
		Ascent: s.Words.Optional(domain.UnitElevation, a.AscentM), cadence: newCadence(a.Sport, a.AvgCadence),
		AvgPowerW: a.AvgPowerW.Round(0), NormalizedPowerW: facts.NormalizedPowerW.Round(0), PowerSource: facts.PowerSource,
		LoadMethod: scores.LoadMethod, LoadEstimated: scores.LoadEstimated, TRIMP: scores.TRIMP.Round(1), EffortFelt: a.RPE,
		AerobicEffect: a.AerobicEffect.Round(1), AnaerobicEffect: a.AnaerobicEffect.Round(1),
		DecouplingPct: facts.DecouplingPct.Round(1), DriftPct: facts.DriftPct.Round(1),
	}
	if a.Sport.OnFoot() {
		out.PaceSPerKm = secondsPerKm(a.MeanSpeed())
	}
	if facts.HillFactor.Known() {
		// On the same time as the pace beside it, so that only hills part the two.
		adjusted := a.MeanSpeed().Times(facts.HillFactor.Or(1))
		out.GradeAdjustedSPerKm, out.GradeAdjustedPace = secondsPerKm(adjusted), s.Words.SpeedFor(a.Sport, adjusted.Or(0))
	}
	if a.Sport == domain.Run || a.Sport == domain.Ride {
		if out.NoDrift = s.Words.Say(facts.NoDecoupling); out.NoDrift == "" {
			out.NoDrift = s.Words.Say(facts.NoDrift)
		}
	}
	return out
}

func secondsPerKm(speed domain.Opt) domain.Opt { return domain.Some(1000 / speed.Or(0)).Round(1) }

// page cuts every long list to the same window, the widest that fits.
func (d Detail) page(v *history.View, offset int) Detail {
	rest := max(len(d.Laps), len(d.Splits), len(d.Intervals), len(d.Lengths), len(d.Sets), len(d.Steps)) - offset
	const mostRows = 500
	for size := max(min(rest, mostRows), 0); ; size = size * 4 / 5 {
		cut := d
		cut.Laps, cut.Splits, cut.Intervals = reply.Window(d.Laps, offset, size), reply.Window(d.Splits, offset, size), reply.Window(d.Intervals, offset, size)
		cut.Lengths, cut.Sets, cut.Steps = reply.Window(d.Lengths, offset, size), reply.Window(d.Sets, offset, size), reply.Window(d.Steps, offset, size)
		if size < rest {
			cut.NextOffset, cut.NextStep = offset+size, v.Words.Say(domain.Say("cut.lists", domain.Count("offset", offset+size)))
		}
		if size <= 1 || op.Fits(cut, op.MaxReplyBytes) {
			return cut
		}
	}
}
