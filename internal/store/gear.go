package store

import (
	"context"
	"encoding/json"

	"github.com/pacer-coach/pacer/internal/domain"
)

// GearUse is the distance of the activities that name some gear.
type GearUse struct {
	Gear      []string `json:"gear"`
	DistanceM float64  `json:"-"`
}

func gearColumn(gear []string) string {
	if len(gear) == 0 {
		return ""
	}
	text, _ := json.Marshal(GearUse{Gear: gear}) // strings always encode
	return string(text)
}

// GearUses adds up the activities to a date that name any gear. A name may be in several.
func (s *Scope) GearUses(ctx context.Context, to domain.Date) ([]GearUse, error) {
	return list(ctx, s, func(u *GearUse) []any { return []any{fromJSON(u), &u.DistanceM} },
		`SELECT gear, COALESCE(SUM(distance_m), 0) FROM activities WHERE athlete_id = $1 AND gear <> '' AND date <= $2 GROUP BY gear`, to.String())
}

// RunWithoutGearM returns the distance of the runs of a period that name no gear.
func (s *Scope) RunWithoutGearM(ctx context.Context, period domain.Period) (float64, error) {
	low, high := dateRange(period.From, period.To)
	return one(ctx, s, nil, column[float64],
		`SELECT COALESCE(SUM(distance_m), 0) FROM activities WHERE athlete_id = $1 AND gear = '' AND sport = $2 AND date BETWEEN $3 AND $4`, string(domain.Run), low, high)
}
