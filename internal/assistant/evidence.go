package assistant

import (
	"context"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/assistant/trace"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/research"
	"github.com/pacer-coach/pacer/internal/ops/today"
	"github.com/pacer-coach/pacer/internal/training/evidence"
)

// Reference is an evidence card behind a plan. One of convention names no paper.
type Reference struct {
	ID        string         `json:"card"`
	Statement string         `json:"statement"`
	Caveat    string         `json:"caveat"`
	Basis     evidence.Basis `json:"basis"`
	Title     string         `json:"title,omitempty"`
	Cite      string         `json:"cite,omitempty"`
	Address   string         `json:"address,omitempty"`
}

// everyPlansCards are on strength, mobility, warming up, recovery, sleep and load.
var everyPlansCards = []string{"strength-for-runners", "foam-rolling", "warm-up", "recovery-methods", "sleep-more", "single-run-spike"}

// cardsFor adds those on the athlete's injuries, on the distance of their next race and on their age.
func cardsFor(overview today.Overview, age domain.Opt) []string {
	ids := slices.Clone(everyPlansCards)
	for _, injury := range overview.Injuries {
		cards := evidence.Ask(injury.Text).Cards(evidence.Reader{})
		if at := slices.IndexFunc(cards, func(c evidence.Card) bool {
			return strings.HasPrefix(c.Category, "injury_") || c.Category == "tendon_health"
		}); at >= 0 {
			ids = append(ids, cards[at].ID)
		}
		ids = append(ids, "return-from-injury", "pain-rule")
	}
	for _, goal := range overview.Goals {
		if metres, known := goal.DistanceM.Get(); known {
			ids = append(ids, distanceCard(metres))
			break
		}
	}
	if years, known := age.Get(); known && slices.Contains(evidence.AgeGroups(years), evidence.Masters) {
		ids = append(ids, "training-slows-ageing")
	}
	return ids
}

func distanceCard(metres float64) string {
	const halfFromM, marathonFromM, ultraFromM = 15_000, 30_000, 45_000
	switch {
	case metres >= ultraFromM:
		return "ultra-fuelling"
	case metres >= marathonFromM:
		return "marathon-volume"
	case metres >= halfFromM:
		return "half-marathon-volume"
	default:
		return "what-fast-runners-do"
	}
}

// gatherEvidence asks by id, so that no word of the athlete's leaves the house, and a retracted card stays out.
func (r *run) gatherEvidence(ctx context.Context, d *Draft, overview today.Overview) error {
	for _, id := range cardsFor(overview, r.view.Athlete.AgeOn(r.view.Today)) {
		if slices.ContainsFunc(d.Evidence, func(held Reference) bool { return held.ID == id }) {
			continue
		}
		found, err := consult[research.Evidence](ctx, r, "search_evidence", query{ID: id})
		if err != nil {
			return err
		}
		for _, card := range found.Cards {
			reference := Reference{ID: card.ID, Title: card.Title, Statement: card.Statement, Caveat: card.Caveat, Basis: card.Basis}
			if card.Basis != evidence.Convention && len(card.Papers) > 0 {
				reference.Cite, reference.Address = card.Papers[0].Cite, trace.Address(card.Papers[0].DOI, card.Papers[0].PMID)
			}
			d.Evidence = append(d.Evidence, reference)
		}
	}
	return nil
}

func (d *Draft) evidenceBrief() string {
	cards := slices.Clone(d.Evidence)
	for i := range cards {
		cards[i].Title, cards[i].Cite, cards[i].Address = "", "", ""
	}
	return "\n[Evidence cards] " + string(compact(cards))
}
