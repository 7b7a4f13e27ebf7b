package research

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/training/evidence"
)

var searchInfo = op.Info{
	Name: "search_evidence", Title: "Search the evidence", Effect: op.Refresh, Outside: true,
	Doc: "What research says on training, injury or fuelling: model-written cards with figures, caveat, papers and how far each was checked.",
}

const (
	defaultCards = 4
	// mostLeads is how many further papers, and how many imported claims, are shown.
	mostLeads = 3
	// lookUpTime keeps the call within what MCP clients wait for.
	lookUpTime = 15 * time.Second
)

// SearchInput is the arguments of search_evidence.
type SearchInput struct {
	Query  string `json:"query" doc:"A topic in plain words; no personal details. Give this or id."`
	ID     string `json:"id" doc:"A card, rule (P4), paper, DOI or PMID."`
	Limit  int    `json:"limit" min:"1" max:"20" doc:"Default 4."`
	LookUp bool   `json:"look_up" doc:"Also get abstracts from Europe PMC, if the athlete allows it."`
}

// finds is what a search turned up, best first.
type finds struct {
	cards  []evidence.Card
	papers []evidence.Paper
	claims []evidence.Claim
	// topic is what Europe PMC may be asked; a search by id has none.
	topic []string
	byID  bool
}

func (d *desk) search(ctx context.Context, in SearchInput) (out Evidence, err error) {
	if d.records, err = d.Store.PaperRecords(ctx); err != nil {
		return out, err
	}
	found, err := d.find(ctx, in)
	if err != nil {
		return out, err
	}
	limit := cmp.Or(in.Limit, defaultCards)
	wantsMore := in.LookUp || len(found.cards) == 0
	var failure error
	if wantsMore && d.online() {
		failure = d.widen(ctx, &found, limit)
	}
	withheld := slices.ContainsFunc(first(found.cards, limit), d.withdrawn) || slices.ContainsFunc(first(found.papers, mostLeads), d.records.Retracts)
	out = d.show(found, limit, wantsMore || found.byID)

	d.note(&out, withheld, "evidence.retracted")
	d.note(&out, len(found.cards) == 0 && !found.byID, "evidence.no_card")
	d.note(&out, len(out.Cards) > 0, "evidence.model_written")
	d.note(&out, len(out.Papers) > 0, "evidence.papers_unread")
	d.note(&out, len(out.Unreviewed) > 0, "evidence.unreviewed")
	d.note(&out, wantsMore && !d.online(), "evidence.offline")
	if known, ok := errors.AsType[*domain.Error](failure); ok {
		d.note(&out, true, "evidence.look_up_failed", domain.ErrorText("reason", known.Message))
	} else if failure != nil {
		d.note(&out, true, "evidence.look_up_cut")
	}
	d.shorten(&out)
	return out, nil
}

func (d *desk) find(ctx context.Context, in SearchInput) (found finds, err error) {
	query, id := strings.TrimSpace(in.Query), strings.TrimSpace(in.ID)
	if query == "" && id == "" {
		return found, domain.Errorf(domain.Invalid, `Give a query, such as "shin splints", or the id of a card or paper.`)
	}
	claims, err := d.Store.Claims(ctx)
	if err != nil {
		return found, err
	}
	if id != "" || isCitation(query) {
		return d.findByID(cmp.Or(id, query), claims)
	}
	reader, err := d.reader(ctx)
	question := evidence.Ask(query)
	found = finds{cards: question.Cards(reader), claims: question.Claims(claims), topic: evidence.TopicWords(query, d.Athlete.Name)}
	if named, ok := evidence.CardByID(query); ok {
		found.cards = slices.Insert(slices.DeleteFunc(found.cards, func(c evidence.Card) bool { return c.ID == named.ID }), 0, named)
	}
	if len(found.cards) == 0 {
		found.papers = question.Papers()
	}
	return found, err
}

// widen adds what Europe PMC has on the topic, and checks the papers about to be shown.
func (d *desk) widen(ctx context.Context, found *finds, limit int) error {
	ctx, cancel := context.WithTimeout(ctx, lookUpTime)
	defer cancel()
	papers := d.papersOf(first(found.cards, limit))
	for _, claim := range first(found.claims, mostLeads) {
		papers = append(papers, claim.Paper)
	}
	if err := d.lookUp(ctx, append(papers, first(found.papers, mostLeads)...)); err != nil || len(found.topic) == 0 {
		return err
	}
	records, err := d.literature.Search(ctx, found.topic, mostLeads)
	for _, record := range slices.Backward(records) {
		if slices.ContainsFunc(papers, func(p evidence.Paper) bool { return p.Is(record.Paper.PMID) }) {
			continue
		}
		if err := d.keep(ctx, record); err != nil {
			return err
		}
		found.papers = slices.DeleteFunc(found.papers, func(p evidence.Paper) bool { return p.Is(record.Paper.PMID) })
		found.papers = slices.Insert(found.papers, 0, record.Paper)
	}
	return err
}

// show leaves out all that rests on a retracted paper.
func (d *desk) show(found finds, limit int, abstracts bool) (out Evidence) {
	for _, card := range first(slices.DeleteFunc(slices.Clone(found.cards), d.withdrawn), limit) {
		out.Cards = append(out.Cards, d.newCard(card, abstracts))
	}
	for _, paper := range first(slices.DeleteFunc(slices.Clone(found.papers), d.records.Retracts), mostLeads) {
		out.Papers = append(out.Papers, d.newPaper(paper, abstracts))
	}
	for _, claim := range found.claims {
		if len(out.Unreviewed) < mostLeads && !d.records.Retracts(claim.Paper) {
			out.Unreviewed = append(out.Unreviewed, d.newClaim(claim))
		}
	}
	return out
}

// shorten drops the last cards until the reply fits.
func (d *desk) shorten(out *Evidence) {
	d.note(out, !op.Fits(out, op.MaxReplyBytes), "evidence.shortened")
	for len(out.Cards) > 0 && !op.Fits(out, op.MaxReplyBytes) {
		out.Cards = out.Cards[:len(out.Cards)-1]
	}
}

func first[T any](items []T, most int) []T { return items[:min(len(items), most)] }
