package web

import (
	"net/http"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/front/wire"
	"github.com/pacer-coach/pacer/internal/takeout"
)

func showAccount(v *Visit) error { return v.Show("account", v.say("ui.menu.settings"), nil) }

// changeAccount asks for the password again, so that a browser left open cannot do it.
func changeAccount(v *Visit) error {
	ctx, keys := v.R.Context(), v.site.Keys
	if _, err := keys.SignIn(ctx, v.Athlete.Name, v.R.PostFormValue("password"), wire.Peer(v.R)); err != nil {
		return err
	}
	return v.choose(map[string]Action{
		"password": func(v *Visit) error {
			if err := keys.SetPassword(ctx, v.Athlete.ID, v.R.PostFormValue("new_password")); err != nil {
				return err
			}
			v.tell("ui.account.changed")
			return v.open(domain.Credential{Athlete: v.Athlete.ID}, sessionLife)
		},
		"delete": func(v *Visit) error {
			if err := v.mayWrite(); err != nil {
				return err
			}
			if err := account.Delete(ctx, keys.DB, v.Athlete.ID); err != nil {
				return err
			}
			v.Athlete = domain.Athlete{}
			v.tell("ui.account.deleted")
			return v.Show("problem", v.say("ui.account.goodbye"), nil)
		},
	})
}

func export(v *Visit) error {
	view, err := v.view()
	if err != nil {
		return err
	}
	wire.AllowTime(v.W)
	v.attach("pacer-"+view.Today.String()+".zip", "application/zip")
	if err := takeout.Export(v.R.Context(), view, v.W); err != nil {
		// The status is sent. Only a broken connection keeps the browser from calling half a zip complete.
		v.site.Log.ErrorContext(v.R.Context(), "export failed", "error", err)
		panic(http.ErrAbortHandler)
	}
	return nil
}
