package athlete

import (
	"cmp"
	"context"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store"
)

var switchInfo = op.Info{
	Name: "switch_services", Title: "Switch weather, Overpass and map tiles on or off", Effect: op.Write, PersonOnly: true, Outside: true,
	Doc: "These services learn roughly where the athlete trains, so only the athlete decides. All are off until chosen.",
}

// SwitchInput is the arguments of switch_services.
type SwitchInput struct {
	Weather  domain.Switch `json:"weather" doc:"Weather and forecasts from Open-Meteo."`
	Overpass domain.Switch `json:"overpass" doc:"Roads and paths from Overpass, where no map file reaches."`
	Tiles    domain.Switch `json:"tiles" doc:"A map behind routes, which the browser fetches from OpenStreetMap."`
}

// Services tells where weather and surfaces come from.
type Services struct {
	Weather  domain.Switch `json:"weather"`
	Overpass domain.Switch `json:"overpass"`
	Valhalla domain.Switch `json:"valhalla"`
	Tiles    domain.Switch `json:"tiles"`
	Maps     int           `json:"maps"`
	// Offers say how to get what is lacking.
	Offers []string `json:"offers,omitempty"`
}

func switchServices(ctx context.Context, v *history.View, in SwitchInput) (Services, error) {
	if in == (SwitchInput{}) {
		return services(ctx, v)
	}
	err := v.Write(ctx, switchInfo.Name, func(tx *store.Tx, by store.Author) error {
		athlete, err := tx.Athlete(ctx)
		if err != nil {
			return err
		}
		was, now := athlete.Profile, athlete.Profile
		now.Weather, now.Overpass = cmp.Or(in.Weather, was.Weather), cmp.Or(in.Overpass, was.Overpass)
		now.Tiles = cmp.Or(in.Tiles, was.Tiles)
		if err := tx.PutProfile(ctx, now); err != nil {
			return err
		}
		return tx.Journal(ctx, by, "profile", was, now)
	})
	if err != nil {
		return Services{}, err
	}
	return services(ctx, v)
}

func fillServices(ctx context.Context, v *history.View, out *Athlete) error {
	if v.Athlete.Simulated {
		return nil
	}
	found, err := services(ctx, v)
	out.Services = &found
	return err
}

func services(ctx context.Context, v *history.View) (Services, error) {
	position := func(on bool) domain.Switch {
		if on {
			return domain.On
		}
		return domain.Off
	}
	on := v.Services()
	maps, err := v.Store.Maps(ctx)
	out := Services{Weather: position(on.Weather != nil), Overpass: position(on.Overpass != nil), Valhalla: position(on.Valhalla != nil), Maps: len(maps)}
	if out.Tiles = cmp.Or(v.Athlete.Tiles, domain.Off); v.Athlete.Simulated {
		return out, err
	}
	if on.Weather == nil && v.Athlete.Weather == "" {
		out.Offers = append(out.Offers, v.Words.Say(domain.Say("weather.off")))
	}
	if len(maps) == 0 && on.Overpass == nil && on.Valhalla == nil {
		out.Offers = append(out.Offers, v.Words.Say(domain.Say("terrain.add_map")))
	}
	return out, err
}
