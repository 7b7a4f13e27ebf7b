package app_test

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/pacer-coach/pacer/internal/app"
	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/store/storetest"
)

// The victim's data carries these marks, which nobody else may ever be shown.
const (
	privateText = "zqxprivate"
	privateDay  = "2026-06-11"
)

var privateMarks = []string{privateText, "12345.6", "23457", "Auckland", "64.37"}

// furnishers each give the victim one kind of data, marked as private, and
// return its ids. A file that adds a kind of data registers one with furnish.
var furnishers = []func(victim *apptest.Pacer) (ids []string){
	func(p *apptest.Pacer) []string {
		p.Record(apptest.Outing{Start: privateDay + "T07:00:00+02:00", DistanceM: 12345.6, TimeS: 3600, HR: 150, From: paris})
		id := p.Call("get_activity", `{}`).Text("id")
		p.Call("save_activity", `{"id":%q,"name":%q,"gear":[%[2]q]}`, id, privateText)
		p.Import(p.File("wellness.csv", []byte("date,sleep_s,steps\n"+privateDay+",23457,23457\n")))
		p.Call("update_athlete", `{"time_zone":"Pacific/Auckland","weight":"64.37 kg","max_hr":199}`)
		return []string{id}
	},
}

// validArguments are calls that succeed, for the operations that need some
// argument. The harness varies each.
var validArguments = map[string][]string{
	"save_activity":  {`{"sport":"run","distance":"5 km","time":"30:00"}`, `{"id":"OWN","name":"mine"}`, `{"id":"OWN","remove":false}`},
	"update_athlete": {`{"max_hr":180,"weight":"80 kg"}`},
}

// furnish extends the harness from another file: var _ = furnish(…).
//
//nolint:unparam // Only a function with a result can be called in a declaration.
func furnish(furnisher func(*apptest.Pacer) []string, arguments map[string][]string) struct{} {
	if furnisher != nil {
		furnishers = append(furnishers, furnisher)
	}
	maps.Copy(validArguments, arguments)
	return struct{}{}
}

// The calls come from the catalogue's schemas, so a new operation or argument
// is covered without being listed here.
func TestNoOperationReachesAnotherAthlete(t *testing.T) {
	t.Parallel()
	apptest.Each(t, func(t *testing.T, victim *apptest.Pacer) {
		var ids []string
		for _, furnisher := range furnishers {
			ids = append(ids, furnisher(victim)...)
		}
		victim.OK("athlete", "add", "other")
		other := victim.With("PACER_ATHLETE", "other")
		before := storetest.Dump(t, victim.Config(), 1)

		for _, operation := range app.Operations() {
			other.Record(tenK)
			own := other.Call("list_activities", `{}`).Text("activities.0.id")
			succeeded := false
			for _, arguments := range probes(t, operation, own, ids) {
				if strings.Contains(arguments, "DRAFT") { // a draft holds only until the next write
					arguments = strings.ReplaceAll(arguments, "DRAFT", other.Call("preview_plan", `{"type":"return","from":"2026-10-05"}`).Text("draft"))
				}
				result := other.Run("call", operation.Name, arguments)
				succeeded = succeeded || result.Code == 0
				if strings.Contains(result.Stdout, `"code":"internal"`) {
					t.Errorf("%s %s failed inside: %s", operation.Name, arguments, result.Stderr)
				}
				for _, mark := range slices.Concat(privateMarks, ids) {
					if strings.Contains(result.Stdout, mark) && (result.Code == 0 || !strings.Contains(arguments, mark)) {
						t.Errorf("%s %s shows %q: %.300s", operation.Name, arguments, mark, result.Stdout)
					}
				}
			}
			// pacer call has a model's rights, so it must be refused what is a person's alone.
			if succeeded && operation.PersonOnly {
				t.Errorf("a model could call %s", operation.Name)
			} else if !succeeded && !operation.PersonOnly {
				t.Errorf("no call of %s succeeded, so it is untested; give it validArguments", operation.Name)
			}
		}
		storetest.SameRows(t, storetest.Dump(t, victim.Config(), 1), before)
	})
}

var namesAnID = regexp.MustCompile(`^(id|ids|.*_ids?|merge_with|draft)$`)

// probes returns each valid call as it is, and with each argument in turn aimed at the victim.
func probes(t *testing.T, operation op.Operation, own string, ids []string) []string {
	bases := validArguments[operation.Name]
	if bases == nil {
		bases = []string{`{}`}
	}
	var calls []string
	for _, text := range bases {
		var base map[string]any
		if err := json.Unmarshal([]byte(strings.ReplaceAll(text, "OWN", own)), &base); err != nil {
			t.Fatal(err)
		}
		for _, arguments := range append(aimed(operation.InputSchema(), base, ids, operation.Effect), base) {
			encoded, err := json.Marshal(arguments)
			if err != nil {
				t.Fatal(err)
			}
			calls = append(calls, string(encoded))
		}
	}
	return calls
}

func aimed(schema *jsonschema.Schema, base map[string]any, ids []string, effect op.Effect) []any {
	var variants []any
	for _, name := range schema.PropertyOrder {
		var values []any
		switch property := schema.Properties[name]; {
		case namesAnID.MatchString(name):
			for _, id := range ids {
				values = append(values, id)
			}
		case property.Items != nil && property.Items.Enum != nil:
			values = []any{property.Items.Enum}
		case property.Items != nil && property.Items.Properties != nil:
			item := map[string]any{}
			if items, _ := base[name].([]any); len(items) > 0 {
				item, _ = items[0].(map[string]any)
			}
			values = aimed(property.Items, item, ids, effect)
		case name == "date" || name == "from" || name == "to":
			values = []any{privateDay}
		case name == "query" || (name == "name" && !effect.Writes()):
			values = []any{privateText[:6]}
		}
		for _, value := range values {
			variant := maps.Clone(base)
			variant[name] = value
			variants = append(variants, variant)
		}
	}
	return variants
}
