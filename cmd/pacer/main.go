// Pacer is a self-hosted running coach.
package main

import (
	"context"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/pacer-coach/pacer/internal/app"
	"github.com/pacer-coach/pacer/internal/front/cli"
	"github.com/pacer-coach/pacer/internal/sandbox"
)

func main() {
	sandbox.ServeIfChild()
	forgetPlaceholders()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	code := app.Run(ctx, cli.Process{Args: os.Args[1:], Getenv: os.Getenv, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr})
	stop()
	os.Exit(code)
}

// forgetPlaceholders unsets the variables of a bundle's empty fields, for which
// Claude Desktop may pass on the manifest's placeholder as it stands.
func forgetPlaceholders() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(value, "${user_config.") {
			_ = os.Unsetenv(name) // the name is a valid one
		}
	}
}
