// Package query holds query_data: SQL over a documented copy of one athlete's data.
package query

import (
	"context"
	"strings"

	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
	"github.com/pacer-coach/pacer/internal/sandbox"
)

// Operations lists it for the catalogue.
func Operations(l *history.Loader) []op.Operation {
	return []op.Operation{history.Operation(l, info, Run)}
}

var info = op.Info{
	Name: "query_data", Title: "Query the data with SQL", Effect: op.Read,
	Doc: "For what no other tool answers: one read-only SELECT in SQLite's dialect, within 2 s and 500 rows. Without sql it describes the tables.",
}

// Input is the arguments of query_data.
type Input struct {
	SQL string `json:"sql"`
}

// Rows is the reply of query_data.
type Rows struct {
	Columns []string         `json:"columns"`
	Rows    [][]sandbox.Cell `json:"rows"`
	// Truncated says that there are more rows.
	Truncated bool   `json:"truncated,omitempty"`
	NextStep  string `json:"next_step,omitempty"`
}

// Run is query_data.
func Run(ctx context.Context, v *history.View, in Input) (out Rows, err error) {
	const longestSQL = 20_000
	switch {
	case strings.TrimSpace(in.SQL) == "":
		return describe(), nil
	case len(in.SQL) > longestSQL:
		return out, domain.Errorf(domain.OverLimit, "sql: A query is limited to 20,000 characters.")
	}
	var loaded []sandbox.Table
	for _, t := range tables() {
		// A query cannot read a table without spelling its name.
		copied, err := t.load(ctx, v, strings.Contains(strings.ToLower(in.SQL), t.name))
		if err != nil {
			return out, err
		}
		loaded = append(loaded, copied)
	}
	result, err := sandbox.Query(ctx, loaded, in.SQL)
	if err != nil {
		return out, err
	}
	out = Rows{Columns: result.Columns, Rows: result.Rows, Truncated: result.Cut}
	for {
		if out.Truncated {
			out.NextStep = v.Words.Say(domain.Say("query.cut", domain.Count("rows", len(out.Rows))))
		}
		if len(out.Rows) <= 1 || op.Fits(out, op.MaxReplyBytes) {
			return out, nil
		}
		out.Rows, out.Truncated = out.Rows[:len(out.Rows)*9/10], true
	}
}

func describe() Rows {
	out := Rows{Columns: []string{"table", "one_row_per", "columns"}}
	for _, t := range tables() {
		out.Rows = append(out.Rows, []sandbox.Cell{t.name, t.oneRowPer, strings.Join(t.columns, ", ")})
	}
	out.NextStep = "Dates are YYYY-MM-DD in the athlete's zone, a number's unit ends its name, and NULL is unknown."
	return out
}
