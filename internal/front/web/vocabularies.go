package web

import (
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/format/table"
	"github.com/pacer-coach/pacer/internal/ops/calendar"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/plan"
)

// vocabularies are the choices that forms offer, by the prefix of their messages.
var vocabularies = map[string][]string{
	"sport":          domain.Run.Values(),
	"weekday":        domain.Weekday("").Values(),
	"weekday.full":   domain.Weekday("").Values(),
	"plan.type":      plan.Half.Values(),
	"ui.category":    domain.FactOther.Values(),
	"ui.constraint":  domain.DaysOff.Values(),
	"ui.date_order":  table.DayFirst.Values(),
	"ui.destination": domain.NoDestination.Values(),
	"ui.facility":    domain.Hills.Values(),
	"ui.kind":        domain.KindEasy.Values(),
	"ui.language":    domain.English.Values(),
	"ui.priority":    domain.PriorityA.Values(),
	"ui.sex":         domain.Female.Values(),
	"ui.sort":        store.Newest.Values(),
	"ui.units":       domain.Metric.Values(),
	"ui.trust":       {"true", "false"},
	"ui.step":        {string(domain.StepWarmUp), string(domain.StepWork), string(domain.StepRecovery), string(domain.StepRest), string(domain.StepCoolDown)},
}

// workoutSports are those that a workout can be written for.
func workoutSports(v *Visit) (options []option) {
	for _, sport := range calendar.Sport("").Values() {
		options = append(options, option{sport, v.label("sport", sport)})
	}
	return options
}
