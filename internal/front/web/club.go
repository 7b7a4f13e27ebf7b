package web

import (
	"cmp"
	"slices"

	"github.com/pacer-coach/pacer/internal/ops/today"
)

// showClub puts those with warnings first.
func showClub(v *Visit) error {
	overview, err := call[today.Overview](v, "get_today", with("include", "club"))
	if err != nil {
		return err
	}
	slices.SortStableFunc(overview.Club, func(a, b today.Member) int { return cmp.Compare(len(b.Warnings), len(a.Warnings)) })
	club, err := v.scope().Club(v.R.Context())
	if err != nil {
		return err
	}
	return v.Show("club", v.say("ui.menu.club"), struct {
		Members          []today.Member
		Warned, Unlisted int
	}{overview.Club, len(keep(overview.Club, func(m today.Member) bool { return len(m.Warnings) > 0 })), len(club) - len(overview.Club)})
}
