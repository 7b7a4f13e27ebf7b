package domain

// Dashboard is a page of panels that the athlete arranged.
type Dashboard struct {
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	Panels []Panel `json:"panels,omitempty"`
}

// Panel is a named chart, or else the rows of a query.
type Panel struct {
	ID     string   `json:"id"`
	Title  string   `json:"title,omitempty"`
	Chart  string   `json:"chart,omitempty"`
	Metric string   `json:"metric,omitempty"`
	IDs    []string `json:"ids,omitempty"`
	// Weeks up to today replace the chart's own period.
	Weeks int       `json:"weeks,omitempty"`
	SQL   string    `json:"sql,omitempty"`
	Form  PanelForm `json:"form,omitempty"`
}

// PanelForm is how a query's rows are shown. Unset, the rows decide.
type PanelForm string

// The forms.
const (
	AsLine  PanelForm = "line"
	AsBars  PanelForm = "bars"
	AsDots  PanelForm = "dots"
	AsTable PanelForm = "table"
)

// Values lists every form.
func (PanelForm) Values() []string { return names(AsLine, AsBars, AsDots, AsTable) }
