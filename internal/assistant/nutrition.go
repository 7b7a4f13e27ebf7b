package assistant

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/fuel"
)

// weighed are the topics whose amounts follow body weight. They, drinking, supplements
// and fuel on the run get a light: amber for heat or for want of a weight, red under a red flag.
var weighed = []string{"before", "after", "race_week", "morning"}

func (r *run) nutrition(ctx context.Context) error {
	advice, err := consult[fuel.Fuelling](ctx, r, "get_fuelling", query{Mode: cmp.Or(r.wish.Mode, "general"), Duration: r.wish.Duration})
	if domain.CodeOf(err) == domain.Invalid && r.wish.Mode == "race" && r.wish.Duration == "" {
		return domain.Errorf(domain.Invalid, "duration: No race is ahead. Give how long it will take, such as 1:50:00.")
	} else if err != nil {
		return err
	}
	head := r.card("fuel_"+string(advice.Mode), "")
	for _, flag := range advice.RedFlags {
		head.line(flag.Finding)
		head.raise(Red, true)
	}
	head.line(advice.Finding)
	head.line(advice.Notes...)
	if !advice.WeightKg.Known() {
		head.line(r.say("fuel.no_weight"))
	}
	r.turn.Cards = []Card{head}
	for _, one := range advice.Advice {
		r.advise(r.topicCard(one.Topic), one, advice)
	}
	r.adviseDays(advice)
	if len(advice.Schedule) > 0 {
		card := r.topicCard("schedule")
		for _, feed := range advice.Schedule {
			card.line(r.say("fuel.feed", domain.Text("at", feed.At), domain.Count("carbs", int(feed.CarbsG)), domain.Count("fluid", int(feed.FluidML))))
		}
	}
	r.turn.Brief = strings.TrimSpace(r.givenBy("get_fuelling"))
	return nil
}

// topicCard returns the turn's card on a topic, adding it at need.
func (r *run) topicCard(topic string) *Card {
	at := slices.IndexFunc(r.turn.Cards, func(c Card) bool { return c.Name == topic })
	if at < 0 {
		at, r.turn.Cards = len(r.turn.Cards), append(r.turn.Cards, Card{Name: topic, Title: r.say("topic." + topic)})
	}
	return &r.turn.Cards[at]
}

func (r *run) advise(card *Card, one fuel.Advice, all fuel.Fuelling) {
	if len(one.Foods) > 0 {
		one.Finding += " " + r.say("fuel.foods", domain.Text("foods", r.view.Words.List(one.Foods)))
	}
	card.line(one.Finding)
	if byWeight := slices.Contains(weighed, one.Topic); byWeight || slices.Contains([]string{"during", "hydration", "supplements"}, one.Topic) {
		card.raise(Green, true)
		card.raise(Amber, (byWeight && !all.WeightKg.Known()) || one.Card == "dehydration-in-heat")
		card.raise(Red, len(all.RedFlags) > 0)
	}
}

// adviseDays gives one card to the days that get the same advice, and one to drinking.
func (r *run) adviseDays(all fuel.Fuelling) {
	var days []Card
	for _, day := range all.Days {
		card := Card{Name: "days"}
		for _, one := range day.Advice {
			if one.Topic == "hydration" {
				one.Finding = joined(day.Weekday, one.Finding)
				r.advise(r.topicCard(one.Topic), one, all)
			} else {
				r.advise(&card, one, all)
			}
		}
		at := slices.IndexFunc(days, func(other Card) bool { return slices.Equal(other.Lines, card.Lines) })
		if at < 0 {
			card.Title = cmp.Or(day.Workout, r.say("topic.rest_day"))
			at, days = len(days), append(days, card)
		}
		days[at].Title = joined(days[at].Title, day.Weekday)
	}
	r.turn.Cards = slices.Insert(r.turn.Cards, 1, days...)
}

func (r *run) commentOnNutrition(ctx context.Context) error {
	const task = "[The runner sees this advice on cards. In at most three sentences, say what matters most in it. Add no food and no amount.]\n"
	text, err := r.remark(ctx, task+r.turn.Brief, func(text string) { r.edit(func() { r.typing = text }) })
	if err != nil {
		return err
	}
	return r.answer(text)
}
