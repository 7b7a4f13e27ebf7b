package web

import (
	"net/url"
	"strings"

	"github.com/pacer-coach/pacer/internal/ops/athlete"
)

func showProfile(v *Visit) error {
	own, err := call[athlete.Athlete](v, "get_athlete", nil)
	if err != nil {
		return err
	}
	return v.Show("settings", v.say("ui.menu.settings"), own)
}

// changeProfile answers in the language that was just chosen.
func changeProfile(v *Visit) error {
	updated, err := call[athlete.Updated](v, "update_athlete", v.R.PostForm)
	if err != nil {
		return err
	}
	v.Athlete, err = v.scope().Athlete(v.R.Context())
	v.told.Notices = append(v.told.Notices, strings.Join(append([]string{v.say("ui.saved")}, updated.Changes...), " "))
	return err
}

func showAssistants(v *Visit) error {
	address := v.site.PublicURL + "/mcp"
	connector := url.Values{"modal": {"add-custom-connector"}, "connectorName": {"Pacer"}, "connectorUrl": {address}}
	return v.Show("assistants", v.say("ui.menu.settings"), struct {
		Address, AddToClaude string
		// Served says that there is a remote MCP, and Public that a hosted assistant could reach it.
		Served, Public bool
	}{address, "https://claude.ai/customize/connectors?" + connector.Encode(), v.site.Links == nil, strings.HasPrefix(address, "https://")})
}
