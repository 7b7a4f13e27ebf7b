//go:build screenshots

package app_test

import (
	"path/filepath"
	"testing"

	"github.com/pacer-coach/pacer/internal/app/apptest/browser"
	"github.com/pacer-coach/pacer/internal/testkit"
)

// TestScreenshots makes the README's pictures.
func TestScreenshots(t *testing.T) {
	server, activity, _ := furnishedDemo(t)
	tab := browser.Start(t, server.URL)
	tab.Go(server.SetupLink)
	for _, picture := range []struct {
		name, path, shows string
		dark              bool
	}{
		{"today", "/", "#readiness", false},
		{"activity", "/activities/" + activity, ".figure", true},
	} {
		tab.Dark(picture.dark)
		tab.Go(picture.path)
		tab.Until(`document.querySelector("` + picture.shows + `")`)
		tab.Photograph(filepath.Join(testkit.Root(t), "docs", "pictures", picture.name+".png"))
	}
}
