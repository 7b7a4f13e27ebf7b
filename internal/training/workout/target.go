package workout

import (
	"slices"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
)

// percentOf gives the target that a percentage of each basis is.
var percentOf = map[string]domain.TargetType{
	basisVMA: domain.PercentVMA, basisThresholdPace: domain.PercentThresholdPace, basisCSS: domain.PercentCSS,
	basisFTP: domain.PercentFTP, basisPower: domain.PercentFTP,
	basisHR: domain.PercentMaxHR, basisMaxHR: domain.PercentMaxHR, basisThresholdHR: domain.PercentThresholdHR, basisHRReserve: domain.PercentHRReserve,
}

// readTargetWord takes a word that names or announces a target.
func (r *stepReader) readTargetWord(t token) bool {
	switch t.class {
	case atWord:
		r.lead.at, r.lead.in = true, t.value == inWord
	case paceWord:
		r.lead.pace = r.n.isBare() || r.peek().is(colon) || r.peek().amount.is(clock)
	case fromWord, rampWord:
		r.lead.at = r.n.hasLength()
		if !r.ramp.is(rampWord) {
			r.ramp = t
		}
	case zoneWord:
		return r.peek().is(quantity)
	case toWord:
		r.readUntil(t)
	case belowWord, aboveWord:
		r.lead.limit = t
	case basisWord:
		r.readBasis(t)
	case raceWord:
		r.readRace(t)
	case effortWord:
		r.readEffort(t)
	default:
		return false
	}
	return true
}

func (r *stepReader) readQuantity(t token) {
	a := t.amount
	if r.isLength(t) {
		r.n.length, r.lead = t, lead{}
		if a.is(distance) && r.n.isBare() && r.peek().is(paceWord) && r.ahead(1).endsClause() {
			r.fail(r.since(t).through(r.peek().span), "This may be a distance to run or a pace.", "5x1km @ 10K pace with 2min rest")
		}
		if a.is(repetition) && r.n.lap {
			r.unexpected(t)
		}
		return
	}
	if len(a.values) > 2 {
		r.fail(t.span, "A target is one value or a range of two.", "1km @ 4:00-4:10/km")
	}
	switch a.dimension {
	case percentage:
		r.readPercentage(t)
	case zone:
		r.readZone(t)
	case distance:
		if r.peek().is(paceWord) || r.peek().means(effortWord, string(domain.EffortTempo)) {
			r.take()
		}
		r.aimAtRace(t, a.first(), a.last())
	case clock, duration:
		r.readUnmarkedPace(t)
	case pace:
		r.aim(t, paceTarget(r.sport, a.writtenIn, a.first(), a.last()))
	case speed:
		r.aim(t, paceTarget(r.sport, a.writtenIn, 1000/a.first(), 1000/a.last()))
	case powerPerKg:
		r.readPowerPerKg(t)
	case weight:
		r.readWeight(t)
	default:
		r.readNumber(t)
	}
	r.lead = lead{}
}

// takeBasis returns the word before or after a number that says what it measures.
func (r *stepReader) takeBasis() token {
	n := r.past(0, filler)
	word, next := r.ahead(n), r.ahead(n+1).amount
	leadsOwnNumber := (word.means(basisWord, basisHR, basisPower, basisCadence, basisRemark) && next.is(bare) && !r.ahead(n+2).is(times)) ||
		(word.means(basisWord, basisCadence) && next.is(cadence)) || (word.means(basisWord, basisHR) && next.is(heartRate))
	if r.lead.basis.class == 0 && word.is(basisWord) && !leadsOwnNumber {
		r.at += n
		r.lead.basis = r.take()
	}
	return r.lead.basis
}

// readNumber takes beats, watts and cadence, with their unit or their name.
func (r *stepReader) readNumber(t token) {
	a, basis := t.amount, r.lead.basis
	if a.is(bare) {
		basis = r.takeBasis()
	}
	switch named := func(values ...string) bool { return a.is(bare) && basis.means(basisWord, values...) }; {
	case a.is(cadence) || named(basisCadence) || (a.name == "bpm" && basis.means(basisWord, basisCadence)):
		r.n.Cadence = domain.Between(domain.Round(a.first(), 0), domain.Round(a.last(), 0))
	case a.is(heartRate) || named(basisHR, basisMaxHR):
		if r.peek().is(belowWord) && !r.ahead(1).is(quantity) { // "150 bpm max"
			r.lead.limit = r.take()
		}
		if basis.means(basisWord, basisMaxHR) {
			r.lead.limit.class = belowWord
		}
		r.aim(t, rounded(domain.TargetHR, a, 0))
	case a.is(power) || named(basisPower):
		r.aim(t, rounded(domain.TargetPower, a, 0))
	case named(basisRemark):
		if r.peek().is(slash) && r.ahead(1).amount.is(bare) { // "RPE 7/10"
			r.at += 2
		}
		r.remark(r.since(earlier(t, basis)))
	default:
		r.failWith(t.span, "This number needs a unit.", r.source(t.span)+r.likelyUnit())
	}
}

func earlier(a, b token) token {
	if b.class != 0 && b.start < a.start {
		return b
	}
	return a
}

func (r *stepReader) likelyUnit() string {
	switch {
	case r.sport == domain.Ride:
		return "W"
	case inGym(r.sport):
		return "kg"
	default:
		return "bpm"
	}
}

// rounded keeps the ends in the order written; aim sorts them.
func rounded(kind domain.TargetType, a amount, decimals int) domain.Target {
	return domain.Target{Type: kind, Range: domain.Range{Low: domain.Round(a.first(), decimals), High: domain.Round(a.last(), decimals)}}
}

// remark keeps as a note what no watch can follow.
func (r *stepReader) remark(s span) {
	r.addNote(r.n, r.source(s))
	r.notice(domain.Say("workout.kept_as_note", r.quoted(s)))
}

func (r *stepReader) readBasis(t token) {
	r.settleLead()
	next := r.ahead(r.past(0, filler, colon, atWord, belowWord, aboveWord, betweenReps, fromWord)).amount
	kind, isThreshold := percentOf[t.value]
	isThreshold = isThreshold && slices.Contains([]string{basisVMA, basisThresholdPace, basisCSS, basisFTP, basisThresholdHR}, t.value)
	switch {
	case next.is(percentage) || (!isThreshold && next.is(bare, zone, heartRate, power, cadence)):
		r.lead.basis = t
	case isThreshold:
		r.aim(t, r.withOffset(domain.Target{Type: kind, Range: domain.Between(100, 100)}))
	case r.n.Target.IsZero() && r.n.Cadence.IsZero():
		r.lead.basis = t
	}
}

// settleLead refuses a word that announced a target which never came.
func (r *stepReader) settleLead() {
	if basis := r.lead.basis; basis.class != 0 {
		r.fail(basis.span, "This needs a number.", "30min @ 140-150bpm")
	}
	if limit := r.lead.limit; limit.class != 0 && !r.peek().is(quantity, basisWord) && !tokenAt(r.tokens, r.at-1).is(basisWord) {
		r.fail(limit.span, "This needs a heart rate after it.", "45min under 150bpm")
	}
}

func (r *stepReader) readPercentage(t token) {
	basis := r.takeBasis()
	next := r.ahead(r.past(0, filler))
	kind, known := percentOf[basis.value]
	switch {
	case known:
	case basis.is(basisWord):
		r.remark(r.since(earlier(t, basis)))
		return
	case next.means(effortWord, string(domain.EffortThreshold)):
		r.skip(filler)
		r.take()
		r.skip(paceWord)
		kind = r.thresholdPercentage()
	case r.n.Effort == domain.EffortThreshold && r.sport != domain.Run, r.sport == domain.Ride && r.n.Slope == "" && !next.is(slopeWord, paceWord):
		kind = r.thresholdPercentage()
	case t.amount.last() <= steepestPercent && (r.n.Slope != "" || next.is(slopeWord)):
		r.remark(t.span)
		return
	case next.is(paceWord) && t.amount.last() <= 100: // "80% effort"
		r.remark(t.through(next.span))
		r.skip(filler, paceWord)
		return
	case r.sport == domain.Ride:
		kind = domain.PercentFTP
	default:
		r.failWith(t.span, "A percentage of what: VMA, threshold pace, HRmax, LTHR or FTP?", r.source(t.span)+" "+basisNames[r.usualPercentage()])
	}
	r.aim(t, r.withOffset(rounded(kind, t.amount, 1)))
}

// steepestPercent is the most that a percentage beside "hill" can be as a gradient.
const steepestPercent = 30

func (r *stepReader) usualPercentage() domain.TargetType {
	if r.sport == domain.Run {
		return domain.PercentVMA
	}
	return r.thresholdPercentage()
}

func (r *stepReader) thresholdPercentage() domain.TargetType {
	switch r.sport {
	case domain.Run:
		return domain.PercentThresholdPace
	case domain.Ride:
		return domain.PercentFTP
	case domain.Swim:
		return domain.PercentCSS
	default:
		return domain.PercentThresholdHR
	}
}

func (r *stepReader) readZone(t token) {
	kind := domain.Zone
	switch basis := r.takeBasis(); {
	case basis.means(basisWord, basisPower, basisFTP):
		kind = domain.ZonePower
	case basis.means(basisWord, basisHR):
		kind = domain.ZoneHR
	case basis.is(basisWord):
		r.unexpected(basis)
	case r.peek().is(paceWord) && r.sport == domain.Run && locale.Fold(r.source(r.peek().span)) != "effort":
		kind = domain.ZonePace
	}
	if !t.amount.isWhole() {
		r.failWith(t.span, "A zone is a whole number.", "Z2")
	}
	r.aim(t, rounded(kind, t.amount, 0))
}

// readPowerPerKg fixes the watts by today's weight.
func (r *stepReader) readPowerPerKg(t token) {
	kilograms, known := r.author.WeightKg.Get()
	if !known {
		r.failWith(t.span, "This needs your weight. Give it with update_athlete (`pacer athlete set --weight 70kg`), or give the watts.", "250W")
		return
	}
	t.amount.values = []float64{t.amount.first() * kilograms, t.amount.last() * kilograms}
	target := rounded(domain.TargetPower, t.amount, 0)
	r.aim(t, target)
	r.notice(domain.Say("workout.per_kg", r.quoted(t.span), domain.Text("meaning", formatTarget(r.sport, target)), domain.Num("weight", domain.UnitWeight, kilograms)))
}

func (r *stepReader) readWeight(t token) {
	if len(t.amount.values) > 1 {
		r.fail(t.span, "A step has one weight.", "3x(10 squat @ 20kg, 60s rest)")
	}
	if written := domain.Round(t.amount.first()/t.amount.scale, 2); written > 0 {
		r.n.WeightKg, r.n.WeightUnit = written*t.amount.scale, t.amount.writtenIn
	}
}

// readUntil takes "until HR is under 145". Services reject that ending, so it
// becomes the lap button with a note.
func (r *stepReader) readUntil(t token) {
	n := r.past(0, filler, basisWord, belowWord, aboveWord, toWord, atWord)
	number := r.ahead(n)
	namesHR := number.amount.is(heartRate) || (number.amount.is(bare, percentage, zone) && r.ahead(r.past(0, filler)).means(basisWord, basisHR))
	switch {
	case namesHR && !r.n.hasLength():
		r.at += n + 1
		r.n.lap = true
		r.addNote(r.n, r.source(r.since(t)))
		r.notice(domain.Say("workout.until_heart_rate", r.quoted(r.since(t))))
	case r.ramp.class != 0 || r.n.Effort != "":
		r.fail(t.span, "A range or a ramp needs a number at both ends, in one unit.", "20min ramp 5:30-4:30/km")
	case number.amount.is(heartRate):
		r.lead.limit = token{span: t.span, meaning: meaning{class: belowWord}}
	default:
		r.unexpected(t)
	}
}

// The width of a heart-rate range of which only one end was given, in bpm.
const belowCapBpm, aboveFloorBpm = 30, 15

// aim sets a target whose ends are in the order written.
func (r *stepReader) aim(t token, target domain.Target) {
	if r.ramp.class != 0 && target.Low != target.High && target.Type != domain.RacePace {
		if target.Ramp = domain.Rising; target.Low > target.High {
			target.Ramp = domain.Falling
		}
	}
	target.Range = domain.Between(target.Low, target.High)
	if limit := r.lead.limit; limit.class != 0 {
		switch {
		case target.Type != domain.TargetHR:
			r.fail(r.since(earlier(t, limit)), "A watch needs both ends of a target.", r.example())
		case target.Low == target.High && limit.is(belowWord):
			target.Low -= belowCapBpm
		case target.Low == target.High:
			target.High += aboveFloorBpm
		}
		r.notice(domain.Say("workout.read_as", r.quoted(t.span), domain.Text("meaning", formatTarget(r.sport, target))))
	}
	r.setTarget(r.n, target, r.since(earlier(t, r.lead.basis)))
	r.lead = lead{}
}

// setTarget gives a step its target. A watch follows one, so of two the exact
// one, or else the first, is kept and the other becomes a note.
func (p *parser) setTarget(n *node, target domain.Target, written span) {
	switch {
	case n.Target.IsZero() || n.Target == target:
		n.Target, n.targetSpan = target, written
		return
	case n.Target.Type == target.Type:
		p.fail(written, "The step already has such a target. Give a range, or make it two steps.", p.example())
	case target.Absolute() && !n.Target.Absolute():
		n.Target, n.targetSpan, target, written = target, written, n.Target, n.targetSpan
	}
	p.addNote(n, formatTarget(p.sport, target))
	p.notice(domain.Say("workout.second_target", p.quoted(written)))
}
