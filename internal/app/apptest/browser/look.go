package browser

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/pacer-coach/pacer/internal/testkit"
)

// The widths that pages are tried at, in pixels.
const (
	Desktop = 1280
	Phone   = 390
)

// Resize sets the window's width.
func (b *Tab) Resize(width int) {
	b.t.Helper()
	const height = 844
	Run(b, "resize", chromedp.EmulateViewport(int64(width), height))
}

// Dark sets the system's colour scheme.
func (b *Tab) Dark(dark bool) {
	b.t.Helper()
	scheme := map[bool]string{true: "dark", false: "light"}[dark]
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		b.t.Fatal(err)
	}
}

// Inspect checks the open page, light at [Desktop] width and dark at [Phone] width: no sideways
// scroll, and no serious finding of axe-core. With PACER_TEST_SHOTS=FOLDER it keeps pictures of it, by name.
func (b *Tab) Inspect(name string) {
	b.t.Helper()
	axe, err := os.ReadFile(filepath.Join(testkit.Root(b.t), "interop", "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		testkit.Missing(b.t, "axe-core is not installed: run make interop/node_modules")
	}
	Eval[bool](b, string(axe)+"; true")
	for _, width := range []int{Phone, Desktop} {
		b.Resize(width)
		b.Dark(width == Phone)
		b.settle()
		if over := Eval[int](b, `document.documentElement.scrollWidth - innerWidth`); over > 0 {
			b.t.Errorf("%s scrolls sideways by %d px at %d px", name, over, width)
		}
		for _, finding := range Eval[[]string](b, seriousFindings) {
			b.t.Errorf("%s at %d px: %s", name, width, finding)
		}
		if folder := os.Getenv("PACER_TEST_SHOTS"); folder != "" {
			b.save(filepath.Join(folder, fmt.Sprintf("%s-%d.png", name, width)), chromedp.FullScreenshot(100))
		}
	}
	b.reportFaults(name)
}

const seriousFindings = `axe.run({resultTypes: ["violations"]}).then(result => result.violations
	.filter(found => ["serious", "critical"].includes(found.impact))
	.map(found => found.id + ": " + found.nodes.slice(0, 3).map(node => node.html.slice(0, 160) + " " + node.failureSummary).join("; ")))`

// settle waits until the page has been drawn anew.
func (b *Tab) settle() {
	b.t.Helper()
	Eval[bool](b, `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`)
}

// Photograph saves what the window shows as a PNG file.
func (b *Tab) Photograph(path string) {
	b.t.Helper()
	b.settle()
	b.save(path, chromedp.CaptureScreenshot())
}

func (b *Tab) save(path string, capture chromedp.Action[[]byte]) {
	b.t.Helper()
	if err := os.WriteFile(path, Run(b, "take a picture", capture), 0o600); err != nil {
		b.t.Fatal(err)
	}
}
