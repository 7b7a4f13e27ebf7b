package plan

import (
	"fmt"

	"github.com/pacer-coach/pacer/internal/domain"
)

const yogaRoutine = "3x(60s cat cow, 60s downward dog, 60s hip flexor stretch, 90s pigeon, 60s hamstring stretch, 60s child's pose)"

// Exercises returns the text of a routine for a day of strength, mobility or
// yoga that names none, and "" for any other sport. Strength days take turns
// between two routines, and have a third round from half an hour.
func Exercises(sport domain.Sport, turn int, timeS float64) string {
	const thirdRoundS = 30 * minute
	switch sport {
	case domain.Strength:
		rounds := 2
		if timeS >= thirdRoundS {
			rounds++
		}
		return fmt.Sprintf(strengthRoutines[turn%len(strengthRoutines)], rounds)
	case domain.Mobility:
		return mobilityRoutine
	case domain.Yoga:
		return yogaRoutine
	default:
		return ""
	}
}
