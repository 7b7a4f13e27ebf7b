package charts

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/query"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/sandbox"
)

// Table is the rows of a query, as text.
type Table struct {
	Columns []string
	Rows    [][]string
}

const (
	mostQuerySeries = 6
	mostQueryRows   = 16 // of bars that lie down
	longestCell     = 200
)

// query plots a query's numbers against its first column, or else gives a table.
// The values are as the query returns them, in no unit of the athlete's.
func (s *Studio) query(ctx context.Context, p domain.Panel) (Drawing, error) {
	k := &sketch{Studio: s, out: Drawing{Name: "query", Title: s.word("query")}}
	result, err := query.Run(ctx, s.View, query.Input{SQL: p.SQL})
	if err != nil {
		return k.out, err
	}
	if len(result.Rows) == 0 {
		k.tell(domain.Say("chart.say.no_rows"))
		return k.finished(), nil
	}
	if result.Truncated {
		k.tell(domain.Say("chart.say.rows_cut", domain.Count("rows", len(result.Rows))))
	}
	var numeric []int
	for column := 1; column < len(result.Columns) && len(numeric) < mostQuerySeries; column++ {
		if !slices.ContainsFunc(result.Rows, func(row []sandbox.Cell) bool { return row[column] != nil && !number(row[column]).Known() }) {
			numeric = append(numeric, column)
		}
	}
	if p.Form != domain.AsTable && len(numeric) > 0 && (p.Form != "" || len(result.Rows) > 1) {
		k.plotRows(result, numeric, p.Form)
		k.tellHighest(result.Rows, numeric[0])
	}
	out := k.finished()
	if out.Empty {
		out.Empty, out.Table = false, &Table{Columns: result.Columns}
		for _, row := range result.Rows {
			var texts []string
			for _, cell := range row {
				texts = append(texts, k.cellText(cell))
			}
			out.Table.Rows = append(out.Table.Rows, texts)
		}
	}
	return out, nil
}

func (k *sketch) tellHighest(rows [][]sandbox.Cell, column int) {
	const longestLabel = 60
	lowest := math.Inf(-1)
	top := slices.MaxFunc(rows, func(a, b []sandbox.Cell) int {
		return cmp.Compare(number(a[column]).Or(lowest), number(b[column]).Or(lowest))
	})
	if number(top[column]).Known() && top[0] != nil {
		k.tell(domain.Say("chart.say.highest", domain.Text("value", k.cellText(top[column])), domain.Text("label", reply.Clip(k.cellText(top[0]), longestLabel))))
	}
}

// number reads a cell. One too large to scale an axis by counts as text.
func number(cell sandbox.Cell) domain.Opt {
	const largest = 1e15
	if _, text := cell.(string); !text && cell != nil {
		if value, err := strconv.ParseFloat(fmt.Sprint(cell), 64); err == nil && value > -largest && value < largest {
			return domain.Some(value)
		}
	}
	return domain.Opt{}
}

func (k *sketch) cellText(cell sandbox.Cell) string {
	if value, known := number(cell).Get(); known {
		return strings.TrimRight(strings.TrimRight(k.Words.Number(value, 2), "0"), ".,")
	}
	if cell == nil {
		return ""
	}
	return reply.Clip(fmt.Sprint(cell), longestCell)
}

// dayOf reads a date, a time that starts with one, or a month such as 2026-03.
func dayOf(cell sandbox.Cell) domain.Opt {
	text, _ := cell.(string)
	if len(text) == len("2026-03") {
		text += "-01"
	}
	var date domain.Date
	if err := date.UnmarshalText([]byte(text[:min(len(text), len("2026-03-01"))])); err != nil || date.IsZero() {
		return domain.Opt{}
	}
	return domain.Some(chart.Day(date))
}

// across returns the axis that a first column asks for, and each row's place on it.
func (k *sketch) across(result query.Rows) (x chart.Axis, places []float64) {
	for _, reading := range []struct {
		axis chart.Axis
		read func(sandbox.Cell) domain.Opt
	}{{chart.Axis{Scale: chart.Date}, dayOf}, {chart.Axis{Title: result.Columns[0], Decimals: 2}, number}} {
		places = nil
		for _, row := range result.Rows {
			places = append(places, orGap(reading.read(row[0])))
		}
		misread := slices.ContainsFunc(result.Rows, func(row []sandbox.Cell) bool { return row[0] != nil && !reading.read(row[0]).Known() })
		if !misread && average(places).Known() {
			return reading.axis, places
		}
	}
	x.Scale = chart.Category
	for i, row := range result.Rows {
		x.Labels, places[i] = append(x.Labels, k.cellText(row[0])), float64(i)
	}
	return x, places
}

func (k *sketch) plotRows(result query.Rows, numeric []int, form domain.PanelForm) {
	x, places := k.across(result)
	form = cmp.Or(form, map[chart.Scale]domain.PanelForm{chart.Date: domain.AsLine, chart.Number: domain.AsDots, chart.Category: domain.AsBars}[x.Scale])
	var order []int
	for i, place := range places {
		if domain.Some(place).Known() {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(places[a], places[b]) })
	var slot float64
	for i := 1; i < len(order); i++ {
		if step := places[order[i]] - places[order[i-1]]; step > 0 && (slot == 0 || step < slot) {
			slot = step
		}
	}
	// Columns may have any units, so each has a panel of its own.
	var panels []chart.Panel
	for n, column := range numeric {
		s := chart.Series{Name: result.Columns[column], Form: chart.Form(form), Style: toned(chart.Distinct(n).Tone), Slot: slot, Unlisted: true}
		for _, i := range order {
			s.Add(places[i], orGap(number(result.Rows[i][column])))
		}
		panels = append(panels, panel(chart.Axis{Title: s.Name, Decimals: 2}, s))
	}
	first := panels[0].Series[0]
	if x.Scale != chart.Category || form != domain.AsBars || len(numeric) > 1 || len(order) > mostQueryRows || quantile(first.Y, 0).Or(-1) < 0 {
		k.plot(x, panels...)
		return
	}
	for i, row := range result.Rows {
		k.out.Chart.Rows = append(k.out.Chart.Rows, chart.Row{Label: x.Labels[i], Value: domain.Some(first.Y[i]).Or(0), Text: k.cellText(row[numeric[0]]), Style: first.Style})
	}
	k.out.Guide = first.Name
}
