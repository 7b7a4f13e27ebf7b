// Package sandbox runs a model's SQL where it can do no harm: in a child
// process whose only database is in memory and holds one athlete's rows.
//
// In the same process it could not be made safe: a deadline does not interrupt
// a sort, and SQLite's heap limit is process-wide.
package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/pacer-coach/pacer/internal/domain"
)

// Limits on one query.
const (
	MostRows  = 500
	mostTime  = 2 * time.Second
	mostHeap  = 64 << 20
	mostValue = 100_000 // bytes in one value
	// mostTotal also covers starting the child and filling its database.
	mostTotal = 20 * time.Second
)

// Cell is a number, a string or nil.
type Cell = any

// Table is a table of the child's database.
type Table struct {
	Name    string
	Columns []Column
	Rows    [][]Cell
}

// Column is a column with its SQLite type.
type Column struct{ Name, Type string }

// Result is what a query returned.
type Result struct {
	Columns []string
	Rows    [][]Cell
	// Cut says that there were more than MostRows, or a mebibyte.
	Cut bool
}

type request struct {
	Tables []Table
	SQL    string
}

type response struct {
	Result
	Error *domain.Error
}

// childArgument makes the program act as the child; see [ServeIfChild].
const childArgument = "--sql-sandbox"

// Query runs one read-only statement over the tables. The child is this same
// program, started with no environment, so it knows neither the data folder
// nor any secret.
func Query(ctx context.Context, tables []Table, sql string) (Result, error) {
	program, err := os.Executable()
	if err != nil {
		return Result{}, err
	}
	input, err := json.Marshal(request{Tables: tables, SQL: sql})
	if err != nil {
		return Result{}, err
	}
	limited, cancel := context.WithTimeout(ctx, mostTotal)
	defer cancel()
	child := exec.CommandContext(limited, program, childArgument)
	child.Env, child.Stdin = []string{}, bytes.NewReader(input)
	output, err := child.Output()
	if err != nil {
		return Result{}, fmt.Errorf("run the SQL sandbox: %w", cmp.Or(ctx.Err(), err))
	}
	var reply response
	decoder := json.NewDecoder(bytes.NewReader(output))
	decoder.UseNumber()
	if err := decoder.Decode(&reply); err != nil {
		return Result{}, fmt.Errorf("read the SQL sandbox's reply: %w", err)
	}
	if reply.Error != nil {
		return Result{}, reply.Error
	}
	return reply.Result, nil
}
