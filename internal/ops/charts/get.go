package charts

import (
	"context"

	"github.com/pacer-coach/pacer/internal/chart"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/history"
	"github.com/pacer-coach/pacer/internal/op"
)

// Operations lists them for the catalogue.
func Operations(l *history.Loader) []op.Operation {
	return []op.Operation{history.Operation(l, getInfo, get), history.Operation(l, saveInfo, save)}
}

var getInfo = op.Info{
	Name: "get_chart", Title: "Draw a chart", Effect: op.Read,
	Doc: "A PNG with its finding and key numbers. Quote those; never read values off the picture.",
}

// Shown is the reply of get_chart.
type Shown struct {
	Chart      Name        `json:"chart"`
	Title      string      `json:"title"`
	Of         string      `json:"of,omitempty"`
	ActivityID string      `json:"activity_id,omitempty"`
	From       domain.Date `json:"from,omitzero"`
	To         domain.Date `json:"to,omitzero"`
	Metric     string      `json:"metric,omitempty"`
	Metrics    []string    `json:"metrics,omitempty"`
	// Empty says that there is no data; Finding then says how to get it.
	Empty   bool     `json:"empty,omitempty"`
	Finding string   `json:"finding"`
	Guide   string   `json:"guide,omitempty"`
	Numbers []Number `json:"numbers"`
	URL     string   `json:"url,omitempty"`
	op.Picture
}

func get(ctx context.Context, v *history.View, in Request) (*Shown, error) {
	d, err := NewStudio(v).Draw(ctx, in)
	if err != nil {
		return nil, err
	}
	out := &Shown{
		Chart: d.Name, Title: d.Title, Of: d.Subtitle, ActivityID: d.ActivityID, From: d.Period.From, To: d.Period.To, Metric: d.Metric, Metrics: d.Name.Metrics(),
		Empty: d.Empty, Finding: d.Meaning, Guide: d.Guide, Numbers: append([]Number{}, d.Numbers...),
	}
	if page := d.page(); page != "" && !v.Caller.ReadOnly && !d.Empty {
		out.URL = v.PageLink(ctx, page)
	}
	sheet := chart.Sheet{Title: d.Title, Subtitle: d.Subtitle, Chart: d.Chart, Note: d.Meaning, Credit: d.Credit}
	if v.Athlete.Simulated {
		sheet.Credit = v.Words.Say(domain.Say("chart.page.simulated"))
	}
	out.PNG, err = sheet.PNG()
	return out, err
}
