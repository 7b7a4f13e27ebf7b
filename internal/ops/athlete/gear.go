package athlete

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

// Gear is a piece of gear with the distance that it has gone.
type Gear struct {
	domain.Gear
	Source   domain.Source `json:"source"`
	Distance string        `json:"distance,omitempty"`
	Warning  string        `json:"warning,omitempty"`
}

const shoes = "shoes"

// fillGear lists the athlete's own entries, which Pacer counts, then those that
// a source counts. An own entry with a source's name takes that source's count.
func fillGear(ctx context.Context, v *history.View, out *Athlete) error {
	own, err := store.Gear.All(ctx, v.Store)
	if err != nil {
		return err
	}
	if err := addUse(ctx, v, own); err != nil {
		return err
	}
	for i := range own {
		out.Gear = append(out.Gear, Gear{Gear: own[i], Source: domain.SourceManual})
	}
	for _, source := range kitSources() {
		kit, err := v.Store.Kit(ctx, source)
		if err != nil {
			return err
		}
		for _, gear := range kit.Gear {
			if at := slices.IndexFunc(out.Gear, func(g Gear) bool { return strings.EqualFold(g.Name, gear.Name) }); at >= 0 {
				out.Gear[at].DistanceM = domain.Some(max(out.Gear[at].DistanceM.Or(0), gear.DistanceM.Or(0)))
			} else {
				out.Gear = append(out.Gear, Gear{Gear: gear, Source: source})
			}
		}
	}
	for i := range out.Gear {
		g := &out.Gear[i]
		g.Distance, g.Warning = v.Words.Optional(domain.UnitDistance, g.DistanceM), v.Words.Say(wear(g.Gear))
	}
	return nil
}

// addUse adds to each piece's distance at the start the activities that name it.
// A run that names none counts for the default shoes that came into use last before it.
func addUse(ctx context.Context, v *history.View, gear []domain.Gear) error {
	if len(gear) == 0 {
		return nil
	}
	named, err := v.Store.GearUses(ctx, v.Today)
	if err != nil {
		return err
	}
	for i, g := range gear {
		var unnamedM float64
		if period := defaultPeriod(gear, i, v.Today); g.Default && period.From <= period.To {
			if unnamedM, err = v.Store.RunWithoutGearM(ctx, period); err != nil {
				return err
			}
		}
		usedM := g.DistanceM.Or(0) + unnamedM
		for _, use := range named {
			if slices.ContainsFunc(use.Gear, func(name string) bool { return strings.EqualFold(name, g.Name) }) {
				usedM += use.DistanceM
			}
		}
		gear[i].DistanceM = domain.Some(usedM).Round(0)
	}
	return nil
}

// defaultPeriod returns the days until the next default took over. Of two from one day, the later listed does.
func defaultPeriod(gear []domain.Gear, of int, today domain.Date) domain.Period {
	period := domain.Period{From: gear[of].Since, To: today}
	for i, next := range gear {
		if next.Default && (next.Since > period.From || (next.Since == period.From && i > of)) {
			period.To = min(period.To, next.Since.AddDays(-1))
		}
	}
	return period
}

func wear(g domain.Gear) domain.Finding {
	const nearShare = 0.9
	limitM := g.LimitM.Or(0)
	if limitM == 0 && g.Type == shoes {
		limitM = metric.ShoeLifeM
	}
	limit := domain.Num("limit", domain.UnitDistance, limitM)
	switch usedM := g.DistanceM.Or(0); {
	case g.Retired || limitM == 0 || usedM < nearShare*limitM:
		return domain.Finding{}
	case usedM < limitM:
		return domain.Say("athlete.gear_near", limit)
	default:
		return domain.Say("athlete.gear_worn", limit)
	}
}

type gearInput struct {
	itemRef
	Name     string      `json:"name"`
	Type     string      `json:"type" doc:"Default shoes."`
	Since    domain.Date `json:"since"`
	Distance op.Distance `json:"distance" doc:"Already done, outside the history."`
	Limit    op.Distance `json:"limit" doc:"Default 800 km for shoes."`
	Default  *bool       `json:"default" doc:"Counts runs from since on that name no gear."`
	Retired  *bool       `json:"retired"`
	today    domain.Date
}

func (in gearInput) Apply(g *domain.Gear) error {
	const longestName = 80
	g.Name, g.Type = cmp.Or(strings.TrimSpace(in.Name), g.Name), cmp.Or(strings.ToLower(in.Type), g.Type, shoes)
	g.Since, g.DistanceM, g.LimitM = cmp.Or(in.Since, g.Since), in.Distance.Else(g.DistanceM), in.Limit.Else(g.LimitM)
	g.Default, g.Retired = *cmp.Or(in.Default, &g.Default), *cmp.Or(in.Retired, &g.Retired)
	if g.Default {
		g.Since = cmp.Or(g.Since, in.today)
	}
	if g.Name == "" {
		return domain.Errorf(domain.Invalid, "Give a name. save_activity then takes that name as gear.")
	}
	return cmp.Or(checkText("name", g.Name, longestName), checkText("type", g.Type, longestName))
}

func updateGear(ctx context.Context, tx *store.Tx, by store.Author, patches []gearInput, today domain.Date) error {
	for i := range patches {
		patches[i].today = today
	}
	return patchList(ctx, tx, by, store.Gear, func(g *domain.Gear) *string { return &g.ID }, patches)
}
