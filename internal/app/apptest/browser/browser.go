// Package browser drives a real Chromium in tests. A tab fails its test on any
// console error, and on any request to a host other than this machine.
package browser

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/pacer-coach/pacer/internal/app/apptest"
	"github.com/pacer-coach/pacer/internal/testkit"
)

// patience is for a step on a busy machine; no test measures time.
const patience = 2 * time.Minute

// Tab is the one tab of a Chromium of its own. Selectors are CSS.
type Tab struct {
	t    testing.TB
	ctx  context.Context
	base string

	mu     sync.Mutex
	faults []string
}

// Start opens Chromium at 1280 px until the test ends. Paths are taken from base.
func Start(t testing.TB, base string) *Tab {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		testkit.Missing(t, "Chromium is not installed")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	tab := &Tab{t: t, base: base}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator, chromedp.WithListener(tab.hear), chromedp.WithErrorf(func(string, ...any) {}))
	tab.ctx = ctx
	t.Cleanup(func() {
		stop()
		stopAllocator()
		tab.reportFaults("the last page")
	})
	// The browser lives as long as the context of its first action.
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("Chromium did not start: %v", err)
	}
	tab.Resize(Desktop)
	return tab
}

// SignIn opens Chromium, signed in to a server as an athlete; "" is the owner.
func SignIn(server *apptest.Server, athlete string) *Tab {
	server.T.Helper()
	link := apptest.Parse(server.T, server.OK("athlete", "reset-password", "--json", "--athlete", athlete)).Text("link")
	_, secret, _ := strings.Cut(link, "/welcome/")
	tab := Start(server.T, server.URL)
	tab.Go("/welcome/" + secret)
	tab.Type("[name=password]", apptest.Password)
	// The page proposes the browser's zone and units; tests must not depend on this machine's.
	Eval[bool](tab, `document.querySelectorAll("[name=units], [name=time_zone]").forEach(field => field.remove()), true`)
	tab.Follow("main form button")
	return tab
}

func (b *Tab) hear(event any) {
	fault := ""
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		fault = "exception: " + e.ExceptionDetails.Text
		if thrown := e.ExceptionDetails.Exception; thrown != nil {
			fault += " " + thrown.Description
		}
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" && len(e.Args) > 0 {
			fault = fmt.Sprintf("console: %s %s", e.Args[0].Value, e.Args[0].Description)
		}
	case *log.EventEntryAdded:
		// Chromium logs the status of a refused form, which is no fault.
		refused := strings.Contains(e.Entry.Text, "status of 40") && !strings.Contains(e.Entry.Text, "status of 404")
		if e.Entry.Level == "error" && !refused {
			fault = "log: " + e.Entry.Text + " " + e.Entry.URL
		}
	case *network.EventRequestWillBeSent:
		if address, err := url.Parse(e.Request.URL); err == nil && strings.HasPrefix(address.Scheme, "http") && address.Hostname() != "127.0.0.1" {
			fault = "request to another host: " + e.Request.URL
		}
	}
	if fault != "" {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.faults = append(b.faults, fault)
	}
}

func (b *Tab) reportFaults(where string) {
	b.t.Helper()
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, fault := range b.faults {
		b.t.Errorf("%s: %s", where, fault)
	}
	b.faults = nil
}

// Run runs one of chromedp's actions, which must succeed.
func Run[T any](b *Tab, what string, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
	return result
}

// Eval returns the value of a JavaScript expression, once it is settled.
func Eval[T any](b *Tab, expression string) T {
	b.t.Helper()
	return Run(b, fmt.Sprintf("%.200s", expression), chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}
