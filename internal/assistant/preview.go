package assistant

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/pacer-coach/pacer/internal/assistant/trace"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
	"github.com/pacer-coach/pacer/internal/training/workout"
)

// Change is one line of a preview.
type Change struct {
	// Verb is add, change or remove.
	Verb string `json:"verb"`
	// Was is zero for an addition, and Becomes for a removal.
	Was     Item `json:"was,omitzero"`
	Becomes Item `json:"becomes,omitzero"`
}

// Item is a workout, a note or a goal, as far as it takes to know which.
type Item struct {
	Date domain.Date `json:"date,omitzero"`
	Name string      `json:"name,omitempty"`
	Text string      `json:"text,omitempty"`
}

// Subject is the item as it will be, or as it was if it goes.
func (c Change) Subject() Item { return cmp.Or(c.Becomes, c.Was) }

// changesOf reads the journal of a rehearsal. It lists every workout, and whatever
// else is overwritten or removed; the arguments show what else is added.
func changesOf(entries []store.JournalEntry) (changes []Change) {
	for _, entry := range entries {
		change := Change{Verb: "change", Was: itemOf(entry.Was), Becomes: itemOf(entry.Became)}
		switch {
		case change.Was == Item{} && (change.Becomes == Item{} || !strings.HasPrefix(entry.Subject, "workout:")):
			continue
		case change.Was == Item{}:
			change.Verb = "add"
		case change.Becomes == Item{}:
			change.Verb = "remove"
		}
		changes = append(changes, change)
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.Subject().Date, b.Subject().Date) })
	return changes
}

func itemOf(journaled string) Item {
	const longestText = 600
	var held struct {
		Item
		Workout *domain.Workout `json:"workout"`
		// Of a workout that somebody else scheduled.
		Remove bool        `json:"remove"`
		MoveTo domain.Date `json:"move_to"`
	}
	if json.Unmarshal([]byte(journaled), &held) != nil || held.Remove {
		return Item{}
	}
	if held.Date, held.Text = cmp.Or(held.MoveTo, held.Date), reply.Clip(held.Text, longestText); held.Workout != nil {
		held.Text = workout.Format(*held.Workout)
	}
	return held.Item
}

// Detail is one argument of a proposal.
type Detail struct {
	// Group is the list that it is in, if any, such as goals.
	Group, Name, Value string
}

// Details returns every argument that the changes do not show. For a plan, they
// are those of the preview in the conversation that gave its draft.
func (p Proposal) Details(c Conversation) (details []Detail) {
	switch {
	case p.OnCalendar():
		return nil
	case p.Tool == applyPlan:
		return p.planDetails(c)
	}
	for _, field := range trace.Fields(p.Arguments) {
		names := slices.DeleteFunc(strings.Split(field.Path, "."), func(step string) bool { return strings.Trim(step, "0123456789") == "" })
		if last := len(names) - 1; last >= 0 && field.Value != "" && !field.IsCount() {
			details = append(details, Detail{Group: strings.Join(names[:last], " "), Name: names[last], Value: field.Value})
		}
	}
	return details
}

func (p Proposal) planDetails(c Conversation) []Detail {
	var asked struct{ Draft string }
	_ = json.Unmarshal(p.Arguments, &asked) // it was rehearsed
	for _, turn := range c.Turns {
		for _, call := range turn.Calls() {
			var preview struct {
				Draft string
				Plan  *reply.PlanHead
			}
			if json.Unmarshal(call.Result, &preview) == nil && preview.Draft == asked.Draft && preview.Plan != nil {
				return []Detail{
					{Name: "name", Value: preview.Plan.Name}, {Name: "from", Value: preview.Plan.From.String()}, {Name: "to", Value: preview.Plan.To.String()},
					{Name: "runs_per_week", Value: strconv.Itoa(preview.Plan.RunsPerWeek)},
				}
			}
		}
	}
	return nil
}

// outcomeOf picks from a write's reply what the athlete must hear: red flags,
// warnings, and whether workouts reached the watch.
func (s *Session) outcomeOf(result json.RawMessage) (lines []string) {
	var saved struct {
		RedFlags []reply.RedFlag `json:"red_flags"`
		Problems []reply.Problem
		Workouts []struct{ Delivery reply.Delivery }
	}
	_ = json.Unmarshal(result, &saved) // what does not fit is left out
	for _, flag := range saved.RedFlags {
		lines = append(lines, flag.Finding)
	}
	counts := map[domain.DeliveryState]int{}
	for _, w := range saved.Workouts {
		counts[w.Delivery.State]++
	}
	counts[domain.DeliveryFailed] += counts[domain.DeliveryDiffers]
	for _, state := range []domain.DeliveryState{domain.DeliverySent, domain.DeliveryQueued, domain.DeliveryLocal, domain.DeliveryFailed} {
		if counts[state] > 0 {
			lines = append(lines, s.say("delivery."+string(state), domain.Count("count", counts[state])))
		}
	}
	for _, problem := range saved.Problems {
		lines = append(lines, problem.Message)
	}
	return lines
}
