package athlete

import (
	"context"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// Threshold is one threshold. Its number is in the one field whose unit fits.
type Threshold struct {
	Kind  domain.ThresholdKind `json:"kind"`
	Title string               `json:"title"`
	Sport domain.Sport         `json:"sport,omitempty"`
	Text  string               `json:"text"`

	ValueHR      domain.Opt `json:"value_hr,omitzero"`
	ValueW       domain.Opt `json:"value_w,omitzero"`
	ValueKmh     domain.Opt `json:"value_kmh,omitzero"`
	ValueSPerKm  domain.Opt `json:"value_s_per_km,omitzero"`
	ValueSPer100 domain.Opt `json:"value_s_per_100m,omitzero"`

	Origin domain.ThresholdOrigin `json:"origin"`
	Basis  string                 `json:"basis,omitempty"`
	// From is left out when it holds for the whole history.
	From domain.Date `json:"from,omitzero"`
}

func newThreshold(words locale.Printer, t domain.Threshold) Threshold {
	out := Threshold{
		Kind: t.Kind, Title: words.Say(domain.Finding{Code: "threshold." + string(t.Kind)}), Sport: t.Sport,
		Origin: t.Origin, Basis: words.Say(t.Basis), From: t.From,
	}
	switch t.Kind {
	case domain.ThresholdSpeed:
		out.ValueSPerKm, out.Text = domain.Some(1000/t.Value).Round(1), words.SpeedFor(domain.Run, t.Value)
	case domain.CSS:
		out.ValueSPer100, out.Text = domain.Some(100/t.Value).Round(1), words.SpeedFor(domain.Swim, t.Value)
	case domain.VMA:
		out.ValueKmh, out.Text = domain.Some(t.Value*3.6).Round(2), words.Quantity(domain.UnitSpeed, t.Value)
	case domain.FTP:
		out.ValueW, out.Text = domain.Some(t.Value).Round(0), words.Quantity(domain.UnitPower, t.Value)
	default:
		out.ValueHR, out.Text = domain.Some(t.Value).Round(0), words.Quantity(domain.UnitHeartRate, t.Value)
	}
	return out
}

// fillThresholds lists those for running, then those that are another sport's own.
func fillThresholds(ctx context.Context, v *history.View, out *Athlete) error {
	all, err := v.Store.ThresholdsDuring(ctx, v.Today, v.Today)
	for _, sport := range domain.Sport("").Values() {
		inForce := metric.Resolve(all.On(v.Today, domain.Sport(sport)))
		for _, kind := range domain.ThresholdKind("").Values() {
			t, known := inForce[domain.ThresholdKind(kind)]
			if known && (domain.Sport(sport) == domain.Run || t.Sport == domain.Sport(sport)) {
				out.Thresholds = append(out.Thresholds, newThreshold(v.Words, t))
			}
		}
	}
	if len(out.Thresholds) == 0 {
		out.NextStep = v.Words.Say(domain.Say("empty.thresholds"))
	}
	return err
}

// fillThresholdHistory lists the latest changes, newest first, leaving out
// values that a more trusted one overruled from their first day.
func fillThresholdHistory(ctx context.Context, v *history.View, out *Athlete) error {
	const mostChanges = 80
	all, err := v.Store.Thresholds(ctx)
	for _, t := range slices.Backward(all) {
		if held := all.On(t.From, t.Sport)[t.Kind]; held.Origin == t.Origin && held.Source == t.Source && len(out.ThresholdHistory) < mostChanges {
			out.ThresholdHistory = append(out.ThresholdHistory, newThreshold(v.Words, t))
		}
	}
	return err
}
