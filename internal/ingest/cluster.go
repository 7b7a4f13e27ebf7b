package ingest

import (
	"cmp"
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
)

// cluster is the origins of one activity, the best first.
type cluster []placed

// clusters sorts origins into activities. Each origin, from the best down,
// joins the first cluster that it fits, so the result does not depend on the
// order in which they arrived.
func clusters(origins []placed) []cluster {
	slices.SortFunc(origins, better)
	var all []cluster
	for _, origin := range origins {
		at := slices.IndexFunc(all, func(c cluster) bool { return origin.Correction.Group != "" && c.group() == origin.Correction.Group })
		if at < 0 {
			at = slices.IndexFunc(all, func(c cluster) bool { return c.admits(origin) })
		}
		if at < 0 {
			all, at = append(all, nil), len(all)
		}
		all[at] = append(all[at], origin)
	}
	return all
}

func better(a, b placed) int {
	return cmp.Or(
		compareBool(a.Withdrawn, b.Withdrawn),
		cmp.Compare(b.Richness, a.Richness),
		compareBool(a.Summary.Flagged(domain.FlagNoDetails), b.Summary.Flagged(domain.FlagNoDetails)),
		compareBool(a.Summary.DateOnly, b.Summary.DateOnly),
		cmp.Compare(a.Source.Rank(), b.Source.Rank()),
		cmp.Compare(a.ID, b.ID),
	)
}

// compareBool sorts false first.
func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	default:
		return 1
	}
}

// group returns the key under which the athlete joined or parted its origins.
func (c cluster) group() string {
	for _, member := range c {
		if member.Correction.Group != "" {
			return member.Correction.Group
		}
	}
	return ""
}

// admits compares a newcomer with the leader and with those that the athlete
// joined to it. Comparing with every member would let matches chain.
func (c cluster) admits(origin placed) bool {
	if origin.Correction.Group != "" && c.group() != "" {
		return false
	}
	fits := false
	for i, member := range c {
		otherLeg := member.Source == origin.Source && member.SourceID == origin.SourceID
		secondEntry := member.Source == origin.Source && member.Summary.DateOnly && origin.Summary.DateOnly
		if otherLeg || secondEntry {
			return false
		}
		fits = fits || ((i == 0 || member.Correction.Group != "") && sameOuting(member, origin))
	}
	return fits
}

// wholeShare is how much of the longest recording another must cover to lead
// in its place. Below it, the device stopped early.
const wholeShare = 0.8

// parts returns the origins whose numbers count, in order of time: one, unless
// the athlete joined outings that follow each other.
func (c cluster) parts(all []cluster) []placed {
	var stretches []cluster
	for _, member := range c {
		if member.Withdrawn {
			continue
		}
		at := slices.IndexFunc(stretches, func(s cluster) bool { return member.Correction.Group == "" || concurrent(s[0], member) })
		if at < 0 {
			stretches, at = append(stretches, nil), len(stretches)
		}
		stretches[at] = append(stretches[at], member)
	}
	parts := make([]placed, len(stretches))
	for i, stretch := range stretches {
		parts[i] = stretch.leader(slices.Concat(all, stretches))
	}
	slices.SortFunc(parts, func(a, b placed) int { return a.start.Compare(b.start) })
	return parts
}

// leader returns the best origin, unless its device stopped early and another
// went on. A recording that also covers other outings, such as a phone's track
// of a whole triathlon, cannot lead however long it is.
func (c cluster) leader(neighbours []cluster) placed {
	lead := c[0]
	for _, member := range c {
		outlasts := member.Richness > 0 && lead.Summary.SpanS() < wholeShare*member.Summary.SpanS() &&
			lead.Summary.DistanceM.Or(0) <= wholeShare*member.Summary.DistanceM.Or(0)
		covers := func(other cluster) bool {
			return other[0].ID != c[0].ID && !other[0].Withdrawn && member.overlapS(other[0]) > clockSlackS
		}
		if outlasts && !slices.ContainsFunc(neighbours, covers) {
			lead = member
		}
	}
	return lead
}

// concurrent reports whether two origins that the athlete joined are copies of
// one stretch, rather than stretches that follow each other.
func concurrent(a, b placed) bool {
	x, y := &a.Summary, &b.Summary
	if x.DateOnly || y.DateOnly {
		return x.DateOnly != y.DateOnly
	}
	// A copy from a device whose clock is wrong still has the same totals.
	const copySlack = 0.03
	wrongClock := x.Device != y.Device && near(x.TimerS, y.TimerS, copySlack) && near(x.DistanceM, y.DistanceM, copySlack)
	return wrongClock || x.SpanS() == 0 || y.SpanS() == 0 || a.overlapS(b) > min(x.SpanS(), y.SpanS())/2
}
