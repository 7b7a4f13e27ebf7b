package browser

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Go opens a path or an address.
func (b *Tab) Go(address string) {
	b.t.Helper()
	if strings.HasPrefix(address, "/") {
		address = b.base + address
	}
	Run(b, "open "+address, chromedp.Navigate(address))
}

// Click clicks with the mouse.
func (b *Tab) Click(selector string) {
	b.t.Helper()
	b.centre(selector)
	Run(b, "click "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// centre keeps an element from under the bar at the foot of a phone's screen.
func (b *Tab) centre(selector string) {
	b.t.Helper()
	b.Until(fmt.Sprintf(`document.querySelector(%q)?.checkVisibility()`, selector))
	Eval[bool](b, fmt.Sprintf(`document.querySelector(%q).scrollIntoView({block: "center"}), true`, selector))
}

// Follow clicks a link or a button, and waits for the page that it leads to.
func (b *Tab) Follow(selector string) {
	b.t.Helper()
	b.Leave(func() { b.Click(selector) })
}

// Leave does something that loads another page, and waits for that page.
func (b *Tab) Leave(do func()) {
	b.t.Helper()
	Eval[bool](b, `window.leaving = true`)
	do()
	b.Until(`!window.leaving && document.readyState === "complete"`)
}

// Type replaces a field's text, key by key.
func (b *Tab) Type(selector, text string) {
	b.t.Helper()
	b.centre(selector)
	Eval[string](b, fmt.Sprintf(`document.querySelector(%q).value = ""`, selector))
	Run(b, "type into "+selector, chromedp.SendKeys(chromedp.CSS(selector), text))
}

// Choose sets a list or a date field.
func (b *Tab) Choose(selector, value string) {
	b.t.Helper()
	b.centre(selector)
	if !Eval[bool](b, fmt.Sprintf(`{
		const field = document.querySelector(%q);
		field.value = %q;
		for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, {bubbles: true}));
		field.value === %[2]q;
	}`, selector, value)) {
		b.t.Fatalf("%s does not take %q", selector, value)
	}
}

// Press focuses an element and presses keys, such as those of package kb.
func (b *Tab) Press(selector, keys string) {
	b.t.Helper()
	Run(b, "press keys on "+selector, chromedp.Steps(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys)))
}

// Drag drags one element onto another.
func (b *Tab) Drag(from, to string) {
	b.t.Helper()
	Run(b, "drag "+from, chromedp.DragAndDrop(chromedp.CSS(from), chromedp.CSS(to)))
}

// Upload chooses files in a file field.
func (b *Tab) Upload(selector string, paths ...string) {
	b.t.Helper()
	Run(b, "choose files in "+selector, chromedp.SetUploadFiles(chromedp.CSS(selector), paths))
}

// Drop lets files fall onto the top of the page, as from the desktop.
func (b *Tab) Drop(paths ...string) {
	b.t.Helper()
	const copying = 1
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: copying}
	for _, step := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
		if _, err := chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 300, Y: 40, Data: data}); err != nil {
			b.t.Fatal(err)
		}
	}
}

// Text returns what the first such element shows, or "".
func (b *Tab) Text(selector string) string {
	b.t.Helper()
	return Eval[string](b, fmt.Sprintf(`document.querySelector(%q)?.innerText ?? ""`, selector))
}

// Path returns the path and query of the open page.
func (b *Tab) Path() string {
	b.t.Helper()
	return Eval[string](b, `location.pathname + location.search`)
}

// See waits until some such element shows each text.
func (b *Tab) See(selector string, texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.Until(fmt.Sprintf(`[...document.querySelectorAll(%q)].some(found => found.innerText.includes(%q))`, selector, text))
	}
}

// Until waits for a JavaScript expression to hold, across pages.
func (b *Tab) Until(expression string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	for ctx.Err() == nil {
		// It fails while a page is being left.
		if holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); err == nil && holds {
			return
		}
		time.Sleep(25 * time.Millisecond)
	}
	b.t.Fatalf("%s never held on %s, which shows:\n%.3000s", expression, b.Path(), b.Text("main"))
}
