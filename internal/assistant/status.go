package assistant

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/locale"
	"github.com/pacer-coach/pacer/internal/ops/activity"
	"github.com/pacer-coach/pacer/internal/ops/calendar"
	"github.com/pacer-coach/pacer/internal/ops/load"
	"github.com/pacer-coach/pacer/internal/ops/readiness"
	"github.com/pacer-coach/pacer/internal/ops/today"
	"github.com/pacer-coach/pacer/internal/ops/wellness"
	"github.com/pacer-coach/pacer/internal/training/insight"
	"github.com/pacer-coach/pacer/internal/training/metric"
)

const (
	weekDays   = 7
	recentDays = 28
)

// standing is what the status cards are made from. docs/coach.md has the rules of their lights.
type standing struct {
	*Session
	words    locale.Printer
	overview today.Overview
	ready    readiness.Assessment
	load     load.Report
	runs     activity.List
	ahead    calendar.Calendar
	body     wellness.Wellness
}

func (r *run) status(ctx context.Context) error {
	const shownRuns = 4
	s, now := standing{Session: r.Session, words: r.view.Words}, r.view.Today
	var failed [6]error
	s.overview, failed[0] = consult[today.Overview](ctx, r, "get_today", query{})
	s.ready, failed[1] = consult[readiness.Assessment](ctx, r, "assess_readiness", query{})
	s.load, failed[2] = consult[load.Report](ctx, r, "get_training_load", query{})
	s.runs, failed[3] = consult[activity.List](ctx, r, "list_activities", query{Sport: "run", From: now.AddDays(1 - recentDays), To: now, Limit: shownRuns})
	s.ahead, failed[4] = consult[calendar.Calendar](ctx, r, "get_calendar", query{To: now.AddDays(weekDays - 1)})
	s.body, failed[5] = consult[wellness.Wellness](ctx, r, "get_wellness", query{From: now.AddDays(1 - recentDays), Metrics: bodyMetrics})
	if err := cmp.Or(failed[:]...); err != nil {
		return err
	}
	parts := []Card{s.loadCard(), s.runsCard(), s.recoveryCard(), s.injuryCard()}
	r.turn.Cards = slices.Concat(parts, []Card{s.overallCard(parts), s.scheduleCard(), s.bodyCard()})
	r.turn.Brief = "[These cards were shown.] " + string(compact(r.turn.Cards))
	for i := range r.turn.Cards {
		r.turn.Cards[i].Awaited = r.Setting.IsSet() && r.turn.Cards[i].Light != ""
	}
	return nil
}

// warn puts the warnings whose code starts with any prefix on a card, and reports whether there were some.
func (s *standing) warn(card *Card, prefixes ...string) (warned bool) {
	for _, warning := range s.overview.Warnings {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(warning.Code, prefix) }) {
			card.line(warning.Finding)
			warned = true
		}
	}
	return warned
}

// weigh puts some factors of readiness on a card, and counts those that speak against training.
func (s *standing) weigh(card *Card, names ...insight.FactorName) (concerns int) {
	for _, factor := range s.ready.Factors {
		if !slices.Contains(names, factor.Factor) {
			continue
		}
		card.line(factor.Finding)
		if card.raise(Green, true); factor.Concern {
			concerns++
		}
	}
	return concerns
}

func (s *standing) loadCard() Card {
	card := s.card("load", Grey)
	if !s.load.Form.Known() {
		card.line(s.say("status.no_load"))
		return card
	}
	card.figure(s.say("status.fitness"), s.words.Optional(domain.UnitCount, s.load.Fitness))
	card.figure(s.say("status.fatigue"), s.words.Optional(domain.UnitCount, s.load.Fatigue))
	card.figure(s.say("status.form"), s.words.Optional(domain.UnitCount, s.load.Form))
	card.raise(Green, true)
	card.raise(Red, s.warn(&card, "deep_fatigue"))
	card.raise(Amber, slices.ContainsFunc(s.ready.Factors, func(f readiness.Factor) bool { return f.Factor == insight.Fatigue && f.Concern }))
	card.line(s.overview.Finding)
	if ratio := s.load.ACWR; ratio != nil {
		card.line(ratio.Finding)
		card.raise(Amber, ratio.Rolling.Or(0) > metric.SpikeRatio)
	}
	if s.load.Monotony.Or(0) > metric.HighMonotony {
		card.line(s.say("status.monotonous"))
		card.raise(Amber, true)
	}
	return card
}

func (s *standing) runsCard() Card {
	const doubledPct = 100
	card := s.card("runs", Grey)
	if len(s.runs.Activities) == 0 {
		card.line(s.say("status.no_runs", domain.Count("days", recentDays)))
		return card
	}
	card.figure(s.say("status.runs", domain.Count("days", recentDays)), s.words.Number(float64(s.runs.Total), 0))
	card.figure(s.say("status.distance"), s.runs.Totals.Distance)
	card.raise(Green, true)
	if s.warn(&card, "spike") {
		card.raise(Amber, true)
		card.raise(Red, s.load.Spike != nil && s.load.Spike.IncreasePct > doubledPct)
	}
	if split := s.load.Intensity; split != nil && split.ModerateTrap {
		card.line(split.Finding)
		card.raise(Amber, true)
	}
	if days := s.view.Today.DaysSince(s.runs.Activities[0].Date); days > weekDays {
		card.line(s.say("status.no_runs", domain.Count("days", days)))
		card.raise(Amber, true)
	}
	for _, run := range s.runs.Activities {
		card.line(joined(s.words.ShortDate(run.Date), run.Name, run.Distance, run.Pace))
	}
	return card
}

func (s *standing) recoveryCard() Card {
	const manySigns = 3
	card := s.card("recovery", Grey)
	card.raise(Red, s.warn(&card, "severe_illness", "hrv_and_"))
	concerns := s.weigh(&card, insight.Illness, insight.HRV, insight.RestingHR, insight.Sleep, insight.Stress, insight.BodyBattery, insight.RecoveryTime, insight.GarminReadiness)
	card.raise(Amber, concerns > 0)
	card.raise(Red, concerns >= manySigns)
	if card.Light == Grey {
		card.line(s.say("status.no_recovery"))
	}
	return card
}

func (s *standing) injuryCard() Card {
	card := s.card("injury", Green)
	card.raise(Red, s.warn(&card, "red_flag", "severe_pain"))
	card.raise(Amber, s.weigh(&card, insight.Pain, insight.Injury) > 0 || len(s.overview.Injuries) > 0)
	for _, injury := range s.overview.Injuries {
		card.line(joined(s.words.ShortDate(injury.Date), injury.Text))
	}
	if len(card.Lines) == 0 {
		card.line(s.say("status.no_injury"))
	}
	return card
}

// overallCard is the verdict of assess_readiness, but never green beside a red card.
func (s *standing) overallCard(parts []Card) Card {
	card := s.card("overall", cmp.Or(map[insight.Verdict]Light{insight.Go: Green, insight.Modify: Amber, insight.Rest: Red, insight.Refer: Red}[s.ready.Verdict], Grey))
	card.line(s.ready.Finding)
	if s.ready.Workout != "" {
		card.line(s.say("status.instead", domain.Text("workout", s.ready.Workout)))
	}
	for _, factor := range s.ready.Factors {
		if slices.Contains([]insight.FactorName{insight.HardDays, insight.RaceAhead, insight.PlanAhead}, factor.Factor) && factor.Concern {
			card.line(factor.Finding)
		}
	}
	for _, part := range parts {
		if part.Light == Red && card.Light != Red {
			card.line(s.say("status.see", domain.Text("card", part.Title)))
			card.raise(Amber, true)
		}
	}
	return card
}

func (s *standing) scheduleCard() Card {
	card := s.card("schedule", "")
	for date := s.view.Today; date < s.view.Today.AddDays(weekDays); date++ {
		for _, planned := range s.ahead.Workouts {
			if planned.Date == date {
				card.line(joined(s.words.ShortDate(date), planned.Name, planned.Totals))
			}
		}
		for _, other := range s.ahead.Others {
			if other.Date == date {
				card.line(joined(s.words.ShortDate(date), other.Name))
			}
		}
	}
	if len(card.Lines) == 0 {
		card.line(s.say("status.nothing_planned"))
	}
	for _, goal := range s.overview.Goals {
		card.line(joined(s.words.ShortDate(goal.Date), goal.Name, goal.Distance))
	}
	return card
}

var bodyMetrics = []string{string(domain.DailyWeight), string(domain.DailyBodyFat), string(domain.DailyMuscleMass), string(domain.DailyBodyWater)}

// bodyCard has the latest of each measure, and no light: Pacer judges nobody's weight.
func (s *standing) bodyCard() Card {
	card := s.card("body", "")
	for _, key := range bodyMetrics {
		latest := ""
		for _, day := range s.body.Days {
			for _, value := range day.Values {
				if string(value.Metric.Key) == key {
					latest = value.Text
				}
			}
		}
		card.figure(s.say("status."+key), latest)
	}
	if count := len(s.body.Days); len(card.Figures) > 0 {
		card.line(s.say("status.measured", domain.Text("date", s.words.ShortDate(s.body.Days[count-1].Date))))
	} else {
		card.line(s.say("status.no_body", domain.Count("days", recentDays)))
	}
	return card
}

func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// commentOnStatus asks about the four parts at once, and then about the whole.
func (r *run) commentOnStatus(ctx context.Context) error {
	const task = "[Comment on this card in at most two sentences, with no heading: what it means for the runner now. Its colour is settled; do not repeat its lines.]"
	data := [][]string{{"get_training_load"}, {"list_activities"}, {"assess_readiness"}, {"get_today"}}
	defer r.edit(func() {
		for i := range r.turn.Cards {
			r.turn.Cards[i].Awaited = false
		}
	})
	comment := func(card int, task string) error {
		text, err := r.remark(ctx, task, func(string) {})
		r.edit(func() { r.turn.Cards[card].Comment, r.turn.Cards[card].Awaited = r.sources.Check(text), false })
		return err
	}
	failed := make([]error, len(data))
	var asking sync.WaitGroup
	for i, tools := range data {
		task := fmt.Sprintf("%s %s%s", task, compact(r.turn.Cards[i]), r.givenBy(tools...))
		asking.Go(func() { failed[i] = comment(i, task) })
	}
	if asking.Wait(); errors.Join(failed...) != nil {
		return cmp.Or(failed...)
	}
	shown := slices.Clone(r.turn.Cards)
	for i := range shown {
		shown[i].Comment.Figures = nil
	}
	return comment(len(data), "[Sum these cards up in at most three sentences, with no heading: a headline on overall readiness, then what to do today. The colours are settled.] "+string(compact(shown)))
}
