package sportname

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

type sportAndSub struct {
	sport domain.Sport
	sub   domain.SubSport
}

// sports maps Garmin's type keys. Its numeric ids differ between its APIs.
var sports = map[string]sportAndSub{
	"running": {domain.Run, ""}, "street_running": {domain.Run, ""}, "ultra_run": {domain.Run, "ultra"},
	"trail_running": {domain.Run, domain.Trail}, "track_running": {domain.Run, domain.Track}, "obstacle_run": {domain.Run, "obstacle"},
	"treadmill_running": {domain.Run, domain.Treadmill}, "indoor_running": {domain.Run, domain.Indoor}, "virtual_run": {domain.Run, domain.Virtual},

	"cycling": {domain.Ride, ""}, "road_biking": {domain.Ride, "road"}, "gravel_cycling": {domain.Ride, "gravel"},
	"mountain_biking": {domain.Ride, "mountain"}, "enduro_mtb": {domain.Ride, "mountain"}, "downhill_biking": {domain.Ride, "downhill"},
	"cyclocross": {domain.Ride, "cyclocross"}, "track_cycling": {domain.Ride, domain.Track}, "bmx": {domain.Ride, "bmx"},
	"recumbent_cycling": {domain.Ride, "recumbent"}, "hand_cycling": {domain.Ride, "hand_cycling"},
	"indoor_cycling": {domain.Ride, domain.Indoor}, "indoor_hand_cycling": {domain.Ride, domain.Indoor}, "virtual_ride": {domain.Ride, domain.Virtual},
	"e_bike_fitness": {domain.Ride, domain.EBike}, "e_bike_mountain": {domain.Ride, domain.EBike}, "e_enduro_mtb": {domain.Ride, domain.EBike},

	"swimming": {domain.Swim, ""}, "lap_swimming": {domain.Swim, domain.Pool}, "open_water_swimming": {domain.Swim, domain.OpenWater},

	"walking": {domain.Walk, ""}, "casual_walking": {domain.Walk, ""}, "speed_walking": {domain.Walk, ""},
	"hiking": {domain.Hike, ""}, "rucking": {domain.Hike, "rucking"}, "mountaineering": {domain.Hike, "mountaineering"},

	"strength_training": {domain.Strength, ""}, "yoga": {domain.Yoga, ""}, "hiit": {domain.HIIT, ""},
	"mobility": {domain.Mobility, ""}, "pilates": {domain.Mobility, "pilates"},
	"indoor_cardio": {domain.Cardio, ""}, "fitness_equipment": {domain.Cardio, ""}, "elliptical": {domain.Cardio, "elliptical"},
	"stair_climbing": {domain.Cardio, "stair_climbing"}, "jump_rope": {domain.Cardio, "jump_rope"},

	"other": {domain.OtherSport, ""},
}

// OfGarmin reads one of Garmin's type keys, such as "trail_running".
func OfGarmin(typeKey string) (domain.Sport, domain.SubSport) {
	key := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(typeKey), "_v2"), "_ws")
	if known, ok := sports[key]; ok {
		return known.sport, known.sub
	}
	if strings.HasSuffix(key, "transition") {
		return domain.Transition, ""
	}
	return domain.OtherSport, domain.SubSport(key)
}

// GarminKey is the reverse of [OfGarmin]. A kind that Garmin has no key for gets that of its sport.
func GarminKey(sport domain.Sport, sub domain.SubSport) string {
	// Of several keys for one kind, the shortest is the usual one.
	keys := slices.SortedFunc(maps.Keys(sports), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	switch {
	case sport == domain.Transition:
		return "transition"
	case sport == domain.OtherSport && sub != "":
		return string(sub)
	}
	for _, wanted := range []sportAndSub{{sport, sub}, {sport, ""}} {
		if at := slices.IndexFunc(keys, func(key string) bool { return sports[key] == wanted }); at >= 0 {
			return keys[at]
		}
	}
	return "other"
}
