package plan

import (
	"math"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/race"
)

// predictedS is the time that a race prediction gives today, on the flat and in
// mild weather. Some fitness must be known.
func (a *Athlete) predictedS(metres float64) float64 {
	score, _, _ := a.fitness()
	fitness := race.Fitness{Result: score.Equivalent()}
	if a.Present != nil {
		fitness = *a.Present
	}
	base, _ := a.Done.bases(a.Today)
	return race.Predict(fitness, metres, a.WeeklyM.Else(domain.Positive(base.WeekM)), race.Conditions{}).TimeS
}

// raceOffsetS is how much slower than its VDOT pace a race beyond the half
// should be run on the athlete's present volume, in s/km (P12).
func (a *Athlete) raceOffsetS(metres float64) float64 {
	score, _, _ := a.fitness()
	if metres <= domain.HalfMarathonM {
		return 0
	}
	return max(math.Round((a.predictedS(metres)-score.RaceTime(metres))/metres*km), 0)
}

// MarathonPace explains the race pace of a marathon plan. It is zero for any other.
func (a *Athlete) MarathonPace(s Settings) domain.Finding {
	score, _, known := a.fitness()
	if !known || s.Type != Marathon || s.Beginner {
		return domain.Finding{}
	}
	pace := score.RacePace(domain.MarathonM) + a.raceOffsetS(domain.MarathonM)
	return domain.Say("plan.marathon_pace", domain.Num("pace", domain.UnitPace, pace), duration("time", pace*domain.MarathonM/km))
}

// expectedS is the time that a score gives over a distance, on a weekly volume.
func expectedS(score race.VDOT, metres, weekM float64) float64 {
	return race.Predict(race.Fitness{Result: score.Equivalent()}, metres, domain.Positive(weekM), race.Conditions{}).TimeS
}
