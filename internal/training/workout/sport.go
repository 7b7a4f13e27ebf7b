package workout

import (
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Sports lists the sports that a workout can be written for.
func Sports() []domain.Sport {
	return []domain.Sport{
		domain.Run, domain.Ride, domain.Swim, domain.Walk, domain.Hike,
		domain.Strength, domain.Mobility, domain.Yoga, domain.Cardio, domain.HIIT, domain.OtherSport,
	}
}

// inGym reports whether a sport is made of exercises.
func inGym(sport domain.Sport) bool {
	return !sport.OnFoot() && sport != domain.Ride && sport != domain.Swim
}

// guessSport takes the sport that the text names, else the one that its words belong to.
func guessSport(tokens []token) domain.Sport {
	has := func(test func(token) bool) bool { return slices.ContainsFunc(tokens, test) }
	if at := slices.IndexFunc(tokens, func(t token) bool { return t.is(sportWord) }); at >= 0 {
		return domain.Sport(tokens[at].value)
	}
	running := has(func(t token) bool {
		return t.is(raceWord) || t.means(basisWord, basisVMA) || t.means(effortWord, "jog", "strides") || t.means(cueWord, runWalk) ||
			(t.amount.is(pace) && t.amount.perKm <= 1 && !walksOnly(tokens))
	})
	switch {
	case running:
		return domain.Run
	case has(func(t token) bool {
		return t.is(strokeWord, poolWord, equipmentWord) || t.means(drillWord, "kick", "pull") || t.means(basisWord, basisCSS) ||
			(t.amount.is(pace) && t.amount.perKm >= 10)
	}) || repeatsPoolLengths(tokens):
		return domain.Swim
	case has(func(t token) bool {
		return t.means(basisWord, basisFTP) || t.means(effortWord, "sweet_spot") || t.amount.is(power, powerPerKg)
	}):
		return domain.Ride
	case has(func(t token) bool { return t.is(exerciseWord) }) && !has(func(t token) bool { return t.amount.name == "km" || t.amount.name == "mi" }):
		return domain.Strength
	case has(func(t token) bool { return t.amount.is(cadence) && t.amount.first() < 130 }):
		return domain.Ride
	case walksOnly(tokens):
		return domain.Walk
	default:
		return domain.Run
	}
}

// repeatsPoolLengths finds "16x25 on :45", which only a swimmer writes.
func repeatsPoolLengths(tokens []token) bool {
	for at, t := range tokens {
		if t.amount.is(bare) && slices.Contains([]float64{25, 50, 75}, t.amount.first()) && tokenAt(tokens, at-1).is(times) &&
			tokenAt(tokens, at+1).is(filler, sendOff) && tokenAt(tokens, at+2).amount.is(clock) {
			return true
		}
	}
	return false
}

// walksOnly reports whether every length in a text comes with "walk".
func walksOnly(tokens []token) bool {
	walks, lengths := 0, 0
	for _, t := range tokens {
		if t.means(effortWord, string(domain.EffortWalk)) {
			walks++
		} else if t.amount.isLength() {
			lengths++
		}
	}
	return walks >= max(1, lengths)
}
