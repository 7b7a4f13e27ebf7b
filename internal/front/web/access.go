package web

import (
	"cmp"
	"strings"

	"github.com/pacer-coach/pacer/internal/account"
	"github.com/pacer-coach/pacer/internal/domain"
	"github.com/pacer-coach/pacer/internal/ops/reply"
	"github.com/pacer-coach/pacer/internal/store"
)

type accessPage struct {
	Credentials   []domain.Credential
	Coaches, Club []domain.Share
	Owner         bool
	// Steps tell the owner how far the latest clients got.
	Steps []store.OAuthStep
}

func showAccess(v *Visit) (err error) {
	const mostSteps = 5
	ctx, page := v.R.Context(), accessPage{}
	if page.Credentials, err = v.site.Keys.Held(ctx, v.Athlete.ID); err != nil {
		return err
	}
	if page.Coaches, err = v.scope().Coaches(ctx); err != nil {
		return err
	}
	if page.Club, err = v.scope().Club(ctx); err != nil {
		return err
	}
	if page.Owner, err = v.isOwner(); page.Owner {
		page.Steps, err = v.site.Keys.DB.LatestOAuthSteps(ctx, mostSteps)
	}
	if err != nil {
		return err
	}
	for i, step := range page.Steps {
		page.Steps[i].Step = v.Words().ErrorText(step.Step)
	}
	return v.Show("access", v.say("ui.menu.settings"), page)
}

func changeAccess(v *Visit) error {
	return v.choose(map[string]Action{"token": newToken, "feed": newFeed, "revoke": revoke, "share": share, "unshare": unshare, "invite": invite})
}

func newToken(v *Visit) (err error) {
	const longestName = 80
	name := reply.Clip(cmp.Or(strings.TrimSpace(v.R.PostFormValue("token_name")), account.UnnamedToken), longestName)
	v.told.Secret, err = v.site.Keys.Issue(v.R.Context(), domain.Credential{
		Athlete: v.Athlete.ID, Kind: domain.PersonalToken, Name: name, ReadOnly: v.R.PostFormValue("write") == "",
	}, 0)
	v.tell("ui.access.copy_token")
	return err
}

func newFeed(v *Visit) error {
	secret, err := v.site.Keys.Issue(v.R.Context(), domain.Credential{Athlete: v.Athlete.ID, Kind: domain.CalendarFeed, Name: "Calendar feed", ReadOnly: true}, 0)
	if err == nil {
		v.told.Secret = v.site.PublicURL + "/feed/" + secret + "/calendar.ics"
		v.tell("ui.access.subscribe")
	}
	return err
}

func revoke(v *Visit) error {
	v.tell("ui.access.revoked")
	return v.site.Keys.Revoke(v.R.Context(), v.Athlete.ID, v.R.PostFormValue("id"))
}

func share(v *Visit) error {
	field := v.R.PostFormValue
	err := account.Share(v.R.Context(), v.site.Keys.DB, v.author("share"), domain.Share{
		Athlete: v.Athlete.ID, CoachName: field("coach"), Write: field("write") != "", Hidden: domain.Hidden{Diary: field("diary") == "", Body: field("body") == ""},
	})
	if err == nil {
		v.tell("ui.access.shared")
	}
	return err
}

func unshare(v *Visit) error {
	v.tell("ui.access.unshared")
	return account.Unshare(v.R.Context(), v.site.Keys.DB, v.author("unshare"), v.Athlete.ID, v.R.PostFormValue("coach"))
}

func invite(v *Visit) error {
	if err := v.needOwner(domain.Errorf(domain.Forbidden, "Only the owner of this installation can invite.")); err != nil {
		return err
	}
	athlete, err := account.Add(v.R.Context(), v.site.Keys.DB, v.R.PostFormValue("invited"))
	if err != nil {
		return err
	}
	secret, err := v.site.Keys.PasswordLink(v.R.Context(), athlete.ID)
	if err == nil {
		v.told.Secret = WelcomeLink(v.site.PublicURL, secret)
		v.tell("ui.access.invited", "name", athlete.Name)
	}
	return err
}

// WelcomeLink returns the address at which a password link is used.
func WelcomeLink(publicURL, secret string) string { return publicURL + "/welcome/" + secret }
