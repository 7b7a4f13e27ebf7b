package insight

import (
	"cmp"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/training/metric"
	"github.com/pacer-coach/pacer/internal/training/safety"
)

// Effort is the sort of training that readiness is asked for.
type Effort string

// The efforts. All but the first make a hard day.
const (
	EasyEffort    Effort = "easy"
	LongEffort    Effort = "long"
	QualityEffort Effort = "quality"
	RaceEffort    Effort = "race"
)

// Values lists every effort.
func (Effort) Values() []string {
	return []string{string(EasyEffort), string(LongEffort), string(QualityEffort), string(RaceEffort)}
}

// Verdict answers "am I ready?".
type Verdict string

// The verdicts.
const (
	Go        Verdict = "go"
	Modify    Verdict = "modify"
	Rest      Verdict = "rest"
	Refer     Verdict = "refer"
	NoVerdict Verdict = "unknown"
)

// The factors of readiness, besides those that it shares with [Explain].
const (
	BodyBattery     FactorName = "body_battery"
	RecoveryTime    FactorName = "recovery_time"
	GarminReadiness FactorName = "readiness"
	HardDays        FactorName = "hard_days"
	DoneToday       FactorName = "done_today"
	Pain            FactorName = "pain"
	Injury          FactorName = "injury"
	RedFlag         FactorName = "red_flag"
	RaceAhead       FactorName = "race"
	PlanAhead       FactorName = "plan"
)

// AheadDays is how far readiness looks ahead.
const AheadDays = 14

// Outlook is all that readiness draws on. Only Date and Today are required.
type Outlook struct {
	Date, Today domain.Date
	// Effort defaults to that of the day's race or planned workout, else to quality.
	Effort Effort
	// Past, oldest first, and Days cover the last [RecentDays].
	Past  []metric.Observed
	Days  []domain.Day
	Loads []metric.DayLoad
	// Notes are the diary of the last [AilmentDays] and the facts, newest first.
	Notes []domain.Note
	Flags []safety.Flag
	// Goals and Planned are in order of date. Planned holds what is still to be done.
	Goals       []domain.Goal
	Planned     []Planned
	Constraints domain.Constraints
}

// known is the last day of which anything can be known.
func (o *Outlook) known() domain.Date { return min(o.Date, o.Today) }

// limit is the most that an athlete should do.
type limit int

const (
	anything limit = iota
	easyOnly
	shortAndEasy
	restOnly
	clinician
)

// Reason is one thing that was checked.
type Reason struct {
	Name    FactorName
	Finding domain.Finding
	// strain is 1 for a sign that counts only with another and 2 for one that
	// counts alone; limit is set by a rule that needs no other sign.
	strain int
	limit  limit
}

// Concern reports whether the reason speaks against training.
func (r Reason) Concern() bool { return r.strain > 0 || r.limit > anything }

// Readiness is a verdict with its reasons.
type Readiness struct {
	Effort  Effort
	Verdict Verdict
	// Confidence is "high", "medium" or "low", and empty without a verdict.
	Confidence string
	Summary    domain.Finding
	// Reasons are gravest first.
	Reasons []Reason
	Missing []FactorName
	Advice  []domain.Finding
	// Instead is the easier workout that goes with [Modify].
	Instead domain.Workout
}

// The total strain from which each limit holds.
const (
	easyOnlyStrain = 2
	shortStrain    = 4
	restStrain     = 6
)

// Assess judges whether the athlete is ready for an effort on a date.
func Assess(o Outlook) Readiness {
	o.Effort = cmp.Or(o.Effort, o.intendedEffort())
	r := Readiness{Effort: o.Effort}
	for _, measure := range o.measures() {
		if reason := measure.read(); reason.Finding.IsZero() {
			r.Missing = append(r.Missing, measure.name)
		} else {
			reason.Name = measure.name
			r.Reasons = append(r.Reasons, reason)
		}
	}
	measured := len(r.Reasons) > 0
	r.Reasons = slices.DeleteFunc(slices.Concat(
		o.redFlags(), ailments(o.Notes, o.known()), r.Reasons, []Reason{o.selfRating(), o.doneToday(), o.hardDays(), o.raceAhead(), o.planAhead()},
	), func(reason Reason) bool { return reason.Finding.IsZero() })
	slices.SortStableFunc(r.Reasons, func(a, b Reason) int { return cmp.Compare(b.gravity(), a.gravity()) })

	byRule, strain := weigh(r.Reasons)
	most := max(byRule, limitOf(strain))
	if r.Verdict = verdictOn(o.Effort, most); r.Verdict == Go && !measured {
		r.Verdict = NoVerdict
	}
	if r.Verdict == Modify {
		r.Instead = o.easierWorkout(most, r.Reasons)
	}
	r.Confidence, r.Summary, r.Advice = o.confidence(&r, byRule), r.summary(), o.advice(&r)
	return r
}

// gravity puts a rule before a sign that leads to the same limit.
func (r Reason) gravity() int { return max(3*int(r.limit), r.strain) }

// weigh returns the strictest rule and the total strain. Garmin's three scores
// are made from the same nights, so only the worst of them counts.
func weigh(reasons []Reason) (byRule limit, strain int) {
	garmin := 0
	for _, reason := range reasons {
		byRule = max(byRule, reason.limit)
		if reason.Name == BodyBattery || reason.Name == RecoveryTime || reason.Name == GarminReadiness {
			garmin = max(garmin, reason.strain)
		} else {
			strain += reason.strain
		}
	}
	return byRule, strain + garmin
}

func limitOf(strain int) limit {
	switch {
	case strain >= restStrain:
		return restOnly
	case strain >= shortStrain:
		return shortAndEasy
	case strain >= easyOnlyStrain:
		return easyOnly
	default:
		return anything
	}
}

func verdictOn(effort Effort, most limit) Verdict {
	switch {
	case most == clinician:
		return Refer
	case most == restOnly:
		return Rest
	case most == shortAndEasy || (most == easyOnly && effort != EasyEffort):
		return Modify
	default:
		return Go
	}
}

func (o *Outlook) redFlags() (reasons []Reason) {
	for _, flag := range o.Flags {
		reason := Reason{Name: RedFlag, Finding: flag.Finding(), strain: 1}
		if flag.Urgency.Urgent() || (flag.Urgency.BlocksHardWork() && o.Effort != EasyEffort) {
			reason.limit = clinician
		}
		reasons = append(reasons, reason)
	}
	return reasons
}

// confidence is high when a rule decides, and otherwise grows with the main
// signals that were there to judge from.
func (o *Outlook) confidence(r *Readiness, byRule limit) string {
	lacking := 0
	for _, name := range []FactorName{HRV, RestingHR, Sleep, Fatigue} {
		if slices.Contains(r.Missing, name) {
			lacking++
		}
	}
	switch {
	case r.Verdict == NoVerdict:
		return ""
	case r.Verdict != Go && verdictOn(o.Effort, byRule) == r.Verdict, lacking == 0 && o.Date <= o.Today:
		return "high"
	case lacking <= 2 || !slices.Contains(r.Missing, GarminReadiness):
		return "medium"
	default:
		return "low"
	}
}

func (r *Readiness) summary() domain.Finding {
	args := []domain.Arg{domain.Word("effort", "ready.effort."+string(r.Effort))}
	code := "ready.verdict." + string(r.Verdict)
	if len(r.Reasons) > 0 && r.Reasons[0].Concern() {
		args = append(args, domain.Word("why", "ready.why."+string(r.Reasons[0].Name)))
		if r.Verdict == Go {
			code += "_but"
		}
	}
	switch {
	case r.Verdict == Modify && r.Reasons[0].Name == DoneToday:
		code += "_done"
	case r.Verdict == Modify && r.Effort == EasyEffort:
		code += "_easy"
	}
	return domain.Finding{Code: code, Args: args}
}

func (o *Outlook) advice(r *Readiness) (advice []domain.Finding) {
	lacks := func(name FactorName) bool { return slices.Contains(r.Missing, name) }
	switch {
	case o.tooFarAhead():
		return []domain.Finding{domain.Say("ready.far_ahead")}
	case lacks(HRV) && lacks(RestingHR):
		advice = append(advice, domain.Say("ready.need_nights", domain.Count("need", leastBaseline+weekDays)))
	case o.Date > o.Today:
		advice = append(advice, domain.Say("ready.ask_again"))
	}
	if lacks(Fatigue) {
		advice = append(advice, domain.Say("ready.need_training"))
	}
	return advice
}
