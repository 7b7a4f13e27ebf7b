package web

import (
	"net/url"

	"github.com/pacer-coach/pacer/internal/ops/athlete"
	"github.com/pacer-coach/pacer/internal/ops/race"
	"github.com/pacer-coach/pacer/internal/ops/reply"
)

type calculatorsPage struct {
	Paces      *race.Paces
	Prediction *race.Prediction
	Countdown  *race.Countdown
	Zones      []reply.Zones
	Goals      []option
}

// showCalculators answers the form that was sent. Paces are otherwise the athlete's own.
func showCalculators(v *Visit) (err error) {
	var page calculatorsPage
	query := v.R.URL.Query()
	switch query.Get("do") {
	case "predict":
		page.Prediction, err = ask[race.Prediction](v, "predict_race", query)
	case "paces":
		page.Paces, err = ask[race.Paces](v, "calculate_paces", query)
	case "test":
		page.Paces, err = ask[race.Paces](v, "calculate_paces", amended(query, "test", "six_minute"))
	case "countdown":
		page.Countdown, err = countDown(v, query)
	}
	if err == nil && page.Paces == nil {
		page.Paces, err = optionally[race.Paces](v, "calculate_paces", nil)
	}
	if err != nil {
		return err
	}
	own, err := call[athlete.Athlete](v, "get_athlete", nil)
	if err != nil {
		return err
	}
	page.Zones, page.Goals = own.Zones, goalOptions(v, own)
	return v.Show("calculators", v.say("ui.menu.calculators"), page)
}

func countDown(v *Visit, query url.Values) (*race.Countdown, error) {
	paces, err := ask[race.Paces](v, "calculate_paces", query)
	if paces == nil {
		return nil, err
	}
	return paces.Countdown, nil
}
