package app

import (
	"os/exec"
	"runtime"
	"time"
)

// browse opens an address in the user's browser, or with the program that BROWSER names.
func (a *app) browse(address string) error {
	opener := []string{"xdg-open"}
	switch {
	case a.browser != "":
		opener = []string{a.browser}
	case runtime.GOOS == "darwin":
		opener = []string{"open"}
	case runtime.GOOS == "windows":
		opener = []string{"rundll32", "url.dll,FileProtocolHandler"}
	}
	command := exec.Command(opener[0], append(opener[1:], address)...)
	if err := command.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	select {
	case err := <-ended:
		return err
	case <-time.After(2 * time.Second): // an opener may last as long as the browser
		return nil
	}
}
