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
		{"today", "/", "main", false},
		{"load", "/load", "main", false},
		{"activity", "/activities/" + activity, ".figure", true},
	} {
		tab.Dark(picture.dark)
		tab.Go(picture.path)
		browser.Eval[bool](tab, `document.querySelector("`+picture.shows+`").scrollIntoView(), scrollBy(0, -16), new Promise(drawn => setTimeout(drawn, 1500, true))`)
		tab.Photograph(filepath.Join(testkit.Root(t), "docs", "pictures", picture.name+".png"))
	}
}
