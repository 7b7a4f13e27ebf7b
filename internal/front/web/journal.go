package web

import (
	"strconv"

	"github.com/pacer-coach/pacer/internal/ops/journal"
)

func showJournal(v *Visit) error {
	view, err := v.view()
	if err != nil {
		return err
	}
	before, _ := strconv.ParseInt(v.R.URL.Query().Get("before"), 10, 64) // none: the latest
	page, err := journal.List(v.R.Context(), view, before)
	if err != nil {
		return err
	}
	return v.Show("journal", v.say("ui.menu.settings"), page)
}

func restore(v *Visit) error {
	if err := v.mayWrite(); err != nil {
		return err
	}
	view, err := v.view()
	if err != nil {
		return err
	}
	seq, _ := strconv.ParseInt(v.R.PostFormValue("seq"), 10, 64) // none is not found
	if err = journal.Restore(v.R.Context(), view, seq); err == nil {
		v.tell("ui.journal.restored")
	}
	return err
}
