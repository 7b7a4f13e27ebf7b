package workout

import (
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Parsed is a workout, with a notice for each thing that was assumed or converted.
type Parsed struct {
	Workout domain.Workout
	Notices []domain.Finding
}

// Author is what the reading of a text can depend on.
type Author struct {
	// Units only decide a pace written without one.
	Units domain.Units
	// WeightKg turns W/kg into watts.
	WeightKg domain.Opt
}

// Parse is [Author.Parse] for someone whose weight is not known.
func Parse(text string, sport domain.Sport, units domain.Units) (Parsed, error) {
	return Author{Units: units}.Parse(text, sport)
}

// Parse reads a workout in any of the four languages. An empty sport is told
// from the words. An error is a [domain.Error] that gives the place and a
// corrected example.
func (a Author) Parse(text string, sport domain.Sport) (Parsed, error) {
	switch {
	case len(text) > domain.MaxWorkoutText:
		return Parsed{}, tooLong()
	case sport != "" && !slices.Contains(Sports(), sport):
		return Parsed{}, domain.Errorf(domain.Invalid, "A workout cannot be for %q. Its sport is one of %v.", sport, Sports())
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(text, "?"))
	p := parser{text: text, sport: sport, author: a}
	if sport == "" {
		p.sport = guessSport(lex(p.text, ""))
		if p.sport != domain.Run {
			p.notice(domain.Say("workout.sport_assumed", domain.Word("sport", "sport."+string(p.sport))))
		}
	}
	p.tokens = joinSeries(joinRatios(lex(p.text, p.sport)))
	p.dropStatedTotal()
	p.spellOutSurges()
	p.spellOutRunWalks()
	p.countCycles()
	p.markSplitTimes()
	p.spellOutTimedCircuits()
	if inGym(p.sport) {
		p.tokens = joinUnknownExercises(p.tokens)
	}
	w := p.workout()
	if p.err != nil {
		return Parsed{}, p.err
	}
	if len(Format(w)) > domain.MaxWorkoutText {
		return Parsed{}, tooLong()
	}
	return Parsed{Workout: w, Notices: p.notices}, nil
}

func tooLong() error {
	return domain.Errorf(domain.OverLimit, `A workout's text can be 8 KiB at most. Write what recurs as a repeat, such as "10x(400m, 1min jog)".`)
}

// joinUnknownExercises makes one token of a name that is only partly known:
// a "copenhagen plank" is not a plank.
func joinUnknownExercises(tokens []token) []token {
	var joined []token
	for at := 0; at < len(tokens); at++ {
		t := tokens[at]
		for next := at + 1; t.is(unknownWord, exerciseWord) && tokenAt(tokens, next).is(unknownWord, exerciseWord, filler, atWord); next++ {
			if tokens[next].is(unknownWord, exerciseWord) {
				t.meaning, t.end, at = meaning{class: unknownWord}, tokens[next].end, next
			}
		}
		joined = append(joined, t)
	}
	return joined
}

// parser holds the state of one [Parse]. After the first error it sees only
// the end of the text, so that callers need not check at every turn.
type parser struct {
	text       string
	sport      domain.Sport
	author     Author
	pool       amount
	tokens     []token
	at         int
	afterCount int // where the last count of a repeat ended
	depth      int // how many repeats are open
	notices    []domain.Finding
	err        error
}

func (p *parser) workout() domain.Workout {
	w := domain.Workout{Sport: p.sport}
	if p.takePool(); p.pool.is(distance) {
		w.PoolLengthM, w.PoolUnit = domain.Round(p.pool.first(), 4), p.pool.writtenIn
	}
	nodes := p.sequence(wholeText)
	if extra := p.peek(); !extra.is(endOfText) {
		p.failWith(extra.span, "This bracket closes nothing.", "")
	}
	if p.err == nil && len(nodes) == 0 {
		p.err = domain.Errorf(domain.Invalid, "The workout has no steps. Write, for example: %s", p.example())
	}
	w.Steps = p.finish(nodes, 0)
	if p.err == nil {
		p.checkSize(w)
	}
	return w
}

func (p *parser) peek() token { return p.ahead(0) }

func (p *parser) ahead(n int) token {
	if p.err != nil {
		return token{}
	}
	return tokenAt(p.tokens, p.at+n)
}

func (p *parser) take() token {
	t := p.peek()
	if !t.is(endOfText) {
		p.at++
	}
	return t
}

// past returns how far ahead the first token from n on stands that is none of the classes.
func (p *parser) past(n int, classes ...class) int {
	for p.ahead(n).is(classes...) {
		n++
	}
	return n
}

func (p *parser) skip(classes ...class) { p.at += p.past(0, classes...) }

// since returns the text from a token through the last one taken.
func (p *parser) since(first token) span {
	return span{first.start, max(first.end, tokenAt(p.tokens, p.at-1).end)}
}

func (p *parser) source(s span) string { return p.text[s.start:s.end] }

func (p *parser) quoted(s span) domain.Arg { return domain.Text("text", shorten(p.source(s))) }

func (p *parser) notice(f domain.Finding) {
	const most = 12
	if p.notices = domain.Also(p.notices, f); len(p.notices) > most {
		p.notices = append(p.notices[:most], domain.Say("workout.more_notices"))
	}
}

// takePool lifts "25m pool" or "bassin de 25 m" out of the text.
func (p *parser) takePool() {
	const shortest, longest = 10, 100 // m
	at := slices.IndexFunc(p.tokens, func(t token) bool { return t.is(poolWord) })
	if at < 0 {
		return
	}
	isPool := func(t token) bool { return t.amount.is(distance) && t.amount.first() <= longest }
	from, to, length := at, p.past(at+1, filler, colon), token{}
	switch before := tokenAt(p.tokens, at-1); {
	case isPool(before):
		from, to, length = at-1, at, before
	case isPool(tokenAt(p.tokens, to)):
		length = p.tokens[to]
	default:
		p.tokens[at].class = filler
		return
	}
	if length.amount.first() < shortest || len(length.amount.values) > 1 {
		p.failWith(length.span, "A pool is 10 to 100 m long.", "25m")
	}
	p.pool, p.tokens = length.amount, slices.Replace(p.tokens, from, to+1, token{span: length.span, meaning: meaning{class: comma}})
}
