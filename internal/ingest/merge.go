package ingest

import (
	"cmp"
	"slices"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// merge makes a cluster's activity from its parts, of which there is at least one.
func (c cluster) merge(parts []placed) domain.Activity {
	first := parts[0]
	activity := domain.Activity{ID: c[0].ID, Summary: first.Summary}
	surest := first
	var live cluster
	for _, member := range c {
		if member.Withdrawn {
			continue
		}
		live = append(live, member)
		activity.Sources = append(activity.Sources, member.Source)
		if member.sureness > surest.sureness && !first.Summary.WallClock {
			surest = member
		}
	}
	for _, part := range parts {
		offsetS := part.startS() - first.startS()
		if part.Recording.FileHash != "" {
			activity.Parts = append(activity.Parts, domain.Part{RecordingRef: part.Recording, OffsetS: offsetS})
		}
		if part.ID != first.ID {
			appendTotals(&activity.Summary, &part.Summary, offsetS)
		}
	}
	live.complete(&activity.Summary)

	_, offsetS := first.start.In(surest.zone).Zone()
	activity.Start = first.start.In(time.FixedZone("", offsetS))
	activity.Date, activity.UTCOffsetS, activity.WallClock = domain.DateOf(activity.Start), domain.Some(float64(offsetS)), false
	if surest.sureness == zoneAssumed && !first.Summary.WallClock {
		activity.AddFlag(domain.FlagZoneAssumed)
	}
	applyCorrection(&activity, c.correction())
	activity.Sport = cmp.Or(activity.Sport, domain.OtherSport)
	return activity
}

// complete fills a summary with what only the other origins know.
func (c cluster) complete(s *domain.Summary) {
	// A name given at a service beats the "Run" that a file carries.
	bySource := slices.Clone(c)
	slices.SortStableFunc(bySource, func(a, b placed) int { return cmp.Compare(a.Source.Rank(), b.Source.Rank()) })
	if at := slices.IndexFunc(bySource, func(p placed) bool { return p.Stated != nil && p.Stated.Name != "" }); at >= 0 {
		s.Name = bySource[at].Stated.Name
	}
	for _, member := range c {
		other := &member.Summary
		fillLabels(s, other)
		if s.SpanS() == 0 || near(domain.Some(s.SpanS()), domain.Some(other.SpanS()), 1-wholeShare) {
			fillMeasurements(s, other)
		}
		if !knowsSport(s) && knowsSport(other) {
			s.Sport, s.SubSport = other.Sport, other.SubSport
			removeFlag(s, domain.FlagSportGuessed)
		}
		if s.SubSport == "" && s.Sport == other.Sport {
			s.SubSport = other.SubSport
		}
	}
}

// appendTotals adds a stretch that starts offsetS after the first.
func appendTotals(s, next *domain.Summary, offsetS float64) {
	mean := func(a, b domain.Opt) domain.Opt {
		if !a.Known() || !b.Known() {
			return a.Else(b)
		}
		first, second := s.TimerS.Or(0), next.TimerS.Or(0)
		return domain.Some((a.Or(0)*first + b.Or(0)*second) / (first + second))
	}
	sum := func(a, b domain.Opt) domain.Opt {
		if !a.Known() {
			return b
		}
		return domain.Some(a.Or(0) + b.Or(0))
	}
	s.AvgHR, s.AvgCadence, s.AvgPowerW = mean(s.AvgHR, next.AvgHR), mean(s.AvgCadence, next.AvgCadence), mean(s.AvgPowerW, next.AvgPowerW)
	s.MaxHR = domain.Positive(max(s.MaxHR.Or(0), next.MaxHR.Or(0)))
	s.DistanceM, s.CaloriesKcal = sum(s.DistanceM, next.DistanceM), sum(s.CaloriesKcal, next.CaloriesKcal)
	s.AscentM, s.DescentM = sum(s.AscentM, next.AscentM), sum(s.DescentM, next.DescentM)
	s.TimerS, s.MovingS = sum(s.TimerS, next.TimerS), sum(s.MovingS, next.MovingS)
	s.ElapsedS = domain.Positive(max(offsetS+next.SpanS(), s.TimerS.Or(0)))
	for _, flag := range next.Flags {
		s.AddFlag(flag)
	}
}

// correction folds the members' corrections; where two differ, the later wins.
func (c cluster) correction() domain.Correction {
	byAge := slices.Clone(c)
	slices.SortStableFunc(byAge, func(a, b placed) int { return a.Correction.At.Compare(b.Correction.At) })
	var folded domain.Correction
	for _, member := range byAge {
		folded = folded.With(member.Correction)
	}
	return folded
}

func applyCorrection(a *domain.Activity, c domain.Correction) {
	a.Name, a.Kind, a.RPE, a.TrustHR = cmp.Or(c.Name, a.Name), cmp.Or(c.Kind, a.Kind), c.RPE.Else(a.RPE), c.TrustHR
	if c.Sport != "" {
		if c.Sport != a.Sport {
			a.Sport, a.SubSport = c.Sport, ""
		}
		removeFlag(&a.Summary, domain.FlagSportGuessed)
	}
	a.SubSport = cmp.Or(c.SubSport, a.SubSport)
	if c.Gear != nil {
		a.Gear = c.Gear
	}
	if c.DistanceM.Known() {
		a.DistanceM = c.DistanceM
		a.AddFlag(domain.FlagDistanceSet)
	}
}
