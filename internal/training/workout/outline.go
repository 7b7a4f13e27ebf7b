package workout

import (
	"math"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// dropStatedTotal reads "12km: 4km easy, 8km steady". A total that the steps add up to says nothing more.
func (p *parser) dropStatedTotal() {
	const samePart = 0.005
	total, colonAt := p.ahead(0), p.past(1, filler, sportWord)
	if !total.amount.is(distance, duration) || !p.ahead(colonAt).is(colon) {
		return
	}
	var sum float64
	for at := colonAt + 1; at < len(p.tokens); at++ {
		switch t := p.tokens[at]; {
		case t.is(times, rounds, repeatWord):
			return
		case t.amount.is(total.amount.dimension) && !p.ahead(at+1).is(paceWord):
			sum += t.amount.first()
		}
	}
	if math.Abs(sum/total.amount.first()-1) < samePart {
		p.notice(domain.Say("workout.total", p.quoted(total.span)))
		p.tokens = p.tokens[colonAt+1:]
	}
}

// spellOutSurges turns "45min easy with a 30s surge every 5min" into a repeat that fills the time.
func (p *parser) spellOutSurges() {
	const example = "45min easy with a 30s surge every 5min"
	isTime := func(t token) bool { return t.amount.is(duration) }
	for every := 0; every+1 < len(p.tokens); every++ {
		period := p.tokens[every+1]
		if !strings.EqualFold(p.source(p.tokens[every].span), "every") || !isTime(period) || !p.ahead(every+2).endsClause() {
			continue
		}
		joint := p.clauseStart(every) - 1
		if joint < 0 || !p.tokens[joint].is(withWord, comma) {
			continue
		}
		from := p.clauseStart(joint)
		whole, surge := p.tokens[from:joint], p.tokens[joint+1:every]
		totalAt, surgeAt := slices.IndexFunc(whole, isTime), slices.IndexFunc(surge, isTime)
		if totalAt < 0 || (surgeAt < 0 && !slices.ContainsFunc(surge, func(t token) bool { return t.is(effortWord) })) {
			continue
		}
		if slices.ContainsFunc(p.tokens[from:every], func(t token) bool { return t.is(times, rounds, openBracket, kindWord) || t.amount.is(distance, bare) }) {
			continue
		}
		place := p.tokens[from].through(period.span)
		totalS, periodS := whole[totalAt].amount.first(), period.amount.first()
		if surgeAt < 0 || surge[surgeAt].amount.first() >= periodS || totalS < periodS {
			p.fail(place, "Say how long the whole lasts, how long each surge, and how often it comes.", example)
			return
		}
		lasting := func(seconds float64) []token {
			return slices.Concat(whole[:totalAt], standingFor(place, number(seconds)+"s"), whole[totalAt+1:])
		}
		count := math.Floor(totalS / periodS)
		steps := slices.Concat(standingFor(place, number(count)+"x("), lasting(periodS-surge[surgeAt].amount.first()), standingFor(place, ","), surge, standingFor(place, ")"))
		if left := totalS - count*periodS; left > 0 {
			steps = slices.Concat(steps, standingFor(place, ","), lasting(left))
		}
		p.notice(domain.Say("workout.cycles", p.quoted(place), domain.Text("count", number(count)), domain.Num("time", domain.UnitDuration, count*periodS)))
		p.tokens = slices.Replace(p.tokens, from, every+2, steps...)
		every = from + len(steps) - 1
	}
}

// clauseStart returns the place of the first token of the clause that ends before a place.
func (p *parser) clauseStart(end int) int {
	for end > 0 && !p.tokens[end-1].endsClause() {
		end--
	}
	return end
}
