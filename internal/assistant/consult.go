package assistant

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/op"
)

// consult runs a read for the engine, and keeps it as a source.
func consult[Reply any](ctx context.Context, r *run, name string, arguments any) (value Reply, err error) {
	encoded, err := op.Marshal(arguments)
	if err != nil {
		return value, err
	}
	caller := r.view.Caller
	caller.Person, caller.NoLinks = true, true
	answer, err := r.catalogue.Call(ctx, caller, name, encoded)
	if err != nil {
		return value, err
	}
	value, fits := answer.Value.(Reply)
	if !fits {
		return value, fmt.Errorf("%s replies with %T", name, answer.Value)
	}
	r.turn.Given = append(r.turn.Given, Call{Name: name, Arguments: string(encoded), Result: answer.JSON})
	return value, nil
}

// query is the arguments of the engine's reads.
type query struct {
	ID           string      `json:"id,omitempty"`
	Kind         string      `json:"kind,omitempty"`
	Type         string      `json:"type,omitempty"`
	From         domain.Date `json:"from,omitzero"`
	To           domain.Date `json:"to,omitzero"`
	Sport        string      `json:"sport,omitempty"`
	Limit        int         `json:"limit,omitempty"`
	Metrics      []string    `json:"metrics,omitempty"`
	StrengthDays []string    `json:"strength_days,omitempty"`
	MobilityDays []string    `json:"mobility_days,omitempty"`
	Detail       string      `json:"detail,omitempty"`
	Cursor       string      `json:"cursor,omitempty"`
	Mode         string      `json:"mode,omitempty"`
	Duration     string      `json:"duration,omitempty"`
}

// givenBy writes the engine's results from some tools for the model.
func (r *run) givenBy(names ...string) string {
	var text strings.Builder
	for _, call := range r.turn.Given {
		if slices.Contains(names, call.Name) {
			fmt.Fprintf(&text, "\n[Data from %s] %s", call.Name, call.Result)
		}
	}
	return text.String()
}

func compact(value any) json.RawMessage {
	text, _ := op.Marshal(value) // plain data
	return text
}
