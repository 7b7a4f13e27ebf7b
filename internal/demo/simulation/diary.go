package simulation

import (
	"github.com/pacer-coach/pacer/internal/domain"
)

// notes returns what the athlete wrote in her last months, oldest first.
func (c calendar) notes() []domain.Note {
	diary := func(daysAgo int, text string, stress float64, pain ...domain.Pain) domain.Note {
		return domain.Note{Kind: domain.Diary, Date: c.lastRun.AddDays(-daysAgo), Text: text, Stress: domain.Some(stress), Pain: pain}
	}
	achilles := func(score float64) domain.Pain { return domain.Pain{Place: "left Achilles", Score: score} }
	return []domain.Note{
		{Kind: domain.Fact, Category: domain.FactPreference, Date: c.lastRun.AddDays(-200), Text: "Likes to run long on Sundays, and would rather run in rain than on a treadmill."},
		diary(illDaysAgo, "Woke up with a sore throat.", 2),
		diary(illDaysAgo-2, "Fever, stayed in bed.", 3),
		diary(illDaysAgo-illDays, "Much better. Starting again gently.", 2),
		{Kind: domain.Fact, Category: domain.FactInjury, Date: c.lastRun.AddDays(-75), Ended: c.lastRun.AddDays(-58), Text: "Stiff left Achilles in the mornings; calf raises help."},
		diary(75, "Achilles stiff for the first kilometre.", 2, achilles(3)),
		diary(66, "Hardly felt the Achilles today.", 1, achilles(1)),
		diary(40, "Deadline week at work.", 4),
		diary(21, "Legs feel springy. Best week in a while.", 1),
		diary(1, "Neighbours' party kept me up.", 3),
		diary(0, "Another short night. Legs heavy on the climb.", 3),
	}
}

// goal is the half marathon that ends the present block.
func (c calendar) goal() domain.Goal {
	const toSunday, targetS = 6, 97 * 60
	return domain.Goal{
		Name: "Canal Half Marathon", Date: c.lastRun.Monday().AddDays(7*(halfWeek-weekOfToday) + toSunday),
		DistanceM: domain.Some(domain.HalfMarathonM), TargetS: domain.Some(targetS), Priority: domain.PriorityA,
	}
}
