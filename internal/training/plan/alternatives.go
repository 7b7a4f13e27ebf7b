package plan

import (
	"math"

	"github.com/pacer-coach/pacer/internal/domain"
)

// seekAlternatives offers only what the engine can really build: a later date,
// a shorter race, or a start with no race.
func (d *Draft) seekAlternatives(a *Athlete, r Request) {
	const raceWeekDays = 3 * weekDays
	if r.Type.HasRace() {
		if later, found := laterDate(a, r); found {
			d.offer(later, "later", domain.OnDate("date", later.Race.Date))
		}
		d.offerShorter(a, r)
		if days := r.Race.Date.DaysSince(a.Today); days >= 0 && days < raceWeekDays {
			d.offer(Request{}, "race_as_is")
		} else if days > 0 {
			d.offer(Request{}, "run_walk")
		}
	}
	if base, _ := a.Done.bases(a.Today); base.meets(gate{longS: leastRunS}) {
		d.offer(Request{Type: BaseBlock, Days: r.Days}, "base_first")
	} else {
		d.offer(Request{Type: Return, Days: r.Days}, "return_first")
	}
}

// offerShorter keeps the date, and for a trail race the sort of ground.
func (d *Draft) offerShorter(a *Athlete, r Request) {
	const leastTrailM, climbGrainM = 5 * km, 50
	shorter, raceM := r, r.Race.DistanceM.Or(0)
	if r.Type == Trail {
		for _, share := range []float64{0.75, 0.5, 0.33, 0.2} {
			metres, climbM := math.Round(raceM*share/km)*km, math.Round(r.Race.AscentM.Or(0)*share/climbGrainM)*climbGrainM
			shorter.Race = domain.Goal{Date: r.Race.Date, DistanceM: domain.Some(metres), AscentM: domain.Positive(climbM)}
			if metres >= leastTrailM && draw(a, shorter, nil).Feasible {
				d.offer(shorter, "shorter_trail", distance("distance", metres), domain.Num("ascent", domain.UnitElevation, climbM))
				return
			}
		}
		return
	}
	for _, t := range []Type{Half, TenK, FiveK} {
		shorter.Type, shorter.Race = t, domain.Goal{Date: r.Race.Date, DistanceM: t.RaceM()}
		if shapes[t].raceM < raceM && draw(a, shorter, nil).Feasible {
			d.offer(shorter, "shorter", domain.Word("plan", t.Name().Code))
			return
		}
	}
}

// laterDate tries the same weekday in ever larger steps, then goes back to the earliest that works.
func laterDate(a *Athlete, r Request) (Request, bool) {
	from := max(r.From, a.firstMonday())
	weekday := r.Race.Date.DaysSince(r.Race.Date.Monday())
	first := max(r.shape().weeks, r.Race.Date.Monday().DaysSince(from.Monday())/weekDays+2)
	r.Race.ID = ""
	for weeks, step := first, 1; weeks <= MostWeeks; weeks, step = weeks+step, step+1 {
		if r.Race.Date = from.Monday().AddDays((weeks-1)*weekDays + weekday); draw(a, r, nil).Feasible {
			earlier := r
			for range step - 2 {
				if earlier.Race.Date -= weekDays; !draw(a, earlier, nil).Feasible {
					break
				}
				r = earlier
			}
			return r, true
		}
	}
	return r, false
}

// RaceM returns the distance that a type stands for, if it names one.
func (t Type) RaceM() domain.Opt { return domain.Positive(shapes[t].raceM) }
