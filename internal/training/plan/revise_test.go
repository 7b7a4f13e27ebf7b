package plan

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/safety"
)

// live does a week's runs, each to the share that how gives, and moves to the next Monday.
func live(a *Athlete, p Plan, week domain.Date, how func(Session) float64) {
	for _, s := range Log(p.Sessions).Week(week).Runs() {
		if share := how(s); share > 0 {
			done := ran(s.Date, s.DistanceM*share, s.TimeS*share)
			done.Kind = s.Kind
			a.Done = a.Done.With(done)
		}
	}
	a.Today = week + 7
}

func fully(Session) float64 { return 1 }

func reasonsOf(a *Athlete, d Draft) string { return strings.Join(a.Words.SayAll(d.Reasons), " ") }

func TestTheNextWeekFollowsHowTheLastWent(t *testing.T) {
	note := func(n domain.Note) func(*Athlete) {
		return func(a *Athlete) {
			n.Date = a.Today - 1
			a.Diary = []domain.Note{n}
		}
	}
	// Week 1 holds 35.3 km with a long run of 14; week 2 would hold 38.1 and 15, and three hard days.
	for name, c := range map[string]struct {
		how                func(Session) float64
		then               func(*Athlete)
		says               string
		leastKm, mostKm    float64
		mostHard, firstDay int
	}{
		"all done":   {how: fully, leastKm: 38, mostKm: 38.3, mostHard: 3},
		"half done":  {how: func(Session) float64 { return 0.5 }, says: "50% of the week", leastKm: 15, mostKm: 35.4, mostHard: 2},
		"a spike":    {how: func(Session) float64 { return 1.4 }, says: "holds steady", leastKm: 34, mostKm: 35.4, mostHard: 2},
		"strain":     {how: fully, then: func(a *Athlete) { a.Strained = true }, says: "does not grow", leastKm: 34, mostKm: 35.4, mostHard: 2},
		"some pain":  {how: fully, then: note(domain.Note{Pain: []domain.Pain{{Place: "knee", Score: 4}}}), says: "steps back", leastKm: 20, mostKm: 28},
		"sharp pain": {how: fully, then: note(domain.Note{Pain: []domain.Pain{{Place: "knee", Score: 7}}}), says: "no running", mostKm: 10, firstDay: 6},
		"a fever":    {how: fully, then: note(domain.Note{Illness: domain.SevereIllness}), says: "Rest until", leastKm: 15, mostKm: 28, mostHard: 1, firstDay: 2},
		"a red flag": {how: fully, then: func(a *Athlete) { a.Flags = []safety.Flag{{Sign: "chest_pain", Urgency: safety.Emergency}} }, says: "Red flag"},
		"a holiday": {how: fully, says: "days away", leastKm: 15, mostKm: 24, mostHard: 1, firstDay: 5, then: func(a *Athlete) {
			a.Constraints = domain.Constraints{{Kind: domain.DaysOff, From: a.Today, To: a.Today + 4}}
		}},
	} {
		a := runner(monday, 15, [7]float64{0, 8, 0, 8, 0, 5, 13})
		p := Draw(a, toRace(Half, 10, 4), nil).Plan
		if live(a, p, monday, c.how); c.then != nil {
			c.then(a)
		}
		d := Revise(a, p, a.Today, nil)
		week := Log(d.Sessions).Week(a.Today).Runs()
		if got := week.DistanceM() / km; got < c.leastKm || got > c.mostKm || len(week.Where(isHard)) > c.mostHard ||
			len(week.Before(a.Today.AddDays(c.firstDay))) > 0 || !strings.Contains(reasonsOf(a, d), c.says) {
			t.Errorf("%s: %.1f km, %d hard days, because %q", name, got, len(week.Where(isHard)), reasonsOf(a, d))
		}
	}
}

func TestARepeatedWeekThatShrinksSaysWhy(t *testing.T) {
	for weeks := range 4 {
		for name, how := range map[string]func(Session) float64{
			"no run":       func(Session) float64 { return 0 },
			"a third each": func(Session) float64 { return 0.3 },
		} {
			a := runner(monday, 15, [7]float64{0, 8, 0, 8, 0, 5, 13})
			p := Draw(a, toRace(Half, 12, 4), nil).Plan
			for range weeks {
				live(a, p, a.Today, fully)
			}
			live(a, p, a.Today, how)
			d := Revise(a, p, a.Today, nil)
			was, now := Log(p.Sessions).Week(a.Today-1).DistanceM(), Log(d.Sessions).Week(a.Today).DistanceM()
			if why := reasonsOf(a, d); now < 0.85*was && !strings.Contains(why, "instead of") && !strings.Contains(why, "without running") {
				t.Errorf("%s in week %d: %.0f m after %.0f, because %q", name, weeks+1, now, was, why)
			}
		}
	}
}

func TestAPoorFirstWeekDoesNotUndoTheRunningBeforeIt(t *testing.T) {
	a := runner(monday, 15, [7]float64{0, 8, 0, 8, 0, 5, 13})
	p := Draw(a, toRace(Half, 12, 4), nil).Plan
	live(a, p, monday, func(Session) float64 { return 0.3 })
	// Half of the usual 34 km, and 55% more.
	if next := Log(Revise(a, p, a.Today, nil).Sessions).Week(a.Today).DistanceM(); next < 25*km || next > 26.35*km {
		t.Errorf("the second week holds %.0f m", next)
	}
}

func TestAWeekAwayAtAnyPointCostsLittleOfThePeak(t *testing.T) {
	peakKm := func(log Log) float64 { return log.highestWeekM(monday, monday+18*weekDays) / km }
	for week := range 8 {
		a := runner(monday, 15, [7]float64{0, 8, 0, 8, 0, 5, 17})
		p := Draw(a, toRace(Marathon, 18, 4), nil).Plan
		away := monday.AddDays(week * weekDays)
		a.Constraints = domain.Constraints{{Kind: domain.DaysOff, From: away, To: away + 6}}
		for name, d := range map[string]Draft{"drawn": Draw(a, toRace(Marathon, 18, 4), nil), "revised": Revise(a, p, monday, nil)} {
			// The week itself and two to come back cost three rises of 8%.
			if got, whole := peakKm(d.Sessions), peakKm(p.Sessions); !d.Feasible || got < whole/(1.08*1.08*1.08) {
				t.Errorf("away in week %d, %s: the peak is %.0f km, not %.0f", week+1, name, got, whole)
			}
		}
	}
}

func TestAVeilHidesHealthAndKeepsTraining(t *testing.T) {
	a := runner(monday, 15, [7]float64{0, 8, 0, 8, 0, 5, 13})
	p := Draw(a, toRace(Half, 12, 4), nil).Plan
	live(a, p, monday, func(Session) float64 { return 0.5 })
	a.Diary = []domain.Note{{Date: a.Today, Illness: domain.SevereIllness, Pain: []domain.Pain{{Place: "shin", Score: 4}}}}
	d := Revise(a, p, a.Today, nil)
	d.Reasons = Veiled(d.Reasons)
	if why := reasonsOf(a, d); strings.Contains(why, "pain") || strings.Contains(why, "been ill") || !strings.Contains(why, "does not move on") || !strings.Contains(why, "does not share") {
		t.Error(why)
	}
}

func TestTwoPoorWeeksStartThePlanAnew(t *testing.T) {
	a := runner(monday, 15, [7]float64{0, 10, 0, 10, 0, 6, 18})
	d := Draw(a, toRace(Marathon, 12, 4), nil)
	for range 2 {
		live(a, d.Plan, a.Today, func(Session) float64 { return 0.25 })
		d = Revise(a, d.Plan, a.Today, nil)
	}
	usual := a.Done.Between(a.Today-28, a.Today).DistanceM() / 4
	if d.From != a.Today || Log(d.Sessions).Week(a.Today).DistanceM() > 1.1*usual || !strings.Contains(reasonsOf(a, d), "anew") {
		t.Errorf("from %s after %.0f m a week:\n%s", d.From, usual, printed(a, d))
	}
	if !slices.Contains(brokenRules(d.Problems), WithinReach) || len(d.Alternatives) == 0 {
		t.Errorf("the marathon is no longer in reach, and nothing says so:\n%s", printed(a, d))
	}
}

func TestAnyLifeKeepsEachWeekWithinTheRules(t *testing.T) {
	t.Parallel()
	for seed := range uint64(trials() / 12) {
		c, random := randomTrial(seed), rand.New(rand.NewPCG(seed, 13))
		d := draw(c.Athlete, c.Request, nil)
		for week := d.From.Monday(); d.Feasible && week+7 <= min(d.To, monday+100); week += 7 {
			keenness := []float64{1, 1, 0.7, 0.3}[random.IntN(4)]
			live(c.Athlete, d.Plan, week, func(Session) float64 { return map[bool]float64{true: 1}[random.Float64() < keenness] })
			d = Revise(c.Athlete, d.Plan, c.Today, nil)
			for _, p := range Check(c.Athlete, Plan{Settings: d.Settings}, Log(d.Sessions).Week(c.Today)) {
				if p.Severity == Error {
					t.Errorf("seed %d: %s", seed, c.Words.Say(p.Finding))
				}
			}
		}
	}
}

func TestIllnessAndPainAreReadAsTheDiaryEndsThem(t *testing.T) {
	today := domain.NewDate(2026, 3, 20)
	a := &Athlete{Today: today, Diary: []domain.Note{
		{Date: today, Pain: []domain.Pain{{Place: "left knee", Score: 0}}},
		{Date: today - 1, Pain: []domain.Pain{{Place: "Left knee", Score: 7}}},
		{Date: today - 10, Ended: today, Illness: domain.SevereIllness},
	}}
	// Ill until yesterday, for ten days: two days free of fever, then ten easy ones.
	if rest, easy := a.illness(); rest != today+2 || easy != today+12 {
		t.Errorf("rest until %s, easy until %s", rest, easy)
	}
	if score, _ := a.worstPain(7); score != 0 {
		t.Errorf("pain %v", score)
	}
}

func TestAProjectionCarriesFitnessForward(t *testing.T) {
	workouts := Log{{Entry: domain.Entry{Date: monday + 1}, Load: 100}}
	days := Project(metric.FitnessDay{Date: monday, Fitness: 50, Fatigue: 50}, workouts, monday+2)
	// 50 + 50 × (1 − e^(−1/42)) = 51.18 and 50 + 50 × (1 − e^(−1/7)) = 56.66.
	if len(days) != 2 || domain.Round(days[0].Fitness, 2) != 51.18 || domain.Round(days[1].Form, 2) != -5.48 {
		t.Errorf("got %+v", days)
	}
}

func TestTheEasyWeekAfterSharpPainOutlastsTheNextReview(t *testing.T) {
	a := runner(monday, 18, [7]float64{10, 15, 12, 15, 0, 12, 26})
	d := Draw(a, toRace(Marathon, 12, 6), nil)
	live(a, d.Plan, monday, fully)
	a.Diary = []domain.Note{{Date: monday + 6, Pain: []domain.Pain{{Place: "knee", Score: 7}}}}
	d = Revise(a, d.Plan, a.Today, nil)
	live(a, d.Plan, a.Today, fully)
	d = Revise(a, d.Plan, a.Today, nil)
	runs := Log(d.Sessions).Between(a.Today, monday+20)
	if len(runs) == 0 || runs.has(func(s Session) bool { return s.Kind != Easy || s.TimeS > 40*minute }) || !strings.Contains(reasonsOf(a, d), "After pain of 7") {
		t.Errorf("because %q:\n%s", reasonsOf(a, d), printed(a, d))
	}
}

func TestATaperIsLighterThanTheWeeksThatWereReallyRun(t *testing.T) {
	a := runner(monday, 15, [7]float64{0, 8, 0, 8, 0, 5, 13})
	p := Draw(a, toRace(Half, 10, 4), nil).Plan
	for week := range 8 {
		live(a, p, a.Today, func(Session) float64 { return map[bool]float64{true: 1, false: 0.72}[week < 5] })
	}
	recentM := a.Done.highestWeekM(a.Today-21, a.Today-1)
	if got := Log(Revise(a, p, a.Today, nil).Sessions).Week(a.Today).DistanceM(); got > 0.8*recentM || got < 0.6*recentM {
		t.Errorf("the taper opens with %.0f m after %.0f", got, recentM)
	}
}
